//! The flow engine, for models whose sums form two laminar families: within a family, any two sums
//! are disjoint or nested.
//!
//! [`shape`] and [`families`] recognise such a model, and [`reduction`] turns it into a circulation
//! problem. [`gaps`] branches on what edge bounds cannot express, and [`explain`] reads an
//! infeasible cut as sums. An objective that fits the families is one more sum, and any other is a
//! cost on each cell.

mod explain;
mod families;
mod gaps;
mod partial;
mod reduction;
mod shape;
mod trailed;

use flowcore::Network;

use self::families::Families;
use self::gaps::{Gapped, Incumbent, Scale, State};
pub(super) use self::partial::{PartialFlow, Premises};
use self::reduction::Reduction;
use self::shape::Obstacle;
use self::trailed::TrailedNetwork;
use crate::base::{Budget, Cause, Limit, Limits, Linear, Span, Values};
use crate::engines::query::{Assumption, Best, Objective, Query, Sense};
use crate::model::Problem;

pub(crate) struct FlowEngine<'a> {
    reduction: Reduction<'a>,
    /// Built for the first query in which every sum can meet its target.
    network: Option<TrailedNetwork>,
    /// The sums that the reduction has switched off. The list may stop early.
    off: Vec<bool>,
    /// Whether the objective has no edge of its own.
    has_costs: bool,
}

/// A network with a query's bounds in force.
struct Prepared<'e, 'a> {
    reduction: &'e Reduction<'a>,
    network: &'e mut TrailedNetwork,
    /// The back edge, then the edges whose allowed flows have gaps.
    gapped: Vec<Gapped>,
}

impl<'a> FlowEngine<'a> {
    pub(crate) fn new(
        problem: &'a Problem,
        objective: Option<Linear<'a>>,
    ) -> Result<Self, Obstacle> {
        shape::check(problem)?;
        let plain = objective.filter(|objective| !objective.is_weighted());
        let with_objective = plain.and_then(|plain| Families::of(problem, Some(plain)).ok());
        let has_costs = objective.is_some() && with_objective.is_none();
        let families = with_objective.map_or_else(|| Families::of(problem, None), Ok)?;
        let reduction = Reduction::new(problem, families);
        Ok(Self { reduction, network: None, off: Vec::new(), has_costs })
    }

    /// The engine, unless search would do better.
    pub(crate) fn if_fastest(
        problem: &'a Problem,
        objective: Option<Linear<'a>>,
    ) -> Result<Self, Obstacle> {
        // With an objective, even a loose flow is a better bound than search can find.
        if objective.is_none() && shape::is_mostly_gaps(problem) {
            return shape::check(problem).and(Err(Obstacle::MostlyGaps));
        }
        Self::new(problem, objective)
    }

    /// The unknowns' values in some solution, if there is one.
    pub(crate) fn find(
        &mut self,
        query: &Query,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i64>>, Limit> {
        let Some(mut prepared) = self.prepare(query, budget)? else { return Ok(None) };
        let Some(values) = prepared.any(budget)? else { return Ok(None) };
        match query.request.unlike {
            Some(old) if old.iter().all(|&(unknown, value)| values[unknown] == value) => {
                prepared.another(old, budget)
            }
            _ => Ok(Some(values)),
        }
    }

    /// Improves `best` until nothing beats it, and gives the cause if there is no solution. The
    /// engine must have been made for this objective.
    pub(crate) fn optimize(
        mut self,
        objective: Objective,
        query: &Query,
        best: &mut Option<Best>,
        budget: &mut Budget,
    ) -> Result<Option<Cause>, Limit> {
        let has_costs = self.has_costs;
        if let Some(mut prepared) = self.prepare(query, budget)? {
            let (objective, scale) = prepared.encode(objective, has_costs, budget)?;
            let mut state = State::new(prepared.network, &prepared.gapped, objective);
            let finished = gaps::solve(&mut state, prepared.reduction, budget);
            if let Some(Incumbent { score, flow }) = state.incumbent {
                // The values can then reuse the network's memory.
                drop(self.network);
                let values = self.reduction.values(&flow);
                *best = Some(Best { values, objective: scale.value(score) });
                return finished.map(|()| None);
            }
            finished?;
        }
        Ok(Some(self.cause(query.off, budget)?.unwrap_or(Cause::Search)))
    }

    /// For a query that has a solution, and if nothing has gaps: the interval of values that each
    /// of these unknowns takes.
    pub(crate) fn ranges(
        &mut self,
        query: &Query,
        unknowns: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Span>>, Limit> {
        match self.prepare(query, budget)? {
            Some(mut prepared) if prepared.gapped.len() == 1 => prepared.ranges(unknowns, budget),
            _ => Ok(None),
        }
    }

    /// A short reason why the sums that are not `off` cannot all hold, if there is one.
    pub(crate) fn cause(
        &mut self,
        off: &[bool],
        budget: &mut Budget,
    ) -> Result<Option<Cause>, Limit> {
        self.switch(off);
        if let Some(cause) = explain::out_of_reach(&self.reduction) {
            return Ok(Some(cause));
        }
        let network = built(&mut self.network, &mut self.reduction, budget)?;
        Ok(match network.repair(budget)? {
            Err(overload) => {
                Some(explain::shortfall(&self.reduction, network.network(), &overload))
            }
            Ok(()) => self.reduction.totals().is_empty().then_some(Cause::Totals),
        })
    }

    /// Puts a query's switches and bounds in force, unless they plainly leave no solution.
    fn prepare(
        &mut self,
        query: &Query,
        budget: &mut Budget,
    ) -> Result<Option<Prepared<'_, 'a>>, Limit> {
        self.switch(query.off);
        if explain::out_of_reach(&self.reduction).is_some() {
            return Ok(None);
        }
        let network = built(&mut self.network, &mut self.reduction, budget)?;
        let reduction = &self.reduction;
        let mut gapped = vec![(reduction.back_edge(), reduction.totals())];
        gapped.extend(reduction.gapped_edges());
        let mut prepared = Prepared { reduction, network, gapped };
        let open =
            prepared.network.narrow(reduction.back_edge(), &prepared.gapped[0].1, (0, i64::MAX))
                && query.assumptions.iter().all(|&assumption| match assumption {
                    Assumption::Switch(..) => true,
                    Assumption::Within(unknown, span) => prepared.narrow(unknown, span),
                    Assumption::Not(..) => unreachable!("only the search takes these"),
                    Assumption::Impossible => false,
                });
        Ok(open.then_some(prepared))
    }

    /// Restores the original bounds, and switches off exactly the sums that are marked in `off`.
    fn switch(&mut self, off: &[bool]) {
        self.network.iter_mut().for_each(|network| network.undo(0));
        self.off.resize(self.off.len().max(off.len()), false);
        for (index, was_off) in self.off.iter_mut().enumerate() {
            let is_off = off.get(index) == Some(&true);
            if std::mem::replace(was_off, is_off) != is_off {
                self.reduction.switch(index, !is_off);
                let hull = self.reduction.sums[index].allowed.hull();
                if let Some((network, hull)) = self.network.as_mut().zip(hull) {
                    network.reset(index, hull);
                }
            }
        }
    }
}

impl Prepared<'_, '_> {
    fn any(&mut self, budget: &mut Budget) -> Result<Option<Vec<i64>>, Limit> {
        let mut state = State::new(self.network, &self.gapped, gaps::Objective::Any);
        gaps::solve(&mut state, self.reduction, budget)?;
        Ok(state.incumbent.map(|incumbent| self.reduction.values(&incumbent.flow)))
    }

    /// Expresses an objective as the flow on one edge, or as a cost on each cell's edge.
    fn encode(
        &mut self,
        objective: Objective,
        as_costs: bool,
        budget: &mut Budget,
    ) -> Result<(gaps::Objective, Scale), Limit> {
        let Objective { linear, sense } = objective;
        let (reduction, sign) = (self.reduction, if sense == Sense::Minimize { 1 } else { -1 });
        let mut scale = Scale { base: linear.constant, step: sign * reduction.step };
        if as_costs {
            for (index, (unknown, weight)) in linear.terms().enumerate() {
                budget.poll_at(index)?;
                self.network.add_cost(reduction.cell_edge(unknown), sign * weight);
                scale.base += weight * reduction.cell(unknown).base;
            }
            return Ok((gaps::Objective::Cost(scale), scale));
        }
        let edge = reduction.objective_edge();
        let allowed = reduction.sums.get(edge).map_or(&self.gapped[0].1, |sum| &sum.allowed);
        scale.base = reduction.objective_base(linear);
        Ok((gaps::Objective::Edge((edge, allowed.clone()), scale), scale))
    }

    /// A solution in which not all of these unknowns keep the values that the last flow gives them.
    fn another(
        &mut self,
        old: &[(usize, i64)],
        budget: &mut Budget,
    ) -> Result<Option<Vec<i64>>, Limit> {
        let components = self.network.components();
        for &(unknown, value) in old {
            if self.can_move(unknown, &components) {
                for side in [(i64::MIN, value - 1), (value + 1, i64::MAX)] {
                    let mark = self.network.mark();
                    if self.narrow(unknown, side)
                        && let Some(values) = self.any(budget)?
                    {
                        return Ok(Some(values));
                    }
                    self.network.undo(mark);
                }
                self.narrow(unknown, (value, value));
            }
        }
        Ok(None)
    }

    fn ranges(
        &mut self,
        unknowns: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Span>>, Limit> {
        let Some(values) = self.any(budget)? else { return Ok(None) };
        let components = self.network.components();
        let range = |(index, &unknown): (usize, &usize)| {
            budget.poll_at(index)?;
            let edge = self.reduction.cell_edge(unknown);
            let (mut low, mut high) = self.network.span(edge);
            if !self.can_move(unknown, &components) {
                return Ok((values[unknown], values[unknown]));
            }
            // An edge with two values on a cycle of the residual graph takes both.
            if high - low > 1 {
                // No cell carries more than the sums that hold it.
                let ends = self.network.ends(edge);
                let sums = ends.iter().filter_map(|&end| self.reduction.sum_at(end));
                high = sums.map(|sum| self.network.span(sum).1).fold(high, i64::min);
                low = self.network.nearest(edge, low, budget)?;
                high = self.network.nearest(edge, high, budget)?;
            }
            let value =
                |amount: i64| self.reduction.cell(unknown).base + self.reduction.step * amount;
            Ok((value(low), value(high)))
        };
        unknowns.iter().enumerate().map(range).collect::<Result<_, _>>().map(Some)
    }

    /// Any two flows differ by cycles of the residual graph, so an edge between two of its
    /// components carries the same in all.
    fn can_move(&self, unknown: usize, components: &[usize]) -> bool {
        let [from, to] = self.network.ends(self.reduction.cell_edge(unknown));
        components[from] == components[to]
    }

    /// Keeps an unknown within an interval, and says whether any value remains.
    fn narrow(&mut self, unknown: usize, (low, high): Span) -> bool {
        let (cell, step) = (self.reduction.cell(unknown), self.reduction.step);
        let amounts = Values::from(low..=high).in_steps(cell.base, step, cell.width);
        let edge = self.reduction.cell_edge(unknown);
        amounts.hull().is_some_and(|span| self.network.narrow(edge, &cell.allowed, span))
    }
}

fn built<'n>(
    network: &'n mut Option<TrailedNetwork>,
    reduction: &mut Reduction,
    budget: &mut Budget,
) -> Result<&'n mut TrailedNetwork, Limit> {
    Ok(match network {
        Some(network) => network,
        None => network.insert(TrailedNetwork::new(reduction.take_network(budget)?)),
    })
}

pub(crate) fn labelled_network(problem: &Problem) -> Result<Network, Obstacle> {
    let (mut engine, budget) = (FlowEngine::new(problem, None)?, &mut Budget::new(&Limits::none()));
    let mut network = engine.reduction.take_network(budget).expect("there is no limit");
    let terminals = ["source", "sink"].map(String::from).into_iter();
    let labels =
        terminals.chain((0..problem.constraint_count()).map(|it| problem.name(it).to_string()));
    for (node, label) in network.nodes().zip(labels) {
        network.set_label(node, label);
    }
    Ok(network)
}
