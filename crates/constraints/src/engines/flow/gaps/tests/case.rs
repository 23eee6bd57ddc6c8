//! Random tables whose targets have gaps, and their solutions by brute force.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::base::{Budget, Limits, Var};
use crate::engines::flow::FlowEngine;
use crate::engines::flow::gaps::{self, State};
use crate::engines::flow::reduction::Reduction;
use crate::engines::query::{Assumption, Objective, Query, Sense};
use crate::model::Model;

#[derive(Debug)]
pub(super) struct Case {
    domains: Vec<Vec<i64>>,
    /// Cells, and what they may add up to.
    sums: Vec<(Vec<usize>, Vec<i64>)>,
    /// Cells with their weights. With none, any solution will do.
    objective: Vec<(usize, i64)>,
    sense: Sense,
    /// A cell that the query keeps to one value.
    assumed: Option<(usize, i64)>,
    /// The filling around which the targets were drawn. It may be no solution.
    pub(super) planted: Vec<i64>,
}

impl Case {
    /// Lines repeat and share their targets, so that there are symmetries and thresholds.
    pub(super) fn new(seed: u64, sides: RangeInclusive<usize>) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let [rows, cols] = [0; 2].map(|_| random.random_range(sides.clone()));
        let pools: [&[i64]; 5] = [&[0, 1], &[0, 1], &[4, 7], &[-1, 0, 1], &[0, 1, 3]];
        let (pool, givens) = (*pools.choose(random).unwrap(), random.random_range(0.0..0.5));
        let kinds = [rows, cols].map(|len| {
            let kinds = random.random_range(1..=2 * len);
            (0..len).map(|line| line % kinds).collect_vec()
        });
        let patterns = (0..rows * cols).map(|_| {
            let start = random.random_range(0..pool.len());
            let is_given = random.random_bool(givens);
            let domain =
                if is_given { &pool[start..=start] } else { &pool[start.min(pool.len() - 2)..] };
            (domain.to_vec(), random.random_range(-3..6))
        });
        let patterns = patterns.collect_vec();
        let cells =
            iproduct!(&kinds[0], &kinds[1]).map(|(row, col)| patterns[row * cols + col].clone());
        let (domains, weights): (Vec<_>, Vec<i64>) = cells.unzip();

        let leanings =
            [rows, cols].map(|len| (0..len).map(|_| random.random_range(0.0..0.5)).collect_vec());
        let planted =
            iproduct!(&leanings[0], &leanings[1]).zip(&domains).map(|((row, col), domain)| {
                if random.random_bool(row + col) {
                    *domain.choose(random).unwrap().max(&domain[1 % domain.len()])
                } else {
                    domain[0]
                }
            });
        let planted = planted.collect_vec();

        let block = |rs, cs| iproduct!(rs, cs).map(|(row, col)| row * cols + col).collect_vec();
        let mut families = vec![
            (0..rows).map(|row| block(row..row + 1, 0..cols)).collect_vec(),
            (0..cols).map(|col| block(0..rows, col..col + 1)).collect_vec(),
        ];
        for family in &mut families {
            family.truncate(family.len() - usize::from(random.random_ratio(1, 8)));
        }
        let extras = [
            block(0..2, 0..cols),
            block(0..1, 1..cols),
            block(1..rows, 0..1),
            block(0..rows, 0..cols),
        ];
        families
            .extend(extras.iter().filter(|_| random.random_ratio(1, 8)).map(|it| vec![it.clone()]));
        let sums =
            families.into_iter().flat_map(|family| with_targets(family, &planted, pool, random));
        let sums = sums.collect();

        let plain = |cells: &[usize]| cells.iter().map(|&cell| (cell, 1)).collect();
        let objective = match random.random_range(0..6) {
            0 => Vec::new(),
            1 => plain(extras.choose(random).unwrap()),
            2 => weights.into_iter().enumerate().collect(),
            _ => plain(&extras[3]),
        };
        let sense = if random.random() { Sense::Minimize } else { Sense::Maximize };
        let cell = random.random_range(0..rows * cols);
        let assumed =
            (domains[cell].len() > 1 && random.random_ratio(1, 4)).then(|| (cell, planted[cell]));
        Self { domains, sums, objective, sense, assumed, planted }
    }

    /// A square with scattered givens, whose total is the objective. Its lines share one wide gap,
    /// and the few that lie beyond it, in the better direction, must overlap well.
    pub(super) fn wide(seed: u64, sides: RangeInclusive<usize>) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let (side, givens) = (random.random_range(sides), random.random_range(0.05..0.6));
        let (sense, top) =
            (if random.random() { Sense::Minimize } else { Sense::Maximize }, side as i64);
        let (low, high) =
            (random.random_range(0..=top / 2), top - random.random_range(0..=top / 3));
        let is_allowed = |sum: &i64| (*sum <= low || *sum >= high) && random.random_ratio(4, 5);
        let mirrored = |value, top| if sense == Sense::Minimize { value } else { top - value };
        let target = (0..=top).filter(is_allowed).map(|sum| mirrored(sum, top)).collect_vec();
        let domains = (0..side * side).map(|_| match random.random_bool(givens) {
            true => vec![mirrored(random.random_ratio(7, 8).into(), 1)],
            false => vec![0, 1],
        });
        let rows = (0..side).map(|row| (row * side..).take(side).collect());
        let cols = (0..side).map(|col| (col..).step_by(side).take(side).collect());
        Self {
            domains: domains.collect(),
            sums: rows.chain(cols).map(|cells| (cells, target.clone())).collect(),
            objective: (0..side * side).map(|cell| (cell, 1)).collect(),
            sense,
            assumed: None,
            planted: Vec::new(),
        }
    }

    pub(super) fn fillings(&self) -> f64 {
        self.domains.iter().map(|domain| domain.len() as f64).product()
    }

    pub(super) fn has_gaps_in_cells(&self) -> bool {
        self.domains.iter().flatten().contains(&3)
    }

    pub(super) fn solutions(&self) -> Vec<Vec<i64>> {
        let fillings = self.domains.iter().map(|it| it.iter().copied()).multi_cartesian_product();
        fillings.filter(|values| self.holds(values)).collect()
    }

    pub(super) fn holds(&self, values: &[i64]) -> bool {
        self.assumed.is_none_or(|(cell, value)| values[cell] == value)
            && self.sums.iter().all(|(cells, target)| target.contains(&total(cells, values)))
            && self.domains.iter().zip(values).all(|(domain, value)| domain.contains(value))
    }

    /// The objective, with lower being better.
    pub(super) fn cost(&self, values: &[i64]) -> i64 {
        let sum: i64 = self.objective.iter().map(|&(cell, weight)| weight * values[cell]).sum();
        if self.sense == Sense::Minimize { sum } else { -sum }
    }

    /// The whole filling, given the values of the cells that have a choice.
    pub(super) fn filling(&self, unknowns: Vec<i64>) -> Vec<i64> {
        let mut unknowns = unknowns.into_iter();
        let value =
            |domain: &Vec<i64>| if domain.len() > 1 { unknowns.next().unwrap() } else { domain[0] };
        self.domains.iter().map(value).collect()
    }

    /// What each edge carries in a filling.
    pub(super) fn amounts(&self, values: &[i64], reduction: &Reduction) -> Vec<i64> {
        let objective = self.objective.iter().map(|term| term.0).collect_vec();
        let sums = self.sums.iter().map(|sum| &sum.0).chain([&objective]).zip(&reduction.sums);
        let sums = sums.map(|(cells, sum)| (total(cells, values) - sum.base) / reduction.step);
        let cells = self.domains.iter().zip(values).filter(|(domain, _)| domain.len() > 1);
        let cells = cells.map(|(domain, value)| (value - domain[0]) / reduction.step).collect_vec();
        sums.chain([cells.iter().sum()]).chain(cells).collect()
    }

    /// Does some work on a new search state, unless there is plainly no solution.
    pub(super) fn with_state<T>(
        &self,
        work: impl FnOnce(&mut State, &Reduction) -> T,
    ) -> Option<T> {
        let mut model = Model::new();
        let vars: Vec<Var> = self.domains.iter().map(|it| model.var(it.clone())).collect();
        for (cells, target) in &self.sums {
            model.sum(cells.iter().map(|&cell| vars[cell]), target.clone());
        }
        let terms = self.objective.iter().map(|&(cell, weight)| weight * vars[cell]);
        let goal = model.problem().unwrap().lone_sum(terms).unwrap();
        let linear = (!self.objective.is_empty()).then(|| goal.get(0));
        let unknown = |cell: usize| self.domains[..cell].iter().filter(|it| it.len() > 1).count();
        let bounds = Vec::from_iter(
            self.assumed.map(|(cell, value)| Assumption::Within(unknown(cell), (value, value))),
        );

        let mut engine = FlowEngine::new(model.problem().unwrap(), linear).unwrap();
        let has_costs = engine.has_costs;
        let budget = &mut Budget::new(&Limits::none());
        let mut prepared =
            engine.prepare(&Query { assumptions: &bounds, ..Query::default() }, budget).unwrap()?;
        let objective = linear.map(|linear| {
            prepared.encode(Objective { linear, sense: self.sense }, has_costs, budget).unwrap().0
        });
        let mut state = State::new(
            prepared.network,
            &prepared.gapped,
            objective.unwrap_or(gaps::Objective::Any),
        );
        Some(work(&mut state, prepared.reduction))
    }
}

fn total(cells: &[usize], values: &[i64]) -> i64 {
    cells.iter().map(|&cell| values[cell]).sum()
}

/// Gives sums of one length a few runs to share. Mostly each also allows its planted value.
fn with_targets(
    sums: Vec<Vec<usize>>,
    planted: &[i64],
    pool: &[i64],
    random: &mut ChaCha8Rng,
) -> Vec<(Vec<usize>, Vec<i64>)> {
    let (len, step) = (sums[0].len() as i64, pool[1] - pool[0]);
    let (widest, is_planted) = (random.random_range(2..=2 + len / 2), random.random_ratio(2, 3));
    let mut shared = Vec::new();
    let mut next = len * pool[0] + step * random.random_range(0..widest);
    while next <= len * pool[pool.len() - 1] {
        shared.push(next);
        next += step * if random.random_ratio(1, 3) { 1 } else { random.random_range(2..=widest) };
    }
    let with_target = |cells: Vec<usize>| {
        let own = is_planted.then(|| total(&cells, planted));
        (cells, shared.iter().copied().chain(own).collect())
    };
    sums.into_iter().map(with_target).collect()
}
