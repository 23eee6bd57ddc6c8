//! What the engines ask of a kind of constraint.

use std::fmt::Debug;

use itertools::Itertools;

use super::assignment::Assignment;
pub(crate) use super::implied::DomainOf;
use super::implied::Implied;
use super::mdd::{Compiled, Compiler};
use super::row::Row;
use crate::base::{Condition, Connective, Limit, Var};
use crate::cp::Lowering;

/// A constraint. The first three methods make it work in every question, under conditions and
/// negated. The others make that faster, and their defaults are always correct.
pub(crate) trait Kind: Debug + Send + Sync {
    /// The unknowns that it depends on, in any order and perhaps more than once.
    fn scope(&self) -> Vec<usize>;

    /// Its definition, in the plainest code. Debug builds check every solution with this.
    fn holds(&self, values: Assignment) -> bool;

    /// Adds it to the search engine.
    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit>;

    /// Adds clauses that follow from it, and are worth their cost only once a search goes on for long.
    fn reinforce(&self, _: &mut Lowering) -> Result<(), Limit> {
        Ok(())
    }

    /// About how many cells it has, to count the work of lowering it.
    fn size(&self) -> usize {
        self.scope().len()
    }

    /// The opposite constraint. By default that is checked only once its scope is fixed.
    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        None
    }

    /// Whether it only gives a variable its meaning, and so rules nothing out.
    fn is_definition(&self) -> bool {
        false
    }

    /// Whether it is lowered after other kinds, to make use of what they have noted.
    fn is_late(&self) -> bool {
        false
    }

    /// Rows that all hold just when it does, which are the best form for counting.
    fn linear_form(&self, _: DomainOf) -> Option<Vec<Row<'_>>> {
        None
    }

    /// Its decision diagram, for counting where the linear form will not do. If that runs out of
    /// memory, as the default soon does, counting lists the solutions instead.
    fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        let values_of = compiler.values_of;
        let Some(rows) =
            self.linear_form(&|cell| cell.unknown().map_or(cell.constant().into(), values_of))
        else {
            return compiler.by_trying(self.scope(), |values| self.holds(values));
        };
        let parts = rows.iter().map(|row| row.compile(compiler)).try_collect()?;
        compiler.join(Connective::And, parts)
    }

    /// Sets of unknowns that should be near each other in the order of a diagram.
    fn neighbourhoods(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// Sums that it implies, for the linear relaxation.
    fn relaxation(&self, domain_of: DomainOf) -> Vec<Implied> {
        self.linear_form(domain_of).into_iter().flatten().map_into().collect()
    }

    /// The formula that it is, if it is one.
    fn as_condition(&self) -> Option<&Condition> {
        None
    }

    /// Two unknowns that it keeps different. Presolve gathers those into cliques.
    fn distinct_pair(&self) -> Option<[usize; 2]> {
        let &[a, b] = self.distinct_cells()? else { return None };
        Some([a.unknown()?, b.unknown()?])
    }

    /// Cells that it keeps all different, if it says nothing else. Presolve joins those with sums.
    fn distinct_cells(&self) -> Option<&[Var]> {
        None
    }
}
