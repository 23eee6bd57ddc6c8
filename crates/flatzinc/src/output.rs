//! Solutions, in the words that MiniZinc reads.

use std::fmt::Write;

use constraints::{Solution, Term, Var};
use itertools::Itertools;

use crate::program::{Output, Scalar};

/// Weighted variables and a constant.
#[derive(Clone)]
pub(crate) struct Total {
    pub(crate) terms: Vec<(i64, Var)>,
    pub(crate) constant: i64,
}

impl Total {
    pub(crate) fn terms(&self) -> impl Iterator<Item = Term> {
        self.terms.iter().map(|&(weight, var)| weight * var)
    }

    fn value(&self, solution: &Solution) -> i64 {
        self.terms.iter().map(|&(weight, var)| weight * solution[var]).sum::<i64>() + self.constant
    }
}

#[derive(Clone)]
pub(crate) struct Printer(Vec<Line>);

#[derive(Clone)]
struct Line {
    start: String,
    items: Vec<Total>,
    is_bool: bool,
    end: &'static str,
}

impl Printer {
    pub(crate) fn new<E>(
        outputs: Vec<Output>,
        mut total: impl FnMut(Scalar) -> Result<Total, E>,
    ) -> Result<Self, E> {
        let line = |Output { name, is_bool, ranges, items }| {
            let sets = ranges.iter().map(|(low, high)| format!("{low}..{high}")).join(", ");
            let (start, end) = match ranges.len() {
                0 => (format!("{name} = "), ";"),
                count => (format!("{name} = array{count}d({sets}, ["), "]);"),
            };
            Ok(Line {
                start,
                items: items.iter().map(|&it| total(it)).try_collect()?,
                is_bool,
                end,
            })
        };
        outputs.into_iter().map(line).try_collect().map(Self)
    }

    /// The variables that tell two solutions apart.
    pub(crate) fn cells(&self) -> Vec<Var> {
        let terms = self.0.iter().flat_map(|line| &line.items).flat_map(|item| &item.terms);
        terms.map(|term| term.1).unique().collect()
    }

    /// A solution and the line that ends it, without the last line break.
    pub(crate) fn text(&self, solution: &Solution) -> String {
        let mut text = String::new();
        for Line { start, items, is_bool, end } in &self.0 {
            let values = items.iter().map(|item| item.value(solution));
            let values =
                values.format_with(
                    ", ",
                    |it, write| if *is_bool { write(&(it == 1)) } else { write(&it) },
                );
            writeln!(text, "{start}{values}{end}").expect("a string takes any text");
        }
        text + "----------"
    }
}
