//! What an inference rests on: its cone in the implication graph, cut off at the known cells.

use super::bench::Bench;
use super::deduction::{Claims, Deduction};
use crate::base::{Budget, Effort};
use crate::sat::{Conflict, Inference, Lit, Reason};

#[derive(Debug, Default)]
pub(super) struct Grounds {
    /// The groups that take part, ascending.
    pub(super) groups: Vec<usize>,
    /// The literals on cells at which the cone was cut off, ascending.
    pub(super) premises: Vec<Lit>,
    /// The literals on cells that lie within it.
    pub(super) passed: Vec<Lit>,
    /// The different uses of a constraint. Its inferences that share a reason are one use.
    pub(super) uses: Vec<Reason>,
    /// Whether a global propagator takes part.
    pub(super) is_global: bool,
}

impl Grounds {
    /// Takes on another's groups and premises, which are then in no order.
    pub(super) fn join(&mut self, other: Self) {
        self.groups.extend(other.groups);
        self.premises.extend(other.premises);
        self.is_global |= other.is_global;
    }
}

/// Where a cone starts.
pub(super) enum Apex {
    Facts(Vec<Lit>),
    Conflict(Conflict),
}

impl Bench {
    /// Follows explanations back to literals on cells that were true when the trail had the length
    /// `known`, and to decisions.
    pub(super) fn trace(&mut self, apex: Apex, known: usize, budget: &mut Budget) -> Grounds {
        self.trace_up_to(usize::MAX, apex, known, budget).expect("no cone is too large")
    }

    /// As [`trace`](Self::trace), unless the cone has more than so many uses of a constraint.
    pub(super) fn trace_up_to(
        &mut self,
        most: usize,
        apex: Apex,
        known: usize,
        budget: &mut Budget,
    ) -> Option<Grounds> {
        let (mut grounds, mut facts) = (Grounds::default(), Vec::new());
        self.is_met.resize(self.trail().var_count(), false);
        match apex {
            Apex::Facts(lits) => lits.into_iter().for_each(|lit| self.meet(lit, &mut facts)),
            Apex::Conflict(conflict) => {
                let now = self.trail().lits().len();
                self.expand((conflict, now), Some(!conflict.lit), &mut facts, &mut grounds, budget);
            }
        }
        let mut next = 0;
        while let Some(&fact) = facts.get(next).filter(|_| grounds.uses.len() <= most) {
            next += 1;
            let origin = *self.trail().origin(fact);
            let (is_cell, position) = (self.cell_of(fact).is_some(), origin.position as usize);
            if origin.reason == Reason::Decision && !is_cell {
                grounds.groups.extend(self.group_of(fact));
            } else if is_cell && (position < known || origin.reason == Reason::Decision) {
                grounds.premises.push(fact);
            } else {
                grounds.passed.extend(is_cell.then_some(fact));
                let inference = Inference { lit: fact, reason: origin.reason };
                self.expand((inference, position), None, &mut facts, &mut grounds, budget);
            }
        }
        facts.iter().for_each(|fact| self.is_met[fact.var()] = false);
        grounds.groups.sort_unstable();
        grounds.premises.sort_unstable();
        (grounds.uses.len() <= most).then_some(grounds)
    }

    /// The grounds of a cell's values.
    pub(super) fn trace_cell(&mut self, cell: usize, known: usize, budget: &mut Budget) -> Grounds {
        let (formula, mut facts) = (&self.solver.formula, Vec::new());
        let now = (Lit::FALSE, formula.trail.lits().len());
        formula
            .theory
            .explanation(now, &mut facts, &formula.trail, budget)
            .cite_values(self.var(cell));
        self.trace(Apex::Facts(facts), known, budget)
    }

    /// The grounds of a literal on a cell, back to the nearest others.
    pub(super) fn trace_link(&mut self, lit: Lit, budget: &mut Budget) -> Grounds {
        self.trace(Apex::Facts(vec![lit]), self.trail().origin(lit).position as usize, budget)
    }

    /// Moves that follow directly from their grounds, as one deduction.
    pub(super) fn deduction(&self, parts: impl Iterator<Item = (Claims, Grounds)>) -> Deduction {
        let (mut moves, mut all) = (Claims::default(), Grounds::default());
        for (own, grounds) in parts {
            moves.join(&own);
            all.join(grounds);
        }
        all.groups.sort_unstable();
        all.groups.dedup();
        let (known, effort) =
            (self.claims(all.premises), Effort::Direct { constraints: all.groups.len() });
        Deduction {
            moves,
            groups: all.groups,
            known,
            effort,
            is_global: all.is_global,
            refutations: Vec::new(),
        }
    }

    /// Adds the new facts behind an inference, and notes whether it is a use of a constraint.
    fn expand(
        &mut self,
        (inference, before): (Inference, usize),
        also: Option<Lit>,
        facts: &mut Vec<Lit>,
        grounds: &mut Grounds,
        budget: &mut Budget,
    ) {
        let mut causes = std::mem::take(&mut self.causes);
        grounds.is_global |= self.solver.formula.theory.is_global(inference.reason);
        causes.extend(also);
        self.solver.formula.explain(inference, before, &mut causes, budget);
        if causes.iter().any(|&cause| self.group_of(cause).is_some())
            && !grounds.uses.iter().rev().take(RECENT_USES).any(|&it| it == inference.reason)
        {
            grounds.uses.push(inference.reason);
        }
        causes.drain(..).for_each(|cause| self.meet(cause, facts));
        self.causes = causes;
    }

    fn meet(&mut self, fact: Lit, facts: &mut Vec<Lit>) {
        if self.trail().origin(fact).level > 0
            && !std::mem::replace(&mut self.is_met[fact.var()], true)
        {
            facts.push(fact);
        }
    }
}

/// A use is compared with this many before it, which keeps tracing linear.
const RECENT_USES: usize = 64;
