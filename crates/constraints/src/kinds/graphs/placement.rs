//! The cells that hold a value are exactly those of one placement of the shape that an index picks.
//!
//! Each placement has a literal, and exactly one is true. It needs its cells, and a cell needs a
//! placement that covers it. The same goes for the values of the index.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::base::{Limit, Var};
use crate::cp::Lowering;
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::kind::Kind;
use crate::sat::Lit;

/// Up to this many cells times placements, each placement also speaks of the cells that it leaves out.
/// Unit propagation then removes every impossible value.
const MAX_FULL: usize = 1 << 12;

/// The steps that it takes to add the clauses for one cell of one placement.
const STEPS_FOR_CELL: usize = 32;

#[derive(Debug)]
pub(crate) struct Placement {
    pub(crate) cells: Vec<Var>,
    pub(crate) value: i64,
    pub(crate) index: Var,
    /// Each is a value of the index, and some cells by their ascending places. No two are the same.
    pub(crate) placements: Vec<(i64, Vec<usize>)>,
}

impl Kind for Placement {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.cells.iter().chain([&self.index]))
    }

    fn holds(&self, values: Assignment) -> bool {
        let covered = self.cells.iter().positions(|&cell| values.of(cell) == self.value);
        self.placements.contains(&(values.of(self.index), covered.collect()))
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let is_covered = |&cell: &Var| lowering.equals(lowering.var(cell), self.value);
        let cells = self.cells.iter().map(is_covered).collect_vec();
        let (mut choices, mut covers) = (Vec::new(), vec![Vec::new(); cells.len()]);
        let (index, mut by_shape) = (lowering.var(self.index), BTreeMap::<i64, Vec<Lit>>::new());
        for (shape, placement) in &self.placements {
            lowering.spend(STEPS_FOR_CELL * placement.len())?;
            if placement.iter().all(|&cell| lowering.simplify(cells[cell]) != Lit::FALSE) {
                let chosen = lowering.new_lit();
                choices.push(chosen);
                by_shape.entry(*shape).or_default().push(chosen);
                for &cell in placement {
                    lowering.clause([!chosen, cells[cell]]);
                    covers[cell].push(chosen);
                }
            }
        }
        lowering.restrict(index, &by_shape.keys().copied().collect());
        for (shape, own) in by_shape {
            let is_picked = lowering.equals(index, shape);
            own.iter().for_each(|&chosen| lowering.clause([!chosen, is_picked]));
            lowering.clause(own.into_iter().chain([!is_picked]));
        }
        lowering.clause(choices.iter().copied());
        lowering.at_most(choices.iter().map(|&lit| (lit, 1)), 1);
        for (&cell, covers) in cells.iter().zip(&covers) {
            lowering.clause(covers.iter().copied().chain([!cell]));
            if cells.len() * choices.len() <= MAX_FULL {
                let others = choices.iter().filter(|it| covers.binary_search(it).is_err());
                others.clone().for_each(|&other| lowering.clause([!other, !cell]));
                lowering.clause(others.copied().chain([cell]));
            }
        }
        Ok(())
    }
}
