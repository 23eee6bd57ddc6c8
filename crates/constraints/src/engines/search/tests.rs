//! The whole engine against brute force, with thresholds so low that even small questions restart,
//! delete clauses, collect garbage and consult the relaxation.

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::SearchEngine;
use super::alternation::{FirstSlice, Method};
use super::cores::Cores;
use super::gap::Gap;
use crate::base::{Budget, Limits, Term, Var};
use crate::engines::query::{Assumption, Objective, Query, Request, Sense};
use crate::model::{Held, Model, Problem};
use crate::sat::Schedule;

const HASTY: Schedule = Schedule { restart: 1, reduce: 2, collect: 1, decompose: 1 };

const VARS: usize = 5;

type Test = Box<dyn Fn(&[i64]) -> bool>;

struct Case {
    model: Model,
    vars: Vec<Var>,
    domains: Vec<Vec<i64>>,
    /// Each constraint in plain code.
    tests: Vec<Test>,
    scale: i64,
}

fn total(weights: &[i64], values: &[i64]) -> i64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

impl Case {
    fn new(rng: &mut ChaCha8Rng) -> Self {
        let pools: [&[i64]; 4] =
            [&[0, 1], &[1, 2, 3, 4], &[-3, -1, 0, 4, 8], &[-900_000, 0, 1, 7, 1_000_003]];
        let pool = *pools.choose(rng).unwrap();
        let domain = |_| {
            let size = rng.random_range(2..=4);
            pool.sample(rng, size).copied().collect_vec()
        };
        let (domains, mut model) = ((0..VARS).map(domain).collect_vec(), Model::new());
        let vars = domains.iter().map(|domain| model.var(domain.clone())).collect();
        // The greater scales lie at the edge of floating point, and beyond it.
        let scale = *[1, 1, 1, 1_000_003, 300_000_007, 10_000_000_019].choose(rng).unwrap();
        let mut case = Self { model, vars, domains, tests: Vec::new(), scale };
        (0..rng.random_range(2..7)).for_each(|_| case.constrain(rng));
        case
    }

    fn weights(&self, rng: &mut ChaCha8Rng) -> (Vec<i64>, Vec<Term>) {
        let weight = |_| rng.random_range(-3..=3) * *[1, self.scale].choose(rng).unwrap();
        let weights = (0..VARS).map(weight).collect_vec();
        let terms = weights.iter().zip(&self.vars).map(|(&weight, var)| weight * var).collect();
        (weights, terms)
    }

    fn constrain(&mut self, rng: &mut ChaCha8Rng) {
        let mut draw = || self.domains.iter().map(|it| *it.choose(rng).unwrap()).collect_vec();
        let (one, other, first) = (draw(), draw(), rng.random_range(0..VARS - 1));
        let ((weights, terms), cells) = (self.weights(rng), &self.vars[first..]);
        let (posted, test): (_, Test) = match rng.random_range(0..6) {
            0 => {
                let test = move |values: &[i64]| values[first..].iter().take(3).all_unique();
                (self.model.all_different(cells.iter().take(3)), Box::new(test))
            }
            1 => {
                let value = one[first];
                let count =
                    move |values: &[i64]| values[first..].iter().filter(|&&it| it == value).count();
                let test = move |values: &[i64]| (1..=2).contains(&count(values));
                (self.model.occurrences(cells, value, 1..=2), Box::new(test))
            }
            _ => {
                let [a, b] = [&one, &other].map(|values| total(&weights, values));
                let target = a.min(b)..=a.max(b);
                let posted = self.model.sum(terms, target.clone());
                (posted, Box::new(move |values| target.contains(&total(&weights, values))))
            }
        };
        if rng.random_bool(0.2) {
            posted.only_if(self.vars[0], other[0]);
            self.tests.push(Box::new(move |values| values[0] != other[0] || test(values)));
        } else {
            self.tests.push(test);
        }
    }

    fn solutions(&self, is_kept: impl Fn(usize) -> bool) -> Vec<Vec<i64>> {
        let kept = || self.tests.iter().enumerate().filter(|(index, _)| is_kept(*index));
        let all = self.domains.iter().map(|it| it.iter().copied()).multi_cartesian_product();
        all.filter(|values| kept().all(|(_, test)| test(values))).collect()
    }
}

fn unlimited() -> Budget {
    Budget::new(&Limits::none())
}

fn hasty_engine<'a>(
    problem: &'a Problem,
    switchable: &[usize],
    first: FirstSlice,
) -> SearchEngine<'a> {
    let mut engine =
        SearchEngine::new(&Held::Borrowed(problem), switchable, &mut unlimited()).unwrap();
    (engine.solver.schedule, engine.first_slice) = (HASTY, first);
    engine
}

/// One engine answers a run of queries, each of which changes the top of the last one's stack.
#[test]
fn a_run_of_queries_matches_brute_force() {
    let (mut impossible, mut bounded, mut relaxed, mut committed) = (0, 0, 0, 0);
    for seed in 0..1500 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (case, budget) = (Case::new(rng), &mut unlimited());
        let (problem, switchable) =
            (case.model.problem().unwrap(), (0..case.tests.len()).collect_vec());
        let (steps, method) =
            *[(1 << 40, Method::Linear), (8, Method::Linear), (1 << 40, Method::Plain)]
                .choose(rng)
                .unwrap();
        let new_engine = || hasty_engine(problem, &switchable, FirstSlice { steps, method });
        let mut engine = new_engine();
        let mut stack =
            switchable.iter().map(|&index| Assumption::Switch(index, true)).collect_vec();
        for _ in 0..4 {
            let unchanged = rng.random_range(0..=stack.len().min(switchable.len()));
            stack.truncate(unchanged);
            stack.extend(
                switchable[unchanged..]
                    .iter()
                    .map(|&it| Assumption::Switch(it, rng.random_bool(0.8))),
            );
            let (cell, mut value) =
                (rng.random_range(0..VARS), |cell: usize| *case.domains[cell].choose(rng).unwrap());
            let (low, high) = (value(cell), value(cell).max(value(cell)));
            let unlike = (0..2).map(|cell| (cell, value(cell))).collect_vec();
            stack.push(Assumption::Within(cell, (low, high)));
            let solutions = |is_kept: &dyn Fn(usize) -> bool| {
                let all =
                    case.solutions(|it| is_kept(it) && stack[it] == Assumption::Switch(it, true));
                all.into_iter().filter(|values| (low..=high).contains(&values[cell])).collect_vec()
            };

            let is_rival = |values: &Vec<i64>| unlike.iter().any(|&(cell, it)| values[cell] != it);
            let unchanged = if engine.is_committed { 0 } else { unchanged };
            if engine.is_committed {
                (engine, committed) = (new_engine(), committed + 1);
            }
            let request = Request { unlike: Some(&unlike), ..Request::default() };
            let query = Query { assumptions: &stack, unchanged, request, ..Query::default() };
            match engine.find(&query, budget).unwrap() {
                Some(values) => assert!(
                    solutions(&|_| true).contains(&values) && is_rival(&values),
                    "seed {seed}"
                ),
                None => {
                    let core = engine.core(budget);
                    assert!(
                        !solutions(&|it| core.contains(&it)).iter().any(is_rival),
                        "seed {seed}"
                    );
                    impossible += 1;
                }
            }

            let (weights, terms) = case.weights(rng);
            let sum = problem.lone_sum(terms.into_iter()).unwrap();
            let objective = Objective { linear: sum.get(0), sense: Sense::Minimize };
            let least = solutions(&|_| true).iter().map(|values| total(&weights, values)).min();
            let query = Query { assumptions: &stack, unchanged: stack.len(), ..Query::default() };
            let mut best = None;
            engine.optimize(objective, &query, (&mut best, None), budget).unwrap();
            assert_eq!(best.map(|best| best.objective), least, "seed {seed}");
            assert!(least.is_none() || budget.progress.bound <= least, "seed {seed}");
            bounded += usize::from(least.is_some());
            relaxed += usize::from(engine.relaxation.is_some());
        }
    }
    assert!(
        impossible > 300 && bounded > 300 && relaxed > 1000 && committed > 100,
        "{impossible}, {bounded}, {relaxed}, {committed}"
    );
}

#[test]
fn cores_alone_find_the_least() {
    let mut raised = 0;
    for seed in 0..1500 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (case, budget) = (Case::new(rng), &mut unlimited());
        let ((weights, terms), problem) = (case.weights(rng), case.model.problem().unwrap());
        if case.domains.iter().flatten().any(|value| value.abs() > 8) {
            continue;
        }
        let sum = problem.lone_sum(terms.into_iter()).unwrap();
        let engine = SearchEngine::new(&Held::Borrowed(problem), &[], budget).unwrap();
        let (objective, mut best) =
            (Objective { linear: sum.get(0), sense: Sense::Minimize }, None);
        let gap = &mut Gap::new(&engine.problem, objective, &mut best);
        let mut cores = Cores::new(&engine, gap, &Query::default(), budget).unwrap();
        while gap.least <= gap.most {
            cores.step(gap, u64::MAX, budget).unwrap();
        }
        raised += usize::from(gap.best.is_some() && gap.least > gap.reach.0);
        let least = case.solutions(|_| true).iter().map(|values| total(&weights, values)).min();
        assert_eq!(best.map(|best| best.objective), least, "seed {seed}");
    }
    assert!(raised > 200, "{raised}");
}

#[test]
fn flow_with_side_constraints_matches_brute_force() {
    let (mut impossible, mut advised) = (0, 0);
    for seed in 0..400 {
        let (rng, mut model) = (&mut ChaCha8Rng::seed_from_u64(seed), Model::new());
        let domain = *[&[0, 1][..], &[4, 7], &[-1, 0, 1], &[1, 2, 5]].choose(rng).unwrap();
        let cells = (0..9).map(|_| model.var(domain.to_vec())).collect_vec();
        let planted = (0..9).map(|_| *domain.choose(rng).unwrap()).collect_vec();
        let lines = (0..3).flat_map(|at| [[3 * at, 3 * at + 1, 3 * at + 2], [at, at + 3, at + 6]]);
        let mut sums = Vec::new();
        for (index, line) in [[0, 4, 8]].into_iter().chain(lines).enumerate() {
            let weights = [1, if index == 0 { rng.random_range(-1..=2) } else { 1 }, 1];
            let low =
                total(&weights, &line.map(|at| planted[at])) + i64::from(rng.random_bool(0.1));
            let target = low..=low + *[0, 0, 1, 3].choose(rng).unwrap();
            match index == 0 && weights[1] != 1 {
                true => model.sum((0..3).map(|at| weights[at] * cells[line[at]]), target.clone()),
                false => model.sum(line.map(|at| cells[at]), target.clone()),
            };
            sums.push((line, weights, target));
        }
        let costs = (0..9).map(|_| rng.random_range(-9..=9)).collect_vec();
        let all = (0..9).map(|_| domain.iter().copied()).multi_cartesian_product();
        let holds = |values: &Vec<i64>| {
            sums.iter()
                .all(|(line, weights, it)| it.contains(&total(weights, &line.map(|at| values[at]))))
        };
        let least = all.filter(holds).map(|values| total(&costs, &values)).min();

        let (problem, budget) = (model.problem().unwrap(), &mut unlimited());
        let mut engine =
            hasty_engine(problem, &[], FirstSlice { steps: 1 << 40, method: Method::Flow });
        let found = engine.find(&Query::default(), budget).unwrap();
        assert_eq!(found.as_ref().map(holds), least.map(|_| true), "seed {seed}");
        let sum = problem.lone_sum(costs.iter().zip(&cells).map(|(&cost, it)| cost * it)).unwrap();
        let (objective, mut best) =
            (Objective { linear: sum.get(0), sense: Sense::Minimize }, None);
        engine.optimize(objective, &Query::default(), (&mut best, None), budget).unwrap();
        assert_eq!(best.map(|best| best.objective), least, "seed {seed}");
        impossible += usize::from(least.is_none());
        advised += usize::from(engine.network.is_some());
    }
    assert!(impossible > 40 && advised > 200, "{impossible}, {advised}");
}

/// Random three-colourings near their threshold take many conflicts, yet can all be tried.
#[test]
fn restarts_and_deleted_clauses_lose_nothing() {
    const NODES: usize = 16;
    fn can_colour(colours: &mut Vec<i64>, edges: &[[usize; 2]]) -> bool {
        let node = colours.len();
        node == NODES
            || (0..3).any(|colour| {
                colours.truncate(node);
                colours.push(colour);
                edges.iter().all(|&[a, b]| a.max(b) != node || colours[a] != colours[b])
                    && can_colour(colours, edges)
            })
    }
    let (mut colourable, mut chores) = (0, [0; 3]);
    for seed in 0..100 {
        let (rng, mut model) = (&mut ChaCha8Rng::seed_from_u64(seed), Model::new());
        let nodes = (0..NODES).map(|_| model.var(0..3)).collect_vec();
        let edges =
            (0..40).map(|_| rand::seq::index::sample_array(rng, NODES).unwrap()).collect_vec();
        edges.iter().for_each(|edge| _ = model.all_different(edge.map(|node| nodes[node])));
        let (problem, switchable) = (model.problem().unwrap(), (0..edges.len()).collect_vec());
        let mut engine =
            SearchEngine::new(&Held::Borrowed(problem), &switchable, &mut unlimited()).unwrap();
        engine.solver.schedule = HASTY;
        let mut stack =
            switchable.iter().map(|&index| Assumption::Switch(index, true)).collect_vec();
        for _ in 0..10 {
            let unchanged = rng.random_range(0..edges.len());
            (unchanged..edges.len())
                .for_each(|it| stack[it] = Assumption::Switch(it, rng.random_bool(0.8)));
            let is_on = |index| stack[index] == Assumption::Switch(index, true);
            let query = Query { assumptions: &stack, unchanged, ..Query::default() };
            if let Some(values) = engine.find(&query, &mut unlimited()).unwrap() {
                problem.debug_check(&values, is_on);
                colourable += 1;
            } else {
                let core =
                    engine.core(&mut unlimited()).into_iter().inspect(|&it| assert!(is_on(it)));
                assert!(
                    !can_colour(&mut Vec::new(), &core.map(|it| edges[it]).collect_vec()),
                    "seed {seed}"
                );
            }
        }
        let done = engine.solver.statistics;
        chores =
            [chores[0] + done.restarts, chores[1] + done.reductions, chores[2] + done.collections];
    }
    assert!((200..800).contains(&colourable), "{colourable}");
    assert!(chores.iter().all(|&count| count > 300), "{chores:?}");
}

#[test]
fn changing_objectives_leave_nothing_behind() {
    let mut model = Model::new();
    let cells = model.grid(1, 4, 0..=100);
    model.all_different(&cells);
    let (problem, budget) = (model.problem().unwrap(), &mut unlimited());
    let mut engine = SearchEngine::new(&Held::Borrowed(problem), &[], budget).unwrap();
    engine.first_slice.steps = 1 << 40;
    let mut vars_after = |rounds: i64| {
        for round in 0..rounds {
            let sum =
                problem.lone_sum(cells.iter().map(|cell| (1 - round % 2 * 2) * cell)).unwrap();
            let (objective, mut best) =
                (Objective { linear: sum.get(0), sense: Sense::Minimize }, None);
            engine.optimize(objective, &Query::default(), (&mut best, None), budget).unwrap();
            assert_eq!(best.unwrap().objective, if round % 2 == 0 { 6 } else { -394 });
        }
        engine.solver.formula.trail.var_count()
    };
    let early = vars_after(20);
    assert!(vars_after(400) <= 2 * early);
}

/// No solution has `x = y` and `x + y` odd, but there are fractions at every value.
#[test]
fn rounding_does_not_creep_through_a_wide_domain() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.var(0..=1_000_000_000_000));
    model.sum([1 * x, -y], 0);
    model.sum([1 * x, 1 * y, -2 * z], 1);
    let budget = &mut Budget::new(&Limits::none().with_steps(3_000_000));
    let mut engine =
        SearchEngine::new(&Held::Borrowed(model.problem().unwrap()), &[], budget).unwrap();
    engine.first_slice = FirstSlice { steps: 1 << 40, method: Method::Linear };
    assert!(!matches!(engine.find(&Query::default(), budget), Ok(Some(_))));
    let levels = engine.solver.formula.trail.level();
    assert!(levels < 1000, "{levels}");
}
