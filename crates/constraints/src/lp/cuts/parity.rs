//! Parity cuts, or zero-half cuts: some tight rows add up to even weights and an odd bound.
//!
//! Gaussian elimination modulo 2 finds such sets of rows, and [`rounding`](super::rounding) halves
//! their sum.
//!
//! A. Koster, A. Zymolka and M. Kutschka, "Algorithms to separate {0, ½}-Chvátal-Gomory cuts", 2009.

use itertools::Itertools;

use super::point::Point;
use super::rounding::Equation;
use crate::lp::program::Row;

/// Elimination takes up to so many rows, and tries so many of the sets that it finds.
const MAX_ROWS: usize = 512;
const MAX_TRIED: usize = 32;

/// A sum of rows modulo 2.
#[derive(Clone)]
struct Parity {
    /// The columns with an odd weight that are at no bound, and the rows in the sum. Both ascend.
    columns: Vec<usize>,
    rows: Vec<usize>,
    is_odd: bool,
}

pub(super) fn cuts(point: &Point) -> Vec<Row> {
    let is_tight = |&(index, row): &(usize, &Row)| {
        [row.target.0, row.target.1]
            .iter()
            .any(|&end| (point.totals[index] - end as f64).abs() < 1e-6)
    };
    let tight = point
        .own_rows
        .iter()
        .enumerate()
        .filter(is_tight)
        .map(|(index, row)| parity(point, index, row));
    let (mut pivots, mut cuts) = (Vec::<Parity>::new(), Vec::new());
    for mut own in tight.filter(|it| !it.columns.is_empty()).take(MAX_ROWS) {
        while let Some(pivot) = pivots.iter().find(|it| it.columns.first() == own.columns.first()) {
            point.spend(pivots.len() + 4 * (own.columns.len() + own.rows.len()));
            own = Parity {
                columns: either(&own.columns, &pivot.columns),
                rows: either(&own.rows, &pivot.rows),
                is_odd: own.is_odd != pivot.is_odd,
            };
        }
        if !own.columns.is_empty() {
            pivots.push(own);
        } else if own.is_odd && cuts.len() < MAX_TRIED {
            let sum = Equation::of_rows(point, own.rows.iter().map(|&row| (row, 1)));
            cuts.push(sum.rounded(point, 2));
        }
    }
    cuts.into_iter().flatten().collect()
}

fn parity(point: &Point, index: usize, row: &Row) -> Parity {
    let mut own = Parity {
        columns: Vec::new(),
        rows: vec![index],
        is_odd: point.totals[index].round() % 2.0 != 0.0,
    };
    for &(column, _) in row.terms.iter().filter(|term| term.1 % 2 != 0) {
        let (low, high) = point.program.columns[column];
        match [low, high].into_iter().find(|&end| (point.values[column] - end as f64).abs() < 1e-6)
        {
            Some(end) => own.is_odd ^= end % 2 != 0,
            None => own.columns.push(column),
        }
    }
    own.columns.sort_unstable();
    own
}

/// What is in just one of two ascending lists.
fn either(a: &[usize], b: &[usize]) -> Vec<usize> {
    let both = a.iter().merge_join_by(b, Ord::cmp);
    both.filter(|it| !it.is_both()).map(|it| *it.into_left()).collect()
}
