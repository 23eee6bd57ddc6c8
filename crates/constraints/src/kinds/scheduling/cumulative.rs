//! The tasks that run at any one time demand no more than a capacity.

use itertools::Itertools;

use super::timetable::{Task, Timetable};
use crate::base::{Limit, Var};
use crate::cp::Lowering;
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::kind::Kind;

#[derive(Debug)]
pub(crate) struct Cumulative {
    /// Each is a start, a duration and a demand.
    pub(crate) tasks: Vec<[Var; 3]>,
    pub(crate) capacity: Var,
}

impl Kind for Cumulative {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.tasks.iter().flatten().chain([&self.capacity]))
    }

    fn holds(&self, values: Assignment) -> bool {
        let tasks = self.tasks.iter().map(|task| task.map(|it| values.of(it))).collect_vec();
        let load = |time: i64| {
            let running =
                tasks.iter().filter(|[start, length, _]| (*start..start + length).contains(&time));
            running.map(|task| i128::from(task[2])).sum::<i128>()
        };
        let capacity = values.of(self.capacity);
        capacity >= 0
            && tasks.iter().all(|&[start, length, demand]| {
                length >= 0 && demand >= 0 && load(start) <= capacity.into()
            })
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let task = |task: &[Var; 3]| {
            let [start, duration, demand] = task.map(|it| lowering.var(it));
            Task { start, duration, demand }
        };
        let tasks = self.tasks.iter().map(task).collect();
        Timetable::post(tasks, lowering.var(self.capacity), lowering);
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
            let (count, step) =
                (draw.rng.random_range(1..4), *[1, 1, 40].choose(&mut draw.rng).unwrap());
            let mut number = |values: &[i64], step: i64, most: usize| {
                let count = draw.rng.random_range(1..=most);
                let domain = values.sample(&mut draw.rng, count).map(|it| it * step).collect_vec();
                draw.var(domain)
            };
            let mut tasks = Vec::new();
            for at in 0..count {
                let start = number(&[-1, 0, 1, 2, 3], step, 4);
                let duration = number(&[-1, 0, 2, 3, 3, 4, 5], step, if at == 0 { 3 } else { 1 });
                tasks.push([
                    start,
                    duration,
                    number(&[0, 1, 2, 3], 1, if at == 1 { 3 } else { 1 }),
                ]);
            }
            let capacity = if step > 1 { number(&[-1, 2, 3, 4], 1, 2) } else { tasks[0][0] };
            Some(Cumulative { tasks, capacity })
        });
    }
}
