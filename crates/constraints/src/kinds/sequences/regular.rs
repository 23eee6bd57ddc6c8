//! An [`Automaton`] accepts the cells. It is unrolled into a decision diagram.
//!
//! G. Pesant, "A regular language membership constraint for finite sequences of variables", 2004.

use itertools::Itertools;

use crate::base::{Automaton, Limit, Var};
use crate::cp::Lowering;
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::kind::Kind;
use crate::kinds::mdd::{Compiled, Compiler, Machine, lower_machine};

#[derive(Clone, Debug)]
pub(crate) struct Regular {
    pub(crate) cells: Vec<Var>,
    pub(crate) automaton: Automaton,
    /// If not, it must reject them.
    pub(crate) accepts: bool,
}

impl Kind for Regular {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.cells)
    }

    fn holds(&self, values: Assignment) -> bool {
        let step = |state, &cell: &Var| self.automaton.next(state, values.of(cell));
        let end = self.cells.iter().try_fold(0, step);
        end.is_some_and(|state| self.automaton.is_accepting(state)) == self.accepts
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let cells = self.cells.iter().map(|&cell| lowering.var(cell)).collect_vec();
        lower_machine(
            &cells,
            Some(&self.automaton.cuts()),
            (&self.automaton, self.accepts),
            lowering,
        )
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        Some(Box::new(Self { accepts: !self.accepts, ..self.clone() }))
    }

    fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        let accepted = compiler.in_order(&self.cells, &self.automaton)?;
        if self.accepts { Ok(accepted) } else { compiler.negate(accepted) }
    }
}

impl Machine for Automaton {
    fn read(&self, _: usize, value: i64, state: &mut Vec<i64>) -> bool {
        let next = self.next(state.pop().unwrap_or(0) as usize, value);
        state.extend(next.map(|next| next as i64));
        next.is_some()
    }

    fn accepts(&self, state: &[i64]) -> bool {
        self.is_accepting(state.first().map_or(0, |&state| state as usize))
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::base::Values;
    use crate::kinds::harness::check;

    #[test]
    fn matches_brute_force() {
        check(|draw| {
            let cells = if draw.rng.random() {
                draw.cells()
            } else {
                (0..6).map(|_| draw.var(0..=1)).collect()
            };
            draw.is_domain_consistent = cells.iter().all_unique();
            let classes = [Values::from(..=0), [1, 3].into(), Values::from(4..).union(2)];
            let rng = &mut draw.rng;
            let all = (0..3)
                .cartesian_product(&classes)
                .map(|(from, on)| (from, on, rng.random_range(0..4)));
            let moves = all.filter(|it| it.2 < 3).collect_vec();
            let automaton = Automaton::new(3, moves, (0..3).filter(|_| rng.random_bool(0.6)));
            Some(Regular { cells, automaton, accepts: true })
        });
    }
}
