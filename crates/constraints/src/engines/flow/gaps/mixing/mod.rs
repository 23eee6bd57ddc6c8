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
        let least = budget.attempt(self.cost().saturating_mul(8).min(1 << 60), |budget| {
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
        let choice = |family: usize, line: usize| &self.split.lines[family][line];
        let least = |family, line, is_high| choice(family, line).hull(is_high).0;
        let most = |family, line, is_high| choice(family, line).hull(is_high).1;
        apply(
            &|family, line, is_high| i64::from(is_high) * least(family, line, is_high),
            true,
            true,
        )?;
        for own in 0..2 {
            let sum =
                |family, line, is_high| i64::from(family == own) * least(family, line, is_high);
            apply(&sum, false, true)?;
            let cut = |family, line, is_high| match (family == own, is_high) {
                (true, true) => least(family, line, true),
                (false, false) => -most(family, line, false),
                _ => 0,
            };
            apply(&cut, true, false)?;
            // What a low line cannot take from the lines that must be high comes out of their slack.
            let spill = |family: usize, line: usize, is_high| match (family == own, is_high) {
                (true, true) if choice(family, line).lows == 0 => {
                    least(family, line, true) - choice(family, line).width
                }
                (false, false) => (self.forced[family][line] - most(family, line, false)).max(0),
                _ => 0,
            };
            apply(&spill, false, false)?;
        }
        Ok(totals.into_iter().fold(i64::MAX, i64::min))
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
        let mut sums = vec![scale * constant; totals.len()];
        // A line is predicted to share its degree times the fraction of the others that are high.
        for (family, strides) in [[cols + 1, 1], [1, cols + 1]].into_iter().enumerate() {
            let (degrees, all) =
                (&self.block.degrees[family], self.block.lines[family].len() as i64);
            for others in 0..=self.block.lines[1 - family].len() {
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
        for (((row, col), sum), total) in pairs.zip(sums).zip(totals) {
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
