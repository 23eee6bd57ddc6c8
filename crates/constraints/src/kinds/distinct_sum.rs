//! Cells that all differ and whose sum has a target, as in Kakuro. Presolve makes these.
//!
//! The propagator is dynamic programming over subsets, and removes every impossible value. What
//! matters about the first few cells is only the set of values that they use, and a family of such
//! sets is a bit for each. A backward pass finds the sets from which the target can still be
//! reached, and a forward pass keeps exactly the values that lead through them.
//!
//! H. Simonis, "Kakuro as a constraint problem", 2008.

use itertools::Itertools;

use super::assignment::Assignment;
use super::kind::Kind;
use crate::base::{Domains, Limit, Linear, Values, bits};
use crate::cp::{
    Context, Events, Explanation, FAILURE, IntVar, Lowering, Priority, Propagator, Subscriptions,
};
use crate::sat::Conflict;

/// The most values that the cells may span together.
const MAX_WIDTH: usize = 12;

#[derive(Debug)]
pub(crate) struct DistinctSum<'a> {
    linear: Linear<'a>,
    target: &'a Values,
    /// The least value of any cell, and how many values they span.
    base: i64,
    width: usize,
}

impl<'a> DistinctSum<'a> {
    /// `None` unless the sum is a plain one, over few enough values.
    pub(crate) fn new(linear: Linear<'a>, target: &'a Values, domains: &Domains) -> Option<Self> {
        let hulls = linear.terms().filter_map(|(unknown, _)| domains.of(unknown).hull());
        let (base, top) = hulls.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let (cells, width) = (linear.unknowns, usize::try_from(top - base + 1).ok()?);
        let fits = !linear.is_weighted() && cells.len() <= width && width <= MAX_WIDTH;
        let has_repeats = || cells.iter().enumerate().any(|(at, cell)| cells[..at].contains(cell));
        (fits && !has_repeats()).then_some(Self { linear, target, base, width })
    }

    fn post<const WORDS: usize>(&self, lowering: &mut Lowering) {
        let count = self.linear.unknowns.len() as i64;
        let least = self.linear.constant + count * self.base;
        let above_least = self.target.in_steps(least, 1, count * (self.width as i64 - 1));
        let accepted = Family::with_sums(count as u32, &above_least);
        let cells = self.linear.terms().map(|term| lowering.unknown(term.0)).collect_vec();
        cells.iter().for_each(|&cell| lowering.encode(cell));
        lowering.propagator(Subsets::<WORDS> { cells, base: self.base, accepted });
    }
}

impl Kind for DistinctSum<'_> {
    fn scope(&self) -> Vec<usize> {
        self.linear.terms().map(|term| term.0).collect()
    }

    fn holds(&self, values: Assignment) -> bool {
        self.target.contains(values.total(self.linear))
            && self.linear.terms().map(|term| values.of_unknown(term.0)).all_unique()
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        // A family has a bit for each set: 8 words for 9 values, and 64 for 12.
        if self.width <= 9 {
            self.post::<8>(lowering)
        } else {
            self.post::<64>(lowering)
        }
        Ok(())
    }
}

struct Subsets<const WORDS: usize> {
    cells: Vec<IntVar>,
    base: i64,
    /// The sets of as many values as there are cells, whose sum is in the target.
    accepted: Family<WORDS>,
}

impl<const WORDS: usize> Subsets<WORDS> {
    fn remove(&self, index: usize, value: u32, context: &mut Context) -> Result<(), Conflict> {
        let token = (index * MAX_WIDTH) as u32 + value;
        context.remove(self.cells[index], self.base + i64::from(value), token)
    }
}

impl<const WORDS: usize> Propagator for Subsets<WORDS> {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.cells.iter().for_each(|&cell| subscriptions.on(cell, Events::DOMAIN));
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        // Cells that have their value go first, so the passes start from the set that they use.
        let (mut open, mut count, mut taken) = ([(0, 0); MAX_WIDTH], 0, 0);
        for (index, &cell) in self.cells.iter().enumerate() {
            let mask = context.mask(cell, self.base);
            if mask.is_power_of_two() && taken & mask == 0 {
                taken |= mask;
            } else {
                (open[count], count) = ((index, mask), count + 1);
            }
        }
        let open = &open[..count];
        context.spend(8 + WORDS * 2 * count);
        if let [(index, mask)] = *open {
            // The commonest case needs no families.
            let mut refused = bits(mask)
                .filter(|it| taken >> it & 1 == 1 || !self.accepted.contains(taken | 1 << it));
            return refused.try_for_each(|value| self.remove(index, value, context));
        }
        let (mut wanted, mut wanted_after) = (self.accepted, [Family::NONE; MAX_WIDTH]);
        for (&(_, mask), after) in open.iter().zip(&mut wanted_after) {
            *after = wanted;
            wanted = wanted.before(mask & !taken);
        }
        if !wanted.contains(taken) {
            return context.fail(FAILURE);
        }
        let mut reached = Family::of(taken);
        for (&(index, mask), wanted) in open.iter().zip(&wanted_after).rev() {
            let mut next = Family::NONE;
            for value in bits(mask) {
                let sets = reached.toggling::<true>(value);
                if sets.meets(wanted) {
                    next.include(sets);
                } else {
                    self.remove(index, value, context)?;
                }
            }
            reached = next;
        }
        Ok(())
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        why.spend(WORDS * 4 * self.cells.len());
        // Suppose that the cell had the value that it lost: the target is then out of reach.
        let (own, value) = (token as usize / MAX_WIDTH, token % MAX_WIDTH as u32);
        let others = || self.cells.iter().enumerate().filter(|it| it.0 != own).map(|it| *it.1);
        let (mut wanted, mut wanted_after) = (self.accepted, [Family::NONE; MAX_WIDTH]);
        for (cell, after) in others().zip(&mut wanted_after) {
            *after = wanted;
            wanted = wanted.before(why.mask(cell, self.base));
        }
        // Give each lost value back in turn, unless that would bring the target within reach.
        let mut reached = Family::of(if token == FAILURE { 0 } else { 1 << value });
        for (cell, wanted) in others().rev().zip(wanted_after[..others().count()].iter().rev()) {
            let mut next = Family::NONE;
            for value in bits(why.root_mask(cell, self.base)) {
                let sets = reached.toggling::<true>(value);
                if sets.meets(wanted) {
                    why.cite_removal(cell, self.base + i64::from(value));
                } else {
                    next.include(sets);
                }
            }
            reached = next;
        }
    }

    fn priority(&self) -> Priority {
        Priority::Middling
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}

/// For each of the six lowest values, the sets within one word that lack it.
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// The sets of the six lowest values, by their size and their sum.
const LOW_SETS: [[u64; 16]; 7] = {
    let (mut table, mut set) = ([[0; 16]; 7], 0usize);
    while set < 64 {
        // Each binary digit of the values is counted by a mask of the values that have it.
        let sum = (set & 0b10_1010).count_ones()
            + 2 * (set & 0b1100).count_ones()
            + 4 * (set >> 4).count_ones();
        table[set.count_ones() as usize][sum as usize] |= 1 << set;
        set += 1;
    }
    table
};

/// A family of sets of values, in `WORDS` words.
#[derive(Clone, Copy)]
struct Family<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Family<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    #[inline]
    fn of(set: u64) -> Self {
        let mut family = Self::NONE;
        family.0[set as usize / 64] = 1 << (set % 64);
        family
    }

    /// The sets of so many values that add up to one of the sums. A word's number is
    /// the part of its sets beyond the six lowest values.
    fn with_sums(count: u32, sums: &Values) -> Self {
        Self(std::array::from_fn(|word| {
            let high = bits(word as u64).map(|bit| i64::from(bit) + 6).sum::<i64>();
            let by_sum =
                count.checked_sub(word.count_ones()).and_then(|low| LOW_SETS.get(low as usize));
            let Some(by_sum) = by_sum else { return 0 };
            let low_sums = sums.clipped((high, high + 15)).flat_map(|(first, last)| first..=last);
            low_sums.fold(0, |sets, sum| sets | by_sum[(sum - high) as usize])
        }))
    }

    #[inline]
    fn contains(&self, set: u64) -> bool {
        self.0[set as usize / 64] >> (set % 64) & 1 == 1
    }

    /// The sets that lack a value, with it added; or those that hold it, with it removed.
    #[inline(always)]
    fn toggling<const ADDS: bool>(&self, value: u32) -> Self {
        let mut sets = Self::NONE;
        // Each arm has its own constant, so that whole words move without any arithmetic.
        match value {
            0..6 => {
                let (lacking, shift) = (LACKING[value as usize], 1 << value);
                for (new, old) in sets.0.iter_mut().zip(&self.0) {
                    *new = if ADDS { (old & lacking) << shift } else { old >> shift & lacking };
                }
            }
            6 => self.move_words::<ADDS>(1, &mut sets),
            7 => self.move_words::<ADDS>(2, &mut sets),
            _ => self.move_words::<ADDS>(if WORDS == 8 { 4 } else { 1 << (value - 6) }, &mut sets),
        }
        sets
    }

    #[inline(always)]
    fn move_words<const ADDS: bool>(&self, bit: usize, sets: &mut Self) {
        for at in 0..WORDS {
            sets.0[at] = if (at & bit != 0) == ADDS { self.0[(at ^ bit) % WORDS] } else { 0 };
        }
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (a, b)| any | a & b) != 0
    }

    #[inline(always)]
    fn include(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }

    /// The sets from which one value of `mask` leads to one of these.
    #[inline(always)]
    fn before(&self, mask: u64) -> Self {
        let mut sets = Self::NONE;
        for value in bits(mask) {
            sets.include(self.toggling::<false>(value));
        }
        sets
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
            let near = cells.iter().map(|&cell| draw.value(cell)).sum();
            let target = Box::leak(Box::new(draw.target(near)));
            draw.is_domain_consistent = true;
            DistinctSum::new(
                draw.linear(&cells, &[1; 5]),
                target,
                draw.model().problem().unwrap().domains(),
            )
        });
    }
}
