//! A 0/1 picture from its line sums: as a model, and as the same network built by hand.

use constraints::{Grid, Limits, Model, Outcome};
use criterion::{Criterion, criterion_group, criterion_main};
use flowcore::{Feasibility, Network};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

struct Sums {
    rows: Vec<i64>,
    cols: Vec<i64>,
    diagonal: i64,
}

fn sums(side: usize) -> Sums {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let picture = Grid::from_fn(side, side, |_, _| rng.random_range(0..=1));
    Sums {
        rows: (0..side).map(|row| picture.row(row).sum()).collect(),
        cols: (0..side).map(|col| picture.col(col).sum()).collect(),
        diagonal: picture.diagonal().sum(),
    }
}

fn as_model(sums: &Sums, with_diagonal: bool) -> Grid<i64> {
    let mut model = Model::new();
    let cells = model.grid(sums.rows.len(), sums.cols.len(), 0..=1);
    model.row_sums(&cells, &sums.rows).unwrap();
    model.col_sums(&cells, &sums.cols).unwrap();
    if with_diagonal {
        model.sum(cells.diagonal(), sums.diagonal);
    }
    let Ok(Outcome::Solved(solution)) = model.solve(&Limits::none()) else { panic!() };
    solution.grid(&cells)
}

fn by_hand(sums: &Sums) -> Grid<i64> {
    let mut network = Network::new();
    let (source, sink) = (network.add_node(), network.add_node());
    let [rows, cols] = [&sums.rows, &sums.cols]
        .map(|lines| Vec::from_iter(lines.iter().map(|_| network.add_node())));
    rows.iter()
        .zip(&sums.rows)
        .for_each(|(&row, &sum)| _ = network.add_edge(source, row, sum..=sum));
    cols.iter().zip(&sums.cols).for_each(|(&col, &sum)| _ = network.add_edge(col, sink, sum..=sum));
    network.add_edge(sink, source, ..);
    let cells = Grid::from_fn(rows.len(), cols.len(), |row, col| {
        network.add_edge(rows[row], cols[col], 0..=1)
    });
    let Ok(Feasibility::Feasible(flow)) = network.circulation() else { panic!() };
    cells.map(|&cell| flow[cell])
}

fn tomography(criterion: &mut Criterion) {
    let sums = sums(200);
    let mut group = criterion.benchmark_group("200x200");
    group.bench_function("by hand", |bencher| bencher.iter(|| by_hand(&sums)));
    group.bench_function("as a model", |bencher| bencher.iter(|| as_model(&sums, false)));
    group.sample_size(10);
    group.bench_function("with a diagonal", |bencher| bencher.iter(|| as_model(&sums, true)));
}

criterion_group!(benches, tomography);
criterion_main!(benches);
