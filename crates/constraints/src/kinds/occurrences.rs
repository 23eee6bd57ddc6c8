//! The number of cells that hold a value is a member of a target.

use super::assignment::{Assignment, unknowns};
use super::kind::{DomainOf, Kind};
use super::row::Row;
use super::sum::lower_sum;
use crate::base::{Limit, Values, Var};
use crate::cp::Lowering;

#[derive(Clone, Debug)]
pub(crate) struct Occurrences {
    pub(crate) cells: Vec<Var>,
    pub(crate) value: i64,
    pub(crate) target: Values,
}

impl Kind for Occurrences {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.cells)
    }

    fn holds(&self, values: Assignment) -> bool {
        let holders = self.cells.iter().filter(|&&cell| values.of(cell) == self.value);
        self.target.contains(holders.count() as i64)
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let term = |&cell: &Var| (lowering.equals(lowering.var(cell), self.value).into(), 1);
        lower_sum(self.cells.iter().map(term).collect(), 0, &self.target, lowering);
        Ok(())
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        Some(Box::new(Self { target: self.target.complement(), ..self.clone() }))
    }

    fn linear_form(&self, _: DomainOf) -> Option<Vec<Row<'_>>> {
        Some(vec![Row::Count(&self.cells, self.value, self.target.clone())])
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::kinds::harness::check;

    #[test]
    fn matches_brute_force() {
        check(|draw| {
            let cells = draw.cells();
            let (value, near) = (draw.value(cells[0]), cells.len() as i64 / 2);
            Some(Occurrences { cells, value, target: draw.target(near) })
        });
    }
}
