//! A head start for networks that are mostly paths, trees and other series-parallel parts.
//!
//! Along a path, each pivot and each unit of excess changes the potentials of all the nodes behind
//! it, so both the simplex and scaling take quadratic time there. Here such parts are contracted
//! into bundles, in O(m log² m) time. An optimum of the core that is left gives each bundle a point
//! on its curve, and undoing the contractions gives one to each edge.

use super::curves::{AMOUNT, Curves, FAR, TENSION, tension_at};
use super::number::Extent;
use super::scaling::Estimate;
use super::series_parallel::{Merger, Plan, Reduction};
use super::staircase::Point;
use crate::meter::{Meter, Stopped};
use crate::{Bounds, Network, NodeId, Optimum};

/// The most that an estimate may put on all the unlimited edges together.
const MAX_VOLUME: i128 = 1 << 59;

#[derive(Clone, Debug)]
pub(super) struct Contraction {
    plan: Plan,
    /// How many of its reductions have been made.
    done: usize,
    curves: Curves,
    /// Each node's supply, with those of the nodes that were contracted into it.
    supplies: Vec<i128>,
    /// The amount and the tension of each bundle, once they are known.
    points: Vec<Point>,
    /// For each edge of the core, its bundle, and whether it runs against that.
    origins: Vec<(u32, bool)>,
}

impl Contraction {
    /// `None` if too little of the network would go, or its numbers are too large.
    pub(super) fn new(network: &Network, extent: Extent) -> Option<Self> {
        Some(Self {
            plan: extent.is_modest().then(|| Plan::of(network))??,
            done: 0,
            curves: Curves::new(network),
            supplies: network.nodes().map(|node| network.supply(node).into()).collect(),
            points: vec![[0; 2]; network.edge_count()],
            origins: Vec::new(),
        })
    }

    /// Makes the remaining reductions, and returns the core unless there is plainly no flow.
    pub(super) fn run(
        &mut self,
        network: &Network,
        meter: &mut Meter,
    ) -> Result<Option<Network>, Stopped> {
        while let Some(&reduction) = self.plan.reductions.get(self.done) {
            if self.reduce(network, reduction).is_none() {
                return Ok(None);
            }
            self.done += 1;
            meter.spend(1 + std::mem::take(&mut self.curves.steps.visited))?;
        }
        Ok(self.core(network))
    }

    fn reduce(&mut self, network: &Network, reduction: Reduction) -> Option<()> {
        match reduction {
            Reduction::Parallel(merger) => self.curves.add(network, merger, TENSION, 0),
            Reduction::Series { merger, node, end, far } => {
                self.supplies[far as usize] += self.supplies[node as usize];
                self.curves.add(network, merger, AMOUNT, sign(end) * self.supplies[node as usize])
            }
            Reduction::Pendant { bundle, node, end, far } => {
                self.supplies[far as usize] += self.supplies[node as usize];
                let amount = -sign(end) * self.supplies[node as usize];
                let tension = tension_at(self.curves.take(network, bundle), amount)?;
                self.points[bundle as usize] = [amount, tension];
                Some(())
            }
        }
    }

    /// Each bundle starts at the amount nearest to 0, and gets an edge for each stretch of its
    /// curve that leads away from there at one tension.
    fn core(&mut self, network: &Network) -> Option<Network> {
        let (mut core, mut places) = (Network::new(), vec![NodeId(0); network.node_count()]);
        for &node in &self.plan.core_nodes {
            places[node as usize] = core.add_node();
            core.set_supply(places[node as usize], self.supplies[node as usize].try_into().ok()?);
        }
        for &(bundle, ends) in &self.plan.core_bundles {
            let [tail, head] = ends.map(|end| places[end as usize]);
            let corners = self.curves.take(network, bundle);
            let start = 0.clamp(corners[0][AMOUNT], corners[corners.len() - 1][AMOUNT]);
            if start != 0 {
                let start = i64::try_from(start).ok()?;
                core.add_edge(tail, head, start..=start);
                self.origins.push((bundle, false));
            }
            for pair in corners.windows(2) {
                let (low, high, tension) = (pair[0][AMOUNT], pair[1][AMOUNT], pair[0][TENSION]);
                let forth = (tail, head, high - low.max(start), tension);
                let back = (head, tail, high.min(start) - low, -tension);
                for (from, to, room, cost) in [forth, back].into_iter().filter(|way| way.2 > 0) {
                    let upper = (room < FAR / 2).then_some(room as i64);
                    let edge = core.add_edge(from, to, Bounds { lower: 0, upper });
                    core.set_cost(edge, cost.try_into().ok()?);
                    self.origins.push((bundle, from != tail));
                }
            }
        }
        Some(core)
    }

    /// An optimum of the network from one of its core. `None` if a cycle of negative cost has no
    /// limit, or a number is too large.
    pub(super) fn expand(mut self, network: &Network, core: &Optimum) -> Option<Estimate> {
        let mut potentials = vec![0; network.node_count()];
        for (&node, &potential) in self.plan.core_nodes.iter().zip(&core.potentials) {
            potentials[node as usize] = potential;
        }
        for (&(bundle, is_against), &amount) in self.origins.iter().zip(core.flow.amounts()) {
            let amount = i128::from(amount);
            self.points[bundle as usize][AMOUNT] += if is_against { -amount } else { amount };
        }
        for &(bundle, [tail, head]) in &self.plan.core_bundles {
            self.points[bundle as usize][TENSION] =
                potentials[head as usize] - potentials[tail as usize];
        }
        while let Some(reduction) = self.plan.reductions.pop() {
            match reduction {
                Reduction::Parallel(merger) => _ = self.separate(merger, TENSION, 0),
                Reduction::Series { merger, node, end, far } => {
                    let lead = sign(end) * self.supplies[node as usize];
                    let tension = self.separate(merger, AMOUNT, lead);
                    potentials[node as usize] = potentials[far as usize] - sign(end) * tension;
                }
                Reduction::Pendant { bundle, node, end, far } => {
                    let tension = self.points[bundle as usize][TENSION];
                    potentials[node as usize] = potentials[far as usize] + sign(end) * tension;
                }
            }
        }

        let unlimited = network.unlimited_edges().map(|edge| self.points[edge.index()][AMOUNT]);
        (unlimited.map(i128::abs).sum::<i128>() < MAX_VOLUME).then_some(())?;
        // A self-loop is in no bundle, and any amount within its bounds will do.
        let amounts = network
            .rows()
            .zip(&self.points)
            .map(|((_, _, (lower, upper)), point)| (point[AMOUNT] as i64).clamp(lower, upper));
        let narrowed = |it: i128| (it.abs() < FAR / 4).then_some(it as i64);
        let potentials = potentials.into_iter().map(narrowed).collect::<Option<_>>()?;
        Some(Estimate { amounts: amounts.collect(), potentials, is_optimal: true })
    }

    /// Shares a bundle's point between the two that it was made of, as [`Curves::add`] was told.
    /// Returns the share of the one that was taken in, in the direction of the other.
    fn separate(&mut self, merger: Merger, axis: usize, lead: i128) -> i128 {
        let kept = &mut self.points[merger.kept as usize];
        let share = self.curves.share(*kept, axis);
        kept[1 - axis] -= share;
        let mut taken = [share; 2];
        taken[axis] = kept[axis] + lead;
        self.points[merger.taken as usize] =
            if merger.is_opposed { taken.map(|it| -it) } else { taken };
        share
    }
}

/// -1 for a tail, and 1 for a head.
fn sign(end: usize) -> i128 {
    2 * end as i128 - 1
}
