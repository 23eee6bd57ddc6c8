//! Small models as plain data, and their solutions by brute force.

use constraints::{Constraint, Model, Solution, Term, Var};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::subsequence;

/// Each variable's index, with its weight.
pub type Terms = Vec<(usize, i64)>;

#[derive(Clone, Debug)]
pub struct Spec {
    pub domains: Vec<Vec<i64>>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub enum Rule {
    Sum(Terms, Vec<i64>),
}

pub struct Built {
    pub model: Model,
    pub vars: Vec<Var>,
    pub constraints: Vec<Constraint>,
}

pub fn total(terms: &Terms, values: &[i64]) -> i64 {
    terms.iter().map(|&(var, weight)| weight * values[var]).sum()
}

impl Rule {
    pub fn holds(&self, values: &[i64]) -> bool {
        match self {
            Self::Sum(terms, target) => target.contains(&total(terms, values)),
        }
    }
}

impl Spec {
    pub fn build(&self) -> Built {
        let mut model = Model::new();
        let vars = self.domains.iter().map(|domain| model.var(domain.clone())).collect();
        let mut built = Built { model, vars, constraints: Vec::new() };
        for rule in &self.rules {
            let posted = match rule {
                Rule::Sum(terms, target) => built.model.sum(built.terms(terms), target.clone()),
            };
            built.constraints.push(posted.id());
        }
        built
    }

    /// Every way to give the variables values.
    pub fn assignments(&self) -> impl Iterator<Item = Vec<i64>> {
        self.domains.iter().map(|domain| domain.iter().copied()).multi_cartesian_product()
    }

    pub fn solutions(&self) -> Vec<Vec<i64>> {
        self.assignments()
            .filter(|values| self.rules.iter().all(|rule| rule.holds(values)))
            .collect()
    }
}

impl Built {
    pub fn terms(&self, terms: &Terms) -> Vec<Term> {
        terms.iter().map(|&(var, weight)| weight * self.vars[var]).collect()
    }

    pub fn values(&self, solution: &Solution) -> Vec<i64> {
        self.vars.iter().map(|var| solution[var]).collect()
    }
}

/// Domains of one to three values, which share a step of 1 or 3.
pub fn domains(count: usize) -> impl Strategy<Value = Vec<Vec<i64>>> {
    prop_oneof![Just(vec![0, 1]), Just(vec![-1, 0, 1, 2, 5]), Just(vec![-2, 1, 4, 7])]
        .prop_flat_map(move |pool| {
            let most = pool.len().min(3);
            prop::collection::vec(subsequence(pool, 1..=most), count)
        })
}

/// A range, or a set with gaps, near `centre`.
pub fn target_near(centre: i64) -> impl Strategy<Value = Vec<i64>> {
    prop_oneof![
        (-4..2i64, 0..8i64)
            .prop_map(move |(shift, len)| (0..=len).map(|k| centre + shift + k).collect()),
        subsequence((centre - 6..=centre + 6).collect_vec(), 3..11),
    ]
}

/// A model with a sum for each list of terms, whose targets are near those of one assignment.
pub fn with_sums(vars: usize, sums: Vec<Terms>) -> impl Strategy<Value = Spec> {
    let picks = prop::collection::vec(any::<prop::sample::Index>(), vars);
    (domains(vars), picks).prop_flat_map(move |(domains, picks)| {
        let values =
            picks.iter().zip(&domains).map(|(pick, domain)| *pick.get(domain)).collect_vec();
        let rules = sums.iter().cloned().map(|terms| {
            target_near(total(&terms, &values))
                .prop_map(move |target| Rule::Sum(terms.clone(), target))
        });
        rules.collect_vec().prop_map(move |rules| Spec { domains: domains.clone(), rules })
    })
}
