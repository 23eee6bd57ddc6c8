//! Answers a model, and prints the solutions and the status.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use cli::{Failure, print};
use constraints::{Limits, Outcome, Session};

use crate::output::{Printer, Total};
use crate::translate::Translation;

const COMPLETE: &str = "==========";
const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====";
const UNKNOWN: &str = "=====UNKNOWN=====";

/// What is to be printed, and when to stop.
pub struct Request {
    /// How many solutions, if there is no objective.
    pub most: u64,
    /// Whether each better solution is printed, or only the last.
    pub is_intermediate: bool,
    /// When the run began, if statistics are wanted.
    pub statistics: Option<Instant>,
    /// The time limit, if any.
    pub limits: Limits,
    /// Stops the search when it is set.
    pub cancel: Arc<AtomicBool>,
}

/// The status line, if any, and some statistics.
type Ending = (Option<&'static str>, Vec<(&'static str, i128)>);

/// Does so.
pub fn solve(translation: Translation, request: &Request) -> Result<(), Failure> {
    let Translation { model, objective, phases, start, printer } = translation;
    let (mut session, begun) = (model.session([])?, Instant::now());
    phases
        .into_iter()
        .try_for_each(|(cells, pick, split)| session.branch_on(cells, pick, split))?;
    session.start_from(start)?;
    let limits = request.limits.clone().with_cancel(request.cancel.clone());
    let (status, figures) = match objective {
        None => satisfy(&mut session, &printer, request.most, &limits)?,
        Some(objective) => optimize(&mut session, &printer, objective, request, limits)?,
    };
    if let Some(start) = request.statistics {
        print(format_args!("%%%mzn-stat: initTime={:.3}", (begun - start).as_secs_f64()))?;
        print(format_args!("%%%mzn-stat: solveTime={:.3}", begun.elapsed().as_secs_f64()))?;
        figures
            .iter()
            .try_for_each(|(name, value)| print(format_args!("%%%mzn-stat: {name}={value}")))?;
        print("%%%mzn-stat-end")?;
    }
    status.into_iter().try_for_each(print)
}

fn satisfy(
    session: &mut Session,
    printer: &Printer,
    most: u64,
    limits: &Limits,
) -> Result<Ending, Failure> {
    let (mut all, mut count) = (session.solutions(printer.cells(), limits)?, 0);
    let status = loop {
        match (count < most).then(|| all.next()) {
            Some(Some(Ok(solution))) => print(printer.text(&solution))?,
            Some(None) => break Some(if count == 0 { UNSATISFIABLE } else { COMPLETE }),
            _ => break (count == 0).then_some(UNKNOWN),
        }
        count += 1;
    };
    Ok((status, vec![("nSolutions", count.into())]))
}

fn optimize(
    session: &mut Session,
    printer: &Printer,
    (objective, is_most): (Total, bool),
    request: &Request,
    limits: Limits,
) -> Result<Ending, Failure> {
    let (count, cancel) = (Arc::new(AtomicU64::new(0)), request.cancel.clone());
    let (counter, early) = (count.clone(), request.is_intermediate.then(|| printer.clone()));
    let limits = limits.with_improvements(move |solution| {
        counter.fetch_add(1, Ordering::Relaxed);
        if early.as_ref().is_some_and(|it| print(it.text(solution)).is_err()) {
            cancel.store(true, Ordering::Relaxed);
        }
    });
    let terms = objective.terms();
    let outcome =
        if is_most { session.maximize(terms, &limits) } else { session.minimize(terms, &limits) }?;
    let (best, bound, status) = match &outcome {
        Outcome::Solved(best) => (Some(best), Some(best.objective()), Some(COMPLETE)),
        Outcome::Infeasible(_) => (None, None, Some(UNSATISFIABLE)),
        Outcome::Stopped(it) => (it.best(), it.bound(), it.best().is_none().then_some(UNKNOWN)),
    };
    best.iter().filter(|_| !request.is_intermediate).try_for_each(|it| print(printer.text(it)))?;
    let figures = [("objective", best.map(|it| it.objective())), ("objectiveBound", bound)];
    let figures = figures
        .into_iter()
        .filter_map(|(name, it)| Some((name, (it? + objective.constant).into())));
    Ok((status, figures.chain([("nSolutions", count.load(Ordering::Relaxed).into())]).collect()))
}
