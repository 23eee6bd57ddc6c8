//! Negation and reification, for every kind at once.
//!
//! A constraint's truth is a literal: the constraint is lowered under that literal, and its
//! negation under the opposite one.

use std::sync::Arc;

use itertools::Itertools;

use super::assignment::{Assignment, unknowns};
use super::implied::{Implied, of_indicator};
use super::kind::{DomainOf, Kind};
use super::mdd::{Compiled, Compiler};
use crate::base::{Connective, Limit, Var};
use crate::cp::{
    Context, Events, Explanation, IntVar, Lowering, Propagator, Subscriptions, Trailed,
};
use crate::sat::{Conflict, Lit};

/// Requires a literal to be true just when the constraint holds.
pub(super) fn equate(
    kind: &Arc<dyn Kind>,
    truth: Lit,
    lowering: &mut Lowering,
) -> Result<(), Limit> {
    lowering.under(truth, |lowering| kind.lower(lowering))?;
    lowering.under(!truth, |lowering| Not(Arc::clone(kind)).lower(lowering))
}

/// A cell of 0 or 1 is 1 just when another constraint holds.
#[derive(Debug)]
pub(crate) struct Truth {
    pub(crate) cell: Var,
    pub(crate) kind: Arc<dyn Kind>,
}

impl Kind for Truth {
    fn scope(&self) -> Vec<usize> {
        [self.kind.scope(), unknowns([self.cell])].concat()
    }

    fn holds(&self, values: Assignment) -> bool {
        self.kind.holds(values) == (values.of(self.cell) == 1)
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let truth = lowering.equals(lowering.var(self.cell), 1);
        equate(&self.kind, truth, lowering)
    }

    fn is_definition(&self) -> bool {
        true
    }

    fn relaxation(&self, domain_of: DomainOf) -> Vec<Implied> {
        Vec::from_iter(
            self.kind.as_condition().and_then(|it| of_indicator(self.cell, it, domain_of)),
        )
    }

    fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        let parts = vec![self.kind.compile(compiler)?, self.cell.is(0).compile(compiler)?];
        compiler.join(Connective::Xor, parts)
    }

    fn neighbourhoods(&self) -> Vec<Vec<usize>> {
        self.kind.neighbourhoods()
    }
}

/// Holds just when another constraint does not.
#[derive(Clone, Debug)]
pub(super) struct Not(pub(super) Arc<dyn Kind>);

impl Kind for Not {
    fn scope(&self) -> Vec<usize> {
        self.0.scope()
    }

    fn holds(&self, values: Assignment) -> bool {
        !self.0.holds(values)
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        if let Some(negation) = self.0.negation() {
            return negation.lower(lowering);
        }
        let scope = self.scope().into_iter().sorted_unstable().dedup().collect_vec();
        let vars = scope.iter().map(|&unknown| lowering.unknown(unknown)).collect();
        let fixed = lowering.new_trailed(0);
        lowering.propagator(Checker { kind: self.clone(), scope, vars, fixed });
        Ok(())
    }

    fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        let own = self.0.compile(compiler)?;
        compiler.negate(own)
    }
}

/// Waits until the whole scope is fixed, and then fails unless the constraint holds.
struct Checker {
    kind: Not,
    /// The unknowns in ascending order, and their variables.
    scope: Vec<usize>,
    vars: Vec<IntVar>,
    /// How many variables at the start of the list are fixed.
    fixed: Trailed,
}

impl Propagator for Checker {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.vars.iter().for_each(|&var| subscriptions.on(var, Events::FIXED));
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        if context.advance(self.fixed, &self.vars) < self.vars.len() {
            return Ok(());
        }
        context.spend(8 * self.vars.len());
        let var = |unknown| self.vars[self.scope.partition_point(|&it| it < unknown)];
        let holds = self.kind.holds(Assignment(&|unknown| context.bounds(var(unknown)).0));
        if holds { Ok(()) } else { context.fail(0) }
    }

    fn check(&mut self, context: &mut Context) -> Result<(), Conflict> {
        self.propagate(context)
    }

    fn explain(&self, _: u32, why: &mut Explanation) {
        self.vars.iter().for_each(|&var| why.cite_values(var));
    }
}
