//! Statements about cells, as values.

use std::borrow::Borrow;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::base::{Goal, Target, Values, Var};

/// A statement about cells, which is true or false in each solution.
///
/// One starts from a cell, as in [`cell.is(3)`](Var::is), or from a constraint's
/// [`truth`](crate::Posted::truth). They combine with `!`, `&`, `|` and `^`. Where a condition is
/// wanted, a `bool` will do, and so will a cell, which then means that it is not 0.
///
/// ```
/// use constraints::{Condition, Limits, Model};
///
/// let mut model = Model::new();
/// let lamps = model.grid(1, 3, 0..=1);
/// let door = model.var(0..=2);
/// model.require(door.is(0) | Condition::any(&lamps));
/// model.sum(&lamps, ..=1).when(!door.is(1));
/// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "14");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
//
// A formula is kept in postfix order, so that nothing recurses however deep it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a condition does nothing until it is required, counted, or put on a constraint"]
pub struct Condition {
    operands: Vec<Symbol>,
    root: Symbol,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbol {
    pub(crate) meaning: Meaning,
    pub(crate) is_negated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Atom(Atom),
    /// Joins this many of the formulas before it.
    Join(Connective, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Atom {
    Is(Var, i64),
    /// Rare enough to be boxed, which keeps a symbol small.
    Among(Var, Box<Values>),
    Equal(Var, Var),
    Less(Var, Var),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Connective {
    And,
    Or,
    Xor,
}

impl Var {
    /// That the cell is this number, one of these numbers, or the same as another cell.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(1..=9));
    /// model.require(x.is([2, 4, 6]) & y.is(x));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is(self, target: impl Into<Target>) -> Condition {
        Condition::of(Meaning::Atom(match target.into().0 {
            Goal::Among(values) => match values.single() {
                Some(value) => Atom::Is(self, value),
                None => Atom::Among(self, Box::new(values)),
            },
            Goal::Equal(other) => Atom::Equal(self, other),
        }))
    }

    /// The opposite of [`is`](Self::is).
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let x = model.var(1..=9);
    /// model.require(x.is_not(3..=7));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_not(self, target: impl Into<Target>) -> Condition {
        !self.is(target)
    }

    /// That the cell is less than another. Against a number, write `cell.is(..5)`.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=3), model.var(1..=3));
    /// model.require(x.is_less_than(y));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_less_than(self, other: impl Borrow<Var>) -> Condition {
        Condition::of(Meaning::Atom(Atom::Less(self, *other.borrow())))
    }
}

impl Condition {
    /// That at least one of them holds, which is false if there are none.
    ///
    /// ```
    /// use constraints::{Condition, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let lamps = model.grid(1, 3, 0..=1);
    /// model.require(Condition::any(&lamps));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn any(conditions: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::joined(Connective::Or, conditions.into_iter().map(Into::into))
    }

    /// That all of them hold, which is true if there are none.
    ///
    /// ```
    /// use constraints::{Condition, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let digits = model.grid(1, 3, 1..=9);
    /// model.require(Condition::all(digits.iter().map(|digit| digit.is(..=2))));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all(conditions: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::joined(Connective::And, conditions.into_iter().map(Into::into))
    }

    /// That if this holds, so does the other.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (rain, umbrella) = (model.var(0..=1), model.var(0..=1));
    /// model.require(rain.is(1).implies(umbrella));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn implies(self, other: impl Into<Self>) -> Self {
        !self | other
    }

    /// That both hold or neither does.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (digit, is_high) = (model.var(1..=9), model.var(0..=1));
    /// model.require(digit.is(5..).iff(is_high));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "9");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iff(self, other: impl Into<Self>) -> Self {
        !(self ^ other)
    }

    /// The formula in postfix order.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.operands.iter().chain([&self.root])
    }

    /// The symbols before the last, and the last.
    pub(crate) fn split(&self) -> (&[Symbol], &Symbol) {
        (&self.operands, &self.root)
    }

    /// The cells that it speaks of, perhaps more than once.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Var> + Clone {
        self.symbols().flat_map(|symbol| match &symbol.meaning {
            Meaning::Atom(atom) => atom.cells(),
            Meaning::Join(..) => [None, None].into_iter().flatten(),
        })
    }

    /// Whether it holds when the cells have these values.
    pub(crate) fn evaluate(&self, value_of: impl Fn(Var) -> i64) -> bool {
        let mut stack = Vec::new();
        for Symbol { meaning, is_negated } in self.symbols() {
            let truth = match *meaning {
                Meaning::Atom(ref atom) => atom.evaluate(&value_of),
                Meaning::Join(connective, count) => (stack.drain(stack.len() - count..))
                    .fold(connective.identity(), |a, b| connective.apply(a, b)),
            };
            stack.push(truth != *is_negated);
        }
        stack[0]
    }

    #[inline]
    fn of(meaning: Meaning) -> Self {
        Self { operands: Vec::new(), root: Symbol { meaning, is_negated: false } }
    }

    fn joined(connective: Connective, parts: impl Iterator<Item = Self>) -> Self {
        let (mut operands, mut count) = (Vec::new(), 0);
        parts.for_each(|part| count += part.move_into(connective, &mut operands));
        match count {
            1 => Self { root: operands.pop().expect("there is a part"), operands },
            _ => Self { operands, ..Self::of(Meaning::Join(connective, count)) },
        }
    }

    /// Puts it among the operands of a join, and returns how many it makes. The shorter list goes
    /// behind the longer, so any way to build a formula takes `n log n`.
    #[inline]
    fn move_into(mut self, connective: Connective, all: &mut Vec<Symbol>) -> usize {
        let count = match self.root.meaning {
            Meaning::Join(own, count) if own == connective && !self.root.is_negated => count,
            // By De Morgan's laws, if that takes little work.
            Meaning::Join(own, count)
                if self.root.is_negated
                    && [own, connective].iter().all(|&it| it != Connective::Xor)
                    && own != connective
                    && count == self.operands.len()
                    && count <= 8 =>
            {
                self.operands.iter_mut().for_each(|atom| atom.is_negated ^= true);
                count
            }
            _ if self.operands.is_empty() => {
                all.push(self.root);
                return 1;
            }
            _ => {
                self.operands.push(self.root);
                1
            }
        };
        if self.operands.len() > all.len() {
            std::mem::swap(&mut self.operands, all);
        }
        all.append(&mut self.operands);
        count
    }
}

impl Atom {
    pub(crate) fn cells(&self) -> std::iter::Flatten<std::array::IntoIter<Option<Var>, 2>> {
        let cells = match *self {
            Self::Is(cell, _) | Self::Among(cell, _) => [Some(cell), None],
            Self::Equal(a, b) | Self::Less(a, b) => [Some(a), Some(b)],
        };
        cells.into_iter().flatten()
    }

    pub(crate) fn evaluate(&self, value_of: impl Fn(Var) -> i64) -> bool {
        match *self {
            Self::Is(cell, value) => value_of(cell) == value,
            Self::Among(cell, ref values) => values.contains(value_of(cell)),
            Self::Equal(a, b) => value_of(a) == value_of(b),
            Self::Less(a, b) => value_of(a) < value_of(b),
        }
    }
}

impl Connective {
    /// What it makes of no operands.
    pub(crate) fn identity(self) -> bool {
        self == Self::And
    }

    pub(crate) fn apply(self, a: bool, b: bool) -> bool {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
        }
    }
}

impl From<bool> for Condition {
    fn from(truth: bool) -> Self {
        Self::of(Meaning::Join(if truth { Connective::And } else { Connective::Or }, 0))
    }
}

impl From<Var> for Condition {
    #[inline]
    fn from(cell: Var) -> Self {
        cell.is_not(0)
    }
}

impl From<&Var> for Condition {
    #[inline]
    fn from(cell: &Var) -> Self {
        cell.is_not(0)
    }
}

impl From<&Condition> for Condition {
    fn from(condition: &Self) -> Self {
        condition.clone()
    }
}

impl Not for Condition {
    type Output = Self;

    #[inline]
    fn not(mut self) -> Self {
        self.root.is_negated ^= true;
        self
    }
}

macro_rules! connectives {
    ($($operator:ident::$method:ident => $connective:ident),*) => {$(
        impl<T: Into<Condition>> $operator<T> for Condition {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Self::joined(Connective::$connective, [self, other.into()].into_iter())
            }
        }
    )*};
}

connectives!(BitAnd::bitand => And, BitOr::bitor => Or, BitXor::bitxor => Xor);
