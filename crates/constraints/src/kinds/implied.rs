//! Sums that a constraint implies, which are its part of the linear relaxation.
//!
//! A term may count a statement about a cell as 0 or 1, so a clause is a sum of at least 1.

use super::row::Row;
use crate::base::{Atom, Condition, Connective, Goal, Meaning, Span, Symbol, Target, Values, Var};

/// The values that a variable can have.
pub(crate) type DomainOf<'a> = &'a dyn Fn(Var) -> Values;

/// What a term reads from its unknown.
#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Value,
    Equals(i64),
    AtLeast(i64),
}

impl Reading {
    pub(crate) fn of(self, value: i64) -> i64 {
        match self {
            Self::Value => value,
            Self::Equals(own) => (value == own).into(),
            Self::AtLeast(least) => (value >= least).into(),
        }
    }
}

pub(crate) struct Implied {
    /// Each has an unknown and a weight.
    pub(crate) terms: Vec<(usize, Reading, i64)>,
    pub(crate) constant: i128,
    pub(crate) target: Values,
    pub(crate) strength: Strength,
}

/// How much a sum can be expected to say about fractions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strength {
    /// It is part of the constraint's linear form.
    Whole,
    /// It only ties a cell to others, or says a part of what the constraint does.
    Link,
    /// Halves keep it, so it helps only where all its cells have a cost.
    Clause,
}

impl Implied {
    pub(super) fn new(target: impl Into<Values>) -> Self {
        Self { terms: Vec::new(), constant: 0, target: target.into(), strength: Strength::Link }
    }

    /// An empty sum that is to meet a target.
    pub(super) fn meeting(Target(goal): &Target) -> Self {
        match *goal {
            Goal::Among(ref values) => Self::new(values),
            Goal::Equal(cell) => Self::new(0).plus(cell, Reading::Value, -1),
        }
    }

    pub(super) fn plus(mut self, cell: Var, reading: Reading, weight: i64) -> Self {
        match cell.unknown() {
            Some(unknown) => self.terms.push((unknown, reading, weight)),
            None => self.constant += i128::from(weight) * i128::from(reading.of(cell.constant())),
        }
        self
    }

    /// The sum need only be at least the least of its target, or else at most the greatest.
    pub(super) fn one_sided(self, is_at_least: bool) -> Self {
        let target = match self.target.hull() {
            Some((least, _)) if is_at_least => (least..).into(),
            Some((_, greatest)) => (..=greatest).into(),
            None => self.target,
        };
        Self { target, ..self }
    }

    /// Adds 1 where a statement holds, if that is about one cell.
    fn plus_truth(mut self, statement: &Symbol, domain_of: DomainOf) -> Option<Self> {
        let sign = if statement.is_negated { -1 } else { 1 };
        self.constant += i128::from(statement.is_negated);
        let (cell, values) = match statement.meaning {
            Meaning::Atom(Atom::Is(cell, value)) => (cell, &value.into()),
            Meaning::Atom(Atom::Among(cell, ref values)) => (cell, &**values),
            _ => return None,
        };
        let (low, high) = domain_of(cell).hull()?;
        let span = |sum: Self, &(first, last): &Span| match first == last {
            true => sum.plus(cell, Reading::Equals(first), sign),
            false => sum.plus(cell, Reading::AtLeast(first), sign).plus(
                cell,
                Reading::AtLeast(last + 1),
                -sign,
            ),
        };
        Some(values.intersection(low..=high).spans().iter().fold(self, span))
    }
}

impl From<Row<'_>> for Implied {
    fn from(row: Row) -> Self {
        let sum = match row {
            Row::Sum(linear, target) => Self {
                terms: linear.terms().map(|(it, weight)| (it, Reading::Value, weight)).collect(),
                constant: linear.constant.into(),
                ..Self::new(target)
            },
            Row::Count(cells, value, target) => cells
                .iter()
                .fold(Self::new(target), |sum, &cell| sum.plus(cell, Reading::Equals(value), 1)),
        };
        Self { strength: Strength::Whole, ..sum }
    }
}

/// The sum that says that a cell of 0 or 1 is the truth of a condition, if that is about one cell.
pub(super) fn of_indicator(
    cell: Var,
    condition: &Condition,
    domain_of: DomainOf,
) -> Option<Implied> {
    Implied::meeting(&cell.into()).plus_truth(condition.split().1, domain_of)
}

/// The sum of a condition that is an "or" of statements about one cell each, or equates two of those.
pub(super) fn of_condition(condition: &Condition, domain_of: DomainOf) -> Option<Implied> {
    let (operands, Symbol { meaning, is_negated }) = condition.split();
    let plus = |sum: Implied, operand| sum.plus_truth(operand, domain_of);
    match (meaning, is_negated, operands) {
        (Meaning::Join(Connective::Or, _), false, _) => operands
            .iter()
            .try_fold(Implied { strength: Strength::Clause, ..Implied::new(1..) }, plus),
        (Meaning::Join(Connective::Xor, 2), _, [a, b]) => {
            let b = Symbol { is_negated: b.is_negated ^ is_negated, ..b.clone() };
            plus(Implied::new(1), a)?.plus_truth(&b, domain_of)
        }
        _ => None,
    }
}
