//! Whole expert games on one core, and boards that need no guess.

use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use minesweeper::{FirstClick, Limits, Size};

fn play(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("expert");
    group.throughput(Throughput::Elements(1)).measurement_time(Duration::from_secs(10));
    let (size, mut seeds) = (|mines| Size::new(16, 30, mines).unwrap(), 0..);
    for (name, first, start) in
        [("safe", FirstClick::Safe, (0, 0)), ("opening", FirstClick::Opening, (3, 3))]
    {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                size(99)
                    .random_board(start, first, seeds.next().unwrap())?
                    .autoplay(start, &Limits::none())
            });
        });
    }
    group.bench_function("no guess", |bencher| {
        bencher.iter(|| size(99).no_guess_board((3, 7), seeds.next().unwrap()));
    });
}

criterion_group!(benches, play);
criterion_main!(benches);
