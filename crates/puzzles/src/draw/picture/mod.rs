//! A board as an SVG picture.

mod answer;
mod board;
mod canvas;
mod clues;
mod highlight;
mod margins;
mod pen;

pub(super) use self::canvas::escape;
use self::canvas::{CELL, Canvas};
use super::scene::Scene;
use crate::answer::Answer;
use crate::label::Place;
use crate::puzzle::Puzzle;
use crate::steps::Step;

/// The size of a number that has a cell to itself, and the most that it may take of the cell's width.
const DIGITS: i32 = 23;
const DIGITS_WIDTH: i32 = CELL - 6;

impl Puzzle {
    /// A picture to print, as an SVG document: the puzzle in black, and any answer in blue.
    ///
    /// What the answer leaves undecided is tinted, and the `marked` places are red. Those that are
    /// off the board are left out, as is [`Place::Room`] for a cell in no room.
    ///
    /// # Panics
    ///
    /// If the answer is to a puzzle of another form or size.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Place, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("slitherlink")?, &Source::from_text("1 3\n3 3 1")?)?;
    /// assert!(puzzle.svg(None, &[Place::Cell((0, 2))]).contains("<title>Slitherlink, 1x3</title>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn svg(&self, answer: Option<&Answer>, marked: &[Place]) -> String {
        self.picture(answer, marked, &[])
    }

    /// As [`svg`](Self::svg), with the moves of some steps green, and the clues and rules behind them red.
    ///
    /// # Panics
    ///
    /// If the answer is to a puzzle of another form or size.
    pub fn svg_of_steps(&self, answer: &Answer, steps: &[Step]) -> String {
        let reasons = steps.iter().flat_map(|step| &step.reasons).map(|it| it.place());
        let moves = steps.iter().flat_map(|step| &step.moves).map(|it| it.place());
        let reasons = Vec::from_iter(reasons.filter(|&place| place != Place::Board));
        self.picture(Some(answer), &reasons, &Vec::from_iter(moves))
    }

    fn picture(&self, answer: Option<&Answer>, marked: &[Place], moves: &[Place]) -> String {
        let (scene, mut canvas) = (Scene::new(self, answer), Canvas::default());
        board::draw(scene, &mut canvas);
        clues::draw(scene, &mut canvas);
        answer::draw(scene, &mut canvas);
        margins::draw(scene, &mut canvas);
        highlight::draw(scene, &mut canvas, marked, highlight::RED);
        highlight::draw(scene, &mut canvas, moves, highlight::GREEN);
        canvas.finish(&format!("{}, {}x{}", self.kind.title, self.rows, self.cols))
    }
}
