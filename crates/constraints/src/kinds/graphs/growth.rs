//! Reasoning about the size of one node's group, which looks no further than that size reaches.
//!
//! - The nodes that are surely in the group bound its size from below.
//! - A node or edge that would bring in too many is false.
//! - A group that must grow and has one way out takes it.
//! - The nodes that it can still reach bound its size from above, and if it needs them all it has them.

use super::subgraph::Subgraph;
use crate::cp::{Context, Explanation, IntVar, Side};
use crate::sat::{Conflict, Lit};

/// While a group has room for more nodes than this, what a join would bring in is not counted.
const MAX_ROOM: i64 = 32;

/// Stands for the edge by which the first node was reached.
const NO_EDGE: usize = usize::MAX;

type Arc = (usize, usize);

/// Working space for one graph.
pub(super) struct Growth {
    /// The nodes that have been reached, each with the edge by which it was, the sure ones first.
    pub(super) reached: Vec<Arc>,
    pub(super) sure: usize,
    is_reached: Vec<bool>,
    exits: Vec<Arc>,
    /// The false literals that have stopped the search, and the nodes that the size has.
    walls: Vec<Lit>,
    misfits: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    pub(super) graph: &'a Subgraph,
    /// A true node.
    pub(super) root: usize,
    pub(super) size: IntVar,
    /// This value of the size stands for any that is as large.
    pub(super) cap: i64,
    /// Each node's size, if it has one. All those of a group are equal.
    pub(super) sizes: &'a [IntVar],
}

impl Growth {
    pub(super) fn new(nodes: usize) -> Self {
        let (reached, exits, walls, misfits) = Default::default();
        Self { reached, sure: 0, is_reached: vec![false; nodes], exits, walls, misfits }
    }

    pub(super) fn is_reached(&self, node: usize) -> bool {
        self.is_reached[node]
    }

    /// Finds the nodes that are surely in the group, or one more than it has room for.
    pub(super) fn gather(&mut self, group: Group, context: &mut Context) -> Result<(), Conflict> {
        self.truncate(0);
        self.add((NO_EDGE, group.root));
        let limit = (context.bound(group.size, Side::Max) + 1).clamp(1, group.cap) as usize;
        self.spread(group.graph, 0, limit, |arc| group.graph.is_sure(arc, context));
        self.sure = self.reached.len();
        context.spend(8 * self.sure);
        if self.sure as i64 > context.bound(group.size, Side::Min) {
            let token = context.record(|why| self.cite_reached(group.graph, Lit::TRUE, why));
            context.set_bound(group.size, Side::Min, self.sure as i64, token)?;
        }
        Ok(())
    }

    /// After [`gather`](Self::gather), draws all other conclusions.
    pub(super) fn grow(&mut self, group: Group, context: &mut Context) -> Result<(), Conflict> {
        let (graph, (least, most), sure) =
            (group.graph, context.bounds(group.size), self.sure as i64);
        if sure >= group.cap || sure > most {
            return Ok(());
        }
        self.exits.clear();
        self.walls.clear();
        self.misfits.clear();
        for &(_, node) in &self.reached {
            for arc in graph.topology.arcs(node).filter(|arc| !self.is_reached[arc.1]) {
                match graph.blocker(arc, context) {
                    Some(wall) => self.walls.push(!wall),
                    None => self.exits.push(arc),
                }
            }
        }
        let time = context.time();
        if most < group.cap && most - sure <= MAX_ROOM {
            (0..self.exits.len())
                .try_for_each(|exit| self.try_exit(group, self.exits[exit], context))?;
        }
        if context.time() > time {
            return Ok(());
        } else if let [(edge, node), ref others @ ..] = self.exits[..]
            && least > sure
            && others.iter().all(|other| other.1 == node)
        {
            let token = context.record(|why| {
                self.cite_walls(group, why);
                why.cite_bound(group.size, Side::Min, sure + 1);
            });
            context.imply(graph.nodes[node], token)?;
            context.imply(if others.is_empty() { graph.edges[edge] } else { Lit::TRUE }, token)?;
        }
        if context.time() > time { Ok(()) } else { self.explore(group, context) }
    }

    /// Rules out the one open literal of an arc, if the group would be too large with it.
    fn try_exit(&mut self, group: Group, arc: Arc, context: &mut Context) -> Result<(), Conflict> {
        let (graph, most) = (group.graph, context.bound(group.size, Side::Max));
        let (edge, node) = (graph.edges[arc.0], graph.nodes[arc.1]);
        let supposed = if context.is_true(edge) { node } else { edge };
        let holds = |lit: Lit| lit == supposed || context.is_true(lit);
        if !context.is_open(supposed) || !holds(node) {
            return Ok(());
        }
        self.add(arc);
        self.spread(graph, self.sure, most as usize + 1, |it| {
            holds(graph.edges[it.0]) && holds(graph.nodes[it.1])
        });
        context.spend(8 * (self.reached.len() - self.sure));
        if self.reached.len() as i64 > most {
            let token = context.record(|why| {
                self.cite_reached(graph, supposed, why);
                why.cite_bound(group.size, Side::Max, most);
            });
            context.imply(!supposed, token)?;
        }
        self.truncate(self.sure);
        Ok(())
    }

    /// Looks for one node more than the group needs, among those that it could have.
    fn explore(&mut self, group: Group, context: &mut Context) -> Result<(), Conflict> {
        let Group { graph, size, sizes, .. } = group;
        let (least, fixed) = (context.bound(size, Side::Min), context.value(size));
        let (mut walls, mut misfits) = (Vec::new(), Vec::new());
        let limit = least.max(self.sure as i64) as usize + 1;
        self.spread(graph, 0, limit, |arc| {
            let misfit =
                || sizes.get(arc.1).zip(fixed).is_some_and(|(&own, it)| !context.allows(own, it));
            match graph.blocker(arc, context) {
                Some(wall) => walls.push((arc.1, !wall)),
                None if misfit() => misfits.push(arc.1),
                None => return true,
            }
            false
        });
        let count = self.reached.len() as i64;
        context.spend(8 * count as usize);
        let is_tight = count == least && count > self.sure as i64;
        if count as usize == limit || count >= context.bound(size, Side::Max) && !is_tight {
            return Ok(());
        }
        self.walls.clear();
        self.walls.extend(walls.iter().filter(|wall| !self.is_reached[wall.0]).map(|wall| wall.1));
        self.misfits = misfits;
        let token = context.record(|why| self.cite_walls(group, why));
        context.set_bound(size, Side::Max, count, token)?;
        if is_tight {
            let token = context.record(|why| {
                self.cite_walls(group, why);
                why.cite_bound(size, Side::Min, count);
            });
            self.reached
                .iter()
                .try_for_each(|&(_, node)| context.imply(graph.nodes[node], token))?;
        }
        Ok(())
    }

    /// Cites why the nodes that have been reached are joined, but for one literal that is supposed.
    pub(super) fn cite_reached(&self, graph: &Subgraph, supposed: Lit, why: &mut Explanation) {
        for &(edge, node) in &self.reached {
            let lits = graph.edges.get(edge).into_iter().chain([&graph.nodes[node]]);
            lits.filter(|&&lit| lit != supposed).for_each(|&lit| why.cite(lit));
        }
    }

    fn cite_walls(&self, group: Group, why: &mut Explanation) {
        self.walls.iter().for_each(|&wall| why.cite(wall));
        why.cite(group.graph.nodes[group.root]);
        if !self.misfits.is_empty() {
            let size = why.bound(group.size, Side::Min);
            why.cite_values(group.size);
            self.misfits.iter().for_each(|&node| why.cite_lack(group.sizes[node], size));
        }
    }

    /// Goes on breadth first from the nodes after the first so many, until `limit` have been reached.
    fn spread(
        &mut self,
        graph: &Subgraph,
        from: usize,
        limit: usize,
        mut passable: impl FnMut(Arc) -> bool,
    ) {
        for at in from.. {
            let Some(&(_, node)) = self.reached.get(at) else { return };
            for arc in graph.topology.arcs(node) {
                if self.reached.len() >= limit {
                    return;
                } else if !self.is_reached[arc.1] && passable(arc) {
                    self.add(arc);
                }
            }
        }
    }

    fn add(&mut self, arc: Arc) {
        self.is_reached[arc.1] = true;
        self.reached.push(arc);
    }

    fn truncate(&mut self, len: usize) {
        self.reached.drain(len..).for_each(|(_, node)| self.is_reached[node] = false);
    }
}
