//! Pseudo-Boolean constraints: the weights of the true literals add up to at most a bound.
//!
//! Propagation is by counters. Each constraint keeps its *slack*, the bound less the weight of its
//! true literals, and makes every literal false that weighs more than that.
//!
//! D. Chai and A. Kuehlmann, "A fast pseudo-Boolean constraint solver", 2003.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use super::lit::Lit;
use super::trail::{Conflict, Reason, Trail};

/// A sum with more true terms than this gives long reasons.
const LONG: u32 = 256;

/// Counts of this many literals are worth decomposing, and not too large.
const DECOMPOSED: RangeInclusive<usize> = 5..=128;

/// In place of a sum's heaviest weight, this says that it no longer propagates.
const RETIRED: i64 = i64::MIN;

/// A sum, how many of its terms were true, and the weight of the one that it made false. A sum that
/// fills up makes all its other terms false at once, for the same reason.
pub(super) type LongReason = (u32, usize, i64);

#[derive(Clone, Debug)]
struct AtMost {
    slack: i64,
    heaviest: i64,
    bound: i64,
    /// Its terms, heaviest first.
    terms: Range<u32>,
    /// Where its part of [`PseudoBooleans::counted`] ends. That starts where its terms do.
    counted_end: u32,
    /// How often it has explained something.
    explanations: u32,
}

/// A sum in which all but one literal weigh 1.
pub(super) struct Count {
    pub(super) lits: Vec<Lit>,
    pub(super) heavy: (Lit, i64),
    pub(super) bound: i64,
}

/// A literal's term in a sum.
#[derive(Clone, Copy, Debug, Default)]
struct Use {
    sum: u32,
    term: u32,
    weight: i64,
}

#[derive(Debug, Default)]
pub(super) struct PseudoBooleans {
    sums: Vec<AtMost>,
    terms: Vec<(Lit, i64)>,
    /// For each sum, a stack of the terms that have been taken from its slack.
    counted: Vec<u32>,
    /// The terms of literal `l` are `uses[first[l]..first[l + 1]]`.
    first: Vec<u32>,
    uses: Vec<Use>,
    /// Working space for explanations.
    candidates: Vec<u32>,
}

impl PseudoBooleans {
    /// At the root, adds a bound on terms of positive weight, to apply when `guard` is true.
    /// If any one false literal would satisfy it, it is put in `clause` instead.
    pub(super) fn add(
        &mut self,
        terms: impl Iterator<Item = (Lit, i64)>,
        mut bound: i64,
        guard: Lit,
        clause: &mut Vec<Lit>,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let (start, mut total) = (self.terms.len(), 0);
        for (lit, weight) in terms {
            if trail.is_open(lit) {
                self.terms.push((lit, weight));
                total += weight;
            } else if trail.is_true(lit) {
                bound -= weight;
            }
        }
        if bound < 0 || total <= bound || trail.is_false(guard) {
            self.terms.truncate(start);
            return trail.imply(if bound < 0 { !guard } else { Lit::TRUE }, Reason::Unit);
        }
        if self.terms[start..].iter().all(|term| total - term.1 <= bound) {
            clause.extend(self.terms.drain(start..).map(|term| !term.0).chain([!guard]));
            return Ok(());
        } else if !trail.is_true(guard) {
            // The bound is raised to where it cannot fail, and a true guard uses up the difference.
            self.terms.push((guard, total - bound));
            bound = total;
        }
        if !self.terms[start..].is_sorted_by_key(|term| Reverse(term.1)) {
            self.terms[start..].sort_unstable_by_key(|&(lit, weight)| (Reverse(weight), lit));
        }
        let terms = start as u32..u32::try_from(self.terms.len()).expect("too many terms");
        let (heaviest, counted_end) = (self.terms[start].1, terms.start);
        self.sums.push(AtMost {
            slack: bound,
            heaviest,
            bound,
            terms,
            counted_end,
            explanations: 0,
        });
        self.prune(self.sums.len() as u32 - 1, i64::MAX, trail)
    }

    /// Indexes the sums by literal, if any have been added since the last time.
    pub(super) fn index(&mut self) {
        if self.uses.len() == self.terms.len() {
            return;
        }
        let last = self.terms.iter().map(|term| term.0.index()).max().unwrap_or(0);
        self.first = vec![0; last + 3];
        self.terms.iter().for_each(|term| self.first[term.0.index() + 2] += 1);
        (2..self.first.len()).for_each(|lit| self.first[lit] += self.first[lit - 1]);
        self.uses = vec![Use::default(); self.terms.len()];
        self.counted.resize(self.terms.len(), 0);
        for (sum, at_most) in (0..).zip(&self.sums) {
            for term in at_most.terms.clone() {
                let (lit, weight) = self.terms[term as usize];
                let next = &mut self.first[lit.index() + 1];
                self.uses[*next as usize] = Use { sum, term, weight };
                *next += 1;
            }
        }
    }

    /// Stops propagating the counts that have explained this much, and enough to pay for
    /// decomposing them. Returns those, which the caller must state at the root in another way.
    pub(super) fn retire(&mut self, explanations: u64) -> Vec<Count> {
        let retire = |sum: &mut AtMost| {
            let terms = &self.terms[sum.terms.start as usize..sum.terms.end as usize];
            let is_busy =
                u64::from(sum.explanations) >= explanations.max((terms.len() as u64).pow(2) / 16);
            (is_busy
                && sum.heaviest != RETIRED
                && DECOMPOSED.contains(&terms.len())
                && terms[1].1 == 1)
                .then_some(())?;
            let (heavy, rest) =
                if sum.heaviest > 1 { (terms[0], &terms[1..]) } else { ((Lit::FALSE, 0), terms) };
            sum.heaviest = RETIRED;
            Some(Count { lits: rest.iter().map(|term| term.0).collect(), heavy, bound: sum.bound })
        };
        self.sums.iter_mut().filter_map(retire).collect()
    }

    /// Counts a true literal in all of its sums, even after a conflict.
    #[inline]
    pub(super) fn propagate(&mut self, lit: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let mut result = Ok(());
        for index in self.uses_of(lit) {
            let Use { sum, term, weight } = self.uses[index];
            let at_most = &mut self.sums[sum as usize];
            at_most.slack -= weight;
            self.counted[at_most.counted_end as usize] = term;
            at_most.counted_end += 1;
            if at_most.slack < at_most.heaviest && result.is_ok() {
                let before = at_most.slack + weight;
                result = self.prune(sum, before, trail);
            }
        }
        result
    }

    /// Takes back a literal that was propagated.
    #[inline]
    pub(super) fn undo(&mut self, lit: Lit) {
        let uses = self.uses_of(lit);
        for &Use { sum, weight, .. } in &self.uses[uses] {
            let at_most = &mut self.sums[sum as usize];
            at_most.slack += weight;
            at_most.counted_end -= 1;
        }
    }

    /// Collects enough earlier literals, heaviest first, to leave no room for the negation of `lit`.
    pub(super) fn explain(
        &mut self,
        sum: u32,
        lit: Lit,
        before: usize,
        trail: &Trail,
        facts: &mut Vec<Lit>,
    ) {
        let AtMost { bound, heaviest, ref terms, counted_end, ref mut explanations, .. } =
            self.sums[sum as usize];
        *explanations = explanations.saturating_add(1);
        let counted = &self.counted[terms.start as usize..counted_end as usize];
        if heaviest == 1 {
            // Without weights, the first literals that fill the sum are the reason.
            let needed = bound as usize + usize::from(lit == Lit::FALSE);
            return facts.extend(counted[..needed].iter().map(|&term| self.terms[term as usize].0));
        }
        let mut room = bound - self.weight_in(sum, !lit);
        self.candidates.clear();
        for &term in counted {
            let (fact, weight) = self.terms[term as usize];
            match trail.origin(fact) {
                origin if origin.level == 0 => room -= weight,
                origin if (origin.position as usize) < before => self.candidates.push(term),
                _ => break,
            }
        }
        self.candidates.sort_unstable();
        for &(fact, weight) in self.candidates.iter().map(|&term| &self.terms[term as usize]) {
            if room < 0 {
                break;
            }
            facts.push(fact);
            room -= weight;
        }
    }

    /// For a literal that a sum with many true terms has implied, what decides its explanation.
    #[inline]
    pub(super) fn long_reason(&self, sum: u32, lit: Lit, trail: &Trail) -> Option<LongReason> {
        let AtMost { ref terms, counted_end, .. } = self.sums[sum as usize];
        (counted_end - terms.start > LONG).then(|| self.name_reason(sum, lit, trail))
    }

    #[cold]
    fn name_reason(&self, sum: u32, lit: Lit, trail: &Trail) -> LongReason {
        let AtMost { ref terms, counted_end, .. } = self.sums[sum as usize];
        let counted = &self.counted[terms.start as usize..counted_end as usize];
        let position = |lit| trail.origin(lit).position;
        let earlier =
            counted.partition_point(|&term| position(self.terms[term as usize].0) < position(lit));
        (sum, earlier, self.weight_in(sum, !lit))
    }

    fn weight_in(&self, sum: u32, lit: Lit) -> i64 {
        let uses = &self.uses[self.uses_of(lit)];
        let own = uses.get(uses.partition_point(|it| it.sum < sum));
        own.filter(|own| own.sum == sum).map_or(0, |own| own.weight)
    }

    /// Makes the literals false that fitted in the slack `before`, and no longer do.
    #[inline(always)]
    fn prune(&self, sum: u32, before: i64, trail: &mut Trail) -> Result<(), Conflict> {
        let AtMost { slack, heaviest, ref terms, counted_end, .. } = self.sums[sum as usize];
        let mut reason = Reason::PseudoBoolean(sum);
        if slack < 0 {
            return Err(Conflict { lit: Lit::FALSE, reason });
        } else if counted_end == terms.start + 1 {
            reason = Reason::Implied(self.terms[self.counted[terms.start as usize] as usize].0);
        }
        let terms = &self.terms[terms.start as usize..terms.end as usize];
        let done =
            if heaviest > before { terms.partition_point(|term| term.1 > before) } else { 0 };
        for &(lit, _) in terms[done..].iter().take_while(|term| term.1 > slack) {
            if trail.is_open(lit) {
                trail.assign(!lit, reason);
            }
        }
        Ok(())
    }

    #[inline]
    fn uses_of(&self, lit: Lit) -> Range<usize> {
        match self.first.get(lit.index()..lit.index() + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }
}
