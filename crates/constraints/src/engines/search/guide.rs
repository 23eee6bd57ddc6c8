//! Decisions in an order that the caller has given.

use crate::base::{Budget, Limit, Pick, Split};
use crate::cp::{IntVar, Side, Store};
use crate::engines::query::Phase;
use crate::sat::{Advice, Lit, Trail};

#[derive(Default)]
pub(super) struct Guide {
    pub(super) phases: Vec<Phase>,
    /// The phase and the place in it before which all is fixed, as of the last decision, and its depth.
    cursor: (usize, usize),
    depth: u32,
}

impl Guide {
    pub(super) fn advise(
        &mut self,
        (trail, store): (&mut Trail, &mut Store),
        depth: u32,
        budget: &mut Budget,
    ) -> Result<Advice, Limit> {
        if std::mem::replace(&mut self.depth, depth) + 1 != depth {
            self.cursor = (0, 0);
        }
        while let Some(Phase { unknowns, pick, split }) = self.phases.get(self.cursor.0) {
            let (integers, rest) = (store.integers(), &unknowns[self.cursor.1..]);
            let var = |&unknown: &usize| store.unknowns()[unknown];
            let is_open = |&var: &IntVar| {
                integers.bound(var, Side::Min, trail) < integers.bound(var, Side::Max, trail)
            };
            let fixed = rest.iter().map(var).take_while(|it| !is_open(it)).count();
            let count = if *pick == Pick::First { 1 } else { rest.len() - fixed };
            budget.spend((fixed + 4 * count) as u64)?;
            let score = |&var: &IntVar| match pick {
                Pick::First => 0,
                Pick::FewestValues => integers.size(var, trail) as i64,
                Pick::MostValues => -(integers.size(var, trail) as i64),
                Pick::LeastValue => integers.bound(var, Side::Min, trail),
                Pick::GreatestValue => -integers.bound(var, Side::Max, trail),
            };
            if let Some(var) =
                rest[fixed..].iter().take(count).map(var).filter(is_open).min_by_key(score)
            {
                self.cursor.1 += fixed;
                let lit = decision(var, *split, trail, store);
                return Ok(if trail.is_open(lit) { Advice::Decide(lit) } else { Advice::Nothing });
            }
            self.cursor = (self.cursor.0 + 1, 0);
        }
        Ok(Advice::Nothing)
    }
}

fn decision(var: IntVar, split: Split, trail: &mut Trail, store: &mut Store) -> Lit {
    let integers = store.integers_mut();
    let (low, high) = integers.bounds(var, trail);
    let middle = low + (high - low) / 2;
    let (side, bound) = match split {
        Split::Least => (Side::Max, low),
        Split::Greatest => (Side::Min, high),
        Split::LowerHalf => (Side::Max, middle),
        Split::UpperHalf => (Side::Min, middle + 1),
        Split::Median => {
            let values = integers.values_before(var, usize::MAX, trail);
            return integers.value_lit(var, values.nth((values.len() - 1) / 2), trail);
        }
    };
    if matches!(split, Split::Least | Split::Greatest) && integers.is_block(var) {
        return integers.value_lit(var, bound, trail);
    }
    integers.bound_lit(var, side, bound, trail)
}
