//! The problem: nodes, and directed edges with bounds.

use std::fmt;

use crate::{Bounds, Error};

/// The most nodes, and the most edges, that a network holds. Twice this fits in 31 bits.
pub(crate) const MAX_ITEMS: usize = (1 << 30) - 1;

/// A node of a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

/// An edge of a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EdgeId(pub(crate) u32);

impl NodeId {
    /// How many nodes were added before this one.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl EdgeId {
    /// How many edges were added before this one.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for EdgeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A directed graph whose edges have [`Bounds`].
///
/// Parallel edges, opposite edges and self-loops each keep their own flow. Solving borrows the
/// network and leaves it unchanged. It prints as text, one edge a line.
///
/// Every method that takes a [`NodeId`] or an [`EdgeId`] panics if the network has no such item.
#[derive(Clone, Debug, Default)]
pub struct Network {
    node_count: u32,
    ends: Vec<(NodeId, NodeId)>,
    ceilings: Sparse<Ceiling>,
    lowers: Sparse<i64>,
    unlimited: Sparse<bool>,
    labels: Sparse<Option<String>>,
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
    #[inline]
    pub fn add_edge(&mut self, from: NodeId, to: NodeId, bounds: impl Into<Bounds>) -> EdgeId {
        self.assert_has(from.max(to));
        assert!(self.edge_count() < MAX_ITEMS, "too many edges");
        let edge = EdgeId(self.edge_count() as u32);
        self.ends.push((from, to));
        let bounds = bounds.into();
        if bounds != Bounds::from(0..=1) {
            self.set_bounds(edge, bounds);
        }
        edge
    }

    /// Replaces an edge's bounds.
    #[inline]
    pub fn set_bounds(&mut self, edge: EdgeId, bounds: impl Into<Bounds>) {
        let (index, bounds) = (self.edge(edge.index()).index(), bounds.into());
        self.ceilings.set(index, Ceiling(bounds.ceiling()));
        self.lowers.set(index, bounds.lower);
        self.unlimited.set(index, bounds.upper.is_none());
    }

    /// Names a node in text and DOT. A node without a label shows as its index.
    pub fn set_label(&mut self, node: NodeId, label: impl Into<String>) {
        self.assert_has(node);
        self.labels.set(node.index(), Some(label.into()));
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
        Bounds { lower, upper: (!self.unlimited.get(edge.index())).then_some(ceiling) }
    }

    /// A node's label, if it has one.
    pub fn label(&self, node: NodeId) -> Option<&str> {
        self.assert_has(node);
        self.labels.0.get(node.index())?.as_deref()
    }

    /// An edge's lower bound and [ceiling](Bounds::ceiling).
    #[inline]
    pub(crate) fn span(&self, edge: EdgeId) -> (i64, i64) {
        (self.lowers.get(edge.index()), self.ceilings.get(edge.index()).0)
    }

    /// Each edge with its ends and its [span](Self::span).
    #[inline]
    pub(crate) fn rows(&self) -> impl Iterator<Item = (EdgeId, (NodeId, NodeId), (i64, i64))> {
        self.edges().zip(&self.ends).map(|(edge, &ends)| (edge, ends, self.span(edge)))
    }

    pub(crate) fn nonzero_lowers(&self) -> impl Iterator<Item = (EdgeId, i64)> {
        self.edges().zip(self.lowers.0.iter().copied()).filter(|&(_, lower)| lower != 0)
    }

    pub(crate) fn unlimited_edges(&self) -> impl Iterator<Item = EdgeId> {
        self.edges().zip(&self.unlimited.0).filter_map(|(edge, &is)| is.then_some(edge))
    }

    #[inline]
    pub(crate) fn assert_has(&self, node: NodeId) {
        assert!(node.0 < self.node_count, "node {node} is not in this network");
    }
}

/// Refuses bounds that no amount meets.
#[inline]
pub(crate) fn check_span(edge: EdgeId, (lower, upper): (i64, i64)) -> Result<(), Error> {
    if lower > upper {
        return Err(Error::EmptyBounds { edge, lower, upper });
    }
    Ok(())
}

/// The most that an edge carries. The default is 1, so the cells of a table cost no memory here.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Ceiling(i64);

impl Default for Ceiling {
    fn default() -> Self {
        Self(1)
    }
}

/// A column that stops after its last non-default value, so that an unused one costs nothing.
#[derive(Clone, Debug, Default)]
struct Sparse<T>(Vec<T>);

impl<T: Clone + Default + PartialEq> Sparse<T> {
    #[inline]
    fn get(&self, index: usize) -> T {
        self.0.get(index).cloned().unwrap_or_default()
    }

    #[inline]
    fn set(&mut self, index: usize, value: T) {
        if index < self.0.len() {
            self.0[index] = value;
        } else if value != T::default() {
            if self.0.len() < index {
                self.0.resize(index, T::default());
            }
            self.0.push(value);
        }
    }
}
