//! Core-guided search, which raises the bound on the cost from below.
//!
//! It assumes that every term of the cost is at its least. If that fails, some terms in a *core* cannot all
//! be. Their sum becomes a new term, which starts one higher, and takes over as much of their weights as
//! they all have. The cost stays the same, but its least has risen. This suits objectives that count
//! broken wishes, of which the linear relaxation sees nothing. Heavy terms are assumed first.
//!
//! G. Gange, J. Berg, E. Demirović and P. Stuckey, "Core-guided and core-boosted search for constraint
//! programming", 2020.

use itertools::Itertools;

use super::alternation::{LARGE, SMALL, TINY};
use super::engine::SearchEngine;
use super::gap::Gap;
use crate::base::{Budget, Limit, Values};
use crate::cp::{IntVar, Lowering, Side};
use crate::engines::query::Query;
use crate::kinds::{LinearAtMost, post_at_most};
use crate::sat::{Lit, Verdict};

/// After it has raised the bound, it has a large share for so many turns.
const PATIENCE: u32 = 2;

/// No new term goes beyond this.
const MAX_SUM: i64 = 1 << 40;

pub(super) struct Cores<'a> {
    /// An engine of its own, which has no variable for the cost.
    engine: SearchEngine<'a>,
    terms: Vec<Term>,
    /// The cost when each term is at its `best`.
    least: i64,
    /// How many more of its turns may end before it loses its large share.
    patience: u32,
    /// Lighter terms are not yet assumed.
    stratum: i64,
    /// Cores whose sums are not yet terms, with their weights. Without those, the next cores are smaller.
    waiting: Vec<(Vec<Term>, i64)>,
}

/// It costs its weight for each unit by which a variable is inside a bound on one side.
#[derive(Clone, Copy)]
struct Term {
    var: IntVar,
    side: Side,
    best: i64,
    weight: i64,
}

impl<'a> Cores<'a> {
    pub(super) fn new(
        other: &SearchEngine<'a>,
        gap: &Gap,
        query: &Query,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let mut engine = SearchEngine::new(&other.problem, &other.switchable(), budget)?;
        engine.assume(&Query { unchanged: 0, ..*query });
        engine.commit(budget);
        let term = |&(unknown, weight): &(usize, i64)| {
            let (low, high) = other.problem.domains().of(unknown).hull().unwrap_or_default();
            let (side, best) = if weight > 0 { (Side::Min, low) } else { (Side::Max, high) };
            engine.prefer(unknown, best);
            Term {
                var: engine.solver.formula.theory.unknowns()[unknown],
                side,
                best,
                weight: weight.abs(),
            }
        };
        let terms = gap.terms.iter().map(term).collect_vec();
        let stratum = terms.iter().map(|term| term.weight).max().unwrap_or(0) / 2 + 1;
        Ok(Self { engine, terms, least: gap.reach.0, patience: 0, stratum, waiting: Vec::new() })
    }

    /// The share of the time that it has earned.
    pub(super) fn share(&self, gap: &Gap) -> u64 {
        match self.least < gap.least {
            true => TINY,
            false if self.patience == 0 => SMALL,
            false => LARGE / 4,
        }
    }

    /// Looks for one core or one solution, until the steps reach `until`.
    pub(super) fn step(
        &mut self,
        gap: &mut Gap,
        until: u64,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let Some(assumed) = self.assume(gap, budget)? else {
            gap.raise(i64::MAX, budget);
            return Ok(());
        };
        match self.engine.solver.solve(None, until, budget)? {
            Verdict::Paused => self.patience = self.patience.saturating_sub(1),
            Verdict::Satisfied => {
                gap.improve(self.engine.values(), budget);
                self.stratum =
                    if self.waiting.is_empty() { self.stratum / 2 } else { self.stratum };
                std::mem::take(&mut self.waiting)
                    .into_iter()
                    .for_each(|it| self.add_sum(it, budget));
            }
            Verdict::Refuted => {
                let core = self.engine.solver.core(budget).iter().copied().sorted().collect_vec();
                let members = assumed.iter().filter(|it| core.binary_search(&it.0).is_ok());
                self.relax(&members.map(|it| it.1).collect_vec(), &core, budget);
            }
        }
        Ok(())
    }

    /// Brings the terms up to date with the root and the gap, and assumes the heavy ones. Returns their
    /// literals and their places, unless no better solution is left.
    fn assume(
        &mut self,
        gap: &mut Gap,
        budget: &mut Budget,
    ) -> Result<Option<Vec<(Lit, usize)>>, Limit> {
        self.engine.solver.retract(0);
        budget.spend(16 * self.terms.len() as u64)?;
        if !self.engine.solver.settle(budget)? {
            return Ok(None);
        }
        let (formula, mut least) = (&self.engine.solver.formula, i128::from(self.least));
        self.terms.retain(|term| term.weight > 0);
        for term in &mut self.terms {
            let best = formula.theory.integers().bound(term.var, term.side, &formula.trail);
            least += i128::from(term.weight) * i128::from((best - term.best).abs());
            term.best = best;
        }
        if least > gap.most.into() {
            return Ok(None);
        }
        self.least = least as i64;
        self.patience = if self.least > gap.least { PATIENCE } else { self.patience };
        gap.raise(self.least, budget);
        let (lowering, mut assumed) =
            (&mut Lowering::new(&mut self.engine.solver, budget), Vec::new());
        for (at, &Term { var, side, best, weight }) in self.terms.iter().enumerate() {
            let ((low, high), reach) = (lowering.bounds(var), (gap.most - self.least) / weight);
            if reach < high - low {
                lowering.restrict(var, &(best - reach..=best + reach).into());
            }
            if weight >= self.stratum {
                assumed.push((lowering.bound_lit(var, side.opposite(), best), at));
            }
        }
        assumed.iter().for_each(|it| self.engine.solver.assume(it.0));
        Ok(Some(assumed))
    }

    /// Takes the least of their weights from the terms of a core.
    fn relax(&mut self, members: &[usize], core: &[Lit], budget: &mut Budget) {
        self.engine.solver.retract(0);
        Lowering::new(&mut self.engine.solver, budget).clause(core.iter().map(|&lit| !lit));
        if members.len() > 1 {
            let weight = members.iter().map(|&at| self.terms[at].weight).min().unwrap_or_default();
            members.iter().for_each(|&at| self.terms[at].weight -= weight);
            self.waiting.push((members.iter().map(|&at| self.terms[at]).collect(), weight));
            self.least = self.least.saturating_add(weight);
        }
    }

    /// Adds a term that is no less than the sum of a core's.
    fn add_sum(&mut self, (members, weight): (Vec<Term>, i64), budget: &mut Budget) {
        let lowering = &mut Lowering::new(&mut self.engine.solver, budget);
        let mut terms = members.iter().map(|it| (it.var, it.side.inward())).collect_vec();
        let bound = members.iter().map(|it| i128::from(it.side.inward() * it.best)).sum();
        let far =
            |it: &Term| <[i64; 2]>::from(lowering.bounds(it.var))[it.side.opposite() as usize];
        let most =
            members.iter().fold(0i64, |sum, it| sum.saturating_add((far(it) - it.best).abs()));
        // Without its term a core only leaves the bound weaker.
        if most <= MAX_SUM {
            let var = lowering.new_var(&Values::from(1..=most.max(1)));
            terms.push((var, -1));
            post_at_most(LinearAtMost { terms, bound }, lowering);
            self.terms.push(Term { var, side: Side::Min, best: 1, weight });
        }
    }
}
