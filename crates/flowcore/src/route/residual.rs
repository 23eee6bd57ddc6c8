//! The residual graph: a flow that keeps every bound, and the room left to change it.
//!
//! Each edge becomes two arcs. The forward arc has room `upper - flow`, and the backward arc has
//! `flow - lower`. The two add up to `upper - lower`, which always fits in a [`Room`].
//!
//! The flow need not be conserved. A node's *excess* is its supply and what enters it, less what
//! leaves, and a negative excess is a *deficit*. That is how lower bounds are removed: start each
//! edge at the allowed amount nearest to zero, and what remains is an ordinary maximum flow from
//! the nodes with excess to the nodes with a deficit.
//!
//! In a dense network, edges with bounds `0..=1` go into a [`Matrix`] instead of becoming arcs.
//! In a sparse one, [`Opposites`] that start at 0 share their arcs, and only one carries flow.
//!
//! An unlimited edge is solved as if its limit were `i64::MAX`. [`Residual::reach`] looks past
//! that stand-in, so a proof never rests on it.

use std::ops::Range;

use itertools::Itertools;

use super::matrix::Matrix;
use super::opposites::Opposites;
use super::{Number, Room};
use crate::column::put;
use crate::network::{Span, check_span};
use crate::{EdgeId, Error, Flow, Network, NodeId};

/// Set in [`Arc::twin`] while the twin has room.
const TWIN_OPEN: u32 = 1 << 31;

/// Stands in [`Residual::forward`] for an edge that has no arcs.
const IN_MATRIX: u32 = u32::MAX;

/// Set in [`Residual::forward`] for an edge that shares its arcs.
const SHARED: u32 = 1 << 31;

/// How edges are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    /// Each has its own arcs.
    Plain,
    /// Unit edges go into a [`Matrix`].
    Matrix,
    /// [`Opposites`] share their arcs.
    Shared,
}

/// One direction of an edge.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arc<R> {
    pub(crate) room: R,
    pub(crate) head: u32,
    /// The opposite arc. Its flag lets a backward search run without visiting that arc.
    twin: u32,
}

impl<R: Room> Arc<R> {
    #[inline]
    fn new(head: NodeId, room: R, twin: u32, twin_room: R) -> Self {
        let flag = if twin_room.is_positive() { TWIN_OPEN } else { 0 };
        Self { room, head: head.0, twin: twin | flag }
    }

    #[inline]
    pub(crate) fn twin(self) -> usize {
        (self.twin & !TWIN_OPEN) as usize
    }

    #[inline]
    pub(crate) fn is_open(self) -> bool {
        self.room.is_positive()
    }

    /// Whether flow can come the other way, from this arc's head.
    #[inline]
    pub(crate) fn twin_is_open(self) -> bool {
        self.twin & TWIN_OPEN != 0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Residual<R: Room> {
    /// The arcs that leave node `v` are `arcs[first[v]..first[v + 1]]`. The forward ones come
    /// first, so that a search would rather go on than take flow back.
    pub(super) first: Vec<u32>,
    pub(crate) arcs: Vec<Arc<R>>,
    pub(crate) excess: Vec<R::Excess>,
    pub(super) matrix: Matrix,
    /// Each edge's forward arc. The list stops after the last edge that has one.
    forward: Vec<u32>,
}

impl<R: Room> Residual<R> {
    /// `start` turns an edge's bounds into those to use here, and its first amount. Unless the
    /// layout is plain, it must keep the bounds, and start at 0 where it can.
    pub(crate) fn new(
        network: &Network,
        layout: Layout,
        start: impl Fn(EdgeId, Span) -> (Span, i64),
    ) -> Result<Self, Error> {
        let mut this = Self::laid_out(network, layout)?;
        let Self { first, arcs, excess, forward, .. } = &mut this;
        for (node, supply) in network.nonzero_supplies() {
            excess[node.index()] = supply.into();
        }
        // Each node's arcs fill from the end: the backward ones, and then the forward ones.
        let mut claim = |node: NodeId| {
            first[node.index()] -= 1;
            first[node.index()]
        };
        for ((_, (_, to), _), slot) in network.rows().zip(&mut *forward).filter(|it| *it.1 == 0) {
            *slot = claim(to);
        }
        for (edge, (from, to), span) in network.rows().take(forward.len()).rev() {
            let slot = forward[edge.index()];
            if slot == IN_MATRIX {
                continue;
            }
            let ((lower, upper), amount) = start(edge, span);
            let (ahead, behind) = (R::between(upper, amount), R::between(amount, lower));
            if slot & SHARED != 0 {
                // The later partner has its arcs already, and this edge takes them in reverse.
                let partner = &mut forward[(slot & !SHARED) as usize];
                let back = std::mem::replace(partner, *partner | SHARED);
                let Arc { room, .. } = arcs[back as usize];
                let forth = arcs[back as usize].twin() as u32;
                arcs[forth as usize] = Arc::new(to, ahead, back, room);
                arcs[back as usize] = Arc::new(from, room, forth, ahead);
                forward[edge.index()] = forth | SHARED;
                continue;
            }
            let (forth, back) = (claim(from), slot);
            arcs[forth as usize] = Arc::new(to, ahead, back, behind);
            arcs[back as usize] = Arc::new(from, behind, forth, ahead);
            forward[edge.index()] = forth;
            if amount != 0 {
                excess[from.index()] -= amount.into();
                excess[to.index()] += amount.into();
            }
        }
        Ok(this)
    }

    /// Fills the matrix and makes room for the arcs. For now, `first` holds where each node's arcs
    /// end, and `forward` holds 0, or the later edge whose arcs an edge will share.
    fn laid_out(network: &Network, layout: Layout) -> Result<Self, Error> {
        let (nodes, edges) = (network.node_count(), network.edge_count());
        let (mut matrix, mut opposites) = match layout {
            Layout::Plain => Default::default(),
            Layout::Matrix => (Matrix::new(nodes), Opposites::default()),
            Layout::Shared => (Matrix::default(), Opposites::for_network(network)),
        };
        let mut first = vec![0; nodes + 1];
        let mut forward = Vec::with_capacity(if layout == Layout::Matrix { 0 } else { edges });
        for (edge, (from, to), span) in network.rows() {
            if span == (0, 1) && matrix.insert(from.0, to.0) {
                continue;
            }
            check_span(edge, span)?;
            put(&mut forward, edge.index(), 0, IN_MATRIX);
            match (span.0 == 0).then(|| opposites.partner(network, edge, (from, to))).flatten() {
                Some(partner) => forward[partner.index()] = edge.0 | SHARED,
                None => [from, to].iter().for_each(|end| first[end.index()] += 1),
            }
        }
        let mut count = 0;
        for end in &mut first {
            count += *end;
            *end = count;
        }
        // No edge went into the matrix.
        if count as usize == 2 * edges {
            matrix = Matrix::default();
        }
        let arcs = vec![Arc::default(); count as usize];
        let excess = vec![R::Excess::default(); nodes];
        Ok(Self { first, arcs, excess, matrix, forward })
    }

    #[inline]
    pub(crate) fn arcs_of(&self, node: u32) -> Range<usize> {
        self.first[node as usize] as usize..self.first[node as usize + 1] as usize
    }

    /// Sends a positive amount along an arc, leaving the excesses to the caller.
    #[inline]
    pub(crate) fn push(&mut self, arc: usize, amount: R) {
        let forth = &mut self.arcs[arc];
        forth.room -= amount;
        forth.twin |= TWIN_OPEN;
        let (twin, flag) = (forth.twin(), if forth.is_open() { TWIN_OPEN } else { 0 });
        let back = &mut self.arcs[twin];
        back.room += amount;
        back.twin = arc as u32 | flag;
    }

    /// Moves excess along an arc that leaves `tail`, unless it is a self-loop.
    #[inline]
    pub(crate) fn send(&mut self, tail: u32, arc: usize, amount: R) {
        let head = self.arcs[arc].head;
        if amount.is_positive() && head != tail {
            self.push(arc, amount);
            self.excess[tail as usize] -= amount.to_excess();
            self.excess[head as usize] += amount.to_excess();
        }
    }

    /// What an edge carries, provided that its upper bound here is the network's.
    #[inline]
    pub(crate) fn amount(&self, network: &Network, edge: EdgeId) -> i64 {
        self.amount_within(edge, network.ends(edge), network.span(edge))
    }

    /// What an edge carries, if it has these bounds here.
    #[inline]
    pub(crate) fn amount_within(
        &self,
        edge: EdgeId,
        (from, to): (NodeId, NodeId),
        span: Span,
    ) -> i64 {
        let room = match self.forward_arc(edge) {
            Some(arc) => self.arcs[arc].room.into(),
            None => self.matrix.is_open(from.0, to.0).into(),
        };
        // A shared arc has more room than its edge while the opposite edge carries something.
        span.1.wrapping_sub_unsigned(room.min(span.1.abs_diff(span.0)))
    }

    pub(crate) fn flow(&self, network: &Network) -> Flow {
        let amounts = network.rows().map(|(edge, ends, span)| self.amount_within(edge, ends, span));
        Flow(amounts.collect())
    }

    /// Whether an edge can be given these bounds without building the graph again.
    pub(crate) fn admits(&self, edge: EdgeId, (lower, upper): Span) -> bool {
        let fits = match self.forward.get(edge.index()) {
            None | Some(&IN_MATRIX) => upper.abs_diff(lower) <= 1,
            Some(arc) => arc & SHARED == 0,
        };
        fits && lower <= upper && R::admits(lower) && R::admits(upper)
    }

    /// Gives bounds that it [admits](Self::admits) to an edge that carries `amount`, and moves that
    /// the least way into them.
    pub(crate) fn rebound(
        &mut self,
        network: &Network,
        edge: EdgeId,
        amount: i64,
        (lower, upper): Span,
    ) {
        let (from, to) = network.ends(edge);
        let moved = amount.clamp(lower, upper);
        let (ahead, behind) = (R::between(upper, moved), R::between(moved, lower));
        if let Some(forth) = self.forward_arc(edge) {
            let back = self.arcs[forth].twin();
            self.arcs[forth] = Arc::new(to, ahead, back as u32, behind);
            self.arcs[back] = Arc::new(from, behind, forth as u32, ahead);
        } else {
            self.matrix.set_open(from.0, to.0, ahead.is_positive());
            self.matrix.set_open(to.0, from.0, behind.is_positive());
        }
        let change = R::Excess::from(moved) - amount.into();
        self.excess[from.index()] -= change;
        self.excess[to.index()] += change;
    }

    /// Changes a node's supply, and says whether the new one fits this width.
    pub(crate) fn resupply(&mut self, node: NodeId, old: i64, new: i64) -> bool {
        if R::admits(new) {
            self.excess[node.index()] += R::Excess::from(new) - old.into();
        }
        R::admits(new)
    }

    /// Fills all the edges of the matrix if that leaves less excess to route, as in a table that
    /// is to hold mostly ones.
    pub(crate) fn start_from_nearer_end(&mut self) {
        let surpluses =
            Vec::from_iter((0..self.excess.len() as u32).map(|it| self.matrix.surplus(it)));
        let gain = |(&excess, &surplus): (&R::Excess, &i64)| {
            let excess: i128 = excess.into();
            excess.abs() - (excess - i128::from(surplus)).abs()
        };
        if self.excess.iter().zip(&surpluses).map(gain).sum::<i128>() > 0 {
            self.matrix.push_all();
            self.excess.iter_mut().zip(surpluses).for_each(|(it, surplus)| *it -= surplus.into());
        }
    }

    pub(crate) fn excess_at(&self, node: NodeId) -> i128 {
        self.excess[node.index()].into()
    }

    pub(crate) fn overfull_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.excess.iter().positions(|excess| excess.is_positive()).map(|node| NodeId(node as u32))
    }

    #[inline]
    pub(crate) fn forward_arc(&self, edge: EdgeId) -> Option<usize> {
        let slot = self.forward.get(edge.index()).filter(|&&slot| slot != IN_MATRIX)?;
        Some((slot & !SHARED) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The maximum-flow problem that the solver sees, with its implicit terminals drawn in.
    fn as_max_flow_problem(network: &Network) -> Network {
        let residual =
            Residual::<u64>::new(network, Layout::Plain, |_, span| (span, 0.clamp(span.0, span.1)))
                .unwrap();
        let mut drawn = Network::new();
        for node in network.nodes() {
            let copy = drawn.add_node();
            drawn.set_label(copy, network.label(node).unwrap());
        }
        let (excess, deficit) = (drawn.add_node(), drawn.add_node());
        drawn.set_label(excess, "excess");
        drawn.set_label(deficit, "deficit");
        for node in network.nodes() {
            let amount = residual.excess[node.index()] as i64;
            if amount > 0 {
                drawn.add_edge(excess, node, ..=amount);
            }
            for arc in residual.arcs[residual.arcs_of(node.0)].iter().filter(|arc| arc.room > 0) {
                drawn.add_edge(node, NodeId(arc.head), ..=arc.room as i64);
            }
            if amount < 0 {
                drawn.add_edge(node, deficit, ..=-amount);
            }
        }
        drawn
    }

    #[test]
    fn lower_bounds_become_excesses_and_deficits() {
        let mut network = Network::new();
        let [a, b, c] = ["a", "b", "c"].map(|label| {
            let node = network.add_node();
            network.set_label(node, label);
            node
        });
        network.add_edge(a, b, 2..=5);
        network.add_edge(b, c, 3..=4);
        network.add_edge(c, a, 0..=6);
        network.add_edge(a, c, -1..=1);
        let reduced = as_max_flow_problem(&network);
        insta::assert_snapshot!(format!("{network}\nbecomes\n\n{reduced}"));
    }
}
