//! The share of all solutions in which a variable has a value.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use super::census::{Census, Form};
use super::diagram::Diagram;
use super::groups::Groups;
use super::number::{F64_BITS, Float, Wide};
use super::tally::Tally;
use crate::handle::Issuer;
use crate::limits::Budget;
use crate::{Limit, Model, Values, Var};

/// Each variable's chance of each value, when all solutions are equally likely.
#[derive(Clone, Debug)]
pub struct Chances {
    /// For each unknown, how its chances are found.
    spreads: Vec<Spread>,
    /// Runs of values with their chances, each by ascending value.
    listed: Vec<(i64, f64)>,
    even: Vec<Values>,
    handles: Issuer,
}

/// A place in one of the lists of [`Chances`].
#[derive(Clone, Copy, Debug)]
enum Spread {
    Listed {
        start: u32,
        len: u32,
    },
    /// These values are all as likely.
    Even(u32),
}

impl Chances {
    /// The chance that `var` holds `value`, to about 12 digits however many solutions there are.
    ///
    /// It is 0 only if no solution has that value, and 1 only if all do. Rounding never decides
    /// that: a chance too near to either is moved just inside.
    ///
    /// # Panics
    ///
    /// If the variable was not in the model.
    #[inline]
    pub fn of(&self, var: impl Borrow<Var>, value: i64) -> f64 {
        let var = *var.borrow();
        assert!(self.handles.owns(var), "the variable is not of the model that was counted");
        let Some(unknown) = var.unknown() else { return f64::from(var.constant() == value) };
        match self.spreads[unknown] {
            Spread::Listed { start, len } => {
                let run = &self.listed[start as usize..][..len as usize];
                run.binary_search_by_key(&value, |entry| entry.0).map_or(0.0, |place| run[place].1)
            }
            Spread::Even(set) => {
                let values = &self.even[set as usize];
                f64::from(values.contains(value)) / values.len() as f64
            }
        }
    }

    /// Returns `None` if there is no solution.
    pub(super) fn new(
        model: &Model,
        census: &Census,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Limit> {
        let (spreads, handles) = (Vec::with_capacity(model.domains.len()), model.handles.clone());
        let mut chances = Self { spreads, listed: Vec::new(), even: Vec::new(), handles };
        let of_groups = match &census.form {
            Form::Diagram(groups, diagram) if groups.bits() <= F64_BITS => {
                chances.of_groups::<f64>(groups, diagram, budget)?
            }
            Form::Diagram(groups, diagram) => chances.of_groups::<Wide>(groups, diagram, budget)?,
            Form::List { .. } => Some(Vec::new()),
        };
        let Some(of_groups) = of_groups else { return Ok(None) };
        // Most free unknowns are forced cells, with one of a very few values.
        let mut recent = [None; 4];
        for (unknown, &range) in census.ranges.iter().enumerate() {
            let spread = match &census.form {
                _ if census.is_free(unknown) => {
                    let (key, known) = (
                        (model.domains.kind_of[unknown], range),
                        &mut recent[(range.0 & 3) as usize],
                    );
                    if known.is_none_or(|(known, _)| known != key) {
                        *known = Some((key, chances.even.len() as u32));
                        chances.even.push(census.values(model, unknown));
                    }
                    Spread::Even(known.map_or(0, |(_, set)| set))
                }
                Form::Diagram(groups, _) => of_groups[groups.of[unknown] as usize],
                Form::List { solutions, .. } => {
                    budget.spend(solutions.len() as u64)?;
                    let mut times = BTreeMap::new();
                    solutions
                        .iter()
                        .for_each(|values| *times.entry(values[unknown]).or_insert(0.0) += 1.0);
                    chances.add_run(times.iter().map(|(&value, &times)| (value, times)))
                }
            };
            chances.spreads.push(spread);
        }
        Ok(Some(chances))
    }

    fn of_groups<N: Float>(
        &mut self,
        groups: &Groups,
        diagram: &Diagram,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Spread>>, Limit> {
        let tally = Tally::<N>::new(groups, diagram, 0.0, 2, budget)?;
        if tally.by_amount().next().is_none() {
            return Ok(None);
        }
        let by_pick = tally.by_pick(diagram, budget)?;
        let mut spreads = vec![Spread::Even(0); groups.all.len()];
        self.listed.reserve(2 * groups.all.len());
        for (layer, &first) in diagram.layers.iter().zip(&tally.first_pick) {
            let group = &groups.all[layer.group as usize];
            let picks = layer.choices.clone().zip(by_pick[first..].iter().copied());
            spreads[layer.group as usize] = if group.values.is_empty() {
                // A solution with `k` cells at the greater value counts `k` times for that value.
                let mut weights = [N::ZERO; 2];
                for (greater, solutions) in picks {
                    for (weight, cells) in
                        weights.iter_mut().zip([group.size as usize - greater, greater])
                    {
                        let mut times = N::one();
                        times.scale(cells as u64, 1);
                        weight.add_product(&solutions, &times);
                    }
                }
                self.add_run([group.range.0, group.range.1].into_iter().zip(weights))
            } else {
                self.add_run(picks.map(|(choice, solutions)| (group.values[choice], solutions)))
            };
        }
        Ok(Some(spreads))
    }

    /// Lists ascending values by their weights, of which only an impossible one's is zero.
    fn add_run<N: Float>(&mut self, weights: impl Iterator<Item = (i64, N)> + Clone) -> Spread {
        let (start, mut whole) = (self.listed.len(), N::ZERO);
        let possible = weights.filter(|(_, weight)| !weight.is_zero());
        possible.clone().for_each(|(_, weight)| whole.add_product(&weight, &N::one()));
        let inside = |weight: N| weight.share_of(whole).clamp(f64::MIN_POSITIVE, 1f64.next_down());
        self.listed.extend(possible.map(|(value, weight)| (value, inside(weight))));
        if let [only] = &mut self.listed[start..] {
            only.1 = 1.0;
        }
        Spread::Listed { start: start as u32, len: (self.listed.len() - start) as u32 }
    }
}
