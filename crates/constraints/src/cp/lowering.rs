//! Lowering: how a constraint adds itself to a solver, as clauses, counts and propagators.

use std::any::Any;
use std::sync::Arc;

use super::integers::IntVar;
use super::propagator::Propagator;
use super::store::{Mode, Solver};
use super::trailed::Trailed;
use super::variable::Side;
use crate::base::{Budget, Limit, Span, Values, Var};
use crate::sat::Lit;

/// When a constraint asks for one value of a domain that spans at most so many, all its values get a literal,
/// since those make good decisions. A larger domain propagates alike, but is split in halves.
const MAX_ENCODED: i64 = 64;

/// The steps that it takes to make the literal for one interval of values.
const STEPS_FOR_SPAN: usize = 32;

/// Adds to a solver at its root. All that it requires applies only under its guard.
pub(crate) struct Lowering<'a> {
    solver: &'a mut Solver,
    guard: Lit,
    budget: &'a mut Budget,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(solver: &'a mut Solver, budget: &'a mut Budget) -> Self {
        solver.backtrack(0);
        Self { solver, guard: Lit::TRUE, budget }
    }

    /// Makes all that `lower` requires apply only while a literal is true too.
    pub(crate) fn under(
        &mut self,
        condition: Lit,
        lower: impl FnOnce(&mut Lowering) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let guard = self.and(self.guard, condition);
        if self.solver.formula.is_refuted || self.solver.formula.trail.is_false(guard) {
            return Ok(());
        }
        lower(&mut Lowering { solver: self.solver, guard, budget: self.budget })
    }

    /// Lowers something without the guard, such as a definition that other constraints will share.
    pub(crate) fn always<T>(&mut self, lower: impl FnOnce(&mut Lowering) -> T) -> T {
        lower(&mut Lowering { solver: self.solver, guard: Lit::TRUE, budget: self.budget })
    }

    /// What the constraints on one thing have noted about it so far.
    pub(crate) fn memo<T: Any + Default + Send>(&mut self, thing: &Arc<impl Sized>) -> &mut T {
        let memo = self.solver.formula.theory.memos.entry(Arc::as_ptr(thing).addr());
        memo.or_insert_with(|| Box::new(T::default())).downcast_mut().expect("it has one type")
    }

    /// The literals so far that say that one variable is less than another, equal, and greater.
    pub(crate) fn comparisons(&mut self, pair: [IntVar; 2]) -> &mut [Option<Lit>; 3] {
        self.solver.formula.theory.comparisons.entry(pair).or_default()
    }

    /// Whether what has been added so far is known to have no solution.
    pub(crate) fn is_refuted(&self) -> bool {
        self.solver.formula.is_refuted
    }

    /// Whether a propagator must draw the same conclusions from the same domains, and so cannot back off.
    pub(crate) fn is_steady(&self) -> bool {
        self.solver.formula.theory.mode != Mode::Search
    }

    pub(crate) fn guard(&self) -> Lit {
        self.guard
    }

    pub(crate) fn budget(&mut self) -> &mut Budget {
        self.budget
    }

    /// The literal, or the constant that it is known to equal.
    #[inline]
    pub(crate) fn simplify(&self, lit: Lit) -> Lit {
        let trail = &self.solver.formula.trail;
        if trail.is_open(lit) { lit } else { Lit::TRUE.when(trail.is_true(lit)) }
    }

    pub(crate) fn is_conditional(&self) -> bool {
        self.guard != Lit::TRUE
    }

    /// Counts work that is not in proportion to the constraint's scope.
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Limit> {
        self.budget.spend(steps as u64)
    }

    pub(crate) fn var(&self, var: Var) -> IntVar {
        self.solver.formula.theory.var(var)
    }

    pub(crate) fn unknown(&self, unknown: usize) -> IntVar {
        self.solver.formula.theory.unknowns()[unknown]
    }

    pub(crate) fn bounds(&self, var: IntVar) -> Span {
        self.solver.formula.theory.integers().bounds(var, &self.solver.formula.trail)
    }

    /// A set that holds all of a variable's values.
    pub(crate) fn domain(&self, var: IntVar) -> Values {
        self.solver.formula.theory.integers().domain(var, &self.solver.formula.trail)
    }

    /// Whether it has as many literals `x == v` as values, so that few more would be needed.
    pub(crate) fn is_encoded(&self, var: IntVar) -> bool {
        self.solver.formula.theory.integers().has_value_lits(var, self.domain(var).len())
    }

    /// A helper variable, which no user sees or counts.
    pub(crate) fn new_var(&mut self, domain: &Values) -> IntVar {
        let formula = &mut self.solver.formula;
        formula.theory.state.integers.new_var(domain, &mut formula.trail)
    }

    pub(crate) fn new_lit(&mut self) -> Lit {
        self.solver.formula.trail.new_var()
    }

    /// Makes decisions on a literal's variable try that literal first.
    pub(crate) fn prefer(&mut self, lit: Lit) {
        self.solver.vsids.prefer(lit);
    }

    /// Makes decisions on a variable head for a value.
    pub(crate) fn prefer_value(&mut self, var: IntVar, value: i64) {
        let Solver { formula, vsids, .. } = self.solver;
        formula.theory.integers_mut().prefer(var, value, |lit| vsids.prefer(lit));
    }

    /// Makes the search halve a variable's range before those of others, and of any that were named before.
    pub(crate) fn decide_early(&mut self, var: IntVar) {
        self.solver.formula.theory.state.integers.decide_early(var);
    }

    pub(crate) fn new_trailed(&mut self, value: i64) -> Trailed {
        self.solver.formula.theory.state.trailed.add(value)
    }

    /// Says that a constraint reasons about this variable's single values.
    pub(crate) fn encode(&mut self, var: IntVar) {
        let formula = &mut self.solver.formula;
        formula.theory.state.integers.encode(var, MAX_ENCODED, &mut formula.trail);
    }

    /// The literal `var == value`.
    #[inline]
    pub(crate) fn equals(&mut self, var: IntVar, value: i64) -> Lit {
        self.encode(var);
        let formula = &mut self.solver.formula;
        let lit = formula.theory.state.integers.value_lit(var, value, &mut formula.trail);
        formula.trail.pin(lit)
    }

    /// The literal `var >= bound` or `var <= bound`.
    pub(crate) fn bound_lit(&mut self, var: IntVar, side: Side, bound: i64) -> Lit {
        let formula = &mut self.solver.formula;
        let lit = formula.theory.state.integers.bound_lit(var, side, bound, &mut formula.trail);
        formula.trail.pin(lit)
    }

    /// A literal that is true exactly when a variable takes one of these values.
    #[inline]
    pub(crate) fn member(&mut self, var: IntVar, values: &Values) -> Lit {
        let Some((lit, _)) = var.as_pair() else { return self.member_of_many(var, values) };
        let (low, high) = self.bounds(var);
        match (values.contains(low), values.contains(high)) {
            (a, b) if a == b => Lit::TRUE.when(a),
            (_, is_high) => lit.when(is_high),
        }
    }

    /// Once a limit is reached, any literal will do, since the next `spend` ends the lowering.
    fn member_of_many(&mut self, var: IntVar, values: &Values) -> Lit {
        if self.spend(STEPS_FOR_SPAN * values.spans().len()).is_err() {
            return Lit::FALSE;
        }
        let domain = self.domain(var);
        let (inside, outside) = (domain.intersection(values), domain.difference(values));
        match (inside.single(), outside.single()) {
            _ if inside.is_empty() || outside.is_empty() => Lit::TRUE.when(outside.is_empty()),
            (Some(value), _) => self.equals(var, value),
            (_, Some(value)) => !self.equals(var, value),
            _ => {
                let span = |&(first, last): &Span| {
                    if first == last {
                        return self.equals(var, first);
                    }
                    let ends = [(Side::Min, first), (Side::Max, last)];
                    let [above, below] = ends.map(|(side, end)| self.bound_lit(var, side, end));
                    self.and(above, below)
                };
                let spans: Vec<_> = inside.spans().iter().map(span).collect();
                self.or(&spans)
            }
        }
    }

    /// A literal that is true exactly when one of these is.
    pub(crate) fn or(&mut self, lits: &[Lit]) -> Lit {
        let mut open = lits.iter().map(|&lit| self.simplify(lit)).filter(|&lit| lit != Lit::FALSE);
        match (open.clone().any(|lit| lit == Lit::TRUE), open.next(), open.next()) {
            (true, ..) => Lit::TRUE,
            (_, only, None) => only.unwrap_or(Lit::FALSE),
            _ => {
                let any = self.new_lit();
                lits.iter().for_each(|&lit| self.solver.formula.add_clause([any, !lit]));
                self.solver.formula.add_clause(lits.iter().copied().chain([!any]));
                any
            }
        }
    }

    /// A literal that is true exactly when one of two others is, but not both.
    pub(crate) fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        match (self.simplify(a), self.simplify(b)) {
            (Lit::FALSE, other) | (other, Lit::FALSE) => other,
            (Lit::TRUE, other) | (other, Lit::TRUE) => !other,
            _ => {
                let differ = self.new_lit();
                self.always(|lowering| lowering.even([a, b, differ]));
                differ
            }
        }
    }

    /// Requires none or two of three literals to be true.
    pub(crate) fn even(&mut self, [a, b, c]: [Lit; 3]) {
        [[!a, b, c], [a, !b, c], [a, b, !c], [!a, !b, !c]]
            .into_iter()
            .for_each(|it| self.clause(it));
    }

    /// A literal that is true exactly when two others are.
    pub(crate) fn and(&mut self, a: Lit, b: Lit) -> Lit {
        match (a, b) {
            (Lit::TRUE, other) | (other, Lit::TRUE) => other,
            (Lit::FALSE, _) | (_, Lit::FALSE) => Lit::FALSE,
            _ => {
                let both = self.new_lit();
                self.solver.formula.add_clause([!both, a]);
                self.solver.formula.add_clause([!both, b]);
                self.solver.formula.add_clause([both, !a, !b]);
                both
            }
        }
    }

    /// Requires one of the literals to be true.
    pub(crate) fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.solver.formula.add_clause(lits.into_iter().chain([!self.guard]));
    }

    /// Says that the constraint cannot hold.
    pub(crate) fn fail(&mut self) {
        self.clause([]);
    }

    /// Requires the positive weights of the true literals to add up to at most a bound.
    pub(crate) fn at_most(&mut self, terms: impl Iterator<Item = (Lit, i64)>, bound: i64) {
        self.solver.formula.add_at_most(terms, bound, self.guard);
    }

    /// Requires a variable to take one of these values.
    pub(crate) fn restrict(&mut self, var: IntVar, allowed: &Values) {
        if self.guard == Lit::TRUE {
            let formula = &mut self.solver.formula;
            let restricted = formula.theory.state.restrict(var, allowed, &mut formula.trail);
            return formula.is_refuted |= restricted.is_err();
        }
        let (low, high) = self.bounds(var);
        for &(first, last) in self.domain(var).difference(allowed).spans() {
            if last - first < MAX_ENCODED && (low < first && last < high || self.is_encoded(var)) {
                for value in first..=last {
                    let equals = self.equals(var, value);
                    self.clause([!equals]);
                }
            } else {
                let below = self.bound_lit(var, Side::Max, first - 1);
                let above = self.bound_lit(var, Side::Min, last + 1);
                self.clause([below, above]);
            }
        }
    }

    pub(crate) fn propagator(&mut self, propagator: impl Propagator) {
        self.solver.formula.theory.add(propagator, self.guard);
    }
}
