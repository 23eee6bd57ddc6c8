//! The characteristic curves of bundles of edges, and how they add up.
//!
//! An edge's *tension* is its head's potential less its tail's. At an optimum the edge is at its
//! lower bound if the tension is below its cost, and at its upper bound if it is above. So the
//! optimal pairs of amount and tension form a staircase. Bundles in series add their tensions at
//! each amount, and bundles in parallel add their amounts at each tension.
//!
//! R. T. Rockafellar, "Network flows and monotropic optimization", 1984.

use super::series_parallel::Merger;
use super::staircase::{Point, Staircase, Steps};
use crate::{EdgeId, Network};

/// The axes of a curve.
pub(super) const AMOUNT: usize = 0;
pub(super) const TENSION: usize = 1;

/// Where a curve that goes on for ever is cut off, far beyond the numbers of a modest network.
pub(super) const FAR: i128 = 1 << 62;

#[derive(Clone, Debug)]
pub(super) struct Curves {
    /// The curve of each bundle that is more than one edge.
    built: Vec<Option<Staircase>>,
    pub(super) steps: Steps,
    corners: Vec<Point>,
    /// What each sum so far needs to be taken apart again: the value of the curve that was taken
    /// in before its first jump, and where its jumps start in the list of all.
    sums: Vec<(i128, usize)>,
    jumps: Vec<Jump>,
}

/// A place where the curve that was taken in has a range of values, with the range of each curve.
#[derive(Clone, Debug)]
struct Jump {
    at: i128,
    taken: (i128, i128),
    kept: (i128, i128),
}

impl Curves {
    pub(super) fn new(network: &Network) -> Self {
        let (built, steps) = (vec![None; network.edge_count()], Steps::new());
        Self { built, steps, corners: Vec::new(), sums: Vec::new(), jumps: Vec::new() }
    }

    /// Takes away a bundle's curve, and lists its corners.
    pub(super) fn take(&mut self, network: &Network, bundle: u32) -> &[Point] {
        self.corners.clear();
        match self.built[bundle as usize].take() {
            Some(curve) => self.steps.dismantle(curve, &mut self.corners),
            None => self.corners.extend(corners_of_edge(network, EdgeId(bundle))),
        }
        &self.corners
    }

    /// Adds one curve to another at each coordinate of an axis, at which the one that is taken in
    /// stands `lead` further on. `None` if they have no coordinate in common.
    pub(super) fn add(
        &mut self,
        network: &Network,
        Merger { kept, taken, is_opposed }: Merger,
        axis: usize,
        lead: i128,
    ) -> Option<()> {
        self.take(network, taken);
        let Self { built, steps, corners, sums, jumps } = self;
        if is_opposed {
            corners.reverse();
            corners.iter_mut().for_each(|corner| *corner = corner.map(|it| -it));
        }
        corners.iter_mut().for_each(|corner| corner[axis] -= lead);
        let curve = built[kept as usize]
            .get_or_insert_with(|| steps.build(&corners_of_edge(network, EdgeId(kept))));
        let low = curve.start[axis].max(corners[0][axis]);
        let high = steps.end(curve)[axis].min(corners[corners.len() - 1][axis]);
        (low <= high).then(|| steps.clip(curve, axis, low, high))?;

        let (other, corners) = (1 - axis, &corners[corners.partition_point(|it| it[axis] < low)..]);
        sums.push((corners[0][other], jumps.len()));
        curve.start[other] += corners[0][other];
        for jump in corners.chunk_by(|a, b| a[axis] == b[axis]) {
            let (at, taken) = (jump[0][axis], (jump[0][other], jump[jump.len() - 1][other]));
            if at <= high && taken.0 < taken.1 {
                let (from, to) = steps.stretch(curve, axis, at, taken.1 - taken.0);
                jumps.push(Jump { at, taken, kept: (from - taken.0, to - taken.0) });
            }
        }
        Some(())
    }

    /// Undoes the last sum. Given a point of it, returns the share of the curve that was taken in,
    /// on the other axis. Of several, it is the nearest to 0.
    pub(super) fn share(&mut self, point: Point, axis: usize) -> i128 {
        let (start, first) = self.sums.pop().expect("there was a sum");
        let (at, sum) = (point[axis], point[1 - axis]);
        match self.jumps.drain(first..).rfind(|jump| jump.at <= at) {
            None => start,
            Some(jump) if jump.at < at => jump.taken.1,
            Some(Jump { taken, kept, .. }) => {
                0.clamp(sum - kept.1, sum - kept.0).clamp(taken.0, taken.1)
            }
        }
    }
}

/// The tension nearest to 0 at which a curve has this amount, if there is one.
pub(super) fn tension_at(corners: &[Point], amount: i128) -> Option<i128> {
    let first = corners.iter().find(|corner| corner[AMOUNT] >= amount)?;
    let last = corners.iter().rfind(|corner| corner[AMOUNT] <= amount)?;
    Some(0.clamp(first[TENSION], last[TENSION]))
}

fn corners_of_edge(network: &Network, edge: EdgeId) -> [Point; 4] {
    let (bounds, cost) = (network.bounds(edge), network.cost(edge).into());
    let (lower, upper) = (bounds.lower.into(), bounds.upper.map_or(FAR, i128::from));
    [[lower, -FAR], [lower, cost], [upper, cost], [upper, FAR]]
}
