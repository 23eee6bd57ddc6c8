//! The primal network simplex.
//!
//! The edges outside a spanning tree sit at a bound, and potentials give the tree's edges a reduced
//! cost of 0. A pivot takes an edge whose reduced cost says that it should move, sends flow around
//! the cycle that it closes, and swaps it for an edge that reaches a bound.
//!
//! Excess that has no place yet goes through the root by artificial arcs, at a penalty that any
//! real path undercuts. Every node can always send more up to the root. Such a tree is *strongly
//! feasible*, and keeping it so rules out pivoting in circles.
//!
//! W. H. Cunningham, "A network simplex method", 1976.

use super::arcs::{Arc, Arcs};
use super::number::Signed;
use super::tree::{Graft, Link, NONE, Tree};
use crate::meter::{Meter, Stopped};
use crate::{EdgeId, Network};

#[derive(Clone, Debug)]
pub(super) struct Simplex<N: Signed> {
    pub(super) arcs: Arcs<N>,
    pub(super) tree: Tree<N>,
    /// Arcs outside the tree that are not yet at a bound, with the room behind them.
    pub(super) loose: Vec<(u32, N)>,
    pub(super) penalty: N,
}

/// A cycle of negative cost, and of edges without an upper limit.
pub(super) struct Endless(pub(super) Vec<EdgeId>);

/// The room that is least on one side of a cycle, and the node below it.
type Bottleneck<N> = Option<(N, u32)>;

impl<N: Signed> Simplex<N> {
    /// Pivots until no edge should move.
    pub(super) fn run(
        &mut self,
        network: &Network,
        meter: &mut Meter,
    ) -> Result<Result<(), Endless>, Stopped> {
        loop {
            let mut steps = 0;
            let (arc, behind) = match self.loose.last() {
                Some(&(arc, behind)) => self.aim(network, arc as usize, behind),
                None => match self.arcs.entering(&self.tree.potentials, &mut steps) {
                    Some(arc) => (arc, N::default()),
                    None => return meter.spend(steps).and(meter.poll()).map(Ok),
                },
            };
            if let Err(endless) = self.pivot(network, arc, behind, &mut steps) {
                return Ok(Err(endless));
            }
            self.loose.pop();
            meter.spend(steps)?;
        }
    }

    /// Points a loose arc the way that costs less. If neither does, it points backwards, since
    /// that way is never unlimited.
    fn aim(&mut self, network: &Network, index: usize, behind: N) -> (usize, N) {
        let (edge, arc) = (self.arcs.edge(index), self.arcs.list[index]);
        let reduced = arc.reduced_cost(&self.tree.potentials);
        let is_forward = arc.tail == network.ends(edge).0.0;
        if reduced.is_positive() || reduced == N::default() && is_forward {
            self.arcs.list[index] = arc.flipped();
            let behind = width::<N>(network, edge) - behind;
            *self.loose.last_mut().expect("the arc is loose") = (index as u32, behind);
            return (index, behind);
        }
        (index, behind)
    }

    fn pivot(
        &mut self,
        network: &Network,
        index: usize,
        behind: N,
        steps: &mut usize,
    ) -> Result<(), Endless> {
        let arc = self.arcs.list[index];
        let ahead = width::<N>(network, self.arcs.edge(index)) - behind;
        let (join, down, up) = self.cycle(arc, steps);
        let amount =
            [down, up].into_iter().flatten().fold(ahead, |least, (room, _)| least.min(room));
        if amount > N::HALF_UNLIMITED {
            return Err(self.endless(index, join));
        }
        if amount.is_positive() {
            self.tree.climb(arc.tail, join, |node| node.link.send_up(-amount));
            self.tree.climb(arc.head, join, |node| node.link.send_up(amount));
        }

        // Of the arcs that fill, the last on the way round from the join leaves.
        let (ahead, behind) = (ahead - amount, behind + amount);
        let reduced = arc.reduced_cost(&self.tree.potentials);
        let link = |up, down| Link { arc: index as u32, up, down };
        let (top, new_top, parent, link, rise) = match (down, up) {
            (_, Some((room, top))) if room == amount => {
                (top, arc.head, arc.tail, link(behind, ahead), reduced)
            }
            (Some((_, top)), _) if ahead.is_positive() => {
                (top, arc.tail, arc.head, link(ahead, behind), -reduced)
            }
            _ => {
                self.arcs.list[index] = arc.flipped();
                return Ok(());
            }
        };
        let leaving = self.tree.nodes[top as usize].link;
        if let Some(arc) = self.arcs.list.get_mut(leaving.arc as usize)
            && (arc.tail == top) != leaving.up.is_positive()
        {
            *arc = arc.flipped();
        }
        self.tree.graft(Graft { top, new_top, parent, link, join });
        *steps += self.tree.raise(new_top, rise, self.penalty + self.penalty);
        Ok(())
    }

    /// Where the paths from an arc's ends to the root join, and the bottlenecks on the way down to
    /// its tail and on the way up from its head. Of equal ones, the later is taken.
    #[inline]
    fn cycle(&self, arc: Arc<N>, steps: &mut usize) -> (u32, Bottleneck<N>, Bottleneck<N>) {
        let (mut tail, mut head) = (arc.tail, arc.head);
        let beyond = (N::UNLIMITED + N::HALF_UNLIMITED, NONE);
        let (mut down, mut up) = (beyond, beyond);
        while tail != head {
            let (left, right) = (&self.tree.nodes[tail as usize], &self.tree.nodes[head as usize]);
            // An ancestor has the larger subtree, so the smaller one's node is below the join.
            if left.size < right.size {
                down = if left.link.down < down.0 { (left.link.down, tail) } else { down };
                tail = left.parent;
            } else {
                up = if right.link.up <= up.0 { (right.link.up, head) } else { up };
                head = right.parent;
            }
            *steps += 1;
        }
        (tail, (down.1 != NONE).then_some(down), (up.1 != NONE).then_some(up))
    }

    fn endless(&self, index: usize, join: u32) -> Endless {
        let Arc { tail, head, .. } = self.arcs.list[index];
        let arc_above = |node: u32| self.tree.nodes[node as usize].link.arc as usize;
        let mut arcs = Vec::from_iter(self.tree.path(tail, join).map(arc_above));
        arcs.reverse();
        arcs.push(index);
        arcs.extend(self.tree.path(head, join).map(arc_above));
        Endless(arcs.into_iter().map(|arc| self.arcs.edge(arc)).collect())
    }
}

impl<N: Signed> Link<N> {
    #[inline]
    fn send_up(&mut self, amount: N) {
        self.up -= amount;
        self.down += amount;
    }
}

/// The distance between an edge's bounds.
#[inline]
pub(super) fn width<N: Signed>(network: &Network, edge: EdgeId) -> N {
    let bounds = network.bounds(edge);
    bounds.upper.map_or(N::UNLIMITED, |upper| N::from(upper) - bounds.lower.into())
}
