//! Turns two families of sums into a network, and a flow back into a solution.
//!
//! Every variable is its least value plus some number of common steps, and that number is the
//! flow on its edge. Flow runs from the source down the first family's sums, across the variables,
//! up the second family's sums to the sink, and back to the source. So each sum has one edge that
//! carries all of its variables' flow, and its target bounds that edge.
//!
//! Edges are numbered: first the sums, then the edge back, then the variables that have a choice.

use flowcore::{Bounds, Network};
use itertools::Itertools;

use super::families::{FIRST_SUM, Families};
use crate::values::Span;
use crate::{Model, Solution, Values};

/// Sets of totals with more gaps than this are widened to their hull.
const MAX_TOTAL_SPANS: usize = 256;

pub(super) struct Reduction<'a> {
    pub(super) model: &'a Model,
    families: Families<'a>,
    pub(super) step: i64,
    /// Each distinct domain of the model.
    kinds: Vec<Scaled>,
    pub(super) sums: Vec<Scaled>,
    /// The variables that have a choice, in the order of their edges.
    free: Vec<u32>,
}

/// A variable or a sum, whose value is `base + step * flow`.
#[derive(Clone)]
pub(super) struct Scaled {
    pub(super) base: i64,
    /// The flow when every variable is at its greatest.
    pub(super) width: i64,
    /// The flows that give a value in the domain or target.
    pub(super) allowed: Values,
}

impl<'a> Reduction<'a> {
    pub(super) fn new(model: &'a Model, families: Families<'a>) -> Self {
        let (domains, kind_of) = (&model.domains.distinct, &model.domains.kind_of);
        let step = domains.iter().map(step_of).fold(0, gcd).max(1);
        let scaled = |values: &Values, (base, width): Span| Scaled {
            base,
            width,
            allowed: values.in_steps(base, step, width),
        };
        let hulls = domains.iter().filter_map(Values::hull);
        let extents = hulls.map(|(low, high)| (low, (high - low) / step)).collect_vec();

        let anything = Values::from(..);
        let sums = families.sums.iter().enumerate().map(|(index, sum)| {
            let parts = sum.vars.iter().map(|&var| extents[kind_of[var as usize] as usize]);
            let extent = parts.fold((0, 0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
            scaled(model.sums.get(index).map_or(&anything, |sum| &sum.target), extent)
        });

        // Written without a branch, because givens and free cells are mixed at random.
        let (mut free, mut count) = (vec![0; kind_of.len()], 0);
        for (var, &kind) in kind_of.iter().enumerate() {
            free[count] = var as u32;
            count += usize::from(extents[kind as usize].1 > 0);
        }
        free.truncate(count);

        let kinds = domains.iter().zip(&extents).map(|(domain, &extent)| scaled(domain, extent));
        Self { model, step, kinds: kinds.collect(), sums: sums.collect(), free, families }
    }

    pub(super) fn network(&self) -> Network {
        let mut network = Network::with_capacity(self.back_edge() + 1 + self.free.len());
        let nodes = (0..FIRST_SUM + self.sums.len()).map(|_| network.add_node()).collect_vec();
        for ((sum, place), &node) in
            self.sums.iter().zip(&self.families.places).zip(&nodes[FIRST_SUM..])
        {
            let parent = nodes[place.parent as usize];
            let (from, to) = if place.family == 0 { (parent, node) } else { (node, parent) };
            let (lower, upper) =
                sum.allowed.hull().unwrap_or((sum.width.saturating_add(1), sum.width));
            network.add_edge(from, to, lower..=upper);
        }
        network.add_edge(nodes[1], nodes[0], Bounds::from(..));
        let [tails, heads] = &self.families.owners;
        for &var in &self.free {
            let (from, to) = (tails[var as usize], heads[var as usize]);
            network.add_edge(nodes[from as usize], nodes[to as usize], 0..=self.kind(var).width);
        }
        network
    }

    /// The index of the edge from the sink back to the source.
    pub(super) fn back_edge(&self) -> usize {
        self.sums.len()
    }

    /// The index of the edge that carries the objective.
    pub(super) fn objective_edge(&self) -> usize {
        self.model.sums.len()
    }

    /// The objective when its edge carries nothing.
    pub(super) fn objective_base(&self) -> i64 {
        match self.sums.get(self.objective_edge()) {
            Some(objective) => objective.base,
            None => {
                self.model.domains.kind_of.iter().map(|&kind| self.kinds[kind as usize].base).sum()
            }
        }
    }

    /// The edges whose allowed flows have gaps, by index.
    pub(super) fn gapped_edges(&self) -> Vec<(usize, Values)> {
        let mut gapped = Vec::new();
        let mut consider = |edge: usize, scaled: &Scaled| {
            if scaled.allowed.has_gaps() {
                gapped.push((edge, scaled.allowed.clone()));
            }
        };
        self.sums.iter().enumerate().for_each(|(edge, sum)| consider(edge, sum));
        if self.kinds.iter().any(|kind| kind.allowed.has_gaps()) {
            let cells = (self.back_edge() + 1..).zip(&self.free);
            cells.for_each(|(edge, &var)| consider(edge, self.kind(var)));
        }
        gapped
    }

    /// The flows on the edge back that both families' outermost sums can add up to.
    pub(super) fn totals(&self) -> Values {
        let [first, second] = [0, 1].map(|family| {
            let root = family as u32;
            let sums = self.sums.iter().zip(&self.families.places);
            let outermost = sums.filter(|(_, place)| place.parent == root).map(|(sum, _)| sum);
            let owners = &self.families.owners[family];
            let loose = self.free.iter().filter(|&&var| owners[var as usize] == root);
            let mut parts = outermost.chain(loose.map(|&var| self.kind(var)));
            let totals = parts.try_fold(Values::from(0), |totals, part| {
                let (low, high) = totals.hull()?;
                high.checked_add(part.width)?;
                let fine = totals.spans().len() * part.allowed.spans().len() <= MAX_TOTAL_SPANS;
                let (least, most) = part.allowed.hull()?;
                Some(if fine {
                    totals.plus(&part.allowed)
                } else {
                    (low + least..=high + most).into()
                })
            });
            totals.unwrap_or_else(|| Values::from(0..))
        });
        first.intersection(second)
    }

    /// The solution that a flow stands for, given its objective.
    pub(super) fn solution(&self, (amounts, objective): (&[i64], i64)) -> Solution {
        let kind_of = &self.model.domains.kind_of;
        let mut values = kind_of.iter().map(|&kind| self.kinds[kind as usize].base).collect_vec();
        for (&var, amount) in self.free.iter().zip(&amounts[self.back_edge() + 1..]) {
            values[var as usize] += self.step * amount;
        }
        Solution { values, objective, handles: self.model.var_handles.clone() }
    }

    #[inline]
    fn kind(&self, var: u32) -> &Scaled {
        &self.kinds[self.model.domains.kind_of[var as usize] as usize]
    }
}

/// The greatest number that divides every difference of two members, or 0 if there is none.
fn step_of(domain: &Values) -> i64 {
    let spans = domain.spans();
    let steps = spans.iter().map(|&(low, high)| if low < high { 1 } else { low - spans[0].0 });
    steps.fold(0, gcd)
}

fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
