//! How long a question may work.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

// The standard clock panics where there is no operating system. This one asks JavaScript.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

use crate::base::{Issuer, Solution};

/// The time between two reports of progress.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// The steps between two looks at the clock and the cancel flag.
const POLL_EVERY: u64 = 1 << 12;

/// What counting may hold unless the caller says otherwise.
const DEFAULT_MEMORY: usize = 1 << 30;

type Callback<T> = dyn Fn(&T) + Send + Sync;

/// When a question gives up, and whom it tells of its progress.
///
/// ```
/// use std::time::Duration;
///
/// let limits = constraints::Limits::none().with_time(Duration::from_secs(2)).with_steps(1 << 30);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    time: Option<Duration>,
    deadline: Option<Instant>,
    steps: Option<u64>,
    memory: Option<usize>,
    cancel: Option<Arc<AtomicBool>>,
    progress: Option<Arc<Callback<Progress>>>,
    improvements: Option<Arc<Callback<Solution>>>,
}

impl Limits {
    /// Work until the answer is proved, or a count runs out of [memory](Self::with_memory).
    pub fn none() -> Self {
        Self::default()
    }

    /// Gives each question this long, from when it is asked.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops every question at this moment. In a browser, that is a `web_time::Instant`.
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// These limits with the clock already running, so that one allowance of time covers building
    /// a model and all the questions that follow.
    pub fn started(&self) -> Self {
        let own = self.time.and_then(|time| Instant::now().checked_add(time));
        Self { time: None, deadline: own.into_iter().chain(self.deadline).min(), ..self.clone() }
    }

    /// Gives each question this many steps, of a few nanoseconds each. Unlike time, that stops it
    /// at the same point on every machine.
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Lets counting hold about this many bytes, in place of 1 GiB. The search heeds it only while it
    /// makes a decision diagram, as for an automaton or a relation.
    pub fn with_memory(self, bytes: usize) -> Self {
        // No allocation can be larger, and a need that saturates must still be too much.
        Self { memory: Some(bytes.min(isize::MAX as usize)), ..self }
    }

    /// Stops soon after the flag becomes `true`.
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// The time limit or the cancel flag, if either says to stop now. Code that builds a large model can
    /// ask this of limits that have [`started`](Self::started).
    ///
    /// ```
    /// use constraints::{Limit, Limits};
    ///
    /// let limits = Limits::none().with_time(std::time::Duration::ZERO).started();
    /// assert_eq!(limits.reached(), Some(Limit::Time));
    /// ```
    pub fn reached(&self) -> Option<Limit> {
        Budget::new(&Self { progress: None, ..self.clone() }).poll().err()
    }

    /// Calls `report` about ten times a second during long work.
    pub fn with_progress(self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Calls `report` with each better solution that `minimize` or `maximize` comes to. The last is the
    /// one that they return.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(0..=99), model.var(0..=99));
    /// model.sum([7 * x, 4 * y], 100);
    ///
    /// let (sender, found) = std::sync::mpsc::channel();
    /// let limits = Limits::none().with_improvements(move |it| _ = sender.send(it.objective()));
    /// assert_eq!(model.minimize([x, y], &limits)?.into_result()?.objective(), 16);
    /// assert_eq!(found.try_iter().last(), Some(16));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_improvements(self, report: impl Fn(&Solution) + Send + Sync + 'static) -> Self {
        Self { improvements: Some(Arc::new(report)), ..self }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("deadline", &self.deadline)
            .field("steps", &self.steps)
            .field("memory", &self.memory)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// How far a question has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    steps: u64,
    pub(crate) best: Option<i64>,
    pub(crate) bound: Option<i64>,
}

impl Progress {
    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The objective of the best solution so far.
    pub fn best(&self) -> Option<i64> {
        self.best
    }

    /// An objective that no solution beats.
    pub fn bound(&self) -> Option<i64> {
        self.bound
    }
}

/// The limit that stopped a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out, or the deadline passed.
    Time,
    /// The steps ran out.
    Steps,
    /// Counting needed more memory than it may hold.
    Memory,
    /// The cancel flag was set.
    Cancel,
}

impl std::error::Error for Limit {}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Steps => "the step limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancel => "the search was cancelled",
        })
    }
}

/// One question's account of its work.
pub(crate) struct Budget {
    limits: Limits,
    next_report: Option<Instant>,
    next_poll: u64,
    /// The bytes that counting holds.
    held: usize,
    pub(crate) progress: Progress,
    /// While one part of a model is solved, how much better the others could make the bound.
    pub(crate) beyond_part: i64,
    /// While the caller's own objective is worked on, the handles of the model.
    pub(crate) handles: Option<Issuer>,
}

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.started(),
            next_report: None,
            next_poll: 0,
            held: 0,
            beyond_part: 0,
            handles: None,
            progress: Progress::default(),
        }
    }

    /// Counts work done. Once this fails, it always does.
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), Limit> {
        self.progress.steps += steps;
        if self.progress.steps >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Takes note of a better solution.
    pub(crate) fn report_solution(&mut self, values: &[i64], objective: i64) {
        self.progress.best = Some(objective);
        if let Some((report, handles)) =
            self.limits.improvements.as_ref().zip(self.handles.as_ref())
        {
            report(&Solution { values: values.to_vec(), objective, handles: handles.clone() });
        }
    }

    /// In a loop whose rounds are too short to be counted one by one, polls now and then.
    #[inline]
    pub(crate) fn poll_at(&mut self, round: usize) -> Result<(), Limit> {
        if round as u64 % POLL_EVERY == POLL_EVERY - 1 { self.poll() } else { Ok(()) }
    }

    /// As `vec![value; len]`, for a length that may take long to fill. The caller holds the memory.
    pub(crate) fn filled<T: Clone>(&mut self, value: T, len: usize) -> Result<Vec<T>, Limit> {
        let mut items = Vec::with_capacity(len);
        while items.len() < len {
            let more = (len - items.len()).min(POLL_EVERY as usize);
            self.spend(more as u64)?;
            items.resize(items.len() + more, value.clone());
        }
        Ok(items)
    }

    /// Accounts for memory that is about to be taken.
    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), Limit> {
        self.held = self.held.saturating_add(bytes);
        if self.held > self.limits.memory.unwrap_or(DEFAULT_MEMORY) {
            Err(Limit::Memory)
        } else {
            Ok(())
        }
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.held -= bytes;
    }

    /// Tries some work, and returns `None` if it takes more than these steps or all the memory.
    pub(crate) fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Limit>,
    ) -> Result<Option<T>, Limit> {
        let (own_steps, held, last_step) =
            (self.limits.steps, self.held, self.progress.steps + steps);
        self.limits.steps = Some(own_steps.map_or(last_step, |own| own.min(last_step)));
        let result = work(self);
        self.limits.steps = own_steps;
        if let Err(Limit::Steps | Limit::Memory) = result {
            self.held = held;
            return self.poll().map(|()| None);
        }
        result.map(Some)
    }

    /// Checks every limit now, as after work whose length is not known.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Limit> {
        let Limits { deadline, steps, cancel, progress, .. } = &self.limits;
        let last_step = steps.unwrap_or(u64::MAX);
        if self.progress.steps > last_step {
            return Err(Limit::Steps);
        }
        if cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Limit::Cancel);
        }
        if deadline.is_some() || progress.is_some() {
            let now = Instant::now();
            if deadline.is_some_and(|deadline| now >= deadline) {
                return Err(Limit::Time);
            }
            let due = *self.next_report.get_or_insert(now + REPORT_EVERY);
            if let Some(report) = progress.as_ref().filter(|_| now >= due) {
                report(&Progress {
                    bound: self.progress.bound.map(|it| it + self.beyond_part),
                    ..self.progress
                });
                self.next_report = Some(now + REPORT_EVERY);
            }
        }
        self.next_poll = last_step.min(self.progress.steps + POLL_EVERY);
        Ok(())
    }
}
