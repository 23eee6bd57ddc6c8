//! A model as *lines*: sums to which each cell adds an amount that depends on its value alone.
//!
//! Each row of a constraint's linear form is a line. Bounds propagation on
//! the lines fixes the forced cells before anything is counted.
//!
//! A constraint that has a condition, or no linear form, is *tracked* by a diagram of its own. Its
//! lines always hold, and serve only to keep its cells together in the order.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use crate::base::{Budget, Limit, Linear, Span, Values, term_reach};
use crate::kinds::Row;
use crate::model::Problem;

/// Lines can narrow each other's huge ranges a value at a time, so narrowing stops at this pass.
const MAX_PASSES: usize = 64;

/// What a cell adds to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// Its value times this.
    Times(i64),
    /// 1, if it has this value.
    Is(i64),
    /// Nothing, though it seems able to. With its own number, no other cell passes for it.
    Marks(u32),
}

impl Effect {
    #[inline]
    pub(super) fn of(self, value: i64) -> i64 {
        match self {
            Self::Times(weight) => weight * value,
            Self::Is(counted) => (value == counted).into(),
            Self::Marks(_) => 0,
        }
    }

    /// Bounds on what a cell within a range adds.
    #[inline]
    pub(super) fn reach(self, (low, high): Span) -> Span {
        match self {
            Self::Times(1) => (low, high),
            Self::Times(weight) => term_reach(weight, (low, high)),
            Self::Is(value) => {
                ((low == value && high == value).into(), (low <= value && value <= high).into())
            }
            Self::Marks(_) => (0, if low < high { 2 } else { 0 }),
        }
    }
}

pub(super) struct Line<'a> {
    terms: Range<usize>,
    /// What the cells that are no longer among its terms add.
    pub(super) constant: i64,
    pub(super) target: Cow<'a, Values>,
    /// Whether it can still be violated. If not, it is entailed and is ignored.
    pub(super) binding: bool,
}

pub(super) struct Lines<'a> {
    pub(super) lines: Vec<Line<'a>>,
    terms: Vec<(u32, Effect)>,
    /// For each unknown, the least and the greatest value that it may have.
    pub(super) ranges: Vec<Span>,
    /// For each tracked constraint, the line that has all its cells, and its index. Both ascend.
    pub(super) tracked: Vec<(usize, usize)>,
}

impl<'a> Lines<'a> {
    /// The model's lines, without the sums whose ascending indices are in `excluded`.
    pub(super) fn of(
        problem: &'a Problem,
        excluded: &[usize],
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let hulls: Vec<_> = problem.domains().hulls().collect();
        let ranges =
            problem.domains().classes().iter().map(|&class| hulls[class as usize]).collect();
        let left_out: usize = excluded
            .iter()
            .filter_map(|&index| problem.sum(index))
            .map(|it| it.0.unknowns.len())
            .sum();
        let terms = Vec::with_capacity(problem.term_count() - left_out);
        let lines = Vec::with_capacity(problem.constraint_count() + 1);
        let mut this = Self { lines, terms, ranges, tracked: Vec::new() };
        for index in
            (0..problem.constraint_count()).filter(|it| excluded.binary_search(it).is_err())
        {
            let is_plain = problem.conditions_of(index).next().is_none();
            if let Some((linear, target)) = problem.sum(index).filter(|_| is_plain) {
                budget.spend(linear.unknowns.len() as u64)?;
                this.add_sum(linear, Cow::Borrowed(target));
                continue;
            }
            let (lines, terms) = (this.lines.len(), this.terms.len());
            problem.with_kind(index, |kind| {
                match is_plain.then(|| kind.linear_form(&|var| problem.domain_of(var))).flatten() {
                    Some(rows) => rows.into_iter().for_each(|row| this.add_row(row)),
                    None => {
                        this.tracked.push((this.lines.len(), index));
                        this.add_marks(problem.scope(index));
                        kind.neighbourhoods().into_iter().for_each(|near| this.add_marks(near));
                    }
                }
            });
            // A linear form can be far larger than its constraint. It stays held for the groups,
            // which copy the lines.
            let bytes = size_of_val(&this.lines[lines..]) + size_of_val(&this.terms[terms..]);
            budget.hold(bytes)?;
            budget.spend((this.terms.len() - terms) as u64)?;
        }
        Ok(this)
    }

    pub(super) fn add_sum(&mut self, linear: Linear, target: Cow<'a, Values>) {
        let start = self.terms.len();
        self.terms.extend(linear.terms().map(|(it, weight)| (it as u32, Effect::Times(weight))));
        let (terms, constant) = (start..self.terms.len(), linear.constant);
        self.lines.push(Line { terms, constant, target, binding: true });
    }

    /// Adds a sum of cells that are not fixed, with their weights, that must have one value.
    pub(super) fn add_equation(&mut self, terms: impl Iterator<Item = (u32, i64)>, value: i64) {
        let (start, target) = (self.terms.len(), Cow::Owned(value.into()));
        self.terms.extend(terms.map(|(cell, weight)| (cell, Effect::Times(weight))));
        self.lines.push(Line {
            terms: start..self.terms.len(),
            constant: 0,
            target,
            binding: true,
        });
    }

    /// Adds a line that always holds, and keeps these cells together but tells them apart.
    pub(super) fn add_marks(&mut self, unknowns: Vec<usize>) {
        let (start, target) = (self.terms.len(), Cow::Owned((0..=1).into()));
        let unknowns = unknowns.into_iter().sorted_unstable().dedup();
        self.terms.extend(unknowns.map(|it| (it as u32, Effect::Marks(it as u32))));
        self.lines.push(Line {
            terms: start..self.terms.len(),
            constant: 0,
            target,
            binding: true,
        });
    }

    fn add_row(&mut self, row: Row) {
        let (cells, value, target) = match row {
            Row::Sum(linear, target) => return self.add_sum(linear, Cow::Owned(target)),
            Row::Count(cells, value, target) => (cells, value, Cow::Owned(target)),
        };
        let start = self.terms.len();
        let open = cells.iter().filter(|cell| !cell.is_given());
        self.terms.extend(open.map(|cell| (cell.number(), Effect::Is(value))));
        let constant =
            cells.iter().filter(|cell| cell.is_given() && cell.constant() == value).count() as i64;
        self.lines.push(Line { terms: start..self.terms.len(), constant, target, binding: true });
    }

    #[inline]
    pub(super) fn terms(&self, line: usize) -> &[(u32, Effect)] {
        &self.terms[self.lines[line].terms.clone()]
    }

    /// The ranges alone, which frees the lines' memory.
    pub(super) fn into_ranges(self) -> Vec<Span> {
        self.ranges
    }

    /// Narrows the ranges, and says whether every line can still hold. Afterwards no binding line
    /// has a term for a cell with one value.
    pub(super) fn narrow(&mut self, problem: &Problem, budget: &mut Budget) -> Result<bool, Limit> {
        for pass in 1.. {
            let mut changed = false;
            for step in 0..self.lines.len() {
                // Alternating the direction carries a chain of consequences quickly either way.
                let line = if pass % 2 == 1 { step } else { self.lines.len() - 1 - step };
                if self.lines[line].binding {
                    budget.spend(self.lines[line].terms.len() as u64)?;
                    let Some(narrowed) = self.visit(line, pass < MAX_PASSES, problem) else {
                        return Ok(false);
                    };
                    changed |= narrowed;
                }
            }
            if !changed {
                break;
            }
        }
        Ok(true)
    }

    /// Folds a line's settled cells into its constant, and perhaps narrows the others. Says whether
    /// it did so, or returns `None` if the line cannot hold.
    #[inline]
    fn visit(&mut self, index: usize, may_narrow: bool, problem: &Problem) -> Option<bool> {
        let line = &mut self.lines[index];
        let terms = &mut self.terms[line.terms.clone()];
        let (mut open, mut least, mut most, mut widest) = (0, line.constant, line.constant, 0);
        for place in 0..terms.len() {
            let term = terms[place];
            let (low, high) = term.1.reach(self.ranges[term.0 as usize]);
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
            terms[open] = term;
            open += usize::from(low < high);
            line.constant += if low < high { 0 } else { low };
        }
        line.terms.end = line.terms.start + open;
        let mut within = line.target.clipped((least, most));
        let first = within.next()?;
        let (lower, upper) = (first.0, within.last().unwrap_or(first).1);
        line.binding = first != (least, most);
        let (slack_above, slack_below) = (upper - least, most - lower);
        if !may_narrow || widest <= slack_above.min(slack_below) {
            return Some(false);
        }

        let mut changed = false;
        for &(cell, effect) in &terms[..open] {
            let Effect::Times(weight) = effect else { continue };
            let (rise, fall) =
                if weight > 0 { (slack_above, slack_below) } else { (slack_below, slack_above) };
            let scale = |slack: i64| if weight.abs() == 1 { slack } else { slack / weight.abs() };
            let (rise, fall) = (scale(rise), scale(fall));
            let (low, high) = self.ranges[cell as usize];
            if high - low > rise.min(fall) {
                let domain = problem.domains().of(cell as usize);
                let range = domain
                    .at_least(high - fall.min(high - low))
                    .zip(domain.at_most(low + rise.min(high - low)));
                self.ranges[cell as usize] = range.filter(|range| range.0 <= range.1)?;
                changed = true;
            }
        }
        Some(changed)
    }
}
