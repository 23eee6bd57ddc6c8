//! Short equations that follow from the others, found by Gauss-Jordan elimination.
//!
//! The sums of a magic square imply that its corners have the same sum too. Such an equation adds no
//! states to a diagram, since its partial sum follows from the others. But it can fix a cell long
//! before any stated line does. Each order of the columns shows other equations, so several are tried.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_integer::gcd;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::lines::{Effect, Line, Lines};
use crate::base::{Budget, Limit};

/// It is tried on systems of up to this many cells, whose fillings take at least so many bits.
const MAX_CELLS: usize = 64;
const MIN_BITS: u32 = 40;

const ORDERS: usize = 16;

/// No weight or value in an equation is larger than this, so nothing overflows.
const MAX_NUMBER: i64 = 1 << 24;

/// Adds implied equations that are no longer than a stated one, if the stated ones leave less than
/// half of their cells free. The lines must have been narrowed.
pub(super) fn add_implied_lines(lines: &mut Lines, budget: &mut Budget) -> Result<(), Limit> {
    let Some((cells, mut rows)) = equations(lines) else { return Ok(()) };
    let length = |row: &Vec<i64>| row[..cells.len()].iter().filter(|&&it| it != 0).count();
    let longest = rows.iter().map(length).max().unwrap_or(0);
    let (stated, mut implied) = (BTreeSet::from_iter(rows.clone()), BTreeSet::new());
    let (mut columns, rng) = ((0..cells.len()).collect_vec(), &mut ChaCha8Rng::seed_from_u64(0));
    for _ in 0..ORDERS {
        budget.spend((rows.len().pow(2) * cells.len()) as u64)?;
        columns.shuffle(rng);
        if eliminate(&mut rows, &columns).is_none() {
            break;
        }
        implied.extend(rows.iter().filter(|row| (1..=longest).contains(&length(row))).cloned());
    }
    for row in implied.difference(&stated).take(cells.len()) {
        let terms = cells.iter().copied().zip(row.iter().copied()).filter(|term| term.1 != 0);
        lines.add_equation(terms, row[cells.len()]);
    }
    Ok(())
}

/// The cells of the equations, and for each equation their weights and then its value.
fn equations(lines: &Lines) -> Option<(Vec<u32>, Vec<Vec<i64>>)> {
    let is_sum = |line| lines.terms(line).iter().all(|term| matches!(term.1, Effect::Times(_)));
    let binding = lines.lines.iter().enumerate().filter(|it| it.1.binding);
    let exact = binding.filter(|it| it.1.target.single().is_some() && is_sum(it.0));
    let exact = exact.take(MAX_CELLS + 1).collect_vec();
    let terms = exact.iter().flat_map(|it| lines.terms(it.0).iter().take(MAX_CELLS + 1));
    let ranges = terms.clone().map(|term| lines.ranges[term.0 as usize]);
    ranges
        .clone()
        .all(|(low, high)| -MAX_NUMBER < low && low + 1 < high && high < MAX_NUMBER)
        .then_some(())?;
    let cells = terms.map(|term| term.0).sorted_unstable().dedup().collect_vec();
    let bits = |&cell: &u32| {
        lines.ranges[cell as usize].1.abs_diff(lines.ranges[cell as usize].0).ilog2() + 1
    };
    (cells.len() <= MAX_CELLS.min(2 * exact.len())
        && cells.iter().map(bits).sum::<u32>() >= MIN_BITS)
        .then_some(())?;
    let row = |&(index, line): &(usize, &Line)| {
        let mut row = vec![0; cells.len() + 1];
        for &(cell, effect) in lines.terms(index) {
            row[cells.binary_search(&cell).ok()?] += effect.of(1);
        }
        row[cells.len()] = line.target.single()?.checked_sub(line.constant)?;
        normalised(row)
    };
    let rows = exact.iter().map(row).collect::<Option<_>>()?;
    Some((cells, rows))
}

/// Brings the rows to reduced echelon form for an order of the columns, unless numbers grow too large.
fn eliminate(rows: &mut [Vec<i64>], columns: &[usize]) -> Option<()> {
    let mut rank = 0;
    for &column in columns {
        let Some(pivot) = (rank..rows.len()).find(|&row| rows[row][column] != 0) else { continue };
        rows.swap(rank, pivot);
        for other in (0..rows.len()).filter(|&other| other != rank) {
            let (own, theirs) = (rows[rank][column], rows[other][column]);
            let pairs = rows[other].iter().zip(&rows[rank]);
            rows[other] = normalised(pairs.map(|(a, b)| a * own - b * theirs).collect())?;
        }
        rank += 1;
    }
    Some(())
}

/// The row without a common factor and with its first weight positive, unless it is too large.
fn normalised(row: Vec<i64>) -> Option<Vec<i64>> {
    row.iter().all(|it| it.unsigned_abs() <= MAX_NUMBER as u64).then_some(())?;
    let sign = row.iter().find(|&&it| it != 0).map_or(1, |it| it.signum());
    let factor = sign * row.iter().fold(0, |factor, &it| gcd(factor, it)).max(1);
    Some(row.into_iter().map(|it| it / factor).collect())
}
