//! Tables whose rows and columns have fixed sums, with cells of 0 and 1 or of any size.
//!
//! Here every cell meets every column's sum, so a diagram would have a state for each way that the
//! columns can be part filled. But [`classes`] of columns with equal needs are interchangeable, and
//! where a few lines hold large sums, a [`lattice`] of what each has received is smaller still.

mod classes;
mod lattice;
mod shape;
mod ways;

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;

use self::classes::Classes;
use self::lattice::Lattice;
pub(super) use self::shape::Margins;
use super::tally::Keep;
use crate::Limit;
use crate::limits::Budget;

/// A lattice that takes no more steps than this is used without a look at the classes.
const SMALL_LATTICE: u64 = 1 << 16;

/// The counted tables of some margins.
pub(super) struct Tables {
    margins: Margins,
    method: Method,
    /// The family whose lines the method adds one by one.
    added: usize,
}

enum Method {
    Classes(Classes),
    Lattice(Lattice),
}

impl Tables {
    /// `None` if there is no table. Draws need [`Keep::All`].
    pub(super) fn new(
        margins: Margins,
        keep: Keep,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Limit> {
        if !margins.can_be_met() {
            return Ok(None);
        }
        let (method, added) = Method::new(&margins, keep, budget)?;
        Ok(Some(Self { margins, method, added }))
    }

    pub(super) fn count(&self) -> BigUint {
        match &self.method {
            Method::Classes(classes) => classes.count().to_big(),
            Method::Lattice(lattice) => lattice.count().to_big(),
        }
    }

    /// The unknowns' values in a table, each as likely as any other.
    pub(super) fn draw(&self, rng: &mut ChaCha8Rng) -> Vec<i64> {
        let lines = match &self.method {
            Method::Classes(classes) => classes.draw(rng),
            Method::Lattice(lattice) => lattice.draw(rng),
        };
        self.margins.values(|at| lines[at[self.added]][at[1 - self.added]])
    }
}

impl Method {
    /// The lattice's cost is known beforehand, so the classes get a part of that to do better.
    fn new(margins: &Margins, keep: Keep, budget: &mut Budget) -> Result<(Self, usize), Limit> {
        let sides = |added: usize| (&margins.sums[added][..], &margins.sums[1 - added][..]);
        let by_classes = |budget: &mut Budget| {
            let variety = [0, 1].map(|added| classes::variety(sides(added).1));
            let added = usize::from(variety[1] < variety[0]);
            let (lines, across) = sides(added);
            let classes = Classes::new(lines, across, margins.is_binary, keep, budget)?;
            Ok((Self::Classes(classes), added))
        };
        if margins.is_binary {
            return by_classes(budget);
        }
        let costs = [0, 1].map(|added| lattice::steps(sides(added).0, sides(added).1));
        let added = usize::from(costs[1] < costs[0]);
        if costs[added] > SMALL_LATTICE
            && let Some(method) = budget.attempt((costs[added] / 4).min(1 << 60), by_classes)?
        {
            return Ok(method);
        }
        let (lines, across) = sides(added);
        match budget.attempt(1 << 60, |budget| Lattice::new(lines, across, keep, budget))? {
            Some(lattice) => Ok((Self::Lattice(lattice), added)),
            None => by_classes(budget),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Limits;

    /// The public questions choose one method, and one side to add, for each pair of margins.
    #[test]
    fn both_methods_agree_from_both_sides_and_draw_tables_that_fit() {
        let (rng, budget) = (&mut ChaCha8Rng::seed_from_u64(0), &mut Budget::new(&Limits::none()));
        for _ in 0..300 {
            let mut sums = [0; 2].map(|_| vec![0; rng.random_range(1..=5)]);
            for _ in 0..rng.random_range(1..25) {
                for sums in &mut sums {
                    let line = rng.random_range(0..sums.len());
                    sums[line] += 1;
                }
            }
            let mut counts = Vec::new();
            for (lines, across) in [(&sums[0], &sums[1]), (&sums[1], &sums[0])] {
                let classes = Classes::new(lines, across, false, Keep::All, budget).unwrap();
                let lattice = Lattice::new(lines, across, Keep::All, budget).unwrap();
                counts.extend([classes.count().to_big(), lattice.count().to_big()]);
                for table in [classes.draw(rng), lattice.draw(rng)] {
                    let col = |col: usize| table.iter().map(|line| line[col]).sum::<u64>();
                    assert!(
                        table.iter().map(|line| line.iter().sum::<u64>()).eq(lines.iter().copied())
                    );
                    assert!((0..across.len()).map(col).eq(across.iter().copied()));
                }
            }
            assert!(counts.iter().all(|count| *count == counts[0]), "{sums:?}: {counts:?}");
        }
    }
}
