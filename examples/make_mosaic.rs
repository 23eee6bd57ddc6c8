//! Makes a Mosaic with exactly one solution and no clue to spare, which `mosaic` reads.
//!
//! `make_mosaic [ROWS COLS] [--seed S]` draws a picture, gives every cell its clue, and thins the
//! clues. The size is 10 by 10 and the seed 0 unless they are given.

use std::process::ExitCode;

use common::{Failure, Status};
use constraints::{Error, Grid, Limits, Model, Outcome, Uniqueness};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const USAGE: &str = "the arguments are [ROWS COLS] [--seed S], with sides from 1 to 60";

/// The clues of a new puzzle. Some pictures share all their clues with another, so it may take a
/// few. A blank one never does.
fn make(rows: usize, cols: usize, seed: u64) -> Result<Grid<Option<i64>>, Error> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    loop {
        let picture = draw(rows, cols, &mut rng);
        let mut model = Model::new();
        let shaded = model.grid(rows, cols, 0..=1);
        let clues = Grid::from_fn(rows, cols, |row, col| {
            let count: i64 = picture.around((row, col)).sum();
            (count, model.sum(shaded.around((row, col)), count).id())
        });
        let ids = clues.iter().map(|&(_, id)| id);
        let thinned = model.thin(ids, &shaded, seed, &Limits::none())?;
        if let Outcome::Solved(Uniqueness::Unique(kept)) = thinned {
            return Ok(clues.map(|(count, id)| kept.contains(id).then_some(*count)));
        }
    }
}

/// Noise, smoothed into blots: each cell sides with most of the cells around it.
fn draw(rows: usize, cols: usize, rng: &mut ChaCha8Rng) -> Grid<i64> {
    let votes = Grid::from_fn(rows, cols, |_, _| if rng.random() { 1 } else { -1 });
    Grid::from_fn(rows, cols, |row, col| i64::from(votes.around((row, col)).sum::<i32>() > 0))
}

/// The rows, columns and seed.
fn parse(mut arguments: Vec<String>) -> Option<(usize, usize, u64)> {
    let mut seed = 0;
    if let Some(at) = arguments.iter().position(|argument| argument == "--seed") {
        seed = arguments.get(at + 1)?.parse().ok()?;
        arguments.drain(at..at + 2);
    }
    let side = |text: &str| text.parse().ok().filter(|side| (1..=60).contains(side));
    match &arguments[..] {
        [] => Some((10, 10, seed)),
        [rows, cols] => Some((side(rows)?, side(cols)?, seed)),
        _ => None,
    }
}

fn run() -> Result<(), Failure> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(|a| a.display().to_string()));
    if arguments.iter().any(|argument| argument == "--help" || argument == "-h") {
        return common::print(format_args!("Makes a Mosaic; {USAGE}"));
    }
    let (rows, cols, seed) = parse(arguments).ok_or_else(|| Failure::Other(USAGE.into()))?;
    let clues = make(rows, cols, seed)?.map(|clue| clue.map_or("-".into(), |n| n.to_string()));
    common::print(format_args!("{rows} {cols}\n{clues}"))
}

fn main() -> ExitCode {
    run().map_or_else(Failure::report, |()| Status::Answered).into()
}
