//! Handles to the parts of a model, and the check that they belong to it.

use std::sync::atomic::{AtomicU32, Ordering};

/// An integer variable of a [`Model`](crate::Model).
//
// A variable with one small value is a *given*. Its handle carries that value, which folds into
// the constant of each sum that it joins, so the engines never see it. The others are *unknowns*,
// numbered from zero. Givens and unknowns are mixed at random in a grid, so the accessors that
// run on every cell do not branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var {
    /// An unknown's number; or, for a given, a set top bit, a serial number and the value's byte.
    code: i32,
    model: u32,
}

/// A constraint of a [`Model`](crate::Model). Constraints sort in the order that they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint {
    index: u32,
    model: u32,
}

/// The value of each byte that a given can carry.
static GIVEN_VALUES: [i64; 256] = {
    let (mut values, mut byte) = ([0; 256], 0);
    while byte < 256 {
        values[byte] = byte as i8 as i64;
        byte += 1;
    }
    values
};

impl Var {
    #[inline]
    pub(crate) fn is_given(self) -> bool {
        self.code < 0
    }

    /// The unknown's number, which means nothing for a given.
    #[inline]
    pub(crate) fn number(self) -> u32 {
        self.code as u32
    }

    /// The unknown's number, unless this is a given.
    #[inline]
    pub(crate) fn unknown(self) -> Option<usize> {
        usize::try_from(self.code).ok()
    }

    /// The given's value, or 0 for an unknown.
    #[inline]
    pub(crate) fn constant(self) -> i64 {
        ((self.code & self.code >> 31) as i8).into()
    }

    /// The variable's value, from those of the unknowns.
    #[inline]
    pub(crate) fn value_in(self, unknowns: &[i64]) -> &i64 {
        let given = (&GIVEN_VALUES[..], usize::from(self.code as u8));
        let unknown = (unknowns, self.code as usize);
        let (values, index) = std::hint::select_unpredictable(self.is_given(), given, unknown);
        &values[index]
    }
}

impl Constraint {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.index as usize
    }
}

/// Hands out one model's handles, and recognises them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Issuer {
    own: Issued,
    /// The models that this one was cloned from, oldest first, as they stood at the time.
    ancestors: Vec<Issued>,
}

/// How many handles there are, those of the ancestors included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Issued {
    model: u32,
    givens: u32,
    unknowns: u32,
    constraints: u32,
}

impl Default for Issuer {
    fn default() -> Self {
        static NEXT_MODEL: AtomicU32 = AtomicU32::new(0);
        let model = NEXT_MODEL.fetch_add(1, Ordering::Relaxed);
        Self { own: Issued { model, ..Issued::default() }, ancestors: Vec::new() }
    }
}

impl Issuer {
    /// A new given, if its value and serial number fit in a handle.
    #[inline]
    pub(crate) fn given(&mut self, value: i64) -> Option<Var> {
        let Issued { model, givens, .. } = self.own;
        let byte = i8::try_from(value).ok().filter(|_| givens < 1 << 23)? as u8;
        self.own.givens += 1;
        Some(Var { code: i32::MIN | (givens << 8) as i32 | i32::from(byte), model })
    }

    /// Issues this many unknowns, and returns the way to each by its place among them.
    #[inline]
    pub(crate) fn unknowns(&mut self, count: usize) -> impl Fn(usize) -> Var + use<> {
        let Issued { model, unknowns: first, .. } = self.own;
        assert!(count < (1 << 29) - first as usize, "too many variables");
        self.own.unknowns += count as u32;
        move |place| Var { code: first as i32 + place as i32, model }
    }

    pub(crate) fn new_constraint(&mut self) -> Constraint {
        assert!(self.own.constraints < 1 << 29, "too many constraints");
        self.own.constraints += 1;
        Constraint { index: self.own.constraints - 1, model: self.own.model }
    }

    pub(crate) fn var_count(&self) -> usize {
        (self.own.givens + self.own.unknowns) as usize
    }

    /// The handle that was issued with this index.
    pub(crate) fn constraint(&self, index: usize) -> Constraint {
        let index = index as u32;
        let maker = self.ancestors.iter().find(|ancestor| index < ancestor.constraints);
        Constraint { index, model: maker.unwrap_or(&self.own).model }
    }

    #[inline]
    pub(crate) fn owns(&self, var: Var) -> bool {
        var.model == self.own.model || self.inherited(var)
    }

    pub(crate) fn owns_constraint(&self, constraint: Constraint) -> bool {
        constraint == self.constraint(constraint.index())
    }

    /// An issuer that shares the handles so far, and none that either issues later.
    pub(crate) fn fork(&self) -> Self {
        let own = Issued { model: Self::default().own.model, ..self.own };
        Self { own, ancestors: [&self.ancestors[..], &[self.own]].concat() }
    }

    /// Whether it was forked from another, as that stands now.
    pub(crate) fn descends_from(&self, other: &Self) -> bool {
        self.ancestors.contains(&other.own)
    }

    #[cold]
    fn inherited(&self, var: Var) -> bool {
        let maker = self.ancestors.iter().find(|ancestor| ancestor.model == var.model);
        maker.is_some_and(|maker| match var.is_given() {
            true => (var.code & i32::MAX) as u32 >> 8 < maker.givens,
            false => var.number() < maker.unknowns,
        })
    }
}
