//! Conflict-driven clause learning (CDCL) under assumptions, with Luby restarts.
//!
//! The search decides a literal, propagates, and learns a clause from each conflict. Assumptions
//! are decisions that come before all others, so every learnt clause holds without them.
//!
//! The assumptions form a stack, and stay on the trail from one call to the next. Each level takes
//! half of those that are left, so a change near the top of the stack undoes little. For the same
//! reason the search never jumps back into them: it asserts a learnt clause on top of them instead.
//!
//! N. Eén and N. Sörensson, "An extensible SAT-solver", 2003; R. Hickey and F. Bacchus, "Speeding
//! up assumption-based SAT", 2019.

use itertools::Itertools;

use super::analysis::Analysis;
use super::formula::Formula;
use super::lit::Lit;
use super::theory::Theory;
use super::totalizer::Totalizers;
use super::trail::{Reason, Trail};
use super::vsids::Vsids;
use crate::base::{Budget, Limit};

/// Learnt clauses are also reduced when this many literals have been added to them.
const MAX_NEW_LITERALS: u64 = 1 << 20;

/// How often the solver does its chores. Tests lower these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// The conflicts in the shortest run between restarts.
    pub(crate) restart: u64,
    /// The conflicts between reductions of the learnt clauses. That grows while the assumptions stay
    /// the same, which ensures that a search ends, but not from one query to the next.
    pub(crate) reduce: u64,
    /// The steps between garbage collections, for each word of memory that the last one left.
    pub(crate) collect: u64,
    /// The explanations after which a count is decomposed, and the conflicts between looks for such.
    pub(crate) decompose: u64,
}

impl Schedule {
    pub(crate) const USUAL: Self = Self { restart: 100, reduce: 1000, collect: 64, decompose: 300 };
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Statistics {
    pub(crate) conflicts: u64,
    pub(crate) restarts: u64,
    pub(crate) reductions: u64,
    pub(crate) collections: u64,
}

/// What has been learnt since the last reduction, and the reductions since the last retraction.
#[derive(Clone, Copy, Default)]
struct Learnt {
    clauses: u64,
    literals: u64,
    reductions: u64,
}

pub(crate) struct Solver<T> {
    pub(crate) formula: Formula<T>,
    pub(crate) vsids: Vsids,
    pub(crate) schedule: Schedule,
    pub(crate) statistics: Statistics,
    analysis: Analysis,
    assumptions: Vec<Lit>,
    /// For each level of assumptions, how many are on the trail by its end.
    assumed: Vec<usize>,
    /// The conflict that is being analysed. After a refutation, it is the facts that contradict
    /// the assumptions in `core`.
    facts: Vec<Lit>,
    core: Vec<Lit>,
    learnt: Learnt,
    /// The trail's steps at the next garbage collection, once the formula's size is known.
    next_collection: Option<u64>,
    /// The conflicts at the last look for counts to decompose, or at the last retraction.
    last_look: u64,
    totalizers: Totalizers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The trail holds a solution.
    Satisfied,
    /// There is none under the assumptions. [`Solver::core`] says which.
    Refuted,
    /// The call's steps are used up.
    Paused,
}

/// Is consulted before each decision, and told how many there are beyond the assumptions.
pub(crate) type Advisor<'a, T> =
    dyn FnMut(&mut Trail, &mut T, u32, &mut Budget) -> Result<Advice, Limit> + 'a;

pub(crate) enum Advice {
    /// These true literals contradict each other.
    Conflict(Vec<Lit>),
    /// It has assigned some literals, with their reasons.
    Propagate,
    Decide(Lit),
    /// Its steps are used up.
    Pause,
    Nothing,
}

impl<T: Theory> Solver<T> {
    pub(crate) fn new(trail: Trail, theory: T) -> Self {
        Self {
            formula: Formula::new(trail, theory),
            vsids: Vsids::new(),
            schedule: Schedule::USUAL,
            statistics: Statistics::default(),
            analysis: Analysis::default(),
            assumptions: Vec::new(),
            assumed: Vec::new(),
            facts: Vec::new(),
            core: Vec::new(),
            learnt: Learnt::default(),
            next_collection: None,
            last_look: 0,
            totalizers: Totalizers::new(),
        }
    }

    pub(crate) fn assumptions(&self) -> &[Lit] {
        &self.assumptions
    }

    pub(crate) fn assume(&mut self, lit: Lit) {
        self.assumptions.push(lit);
    }

    /// Keeps only the first so many assumptions, and takes back every decision.
    pub(crate) fn retract(&mut self, kept: usize) {
        self.assumptions.truncate(kept);
        (self.learnt.reductions, self.last_look) = (0, self.statistics.conflicts);
        self.backtrack(self.assumed.partition_point(|&end| end <= kept) as u32);
    }

    /// Searches under the assumptions. Once the budget's steps reach `until` and it has had a conflict,
    /// it pauses.
    pub(crate) fn solve(
        &mut self,
        mut advisor: Option<&mut Advisor<T>>,
        until: u64,
        budget: &mut Budget,
    ) -> Result<Verdict, Limit> {
        let start = self.statistics;
        let mut next_restart = start.conflicts + self.schedule.restart;
        self.core.clear();
        self.restart(budget)?;
        self.vsids.uses_preferred = true;
        while !self.formula.is_refuted {
            self.facts.clear();
            let advice = if let Some(conflict) = self.formula.propagate(budget)? {
                let (mut facts, now) =
                    (std::mem::take(&mut self.facts), self.formula.trail.lits.len());
                facts.push(!conflict.lit);
                self.formula.explain(conflict, now, &mut facts, budget);
                Advice::Conflict(facts)
            } else if self.assumed.last().unwrap_or(&0) < &self.assumptions.len() {
                if !self.assume_next_level(budget) {
                    return Ok(Verdict::Refuted);
                }
                continue;
            } else if let Some(advisor) = &mut advisor {
                let depth = self.formula.trail.level() - self.base();
                advisor(&mut self.formula.trail, &mut self.formula.theory, depth, budget)?
            } else {
                Advice::Nothing
            };
            match advice {
                Advice::Conflict(facts) => {
                    self.facts = facts;
                    if self.latest_level() <= self.base() {
                        self.refute(budget);
                        return Ok(Verdict::Refuted);
                    }
                    self.learn(budget)?;
                    self.reduce_if_due();
                }
                Advice::Propagate => {}
                Advice::Pause => return Ok(Verdict::Paused),
                _ if budget.progress.steps() >= until
                    && self.statistics.conflicts > start.conflicts =>
                {
                    return Ok(Verdict::Paused);
                }
                _ if self.statistics.conflicts >= next_restart => {
                    // Runs come in pairs of one length, one with each rule for polarities.
                    self.statistics.restarts += 1;
                    self.vsids.uses_preferred ^= true;
                    let length = luby((self.statistics.restarts - start.restarts) / 2);
                    next_restart = self.statistics.conflicts + self.schedule.restart * length;
                    self.restart(budget)?;
                }
                Advice::Decide(lit) => self.decide(lit),
                Advice::Nothing => {
                    let Formula { trail, theory, .. } = &mut self.formula;
                    let next = self.vsids.decide(trail).or_else(|| theory.branch(trail));
                    let any_open =
                        || (0..trail.var_count()).map(Lit::of).find(|&it| trail.is_open(it));
                    match next.or_else(any_open) {
                        Some(lit) => self.decide(lit),
                        None => return Ok(Verdict::Satisfied),
                    }
                }
            }
        }
        self.facts.clear();
        Ok(Verdict::Refuted)
    }

    /// Draws what follows at the root, and says whether that leaves any solution.
    pub(crate) fn settle(&mut self, budget: &mut Budget) -> Result<bool, Limit> {
        if self.formula.trail.level() == 0 && !self.formula.is_refuted {
            self.formula.is_refuted = self.formula.propagate(budget)?.is_some();
        }
        Ok(!self.formula.is_refuted)
    }

    /// Just after a refutation: an unsatisfiable core, which is a set of assumptions that cannot
    /// hold together.
    pub(crate) fn core(&mut self, budget: &mut Budget) -> &[Lit] {
        self.resolve_above(0, budget);
        &self.core
    }

    /// Opens a level with an open literal. Propagation must be at a fixed point.
    pub(crate) fn decide(&mut self, lit: Lit) {
        self.formula.trail.open_level();
        self.formula.trail.assign(lit, Reason::Decision);
    }

    pub(crate) fn backtrack(&mut self, level: u32) {
        if level < self.formula.trail.level() {
            self.vsids.cover(self.formula.trail.var_count());
            let len = self.formula.backtrack(level, |lit| self.vsids.release(lit));
            self.analysis.backtrack(len);
            self.assumed.truncate(level as usize);
        }
    }

    /// Goes back to the root, and frees the clauses and variables that are of no more use.
    pub(crate) fn collect_garbage(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        self.backtrack(0);
        if !self.formula.is_refuted && self.formula.propagate(budget)?.is_none() {
            self.formula.collect_garbage(&self.assumptions);
            self.analysis.backtrack(0);
            self.statistics.collections += 1;
        } else {
            self.formula.is_refuted = true;
        }
        self.next_collection = None;
        Ok(())
    }

    /// The last level of the assumptions.
    fn base(&self) -> u32 {
        self.assumed.len() as u32
    }

    fn latest_level(&self) -> u32 {
        self.facts.iter().map(|&fact| self.formula.trail.origin(fact).level).max().unwrap_or(0)
    }

    fn restart(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        self.backtrack(self.base());
        if self.statistics.conflicts >= self.last_look + self.schedule.decompose {
            self.last_look = self.statistics.conflicts;
            for count in self.formula.pseudo_booleans.retire(self.schedule.decompose) {
                self.backtrack(0);
                self.formula.decompose(count, &mut self.totalizers);
            }
        }
        if self.next_collection.is_some_and(|due| self.formula.trail.steps >= due) {
            self.collect_garbage(budget)?;
        }
        let Formula { trail, clauses, .. } = &self.formula;
        let size = || (clauses.size() + trail.live_count()) as u64;
        self.next_collection.get_or_insert_with(|| trail.steps + self.schedule.collect * size());
        Ok(())
    }

    /// Puts half of the remaining assumptions on the trail, and says whether none was false.
    fn assume_next_level(&mut self, budget: &mut Budget) -> bool {
        let (level, start) = (self.base(), self.assumed.last().copied().unwrap_or(0));
        let (end, trail) = ((start + self.assumptions.len()).div_ceil(2), &mut self.formula.trail);
        self.assumed.push(end);
        trail.open_level();
        let mut lits = self.assumptions[start..end].iter();
        let Some(&denied) = lits.find(|&&lit| trail.imply(lit, Reason::Decision).is_err()) else {
            return true;
        };
        self.facts.push(!denied);
        self.core.push(denied);
        self.resolve_above(level, budget);
        self.backtrack(level);
        false
    }

    /// Learns from a conflict that a decision has a part in, and jumps back.
    fn learn(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        self.statistics.conflicts += 1;
        self.backtrack(self.latest_level());
        let analysed =
            self.analysis.first_uip(&mut self.facts, &mut self.formula, &mut self.vsids, budget);
        // If that is stopped, nothing is learnt, and the level of the conflict must still go.
        analysed.inspect_err(|_| self.backtrack(self.formula.trail.level() - 1))?;
        let clause = self.facts.iter().map(|&fact| !fact).collect_vec();
        let (level_of, base) = (|&lit: &Lit| self.formula.trail.origin(lit).level, self.base());
        let follows_at = clause.get(1).map_or(0, level_of);
        // All the levels of the assumptions count as one.
        let lbd = clause.iter().map(|lit| level_of(lit).max(base)).dedup().count();
        self.backtrack(follows_at.max(base));
        let reason = self.add_learnt(&clause, lbd);
        self.formula.assert(clause[0], reason, follows_at);
        Ok(())
    }

    /// Learns from a conflict among the assumptions, and takes back the level that caused it.
    fn refute(&mut self, budget: &mut Budget) {
        while self.core.is_empty() {
            let Some(below) = self.latest_level().checked_sub(1) else {
                return self.formula.is_refuted = true;
            };
            self.resolve_above(below, budget);
            self.backtrack(below);
        }
        // Backtracking may have assigned a late literal of the core again. The clause would then have
        // no two literals to watch.
        if self.core.iter().all(|&lit| self.formula.trail.is_open(lit)) {
            self.facts.sort_unstable_by_key(|&fact| !self.formula.trail.origin(fact).level);
            let clause = self.core.iter().chain(&self.facts).map(|&fact| !fact).collect_vec();
            // Binary clauses are never deleted, and a query that is asked again fails the same way.
            if self.formula.clauses.has_binary(&clause) {
                return;
            }
            let reason = self.add_learnt(&clause, clause.len());
            if self.core.len() == 1 {
                self.formula.assert(clause[0], reason, self.latest_level());
            }
            self.reduce_if_due();
        }
    }

    fn resolve_above(&mut self, level: u32, budget: &mut Budget) {
        let conflict = (&mut self.facts, &mut self.core);
        self.analysis.resolve_above(level, conflict, &mut self.formula, budget);
    }

    fn add_learnt(&mut self, clause: &[Lit], lbd: usize) -> Reason {
        self.learnt.clauses += 1;
        self.learnt.literals += clause.len() as u64;
        if clause.len() == 1 { Reason::Unit } else { self.formula.clauses.add(clause, lbd as u32) }
    }

    /// The interval grows by a twentieth with each reduction under the same assumptions.
    fn reduce_if_due(&mut self) {
        let Learnt { clauses, literals, reductions } = self.learnt;
        let is_due = |count: u64, interval: u64| 20 * count >= interval * (20 + reductions);
        if is_due(clauses, self.schedule.reduce) || is_due(literals, MAX_NEW_LITERALS) {
            self.formula.clauses.reduce(&self.formula.trail);
            self.statistics.reductions += 1;
            self.learnt = Learnt { clauses: 0, literals: 0, reductions: reductions + 1 };
        }
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, …, counted from 0.
///
/// M. Luby, A. Sinclair and D. Zuckerman, "Optimal speedup of Las Vegas algorithms", 1993.
fn luby(index: u64) -> u64 {
    let mut place = index + 1;
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}
