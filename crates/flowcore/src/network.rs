//! The problem: nodes with supplies, and directed edges with bounds and costs.

use crate::column::{Column, put};
use crate::{Bounds, EdgeId, Error, NodeId};

/// The most nodes, and the most edges, that a network holds. Twice this fits in 31 bits.
pub(crate) const MAX_ITEMS: usize = (1 << 30) - 1;

/// An edge's lower bound and [ceiling](Bounds::ceiling).
pub(crate) type Span = (i64, i64);

type Row = (EdgeId, (NodeId, NodeId), Span);

/// A directed graph whose edges have [`Bounds`] and may have costs, and whose nodes may have
/// supplies.
///
/// Parallel edges, opposite edges and self-loops each keep their own flow. Solving borrows the
/// network and leaves it unchanged. It prints as text, one edge a line.
///
/// Every method that takes a [`NodeId`] or an [`EdgeId`] panics if the network has no such item.
#[derive(Clone, Debug, Default)]
pub struct Network {
    node_count: u32,
    ends: Vec<(NodeId, NodeId)>,
    /// The default is 1, so the cells of a table cost no memory here.
    ceilings: Column<1>,
    lowers: Column<0>,
    unlimited: Column<0>,
    costs: Column<0>,
    supplies: Column<0>,
    labels: Vec<Option<String>>,
}

impl Network {
    /// A network with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// A network with no nodes, and room for this many edges.
    pub fn with_capacity(edges: usize) -> Self {
        Self { ends: Vec::with_capacity(edges), ..Self::default() }
    }

    /// Adds a node.
    ///
    /// # Panics
    ///
    /// If the network already has 2<sup>30</sup> − 1 nodes.
    #[inline]
    pub fn add_node(&mut self) -> NodeId {
        assert!(self.node_count() < MAX_ITEMS, "too many nodes");
        self.node_count += 1;
        NodeId(self.node_count - 1)
    }

    /// Adds an edge. Empty bounds, such as `5..=2`, are reported when the network is solved.
    ///
    /// # Panics
    ///
    /// If the network already has 2<sup>30</sup> − 1 edges.
    #[inline(always)]
    pub fn add_edge(&mut self, from: NodeId, to: NodeId, bounds: impl Into<Bounds>) -> EdgeId {
        self.assert_has(from.max(to));
        assert!(self.edge_count() < MAX_ITEMS, "too many edges");
        let edge = EdgeId(self.edge_count() as u32);
        self.ends.push((from, to));
        let bounds = bounds.into();
        if bounds != Bounds::from(0..=1) {
            self.store_bounds(edge.index(), bounds);
        }
        edge
    }

    /// Replaces an edge's bounds.
    #[inline]
    pub fn set_bounds(&mut self, edge: EdgeId, bounds: impl Into<Bounds>) {
        self.store_bounds(self.edge(edge.index()).index(), bounds.into());
    }

    #[inline(always)]
    fn store_bounds(&mut self, index: usize, bounds: Bounds) {
        self.ceilings.set(index, bounds.ceiling());
        self.lowers.set(index, bounds.lower);
        self.unlimited.set(index, bounds.upper.is_none().into());
    }

    /// Sets what each unit on an edge costs, which is 0 at first and may be negative.
    #[inline]
    pub fn set_cost(&mut self, edge: EdgeId, cost: i64) {
        self.costs.set(self.edge(edge.index()).index(), cost);
    }

    /// Sets how much more must leave a node than enters it, which is 0 at first. A negative supply
    /// is a demand.
    #[inline]
    pub fn set_supply(&mut self, node: NodeId, supply: i64) {
        self.assert_has(node);
        self.supplies.set(node.index(), supply);
    }

    /// Names a node in text and DOT. A node without a label shows as its index.
    pub fn set_label(&mut self, node: NodeId, label: impl Into<String>) {
        self.assert_has(node);
        put(&mut self.labels, node.index(), Some(label.into()), None);
    }

    /// The number of nodes.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.node_count as usize
    }

    /// The number of edges.
    #[inline]
    pub fn edge_count(&self) -> usize {
        self.ends.len()
    }

    /// The nodes, in the order that they were added.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        (0..self.node_count).map(NodeId)
    }

    /// The edges, in the order that they were added.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = EdgeId> + Clone + use<> {
        (0..self.edge_count() as u32).map(EdgeId)
    }

    /// The node with this [index](NodeId::index).
    ///
    /// # Panics
    ///
    /// If there is none.
    #[inline]
    pub fn node(&self, index: usize) -> NodeId {
        assert!(index < self.node_count(), "node {index} is not in this network");
        NodeId(index as u32)
    }

    /// The edge with this [index](EdgeId::index).
    ///
    /// # Panics
    ///
    /// If there is none.
    #[inline]
    pub fn edge(&self, index: usize) -> EdgeId {
        assert!(index < self.edge_count(), "edge {index} is not in this network");
        EdgeId(index as u32)
    }

    /// The node that an edge leaves, and the node that it enters.
    #[inline]
    pub fn ends(&self, edge: EdgeId) -> (NodeId, NodeId) {
        self.ends[edge.index()]
    }

    /// An edge's bounds.
    #[inline]
    pub fn bounds(&self, edge: EdgeId) -> Bounds {
        let (lower, ceiling) = self.span(self.edge(edge.index()));
        Bounds { lower, upper: (self.unlimited.get(edge.index()) == 0).then_some(ceiling) }
    }

    /// What each unit on an edge costs.
    #[inline]
    pub fn cost(&self, edge: EdgeId) -> i64 {
        self.costs.get(self.edge(edge.index()).index())
    }

    /// How much more must leave a node than enters it.
    #[inline]
    pub fn supply(&self, node: NodeId) -> i64 {
        self.assert_has(node);
        self.supplies.get(node.index())
    }

    /// A node's label, if it has one.
    pub fn label(&self, node: NodeId) -> Option<&str> {
        self.assert_has(node);
        self.labels.get(node.index())?.as_deref()
    }

    #[inline]
    pub(crate) fn span(&self, edge: EdgeId) -> Span {
        (self.lowers.get(edge.index()), self.ceilings.get(edge.index()))
    }

    /// Each edge with its ends and its [span](Self::span).
    #[inline]
    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = Row> + DoubleEndedIterator {
        let edges = (0..self.edge_count() as u32).map(EdgeId);
        edges.zip(&self.ends).map(|(edge, &ends)| (edge, ends, self.span(edge)))
    }

    pub(crate) fn nonzero_lowers(&self) -> impl Iterator<Item = (EdgeId, i64)> {
        self.lowers.entries().map(|(edge, lower)| (EdgeId(edge as u32), lower))
    }

    pub(crate) fn unlimited_edges(&self) -> impl Iterator<Item = EdgeId> {
        self.unlimited.entries().map(|(edge, _)| EdgeId(edge as u32))
    }

    pub(crate) fn nonzero_supplies(&self) -> impl Iterator<Item = (NodeId, i64)> {
        self.supplies.entries().map(|(node, supply)| (NodeId(node as u32), supply))
    }

    /// Whether no edge carries more than 1 either way.
    pub(crate) fn is_unit(&self) -> bool {
        self.ceilings.entries().all(|(_, ceiling)| ceiling < 1)
            && self.lowers.entries().all(|(_, lower)| lower >= -1)
    }

    /// Whether every bound and supply is known to fit in an `i32`.
    pub(crate) fn is_small(&self) -> bool {
        self.ceilings.is_small() && self.lowers.is_small() && self.supplies.is_small()
    }

    #[inline]
    pub(crate) fn assert_has(&self, node: NodeId) {
        assert!(node.0 < self.node_count, "node {node} is not in this network");
    }
}

/// Refuses bounds that no amount meets.
#[inline]
pub(crate) fn check_span(edge: EdgeId, (lower, upper): Span) -> Result<(), Error> {
    if lower > upper {
        return Err(Error::EmptyBounds { edge, lower, upper });
    }
    Ok(())
}
