//! All of a model's solutions, in whichever form can be had.

use super::diagram::Diagram;
use super::groups::{Groups, NO_GROUP};
use super::lines::{Effect, Lines};
use crate::demand::Demand;
use crate::limits::Budget;
use crate::linear::Linear;
use crate::values::Span;
use crate::{Limit, Model, Session, Values};

/// A sum is set aside only if its amounts fit in a row this long.
const MAX_TOTAL_WIDTH: i64 = 1 << 26;

/// After this many steps on a diagram, as many go into seeing whether the solutions are few.
const PATIENCE: u64 = 30_000_000;

pub(super) struct Census {
    /// For each unknown, a range that holds all its values.
    pub(super) ranges: Vec<Span>,
    pub(super) form: Form,
}

pub(super) enum Form {
    /// The unknowns that are in no group take any value of their range.
    Diagram(Box<Groups>, Diagram),
    /// Each solution gives values to the unknowns that are `bound`. The others take any value.
    List { bound: Vec<bool>, solutions: Vec<Vec<i64>> },
}

impl Census {
    /// Returns `None` if there is no solution, though a diagram may have none too. The sum `by`, if
    /// any, becomes a diagram's total.
    pub(super) fn take(
        model: &Model,
        by: Option<Linear>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Limit> {
        let Some(mut lines) = Lines::of(model) else { return Self::list(model, by, budget) };
        let chosen = by.map(|by| {
            lines.add_total(by);
            lines.lines.len() - 1
        });
        if !lines.narrow(model, chosen, budget)? {
            return Ok(None);
        }
        let total = chosen.or_else(|| longest(&lines)).filter(|&line| can_set_aside(&lines, line));
        if chosen.is_some() && total.is_none() {
            return Self::list(model, by, budget);
        }

        let diagram = |budget: &mut Budget| {
            let groups = Groups::new(model, &lines, total, budget)?;
            let diagram = Diagram::new(&groups, budget)?;
            Ok(diagram.map(|diagram| Self {
                ranges: lines.ranges.clone(),
                form: Form::Diagram(Box::new(groups), diagram),
            }))
        };
        // A puzzle with few solutions can have very many states, and the search then does better.
        if let Some(census) = budget.attempt(PATIENCE, diagram)? {
            return Ok(census);
        }
        match budget.attempt(PATIENCE, |budget| Self::list(model, by, budget))? {
            Some(census) => Ok(census),
            None => diagram(budget),
        }
    }

    /// Whether the form leaves an unknown to take any of its [`values`](Self::values).
    #[inline]
    pub(super) fn is_free(&self, unknown: usize) -> bool {
        match &self.form {
            Form::Diagram(groups, _) => groups.of[unknown] == NO_GROUP,
            Form::List { bound, .. } => !bound[unknown],
        }
    }

    /// The values of an unknown that are within its range.
    pub(super) fn values(&self, model: &Model, unknown: usize) -> Values {
        Values::from_sorted(model.domains.of(unknown).clipped(self.ranges[unknown]))
    }

    fn list(model: &Model, by: Option<Linear>, budget: &mut Budget) -> Result<Option<Self>, Limit> {
        let mut bound = vec![false; model.domains.len()];
        for (index, entry) in model.entries.iter().enumerate() {
            model.linears.get(index).terms().for_each(|term| bound[term.0] = true);
            if let Demand::Cells(cells, _) = &entry.demand {
                cells
                    .iter()
                    .filter_map(|cell| cell.unknown())
                    .for_each(|unknown| bound[unknown] = true);
            }
        }
        let conditions = model.conditions.iter().filter_map(|condition| condition.var.unknown());
        conditions
            .chain(by.into_iter().flat_map(Linear::terms).map(|term| term.0))
            .for_each(|unknown| bound[unknown] = true);

        let unknowns: Vec<_> = (0..bound.len()).filter(|&unknown| bound[unknown]).collect();
        let solutions = Session::collect(model, &unknowns, budget)?;
        let ranges =
            (0..bound.len()).filter_map(|unknown| model.domains.of(unknown).hull()).collect();
        Ok((!solutions.is_empty())
            .then_some(Self { ranges, form: Form::List { bound, solutions } }))
    }
}

/// The binding line that is longer than every other, if there is one.
fn longest(lines: &Lines) -> Option<usize> {
    let (mut best, mut length) = (None, 0);
    for line in (0..lines.lines.len()).filter(|&line| lines.lines[line].binding) {
        if lines.terms(line).len() >= length {
            best = (lines.terms(line).len() > length).then_some(line);
            length = lines.terms(line).len();
        }
    }
    best.filter(|&line| width(lines, line) <= 64 * length as i64)
}

fn can_set_aside(lines: &Lines, line: usize) -> bool {
    lines.terms(line).iter().all(|term| matches!(term.1, Effect::Times(_)))
        && width(lines, line) <= MAX_TOTAL_WIDTH
}

fn width(lines: &Lines, line: usize) -> i64 {
    let reaches =
        lines.terms(line).iter().map(|&(cell, effect)| effect.reach(lines.ranges[cell as usize]));
    reaches.map(|(least, most)| most - least).sum()
}
