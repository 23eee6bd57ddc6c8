//! Global cardinality: how many cells hold each of several values.
//!
//! Each value has a sum of its own. One more sum says that the counts together cannot exceed the
//! cells, nor fall short of those that have no other value to take.

use itertools::Itertools;

use crate::base::{Goal, Limit, Target, Values, Var};
use crate::cp::Lowering;
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::implied::{Implied, Reading, Strength};
use crate::kinds::kind::{DomainOf, Kind};
use crate::kinds::measure::{meets, target_var};
use crate::kinds::row::Row;
use crate::kinds::sum::lower_sum;

/// The steps that it takes to count one value in one cell.
const STEPS_FOR_TERM: usize = 32;

#[derive(Debug)]
pub(crate) struct Counts {
    pub(crate) cells: Vec<Var>,
    /// No value comes twice.
    pub(crate) targets: Vec<(i64, Target)>,
}

impl Kind for Counts {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.cells.iter().copied().chain(self.targets.iter().filter_map(|it| it.1.var())))
    }

    fn holds(&self, values: Assignment) -> bool {
        let count = |value| self.cells.iter().filter(|&&cell| values.of(cell) == value).count();
        self.targets.iter().all(|(value, target)| meets(target, count(*value) as i64, values))
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let cells = self.cells.iter().map(|&cell| lowering.var(cell)).collect_vec();
        let (all, mut counts) = (cells.len() as i64, Vec::new());
        for (value, target) in &self.targets {
            lowering.spend(STEPS_FOR_TERM * cells.len())?;
            let Some(count) = target_var(target, (0, all), lowering) else { return Ok(()) };
            let holders = cells.iter().map(|&cell| (lowering.equals(cell, *value).into(), 1));
            lower_sum(holders.chain([(count, -1)]).collect(), 0, &0.into(), lowering);
            counts.push((count, 1));
        }
        let listed: Values = self.targets.iter().map(|it| it.0).collect();
        let bound = cells.iter().filter(|&&it| lowering.domain(it).difference(&listed).is_empty());
        lower_sum(counts, 0, &(bound.count() as i64..=all).into(), lowering);
        Ok(())
    }

    fn linear_form(&self, _: DomainOf) -> Option<Vec<Row<'_>>> {
        let row = |(value, Target(goal)): &(i64, Target)| match goal {
            Goal::Among(target) => Some(Row::Count(&self.cells, *value, target.clone())),
            Goal::Equal(_) => None,
        };
        self.targets.iter().map(row).collect()
    }

    fn relaxation(&self, _: DomainOf) -> Vec<Implied> {
        let count = |(value, target): &(i64, Target)| {
            let plus = |sum: Implied, &cell| sum.plus(cell, Reading::Equals(*value), 1);
            Implied {
                strength: Strength::Whole,
                ..self.cells.iter().fold(Implied::meeting(target), plus)
            }
        };
        self.targets.iter().map(count).collect()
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
            let cells = (0..4).map(|_| draw.var(0..=2)).collect_vec();
            let values = draw.rng.random_range(1..=3);
            let target = |value| match draw.rng.random_range(0..6) {
                0 => (value, cells[0].into()),
                1 => (value, draw.var([-1, 1, 2]).into()),
                _ => (value, draw.target(1).into()),
            };
            let targets = (0..values).map(target).collect();
            Some(Counts { cells, targets })
        });
    }
}
