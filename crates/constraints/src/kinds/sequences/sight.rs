//! How many cells are in sight along some rays, where only cells with one value can be seen through.
//!
//! A cell is in sight if it has the value and the one before it is in sight. The total is a sum.

use crate::base::{Limit, Span, Var};
use crate::cp::{IntVar, Lowering};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::measure::Measure;
use crate::kinds::sum::lower_sum;
use crate::sat::Lit;

#[derive(Debug)]
pub(crate) struct Sight {
    pub(crate) rays: Vec<Vec<Var>>,
    pub(crate) value: i64,
}

impl Measure for Sight {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.rays.iter().flatten())
    }

    fn value(&self, values: Assignment) -> i64 {
        let seen =
            |ray: &Vec<Var>| ray.iter().take_while(|&&it| values.of(it) == self.value).count();
        self.rays.iter().map(seen).sum::<usize>() as i64
    }

    fn range(&self, _: &Lowering) -> Span {
        (0, self.rays.iter().map(Vec::len).sum::<usize>() as i64)
    }

    fn lower(&self, result: IntVar, lowering: &mut Lowering) -> Result<(), Limit> {
        // One cell more than may be seen is enough to see too many.
        let (farthest, mut terms) = (lowering.bounds(result).1 as usize + 1, vec![(result, -1)]);
        for ray in &self.rays {
            let mut is_seen = Lit::TRUE;
            for &cell in ray.iter().take(farthest) {
                let is_clear = lowering.equals(lowering.var(cell), self.value);
                is_seen = lowering.and(is_seen, lowering.simplify(is_clear));
                terms.push((is_seen.into(), 1));
            }
        }
        lower_sum(terms, 0, &0.into(), lowering);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kinds::harness::check_measure;

    #[test]
    fn matches_brute_force() {
        check_measure(|draw| {
            let cells = draw.switches(6);
            let (first, second) = cells.split_at(draw.rng.random_range(0..=6));
            Sight {
                rays: vec![first.to_vec(), second.to_vec()],
                value: draw.rng.random_range(0..2),
            }
        });
    }
}
