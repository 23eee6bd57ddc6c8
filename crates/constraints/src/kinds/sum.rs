//! A weighted sum is a member of a target.

use std::borrow::Cow;

use itertools::Itertools;
use num_integer::gcd;

use super::assignment::Assignment;
use super::kind::{DomainOf, Kind};
use super::propagators::{Knapsack, LinearAtMost, LinearNotEqual, post_at_most};
use super::row::Row;
use crate::base::{Limit, Linear, Linears, Values, merge_terms, term_reach};
use crate::cp::{IntVar, Lowering};
use crate::sat::Lit;

/// It borrows its terms, since a model keeps those of all its sums end to end.
#[derive(Debug)]
pub(crate) struct Sum<'a> {
    pub(crate) linear: Linear<'a>,
    pub(crate) target: Cow<'a, Values>,
}

impl Kind for Sum<'_> {
    fn scope(&self) -> Vec<usize> {
        self.linear.terms().map(|term| term.0).collect()
    }

    fn holds(&self, values: Assignment) -> bool {
        self.target.contains(values.total(self.linear))
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let terms =
            self.linear.terms().map(|(unknown, weight)| (lowering.unknown(unknown), weight));
        lower_sum(terms.collect(), self.linear.constant, &self.target, lowering);
        Ok(())
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        let target = Cow::Owned(self.target.complement());
        Some(Box::new(Self { linear: self.linear, target }))
    }

    fn linear_form(&self, _: DomainOf) -> Option<Vec<Row<'_>>> {
        Some(vec![Row::Sum(self.linear, Values::clone(&self.target))])
    }

    fn distinct_pair(&self) -> Option<[usize; 2]> {
        (self.linear.unknowns.len() == 2 && self.linear.is_weighted()).then_some(())?;
        let [a, b] = self.linear.terms().collect_array()?;
        (a.1 == -b.1 && !self.target.contains(self.linear.constant)).then_some([a.0, b.0])
    }
}

/// A sum that owns its terms, which are the only ones in its list.
#[derive(Debug)]
pub(crate) struct LoneSum(pub(crate) Linears, pub(crate) Values);

impl LoneSum {
    fn sum(&self) -> Sum<'_> {
        Sum { linear: self.0.get(0), target: Cow::Borrowed(&self.1) }
    }
}

impl Kind for LoneSum {
    fn scope(&self) -> Vec<usize> {
        self.sum().scope()
    }

    fn holds(&self, values: Assignment) -> bool {
        self.sum().holds(values)
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        self.sum().lower(lowering)
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        Some(Box::new(Sum { target: Cow::Owned(self.1.complement()), ..self.sum() }))
    }

    fn linear_form(&self, _: DomainOf) -> Option<Vec<Row<'_>>> {
        Some(vec![Row::Sum(self.0.get(0), self.1.clone())])
    }
}

/// Lowers a sum of the solver's variables, with the strongest propagator that suits it.
pub(crate) fn lower_sum(
    mut terms: Vec<(IntVar, i64)>,
    mut constant: i64,
    target: &Values,
    lowering: &mut Lowering,
) {
    merge_terms(&mut terms);
    constant += merge_literals(&mut terms, lowering);
    // The sum is its least value plus some number of steps. Counting in those settles at once
    // that, say, even terms never make an odd sum.
    let (mut least, mut fixed, mut width, mut step) = (constant, constant, 0, 0);
    terms.retain(|&(var, weight)| {
        let (low, high) = term_reach(weight, lowering.bounds(var));
        (least, width) = (least + low, width + (high - low));
        if low == high {
            fixed += low;
        } else if step != 1 {
            step = gcd(step, if var.as_pair().is_some() { high - low } else { weight });
        }
        low < high
    });
    let (step, steps) = if step > 1 { (step, width / step) } else { (1, width) };
    let allowed = target.in_steps(least, step, steps);
    let Some((mut fewest, mut most)) = allowed.hull() else { return lowering.fail() };
    if terms.iter().all(|term| term.0.as_pair().is_some())
        && lower_boolean(&terms, step, (&allowed, steps), lowering)
    {
        return;
    }
    if let [(var, 1)] = terms[..] {
        return lowering.restrict(var, &allowed.plus(&Values::from(least - fixed)));
    }
    let at = |steps: i64| i128::from(least - fixed) + i128::from(step) * i128::from(steps);
    if let Some(missing) =
        Values::from(0..=steps).difference(&allowed).single().filter(|_| allowed.has_gaps())
    {
        terms.iter().for_each(|term| lowering.encode(term.0));
        return lowering.propagator(LinearNotEqual { terms, value: at(missing) });
    }
    if allowed.has_gaps() {
        // The steps must equal a helper variable with those gaps, centred so that it fits a domain.
        terms.push((lowering.new_var(&allowed.plus(&Values::from(-(most / 2)))), -step));
        (fewest, most) = (most / 2, most / 2);
    }
    if fewest > 0 || allowed.has_gaps() {
        let terms = terms.iter().map(|&(var, weight)| (var, -weight)).collect();
        post_at_most(LinearAtMost { terms, bound: -at(fewest) }, lowering);
    }
    if most < steps || allowed.has_gaps() {
        post_at_most(LinearAtMost { terms, bound: at(most) }, lowering);
    }
}

/// Sees to it that no two of some sorted terms rest on one Boolean variable, as a literal and its
/// opposite do. The propagators count on that. Returns what it moves to the sum's constant.
fn merge_literals(terms: &mut Vec<(IntVar, i64)>, lowering: &Lowering) -> i64 {
    let open_lit =
        |var: IntVar| var.as_pair().filter(|it| lowering.simplify(it.0).var() != Lit::TRUE.var());
    let variables = terms.iter().filter_map(|term| open_lit(term.0)).map(|it| it.0.var());
    if variables.tuple_windows().all(|(a, b)| a != b) {
        return 0;
    }
    let mut constant = 0;
    for (var, weight) in terms.iter_mut() {
        let Some((lit, gap)) = open_lit(*var) else { continue };
        let (low, high) = lowering.bounds(*var);
        let (at_zero, rise) = if lit.is_positive() { (low, gap) } else { (high, -gap) };
        constant += *weight * at_zero;
        (*var, *weight) = (Lit::of(lit.var()).into(), *weight * rise);
    }
    merge_terms(terms);
    constant
}

/// Lowers a sum of two-valued variables, given the allowed numbers of steps and the greatest that
/// it can make. Says whether it could.
fn lower_boolean(
    terms: &[(IntVar, i64)],
    step: i64,
    (allowed, steps): (&Values, i64),
    lowering: &mut Lowering,
) -> bool {
    let lits = terms.iter().map(|&(var, weight)| {
        let (lit, distance) = var.as_pair().expect("it has two values");
        let size = weight.abs() * distance;
        (lit.when(weight > 0), if step == 1 { size } else { size / step })
    });
    let (fewest, most) = allowed.hull().expect("some sum is allowed");
    // Counters alone say everything about a single limit, or a range for a sum without weights.
    let is_intricate =
        allowed.has_gaps() || steps > terms.len() as i64 && fewest > 0 && most < steps;
    let is_exact = is_intricate && Knapsack::post(lits.clone(), (allowed, steps), lowering);
    // Unlike a knapsack, counters also make a condition false when the sum cannot hold.
    if !is_exact && !allowed.has_gaps() || is_exact && lowering.is_conditional() {
        lowering.at_most(lits.clone(), most);
        lowering.at_most(lits.map(|(lit, weight)| (!lit, weight)), steps - fewest);
    }
    is_exact || !allowed.has_gaps()
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kinds::harness::check;

    #[test]
    fn matches_brute_force() {
        check(|draw| {
            let is_boolean = draw.rng.random_bool(0.3);
            let cells =
                if is_boolean { (0..6).map(|_| draw.var([0, 2])).collect() } else { draw.cells() };
            let pool =
                *[&[1][..], &[1, 2, 3, 5], &[-3, -1, 0, 1, 2, 150]].choose(&mut draw.rng).unwrap();
            let weights: Vec<_> =
                cells.iter().map(|_| *pool.choose(&mut draw.rng).unwrap()).collect();
            let near =
                cells.iter().zip(&weights).map(|(&cell, weight)| weight * draw.value(cell)).sum();
            Some(Sum {
                linear: draw.linear(&cells, &weights),
                target: Cow::Owned(draw.target(near)),
            })
        });
    }
}
