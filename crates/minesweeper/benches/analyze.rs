//! From a parsed expert position to its chances or its count, building the model included.

use criterion::{Criterion, criterion_group, criterion_main};
use minesweeper::{Board, Cell, Game, Grid, Limits, Outcome, Position, Square};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

const ROWS: usize = 16;
const COLS: usize = 30;
const MINES: usize = 99;

/// A game without flags, in which safe cells and lucky guesses have opened half of the board.
fn midgame(seed: u64) -> Position {
    let mut mines: Vec<_> = (0..ROWS * COLS).map(|cell| cell < MINES).collect();
    mines.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let mut game = Game::new(&Board::new(Grid::from_fn(ROWS, COLS, |r, c| mines[r * COLS + c])));
    loop {
        let position = game.position();
        if position.cells().iter().filter(|&&cell| cell == Cell::Hidden).count() < ROWS * COLS / 2 {
            return position;
        }
        let Outcome::Solved(chances) = position.chances(&Limits::none()) else { unreachable!() };
        let lucky = game.squares().indexed().find(|(_, square)| **square == Square::Empty);
        game.click(chances.safe().next().or(lucky.map(|(at, _)| at)).unwrap()).unwrap();
    }
}

fn analyze(criterion: &mut Criterion) {
    // Several positions in turn, so that the processor cannot learn one by heart.
    let positions: Vec<_> = (0..32).map(midgame).collect();
    let mut positions = positions.iter().cycle();
    criterion.bench_function("chances", |bencher| {
        bencher.iter(|| positions.next().unwrap().chances(&Limits::none()));
    });
    criterion.bench_function("count", |bencher| {
        bencher.iter(|| positions.next().unwrap().count(&Limits::none()));
    });
}

criterion_group!(benches, analyze);
criterion_main!(benches);
