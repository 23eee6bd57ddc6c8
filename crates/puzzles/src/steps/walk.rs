//! A puzzle's model, made ready to be solved step by step.

use std::collections::{BTreeMap, HashMap};

use constraints::{Constraint, Direction, Fact, Limits, Model, Outcome, Step, Stopped, Var};

use crate::answer::Answer;
use crate::form::{Form, Sheet};
use crate::label::{Label, Place};
use crate::puzzle::Puzzle;
use crate::rules::{Note, Purpose, Stated};
use crate::solve::WELL_FORMED;

pub(super) struct Walk<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) stated: Stated,
    /// Where each variable of the answer is, and each helper that steps may speak of.
    pub(super) spots: HashMap<Var, Spot>,
    /// What a player has entered, as [`Puzzle::entered`] gives it.
    pub(super) entered: Vec<(Var, Option<i64>)>,
}

pub(super) struct Spot {
    pub(super) place: Place,
    /// The cells and edges of the answer that it stands for, by their order there.
    pub(super) parts: Vec<usize>,
    pub(super) note: Option<Note>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        progress: Option<&Answer>,
        limits: &Limits,
    ) -> Result<Self, Stopped> {
        let mut stated = puzzle.state(Purpose::Explaining, limits)?;
        let last = stated.model.constraints().next_back();
        let entered = progress
            .map(|it| puzzle.entered(it, &mut stated.model, &stated.answer))
            .unwrap_or_default();
        let sides =
            Label { rule: Some("the loop parts the inside from the outside"), place: Place::Board };
        stated
            .labels
            .extend(stated.model.constraints().filter(|&it| Some(it) > last).map(|it| (it, sides)));
        // The constraints of one clue or rule get one name, and so count as one.
        let mut numbers = BTreeMap::new();
        for &(constraint, label) in &stated.labels {
            let next = numbers.len();
            stated.model.rename(constraint, numbers.entry(label).or_insert(next).to_string());
        }
        let mut spots = HashMap::new();
        for (part, (&var, place)) in
            stated.answer.iter().zip(places_of(puzzle, &stated.answer)).enumerate()
        {
            let spot = spots.entry(var).or_insert(Spot { place, parts: Vec::new(), note: None });
            if let (Place::Link(_, end), Place::Link(_, further)) = (&mut spot.place, place) {
                *end = further;
            }
            spot.parts.push(part);
        }
        for &(helper, place, note) in &stated.notes {
            spots.entry(helper).or_insert(Spot { place, parts: Vec::new(), note: Some(note) });
        }
        for (&(var, _), &(at, _)) in
            entered.iter().rev().zip(progress.iter().flat_map(|it| it.sides.iter().rev()))
        {
            spots.insert(var, Spot { place: Place::Cell(at), parts: Vec::new(), note: None });
        }
        Ok(Self { puzzle, stated, spots, entered })
    }

    /// How many cells and edges of the answer a move settles. If none, it is only a note.
    pub(super) fn settles(&self, fact: &Fact) -> usize {
        fact.values.single().map_or(0, |_| self.spots[&fact.cell].parts.len())
    }

    pub(super) fn model(&self) -> &Model {
        &self.stated.model
    }

    pub(super) fn label(&self, constraint: Constraint) -> Option<Label> {
        let labels = &self.stated.labels;
        labels.binary_search_by_key(&constraint, |it| it.0).ok().map(|at| labels[at].1)
    }

    fn known(&self) -> impl Iterator<Item = (Var, i64)> {
        let entered = self.entered.iter().filter_map(|&(var, value)| Some((var, value?)));
        self.stated.givens.iter().copied().chain(entered)
    }

    /// What the board shows before any step, with the progress that the walk was made for.
    pub(super) fn start(&self, progress: Option<&Answer>) -> Answer {
        let sides = progress.map(|it| it.sides.clone()).unwrap_or_default();
        Answer { sides, ..self.puzzle.answer(self.stated.start(self.known())) }
    }

    /// The steps from the start until it is complete, or `None` if it cannot be completed.
    pub(super) fn steps(
        &self,
        from: &Answer,
        limits: &Limits,
    ) -> Result<Option<impl Iterator<Item = Result<Step, Stopped>>>, Stopped> {
        let mut session = self.model().session([]).expect(WELL_FORMED);
        self.known().for_each(|(var, value)| session.assume(var, value).expect(WELL_FORMED));
        let mut steps = match session.steps(self.spots.keys(), limits).expect(WELL_FORMED) {
            Outcome::Solved(steps) => steps,
            Outcome::Infeasible(_) => return Ok(None),
            Outcome::Stopped(stopped) => return Err(stopped),
        };
        let mut open = from.sheet.iter().filter(|it| it.is_none()).count();
        Ok(Some(std::iter::from_fn(move || {
            let next = (open > 0).then(|| steps.next())??;
            open -=
                next.iter().flat_map(|step| &step.moves).map(|it| self.settles(it)).sum::<usize>();
            Some(next)
        })))
    }
}

/// The place of each cell of an answer, and then of each edge.
fn places_of<T>(puzzle: &Puzzle, sheet: &Sheet<T>) -> impl Iterator<Item = Place> {
    let of_edge =
        |((row, col), far, _): (_, (usize, usize), _)| match (puzzle.kind.form, row == far.0) {
            (Form::Fence, true) if row == puzzle.rows => {
                Place::Border((row - 1, col), Direction::Down)
            }
            (Form::Fence, true) => Place::Border((row, col), Direction::Up),
            (Form::Fence, false) if col == puzzle.cols => {
                Place::Border((row, col - 1), Direction::Right)
            }
            (Form::Fence, false) => Place::Border((row, col), Direction::Left),
            (Form::Regions, true) => Place::Border(far, Direction::Left),
            (Form::Regions, false) => Place::Border(far, Direction::Up),
            _ => Place::Link((row, col), far),
        };
    sheet.cells.positions().map(Place::Cell).chain(sheet.edges.indexed().map(of_edge))
}
