//! The methods that find incumbents and prove nothing, and their shares of a round.

use super::annealing::Annealing;
use super::local_search::LocalSearch;
use super::split::Split;
use super::state::State;
use crate::base::{Budget, Limit};

/// The slices that a method gets in a round, unless another does better.
const SLICES: u64 = 4;

pub(super) struct Heuristics<'a> {
    annealing: Option<Annealing<'a>>,
    near: LocalSearch,
    far: LocalSearch,
    /// The upper bound when the search from the far end last stopped.
    far_score: i64,
    /// Whether annealing improved the incumbent later than a local search did, once either has.
    annealing_leads: Option<bool>,
    /// Whether few cells are missing, so that annealing's cuts miss little that a flow would see.
    is_dense: bool,
}

impl<'a> Heuristics<'a> {
    pub(super) fn new(split: Option<&'a Split>, is_dense: bool, state: &State) -> Self {
        Self {
            annealing: split.map(Annealing::new),
            near: LocalSearch::near(),
            far: LocalSearch::far(state),
            far_score: i64::MAX,
            annealing_leads: None,
            is_dense,
        }
    }

    pub(super) fn anneal(
        &mut self,
        state: &mut State,
        slice: u64,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let Some(annealing) = &mut self.annealing else { return Ok(()) };
        let old_score = state.upper_bound();
        let slices = if self.annealing_leads == Some(false) { 1 } else { SLICES };
        annealing.run(state, slices * slice, budget)?;
        if state.upper_bound() < old_score {
            self.annealing_leads = Some(true);
        }
        Ok(())
    }

    pub(super) fn search_locally(
        &mut self,
        state: &mut State,
        slice: u64,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let old_score = state.upper_bound();
        let slices = if self.is_dense && self.annealing_leads == Some(true) { 1 } else { SLICES };
        self.near.run(state, slices * slice, budget)?;
        // The search from the far end continues only while it holds the incumbent, or none exists.
        if self.far_score == state.upper_bound() {
            self.far.run(state, SLICES * slice, budget)?;
            self.far_score = state.upper_bound();
        }
        if state.upper_bound() < old_score {
            self.annealing_leads = Some(false);
        }
        Ok(())
    }
}
