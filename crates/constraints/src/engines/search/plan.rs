//! Decisions that hold variables at the values which a relaxation has found for them.

use crate::cp::{IntVar, Side, Store};
use crate::sat::{Lit, Trail};

#[derive(Default)]
pub(super) struct Plan {
    /// The next one is last.
    pub(super) values: Vec<(IntVar, i64)>,
    /// The depth at which the search is if it has taken the last decision, and met no conflict.
    pub(super) depth: u32,
}

impl Plan {
    /// The next decision, unless the plan is done or the search has left it.
    pub(super) fn next(&mut self, depth: u32, trail: &mut Trail, store: &mut Store) -> Option<Lit> {
        while let Some(&(var, value)) = self.values.last().filter(|_| depth == self.depth) {
            let (low, high) = store.integers().bounds(var, trail);
            if (low, high) == (value, value) {
                self.values.pop();
                continue;
            }
            let side = if low < value { Side::Min } else { Side::Max };
            let lit = store.integers_mut().bound_lit(var, side, value, trail);
            if !(low..=high).contains(&value) || !trail.is_open(lit) {
                break;
            }
            self.depth += 1;
            return Some(lit);
        }
        self.values.clear();
        None
    }
}
