//! The fractional solution that cuts are to pass by, and what their makers share.

use std::cell::Cell;

use itertools::Itertools;
use num_integer::Integer;

use crate::lp::program::{Program, Row};

/// No weight of a cut is greater than this.
const MAX_WEIGHT: i128 = 1 << 32;

pub(in crate::lp) struct Point<'a> {
    pub(super) program: &'a Program,
    /// The program's rows that are no cuts.
    pub(super) own_rows: &'a [Row],
    pub(super) values: &'a [f64],
    /// What each row adds up to.
    pub(super) totals: Vec<f64>,
    /// The steps so far.
    pub(super) work: Cell<usize>,
}

/// A column of 0 or 1, or if the flag is false, 1 less that column.
pub(super) type Literal = (usize, bool);

/// Literals with positive weights, which add up to at most a capacity.
pub(super) struct Knapsack {
    pub(super) items: Vec<(Literal, i64)>,
    pub(super) capacity: i64,
}

impl<'a> Point<'a> {
    pub(in crate::lp) fn new(program: &'a Program, own_rows: usize, values: &'a [f64]) -> Self {
        let totals = program.rows.iter().map(|row| row.total(values)).collect();
        let work = Cell::new(16 * program.rows.iter().map(|row| row.terms.len()).sum::<usize>());
        Self { program, own_rows: &program.rows[..own_rows], values, totals, work }
    }

    pub(super) fn spend(&self, steps: usize) {
        self.work.set(self.work.get() + steps);
    }

    pub(super) fn value(&self, (column, is_positive): Literal) -> f64 {
        if is_positive { self.values[column] } else { 1.0 - self.values[column] }
    }

    /// Each side of each row as a knapsack, with any other columns at the bounds that leave the most room.
    pub(super) fn knapsacks(&self) -> impl Iterator<Item = Knapsack> {
        self.own_rows.iter().cartesian_product([1, -1]).filter_map(|(row, sign)| {
            let (least, most) = self.program.reach(&row.terms);
            let capacity = if sign > 0 { row.target.1 - least } else { most - row.target.0 };
            let bits = row.terms.iter().filter(|term| self.program.columns[term.0] == (0, 1));
            let items = bits.map(|&(column, weight)| ((column, weight * sign > 0), weight.abs()));
            (capacity < most - least).then(|| Knapsack { items: items.collect(), capacity })
        })
    }

    /// The cut that these literals, of different columns, have at most this much weight.
    pub(super) fn cut_of_literals(&self, items: &[(Literal, i64)], most: i64) -> Option<Row> {
        let negated: i64 = items.iter().filter(|it| !it.0.1).map(|it| it.1).sum();
        let signed = |&((column, is_positive), weight): &(Literal, i64)| {
            (column, if is_positive { weight } else { -weight }.into())
        };
        self.cut(items.iter().map(signed).collect(), (most - negated).into())
    }

    /// The cut that these terms are at most a bound, in its lowest terms, unless its numbers are too large.
    pub(super) fn cut(&self, terms: Vec<(usize, i128)>, most: i128) -> Option<Row> {
        let factor =
            terms.iter().fold(0, |factor, term| if factor == 1 { 1 } else { term.1.gcd(&factor) });
        let (mut size, mut narrow) = (0, Vec::with_capacity(terms.len()));
        for (column, weight) in terms.into_iter().filter(|term| term.1 != 0) {
            let (weight, (low, high)) = (weight / factor, self.program.columns[column]);
            (weight.abs() <= MAX_WEIGHT).then_some(())?;
            size += weight.abs() * i128::from(low.abs().max(high.abs()));
            narrow.push((column, weight as i64));
        }
        (factor > 0 && size <= Program::MAX_REACH).then_some(())?;
        let ((least, greatest), most) = (self.program.reach(&narrow), most.div_euclid(factor));
        // A cut that leaves nothing is weakened to one that leaves its least.
        (most < greatest.into())
            .then(|| Row { terms: narrow, target: (least, most.max(least.into()) as i64) })
    }
}
