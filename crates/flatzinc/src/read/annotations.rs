//! The annotations that say what to print and how to search. Any others are ignored.

use constraints::{Pick, Split};
use flatzinc::{AnnExpr, Annotation, Expr, IntExpr, SetExpr, SetLiteralExpr};

use super::Reader;
use super::names::number;
use crate::program::{Arg, Fault, Output, same_lengths};

impl Reader<'_> {
    pub(super) fn output_annotation(
        &mut self,
        Annotation { id, expressions }: Annotation,
        (name, is_bool): (&str, bool),
        arg: &Arg,
    ) -> Result<(), Fault> {
        let range = |set: &SetExpr| match *set {
            SetExpr::Set(SetLiteralExpr::IntInRange(IntExpr::Int(low), IntExpr::Int(high))) => {
                Ok((number(low)?, number(high)?))
            }
            SetExpr::Set(SetLiteralExpr::SetInts(ref all)) if all.is_empty() => Ok((1, 0)),
            SetExpr::Set(SetLiteralExpr::SetFloats(ref all)) if all.is_empty() => Ok((1, 0)),
            _ => Err(Fault::from("an index set must be a range")),
        };
        let ranges: Vec<_> = match (&*id, &expressions[..], arg) {
            ("output_var", [], Arg::Scalar(_)) => Vec::new(),
            ("output_array", [AnnExpr::Expr(Expr::ArrayOfSet(sets))], Arg::List(_)) => {
                sets.iter().map(range).collect::<Result<_, _>>()?
            }
            ("output_var" | "output_array", ..) => {
                return Err(format!("`{id}` does not fit `{name}`"));
            }
            _ => return Ok(()),
        };
        let size = ranges
            .iter()
            .fold(1, |all: usize, it| all.saturating_mul((it.1 - it.0 + 1).max(0) as usize));
        same_lengths(&[size, arg.scalars().len()])?;
        self.program.outputs.push(Output {
            name: name.into(),
            is_bool,
            ranges,
            items: arg.scalars().into(),
        });
        Ok(())
    }

    pub(super) fn search_annotation(
        &mut self,
        Annotation { id, expressions }: Annotation,
    ) -> Result<(), Fault> {
        use AnnExpr::{Annotations, Expr as Plain};
        use Expr::VarParIdentifier as Word;
        match (&*id, &expressions[..]) {
            ("seq_search" | "warm_start_array", [Annotations(all)]) => {
                all.iter().try_for_each(|it| self.search_annotation(it.clone()))?;
            }
            (
                "int_search" | "bool_search",
                [Plain(cells), Plain(Word(pick)), Plain(Word(split)), ..],
            ) => {
                let cells = self.names.arg(cells.clone())?.list()?.to_vec();
                self.program.phases.push((cells, pick_of(pick), split_of(split)));
            }
            ("warm_start", [Plain(cells), Plain(values)]) => {
                let [cells, values] = [cells, values].map(|it| self.names.arg(it.clone()));
                self.program.start.extend(cells?.list()?.iter().copied().zip(values?.numbers()?));
            }
            _ => {}
        }
        Ok(())
    }
}

/// The nearest that the solver has.
fn pick_of(word: &str) -> Pick {
    match word {
        "first_fail" | "most_constrained" | "dom_w_deg" => Pick::FewestValues,
        "anti_first_fail" => Pick::MostValues,
        "smallest" => Pick::LeastValue,
        "largest" => Pick::GreatestValue,
        _ => Pick::First,
    }
}

fn split_of(word: &str) -> Split {
    match word {
        "indomain_max" | "outdomain_min" => Split::Greatest,
        "indomain_median" | "indomain_middle" | "indomain_random" => Split::Median,
        "indomain_split" | "indomain_interval" | "indomain_split_random" => Split::LowerHalf,
        "indomain_reverse_split" => Split::UpperHalf,
        _ => Split::Least,
    }
}
