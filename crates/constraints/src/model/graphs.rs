//! Constraints on graphs and shapes.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::sync::Arc;

use itertools::Itertools;

use super::builder::{Model, Posted};
use crate::base::{Graph, Grid, Operand, Parts, Shape, Target, Var};
use crate::kinds::{
    Acyclic, Circuit, Connected, GroupSize, OneForEach, Paths, Placement, Regions, SingleLoop,
};

/// # Graphs
///
/// These take a [`Graph`], or `&Edges<Var>` for the graph of the edges that are not 0. Naming a node
/// that the graph lacks is a mistake, which the next question reports.
impl Model {
    /// Requires the cells that hold `value` to form one group, in which cells are joined through
    /// their sides. It also holds if no cell has that value.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let path = model.grid(3, 3, 0..=1);
    /// model.sum([path[(0, 0)], path[(2, 2)]], 2);
    /// model.connected(&path, 1);
    /// assert_eq!(model.minimize(&path, &Limits::none())?.into_result()?.objective(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn connected(&mut self, cells: &Grid<Var>, value: i64) -> Posted<'_> {
        self.connected_graph(cells.graph(value))
    }

    /// Requires all that is present of any graph to form one group, or nothing to be present.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let line = model.edges_between(1, 4, 0..=1);
    /// model.connected_graph(&line); // Only the two outer edges without the middle one break it.
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn connected_graph<N>(&mut self, graph: impl Into<Graph<N>>) -> Posted<'_> {
        let graph = self.parts(&graph.into());
        self.post(Connected(graph))
    }

    /// Requires the edges that are present to form no cycle.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let square = model.edges_between(2, 2, 0..=1);
    /// model.acyclic(&square);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "15");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn acyclic<N>(&mut self, graph: impl Into<Graph<N>>) -> Posted<'_> {
        let graph = self.parts(&graph.into());
        self.post(Acyclic { graph, is_tree: false })
    }

    /// Requires what is present to be connected and to have no cycle.
    ///
    /// A tree of edges may leave points out, or be empty. To make it span all the points, also require
    /// one edge fewer than there are points, as here.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let square = model.edges_between(2, 2, 0..=1);
    /// model.tree(&square);
    /// model.sum(&square, 3);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tree<N>(&mut self, graph: impl Into<Graph<N>>) -> Posted<'_> {
        let graph = self.parts(&graph.into());
        self.post(Acyclic { graph, is_tree: true })
    }

    /// Requires what is present to be one loop, which neither touches nor crosses itself.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let fence = model.edges_around(2, 2);
    /// model.single_loop(&fence);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "13");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn single_loop<N>(&mut self, graph: impl Into<Graph<N>>) -> Posted<'_> {
        let graph = self.parts(&graph.into());
        self.post(SingleLoop(graph))
    }

    /// Requires what is present to be one path between each pair of ends, and nothing else. The paths
    /// share no node, so no end may be listed twice.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let line = model.edges_between(2, 3, 0..=1);
    /// model.paths(&line, [((0, 0), (1, 0)), ((0, 1), (1, 1))]);
    /// let longest = model.maximize(&line, &Limits::none())?.into_result()?;
    /// assert_eq!(longest.edges(&line).to_string(), "╷ ╶─┐\n╵ ╶─┘");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paths<N: Ord + Debug>(
        &mut self,
        graph: impl Into<Graph<N>>,
        ends: impl IntoIterator<Item = (N, N)>,
    ) -> Posted<'_> {
        let graph = graph.into();
        let ends = self.nodes(&graph, ends.into_iter().flat_map(<[N; 2]>::from));
        let (graph, ends) =
            (self.parts(&graph), ends.into_iter().tuples().map(|(a, b)| [a, b]).collect());
        self.post(Paths { graph, ends })
    }

    /// Requires each cell to hold the place in this list of the next, counted from 0, so that one round
    /// visits them all. There must be a cell.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let next = model.grid(1, 4, 0..4);
    /// model.circuit(&next);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn circuit(&mut self, successors: impl IntoIterator<Item: Borrow<Var>>) -> Posted<'_> {
        let cells = self.own_some(successors);
        self.post(Circuit::new(cells))
    }

    /// Requires the number of nodes in one node's group to meet a target. If that node is absent it
    /// is taken to be present, so a clue can measure the groups that it touches.
    ///
    /// Only the nodes that are near enough for the target to tell take part.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let cells = model.grid(1, 3, 0..=1);
    /// model.require(cells[(0, 0)]);
    /// model.group_size(cells.graph(1), (0, 0), 2);
    /// assert_eq!(model.solve(&Limits::none())?.into_result()?.grid(&cells).to_string(), "1 1 0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn group_size<N: Ord + Debug>(
        &mut self,
        graph: impl Into<Graph<N>>,
        node: N,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let (graph, target) = (graph.into(), target.into());
        let (node, graph) = (self.nodes(&graph, [node])[0], self.parts(&graph));
        let size = GroupSize::new(graph, node, &target, |var| self.domain(var));
        self.post_measure(size, target)
    }

    /// Requires these nodes to be present, and every group to hold exactly one of them.
    ///
    /// This reasons together with the [`group_size`](Self::group_size) of each, if both are given the
    /// same `Graph`.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let sea = model.grid(1, 6, 0..=1);
    /// let islands = sea.graph(0);
    /// model.one_for_each(&islands, [(0, 0), (0, 3)]);
    /// model.group_size(&islands, (0, 0), 2);
    /// model.group_size(&islands, (0, 3), 2);
    /// let found = model.solve(&Limits::none())?.into_result()?;
    /// assert_eq!(found.grid(&sea).to_string(), "0 0 1 0 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn one_for_each<N: Ord + Debug>(
        &mut self,
        graph: impl Into<Graph<N>>,
        nodes: impl IntoIterator<Item = N>,
    ) -> Posted<'_> {
        let graph = graph.into();
        let roots = self.nodes(&graph, nodes).into_iter().sorted_unstable().collect();
        let graph = self.parts(&graph);
        self.post(OneForEach { graph, roots })
    }

    /// Requires the groups to divide the graph into regions, in which every edge between two nodes of
    /// one region is present. So each division is one solution.
    ///
    /// A node that is listed and present has a target for the size of its region.
    ///
    /// ```
    /// use constraints::{Grid, Limits, Model};
    ///
    /// // The ways to cut a square into four tetrominoes.
    /// let mut model = Model::new();
    /// let joined = model.edges_between(4, 4, 0..=1);
    /// model.regions(&joined, Grid::from_fn(4, 4, |_, _| 4).indexed());
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "117");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn regions<N: Ord + Debug>(
        &mut self,
        graph: impl Into<Graph<N>>,
        sizes: impl IntoIterator<Item = (N, impl Into<Target>)>,
    ) -> Posted<'_> {
        let (nodes, targets): (Vec<_>, Vec<_>) = sizes.into_iter().unzip();
        let graph = graph.into();
        let (nodes, graph) = (self.nodes(&graph, nodes), self.parts(&graph));
        let mut sizes = vec![Target::from(..); graph.topology.nodes().len().max(1)];
        nodes.into_iter().zip(targets).for_each(|(node, target)| sizes[node] = self.target(target));
        self.post(Regions { graph, sizes })
    }

    /// Requires those of the cells that hold `value` to be exactly one placement of a shape. The cells
    /// come with their positions, as from [`Grid::indexed`].
    ///
    /// ```
    /// use constraints::{Limits, Model, Shape};
    ///
    /// // Two L-shaped pieces fill a grid.
    /// let piece = Shape::new([(0, 0), (1, 0), (1, 1)]).turned();
    /// let mut model = Model::new();
    /// let board = model.grid(2, 3, 1..=2);
    /// model.shape(board.indexed(), 1, &piece);
    /// model.shape(board.indexed(), 2, &piece);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shape(
        &mut self,
        cells: impl IntoIterator<Item = ((usize, usize), impl Borrow<Var>)>,
        value: i64,
        shape: &Shape,
    ) -> Posted<'_> {
        self.which_shape(cells, value, [shape], 0)
    }

    /// As [`shape`](Self::shape), for the one of several shapes that `index` picks, counted from 0.
    ///
    /// ```
    /// use constraints::{Limits, Model, Shape};
    ///
    /// let mut model = Model::new();
    /// let (cells, which) = (model.grid(1, 3, 0..=1), model.var(0..=1));
    /// let shapes = [Shape::new([(0, 0)]), Shape::new([(0, 0), (0, 1)])];
    /// model.which_shape(cells.indexed(), 1, &shapes, which);
    /// model.sum(&cells, 2);
    /// assert_eq!(model.solve(&Limits::none())?.into_result()?[which], 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn which_shape<'s>(
        &mut self,
        cells: impl IntoIterator<Item = ((usize, usize), impl Borrow<Var>)>,
        value: i64,
        shapes: impl IntoIterator<Item = &'s Shape>,
        index: impl Into<Operand>,
    ) -> Posted<'_> {
        let shapes = shapes.into_iter().collect_vec();
        let (positions, cells): (Vec<_>, Vec<_>) =
            cells.into_iter().sorted_by_key(|it| it.0).unzip();
        if let Some((twice, _)) = positions.iter().tuple_windows().find(|(a, b)| a == b) {
            self.refuse(format!("it lists the position {twice:?} twice"));
        } else if shapes.iter().any(|shape| shape.has_empty_form()) {
            self.refuse("its shape has no cells, and needs at least one");
        }
        let own = |(index, shape): (i64, &'s Shape)| {
            shape.placements_on(&positions).map(move |it| (index, it))
        };
        let placements = (0..).zip(shapes).flat_map(own).collect();
        let (cells, index) = (self.own(cells), self.operand(index));
        self.post(Placement { cells, value, index, placements })
    }

    /// The graph of the next constraint, checked unless it was that of the last one too.
    fn parts<N>(&mut self, graph: &Graph<N>) -> Arc<Parts> {
        if !self.last_graph.as_ref().is_some_and(|last| Arc::ptr_eq(last, &graph.parts)) {
            graph.parts.fault.iter().for_each(|fault| self.refuse(fault));
            self.check(graph.parts.cells());
        }
        Arc::clone(self.last_graph.insert(Arc::clone(&graph.parts)))
    }

    /// The numbers of some nodes, which must all differ.
    fn nodes<N: Ord + Debug>(
        &mut self,
        graph: &Graph<N>,
        nodes: impl IntoIterator<Item = N>,
    ) -> Vec<usize> {
        let nodes = nodes.into_iter().collect_vec();
        if let Some((twice, _)) = nodes.iter().sorted().tuple_windows().find(|(a, b)| a == b) {
            self.refuse(format!("it lists the node {twice:?} twice"));
        }
        let number = |node: &N| {
            let missing = || self.refuse(format!("its graph has no node {node:?}"));
            graph.number(node).ok_or_else(missing).unwrap_or(0)
        };
        nodes.iter().map(number).collect()
    }
}
