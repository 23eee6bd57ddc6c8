//! The search engine, for any model: propagation, and a search that learns from conflicts.
//!
//! [`compile`] turns the model into literals ([`views`]) and the constraints over them
//! ([`store`]). [`solver`] searches under assumptions, which is how switches, assumed cells and
//! bounds on an objective come and go while everything learnt stays true.

mod agenda;
mod at_most;
mod clauses;
mod compile;
mod integers;
mod learn;
mod lit;
mod optimize;
mod order;
mod propagators;
mod relations;
mod solver;
mod store;
mod sums;
mod trail;
mod views;

use self::lit::Lit;
use self::optimize::Goal;
use self::solver::{Solver, Verdict};
use self::store::Store;
use self::views::{View, Views};
use crate::limits::Budget;
use crate::query::Query;
use crate::{Limit, Model};

pub(crate) struct SearchEngine<'a> {
    solver: Solver,
    views: Views<'a>,
    /// The constraints that can be switched off, by ascending index, with their switches.
    switches: Vec<(usize, Lit)>,
    /// The last values that a solution had to differ from, and the literal that demands it.
    unlike: (Vec<(usize, i64)>, Lit),
    /// The assumptions behind the last failure.
    core: Vec<Lit>,
    /// The last objective.
    goal: Option<Goal>,
}

impl<'a> SearchEngine<'a> {
    pub(crate) fn new(
        model: &'a Model,
        switchable: &[usize],
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let mut store = Store::with_capacity(model.domains.len() + switchable.len() + 4);
        let mut views = Views::new(model, &mut store);
        let trail = &mut store.state.trail;
        let switches: Vec<_> = switchable.iter().map(|&index| (index, trail.new_vars(1))).collect();
        compile::compile(model, &mut store, &mut views, &switches, budget)?;
        let unlike = (Vec::new(), Lit::FALSE);
        Ok(Self {
            solver: Solver::new(store),
            views,
            switches,
            unlike,
            core: Vec::new(),
            goal: None,
        })
    }

    /// The unknowns' values in some solution, if there is one.
    pub(crate) fn find(
        &mut self,
        query: &Query,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i64>>, Limit> {
        self.find_with(query, None, budget)
    }

    /// The switchable constraints that the last failure rests on.
    pub(crate) fn culprits(&self) -> Vec<usize> {
        let Some(&(_, first)) = self.switches.first() else { return Vec::new() };
        let switch = |lit: &Lit| self.switches.get(lit.var().checked_sub(first.var())?);
        self.core
            .iter()
            .filter(|lit| lit.is_positive())
            .filter_map(switch)
            .map(|switch| switch.0)
            .collect()
    }

    /// As [`find`](Self::find), perhaps with an upper bound on a ranged variable.
    fn find_with(
        &mut self,
        query: &Query,
        at_most: Option<(u32, i64)>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i64>>, Limit> {
        self.solver.backtrack(0);
        budget.spend((self.switches.len() + self.views.of.len()) as u64)?;
        let mut assumptions = Vec::from_iter(query.unlike.map(|values| self.differs_from(values)));
        let state = &mut self.solver.store.state;
        assumptions
            .extend(self.switches.iter().map(|&(index, switch)| switch.when(!query.is_off(index))));
        for &(unknown, span) in query.bounds {
            self.views.within(unknown, span, state, &mut assumptions);
        }
        if let Some((var, bound)) = at_most {
            assumptions.push(!state.integers.at_least(&mut state.trail, var, bound + 1));
        }
        query.prefer.iter().for_each(|&(unknown, value)| self.prefer(unknown, value));
        Ok(match self.solver.solve(&assumptions, self.unlike.1, budget)? {
            Verdict::Satisfied => Some(self.views.values(&self.solver.store.state)),
            Verdict::Refuted(core) => {
                self.core = core;
                None
            }
        })
    }

    /// A literal that, when true, keeps the unknowns from all having these values.
    fn differs_from(&mut self, values: &[(usize, i64)]) -> Lit {
        if self.unlike.0 != values {
            let store = &mut self.solver.store;
            store.require([!self.unlike.1]);
            let mut same = Vec::with_capacity(values.len() + 1);
            for &(unknown, value) in values {
                self.views.within(unknown, (value, value), &mut store.state, &mut same);
            }
            self.unlike = (values.to_vec(), store.state.trail.new_var());
            store.require(same.into_iter().chain([self.unlike.1]).map(|lit| !lit));
        }
        self.unlike.1
    }

    fn prefer(&mut self, unknown: usize, value: i64) {
        let Solver { store, order, .. } = &mut self.solver;
        match self.views.of[unknown] {
            View::Fixed => {}
            View::Bit(lit) => order.prefer(lit.when(value == self.views.hull(unknown).1)),
            View::Listed(var) => {
                let var = &store.state.integers.listed[var as usize];
                for bit in lit::bits(var.all) {
                    order.prefer(var.lit(bit).when(var.base + i64::from(bit) == value));
                }
            }
            View::Ranged(var) => store.state.integers.ranged[var as usize].preferred = value,
        }
    }
}
