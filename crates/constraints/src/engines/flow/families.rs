//! Sorts sums into two laminar families, within each of which any two are disjoint or nested.
//!
//! Two sums *cross* if they overlap and neither holds the other, and must then be in different
//! families. Placing each sum in the first family where it fits takes linear time, and settles
//! rows and columns. Nested sums may need placing from the largest down. Where that too gets stuck,
//! an earlier choice may be at fault, and the graph of crossings is 2-coloured exactly.

use std::cmp::Reverse;

use itertools::Itertools;

use super::shape::Obstacle;
use crate::base::{Linear, Name};
use crate::model::Problem;

/// The number of the network's first node that stands for a sum. Nodes 0 and 1, the source and
/// the sink, are the roots of families 0 and 1.
pub(super) const FIRST_SUM: usize = 2;

/// Colouring gives up when the sums that hold a variable are this many, on average.
const MAX_EFFORT_PER_TERM: usize = 256;

/// Two forests of sums. The model's sums come first, in order, then the objective if it is not
/// simply the total of all unknowns.
pub(super) struct Families<'a> {
    pub(super) sums: Vec<Linear<'a>>,
    pub(super) places: Vec<Place>,
    /// For each family and unknown, the node of the smallest sum that holds it.
    pub(super) owners: [Vec<u32>; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) family: usize,
    /// The node of the next larger sum in the family, or of the family's root.
    pub(super) parent: u32,
}

impl<'a> Families<'a> {
    pub(super) fn of(
        problem: &'a Problem,
        objective: Option<Linear<'a>>,
    ) -> Result<Self, Obstacle> {
        let vars = problem.domains().len();
        let mut sums = Vec::with_capacity(problem.constraint_count() + 1);
        sums.extend(problem.sums().map(|sum| sum.1));
        sums.extend(objective.filter(|&objective| !is_total(objective, vars)));
        let is_col = |index: usize| {
            index < problem.constraint_count() && matches!(problem.name(index), Name::Col(_))
        };
        let by_name = |index| usize::from(is_col(index));
        let largest_first =
            || (0..sums.len()).sorted_by_key(|&index| Reverse(sums[index].unknowns.len()));
        let placed = place(&sums, vars, 0..sums.len(), by_name)
            .or_else(|_| place(&sums, vars, largest_first(), by_name))
            .or_else(|obstacle| match obstacle {
                Obstacle::Crosses(_) => {
                    let colours = colour(&sums, vars)?;
                    place(&sums, vars, largest_first(), |index| colours[index])
                }
                _ => Err(obstacle),
            });
        placed.map(|(places, owners)| Self { sums, places, owners })
    }
}

/// Puts each sum in its preferred family if it fits there, and otherwise in the other. It fits
/// where all its unknowns have the same owner so far, which becomes its parent.
fn place(
    sums: &[Linear],
    vars: usize,
    order: impl Iterator<Item = usize>,
    preferred: impl Fn(usize) -> usize,
) -> Result<(Vec<Place>, [Vec<u32>; 2]), Obstacle> {
    let mut owners = [vec![0; vars], vec![1; vars]];
    let mut places = vec![Place::default(); sums.len()];
    for index in order {
        let mut claim = |family: usize| claim(&mut owners, family, (index, sums[index]));
        places[index] = claim(preferred(index)).or_else(|_| claim(1 - preferred(index)))?;
    }
    Ok((places, owners))
}

/// Puts a sum in a family, if it fits.
#[inline]
fn claim(
    owners: &mut [Vec<u32>; 2],
    family: usize,
    (index, sum): (usize, Linear),
) -> Result<Place, Obstacle> {
    let (owners, members, node) =
        (&mut owners[family][..], sum.unknowns, (FIRST_SUM + index) as u32);
    let parent = members.first().map_or(family as u32, |&var| owners[var as usize]);
    for (done, &var) in members.iter().enumerate() {
        if owners[var as usize] != parent {
            let twice = owners[var as usize] == node;
            members[..done].iter().for_each(|&var| owners[var as usize] = parent);
            return Err(if twice { Obstacle::Repeats(index) } else { Obstacle::Crosses(index) });
        }
        owners[var as usize] = node;
    }
    Ok(Place { family, parent })
}

/// The ascending places of many sums that form two families. A sum that crosses all others would spoil a
/// family if it came first, so it also tries to start from the middle of the list.
pub(super) fn fitting(sums: &[Linear], vars: usize) -> Vec<usize> {
    let from = |start: usize| {
        let mut owners = [vec![0; vars], vec![1; vars]];
        let fits = |&at: &usize| (0..2).any(|it| claim(&mut owners, it, (at, sums[at])).is_ok());
        (start..sums.len()).chain(0..start).filter(fits).sorted_unstable().collect_vec()
    };
    let size = |kept: &Vec<usize>| kept.iter().map(|&at| sums[at].unknowns.len()).sum::<usize>();
    std::cmp::max_by_key(from(sums.len() / 2), from(0), size)
}

/// Whether a sum is every unknown once, in order.
fn is_total(sum: Linear, vars: usize) -> bool {
    let in_order =
        sum.unknowns.iter().zip(0..).fold(true, |all, (&var, place)| all & (var == place));
    sum.unknowns.len() == vars && in_order
}

/// Gives crossing sums different colours, 0 and 1, by a search that ends at the first odd cycle.
fn colour(sums: &[Linear], vars: usize) -> Result<Vec<usize>, Obstacle> {
    let mut sums_of = vec![Vec::new(); vars];
    for (index, sum) in sums.iter().enumerate() {
        sum.unknowns.iter().for_each(|&var| sums_of[var as usize].push(index));
    }
    let mut colours = vec![None; sums.len()];
    let mut shared = vec![0; sums.len()];
    let mut effort = MAX_EFFORT_PER_TERM * sums.iter().map(|sum| sum.unknowns.len()).sum::<usize>();
    for start in 0..sums.len() {
        let mut pending = Vec::from_iter(colours[start].is_none().then_some(start));
        while let Some(index) = pending.pop() {
            let opposite = 1 - *colours[index].get_or_insert(0);
            let met = sums[index].unknowns.iter().flat_map(|&var| &sums_of[var as usize]);
            effort = effort.checked_sub(met.clone().count()).ok_or(Obstacle::Tangled)?;
            met.clone().for_each(|&other| shared[other] += 1);
            for &other in met {
                let smaller = sums[index].unknowns.len().min(sums[other].unknowns.len());
                if (1..smaller).contains(&std::mem::take(&mut shared[other])) {
                    match colours[other].replace(opposite) {
                        None => pending.push(other),
                        Some(old) if old != opposite => {
                            return Err(Obstacle::Crosses(index.max(other)));
                        }
                        Some(_) => {}
                    }
                }
            }
        }
    }
    Ok(colours.into_iter().flatten().collect())
}
