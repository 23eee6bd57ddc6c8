//! A threshold divides a family's lines into low and high ones, and counts the high ones.

use std::cmp::Reverse;

use itertools::Itertools;

use super::table::{Line, Table};
use crate::base::Span;
use crate::engines::flow::reduction::Reduction;

/// The most thresholds in a family. The widest gaps get them.
const MAX_THRESHOLDS: usize = 8;

/// For each line of a family, the lines that it crosses and the capacity that it shares with each.
pub(super) type Links = Vec<Vec<(usize, i64)>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Low,
    High,
    /// The line's bounds allow either.
    Open,
}

pub(super) struct Threshold {
    pub(super) family: usize,
    /// For each line, the last flow that is low and the first that is high.
    pub(super) gaps: Vec<Span>,
    pub(super) widest_gap: i64,
    /// How many lines may be high.
    pub(super) count: Span,
    pub(super) sides: Vec<Side>,
    /// How many lines are on each side.
    side_counts: [i64; 3],
    /// For each line of the other family, the capacity that it shares with the lines on each side.
    pub(super) shared: Vec<[i64; 3]>,
    /// For each line of the other family, the most that it shares with one line that can be open.
    pub(super) widest_links: Vec<i64>,
}

/// A family's thresholds, lowest first. `spans` are its own, and `links` those of the other family.
pub(super) fn of_family(
    table: &Table,
    family: usize,
    spans: &[Span],
    links: &Links,
    reduction: &Reduction,
) -> Vec<Threshold> {
    let lines = &table.lines[family];
    // Lines with different fixed cells have their gaps at the same sums, but not at the same flows.
    let sum = |line: &Line, flow: i64| {
        line.edge
            .map_or(i64::MIN, |it| reduction.sums[it].base + reduction.step * (line.forced + flow))
    };
    let gaps = lines.iter().zip(spans).flat_map(|(line, &span)| {
        let runs = line.allowed.clipped(span).tuple_windows();
        let gaps = runs.map(move |(below, above)| (sum(line, below.1), sum(line, above.0)));
        gaps.k_smallest_by_key(2 * MAX_THRESHOLDS, |&(start, end)| (start - end, start))
    });
    let at_level = |level: i64| {
        // A run of allowed flows is high if it starts above the level.
        let gap = |line: &Line| {
            let runs = line.allowed.spans();
            let (low, high) = runs.split_at(runs.partition_point(|run| sum(line, run.0) <= level));
            (low.last().map_or(-1, |run| run.1), high.first().map_or(i64::MAX, |run| run.0))
        };
        Threshold::new(family, lines.iter().map(gap).collect(), spans, links)
    };
    levels(gaps).map(at_level).collect()
}

/// The threshold of a family that has the widest gap.
pub(super) fn widest(thresholds: &[Threshold], family: usize) -> Option<&Threshold> {
    thresholds.iter().filter(|it| it.family == family).max_by_key(|it| it.widest_gap)
}

pub(super) fn links(table: &Table, family: usize) -> Links {
    let mut links = vec![Vec::new(); table.lines[family].len()];
    for cell in &table.cells {
        links[cell.lines[family] as usize].push((cell.lines[1 - family] as usize, cell.capacity));
    }
    let merge = |a: (usize, i64), b: (usize, i64)| {
        if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
    };
    let merged = |links: Vec<_>| links.into_iter().sorted_unstable().coalesce(merge).collect();
    links.into_iter().map(merged).collect()
}

/// Levels that lie in the gaps of several lines, lowest first, by greedy interval stabbing. A gap
/// is given by the allowed sums on either side of it.
fn levels(gaps: impl Iterator<Item = Span>) -> impl Iterator<Item = i64> {
    // A level just before the first end of a gap lies in all the gaps that have begun by then.
    let mut levels: Vec<(i64, Vec<i64>)> = Vec::new();
    for (start, end) in gaps.sorted_unstable_by_key(|&(start, end)| (end, start)) {
        match levels.last_mut().filter(|(level, _)| start <= *level) {
            Some((_, widths)) => widths.push(end - start),
            None => levels.push((end - 1, vec![end - start])),
        }
    }
    let weight = |widths: &[i64]| Reverse(widths.iter().copied().fold(0, i64::saturating_add));
    levels.retain(|(_, widths)| widths.len() > 1);
    levels.sort_by_cached_key(|(_, widths)| weight(widths));
    levels.into_iter().take(MAX_THRESHOLDS).map(|(level, _)| level).sorted()
}

impl Threshold {
    /// `links` are those of the other family. The sides mean nothing until the first refresh.
    fn new(family: usize, gaps: Vec<Span>, spans: &[Span], links: &Links) -> Self {
        let is_open = |line: usize| side_of(gaps[line], spans[line]) == Side::Open;
        let widest = |links: &Vec<(usize, i64)>| {
            links.iter().filter(|link| is_open(link.0)).map(|link| link.1).max().unwrap_or(0)
        };
        let open_gaps = (0..gaps.len()).filter(|&line| is_open(line)).map(|line| gaps[line]);
        Self {
            family,
            widest_gap: open_gaps.map(|gap| gap.1 - gap.0).max().unwrap_or(0),
            count: (0, gaps.len() as i64),
            sides: vec![Side::Low; gaps.len()],
            side_counts: [gaps.len() as i64, 0, 0],
            shared: links.iter().map(|it| [it.iter().map(|link| link.1).sum(), 0, 0]).collect(),
            widest_links: links.iter().map(widest).collect(),
            gaps,
        }
    }

    /// Finds each line's side from its bounds, narrows the count to match, and returns the steps
    /// taken. `links` are those of its own family.
    pub(super) fn refresh(&mut self, spans: &[Span], links: &Links) -> usize {
        let mut steps = spans.len() / 2;
        for (line, old) in self.sides.iter_mut().enumerate() {
            let new = side_of(self.gaps[line], spans[line]);
            if new != *old {
                let (from, to) = (std::mem::replace(old, new) as usize, new as usize);
                self.side_counts[from] -= 1;
                self.side_counts[to] += 1;
                for &(other, capacity) in &links[line] {
                    self.shared[other][from] -= capacity;
                    self.shared[other][to] += capacity;
                }
                steps += links[line].len();
            }
        }
        let [_, high, open] = self.side_counts;
        self.count = (self.count.0.max(high), self.count.1.min(high + open));
        steps
    }

    pub(super) fn open_lines(&self) -> i64 {
        self.side_counts[Side::Open as usize]
    }

    /// How many of the open lines may turn out low, or high.
    pub(super) fn joining(&self, side: Side) -> Span {
        let [_, high, open] = self.side_counts;
        let (least, most) = (self.count.0 - high, self.count.1 - high);
        if side == Side::High { (least, most) } else { (open - most, open - least) }
    }

    /// The flows that put a line on one side.
    pub(super) fn flows(&self, line: usize, side: Side) -> Span {
        if side == Side::High { (self.gaps[line].1, i64::MAX) } else { (0, self.gaps[line].0) }
    }
}

fn side_of(gap: Span, (low, high): Span) -> Side {
    match (high <= gap.0, low >= gap.1) {
        (true, _) => Side::Low,
        (_, true) => Side::High,
        _ => Side::Open,
    }
}
