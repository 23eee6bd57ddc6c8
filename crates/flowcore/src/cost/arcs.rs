//! The edges as the network simplex prices them.
//!
//! A pivot takes the best arc of one block, of about half the square root of their number.
//!
//! M. D. Grigoriadis, "An efficient implementation of the network simplex method", 1986.

use super::number::Signed;
use crate::{EdgeId, Network};

/// An edge, pointing the way in which its flow can change: forwards from its lower bound, or
/// backwards, with its cost negated, from its upper. So it is worth using just when its reduced
/// cost is negative. An edge in the tree has a reduced cost of 0, and may point either way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arc<N: Signed> {
    pub(super) tail: u32,
    pub(super) head: u32,
    pub(super) cost: N::Cost,
}

impl<N: Signed> Arc<N> {
    #[inline]
    pub(super) fn flipped(self) -> Self {
        Self { tail: self.head, head: self.tail, cost: -self.cost }
    }

    #[inline]
    pub(super) fn reduced_cost(&self, potentials: &[N]) -> N {
        self.cost.into() + potentials[self.tail as usize] - potentials[self.head as usize]
    }
}

/// The arcs, as the transpose of a table that the edges fill row by row. Edges that were added
/// together tend to be alike, and this way any run of arcs is a sample of the whole network.
/// Spare places hold self-loops that cost nothing.
#[derive(Clone, Debug)]
pub(super) struct Arcs<N: Signed> {
    pub(super) list: Vec<Arc<N>>,
    rows: usize,
    cols: usize,
    /// The arcs that are priced together, and where the next block starts.
    block: usize,
    next: usize,
}

impl<N: Signed> Arcs<N> {
    pub(super) fn new(network: &Network) -> Self {
        let root = network.edge_count().isqrt();
        // The golden ratio keeps the rows out of step with those of a square grid.
        let cols = (root + root * 618 / 1000) | 1;
        let rows = network.edge_count().div_ceil(cols);
        Self { list: vec![Arc::default(); rows * cols], rows, cols, block: 8 + root / 2, next: 0 }
    }

    /// The index of each edge's arc, in the order of the edges.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> + use<N> {
        let (rows, len) = (self.rows, self.list.len());
        std::iter::successors(Some(0), move |place| {
            Some(if place + rows < len { place + rows } else { place + rows + 1 - len })
        })
    }

    pub(super) fn edge(&self, arc: usize) -> EdgeId {
        EdgeId((arc % self.rows * self.cols + arc / self.rows) as u32)
    }

    /// The arc of most negative reduced cost in the next block that has one. Adds the arcs looked
    /// at to `steps`.
    pub(super) fn entering(&mut self, potentials: &[N], steps: &mut usize) -> Option<usize> {
        let mut unseen = self.list.len();
        while unseen > 0 {
            let start = self.next;
            let block = &self.list[start..self.list.len().min(start + self.block)];
            self.next = if start + block.len() < self.list.len() { start + block.len() } else { 0 };
            unseen -= block.len();
            *steps += block.len();
            let (mut least, mut best) = (N::default(), None);
            for (index, arc) in block.iter().enumerate() {
                let reduced = arc.reduced_cost(potentials);
                if reduced < least {
                    (least, best) = (reduced, Some(start + index));
                }
            }
            if best.is_some() {
                return best;
            }
        }
        None
    }
}
