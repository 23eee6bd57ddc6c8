//! Constraints on tasks in time.

use itertools::Itertools;

use super::builder::{Model, Posted};
use crate::base::{Fault, MAX_MAGNITUDE, Operand, Var};
use crate::kinds::{Cumulative, Disjunctive};

/// # Schedules
///
/// A task runs from its start up to, but not at, its start plus its duration. So one of no duration never
/// runs. These constraints also require durations, demands and capacities not to be negative. A start and
/// a duration must not be able to add up to 2<sup>62</sup>.
impl Model {
    /// Requires that no two tasks run at once. Each is a start and a duration.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (wash, dry) = (model.var(0..=60), model.var(0..=60));
    /// model.disjunctive([(wash, 40), (dry, 25)]);
    /// assert_eq!(model.minimize([wash, dry], &Limits::none())?.into_result()?[wash], 25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn disjunctive(
        &mut self,
        tasks: impl IntoIterator<Item = (impl Into<Operand>, impl Into<Operand>)>,
    ) -> Posted<'_> {
        let tasks = tasks.into_iter().map(|(start, duration)| self.task(start, duration)).collect();
        self.post(Disjunctive(tasks))
    }

    /// Requires the demands of the tasks that run at any one time to add up to at most a capacity. Each
    /// task is a start, a duration and a demand.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// // Three jobs of four hours need two people each, and must end by hour 8.
    /// let mut model = Model::new();
    /// let (starts, people) = (model.grid(1, 3, 0..=4), model.var(0..=9));
    /// model.cumulative(starts.iter().map(|start| (start, 4, 2)), people);
    /// assert_eq!(model.minimize([people], &Limits::none())?.into_result()?.objective(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cumulative(
        &mut self,
        tasks: impl IntoIterator<Item = (impl Into<Operand>, impl Into<Operand>, impl Into<Operand>)>,
        capacity: impl Into<Operand>,
    ) -> Posted<'_> {
        let task = |(start, duration, demand)| {
            let [start, duration] = self.task(start, duration);
            [start, duration, self.operand(demand)]
        };
        let tasks = tasks.into_iter().map(task).collect_vec();
        let capacity = self.operand(capacity);
        self.post(Cumulative { tasks, capacity })
    }

    fn task(&mut self, start: impl Into<Operand>, duration: impl Into<Operand>) -> [Var; 2] {
        let task = [self.operand(start), self.operand(duration)];
        let [start, duration] = task.map(|it| self.domain(it).magnitude());
        if start.saturating_add(duration) > MAX_MAGNITUDE as u64 {
            self.note_fault(Fault::Overflow);
        }
        task
    }
}
