//! Least cost: the network simplex, with a head start where that pays.
//!
//! The head start is from [`contraction`] if the network is mostly series-parallel, and otherwise
//! from [`scaling`]. Every optimum is still the [`simplex`]'s, with its potentials as proof.
//! After a change, [`basis`] fits the old tree to the new network.

mod arcs;
mod basis;
mod contraction;
mod curves;
mod number;
mod priced;
mod ranks;
mod scaling;
mod series_parallel;
mod simplex;
mod staircase;
mod tree;

use self::contraction::Contraction;
use self::number::{Extent, Signed};
use self::scaling::{Estimate, Scaling};
use self::simplex::{Endless, Simplex};
use crate::meter::{Halt, Meter};
use crate::route::AnyRouter;
use crate::{Algorithm, Error, Feasibility, MinCost, NegativeCycle, Network, Optimum, Overload};

/// Under the automatic choice, a network with fewer nodes goes straight to the simplex.
const MIN_NODES_FOR_HEAD_START: usize = 1000;

/// What carries over from one question of least cost to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Optimizer {
    stage: Stage,
    changed: bool,
}

#[derive(Clone, Debug, Default)]
enum Stage {
    #[default]
    Fresh,
    Contracting(Box<Contracting>),
    Scaling(Box<Scaling>),
    Narrow(Simplex<i64>),
    Wide(Simplex<i128>),
}

/// A contraction and, once that is finished, its core with the work on it.
#[derive(Clone, Debug)]
struct Contracting {
    contraction: Contraction,
    core: Option<(Network, Optimizer, Option<AnyRouter>)>,
}

/// How pivoting ended.
enum Verdict {
    Optimal(Optimum),
    /// Flow still goes through the root.
    Stuck,
    /// Unbounded, if there is a flow at all.
    Endless(Endless),
}

impl Optimizer {
    pub(crate) fn note_change(&mut self) {
        self.changed = true;
    }

    /// A router, which is kept in the given slot, finds the proof where there is no optimum.
    pub(crate) fn min_cost(
        &mut self,
        network: &Network,
        algorithm: Algorithm,
        router: &mut Option<AnyRouter>,
        meter: &mut Meter,
    ) -> Result<MinCost, Halt> {
        let extent = Extent::of(network)?;
        if let Some(overload) = Overload::of_unequal_totals(network) {
            return Ok(MinCost::Infeasible(overload));
        }
        self.catch_up(network, extent, algorithm)?;
        let mut circulation = |meter: &mut Meter| {
            AnyRouter::kept_in(router, network, algorithm)?.circulation(network, meter)
        };
        if matches!(self.stage, Stage::Contracting(_) | Stage::Scaling(_)) {
            let estimate = self.stage.estimate(network, meter)?;
            if estimate.is_none()
                && let Feasibility::Infeasible(overload) = circulation(meter)?
            {
                return Ok(MinCost::Infeasible(overload));
            }
            self.stage = Stage::simplex(network, extent, estimate);
        }
        let verdict = match &mut self.stage {
            Stage::Narrow(simplex) => verdict(simplex, network, meter)?,
            Stage::Wide(simplex) => verdict(simplex, network, meter)?,
            _ => unreachable!("the simplex has started"),
        };
        Ok(match verdict {
            Verdict::Optimal(optimum) => MinCost::Optimal(optimum),
            verdict => match (circulation(meter)?, verdict) {
                (Feasibility::Infeasible(overload), _) => MinCost::Infeasible(overload),
                (Feasibility::Feasible(flow), Verdict::Endless(Endless(edges))) => {
                    MinCost::Unbounded(NegativeCycle { edges, flow })
                }
                _ => unreachable!("the penalty leaves no flow on the root if there is a way"),
            },
        })
    }

    /// Fits the work so far to the network, or starts again.
    fn catch_up(
        &mut self,
        network: &Network,
        extent: Extent,
        algorithm: Algorithm,
    ) -> Result<(), Error> {
        match (&mut self.stage, std::mem::take(&mut self.changed)) {
            (Stage::Narrow(simplex), true) if extent.is_narrow() => simplex.refit(network, extent),
            (Stage::Wide(simplex), true) => simplex.refit(network, extent),
            (Stage::Fresh, _) | (_, true) => {
                self.stage = Stage::Fresh;
                self.stage = Stage::first(network, extent, algorithm)?;
            }
            (_, false) => {}
        }
        Ok(())
    }
}

impl Stage {
    fn first(network: &Network, extent: Extent, algorithm: Algorithm) -> Result<Self, Error> {
        let is_chosen = matches!(algorithm, Algorithm::CostScaling | Algorithm::NetworkSimplex);
        if !is_chosen
            && network.node_count() >= MIN_NODES_FOR_HEAD_START
            && let Some(contraction) = Contraction::new(network, extent)
        {
            return Ok(Self::Contracting(Box::new(Contracting { contraction, core: None })));
        }
        let wanted = scaling_pays(network, algorithm);
        Ok(match wanted.then(|| Scaling::new(network, extent)).transpose()? {
            Some(Some(scaling)) => Self::Scaling(Box::new(scaling)),
            _ => Self::simplex(network, extent, None),
        })
    }

    /// Finishes a head start, and frees its memory for the simplex.
    fn estimate(&mut self, network: &Network, meter: &mut Meter) -> Result<Option<Estimate>, Halt> {
        let (estimate, core) = match self {
            Self::Scaling(scaling) => (scaling.run(network, meter)?, None),
            Self::Contracting(contracting) => (None, contracting.solve_core(network, meter)?),
            _ => (None, None),
        };
        Ok(match (std::mem::take(self), core) {
            (Self::Contracting(it), Some(core)) => it.contraction.expand(network, &core),
            _ => estimate,
        })
    }

    fn simplex(network: &Network, extent: Extent, estimate: Option<Estimate>) -> Self {
        if extent.is_narrow() {
            Self::Narrow(Simplex::new(network, extent, estimate))
        } else {
            Self::Wide(Simplex::new(network, extent, estimate))
        }
    }
}

impl Contracting {
    fn solve_core(
        &mut self,
        network: &Network,
        meter: &mut Meter,
    ) -> Result<Option<Optimum>, Halt> {
        if self.core.is_none() {
            let core = self.contraction.run(network, meter)?;
            self.core = core.map(|core| (core, Optimizer::default(), None));
        }
        let Some((core, optimizer, router)) = &mut self.core else { return Ok(None) };
        // Naming the method keeps the core from being contracted in its turn.
        let scales = scaling_pays(core, Algorithm::Automatic);
        let algorithm = if scales { Algorithm::CostScaling } else { Algorithm::NetworkSimplex };
        match optimizer.min_cost(core, algorithm, router, meter) {
            Ok(answer) => Ok(answer.optimal()),
            // The core's total may overflow where the network's does not.
            Err(Halt::Failed(_)) => Ok(None),
            Err(Halt::Stopped) => Err(Halt::Stopped),
        }
    }
}

/// The work of scaling grows with the edges, and that of a pivot with the nodes.
fn scaling_pays(network: &Network, algorithm: Algorithm) -> bool {
    let (nodes, edges) = (network.node_count(), network.edge_count());
    match algorithm {
        Algorithm::CostScaling => true,
        Algorithm::NetworkSimplex => false,
        _ => nodes >= MIN_NODES_FOR_HEAD_START && edges / nodes < nodes.isqrt(),
    }
}

fn verdict<N: Signed>(
    simplex: &mut Simplex<N>,
    network: &Network,
    meter: &mut Meter,
) -> Result<Verdict, Halt> {
    let is_loop = |&edge: &_| network.ends(edge).0 == network.ends(edge).1;
    if let Some(edge) = network.unlimited_edges().filter(is_loop).find(|&it| network.cost(it) < 0) {
        return Ok(Verdict::Endless(Endless(vec![edge])));
    }
    Ok(match simplex.run(network, meter)? {
        Ok(()) => simplex.optimum(network).transpose()?.map_or(Verdict::Stuck, Verdict::Optimal),
        Err(endless) => Verdict::Endless(endless),
    })
}
