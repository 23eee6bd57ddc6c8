//! A table whose total is the objective, with each family split at its widest gap.
//!
//! Flows are mirrored if the total is maximised, so that a line is always better low than high.

use std::ops::Range;

use flowcore::Overload;
use itertools::Itertools;

use super::branching::Decision;
use super::objective::Objective;
use super::state::State;
use super::table::{Line, Table};
use super::threshold::{self, Links};
use crate::base::Span;
use crate::engines::flow::reduction::Reduction;
use crate::engines::flow::trailed::TrailedNetwork;

/// No sum over the lines exceeds this many times the total's width times both families' lines.
const HEADROOM: i64 = 64;

pub(super) struct Split<'a> {
    table: &'a Table,
    is_mirrored: bool,
    pub(super) lines: [Vec<Choice>; 2],
    pub(super) links: [Links; 2],
}

/// The runs that a line can still take, lowest first.
pub(super) struct Choice {
    pub(super) runs: Vec<Span>,
    /// How many of them are low.
    pub(super) lows: usize,
    pub(super) width: i64,
}

/// What a line's flow does for an overloaded set. Past the given flow, the line would move across
/// the cut, and the overload would stay.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Apart,
    /// More flow relieves the set.
    Takes(i64),
    /// Less flow does.
    Gives(i64),
}

impl<'a> Split<'a> {
    /// `None` if the objective is another, a family has no threshold, or a sum could overflow.
    pub(super) fn new(table: &'a Table, reduction: &Reduction, state: &State) -> Option<Self> {
        let Objective::Edge((edge, _), _) = state.objective else { return None };
        (edge == reduction.back_edge()).then_some(())?;
        let [rows, cols] = table.lines.each_ref().map(|lines| lines.len() as i64);
        table.total.width.checked_mul(HEADROOM * rows)?.checked_mul(cols)?;
        let is_mirrored = state.objective.maximizes_edge();
        let links = [0, 1].map(|family| threshold::links(table, family));
        let choices = |family: usize| {
            let lines = &table.lines[family];
            let spans: Vec<_> =
                lines.iter().map(|it| it.span(state.network)).collect::<Option<_>>()?;
            let all = threshold::of_family(table, family, &spans, &links[1 - family], reduction);
            let widest = threshold::widest(&all, family)?;
            let choice = |((line, span), gap)| Choice::new(line, span, gap, is_mirrored);
            Some(lines.iter().zip(spans).zip(widest.gaps.iter().copied()).map(choice).collect())
        };
        Some(Self { table, is_mirrored, lines: [choices(0)?, choices(1)?], links })
    }

    /// The least and the greatest total that the network's bounds allow, if there is any.
    pub(super) fn totals(&self, network: &TrailedNetwork) -> Option<Span> {
        let total = &self.table.total;
        Some(mirrored_if(self.is_mirrored, total.span(network)?, total.width))
    }

    /// Keeps the total from being less than this, and says whether any remains.
    pub(super) fn raise_total(&self, network: &mut TrailedNetwork, least: i64) -> bool {
        let total = &self.table.total;
        least <= total.width
            && total
                .narrow(network, mirrored_if(self.is_mirrored, (least, total.width), total.width))
    }

    /// The capacity that a line shares with the lines that must be high.
    pub(super) fn forced(&self, family: usize, line: usize) -> i64 {
        let links = self.links[family][line].iter();
        links.filter(|link| self.lines[1 - family][link.0].lows == 0).map(|link| link.1).sum()
    }

    /// How many of a family's open lines are high, if so many lines are above its threshold.
    pub(super) fn open_highs(&self, family: usize, above: i64) -> i64 {
        let lines = &self.lines[family];
        let highs = if self.is_mirrored { lines.len() as i64 - above } else { above };
        highs - lines.iter().filter(|it| it.lows == 0).count() as i64
    }

    /// The runs of a line that the network's bounds allow.
    pub(super) fn runs_left(
        &self,
        network: &TrailedNetwork,
        family: usize,
        line: usize,
    ) -> Range<usize> {
        let Choice { runs, width, .. } = &self.lines[family][line];
        let Some(span) = self.table.lines[family][line].span(network) else { return 0..0 };
        let (low, high) = mirrored_if(self.is_mirrored, span, *width);
        runs.partition_point(|run| run.1 < low)..runs.partition_point(|run| run.0 <= high)
    }

    /// Keeps a line within an interval, and says whether any flow remains.
    pub(super) fn narrow(
        &self,
        network: &mut TrailedNetwork,
        family: usize,
        line: usize,
        flows: Span,
    ) -> bool {
        let line = &self.table.lines[family][line];
        line.narrow(network, mirrored_if(self.is_mirrored, flows, line.width))
    }

    /// The two sides of the gap below a line's run in the order to try them, if the network's
    /// bounds allow both.
    pub(super) fn decisions(
        &self,
        state: &State,
        (family, line, run): (usize, usize, usize),
        above_first: bool,
    ) -> Option<[Decision; 2]> {
        let (runs, left) =
            (&self.lines[family][line].runs, self.runs_left(state.network, family, line));
        (left.start < run && run < left.end).then_some(())?;
        let gap = (runs[run - 1].1, runs[run].0);
        let line = &self.table.lines[family][line];
        let gap = line.on_edge(mirrored_if(self.is_mirrored, gap, line.width));
        Some(Decision::across(state.index_of(line.edge?)?, gap, above_first != self.is_mirrored))
    }

    /// The part that each line has in the cut around an overloaded set.
    pub(super) fn roles(&self, network: &TrailedNetwork, overload: &Overload) -> [Vec<Role>; 2] {
        // Only the cells from the rows inside the set to the columns outside count in its cut.
        let counts = [0, 1].map(|family| {
            let node = |line: &Line| line.edge.map_or(family, |it| network.ends(it)[1 - family]);
            let is_inside = |line| overload.contains(network.network().node(node(line)));
            self.table.lines[family].iter().map(|it| is_inside(it) == (family == 0)).collect_vec()
        });
        [0, 1].map(|family| {
            let role = |(line, links): (&Line, &Vec<(usize, i64)>)| {
                let counted = links.iter().filter(|link| counts[1 - family][link.0]);
                let shared: i64 = counted.map(|link| link.1).sum();
                let limit = if self.is_mirrored { line.width - shared } else { shared };
                match line.edge.map_or(0, |it| network.relief(it, overload)) {
                    0 => Role::Apart,
                    relief if (relief > 0) != self.is_mirrored => Role::Takes(limit),
                    _ => Role::Gives(limit),
                }
            };
            self.table.lines[family].iter().zip(&self.links[family]).map(role).collect()
        })
    }
}

impl Choice {
    fn new(line: &Line, span: Span, gap: Span, is_mirrored: bool) -> Self {
        let mut runs = line.allowed.clipped(span).collect_vec();
        let mut lows = runs.partition_point(|run| run.1 <= gap.0);
        if is_mirrored {
            runs = runs.into_iter().rev().map(|run| mirrored_if(true, run, line.width)).collect();
            lows = runs.len() - lows;
        }
        Self { runs, lows, width: line.width }
    }

    /// Whether it can be low and can be high.
    pub(super) fn is_open(&self) -> bool {
        0 < self.lows && self.lows < self.runs.len()
    }

    /// The hull of its high runs, or of its low ones. There must be some.
    pub(super) fn hull(&self, is_high: bool) -> Span {
        self.beside(self.lows, is_high)
    }

    /// The hull of its runs from this one up, or of those below it. There must be some.
    pub(super) fn beside(&self, run: usize, is_above: bool) -> Span {
        let runs = if is_above { &self.runs[run..] } else { &self.runs[..run] };
        (runs[0].0, runs[runs.len() - 1].1)
    }
}

fn mirrored_if(is_mirrored: bool, (low, high): Span, width: i64) -> Span {
    if is_mirrored { (width - high, width - low) } else { (low, high) }
}
