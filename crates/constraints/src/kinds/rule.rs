//! A constraint that a user writes.
//!
//! A rule does not explain itself. But whatever it concludes from wider domains is just as sound, so
//! QuickXplain finds an explanation by widening cells for as long as the conclusion survives.
//!
//! U. Junker, "QuickXplain: preferred explanations and relaxations for over-constrained problems",
//! 2004.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::assignment::{Assignment, unknowns};
use super::kind::Kind;
use super::propagators::Backoff;
use crate::base::{Limit, Values, Var};
use crate::cp::{
    Context, Events, Explanation, IntVar, Lowering, Priority, Propagator, Subscriptions, Trailed,
};
use crate::sat::Conflict;

/// An explanation stops shrinking when the rule has been shown this many cells for it.
const MAX_EFFORT: usize = 1 << 20;

/// However idle, it is run about this many times while its cells are filled in.
const FEWEST_RUNS: usize = 16;

/// A constraint of your own, for what no other can state.
///
/// The search shows a rule the values that its cells can still take, as they change. A rule on many
/// cells that keeps concluding nothing is shown them less often, but it sees every full filling.
/// The search works out which cells a conclusion rests on, by running the rule again on wider sets.
///
/// ```
/// use constraints::{Broken, Limits, Model, Rule, Values};
///
/// /// The cells multiply to this number.
/// struct Product(i64);
///
/// impl Rule for Product {
///     fn prune(&self, cells: &mut [Values]) -> Result<(), Broken> {
///         for cell in cells.iter_mut() {
///             *cell = cell.iter().filter(|value| self.0 % value == 0).collect();
///         }
///         match cells.iter().map(Values::single).product::<Option<i64>>() {
///             Some(product) if product != self.0 => Err(Broken),
///             _ => Ok(()),
///         }
///     }
/// }
///
/// let mut model = Model::new();
/// let cage = model.grid(1, 2, 1..=9);
/// model.rule(&cage, Product(12));
/// let all = model.solutions(&cage, &Limits::none())?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(all.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Rule: Send + Sync + 'static {
    /// Takes values out of `cells`, which come in the order given to
    /// [`Model::rule`](crate::Model::rule).
    ///
    /// It may take out only values that are in no way of keeping the rule within these sets, and
    /// need not take out any. The same sets must always give the same result.
    ///
    /// # Errors
    ///
    /// [`Broken`] if the rule cannot be kept; emptying a cell means the same. That is required when
    /// every cell has one value, and any sooner makes the search faster.
    fn prune(&self, cells: &mut [Values]) -> Result<(), Broken>;
}

/// A [`Rule`] cannot be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule cannot be kept")]
pub struct Broken;

#[derive(Clone)]
pub(crate) struct UserRule {
    pub(crate) cells: Vec<Var>,
    pub(crate) rule: Arc<dyn Rule>,
}

impl fmt::Debug for UserRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.cells).finish()
    }
}

impl Kind for UserRule {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.cells)
    }

    fn holds(&self, values: Assignment) -> bool {
        let shown = self.cells.iter().map(|&cell| values.of(cell).into()).collect_vec();
        apply(&*self.rule, &shown).is_some()
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let cells = self.cells.iter().map(|&cell| lowering.var(cell)).collect_vec();
        cells.iter().for_each(|&cell| lowering.encode(cell));
        let (rule, fixed) = (Arc::clone(&self.rule), lowering.new_trailed(0));
        let backoff = Backoff::after(0, lowering);
        lowering.propagator(Runner { rule, cells, fixed, backoff });
        Ok(())
    }
}

/// What a rule leaves of some domains, or `None` if it is broken.
fn apply(rule: &dyn Rule, shown: &[Values]) -> Option<Vec<Values>> {
    let mut left = shown.to_vec();
    rule.prune(&mut left).ok()?;
    for (left, shown) in left.iter_mut().zip(shown).filter(|(left, shown)| *left != *shown) {
        *left = Some(shown.intersection(&*left)).filter(|left| !left.is_empty())?;
    }
    Some(left)
}

/// A run takes time in proportion to the cells, however few changed. So a rule that concludes
/// nothing backs off exponentially, until it concludes something again.
struct Runner {
    rule: Arc<dyn Rule>,
    cells: Vec<IntVar>,
    /// How many cells at the start of the list are fixed.
    fixed: Trailed,
    backoff: Backoff,
}

impl Propagator for Runner {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.cells.iter().for_each(|&cell| subscriptions.on(cell, Events::DOMAIN));
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        if context.advance(self.fixed, &self.cells) < self.cells.len() && self.backoff.skips() {
            return Ok(());
        }
        context.spend(16 * self.cells.len());
        let time = context.time();
        let shown = self.cells.iter().map(|&cell| context.values(cell)).collect_vec();
        let left = apply(&*self.rule, &shown);
        self.backoff.note(left.as_ref() != Some(&shown), self.cells.len() / FEWEST_RUNS);
        let Some(left) = left else { return context.fail(time) };
        for ((&cell, left), _) in
            self.cells.iter().zip(&left).zip(&shown).filter(|it| it.0.1 != it.1)
        {
            context.restrict(cell, left, time)?;
        }
        Ok(())
    }

    fn explain(&self, time: u32, why: &mut Explanation) {
        why.rewind(time);
        let mut shown = self.cells.iter().map(|&cell| why.values(cell)).collect_vec();
        let (mut narrowed, mut removed) = (Vec::new(), Vec::new());
        for (index, &cell) in self.cells.iter().enumerate() {
            narrowed.extend(why.last_narrowed(cell).map(|at| (!at, index, why.root_values(cell))));
            removed.extend(why.removed_from(cell).map(|values| (index, values)));
        }
        let concludes = |shown: &[Values]| {
            apply(&*self.rule, shown).is_none_or(|left| {
                removed.iter().any(|(index, values)| left[*index].intersection(values).is_empty())
            })
        };
        // Try to widen the latest cells first, many at a time, and halve any group that fails.
        narrowed.sort_unstable_by_key(|cell| cell.0);
        let (mut groups, mut effort) = (Vec::from_iter(Some(0..narrowed.len())), 0);
        while let Some(group) = groups.pop() {
            let mut swap = |group: Range<usize>, shown: &mut [Values]| {
                for (_, index, other) in &mut narrowed[group] {
                    std::mem::swap(&mut shown[*index], other);
                }
            };
            if effort < MAX_EFFORT && why.spend_checked(8 * (shown.len() + 1)) {
                effort += shown.len() + 1;
                swap(group.clone(), &mut shown);
                if concludes(&shown) {
                    continue;
                }
                swap(group.clone(), &mut shown);
                if group.len() > 1 {
                    let middle = group.start + group.len() / 2;
                    groups.extend([middle..group.end, group.start..middle]);
                    continue;
                }
            }
            narrowed[group].iter().for_each(|&(_, index, _)| why.cite_values(self.cells[index]));
        }
    }

    fn priority(&self) -> Priority {
        Priority::Costly
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kinds::harness::check;

    /// No two neighbours in the list share a factor, which leaves holes in domains.
    struct Coprime {
        prunes: bool,
    }

    impl Rule for Coprime {
        fn prune(&self, cells: &mut [Values]) -> Result<(), Broken> {
            for next in 1..cells.len() {
                let Some(fixed) = cells[next - 1].single() else { continue };
                if self.prunes || cells[next].single().is_some() {
                    cells[next] =
                        cells[next].iter().filter(|&it| num_integer::gcd(it, fixed) == 1).collect();
                }
            }
            Ok(())
        }
    }

    #[test]
    fn matches_brute_force() {
        check(|draw| {
            let rule = Arc::new(Coprime { prunes: draw.rng.random() });
            Some(UserRule { cells: draw.cells(), rule })
        });
    }
}
