//! Hall sets: cells that have only as many values among them as they need, which no other may take.
//!
//! Each cell is matched with a value of its own. Draw an arc from a cell to another whose value it
//! could take. All that can be reached from a cell is a Hall set, unless one of them could move to a
//! free value. So that cell's value leaves every cell that it does not reach.
//!
//! J.-C. Régin, "A filtering algorithm for constraints of difference in CSPs", 1994; N. Downing,
//! T. Feydy and P. Stuckey, "Explaining alldifferent", 2012.

use itertools::Itertools;

use super::backoff::Backoff;
use super::matching::Matching;
use crate::base::{Values, bits};
use crate::cp::{Context, Explanation, IntVar, Lowering, Trailed};
use crate::sat::Conflict;

/// The runs of a propagator before it first looks for Hall sets, and the most between two looks.
const FIRST_WAIT: usize = if cfg!(test) { 0 } else { 64 };
const LONGEST_WAIT: usize = 1 << 12;

/// It looks for sets of up to so many cells.
const MAX_CELLS: usize = 512;

pub(crate) struct HallSets {
    backoff: Backoff,
    /// The sets that have been used, end to end: each cell with a value of the set.
    members: Vec<(usize, i64)>,
    /// Where each ends, and how many of them belong to this branch of the search.
    ends: Vec<usize>,
    count: Trailed,
    matching: Matching,
}

impl HallSets {
    /// Its tokens start here.
    pub(crate) const TOKENS: u32 = 1 << 30;

    pub(crate) fn new(lowering: &mut Lowering) -> Self {
        let (backoff, count) = (Backoff::after(FIRST_WAIT, lowering), lowering.new_trailed(0));
        Self { backoff, members: Vec::new(), ends: vec![0], count, matching: Matching::default() }
    }

    /// If it is time to, removes every value that no assignment of different values has, but for the spare
    /// one, which any number of cells may take. The values of fixed cells must have left the others.
    pub(crate) fn propagate(
        &mut self,
        cells: &[IntVar],
        spare: Option<i64>,
        context: &mut Context,
    ) -> Result<(), Conflict> {
        if self.backoff.skips() {
            return Ok(());
        }
        let time = context.time();
        let result = self.prune(cells, spare, context);
        self.backoff.note(result.is_err() || context.time() > time, LONGEST_WAIT);
        // Among many cells, a look takes as long as many other runs.
        result.map(|()| self.backoff.delay(cells.len() / 64))
    }

    pub(crate) fn explain(&self, cells: &[IntVar], token: u32, why: &mut Explanation) {
        let at = (token - Self::TOKENS) as usize;
        let members = &self.members[self.ends[at]..self.ends[at + 1]];
        why.spend(members.len() * (members.len() + 32));
        let others = members.iter().map(|it| it.1).collect::<Values>().complement();
        members.iter().for_each(|it| why.cite_absence(cells[it.0], &others));
    }

    fn prune(
        &mut self,
        cells: &[IntVar],
        spare: Option<i64>,
        context: &mut Context,
    ) -> Result<(), Conflict> {
        let (open, count) = by_need(cells, spare, context);
        if count == 0 {
            return Ok(());
        }
        if let Err(crowd) = self.matching.of(open[..count].iter().map(|&at| cells[at]), context) {
            let token = self.keep(crowd.into_iter().map(|(at, value)| (open[at], value)), context);
            return context.fail(token);
        }
        let reach = Reach::new(&self.matching, count, context);
        let mut tokens: Vec<(usize, u32)> = Vec::new();
        for owner in (0..count).filter(|&it| !reach.leads(it, count)) {
            context.spend(4 * open.len());
            let value = self.matching.value_of(owner);
            for other in (0..open.len()).filter(|&it| it >= count || !reach.leads(owner, it)) {
                if context.allows(cells[open[other]], value) {
                    let known = tokens.iter().find(|it| reach.row(it.0) == reach.row(owner));
                    let token = known.map(|it| it.1).unwrap_or_else(|| {
                        let set =
                            reach.from(owner).map(|it| (open[it], self.matching.value_of(it)));
                        let token = self.keep(set.collect_vec(), context);
                        tokens.push((owner, token));
                        token
                    });
                    context.remove(cells[open[other]], value, token)?;
                    context.spend(32);
                }
            }
        }
        Ok(())
    }

    /// Keeps a set for as long as it may have to explain, and returns its token.
    fn keep(&mut self, set: impl IntoIterator<Item = (usize, i64)>, context: &mut Context) -> u32 {
        let count = context.get(self.count) as usize;
        self.ends.truncate(count + 1);
        self.members.truncate(self.ends[count]);
        self.members.extend(set);
        self.ends.push(self.members.len());
        context.set(self.count, count as i64 + 1);
        Self::TOKENS + count as u32
    }
}

/// The cells that are not fixed, and how many at the start could be in a Hall set. One of `k` cells has at
/// most `k` values, none of them spare.
fn by_need(cells: &[IntVar], spare: Option<i64>, context: &mut Context) -> (Vec<usize>, usize) {
    context.spend(16 * cells.len());
    let has_spare = |cell: IntVar| spare.is_some_and(|spare| context.allows(cell, spare));
    let sizes =
        cells.iter().enumerate().map(|(at, &cell)| (has_spare(cell), context.size(cell), at));
    let sizes = sizes.filter(|it| it.1 > 1).sorted_unstable().collect_vec();
    let could_be = |&count: &usize| !sizes[count - 1].0 && sizes[count - 1].1 <= count as u64;
    let count = (1..=sizes.len().min(MAX_CELLS)).rfind(could_be).unwrap_or(0);
    (sizes.into_iter().map(|it| it.2).collect(), count)
}

/// For each matched cell, the bits of those that it reaches. One more bit stands for the free values.
struct Reach {
    rows: Vec<u64>,
    words: usize,
}

impl Reach {
    /// By Warshall's algorithm.
    fn new(matching: &Matching, count: usize, context: &mut Context) -> Self {
        let words = count / 64 + 1;
        let mut reach = Self { rows: vec![0; count * words], words };
        for cell in 0..count {
            for other in matching.rivals(cell).map(|it| it.unwrap_or(count)) {
                reach.rows[cell * words + other / 64] |= 1 << (other % 64);
            }
        }
        context.spend(count * count * words / 2);
        for (middle, cell) in (0..count).cartesian_product(0..count) {
            if reach.leads(cell, middle) {
                (0..words).for_each(|it| {
                    reach.rows[cell * words + it] |= reach.rows[middle * words + it]
                });
            }
        }
        reach
    }

    fn row(&self, cell: usize) -> &[u64] {
        &self.rows[cell * self.words..][..self.words]
    }

    fn leads(&self, cell: usize, other: usize) -> bool {
        self.rows[cell * self.words + other / 64] >> (other % 64) & 1 == 1
    }

    fn from(&self, cell: usize) -> impl Iterator<Item = usize> {
        let words = self.row(cell).iter().enumerate();
        words.flat_map(|(at, &word)| bits(word).map(move |bit| 64 * at + bit as usize))
    }
}
