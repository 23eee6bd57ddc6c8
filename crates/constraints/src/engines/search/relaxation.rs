//! The linear relaxation as an advisor to the search. It sees what no single constraint does.
//!
//! Propagation cannot tell that a roster needs 76 shifts and has room for 72, nor bound its cost.
//! So the model's linear part is also solved in fractions, within the bounds that the search has
//! reached. If that fails, the bounds in its certificate are a conflict to learn from. Otherwise its
//! reduced costs may tighten bounds, and its fractions suggest the next decision.
//!
//! T. Achterberg, "Conflict analysis in mixed integer programming", 2007.

use super::branching::Branching;
use super::linearize::Legend;
use crate::base::{Budget, Limit, Span};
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

/// The share of the gap that a strong relaxation closes.
const STRONG: f64 = 0.8;

pub(super) struct Relaxation {
    solver: LinearSolver,
    legend: Legend,
    bounds: Bounds,
    branching: Branching,
    /// The cost before each round of cuts so far, or `None` once there are to be no more.
    rounds: Option<Vec<f64>>,
    /// No solution under the assumptions has a lower value in the objective's row.
    lower_bound: i64,
    root_cost: Option<f64>,
}

impl Relaxation {
    pub(super) fn new((program, legend): (Program, Legend)) -> Self {
        let (branching, rounds) =
            (Branching::new(program.columns.len()), program.objective.as_ref().map(|_| Vec::new()));
        let (solver, bounds) = (LinearSolver::new(program), Bounds::default());
        Self { solver, legend, bounds, branching, rounds, lower_bound: i64::MIN, root_cost: None }
    }

    /// Whether it closes most of a gap in the cost at the root, once that is known.
    pub(super) fn is_strong(&self, (loosest, best): Span) -> Option<bool> {
        let own = self.root_cost? + self.legend.cost?.0 as f64;
        Some(own - loosest as f64 >= STRONG * (best as f64 - loosest as f64))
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
        if let Some(lit) = self.branching.planned(depth, trail, store) {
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
                    for (premise, bound) in new.bounds {
                        let (var, side) = self.bound_of(premise);
                        let lit = store.integers_mut().bound_lit(var, side, bound, trail);
                        if trail.is_open(lit) {
                            trail.assign(lit, reason);
                        }
                    }
                    if trail.lits().len() > before {
                        return Ok(Advice::Propagate);
                    }
                }
                budget.spend(2 * self.legend.columns.len() as u64)?;
                let node = (&self.legend.columns[..], &self.bounds);
                self.branching
                    .choose(&mut self.solver, node, depth, (trail, store))
                    .map_or(Advice::Nothing, Advice::Decide)
            }
            _ => Advice::Nothing,
        })
    }

    /// Solves the program, and at the root adds cuts for as long as they pay.
    fn solve(&mut self, is_root: bool, until: u64, budget: &mut Budget) -> Result<Verdict, Limit> {
        loop {
            let lower_bound = Some(&mut self.lower_bound).filter(|_| is_root);
            let verdict = self.solver.solve(&self.bounds, lower_bound, until, budget)?;
            let Some(costs) =
                self.rounds.as_mut().filter(|_| is_root && matches!(verdict, Verdict::Optimal(_)))
            else {
                return Ok(verdict);
            };
            let cost = self.solver.cost();
            let earlier = costs.iter().nth_back(MAX_IDLE_ROUNDS - 1);
            let is_idle =
                earlier.is_some_and(|it| cost - it <= LEAST_GAIN * (cost - costs[0]) + 1e-6);
            costs.push(cost);
            if is_idle || costs.len() > MAX_ROUNDS || !self.solver.add_cuts(budget)? {
                self.solver.drop_cuts(cost - costs[0] < 1e-6);
                (self.rounds, self.root_cost) = (None, Some(cost));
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
            why.cite_bound(var, side, why.bound(var, side));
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
