//! Branch and bound over the gaps in targets and domains.
//!
//! An edge can only be given an interval, so each set is relaxed to its hull. Where the best flow
//! then falls in a gap, the search tries each side of that gap in turn, depth first, repairing the
//! flow as it goes. The objective's own edge is kept between the best that the current branch can
//! do and the best solution so far, so a branch that cannot improve is simply infeasible.

use flowcore::{Bounds, Circulator, EdgeId, Extremum, Flow, Outcome};

use super::reduction::Reduction;
use crate::limits::Budget;
use crate::questions::{Objective, Sense};
use crate::values::Span;
use crate::{Limit, Solution, Values};

pub(super) struct Search {
    circulator: Circulator,
    /// The edges to watch, with the flows that each allows. The first is the edge back.
    watched: Vec<(EdgeId, Values)>,
    goal: Option<Goal>,
    /// Bounds to restore on the way back, latest last.
    trail: Vec<(EdgeId, Bounds)>,
    pending: Vec<Branch>,
    best: Option<Relaxed>,
}

#[derive(Clone, Copy)]
struct Goal {
    watch: usize,
    sense: Sense,
    base: i64,
    step: i64,
}

/// A side of a gap that is still to be tried.
struct Branch {
    trail_len: usize,
    watch: usize,
    side: Span,
    /// No solution in this branch has a better objective.
    bound: Option<i64>,
}

/// A flow that keeps the current bounds, but may fall in gaps.
enum Relaxed {
    Any(Flow),
    Best(Extremum),
}

impl Relaxed {
    fn flow(&self) -> &Flow {
        match self {
            Self::Any(flow) => flow,
            Self::Best(extremum) => extremum.flow(),
        }
    }
}

/// Why the search ends before it has an answer.
enum Halt {
    Limit(Limit),
    Overflow(flowcore::Error),
}

impl Search {
    pub(super) fn new(
        reduction: &Reduction,
        circulator: Circulator,
        objective: Option<Objective>,
    ) -> Self {
        let mut watched = vec![(reduction.back_edge(), reduction.totals())];
        let goal = objective.map(|Objective { linear, sense }| {
            let edge = reduction.objective_edge();
            watched.extend(reduction.sums.get(edge).map(|sum| (edge, sum.allowed.clone())));
            let (base, step) = (reduction.objective_base(linear), reduction.step);
            Goal { watch: watched.len() - 1, sense, base, step }
        });
        watched.extend(reduction.gapped_edges());
        let network = circulator.network();
        let watched = watched.into_iter().map(|(edge, set)| (network.edge(edge), set)).collect();
        Self { circulator, watched, goal, trail: Vec::new(), pending: Vec::new(), best: None }
    }

    /// Searches until the best solution is proved, or says which limit came first.
    pub(super) fn run(&mut self, budget: &mut Budget) -> Result<Option<Limit>, flowcore::Error> {
        match self.explore(budget) {
            Ok(()) => Ok(None),
            Err(Halt::Limit(limit)) => Ok(Some(limit)),
            Err(Halt::Overflow(error)) => Err(error),
        }
    }

    /// The best solution found, or else the network with the bounds that it started with.
    pub(super) fn finish(mut self, reduction: &Reduction) -> Result<Solution, Box<Circulator>> {
        let objective = self.best_objective().unwrap_or(0);
        let Some(best) = self.best.take() else {
            self.undo(0);
            return Err(Box::new(self.circulator));
        };
        // The solution can then reuse the network's memory.
        drop(self);
        Ok(reduction.solution(best.flow().amounts(), objective))
    }

    fn best_objective(&self) -> Option<i64> {
        let (goal, best) = self.goal.zip(self.best.as_ref())?;
        Some(goal.value(best.flow()[self.watched[goal.watch].0]))
    }

    fn explore(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        let mut open = self.narrow(0, (0, i64::MAX));
        loop {
            let relaxed = if open { self.relax(budget)? } else { None };
            if let Some(relaxed) = relaxed {
                if let Some((watch, [near, far])) = self.widest_miss(relaxed.flow()) {
                    let (trail_len, bound) = (self.trail.len(), self.bound());
                    self.pending.push(Branch { trail_len, watch, side: far, bound });
                    open = self.narrow(watch, near);
                    continue;
                }
                self.best = Some(relaxed);
                if self.goal.is_none() {
                    return Ok(());
                }
                budget.progress.best = self.best_objective();
            }
            let Some(branch) = self.pending.pop() else { return Ok(()) };
            self.undo(branch.trail_len);
            open = self.demand_improvement() && self.narrow(branch.watch, branch.side);
        }
    }

    /// The best flow within the current bounds whose objective is an allowed total.
    fn relax(&mut self, budget: &mut Budget) -> Result<Option<Relaxed>, Halt> {
        loop {
            budget.progress.bound =
                self.pending.first().map_or(self.bound(), |branch| branch.bound);
            let pass = self.circulator.network().edge_count() as u64;
            budget.spend(pass).map_err(Halt::Limit)?;
            let mut spent = Ok(());
            let keep_going = |steps| {
                spent = budget.spend(steps);
                spent.is_ok()
            };
            let Some(goal) = self.goal else {
                let outcome = self.circulator.circulation(keep_going);
                return Ok(settled(outcome, spent)?.map(Relaxed::Any));
            };
            let edge = self.watched[goal.watch].0;
            let outcome = match goal.sense {
                Sense::Minimize => self.circulator.least_flow(edge, keep_going),
                Sense::Maximize => self.circulator.greatest_flow(edge, keep_going),
            };
            let Some(best) = settled(outcome, spent)? else { return Ok(None) };
            let no_better = match goal.sense {
                Sense::Minimize => (best.value(), i64::MAX),
                Sense::Maximize => (0, best.value()),
            };
            if !self.narrow(goal.watch, no_better) {
                return Ok(None);
            }
            if self.watched[goal.watch].1.contains(best.value()) {
                return Ok(Some(Relaxed::Best(best)));
            }
        }
    }

    /// The watched edge whose flow is farthest from an allowed one, and the two sides of its gap,
    /// the nearer first.
    fn widest_miss(&self, flow: &Flow) -> Option<(usize, [Span; 2])> {
        let misses = self.watched.iter().enumerate().filter_map(|(watch, (edge, allowed))| {
            let amount = flow[*edge];
            let (below, above) = (allowed.at_most(amount)?, allowed.at_least(amount)?);
            (below < above).then_some((watch, amount - below, above - amount, amount))
        });
        let (watch, down, up, amount) = misses.rev().max_by_key(|miss| miss.1.min(miss.2))?;
        let (lower, upper) = ((0, amount), (amount, i64::MAX));
        Some((watch, if down <= up { [lower, upper] } else { [upper, lower] }))
    }

    /// Rules out objectives that do not beat the best so far, and says whether any remain.
    fn demand_improvement(&mut self) -> bool {
        let (Some(goal), Some(Relaxed::Best(best))) = (self.goal, &self.best) else { return true };
        match goal.sense {
            Sense::Minimize => self.narrow(goal.watch, (0, best.value() - 1)),
            Sense::Maximize => self.narrow(goal.watch, (best.value() + 1, i64::MAX)),
        }
    }

    /// The best objective that the current bounds allow.
    fn bound(&self) -> Option<i64> {
        let goal = self.goal?;
        let bounds = self.circulator.network().bounds(self.watched[goal.watch].0);
        Some(goal.value(match goal.sense {
            Sense::Minimize => bounds.lower(),
            Sense::Maximize => bounds.upper()?,
        }))
    }

    /// Keeps an edge to its allowed flows within an interval, and says whether any remain.
    fn narrow(&mut self, watch: usize, (low, high): Span) -> bool {
        let (edge, allowed) = &self.watched[watch];
        let old = self.circulator.network().bounds(*edge);
        let low = allowed.at_least(low.max(old.lower()));
        let high = allowed.at_most(high.min(old.upper().unwrap_or(i64::MAX)));
        let Some((low, high)) = low.zip(high) else { return false };
        // The edge back has no limit when the total of all variables could overflow.
        let new = if high == i64::MAX { Bounds::from(low..) } else { Bounds::from(low..=high) };
        if new != old {
            self.trail.push((*edge, old));
        }
        self.circulator.set_bounds(*edge, new).is_ok()
    }

    fn undo(&mut self, trail_len: usize) {
        for (edge, bounds) in self.trail.drain(trail_len..).rev() {
            self.circulator.set_bounds(edge, bounds).expect("these bounds were in force before");
        }
    }
}

impl Goal {
    fn value(self, amount: i64) -> i64 {
        self.base + self.step * amount
    }
}

fn settled<T>(
    outcome: Result<Outcome<T>, flowcore::Error>,
    spent: Result<(), Limit>,
) -> Result<Option<T>, Halt> {
    spent.map_err(Halt::Limit)?;
    match outcome.map_err(Halt::Overflow)? {
        Outcome::Feasible(answer) => Ok(Some(answer)),
        Outcome::Infeasible(_) => Ok(None),
        Outcome::Stopped => unreachable!("only a spent budget stops the flow"),
    }
}
