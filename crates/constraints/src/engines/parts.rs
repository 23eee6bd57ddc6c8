//! Parts of a model that share no unknown, and so can be solved apart.
//!
//! Together, the work of proving each part's best multiplies, and a part without a solution can hide
//! behind a large one.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::query::Objective;
use crate::base::{Budget, Limit, term_reach};
use crate::model::Problem;

/// Each part takes time for the whole model, so small parts are put together until all that is no
/// more than this many unknowns.
const MAX_WORK: usize = 1 << 20;

/// Some constraints by ascending index, and by unknown whether it is theirs.
pub(super) struct Part {
    constraints: Vec<usize>,
    owns: Vec<bool>,
}

impl Part {
    /// Its own problem, in which the other unknowns are fixed at these values.
    pub(super) fn within(&self, whole: &Problem, values: &[i64]) -> Problem {
        whole.part(&self.constraints, |it| (!self.owns[it]).then_some(values[it]))
    }
}

/// The parts, the smallest first, unless there is just one. Unknowns in no constraint go with the first.
pub(super) fn split(problem: &Problem, budget: &mut Budget) -> Result<Option<Vec<Part>>, Limit> {
    let unknowns = problem.domains().len();
    let (mut sets, mut firsts) = (UnionFind::<usize>::new(unknowns), Vec::new());
    for index in 0..problem.constraint_count() {
        let scope = problem.scope(index);
        budget.spend(4 * scope.len() as u64)?;
        scope.iter().for_each(|&unknown| _ = sets.union(scope[0], unknown));
        firsts.push(scope.first().copied());
    }
    let labels = sets.into_labeling();
    let mut sizes = vec![0; unknowns];
    labels.iter().for_each(|&label| sizes[label] += 1);
    let used = firsts
        .iter()
        .flatten()
        .map(|&it| labels[it])
        .sorted_by_key(|&it| (sizes[it], it))
        .dedup()
        .collect_vec();
    let count = used.len().min((MAX_WORK / unknowns.max(1)).max(2));
    if count < 2 {
        return Ok(None);
    }
    let mut places = vec![0; unknowns];
    used.iter().enumerate().for_each(|(rank, &label)| places[label] = rank * count / used.len());
    let part = |place: usize| Part {
        constraints: firsts
            .iter()
            .positions(|it| it.map_or(0, |it| places[labels[it]]) == place)
            .collect(),
        owns: labels.iter().map(|&label| places[label] == place).collect(),
    };
    Ok(Some((0..count).map(part).collect()))
}

/// A solution of the whole, from solving one part after another.
pub(super) fn find(
    problem: &Problem,
    parts: &[Part],
    mut solve: impl FnMut(&Problem) -> Result<Option<Vec<i64>>, Limit>,
) -> Result<Option<Vec<i64>>, Limit> {
    let domains = problem.domains();
    let mut values =
        (0..domains.len()).map(|it| domains.of(it).min().unwrap_or_default()).collect_vec();
    for part in parts {
        let Some(found) = solve(&part.within(problem, &values))? else { return Ok(None) };
        values = found;
    }
    Ok(Some(values))
}

/// How far the objective would move from its value here if these parts' unknowns all took their best values.
pub(super) fn room(problem: &Problem, parts: &[Part], objective: Objective, values: &[i64]) -> i64 {
    let gain = |(unknown, weight): (usize, i64)| {
        let hull = problem.domains().of(unknown).hull().unwrap_or_default();
        let (low, high) = term_reach(weight, hull);
        (if objective.sense.sign() > 0 { low } else { high }) - weight * values[unknown]
    };
    objective.linear.terms().filter(|term| parts.iter().any(|it| it.owns[term.0])).map(gain).sum()
}
