//! Steps, grades and thinning to a ceiling, against trying each filling.

use std::collections::{BTreeMap, BTreeSet};

use constraints::{
    Constraint, Fact, Grade, Grid, Level, Limit, Limits, Method, Model, Outcome, Step, Symmetry,
    Uniqueness, Values, Var,
};
use itertools::Itertools;

use crate::mixed::{Case, cases};
use crate::solved;

fn path(model: &Model, cells: &[Var]) -> Vec<Step> {
    solved(model.steps(cells, &Limits::none())).try_collect().unwrap()
}

impl Case {
    /// Whether all fillings that keep these constraints and these facts also keep those that follow.
    fn implies(
        &self,
        constraints: &[Constraint],
        given: &[&Fact],
        follow: Option<&[Fact]>,
    ) -> bool {
        let keeps = |all: &[i64], fact: &Fact| {
            fact.values.contains(all[self.cells().iter().position(|&it| it == fact.cell).unwrap()])
        };
        let fillings = self.solutions(|it| constraints.contains(&it));
        let mut fitting = fillings.iter().filter(|all| given.iter().all(|fact| keeps(all, fact)));
        fitting.all(|all| follow.is_some_and(|facts| facts.iter().all(|fact| keeps(all, fact))))
    }

    fn assert_sound(&self, step: &Step) {
        let known = step.known.iter().collect_vec();
        assert!(self.implies(&step.constraints, &known, Some(&step.moves)), "{step:?}");
        let Method::Suppositions(all) = &step.method else { return };
        for supposition in all {
            let mut given = [&known[..], &[&supposition.supposed]].concat();
            for link in &supposition.chain {
                assert!(self.implies(&link.constraints, &given, Some(&link.follows)), "{step:?}");
                given.extend(&link.follows);
            }
            assert!(self.implies(&supposition.broken, &given, None), "{step:?}");
        }
    }
}

#[test]
fn each_step_follows_from_what_it_cites_and_the_path_settles_all_that_can_be() {
    let mut levels = BTreeMap::<_, usize>::new();
    for (seed, mut case) in cases() {
        case.rules
            .iter()
            .zip(0..)
            .for_each(|(rule, at)| case.model.rename(rule.0, format!("rule {at}")));
        // Some paths start from an exclusion, and some go without the first constraint.
        let (cells, first) = (case.cells(), case.rules[0].0);
        let mut session = case.model.session([first]).unwrap();
        let mut expected = case.solutions(|it| it != first || seed % 5 > 0);
        let mut left: BTreeMap<_, _> =
            cells.iter().map(|&it| (it, case.model.domain_of(it))).collect();
        if seed % 5 == 0 {
            session.switch_off(first).unwrap();
        }
        for at in 0..seed as usize % 4 {
            session.exclude(cells[at], 0).unwrap();
            expected.retain(|all| all[at] != 0);
            left.get_mut(&cells[at]).unwrap().remove(0);
        }
        let Outcome::Solved(steps) = session.steps(cells, &Limits::none()).unwrap() else {
            assert!(expected.is_empty(), "seed {seed}");
            continue;
        };
        let steps: Vec<_> = steps.try_collect().unwrap();
        for step in &steps {
            case.assert_sound(step);
            assert!(seed % 5 > 0 || !step.constraints.contains(&first), "seed {seed}");
            let is_known = |fact: &Fact| left[&fact.cell].difference(&fact.values).is_empty();
            assert!(
                step.known.iter().all(is_known) && !step.moves.iter().any(is_known),
                "seed {seed}"
            );
            for fact in &step.moves {
                left.insert(fact.cell, left[&fact.cell].intersection(&fact.values));
            }
        }
        for (at, cell) in cells.iter().enumerate() {
            let possible: Values = expected.iter().map(|all| all[at]).collect();
            assert_eq!(left[cell].single(), possible.single(), "seed {seed}");
        }
        *levels.entry(Grade::of(&steps).level).or_default() += 1;
    }
    assert!([Level::Easy, Level::Medium].iter().all(|it| levels[it] > 5), "{levels:?}");
}

#[test]
fn what_is_left_open_shrinks_with_the_ceiling_and_keeps_every_solution() {
    for (seed, case) in cases().filter(|(_, case)| !case.solutions(|_| true).is_empty()) {
        let (cells, solutions) = (case.cells(), case.solutions(|_| true));
        let open = Level::ALL.map(|it| solved(case.model.left_open(cells, it, &Limits::none())));
        for (at, &cell) in cells.iter().enumerate() {
            let possible: Values = solutions.iter().map(|all| all[at]).collect();
            let left = open.iter().map(|facts| facts.iter().find(|it| it.cell == cell));
            let left = left
                .map(|it| it.map_or(possible.min().unwrap().into(), |it| it.values.clone()))
                .collect_vec();
            assert!(left.is_sorted_by(|a, b| b.difference(a).is_empty()), "seed {seed}");
            assert_eq!(left[3], possible, "seed {seed}");
        }
    }
}

#[test]
fn one_constraint_comes_before_two_and_those_before_a_supposition() {
    let mut model = Model::new();
    let [a, b, c, d, e, helper] = [(); 6].map(|()| model.var(0..=1));
    model.require(a.is(1) | b).named("a or b");
    model.require(a.is(1) | b.is(0)).named("a or not b");
    model.require(helper).named("the helper");
    model.require(helper.is(0) | c).named("the helper gives c");
    model.require(d).named("both");
    model.require(e).named("both");
    let steps = path(&model, &[a, b, c, d, e]);
    let told = steps.iter().map(|step| {
        (
            step.moves.iter().map(|it| it.cell).collect_vec(),
            step.constraints.iter().map(|&it| model.name(it)).join(", "),
        )
    });
    let expected = [
        (vec![d, e], "both"),
        (vec![c], "the helper, the helper gives c"),
        (vec![a], "a or b, a or not b"),
    ];
    assert_eq!(told.collect_vec(), expected.map(|it| (it.0, it.1.to_owned())));
    let Method::Suppositions(all) = &steps[2].method else { panic!("{:?}", steps[2]) };
    assert_eq!((all[0].supposed.values.single(), all[0].chain[0].follows[0].cell), (Some(0), b));
    assert_eq!((Grade::of(&steps).level, Grade::of(&steps).hardest), (Level::Medium, Some(2)));
}

#[test]
fn following_a_connection_counts_only_where_it_is_needed() {
    let grade = |has_count: bool| {
        let mut model = Model::new();
        let cells = model.grid_with(&Grid::from_rows([[Some(1), None, Some(1)]]).unwrap(), 0..=1);
        model.connected(&cells, 1);
        model.sum(&cells, if has_count { 3..=3 } else { 0..=3 });
        Grade::of(&path(&model, cells.iter().as_slice())).number
    };
    assert_eq!([grade(true), grade(false)], [1.0, 2.0]);
}

#[test]
fn what_one_constraint_shows_by_cases_needs_no_search() {
    // Four cells share four values, so the fifth has the last.
    let mut model = Model::new();
    let cells = [4, 4, 4, 4, 5].map(|most| model.var(1..=most));
    model.all_different_except(cells, 0);
    let last = path(&model, &cells).pop().unwrap();
    assert_eq!(
        (last.moves[0].values.single(), last.method, last.difficulty),
        (Some(5), Method::Cases, 3.0)
    );
}

#[test]
fn huge_domains_are_not_gone_through() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.var(0..=1_000_000_000_000));
    model.sum([x, y], 1_000_000_000_000);
    model.require(x.is(y));
    let steps = solved(model.steps([x, y], &Limits::none().with_steps(1 << 24)));
    let moves = steps.flat_map(|step| step.unwrap().moves);
    assert_eq!(moves.filter_map(|it| it.values.single()).collect_vec(), [500_000_000_000; 2]);
}

/// A Latin square, and a clue for each of its cells.
fn latin(side: usize, seed: u64) -> (Model, Vec<Var>, Grid<Option<Constraint>>) {
    let mut model = Model::new();
    let cells = model.grid(side, side, 1..=side as i64);
    cells.lines().for_each(|line| _ = model.all_different(line));
    let answer = solved(model.random_solution(seed, &Limits::none()));
    let clues = cells.map(|cell| Some(model.require(cell.is(answer[cell])).id()));
    (model, cells.iter().copied().collect(), clues)
}

#[test]
fn a_limit_ends_the_path_after_the_steps_so_far() {
    let (model, cells, _) = latin(9, 1);
    let all = path(&model, &cells);
    let cut = (8..30).find_map(|power| {
        let Outcome::Solved(steps) =
            model.steps(&cells, &Limits::none().with_steps(9 << power >> 3)).unwrap()
        else {
            return None;
        };
        Some(steps.collect_vec()).filter(|steps| steps.len() > 1)
    });
    let mut cut = cut.unwrap();
    assert_eq!(cut.pop().unwrap().unwrap_err().limit(), Limit::Steps);
    assert!(cut.into_iter().zip(all).all(|(own, whole)| own == Ok(whole)));
}

#[test]
fn thinning_keeps_groups_whole_and_stops_at_the_ceiling() {
    let mut reached = BTreeSet::new();
    for (seed, ceiling) in (0..6).cartesian_product(Level::ALL) {
        let (model, cells, clues) = latin(8, seed);
        let groups = [Symmetry::None, Symmetry::HalfTurn, Symmetry::Mirror][seed as usize % 3]
            .orbits(&clues);
        let thinned =
            solved(model.thin_groups(groups.clone(), &cells, ceiling, seed, &Limits::none()));
        let Uniqueness::Unique(kept) = thinned else { panic!("seed {seed}") };
        assert!(groups.iter().all(|group| group.iter().map(|it| kept.contains(it)).all_equal()));

        // The level with the clues that were kept, but for one group. `None` if it is not unique.
        let level_without = |dropped: &[Constraint]| {
            let mut session = model.session(clues.iter().flatten().copied()).unwrap();
            let off =
                clues.iter().flatten().filter(|it| !kept.contains(it) || dropped.contains(it));
            off.for_each(|&clue| session.switch_off(clue).unwrap());
            let is_unique = matches!(
                solved(session.uniqueness(&cells, &Limits::none())),
                Uniqueness::Unique(_)
            );
            let steps = is_unique.then(|| solved(session.steps(&cells, &Limits::none())))?;
            Some(Grade::of(&steps.map(Result::unwrap).collect_vec()).level)
        };
        let level = level_without(&[]).expect("it is unique");
        assert!(
            level <= ceiling || (level, ceiling) == (Level::Hard, Level::Medium),
            "seed {seed}"
        );
        for group in
            groups.iter().filter(|group| ceiling != Level::Medium && kept.contains(&group[0]))
        {
            assert!(level_without(group).is_none_or(|it| it > ceiling), "seed {seed}, {ceiling}");
        }
        reached.insert(level);
    }
    assert!(reached.len() >= 3, "{reached:?}");
}

#[test]
fn orbits_share_out_a_grid() {
    let numbers = |rows, cols| Grid::from_fn(rows, cols, |row, col| Some(row * cols + col));
    assert_eq!(
        Symmetry::QuarterTurn.orbits(&numbers(3, 3)),
        [vec![0, 2, 6, 8], vec![1, 3, 5, 7], vec![4]]
    );
    assert_eq!(Symmetry::QuarterTurn.orbits(&numbers(1, 3)), [vec![0, 2], vec![1]]);
    assert_eq!(Symmetry::Mirror.orbits(&numbers(2, 2)), [[0, 1], [2, 3]]);
    assert!(Symmetry::HalfTurn.orbits(&numbers(0, 4)).is_empty());
}
