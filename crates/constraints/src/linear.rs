//! Weighted sums of variables.

use std::ops::{Mul, Neg};

use crate::Var;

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
                Term { weight: self, var: Var(var.0) }
            }
        }

        impl Neg for $var {
            type Output = Term;

            fn neg(self) -> Term {
                Term { weight: -1, var: Var(self.0) }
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

/// The terms of a sum, by variable index. A variable may come more than once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Linear {
    pub(crate) vars: Vec<u32>,
    /// Stops after the last weight that is not 1.
    pub(crate) weights: Vec<i64>,
}

impl Linear {
    pub(crate) fn is_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Each variable's index, with its weight.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (usize, i64)> + Clone {
        let weight = |position| self.weights.get(position).copied().unwrap_or(1);
        self.vars.iter().enumerate().map(move |(position, &var)| (var as usize, weight(position)))
    }
}
