//! Solving a puzzle, and saying why it has no solution or several.

use constraints::{
    Cause, Condition, Constraint, Limits, Outcome, Session, Solution, Stopped, Uniqueness,
};
use itertools::Itertools;

use crate::answer::Answer;
use crate::label::{Label, Reason};
use crate::puzzle::Puzzle;
use crate::rules::{Purpose, Stated};

/// A kind's model is well formed for any puzzle that was read.
pub(crate) const WELL_FORMED: &str = "the model is well formed";

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    /// It has this one, and no other.
    Unique(Answer),
    /// It has these two, and perhaps more.
    Several(Answer, Answer),
    /// It has none.
    None,
    /// A limit stopped the work, perhaps after a solution was found.
    Unproved(Option<Answer>, Stopped),
}

impl Verdict {
    /// `unique`, `several`, `none` or `unproved`.
    #[doc(hidden)]
    pub fn word(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Several(..) => "several",
            Self::None => "none",
            Self::Unproved(..) => "unproved",
        }
    }

    /// A solution, if one was found.
    ///
    /// ```
    /// use constraints::Limits;
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("slitherlink")?, &Source::from_text("1 3\n3 3 1")?)?;
    /// assert_eq!(puzzle.solve(&Limits::none()).solution().unwrap().to_string(), "x x -");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solution(&self) -> Option<&Answer> {
        match self {
            Self::Unique(answer) | Self::Several(answer, _) => Some(answer),
            Self::None => None,
            Self::Unproved(answer, _) => answer.as_ref(),
        }
    }
}

impl Puzzle {
    /// Finds a solution, and says whether there is another.
    ///
    /// ```
    /// use constraints::Limits;
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle, Verdict};
    ///
    /// let puzzle = Puzzle::read(Kind::named("slitherlink")?, &Source::from_text("1 3\n- - -")?)?;
    /// assert!(matches!(puzzle.solve(&Limits::none()), Verdict::Several(..)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, limits: &Limits) -> Verdict {
        let limits = limits.started();
        let stated = match self.state(Purpose::Solving, &limits) {
            Ok(stated) => stated,
            Err(stopped) => return Verdict::Unproved(None, stopped),
        };
        let read = |solution: &Solution| self.answer(stated.answer.map(|var| Some(solution[var])));
        match stated.model.uniqueness(stated.answer.iter(), &limits).expect(WELL_FORMED) {
            Outcome::Solved(Uniqueness::Unique(only)) => Verdict::Unique(read(&only)),
            Outcome::Solved(Uniqueness::Several(one, other)) => {
                Verdict::Several(read(&one), read(&other))
            }
            Outcome::Infeasible(_) => Verdict::None,
            Outcome::Stopped(stopped) => Verdict::Unproved(stopped.best().map(read), stopped),
        }
    }

    /// What all solutions have in common, with the rest undecided. `None` if there is no solution.
    ///
    /// It takes up to one solve for each cell or edge.
    ///
    /// ```
    /// use constraints::Limits;
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("1 4\n- x - -")?)?;
    /// assert_eq!(puzzle.settled(&Limits::none())?.unwrap().to_string(), "o - ? ?");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit stops it.
    pub fn settled(&self, limits: &Limits) -> Result<Option<Answer>, Stopped> {
        let limits = limits.started();
        let Stated { model, answer, .. } = self.state(Purpose::Solving, &limits)?;
        let mut session = model.session([]).expect(WELL_FORMED);
        let mut settled = match session.solve(&limits).expect(WELL_FORMED) {
            Outcome::Solved(first) => answer.map(|&var| (var, Some(first[var]))),
            Outcome::Infeasible(_) => return Ok(None),
            Outcome::Stopped(stopped) => return Err(stopped),
        };
        // Each further solution differs in what still seems settled, until there is none.
        loop {
            let open = settled.iter().filter_map(|&(var, value)| Some(var.is_not(value?)));
            let differs = Condition::any(open);
            session.add(|model| _ = model.require(differs)).expect(WELL_FORMED);
            match session.solve(&limits).expect(WELL_FORMED) {
                Outcome::Solved(next) => {
                    settled = settled.map(|&(var, it)| (var, it.filter(|&it| it == next[var])))
                }
                Outcome::Infeasible(_) => return Ok(Some(self.answer(settled.map(|part| part.1)))),
                Outcome::Stopped(stopped) => return Err(stopped),
            }
        }
    }

    /// Some clues and rules that cannot all be kept. `None` if there is a solution.
    ///
    /// It takes up to one solve for each clue, and for each place where a rule applies.
    ///
    /// ```
    /// use constraints::Limits;
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("slitherlink")?, &Source::from_text("1 2\n3 1")?)?;
    /// let reasons = puzzle.conflict(&Limits::none())?.unwrap();
    /// assert_eq!(reasons[0].to_string(), "the 3 at row 1, column 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit stops it.
    pub fn conflict(&self, limits: &Limits) -> Result<Option<Vec<Reason>>, Stopped> {
        let limits = limits.started();
        let Stated { model, labels, .. } = self.state(Purpose::Explaining, &limits)?;
        // The rules of the game are taken for granted, unless they conflict without any clue.
        let clues = labels.iter().filter(|it| it.1.rule.is_none()).copied().collect_vec();
        for suspects in [&clues, &labels] {
            let mut session = model.session(suspects.iter().map(|it| it.0)).expect(WELL_FORMED);
            match blame(&mut session, suspects, &limits)? {
                None => return Ok(None),
                Some(blamed) if blamed.is_empty() => {}
                Some(blamed) => {
                    return Ok(Some(blamed.into_iter().map(|it| self.reason(it)).collect()));
                }
            }
        }
        Ok(Some(Vec::new()))
    }
}

/// The labels of some of a session's switchable constraints that conflict, unless it has a solution.
pub(crate) fn blame(
    session: &mut Session,
    labels: &[(Constraint, Label)],
    limits: &Limits,
) -> Result<Option<Vec<Label>>, Stopped> {
    let label = |it: &Constraint| labels[labels.partition_point(|known| known.0 < *it)].1;
    match session.explain(limits).expect(WELL_FORMED) {
        Outcome::Solved(_) => Ok(None),
        Outcome::Stopped(stopped) => Err(stopped),
        Outcome::Infeasible(why) => Ok(Some(match why.cause() {
            Cause::Irreducible { constraints, .. } => {
                constraints.iter().map(label).sorted().dedup().collect()
            }
            _ => Vec::new(),
        })),
    }
}
