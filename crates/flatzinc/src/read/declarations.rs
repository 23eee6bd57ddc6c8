//! Parameters and variables.

use constraints::Values;
use flatzinc::{
    Annotation, ArrayOfBoolExpr, ArrayOfIntExpr, Expr, ParDeclItem, SetLiteral, VarDeclItem,
};
use gridtext::Span;

use super::Reader;
use super::names::{NO_FLOATS, NO_SETS, number, range, set};
use crate::program::{Arg, Call, Fault, Scalar};

/// An integer without bounds lies within this on either side, so that two can be multiplied.
const UNBOUNDED: i64 = i32::MAX as i64;

/// A variable or an array of them.
struct Declaration {
    name: String,
    is_bool: bool,
    domain: Option<Values>,
    annotations: Vec<Annotation>,
    value: Option<Expr>,
    /// The length, if it is an array.
    length: Option<i128>,
}

impl<'a> Reader<'a> {
    pub(super) fn parameter(&mut self, item: ParDeclItem) -> Result<(), Fault> {
        let list = |length: i128, all: Vec<i128>| {
            check_length(length, all.len())?;
            all.into_iter()
                .map(|it| number(it).map(Scalar::Number))
                .collect::<Result<_, _>>()
                .map(Arg::List)
        };
        let (name, arg) = match item {
            ParDeclItem::Bool { id, bool } => (id, self.names.arg(Expr::Bool(bool))?),
            ParDeclItem::Int { id, int } => (id, self.names.arg(Expr::Int(int))?),
            ParDeclItem::SetOfInt { id, set_literal } => match set_literal {
                SetLiteral::IntRange(low, high) => (id, Arg::Set(range(low, high)?)),
                SetLiteral::SetInts(members) => (id, Arg::Set(set(members)?)),
                SetLiteral::SetFloats(members) if members.is_empty() => {
                    (id, Arg::Set(set(Vec::new())?))
                }
                _ => return Err(NO_FLOATS.into()),
            },
            ParDeclItem::ArrayOfBool { ix, id, v } => {
                (id, list(ix.0, v.into_iter().map(i128::from).collect())?)
            }
            ParDeclItem::ArrayOfInt { ix, id, v } => (id, list(ix.0, v)?),
            ParDeclItem::ArrayOfSet { id, .. } => (id, Arg::Sets),
            ParDeclItem::Float { .. } | ParDeclItem::ArrayOfFloat { .. } => {
                return Err(NO_FLOATS.into());
            }
        };
        self.names.define(name, arg)
    }

    pub(super) fn variable(
        &mut self,
        item: VarDeclItem,
        place: Span<'a>,
        line: usize,
    ) -> Result<(), Fault> {
        let Declaration { name, is_bool, domain, annotations, value, length } = declaration(item)?;
        let arg = match (value, length) {
            (None, Some(_)) => return Err("an array needs its items, after `=`".into()),
            (None, None) => {
                self.program
                    .domains
                    .push(domain.unwrap_or_else(|| (-UNBOUNDED..=UNBOUNDED).into()));
                Arg::Scalar(Scalar::Variable(self.program.domains.len() - 1))
            }
            (Some(value), length) => {
                let arg = self.names.arg(value)?;
                match length {
                    Some(length) => check_length(length, arg.list()?.len())?,
                    None => _ = arg.scalar()?,
                }
                for (&item, domain) in arg.scalars().iter().zip(domain.iter().cycle()) {
                    self.restrict(item, domain, place, line);
                }
                arg
            }
        };
        annotations
            .into_iter()
            .try_for_each(|it| self.output_annotation(it, (&name, is_bool), &arg))?;
        self.names.define(name, arg)
    }

    fn restrict(&mut self, item: Scalar, domain: &Values, place: Span<'a>, line: usize) {
        match item {
            Scalar::Variable(at) => {
                self.program.domains[at] = self.program.domains[at].intersection(domain)
            }
            Scalar::Number(number) if domain.contains(number) => {}
            Scalar::Number(_) => {
                let args = vec![Arg::Scalar(item), Arg::Set(domain.clone())];
                self.program.calls.push(Call {
                    name: "set_in".into(),
                    args,
                    wants_domain: false,
                    place,
                    line,
                });
            }
        }
    }
}

fn check_length(declared: i128, found: usize) -> Result<(), Fault> {
    let fault = || format!("the array is declared with {declared} items, but has {found}");
    (declared.max(0) == found as i128).then_some(()).ok_or_else(fault)
}

fn declaration(item: VarDeclItem) -> Result<Declaration, Fault> {
    use VarDeclItem as Item;
    let ints = |array: Option<ArrayOfIntExpr>| {
        array.map(|it| match it {
            ArrayOfIntExpr::Array(all) => Expr::ArrayOfInt(all),
            ArrayOfIntExpr::VarParIdentifier(name) => Expr::VarParIdentifier(name),
        })
    };
    let is_bool = matches!(item, Item::Bool { .. } | Item::ArrayOfBool { .. });
    let (name, annotations, domain, value, length) = match item {
        Item::Bool { id, annos, expr } => {
            (id, annos, Some((0..=1).into()), expr.map(Into::into), None)
        }
        Item::Int { id, annos, expr } => (id, annos, None, expr.map(Into::into), None),
        Item::IntInRange { id, annos, lb, ub, expr } => {
            (id, annos, Some(range(lb, ub)?), expr.map(Into::into), None)
        }
        Item::IntInSet { id, annos, set: all, expr } => {
            (id, annos, Some(set(all)?), expr.map(Into::into), None)
        }
        Item::ArrayOfBool { ix, id, annos, array_expr } => {
            let value = array_expr.map(|it| match it {
                ArrayOfBoolExpr::Array(all) => Expr::ArrayOfBool(all),
                ArrayOfBoolExpr::VarParIdentifier(name) => Expr::VarParIdentifier(name),
            });
            (id, annos, Some((0..=1).into()), value, Some(ix.0))
        }
        Item::ArrayOfInt { ix, id, annos, array_expr } => {
            (id, annos, None, ints(array_expr), Some(ix.0))
        }
        Item::ArrayOfIntInRange { ix, id, annos, lb, ub, array_expr } => {
            (id, annos, Some(range(lb, ub)?), ints(array_expr), Some(ix.0))
        }
        Item::ArrayOfIntInSet { ix, id, annos, set: all, array_expr } => {
            (id, annos, Some(set(all)?), ints(array_expr), Some(ix.0))
        }
        Item::Float { .. }
        | Item::BoundedFloat { .. }
        | Item::ArrayOfFloat { .. }
        | Item::ArrayOfBoundedFloat { .. } => return Err(NO_FLOATS.into()),
        _ => return Err(NO_SETS.into()),
    };
    Ok(Declaration { name, is_bool, domain, annotations, value, length })
}
