//! What a quantity is required to be.

use itertools::Either;

use crate::base::{Values, Var};

/// What a quantity must be: a member of some [`Values`], or equal to a variable.
///
/// It comes from a [`Var`], or from whatever makes `Values`, so it need never be named.
///
/// ```
/// # let mut model = constraints::Model::new();
/// let dice = model.grid(1, 3, 1..=6);
/// model.sum(&dice, 10..=12);
/// model.maximum(&dice, dice[(0, 0)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target(pub(crate) Goal);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Among(Values),
    Equal(Var),
}

impl Target {
    pub(crate) fn var(&self) -> Option<Var> {
        if let Goal::Equal(var) = self.0 { Some(var) } else { None }
    }
}

impl<T: Into<Values>> From<T> for Target {
    #[inline]
    fn from(values: T) -> Self {
        Self(Goal::Among(values.into()))
    }
}

impl From<Var> for Target {
    fn from(var: Var) -> Self {
        Self(Goal::Equal(var))
    }
}

impl From<&Var> for Target {
    fn from(var: &Var) -> Self {
        (*var).into()
    }
}

/// A variable or a number, where a constraint takes either. It need never be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand(pub(crate) Either<Var, i64>);

impl From<Var> for Operand {
    fn from(var: Var) -> Self {
        Self(Either::Left(var))
    }
}

impl From<i64> for Operand {
    fn from(number: i64) -> Self {
        Self(Either::Right(number))
    }
}

impl<T: Copy + Into<Operand>> From<&T> for Operand {
    fn from(operand: &T) -> Self {
        (*operand).into()
    }
}
