//! A lower bound on the total, from the expander mixing lemma.
//!
//! Let H be the capacity where the high rows cross the high columns. Every flow has
//!
//! ```text
//! Σ high rows − Σ low columns ≤ H        Σ high rows + Σ high columns − total ≤ H
//! ```
//!
//! and the first holds with rows and columns swapped. Where cells are scattered, a linear relaxation
//! takes a fraction of every line, and so a share of all the cells that no real choice of lines has.
//! The lemma bounds H by the lines' number and degrees, and the [`block`]'s [`spectrum`]. That rules
//! out most pairs of counts of high rows and high columns, and gives a least total for the others.
//!
//! N. Alon and F. R. K. Chung, "Explicit construction of linear sized tolerant networks", 1988.

mod block;
mod spectrum;

use itertools::Itertools;

use self::block::Block;
use super::split::{Choice, Split};
use super::state::State;
use crate::base::{Budget, Limit};

/// The steps for each pair of counts, over all the inequalities.
const STEPS_PER_PAIR: u64 = 128;

/// Guesses at the share of the open lines that are high, out of `WHOLE`. Each gives another cut.
const SHARES: [i64; 5] = [0, 1, 2, 4, 8];
const WHOLE: i64 = 64;

pub(super) struct Mixing<'a> {
    split: &'a Split<'a>,
    block: Block,
    /// For each line, the capacity that it shares with the lines that must be high.
    forced: [Vec<i64>; 2],
}

/// One term for each line, which depends on its side. Their sum, less H if `has_block`, is at most
/// the total if `bounds_total`, and otherwise at most 0.
#[derive(Clone, Copy)]
struct Inequality<'f> {
    term: &'f dyn Fn(usize, usize, bool) -> i64,
    has_block: bool,
    bounds_total: bool,
}

impl<'a> Mixing<'a> {
    pub(super) fn new(split: &'a Split) -> Option<Self> {
        let forced = [0, 1].map(|family| {
            (0..split.lines[family].len()).map(|line| split.forced(family, line)).collect()
        });
        Some(Self { split, block: Block::new(split)?, forced })
    }

    /// About the steps that [`least_total`](Self::least_total) takes.
    pub(super) fn cost(&self) -> u64 {
        self.block.cost().saturating_add(STEPS_PER_PAIR * self.pairs() as u64)
    }

    /// Raises the total and the lower bound, unless that would take too much memory.
    pub(super) fn narrow(&self, state: &mut State, budget: &mut Budget) -> Result<(), Limit> {
        let bytes = 2 * size_of::<i64>() * self.pairs();
        let least = budget.attempt(self.cost().saturating_mul(16).min(1 << 60), |budget| {
            budget.hold(bytes)?;
            let least = self.least_total(budget)?;
            budget.release(bytes);
            Ok(least)
        })?;
        let is_open = self.split.raise_total(state.network, least.unwrap_or(0));
        let scores = state.scores().filter(|_| is_open);
        state.raise_lower_bound(scores.map_or(i64::MAX, |scores| scores.0), budget);
        Ok(())
    }

    /// No solution has a lower total. It is `i64::MAX` if there is none.
    fn least_total(&self, budget: &mut Budget) -> Result<i64, Limit> {
        let deviations = self.block.deviations(budget)?;
        let mut totals = budget.filled(0, self.pairs())?;
        let mut apply = |term: &dyn Fn(_, _, _) -> _, has_block, bounds_total| {
            self.apply(
                Inequality { term, has_block, bounds_total },
                &deviations,
                &mut totals,
                budget,
            )
        };
        let least =
            |family: usize, line: usize, is_high| self.split.lines[family][line].hull(is_high).0;
        let highs = |family, line, is_high| i64::from(is_high) * least(family, line, is_high);
        apply(&highs, true, true)?;
        for own in 0..2 {
            let sum =
                |family, line, is_high| i64::from(family == own) * least(family, line, is_high);
            apply(&sum, false, true)?;
            for share in [None].into_iter().chain(SHARES.map(Some)) {
                let [high, low] = self.cut(own, share);
                let cut = |family, line: usize, is_high| match (family == own, is_high) {
                    (true, true) => high[line],
                    (false, false) => low[line],
                    _ => 0,
                };
                apply(&cut, true, false)?;
            }
        }
        Ok(totals.into_iter().fold(i64::MAX, i64::min))
    }

    /// The terms for a family's high lines and for the other's low lines, in the cut between them.
    ///
    /// Given a share, the cut leaves out each low line that has room for the lines that must be high
    /// and that share of the rest. Its cells with high lines then count like those of the block.
    fn cut(&self, own: usize, share: Option<i64>) -> [Vec<i64>; 2] {
        let others = self.split.lines[1 - own].iter().zip(&self.forced[1 - own]);
        let (low, is_left_out): (Vec<i64>, Vec<bool>) = others
            .map(|(choice, &forced)| {
                let most = (choice.lows > 0).then(|| choice.hull(false).1);
                let load = share.map(|share| forced + (choice.width - forced) * share / WHOLE);
                let is_left_out = most.zip(load).is_some_and(|(most, load)| load <= most);
                (if is_left_out { -forced } else { -most.unwrap_or(0) }, is_left_out)
            })
            .unzip();
        let high =
            self.split.lines[own].iter().zip(&self.split.links[own]).map(|(choice, links)| {
                let outside = links.iter().filter(|link| is_left_out[link.0]).map(|link| link.1);
                let outside = if choice.is_open() { outside.sum() } else { 0 };
                if choice.lows < choice.runs.len() { choice.hull(true).0 - outside } else { 0 }
            });
        [high.collect(), low]
    }

    fn pairs(&self) -> usize {
        self.block.lines.iter().map(|lines| lines.len() + 1).product()
    }

    /// Raises the least total for each pair of counts of open rows and open columns that are high.
    fn apply(
        &self,
        inequality: Inequality,
        deviations: &[Vec<i128>; 2],
        totals: &mut [i64],
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        // All sums are scaled, to keep the block's mean densities whole.
        let [rows, cols] = self.block.lines.each_ref().map(Vec::len);
        let (scale, weight) = ((rows * cols) as i64, i64::from(inequality.has_block));
        let (constant, increments) = self.linear_part(inequality);
        budget.spend(2 * totals.len() as u64)?;
        let mut sums = vec![scale * constant; totals.len()];
        // A line is predicted to share its degree times the fraction of the others that are high.
        for (family, strides) in [[cols + 1, 1], [1, cols + 1]].into_iter().enumerate() {
            let (degrees, all) =
                (&self.block.degrees[family], self.block.lines[family].len() as i64);
            for others in 0..=self.block.lines[1 - family].len() {
                let mut pairs = (0..=all as usize).map(|it| it * strides[0] + others * strides[1]);
                if pairs.all(|pair| totals[pair] == i64::MAX) {
                    continue;
                }
                budget.spend(8 * all as u64)?;
                let net =
                    |(increment, degree)| scale * increment - weight * all * others as i64 * degree;
                let cheapest = increments[family].iter().zip(degrees).map(net).sorted_unstable();
                let mut sum = 0;
                for (count, increment) in (1..).zip(cheapest) {
                    sum += increment;
                    sums[count * strides[0] + others * strides[1]] += sum;
                }
            }
        }
        // Rows and columns have both predicted the mean, so it is given back once.
        let capacity: i64 = self.block.degrees[0].iter().sum();
        let pairs = (0..=rows).cartesian_product(0..=cols);
        for (((row, col), sum), total) in pairs.zip(sums).zip(totals).filter(|it| *it.1 < i64::MAX)
        {
            let correction =
                i128::from((row * col) as i64 * capacity) - deviations[0][row] * deviations[1][col];
            let sum = (i128::from(sum) + i128::from(weight) * correction).max(0) as u64;
            if inequality.bounds_total {
                *total = (*total).max(sum.div_ceil(scale as u64) as i64);
            } else if sum > 0 {
                *total = i64::MAX;
            }
        }
        Ok(())
    }

    /// The left side when all the open lines are low, and what each adds if it alone is high.
    fn linear_part(&self, Inequality { term, has_block, .. }: Inequality) -> (i64, [Vec<i64>; 2]) {
        let shared = |family: usize, line: usize| i64::from(has_block) * self.forced[family][line];
        let is_high = |choice: &Choice| choice.lows == 0;
        let lines = |family: usize| self.split.lines[family].iter();
        let terms = (0..2).flat_map(|family| {
            lines(family).enumerate().map(move |(line, choice)| term(family, line, is_high(choice)))
        });
        let block = lines(0).positions(is_high).map(|row| shared(0, row));
        let increments = [0, 1].map(|family| {
            let increment =
                |&line| term(family, line, true) - term(family, line, false) - shared(family, line);
            self.block.lines[family].iter().map(increment).collect()
        });
        (terms.sum::<i64>() - block.sum::<i64>(), increments)
    }
}
