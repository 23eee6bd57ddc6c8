//! Answers that are grown piece by piece: islands in a sea, islands with bridges, and pairs of cells.

use constraints::{Direction, Edges};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::draft::Draft;
use crate::clue::{Clue, Mark, Position};
use crate::parts::distances;

/// The sea flows into an island that has more cells than 2 and a random number below this.
const LARGEST_ISLAND: u32 = 7;

/// A bridge is at most this long.
const LONGEST_BRIDGE: usize = 5;

impl Draft {
    /// Shades a connected sea without a 2x2 pool. The white islands are the answer's regions.
    pub(crate) fn sea(&mut self) -> Option<()> {
        let mut shore = vec![*self.shuffled_places().first()?];
        while !shore.is_empty() {
            let at = shore.swap_remove(self.rng.random_range(0..shore.len()));
            let (is_land, most) =
                (|it| self.cells[it] == 0, (2 + self.dice[at] % LARGEST_ISLAND) as usize);
            let near = distances(&self.board, at, most, is_land).into_keys();
            if is_land(at) && near.filter(|&it| is_land(it)).count() > most && !self.fills_pool(at)
            {
                self.cells[at] = 1;
                shore.extend(self.adjacent(at));
            }
        }
        self.regions = self.cells.map(|&it| it as usize);
        Some(())
    }

    /// Moves an island's clue near a place, or changes a cell there between land and sea.
    pub(crate) fn move_shore(&mut self, near: Position) -> Option<()> {
        if self.rng.random_bool(0.5) {
            return self.recast(near);
        }
        let at = self.beside(near)?;
        (self.cells[at] == 1 || !self.fills_pool(at)).then_some(())?;
        self.cells[at] ^= 1;
        self.regions[at] ^= 1;
        let sea = self.cells.indexed().filter(|it| *it.1 == 1).map(|it| it.0).collect_vec();
        (self.region(*sea.first()?).len() == sea.len()).then_some(())
    }

    /// Builds islands with bridges, each from one that is there already. No two islands share a side.
    pub(crate) fn bridges(&mut self) -> Option<()> {
        let (places, island) = (self.board.places(), Some(Clue::of(Mark::White)));
        // For each cell, the bridges that leave it downward and to the right.
        let (mut over, mut islands) =
            (places.map(|_| [0; 2]), vec![*self.shuffled_places().first()?]);
        self.board.clues[islands[0]] = island;
        for _ in 0..8 * places.iter().len() {
            let (from, way) =
                (*islands.choose(&mut self.rng)?, *Direction::ALL.choose(&mut self.rng)?);
            let span = places
                .ray(from, way)
                .take(self.rng.random_range(2..=LONGEST_BRIDGE))
                .copied()
                .collect_vec();
            let Some((&to, between)) = span.split_last() else { continue };
            let (clues, is_new) = (&self.board.clues, self.board.clues[to].is_none());
            let is_free = |&at: &Position| clues[at].is_none() && over[at] == [0; 2];
            let can_end = match is_new {
                true => is_free(&to) && clues.adjacent(to).all(Option::is_none),
                false => self.rng.random_bool(0.2),
            };
            if can_end && !between.is_empty() && between.iter().all(is_free) {
                let count = self.rng.random_range(1..=2);
                between
                    .iter()
                    .chain([&from.min(to)])
                    .for_each(|&at| over[at][usize::from(from.0 == to.0)] = count);
                self.board.clues[to] = island;
                islands.extend(is_new.then_some(to));
            }
        }
        self.edges =
            Edges::from_fn(places.rows(), places.cols(), |a, b| over[a][usize::from(a.0 == b.0)]);
        (islands.len() > 1).then_some(())
    }

    /// Makes a single bridge from an island double, or a double one single.
    pub(crate) fn change_bridge(&mut self, island: Position) -> Option<()> {
        let (way, places) = (*Direction::ALL.choose(&mut self.rng)?, self.board.places());
        let count = *self
            .edges
            .toward(island, way)
            .filter(|&&it| it > 0 && self.board.clues[island].is_some())?;
        let other = *places.ray(island, way).find(|&&at| self.board.clues[at].is_some())?;
        let (first, last, mut old) = (island.min(other), island.max(other), self.edges.iter());
        let is_on =
            |at: Position| (first.0..=last.0).contains(&at.0) && (first.1..=last.1).contains(&at.1);
        self.edges = Edges::from_fn(places.rows(), places.cols(), |a, b| {
            old.next().filter(|_| !is_on(a) || !is_on(b)).map_or(3 - count, |&it| it)
        });
        Some(())
    }

    /// Fills cells that do not touch, even at a corner, and puts a mark beside each.
    pub(crate) fn pairs(&mut self, mark: Mark) -> Option<()> {
        for at in self.shuffled_places() {
            let next = self.beside(at)?;
            let is_free = |it: Position| self.board.clues[it].is_none() && self.cells[it] == 0;
            if next != at && is_free(at) && is_free(next) && !self.cells.neighbours(at).contains(&1)
            {
                (self.cells[at], self.board.clues[next]) = (1, Some(Clue::of(mark)));
            }
        }
        Some(())
    }

    /// Whether a cell is the last white one of some 2x2 block.
    fn fills_pool(&self, (row, col): Position) -> bool {
        let mut blocks =
            (row.saturating_sub(1)..=row).cartesian_product(col.saturating_sub(1)..=col);
        blocks.any(|(top, left)| self.cells.block(top..top + 2, left..left + 2).sum::<i64>() == 3)
    }
}
