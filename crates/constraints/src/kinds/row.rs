//! Linear constraints, in which kinds describe themselves to counting and to the relaxation.

use itertools::Itertools;

use super::assignment::unknowns;
use super::mdd::{Compiled, Compiler, Input, Machine};
use crate::base::{Limit, Linear, Values, Var};

/// A linear constraint, with its target last.
pub(crate) enum Row<'a> {
    Sum(Linear<'a>, Values),
    /// How many of the cells hold the value.
    Count(&'a [Var], i64, Values),
}

impl Row<'_> {
    pub(super) fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        let (inputs, constant, target) = match *self {
            Self::Sum(linear, ref target) => {
                let term =
                    |(it, weight)| Input::new(vec![it], move |all| weight * all.of_unknown(it));
                (linear.terms().map(term).collect_vec(), linear.constant, target)
            }
            Self::Count(cells, value, ref target) => {
                let term =
                    |&cell| Input::new(unknowns([cell]), move |all| (all.of(cell) == value).into());
                (cells.iter().map(term).collect_vec(), 0, target)
            }
        };
        compiler.unordered(&inputs, |_| Adder { constant, target })
    }
}

/// Its state is the sum so far.
struct Adder<'a> {
    constant: i64,
    target: &'a Values,
}

impl Machine for Adder<'_> {
    fn read(&self, _: usize, value: i64, state: &mut Vec<i64>) -> bool {
        let sum = state.pop().unwrap_or(self.constant);
        state.push(sum + value);
        true
    }

    fn accepts(&self, state: &[i64]) -> bool {
        self.target.contains(*state.first().unwrap_or(&self.constant))
    }
}
