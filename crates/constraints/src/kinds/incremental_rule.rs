//! A constraint that a user writes, which hears what has changed and says what it blames.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::assignment::{Assignment, unknowns};
use super::kind::Kind;
use super::rule::Broken;
use crate::base::{Limit, MAX_MAGNITUDE, Values, Var};
use crate::cp::{Context, Events, IntVar, Lowering, Priority, Propagator, Subscriptions, Trailed};
use crate::sat::Conflict;

/// A rule of your own on many cells, whose work is in proportion to what changes.
///
/// A [`Rule`](crate::Rule) is simpler to write, but is shown all its cells at every run, and is run
/// again and again to find out why it concluded something. This one is told which cells have changed,
/// and reads only those that it needs. What it concludes is blamed on the cells that it has read in
/// that run, or on those that it [names](Cells::blame).
///
/// ```
/// use constraints::{Broken, Cells, IncrementalRule, Limits, Model, Values};
///
/// /// Each cell differs from the next by at least 2.
/// struct Leaps;
///
/// impl IncrementalRule for Leaps {
///     fn update(&self, changed: &[usize], cells: &mut Cells) -> Result<(), Broken> {
///         for &at in changed {
///             let Some(value) = cells.values(at).single() else { continue };
///             cells.blame([at]);
///             let far = Values::from(..value - 1).union(value + 2..);
///             for next in [at.wrapping_sub(1), at + 1] {
///                 if next < cells.len() {
///                     cells.keep(next, &far)?;
///                 }
///             }
///         }
///         Ok(())
///     }
/// }
///
/// let mut model = Model::new();
/// let line = model.grid(1, 3, 1..=3);
/// model.incremental_rule(&line, Leaps);
/// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait IncrementalRule: Send + Sync + 'static {
    /// Draws conclusions after some cells have lost values. They go by their place in the list given
    /// to [`Model::incremental_rule`](crate::Model::incremental_rule), and the first run lists all.
    /// Its own changes are listed at the next run.
    ///
    /// The search goes back and forth, so a rule must remember nothing from one run to the next.
    ///
    /// # Errors
    ///
    /// [`Broken`] if the rule cannot be kept. That is required when every cell has one value, and all
    /// are then listed. Any sooner makes the search faster.
    fn update(&self, changed: &[usize], cells: &mut Cells) -> Result<(), Broken>;
}

/// The cells of an [`IncrementalRule`], as they were when its run began.
pub struct Cells<'a> {
    len: usize,
    values_of: &'a dyn Fn(usize) -> Values,
    /// The cells that have been read or blamed, of which those from `first_blamed` on are blamed now.
    noted: Vec<usize>,
    first_blamed: usize,
    is_named: bool,
    /// Each is a cell, what it keeps, and the part of `noted` that is blamed.
    conclusions: Vec<(usize, Values, std::ops::Range<usize>)>,
}

impl<'a> Cells<'a> {
    /// How many cells the rule has.
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The values that a cell can still take.
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    pub fn values(&mut self, cell: usize) -> Values {
        self.noted.extend((!self.is_named).then_some(cell));
        (self.values_of)(cell)
    }

    /// Names the cells whose values are the whole reason for what the rule concludes from now on in
    /// this run, a [`Broken`] included. Fewer make the search faster, but leaving out one that is
    /// needed makes it lose solutions.
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    pub fn blame(&mut self, cells: impl IntoIterator<Item = usize>) {
        (self.first_blamed, self.is_named) = (self.noted.len(), true);
        self.noted.extend(cells.into_iter().inspect(|&it| assert!(it < self.len, "no cell {it}")));
    }

    /// Concludes that a cell takes one of these values.
    ///
    /// # Errors
    ///
    /// [`Broken`] if it has none of them, which the rule should pass on.
    ///
    /// # Panics
    ///
    /// If there is no such cell.
    pub fn keep(&mut self, cell: usize, values: impl Into<Values>) -> Result<(), Broken> {
        let (values, own) = (values.into(), (self.values_of)(cell));
        let is_met = !own.intersection(&values).is_empty();
        if !own.difference(&values).is_empty() {
            // No domain goes further, and bounds out there could overflow.
            let values = values.intersection(-MAX_MAGNITUDE..=MAX_MAGNITUDE);
            self.conclusions.push((cell, values, self.first_blamed..self.noted.len()));
        }
        if is_met { Ok(()) } else { Err(Broken) }
    }

    fn new(len: usize, values_of: &'a dyn Fn(usize) -> Values) -> Self {
        Self {
            len,
            values_of,
            noted: Vec::new(),
            first_blamed: 0,
            is_named: false,
            conclusions: Vec::new(),
        }
    }

    /// The cells that a failure is blamed on, if the rule has failed.
    fn failure(&self, result: Result<(), Broken>) -> Option<Vec<usize>> {
        let is_emptied =
            |it: &&(usize, Values, _)| (self.values_of)(it.0).intersection(&it.1).is_empty();
        match self.conclusions.iter().find(is_emptied) {
            Some((cell, _, blamed)) => Some([&self.noted[blamed.clone()], &[*cell]].concat()),
            None => result.is_err().then(|| self.noted[self.first_blamed..].to_vec()),
        }
    }
}

impl fmt::Debug for Cells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..self.len).map(self.values_of)).finish()
    }
}

pub(crate) struct UserIncrementalRule {
    pub(crate) cells: Vec<Var>,
    pub(crate) rule: Arc<dyn IncrementalRule>,
}

impl fmt::Debug for UserIncrementalRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IncrementalRule").field(&self.cells).finish()
    }
}

impl Kind for UserIncrementalRule {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.cells)
    }

    fn holds(&self, values: Assignment) -> bool {
        let values_of = |at: usize| values.of(self.cells[at]).into();
        let mut cells = Cells::new(self.cells.len(), &values_of);
        let result = self.rule.update(&(0..self.cells.len()).collect_vec(), &mut cells);
        cells.failure(result).is_none()
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let cells = self.cells.iter().map(|&cell| lowering.var(cell)).collect_vec();
        cells.iter().for_each(|&cell| lowering.encode(cell));
        let (rule, fixed) = (Arc::clone(&self.rule), lowering.new_trailed(0));
        lowering.propagator(Listener { rule, cells, fixed });
        Ok(())
    }
}

struct Listener {
    rule: Arc<dyn IncrementalRule>,
    cells: Vec<IntVar>,
    /// How many cells at the start of the list are fixed.
    fixed: Trailed,
}

impl Propagator for Listener {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for (at, &cell) in self.cells.iter().enumerate() {
            subscriptions.tagged(cell, Events::DOMAIN, at);
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        // A conclusion about a wide domain may be recorded only in part, so a full filling is shown whole.
        let is_full = context.advance(self.fixed, &self.cells) == self.cells.len();
        let changed = match context.changes().filter(|_| !is_full) {
            Some(changes) => {
                changes.iter().map(|&at| at as usize).sorted_unstable().dedup().collect_vec()
            }
            None => (0..self.cells.len()).collect(),
        };
        let values_of = |at: usize| context.values(self.cells[at]);
        let mut cells = Cells::new(self.cells.len(), &values_of);
        let result = self.rule.update(&changed, &mut cells);
        let failure = cells.failure(result);
        let Cells { noted, conclusions, .. } = cells;
        context.spend(16 * (changed.len() + noted.len() + conclusions.len()));
        let mut record = |blamed: &[usize]| {
            context.record(|why| {
                blamed.iter().unique().for_each(|&at| why.cite_values(self.cells[at]))
            })
        };
        if let Some(blamed) = failure {
            let token = record(&blamed);
            return context.fail(token);
        }
        let mut tokens = Vec::new();
        for same in conclusions.chunk_by(|a, b| a.2 == b.2) {
            tokens.extend(std::iter::repeat_n(record(&noted[same[0].2.clone()]), same.len()));
        }
        let mut conclusions = conclusions.iter().zip(tokens);
        conclusions
            .try_for_each(|((at, kept, _), token)| context.restrict(self.cells[*at], kept, token))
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

    /// Neighbours in the list differ by at least 2.
    struct Leaps {
        names_blame: bool,
    }

    impl IncrementalRule for Leaps {
        fn update(&self, changed: &[usize], cells: &mut Cells) -> Result<(), Broken> {
            for &at in changed {
                let Some(value) = cells.values(at).single() else { continue };
                if self.names_blame {
                    cells.blame([at]);
                }
                let len = cells.len();
                for next in [at.wrapping_sub(1), at + 1].into_iter().filter(|&next| next < len) {
                    cells.keep(next, Values::from(..value - 1).union(value + 2..))?;
                }
            }
            Ok(())
        }
    }

    #[test]
    fn matches_brute_force() {
        check(|draw| {
            let rule = Arc::new(Leaps { names_blame: draw.rng.random() });
            Some(UserIncrementalRule { cells: draw.cells(), rule })
        });
    }
}
