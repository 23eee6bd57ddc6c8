//! A closure accepts the cells' values.
//!
//! If the cells have few assignments, all are tried and make a decision diagram. Otherwise it is a
//! rule that does forward checking: it filters the last cell that is not fixed.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::assignment::{Assignment, unknowns};
use super::kind::Kind;
use super::mdd::{Machine, lower_machine};
use super::rule::{Broken, Rule, UserRule};
use crate::base::{Limit, Values, Var};
use crate::cp::Lowering;

/// The most assignments that are tried at once.
const MAX_TRIED: u64 = 1 << 16;

type Test = dyn Fn(&[i64]) -> bool + Send + Sync;

#[derive(Clone)]
pub(crate) struct Relation {
    pub(crate) cells: Vec<Var>,
    pub(crate) test: Arc<Test>,
}

impl fmt::Debug for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Relation").field(&self.cells).finish()
    }
}

impl Kind for Relation {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.cells)
    }

    fn holds(&self, values: Assignment) -> bool {
        (self.test)(&values.of_each(&self.cells))
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let vars = self.cells.iter().map(|&cell| lowering.var(cell)).collect_vec();
        let sizes = vars.iter().map(|&var| lowering.domain(var).len());
        if sizes.fold(1, u64::saturating_mul) <= MAX_TRIED {
            return lower_machine(&vars, None, (self, true), lowering);
        }
        UserRule { cells: self.cells.clone(), rule: Arc::new(self.clone()) }.lower(lowering)
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        let test = Arc::clone(&self.test);
        Some(Box::new(Self { cells: self.cells.clone(), test: Arc::new(move |it| !test(it)) }))
    }
}

/// Its state is the values so far, until it has them all.
impl Machine for Relation {
    fn read(&self, position: usize, value: i64, state: &mut Vec<i64>) -> bool {
        state.push(value);
        position + 1 < self.cells.len() || (self.test)(&std::mem::take(state))
    }

    fn accepts(&self, _: &[i64]) -> bool {
        !self.cells.is_empty() || (self.test)(&[])
    }
}

impl Rule for Relation {
    fn prune(&self, cells: &mut [Values]) -> Result<(), Broken> {
        let open = cells.iter().positions(|cell| cell.single().is_none()).at_most_one();
        if let Some(last) =
            open.ok().map(|it| it.unwrap_or(0)).filter(|&it| cells[it].len() <= MAX_TRIED)
        {
            let mut values = cells.iter().filter_map(Values::min).collect_vec();
            let is_allowed = |&value: &i64| {
                values[last] = value;
                (self.test)(&values)
            };
            cells[last] = cells[last].iter().filter(is_allowed).collect();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kinds::harness::{Draw, check};

    fn relation(draw: &mut Draw) -> Relation {
        let salt = draw.rng.random_range(1..50);
        let test =
            move |values: &[i64]| values.iter().fold(salt, |all, it| (all * 7 + it) % 101) % 3 == 0;
        Relation { cells: draw.cells(), test: Arc::new(test) }
    }

    #[test]
    fn a_diagram_matches_brute_force() {
        check(|draw| {
            let relation = relation(draw);
            draw.is_domain_consistent = relation.cells.iter().all_unique();
            Some(relation)
        });
    }

    #[test]
    fn forward_checking_matches_brute_force() {
        check(|draw| {
            let relation = relation(draw);
            Some(UserRule { cells: relation.cells.clone(), rule: Arc::new(relation) })
        });
    }
}
