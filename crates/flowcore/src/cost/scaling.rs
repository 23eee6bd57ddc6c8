//! Cost scaling, which brings a flow close to the optimum for the network simplex to finish.
//!
//! Each node has a *distance*, and an arc is *admissible* if its cost plus its head's distance is
//! less than its tail's. A phase fills all admissible arcs, and then pushes the excess along
//! admissible arcs again, lengthening a node's distance where it has none, but never so far that an
//! open arc would gain more than a tolerance. The tolerance shrinks from phase to phase.
//!
//! The late phases cost as much as the early ones and gain little, so they are left out. Nothing
//! here need be exact either, so amounts are cut down to 32 bits.
//!
//! A. V. Goldberg, "An efficient implementation of a scaling minimum-cost flow algorithm", 1997.
//! Z. Király and P. Kovács, "Efficient implementations of minimum-cost flow algorithms", 2012.

use std::collections::VecDeque;

use super::number::Extent;
use super::priced::{PARTS, Priced};
use super::ranks::Ranks;
use crate::meter::{Meter, Stopped};
use crate::network::Span;
use crate::route::{Layout, Residual, Room};
use crate::{Error, Network};

/// Each phase divides the tolerance by this.
const SHRINK: i64 = 8;

/// Excess is pushed along paths of this many arcs.
const STRIDE: usize = 4;

/// A flow that meets every bound and supply, and potentials at which it is nearly optimal.
pub(super) struct Estimate {
    pub(super) amounts: Vec<i64>,
    pub(super) potentials: Vec<i64>,
    /// Whether it is known to be optimal there.
    pub(super) is_optimal: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Scaling {
    graph: Priced,
    tolerance: i64,
    final_tolerance: i64,
    /// For each node, the first arc that may be admissible.
    current: Vec<u32>,
    /// The nodes with excess, and some that have lost it since.
    waiting: VecDeque<u32>,
    /// How many more relabels may pass before all distances are updated at once.
    relabels_left: usize,
    ranks: Ranks,
}

impl Scaling {
    /// `None` if a distance could overflow.
    pub(super) fn new(network: &Network, extent: Extent) -> Result<Option<Self>, Error> {
        if !extent.is_narrow() || extent.penalty >= (1 << 56) / i128::from(PARTS) {
            return Ok(None);
        }
        let residual = Residual::new(network, Layout::Plain, |_, span| cut_down(span))?;
        let mut costs = vec![0; residual.arcs.len()];
        for (edge, ..) in network.rows().filter(|(_, (from, to), _)| from != to) {
            let forth = residual.forward_arc(edge).expect("there is no matrix");
            costs[forth] = network.cost(edge) as i32;
            costs[residual.arcs[forth].twin()] = -costs[forth];
        }
        let (nodes, final_tolerance) = (network.node_count(), final_tolerance(network));
        // Starting much above a third of the dearest cost only wastes a phase.
        let mut tolerance = final_tolerance;
        while tolerance * 3 < extent.dearest as i64 * PARTS {
            tolerance *= SHRINK;
        }
        Ok(Some(Self {
            graph: Priced { residual, costs, distances: vec![0; nodes] },
            tolerance: tolerance.max(final_tolerance * SHRINK),
            final_tolerance,
            current: vec![0; nodes],
            waiting: VecDeque::new(),
            relabels_left: 0,
            ranks: Ranks::new(nodes),
        }))
    }

    /// Runs the remaining phases. `None` if some excess has nowhere to go.
    pub(super) fn run(
        &mut self,
        network: &Network,
        meter: &mut Meter,
    ) -> Result<Option<Estimate>, Stopped> {
        loop {
            let mut steps = 0;
            let went_on = match self.waiting.front() {
                Some(_) if self.relabels_left == 0 => self.update(&mut steps),
                Some(&node) => self.discharge(node, &mut steps),
                None if self.tolerance > self.final_tolerance => self.start_phase(&mut steps),
                None => return Ok(Some(self.estimate(network))),
            };
            if went_on.is_none() {
                return Ok(None);
            }
            meter.spend(steps)?;
        }
    }

    /// Shrinks the tolerance, and fills every admissible arc.
    fn start_phase(&mut self, steps: &mut usize) -> Option<()> {
        self.tolerance /= SHRINK;
        let graph = &mut self.graph;
        for node in 0..graph.distances.len() as u32 {
            for arc in graph.residual.arcs_of(node) {
                if graph.ways(arc..arc + 1).any(|way| way < graph.distances[node as usize]) {
                    graph.residual.send(node, arc, graph.residual.arcs[arc].room);
                }
            }
        }
        self.waiting.extend(graph.residual.overfull_nodes().map(|node| node.0));
        *steps += graph.costs.len();
        self.rewind();
        Some(())
    }

    /// Lengthens all distances at once. `None` as for [`Ranks::lengthen`].
    fn update(&mut self, steps: &mut usize) -> Option<()> {
        *steps += self.graph.costs.len();
        self.rewind();
        self.ranks.lengthen(&mut self.graph, self.tolerance)
    }

    /// Makes every arc worth a look again, and puts off the next update.
    fn rewind(&mut self) {
        self.relabels_left = self.current.len();
        for (node, current) in (0..).zip(&mut self.current) {
            *current = self.graph.residual.arcs_of(node).start as u32;
        }
    }

    /// Moves the excess of the first waiting node on, unless an update falls due.
    #[inline]
    fn discharge(&mut self, start: u32, steps: &mut usize) -> Option<()> {
        let (mut path, mut length, mut tip) = ([(0, 0); STRIDE], 0, start);
        while self.graph.residual.excess[start as usize] > 0 {
            if self.relabels_left == 0 {
                return Some(());
            }
            let (arcs, graph) = (self.graph.residual.arcs_of(tip), &mut self.graph);
            let (current, distance) =
                (self.current[tip as usize] as usize, graph.distances[tip as usize]);
            let admissible = graph.ways(current..arcs.end).position(|way| way < distance);
            if let Some(skipped) = admissible {
                let arc = current + skipped;
                self.current[tip as usize] = arc as u32;
                (path[length], length, tip) =
                    ((tip, arc), length + 1, graph.residual.arcs[arc].head);
                if length == STRIDE || graph.residual.excess[tip as usize] < 0 || tip == start {
                    self.augment(&path[..length]);
                    (length, tip) = (0, start);
                    *steps += STRIDE;
                }
                continue;
            }
            // The way back counts as open, or a dead end would have no distance to take.
            let back = path[..length].last().map(|&(node, arc)| {
                graph.distances[node as usize] - i64::from(graph.costs[arc]) * PARTS
            });
            let shortest = graph.ways(arcs.clone()).fold(back.unwrap_or(i64::MAX), i64::min);
            graph.distances[tip as usize] = shortest.checked_add(self.tolerance)?;
            self.current[tip as usize] = arcs.start as u32;
            self.relabels_left -= 1;
            *steps += arcs.len();
            if length > 0 {
                length -= 1;
                tip = path[length].0;
            }
        }
        self.waiting.pop_front();
        Some(())
    }

    /// Pushes as much as it can along each arc of a path in turn.
    #[inline]
    fn augment(&mut self, path: &[(u32, usize)]) {
        let residual = &mut self.graph.residual;
        let mut woken = None;
        for &(node, arc) in path {
            let excess = residual.excess[node as usize];
            if excess <= 0 {
                break;
            }
            let (head, amount) =
                (residual.arcs[arc].head, residual.arcs[arc].room.min(u32::saturated(excess)));
            let was_waiting = residual.excess[head as usize] > 0;
            residual.send(node, arc, amount);
            self.waiting.extend(woken.filter(|_| residual.excess[node as usize] > 0));
            woken = (!was_waiting && residual.excess[head as usize] > 0).then_some(head);
        }
        self.waiting.extend(woken);
    }

    fn estimate(&self, network: &Network) -> Estimate {
        let Priced { residual, distances, .. } = &self.graph;
        let amounts = network
            .rows()
            .map(|(edge, ends, span)| residual.amount_within(edge, ends, cut_down(span).0));
        let potentials = distances.iter().map(|distance| -distance / PARTS).collect();
        Estimate { amounts: amounts.collect(), potentials, is_optimal: false }
    }
}

/// The amount nearest to 0 that an edge allows, and bounds around it that fit a narrow arc.
fn cut_down((lower, upper): Span) -> (Span, i64) {
    let (amount, reach) = (0.clamp(lower, upper), i64::from(i32::MAX));
    ((lower.max(amount - reach), upper.min(amount + reach)), amount)
}

/// A small share of a typical cost, which a few huge ones do not sway. It falls as the network
/// grows, because pivots get dearer.
fn final_tolerance(network: &Network) -> i64 {
    // The upper quartile of about a thousand costs. An odd stride meets both edges of pairs.
    let sample = network.edges().step_by((network.edge_count() / 1024) | 1);
    let costs = sample.map(|edge| network.cost(edge).abs()).filter(|&cost| cost > 0);
    let mut costs = Vec::from_iter(costs);
    costs.sort_unstable();
    let typical = costs.get(costs.len() * 3 / 4).copied().unwrap_or(1);
    (typical * PARTS / (8 + network.node_count().isqrt() as i64 * 3 / 10)).max(1)
}
