//! Gathers the rows that the constraints imply into a linear program over the solver's variables.
//!
//! A column is an integer variable, or a literal as 0 or 1. A row keeps only the hull of its target.
//! Under a condition, each side of it gives way by as much as it could need while that is false.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_integer::gcd;

use crate::base::{Limit, Values};
use crate::cp::{IntVar, Lowering, Side};
use crate::kinds::{Implied, Reading, Strength};
use crate::lp::{self, Program};
use crate::model::Problem;
use crate::sat::Lit;

/// The steps that it takes to gather one term.
const STEPS_FOR_TERM: usize = 32;

/// What a program's parts stand for.
#[derive(Default)]
pub(super) struct Legend {
    pub(super) columns: Vec<IntVar>,
    /// The objective's row plus this constant is at most this variable.
    pub(super) cost: Option<(i64, IntVar)>,
}

/// Takes the constraints' guards, and perhaps a sum of unknowns with the variable that bounds it.
pub(super) fn linearize(
    problem: &Problem,
    guards: &[Lit],
    objective: Option<(&[(usize, i64)], IntVar)>,
    lowering: Lowering,
) -> Result<(Program, Legend), Limit> {
    let (program, legend, numbers, terms, valued, bounded) = Default::default();
    let mut builder =
        Builder { lowering, program, legend, numbers, terms, constant: 0, valued, bounded };
    let costly: BTreeSet<_> = objective.iter().flat_map(|it| it.0).map(|term| term.0).collect();
    let is_of_use = |row: &Implied| {
        row.strength != Strength::Clause || row.terms.iter().all(|term| costly.contains(&term.0))
    };
    for (index, &guard) in guards.iter().enumerate().filter(|it| *it.1 != Lit::FALSE) {
        problem.with_kind(index, |kind| {
            let rows = kind.relaxation(&|cell| builder.lowering.domain(builder.lowering.var(cell)));
            rows.into_iter().filter(is_of_use).try_for_each(|row| builder.add_row(row, guard))
        })?;
    }
    if let Some((terms, cost)) = objective {
        terms.iter().for_each(|&(unknown, weight)| {
            builder.add(builder.lowering.unknown(unknown), weight.into())
        });
        (builder.program.objective, builder.legend.cost) =
            builder.take_row().map(|(row, constant)| (row, (constant, cost))).unzip();
    }
    for (var, bounds) in std::mem::take(&mut builder.bounded) {
        builder.link_bounds(var, bounds)?;
    }
    for (var, values) in std::mem::take(&mut builder.valued) {
        builder.link(var, &values.into_iter().collect())?;
    }
    Ok((builder.program, builder.legend))
}

/// Whether more than half of a model, by its cells, would give the relaxation only weak rows, or none.
pub(super) fn is_poorly_relaxed(problem: &Problem) -> bool {
    let mut sizes = [0; 2];
    for index in 0..problem.constraint_count() {
        problem.with_kind(index, |kind| {
            let rows = kind.relaxation(&|cell| problem.domain_of(cell));
            sizes[usize::from(rows.iter().all(|row| row.strength != Strength::Whole))] +=
                kind.size();
        });
    }
    sizes[1] > sizes[0]
}

struct Builder<'a> {
    lowering: Lowering<'a>,
    program: Program,
    legend: Legend,
    numbers: BTreeMap<IntVar, usize>,
    /// The sum that is being gathered.
    terms: BTreeMap<IntVar, i128>,
    constant: i128,
    /// The variables with many values whose literals `x == v` are columns, with those values.
    valued: BTreeMap<IntVar, BTreeSet<i64>>,
    /// Likewise for literals `x >= v`.
    bounded: BTreeMap<IntVar, BTreeSet<i64>>,
}

impl Builder<'_> {
    fn add_row(&mut self, row: Implied, guard: Lit) -> Result<(), Limit> {
        self.constant = row.constant;
        for (unknown, reading, weight) in row.terms {
            let (var, weight) = (self.lowering.unknown(unknown), weight.into());
            match reading {
                Reading::Value => self.add(var, weight),
                Reading::AtLeast(least) => self.add_at_least(var, least, weight),
                Reading::Equals(value) => {
                    self.add_equals(var, value, weight);
                    if var.as_pair().is_none() {
                        self.valued.entry(var).or_default().insert(value);
                    }
                }
            }
        }
        self.require(&row.target, guard)
    }

    /// Ties a variable to the literals of some of its bounds, each of which implies the one below.
    fn link_bounds(&mut self, var: IntVar, bounds: BTreeSet<i64>) -> Result<(), Limit> {
        let (low, high) = self.lowering.bounds(var);
        let mut lit = |bound| IntVar::from(self.lowering.bound_lit(var, Side::Min, bound));
        let lits = bounds.iter().map(|&bound| lit(bound)).collect_vec();
        for (&below, &above) in lits.iter().tuple_windows() {
            self.add(below, 1);
            self.add(above, -1);
            self.require(&(0..).into(), Lit::TRUE)?;
        }
        let ends = [low].into_iter().chain(bounds).chain([high + 1]).collect_vec();
        let widths = ends.iter().tuple_windows().map(|(a, b)| i128::from(b - a)).collect_vec();
        for (widths, target) in
            [(&widths[..], Values::from(low..)), (&widths[1..], (..ends[1]).into())]
        {
            self.add(var, 1);
            lits.iter().zip(widths).for_each(|(&lit, width)| self.add(lit, -width));
            self.require(&target, Lit::TRUE)?;
        }
        Ok(())
    }

    /// Ties a variable to the literals of some of its values. At most one of those is true. If none
    /// is, the variable lies between the least and the greatest of its other values.
    fn link(&mut self, var: IntVar, listed: &Values) -> Result<(), Limit> {
        let domain = self.lowering.domain(var);
        let listed = if self.lowering.is_encoded(var) {
            domain.clone()
        } else {
            domain.intersection(listed)
        };
        let others = domain.difference(&listed).hull();
        listed.iter().for_each(|value| self.add_equals(var, value, 1));
        self.require(&(i64::from(others.is_none())..=1).into(), Lit::TRUE)?;
        let Some((min, max)) = others else { return Ok(()) };
        for (end, beyond, target) in [
            (min, Values::from(..min), Values::from(min..)),
            (max, (max..).into(), (..=max).into()),
        ] {
            self.add(var, 1);
            for value in listed.intersection(beyond).iter() {
                self.add_equals(var, value, i128::from(end) - i128::from(value));
            }
            self.require(&target, Lit::TRUE)?;
        }
        Ok(())
    }

    fn add_equals(&mut self, var: IntVar, value: i64, weight: i128) {
        let lit = self.lowering.equals(var, value);
        self.add(lit.into(), weight);
    }

    fn add_at_least(&mut self, var: IntVar, least: i64, weight: i128) {
        let (low, high) = self.lowering.bounds(var);
        if least <= low {
            self.constant += weight;
        } else if var.as_pair().is_some() || self.lowering.is_encoded(var) {
            self.valued.extend(var.as_pair().is_none().then_some((var, BTreeSet::new())));
            let values = self.lowering.domain(var).intersection(least..);
            values.iter().for_each(|value| self.add_equals(var, value, weight));
        } else if least <= high {
            self.bounded.entry(var).or_default().insert(least);
            let lit = self.lowering.bound_lit(var, Side::Min, least);
            self.add(lit.into(), weight);
        }
    }

    /// Adds a term to the sum. A variable whose values all have literals goes by those.
    fn add(&mut self, var: IntVar, weight: i128) {
        let (low, high) = self.lowering.bounds(var);
        let (column, weight, at_zero) = match var.as_pair() {
            _ if low == high => return self.constant += weight * i128::from(low),
            Some((lit, gap)) if lit.is_positive() => {
                (lit.into(), weight * i128::from(gap), weight * i128::from(low))
            }
            Some((lit, gap)) => {
                ((!lit).into(), -weight * i128::from(gap), weight * i128::from(high))
            }
            None if self.lowering.is_encoded(var) => {
                self.valued.entry(var).or_default();
                self.constant += weight * i128::from(low);
                let domain = self.lowering.domain(var);
                return domain
                    .iter()
                    .for_each(|it| self.add_equals(var, it, weight * i128::from(it - low)));
            }
            None => (var, weight, 0),
        };
        self.constant += at_zero;
        self.add_column(column, weight);
    }

    /// Gives the gathered sum a target, counted in its weights' common factor.
    fn require(&mut self, target: &Values, guard: Lit) -> Result<(), Limit> {
        self.lowering.spend(STEPS_FOR_TERM * self.terms.len())?;
        let Some((mut row, constant)) = self.take_row() else { return Ok(()) };
        let step = row.terms.iter().fold(0, |step, term| gcd(step, term.1));
        row.terms.iter_mut().for_each(|term| term.1 /= step);
        let (low, high) = (row.target.0 / step, row.target.1 / step);
        let allowed = target.in_steps(constant + row.target.0, step, high - low);
        let Some((least, most)) = allowed.hull().filter(|&hull| hull != (0, high - low)) else {
            return Ok(());
        };
        let guard = self.lowering.simplify(guard);
        if guard == Lit::TRUE {
            self.program.rows.push(lp::Row { target: (low + least, low + most), ..row });
            return Ok(());
        }
        for (sign, room) in
            [(1, most), (-1, high - low - least)].into_iter().filter(|it| it.1 < high - low)
        {
            let terms =
                row.terms.iter().map(|&(column, weight)| (column, sign * weight)).collect_vec();
            // A sum without any room holds each of its terms down, which is far stronger to say of each.
            for part in terms.chunks(if room == 0 { 1 } else { terms.len() }) {
                let (least, greatest) = self.program.reach(part);
                part.iter().for_each(|&(column, weight)| {
                    self.add_column(self.legend.columns[column], weight.into())
                });
                self.add(guard.into(), (greatest - least - room).into());
                self.require(&(..=greatest).into(), Lit::TRUE)?;
            }
        }
        Ok(())
    }

    fn add_column(&mut self, column: IntVar, weight: i128) {
        *self.terms.entry(column).or_default() += weight;
    }

    /// The gathered sum and its constant, unless it has no terms or is too large.
    fn take_row(&mut self) -> Option<(lp::Row, i64)> {
        let (constant, gathered) = (std::mem::take(&mut self.constant), &mut self.terms);
        let (mut terms, mut reach, mut size) = (Vec::new(), (0, 0), constant.abs());
        for (column, weight) in std::mem::take(gathered).into_iter().filter(|term| term.1 != 0) {
            let (low, high) = self.lowering.bounds(column);
            let [a, b] = [low, high].map(|end| weight * i128::from(end));
            size += a.abs().max(b.abs());
            if size > Program::MAX_REACH {
                return None;
            }
            reach = (reach.0 + a.min(b) as i64, reach.1 + a.max(b) as i64);
            let number = *self.numbers.entry(column).or_insert_with(|| {
                self.legend.columns.push(column);
                self.program.columns.push((low, high));
                self.program.columns.len() - 1
            });
            terms.push((number, weight as i64));
        }
        (!terms.is_empty()).then_some((lp::Row { terms, target: reach }, constant as i64))
    }
}
