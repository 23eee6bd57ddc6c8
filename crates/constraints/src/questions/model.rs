//! What can be asked of a model. Each question is a [`Session`] of its own.

use std::borrow::Borrow;
use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use flowcore::Network;
use itertools::Itertools;

use super::session::Session;
use super::steps::Steps;
use crate::base::{
    Constraint, Error, Fact, Level, Limits, Outcome, Solution, Stopped, Term, Uniqueness, Values,
    Var,
};
use crate::engines::{Engine, engine_for, network_of};
use crate::model::Model;

/// # Questions
///
/// One *solve* is a maximum flow if the [`engine`](Self::engine) is flow and no target or domain
/// has gaps, and otherwise a search that may take exponential time.
impl Model {
    /// Finds a solution, in one solve.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model.
    pub fn solve(&self, limits: &Limits) -> Result<Outcome, Error> {
        self.session([])?.solve(limits)
    }

    /// Finds a solution in which the terms add up to as little as possible.
    ///
    /// A flow model takes one minimum-cost flow. Search takes, as a rule, a number of solves that
    /// is logarithmic in the objective's range.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`] or [`Error::Overflow`] for
    /// the terms.
    pub fn minimize(
        &self,
        terms: impl IntoIterator<Item: Into<Term>>,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        self.session([])?.minimize(terms, limits)
    }

    /// Finds a solution in which the terms add up to as much as possible, at the cost of
    /// [`minimize`](Self::minimize).
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`] or [`Error::Overflow`] for
    /// the terms.
    pub fn maximize(
        &self,
        terms: impl IntoIterator<Item: Into<Term>>,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        self.session([])?.maximize(terms, limits)
    }

    /// Says whether all solutions agree on these cells, in about two solves.
    ///
    /// ```
    /// use constraints::{Limits, Model, Outcome, Uniqueness};
    ///
    /// let mut model = Model::new();
    /// let cells = model.grid(2, 2, 0..=1);
    /// model.row_sums(&cells, [2, 1])?;
    /// model.col_sums(&cells, [2, 1])?;
    /// match model.uniqueness(&cells, &Limits::none())? {
    ///     Outcome::Solved(Uniqueness::Unique(only)) => println!("{}", only.grid(&cells)),
    ///     other => panic!("not a proper puzzle: {other:?}"),
    /// }
    /// # Ok::<(), constraints::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn uniqueness(
        &self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<Uniqueness>, Error> {
        self.session([])?.uniqueness(cells, limits)
    }

    /// Lists one solution for each way to fill these cells, in about two solves each.
    ///
    /// The limits cover the whole list. If one is reached, the last item is an `Err`.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn solutions<'a, C: IntoIterator<Item: Borrow<Var>>>(
        &'a self,
        cells: C,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Result<Solution, Stopped>> + Send + use<'a, C>, Error> {
        Session::list(self.session([])?, cells, limits)
    }

    /// The values that each of these cells takes in some solution. A cell with one is a hint.
    ///
    /// In a flow without gaps, that takes one solve for all the cells with two values, and two for
    /// each of the others. Otherwise it takes up to one for each value of each cell.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn possible_values(
        &self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<HashMap<Var, Values>>, Error> {
        self.session([])?.possible_values(cells, limits)
    }

    /// The least and the greatest value that each of these cells takes in some solution.
    ///
    /// In a flow without gaps, that costs as much as [`possible_values`](Self::possible_values).
    /// Otherwise the solves for each cell grow with the logarithm of its domain's width.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let cells = model.grid(2, 2, 0..=100);
    /// model.row_sums(&cells, [70, 30])?;
    /// model.col_sums(&cells, [60, 40])?;
    /// let ranges = model.ranges(&cells, &Limits::none())?.into_result()?;
    /// assert_eq!(ranges[&cells[(0, 0)]], 30..=60);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn ranges(
        &self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<HashMap<Var, RangeInclusive<i64>>>, Error> {
        self.session([])?.ranges(cells, limits)
    }

    /// Finds a solution, or else a set of constraints that conflict and from which none can be
    /// dropped, as [`Cause::Irreducible`](crate::Cause::Irreducible). It takes up to one solve for
    /// each constraint.
    ///
    /// The set is drawn from the constraints with a name, which rows and columns have. The others
    /// are the rules of the game, and are blamed only if they conflict on their own.
    ///
    /// ```
    /// use constraints::{Limits, Model, Outcome};
    ///
    /// let mut model = Model::new();
    /// let [x, y, z] = [(); 3].map(|()| model.var(1..=9));
    /// model.all_different([x, y, z]);
    /// model.sum([x, y], 3).named("the 3");
    /// model.sum([x, z], 4..).named("the 4");
    /// model.sum([y, z], 3).named("the other 3");
    ///
    /// let Outcome::Infeasible(why) = model.explain(&Limits::none())? else { panic!() };
    /// assert_eq!(why.to_string(), "the 3 and the other 3 cannot hold together");
    /// # Ok::<(), constraints::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model.
    pub fn explain(&self, limits: &Limits) -> Result<Outcome, Error> {
        Session::explain_model(self.problem()?, limits)
    }

    /// Drops clues, in an order drawn from the seed, for as long as the solution stays unique on
    /// these cells. Returns the clues that are left, none of which can go.
    ///
    /// If all the clues together allow several solutions, it returns two. It takes up to one solve
    /// for each clue, and the same seed gives the same clues on every machine. If a limit stops it,
    /// [`Stopped::clues`] has those that were left by then.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn thin(
        &self,
        clues: impl IntoIterator<Item = Constraint>,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        seed: u64,
        limits: &Limits,
    ) -> Result<Outcome<Uniqueness<Vec<Constraint>>>, Error> {
        let alone = clues.into_iter().sorted().map(|clue| [clue]);
        self.thin_groups(alone, cells, Level::Expert, seed, limits)
    }

    /// As [`thin`](Self::thin), but the clues of a group stay or go together, and only for as long as
    /// [`steps`](Self::steps) up to the `ceiling` still settle the cells. A clue that is in several
    /// groups counts for the first.
    ///
    /// [`Level::Expert`] is no ceiling at all. If all the clues together need more than the ceiling,
    /// all are kept; [`left_open`](Self::left_open) tells whether they do. A chain's length depends a little on the order of the work, so now and then
    /// what is thinned to [`Level::Medium`] is graded as hard.
    ///
    /// ```
    /// use constraints::{Grid, Level, Limits, Model, Symmetry, Uniqueness};
    ///
    /// let mut model = Model::new();
    /// let cells = model.grid(4, 4, 1..=4);
    /// cells.lines().for_each(|line| _ = model.all_different(line));
    /// let answer = model.random_solution(7, &Limits::none())?.into_result()?;
    /// let clues = cells.map(|cell| Some(model.require(cell.is(answer[cell])).id()));
    ///
    /// let groups = Symmetry::HalfTurn.orbits(&clues);
    /// let thinned = model.thin_groups(groups, &cells, Level::Easy, 7, &Limits::none())?;
    /// let Uniqueness::Unique(kept) = thinned.into_result()? else { panic!() };
    /// assert!(kept.len() < 16 && kept.len() % 2 == 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn thin_groups(
        &self,
        groups: impl IntoIterator<Item: IntoIterator<Item = Constraint>>,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        ceiling: Level,
        seed: u64,
        limits: &Limits,
    ) -> Result<Outcome<Uniqueness<Vec<Constraint>>>, Error> {
        let mut seen = BTreeSet::new();
        let indices = |group: Vec<Constraint>| {
            group.into_iter().filter(|&it| seen.insert(it)).map(Constraint::index).collect_vec()
        };
        let groups = groups.into_iter().map(Vec::from_iter).map(indices);
        let groups = groups.filter(|group| !group.is_empty()).collect();
        self.session(seen)?.thin(groups, cells, (ceiling, seed), limits)
    }

    /// Solves as a person would, with the easiest [`Step`](crate::Step) each time. It ends when each of
    /// these cells is settled, unless solutions differ there.
    ///
    /// What one constraint shows comes first, then what several show together, then a supposition
    /// that fails, and last a search. Constraints that share a name count as one. Variables other than
    /// the cells are only helpers, and no step speaks of them.
    ///
    /// It takes one solve to start. The limits cover the whole path. If one is reached on the way, the
    /// last item is an `Err`.
    ///
    /// ```
    /// use constraints::{Grade, Level, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let cells = model.grid(2, 2, 0..=1);
    /// model.row_sums(&cells, [2, 1])?;
    /// model.col_sums(&cells, [2, 1])?;
    /// let steps = model.steps(&cells, &Limits::none())?.into_result()?;
    /// let steps = steps.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!((model.name(steps[0].constraints[0]), steps[0].moves.len()), ("row 1".into(), 2));
    /// assert_eq!(Grade::of(&steps).level, Level::Easy);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn steps(
        &self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<Steps<'_>>, Error> {
        self.session([])?.steps(cells, limits)
    }

    /// Those of these cells that [`steps`](Self::steps) up to a `ceiling` do not settle, each with the
    /// values that it has left. If there are none, the puzzle is proper and no harder than that. It leaves
    /// out [`Method::Cases`](crate::Method::Cases), so the steps themselves may get further.
    ///
    /// It is far quicker than the steps, unless the ceiling is [`Level::Expert`], which makes it
    /// [`possible_values`](Self::possible_values). A setter can change a puzzle wherever it stays open.
    ///
    /// ```
    /// use constraints::{Level, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(1..=9));
    /// model.require(x.is(3));
    /// let open = model.left_open([x, y], Level::Easy, &Limits::none())?.into_result()?;
    /// assert!(open.iter().map(|fact| fact.cell).eq([y]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn left_open(
        &self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        ceiling: Level,
        limits: &Limits,
    ) -> Result<Outcome<Vec<Fact>>, Error> {
        self.session([])?.left_open(cells, ceiling, limits)
    }

    /// Finds a solution that depends on a seed. Seeds give well spread solutions, though not each with
    /// the same chance: [`sampler`](Self::sampler) does that, on models that can be counted.
    ///
    /// A search takes one solve, and heads for random values in a random order. A flow takes up to 257.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let cells = model.grid(1, 20, 1..=20);
    /// model.all_different(&cells);
    /// let draw = |seed| model.random_solution(seed, &Limits::none());
    /// assert_ne!(draw(1)?.into_result()?.grid(&cells), draw(2)?.into_result()?.grid(&cells));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model.
    pub fn random_solution(&self, seed: u64, limits: &Limits) -> Result<Outcome, Error> {
        self.session([])?.random_solution(seed, limits)
    }

    /// Starts a [`Session`] in which these constraints can be switched off. All start switched on.
    /// Nothing is built until the first question.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn session(
        &self,
        switchable: impl IntoIterator<Item = Constraint>,
    ) -> Result<Session<'_>, Error> {
        Session::new(self.problem()?, switchable)
    }

    /// Which engine answers questions about the model, and if not flow, why not. A flow model
    /// stays one under any objective. Takes time about linear in the terms.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model.
    pub fn engine(&self) -> Result<Engine, Error> {
        self.problem().map(engine_for)
    }

    /// The model's flow network, with a labelled node for each sum and an edge for each variable
    /// that has a choice.
    ///
    /// A unit of flow raises a variable from its least value by the step that all domains share.
    /// Gaps in targets and domains do not show, and a sum that cannot meet its target gets empty
    /// bounds. Takes time about linear in the terms.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::NotFlow`].
    pub fn network(&self) -> Result<Network, Error> {
        network_of(self.problem()?)
    }
}
