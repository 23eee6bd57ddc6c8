//! Valid inequalities from the Gale-Ryser condition, and their propagation.
//!
//! Take the lines that are below a threshold. A line that crosses them leaves at most its slack
//! unfilled, so it fills the rest of the capacity that it shares with them. Summed over the
//! crossing lines, that must fit in the flows of the low lines:
//!
//! ```text
//! Σ max(0, shared − slack)  ≤  Σ flow
//! ```
//!
//! The same holds for the high lines, with flow and slack swapped. Which lines are low is not
//! known, but their number bounds what each crossing line shares with them. Either sum can also be
//! rewritten by way of the total, which is equivalent for exact flows but gives different bounds.
//!
//! H. J. Ryser, "Combinatorial properties of matrices of zeros and ones", 1957.

use itertools::iproduct;

use super::separable::SeparableSum;
use crate::base::Span;
use crate::engines::flow::gaps::state::State;
use crate::engines::flow::gaps::table::{Line, Table};
use crate::engines::flow::gaps::threshold::{self, Links, Side, Threshold};
use crate::engines::flow::reduction::Reduction;
use crate::engines::flow::trailed::TrailedNetwork;

/// No sum in an inequality exceeds this many times a family's lines times the total's width.
const HEADROOM: i64 = 32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Inequality {
    /// A family's lines add up to at most (1) or at least (-1) the total.
    Total {
        family: usize,
        sign: i64,
    },
    GaleRyser(GaleRyser),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GaleRyser {
    threshold: usize,
    side: Side,
    /// How to bound what a crossing line shares with the open lines that join the side. If set, an
    /// *active* line is assumed to cross them all at its widest link, and each of their terms is
    /// corrected by the overestimate. If not, every line is assumed to share as little as it can.
    corrections: bool,
    /// For the threshold's family and the other, whether to rewrite its sum by way of the total.
    by_total: [bool; 2],
}

impl GaleRyser {
    pub(super) fn plain(threshold: usize, side: Side) -> Self {
        Self { threshold, side, corrections: true, by_total: [false; 2] }
    }
}

/// For one side of a threshold, the active crossing lines and the corrections that they cause.
struct Corrections {
    active: Vec<bool>,
    /// The sum of the active lines' widest links, and each own line's actual links to those lines.
    assumed: i64,
    actual: Vec<i64>,
}

pub(super) struct Propagator<'a> {
    pub(super) table: &'a Table,
    links: [Links; 2],
    /// The current bounds of the lines.
    spans: [Vec<Span>; 2],
    /// The thresholds of the first family and then those of the second, each lowest first.
    pub(super) thresholds: Vec<Threshold>,
    corrections: Vec<[Corrections; 2]>,
    /// The terms of the inequality that was loaded last.
    pub(super) terms: SeparableSum,
    /// Work that has not yet been charged to the budget.
    pub(super) steps: usize,
}

impl<'a> Propagator<'a> {
    pub(super) fn new(table: &'a Table, reduction: &Reduction, state: &State) -> Option<Self> {
        let most_lines = table.lines[0].len().max(table.lines[1].len()) as i64;
        table.total.width.checked_mul(HEADROOM * most_lines)?;
        let spans = |lines: &[Line]| {
            lines.iter().map(|it| it.span(state.network)).collect::<Option<Vec<_>>>()
        };
        let spans = [spans(&table.lines[0])?, spans(&table.lines[1])?];
        let links = [0, 1].map(|family| threshold::links(table, family));
        let of_family =
            |own| threshold::of_family(table, own, &spans[own], &links[1 - own], reduction);
        let thresholds: Vec<Threshold> = (0..2).flat_map(of_family).collect();
        let none = |it: &Threshold| {
            let (active, actual) = (vec![false; it.shared.len()], vec![0; it.gaps.len()]);
            Corrections { active, assumed: 0, actual }
        };
        let corrections = thresholds.iter().map(|it| [none(it), none(it)]).collect();
        let (terms, is_useful) = (SeparableSum::default(), !thresholds.is_empty());
        is_useful.then_some(Self { table, links, spans, thresholds, corrections, terms, steps: 0 })
    }

    pub(super) fn inequalities(&self) -> impl Iterator<Item = Inequality> {
        let (both, sides) = ([true, false], [Side::Low, Side::High]);
        let totals =
            iproduct!(0..2, [1, -1]).map(|(family, sign)| Inequality::Total { family, sign });
        let variants = iproduct!(0..self.thresholds.len(), sides, both, both, both);
        totals.chain(variants.map(|(threshold, side, corrections, own, other)| {
            let by_total = [own, other];
            Inequality::GaleRyser(GaleRyser { threshold, side, corrections, by_total })
        }))
    }

    /// Brings the thresholds up to date with the network. `None` if a count or a line has no value.
    pub(super) fn refresh(&mut self, network: &TrailedNetwork) -> Option<()> {
        for (spans, lines) in self.spans.iter_mut().zip(&self.table.lines) {
            for (span, line) in spans.iter_mut().zip(lines) {
                *span = line.span(network)?;
            }
            self.steps += 3 * lines.len();
        }
        for threshold in &mut self.thresholds {
            self.steps +=
                threshold.refresh(&self.spans[threshold.family], &self.links[threshold.family]);
        }
        // A line above one threshold is above all lower ones, so counts fall as thresholds rise.
        for thresholds in self.thresholds.chunk_by_mut(|a, b| a.family == b.family) {
            let (mut least, mut most) = (0, i64::MAX);
            for threshold in thresholds.iter_mut() {
                most = most.min(threshold.count.1);
                threshold.count.1 = most;
            }
            for threshold in thresholds.iter_mut().rev() {
                least = least.max(threshold.count.0);
                threshold.count.0 = least;
            }
        }
        self.thresholds.iter().all(|threshold| threshold.count.0 <= threshold.count.1).then_some(())
    }

    /// Narrows the total, the counts and the lines by one inequality, and says whether anything
    /// changed. `None` on a conflict.
    pub(super) fn propagate(
        &mut self,
        inequality: Inequality,
        network: &mut TrailedNetwork,
    ) -> Option<bool> {
        let weight = self.load(inequality);
        let lines = self.spans[0].len() + self.spans[1].len();
        self.steps += self.terms.minimize(&self.thresholds) + 3 * lines;
        let (total, sum, mark) = (&self.table.total, self.terms.sum, network.mark());
        let (least, most) = total.span(network)?;
        let slack = -sum - (weight * least).min(weight * most);
        let totals = match weight {
            1 => (0, -sum),
            -1 => (sum, i64::MAX),
            _ => (0, i64::MAX),
        };
        (slack >= 0 && total.narrow(network, totals)).then_some(())?;
        let mut is_narrowed = false;
        for (threshold, selection) in self.thresholds.iter_mut().zip(&self.terms.selections) {
            let (up, down) = selection.narrowing(slack);
            threshold.count = (threshold.count.0 + up, threshold.count.1 - down);
            is_narrowed |= up + down > 0;
            for (line, side) in selection.forced(slack) {
                let flows = threshold.flows(line, side);
                self.table.lines[threshold.family][line].narrow(network, flows).then_some(())?;
            }
        }
        let is_changed = is_narrowed || network.mark() > mark;
        if is_changed { self.refresh(network).map(|()| true) } else { Some(false) }
    }

    /// Loads an inequality into `terms`. It states that their sum, plus the total times the
    /// returned weight, is at most zero.
    pub(super) fn load(&mut self, inequality: Inequality) -> i64 {
        self.terms.clear(self.thresholds.len());
        match inequality {
            Inequality::Total { family, sign } => {
                let term = |_, flow| sign * flow;
                self.terms.add(&self.thresholds, family, &self.spans[family], term);
                -sign
            }
            Inequality::GaleRyser(inequality) => self.load_gale_ryser(inequality),
        }
    }

    fn load_gale_ryser(&mut self, form: GaleRyser) -> i64 {
        let (threshold, is_low) = (&self.thresholds[form.threshold], form.side == Side::Low);
        let (own, other) = (threshold.family, 1 - threshold.family);
        let [own_weight, other_weight] =
            form.by_total.map(|by| i64::from(by) * if is_low { 1 } else { -1 });
        // A line's flow is `used` and the rest of its width is `slack`. On the high side they swap.
        let used = |family: usize, line: usize, flow: i64| {
            if is_low { flow } else { self.table.lines[family][line].width - flow }
        };
        let slack =
            |line: usize, flow| self.table.lines[other][line].width - used(other, line, flow);

        let joining = threshold.joining(form.side).0;
        // The capacity shared with the side: the most possible for an active line, else the least.
        let shared = |line: usize, is_active: bool| {
            let (shared, widest) = (threshold.shared[line], threshold.widest_links[line]);
            let unavoidable =
                shared[Side::Open as usize] - widest * (threshold.open_lines() - joining);
            shared[form.side as usize]
                + if is_active { widest * joining } else { unavoidable.max(0) }
        };
        let corrections = &mut self.corrections[form.threshold][usize::from(is_low)];
        if form.corrections {
            // A line is active if that makes its term greater.
            for (line, &(least, most)) in self.spans[other].iter().enumerate() {
                let least_slack = slack(line, least).min(slack(line, most));
                let is_active = shared(line, true) > shared(line, false).max(least_slack);
                if std::mem::replace(&mut corrections.active[line], is_active) != is_active {
                    let (links, sign) = (&self.links[other][line], if is_active { 1 } else { -1 });
                    corrections.assumed += sign * threshold.widest_links[line];
                    links.iter().for_each(|link| corrections.actual[link.0] += sign * link.1);
                    self.steps += links.len();
                }
            }
        }

        self.terms.add(&self.thresholds, own, &self.spans[own], |line, flow| {
            let is_corrected = form.corrections && threshold.sides[line] == Side::Open;
            let correction =
                if is_corrected { corrections.assumed - corrections.actual[line] } else { 0 };
            let is_on_side = (flow <= threshold.gaps[line].0) == is_low;
            own_weight * flow - if is_on_side { used(own, line, flow) + correction } else { 0 }
        });
        self.terms.add(&self.thresholds, other, &self.spans[other], |line, flow| {
            let shared = shared(line, form.corrections && corrections.active[line]);
            (shared - slack(line, flow)).max(0) - other_weight * flow
        });
        other_weight - own_weight
    }
}
