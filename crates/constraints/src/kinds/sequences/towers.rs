//! How many towers of a line are in view: those higher than the ground and than all before them.
//!
//! Low towers go through a decision diagram of the highest so far and the number seen. For others
//! the highest so far is a chain of maximums.

use itertools::Itertools;

use crate::base::{Limit, Span, Var};
use crate::cp::{IntVar, Lowering, Side};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::compare::less_lit;
use crate::kinds::mdd::{Machine, lower_machine};
use crate::kinds::measure::Measure;
use crate::kinds::numbers::require_extremum;
use crate::kinds::sum::lower_sum;

/// A diagram is used if no tower is higher or deeper than this.
const LOW: u64 = 16;

#[derive(Debug)]
pub(crate) struct Towers(pub(crate) Vec<Var>);

impl Measure for Towers {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.0)
    }

    fn value(&self, values: Assignment) -> i64 {
        let heights = values.of_each(&self.0);
        let is_seen = |&at: &usize| heights[..at].iter().chain(&[0]).all(|&it| it < heights[at]);
        (0..heights.len()).filter(is_seen).count() as i64
    }

    fn range(&self, _: &Lowering) -> Span {
        (0, self.0.len() as i64)
    }

    fn lower(&self, result: IntVar, lowering: &mut Lowering) -> Result<(), Limit> {
        let mut towers = self.0.iter().map(|&cell| lowering.var(cell)).collect_vec();
        if towers.iter().all(|&tower| lowering.domain(tower).magnitude() <= LOW) {
            towers.push(result);
            return lower_machine(&towers, None, (self, true), lowering);
        }
        let (mut highest, mut terms) = (IntVar::constant(0), vec![(result, -1)]);
        for tower in towers {
            terms.push((less_lit(highest, tower, lowering).into(), 1));
            let (a, b) = (lowering.bounds(highest), lowering.bounds(tower));
            let next = lowering.new_var(&(a.0.max(b.0)..=a.1.max(b.1)).into());
            require_extremum(&[highest, tower], Side::Max, next, lowering);
            highest = next;
        }
        lower_sum(terms, 0, &0.into(), lowering);
        Ok(())
    }
}

/// Reads the towers and then the result. Its state is the highest so far and the number seen.
impl Machine for Towers {
    fn read(&self, position: usize, value: i64, state: &mut Vec<i64>) -> bool {
        state.resize(2, 0);
        if position == self.0.len() {
            return state[1] == value;
        } else if value > state[0] {
            (state[0], state[1]) = (value, state[1] + 1);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kinds::harness::check_measure;

    #[test]
    fn matches_brute_force() {
        check_measure(|draw| Towers(draw.few_cells()));
    }
}
