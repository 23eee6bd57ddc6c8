//! From a parsed grid to its answer, building the model included.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use luckygrid::{Limits, Puzzle};

fn solve(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    for size in [11, 17, 66, 637] {
        // Several puzzles in turn, so that the processor cannot learn one by heart.
        let puzzles: Vec<_> = (0..16).map(|seed| Puzzle::random(size, seed).unwrap()).collect();
        let mut puzzles = puzzles.iter().cycle();
        group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
            bencher.iter(|| puzzles.next().unwrap().solve(&Limits::none()));
        });
    }
}

criterion_group!(benches, solve);
criterion_main!(benches);
