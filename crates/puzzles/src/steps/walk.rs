//! A puzzle's model, made ready to be solved step by step.

use std::collections::{BTreeMap, HashMap};

use constraints::{Constraint, Direction, Limits, Model, Outcome, Steps, Stopped, Var};

use crate::answer::Answer;
use crate::form::{Form, Sheet};
use crate::label::{Label, Place};
use crate::puzzle::Puzzle;
use crate::rules::{Purpose, Stated};
use crate::solve::WELL_FORMED;

pub(super) struct Walk<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) stated: Stated,
    /// Where each variable of the answer is, and which parts of it it stands for.
    pub(super) places: HashMap<Var, (Place, Vec<usize>)>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, limits: &Limits) -> Result<Self, Stopped> {
        let mut stated = puzzle.state(Purpose::Explaining, limits)?;
        // The constraints of one clue or rule get one name, and so count as one.
        let mut numbers = BTreeMap::new();
        for &(constraint, label) in &stated.labels {
            let next = numbers.len();
            stated.model.rename(constraint, numbers.entry(label).or_insert(next).to_string());
        }
        let mut places = HashMap::<_, (_, Vec<_>)>::new();
        for (part, (&var, place)) in stated.answer.iter().zip(places_of(puzzle, &stated.answer)).enumerate() {
            let (whole, parts) = places.entry(var).or_insert((place, Vec::new()));
            if let (Place::Link(_, end), Place::Link(_, further)) = (whole, place) {
                *end = further;
            }
            parts.push(part);
        }
        Ok(Self { puzzle, stated, places })
    }

    pub(super) fn model(&self) -> &Model {
        &self.stated.model
    }

    pub(super) fn label(&self, constraint: Constraint) -> Option<Label> {
        let labels = &self.stated.labels;
        labels.binary_search_by_key(&constraint, |it| it.0).ok().map(|at| labels[at].1)
    }

    /// What the board shows before any step, with some progress on top.
    pub(super) fn start(&self, progress: Option<&Answer>) -> Answer {
        let mut known = HashMap::<Var, i64>::from_iter(self.stated.givens.iter().copied());
        let entered = self.stated.answer.iter().zip(progress.iter().flat_map(|it| it.sheet.iter()));
        known.extend(entered.filter_map(|(&var, &value)| Some((var, value?))));
        let value = |var: &Var| known.get(var).copied().or_else(|| self.model().domain_of(*var).single());
        let sides = progress.map(|it| it.sides.clone()).unwrap_or_default();
        Answer { sides, ..self.puzzle.answer(self.stated.answer.map(value)) }
    }

    /// The steps from an answer on, or `None` if it cannot be completed.
    pub(super) fn steps(&self, from: &Answer, limits: &Limits) -> Result<Option<Steps<'_>>, Stopped> {
        let mut session = self.model().session([]).expect(WELL_FORMED);
        for (var, value) in self.stated.answer.iter().zip(from.sheet.iter()) {
            value.iter().for_each(|&value| session.assume(var, value).expect(WELL_FORMED));
        }
        match session.steps(self.stated.answer.iter(), limits).expect(WELL_FORMED) {
            Outcome::Solved(steps) => Ok(Some(steps)),
            Outcome::Infeasible(_) => Ok(None),
            Outcome::Stopped(stopped) => Err(stopped),
        }
    }
}

/// The place of each cell of an answer, and then of each edge.
pub(super) fn places_of<T>(puzzle: &Puzzle, sheet: &Sheet<T>) -> impl Iterator<Item = Place> {
    let of_edge = |((row, col), far, _): (_, (usize, usize), _)| match (puzzle.kind.form, row == far.0) {
        (Form::Fence, true) if row == puzzle.rows => Place::Border((row - 1, col), Direction::Down),
        (Form::Fence, true) => Place::Border((row, col), Direction::Up),
        (Form::Fence, false) if col == puzzle.cols => Place::Border((row, col - 1), Direction::Right),
        (Form::Fence, false) => Place::Border((row, col), Direction::Left),
        (Form::Regions, true) => Place::Border(far, Direction::Left),
        (Form::Regions, false) => Place::Border(far, Direction::Up),
        _ => Place::Link((row, col), far),
    };
    sheet.cells.positions().map(Place::Cell).chain(sheet.edges.indexed().map(of_edge))
}
