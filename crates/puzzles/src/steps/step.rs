//! One step, as a player is told it.

use std::collections::BTreeMap;
use std::fmt;

use constraints::Values;

use crate::answer::Answer;
use crate::form::Form;
use crate::label::{Place, Reason};

/// What can stand in one cell, or on one edge. It prints as a phrase, such as "R1C2 is not 5".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(super) words: String,
    pub(super) place: Place,
    pub(super) values: Values,
    /// Its places among the cells and then the edges of an answer. A bridge may have several.
    pub(crate) parts: Vec<usize>,
}

impl Move {
    /// The cell or the edge, or else the place that a note is about.
    ///
    /// ```
    /// use constraints::Limits;
    /// use gridtext::Source;
    /// use puzzles::{Kind, Place, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("2 2\n2 -\n- -")?)?;
    /// assert_eq!(puzzle.steps(&Limits::none()).steps[0].moves[0].place(), Place::Cell((0, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn place(&self) -> Place {
        self.place
    }

    /// The values that it may have, as [`Answer::cells`] and [`Answer::edges`] have them. A note on
    /// something else, such as the region that a cell is in, has only its words.
    ///
    /// ```
    /// use constraints::{Limits, Values};
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("2 2\n2 -\n- -")?)?;
    /// assert_eq!(puzzle.steps(&Limits::none()).steps[0].moves[0].values(), Some(&Values::from(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn values(&self) -> Option<&Values> {
        Some(&self.values).filter(|_| !self.parts.is_empty())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

/// Some moves, and why they follow. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The form and the size of the answers that it is for.
    pub(super) board: (Form, (usize, usize)),
    pub(super) words: String,
    /// What follows.
    pub moves: Vec<Move>,
    /// The clues and rules that force it.
    pub reasons: Vec<Reason>,
    /// What was known before, as far as it takes part.
    pub known: Vec<Move>,
    /// Unless it follows directly, the argument for it in sentences.
    pub argument: Vec<String>,
    /// From 1, for what one clue or rule shows directly, to 10 for a search.
    pub difficulty: f64,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl Answer {
    /// This answer with what a step for its puzzle settles.
    ///
    /// ```
    /// use constraints::Limits;
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("2 2\n2 -\n- -")?)?;
    /// let path = puzzle.steps(&Limits::none());
    /// assert_eq!(path.start.unwrap().after(&path.steps[0]).to_string(), "- o\no ?");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the step is for answers that would not fit, as in [`Puzzle::check`](crate::Puzzle::check).
    #[must_use]
    pub fn after(&self, step: &Step) -> Self {
        assert!(step.board == (self.form, self.size), "it is another puzzle's step");
        let settled = step.moves.iter().filter_map(|it| Some((&it.parts, it.values.single()?)));
        let settled: BTreeMap<_, _> = settled
            .flat_map(|(parts, value)| parts.iter().map(move |&part| (part, value)))
            .collect();
        let mut parts = 0..;
        let sheet =
            self.sheet.map(|&own| parts.next().and_then(|it| settled.get(&it).copied()).or(own));
        Self { sheet, ..self.clone() }
    }
}
