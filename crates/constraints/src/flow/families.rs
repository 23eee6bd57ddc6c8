//! Sorts sums into two families, within each of which any two are disjoint or nested.
//!
//! Two sums *cross* if they overlap and neither holds the other, and must then be in different
//! families. Placing the sums from the largest down, each in the first family where it fits,
//! takes linear time and settles rows and columns. Where that gets stuck, an earlier choice may be
//! to blame, and the graph of crossings is coloured exactly.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::linear::Linear;
use crate::name::Name;
use crate::{Error, Model};

/// The number of the network's first node that stands for a sum. Nodes 0 and 1, the source and
/// the sink, are the roots of families 0 and 1.
pub(super) const FIRST_SUM: usize = 2;

/// Two forests of sums. The model's sums come first, in order, then the objective if it is not
/// simply the total of all unknowns.
pub(super) struct Families<'a> {
    pub(super) sums: Vec<&'a Linear>,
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

/// The index of a sum, and why it cannot be placed.
enum Misfit {
    Repeats(usize),
    Crosses(usize),
}

impl<'a> Families<'a> {
    pub(super) fn of(model: &'a Model, objective: Option<&'a Linear>) -> Result<Self, Error> {
        let vars = model.domains.len();
        let mut sums = model.sums.iter().map(|sum| &sum.linear).collect_vec();
        sums.extend(objective.filter(|objective| !is_total(objective, vars)));
        let refuse = |index: usize, fault: &str| {
            let name =
                model.sums.get(index).map_or("the objective".into(), |sum| sum.name.to_string());
            Error::NotFlow { reason: format!("{name} {fault}") }
        };
        if let Some(index) = sums.iter().position(|sum| sum.is_weighted()) {
            return Err(refuse(index, "has weights"));
        }

        let is_col = |index: usize| {
            model.sums.get(index).is_some_and(|sum| matches!(sum.name, Name::Col(_)))
        };
        let by_name = (0..sums.len()).map(|index| usize::from(is_col(index))).collect_vec();
        let placed = match Self::place(&sums, vars, &by_name) {
            Err(Misfit::Crosses(_)) => {
                colour(&sums, vars).and_then(|colours| Self::place(&sums, vars, &colours))
            }
            placed => placed,
        };
        placed.map_err(|misfit| match misfit {
            Misfit::Repeats(index) => refuse(index, "holds a variable twice"),
            Misfit::Crosses(index) => refuse(index, "crosses sums of both families"),
        })
    }

    /// The unknowns that are in no sum of a family.
    pub(super) fn loose(&self, family: usize) -> impl Iterator<Item = usize> {
        let (root, owners) = (family as u32, &self.owners[family]);
        let any = owners.contains(&root);
        owners[..if any { owners.len() } else { 0 }].iter().positions(move |&owner| owner == root)
    }

    /// Puts each sum in its preferred family if it fits there, and otherwise in the other.
    fn place(sums: &[&'a Linear], vars: usize, preferred: &[usize]) -> Result<Self, Misfit> {
        let mut owners = [vec![0; vars], vec![1; vars]];
        let mut places = vec![Place::default(); sums.len()];
        let by_size =
            sums.iter().zip(0u32..).map(|(sum, index)| (Reverse(sum.unknowns.len() as u32), index));
        for index in by_size.sorted_unstable().map(|(_, index)| index as usize) {
            let members = &sums[index].unknowns;
            // No sum placed so far is smaller, so this one fits if it lies within a single owner.
            let fit = |family: usize| {
                let owners = &owners[family];
                let parent = members.first().map_or(family as u32, |&var| owners[var as usize]);
                let within = members.iter().all(|&var| owners[var as usize] == parent);
                within.then_some(Place { family, parent })
            };
            let place = fit(preferred[index]).or_else(|| fit(1 - preferred[index]));
            places[index] = place.ok_or(Misfit::Crosses(index))?;

            let (owners, node) = (&mut owners[places[index].family], (FIRST_SUM + index) as u32);
            if members.iter().any(|&var| std::mem::replace(&mut owners[var as usize], node) == node)
            {
                return Err(Misfit::Repeats(index));
            }
        }
        Ok(Self { sums: sums.to_vec(), places, owners })
    }
}

/// Whether a sum is every unknown once, in order.
fn is_total(sum: &Linear, vars: usize) -> bool {
    let in_order =
        sum.unknowns.iter().zip(0..).fold(true, |all, (&var, place)| all & (var == place));
    !sum.is_weighted() && sum.unknowns.len() == vars && in_order
}

/// Gives crossing sums different colours, 0 and 1, by a search that ends at the first odd cycle.
fn colour(sums: &[&Linear], vars: usize) -> Result<Vec<usize>, Misfit> {
    let mut sums_of = vec![Vec::new(); vars];
    for (index, sum) in sums.iter().enumerate() {
        sum.unknowns.iter().for_each(|&var| sums_of[var as usize].push(index));
    }
    let mut colours = vec![None; sums.len()];
    let mut shared = vec![0; sums.len()];
    for start in 0..sums.len() {
        let mut pending = Vec::from_iter(colours[start].is_none().then_some(start));
        while let Some(index) = pending.pop() {
            let opposite = 1 - *colours[index].get_or_insert(0);
            let met = sums[index].unknowns.iter().flat_map(|&var| &sums_of[var as usize]);
            met.clone().for_each(|&other| shared[other] += 1);
            for &other in met {
                let smaller = sums[index].unknowns.len().min(sums[other].unknowns.len());
                if (1..smaller).contains(&std::mem::take(&mut shared[other])) {
                    match colours[other].replace(opposite) {
                        None => pending.push(other),
                        Some(old) if old != opposite => {
                            return Err(Misfit::Crosses(index.max(other)));
                        }
                        Some(_) => {}
                    }
                }
            }
        }
    }
    Ok(colours.into_iter().flatten().collect())
}
