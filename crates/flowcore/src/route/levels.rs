//! Each node's distance to the nearest deficit, by breadth-first search.

use super::matrix::{members, place};
use super::{Number, Residual, Room};
use crate::meter::{Meter, Stopped};

/// The level of a node that leads to no deficit.
pub(crate) const DEAD: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Levels {
    pub(crate) of: Vec<u32>,
    /// The labelled nodes with excess, nearest first.
    pub(crate) starts: Vec<u32>,
    /// The labelled nodes, nearest first.
    queue: Vec<u32>,
    /// As sets of bits for the matrix: the labelled nodes, then the live nodes of each level.
    sets: Vec<u64>,
    /// The words in each set, or 0 if there is no matrix.
    width: usize,
}

impl Levels {
    /// Labels nodes until every one with excess has its level, or no more can be reached. Returns
    /// the number of nodes with excess, labelled or not.
    pub(crate) fn label<R: Room>(
        &mut self,
        residual: &Residual<R>,
        meter: &mut Meter,
    ) -> Result<usize, Stopped> {
        let nodes = residual.excess.len();
        self.of.clear();
        self.of.resize(nodes, DEAD);
        self.starts.clear();
        self.queue.clear();
        self.queue.reserve(nodes);
        self.width = residual.matrix.width;
        self.sets.clear();
        self.sets.resize(self.width, 0);
        let mut overfull = 0;
        for (node, &excess) in (0..).zip(&residual.excess) {
            overfull += usize::from(excess.is_positive());
            if excess.is_negative() {
                self.settle(node, 0, residual);
            }
        }
        meter.spend(nodes)?;

        let mut done = 0;
        while self.starts.len() < overfull && done < self.queue.len() {
            let node = self.queue[done];
            done += 1;
            let level = self.of[node as usize] + 1;
            let arcs = &residual.arcs[residual.arcs_of(node)];
            for arc in arcs {
                // One branch instead of two: either test alone is hard to predict.
                if (self.of[arc.head as usize] == DEAD) & arc.twin_is_open() {
                    self.settle(arc.head, level, residual);
                }
            }
            for (index, word) in residual.matrix.words_of(node).iter().enumerate() {
                for other in members(index, word.from & !self.sets[index]) {
                    self.settle(other, level, residual);
                }
            }
            meter.spend(arcs.len() + self.width)?;
        }
        Ok(overfull)
    }

    /// One word of the set of live nodes at a level.
    #[inline]
    pub(crate) fn live(&self, level: u32, word: usize) -> u64 {
        self.sets[(level as usize + 1) * self.width + word]
    }

    /// Takes a node out of this phase.
    #[inline]
    pub(crate) fn kill(&mut self, node: u32) {
        let level = std::mem::replace(&mut self.of[node as usize], DEAD);
        if self.width > 0 {
            let (word, bit) = place(node);
            self.sets[(level as usize + 1) * self.width + word] &= !bit;
        }
    }

    #[inline(always)]
    fn settle<R: Room>(&mut self, node: u32, level: u32, residual: &Residual<R>) {
        self.of[node as usize] = level;
        self.queue.push(node);
        if residual.excess[node as usize].is_positive() {
            self.starts.push(node);
        }
        if self.width > 0 {
            let ((word, bit), set) = (place(node), (level as usize + 1) * self.width);
            if self.sets.len() == set {
                self.sets.resize(set + self.width, 0);
            }
            self.sets[word] |= bit;
            self.sets[set + word] |= bit;
        }
    }
}
