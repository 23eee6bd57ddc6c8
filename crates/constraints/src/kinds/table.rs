//! The cells spell one of the rows of a table, or none of them.
//!
//! It is lowered to the support encoding, on which unit propagation removes every impossible value.
//! Some row is chosen, a chosen row gives the cells their values, and a value needs a chosen row
//! that has it. A forbidden row is a clause.
//!
//! F. Bacchus, "GAC via unit propagation", 2007.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::assignment::{Assignment, unknowns};
use super::kind::Kind;
use super::mdd::{Compiled, Compiler, Machine};
use crate::base::{Limit, Values, Var};
use crate::cp::Lowering;
use crate::sat::Lit;

/// The steps that it takes to add the clauses for one value of one row.
const STEPS_FOR_VALUE: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) cells: Vec<Var>,
    /// Each has a value for every cell.
    pub(crate) rows: Vec<Vec<i64>>,
    pub(crate) is_forbidden: bool,
}

impl Kind for Table {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.cells)
    }

    fn holds(&self, values: Assignment) -> bool {
        self.rows.contains(&values.of_each(&self.cells)) != self.is_forbidden
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let cells = self.cells.iter().map(|&cell| lowering.var(cell)).collect_vec();
        for (col, &cell) in cells.iter().enumerate() {
            lowering.spend(self.rows.len())?;
            let values: Values = self.rows.iter().map(|row| row[col]).collect();
            if !self.is_forbidden {
                lowering.restrict(cell, &values);
            }
            // Literals are kept in order of value, and so are cheapest to make in that order.
            values.iter().for_each(|value| _ = lowering.equals(cell, value));
        }
        let (mut choices, mut supports) = (Vec::new(), BTreeMap::<Lit, Vec<Lit>>::new());
        for row in &self.rows {
            lowering.spend(STEPS_FOR_VALUE * row.len())?;
            let lits = cells.iter().zip(row).map(|(&cell, &value)| lowering.equals(cell, value));
            let lits = lits.collect_vec();
            if self.is_forbidden {
                lowering.clause(lits.iter().map(|&lit| !lit));
                continue;
            }
            let chosen = if lits.contains(&Lit::FALSE) { Lit::FALSE } else { lowering.new_lit() };
            choices.push(chosen);
            for lit in lits {
                lowering.clause([!chosen, lit]);
                supports.entry(lit).or_default().push(chosen);
            }
        }
        lowering.clause(choices.into_iter().chain([Lit::TRUE.when(self.is_forbidden)]));
        for (lit, rows) in supports {
            lowering.spend(STEPS_FOR_VALUE + rows.len())?;
            lowering.clause(rows.into_iter().chain([!lit]));
        }
        Ok(())
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        Some(Box::new(Self { is_forbidden: !self.is_forbidden, ..self.clone() }))
    }

    fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        let listed =
            compiler.in_order(&self.cells, &Trie(self.rows.iter().sorted_unstable().collect()))?;
        if self.is_forbidden { compiler.negate(listed) } else { Ok(listed) }
    }
}

/// Rows in ascending order. Its state is the range of those that start with what has been read.
struct Trie<'a>(Vec<&'a Vec<i64>>);

impl Machine for Trie<'_> {
    fn read(&self, position: usize, value: i64, state: &mut Vec<i64>) -> bool {
        let (start, end) =
            if let [start, end] = state[..] { (start, end) } else { (0, self.0.len() as i64) };
        let rows = &self.0[start as usize..end as usize];
        let below = rows.partition_point(|row| row[position] < value);
        let through = rows.partition_point(|row| row[position] <= value);
        *state = vec![start + below as i64, start + through as i64];
        below < through
    }

    fn accepts(&self, _: &[i64]) -> bool {
        !self.0.is_empty()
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
            let (cells, count) = (draw.cells(), draw.rng.random_range(0..12));
            let rows =
                (0..count).map(|_| cells.iter().map(|&cell| draw.value(cell)).collect()).collect();
            draw.is_domain_consistent = cells.iter().all_unique();
            Some(Table { cells, rows, is_forbidden: false })
        });
    }
}
