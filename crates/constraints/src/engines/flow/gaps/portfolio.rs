//! An algorithm portfolio, run in time slices on one thread.
//!
//! No method is best on every model, and nothing cheap tells which will be. So each gets a slice of
//! every round, and the slices grow. They are measured in steps, so a search repeats exactly.
//!
//! C. P. Gomes and B. Selman, "Algorithm portfolios", 2001.

use super::branch_and_bound::Tree;
use super::branching::FlowOnly;
use super::cardinality::Cardinality;
use super::heuristics::Heuristics;
use super::lagrangian::Lagrangian;
use super::mixing::Mixing;
use super::overflow::Overflow;
use super::split::Split;
use super::state::State;
use super::symmetry::Orbits;
use super::table::Table;
use crate::base::{Budget, Limit};
use crate::engines::flow::reduction::Reduction;

/// The first dive gets this many steps for each edge, and at least `MIN_DIVE` in all.
const DIVE_PER_EDGE: u64 = 16;
const MIN_DIVE: u64 = 1 << 17;

/// The length of a slice in the first round, as a multiple of the dive's.
const FIRST_SLICE: u64 = 4;

/// The mixing bound is worked out once it takes at most this many times the steps of the rounds so far.
const MIXING_SHARE: u64 = 4;

/// The slices for the tree that last raised the lower bound, which at first is the one with a
/// linear program, if it has one. The other trees get one slice.
const LEADER_SLICES: u64 = 8;

/// Slices stop growing here, so that step counts cannot overflow.
const MAX_SLICE: u64 = 1 << 56;

/// One of the portfolio's trees.
struct Member<'a> {
    tree: Tree<'a>,
    /// The upper bound when its last slice ended. It restarts if that has improved, because its
    /// first decisions would now be different.
    upper_bound: i64,
    /// Whether it restarts in every slice.
    always_restarts: bool,
}

/// Improves the incumbent until it is proved optimal, or that there is none. Edge bounds are left
/// as they were. Under `Objective::Any`, a solution stays the network's last flow.
pub(crate) fn solve(
    state: &mut State,
    reduction: &Reduction,
    budget: &mut Budget,
) -> Result<(), Limit> {
    let start = state.network.mark();
    let finished = dive(state, reduction, budget);
    state.network.undo(start);
    finished
}

/// Tries plain branch and bound for a short while, which settles most models, before the portfolio.
fn dive(state: &mut State, reduction: &Reduction, budget: &mut Budget) -> Result<(), Limit> {
    if let Some((least, _)) = state.scores() {
        state.raise_lower_bound(least, budget);
    }
    let Some(lower_bound) = state.relax(budget)? else { return Ok(()) };
    state.raise_lower_bound(lower_bound, budget);
    let edges = state.network.network().edge_count() as u64;
    let dive = (DIVE_PER_EDGE * edges).max(MIN_DIVE);
    Tree::new(FlowOnly).explore(state, &Orbits::default(), dive, budget)?;
    if state.is_solved() { Ok(()) } else { rounds(state, reduction, FIRST_SLICE * dive, budget) }
}

/// Runs the methods round-robin until the problem is solved. `slice` is the first slice, in steps.
pub(super) fn rounds(
    state: &mut State,
    reduction: &Reduction,
    mut slice: u64,
    budget: &mut Budget,
) -> Result<(), Limit> {
    let orbits = Orbits::new(state, reduction, budget)?;
    budget.spend(4 * state.runs())?;
    let table = Table::new(state, reduction);
    budget.spend(16 * state.network.network().edge_count() as u64 + 4 * state.runs())?;
    let split = Split::new(&table, reduction, state);
    let overflow =
        Cardinality::new(&table, reduction, state).map(|it| Overflow::new(it, split.as_ref()));
    let is_dense = overflow.as_ref().is_some_and(Overflow::has_program);
    let mut leader = is_dense.then_some(0);
    let trees = [
        (overflow.map(Tree::new), false),
        (Lagrangian::new(&table, reduction, state).map(Tree::new), false),
        (Some(Tree::new(FlowOnly)), true),
    ];
    let member = |(tree, always_restarts): (Option<_>, _)| {
        tree.map(|tree| Member { tree, upper_bound: i64::MAX, always_restarts })
    };
    let mut members: Vec<_> = trees.into_iter().filter_map(member).collect();
    let mut heuristics = Heuristics::new(split.as_ref(), is_dense, state);
    let mut mixing = split.as_ref().and_then(Mixing::new);
    budget.spend(16 * table.cells.len() as u64)?;
    let first_step = budget.progress.steps();
    while !state.is_solved() {
        heuristics.anneal(state, slice, budget)?;
        let spent = budget.progress.steps() - first_step;
        if let Some(mixing) = mixing.take_if(|it| it.cost() / MIXING_SHARE <= spent) {
            mixing.narrow(state, budget)?;
        }
        for (index, member) in members.iter_mut().enumerate() {
            if member.always_restarts || member.upper_bound != state.upper_bound() {
                member.tree.restart();
            }
            let old_bound = state.lower_bound;
            let slices = if leader == Some(index) { LEADER_SLICES } else { 1 };
            member.tree.explore(state, &orbits, slices * slice, budget)?;
            if state.is_solved() {
                return Ok(());
            }
            member.upper_bound = state.upper_bound();
            leader = if state.lower_bound > old_bound { Some(index) } else { leader };
        }
        heuristics.search_locally(state, slice, budget)?;
        slice = (slice + slice.div_ceil(4)).min(MAX_SLICE);
    }
    Ok(())
}
