//! The constraints on the literals, and unit propagation through all of them.

use super::clauses::{Clauses, GIVEN};
use super::lit::Lit;
use super::pseudo_boolean::{LongReason, PseudoBooleans};
use super::theory::{Step, Theory};
use super::trail::{Conflict, Inference, Reason, Trail};
use crate::base::{Budget, Limit};

pub(crate) struct Formula<T> {
    pub(crate) trail: Trail,
    pub(crate) theory: T,
    pub(super) clauses: Clauses,
    pub(super) pseudo_booleans: PseudoBooleans,
    /// How many literals of the trail have been propagated.
    propagated: usize,
    /// The trail's steps that have been charged to a budget.
    charged: u64,
    /// In the order of the trail.
    late: Vec<Late>,
    /// Working space.
    new_clause: Vec<Lit>,
    as_clause: Vec<Lit>,
    /// The constraints contradict each other, whatever is assumed.
    pub(crate) is_refuted: bool,
}

/// A literal that was assigned at a later level than the one at which it follows. Backtracking to a
/// level between the two assigns it again, since its clause's watches would miss it.
#[derive(Clone, Copy)]
struct Late {
    lit: Lit,
    reason: Reason,
    follows_at: u32,
    assigned_at: u32,
}

impl<T: Theory> Formula<T> {
    pub(super) fn new(trail: Trail, theory: T) -> Self {
        let (clauses, pseudo_booleans, late, new_clause, as_clause) = Default::default();
        let (propagated, charged, is_refuted) = (0, 0, false);
        Self {
            trail,
            theory,
            clauses,
            pseudo_booleans,
            propagated,
            charged,
            late,
            new_clause,
            as_clause,
            is_refuted,
        }
    }

    /// Adds a clause for good. Above the root, one of its literals must not be false.
    pub(crate) fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let Self { trail, new_clause, .. } = self;
        new_clause.clear();
        lits.into_iter()
            .filter(|&lit| !trail.is_root_fact(!lit))
            .for_each(|lit| new_clause.push(lit));
        let lits = new_clause;
        lits.sort_unstable();
        lits.dedup();
        let is_tautology = lits.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology || lits.iter().any(|&lit| trail.is_root_fact(lit)) {
            return;
        }
        if trail.level() > 0 {
            // False literals make poor watches, and those of low levels the poorest.
            lits.sort_by_key(|&lit| trail.is_false(lit).then(|| !trail.origin(lit).level));
        }
        match lits[..] {
            [] => self.is_refuted = true,
            [only] => self.assert(only, Reason::Unit, 0),
            _ => drop(self.clauses.add(lits, GIVEN)),
        }
    }

    /// At the root, bounds the positive weights of the true literals whenever `guard` is true.
    pub(crate) fn add_at_most(
        &mut self,
        terms: impl Iterator<Item = (Lit, i64)>,
        bound: i64,
        guard: Lit,
    ) {
        let mut clause = std::mem::take(&mut self.as_clause);
        self.is_refuted |=
            self.pseudo_booleans.add(terms, bound, guard, &mut clause, &mut self.trail).is_err();
        if !clause.is_empty() {
            self.add_clause(clause.drain(..));
        }
        self.as_clause = clause;
    }

    /// Makes a literal true, which is not false, for as long as the level `follows_at` stands.
    pub(super) fn assert(&mut self, lit: Lit, reason: Reason, follows_at: u32) {
        let assigned_at = self.trail.level();
        self.trail.imply(lit, reason).expect("the literal is not false");
        if follows_at < assigned_at {
            self.late.push(Late { lit, reason, follows_at, assigned_at });
        }
    }

    /// Propagates to a fixed point or a conflict.
    pub(crate) fn propagate(&mut self, budget: &mut Budget) -> Result<Option<Conflict>, Limit> {
        self.pseudo_booleans.index();
        loop {
            while let Some(&lit) = self.trail.lits.get(self.propagated) {
                self.propagated += 1;
                if let Err(conflict) = self.propagate_lit(lit) {
                    return Ok(Some(conflict));
                }
            }
            self.charge(budget)?;
            match self.theory.propagate(&mut self.trail, budget)? {
                Step::Ran(Ok(())) => {}
                Step::Ran(Err(conflict)) => return Ok(Some(conflict)),
                Step::FixedPoint => return Ok(None),
            }
        }
    }

    /// Takes back the levels above `level`, each of which was opened at a fixed point, and shows
    /// their literals to `release`. Returns the length to which the trail was cut.
    pub(super) fn backtrack(&mut self, level: u32, release: impl FnMut(Lit)) -> usize {
        let len = self.trail.len_at(level);
        self.trail.lits[len..self.propagated]
            .iter()
            .for_each(|&lit| self.pseudo_booleans.undo(lit));
        self.theory.backtrack(len, &self.trail.lits[len..]);
        self.trail.backtrack(level, release);
        self.propagated = len;
        let undone = self.late.split_off(self.late.partition_point(|it| it.assigned_at <= level));
        for late in undone.into_iter().filter(|late| late.follows_at <= level) {
            self.assert(late.lit, late.reason, late.follows_at);
        }
        len
    }

    /// Adds to `facts` literals that imply the inference, and were true before the trail had the
    /// length `before`.
    pub(crate) fn explain(
        &mut self,
        inference: Inference,
        before: usize,
        facts: &mut Vec<Lit>,
        budget: &mut Budget,
    ) {
        let (Inference { lit, reason }, trail, start) = (inference, &self.trail, facts.len());
        match reason {
            Reason::Decision | Reason::Unit => {}
            Reason::Implied(fact) => facts.push(fact),
            Reason::Clause(at) => facts.extend(self.clauses.consult(at).skip(1).map(|lit| !lit)),
            Reason::PseudoBoolean(at) => {
                self.pseudo_booleans.explain(at, lit, before, trail, facts)
            }
            Reason::Theory(..) => self.theory.explain(inference, before, trail, facts, budget),
        }
        self.trail.steps += (facts.len() - start) as u64;
    }

    /// A name for a true literal's explanation, if that may be long and shared with many others.
    #[inline]
    pub(super) fn long_reason(&self, lit: Lit) -> Option<LongReason> {
        let Reason::PseudoBoolean(sum) = self.trail.origin(lit).reason else { return None };
        self.pseudo_booleans.long_reason(sum, lit, &self.trail)
    }

    /// Charges the budget with the trail's steps so far.
    #[inline]
    pub(super) fn charge(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        budget.spend(self.trail.steps - std::mem::replace(&mut self.charged, self.trail.steps))
    }

    /// At the root and at a fixed point: simplifies the clauses, and recycles the temporary
    /// variables that neither a clause nor an assumption has.
    pub(super) fn collect_garbage(&mut self, assumptions: &[Lit]) {
        let mut needed =
            Vec::from_iter((0..self.trail.var_count()).map(|var| !self.trail.is_temporary(var)));
        assumptions.iter().for_each(|lit| needed[lit.var()] = true);
        self.clauses.collect_garbage(&self.trail, &mut needed);
        self.theory.collect_garbage(&needed, &self.trail);
        self.trail.collect_garbage(&needed);
        self.propagated = self.trail.lits.len();
    }

    #[inline]
    fn propagate_lit(&mut self, lit: Lit) -> Result<(), Conflict> {
        self.trail.steps += 4;
        self.pseudo_booleans.propagate(lit, &mut self.trail)?;
        self.theory.notify(lit, &mut self.trail)?;
        self.clauses.propagate(lit, &mut self.trail)
    }
}
