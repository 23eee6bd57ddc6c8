//! A board as an SVG picture.

mod answer;
mod board;
mod canvas;
mod clues;
mod highlight;
mod margins;
mod pen;
mod play;

pub use self::canvas::CELL;
use self::canvas::Canvas;
pub(super) use self::canvas::escape;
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
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Place, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("slitherlink")?, &Source::from_text("1 3\n3 3 1")?)?;
    /// assert!(puzzle.svg(None, &[Place::Cell((0, 2))]).contains("<title>Slitherlink, 1x3</title>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the answer does not fit, as in [`check`](Self::check).
    pub fn svg(&self, answer: Option<&Answer>, marked: &[Place]) -> String {
        picture(Scene::new(self, answer), marked, &[])
    }

    /// As [`svg`](Self::svg), with the moves of some steps green, and the clues and rules behind them red.
    ///
    /// # Panics
    ///
    /// If the answer is to a puzzle of another form or size.
    #[doc(hidden)]
    pub fn svg_of_steps(&self, answer: &Answer, steps: &[Step]) -> String {
        let reasons = steps.iter().flat_map(|step| &step.reasons).map(|it| it.place());
        let moves = steps.iter().flat_map(|step| &step.moves).map(|it| it.place());
        let reasons = Vec::from_iter(reasons.filter(|&place| place != Place::Board));
        picture(Scene::new(self, Some(answer)), &reasons, &Vec::from_iter(moves))
    }
}

/// A picture of a player's progress: what is undecided is bare, and what is ruled out has a mark.
pub fn svg_in_play(puzzle: &Puzzle, answer: &Answer) -> String {
    let mut scene = Scene::new(puzzle, Some(answer));
    scene.is_in_play = true;
    picture(scene, &[], &[])
}

/// SVG elements to lay over a picture of the puzzle, which mark some places red and some green.
pub fn marks(puzzle: &Puzzle, red: &[Place], green: &[Place]) -> String {
    highlighted(Scene::new(puzzle, None), red, green).paths().collect()
}

fn picture(scene: Scene, red: &[Place], green: &[Place]) -> String {
    let (mut canvas, puzzle) = (highlighted(scene, red, green), scene.puzzle);
    board::draw(scene, &mut canvas);
    clues::draw(scene, &mut canvas);
    answer::draw(scene, &mut canvas);
    margins::draw(scene, &mut canvas);
    if scene.is_in_play {
        play::draw(scene, &mut canvas);
    }
    canvas.finish(&format!("{}, {}x{}", puzzle.kind.title, puzzle.rows, puzzle.cols))
}

fn highlighted(scene: Scene, red: &[Place], green: &[Place]) -> Canvas {
    let mut canvas = Canvas::default();
    highlight::draw(scene, &mut canvas, red, highlight::RED);
    highlight::draw(scene, &mut canvas, green, highlight::GREEN);
    canvas
}
