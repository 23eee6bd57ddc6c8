//! A choice of one run for each line, judged by a few cuts in place of a flow.
//!
//! The cut that matters most puts the high lines of one family with the low lines of the other, and
//! is improved by moving single lines across. That takes a few sums over the lines, which are kept
//! up to date in time proportional to the cells of a line that changes. Other cuts are learnt from
//! choices that turned out to have no flow.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::base::Span;
use crate::engines::flow::gaps::split::{Role, Split};
use crate::engines::flow::gaps::threshold::Links;

/// The most learnt cuts that are kept. The oldest goes first.
const MAX_LEARNT: usize = 32;

pub(super) struct Cuts<'a> {
    pub(super) split: &'a Split<'a>,
    pub(super) lines: [Vec<Placed>; 2],
    /// For each family, the sums over its low lines and over its high ones.
    sums: [[Sums; 2]; 2],
    /// For each line, the capacity that it shares with most of the lines across it.
    usual: [Vec<i64>; 2],
    /// For each line, the lines across it that share another capacity with it, and the difference.
    unusual: [Links; 2],
    /// For each family, how many more lines are high than the usual capacities have been counted for.
    unsettled: [i64; 2],
    learnt: VecDeque<Learnt>,
    /// Work that has not yet been charged to the budget.
    pub(super) steps: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Placed {
    pub(super) run: usize,
    pub(super) is_high: bool,
    pub(super) flows: Span,
    /// The capacity that it shares with the high lines of the other family.
    pub(super) shared: i64,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    least: i64,
    most: i64,
    /// What the lines must put in the other family's low lines.
    overflow: i64,
    /// What they can take from its high lines.
    intake: i64,
}

struct Learnt {
    roles: [Vec<Role>; 2],
    excess: i64,
}

impl<'a> Cuts<'a> {
    /// Starts with every line in its lowest run.
    pub(super) fn new(split: &'a Split) -> Self {
        let lines = split.lines.each_ref().map(|lines| vec![Placed::default(); lines.len()]);
        let usual = [0, 1].map(|family| {
            let across = split.lines[1 - family].len();
            split.links[family].iter().map(|links| majority(links, across)).collect_vec()
        });
        let unusual = [0, 1].map(|family| differences(&split.links[family], &usual[1 - family]));
        let (sums, unsettled, learnt) = Default::default();
        let mut this = Self { split, lines, sums, usual, unusual, unsettled, learnt, steps: 0 };
        for family in 0..2 {
            (0..split.lines[family].len()).for_each(|line| this.place(family, line, 0));
        }
        this.settle();
        this
    }

    /// Puts a line in a run. The cuts are right again after [`settle`](Self::settle).
    pub(super) fn place(&mut self, family: usize, line: usize, run: usize) {
        let (choice, old) = (&self.split.lines[family][line], self.lines[family][line]);
        let new = Placed { run, is_high: run >= choice.lows, flows: choice.runs[run], ..old };
        self.lines[family][line] = new;
        self.sums[family][usize::from(old.is_high)].add(old, -1);
        self.sums[family][usize::from(new.is_high)].add(new, 1);
        for cut in &mut self.learnt {
            let role = cut.roles[family][line];
            cut.excess += load(role, new.flows) - load(role, old.flows);
        }
        self.steps += 8 + 2 * self.learnt.len();
        let sign = i64::from(new.is_high) - i64::from(old.is_high);
        if sign != 0 {
            let (others, sums) = (&mut self.lines[1 - family], &mut self.sums[1 - family]);
            for &(other, difference) in &self.unusual[family][line] {
                others[other].share(sign * difference, sums);
            }
            self.unsettled[family] += sign;
            self.steps += self.unusual[family][line].len();
        }
    }

    /// Counts the usual capacities, which is no work if lines have only swapped sides.
    pub(super) fn settle(&mut self) {
        for (own, other) in [(0, 1), (1, 0)] {
            let highs = std::mem::take(&mut self.unsettled[other]);
            if highs != 0 {
                for (line, usual) in
                    self.lines[own].iter_mut().zip(&self.usual[own]).filter(|it| *it.1 > 0)
                {
                    line.share(highs * usual, &mut self.sums[own]);
                }
                self.steps += self.lines[own].len();
            }
        }
    }

    /// Takes note of a cut that the current runs overload.
    pub(super) fn learn(&mut self, roles: [Vec<Role>; 2], excess: i64) {
        self.learnt.truncate(MAX_LEARNT - 1);
        self.learnt.push_front(Learnt { roles, excess });
    }

    /// The lines' roles in the last cut that was learnt, if it is still overloaded.
    pub(super) fn last_overloaded(&self) -> Option<&[Vec<Role>; 2]> {
        self.learnt.front().filter(|cut| cut.excess > 0).map(|cut| &cut.roles)
    }

    /// By how much the learnt cuts are overloaded, in all.
    pub(super) fn learnt_excess(&self) -> i64 {
        self.learnt.iter().map(|cut| cut.excess.max(0)).sum()
    }

    /// A lower bound on how much more some lines of a family must carry than the other can take.
    pub(super) fn excess(&self, family: usize) -> i64 {
        let ([own_low, own_high], [low, high]) = (self.sums[family], self.sums[1 - family]);
        (own_high.overflow - low.intake)
            .max(own_high.overflow + own_low.overflow - low.most)
            .max(own_high.least - low.intake - high.intake)
            .max(own_high.least + own_low.least - low.most - high.most)
    }

    /// A lower bound on the total, by way of one family.
    pub(super) fn total(&self, family: usize) -> i64 {
        let ([own_low, own_high], [_, high]) = (self.sums[family], self.sums[1 - family]);
        (own_low.overflow + own_high.overflow + high.least).max(own_low.least + own_high.least)
    }
}

/// The widest of some links, if most of the lines across have one like it, or else 0.
fn majority(links: &[(usize, i64)], across: usize) -> i64 {
    let widest = links.iter().map(|link| link.1).max().unwrap_or(0);
    if 2 * links.iter().filter(|link| link.1 == widest).count() > across { widest } else { 0 }
}

/// Each line's links, less the usual capacities of the lines across it.
fn differences(links: &Links, usual: &[i64]) -> Links {
    let negated = usual.iter().map(|it| -it).enumerate().filter(|it| it.1 != 0).collect_vec();
    let less_usual = |links: &Vec<(usize, i64)>| {
        let pairs = links.iter().merge_join_by(&negated, |a, b| a.0.cmp(&b.0));
        let sums =
            pairs.map(|pair| pair.map_any(|&it| it, |&it| it).reduce(|a, b| (a.0, a.1 + b.1)));
        sums.filter(|link| link.1 != 0).collect()
    };
    links.iter().map(less_usual).collect()
}

/// What a line adds to a learnt cut's excess, apart from a constant.
fn load(role: Role, (least, most): Span) -> i64 {
    match role {
        Role::Apart => 0,
        Role::Takes(limit) => -most.min(limit),
        Role::Gives(limit) => least.max(limit),
    }
}

impl Placed {
    /// Adds to what it shares, and keeps its family's sums up to date.
    fn share(&mut self, more: i64, sums: &mut [Sums; 2]) {
        let (before, sums) = (*self, &mut sums[usize::from(self.is_high)]);
        self.shared += more;
        sums.overflow += self.overflow() - before.overflow();
        sums.intake += self.intake() - before.intake();
    }

    fn overflow(&self) -> i64 {
        (self.flows.0 - self.shared).max(0)
    }

    fn intake(&self) -> i64 {
        self.flows.1.min(self.shared)
    }
}

impl Sums {
    fn add(&mut self, line: Placed, sign: i64) {
        self.least += sign * line.flows.0;
        self.most += sign * line.flows.1;
        self.overflow += sign * line.overflow();
        self.intake += sign * line.intake();
    }
}
