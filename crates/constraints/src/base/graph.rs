//! Graphs whose nodes and edges depend on the cells.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::Arc;

use itertools::Itertools;

use super::edges::ends;
use crate::base::{Condition, Edges, Grid, Topology, Values, Var};

type Position = (usize, usize);

/// A graph whose nodes and edges are *present* while their conditions hold.
///
/// An edge also needs both its ends to be present. A *group* is a set of nodes that present edges
/// join. Nodes go by names of your choice, such as positions.
///
/// [`Grid::graph`] gives the graph of some cells, and `&Edges<Var>` converts to the graph of the
/// edges that are not 0. Any other is listed. Cloning is cheap, and constraints on clones of one
/// graph share their work.
///
/// ```
/// use constraints::{Graph, Limits, Model};
///
/// // Six hexagons around a seventh.
/// let mut model = Model::new();
/// let shaded = [(); 7].map(|()| model.var(0..=1));
/// let touching = (0..6).flat_map(|cell| [(cell, (cell + 1) % 6), (cell, 6)]);
/// model.connected_graph(Graph::of_nodes(shaded.iter().enumerate(), touching));
/// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "96");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph<N = Position> {
    /// In ascending order, which is that of the nodes' numbers.
    names: Arc<[N]>,
    pub(crate) parts: Arc<Parts>,
}

/// A graph with its nodes numbered.
#[derive(Debug)]
pub(crate) struct Parts {
    pub(crate) topology: Arc<Topology>,
    /// `None` stands for conditions that are all true.
    pub(crate) nodes: Option<Vec<Condition>>,
    pub(crate) edges: Option<Vec<Condition>>,
    /// If it is the edges of a grid, their rows and columns of points.
    pub(crate) lattice: Option<(usize, usize)>,
    /// What was wrong with the lists that it was made from.
    pub(crate) fault: Option<String>,
}

impl<N: Ord + Clone + Debug> Graph<N> {
    /// A graph with a condition on each node and on each edge.
    ///
    /// A node that is listed twice, an edge to one that is not listed, or an edge from a node to
    /// itself is a mistake, which any constraint on the graph reports.
    ///
    /// ```
    /// use constraints::{Graph, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let ferry = model.var(0..=1);
    /// let towns = [("Dover", true), ("Calais", true)];
    /// model.connected_graph(Graph::new(towns, [("Dover", "Calais", ferry)]));
    /// assert_eq!(model.solve(&Limits::none())?.into_result()?[ferry], 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        nodes: impl IntoIterator<Item = (N, impl Into<Condition>)>,
        edges: impl IntoIterator<Item = (N, N, impl Into<Condition>)>,
    ) -> Self {
        let ((names, nodes), (ends, edges)) = (sorted(nodes), split(edges));
        Self::listed(names, Some(nodes), ends, Some(edges))
    }

    /// A graph in which two neighbours are joined whenever both are present. A pair may be listed more
    /// than once, or both ways. Mistakes are those of [`new`](Self::new).
    ///
    /// ```
    /// use constraints::{Graph, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let [a, b, c] = [1..=1, 0..=1, 1..=1].map(|domain| model.var(domain));
    /// model.connected_graph(Graph::of_nodes([('a', a), ('b', b), ('c', c)], [('a', 'b'), ('b', 'c')]));
    /// assert_eq!(model.solve(&Limits::none())?.into_result()?[b], 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_nodes(
        nodes: impl IntoIterator<Item = (N, impl Into<Condition>)>,
        neighbours: impl IntoIterator<Item = (N, N)>,
    ) -> Self {
        let (names, nodes) = sorted(nodes);
        let (mut pairs, mut seen) =
            (neighbours.into_iter().map(<[N; 2]>::from).collect_vec(), BTreeSet::new());
        pairs.retain(|[a, b]| seen.insert((a.min(b).clone(), a.max(b).clone())));
        Self::listed(names, Some(nodes), pairs, None)
    }

    /// A graph of edges, whose nodes are their ends.
    ///
    /// A node that no present edge touches is ignored where the graph must be connected, a tree, a
    /// loop or paths. Where groups are counted or measured, it is a group of one.
    ///
    /// ```
    /// use constraints::{Graph, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let triangle = [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (a, b, model.var(0..=1)));
    /// model.single_loop(Graph::of_edges(triangle));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_edges(edges: impl IntoIterator<Item = (N, N, impl Into<Condition>)>) -> Self {
        let (ends, edges) = split(edges);
        let names = ends.iter().flatten().sorted().dedup().cloned().collect();
        Self::listed(names, None, ends, Some(edges))
    }

    fn listed(
        names: Vec<N>,
        nodes: Option<Vec<Condition>>,
        ends: Vec<[N; 2]>,
        edges: Option<Vec<Condition>>,
    ) -> Self {
        let number = |node: &N, [a, b]: &[N; 2]| {
            let missing =
                |_| format!("its graph has an edge from {a:?} to {b:?}, but no node {node:?}");
            let number = names.binary_search(node).map_err(missing)?;
            if a == b {
                Err(format!("its graph has an edge from {a:?} to itself"))
            } else {
                Ok(number)
            }
        };
        let ends = match names.iter().tuple_windows().find(|(a, b)| a == b) {
            Some((twice, _)) => Err(format!("its graph lists the node {twice:?} twice")),
            None => ends.iter().map(|it| Ok([number(&it[0], it)?, number(&it[1], it)?])).collect(),
        };
        let fault = ends.as_ref().err().cloned();
        let topology = Arc::new(Topology::new(names.len(), ends.unwrap_or_default()));
        let parts = Parts { topology, nodes, edges, lattice: None, fault };
        Self { names: names.into(), parts: Arc::new(parts) }
    }
}

impl<N: Ord> Graph<N> {
    pub(crate) fn number(&self, node: &N) -> Option<usize> {
        self.names.binary_search(node).ok()
    }
}

impl Graph {
    fn on_grid(
        (rows, cols): (usize, usize),
        nodes: Option<Vec<Condition>>,
        edges: Option<Vec<Condition>>,
    ) -> Self {
        let numbers = |(a, b): (Position, Position)| [a.0 * cols + a.1, b.0 * cols + b.1];
        let topology =
            Arc::new(Topology::new(rows * cols, ends(rows, cols).map(numbers).collect()));
        let parts = Parts { topology, nodes, edges, lattice: Some((rows, cols)), fault: None };
        Self { names: (0..rows).cartesian_product(0..cols).collect(), parts: Arc::new(parts) }
    }
}

impl Grid<Var> {
    /// The graph of the cells that hold one of these values, joined through their sides. Its nodes
    /// go by position.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let cells = model.grid(1, 3, 0..=1);
    /// model.connected_graph(cells.graph(0));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn graph(&self, values: impl Into<Values>) -> Graph {
        let values = values.into();
        let nodes = self.iter().map(|cell| cell.is(&values)).collect();
        Graph::on_grid((self.rows(), self.cols()), Some(nodes), None)
    }
}

/// The edges that are not 0, or whose conditions hold, as in [`Graph::of_edges`].
impl<T: Clone + Into<Condition>> From<&Edges<T>> for Graph {
    fn from(edges: &Edges<T>) -> Self {
        let conditions = edges.iter().cloned().map(Into::into).collect();
        Self::on_grid((edges.rows(), edges.cols()), None, Some(conditions))
    }
}

impl<N: Clone> From<&Graph<N>> for Graph<N> {
    fn from(graph: &Self) -> Self {
        graph.clone()
    }
}

impl Parts {
    /// The cells of all its conditions, perhaps more than once.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Var> {
        self.nodes.iter().chain(&self.edges).flatten().flat_map(Condition::cells)
    }
}

fn sorted<N: Ord>(
    nodes: impl IntoIterator<Item = (N, impl Into<Condition>)>,
) -> (Vec<N>, Vec<Condition>) {
    let nodes = nodes.into_iter().map(|(name, condition)| (name, condition.into()));
    nodes.sorted_by(|a, b| a.0.cmp(&b.0)).unzip()
}

fn split<N>(
    edges: impl IntoIterator<Item = (N, N, impl Into<Condition>)>,
) -> (Vec<[N; 2]>, Vec<Condition>) {
    edges.into_iter().map(|(a, b, condition)| ([a, b], condition.into())).unzip()
}
