//! The next move from a player's progress, or their mistakes.

use constraints::{Limits, Outcome, Stopped};
use itertools::Itertools;

use super::step::{Move, Step};
use super::walk::Walk;
use crate::answer::Answer;
use crate::puzzle::Puzzle;
use crate::rules::{Purpose, Stated};
use crate::solve::WELL_FORMED;

/// What a player should do next.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Hint {
    /// The last of these steps settles a cell or an edge. Any before it rule out values that it
    /// needs ruled out. The answer is the progress with that step made.
    Next(Vec<Step>, Answer),
    /// The progress cannot be completed. These are the fewest entries to take back so that it can.
    Mistakes(Vec<Move>),
    /// The progress is a solution.
    Solved,
    /// Nothing more follows, since what is still open differs between solutions.
    Several,
    /// The puzzle itself has no solution.
    None,
}

impl Puzzle {
    /// The easiest move from some progress, or else from the start.
    ///
    /// ```
    /// use constraints::Limits;
    /// use gridtext::Source;
    /// use puzzles::{Hint, Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("2 2\n2 -\n- -")?)?;
    /// let Hint::Next(steps, _) = puzzle.hint(None, &Limits::none())? else { panic!() };
    /// assert!(steps[0].to_string().starts_with("R1C2 and R2C1 are lamps"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit stops it.
    ///
    /// # Panics
    ///
    /// If the progress does not fit, as in [`check`](Self::check).
    pub fn hint(&self, progress: Option<&Answer>, limits: &Limits) -> Result<Hint, Stopped> {
        self.hint_beyond(progress, |_| false, limits)
    }

    /// The same, but it goes on past the steps that are obvious, and keeps only those that it rests on.
    pub(crate) fn hint_beyond(
        &self,
        progress: Option<&Answer>,
        is_obvious: impl Fn(&Step) -> bool,
        limits: &Limits,
    ) -> Result<Hint, Stopped> {
        let limits = &limits.started();
        let walk = Walk::new(self, progress, limits)?;
        if let Some(progress) = progress {
            match walk.mistakes(progress, limits)? {
                None => return Ok(Hint::None),
                Some(wrong) if wrong.is_empty() => {}
                Some(wrong) => return Ok(Hint::Mistakes(wrong)),
            }
        }
        let start = walk.start(progress);
        let Some(steps) = walk.steps(&start, limits)? else { return Ok(Hint::None) };
        let is_note = |step: &constraints::Step| step.moves.iter().all(|it| walk.settles(it) == 0);
        let is_passed = |step: &constraints::Step| is_note(step) || is_obvious(&walk.told(step));
        let steps: Vec<_> =
            steps.take_while_inclusive(|step| step.as_ref().is_ok_and(is_passed)).try_collect()?;
        let last = steps.iter().rposition(|step| !is_note(step)).unwrap_or(0);
        let steps = walk.needed(steps, last);
        let steps = steps.iter().map(|step| walk.told(step)).collect_vec();
        let after = steps.iter().fold(start, |answer, step| answer.after(step));
        Ok(match steps.is_empty() {
            false => Hint::Next(steps, after),
            true if after.sheet.iter().all(Option::is_some) => Hint::Solved,
            true => Hint::Several,
        })
    }
}

impl Walk<'_> {
    /// The entries that differ from the solution that is nearest to them, if there is a solution.
    fn mistakes(&self, progress: &Answer, limits: &Limits) -> Result<Option<Vec<Move>>, Stopped> {
        let Stated { mut model, answer, .. } = self.puzzle.state(Purpose::Solving, limits)?;
        let entered = self.puzzle.entered(progress, &mut model, &answer);
        // Each entry has its variable in that model, and in the walk's. A long bridge is one entry.
        let both = entered
            .iter()
            .zip(&self.entered)
            .filter_map(|(&(var, value), own)| Some((var, own.0, value?)));
        let entered = both.unique().collect_vec();
        let kept =
            entered.iter().map(|&(var, _, value)| model.indicator(var.is(value))).collect_vec();
        let nearest = match model.maximize(&kept, limits).expect(WELL_FORMED) {
            Outcome::Solved(nearest) => nearest,
            Outcome::Infeasible(_) => return Ok(None),
            Outcome::Stopped(stopped) => return Err(stopped),
        };
        let wrong = entered.into_iter().filter(|&(var, _, value)| nearest[var] != value);
        Ok(Some(wrong.map(|(_, own, value)| self.entry(own, value)).collect()))
    }
}
