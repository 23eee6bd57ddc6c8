//! What is known of an objective, which all the methods of optimising share.

use itertools::Itertools;
use num_integer::gcd;

use super::alternation::LARGE;
use crate::base::{Budget, Span, merge_terms, term_reach};
use crate::engines::query::{Best, Objective};
use crate::model::Problem;

/// The *cost* is the objective without its constant and its common factor, and is to be least.
pub(super) struct Gap<'g> {
    pub(super) objective: Objective<'g>,
    pub(super) terms: Vec<(usize, i64)>,
    /// What a unit of cost adds to the objective.
    unit: i64,
    /// The costs that the domains allow.
    pub(super) reach: Span,
    /// The costs that a better solution could have.
    pub(super) least: i64,
    pub(super) most: i64,
    pub(super) best: &'g mut Option<Best>,
    /// Whether the problem is only a neighbourhood of the one that was asked about.
    pub(super) is_local: bool,
    /// The share of the time that the relaxation has earned.
    pub(super) linear_share: u64,
}

impl<'g> Gap<'g> {
    pub(super) fn new(
        problem: &Problem,
        objective: Objective<'g>,
        best: &'g mut Option<Best>,
    ) -> Self {
        let mut terms = objective.linear.terms().collect_vec();
        merge_terms(&mut terms);
        let unit = objective.sense.sign() * terms.iter().fold(0, |it, term| gcd(it, term.1)).max(1);
        let (mut least, mut most) = (0, 0);
        for (unknown, weight) in &mut terms {
            *weight /= unit;
            let hull = problem.domains().of(*unknown).hull().unwrap_or_default();
            let (low, high) = term_reach(*weight, hull);
            (least, most) = (least + low, most + high);
        }
        let reach = (least, most);
        let mut gap = Self {
            objective,
            terms,
            unit,
            reach,
            least,
            most,
            best,
            is_local: false,
            linear_share: LARGE,
        };
        gap.most = gap.best.as_ref().map_or(most, |best| gap.cost_at(best.objective) - 1);
        gap
    }

    pub(super) fn cost_at(&self, objective: i64) -> i64 {
        (objective - self.objective.linear.constant) / self.unit
    }

    /// Takes note that no better solution costs less.
    pub(super) fn raise(&mut self, least: i64, budget: &mut Budget) {
        self.least = self.least.max(least).min(self.most + 1);
        if !self.is_local && self.least <= self.reach.1 {
            budget.progress.bound = Some(self.objective.linear.constant + self.unit * self.least);
        }
    }

    /// Takes a solution, if it is better.
    pub(super) fn improve(&mut self, values: Vec<i64>, budget: &mut Budget) {
        let cost = self.cost_at(self.objective.linear.value(&values));
        if cost <= self.most {
            (self.most, *self.best) =
                (cost - 1, Some(Best::reported(values, self.objective, budget)));
        }
    }
}
