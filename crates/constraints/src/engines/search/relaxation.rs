//! The linear relaxation as an advisor to the search. It sees what no single constraint does.
//!
//! Propagation cannot tell that a roster needs 76 shifts and has room for 72, nor bound its cost.
//! So the model's linear part is also solved in fractions, within the bounds that the search has
//! reached. If that fails, the bounds in its certificate are a conflict to learn from. Otherwise its
//! reduced costs may tighten bounds, and its fractions suggest the next decision.
//!
//! T. Achterberg, "Conflict analysis in mixed integer programming", 2007.

use std::collections::BTreeMap;

use super::alternation::{EVEN, LARGE, SMALL, TINY};
use super::branching::Branching;
use super::linearize::Legend;
use crate::base::{Budget, Limit};
use crate::cp::{Explanation, IntVar, Side, Store};
use crate::lp::{Bounds, LinearSolver, Premise, Program, Verdict};
use crate::sat::{Advice, Lit, Trail};

/// Rounding can creep through a wide domain a value at a time, at a literal each. So after this many
/// decisions for each column, the search is left to make its own.
const MAX_DEPTH: usize = 64;

/// Cuts are added for up to so many rounds, and no longer after so many that raised the bound by less
/// than this share of what all have.
const MAX_ROUNDS: usize = 40;
const MAX_IDLE_ROUNDS: usize = 3;
const LEAST_GAIN: f64 = 0.01;

/// Cuts may take this many steps, and this many more for each that the first solve took.
const STEPS_FOR_CUTS: u64 = 1 << 22;
const CUTS_FOR_SOLVE: u64 = 8;

/// If so many dives have led to no solution, the relaxation loses its lead.
const MAX_FRUITLESS_DIVES: u32 = 4;

/// The program is made again once this share of its columns is fixed for good.
const MAX_FIXED: f64 = 0.4;

pub(super) struct Relaxation {
    solver: LinearSolver,
    legend: Legend,
    bounds: Bounds,
    branching: Branching,
    /// The cost before each round of cuts so far.
    costs: Vec<f64>,
    /// The steps that are left for cuts, or `None` once there are to be no more.
    steps_for_cuts: Option<u64>,
    /// No solution under the assumptions has a lower value in the objective's row.
    lower_bound: i64,
    /// The value and the reduced cost of each column at the root.
    root: BTreeMap<IntVar, (f64, f64)>,
    has_objective: bool,
    /// How often the search has set out from the root with its solution.
    visits: u32,
}

impl Relaxation {
    pub(super) fn new((program, legend): (Program, Legend), has_objective: bool) -> Self {
        Self {
            branching: Branching::new(program.columns.len()),
            steps_for_cuts: program.objective.as_ref().map(|_| STEPS_FOR_CUTS),
            solver: LinearSolver::new(program),
            legend,
            bounds: Bounds::default(),
            costs: Vec::new(),
            lower_bound: i64::MIN,
            root: BTreeMap::new(),
            has_objective,
            visits: 0,
        }
    }

    pub(super) fn has_objective(&self) -> bool {
        self.has_objective
    }

    /// Whether so many columns have been fixed that a new program would be quicker, and get better cuts.
    pub(super) fn is_slack(&self, trail: &Trail, store: &Store) -> bool {
        let bounds = self.legend.columns.iter().map(|&var| store.integers().bounds(var, trail));
        let fixed = bounds.filter(|(low, high)| low == high).count();
        trail.level() == 0 && fixed as f64 > MAX_FIXED * self.legend.columns.len() as f64
    }

    /// What it would cost at the root to move a variable off a value. It is negative if the relaxation
    /// has another value for it, and infinite if it has none.
    pub(super) fn hold_on(&self, var: IntVar, value: i64) -> f64 {
        let (column, value) = match var.as_pair() {
            Some((lit, _)) => (lit.into(), i64::from(var.is_high(value))),
            None => (var, value),
        };
        match self.root.get(&column) {
            Some((own, _)) if (own - value as f64).abs() > 1e-6 => -1.0,
            Some((_, reduced_cost)) => reduced_cost.abs(),
            None => f64::INFINITY,
        }
    }

    /// The share of the time that it has earned, by how much of the gap between the `loosest` cost and the
    /// `best` it closes. Until it has had its own chance to find a good solution, any gain is enough.
    pub(super) fn share(&self, loosest: i64, best: Option<i64>) -> Option<u64> {
        let constant = self.legend.cost?.0 as f64;
        let gain = |cost: &f64| cost + constant - loosest as f64;
        let Some(best) = best.filter(|_| self.has_dived()) else {
            let is_lost = (self.visits > MAX_FRUITLESS_DIVES).then_some(EVEN);
            return (gain(self.costs.first()?) < 1.0).then_some(SMALL).or(is_lost);
        };
        Some(match gain(self.costs.last()?) / (best as f64 - loosest as f64) {
            0.8.. => LARGE,
            0.5.. => EVEN,
            0.1.. => SMALL,
            _ => TINY,
        })
    }

    /// Whether the search has followed it down from the root, and come back.
    pub(super) fn has_dived(&self) -> bool {
        self.visits > 1
    }

    /// The least cost that has been proved under the assumptions since the last call.
    pub(super) fn take_lower_bound(&mut self) -> i64 {
        let constant = self.legend.cost.map_or(0, |cost| cost.0);
        Some(std::mem::replace(&mut self.lower_bound, i64::MIN))
            .filter(|&it| it > i64::MIN)
            .map_or(i64::MIN, |it| it.saturating_add(constant))
    }

    /// Solves the relaxation after so many decisions, unless the steps reach `until` first.
    pub(super) fn advise(
        &mut self,
        (trail, store): (&mut Trail, &mut Store),
        depth: u32,
        until: u64,
        budget: &mut Budget,
    ) -> Result<Advice, Limit> {
        if let Some(lit) = self.branching.plan.next(depth, trail, store) {
            return Ok(Advice::Decide(lit));
        }
        self.read_bounds(trail, store);
        let verdict = self.solve(depth == 0, until, budget)?;
        Ok(match verdict {
            Verdict::Infeasible(premises) => {
                self.branching.observe(depth, self.bounds.cutoff as f64 + 1.0);
                let (mut facts, now) = (Vec::new(), (Lit::FALSE, usize::MAX));
                self.cite(&premises, &mut store.explanation(now, &mut facts, trail, budget));
                Advice::Conflict(facts)
            }
            Verdict::Optimal(tightening)
                if depth as usize <= MAX_DEPTH * self.legend.columns.len() =>
            {
                self.branching.observe(depth, self.solver.cost());
                if let Some(new) = tightening {
                    let reason = store.record(trail, budget, |why| self.cite(&new.premises, why));
                    let before = trail.lits().len();
                    let bounds = new.bounds.into_iter().map(|it| (self.bound_of(it.0), it.1));
                    store.tighten(bounds.map(|((var, side), it)| (var, side, it)), reason, trail);
                    if trail.lits().len() > before {
                        return Ok(Advice::Propagate);
                    }
                }
                self.visits += u32::from(depth == 0);
                budget.spend(2 * self.legend.columns.len() as u64)?;
                let node = (&self.legend.columns[..], &self.bounds);
                self.branching
                    .choose(&mut self.solver, node, depth, (trail, store))
                    .map_or(Advice::Nothing, Advice::Decide)
            }
            _ if budget.progress.steps() >= until => Advice::Pause,
            _ => Advice::Nothing,
        })
    }

    /// Solves the program, and at the root adds cuts for as long as they pay.
    fn solve(&mut self, is_root: bool, until: u64, budget: &mut Budget) -> Result<Verdict, Limit> {
        loop {
            let (start, lower_bound) = (budget.progress.steps(), Some(&mut self.lower_bound));
            let verdict =
                self.solver.solve(&self.bounds, lower_bound.filter(|_| is_root), until, budget)?;
            let (true, Some(steps)) = (is_root, &mut self.steps_for_cuts) else {
                return Ok(verdict);
            };
            let spent = budget.progress.steps() - start;
            *steps = if self.costs.is_empty() {
                *steps + CUTS_FOR_SOLVE * spent
            } else {
                steps.saturating_sub(spent)
            };
            if !matches!(verdict, Verdict::Optimal(_)) {
                return Ok(verdict);
            }
            let (cost, costs, start) =
                (self.solver.cost(), &mut self.costs, budget.progress.steps());
            let earlier = costs.iter().nth_back(MAX_IDLE_ROUNDS - 1);
            let is_idle =
                earlier.is_some_and(|it| cost - it <= LEAST_GAIN * (cost - costs[0]) + 1e-6);
            costs.push(cost);
            let columns = self.legend.columns.iter().enumerate();
            let state = |at: usize| (self.solver.value(at), self.solver.reduced_cost(at));
            self.root = columns.map(|(at, &var)| (var, state(at))).collect();
            if is_idle
                || *steps == 0
                || costs.len() > MAX_ROUNDS
                || !self.solver.add_cuts(budget)?
            {
                self.solver.drop_cuts(cost - costs[0] < 1e-6);
                self.steps_for_cuts = None;
            } else {
                *steps = steps.saturating_sub(budget.progress.steps() - start);
            }
        }
    }

    fn read_bounds(&mut self, trail: &Trail, store: &Store) {
        let (Bounds { columns, cutoff }, program) = (&mut self.bounds, self.solver.program());
        columns.clear();
        columns.extend(self.legend.columns.iter().map(|&var| store.integers().bounds(var, trail)));
        if let Some(((constant, cost), row)) = self.legend.cost.zip(program.objective.as_ref()) {
            *cutoff = row.target.1.min(store.integers().bound(cost, Side::Max, trail) - constant);
        }
    }

    fn cite(&self, premises: &[Premise], why: &mut Explanation) {
        for (var, side) in premises.iter().map(|&premise| self.bound_of(premise)) {
            why.cite_side(var, side);
        }
    }

    fn bound_of(&self, premise: Premise) -> (IntVar, Side) {
        match premise {
            Premise::Lower(column) => (self.legend.columns[column], Side::Min),
            Premise::Upper(column) => (self.legend.columns[column], Side::Max),
            Premise::Cutoff => (self.legend.cost.expect("there is an objective").1, Side::Max),
        }
    }
}
