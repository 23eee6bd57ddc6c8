//! A FlatZinc program, with its names looked up. A Boolean is a number: 0 for false and 1 for true.

use std::rc::Rc;

use constraints::{Pick, Split, Values};
use gridtext::Span;

/// What is wrong with an item, whose place the caller knows.
pub(crate) type Fault = String;

#[derive(Default)]
pub(crate) struct Program<'a> {
    /// The domain of each variable.
    pub(crate) domains: Vec<Values>,
    pub(crate) calls: Vec<Call<'a>>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) goal: Goal,
    pub(crate) phases: Vec<(Vec<Scalar>, Pick, Split)>,
    /// The values of a warm start.
    pub(crate) start: Vec<(Scalar, i64)>,
}

/// A constraint.
pub(crate) struct Call<'a> {
    pub(crate) name: String,
    pub(crate) args: Vec<Arg>,
    /// Whether the model asks for every impossible value to be removed.
    pub(crate) wants_domain: bool,
    pub(crate) place: Span<'a>,
    pub(crate) line: usize,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Goal {
    #[default]
    Satisfy,
    Minimize(Scalar),
    Maximize(Scalar),
}

pub(crate) struct Output {
    pub(crate) name: String,
    pub(crate) is_bool: bool,
    /// The index sets, if it is an array.
    pub(crate) ranges: Vec<(i64, i64)>,
    pub(crate) items: Rc<[Scalar]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scalar {
    Number(i64),
    Variable(usize),
}

#[derive(Clone)]
pub(crate) enum Arg {
    Scalar(Scalar),
    List(Rc<[Scalar]>),
    Set(Values),
    /// An array of sets, which no constraint takes.
    Sets,
}

impl Arg {
    pub(crate) fn scalar(&self) -> Result<Scalar, Fault> {
        if let Self::Scalar(it) = self { Ok(*it) } else { Err(self.is_not("a single value")) }
    }

    pub(crate) fn list(&self) -> Result<&[Scalar], Fault> {
        if let Self::List(it) = self { Ok(it) } else { Err(self.is_not("an array")) }
    }

    pub(crate) fn set(&self) -> Result<&Values, Fault> {
        if let Self::Set(it) = self { Ok(it) } else { Err(self.is_not("a set")) }
    }

    pub(crate) fn number(&self) -> Result<i64, Fault> {
        self.scalar()?.number()
    }

    pub(crate) fn numbers(&self) -> Result<Vec<i64>, Fault> {
        self.list()?.iter().map(|it| it.number()).collect()
    }

    /// All the numbers and variables in it.
    pub(crate) fn scalars(&self) -> &[Scalar] {
        match self {
            Self::Scalar(it) => std::slice::from_ref(it),
            Self::List(all) => all,
            _ => &[],
        }
    }

    fn is_not(&self, expected: &str) -> Fault {
        let found = match self {
            Self::Scalar(_) => "a single value",
            Self::List(_) => "an array",
            Self::Set(_) => "a set",
            Self::Sets => "an array of sets",
        };
        format!("{found} stands where {expected} belongs")
    }
}

impl Scalar {
    pub(crate) fn number(self) -> Result<i64, Fault> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Variable(_) => Err("a variable stands where a number belongs".into()),
        }
    }
}

/// Checks that arrays which go together have one length.
pub(crate) fn same_lengths(lengths: &[usize]) -> Result<(), Fault> {
    match lengths.iter().find(|&&it| it != lengths[0]) {
        Some(other) => {
            Err(format!("its arrays have {} and {other} items, and need the same", lengths[0]))
        }
        None => Ok(()),
    }
}
