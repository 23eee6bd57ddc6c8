//! Cardinality bounds, and a linear [`program`] once the counts at the widest gaps are fixed.
//!
//! Alone, the rows' Gale-Ryser inequality picks the lines that suit it, and so does the columns'.
//! The program makes one choice of lines serve both, which leaves far less to search in a table
//! that lacks few cells. Its verdicts are proved in integers.

mod program;

use itertools::Itertools;

use self::program::{FIRST_GAP, Layout, TOTAL};
use super::branching::{Decision, Strategy, Violation};
use super::cardinality::Cardinality;
use super::split::Split;
use super::state::State;
use crate::base::{Budget, Limit, Span};
use crate::lp::{Bounds, LinearSolver, Premise, Verdict};

/// A node gives up on the program after this many steps for each of its terms.
const STEPS_PER_TERM: u64 = 1 << 10;

/// The most fractional lines for which the cost of branching is estimated.
const MAX_CANDIDATES: usize = 16;

pub(super) struct Overflow<'a> {
    cardinality: Cardinality<'a>,
    layout: Option<Layout<'a>>,
    /// The last counts that were fixed, and the solver for them unless they plainly fail.
    solver: Option<([i64; 2], Option<LinearSolver>)>,
    /// What the program suggests at the current node: a gap's column, and whether above goes first.
    suggestion: Option<(usize, bool)>,
}

impl<'a> Overflow<'a> {
    /// The two must have been made for the same bounds. Without a split, nothing is added.
    pub(super) fn new(cardinality: Cardinality<'a>, split: Option<&'a Split>) -> Self {
        Self { cardinality, layout: split.and_then(Layout::new), solver: None, suggestion: None }
    }

    pub(super) fn has_program(&self) -> bool {
        self.layout.is_some()
    }

    /// Solves the program, if the counts are fixed, and says whether the node is still open.
    fn solve(&mut self, state: &mut State, budget: &mut Budget) -> Result<bool, Limit> {
        let Some(layout) = &self.layout else { return Ok(true) };
        let split = layout.split;
        let [Some(rows), Some(cols)] = [0, 1].map(|family| {
            self.cardinality.fixed_count(family).map(|count| split.open_highs(family, count))
        }) else {
            return Ok(true);
        };
        let counts = [rows, cols];
        let is_new = self.solver.take_if(|it| it.0 != counts).is_some() || self.solver.is_none();
        let (_, solver) = self
            .solver
            .get_or_insert_with(|| (counts, layout.program(counts).map(LinearSolver::new)));
        let (Some(solver), Some(totals)) = (solver, split.totals(state.network)) else {
            return Ok(false);
        };
        let terms = solver.program().rows.iter().map(|row| row.terms.len() as u64).sum::<u64>();
        budget.spend(4 * layout.gaps.len() as u64 + u64::from(is_new) * 8 * terms)?;

        let mut bounds = Bounds { columns: solver.program().columns.clone(), cutoff: 0 };
        bounds.columns[TOTAL] = (totals.1, totals.1);
        for (above, &(family, line, run)) in
            bounds.columns[FIRST_GAP..].iter_mut().zip(&layout.gaps)
        {
            let left = split.runs_left(state.network, family, line);
            *above = (i64::from(left.start >= run), i64::from(left.end > run));
        }
        let until = budget.progress.steps() + STEPS_PER_TERM * terms;
        let verdict = solver.solve(&bounds, None, until, budget)?;
        let tightening = match verdict {
            Verdict::Infeasible(_) => return Ok(false),
            Verdict::Unknown => return Ok(true),
            Verdict::Optimal(tightening) => tightening,
        };
        for (premise, _) in tightening.into_iter().flat_map(|it| it.bounds) {
            if let Premise::Lower(column) | Premise::Upper(column) = premise
                && let Some(&(family, line, run)) = layout.gaps.get(column.wrapping_sub(FIRST_GAP))
                && let flows =
                    split.lines[family][line].beside(run, premise == Premise::Lower(column))
                && !split.narrow(state.network, family, line, flows)
            {
                return Ok(false);
            }
        }
        self.suggestion = suggestion(solver, layout.gaps.len());
        Ok(true)
    }
}

/// Of the fractional columns that are nearest to 0, the one whose two branches would raise the
/// violation most, and whether it is nearer to 1.
fn suggestion(solver: &mut LinearSolver, gaps: usize) -> Option<(usize, bool)> {
    let candidates = (FIRST_GAP..FIRST_GAP + gaps)
        .filter(|&column| solver.rounded(column) == (0, 1))
        .map(|column| (column, solver.value(column)))
        .k_smallest_by(MAX_CANDIDATES, |a, b| a.1.total_cmp(&b.1));
    let scored = candidates.map(|(column, value)| {
        let [down, up] = solver.penalties(column);
        let [down, up] = [down * value, up * (1.0 - value)].map(|it| it.clamp(1e-6, 1e15));
        (down * up, (column, value > 0.5))
    });
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

impl Strategy for Overflow<'_> {
    fn bound(
        &mut self,
        state: &mut State,
        is_root: bool,
        budget: &mut Budget,
    ) -> Result<Option<i64>, Limit> {
        self.suggestion = None;
        let Some(bound) = self.cardinality.bound(state, is_root, budget)? else { return Ok(None) };
        let mark = state.network.mark();
        if !self.solve(state, budget)? {
            return Ok(None);
        }
        // Branching reads the counts and the sides, so they must follow what the program narrowed.
        if state.network.mark() > mark {
            self.cardinality.bound(state, false, budget)
        } else {
            Ok(Some(bound))
        }
    }

    fn branch(&mut self, state: &State, violation: &Violation) -> Option<[Decision; 2]> {
        let suggested =
            self.layout.as_ref().zip(self.suggestion).and_then(|(layout, (column, is_above))| {
                layout.split.decisions(state, layout.gaps[column - FIRST_GAP], is_above)
            });
        suggested.or_else(|| self.cardinality.branch(state, violation))
    }

    fn counts(&self) -> Vec<Span> {
        self.cardinality.counts()
    }

    fn set_counts(&mut self, counts: &[Span]) {
        self.cardinality.set_counts(counts);
    }
}
