//! A lower bound on a separable sum over lines, given how many are above each threshold.
//!
//! A line's term is written as its value on the lowest side that it can take, plus an *increment*
//! for each threshold that it is above. Each threshold then selects its smallest increments. This
//! ignores that a line above one threshold is above all lower ones, which only weakens the bound.

use crate::base::Span;
use crate::engines::flow::gaps::threshold::{Side, Threshold};

#[derive(Default)]
pub(super) struct SeparableSum {
    pub(super) sum: i64,
    pub(super) selections: Vec<Selection>,
}

/// One threshold's part of the sum: a choice of which open lines are above it.
#[derive(Clone, Default)]
pub(super) struct Selection {
    /// Each open line's increment, with the line. After `minimize`, the smallest come first.
    pub(super) increments: Vec<(i64, usize)>,
    /// How many increments may be selected, and how many the minimum selects.
    allowed: (usize, usize),
    taken: usize,
}

impl SeparableSum {
    pub(super) fn clear(&mut self, thresholds: usize) {
        self.sum = 0;
        self.selections.resize(thresholds, Selection::default());
        self.selections.iter_mut().for_each(|selection| selection.increments.clear());
    }

    /// Adds a term for each line of a family. Between thresholds, it must be monotone in the flow.
    pub(super) fn add(
        &mut self,
        thresholds: &[Threshold],
        family: usize,
        spans: &[Span],
        term: impl Fn(usize, i64) -> i64,
    ) {
        let start = |family| thresholds.partition_point(|it| it.family < family);
        let own = start(family)..start(family + 1);
        let (thresholds, selections) = (&thresholds[own.clone()], &mut self.selections[own]);
        for (line, &(least, most)) in spans.iter().enumerate() {
            let between = |low: i64, high: i64| term(line, low).min(term(line, high));
            let all = thresholds.iter().zip(&mut *selections);
            let mut open = all.filter(|it| it.0.sides[line] == Side::Open).peekable();
            let end = |next: Option<&(&Threshold, _)>| next.map_or(most, |it| it.0.gaps[line].0);
            let mut below = between(least, end(open.peek()));
            self.sum += below;
            while let Some((threshold, selection)) = open.next() {
                let above = between(threshold.gaps[line].1, end(open.peek()));
                selection.increments.push((above - below, line));
                below = above;
            }
        }
    }

    /// Adds the increments that make the sum least, and returns the steps taken.
    pub(super) fn minimize(&mut self, thresholds: &[Threshold]) -> usize {
        for (selection, threshold) in self.selections.iter_mut().zip(thresholds) {
            let (least, most) = if selection.increments.is_empty() {
                (0, 0)
            } else {
                threshold.joining(Side::High)
            };
            let increments = &mut selection.increments;
            increments.sort_unstable_by_key(|it| it.0);
            selection.allowed = (least as usize, most as usize);
            selection.taken =
                increments.partition_point(|it| it.0 < 0).clamp(least as usize, most as usize);
            self.sum += increments[..selection.taken].iter().map(|it| it.0).sum::<i64>();
        }
        self.selections.iter().map(|selection| 5 * selection.increments.len()).sum()
    }
}

impl Selection {
    /// How far each bound of the count moves inwards, if the sum may grow by at most `slack`.
    pub(super) fn narrowing(&self, slack: i64) -> Span {
        let beyond = |increments: &mut dyn ExactSizeIterator<Item = i64>| {
            let (all, mut cost) = (increments.len(), 0);
            let affordable = increments.take_while(|increment| {
                cost += increment;
                cost <= slack
            });
            (all - affordable.count()) as i64
        };
        let fewer = &self.increments[self.allowed.0..self.taken];
        let more = &self.increments[self.taken..self.allowed.1];
        (beyond(&mut fewer.iter().rev().map(|it| -it.0)), beyond(&mut more.iter().map(|it| it.0)))
    }

    /// The lines that must keep their side in the minimum, if the sum may grow by at most `slack`.
    pub(super) fn forced(&self, slack: i64) -> impl Iterator<Item = (usize, Side)> {
        let (high, low) = self.increments.split_at(self.taken);
        // Moving a line across either changes the count, or swaps it with the cheapest line there.
        let alone = |may: bool| may.then_some(0).into_iter();
        let added = alone(self.taken > self.allowed.0).chain(low.first().map(|it| it.0)).min();
        let saved = alone(self.taken < self.allowed.1).chain(high.last().map(|it| it.0)).max();
        let high = high.iter().take_while(move |it| added.is_none_or(|added| added - it.0 > slack));
        let low =
            low.iter().rev().take_while(move |it| saved.is_none_or(|saved| it.0 - saved > slack));
        high.map(|it| (it.1, Side::High)).chain(low.map(|it| (it.1, Side::Low)))
    }
}
