//! Every question, on random mixtures of every kind of constraint, against trying each filling.
//!
//! Each constraint is drawn together with a closure that says the same in plain code.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use constraints::{
    Automaton, Cause, Condition, Constraint, Graph, Grid, Limits, Model, Outcome, Posted, Shape,
    Target, Uniqueness, Values, Var,
};
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::solved;

const ROWS: usize = 2;
const COLS: usize = 3;
const CELLS: usize = ROWS * COLS;
const KINDS: usize = 28;

/// Judges the values of the cells, row by row.
type Test = Rc<dyn Fn(&[i64]) -> bool>;

/// Judges the same, and is also given the values of a constraint's own cells.
type OwnTest = Box<dyn Fn(&[i64], Vec<i64>) -> bool>;

struct Draw {
    rng: ChaCha8Rng,
    grid: Grid<Var>,
    cells: Vec<Var>,
}

fn position(cell: usize) -> (usize, usize) {
    (cell / COLS, cell % COLS)
}

fn touch(a: usize, b: usize) -> bool {
    (a / COLS).abs_diff(b / COLS) + (a % COLS).abs_diff(b % COLS) == 1
}

/// The cells that a chain of joined ones leads to.
fn reach(start: usize, joined: impl Fn(usize, usize) -> bool) -> BTreeSet<usize> {
    (0..CELLS).fold([start].into(), |all: BTreeSet<_>, _| {
        (0..CELLS).filter(|&b| all.iter().any(|&a| a == b || touch(a, b) && joined(a, b))).collect()
    })
}

/// The cells that are not 0, their groups, and how many of them are beside each cell.
fn shaded(all: &[i64]) -> (Vec<usize>, BTreeSet<BTreeSet<usize>>, Vec<usize>) {
    let cells = all.iter().positions(|&it| it != 0).collect_vec();
    let groups = cells.iter().map(|&cell| reach(cell, |_, b| all[b] != 0)).collect();
    let degrees = (0..CELLS).map(|a| cells.iter().filter(|&&b| touch(a, b)).count()).collect();
    (cells, groups, degrees)
}

impl Draw {
    fn cell(&mut self) -> (Var, usize) {
        let at = self.rng.random_range(0..CELLS);
        (self.cells[at], at)
    }

    fn condition(&mut self, depth: usize) -> (Condition, Test) {
        let ((a, i), (b, j), value) = (self.cell(), self.cell(), self.rng.random_range(0..3));
        match self.rng.random_range(0..4 + 4 * depth.min(1)) {
            0 => (a.is(value), Rc::new(move |all| all[i] == value)),
            1 => (a.is_not(value..=2), Rc::new(move |all| !(value..=2).contains(&all[i]))),
            2 => (a.is(b), Rc::new(move |all| all[i] == all[j])),
            3 => (!b.is_less_than(a), Rc::new(move |all| all[i] <= all[j])),
            join => {
                let ((a, p), (b, q)) = (self.condition(depth - 1), self.condition(depth - 1));
                match join {
                    4 => (a | b, Rc::new(move |all| p(all) || q(all))),
                    5 => (!(a & b), Rc::new(move |all| !(p(all) && q(all)))),
                    6 => (a.iff(b), Rc::new(move |all| p(all) == q(all))),
                    _ => (a.implies(b), Rc::new(move |all| !p(all) || q(all))),
                }
            }
        }
    }

    fn constraint<'m>(&mut self, kind: usize, model: &'m mut Model) -> (Posted<'m>, Test) {
        let (count, value) = (self.rng.random_range(1..=4), self.rng.random_range(0..3));
        let (vars, places): (Vec<_>, Vec<_>) = (0..count).map(|_| self.cell()).unzip();
        let ((a, i), (b, j), (c, k)) = (self.cell(), self.cell(), self.cell());
        let (is_var, high) = (self.rng.random_bool(0.3), value + self.rng.random_range(0..3));
        let target: Target = if is_var { c.into() } else { (value..=high).into() };
        let meets = move |all: &[i64], it: i64| {
            if is_var { all[k] == it } else { (value..=high).contains(&it) }
        };
        let own = move |all: &[i64]| places.iter().map(|&at| all[at]).collect_vec();
        let rows = (0..9)
            .map(|_| (0..count).map(|_| self.rng.random_range(0..3)).collect_vec())
            .collect_vec();
        let graph = self.grid.graph(Values::from(..).difference(0));
        let test = |test: OwnTest| -> Test { Rc::new(move |all| test(all, own(all))) };
        let holders =
            move |own: &[i64], value| own.iter().filter(|&&it| it == value).count() as i64;
        let (posted, holds): (_, OwnTest) = match kind {
            0 => {
                let (condition, test) = self.condition(2);
                (model.require(condition), Box::new(move |all, _| test(all)))
            }
            1 => {
                let (conditions, tests): (Vec<_>, Vec<_>) =
                    (0..3).map(|_| self.condition(1)).unzip();
                let count = move |all: &[i64]| tests.iter().filter(|test| test(all)).count() as i64;
                (model.sum(conditions, target), Box::new(move |all, _| meets(all, count(all))))
            }
            2 => (model.sum(vars, target), Box::new(move |all, own| meets(all, own.iter().sum()))),
            3 => (model.table(vars, &rows), Box::new(move |_, own| rows.contains(&own))),
            4 => (model.forbid(vars, &rows), Box::new(move |_, own| !rows.contains(&own))),
            5 => {
                let is_odd = |own: &[i64]| own.iter().map(|it| it * it).sum::<i64>() % 2 == 1;
                (model.relation(vars, is_odd), Box::new(move |_, own| is_odd(&own)))
            }
            6 => (
                model.all_different_except(vars, value),
                Box::new(move |_, own| own.iter().filter(|&&it| it != value).all_unique()),
            ),
            7 => (
                model.occurrences(vars, 1, target),
                Box::new(move |all, own| meets(all, holders(&own, 1))),
            ),
            8 => (
                model.global_cardinality(vars, [(0, target), (2, (..=1).into())]),
                Box::new(move |all, own| meets(all, holders(&own, 0)) && holders(&own, 2) <= 1),
            ),
            9 => (
                model.element(vars, a, target),
                Box::new(move |all, own| {
                    own.get(all[i] as usize).is_some_and(|&it| meets(all, it))
                }),
            ),
            10 => (
                model.minimum(vars, target),
                Box::new(move |all, own| meets(all, own.into_iter().min().unwrap())),
            ),
            11 => (
                model.maximum(vars, target),
                Box::new(move |all, own| meets(all, own.into_iter().max().unwrap())),
            ),
            12 => (
                model.absolute([1 * a, -2 * b], target),
                Box::new(move |all, _| meets(all, (all[i] - 2 * all[j]).abs())),
            ),
            13 => (
                model.product(vars, target),
                Box::new(move |all, own| meets(all, own.iter().product())),
            ),
            14 => (
                model.quotient(a, b, target),
                Box::new(move |all, _| all[j] != 0 && meets(all, all[i] / all[j])),
            ),
            15 => (
                model.remainder(7, b, target),
                Box::new(move |all, _| all[j] != 0 && meets(all, 7 % all[j])),
            ),
            16 => (
                model.lexicographic(vars, [a, b]),
                Box::new(move |all, own| own <= vec![all[i], all[j]]),
            ),
            17 => {
                let moves = [(0, Values::from(..=0), 0), (0, (1..).into(), 1), (1, 0.into(), 0)];
                let is_apart = |own: Vec<i64>| own.windows(2).all(|it| it[0] <= 0 || it[1] == 0);
                (
                    model.automaton(vars, &Automaton::new(2, moves, [0, 1])),
                    Box::new(move |_, own| is_apart(own)),
                )
            }
            18 => {
                let runs = |all: &[i64]| {
                    all.split(|&it| it != 1).map(|run| run.len() as i64).collect_vec()
                };
                let holds = move |all: &[i64], _| {
                    runs(all)
                        .into_iter()
                        .filter(|&it| it > 0)
                        .eq([1, value].into_iter().filter(|&it| it > 0))
                };
                (model.runs(&self.grid, 1, [1, value]), Box::new(holds))
            }
            19 => {
                let seen = |all: &[i64], ray: &[usize]| {
                    ray.iter().take_while(|&&at| all[at] == 0).count() as i64
                };
                let holds = move |all: &[i64], _| meets(all, seen(all, &[1, 2]) + seen(all, &[3]));
                (model.sight(self.grid.rays((0, 0)), 0, target), Box::new(holds))
            }
            20 => {
                let highest = |own: &[i64]| {
                    (0..=own.len())
                        .map(|end| own[..end].iter().fold(0, |a, &b| b.max(a)))
                        .dedup()
                        .count()
                        - 1
                };
                (
                    model.towers(vars, target),
                    Box::new(move |all, own| meets(all, highest(&own) as i64)),
                )
            }
            21 => (
                model.tree(graph),
                Box::new(|all, _| {
                    let (cells, groups, degrees) = shaded(all);
                    groups.len() <= 1
                        && cells.iter().map(|&it| degrees[it]).sum::<usize>() / 2
                            == cells.len() - groups.len()
                }),
            ),
            22 => (
                model.single_loop(graph),
                Box::new(|all, _| {
                    let (cells, groups, degrees) = shaded(all);
                    groups.len() == 1 && cells.iter().all(|&it| degrees[it] == 2)
                }),
            ),
            23 => (
                model.paths(graph, [((0, 0), (1, 2))]),
                Box::new(|all, _| {
                    let (cells, groups, degrees) = shaded(all);
                    let is_path =
                        cells.iter().all(|&it| degrees[it] == if it % 5 == 0 { 1 } else { 2 });
                    is_path && groups.len() == 1 && all[0] != 0 && all[5] != 0
                }),
            ),
            24 => (
                model.group_size(graph, position(i), target),
                Box::new(move |all, _| meets(all, reach(i, |_, b| all[b] != 0).len() as i64)),
            ),
            25 => (
                model.one_for_each(graph, [(0, 0), (0, 2)]),
                Box::new(|all, _| {
                    let groups = shaded(all).1;
                    groups.len() == 2 && groups.iter().all(|it| it.contains(&0) != it.contains(&2))
                }),
            ),
            26 => (
                model.regions(
                    Graph::from(&self.grid.edges(|a, b| a.is(b))),
                    [(position(i), target)],
                ),
                Box::new(move |all, _| meets(all, reach(i, |a, b| all[a] == all[b]).len() as i64)),
            ),
            _ => (
                model.shape(self.grid.indexed(), 1, &Shape::new([(0, 0), (0, 1)]).turned()),
                Box::new(|all, _| {
                    all.iter()
                        .positions(|&it| it == 1)
                        .collect_tuple()
                        .is_some_and(|(a, b)| touch(a, b))
                }),
            ),
        };
        (posted, test(holds))
    }

    /// Adds a constraint of some kind: plain, under a condition, negated, or tied to a condition.
    fn add(&mut self, kind: usize, model: &mut Model) -> (Constraint, Test) {
        let ((condition, when), form) = (self.condition(1), self.rng.random_range(0..5));
        let (posted, holds) = self.constraint(kind, model);
        let (posted, test): (_, Test) = match form {
            0 | 1 => (posted, holds),
            2 => (posted.when(condition), Rc::new(move |all| !when(all) || holds(all))),
            3 => {
                let truth = posted.truth();
                (model.require(!truth), Rc::new(move |all| !holds(all)))
            }
            _ => {
                let truth = posted.truth();
                (model.require(truth.iff(condition)), Rc::new(move |all| when(all) == holds(all)))
            }
        };
        (posted.named("a rule").id(), test)
    }
}

pub struct Case {
    pub model: Model,
    draw: Draw,
    fillings: Vec<Vec<i64>>,
    pub rules: Vec<(Constraint, Test)>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let (mut rng, mut model) = (ChaCha8Rng::seed_from_u64(seed), Model::new());
        let pools: [&[i64]; 7] =
            [&[0, 1], &[0, 1], &[0, 1, 2], &[0, 1, 2], &[-1, 0, 1, 3], &[0, 1, 90], &[1]];
        let domains = Grid::from_fn(ROWS, COLS, |_, _| *pools.choose(&mut rng).unwrap());
        let grid = domains.map(|&domain| model.var(domain));
        let fillings =
            domains.iter().map(|it| it.iter().copied()).multi_cartesian_product().collect();
        let kinds = [seed as usize % KINDS, rng.random_range(0..KINDS), rng.random_range(0..KINDS)];
        let mut draw = Draw { rng, cells: grid.iter().copied().collect(), grid };
        let rules =
            kinds[..=seed as usize % 3].iter().map(|&kind| draw.add(kind, &mut model)).collect();
        Self { model, draw, fillings, rules }
    }

    /// The fillings that keep those of the rules that are on.
    pub fn solutions(&self, is_on: impl Fn(Constraint) -> bool) -> BTreeSet<Vec<i64>> {
        let holds =
            |all: &&Vec<i64>| self.rules.iter().all(|(rule, test)| !is_on(*rule) || test(all));
        self.fillings.iter().filter(holds).cloned().collect()
    }

    pub fn cells(&self) -> &[Var] {
        &self.draw.cells
    }

    pub fn read(&self, solution: &constraints::Solution) -> Vec<i64> {
        self.draw.cells.iter().map(|cell| solution[cell]).collect()
    }
}

pub fn cases() -> impl Iterator<Item = (u64, Case)> {
    (0..KINDS as u64 * 45).map(|seed| (seed, Case::new(seed)))
}

#[test]
fn searching_matches_brute_force() {
    let (none, mut impossible) = (&Limits::none(), 0);
    for (seed, case) in cases() {
        let (Case { model, draw: Draw { cells, .. }, .. }, expected) =
            (&case, case.solutions(|_| true));
        let listed = model.solutions(cells, none).unwrap().map(|it| case.read(&it.unwrap()));
        assert_eq!(listed.sorted().collect_vec(), Vec::from_iter(expected.clone()), "seed {seed}");
        if let Outcome::Infeasible(why) = model.explain(none).unwrap() {
            let Cause::Irreducible { constraints, .. } = why.cause() else { panic!("seed {seed}") };
            assert!(case.solutions(|it| constraints.contains(&it)).is_empty(), "seed {seed}");
            let is_needed =
                |&own: &_| !case.solutions(|it| it != own && constraints.contains(&it)).is_empty();
            assert!(constraints.iter().all(is_needed), "seed {seed}");
            impossible += 1;
            continue;
        }
        let is_unique = matches!(solved(model.uniqueness(cells, none)), Uniqueness::Unique(_));
        assert_eq!(is_unique, expected.len() == 1, "seed {seed}");
        let possible = solved(model.possible_values(cells, none));
        for (at, cell) in cells.iter().enumerate() {
            assert_eq!(possible[cell], expected.iter().map(|it| it[at]).collect(), "seed {seed}");
        }
        let best = solved(model.maximize(cells.iter().zip(-2..).map(|(cell, it)| it * cell), none));
        let score = |all: &Vec<i64>| all.iter().zip(-2..).map(|(value, it)| it * value).sum();
        assert_eq!(Some(best.objective()), expected.iter().map(score).max(), "seed {seed}");
    }
    assert!((100..600).contains(&impossible), "{impossible} have no solution");
}

#[test]
fn counting_matches_brute_force() {
    let none = &Limits::none();
    for (seed, case) in cases() {
        let (Case { model, draw: Draw { cells, .. }, .. }, expected) =
            (&case, case.solutions(|_| true));
        let chosen = &cells[seed as usize % 3..3 + seed as usize % 4];
        if expected.is_empty() {
            assert!(matches!(model.count(none), Ok(Outcome::Infeasible(_))), "seed {seed}");
            assert!(
                matches!(model.sampler_over(chosen, none), Ok(Outcome::Infeasible(_))),
                "seed {seed}"
            );
            continue;
        }
        assert_eq!(
            solved(model.count(none)).to_string(),
            expected.len().to_string(),
            "seed {seed}"
        );
        let by_sum =
            solved(model.count_by(cells, none)).into_iter().map(|it| (it.0, it.1.to_string()));
        let sums = expected.iter().map(|all| all.iter().sum::<i64>()).counts();
        assert_eq!(
            by_sum.collect::<BTreeMap<_, _>>(),
            sums.iter().map(|it| (*it.0, it.1.to_string())).collect()
        );
        let ones = expected.iter().filter(|all| all[4] == 1).count() as f64;
        assert!(
            (solved(model.chances(none)).of(cells[4], 1) - ones / expected.len() as f64).abs()
                < 1e-9
        );

        let shown = |all: &[i64]| all[seed as usize % 3..3 + seed as usize % 4].to_vec();
        let ways: BTreeSet<_> = expected.iter().map(|all| shown(all)).collect();
        assert_eq!(
            solved(model.count_over(chosen, none)).to_string(),
            ways.len().to_string(),
            "seed {seed}"
        );
        for sampler in [model.sampler(none), model.sampler_over(chosen, none)] {
            assert!(
                solved(sampler).samples(seed).take(5).all(|it| expected.contains(&case.read(&it)))
            );
        }
    }
}

#[test]
fn a_session_that_grows_matches_brute_force() {
    let none = &Limits::none();
    for (seed, mut case) in cases().step_by(3) {
        let (model, cells) = (std::mem::take(&mut case.model), case.draw.cells.clone());
        let mut session = model.session(case.rules.iter().map(|rule| rule.0)).unwrap();
        let (mut off, mut excluded) = (BTreeSet::new(), Vec::new());
        for _ in 0..8 {
            let (rng, rules) = (&mut case.draw.rng, &case.rules);
            let (at, value, rule) =
                (rng.random_range(0..CELLS), rng.random_range(0..3), rules.choose(rng).unwrap().0);
            match (rng.random_range(0..6), rng.random_range(0..KINDS)) {
                (0 | 1, kind) => {
                    case.rules.push(session.add(|model| case.draw.add(kind, model)).unwrap())
                }
                (2, _) => {
                    session.exclude(cells[at], value).unwrap();
                    excluded.push((at, value));
                }
                (3, _) => {
                    session.retract(cells[at]);
                    excluded.retain(|it| it.0 != at);
                }
                _ if off.remove(&rule) => session.switch_on(rule).unwrap(),
                _ => {
                    session.switch_off(rule).unwrap();
                    off.insert(rule);
                }
            }
            let mut expected = case.solutions(|rule| !off.contains(&rule));
            expected.retain(|all| excluded.iter().all(|&(at, value)| all[at] != value));
            let listed = session.solutions(&cells, none).unwrap().map(|it| case.read(&it.unwrap()));
            assert_eq!(listed.collect::<BTreeSet<_>>(), expected, "seed {seed}");
            let least = session.minimize(&cells[at..], none).unwrap().into_result().ok();
            let sums = expected.iter().map(|all| all[at..].iter().sum());
            assert_eq!(least.map(|it| it.objective()), sums.min(), "seed {seed}");
        }
    }
}

#[test]
fn thinning_keeps_just_the_clues_that_are_needed() {
    for (seed, mut case) in cases().step_by(3) {
        let Some(answer) = case.solutions(|_| true).pop_last() else { continue };
        let (cells, rules) = (case.draw.cells.clone(), case.rules.len());
        for (at, value) in answer.into_iter().enumerate() {
            case.rules.push((
                case.model.require(cells[at].is(value)).id(),
                Rc::new(move |all| all[at] == value),
            ));
        }
        let clues = case.rules[rules - 1..].iter().map(|rule| rule.0).collect_vec();
        let thinned = solved(case.model.thin(clues.clone(), &cells, seed, &Limits::none()));
        let Uniqueness::Unique(kept) = thinned else { panic!("seed {seed}") };
        let count = |dropped| {
            case.solutions(|it| Some(it) != dropped && (kept.contains(&it) || !clues.contains(&it)))
                .len()
        };
        assert!(count(None) == 1 && kept.iter().all(|&clue| count(Some(clue)) > 1), "seed {seed}");
    }
}
