//! Judging a player's answer.

use constraints::{Constraint, Direction, Edges, Grid, Limits, Model, Outcome, Stopped, Var};
use itertools::Itertools;

use crate::answer::Answer;
use crate::form::{Form, Sheet};
use crate::label::{Label, Place, Reason};
use crate::puzzle::Puzzle;
use crate::rules::{Purpose, Stated};
use crate::solve::{WELL_FORMED, blame};

/// Up to this many clues and rules times cells, each is tried alone on a partial answer.
const MAX_TRIED_ALONE: usize = 1 << 22;

/// What an answer is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Judgement {
    /// It is complete, and keeps every rule.
    Correct,
    /// It is partial, and can be completed.
    Incomplete,
    /// It breaks this clue or rule, however it is completed.
    Breaks(Reason),
    /// It cannot be completed, because of these clues and rules together.
    Doomed(Vec<Reason>),
}

impl Puzzle {
    /// Judges a full or partial answer. One that is right need not be the only one.
    ///
    /// ```
    /// use constraints::Limits;
    /// use gridtext::Source;
    /// use puzzles::{Judgement, Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("2 2\n2 -\n- -")?)?;
    /// let attempt = puzzle.read_answer(&Source::from_text("- -\n? ?")?)?;
    /// let Judgement::Breaks(clue) = puzzle.check(&attempt, &Limits::none())? else { panic!() };
    /// assert_eq!(clue.to_string(), "the black 2 at row 1, column 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit stops it.
    ///
    /// # Panics
    ///
    /// If the answer does not fit: it has another size, or lines where this kind has shading, say.
    pub fn check(&self, answer: &Answer, limits: &Limits) -> Result<Judgement, Stopped> {
        let limits = &limits.started();
        let Stated { mut model, answer: sheet, labels, .. } =
            self.state(Purpose::Explaining, limits)?;
        let on_edge = |(a, b, _)| {
            if answer.form == Form::Fence { Place::Corner(a) } else { Place::Block(a, b) }
        };
        let places =
            sheet.cells.positions().map(Place::Cell).chain(sheet.edges.indexed().map(on_edge));
        let places = places.chain(answer.sides.iter().map(|side| Place::Cell(side.0)));
        let entered = self.entered(answer, &mut model, &sheet).into_iter().zip(places);
        let rule = Some(unstated_rule(answer.form));
        let entry = |((var, value), place): ((Var, Option<i64>), _)| {
            Some((model.require(var.is(value?)).id(), Label { rule, place }))
        };
        let entries = entered.filter_map(entry).collect_vec();

        let Some(mut blamed) = blame_among(&model, &labels, limits)? else {
            return Ok(if answer.is_complete() {
                Judgement::Correct
            } else {
                Judgement::Incomplete
            });
        };
        if blamed.is_empty() {
            // No rule is at fault, so the answer has something that the model has no place for.
            let all = [&labels[..], &entries].concat();
            let mut session = model.session(all.iter().map(|it| it.0)).expect(WELL_FORMED);
            labels.iter().for_each(|it| session.switch_off(it.0).expect(WELL_FORMED));
            blamed = blame(&mut session, &all, limits)?.into_iter().flatten().take(1).collect();
        } else if blamed.len() > 1 && labels.len() * self.rows * self.cols <= MAX_TRIED_ALONE {
            blamed = broken_alone(&model, &labels, limits)?.map_or(blamed, |label| vec![label]);
        }
        Ok(match blamed[..] {
            [only] => Judgement::Breaks(self.reason(only)),
            _ => Judgement::Doomed(blamed.into_iter().map(|it| self.reason(it)).collect()),
        })
    }

    /// The variable of each part of an answer with what it holds there, and then those of its `sides`.
    pub(crate) fn entered(
        &self,
        answer: &Answer,
        model: &mut Model,
        sheet: &Sheet<Var>,
    ) -> Vec<(Var, Option<i64>)> {
        assert!(
            (answer.form, answer.size) == (self.kind.form.plain(), (self.rows, self.cols)),
            "it is another puzzle's answer"
        );
        let mut entered = sheet.iter().copied().zip(answer.sheet.iter().copied()).collect_vec();
        if !answer.sides.is_empty() {
            let inside = inside(model, &sheet.edges, answer.size);
            entered.extend(answer.sides.iter().map(|&(at, side)| (inside[at], Some(side))));
        }
        entered
    }
}

/// What an entry breaks if the model has no place for it.
pub(crate) fn unstated_rule(form: Form) -> &'static str {
    match form {
        Form::Numbers(_) => "a cell has only a number that may stand there",
        Form::Symbols(_) => "a cell is filled only as the clues allow",
        Form::Regions => "regions have only the shapes that the clues allow",
        _ => "lines run only where the clues allow",
    }
}

/// Whether each cell is inside the fence. Along a row, that changes at each edge that is crossed.
fn inside(model: &mut Model, fence: &Edges<Var>, (rows, cols): (usize, usize)) -> Grid<Var> {
    let inside = model.grid(rows, cols, 0..=1);
    for (at, &own) in inside.indexed() {
        let is_crossed = fence.toward(at, Direction::Down).expect("a cell has a left side").is(1);
        let changes =
            inside.step(at, Direction::Left).map_or(own.is(1), |it| own.is_not(inside[it]));
        model.require(is_crossed.iff(changes));
    }
    inside
}

fn blame_among(
    model: &Model,
    labels: &[(Constraint, Label)],
    limits: &Limits,
) -> Result<Option<Vec<Label>>, Stopped> {
    blame(&mut model.session(labels.iter().map(|it| it.0)).expect(WELL_FORMED), labels, limits)
}

/// The first clue or rule that cannot be kept even when all others are dropped.
fn broken_alone(
    model: &Model,
    labels: &[(Constraint, Label)],
    limits: &Limits,
) -> Result<Option<Label>, Stopped> {
    let mut session = model.session(labels.iter().map(|it| it.0)).expect(WELL_FORMED);
    labels.iter().for_each(|it| session.switch_off(it.0).expect(WELL_FORMED));
    for own in labels.iter().sorted_by_key(|it| it.1).collect_vec().chunk_by(|a, b| a.1 == b.1) {
        own.iter().for_each(|it| session.switch_on(it.0).expect(WELL_FORMED));
        match session.solve(limits).expect(WELL_FORMED) {
            Outcome::Solved(_) => {
                own.iter().for_each(|it| session.switch_off(it.0).expect(WELL_FORMED))
            }
            Outcome::Infeasible(_) => return Ok(Some(own[0].1)),
            Outcome::Stopped(stopped) => return Err(stopped),
        }
    }
    Ok(None)
}
