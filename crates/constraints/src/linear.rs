//! Weighted sums of variables.

use std::ops::{Mul, Neg};

use crate::Var;
use crate::handle::Issuer;
use crate::model::Fault;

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
#[derive(Clone, Debug, Default)]
pub(crate) struct Linear {
    pub(crate) unknowns: Vec<u32>,
    /// Stops after the last weight that is not 1.
    pub(crate) weights: Vec<i64>,
    pub(crate) constant: i64,
}

impl Linear {
    /// Gathers terms whose variables must be from `handles`.
    pub(crate) fn collect(
        terms: impl Iterator<Item = Term>,
        handles: &Issuer,
    ) -> Result<Self, Fault> {
        let (mut unknowns, mut weights, mut constant) = (Vec::new(), Vec::new(), 0i128);
        // A given is written to the batch too, and then overwritten, which saves a branch.
        let (mut batch, mut len) = ([0; 256], 0u8);
        for Term { weight, var } in terms {
            if !handles.owns(var) {
                return Err(Fault::Foreign);
            }
            constant += i128::from(weight) * i128::from(var.constant());
            if weight != 1 && !var.is_given() {
                weights.resize(unknowns.len() + usize::from(len), 1);
                weights.push(weight);
            }
            batch[usize::from(len)] = var.number();
            len += u8::from(!var.is_given());
            if len == u8::MAX {
                unknowns.extend_from_slice(&batch[..usize::from(std::mem::take(&mut len))]);
            }
        }
        unknowns.extend_from_slice(&batch[..usize::from(len)]);
        let constant = i64::try_from(constant).map_err(|_| Fault::Overflow)?;
        Ok(Self { unknowns, weights, constant })
    }

    pub(crate) fn is_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Each unknown's number, with its weight.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (usize, i64)> + Clone {
        let weight = |position| self.weights.get(position).copied().unwrap_or(1);
        self.unknowns
            .iter()
            .enumerate()
            .map(move |(position, &var)| (var as usize, weight(position)))
    }
}
