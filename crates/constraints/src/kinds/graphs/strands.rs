//! Edges that meet at most two at a node form no loop, or no loop beside any other edge.
//!
//! The true edges form paths, called *strands*. Each end of a strand knows the other end, so an edge
//! joins two in constant time, and the edge that would close the result is found among those at one
//! end. The reason is the strand, and the earliest edge that is not on it.
//!
//! Y. Caseau and F. Laburthe, "Solving small TSPs with constraints", 1997.

use std::sync::Arc;

use itertools::Itertools;

use crate::base::Topology;
use crate::cp::{Context, Events, Explanation, Lowering, Propagator, Side, Subscriptions, Trailed};
use crate::sat::{Conflict, Lit};

/// The mate of a node that has two edges.
const INTERIOR: i64 = -1;

/// The token of an edge that is false because a loop is closed. Any other is the edge that would
/// close one.
const BESIDE_LOOP: u32 = u32::MAX;

pub(super) struct Strands {
    topology: Arc<Topology>,
    edges: Vec<Lit>,
    allows_loop: bool,
    /// For a node at the end of a strand, its other end and its number of edges. A node without
    /// edges is its own mate.
    mates: Vec<Trailed>,
    lengths: Vec<Trailed>,
    /// For each node, its true edges as far as it has any, in the order that they were joined.
    links: Vec<[usize; 2]>,
    /// The edges that have been joined, as far as `count`.
    drawn: Vec<usize>,
    count: Trailed,
    /// An end of the only strand, if that could be closed when it was last looked at.
    closable: Trailed,
    /// The edge that closed the loop, if one has.
    closing: usize,
    ends: Vec<usize>,
}

impl Strands {
    /// Something else must keep each node to two edges.
    pub(super) fn post(
        topology: &Arc<Topology>,
        edges: Vec<Lit>,
        allows_loop: bool,
        lowering: &mut Lowering,
    ) {
        let strands = Self {
            mates: topology.nodes().map(|node| lowering.new_trailed(node as i64)).collect(),
            lengths: topology.nodes().map(|_| lowering.new_trailed(0)).collect(),
            links: vec![[0; 2]; topology.nodes().len()],
            count: lowering.new_trailed(0),
            closable: lowering.new_trailed(INTERIOR),
            topology: Arc::clone(topology),
            edges,
            allows_loop,
            drawn: Vec::new(),
            closing: 0,
            ends: Vec::new(),
        };
        lowering.propagator(strands);
    }

    fn join(&mut self, edge: usize, context: &mut Context) -> Result<(), Conflict> {
        context.spend(8);
        let ends = self.topology.ends(edge);
        let mates = ends.map(|node| context.get(self.mates[node]));
        if mates.contains(&INTERIOR) {
            return Ok(());
        } else if mates[0] == ends[1] as i64 {
            return self.close(edge, context);
        }
        let (mates, count) = (mates.map(|mate| mate as usize), context.get(self.count));
        let length = 1 + ends.iter().map(|&node| context.get(self.lengths[node])).sum::<i64>();
        for (node, mate) in ends.into_iter().zip(mates) {
            self.links[node][usize::from(mate != node)] = edge;
            context.set(self.mates[node], INTERIOR);
        }
        for (own, other) in [(mates[0], mates[1]), (mates[1], mates[0])] {
            context.set(self.mates[own], other as i64);
            context.set(self.lengths[own], length);
        }
        self.drawn.truncate(count as usize);
        self.drawn.push(edge);
        context.set(self.count, count + 1);
        self.ends.push(mates[0]);
        Ok(())
    }

    /// A true edge has closed a loop.
    fn close(&mut self, edge: usize, context: &mut Context) -> Result<(), Conflict> {
        let strand = self.strand(edge).chain([edge]).sorted_unstable().collect_vec();
        if !self.allows_loop || (strand.len() as i64) <= context.get(self.count) {
            return context.imply(!self.edges[edge], edge as u32);
        }
        context.spend(self.edges.len());
        self.closing = edge;
        let mut others = self.topology.edges().filter(|other| strand.binary_search(other).is_err());
        others.try_for_each(|other| context.imply(!self.edges[other], BESIDE_LOOP))
    }

    /// Forbids the edges that would close the strand which ends at a node, if one still does.
    fn keep_open(&self, end: usize, context: &mut Context) -> Result<(), Conflict> {
        let mate = context.get(self.mates[end]);
        for (edge, _) in self.topology.arcs(end).filter(|arc| arc.1 as i64 == mate) {
            if !context.is_open(self.edges[edge]) {
                continue;
            } else if self.allows_loop && context.get(self.lengths[end]) == context.get(self.count)
            {
                context.set(self.closable, end as i64);
            } else {
                context.imply(!self.edges[edge], edge as u32)?;
            }
        }
        Ok(())
    }

    /// The edges of the strand that had the same ends as this edge.
    fn strand(&self, closing: usize) -> impl Iterator<Item = usize> {
        let [mut node, end] = self.topology.ends(closing);
        std::iter::successors(Some(self.links[node][0]), move |&edge| {
            node = self.topology.ends(edge).into_iter().sum::<usize>() - node;
            (node != end).then(|| self.links[node][usize::from(self.links[node][0] == edge)])
        })
    }
}

impl Propagator for Strands {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for (edge, &lit) in self.edges.iter().enumerate() {
            subscriptions.tagged(lit, Events::bound(Side::Min), edge);
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        self.ends.clear();
        match context.changes() {
            Some(drawn) => drawn.iter().try_for_each(|&edge| self.join(edge as usize, context))?,
            None => {
                let drawn = self.edges.iter().positions(|&lit| context.is_true(lit)).collect_vec();
                drawn.into_iter().try_for_each(|edge| self.join(edge, context))?;
            }
        }
        self.ends.extend(usize::try_from(context.get(self.closable)));
        context.set(self.closable, INTERIOR);
        self.ends.iter().try_for_each(|&end| self.keep_open(end, context))
    }

    fn is_global(&self) -> bool {
        true
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        let closing = if token == BESIDE_LOOP { self.closing } else { token as usize };
        let strand = self.strand(closing).sorted_unstable().collect_vec();
        why.spend(4 * strand.len());
        let other = match token {
            BESIDE_LOOP => Some(&closing),
            _ => self.drawn.iter().find(|edge| strand.binary_search(edge).is_err()),
        };
        let cited = strand.iter().chain(other.filter(|_| self.allows_loop));
        cited.for_each(|&edge| why.cite(self.edges[edge]));
    }
}
