//! The built-in constraints on integers and Booleans.

use constraints::{Condition, Model, Posted, Term, Values, Var};
use itertools::Itertools;

use crate::program::{Arg, Fault, Scalar, same_lengths};
use crate::views::Views;

/// An equation becomes a table, where the model asks for that, if it takes no more rows than this.
const MAX_ROWS: usize = 1 << 12;

/// An array of an element constraint gets up to so many more items, to spare a copy of the index.
const MAX_PADDING: i64 = 8;

/// What a constraint says.
pub(crate) enum Statement {
    Condition(Condition),
    /// Terms, and what they add up to.
    Sum(Vec<Term>, Values),
    /// Anything else, which is added to the model by a call.
    Posted(Box<dyn FnOnce(&mut Model) -> Posted<'_>>),
}

impl Statement {
    pub(crate) fn posted(post: impl FnOnce(&mut Model) -> Posted<'_> + 'static) -> Self {
        Self::Posted(Box::new(post))
    }
}

/// The statement of a constraint without its reification, if that is built in.
pub(crate) fn statement(
    name: &str,
    args: &[Arg],
    views: &mut Views,
) -> Result<Option<Statement>, Fault> {
    let mut truths =
        |arg: &Arg| Ok::<_, Fault>(arg.list()?.iter().map(|&it| views.truth(it)).collect_vec());
    let condition = match (name, args) {
        ("array_bool_and", [all]) => Condition::all(truths(all)?),
        ("array_bool_or", [all]) => Condition::any(truths(all)?),
        ("array_bool_xor", [all]) => {
            truths(all)?.into_iter().reduce(|a, b| a ^ b).unwrap_or(false.into())
        }
        ("bool_clause", [all, negated]) => Condition::any(
            truths(all)?.into_iter().chain(truths(negated)?.into_iter().map(|it| !it)),
        ),
        ("set_in", [value, set]) => views.is(value.scalar()?, set.set()?),
        (
            "bool_and" | "bool_or" | "bool_xor" | "bool_not" | "bool_ne" | "bool_eq" | "bool_le"
            | "bool_lt",
            [a, b],
        ) => {
            let (a, b) = (views.truth(a.scalar()?), views.truth(b.scalar()?));
            match name {
                "bool_and" => a & b,
                "bool_or" => a | b,
                "bool_eq" => a.iff(b),
                "bool_le" => a.implies(b),
                "bool_lt" => !a & b,
                _ => a ^ b,
            }
        }
        _ => {
            return match linear(name, args)? {
                Some((terms, target)) => sum(&terms, target, views).map(Some),
                None => arithmetic(name, args, views),
            };
        }
    };
    Ok(Some(Statement::Condition(condition)))
}

/// Weighted values, and what they add up to.
pub(crate) type Linear = (Vec<(i64, Scalar)>, Values);

/// The linear form of a comparison or a sum.
pub(crate) fn linear(name: &str, args: &[Arg]) -> Result<Option<Linear>, Fault> {
    let name = if name == "bool2int" { "int_eq" } else { name };
    let (stem, relation) = name.rsplit_once('_').unwrap_or_default();
    let target: Values = match relation {
        "eq" | "plus" => 0.into(),
        "ne" => Values::from(..).difference(0),
        "le" => (..=0).into(),
        "lt" => (..0).into(),
        "ge" => (0..).into(),
        "gt" => (1..).into(),
        _ => return Ok(None),
    };
    let terms = match (stem, relation == "plus", args) {
        ("int", false, [a, b]) => vec![(1, a.scalar()?), (-1, b.scalar()?)],
        ("int", true, [a, b, c]) => vec![(1, a.scalar()?), (1, b.scalar()?), (-1, c.scalar()?)],
        ("int_lin" | "bool_lin", false, [weights, values, total]) => {
            let (weights, values) = (weights.numbers()?, values.list()?);
            same_lengths(&[weights.len(), values.len()])?;
            weights.into_iter().zip(values.iter().copied()).chain([(-1, total.scalar()?)]).collect()
        }
        _ => return Ok(None),
    };
    Ok(Some((terms, target)))
}

/// Weighted variables and a constant.
pub(crate) fn terms_of(
    terms: &[(i64, Scalar)],
    views: &mut Views,
) -> Result<(Vec<(i64, Var)>, i64), Fault> {
    let (mut vars, mut constant) = (Vec::with_capacity(terms.len()), 0i64);
    for &(weight, scalar) in terms.iter().filter(|term| term.0 != 0) {
        let offset = match scalar {
            Scalar::Number(number) => number,
            Scalar::Variable(_) => {
                let (var, offset) = views.view(scalar);
                vars.push((weight, var));
                offset
            }
        };
        let more = weight.checked_mul(offset).and_then(|it| it.checked_add(constant));
        constant = more
            .filter(|it| it.unsigned_abs() < 1 << 62)
            .ok_or("its numbers are too large to add up")?;
    }
    Ok((vars, constant))
}

/// A sum, or the condition that says the same of one or two variables.
pub(crate) fn sum(
    terms: &[(i64, Scalar)],
    target: Values,
    views: &mut Views,
) -> Result<Statement, Fault> {
    if let [(1, value), (-1, Scalar::Number(number))] | [(-1, Scalar::Number(number)), (1, value)] =
        *terms
    {
        return Ok(Statement::Condition(views.is(value, &target.shifted(number))));
    }
    let (vars, constant) = terms_of(terms, views)?;
    let target = target.shifted(-constant);
    let is = |values: Values| target == values;
    Ok(Statement::Condition(match vars[..] {
        [] => target.contains(0).into(),
        [(1, var)] => var.is(target),
        [(-1, var)] => var.is(negated(&target)),
        [(1, a), (-1, b)] | [(-1, b), (1, a)] if is(0.into()) => a.is(b),
        [(1, a), (-1, b)] | [(-1, b), (1, a)] if is(Values::from(..).difference(0)) => a.is_not(b),
        _ => {
            return Ok(Statement::Sum(
                vars.iter().map(|&(weight, var)| weight * var).collect(),
                target,
            ));
        }
    }))
}

/// The negations of a target that has at most one value missing between its ends.
fn negated(target: &Values) -> Values {
    let (low, high) = (target.min().unwrap_or(1), target.max().unwrap_or(0));
    let missing = Values::from(low..=high).difference(target);
    Values::from(high.saturating_neg()..=low.saturating_neg())
        .difference(Values::from_iter(missing.iter().map(|it| -it)))
}

/// An equation in three variables as a table, if the third follows from few values of the first two.
pub(crate) fn table_of(terms: &[(i64, Scalar)], views: &mut Views) -> Option<Statement> {
    let (vars, constant) = terms_of(terms, views).ok()?;
    let domain = |&(weight, var): &(i64, Var)| {
        let values = views.model.domain_of(var).iter().take(MAX_ROWS + 1).collect_vec();
        (values, i128::from(weight), var)
    };
    let mut all = vars.iter().take(4).map(domain).sorted_by_key(|it| it.0.len()).collect_vec();
    let (_, divisor, last) = all.pop().filter(|_| (1..=2).contains(&all.len()))?;
    (all.iter().map(|it| it.0.len()).product::<usize>() <= MAX_ROWS).then_some(())?;
    let row = |mut row: Vec<i64>| {
        let rest = -i128::from(constant)
            - row.iter().zip(&all).map(|(&it, own)| own.1 * i128::from(it)).sum::<i128>();
        row.push(i64::try_from(rest / divisor).ok().filter(|_| rest % divisor == 0)?);
        Some(row)
    };
    let rows = all
        .iter()
        .map(|it| it.0.iter().copied())
        .multi_cartesian_product()
        .filter_map(row)
        .collect_vec();
    let cells = all.iter().map(|it| it.2).chain([last]).collect_vec();
    Some(Statement::posted(move |model| model.table(cells, rows)))
}

fn arithmetic(name: &str, args: &[Arg], views: &mut Views) -> Result<Option<Statement>, Fault> {
    let mut var = |arg: &Arg| arg.scalar().map(|it| views.var(it));
    Ok(Some(match (name, args) {
        ("int_abs", [a, result]) => {
            let (a, result) = (var(a)?, var(result)?);
            Statement::posted(move |model| model.absolute([a], result))
        }
        (
            "int_times" | "int_div" | "int_mod" | "int_min" | "int_max" | "int_pow"
            | "int_pow_fixed",
            [a, b, result],
        ) => {
            let post: for<'m> fn(&'m mut Model, [Var; 2], Var) -> Posted<'m> = match name {
                "int_times" => |model, factors, result| model.product(factors, result),
                "int_div" => |model, [a, b], result| model.quotient(a, b, result),
                "int_mod" => |model, [a, b], result| model.remainder(a, b, result),
                "int_min" => |model, cells, result| model.minimum(cells, result),
                "int_max" => |model, cells, result| model.maximum(cells, result),
                _ => power,
            };
            let (cells, result) = ([var(a)?, var(b)?], var(result)?);
            Statement::posted(move |model| post(model, cells, result))
        }
        ("array_int_minimum" | "array_int_maximum", [result, cells]) => {
            let (result, cells, is_least) =
                (var(result)?, views.vars(cells.list()?), name == "array_int_minimum");
            Statement::posted(move |model| {
                if is_least { model.minimum(cells, result) } else { model.maximum(cells, result) }
            })
        }
        (
            "array_int_element"
            | "array_bool_element"
            | "array_var_int_element"
            | "array_var_bool_element",
            [index, items, result],
        ) => element(index.scalar()?, items.list()?, result.scalar()?, views),
        _ => return Ok(None),
    }))
}

/// FlatZinc counts from 1, and the model from 0.
fn element(index: Scalar, items: &[Scalar], result: Scalar, views: &mut Views) -> Statement {
    let (Some(&first), (own, offset)) = (items.first(), views.view(index)) else {
        return Statement::Condition(false.into());
    };
    let is_within = views.domain(index).min() >= Some(1);
    let (index, padding) = match 1 - offset {
        padding @ 0..=MAX_PADDING if is_within => (own, padding as usize),
        _ => (views.var_plus(index, -1), 0),
    };
    let (result, offset) = views.view(result);
    let items = std::iter::repeat_n(&first, padding).chain(items);
    let items = items.map(|&it| views.var_plus(it, -offset)).collect_vec();
    Statement::posted(move |model| model.element(items, index, result))
}

/// A negative exponent divides 1 by the power, as an integer.
fn power(model: &mut Model, [base, exponent]: [Var; 2], result: Var) -> Posted<'_> {
    let bases = model.domain_of(base);
    let size = bases.min().into_iter().chain(bases.max()).fold(1, |most, it| it.abs().max(most));
    let fits = |&count: &u32| count < 64 && size.checked_pow(count).is_some_and(|it| it < 1 << 62);
    if let Some(count) =
        model.domain_of(exponent).single().and_then(|it| u32::try_from(it).ok()).filter(fits)
    {
        return model.product(vec![base; count as usize], result);
    }
    model.relation([base, exponent, result], |it| {
        let power = match (it[0], it[1]) {
            (0, ..=-1) => None,
            (1, _) => Some(1),
            (-1, exponent) => Some(1 - 2 * (exponent & 1)),
            (_, ..=-1) | (0, 1..) => Some(0),
            (base, exponent) => u32::try_from(exponent).ok().and_then(|it| base.checked_pow(it)),
        };
        power == Some(it[2])
    })
}
