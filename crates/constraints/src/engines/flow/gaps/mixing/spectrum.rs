//! A proved upper bound on the greatest eigenvalue of a symmetric matrix of integers.
//!
//! Power iteration in floating point gives a guess μ. It is proved by a Cholesky factorisation of
//! μI − A in integers, which leaves a remainder: μI − A = LLᵀ + R. As LLᵀ has no negative
//! eigenvalue, none of A exceeds μ by more than the absolute values in a row of R add up to.

use crate::base::{Budget, Limit};

const POWER_ITERATIONS: usize = 24;

/// Entries are scaled up until a row's absolute values add up to a number of this many bits.
const SCALED_BITS: u32 = 58;

/// A square matrix, row by row.
pub(super) struct Symmetric {
    pub(super) size: usize,
    pub(super) entries: Vec<i64>,
}

impl Symmetric {
    /// About the steps that [`eigenvalue_bound`](Self::eigenvalue_bound) takes.
    pub(super) fn cost(size: u64) -> u64 {
        (size * size).saturating_mul(POWER_ITERATIONS as u64 / 2 + size / 12)
    }

    /// No eigenvalue is greater than this. Each row's absolute values must add up within `i64`.
    pub(super) fn eigenvalue_bound(&self, budget: &mut Budget) -> Result<i64, Limit> {
        let gershgorin =
            self.rows().map(|row| row.iter().map(|it| it.abs()).sum()).fold(0, i64::max);
        let Some(shift) = gershgorin.checked_ilog2().and_then(|it| SCALED_BITS.checked_sub(it + 1))
        else {
            return Ok(gershgorin);
        };
        let mut guess = (self.power_iteration(budget)? * 1.04) as i64 + 1;
        while guess < gershgorin {
            if let Some(remainder) = self.remainder(guess, shift, budget)? {
                return Ok(guess + (remainder >> shift) + 1);
            }
            guess += guess / 8 + 1;
        }
        Ok(gershgorin)
    }

    fn rows(&self) -> impl Iterator<Item = &[i64]> {
        self.entries.chunks(self.size.max(1))
    }

    /// An estimate of the greatest absolute value of an eigenvalue.
    fn power_iteration(&self, budget: &mut Budget) -> Result<f64, Limit> {
        // Multiples of the golden ratio are in step with no pattern of rows.
        let start = (0..self.size).map(|index| (index as f64 * 0.618_034).fract() - 0.4);
        let (mut vector, mut length) = (Vec::from_iter(start), 0.0);
        for _ in 0..POWER_ITERATIONS {
            budget.spend(self.entries.len() as u64 / 2)?;
            let times = |row: &[i64]| row.iter().zip(&vector).map(|(&a, b)| a as f64 * b).sum();
            vector = self.rows().map(times).collect();
            length = vector.iter().map(|it| it * it).sum::<f64>().sqrt();
            vector.iter_mut().for_each(|it| *it /= length.max(f64::MIN_POSITIVE));
        }
        Ok(length)
    }

    /// Factorises `(guess × I − A) << shift`, and bounds the absolute values in a row of the
    /// remainder. `None` if a pivot is not positive.
    fn remainder(&self, guess: i64, shift: u32, budget: &mut Budget) -> Result<Option<i64>, Limit> {
        let mut factor: Vec<Vec<i64>> = Vec::with_capacity(self.size);
        for (index, row) in self.rows().enumerate() {
            budget.spend((index * index / 4 + 4 * index) as u64)?;
            // While this stays positive, no row of L is longer than the root of its diagonal entry,
            // so no product of two rows overflows.
            let mut pivot = (guess - row[index]) << shift;
            let mut own = Vec::with_capacity(index + 1);
            for (earlier, entry) in factor.iter().zip(row) {
                let product: i64 = own.iter().zip(earlier).map(|(a, b)| a * b).sum();
                let quotient = ((-entry << shift) - product) / earlier[own.len()];
                pivot = pivot.saturating_sub(quotient.saturating_mul(quotient));
                if pivot <= 0 {
                    break;
                }
                own.push(quotient);
            }
            if pivot <= 0 {
                return Ok(None);
            }
            own.push(pivot.isqrt());
            factor.push(own);
        }
        // A division leaves less than its divisor, and a root leaves nothing negative.
        let divisors = factor.iter().map(|row| row[row.len() - 1]);
        Ok(Some(self.size as i64 * divisors.fold(0, i64::max)))
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::base::Limits;

    fn bound(size: usize, entry: impl Fn(usize, usize) -> i64) -> i64 {
        let entries = iproduct!(0..size, 0..size).map(|(row, col)| entry(row, col)).collect();
        Symmetric { size, entries }.eigenvalue_bound(&mut Budget::new(&Limits::none())).unwrap()
    }

    /// A Hadamard matrix of order 64 has the eigenvalues 8 and -8, and its rows add up to 64.
    #[test]
    fn bound_is_just_above_a_known_eigenvalue() {
        let hadamard = |row: usize, col: usize| 1 - 2 * i64::from((row & col).count_ones() % 2);
        for scale in [100, 1 << 20, 1 << 50] {
            let found = bound(64, |row, col| scale * hadamard(row, col));
            assert!((8 * scale..9 * scale).contains(&found), "{found}");
        }
        assert_eq!(bound(64, |row, col| hadamard(row, col) << 55), 1 << 61);
        assert_eq!((bound(0, |_, _| 1), bound(3, |_, _| 0)), (0, 0));
    }

    /// The greatest eigenvalue of the matrix vvᵀ is the square of the length of v.
    #[test]
    fn guess_below_the_eigenvalue_is_never_proved() {
        let vector = [30, -10, 40, 10, -50, 90, 20];
        let entries = iproduct!(vector, vector).map(|(a, b)| a * b).collect();
        let (matrix, budget) = (Symmetric { size: 7, entries }, &mut Budget::new(&Limits::none()));
        let eigenvalue: i64 = vector.iter().map(|it| it * it).sum();
        for (guess, shift) in iproduct!(0..eigenvalue + 9, [0, 3, 40]) {
            let remainder = matrix.remainder(guess, shift, budget).unwrap();
            assert!(remainder.is_none_or(|it| (guess << shift) + it >= eigenvalue << shift));
            assert!(remainder.is_some() || guess <= eigenvalue || shift < 40);
        }
    }
}
