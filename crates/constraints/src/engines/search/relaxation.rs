//! The linear relaxation as an advisor to the search. It sees what no single constraint does.
//!
//! Propagation cannot tell that a roster needs 76 shifts and has room for 72, nor bound its cost.
//! So the model's linear part is also solved in fractions, within the bounds that the search has
//! reached. If that fails, the bounds in its certificate are a conflict to learn from. Otherwise the
//! fractions suggest the next decision.
//!
//! T. Achterberg, "Conflict analysis in mixed integer programming", 2007.

use super::linearize::Legend;
use crate::base::{Budget, Limit};
use crate::cp::{Explanation, Side, Store};
use crate::lp::{Bounds, LinearSolver, Premise, Program, Verdict};
use crate::sat::{Advice, Lit, Trail};

/// Rounding can creep through a wide domain a value at a time, at a literal each. So after this many
/// decisions for each column, the search is left to make its own.
const MAX_DEPTH: usize = 64;

pub(super) struct Relaxation {
    solver: LinearSolver,
    legend: Legend,
    bounds: Bounds,
    /// Dives alternate between rounding up and rounding the cheaper way, as each can go astray.
    rounds_up: bool,
    /// No solution under the assumptions has a lower value in the objective's row.
    lower_bound: i64,
}

impl Relaxation {
    pub(super) fn new((program, legend): (Program, Legend)) -> Self {
        let (solver, bounds) = (LinearSolver::new(program), Bounds::default());
        Self { solver, legend, bounds, rounds_up: false, lower_bound: i64::MIN }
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
        self.read_bounds(trail, store);
        let lower_bound =
            Some(&mut self.lower_bound).filter(|_| depth == 0 && self.legend.cost.is_some());
        Ok(match self.solver.solve(&self.bounds, lower_bound, until, budget)? {
            Verdict::Infeasible(premises) => {
                let (mut facts, now) = (Vec::new(), (Lit::FALSE, usize::MAX));
                let why = &mut store.explanation(now, &mut facts, trail, budget);
                premises.into_iter().for_each(|premise| self.cite(premise, why));
                Advice::Conflict(facts)
            }
            Verdict::Optimal if depth as usize <= MAX_DEPTH * self.legend.columns.len() => {
                self.rounds_up ^= depth == 0;
                budget.spend(2 * self.legend.columns.len() as u64)?;
                self.branch(trail, store).map_or(Advice::Nothing, Advice::Decide)
            }
            _ => Advice::Nothing,
        })
    }

    fn read_bounds(&mut self, trail: &Trail, store: &Store) {
        let (Bounds { columns, rows, cutoff }, program) = (&mut self.bounds, self.solver.program());
        columns.clear();
        columns.extend(self.legend.columns.iter().map(|&var| store.integers().bounds(var, trail)));
        rows.clear();
        for (&(target, guard), row) in self.legend.targets.iter().zip(&program.rows) {
            rows.push(if trail.is_true(guard) { target } else { row.reach });
        }
        if let Some(((constant, cost), row)) = self.legend.cost.zip(program.objective.as_ref()) {
            *cutoff = row.reach.1.min(store.integers().bound(cost, Side::Max, trail) - constant);
        }
    }

    fn cite(&self, premise: Premise, why: &mut Explanation) {
        let (var, side) = match premise {
            Premise::Row(row) => return why.cite(self.legend.targets[row].1),
            Premise::Lower(column) => (self.legend.columns[column], Side::Min),
            Premise::Upper(column) => (self.legend.columns[column], Side::Max),
            Premise::Cutoff => (self.legend.cost.expect("there is an objective").1, Side::Max),
        };
        why.cite_bound(var, side, why.bound(var, side));
    }

    /// Rounds the column with the greatest product of penalties. If none is fractional, it holds an
    /// open column at its value.
    fn branch(&mut self, trail: &mut Trail, store: &mut Store) -> Option<Lit> {
        // Each is a variable, a value, and whether the variable is to reach that value.
        let (mut best, mut score, mut held) = (None, -1.0, None);
        for (column, (&var, &(low, high))) in
            self.legend.columns.iter().zip(&self.bounds.columns).enumerate()
        {
            if low == high {
                continue;
            }
            let rounded: [i64; 2] = self.solver.rounded(column).into();
            let [mut below, mut above] = rounded.map(|whole| whole.clamp(low, high));
            if high - low > 1 {
                let values = store.integers().values_before(var, usize::MAX, trail);
                (below, above) = values.at_most(below).zip(values.at_least(above))?;
            }
            if below == above {
                held.get_or_insert((var, below.max(low + 1), below > low));
                continue;
            }
            let [down, up] = [below, above].map(|to| self.solver.penalty(column, to));
            if down * up > score {
                (best, score) = (Some((var, above, self.rounds_up || up <= down)), down * up);
            }
        }
        let (var, value, reaches) = best.or(held)?;
        let lit = store.integers_mut().bound_lit(var, Side::Min, value, trail);
        trail.is_open(lit).then_some(lit.when(reaches))
    }
}
