//! For very many cells that all differ: letting them choose freely until two collide.
//!
//! Taking each value from every other cell needs a literal for each cell and value, which is a million for
//! a permutation of a thousand. Often the cells can simply be steered to different values instead.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::base::Values;
use crate::cp::{Context, IntVar, Lowering};
use crate::sat::Conflict;

/// After so many collisions, steering has failed.
const PATIENCE: u32 = if cfg!(test) { 2 } else { 16 };

#[derive(Default)]
pub(crate) struct Collisions {
    /// By value, a cell that has taken it. That cell may have lost it again since.
    holders: BTreeMap<i64, usize>,
    count: u32,
}

impl Collisions {
    /// Makes each cell head for the least value that is left, starting with those whose ranges end first.
    pub(crate) fn steering(cells: &[IntVar], mut free: Values, lowering: &mut Lowering) -> Self {
        for &cell in cells.iter().sorted_by_key(|&&cell| lowering.bounds(cell).1) {
            if let Some(value) = free.intersection(lowering.domain(cell)).min() {
                free.remove(value);
                lowering.prefer_value(cell, value);
            }
        }
        Self::default()
    }

    pub(crate) fn are_frequent(&self) -> bool {
        self.count > PATIENCE
    }

    /// Fails if a cell has taken a value that another holds. The token is the number of that other.
    pub(crate) fn check(
        &mut self,
        cells: &[IntVar],
        (index, value): (usize, i64),
        context: &mut Context,
    ) -> Result<(), Conflict> {
        context.spend(16);
        let holder = self.holders.entry(value).or_insert(index);
        if *holder == index || context.value(cells[*holder]) != Some(value) {
            *holder = index;
            return Ok(());
        }
        self.count = self.count.saturating_add(1);
        context.remove(cells[index], value, *holder as u32)
    }
}
