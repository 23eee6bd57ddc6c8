//! The nodes that are present form one group, or there are none.
//!
//! The propagator runs Hopcroft and Tarjan's depth-first search from a true node, through all that
//! is not false. A node that it misses is false, and an articulation point or a bridge between two
//! true nodes is true. That removes every impossible value. An explanation is a minimal set of false
//! nodes and edges that separates two nodes.
//!
//! D. de Uña, G. Gange, P. Schachte and P. Stuckey, "Steiner tree problems with side constraints
//! using constraint programming", 2016.

use std::sync::Arc;

use super::frontier::{Demands, compile_graph, neighbourhoods};
use super::present::Present;
use super::subgraph::Subgraph;
use crate::base::{Limit, Parts};
use crate::cp::{Context, Explanation, Lowering, Priority, Propagator, Subscriptions, Trailed};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::kind::Kind;
use crate::kinds::mdd::{Compiled, Compiler};
use crate::kinds::propagators::Backoff;
use crate::sat::{Conflict, Lit};

/// However idle, the search is run about this many times while the graph is filled in.
const FEWEST_RUNS: usize = 32;

/// However useful, it lets one turn pass for every so many nodes.
const NODES_FOR_TURN: usize = 128;

/// A side of a separation with no more nodes than this is explained without a look at the other.
const SMALL: usize = 12;

const NONE: u32 = u32::MAX;

#[derive(Debug)]
pub(crate) struct Connected(pub(crate) Arc<Parts>);

impl Kind for Connected {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.0.cells())
    }

    fn holds(&self, values: Assignment) -> bool {
        let present = Present(&self.0, values);
        present.groups(present.members()).len() <= 1
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let mut graph = Subgraph::of(&self.0, lowering);
        if self.0.nodes.is_none() {
            graph = Arc::new(graph.without_lone_nodes(lowering));
        }
        // A decision that makes a node present rarely calls for a search.
        graph.nodes.iter().for_each(|&node| lowering.prefer(node));
        require_connected(graph, lowering);
        Ok(())
    }

    fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        compile_graph(&self.0, Demands { is_connected: true, ..Demands::default() }, compiler)
    }

    fn neighbourhoods(&self) -> Vec<Vec<usize>> {
        neighbourhoods(&self.0)
    }
}

pub(super) fn require_connected(graph: Arc<Subgraph>, lowering: &mut Lowering) {
    let reachability = Reachability {
        separations: Vec::new(),
        live: lowering.new_trailed(0),
        assigned: lowering.new_trailed(0),
        root: lowering.new_trailed(-1),
        has_edge_lits: graph.edges.iter().any(|&edge| edge != Lit::TRUE),
        visits: Vec::new(),
        is_new: vec![false; graph.nodes.len()],
        backoff: Backoff::after(0, lowering),
        graph,
    };
    lowering.propagator(reachability);
}

struct Reachability {
    graph: Arc<Subgraph>,
    /// What each inference rests on, by token. Those from `live` on have been backtracked over.
    separations: Vec<Separation>,
    live: Trailed,
    /// How many literals at the start of the nodes and then the edges have a value.
    assigned: Trailed,
    /// One of the first nodes to become true on this branch, or -1.
    root: Trailed,
    has_edge_lits: bool,
    visits: Vec<Visit>,
    /// All false between runs.
    is_new: Vec<bool>,
    backoff: Backoff,
}

/// False nodes and edges separate a node from the root, which is true. So the node is false; or, if
/// they do so only together with one more, the node is true and that link must be too.
#[derive(Clone, Copy)]
struct Separation {
    root: usize,
    node: usize,
    link: Link,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    None,
    ArticulationPoint(usize),
    Bridge(usize),
}

/// What the depth-first search knows of a node.
#[derive(Clone, Copy)]
struct Visit {
    /// When it was reached, from 1. It is 0 until then, and [`NONE`] for a false node.
    number: u32,
    /// The least number that its subtree has an edge to, other than that by which it was entered.
    low_link: u32,
    /// A true node of its subtree, or [`NONE`].
    member: u32,
}

impl Reachability {
    /// Whether each change only made an edge true, or a node that is joined to one that was true
    /// before. Whatever separates such a node separates its neighbour too, so nothing new follows.
    fn has_only_grown(&mut self, changes: &[u32], context: &Context) -> bool {
        let (graph, is_new) = (&*self.graph, &mut self.is_new);
        let nodes = || changes.iter().map(|&tag| tag as usize).filter(|&it| it < graph.nodes.len());
        nodes().for_each(|node| is_new[node] = true);
        let has_grown = changes.iter().map(|&tag| tag as usize).all(|tag| {
            let Some(&lit) = graph.nodes.get(tag) else {
                return context.is_true(graph.edges[tag - graph.nodes.len()]);
            };
            is_new[tag] = false;
            let was_joined = |arc: (usize, usize)| !is_new[arc.1] && graph.is_sure(arc, context);
            context.is_true(lit) && graph.topology.arcs(tag).any(was_joined)
        });
        nodes().for_each(|node| is_new[node] = false);
        has_grown
    }

    fn is_complete(&self, context: &mut Context) -> bool {
        let start = context.get(self.assigned) as usize;
        let rest = self.graph.nodes.iter().chain(&self.graph.edges).skip(start);
        let end = start + rest.take_while(|&&lit| !context.is_open(lit)).count();
        context.set(self.assigned, end as i64);
        end == self.graph.nodes.len() + self.graph.edges.len()
    }

    /// Searches from the root, and adds a separation for each link that is needed but not yet true.
    fn search(&mut self, root: usize, context: &Context) {
        let Self { graph, visits, separations, has_edge_lits, .. } = self;
        let unvisited = |(node, &lit): (usize, &Lit)| Visit {
            number: if context.is_false(lit) { NONE } else { 0 },
            low_link: NONE,
            member: if context.is_true(lit) { node as u32 } else { NONE },
        };
        visits.clear();
        visits.extend(graph.nodes.iter().enumerate().map(unvisited));
        visits[root].number = 1;
        let (mut path, mut number) = (Vec::with_capacity(visits.len()), 1);
        path.push((root, usize::MAX, graph.topology.arcs(root)));
        'path: while let Some(&mut (node, entry, ref mut rest)) = path.last_mut() {
            let mut low_link = visits[node].low_link;
            for (edge, next) in rest {
                if edge == entry || *has_edge_lits && context.is_false(graph.edges[edge]) {
                    continue;
                } else if visits[next].number == 0 {
                    number += 1;
                    (visits[node].low_link, visits[next].number) = (low_link, number);
                    path.push((next, edge, graph.topology.arcs(next)));
                    continue 'path;
                }
                low_link = low_link.min(visits[next].number);
            }
            visits[node].low_link = low_link;
            path.pop();
            let Some(&(parent, ..)) = path.last() else { break };
            let (child, own) = (visits[node], &mut visits[parent]);
            own.low_link = own.low_link.min(child.low_link);
            own.member = own.member.min(child.member);
            if child.member != NONE && child.low_link >= own.number {
                let separation = |link| Separation { root, node: child.member as usize, link };
                if !context.is_true(graph.nodes[parent]) {
                    separations.push(separation(Link::ArticulationPoint(parent)));
                }
                if child.low_link > own.number && !context.is_true(graph.edges[entry]) {
                    separations.push(separation(Link::Bridge(entry)));
                }
            }
        }
    }

    /// If the side of a separation that has this node is small: the false literals around it, but for
    /// those of nodes that lead nowhere else.
    fn small_side(&self, start: usize, link: Link, why: &Explanation) -> Option<Vec<Lit>> {
        let Subgraph { topology, nodes, edges } = &*self.graph;
        let (mut side, mut walls) = (Vec::with_capacity(SMALL + 4), Vec::with_capacity(2 * SMALL));
        side.push(start);
        for at in 0.. {
            let Some(&node) = side.get(at) else { break };
            (side.len() <= SMALL).then_some(())?;
            for (edge, next) in topology.arcs(node) {
                if link == Link::ArticulationPoint(next)
                    || link == Link::Bridge(edge)
                    || side.contains(&next)
                {
                    continue;
                }
                match [!nodes[next], !edges[edge]].into_iter().find(|&wall| why.is_true(wall)) {
                    Some(wall) => walls.push((next, wall)),
                    None => side.push(next),
                }
            }
        }
        let is_inner = |&(node, wall): &(usize, Lit)| {
            side.contains(&node)
                || wall == !nodes[node] && topology.arcs(node).all(|arc| side.contains(&arc.1))
        };
        Some(walls.iter().filter(|wall| !is_inner(wall)).map(|wall| wall.1).collect())
    }

    /// Marks the nodes that can be reached from a start by the arcs that are `passable`, and lists them.
    fn flood(
        &self,
        start: usize,
        mut passable: impl FnMut((usize, usize)) -> bool,
    ) -> (Vec<bool>, Vec<usize>) {
        let (mut is_reached, mut reached) = (vec![false; self.graph.nodes.len()], vec![start]);
        is_reached[start] = true;
        for at in 0.. {
            let Some(&node) = reached.get(at) else { break };
            for arc in self.graph.topology.arcs(node) {
                if !is_reached[arc.1] && passable(arc) {
                    is_reached[arc.1] = true;
                    reached.push(arc.1);
                }
            }
        }
        (is_reached, reached)
    }
}

impl Propagator for Reachability {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.graph.subscribe(subscriptions);
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        if !self.is_complete(context)
            && (context.changes().is_some_and(|it| self.has_only_grown(it, context))
                || self.backoff.skips())
        {
            return Ok(());
        }
        context.spend(4 * self.graph.nodes.len());
        let first_true = || self.graph.nodes.iter().position(|&lit| context.is_true(lit));
        let Some(root) = usize::try_from(context.get(self.root)).ok().or_else(first_true) else {
            return Ok(());
        };
        context.set(self.root, root as i64);
        let first = context.get(self.live) as usize;
        self.separations.truncate(first);
        self.search(root, context);
        let Self { graph, separations, visits, .. } = self;
        let is_missed = |&node: &usize| visits[node].number == 0;
        let missed = graph.topology.nodes().filter(is_missed);
        separations.extend(missed.map(|node| Separation { root, node, link: Link::None }));
        context.set(self.live, separations.len() as i64);
        self.backoff.note(separations.len() > first, graph.nodes.len() / FEWEST_RUNS);
        self.backoff.delay(graph.nodes.len() / NODES_FOR_TURN);
        // A conflict can only be with a missed node, so those go first.
        separations.iter().enumerate().skip(first).rev().try_for_each(|(token, separation)| {
            let lit = match separation.link {
                Link::None => !graph.nodes[separation.node],
                Link::ArticulationPoint(node) => graph.nodes[node],
                Link::Bridge(edge) => graph.edges[edge],
            };
            context.imply(lit, token as u32)
        })
    }

    /// Takes the false literals around the node's side, and keeps those that the root can reach
    /// without crossing another of them. What is false at the root of the search is a wall for free.
    fn explain(&self, token: u32, why: &mut Explanation) {
        let (Subgraph { topology, nodes, edges }, separation) =
            (&*self.graph, self.separations[token as usize]);
        let Separation { root, node, link } = separation;
        why.spend(8 * SMALL);
        if let Some(walls) = self.small_side(node, link, why) {
            let ends = [nodes[root], if link == Link::None { Lit::TRUE } else { nodes[node] }];
            return walls.into_iter().chain(ends).for_each(|fact| why.cite(fact));
        }
        why.spend(8 * nodes.len());
        let is_shut = |node: usize| {
            why.is_true(!nodes[node]) || separation.link == Link::ArticulationPoint(node)
        };
        let is_cut =
            |edge: usize| why.is_true(!edges[edge]) || separation.link == Link::Bridge(edge);
        let (is_inside, inside) =
            self.flood(separation.node, |arc| !is_cut(arc.0) && !is_shut(arc.1));
        let mut is_wall = is_inside;
        let arcs_out = || inside.iter().flat_map(|&node| topology.arcs(node));
        arcs_out().filter(|arc| !is_cut(arc.0)).for_each(|arc| is_wall[arc.1] = true);

        let mut facts = Vec::new();
        let (_, outside) = self.flood(separation.root, |(edge, node)| {
            let is_free = why.is_root_fact(!edges[edge]) || why.is_root_fact(!nodes[node]);
            if is_wall[node] && !is_free {
                match separation.link {
                    link if link == Link::ArticulationPoint(node) || link == Link::Bridge(edge) => {
                    }
                    _ if why.is_true(!nodes[node]) => facts.push(!nodes[node]),
                    _ => facts.push(!edges[edge]),
                }
            }
            !is_wall[node] && !is_free
        });
        // Of the true nodes on each side, the first to become so makes the best reason.
        let earliest = |side: &[usize]| -> Option<Lit> {
            side.iter()
                .map(|&node| nodes[node])
                .filter(|&it| why.is_true(it))
                .min_by_key(|&it| why.position(it))
        };
        facts.extend(earliest(&outside));
        facts.extend(earliest(&inside).filter(|_| separation.link != Link::None));
        facts.into_iter().for_each(|fact| why.cite(fact));
    }

    fn is_global(&self) -> bool {
        true
    }

    fn priority(&self) -> Priority {
        Priority::Costly
    }
}
