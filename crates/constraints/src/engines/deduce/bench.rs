//! A model in a solver, where constraints can be switched on and facts laid down by hand.
//!
//! Each group of constraints has a switch. One that is not on is left undecided, and so takes no
//! part. Known facts are decisions and not root facts, so that explanations cite them.

use std::ops::Range;

use itertools::Itertools;

use super::deduction::Claims;
use crate::base::{Budget, Limit, Values};
use crate::cp::{IntVar, Lowering, Mode, Side, Solver, Source, Store};
use crate::engines::search::lower;
use crate::model::Problem;
use crate::sat::{Conflict, Lit, Reason, Trail};

/// A cell with more values than this is supposed too small or too large, and not to hold each.
const MAX_SUPPOSED: u64 = 25;

const NONE: u32 = u32::MAX;

/// Which constraints share a switch, and which are left out. Any others are always on.
pub(crate) struct Grouping {
    pub(crate) groups: Vec<Vec<usize>>,
    pub(crate) off: Vec<usize>,
}

pub(super) struct Bench {
    pub(super) solver: Solver,
    /// The unknowns that steps speak of, ascending. Any others are helpers.
    pub(super) cells: Vec<usize>,
    is_cell: Vec<bool>,
    /// The Boolean variables that are the switches.
    switches: Range<usize>,
    /// The unknown of each Boolean variable that is one, and of each variable with many values.
    unknowns: [Vec<u32>; 2],
    /// Working space for tracing: by Boolean variable, whether it has been met.
    pub(super) is_met: Vec<bool>,
    pub(super) causes: Vec<Lit>,
}

impl Bench {
    pub(super) fn new(
        problem: &Problem,
        Grouping { groups, off }: &Grouping,
        cells: &[usize],
        mode: Mode,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let mut solver = Store::solver(problem.domains(), groups.len());
        solver.formula.theory.mode = mode;
        let first = solver.formula.trail.new_vars(groups.len()).var();
        let switch = |(group, members): (usize, &Vec<usize>)| {
            members.iter().map(|&index| (index, Lit::of(first + group))).collect_vec()
        };
        let off = off.iter().map(|&index| (index, Lit::FALSE));
        let switches = groups.iter().enumerate().flat_map(switch).chain(off).collect_vec();
        lower(problem, &switches, &mut Vec::new(), &mut Lowering::new(&mut solver, budget))?;

        let mut unknowns = [Vec::new(), Vec::new()];
        for (unknown, &var) in solver.formula.theory.unknowns().iter().enumerate() {
            let (table, place) = locate(var.into());
            unknowns[table].resize(unknowns[table].len().max(place + 1), NONE);
            unknowns[table][place] = unknown as u32;
        }
        let mut is_cell = vec![false; problem.domains().len()];
        cells.iter().for_each(|&cell| is_cell[cell] = true);
        let cells = is_cell.iter().positions(|&it| it).collect();
        let switches = first..first + groups.len();
        let (is_met, causes) = Default::default();
        let mut bench = Self { solver, cells, is_cell, switches, unknowns, is_met, causes };
        bench.propagate(budget)?;
        Ok(bench)
    }

    pub(super) fn trail(&self) -> &Trail {
        &self.solver.formula.trail
    }

    pub(super) fn switch(&self, group: usize) -> Lit {
        Lit::of(self.switches.start + group)
    }

    pub(super) fn all_switches(&self) -> impl Iterator<Item = Lit> + use<> {
        self.switches.clone().map(Lit::of)
    }

    pub(super) fn group_of(&self, lit: Lit) -> Option<usize> {
        self.switches.contains(&lit.var()).then(|| lit.var() - self.switches.start)
    }

    /// The unknown that a literal speaks of.
    #[inline]
    pub(super) fn unknown_of(&self, lit: Lit) -> Option<usize> {
        let (table, place) = locate(self.solver.formula.theory.integers().subject(lit));
        self.unknowns[table].get(place).filter(|&&it| it != NONE).map(|&it| it as usize)
    }

    #[inline]
    pub(super) fn cell_of(&self, lit: Lit) -> Option<usize> {
        self.unknown_of(lit).filter(|&unknown| self.is_cell[unknown])
    }

    pub(super) fn is_cell(&self, unknown: usize) -> bool {
        self.is_cell[unknown]
    }

    /// The values that an unknown has left.
    pub(super) fn values(&self, unknown: usize) -> Values {
        let integers = self.solver.formula.theory.integers();
        integers.values_before(self.var(unknown), usize::MAX, self.trail())
    }

    pub(super) fn is_settled(&self, unknown: usize) -> bool {
        let (low, high) =
            self.solver.formula.theory.integers().bounds(self.var(unknown), self.trail());
        low == high
    }

    /// What some literals on unknowns say together.
    pub(super) fn claims(&self, lits: impl IntoIterator<Item = Lit>) -> Claims {
        let (mut claims, integers) = (Claims::default(), self.solver.formula.theory.integers());
        for lit in lits {
            let unknown = self.unknown_of(lit).expect("it speaks of an unknown");
            claims.add(unknown, &integers.allowed_by(self.var(unknown), lit));
        }
        claims
    }

    /// Literals that say together what the claims do. Each claim leaves a value.
    pub(super) fn lits_for(&mut self, claims: &Claims) -> Vec<Lit> {
        let mut lits = Vec::new();
        for (unknown, allowed) in claims.iter() {
            let (var, formula) = (self.var(unknown), &mut self.solver.formula);
            let (integers, trail) = (formula.theory.integers_mut(), &mut formula.trail);
            let all = integers.values_before(var, trail.len_at(0), trail);
            let (left, lost) = (all.intersection(allowed), all.difference(allowed));
            let (low, high) = left.hull().expect("a value is left");
            if low == high {
                lits.push(integers.value_lit(var, low, trail));
                continue;
            }
            for &(first, last) in lost.spans() {
                if first == last || low < first && last < high || all.len() <= MAX_SUPPOSED {
                    lits.extend((first..=last).map(|it| !integers.value_lit(var, it, trail)));
                } else if last < low {
                    lits.push(integers.bound_lit(var, Side::Min, low, trail));
                } else {
                    lits.push(integers.bound_lit(var, Side::Max, high, trail));
                }
            }
        }
        lits
    }

    /// Lists the suppositions about an open cell that are false where it has this value. The first is
    /// that it has another.
    pub(super) fn suppositions(&mut self, cell: usize, value: i64, lits: &mut Vec<Lit>) {
        let (var, formula) = (self.var(cell), &mut self.solver.formula);
        let (integers, trail) = (formula.theory.integers_mut(), &mut formula.trail);
        lits.clear();
        lits.push(!integers.value_lit(var, value, trail));
        if var.as_pair().is_none() {
            let left = integers.values_before(var, usize::MAX, trail);
            if left.len() > MAX_SUPPOSED {
                for side in Side::BOTH {
                    if integers.bound(var, side, trail) != value {
                        lits.push(!integers.bound_lit(var, side, value, trail));
                    }
                }
            } else if left.len() > 2 {
                let others = left.iter().filter(|&it| it != value);
                lits.extend(others.map(|it| integers.value_lit(var, it, trail)));
            }
        }
        lits.retain(|&lit| trail.is_open(lit));
    }

    /// A literal to decide for an open cell: that it has a value, or its least one if that is gone.
    pub(super) fn choice(&mut self, cell: usize, value: i64) -> Lit {
        let (var, formula) = (self.var(cell), &mut self.solver.formula);
        let (integers, trail) = (formula.theory.integers_mut(), &mut formula.trail);
        let value = if integers.allows(var, value, trail) {
            value
        } else {
            integers.bound(var, Side::Min, trail)
        };
        integers.value_lit(var, value, trail)
    }

    /// Opens a level with some literals, which some solution satisfies, and propagates. Returns the
    /// length of the trail before that propagation.
    pub(super) fn lay_down(
        &mut self,
        lits: impl IntoIterator<Item = Lit>,
        budget: &mut Budget,
    ) -> Result<usize, Limit> {
        let trail = &mut self.solver.formula.trail;
        trail.open_level();
        lits.into_iter().for_each(|lit| trail.imply(lit, Reason::Decision).expect(HAS_SOLUTION));
        let end = trail.lits().len();
        self.propagate(budget).map(|()| end)
    }

    /// Does some work with more literals laid down, and then takes back all that happened.
    pub(super) fn with<T>(
        &mut self,
        lits: impl IntoIterator<Item = Lit>,
        budget: &mut Budget,
        work: impl FnOnce(&mut Self, &mut Budget) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let level = self.trail().level();
        let result = self.lay_down(lits, budget).and_then(|_| work(self, budget));
        self.solver.backtrack(level);
        result
    }

    /// Supposes an open literal, shows `look` the conflict if there is one, and takes it back.
    #[inline]
    pub(super) fn suppose<T>(
        &mut self,
        lit: Lit,
        budget: &mut Budget,
        look: impl FnOnce(&mut Self, Option<Conflict>, &mut Budget) -> T,
    ) -> Result<T, Limit> {
        let level = self.trail().level();
        self.solver.decide(lit);
        let result = self.solver.formula.propagate(budget).map(|it| look(self, it, budget));
        self.solver.backtrack(level);
        result
    }

    /// The literals of the last level.
    pub(super) fn latest(&self) -> &[Lit] {
        &self.trail().lits()[self.trail().len_at(self.trail().level() - 1)..]
    }

    pub(super) fn var(&self, unknown: usize) -> IntVar {
        self.solver.formula.theory.unknowns()[unknown]
    }

    fn propagate(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        let conflict = self.solver.formula.propagate(budget)?;
        assert!(conflict.is_none(), "{HAS_SOLUTION}");
        Ok(())
    }
}

const HAS_SOLUTION: &str = "what a solution satisfies leads to no conflict";

fn locate(source: Source) -> (usize, usize) {
    match source {
        Source::Lit(lit) => (0, lit.var()),
        Source::Variable(index) => (1, index as usize),
    }
}
