//! The linear program over the lines' runs, for given counts of high rows and high columns.
//!
//! A high line must put in the low lines what the high lines cannot hold, its *overflow*. If it
//! crossed every open line at its widest link, the count alone would give that. It is more by what
//! its links to high lines fall short of the widest, so with `y` and `z` as 1 for a high line:
//!
//! ```text
//! overflow  ≥  (the most that it can be) × y  −  Σ shortfall × (1 − z)
//! ```
//!
//! A family's overflow must fit in the other's low lines, and adds to its high lines in the total.
//! The program minimises the most by which any of those four inequalities is broken.

use itertools::Itertools;

use crate::base::Span;
use crate::engines::flow::gaps::split::Split;
use crate::lp::{Program, Row};

/// The columns start with the violation and the total, which one for each gap follows.
const VIOLATION: usize = 0;
pub(super) const TOTAL: usize = 1;
pub(super) const FIRST_GAP: usize = 2;

/// The most terms in a program, for each line of the table.
const MAX_TERMS_PER_LINE: usize = 64;

type Terms = Vec<(usize, i64)>;

/// What all the programs of a table share.
pub(super) struct Layout<'a> {
    pub(super) split: &'a Split<'a>,
    /// The family, the line and the run above each gap. Its column is 1 if the line is above it.
    pub(super) gaps: Vec<(usize, usize, usize)>,
    /// For each line, the column of its first gap.
    firsts: [Vec<usize>; 2],
    crossings: [Vec<Crossing>; 2],
    /// More than any sum of flows in a program.
    reach: i64,
}

/// How a line that can be high meets the other family.
struct Crossing {
    line: usize,
    /// The least that it carries when high, less what it shares with the lines that must be high.
    need: i64,
    /// Its widest link to an open line, and the columns of those whose links fall short of that.
    widest: i64,
    shortfalls: Terms,
}

impl<'a> Layout<'a> {
    /// `None` if most links or too many fall short, or the numbers are too large for floating point.
    pub(super) fn new(split: &'a Split) -> Option<Self> {
        let open_in = |family: usize| split.lines[family].iter().positions(|it| it.is_open());
        let (mut gaps, mut firsts) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (family, firsts) in firsts.iter_mut().enumerate() {
            for (line, choice) in split.lines[family].iter().enumerate() {
                firsts.push(FIRST_GAP + gaps.len());
                gaps.extend((1..choice.runs.len()).map(|run| (family, line, run)));
            }
        }
        let lines = split.lines[0].len() + split.lines[1].len();
        (gaps.len() <= MAX_TERMS_PER_LINE * lines).then_some(())?;
        let reach = split.lines[0].iter().map(|it| it.width).sum::<i64>().checked_mul(4)? + 1;
        (i128::from(reach) * (lines * lines) as i128 <= Program::MAX_REACH).then_some(())?;
        let mut this = Self { split, gaps, firsts, crossings: Default::default(), reach };

        for family in 0..2 {
            let others = open_in(1 - family).collect_vec();
            let mut room =
                split.lines[family].len() * others.len().div_ceil(2).min(MAX_TERMS_PER_LINE);
            for (line, choice) in split.lines[family].iter().enumerate() {
                if choice.lows < choice.runs.len() {
                    let links = &split.links[family][line];
                    let capacity = |other: usize| {
                        links
                            .binary_search_by_key(&other, |link| link.0)
                            .map_or(0, |at| links[at].1)
                    };
                    let widest = others.iter().map(|&other| capacity(other)).max()?;
                    let short = others.iter().filter_map(|&other| {
                        Some((this.side(1 - family, other)?, widest - capacity(other)))
                    });
                    let shortfalls = short.filter(|term| term.1 > 0).collect_vec();
                    room = room.checked_sub(shortfalls.len())?;
                    let need = choice.hull(true).0 - split.forced(family, line);
                    this.crossings[family].push(Crossing { line, need, widest, shortfalls });
                }
            }
        }
        Some(this)
    }

    /// The program in which so many of each family's open lines are high. `None` if a row has no
    /// solution.
    pub(super) fn program(&self, counts: [i64; 2]) -> Option<Program> {
        let mut program = Program::default();
        program.columns.extend([(-self.reach, self.reach), (0, self.reach)]);
        program.columns.extend(self.gaps.iter().map(|_| (0, 1)));
        let target = program.columns[VIOLATION];
        program.objective = Some(Row { terms: vec![(VIOLATION, 1)], target });
        // A line that is above a gap is above the one before.
        for (column, _) in (FIRST_GAP..).zip(&self.gaps).filter(|(_, gap)| gap.2 > 1) {
            add_row(&mut program, vec![(column - 1, -1), (column, 1)], -1, 0)?;
        }
        for (own, other) in [(0, 1), (1, 0)] {
            let sides =
                (0..self.firsts[own].len()).filter_map(|line| Some((self.side(own, line)?, 1)));
            add_row(&mut program, sides.collect(), counts[own], counts[own])?;
            let overflows = self.add_overflows(&mut program, own, counts[other])?;
            let mut at_most_zero = |(mut terms, constant): (Terms, i64), more: &[&[_]]| {
                terms.extend(more.concat());
                add_row(&mut program, terms, i64::MIN, -constant)
            };
            let (total, violation) = ([(TOTAL, -1)], [(VIOLATION, -1)]);
            at_most_zero(self.sum(own, |run, _| run.0), &[&total])?;
            let high = self.sum(other, |run, is_high| if is_high { run.0 } else { 0 });
            at_most_zero(high, &[&overflows, &total, &violation])?;
            let low = self.sum(other, |run, is_high| if is_high { 0 } else { -run.1 });
            at_most_zero(low, &[&overflows, &violation])?;
        }
        Some(program)
    }

    /// Adds a column and a row for each line that can overflow, and returns the columns' sum.
    fn add_overflows(&self, program: &mut Program, family: usize, count: i64) -> Option<Terms> {
        let mut sum = Vec::new();
        for Crossing { line, need, widest, shortfalls } in &self.crossings[family] {
            let shortfall: i64 = shortfalls.iter().map(|term| term.1).sum();
            let most = need - widest * count + shortfall;
            if most > 0 {
                let (overflow, side) = (program.columns.len(), self.side(family, *line));
                program.columns.push((0, most));
                let own = side.map(|side| (side, most)).into_iter().chain([(overflow, -1)]);
                let limit = if side.is_some() { shortfall } else { shortfall - most };
                add_row(program, own.chain(shortfalls.iter().copied()).collect(), i64::MIN, limit)?;
                sum.push((overflow, 1));
            }
        }
        Some(sum)
    }

    /// A sum over a family's lines of a term for the run and whether it is high, with its constant.
    fn sum(&self, family: usize, term: impl Fn(Span, bool) -> i64) -> (Terms, i64) {
        let (mut terms, mut constant) = (Vec::new(), 0);
        for (choice, &first) in self.split.lines[family].iter().zip(&self.firsts[family]) {
            let at = |run: usize| term(choice.runs[run], run >= choice.lows);
            let rises = (1..choice.runs.len()).map(|run| at(run) - at(run - 1));
            constant += at(0);
            terms.extend((first..).zip(rises).filter(|term| term.1 != 0));
        }
        (terms, constant)
    }

    /// The column that is 1 if a line is high, if it is open.
    fn side(&self, family: usize, line: usize) -> Option<usize> {
        let choice = &self.split.lines[family][line];
        choice.is_open().then(|| self.firsts[family][line] + choice.lows - 1)
    }
}

/// `None` if the terms cannot add up to anything from `low` to `high`.
fn add_row(program: &mut Program, terms: Terms, low: i64, high: i64) -> Option<()> {
    let reach = program.reach(&terms);
    let target = (reach.0.max(low), reach.1.min(high));
    (target.0 <= target.1).then(|| program.rows.push(Row { terms, target }))
}
