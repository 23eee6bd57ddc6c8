//! One line comes before another in dictionary order.
//!
//! A literal for each place says that the lines are tied up to there. The first line may then not be
//! the greater at that place, and unless it is the lesser the tie goes on.
//!
//! A. Frisch, B. Hnich, Z. Kiziltan, I. Miguel and T. Walsh, "Global constraints for lexicographic
//! orderings", 2002.

use crate::base::{Limit, Var};
use crate::cp::Lowering;
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::compare::less_lit;
use crate::kinds::kind::Kind;
use crate::sat::Lit;

#[derive(Debug)]
pub(crate) struct Lexicographic {
    pub(crate) lines: [Vec<Var>; 2],
    pub(crate) may_be_equal: bool,
}

impl Kind for Lexicographic {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.lines.iter().flatten())
    }

    fn holds(&self, values: Assignment) -> bool {
        let [first, second] = self.lines.each_ref().map(|line| values.of_each(line));
        first < second || self.may_be_equal && first == second
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let ([first, second], mut is_tied) = (&self.lines, Lit::TRUE);
        for (&a, &b) in first.iter().zip(second) {
            let (a, b) = (lowering.var(a), lowering.var(b));
            let (is_less, is_greater) = (less_lit(a, b, lowering), less_lit(b, a, lowering));
            lowering.clause([!is_tied, !is_greater]);
            is_tied = lowering.and(is_tied, !is_less);
        }
        if first.len() >= second.len() + usize::from(self.may_be_equal) {
            lowering.clause([!is_tied]);
        }
        Ok(())
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        let [first, second] = self.lines.clone();
        Some(Box::new(Self { lines: [second, first], may_be_equal: !self.may_be_equal }))
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kinds::harness::check;

    #[test]
    fn matches_brute_force() {
        check(|draw| {
            let cells = if draw.rng.random() { draw.cells() } else { draw.switches(6) };
            let (first, second) = cells.split_at((cells.len() + draw.rng.random_range(0..2)) / 2);
            Some(Lexicographic { lines: [first.to_vec(), second.to_vec()], may_be_equal: true })
        });
    }
}
