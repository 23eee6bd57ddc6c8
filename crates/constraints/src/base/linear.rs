//! Weighted sums of variables.

use std::ops::{Mul, Neg};

use num_integer::gcd;

use crate::base::{Fault, Issuer, Var};

/// Unknowns are gathered this many at a time.
const BATCH: usize = 64;

/// A variable with a weight: `x`, `-x` or `3 * x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub(crate) weight: i64,
    pub(crate) var: Var,
}

macro_rules! terms_from {
    ($($var:ty),*) => {$(
        impl From<$var> for Term {
            #[inline]
            fn from(var: $var) -> Self {
                1 * var
            }
        }

        impl Mul<$var> for i64 {
            type Output = Term;

            #[inline]
            fn mul(self, var: $var) -> Term {
                Term { weight: self, var: var.to_owned() }
            }
        }

        impl Mul<$var> for &i64 {
            type Output = Term;

            #[inline]
            fn mul(self, var: $var) -> Term {
                *self * var
            }
        }

        impl Neg for $var {
            type Output = Term;

            fn neg(self) -> Term {
                Term { weight: -1, var: self.to_owned() }
            }
        }
    )*};
}

terms_from!(Var, &Var);

impl From<&Term> for Term {
    fn from(term: &Term) -> Self {
        *term
    }
}

/// The terms of a sum, with the givens folded into a constant. An unknown may come more than once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Linear<'a> {
    pub(crate) unknowns: &'a [u32],
    /// Stops after the last weight that is not 1.
    weights: &'a [i64],
    pub(crate) constant: i64,
}

impl<'a> Linear<'a> {
    pub(crate) fn is_weighted(self) -> bool {
        !self.weights.is_empty()
    }

    /// The greatest number that divides every weight.
    pub(crate) fn common_factor(self) -> i64 {
        if self.weights.len() < self.unknowns.len() {
            return 1;
        }
        self.weights.iter().fold(0, |factor, weight| gcd(factor, weight.abs())).max(1)
    }

    /// The sum when the unknowns have these values.
    pub(crate) fn value(self, values: &[i64]) -> i64 {
        self.terms().fold(self.constant, |sum, (unknown, weight)| sum + weight * values[unknown])
    }

    /// Each unknown's number, with its weight.
    pub(crate) fn terms(self) -> impl Iterator<Item = (usize, i64)> + Clone + 'a {
        let weight = move |position| self.weights.get(position).copied().unwrap_or(1);
        self.unknowns
            .iter()
            .enumerate()
            .map(move |(position, &var)| (var as usize, weight(position)))
    }
}

/// Adds up the weights of whatever comes more than once, and drops the terms of weight zero.
pub(crate) fn merge_terms<T: Ord>(terms: &mut Vec<(T, i64)>) {
    if !terms.is_sorted_by(|a, b| a.0 < b.0) {
        terms.sort_unstable();
        terms.dedup_by(|later, earlier| {
            let same = later.0 == earlier.0;
            earlier.1 += if same { later.1 } else { 0 };
            same
        });
    }
    terms.retain(|term| term.1 != 0);
}

/// Many sums' terms, end to end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Linears {
    unknowns: Vec<u32>,
    weights: Vec<i64>,
    /// For each sum, where its unknowns and its weights end, and its constant.
    ends: Vec<(usize, usize, i64)>,
}

impl Linears {
    pub(crate) fn push_copy(&mut self, linear: Linear) {
        self.unknowns.extend(linear.unknowns);
        self.weights.extend(linear.weights);
        self.ends.push((self.unknowns.len(), self.weights.len(), linear.constant));
    }

    /// Adds a sum, which is of no use if it has a fault.
    pub(crate) fn push(
        &mut self,
        terms: impl Iterator<Item = Term>,
        handles: &Issuer,
    ) -> Result<(), Fault> {
        let (start, weights_start) = (self.unknowns.len(), self.weights.len());
        // A given is written to the batch too, and then overwritten, which saves a branch.
        let mut batch = [0; BATCH];
        let (mut weighted_givens, mut foreign) = (0i128, false);
        // Folding keeps the usual state in registers, and lets a block of a grid drive the loop.
        let (len, givens) =
            terms.fold((0, 0), |(mut len, givens): (usize, i64), Term { weight, var }| {
                if !handles.owns(var) {
                    foreign = true;
                }
                if weight != 1 && var.is_given() {
                    weighted_givens += i128::from(weight) * i128::from(var.constant());
                    return (len, givens);
                } else if weight != 1 {
                    self.weights.resize(weights_start + self.unknowns.len() - start + len, 1);
                    self.weights.push(weight);
                }
                batch[len % BATCH] = var.number();
                len += usize::from(!var.is_given());
                if len == BATCH {
                    self.unknowns.extend_from_slice(&batch);
                    len = 0;
                }
                (len, givens + var.constant())
            });
        let constant = weighted_givens + i128::from(givens);
        self.unknowns.extend_from_slice(&batch[..len]);
        self.ends.push((self.unknowns.len(), self.weights.len(), constant as i64));
        if foreign {
            return Err(Fault::Foreign);
        }
        i64::try_from(constant).map(drop).map_err(|_| Fault::Overflow)
    }

    /// Moves the last sum to a list of its own, and leaves one without terms in its place.
    pub(crate) fn take_last(&mut self) -> Self {
        let (.., constant) = self.ends.pop().expect("there is a sum");
        let (start, weights_start, _) = self.ends.last().copied().unwrap_or_default();
        self.ends.push((start, weights_start, 0));
        let (unknowns, weights) =
            (self.unknowns.split_off(start), self.weights.split_off(weights_start));
        Self { ends: vec![(unknowns.len(), weights.len(), constant)], unknowns, weights }
    }

    pub(crate) fn term_count(&self) -> usize {
        self.unknowns.len()
    }

    pub(crate) fn reserve(&mut self, sums: usize, unknowns: usize) {
        self.ends.reserve(sums);
        self.unknowns.reserve(unknowns);
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Linear<'_> {
        let (start, weights_start, _) =
            index.checked_sub(1).map_or((0, 0, 0), |before| self.ends[before]);
        let (end, weights_end, constant) = self.ends[index];
        Linear {
            unknowns: &self.unknowns[start..end],
            weights: &self.weights[weights_start..weights_end],
            constant,
        }
    }
}
