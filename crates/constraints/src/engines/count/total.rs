//! The global sum that is kept out of the diagrams, so that it does not join all the components.

use crate::base::{Linear, Span, Values};
use crate::model::Problem;

/// A total's amounts must fit in a row this long.
const MAX_WIDTH: i64 = 1 << 26;

/// Unless counts are wanted by it, a sum is kept out only with this few amounts for each term.
const MAX_WIDTH_PER_TERM: i64 = 64;

/// A candidate for the total.
pub(super) struct GlobalSum<'a> {
    pub(super) linear: Linear<'a>,
    pub(super) target: Values,
    /// The indices of the constraints that it stands for.
    pub(super) constraints: Vec<usize>,
    max_width: i64,
}

/// The global sum, over the cells that are not fixed.
pub(super) struct Total {
    /// By unknown. The list may stop early.
    pub(super) weights: Vec<i32>,
    /// The factor that was divided out of the weights.
    pub(super) step: i64,
    pub(super) constant: i64,
    pub(super) target: Values,
}

impl<'a> GlobalSum<'a> {
    /// A sum to count by, with the targets that the model has for the same terms.
    pub(super) fn chosen(problem: &Problem, linear: Linear<'a>) -> Self {
        let mut global =
            Self { linear, target: Values::ALL, constraints: Vec::new(), max_width: MAX_WIDTH };
        for (index, _, target) in problem.plain_sums().filter(|sum| sum.1 == linear) {
            global.target = global.target.intersection(target);
            global.constraints.push(index);
        }
        global
    }

    /// The model's sum that is longer than every other, if there is one.
    pub(super) fn longest(problem: &'a Problem) -> Option<Self> {
        let (mut longest, mut length) = (None, 0);
        for (index, linear, target) in problem.plain_sums() {
            let own = linear.unknowns.len();
            if own >= length {
                (longest, length) = ((own > length).then_some((index, linear, target)), own);
            }
        }
        let (index, linear, target) = longest?;
        let max_width = MAX_WIDTH.min(MAX_WIDTH_PER_TERM * length as i64);
        let target = target.clone();
        Some(Self { linear, target, constraints: vec![index], max_width })
    }

    /// The total for cells within these ranges, unless it has too many amounts.
    pub(super) fn over(&self, ranges: &[Span]) -> Option<Total> {
        let (mut weights, mut constant, mut width) =
            (vec![0i32; ranges.len()], self.linear.constant, 0);
        let step = self.linear.common_factor();
        for (cell, weight) in self.linear.terms() {
            let (low, high) = ranges[cell];
            constant += if low == high { weight * low } else { 0 };
            let weight = if step == 1 { weight } else { weight / step };
            // Within the allowed width, the weights of open cells are small.
            weights[cell] = weights[cell].wrapping_add(if low == high { 0 } else { weight as i32 });
            width += weight.abs() * (high - low);
        }
        let target = self.target.clone();
        (width <= self.max_width).then_some(Total { weights, step, constant, target })
    }
}

impl Total {
    /// A total to which nothing adds.
    pub(super) const NONE: Self =
        Self { weights: Vec::new(), step: 1, constant: 0, target: Values::ALL };
}
