//! Makes a model of a program.

use constraints::{Condition, Model, Pick, Split, Values, Var};
use gridtext::{Error, Span};
use itertools::Itertools;

use crate::builtins::{self, Statement, linear, table_of, terms_of};
use crate::globals;
use crate::objective::Sums;
use crate::output::{Printer, Total};
use crate::program::{Arg, Call, Fault, Goal, Program, Scalar};
use crate::read::read;
use crate::views::Views;

const HELP: &str = "let MiniZinc flatten the model with `--solver constraints`";

/// A model, and what is to be done with it.
pub struct Translation {
    pub(crate) model: Model,
    /// The objective, and whether it is to be greatest.
    pub(crate) objective: Option<(Total, bool)>,
    pub(crate) phases: Vec<(Vec<Var>, Pick, Split)>,
    pub(crate) start: Vec<(Var, i64)>,
    pub(crate) printer: Printer,
}

/// How a constraint goes with a Boolean.
#[derive(Clone, Copy)]
enum Reification {
    None,
    /// It holds just when the Boolean is true.
    Full(Scalar),
    /// It holds if the Boolean is true.
    Half(Scalar),
}

impl Translation {
    /// Reads FlatZinc.
    pub fn of(text: Span) -> Result<Self, Error> {
        let Program { domains, calls, outputs, goal, phases, start } = read(text)?;
        let views = &mut Views::new(domains);
        let mut calls = calls.iter().map(|it| Some(it).filter(|it| !join(it, views))).collect_vec();
        views.refute_if_empty();
        let objective = match goal {
            Goal::Satisfy => None,
            Goal::Minimize(value) => Some((value, false)),
            Goal::Maximize(value) => Some((value, true)),
        };
        let sums = objective.map(|it| Sums::behind(it.0, &mut calls, views)).unwrap_or_default();
        for call in calls.into_iter().flatten().sorted_by_cached_key(|it| stage(it)) {
            post(call, views).map_err(|fault| call.place.error(&fault, HELP))?;
        }

        let total = |value: Scalar, views: &mut Views| {
            let total = terms_of(&sums.expanded(value, views), views);
            total
                .map(|(terms, constant)| Total { terms, constant })
                .map_err(|it| text.after().error(&format!("the objective: {it}"), HELP))
        };
        for &root in sums.0.keys() {
            let (own, domain) =
                (total(Scalar::Variable(root), views)?, views.domain(Scalar::Variable(root)));
            views.model.sum(own.terms(), domain.shifted(-own.constant)).named("the objective");
        }
        let objective = objective
            .map(|(value, is_most)| total(value, views).map(|it| (it, is_most)))
            .transpose()?;
        let printer = Printer::new(outputs, |value| total(value, views))?;
        let mut view = |value: Scalar| match value {
            Scalar::Variable(it) if !sums.0.contains_key(&views.root(it).0) => {
                Some(views.view(value))
            }
            _ => None,
        };
        let mut phase =
            |all: Vec<Scalar>| all.into_iter().filter_map(&mut view).map(|it| it.0).collect();
        let phases =
            phases.into_iter().map(|(all, pick, split)| (phase(all), pick, split)).collect();
        let start = start
            .into_iter()
            .filter_map(|(it, value)| view(it).map(|it| (it.0, value - it.1)))
            .collect();
        Ok(Self { model: std::mem::take(&mut views.model), objective, phases, start, printer })
    }
}

/// Joins two variables that a call says differ by a constant, and says whether that is all it says.
fn join(call: &Call, views: &mut Views) -> bool {
    let name = if call.name == "bool_eq" { "int_eq" } else { &call.name };
    let is_short = call.args.iter().all(|arg| arg.scalars().len() <= 2);
    let Some(Ok(Some((terms, target)))) = is_short.then(|| linear(name, &call.args)) else {
        return false;
    };
    match terms[..] {
        _ if target != 0.into() => false,
        [(1, a), (-1, b)] => views.join(a, b, 0),
        [(1, a), (-1, b), (-1, Scalar::Number(offset))]
        | [(-1, b), (1, a), (-1, Scalar::Number(offset))] => views.join(a, b, offset),
        _ => false,
    }
}

/// A circuit goes first, to have its variables count from 0. Then come the calls that can define a Boolean.
fn stage(call: &Call) -> u8 {
    match &*call.name {
        "constraints_circuit" => 0,
        "int_eq_reif" | "int_ne_reif" | "int_le_reif" | "int_lt_reif" | "set_in_reif" => 1,
        "bool_not" => 2,
        _ => 3,
    }
}

/// A call's name and arguments without its Boolean.
fn split<'c>(call: &'c Call) -> Result<(&'c str, &'c [Arg], Reification), Fault> {
    let (name, args) = (&*call.name, &call.args[..]);
    let Some((last, others)) = args.split_last() else {
        return Ok((name, args, Reification::None));
    };
    Ok(match (name.strip_suffix("_reif"), name.strip_suffix("_imp"), others.len()) {
        (Some(stem), ..) => (stem, others, Reification::Full(last.scalar()?)),
        (_, Some(stem), _) => (stem, others, Reification::Half(last.scalar()?)),
        (.., 1) if name == "array_bool_and" || name == "array_bool_or" => {
            (name, others, Reification::Full(last.scalar()?))
        }
        (.., 2) if matches!(name, "bool_and" | "bool_or" | "bool_xor") => {
            (name, others, Reification::Full(last.scalar()?))
        }
        _ => (name, args, Reification::None),
    })
}

fn post(call: &Call, views: &mut Views) -> Result<(), Fault> {
    let (name, args, reification) = split(call)?;
    if let ("bool_not", [a, b], Reification::None) = (name, args, reification) {
        let opposite = !views.truth(a.scalar()?);
        equate(b.scalar()?, opposite, true, views);
        return Ok(());
    }
    let table = match (name, reification) {
        ("int_lin_eq", Reification::None) if call.wants_domain => {
            linear(name, args)?.and_then(|it| table_of(&it.0, views))
        }
        _ => None,
    };
    let statement = match builtins::statement(name, args, views)? {
        None => globals::statement(name, args, views)?,
        known => known,
    };
    let (count, plural) = (call.args.len(), if call.args.len() == 1 { "" } else { "s" });
    let unknown =
        || format!("no constraint `{}` with {count} argument{plural} is known", call.name);
    let (statement, is_atom) =
        (statement.ok_or_else(unknown)?, name.starts_with("int_") || name == "set_in");
    table
        .into_iter()
        .chain([statement])
        .for_each(|it| state(it, reification, (is_atom, call.line), views));
    Ok(())
}

fn state(
    statement: Statement,
    reification: Reification,
    (is_atom, line): (bool, usize),
    views: &mut Views,
) {
    use Reification::{Full, Half, None};
    let name = || format!("the constraint on line {line}");
    match (statement, reification) {
        (Statement::Condition(it), None | Full(Scalar::Number(1))) => _ = views.model.require(it),
        (Statement::Condition(it), Full(truth)) => equate(truth, it, is_atom, views),
        (Statement::Condition(it), Half(truth)) => {
            let truth = views.truth(truth);
            views.model.require(it).when(truth);
        }
        (Statement::Sum(terms, target), None) => _ = views.model.sum(terms, target).named(name()),
        (Statement::Sum(terms, target), Full(truth) | Half(truth)) => {
            let truth = views.truth(truth);
            if matches!(reification, Full(_)) {
                views
                    .model
                    .sum(&terms, Values::from(..).difference(&target))
                    .named(name())
                    .when(!truth.clone());
            }
            views.model.sum(terms, target).named(name()).when(truth);
        }
        (Statement::Posted(post), None) => _ = post(&mut views.model).named(name()),
        (Statement::Posted(post), Half(truth)) => {
            let truth = views.truth(truth);
            post(&mut views.model).named(name()).when(truth);
        }
        (Statement::Posted(post), Full(truth)) => {
            let holds = post(&mut views.model).named(name()).truth();
            equate(truth, holds, true, views);
        }
    }
}

/// Makes a Boolean true just when a condition holds. If that is an atom, the Boolean may simply stand for it.
fn equate(truth: Scalar, condition: Condition, is_atom: bool, views: &mut Views) {
    let left = if is_atom { views.define(truth, condition) } else { Some(condition) };
    if let Some(condition) = left {
        let truth = views.truth(truth);
        if is_atom {
            views.model.require(truth.iff(condition));
        } else {
            views.model.require(truth.clone().implies(&condition));
            views.model.require(condition.implies(truth));
        }
    }
}
