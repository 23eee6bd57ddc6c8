//! No two tasks overlap.
//!
//! Each pair gets a literal that says which comes first. Those make good decisions and short clauses,
//! whatever the length of the horizon. Very many tasks get a timetable instead.
//!
//! D. Grimes and E. Hebrard, "Solving variants of the job shop scheduling problem through
//! conflict-directed search", 2015.

use itertools::Itertools;

use super::timetable::{Task, Timetable};
use crate::base::{Limit, Var};
use crate::cp::{IntVar, Lowering, Side};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::compare::{require_at_most, when};
use crate::kinds::kind::Kind;
use crate::sat::Lit;

const MAX_PAIRED: usize = if cfg!(test) { 2 } else { 256 };

/// The steps that it takes to lower one pair.
const STEPS_FOR_PAIR: usize = 128;

/// Each task is a start and a duration.
#[derive(Debug)]
pub(crate) struct Disjunctive(pub(crate) Vec<[Var; 2]>);

impl Kind for Disjunctive {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.0.iter().flatten())
    }

    fn holds(&self, values: Assignment) -> bool {
        let tasks = self.0.iter().map(|task| task.map(|it| values.of(it)));
        let lasting = tasks.clone().filter(|task| task[1] > 0).sorted_unstable();
        tasks.into_iter().all(|task| task[1] >= 0)
            && lasting.tuple_windows().all(|(a, b)| a[0] + a[1] <= b[0])
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let one = IntVar::constant(1);
        let task = |&[start, duration]: &[Var; 2]| Task {
            start: lowering.var(start),
            duration: lowering.var(duration),
            demand: one,
        };
        let tasks = self.0.iter().map(task).collect_vec();
        if tasks.len() > MAX_PAIRED {
            Timetable::post(tasks, one, lowering);
            return Ok(());
        }
        tasks.iter().for_each(|task| lowering.restrict(task.duration, &(0..).into()));
        for [a, b] in tasks.iter().array_combinations() {
            lowering.spend(STEPS_FOR_PAIR)?;
            let lasts = [a, b].map(|task| lowering.bound_lit(task.duration, Side::Min, 1));
            let first = lowering.new_lit();
            let both_last = lasts.iter().all(|&it| lowering.simplify(it) == Lit::TRUE);
            let second = if both_last { !first } else { lowering.new_lit() };
            lowering.clause([first, second, !lasts[0], !lasts[1]]);
            for (lit, before, after) in [(first, a, b), (second, b, a)] {
                let terms = [(before.start, 1), (before.duration, 1), (after.start, -1)];
                when(lit, lowering, |lowering| require_at_most(terms, 0, lowering));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kinds::harness::check;

    #[test]
    fn matches_brute_force() {
        check(|draw| {
            let starts = draw.few_cells();
            let task = |start| {
                let count = draw.rng.random_range(1..3);
                let durations = (-1..5).sample(&mut draw.rng, count);
                [start, draw.var(durations)]
            };
            Some(Disjunctive(starts.into_iter().map(task).collect()))
        });
    }
}
