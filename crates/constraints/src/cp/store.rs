//! The constraint store: integer variables and propagators, as the SAT solver's theory.
//!
//! Each propagator has a *guard*, a literal under which it applies. This half-reification is the
//! one mechanism behind conditions, switches and negation.
//!
//! T. Feydy, Z. Somogyi and P. Stuckey, "Half reification and flattening", 2011.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};

use super::context::{Context, State};
use super::cycles::Combination;
use super::explanation::Explanation;
use super::integers::{ENCODING, Form, IntVar, Integers};
use super::propagator::Propagator;
use super::queue::{Events, Priority, Source};
use super::trailed::Trailed;
use super::variable::Side;
use crate::base::{Budget, Domains, Limit, Var};
use crate::sat::{self, Conflict, Inference, Lit, Reason, Step, Theory, Trail};

/// In a [`Reason::Theory`], stands for a record in place of a propagator.
const RECORDED: u32 = ENCODING - 1;

pub(crate) type Solver = sat::Solver<Store>;

#[derive(Default)]
pub(crate) struct Store {
    pub(super) state: State,
    /// The model's unknowns.
    unknowns: Vec<IntVar>,
    propagators: Vec<Guarded>,
    changes: Vec<u32>,
    pub(crate) mode: Mode,
    /// What constraints on one thing share while they are lowered, by that thing's address.
    pub(super) memos: BTreeMap<usize, Box<dyn Any + Send>>,
    pub(super) comparisons: BTreeMap<[IntVar; 2], [Option<Lit>; 3]>,
}

/// What propagation is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// To be quick, so a propagator may run less often while it is of no use.
    #[default]
    Search,
    /// To draw the same conclusions from the same domains, whatever it has done before.
    Steady,
    /// The same, but without the [global](Propagator::is_global) propagators. It misses some conflicts.
    Local,
}

struct Guarded {
    propagator: Box<dyn Propagator>,
    guard: Lit,
    is_idempotent: bool,
    /// 1 once it has run on this branch with its guard true.
    has_run: Trailed,
}

impl Store {
    /// A solver with a variable for each unknown, and room for so many more literals.
    pub(crate) fn solver(domains: &Domains, more: usize) -> Solver {
        let mut solver = Solver::new(Trail::with_capacity(domains.len() + more), Self::default());
        Self::add_unknowns(&mut solver, domains);
        solver
    }

    /// At the root, gives a variable to each unknown that has none yet.
    pub(crate) fn add_unknowns(solver: &mut Solver, domains: &Domains) {
        let (Self { state, unknowns, .. }, trail) =
            (&mut solver.formula.theory, &mut solver.formula.trail);
        let new_var = |unknown| state.integers.new_var(domains.of(unknown), trail);
        unknowns.extend((unknowns.len()..domains.len()).map(new_var));
    }

    pub(crate) fn unknowns(&self) -> &[IntVar] {
        &self.unknowns
    }

    pub(crate) fn var(&self, var: Var) -> IntVar {
        var.unknown().map_or(IntVar::constant(var.constant()), |unknown| self.unknowns[unknown])
    }

    pub(crate) fn integers(&self) -> &Integers {
        &self.state.integers
    }

    pub(crate) fn integers_mut(&mut self) -> &mut Integers {
        &mut self.state.integers
    }

    /// Writes down an explanation now, and returns it as a reason for literals that no propagator implies.
    pub(crate) fn record(
        &mut self,
        trail: &mut Trail,
        budget: &mut Budget,
        cite: impl FnOnce(&mut Explanation),
    ) -> Reason {
        let (state, guard) = (&mut self.state, Lit::TRUE);
        let mut context =
            Context { trail, state, propagator: RECORDED, guard, changes: None, budget };
        Reason::Theory(RECORDED, context.record(cite))
    }

    /// Puts bounds on variables for a recorded reason, as far as their literals are open.
    pub(crate) fn tighten(
        &mut self,
        bounds: impl IntoIterator<Item = (IntVar, Side, i64)>,
        reason: Reason,
        trail: &mut Trail,
    ) {
        for (var, side, bound) in bounds {
            let lit = self.state.integers.bound_lit(var, side, bound, trail);
            if trail.is_open(lit) {
                trail.assign(lit, reason);
            }
        }
    }

    /// Whether a global propagator drew an inference.
    pub(crate) fn is_global(&self, reason: Reason) -> bool {
        let Reason::Theory(index, _) = reason else { return false };
        self.propagators.get(index as usize).is_some_and(|it| it.propagator.is_global())
    }

    /// Starts to explain a literal, as of when the trail had some length.
    pub(crate) fn explanation<'a>(
        &'a self,
        conclusion: (Lit, usize),
        facts: &'a mut Vec<Lit>,
        trail: &'a Trail,
        budget: &'a mut Budget,
    ) -> Explanation<'a> {
        Explanation::new(conclusion, facts, (trail, self.integers(), &self.state.records), budget)
    }

    pub(super) fn add(&mut self, propagator: impl Propagator, guard: Lit) {
        if self.mode == Mode::Local && propagator.is_global() {
            return;
        }
        let subscriptions = &mut self.state.queue.add(propagator.priority());
        propagator.subscribe(subscriptions);
        if guard != Lit::TRUE {
            subscriptions.on(guard, Events::bound(Side::Min));
        }
        let is_idempotent = propagator.is_idempotent() && !self.has_related_terms(&propagator);
        let has_run = self.state.trailed.add(0);
        self.propagators.push(Guarded {
            propagator: Box::new(propagator),
            guard,
            is_idempotent,
            has_run,
        });
    }

    /// Whether an inequality has both a variable and one of its literals, so that narrowing one term can
    /// raise another.
    fn has_related_terms(&self, propagator: &impl Propagator) -> bool {
        let terms = propagator.inequality().map_or(&[][..], |it| it.0);
        let owner = |term: &(IntVar, i64)| match self.integers().subject(term.0.as_pair()?.0) {
            Source::Variable(index) => Some(IntVar(Form::Many(index))),
            Source::Lit(_) => None,
        };
        let owners: BTreeSet<_> = terms.iter().filter_map(owner).collect();
        terms.iter().any(|term| owners.contains(&term.0))
    }

    /// Fails if the inequalities that make a bound creep cannot all hold.
    #[cold]
    fn look_for_cycle(
        &mut self,
        bound: (IntVar, Side),
        trail: &mut Trail,
        budget: &mut Budget,
    ) -> Result<(), Conflict> {
        let behind = |index: u32| {
            let Guarded { propagator, guard, .. } = self.propagators.get(index as usize)?;
            Some((propagator.inequality()?, *guard)).filter(|_| self.mode == Mode::Search)
        };
        let Some(sum) = Combination::broken(bound, behind, self.integers(), trail) else {
            return Ok(());
        };
        let reason = self.record(trail, budget, |why| {
            sum.guards.iter().for_each(|&guard| why.cite(guard));
            sum.bounds().for_each(|(var, side)| why.cite_side(var, side));
        });
        Err(Conflict { lit: Lit::FALSE, reason })
    }

    /// Just after a garbage collection, takes out the last propagator, and the last variable, which
    /// must be fixed and of no other use.
    pub(crate) fn remove_last(&mut self, var: IntVar) {
        self.propagators.pop();
        self.state.queue.remove_last();
        self.state.trailed.truncate(self.propagators.last().map(|it| it.has_run));
        if let Form::Many(index) = var.0 {
            self.state.integers.truncate(index);
        }
    }
}

impl Theory for Store {
    #[inline]
    fn notify(&mut self, lit: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let narrowed = self.state.integers.notify(lit, trail)?;
        if !self.propagators.is_empty() {
            let is_idempotent = |index: u32| {
                self.propagators.get(index as usize).is_some_and(|it| it.is_idempotent)
            };
            let except = match trail.origin(lit).reason {
                Reason::Theory(index, _) if is_idempotent(index) => Some(index),
                _ => None,
            };
            let assigned = Events::bound(Side::Min) | Events::DOMAIN | Events::FIXED;
            self.state.queue.wake(Source::Lit(lit), assigned, except);
            if let Some((index, events)) = narrowed {
                self.state.queue.wake(Source::Variable(index), events, except);
            }
        }
        Ok(())
    }

    #[inline]
    fn propagate(&mut self, trail: &mut Trail, budget: &mut Budget) -> Result<Step, Limit> {
        let Some(priority) = self.state.queue.peek() else { return Ok(Step::FixedPoint) };
        if priority == Priority::Costly {
            budget.poll()?;
        }
        let index = self.state.queue.pop(priority, &mut self.changes);
        let Guarded { ref mut propagator, guard, has_run, .. } = self.propagators[index as usize];
        let changes = (self.state.trailed.get(has_run) == 1).then_some(&self.changes[..]);
        let context = &mut Context {
            trail,
            state: &mut self.state,
            propagator: index,
            guard,
            changes,
            budget,
        };
        let result = if context.is_true(guard) {
            if changes.is_none() {
                context.set(has_run, 1);
            }
            propagator.propagate(context)
        } else if context.is_false(guard) {
            Ok(())
        } else {
            propagator.check(context)
        };
        // A failure concludes that the guard is false, which is no conflict if that is still open.
        let result = result.or_else(|failure| trail.imply(failure.lit, failure.reason));
        Ok(Step::Ran(match self.state.creeping.take() {
            Some(bound) if result.is_ok() => self.look_for_cycle(bound, trail, budget),
            _ => result,
        }))
    }

    fn explain(
        &self,
        inference: Inference,
        before: usize,
        trail: &Trail,
        facts: &mut Vec<Lit>,
        budget: &mut Budget,
    ) {
        let why = &mut self.explanation((inference.lit, before), facts, trail, budget);
        match inference.reason {
            Reason::Theory(RECORDED, token) => why.cite_recorded(token),
            Reason::Theory(index, token) if index != ENCODING => {
                let Guarded { propagator, guard, .. } = &self.propagators[index as usize];
                if inference.lit != !*guard {
                    why.cite(*guard);
                }
                propagator.explain(token, why);
            }
            _ => why.cite_encoding(),
        }
    }

    fn backtrack(&mut self, len: usize, undone: &[Lit]) {
        self.state.integers.backtrack(len, undone);
        self.state.trailed.backtrack(len);
        self.state.records.backtrack(len);
        self.state.queue.clear();
    }

    fn branch(&mut self, trail: &mut Trail) -> Option<Lit> {
        self.state.integers.branch(trail)
    }

    fn collect_garbage(&mut self, needed: &[bool], trail: &Trail) {
        self.state.integers.collect_garbage(needed, trail);
    }
}
