//! Variable ordering for the decision diagrams, one connected component at a time.
//!
//! A greedy order that keeps the frontier small is enough for most components. Where it predicts
//! many states, part of that work goes into greedy orders from other starts, and into *sweeps*,
//! which are biased to run from one end of the component to the other. FORCE finds those ends.
//! Where cells have many values few states merge, and it can be better to finish one line after
//! another, as a backtracking search would.
//!
//! F. Aloul, I. Markov and K. Sakallah, "FORCE: a fast and easy-to-implement variable-ordering
//! heuristic", 2003.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::groups::{Groups, by_key};
use crate::base::{Budget, Limit};

/// An order that predicts no more states than this for each group is good enough.
const EASY: f64 = 40.0;

/// Beyond this many predicted states the order goes line by line, if that predicts fewer by a margin.
const HARD: f64 = 1e6;
const MARGIN: f64 = 10.0;

/// The most greedy passes that are tried after the first.
const MAX_PASSES: usize = 48;

/// A prime, whose multiples scatter the starts of the passes over a component.
const SCATTER: usize = 7919;

/// How fast the logarithm of a sweep's ranks grows from group to group, in the order tried.
const STRICTNESS: [f64; 3] = [0.1, 0.5, 0.03];

/// That logarithm stays below this, so that ranks fit in an `f64`.
const MAX_LOG_RANK: f64 = 600.0;

pub(super) struct Orderer<'a> {
    groups: &'a Groups,
    /// The groups of line `l` are `members[first[l]..first[l + 1]]`.
    first: Vec<u32>,
    members: Vec<u32>,
    /// For each line, the most that the groups ordered so far add.
    seen: Vec<i64>,
    /// For each group, the last pass that reached it, or 0.
    reached: Vec<u32>,
    passes: u32,
    adjacent: Vec<u32>,
}

impl<'a> Orderer<'a> {
    pub(super) fn new(groups: &'a Groups, budget: &mut Budget) -> Result<Self, Limit> {
        let uses = || {
            (0..groups.all.len()).flat_map(|group| {
                groups.uses(group).iter().map(move |used| (used.0 as usize, group as u32))
            })
        };
        let (first, members) = by_key(groups.residuals.len(), uses, 0, budget)?;
        let (seen, reached) = (vec![0; groups.residuals.len()], vec![0; groups.all.len()]);
        Ok(Self { groups, first, members, seen, reached, passes: 0, adjacent: Vec::new() })
    }

    /// Writes an order for the component of `start` to `order`, or returns `false` if it has one.
    pub(super) fn order_component(
        &mut self,
        start: usize,
        order: &mut Vec<u32>,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        if self.reached[start] != 0 {
            return Ok(false);
        }
        let mut least = self.greedy(start as u32, &[], order, budget)?;
        let size = order.len() as f64;
        if least <= EASY * size {
            return Ok(true);
        }
        let (mut trial, mut sweeps) = (order.clone(), Vec::new());
        for attempt in 0..MAX_PASSES {
            // A pass costs about as much as counting a few dozen states for each group.
            if least <= EASY * size * (attempt + 1) as f64 {
                break;
            }
            if attempt == 1 {
                sweeps = self.sweeps(order, budget)?;
            }
            // Every other pass is a sweep. The rest start where the last one ended, or anywhere.
            let cost = match sweeps.get(attempt / 2).filter(|_| attempt % 2 == 1) {
                Some(ranks) => {
                    let rank = |&group: &u32| ranks[group as usize];
                    let start = trial.iter().min_by(|a, b| rank(a).total_cmp(&rank(b)));
                    self.greedy(
                        *start.expect("a component has a group"),
                        ranks,
                        &mut trial,
                        budget,
                    )?
                }
                None => {
                    let back = if attempt % 4 == 0 { 0 } else { attempt * SCATTER % trial.len() };
                    self.greedy(trial[trial.len() - 1 - back], &[], &mut trial, budget)?
                }
            };
            if cost < least {
                least = cost;
                order.clone_from(&trial);
            }
        }
        let has_many_values = order.iter().all(|&group| !self.groups.all[group as usize].is_pair);
        if has_many_values
            && least > HARD
            && MARGIN * self.line_by_line(&mut trial, budget)? < least
        {
            order.clone_from(&trial);
        }
        Ok(true)
    }

    /// One greedy pass. It always takes the adjacent group whose growth, times its rank if there
    /// are `ranks`, is least. Returns the estimated number of states in all layers.
    fn greedy(
        &mut self,
        start: u32,
        ranks: &[f64],
        order: &mut Vec<u32>,
        budget: &mut Budget,
    ) -> Result<f64, Limit> {
        let groups = self.groups;
        self.passes += 1;
        self.reached[start as usize] = self.passes;
        self.adjacent.push(start);
        order.clear();
        let (mut states, mut cost) = (1.0, 0.0);
        while !self.adjacent.is_empty() {
            budget.spend(4 * self.adjacent.len() as u64)?;
            let score =
                |&group: &u32| self.growth(group) * ranks.get(group as usize).unwrap_or(&1.0);
            let best = match self.adjacent.len() {
                1 => 0,
                _ => self.adjacent.iter().map(score).position_min_by(f64::total_cmp).unwrap_or(0),
            };
            let group = self.adjacent.remove(best);
            order.push(group);
            states *= self.growth(group);
            cost += states;
            for &(line, effect) in groups.uses(group as usize) {
                let (line, width) = (line as usize, groups.all[group as usize].width(effect));
                if self.seen[line] == 0 {
                    for &other in &self.members[self.members_of(line)] {
                        if self.reached[other as usize] != self.passes {
                            self.reached[other as usize] = self.passes;
                            self.adjacent.push(other);
                        }
                    }
                }
                // A finished line is reset for the next pass.
                self.seen[line] += width;
                if self.seen[line] == groups.residuals[line].width {
                    self.seen[line] = 0;
                }
            }
        }
        Ok(cost)
    }

    /// Orders a component so that lines are finished early: the next group is on the line that has the
    /// fewest left, and then on the next fewest. Returns the estimated number of partial fillings in all
    /// layers, were each finished line met by chance.
    fn line_by_line(&self, order: &mut [u32], budget: &mut Budget) -> Result<f64, Limit> {
        let groups = self.groups;
        let lines_of = |group: u32| groups.uses(group as usize).iter().map(|used| used.0 as usize);
        let mut left: BTreeMap<_, _> =
            order.iter().flat_map(|&it| lines_of(it)).counts().into_iter().collect();
        let (mut fillings, mut cost) = (1.0, 0.0);
        for done in 0..order.len() {
            budget.spend(64 * (order.len() - done) as u64)?;
            let urgency = |group: u32| {
                (lines_of(group).map(|line| left[&line]).sorted().collect_vec(), group)
            };
            let next =
                done + order[done..].iter().copied().position_min_by_key(urgency).unwrap_or(0);
            order.swap(done, next);
            fillings *= groups.all[order[done] as usize].choices() as f64;
            for line in lines_of(order[done]) {
                let residual = &groups.residuals[line];
                if *left.entry(line).and_modify(|left| *left -= 1).or_default() == 0 {
                    fillings *= residual.allowed.len() as f64 / (residual.width + 1) as f64;
                }
            }
            fillings = f64::max(fillings, 1.0);
            cost += fillings;
        }
        Ok(cost)
    }

    /// Where a line's groups are in `members`.
    #[inline]
    fn members_of(&self, line: usize) -> Range<usize> {
        self.first[line] as usize..self.first[line + 1] as usize
    }

    /// By what factor taking a group would multiply the states, were lines independent.
    #[inline]
    fn growth(&self, group: u32) -> f64 {
        let (mut after, mut before) = (1.0, 1.0);
        for &(line, effect) in self.groups.uses(group as usize) {
            let (residual, seen) =
                (&self.groups.residuals[line as usize], self.seen[line as usize]);
            let ways = |seen: i64| {
                (residual.hull.1.min(seen) - 0.max(residual.hull.0 - (residual.width - seen)) + 1)
                    as f64
            };
            let next = seen + self.groups.all[group as usize].width(effect);
            after *= if next < residual.width { ways(next) } else { 1.0 };
            before *= ways(seen);
        }
        after / before
    }

    /// Ranks that bias a pass: along the component's longest axis from either end, or in the order
    /// in which the variables were made. Each comes at every strictness.
    fn sweeps(&self, component: &[u32], budget: &mut Budget) -> Result<Vec<Vec<f64>>, Limit> {
        let force = self.force(component, budget)?;
        let backwards = force.iter().rev().copied().collect();
        let orders = [force, backwards, component.iter().copied().sorted().collect()];
        let (size, mut sweeps) = (component.len() as f64, Vec::new());
        for strictness in STRICTNESS {
            for order in &orders {
                let mut ranks = vec![1.0; self.groups.all.len()];
                let rate = strictness.min(MAX_LOG_RANK / size);
                order.iter().zip(0..).for_each(|(&group, place)| {
                    ranks[group as usize] = (rate * f64::from(place)).exp()
                });
                sweeps.push(ranks);
            }
        }
        Ok(sweeps)
    }

    /// Sorts a component's groups along its longest axis. Repeatedly moving each group to the mean
    /// of its lines' centres of gravity smooths away every other direction.
    fn force(&self, component: &[u32], budget: &mut Budget) -> Result<Vec<u32>, Limit> {
        let lines_of =
            |group: u32| self.groups.uses(group as usize).iter().map(|used| used.0 as usize);
        let lines = component.iter().flat_map(|&group| lines_of(group));
        let lines = lines.sorted_unstable().dedup().collect_vec();
        let mut places = vec![0.0; self.groups.all.len()];
        let mut centres = vec![0.0; self.groups.residuals.len()];
        component.iter().enumerate().for_each(|(at, &group)| places[group as usize] = at as f64);
        for _ in 0..component.len().isqrt() * 3 {
            budget.spend(8 * component.len() as u64)?;
            for &line in &lines {
                let members = &self.members[self.members_of(line)];
                centres[line] = members.iter().map(|&group| places[group as usize]).sum::<f64>()
                    / members.len() as f64;
            }
            for &group in component {
                places[group as usize] = lines_of(group).map(|line| centres[line]).sum::<f64>()
                    / lines_of(group).len() as f64;
            }
        }
        let place = |&group: &u32| places[group as usize];
        Ok(component.iter().copied().sorted_by(|a, b| place(a).total_cmp(&place(b))).collect())
    }
}
