//! No two cells hold the same value, unless it is a *spare* one.
//!
//! Propagation is by value elimination: a value that one cell has taken leaves the others. When the
//! cells have no more values than they need, a value that only one of them can take is its value.
//! Values that fit in a word are handled as bits, and any others with a clause for each. Hall
//! sets cost more and most puzzles need none, so they are looked for only once the search has gone
//! on for a while, and less often while none is found.
//!
//! W.-J. van Hoeve, "The alldifferent constraint: a survey", 2001.

use itertools::Itertools;

use super::assignment::{Assignment, unknowns};
use super::implied::Implied;
use super::kind::{DomainOf, Kind};
use super::propagators::{Collisions, HallSets};
use super::row::Row;
use crate::base::{Limit, Values, Var, bits};
use crate::cp::{
    Context, Events, Explanation, FAILURE, IntVar, Lowering, Priority, Propagator, Subscriptions,
};
use crate::sat::Conflict;

/// It is not written out as rows with more terms than this.
const MAX_TERMS: u64 = 1 << 16;

/// The steps that it takes to make the literal for one value of one cell.
const STEPS_FOR_VALUE: usize = 32;

/// More cells than this start without a literal for each value.
const MANY_CELLS: usize = if cfg!(test) { 4 } else { 256 };

#[derive(Debug)]
pub(crate) struct AllDifferent {
    pub(crate) cells: Vec<Var>,
    pub(crate) spare: Option<i64>,
}

impl Kind for AllDifferent {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.cells)
    }

    fn holds(&self, values: Assignment) -> bool {
        self.cells
            .iter()
            .map(|&cell| values.of(cell))
            .filter(|&it| Some(it) != self.spare)
            .all_unique()
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let cells = self.cells.iter().map(|&cell| lowering.var(cell)).collect_vec();
        lower_all_different(cells, self.spare, lowering)
    }

    fn linear_form(&self, domain_of: DomainOf) -> Option<Vec<Row<'_>>> {
        let values = Values::union_of(self.cells.iter().map(|&cell| domain_of(cell)));
        if self.spare.is_some() {
            return self.counts(&values, (..=1).into());
        }
        // Each value is taken at least as often as the other values leave it to be.
        self.counts(&values, (self.cells.len() as i64 - values.len() as i64 + 1..=1).into())
    }

    /// A linear objective draws each cell to one end of its domain, where the other cells can push
    /// it only so far. So however wide the domains, the values near their ends are enough.
    fn relaxation(&self, domain_of: DomainOf) -> Vec<Implied> {
        let ends = self.cells.iter().map(|&cell| {
            let (domain, count) = (domain_of(cell), self.cells.len() as u64);
            let [low, high] = [count.min(domain.len()) - 1, domain.len().saturating_sub(count)];
            domain.difference(domain.nth(low) + 1..domain.nth(high))
        });
        self.counts(&Values::union_of(ends), (..=1).into())
            .into_iter()
            .flatten()
            .map_into()
            .collect()
    }

    fn distinct_cells(&self) -> Option<&[Var]> {
        self.spare.is_none().then_some(&self.cells)
    }
}

pub(crate) fn lower_all_different(
    cells: Vec<IntVar>,
    spare: Option<i64>,
    lowering: &mut Lowering,
) -> Result<(), Limit> {
    let hall = HallSets::new(lowering);
    cells.iter().for_each(|&cell| lowering.encode(cell));
    if spare.is_some() {
        lowering.propagator(ValueElimination { cells, spare, hall, collisions: None });
        return Ok(());
    } else if !cells.is_sorted_by(|a, b| a < b)
        && cells.iter().sorted().dedup().count() < cells.len()
    {
        lowering.fail();
        return Ok(());
    }
    let hull =
        cells.iter().map(|&cell| lowering.bounds(cell)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    if let Some((base, _)) = hull.filter(|(low, high)| high - low < 64) {
        lowering.propagator(Bitwise { masks: vec![0; cells.len()], cells, base, hall });
        return Ok(());
    }
    let values = Values::union_of(cells.iter().map(|&cell| lowering.domain(cell)));
    let mut collisions = None;
    if values.len() < cells.len() as u64 {
        lowering.fail();
    } else if cells.len() > MANY_CELLS && !lowering.is_steady() {
        collisions = Some(Collisions::steering(&cells, values, lowering));
    } else if values.len() == cells.len() as u64 {
        let mut takers = Vec::new();
        for value in values.iter() {
            lowering.spend(STEPS_FOR_VALUE * cells.len())?;
            takers.extend(cells.iter().map(|&cell| lowering.equals(cell, value)));
            lowering.clause(takers.drain(..));
        }
    }
    lowering.propagator(ValueElimination { cells, spare, hall, collisions });
    Ok(())
}

impl AllDifferent {
    /// A row for each value that says how often it is taken, unless those would be too large.
    fn counts(&self, values: &Values, times: Values) -> Option<Vec<Row<'_>>> {
        let limited = values.iter().filter(|&value| Some(value) != self.spare);
        let rows = limited.map(|value| Row::Count(&self.cells, value, times.clone()));
        (values.len() < MAX_TERMS / self.cells.len().max(1) as u64).then(|| rows.collect())
    }
}

struct ValueElimination {
    cells: Vec<IntVar>,
    spare: Option<i64>,
    hall: HallSets,
    /// Among very many cells, it only looks for these, until they are frequent.
    collisions: Option<Collisions>,
}

impl ValueElimination {
    fn is_lazy(&self) -> bool {
        self.collisions.as_ref().is_some_and(|it| !it.are_frequent())
    }

    fn eliminate(&mut self, index: usize, context: &mut Context) -> Result<(), Conflict> {
        let value = context.value(self.cells[index]).filter(|&it| Some(it) != self.spare);
        let Some(value) = value else { return Ok(()) };
        if let Some(collisions) = &mut self.collisions {
            collisions.check(&self.cells, (index, value), context)?;
        }
        if self.is_lazy() {
            return Ok(());
        }
        context.spend(self.cells.len());
        let mut others = self.cells[..index].iter().chain(&self.cells[index + 1..]);
        others.try_for_each(|&other| context.remove(other, value, index as u32))
    }
}

impl Propagator for ValueElimination {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for (index, &cell) in self.cells.iter().enumerate() {
            subscriptions.tagged(cell, Events::FIXED, index);
            subscriptions.on(cell, Events::DOMAIN);
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        match context.changes() {
            Some(fixed) => {
                fixed.iter().try_for_each(|&index| self.eliminate(index as usize, context))
            }
            None => (0..self.cells.len()).try_for_each(|index| self.eliminate(index, context)),
        }?;
        if self.is_lazy() {
            return Ok(());
        }
        self.hall.propagate(&self.cells, self.spare, context)
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        match token {
            HallSets::TOKENS.. => self.hall.explain(&self.cells, token, why),
            _ => why.cite_values(self.cells[token as usize]),
        }
    }

    fn priority(&self) -> Priority {
        Priority::Middling
    }
}

/// Sees each cell's values as the bits of a word.
struct Bitwise {
    cells: Vec<IntVar>,
    base: i64,
    /// The cells' values in this run.
    masks: Vec<u64>,
    hall: HallSets,
}

impl Bitwise {
    /// A token below [`HallSets::TOKENS`] is the cell that took a value. A hidden single's is this plus its bit.
    const HIDDEN: u32 = 1 << 31;
}

impl Propagator for Bitwise {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.cells.iter().for_each(|&cell| subscriptions.on(cell, Events::DOMAIN));
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let (Self { cells, base, masks, hall }, time) = (self, context.time());
        context.spend(cells.len());
        // The values that at least one cell can take, that at least two can, and that one has.
        let (mut once, mut twice, mut taken) = (0, 0, 0);
        for (&cell, slot) in cells.iter().zip(&mut *masks) {
            let mask = context.mask(cell, *base);
            (*slot, once, twice) = (mask, once | mask, twice | once & mask);
            taken |= if mask & (mask - 1) == 0 { mask } else { 0 };
        }
        for bit in bits(taken & twice) {
            let holder = masks.iter().position(|&mask| mask == 1 << bit).expect("it is taken");
            for other in
                masks.iter().positions(|mask| mask >> bit & 1 == 1).filter(|&it| it != holder)
            {
                context.remove(cells[other], *base + i64::from(bit), holder as u32)?;
            }
        }
        let hidden_singles = match (once.count_ones() as usize).checked_sub(cells.len()) {
            None => return context.fail(FAILURE),
            Some(0) => once & !twice & !taken,
            Some(_) => 0,
        };
        bits(hidden_singles).try_for_each(|bit| {
            let only = masks.iter().position(|mask| mask >> bit & 1 == 1).expect("it has a cell");
            context.fix(cells[only], *base + i64::from(bit), Self::HIDDEN + bit)
        })?;
        if context.time() > time { Ok(()) } else { hall.propagate(cells, None, context) }
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        if token < HallSets::TOKENS {
            return why.cite_values(self.cells[token as usize]);
        } else if token < Self::HIDDEN {
            return self.hall.explain(&self.cells, token, why);
        }
        // Without the conclusion too few values are left, because of the loss of all the others.
        why.spend(8 * self.cells.len());
        let left = self.cells.iter().fold(0, |left, &cell| left | why.mask(cell, self.base));
        let lost = !left | if token == FAILURE { 0 } else { 1 << (token - Self::HIDDEN) };
        for &cell in &self.cells {
            for bit in bits(why.root_mask(cell, self.base) & lost & !why.mask(cell, self.base)) {
                why.cite_removal(cell, self.base + i64::from(bit));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kinds::harness::check;

    #[test]
    fn matches_brute_force() {
        check(|draw| Some(AllDifferent { cells: draw.cells(), spare: None }));
    }

    #[test]
    fn hall_sets_and_a_spare_value_match_brute_force() {
        check(|draw| {
            let (step, spare) =
                (*[1, 1000].choose(&mut draw.rng).unwrap(), draw.rng.random_bool(0.4));
            let cell = |at: i64| {
                let domain =
                    (0..4 + at / 2).map(|it| it * step).sample(&mut draw.rng, 2 + at as usize % 2);
                draw.var(domain)
            };
            Some(AllDifferent { cells: (0..5).map(cell).collect(), spare: spare.then_some(0) })
        });
    }
}
