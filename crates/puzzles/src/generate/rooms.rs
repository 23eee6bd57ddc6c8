//! Ways to divide a board into rooms or regions, and to vary them.

use std::ops::RangeInclusive;

use constraints::Grid;
use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::draft::Draft;
use crate::clue::Position;

impl Draft {
    /// Divides the board into rooms of about these sizes.
    pub(crate) fn rooms(&mut self, sizes: RangeInclusive<usize>) -> &mut Self {
        self.grow_rooms(sizes, false)
    }

    /// As [`rooms`](Self::rooms), so that none has a value of the answer twice.
    pub(crate) fn distinct_rooms(&mut self, sizes: RangeInclusive<usize>) -> &mut Self {
        self.grow_rooms(sizes, true)
    }

    /// Divides the board into as many rooms as it has rows, of any sizes.
    pub(crate) fn room_for_each_row(&mut self) -> Option<()> {
        for (room, at) in (0..self.board.rows).zip(self.shuffled_places()) {
            self.board.rooms[at] = Some(room);
        }
        self.spread_rooms();
        Some(())
    }

    /// Scatters dominoes that do not touch, and gives each a room.
    pub(crate) fn rooms_around_dominoes(&mut self) -> Option<()> {
        for (room, at) in self.shuffled_places().into_iter().enumerate() {
            let both = [at, self.beside(at)?];
            let is_clear = |&own: &Position| self.board.rooms.adjacent(own).all(Option::is_none);
            if both[0] != both[1] && both.iter().all(is_clear) {
                both.into_iter().for_each(|at| self.board.rooms[at] = Some(room));
            }
        }
        self.spread_rooms();
        Some(())
    }

    /// Divides a square board into rooms that are each as large as a row. They start as the rows, and
    /// trade cells.
    pub(crate) fn equal_rooms(&mut self) -> &mut Self {
        self.board.rooms = self.board.places().map(|at| Some(at.0));
        for at in (0..4 * self.board.rows).flat_map(|_| self.shuffled_places()).collect_vec() {
            if self.limits.reached().is_some() {
                break;
            }
            let (old, next) = (self.board.rooms.clone(), self.beside(at).unwrap_or(at));
            let (own, other) = (old[at], old[next]);
            let is_offered = |&it: &Position| old[it] == other && old.adjacent(it).contains(&own);
            let Some(back) =
                old.positions().filter(|_| own != other).filter(is_offered).choose(&mut self.rng)
            else {
                continue;
            };
            (self.board.rooms[at], self.board.rooms[back]) = (other, own);
            if !self.is_whole(own) || !self.is_whole(other) {
                self.board.rooms = old;
            }
        }
        self
    }

    /// Divides the answer into rectangles with up to so many cells.
    pub(crate) fn rectangles(&mut self, most: usize) -> Option<()> {
        let mut labels = self.cells.map(|_| None);
        for (label, (top, left)) in self.cells.positions().enumerate() {
            let is_free = |&(rows, cols): &(usize, usize)| {
                iproduct!(top..top + rows, left..left + cols)
                    .all(|at| labels.get(at) == Some(&None))
            };
            let longest = most.div_ceil(2).min(self.board.rows.max(self.board.cols) * 2 / 3).max(2);
            let sizes = iproduct!(1..=longest, 1..=longest)
                .filter(|it| (2..=most).contains(&(it.0 * it.1)));
            let (rows, cols) = sizes.filter(is_free).choose(&mut self.rng).unwrap_or((1, 1));
            iproduct!(top..top + rows, left..left + cols)
                .for_each(|at| _ = labels[at].get_or_insert(label));
        }
        self.regions = labels.map(|label| label.unwrap_or(0));
        Some(())
    }

    /// Divides the board into rooms that are rectangles with up to so many cells.
    pub(crate) fn rectangular_rooms(&mut self, most: usize) -> Option<&mut Self> {
        self.rectangles(most)?;
        self.board.rooms = self.regions.map(|&label| Some(label));
        Some(self)
    }

    /// Makes the answer regions of about these sizes, in which each cell holds the size of its own.
    /// Where two of one size would touch, they are joined.
    pub(crate) fn sized_regions(&mut self, sizes: RangeInclusive<usize>) -> Option<()> {
        self.rooms(sizes);
        self.regions = self.board.rooms.map(|room| room.unwrap_or(0));
        self.board.rooms = self.cells.map(|_| None);
        loop {
            let counts = self.regions.iter().counts();
            self.cells = self.regions.map(|label| counts[label] as i64);
            let pairs =
                self.regions.edges(|&a, &b| (a != b && counts[&a] == counts[&b]).then_some((a, b)));
            let Some(&(a, b)) = pairs.iter().flatten().next() else { return Some(()) };
            self.limits.reached().is_none().then_some(())?;
            self.regions = self.regions.map(|&label| if label == b { a } else { label });
        }
    }

    /// Moves a cell at or beside a place into the room next to it.
    pub(crate) fn move_border(&mut self, near: Position) -> Option<()> {
        let at = self.beside(near)?;
        let own = self.board.rooms[at];
        let others = self.board.rooms.adjacent(at).filter(|&&it| it != own);
        let other = *others.choose(&mut self.rng)?;
        self.board.rooms[at] = other;
        let size = self.board.rooms.iter().filter(|&&it| it == other).count();
        (size <= self.largest && self.is_whole(own)).then_some(())
    }

    /// As [`move_border`](Self::move_border), but now and then the cell becomes a room of its own, or its
    /// clue changes.
    pub(crate) fn move_cage(&mut self, at: Position) -> Option<()> {
        match self.rng.random_range(0..16) {
            0 => {
                let (own, mut unused) = (self.board.rooms[at], (0..).map(Some));
                self.board.rooms[at] =
                    unused.find(|label| !self.board.rooms.iter().contains(label))?;
                self.is_whole(own).then_some(())
            }
            1..4 => {
                let own = self.board.rooms[at];
                let first = self.board.rooms.indexed().find(|it| *it.1 == own)?.0;
                self.dice[first] = self.rng.random();
                Some(())
            }
            _ => self.move_border(at),
        }
    }

    /// Grows one room after another. One that stays too small joins a neighbour, if that can take it.
    fn grow_rooms(&mut self, sizes: RangeInclusive<usize>, is_distinct: bool) -> &mut Self {
        let mut rooms = Vec::<Vec<Position>>::new();
        let fits = |values: &Grid<i64>, room: &[Position], at: Position| {
            !is_distinct || !values.select(room).contains(&values[at])
        };
        for start in self.shuffled_places() {
            if self.board.rooms[start].is_some() {
                continue;
            }
            let (mut room, mut label) = (vec![start], rooms.len());
            for _ in 1..self.rng.random_range(sizes.clone()) {
                let around = room.iter().flat_map(|&at| self.adjacent(at));
                let is_free =
                    |&at: &Position| self.board.rooms[at].is_none() && !room.contains(&at);
                let free =
                    around.filter(is_free).filter(|&at| fits(&self.cells, &room, at)).collect_vec();
                room.extend(free.choose(&mut self.rng));
            }
            if room.len() < *sizes.start() {
                let beside = room.iter().flat_map(|&at| self.board.rooms.adjacent(at)).flatten();
                let takes =
                    |&&it: &&usize| room.iter().all(|&at| fits(&self.cells, &rooms[it], at));
                label =
                    beside.filter(takes).min_by_key(|&&it| rooms[it].len()).map_or(label, |&it| it);
            }
            room.iter().for_each(|&at| self.board.rooms[at] = Some(label));
            rooms.resize(rooms.len().max(label + 1), Vec::new());
            rooms[label].extend(room);
        }
        self.largest = sizes.end() + 1;
        self
    }

    /// Lets the rooms that there are grow at random over the rest of the board.
    fn spread_rooms(&mut self) {
        let mut growing = self.board.rooms.given().map(|it| it.0).collect_vec();
        while !growing.is_empty() {
            let index = self.rng.random_range(0..growing.len());
            let free = self
                .adjacent(growing[index])
                .filter(|&at| self.board.rooms[at].is_none())
                .collect_vec();
            match free.choose(&mut self.rng) {
                Some(&next) => {
                    self.board.rooms[next] = self.board.rooms[growing[index]];
                    growing.push(next);
                }
                None => _ = growing.swap_remove(index),
            }
        }
    }

    /// Whether a room is in one piece, or gone.
    fn is_whole(&self, room: Option<usize>) -> bool {
        let cells =
            self.board.rooms.indexed().filter(|it| *it.1 == room).map(|it| it.0).collect_vec();
        cells.first().is_none_or(|&at| {
            self.group(at, |it| self.board.rooms[it] == room).len() == cells.len()
        })
    }
}
