//! The constraints that are not lines. Each gets a diagram of its own, once the order is known.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::groups::Groups;
use super::lines::Lines;
use crate::base::{Budget, Connective, Limit, Span, Values};
use crate::kinds::{Compiled, Compiler, Kind};
use crate::model::Problem;

pub(super) struct Tracked<'a> {
    problem: &'a Problem,
    /// By the number of a line among those that bind, the constraint that it stands for.
    constraints: BTreeMap<u32, usize>,
}

impl<'a> Tracked<'a> {
    /// Takes lines that have been narrowed. `None` if a constraint whose cells are all fixed is broken.
    pub(super) fn new(problem: &'a Problem, lines: &Lines) -> Option<Self> {
        let mut constraints = BTreeMap::new();
        if !lines.tracked.is_empty() {
            let binding = lines.lines.iter().positions(|line| line.binding).collect_vec();
            let least = lines.ranges.iter().map(|range| range.0).collect_vec();
            for &(line, index) in &lines.tracked {
                match binding.binary_search(&line) {
                    Ok(number) => _ = constraints.insert(number as u32, index),
                    Err(_) => problem.holds(index, &least).then_some(())?,
                }
            }
        }
        Some(Self { problem, constraints })
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.constraints.is_empty()
    }

    #[inline]
    pub(super) fn has(&self, line: u32) -> bool {
        !self.is_empty() && self.constraints.contains_key(&line)
    }

    /// The diagrams of the constraints on a component, each with its line.
    pub(super) fn compile(
        &self,
        (groups, ranges): (&Groups, &[Span]),
        order: &[u32],
        budget: &mut Budget,
    ) -> Result<Vec<(u32, Compiled)>, Limit> {
        let ranks: BTreeMap<u32, u32> = order.iter().copied().zip(0..).collect();
        let rank_of = &|unknown: usize| ranks[&groups.of[unknown]];
        let values_of =
            &|it: usize| Values::from_sorted(self.problem.domains().of(it).clipped(ranges[it]));
        let compiler = &mut Compiler { rank_of, values_of, budget };
        let lines = order.iter().flat_map(|&group| groups.uses(group as usize)).map(|used| used.0);
        let compile = |line: u32| {
            let index = self.constraints[&line];
            let mut parts = vec![self.problem.with_kind(index, |kind| kind.compile(compiler))?];
            for condition in self.problem.conditions_of(index) {
                parts.push((!condition.clone()).compile(compiler)?);
            }
            let compiled = compiler.join(Connective::Or, parts)?;
            compiler.budget.hold(compiled.mdd.bytes())?;
            Ok((line, compiled))
        };
        lines.filter(|&line| self.has(line)).sorted_unstable().dedup().map(compile).collect()
    }
}
