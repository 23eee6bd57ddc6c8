//! Mixed-integer rounding, of rows of the tableau (Gomory's cuts) and of the program's own rows.
//!
//! A sum of rows is an equation in the columns and the rows' totals, which are all integers. Each is
//! counted from its nearer bound, and so is not negative. For a divisor `d`, with `r` the remainder of
//! the constant, the function `(d − r) ⌊c / d⌋ + max(0, c mod d − r)` is superadditive and never falls.
//! Applied to every weight and to the constant, it therefore leaves a true inequality.
//!
//! H. Marchand and L. Wolsey, "Aggregation and mixed integer rounding to solve MIPs", 2001.

use itertools::Itertools;

use super::point::Point;
use crate::lp::program::Row;

/// A multiplier of 1 in the tableau becomes this integer.
const UNIT: i128 = 1 << 36;

/// A cut whose divisor is larger is scaled down to this. Many small numbers divide it.
const SCALE: i128 = 5040;

/// A cut may have this many terms, and one more for every so many columns.
const SHORT: usize = 100;
const COLUMNS_FOR_TERM: usize = 10;

/// So many divisors are tried on one sum, and so many rows are added up.
const MAX_DIVISORS: usize = 6;
const MAX_AGGREGATED: usize = 6;

/// One round starts sums from so many rows at most.
const MAX_STARTS: usize = 200;

/// A column or a row's total, counted from one of its bounds.
#[derive(Clone, Copy)]
struct Distance {
    /// A column, or else the number of columns plus a row.
    var: usize,
    bound: i64,
    /// 1 from the lower bound, and -1 from the upper.
    sign: i64,
    width: i64,
    value: f64,
}

/// Weighted distances that add up to a constant.
pub(super) struct Equation {
    terms: Vec<(Distance, i128)>,
    constant: i128,
}

pub(super) fn gomory_cut(point: &Point, multipliers: &[(usize, f64)]) -> Option<Row> {
    // Larger multipliers could overflow, and make poor cuts.
    multipliers.iter().all(|it| it.1.abs() < 1024.0).then_some(())?;
    let whole = multipliers.iter().map(|&(row, times)| (row, (times * UNIT as f64).round() as i64));
    Equation::of_rows(point, whole).rounded(point, UNIT)
}

/// Starts from each tight row that has a fractional column. If no divisor gives a cut, it adds another
/// row that cancels the column which is furthest from its bounds, and tries again.
pub(super) fn cuts_of_rows(point: &Point) -> Vec<Row> {
    let is_inside = |column: usize| distance(point, column).value > 1e-6;
    let mut rows_of = vec![Vec::new(); point.values.len()];
    let slack = |row: usize| distance(point, point.values.len() + row).value;
    for (index, row) in point.own_rows.iter().enumerate().filter(|it| slack(it.0) < 1e-6) {
        row.terms
            .iter()
            .filter(|it| is_inside(it.0))
            .for_each(|&(column, weight)| rows_of[column].push((index, weight)));
    }
    let fractional =
        (0..rows_of.len()).filter(|&it| (point.values[it] - point.values[it].round()).abs() > 1e-6);
    let starts =
        fractional.flat_map(|it| &rows_of[it]).filter(|it| it.1.abs() > 1).map(|it| it.0).unique();
    let mut cuts = Vec::new();
    for start in starts.take(MAX_STARTS) {
        let mut rows = vec![(start, 1)];
        while rows.len() <= MAX_AGGREGATED {
            let sum = Equation::of_rows(point, rows.iter().copied());
            cuts.extend(sum.best_cut(point));
            let inside = sum
                .terms
                .iter()
                .filter(|it| it.0.value > 1e-6 && it.0.width > 1 && it.0.var < rows_of.len());
            let next = inside.sorted_by(|a, b| b.0.value.total_cmp(&a.0.value)).find_map(
                |&(own, weight)| {
                    let weight =
                        i64::try_from(weight).ok().filter(|it| it.abs() < 1 << 20)? * own.sign;
                    let fits = |it: &&(usize, i64)| {
                        weight % it.1 == 0 && rows.iter().all(|used| used.0 != it.0)
                    };
                    rows_of[own.var].iter().find(fits).map(|&(row, other)| (row, weight / other))
                },
            );
            let Some(next) = next else { break };
            rows.push(next);
        }
    }
    cuts
}

fn distance(point: &Point, var: usize) -> Distance {
    let ((low, high), value) = match var.checked_sub(point.values.len()) {
        None => (point.program.columns[var], point.values[var]),
        Some(row) => (point.program.rows[row].target, point.totals[row]),
    };
    let (bound, sign) =
        if value - low as f64 <= high as f64 - value { (low, 1) } else { (high, -1) };
    Distance { var, bound, sign, width: high - low, value: sign as f64 * (value - bound as f64) }
}

/// Adds up the weights of each column.
fn gathered(point: &Point, terms: impl Iterator<Item = (usize, i128)>) -> Vec<(usize, i128)> {
    let terms = terms.collect_vec();
    point.spend(8 * terms.len());
    if 8 * terms.len() < point.values.len() {
        let by_column = terms.into_iter().sorted_unstable_by_key(|term| term.0);
        let sums =
            by_column.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        return sums.filter(|term| term.1 != 0).collect();
    }
    let mut dense = vec![0; point.values.len()];
    terms.into_iter().for_each(|(column, weight)| dense[column] += weight);
    dense.into_iter().enumerate().filter(|term| term.1 != 0).collect()
}

impl Equation {
    /// The sum of "total less terms is 0" over some rows, each with a multiplier below 2<sup>46</sup>.
    pub(super) fn of_rows(point: &Point, rows: impl Iterator<Item = (usize, i64)> + Clone) -> Self {
        let terms = rows.clone().flat_map(|(row, times)| {
            point.program.rows[row]
                .terms
                .iter()
                .map(move |it| (it.0, -i128::from(times) * i128::from(it.1)))
        });
        let totals = rows.map(|(row, times)| (point.values.len() + row, times.into()));
        let mut equation = Self { terms: Vec::new(), constant: 0 };
        for (var, weight) in gathered(point, terms).into_iter().chain(totals) {
            let own = distance(point, var);
            equation.constant -= weight * i128::from(own.bound);
            equation.terms.extend((own.width > 0).then_some((own, weight * i128::from(own.sign))));
        }
        equation
    }

    /// Tries the weights of the distances that are not 0 as divisors, for the equation and its negation.
    fn best_cut(&self, point: &Point) -> Option<Row> {
        let sizes = self.terms.iter().filter(|it| it.0.value > 1e-6).map(|it| it.1.abs());
        let sizes = sizes.filter(|&it| it > 1).unique().take(MAX_DIVISORS);
        let divisors =
            sizes.flat_map(|it| [it, it / 2, it / 4]).filter(|&it| it > 1).flat_map(|it| [it, -it]);
        let depths = divisors.filter_map(|it| {
            point.spend(16 * self.terms.len());
            let (weights, most) = self.round(it)?;
            let total: f64 = weights
                .iter()
                .zip(&self.terms)
                .map(|(&weight, term)| weight as f64 * term.0.value)
                .sum();
            let length = weights.iter().map(|&it| (it as f64).powi(2)).sum::<f64>().sqrt();
            Some(((total - most as f64) / length, it)).filter(|it| it.0 > 1e-4)
        });
        self.rounded(point, depths.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// The cut for a divisor, in terms of the columns. A negative divisor negates the equation.
    pub(super) fn rounded(&self, point: &Point, divisor: i128) -> Option<Row> {
        point.spend(32 * self.terms.len());
        let ((weights, mut most), count) = (self.round(divisor)?, point.values.len());
        let mut terms = Vec::new();
        for (weight, &(own, _)) in weights.into_iter().zip(&self.terms).filter(|it| it.0 != 0) {
            let weight = i128::from(i32::try_from(weight).ok()?) * i128::from(own.sign);
            most += weight * i128::from(own.bound);
            match own.var.checked_sub(count) {
                None => terms.push((own.var, weight)),
                Some(row) => terms.extend(
                    point.program.rows[row]
                        .terms
                        .iter()
                        .map(|it| (it.0, weight * i128::from(it.1))),
                ),
            }
        }
        let terms = gathered(point, terms.into_iter());
        (terms.len() <= SHORT + count / COLUMNS_FOR_TERM).then(|| point.cut(terms, most))?
    }

    /// A weight for each distance, and what those add up to at most.
    fn round(&self, divisor: i128) -> Option<(Vec<i128>, i128)> {
        let (sign, divisor) = (divisor.signum(), divisor.abs());
        // A weight that is just short of a multiple of the divisor is rounding error. It is raised, and
        // so is the constant, by the most that this can add.
        let mut constant = sign * self.constant;
        let raised = |&(own, weight): &(Distance, i128)| {
            let short = (-sign * weight).rem_euclid(divisor);
            let added = short.checked_mul(own.width.into()).filter(|&it| it < divisor >> 16);
            constant += added.unwrap_or(0);
            sign * weight + added.map_or(0, |_| short)
        };
        let weights = self.terms.iter().map(raised).collect_vec();
        let remainder = constant.rem_euclid(divisor);
        let (gap, scale) = (divisor - remainder, (divisor - remainder).min(SCALE));
        (100 * remainder.min(gap) >= divisor || divisor < UNIT && remainder > 0).then_some(())?;
        // Dividing by `gap / scale` and rounding down keeps it true, since no distance is negative.
        let apply = |number: i128| {
            let beyond = (number.rem_euclid(divisor) - remainder).max(0);
            number.div_euclid(divisor).checked_mul(scale)?.checked_add(beyond * scale / gap)
        };
        let weights = weights.into_iter().map(apply).collect::<Option<_>>()?;
        Some((weights, apply(constant).filter(|it| it.abs() < 1 << 100)?))
    }
}
