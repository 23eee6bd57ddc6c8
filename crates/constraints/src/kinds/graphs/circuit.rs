//! Each cell holds the number of the next, and following them visits all in one round.
//!
//! The cells all differ, and those that are fixed form chains. The last cell of a chain may not lead
//! to the first, unless the chain holds them all.
//!
//! K. Francis and P. Stuckey, "Explaining circuit propagation", 2014.

use itertools::Itertools;

use crate::base::{Limit, Values, Var};
use crate::cp::{Context, Events, IntVar, Lowering, Propagator, Subscriptions, Trailed};
use crate::kinds::all_different::AllDifferent;
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::implied::Implied;
use crate::kinds::kind::{DomainOf, Kind};
use crate::sat::Conflict;

/// The first node of a chain that a node is no longer the last of, and the other way round.
const NONE: i64 = -1;

/// It has at least one cell.
#[derive(Debug)]
pub(crate) struct Circuit(AllDifferent);

impl Circuit {
    pub(crate) fn new(cells: Vec<Var>) -> Self {
        Self(AllDifferent { cells, spare: None })
    }
}

impl Kind for Circuit {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.0.cells)
    }

    fn holds(&self, values: Assignment) -> bool {
        let next = values.of_each(&self.0.cells);
        let round =
            std::iter::successors(Some(0), |&at| next.get(usize::try_from(at).ok()?).copied());
        round.skip(1).take(next.len()).position(|at| at == 0) == Some(next.len() - 1)
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let next = self.0.cells.iter().map(|&cell| lowering.var(cell)).collect_vec();
        for (node, &var) in (0..).zip(&next) {
            let all = Values::from(0..next.len() as i64);
            lowering.restrict(var, &if next.len() > 1 { all.difference(node) } else { all });
        }
        let mut own = || (0..next.len()).map(|node| lowering.new_trailed(node as i64)).collect();
        let (firsts, lasts) = (own(), own());
        let lengths = next.iter().map(|_| lowering.new_trailed(1)).collect();
        lowering.propagator(Chains { next, firsts, lasts, lengths });
        self.0.lower(lowering)
    }

    fn relaxation(&self, domain_of: DomainOf) -> Vec<Implied> {
        self.0.linear_form(domain_of).into_iter().flatten().map_into().collect()
    }
}

struct Chains {
    next: Vec<IntVar>,
    /// For the last node of a chain its first, and for the first its last and its number of nodes.
    firsts: Vec<Trailed>,
    lasts: Vec<Trailed>,
    lengths: Vec<Trailed>,
}

impl Chains {
    fn link(&self, node: usize, context: &mut Context) -> Result<(), Conflict> {
        let next = context.value(self.next[node]).and_then(|it| usize::try_from(it).ok());
        let Some(next) = next.filter(|&next| next < self.next.len()) else { return Ok(()) };
        let (first, last) = (context.get(self.firsts[node]), context.get(self.lasts[next]));
        // Two links into one node are for `AllDifferent` to refuse, and a closing one was seen coming.
        if first == NONE || last == NONE || first as usize == next {
            return Ok(());
        }
        let (first, last) = (first as usize, last as usize);
        let length = context.get(self.lengths[first]) + context.get(self.lengths[next]);
        context.set(self.firsts[node], NONE);
        context.set(self.lasts[next], NONE);
        context.set(self.firsts[last], first as i64);
        context.set(self.lasts[first], last as i64);
        context.set(self.lengths[first], length);
        if length == self.next.len() as i64 || !context.allows(self.next[last], first as i64) {
            return Ok(());
        }
        context.spend(length as usize);
        let onward = |&at: &usize| context.value(self.next[at]).map(|it| it as usize);
        let chain =
            std::iter::successors(Some(first), onward).take(length as usize - 1).collect_vec();
        let token =
            context.record(|why| chain.iter().for_each(|&at| why.cite_values(self.next[at])));
        context.remove(self.next[last], first as i64, token)
    }
}

impl Propagator for Chains {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for (node, &var) in self.next.iter().enumerate() {
            subscriptions.tagged(var, Events::FIXED, node);
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        match context.changes() {
            Some(fixed) => fixed.iter().try_for_each(|&node| self.link(node as usize, context)),
            None => (0..self.next.len()).try_for_each(|node| self.link(node, context)),
        }
    }
}
