//! Branching on cardinalities: how many lines lie above each wide gap, before deciding which.
//!
//! Where lines are nearly alike, the flow relaxation spreads a few high lines thinly over all of
//! them, and branching on one line only moves the violation to the next. So each wide gap gets a
//! [`Threshold`], with a variable that counts the lines above it. At every node, each valid
//! [`inequality`] is propagated to narrow those counts, the lines and the total.

mod inequality;
mod separable;

use std::cmp::Reverse;

use self::inequality::{GaleRyser, Inequality, Propagator};
use super::branching::{Decision, Strategy, Violation};
use super::state::State;
use super::table::Table;
use super::threshold::{self, Side, Threshold};
use crate::base::{Budget, Limit, Span};
use crate::engines::flow::reduction::Reduction;

/// The most nodes in a row at which an unproductive inequality is skipped.
const MAX_SKIPS: u32 = 256;

pub(super) struct Cardinality<'a> {
    propagator: Propagator<'a>,
    schedule: Vec<Scheduled>,
}

/// An inequality, with the back-off that decides at which nodes it is propagated.
struct Scheduled {
    inequality: Inequality,
    /// At how many nodes in a row it has narrowed nothing.
    idle: u32,
    /// How many more nodes skip it.
    skips: u32,
    is_on: bool,
}

impl<'a> Cardinality<'a> {
    /// `None` if there is no threshold, or an inequality could overflow.
    pub(super) fn new(table: &'a Table, reduction: &Reduction, state: &State) -> Option<Self> {
        let propagator = Propagator::new(table, reduction, state)?;
        let entry = |inequality| Scheduled { inequality, idle: 0, skips: 0, is_on: true };
        Some(Self { schedule: propagator.inequalities().map(entry).collect(), propagator })
    }

    /// How many of a family's lines are above its widest gap, if that is decided.
    pub(super) fn fixed_count(&self, family: usize) -> Option<i64> {
        let (least, most) = threshold::widest(&self.propagator.thresholds, family)?.count;
        (least == most).then_some(least)
    }
}

impl Strategy for Cardinality<'_> {
    /// Propagates the inequalities to a fixpoint.
    fn bound(
        &mut self,
        state: &mut State,
        is_root: bool,
        budget: &mut Budget,
    ) -> Result<Option<i64>, Limit> {
        let Self { propagator, schedule } = self;
        if propagator.refresh(state.network).is_none() {
            return Ok(None);
        }
        schedule.iter_mut().for_each(|entry| entry.begin(is_root));
        let (mut index, mut quiet) = (0, 0);
        while quiet < schedule.len() {
            quiet += 1;
            if schedule[index].is_on {
                let found = propagator.propagate(schedule[index].inequality, state.network);
                budget.spend(std::mem::take(&mut propagator.steps) as u64)?;
                if found != Some(false) {
                    (schedule[index].idle, schedule[index].skips, quiet) = (0, 0, 0);
                }
                if found.is_none() {
                    return Ok(None);
                }
            }
            index = (index + 1) % schedule.len();
        }
        Ok(Some(i64::MIN))
    }

    /// Takes the threshold with the widest gap, and bisects its count before it branches on a line.
    fn branch(&mut self, state: &State, violation: &Violation) -> Option<[Decision; 2]> {
        // The side that the fewest open lines can join, and how many can.
        let fewest = |threshold: &Threshold| {
            let [low, high] = [Side::Low, Side::High].map(|side| (threshold.joining(side).1, side));
            if high.0 < low.0 { high } else { low }
        };
        let width = violation.gap.1 - violation.gap.0;
        let is_wide = |it: &Threshold| it.open_lines() > 0 && it.widest_gap >= width;
        let priority =
            |it: &Threshold| (Reverse(it.widest_gap), it.count.0 == it.count.1, fewest(it).0);
        let wide = self.propagator.thresholds.iter().enumerate().filter(|it| is_wide(it.1));
        let (index, threshold) = wide.min_by_key(|it| priority(it.1))?;
        let (least, most) = threshold.count;
        if least < most {
            let middle = least + (most - least) / 2;
            let (fewer, more) = ((least, middle), (middle + 1, most));
            let order =
                if state.objective.maximizes_edge() { [more, fewer] } else { [fewer, more] };
            return Some(order.map(|count| Decision::Count(index, count)));
        }
        // Take the line that adds least to the Gale-Ryser inequality by joining that side.
        let side = fewest(threshold).1;
        self.propagator.load(Inequality::GaleRyser(GaleRyser::plain(index, side)));
        let Propagator { table, thresholds, terms, .. } = &self.propagator;
        let (threshold, increments) =
            (&thresholds[index], terms.selections[index].increments.iter());
        let line = if side == Side::High { increments.min() } else { increments.max() }?.1;
        let (gap, line) = (threshold.gaps[line], &table.lines[threshold.family][line]);
        Some(Decision::across(state.index_of(line.edge?)?, line.on_edge(gap), side == Side::High))
    }

    fn counts(&self) -> Vec<Span> {
        self.propagator.thresholds.iter().map(|threshold| threshold.count).collect()
    }

    fn set_counts(&mut self, counts: &[Span]) {
        self.propagator.thresholds.iter_mut().zip(counts).for_each(|(it, &count)| it.count = count);
    }
}

impl Scheduled {
    /// Decides whether to propagate it at this node. The longer it is idle, the more it skips.
    fn begin(&mut self, is_root: bool) {
        self.is_on =
            is_root || self.skips == 0 || matches!(self.inequality, Inequality::Total { .. });
        if self.is_on {
            self.idle = (self.idle + 1).min(MAX_SKIPS);
            self.skips = (self.idle / 4).pow(2).min(MAX_SKIPS);
        } else {
            self.skips -= 1;
        }
    }
}
