//! What constraints are called in explanations.

use std::fmt;

use itertools::Itertools;

use crate::base::Var;

/// A constraint's name. Numbers are kept from zero and shown from one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Row(usize),
    Col(usize),
    /// The constraint's place among those that the user added.
    Numbered(usize),
    /// A definition that the model added, to count a condition. It is never blamed.
    Indicator,
    Given(Box<str>),
    /// Not a constraint, but what a session supposes.
    Assumed(Var, i64),
    Excluded(Var, i64),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Col(col) => write!(f, "column {}", col + 1),
            Self::Numbered(index) => write!(f, "constraint {}", index + 1),
            Self::Given(name) => f.write_str(name),
            Self::Indicator => f.write_str("a counted condition"),
            Self::Assumed(var, value) | Self::Excluded(var, value) => {
                let verb = if matches!(self, Self::Assumed(..)) { "is" } else { "is not" };
                match var.unknown() {
                    Some(at) => write!(f, "the assumption that unknown {} {verb} {value}", at + 1),
                    None => {
                        write!(f, "the assumption that a given {} {verb} {value}", var.constant())
                    }
                }
            }
        }
    }
}

/// Names as a phrase: "rows 2 and 5", or "row 1, column 3 and the total".
pub(crate) fn phrase(names: &[Name]) -> String {
    let line = |name: &Name| match name {
        Name::Row(row) => Some(("rows ", row + 1)),
        Name::Col(col) => Some(("columns ", col + 1)),
        _ => None,
    };
    let lines: Option<Vec<_>> = names.iter().map(line).collect();
    match lines.filter(|lines| lines.len() > 1 && lines.iter().map(|line| line.0).all_equal()) {
        Some(lines) => lines[0].0.to_owned() + &with_and(lines.iter().map(|line| line.1)),
        None => with_and(names.iter().map(Name::to_string).unique()),
    }
}

/// Items as a phrase: "a, b and c".
pub fn with_and(items: impl Iterator<Item: fmt::Display>) -> String {
    match items.collect_vec().as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.iter().format(", ")),
        few => few.iter().join(""),
    }
}
