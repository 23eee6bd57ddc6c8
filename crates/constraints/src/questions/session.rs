//! Asking about one model again and again.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use crate::base::{
    Budget, Cause, Conflict, Constraint, Error, Fault, Limit, Limits, Outcome, Pick, Solution,
    Split, Stopped, Uniqueness, Values, Var,
};
use crate::engines::{Assumption, Backend, Phase, Request};
use crate::model::{Held, Model, Problem};

/// Questions about a model with some constraints switched off or added, and some values assumed or
/// excluded.
///
/// Each question builds on the work of those before it: the last flow, or all that the search has
/// learnt. They are those of [`Model`](crate::Model), which documents them.
///
/// ```
/// use constraints::{Limits, Model, Outcome};
///
/// let mut model = Model::new();
/// let (x, y) = (model.var(1..=9), model.var(1..=9));
/// let clue = model.sum([x, y], 4).id();
///
/// let mut session = model.session([clue])?;
/// session.assume(x, 7)?;
/// assert!(matches!(session.solve(&Limits::none())?, Outcome::Infeasible(_)));
/// session.switch_off(clue)?;
/// assert!(matches!(session.solve(&Limits::none())?, Outcome::Solved(_)));
/// # Ok::<(), constraints::Error>(())
/// ```
pub struct Session<'a> {
    pub(super) problem: Held<'a>,
    pub(super) backend: Backend<'a>,
    /// For each switchable constraint by index, whether it is on, and when that last changed.
    pub(super) switches: BTreeMap<usize, (bool, u64)>,
    /// Each assumed value, and when it was assumed.
    pub(super) assumed: BTreeMap<Var, (i64, u64)>,
    /// Each excluded value, and when it was excluded.
    pub(super) excluded: BTreeMap<(Var, i64), u64>,
    /// The values from which the next optimisation starts.
    pub(super) start: Vec<(Var, i64)>,
    /// How many changes there have been.
    clock: u64,
}

/// That a variable holds a value, or does not.
#[derive(Clone, Copy)]
pub(super) struct Supposition {
    pub(super) var: Var,
    pub(super) value: i64,
    pub(super) is_excluded: bool,
    /// What the engines are told, unless it holds anyway.
    pub(super) assumption: Option<Assumption>,
}

/// Why a question ends without its answer.
pub(super) enum Halt {
    Infeasible,
    /// Infeasible, and the reason is already known.
    Explained(Cause),
    /// The limit, and the best solution so far.
    Stopped(Limit, Option<Solution>),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit, None)
    }
}

impl<'a> Session<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        switchable: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, Error> {
        let switch = |constraint: Constraint| {
            let ours = problem.handles().owns_constraint(constraint);
            ours.then_some((constraint.index(), (true, 0)))
                .ok_or_else(|| Fault::Foreign.at("the session"))
        };
        let switches: BTreeMap<_, _> = switchable.into_iter().map(switch).try_collect()?;
        let backend = Backend::new(problem, switches.keys().copied().collect());
        let (problem, assumed, excluded) =
            (Held::Borrowed(problem), BTreeMap::new(), BTreeMap::new());
        Ok(Self { problem, backend, switches, assumed, excluded, start: Vec::new(), clock: 0 })
    }

    /// Ignores a constraint from now on.
    ///
    /// # Errors
    ///
    /// [`Error::NotSwitchable`] unless the session was started with it, or [`Error::Foreign`].
    pub fn switch_off(&mut self, constraint: Constraint) -> Result<(), Error> {
        self.switch(constraint, false)
    }

    /// Puts a constraint back in force.
    ///
    /// # Errors
    ///
    /// Those of [`switch_off`](Self::switch_off).
    pub fn switch_on(&mut self, constraint: Constraint) -> Result<(), Error> {
        self.switch(constraint, true)
    }

    /// Supposes from now on that a variable holds a value, in place of any supposed before.
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`].
    pub fn assume(&mut self, var: impl Borrow<Var>, value: i64) -> Result<(), Error> {
        let var = self.own([var], "the assumption")?[0];
        self.clock += 1;
        self.assumed.insert(var, (value, self.clock));
        Ok(())
    }

    /// Supposes from now on that a variable does not hold a value, besides all else that is supposed.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let x = model.var([4, 7]);
    /// let mut session = model.session([])?;
    /// session.exclude(x, 4)?;
    /// assert_eq!(session.solve(&Limits::none())?.into_result()?[x], 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`].
    pub fn exclude(&mut self, var: impl Borrow<Var>, value: i64) -> Result<(), Error> {
        let var = self.own([var], "the exclusion")?[0];
        self.clock += 1;
        self.excluded.insert((var, value), self.clock);
        Ok(())
    }

    /// Drops all that was assumed or excluded of a variable.
    pub fn retract(&mut self, var: impl Borrow<Var>) {
        let var = *var.borrow();
        self.assumed.remove(&var);
        self.excluded.retain(|excluded, _| excluded.0 != var);
    }

    /// Makes the search decide these cells before others, but after those of earlier calls.
    ///
    /// Each question starts in that order. If it goes on for long, it takes turns with the search's own,
    /// which follows the conflicts. Only the optimisation of a flow takes no notice of it.
    ///
    /// ```
    /// use constraints::{Limits, Model, Pick, Split};
    ///
    /// let mut model = Model::new();
    /// let digits = model.grid(1, 3, 1..=9);
    /// model.all_different(&digits);
    ///
    /// let mut session = model.session([])?;
    /// session.branch_on(&digits, Pick::First, Split::Greatest)?;
    /// let found = session.solve(&Limits::none())?.into_result()?;
    /// assert_eq!(found.grid(&digits).to_string(), "9 8 7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`].
    pub fn branch_on(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        pick: Pick,
        split: Split,
    ) -> Result<(), Error> {
        let unknowns = self.own(cells, "the order")?.iter().filter_map(|it| it.unknown()).collect();
        self.backend.add_phase(Phase { unknowns, pick, split });
        Ok(())
    }

    /// Takes further constraints and variables, which `add` puts on a copy of the model. Returns what
    /// `add` does. The new constraints can be switched, and the search keeps all that it has learnt.
    ///
    /// It takes time linear in the model, so add many constraints at once where you can.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(1..=9));
    /// model.sum([x, y], 4);
    ///
    /// let mut session = model.session([])?;
    /// let order = session.add(|model| model.require(y.is_less_than(x)).id())?;
    /// assert_eq!(session.solve(&Limits::none())?.into_result()?[x], 3);
    /// session.switch_off(order)?;
    /// session.exclude(x, 2)?;
    /// assert_eq!(session.solutions([x], &Limits::none())?.count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in what was added. The session is then as it was.
    pub fn add<T>(&mut self, add: impl FnOnce(&mut Model) -> T) -> Result<T, Error> {
        let (problem, result) = Model::extend(&self.problem, add)?;
        let new = self.problem.constraint_count()..problem.constraint_count();
        let new = new.filter(|&index| !problem.is_definition(index)).collect_vec();
        self.clock += 1;
        self.switches.extend(new.iter().map(|&index| (index, (true, self.clock))));
        self.backend.extend(problem, new.into_iter());
        self.problem = self.backend.problem().clone();
        Ok(result)
    }

    /// As [`Model::name`], but it also knows the constraints from [`add`](Self::add).
    ///
    /// ```
    /// let mut model = constraints::Model::new();
    /// let x = model.var(1..=9);
    /// let mut session = model.session([])?;
    /// let clue = session.add(|model| model.require(x.is(3)).named("the 3").id())?;
    /// assert_eq!(session.name(clue), "the 3");
    /// # Ok::<(), constraints::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the constraint is from another model.
    pub fn name(&self, constraint: Constraint) -> String {
        self.problem.name_of(constraint)
    }

    /// As [`Model::solve`](crate::Model::solve).
    ///
    /// # Errors
    ///
    /// None today, since the model was checked when the session began.
    pub fn solve(&mut self, limits: &Limits) -> Result<Outcome, Error> {
        Ok(self.answer(limits, |session, budget| {
            session.first(budget).map(|values| session.solution(values))
        }))
    }

    /// As [`Model::uniqueness`](crate::Model::uniqueness).
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`].
    pub fn uniqueness(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<Uniqueness>, Error> {
        let cells = self.own(cells, "the question")?;
        Ok(self.answer(limits, |session, budget| session.judge(&cells, budget)))
    }

    pub(super) fn judge(&mut self, cells: &[Var], budget: &mut Budget) -> Result<Uniqueness, Halt> {
        let first = self.first(budget)?;
        let answer = project(&first, cells);
        let second =
            self.backend.find(Request { unlike: Some(&answer), ..Request::default() }, budget);
        match (self.solution(first), second) {
            (first, Ok(Some(second))) => Ok(Uniqueness::Several(first, self.solution(second))),
            (first, Ok(None)) => Ok(Uniqueness::Unique(first)),
            (first, Err(limit)) => Err(Halt::Stopped(limit, Some(first))),
        }
    }

    /// Runs a question under its limits, and the session's switches and assumptions.
    pub(super) fn answer<T>(
        &mut self,
        limits: &Limits,
        question: impl FnOnce(&mut Self, &mut Budget) -> Result<T, Halt>,
    ) -> Outcome<T> {
        let (budget, problem) = (&mut Budget::new(limits), self.problem.clone());
        let conflict = |cause| Conflict::new(cause, |it| problem.name(it.index()).clone());
        self.apply_settings();
        let (limit, best) = match question(self, budget) {
            Ok(answer) => return Outcome::Solved(answer),
            Err(Halt::Explained(cause)) => return Outcome::Infeasible(conflict(cause)),
            Err(Halt::Stopped(limit, best)) => (limit, best),
            Err(Halt::Infeasible) => match self.backend.cause(budget) {
                Ok(cause) => return Outcome::Infeasible(conflict(cause)),
                Err(limit) => (limit, None),
            },
        };
        Outcome::Stopped(Stopped { limit, best, bound: budget.progress.bound, clues: None })
    }

    /// Runs a question that has an engine of its own, and gives `None` if there is no solution.
    pub(super) fn answer_with<T>(
        &mut self,
        limits: &Limits,
        question: impl FnOnce(&Problem, &mut Budget) -> Result<Option<T>, Limit>,
    ) -> Outcome<T> {
        self.answer(limits, |session, budget| {
            question(&session.problem, budget)?.ok_or(Halt::Infeasible)
        })
    }

    /// Makes the switches and the assumed cells the backend's assumptions. What changed last is
    /// likeliest to change again, and so goes on top, where that costs least.
    pub(super) fn apply_settings(&mut self) {
        let switches = self
            .switches
            .iter()
            .map(|(&index, &(is_on, time))| (time, Assumption::Switch(index, is_on)));
        let cells =
            self.suppositions().filter_map(|(time, it)| Some((time, it.assumption?))).collect_vec();
        self.backend
            .replace(switches.chain(cells).sorted_by_key(|it| it.0).map(|it| it.1).collect());
    }

    /// All that is assumed or excluded, each with its time.
    pub(super) fn suppositions(&self) -> impl Iterator<Item = (u64, Supposition)> {
        let assumed = self.assumed.iter().map(|(&var, &(value, time))| (time, var, value, false));
        let excluded = self.excluded.iter().map(|(&(var, value), &time)| (time, var, value, true));
        assumed.chain(excluded).map(|(time, var, value, is_excluded)| {
            let assumption = match var.unknown() {
                None => {
                    ((var.constant() == value) == is_excluded).then_some(Assumption::Impossible)
                }
                Some(unknown) if is_excluded => {
                    exclusion(unknown, self.problem.domains().of(unknown), value)
                }
                Some(unknown) => Some(Assumption::Within(unknown, (value, value))),
            };
            (time, Supposition { var, value, is_excluded, assumption })
        })
    }

    /// The unknowns' values in any solution.
    pub(super) fn first(&mut self, budget: &mut Budget) -> Result<Vec<i64>, Halt> {
        self.backend.find(Request::default(), budget)?.ok_or(Halt::Infeasible)
    }

    pub(super) fn solution(&self, values: Vec<i64>) -> Solution {
        self.problem.solution(values, 0)
    }

    /// Collects variables, and checks that they are the model's.
    pub(super) fn own(
        &self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        place: &str,
    ) -> Result<Vec<Var>, Error> {
        let cells: Vec<Var> = cells.into_iter().map(|cell| *cell.borrow()).collect();
        let ours = cells.iter().all(|&cell| self.problem.handles().owns(cell));
        ours.then_some(cells).ok_or_else(|| Fault::Foreign.at(place))
    }

    fn switch(&mut self, constraint: Constraint, is_on: bool) -> Result<(), Error> {
        if !self.problem.handles().owns_constraint(constraint) {
            return Err(Fault::Foreign.at("the switch"));
        }
        let place = || self.problem.name(constraint.index()).to_string();
        let switch = self.switches.get_mut(&constraint.index());
        self.clock += 1;
        *switch.ok_or_else(|| Error::NotSwitchable { place: place() })? = (is_on, self.clock);
        Ok(())
    }
}

impl fmt::Debug for Session<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let off = self.switches.iter().filter(|(_, (is_on, _))| !is_on);
        let assumed = self.assumed.iter().map(|(var, (value, _))| (var, value));
        f.debug_struct("Session")
            .field("off", &off.map(|(&index, _)| self.problem.constraint(index)).collect_vec())
            .field("assumed", &assumed.collect::<BTreeMap<_, _>>())
            .field("excluded", &self.excluded.keys())
            .finish_non_exhaustive()
    }
}

/// That an unknown lacks a value, unless it does anyway. A flow can take the loss of an end.
fn exclusion(unknown: usize, domain: &Values, value: i64) -> Option<Assumption> {
    domain.contains(value).then(|| match domain.difference(value).hull() {
        None => Assumption::Impossible,
        Some((low, high)) if value < low || high < value => {
            Assumption::Within(unknown, (low, high))
        }
        Some(_) => Assumption::Not(unknown, value),
    })
}

/// The unknowns among some cells, with their values in a solution.
pub(super) fn project(values: &[i64], cells: &[Var]) -> Vec<(usize, i64)> {
    let mut projected = Vec::with_capacity(cells.len());
    projected.extend(cells.iter().filter_map(|cell| cell.unknown()).map(|it| (it, values[it])));
    projected
}
