//! Sums of the program's own rows, for [`rounding`](super::rounding) and [`mixing`].
//!
//! A sum starts from a tight row. It grows by rows that cancel the column which is furthest from its
//! bounds. A column with a *variable bound*, such as an amount that is 0 unless a switch is on, is
//! replaced by that switch instead. That yields the flow cover inequalities.
//!
//! H. Marchand and L. Wolsey, "Aggregation and mixed integer rounding to solve MIPs", 2001.

use itertools::Itertools;

use super::mixing;
use super::point::Point;
use super::rounding::{Distance, Equation, distance};
use crate::lp::program::Row;

/// So many rows are added up, besides variable bounds.
const MAX_AGGREGATED: usize = 6;

/// One round starts sums from so many rows at most.
const MAX_STARTS: usize = 200;

/// A row, with a column's weight in it or with its multiplier in a sum.
type Weighted = (usize, i64);

pub(super) fn cuts(point: &Point) -> Vec<Row> {
    let (links, mut cuts) = (Links::new(point), Vec::new());
    let starts = (0..point.values.len()).filter(|&it| is_inside(point, it)).flat_map(|column| {
        let is_fractional = (point.values[column] - point.values[column].round()).abs() > 1e-6;
        let bound = links.bound_of[column];
        let is_promising = move |it: &&Weighted| match bound {
            Some(bound) => bound.0 != it.0,
            None => is_fractional && it.1.abs() > 1,
        };
        links.rows_of[column].iter().filter(is_promising).map(|it| it.0)
    });
    for start in starts.unique().take(MAX_STARTS) {
        let sums = links.chain(start, |term| term.0.value > 1e-6);
        cuts.extend(sums.iter().filter_map(|sum| sum.best_cut(point)));
        if point.own_rows[start].terms.iter().any(|term| links.bound_of[term.0].is_some()) {
            for sign in [1, -1] {
                let sums = links.chain(start, |term| sign * term.1 < 0);
                cuts.extend(mixing::cut(point, &sums, sign));
            }
        }
    }
    cuts
}

fn is_inside(point: &Point, var: usize) -> bool {
    distance(point, var).value > 1e-6
}

/// By column, the tight rows that have it, and a variable bound on it, which is tight if any is.
struct Links<'a> {
    point: &'a Point<'a>,
    rows_of: Vec<Vec<Weighted>>,
    bound_of: Vec<Option<Weighted>>,
}

impl<'a> Links<'a> {
    fn new(point: &'a Point) -> Self {
        let count = point.values.len();
        let (mut rows_of, mut bound_of) = (vec![Vec::new(); count], vec![None; count]);
        let is_wide = |column: usize| distance(point, column).width > 1;
        for (index, row) in point.own_rows.iter().enumerate() {
            let is_tight = !is_inside(point, count + index);
            let wide = row.terms.iter().filter(|term| is_wide(term.0)).exactly_one();
            if let (2, Ok(&(column, weight))) = (row.terms.len(), wide)
                && (is_tight || bound_of[column].is_none())
            {
                bound_of[column] = Some((index, weight));
            }
            let useful =
                row.terms.iter().filter(|it| is_tight && (is_wide(it.0) || is_inside(point, it.0)));
            useful.for_each(|&(column, weight)| rows_of[column].push((index, weight)));
        }
        Self { point, rows_of, bound_of }
    }

    /// Ever longer sums from one row. Each cancels one more term that is `unwanted`.
    fn chain(&self, start: usize, unwanted: impl Fn(&(Distance, i128)) -> bool) -> Vec<Equation> {
        let (mut rows, mut sums) = (vec![(start, 1)], Vec::new());
        while rows.len() == sums.len() + 1 && sums.len() < MAX_AGGREGATED {
            let sum = Equation::of_rows(self.point, rows.iter().copied());
            let wide =
                || sum.terms.iter().filter(|it| it.0.var < self.rows_of.len() && it.0.width > 1);
            let bounds = wide().filter_map(|term| cancel(term, self.bound_of[term.0.var]?, &rows));
            let all = rows.iter().copied().chain(bounds).collect_vec();
            sums.push(Equation::of_rows(self.point, all.into_iter()));
            let loose = wide().filter(|it| unwanted(it) && self.bound_of[it.0.var].is_none());
            let next = loose.sorted_by(|a, b| b.0.value.total_cmp(&a.0.value)).find_map(|term| {
                self.rows_of[term.0.var].iter().find_map(|&row| cancel(term, row, &rows))
            });
            rows.extend(next);
        }
        sums
    }
}

/// The whole multiplier by which a row that is not yet in a sum cancels one of its terms.
fn cancel(
    &(own, weight): &(Distance, i128),
    (row, other): Weighted,
    used: &[Weighted],
) -> Option<Weighted> {
    let weight = i64::try_from(weight).ok().filter(|it| it.abs() < 1 << 20)? * own.sign;
    (weight % other == 0 && used.iter().all(|it| it.0 != row)).then(|| (row, weight / other))
}
