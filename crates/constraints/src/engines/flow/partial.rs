//! The flow within a model that has *side constraints* too: most of its sums, as a network.

use itertools::Itertools;

use super::families::fitting;
use super::trailed::TrailedNetwork;
use super::{FlowEngine, built};
use crate::base::{Budget, Limit, Span};
use crate::cp::Side;
use crate::model::Problem;

/// The sums of the flow have at least this many cells for each of the side constraints'.
const LEAST_MAJORITY: usize = 3;

pub(crate) struct PartialFlow {
    network: TrailedNetwork,
    /// The edge of the first unknown.
    first: usize,
    /// An unknown's value is its base, plus a step for each unit on its edge.
    bases: Vec<i64>,
    step: i64,
    /// The cost when no edge carries anything, if there are costs.
    base_cost: Option<i64>,
    /// By unknown, whether a side constraint has it.
    pub(crate) is_at_side: Vec<bool>,
}

/// Bounds of unknowns.
pub(crate) type Premises = Vec<(usize, Side)>;

impl PartialFlow {
    /// It leaves out the sums that are not `usable`. There is none unless most of the model is a flow.
    pub(crate) fn new(
        problem: &Problem,
        usable: impl Fn(usize) -> bool,
        costs: Option<&[(usize, i64)]>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Limit> {
        budget.spend(4 * problem.term_count() as u64)?;
        let plain = problem.sums().filter(|sum| usable(sum.0) && !sum.1.is_weighted());
        let (indices, sums): (Vec<_>, Vec<_>) = plain.map(|sum| (sum.0, sum.1)).unzip();
        let kept = fitting(&sums, problem.domains().len());
        let size: usize = kept.iter().map(|&at| sums[at].unknowns.len()).sum();
        let kept = kept.into_iter().map(|at| indices[at]).collect_vec();
        let (mut is_at_side, mut side_size) = (vec![false; problem.domains().len()], 0);
        for index in (0..problem.constraint_count()).filter(|it| kept.binary_search(it).is_err()) {
            let scope = problem.scope(index);
            side_size += scope.len();
            if LEAST_MAJORITY * side_size > size {
                return Ok(None);
            }
            scope.into_iter().for_each(|unknown| is_at_side[unknown] = true);
        }
        let part = problem.part(&kept, |_| None);
        let Ok(FlowEngine { mut reduction, mut network, .. }) = FlowEngine::new(&part, None) else {
            return Ok(None);
        };
        if reduction.sums.iter().any(|sum| sum.allowed.is_empty()) {
            return Ok(None);
        }
        built(&mut network, &mut reduction, budget)?;
        let bases = (0..is_at_side.len()).map(|it| reduction.cell(it).base).collect_vec();
        let (mut network, first) = (network.expect("it is built"), reduction.cell_edge(0));
        costs.into_iter().flatten().for_each(|term| network.add_cost(first + term.0, term.1));
        let base_cost = costs.map(|all| all.iter().map(|term| term.1 * bases[term.0]).sum());
        Ok(Some(Self { network, first, bases, step: reduction.step, base_cost, is_at_side }))
    }

    /// Keeps an unknown between two of its values.
    pub(crate) fn set_bounds(&mut self, unknown: usize, (low, high): Span) {
        let amounts = [low, high].map(|it| (it - self.bases[unknown]) / self.step).into();
        if self.network.span(self.first + unknown) != amounts {
            self.network.reset(self.first + unknown, amounts);
        }
    }

    /// Finds a flow, which is a cheapest one if there are costs, and gives its cost. If there is none, it
    /// gives the bounds of the cells that cross an overloaded cut.
    pub(crate) fn solve(&mut self, budget: &mut Budget) -> Result<Result<i64, Premises>, Limit> {
        if let Some(base) = self.base_cost
            && let Some(cost) = self.network.least_cost(budget)?
        {
            return Ok(Ok(base + self.step * cost));
        }
        let Err(overload) = self.network.repair(budget)? else { return Ok(Ok(0)) };
        Ok(Err(self.premises(|edge| self.network.relief(edge, &overload).into())))
    }

    /// An unknown's value in the last flow.
    pub(crate) fn value(&self, unknown: usize) -> i64 {
        self.bases[unknown] + self.step * self.network.amount(self.first + unknown)
    }

    /// After a cheapest flow, the least that it costs for an unknown to rise by 1.
    pub(crate) fn reduced_cost(&self, unknown: usize) -> i128 {
        self.network.reduced_cost(self.first + unknown)
    }

    /// After a cheapest flow, the bounds that keep any other from costing less.
    pub(crate) fn cost_premises(&self) -> Premises {
        self.premises(|edge| -self.network.reduced_cost(edge))
    }

    /// The bounds that stop the cells' edges from going the way that they are pulled.
    fn premises(&self, pull: impl Fn(usize) -> i128) -> Premises {
        let pulls = (0..self.bases.len()).map(|it| (it, pull(self.first + it)));
        let side = |pull: i128| if pull > 0 { Side::Max } else { Side::Min };
        pulls.filter(|it| it.1 != 0).map(|(unknown, pull)| (unknown, side(pull))).collect()
    }
}
