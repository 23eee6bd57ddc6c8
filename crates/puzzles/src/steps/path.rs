//! All the steps of a puzzle, and its grade.

use constraints::{Grade, Level, Limits, Stopped};

use super::step::Step;
use super::walk::Walk;
use crate::answer::Answer;
use crate::puzzle::Puzzle;

/// The steps that solve a puzzle, as far as they go.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// What the board shows before the first step, unless a limit came before even that was known.
    pub start: Option<Answer>,
    /// Each is as easy as any that could be taken then.
    pub steps: Vec<Step>,
    /// Why there are no more.
    pub ending: Ending,
}

/// How a [`Path`] ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// At the only solution. The grade's `hardest` is a place among the path's steps.
    Solved(Grade),
    /// What is still open differs between solutions.
    Several,
    /// There is no solution, and so no step.
    None,
    /// A limit came first.
    Stopped(Stopped),
}

impl Puzzle {
    /// Solves it as a player would, with the easiest step each time, and grades it.
    ///
    /// ```
    /// use constraints::{Level, Limits};
    /// use gridtext::Source;
    /// use puzzles::{Ending, Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("2 2\n2 -\n- -")?)?;
    /// let path = puzzle.steps(&Limits::none());
    /// assert_eq!(path.steps[0].to_string(), "R1C2 and R2C1 are lamps, by the black 2 at row 1, column 1.");
    /// assert!(matches!(path.ending, Ending::Solved(grade) if grade.level == Level::Easy));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn steps(&self, limits: &Limits) -> Path {
        let limits = &limits.started();
        match Walk::new(self, None, limits) {
            Ok(walk) => {
                let start = walk.start(None);
                let (steps, ending) = walk.path(&start, limits);
                Path {
                    start: Some(start),
                    steps: steps.iter().map(|it| walk.told(it)).collect(),
                    ending,
                }
            }
            Err(stopped) => {
                Path { start: None, steps: Vec::new(), ending: Ending::Stopped(stopped) }
            }
        }
    }

    /// The level that [`steps`](Self::steps) gives it, if it has one solution.
    pub(crate) fn level(&self, limits: &Limits) -> Result<Option<Level>, Stopped> {
        let walk = Walk::new(self, None, limits)?;
        match walk.path(&walk.start(None), limits).1 {
            Ending::Solved(grade) => Ok(Some(grade.level)),
            Ending::Several | Ending::None => Ok(None),
            Ending::Stopped(stopped) => Err(stopped),
        }
    }
}

impl Walk<'_> {
    pub(super) fn path(&self, start: &Answer, limits: &Limits) -> (Vec<constraints::Step>, Ending) {
        let mut all = Vec::new();
        let finished = match self.steps(start, limits) {
            Ok(Some(mut steps)) => steps.try_for_each(|step| step.map(|it| all.push(it))),
            Ok(None) => return (all, Ending::None),
            Err(stopped) => Err(stopped),
        };
        let steps = self.needed(all, 0);
        let settled =
            steps.iter().flat_map(|step| &step.moves).map(|it| self.settles(it)).sum::<usize>();
        let ending = match finished {
            Err(stopped) => Ending::Stopped(stopped),
            Ok(()) if settled < start.sheet.iter().filter(|it| it.is_none()).count() => {
                Ending::Several
            }
            Ok(()) => Ending::Solved(Grade::of(&steps)),
        };
        (steps, ending)
    }
}
