//! Each constraint on graphs against brute force, on grids and on random graphs.

use std::sync::Arc;

use itertools::Itertools;
use rand::prelude::*;

use super::*;
use crate::base::{Edges, Graph, Grid, Limit, Parts, Shape, Target};
use crate::cp::Lowering;
use crate::kinds::assignment::Assignment;
use crate::kinds::harness::{Draw, check};
use crate::kinds::kind::Kind;
use crate::kinds::measure::Measured;

/// A graph with about this many cells behind it.
fn graph(draw: &mut Draw, cells: usize) -> Arc<Parts> {
    let mut cells = draw.switches(cells).into_iter().cycle();
    let mut next = || cells.next().unwrap();
    let rng = &mut draw.rng;
    let mut ends = |nodes: usize, count: usize| {
        let pairs = (0..nodes).array_combinations().collect_vec();
        (0..count).map(|_| *pairs.choose(rng).unwrap()).map(|[a, b]| (a, b)).collect_vec()
    };
    let (few, many, dense) = (ends(4, 5), ends(7, 10), ends(4, 8));
    match draw.rng.random_range(0..6) {
        0 => Grid::from_fn(2, 4, |_, _| next()).graph(1).parts,
        1 => Graph::from(&Edges::from_fn(2, 3, |_, _| next())).parts,
        2 => Graph::from(&Edges::from_fn(3, 3, |_, _| next())).parts,
        3 => Graph::of_nodes((0..7).map(|node| (node, next())), many).parts,
        4 => Graph::of_edges(dense.into_iter().map(|(a, b)| (a, b, next()))).parts,
        _ => {
            let nodes = (0..4).map(|node| (node, next())).collect_vec();
            Graph::new(nodes, few.into_iter().map(|(a, b)| (a, b, next()))).parts
        }
    }
}

fn some_nodes(draw: &mut Draw, graph: &Parts, most: usize) -> Vec<usize> {
    let count = draw.rng.random_range(1..=most);
    let mut nodes = graph.topology.nodes().sample(&mut draw.rng, count);
    nodes.shuffle(&mut draw.rng);
    nodes
}

fn size(draw: &mut Draw) -> Target {
    let near = draw.rng.random_range(1..=4);
    if draw.rng.random_bool(0.2) {
        draw.var([0, near, near + 2]).into()
    } else {
        draw.target(near).into()
    }
}

fn group_size(draw: &mut Draw, graph: &Arc<Parts>, node: usize, target: Target) -> Arc<dyn Kind> {
    let problem = draw.model().problem().unwrap();
    let measure = GroupSize::new(Arc::clone(graph), node, &target, |var| problem.domain_of(var));
    Arc::new(Measured(measure, target))
}

#[test]
fn connected_cells_leave_no_impossible_value() {
    check(|draw| {
        let (rows, cols) = *[(1, 5), (2, 3), (2, 4), (3, 3)].choose(&mut draw.rng).unwrap();
        let cells = draw.switches(rows * cols);
        draw.is_domain_consistent = cells.iter().all_unique();
        let cells = Grid::from_rows(cells.chunks(cols).map(<[_]>::to_vec)).unwrap();
        Some(Connected(cells.graph(draw.rng.random_range(0..2)).parts))
    });
}

#[test]
fn connected() {
    check(|draw| Some(Connected(graph(draw, 8))));
}

#[test]
fn acyclic_and_tree() {
    check(|draw| Some(Acyclic { graph: graph(draw, 8), is_tree: draw.rng.random() }));
}

#[test]
fn single_loop() {
    check(|draw| Some(SingleLoop(graph(draw, 8))));
}

/// Two squares that share no node, and three ways between them.
#[test]
fn single_loop_among_several() {
    check(|draw| {
        let mut cells = draw.switches(8).into_iter();
        let ends = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (0, 3), (1, 4)];
        Some(SingleLoop(Graph::of_edges(ends.map(|(a, b)| (a, b, cells.next().unwrap()))).parts))
    });
}

#[test]
fn paths() {
    check(|draw| {
        let graph = graph(draw, 8);
        let ends = some_nodes(draw, &graph, 6).into_iter().tuples().map(|(a, b)| [a, b]).collect();
        Some(Paths { graph, ends })
    });
}

#[test]
fn circuit() {
    check(|draw| {
        let nodes = *[1, 2, 4, 4, 5, 5].choose(&mut draw.rng).unwrap();
        let cell = |_| {
            let domain = (0..=nodes).sample(&mut draw.rng, 3);
            draw.var(domain)
        };
        Some(Circuit::new((0..nodes).map(cell).collect()))
    });
}

#[test]
fn size_of_a_group() {
    check(|draw| {
        let (graph, target) = (graph(draw, 7), size(draw));
        let node = some_nodes(draw, &graph, 1)[0];
        Some(Together(vec![group_size(draw, &graph, node, target)]))
    });
}

#[test]
fn regions_of_given_sizes() {
    check(|draw| {
        let graph = graph(draw, 7);
        let mut sizes = vec![Target::from(..); graph.topology.nodes().len()];
        some_nodes(draw, &graph, 2).into_iter().for_each(|node| sizes[node] = size(draw));
        Some(Regions { graph, sizes })
    });
}

#[test]
fn regions_of_equal_numbers() {
    check(|draw| {
        let cells = Grid::from_fn(2, 3, |_, col| {
            let domain = (1..=4).sample(&mut draw.rng, 2 + col % 2);
            draw.var(domain)
        });
        let graph = Graph::from(&cells.edges(|a, b| a.is(b))).parts;
        Some(Regions { graph, sizes: cells.iter().map(Target::from).collect() })
    });
}

#[test]
fn one_group_for_each_root() {
    check(|draw| {
        let graph = graph(draw, 7);
        let roots = some_nodes(draw, &graph, 3).into_iter().sorted().collect_vec();
        let mut kinds = Vec::new();
        for &root in &roots {
            let most = draw.rng.random_range(1..=4);
            let target = match draw.rng.random_range(0..5) {
                0 => continue,
                1 => draw.var([1, most, most + 1]).into(),
                2 => most.into(),
                _ => (..=most).into(),
            };
            kinds.push(group_size(draw, &graph, root, target));
        }
        kinds.push(Arc::new(OneForEach { graph, roots }));
        Some(Together(kinds))
    });
}

#[test]
fn placement() {
    check(|draw| {
        let cells = draw.switches(7);
        let positions = (0..3).cartesian_product(0..3).take(7).collect_vec();
        let shape = Shape::new(positions.iter().copied().take(5).sample(&mut draw.rng, 3)).turned();
        draw.is_domain_consistent = cells.iter().all_unique();
        let index = draw.var(0..=2);
        let placements =
            shape.placements_on(&positions).map(|it| (draw.rng.random_range(0..2), it));
        Some(Placement { cells, value: 1, index, placements: placements.collect() })
    });
}

/// Constraints that are lowered one after another.
#[derive(Debug)]
struct Together(Vec<Arc<dyn Kind>>);

impl Kind for Together {
    fn scope(&self) -> Vec<usize> {
        self.0.iter().flat_map(|kind| kind.scope()).collect()
    }

    fn holds(&self, values: Assignment) -> bool {
        self.0.iter().all(|kind| kind.holds(values))
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        self.0.iter().try_for_each(|kind| kind.lower(lowering))
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        self.0.iter().exactly_one().ok()?.negation()
    }
}
