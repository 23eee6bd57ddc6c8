//! The inverse of a basis, as a product of sparse elementary matrices, or *etas*.
//!
//! It starts as an LU factorisation. Singleton columns and rows are taken first, and cause no fill. The
//! rest is eliminated column by column, each on a sparse row among those with a large enough entry.
//! Every later change of the basis adds one eta.
//!
//! U. Suhl and L. Suhl, "Computing sparse LU factorizations for large-scale linear programming bases",
//! 1990.

use std::ops::Range;

use itertools::Itertools;

/// A smaller entry is rounding error. Clearing those keeps vectors sparse.
pub(super) const NOISE: f64 = 1e-12;

/// A column whose entries are all smaller than this depends on the others.
const SINGULAR: f64 = 1e-9;

/// A pivot is at least this share of the greatest entry that it could be.
const THRESHOLD: f64 = 0.1;

/// Rows with their weights.
pub(super) type Sparse = [(u32, f64)];

/// It divides a vector's entry in one row by the pivot, and takes multiples of that from others.
struct Eta {
    row: u32,
    pivot: f64,
    others: Range<u32>,
}

#[derive(Default)]
pub(super) struct Factor {
    etas: Vec<Eta>,
    entries: Vec<(u32, f64)>,
}

impl Factor {
    /// Factors a basis of these columns, and of a unit column for each row that `is_taken`. Returns the
    /// row of each column, or `None` if it depends on others. A row without one gets its unit column.
    pub(super) fn new(columns: &[&Sparse], mut is_taken: Vec<bool>) -> (Self, Vec<Option<usize>>) {
        let (order, counts) = triangular_order(columns, &is_taken);
        let (mut lower, mut upper, mut rows) =
            (Self::default(), Self::default(), vec![None; columns.len()]);
        let (mut dense, mut touched) = (vec![0.0; is_taken.len()], Vec::new());
        for (column, singleton) in order {
            touched.clear();
            if singleton.is_some() {
                touched.extend(columns[column]);
            } else {
                columns[column].iter().for_each(|&(row, weight)| dense[row as usize] = weight);
                lower.solve(&mut dense);
                let all = (0..).zip(&mut dense).filter(|it| *it.1 != 0.0);
                touched.extend(
                    all.map(|(row, it)| (row, std::mem::take(it))).filter(|it| it.1.abs() > NOISE),
                );
            }
            let free = touched.iter().copied().filter(|it| !is_taken[it.0 as usize]);
            let greatest = free.clone().fold(SINGULAR, |most, it| it.1.abs().max(most));
            let is_fit = |it: &(u32, f64)| match singleton {
                Some(row) => it.0 == row,
                None => it.1.abs() >= SINGULAR.max(THRESHOLD * greatest),
            };
            let Some((row, pivot)) =
                free.clone().filter(is_fit).min_by_key(|it| counts[it.0 as usize])
            else {
                continue;
            };
            lower.push(row, 1.0, free.filter(|it| it.0 != row).map(|it| (it.0, it.1 / pivot)));
            upper.push(row, pivot, touched.iter().copied().filter(|it| is_taken[it.0 as usize]));
            (is_taken[row as usize], rows[column]) = (true, Some(row as usize));
        }
        for eta in upper.etas.iter().rev() {
            lower.push(eta.row, eta.pivot, upper.others(eta).iter().copied());
        }
        (lower, rows)
    }

    /// The work of one solve.
    pub(super) fn size(&self) -> usize {
        self.entries.len() + 2 * self.etas.len()
    }

    /// Multiplies a column by the inverse.
    pub(super) fn solve(&self, vector: &mut [f64]) {
        for eta in &self.etas {
            if vector[eta.row as usize].abs() > NOISE {
                let own = vector[eta.row as usize] / eta.pivot;
                vector[eta.row as usize] = own;
                self.others(eta)
                    .iter()
                    .for_each(|&(row, weight)| vector[row as usize] -= weight * own);
            }
        }
    }

    /// Multiplies the inverse by a row, from the left.
    pub(super) fn solve_transposed(&self, vector: &mut [f64]) {
        for eta in self.etas.iter().rev() {
            let others: f64 =
                self.others(eta).iter().map(|&(row, weight)| weight * vector[row as usize]).sum();
            vector[eta.row as usize] = (vector[eta.row as usize] - others) / eta.pivot;
        }
    }

    /// Replaces the column of a row by one that [`solve`](Self::solve) has turned into this.
    pub(super) fn replace(&mut self, row: usize, solved: &[f64]) {
        let others = (0..)
            .zip(solved.iter().copied())
            .filter(|it| it.1.abs() > NOISE && it.0 as usize != row);
        self.push(row as u32, solved[row], others);
    }

    fn push(&mut self, row: u32, pivot: f64, others: impl Iterator<Item = (u32, f64)>) {
        let start = self.entries.len() as u32;
        self.entries.extend(others);
        let others = start..self.entries.len() as u32;
        if pivot != 1.0 || !others.is_empty() {
            self.etas.push(Eta { row, pivot, others });
        }
    }

    #[inline]
    fn others(&self, eta: &Eta) -> &Sparse {
        &self.entries[eta.others.start as usize..eta.others.end as usize]
    }
}

/// The columns in the order of elimination, each singleton with its row; and for each row, how many of
/// the columns that are no singletons it has.
fn triangular_order(
    columns: &[&Sparse],
    is_taken: &[bool],
) -> (Vec<(usize, Option<u32>)>, Vec<usize>) {
    let (mut is_taken, mut in_row) = (is_taken.to_vec(), vec![Vec::new(); is_taken.len()]);
    let mut lengths = vec![0; columns.len()];
    for (column, entries) in columns.iter().enumerate() {
        for &(row, _) in entries.iter().filter(|it| !is_taken[it.0 as usize]) {
            in_row[row as usize].push(column);
            lengths[column] += 1;
        }
    }
    let (mut order, mut is_done) = (Vec::with_capacity(columns.len()), vec![false; columns.len()]);
    let mut singles = lengths.iter().positions(|&it| it == 1).collect_vec();
    while let Some(column) = singles.pop() {
        let Some(&(row, _)) = columns[column].iter().find(|it| !is_taken[it.0 as usize]) else {
            continue;
        };
        order.push((column, Some(row)));
        (is_taken[row as usize], is_done[column]) = (true, true);
        for &other in &in_row[row as usize] {
            lengths[other] -= 1;
            singles.extend((lengths[other] == 1).then_some(other));
        }
    }
    let mut counts =
        in_row.iter().map(|all| all.iter().filter(|&&it| !is_done[it]).count()).collect_vec();
    singles.extend((0..counts.len()).filter(|&row| counts[row] == 1 && !is_taken[row]));
    while let Some(row) = singles.pop() {
        let Some(&column) = in_row[row].iter().find(|&&it| !is_done[it]) else { continue };
        order.push((column, Some(row as u32)));
        (is_taken[row], is_done[column]) = (true, true);
        for other in columns[column].iter().map(|it| it.0 as usize).filter(|&it| !is_taken[it]) {
            counts[other] -= 1;
            singles.extend((counts[other] == 1).then_some(other));
        }
    }
    let rest = (0..columns.len()).filter(|&it| !is_done[it]).sorted_by_key(|&it| lengths[it]);
    order.extend(rest.map(|column| (column, None)));
    (order, counts)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn each_column_is_solved_to_its_own_row() {
        let mut dependent = 0;
        for seed in 0..300 {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let is_taken = (0..12).map(|_| rng.random_bool(0.3)).collect_vec();
            let column = |_| {
                let count = rng.random_range(1..5);
                (0..12)
                    .sample(rng, count)
                    .into_iter()
                    .map(|row| (row, *[-2.0, 1.0, 3.0].choose(rng).unwrap()))
                    .collect_vec()
            };
            let columns = is_taken.iter().filter(|&&it| !it).map(column).collect_vec();
            let (factor, rows) =
                Factor::new(&columns.iter().map(|it| &it[..]).collect_vec(), is_taken);
            dependent += usize::from(rows.contains(&None));
            for (column, own) in columns.iter().zip(rows).filter_map(|(it, row)| Some((it, row?))) {
                let (mut dense, mut unit) = (vec![0.0; 12], vec![0.0; 12]);
                column.iter().for_each(|&(row, weight)| dense[row as usize] = weight);
                unit[own] = 1.0;
                factor.solve(&mut dense);
                assert!(dense.iter().zip(&unit).all(|(a, b)| (a - b).abs() < 1e-9), "seed {seed}");
                factor.solve_transposed(&mut unit);
                let product: f64 =
                    column.iter().map(|&(row, weight)| weight * unit[row as usize]).sum();
                assert!((product - 1.0).abs() < 1e-9, "seed {seed}");
            }
        }
        assert!((10..290).contains(&dependent), "{dependent}");
    }
}
