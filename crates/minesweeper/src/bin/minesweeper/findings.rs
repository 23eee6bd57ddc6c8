//! The questions that `analyze` asks, the most useful first.

use std::time::{Duration, Instant};

use minesweeper::{
    Advice, Chances, Clue, Consistency, Count, Error, Limits, Position, Stopped, Why,
};

use crate::args::Analyze;

/// What is known of a position. A field is `None` if it has no meaning here, was not asked for, or
/// was not reached before a limit.
pub struct Findings {
    pub position: Position,
    pub consistent: Option<bool>,
    pub chances: Option<Chances>,
    /// The time that the chances took.
    pub time: Duration,
    pub advice: Option<Advice>,
    pub conflict: Option<Vec<Clue>>,
    pub why: Option<((usize, usize), Why)>,
    pub count_with_total: Option<Count>,
    pub count_without_total: Option<Count>,
    pub chances_without_total: Option<Chances>,
    pub stopped: Option<Stopped>,
}

impl Findings {
    pub fn gather(position: Position, args: &Analyze, limits: &Limits) -> Result<Self, Error> {
        if let Some(at) = args.why {
            position.check_hidden(at)?;
        }
        let mut findings = Self {
            position,
            consistent: None,
            chances: None,
            time: Duration::ZERO,
            advice: None,
            conflict: None,
            why: None,
            count_with_total: None,
            count_without_total: None,
            chances_without_total: None,
            stopped: None,
        };
        findings.stopped = findings.fill(args, limits).err();
        Ok(findings)
    }

    fn fill(&mut self, args: &Analyze, limits: &Limits) -> Result<(), Stopped> {
        let start = Instant::now();
        let chances = self.position.chances(limits);
        self.time = start.elapsed();
        self.chances = chances.unless_stopped()?;
        self.consistent = Some(self.chances.is_some());
        self.explain(args.why, limits)?;
        self.advice = self.position.advice(limits).unless_stopped()?.flatten();
        self.count(limits)?;
        if args.json { self.set_total_aside(limits) } else { Ok(()) }
    }

    fn explain(&mut self, cell: Option<(usize, usize)>, limits: &Limits) -> Result<(), Stopped> {
        if self.chances.is_none() {
            match self.position.consistency(limits) {
                Consistency::Inconsistent(clues) => self.conflict = Some(clues),
                Consistency::Stopped(stopped) => return Err(stopped),
                Consistency::Consistent => unreachable!("the position has no chances"),
            }
        } else if let Some(at) = cell {
            let why = self.position.why(at, limits).expect("the cell was checked");
            self.why = why.unless_stopped()?.map(|why| (at, why));
        }
        Ok(())
    }

    fn count(&mut self, limits: &Limits) -> Result<(), Stopped> {
        let count = |position: &Position| {
            position
                .count(limits)
                .unless_stopped()
                .map(|count| Some(count.unwrap_or(Count::from(0))))
        };
        if self.position.total().is_some() {
            self.count_with_total = count(&self.position)?;
        }
        self.count_without_total = count(&self.position.clone().without_total())?;
        Ok(())
    }

    fn set_total_aside(&mut self, limits: &Limits) -> Result<(), Stopped> {
        self.chances_without_total = match self.position.total() {
            Some(_) => self.position.clone().without_total().chances(limits).unless_stopped()?,
            None => self.chances.clone(),
        };
        Ok(())
    }

    /// The clues of the conflict, or those that force the cell that was asked about, in order.
    pub fn cited(&self) -> &[Clue] {
        match (&self.conflict, &self.why) {
            (Some(clues), _) | (_, Some((_, Why::Safe(clues) | Why::Mine(clues)))) => clues,
            _ => &[],
        }
    }

    pub fn best(&self) -> Option<(usize, usize)> {
        self.advice.map(|advice| advice.cell())
    }
}
