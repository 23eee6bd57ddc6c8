//! Each step of each kind is checked by a solve that has only what the step cites.

use std::collections::HashMap;

use constraints::{Condition, Fact, Level, Limits, Outcome};
use itertools::Itertools;

use super::path::Ending;
use super::walk::Walk;
use crate::generate::Order;
use crate::kinds::KINDS;
use crate::puzzle::Puzzle;

fn assert_sound(puzzle: &Puzzle) {
    let (limits, name) = (&Limits::none(), puzzle.kind.name);
    let walk = Walk::new(puzzle, None, limits).unwrap();
    let (mut answer, holds) = (walk.start(None), |fact: &Fact| fact.cell.is(&fact.values));
    let (steps, ending) = walk.path(&answer, limits);
    assert!(matches!(ending, Ending::Solved(_)), "{name}");

    let mut left: HashMap<_, _> =
        walk.spots.keys().map(|&it| (it, walk.model().domain_of(it))).collect();
    walk.stated.givens.iter().for_each(|&(cell, value)| _ = left.insert(cell, value.into()));
    for step in &steps {
        let cited = step.constraints.iter().map(|&it| walk.label(it).unwrap()).collect_vec();
        let mut session = walk.model().session(walk.model().constraints()).unwrap();
        for constraint in walk.model().constraints() {
            if !walk.label(constraint).is_some_and(|label| cited.contains(&label)) {
                session.switch_off(constraint).unwrap();
            }
        }
        let denial = Condition::all(step.known.iter().map(holds))
            & !Condition::all(step.moves.iter().map(holds));
        session.add(|model| _ = model.require(denial)).unwrap();
        let told = walk.told(step);
        assert!(matches!(session.solve(limits), Ok(Outcome::Infeasible(_))), "{name}: {told}");

        let was_told = |fact: &Fact| left[&fact.cell].difference(&fact.values).is_empty();
        assert!(step.known.iter().all(was_told), "{name}: {told} rests on what no step has told");
        step.moves
            .iter()
            .for_each(|it| _ = left.insert(it.cell, left[&it.cell].intersection(&it.values)));
        answer = answer.after(&told);
    }
    assert_eq!(Some(&answer), puzzle.solve(limits).solution(), "{name}");
}

#[test]
fn steps_of_the_samples_are_sound_and_end_at_the_solution() {
    KINDS.iter().for_each(|kind| assert_sound(&kind.sample()));
}

#[test]
fn steps_of_hard_puzzles_are_sound_and_end_at_the_solution() {
    for name in ["slitherlink", "masyu", "nurikabe", "heyawake", "kenken", "yin_yang"] {
        for level in [Level::Hard, Level::Expert] {
            let order =
                Order { level: Some(level), ..Order::new(crate::Kind::named(name).unwrap(), 6, 6) };
            assert_sound(&order.make(1, &Limits::none()).unwrap());
        }
    }
}
