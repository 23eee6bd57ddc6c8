//! New puzzles that can be won.
//!
//! A winning grid is planted first, and most of its cells are then rubbed out. It starts as a band
//! of sevens around the diagonal, so each line holds the count that was chosen for it. Reordering
//! the lines and trading sevens between rows hide the band, and change no line's count.

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::lucky::seven_counts;
use crate::puzzle::check_size;
use crate::{Digit, Error, Grid, Puzzle};

/// How many times each row trades with another.
const ROUNDS: usize = 6;

/// The chance that a cell is given.
const GIVEN_PERCENT: u32 = 45;

impl Puzzle {
    /// A puzzle that can be won. Within a release, a seed gives the same one on every machine.
    ///
    /// ```
    /// use luckygrid::{Limits, Outcome, Puzzle};
    ///
    /// let puzzle = Puzzle::random(14, 2024)?;
    /// assert!(matches!(puzzle.solve(&Limits::none()), Outcome::Solved(_)));
    /// # Ok::<(), luckygrid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Size`], or [`Error::Unwinnable`] if `size` is not among the
    /// [`winnable_sizes`](crate::winnable_sizes).
    ///
    /// # Cost
    ///
    /// Linear in the number of cells.
    pub fn random(size: usize, seed: u64) -> Result<Self, Error> {
        check_size(size)?;
        // The lowest counts lie where a search for the least sum begins, which keeps it short.
        let (fewest, most) = match seven_counts(size)[..] {
            [] => return Err(Error::Unwinnable { size }),
            [fewest, next, ..] if next == fewest + 1 => (fewest, next),
            [fewest, ..] => (fewest, fewest),
        };
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut rows = band(size, fewest, most, &mut rng);
        for _ in 0..ROUNDS {
            rows.shuffle(&mut rng);
            for (upper, lower) in rows.iter_mut().tuples() {
                trade(upper, lower, &mut rng);
            }
        }
        Self::new(Grid::from_fn(size, size, |row, col| {
            rng.random_ratio(GIVEN_PERCENT, 100).then_some(rows[row][col])
        }))
    }
}

/// A band of `fewest` full diagonals of sevens, with its columns in random order. If `most` is one
/// more, the next diagonal is partly filled, which adds at most one seven to each line.
fn band(size: usize, fewest: usize, most: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<Digit>> {
    let mut cols = (0..size).collect_vec();
    cols.shuffle(rng);
    let row = |row| {
        let sevens = if rng.random() { most } else { fewest };
        let digit = |col| if (row + col) % size < sevens { Digit::Seven } else { Digit::Four };
        cols.iter().copied().map(digit).collect()
    };
    (0..size).map(row).collect()
}

/// Deals out again the sevens of the columns in which two rows differ.
fn trade(upper: &mut [Digit], lower: &mut [Digit], rng: &mut ChaCha8Rng) {
    let differing = (0..upper.len()).filter(|&col| upper[col] != lower[col]).collect_vec();
    let mut pairs = differing.iter().map(|&col| (upper[col], lower[col])).collect_vec();
    pairs.shuffle(rng);
    for (col, pair) in differing.into_iter().zip(pairs) {
        (upper[col], lower[col]) = pair;
    }
}
