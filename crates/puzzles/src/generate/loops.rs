//! A loop or a path that winds over the whole board.
//!
//! A loop is drawn as the outline of the squares inside it. A square may change sides if the eight around it are inside along one stretch and outside along
//! another, since the outline then stays one loop. Changes that make it shorter are mostly refused.

use constraints::{Direction, Edges, Grid};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::draft::Draft;
use crate::clue::Position;
use crate::form::Form;

/// The squares around one, in turn, each one row down and one column to the right of where it is.
const RING: [Position; 8] = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)];

/// How often a change is made that shortens the loop.
const SHORTENING: f64 = 0.05;

impl Draft {
    /// Draws one loop as the answer.
    pub(crate) fn winding_loop(&mut self) -> Option<()> {
        let fewer = usize::from(self.board.kind.form != Form::Fence);
        let (rows, cols) = (self.board.rows - fewer, self.board.cols - fewer);
        self.regions =
            Grid::from_fn(rows, cols, |row, col| usize::from((row, col) == (rows / 2, cols / 2)));
        for _ in 0..2 * (rows + cols) {
            self.limits.reached().is_none().then_some(())?;
            for _ in 0..rows * cols {
                let at = (self.rng.random_range(0..rows), self.rng.random_range(0..cols));
                self.flip(at, SHORTENING);
            }
        }
        self.outline();
        Some(())
    }

    /// Moves the loop past a few squares near a place.
    pub(crate) fn bend_loop(&mut self, (row, col): Position) -> Option<()> {
        let old = self.regions.clone();
        for _ in 0..self.rng.random_range(2..8) {
            let [row, col] =
                [row, col].map(|it| (it + self.rng.random_range(0..4)).wrapping_sub(2));
            if self.regions.get((row, col)).is_some() {
                self.flip((row, col), 0.5);
            }
        }
        (self.regions != old).then(|| self.outline())
    }

    /// Numbers the cells along a path that may also step diagonally. It starts as a zigzag. Then again
    /// and again an end joins a neighbour, and the link that would make a cycle is cut: a *backbite*.
    pub(crate) fn winding_path(&mut self) -> Option<()> {
        let places = self.board.places();
        let zigzag = |&(row, col): &Position| {
            (row, if row % 2 == 0 { col } else { places.cols() - 1 - col })
        };
        let mut path = places.iter().map(zigzag).collect_vec();
        for _ in 0..32 * path.len() {
            self.limits.reached().is_none().then_some(())?;
            let next = places.neighbours(path[0]).choose(&mut self.rng)?;
            let cut = path.iter().position(|at| at == next)?;
            path[..cut].reverse();
            path.reverse();
        }
        path.into_iter().zip(1..).for_each(|(at, number)| self.cells[at] = number);
        Some(())
    }

    /// How far the loop runs straight from a cell in each [`Direction`], if it passes there.
    pub(crate) fn arms(&self, at: Position) -> Option<[i64; 4]> {
        let arms = Direction::ALL
            .map(|way| self.edges.ray(at, way).take_while(|&&it| it == 1).count() as i64);
        (arms != [0; 4]).then_some(arms)
    }

    fn flip(&mut self, (row, col): Position, shortening: f64) {
        let own = self.regions[(row, col)];
        let ring = RING.map(|(down, right)| self.square((row + down, col + right)));
        let changes = ring.iter().circular_tuple_windows().filter(|(a, b)| a != b).count();
        let alike = ring.iter().skip(1).step_by(2).filter(|&&it| it == own).count();
        if changes == 2
            && (alike == 2 || alike == 3 || alike == 1 && self.rng.random_bool(shortening))
        {
            self.regions[(row, col)] = 1 - own;
        }
    }

    /// Whether the square that has this bottom right corner is inside.
    fn square(&self, (row, col): Position) -> usize {
        *self.regions.get((row.wrapping_sub(1), col.wrapping_sub(1))).unwrap_or(&0)
    }

    fn outline(&mut self) {
        self.edges =
            Edges::from_fn(self.regions.rows() + 1, self.regions.cols() + 1, |(row, col), far| {
                (self.square(far) != self.square((row + 1, col + 1))).into()
            });
    }
}
