//! What names and expressions stand for.

use std::collections::HashMap;

use constraints::Values;
use flatzinc::{Expr, IntExpr, SetLiteralExpr};

use crate::program::{Arg, Fault, Scalar};

pub(super) const NO_FLOATS: &str = "floats are not supported, only integers, Booleans and sets";
pub(super) const NO_SETS: &str =
    "set variables must be turned into Booleans by the solver's library";

/// No number is greater than this, so that a few of them can be added without a check.
const MAX_NUMBER: i64 = 1 << 60;

#[derive(Default)]
pub(super) struct Names(HashMap<String, Arg>);

impl Names {
    pub(super) fn define(&mut self, name: String, arg: Arg) -> Result<(), Fault> {
        if self.0.contains_key(&name) {
            return Err(format!("`{name}` is declared twice"));
        }
        self.0.insert(name, arg);
        Ok(())
    }

    pub(super) fn arg(&self, expr: Expr) -> Result<Arg, Fault> {
        Ok(match expr {
            Expr::VarParIdentifier(name) => {
                self.0.get(&name).ok_or_else(|| format!("`{name}` is not declared"))?.clone()
            }
            Expr::Bool(truth) => Arg::Scalar(Scalar::Number(truth.into())),
            Expr::Int(it) => Arg::Scalar(Scalar::Number(number(it)?)),
            Expr::Set(SetLiteralExpr::IntInRange(low, high)) => {
                Arg::Set((self.number(low)?..=self.number(high)?).into())
            }
            Expr::Set(SetLiteralExpr::SetInts(all)) => {
                Arg::Set(all.into_iter().map(|it| self.number(it)).collect::<Result<_, _>>()?)
            }
            Expr::Set(SetLiteralExpr::SetFloats(all)) if all.is_empty() => {
                Arg::Set(Values::from_iter([0; 0]))
            }
            Expr::ArrayOfBool(all) => self.list(all)?,
            Expr::ArrayOfInt(all) => self.list(all)?,
            Expr::ArrayOfSet(_) => Arg::Sets,
            Expr::Float(_) | Expr::ArrayOfFloat(_) | Expr::Set(_) => return Err(NO_FLOATS.into()),
        })
    }

    pub(super) fn list(&self, all: Vec<impl Into<Expr>>) -> Result<Arg, Fault> {
        all.into_iter()
            .map(|it| self.arg(it.into())?.scalar())
            .collect::<Result<_, _>>()
            .map(Arg::List)
    }

    fn number(&self, expr: IntExpr) -> Result<i64, Fault> {
        self.arg(expr.into())?.number()
    }
}

pub(super) fn number(wide: i128) -> Result<i64, Fault> {
    let fits = wide.unsigned_abs() <= MAX_NUMBER as u128;
    fits.then_some(wide as i64).ok_or_else(|| format!("{wide} is beyond the limit of ±2^60"))
}

pub(super) fn range(low: i128, high: i128) -> Result<Values, Fault> {
    Ok((number(low)?..=number(high)?).into())
}

pub(super) fn set(members: Vec<i128>) -> Result<Values, Fault> {
    members.into_iter().map(number).collect()
}
