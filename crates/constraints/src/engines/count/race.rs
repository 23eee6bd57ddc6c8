//! Two ways to the same result, of which either may take far too long or run out of memory.

use itertools::Either;

use crate::base::{Budget, Limit};

/// The steps of a trial, which takes a fraction of a second.
pub(super) const TRIAL_STEPS: u64 = 30_000_000;

/// An attempt with this many steps fails only if memory runs out.
pub(super) const ENDLESS: u64 = 1 << 60;

/// The steps of a diagram's first turn. Each is four times as long as the one before.
const FIRST_TURN: u64 = 1 << 21;

/// A step of the search takes about as long as this many of a diagram's.
const SEARCH_STEP: u64 = 4;

type Way<'a, T> = &'a dyn Fn(&mut Budget) -> Result<T, Limit>;

/// For a diagram that is likely to win. A puzzle with few solutions can have very many states, so the
/// list gets a short trial before the diagram goes on, and a longer one should that fail.
pub(super) fn after_trials<D, L>(
    diagram: Way<D>,
    list: Way<L>,
    budget: &mut Budget,
) -> Result<Either<D, L>, Limit> {
    for (for_diagram, for_list) in
        [(TRIAL_STEPS, TRIAL_STEPS / SEARCH_STEP), (ENDLESS, TRIAL_STEPS)]
    {
        if let Some(diagram) = budget.attempt(for_diagram, diagram)? {
            return Ok(Either::Left(diagram));
        } else if let Some(list) = budget.attempt(for_list, list)? {
            return Ok(Either::Right(list));
        }
    }
    Err(Limit::Memory)
}

/// They take ever longer turns. When one runs out of memory, the other goes on alone.
pub(super) fn by_turns<D, L>(
    diagram: Way<D>,
    list: Way<L>,
    budget: &mut Budget,
) -> Result<Either<D, L>, Limit> {
    let mut steps = FIRST_TURN;
    loop {
        let end = budget.progress.steps() + steps;
        match budget.attempt(steps, diagram)? {
            Some(diagram) => return Ok(Either::Left(diagram)),
            None if budget.progress.steps() <= end => return list(budget).map(Either::Right),
            None => {}
        }
        let end = budget.progress.steps() + steps / SEARCH_STEP;
        match budget.attempt(steps / SEARCH_STEP, list)? {
            Some(list) => return Ok(Either::Right(list)),
            None if budget.progress.steps() <= end => return diagram(budget).map(Either::Left),
            None => steps *= 4,
        }
    }
}
