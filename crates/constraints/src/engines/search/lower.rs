//! Lowers a whole model, with its conditions and switches.
//!
//! A sum whose cells all differ is joined with the constraint that says so, since together they rule
//! out far more than apart. What [`presolve`](super::presolve) finds is added last.

use super::presolve::{add_cliques, add_lattice};
use crate::base::{Limit, Linear};
use crate::cp::Lowering;
use crate::kinds::{DistinctSum, Kind, condition_lit};
use crate::model::Problem;
use crate::sat::Lit;

/// The steps that it takes to lower one cell of a constraint.
const STEPS_FOR_CELL: usize = 8;

/// Lowers the constraints that have no guard yet, and adds theirs. A guard is the literal under which
/// a constraint applies. One that has a switch applies only while that literal is true.
pub(crate) fn lower(
    problem: &Problem,
    switches: &[(usize, Lit)],
    guards: &mut Vec<Lit>,
    lowering: &mut Lowering,
) -> Result<(), Limit> {
    let first = guards.len();
    guards.resize(problem.constraint_count(), Lit::TRUE);
    switches.iter().for_each(|&(index, switch)| guards[index] = switch);
    for (index, condition) in problem.conditions().iter().skip_while(|it| it.0 < first) {
        lowering.spend(STEPS_FOR_CELL * condition.symbols().count())?;
        let truth = condition_lit(condition, lowering);
        guards[*index] = lowering.and(guards[*index], truth);
    }

    let (groups, mut is_done) = (DistinctGroups::of(problem, guards), vec![false; guards.len()]);
    for (index, linear, target) in problem.sums().skip_while(|sum| sum.0 < first) {
        lowering.spend(STEPS_FOR_CELL * linear.unknowns.len())?;
        if let Some(group) = groups.around(linear)
            && let Some(joint) = DistinctSum::new(linear, target, problem.domains())
        {
            let guard = lowering.and(guards[index], guards[group.index]);
            lowering.under(guard, |lowering| joint.lower(lowering))?;
            is_done[index] = guard == guards[index];
            is_done[group.index] |=
                guard == guards[group.index] && group.cells == linear.unknowns.len();
        }
    }
    // Sums go last, since other kinds may narrow the domains that they start from.
    let stage = |index: usize| match problem.sum(index) {
        Some(_) => 2,
        None => u8::from(problem.with_kind(index, |kind| kind.is_late())),
    };
    for due in 0..3 {
        for index in (first..guards.len()).filter(|&index| !is_done[index] && stage(index) == due) {
            if due < 2 {
                lowering.spend(STEPS_FOR_CELL * problem.with_kind(index, |kind| kind.size()))?;
            }
            lowering.under(guards[index], |lowering| {
                problem.with_kind(index, |kind| kind.lower(lowering))
            })?;
        }
    }
    // Steps should cite what the model says, and would find neither of these of use.
    if !lowering.is_steady() {
        for (index, linear, target) in
            problem.sums().filter(|sum| sum.0 >= first && sum.1.is_weighted())
        {
            lowering.under(guards[index], |lowering| add_lattice(linear, target, lowering))?;
        }
        let always = (first..guards.len()).filter(|&index| guards[index] == Lit::TRUE);
        let pairs =
            always.filter_map(|index| problem.with_kind(index, |kind| kind.distinct_pair()));
        lowering.under(Lit::TRUE, |lowering| add_cliques(&Vec::from_iter(pairs), lowering))?;
    }
    lowering.spend(0)
}

/// For each unknown, the all-different constraints that hold it, the best to join first.
struct DistinctGroups(Vec<Vec<Group>>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    is_conditional: bool,
    cells: usize,
    index: usize,
}

impl DistinctGroups {
    fn of(problem: &Problem, guards: &[Lit]) -> Self {
        let mut groups_of = Vec::new();
        for (index, &guard) in guards.iter().enumerate() {
            problem.with_kind(index, |kind| {
                let Some(cells) = kind.distinct_cells() else { return };
                let group = Group { is_conditional: guard != Lit::TRUE, cells: cells.len(), index };
                groups_of.resize(problem.domains().len(), Vec::new());
                cells
                    .iter()
                    .filter_map(|cell| cell.unknown())
                    .for_each(|it| groups_of[it].push(group));
            });
        }
        groups_of.iter_mut().for_each(|groups| groups.sort_unstable());
        Self(groups_of)
    }

    /// The best group that holds all the cells of a sum.
    fn around(&self, linear: Linear) -> Option<Group> {
        let holds_all =
            |group: &Group| linear.terms().all(|term| self.0[term.0].binary_search(group).is_ok());
        self.0.get(linear.terms().next()?.0)?.iter().copied().find(holds_all)
    }
}
