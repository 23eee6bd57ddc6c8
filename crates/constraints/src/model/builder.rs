//! A model, its variables, and the way in for every constraint.

use std::borrow::Borrow;
use std::sync::Arc;

use itertools::Either;

use super::problem::{Body, Entry, Problem};
use crate::base::{
    Condition, Constraint, Edges, Error, Fault, Grid, MAX_MAGNITUDE, Name, Operand, Parts, Target,
    Term, Values, Var,
};
use crate::kinds::{Kind, LoneSum, Measure, Measured, Truth};

/// Integer variables, and constraints on them.
///
/// A model is a value: questions such as [`solve`](Self::solve) borrow it, and their answers own
/// their data. A clone shares the handles made so far.
///
/// Adding a constraint takes time about linear in its size, and panics if the model would then have
/// 2<sup>29</sup>. A malformed one is reported by the next question.
#[derive(Debug, Default)]
pub struct Model {
    pub(super) problem: Problem,
    /// The first malformed domain.
    bad_domain: Option<Error>,
    /// The first malformed constraint, by index, since it may yet be named.
    bad_constraint: Option<(usize, Fault)>,
    /// The last graph that was checked. A puzzle may name one for each of its clues.
    pub(super) last_graph: Option<Arc<Parts>>,
}

impl Model {
    /// A model with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable that takes one value of `domain`.
    ///
    /// The domain must have a member, and lie within ±(2<sup>62</sup> − 1). So it cannot be `None`
    /// or an open range, which have no limit: for a cell that may have a clue, write
    /// `model.var(clue.map_or(1..=9, |clue| clue..=clue))`.
    ///
    /// # Panics
    ///
    /// If the model would have 2<sup>29</sup> variables or more.
    #[inline(always)]
    pub fn var(&mut self, domain: impl Into<Values>) -> Var {
        let domain = domain.into();
        if let Some(given) = domain.single().and_then(|value| self.problem.handles.given(value)) {
            return given;
        }
        let class = self.problem.domains.find(&domain).unwrap_or_else(|| self.new_domain(domain));
        self.problem.domains.push(class);
        self.problem.handles.unknowns(1)(0)
    }

    /// Adds a grid of variables that share a domain.
    ///
    /// # Panics
    ///
    /// If the model would have 2<sup>29</sup> variables or more.
    pub fn grid(&mut self, rows: usize, cols: usize, domain: impl Into<Values>) -> Grid<Var> {
        let domain = domain.into();
        if domain.single().is_some() || rows == 0 || cols == 0 {
            return Grid::from_fn(rows, cols, |_, _| self.var(&domain));
        }
        let class = self.problem.domains.find(&domain).unwrap_or_else(|| self.new_domain(domain));
        let count = rows.saturating_mul(cols);
        let nth = self.problem.handles.unknowns(count);
        self.problem.domains.extend(class, count);
        Grid::from_fn(rows, cols, |row, col| nth(row * cols + col))
    }

    /// Adds a grid of variables that share a domain, but for those that are given.
    ///
    /// A given that is not in the domain is a mistake, which the next question reports.
    ///
    /// ```
    /// # let mut model = constraints::Model::new();
    /// let givens = constraints::Grid::from_rows([[Some(1), None], [None, None]])?;
    /// let cells = model.grid_with(&givens, 1..=2);
    /// # Ok::<(), constraints::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the model would have 2<sup>29</sup> variables or more.
    pub fn grid_with(
        &mut self,
        givens: &Grid<Option<i64>>,
        domain: impl Into<Values>,
    ) -> Grid<Var> {
        let domain = domain.into();
        if let Some(((row, col), given)) = givens.given().find(|it| !domain.contains(*it.1)) {
            let fault = Fault::Malformed(format!("it is {given}, but its domain is {domain}"));
            let place = format!("the given at row {}, column {}", row + 1, col + 1);
            self.bad_domain.get_or_insert(fault.at(place));
        }
        givens.map(|given| self.var(given.map_or_else(|| domain.clone(), Values::from)))
    }

    /// Adds a variable for each edge between two cells of a grid, for a line through the cells.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let line = model.edges_between(2, 3, 0..=1);
    /// model.single_loop(&line);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the model would have 2<sup>29</sup> variables or more.
    pub fn edges_between(
        &mut self,
        rows: usize,
        cols: usize,
        domain: impl Into<Values>,
    ) -> Edges<Var> {
        let domain = domain.into();
        Edges::from_fn(rows, cols, |_, _| self.var(&domain))
    }

    /// Adds a variable of 0 or 1 for each side of each cell of a grid, for a line around the cells.
    ///
    /// These are the [edges between](Self::edges_between) the corners, of which there are a row and a column more.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let fence = model.edges_around(2, 2);
    /// model.single_loop(&fence);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "13");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the model would have 2<sup>29</sup> variables or more.
    pub fn edges_around(&mut self, rows: usize, cols: usize) -> Edges<Var> {
        self.edges_between(rows.saturating_add(1), cols.saturating_add(1), 0..=1)
    }

    /// The constraints that are required, in the order that they were added.
    ///
    /// ```
    /// use constraints::Model;
    ///
    /// let mut model = Model::new();
    /// let x = model.var(1..=9);
    /// let clue = model.require(x.is(3)).id();
    /// assert!(model.constraints().eq([clue]));
    /// ```
    pub fn constraints(&self) -> impl DoubleEndedIterator<Item = Constraint> {
        let required =
            (0..self.problem.entries.len()).filter(|&it| !self.problem.is_definition(it));
        required.map(|index| self.problem.constraint(index))
    }

    /// What explanations call a constraint.
    ///
    /// # Panics
    ///
    /// If the constraint is from another model.
    pub fn name(&self, constraint: Constraint) -> String {
        self.problem.name_of(constraint)
    }

    /// The values that a variable was made with.
    ///
    /// ```
    /// use constraints::{Model, Values};
    ///
    /// let mut model = Model::new();
    /// let x = model.var([4, 7]);
    /// model.require(x.is(4));
    /// assert_eq!(model.domain_of(x), Values::from([4, 7]));
    /// ```
    ///
    /// # Panics
    ///
    /// If the variable is from another model.
    pub fn domain_of(&self, var: impl Borrow<Var>) -> Values {
        let var = *var.borrow();
        assert!(self.problem.handles.owns(var), "the variable is from another model");
        self.problem.domain_of(var)
    }

    /// Gives a constraint another name, as [`Posted::named`] does for one that was just added.
    ///
    /// ```
    /// use constraints::Model;
    ///
    /// let mut model = Model::new();
    /// let x = model.var(1..=9);
    /// let clue = model.require(x.is(3)).id();
    /// model.rename(clue, "the 3");
    /// assert_eq!(model.name(clue), "the 3");
    /// ```
    ///
    /// # Panics
    ///
    /// If the constraint is from another model.
    pub fn rename(&mut self, constraint: Constraint, name: impl Into<String>) {
        assert!(
            self.problem.handles.owns_constraint(constraint),
            "the constraint is from another model"
        );
        Posted { model: self, constraint }.named(name);
    }

    /// What engines see of the model, unless there was a mistake in building it.
    pub(crate) fn problem(&self) -> Result<&Problem, Error> {
        let named = |(index, fault): (usize, Fault)| fault.at(self.problem.name(index));
        self.bad_domain
            .clone()
            .or(self.bad_constraint.clone().map(named))
            .map_or(Ok(&self.problem), Err)
    }

    /// A problem with all that `add` adds to it, and what `add` returns.
    pub(crate) fn extend<T>(
        old: &Problem,
        add: impl FnOnce(&mut Self) -> T,
    ) -> Result<(Problem, T), Error> {
        let problem = Problem { handles: old.handles.fork(), ..old.clone() };
        let mut model = Self { problem, ..Self::default() };
        let result = add(&mut model);
        if !model.problem()?.handles.descends_from(&old.handles) {
            return Err(Fault::Foreign.at("the session"));
        }
        Ok((model.problem, result))
    }

    #[cold]
    fn new_domain(&mut self, domain: Values) -> u32 {
        let var = self.problem.handles.var_count();
        if domain.is_empty() {
            self.bad_domain.get_or_insert(Error::EmptyDomain { var });
        } else if domain.magnitude() > MAX_MAGNITUDE as u64 {
            let is_open = domain.contains(i64::MIN) || domain.contains(i64::MAX);
            let place = format!("variable {}", var + 1);
            self.bad_domain.get_or_insert(Error::Overflow { place, is_open });
        }
        self.problem.domains.insert(domain)
    }
}

impl Clone for Model {
    fn clone(&self) -> Self {
        let problem = Problem { handles: self.problem.handles.fork(), ..self.problem.clone() };
        let (bad_domain, bad_constraint) = (self.bad_domain.clone(), self.bad_constraint.clone());
        Self { problem, bad_domain, bad_constraint, last_graph: None }
    }
}

/// What the calls that add constraints share.
impl Model {
    /// Collects the cells of the next constraint, and checks that they are this model's.
    pub(super) fn own(&mut self, cells: impl IntoIterator<Item: Borrow<Var>>) -> Vec<Var> {
        let cells: Vec<Var> = cells.into_iter().map(|cell| *cell.borrow()).collect();
        self.check(cells.iter().copied());
        cells
    }

    /// As [`own`](Self::own), for a constraint that has no meaning without cells.
    pub(super) fn own_some(&mut self, cells: impl IntoIterator<Item: Borrow<Var>>) -> Vec<Var> {
        let cells = self.own(cells);
        if cells.is_empty() {
            self.refuse("it has no cells, and needs at least one");
        }
        cells
    }

    pub(super) fn operand(&mut self, operand: impl Into<Operand>) -> Var {
        match operand.into().0 {
            Either::Left(var) => self.own([var])[0],
            Either::Right(number) => {
                if number.unsigned_abs() > MAX_MAGNITUDE as u64 {
                    self.note_fault(Fault::Overflow);
                }
                self.var(number.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE))
            }
        }
    }

    pub(super) fn target(&mut self, target: impl Into<Target>) -> Target {
        let target = target.into();
        self.check(target.var().into_iter());
        target
    }

    pub(super) fn check(&mut self, mut cells: impl Iterator<Item = Var>) {
        if !cells.all(|cell| self.problem.handles.owns(cell)) {
            self.note_fault(Fault::Foreign);
        }
    }

    /// A cell's domain, or any if the cell is another model's.
    pub(super) fn domain(&self, cell: Var) -> Values {
        if self.problem.handles.owns(cell) { self.problem.domain_of(cell) } else { 0.into() }
    }

    pub(super) fn post(&mut self, kind: impl Kind + 'static) -> Posted<'_> {
        self.post_body(std::iter::empty(), Body::Other(Arc::new(kind)))
    }

    pub(super) fn post_measure(
        &mut self,
        measure: impl Measure + 'static,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let target = self.target(target);
        self.post(Measured(measure, target))
    }

    pub(super) fn post_body(
        &mut self,
        terms: impl Iterator<Item = Term>,
        body: Body,
    ) -> Posted<'_> {
        let name = Name::Numbered(self.problem.entries.len() - self.problem.indicators);
        let constraint = self.push(name, terms, body);
        Posted { model: self, constraint }
    }

    pub(super) fn push(
        &mut self,
        name: Name,
        terms: impl Iterator<Item = Term>,
        body: Body,
    ) -> Constraint {
        let problem = &mut self.problem;
        let pushed = problem.linears.push(terms, &problem.handles);
        let index = problem.entries.len();
        if let Err(fault) = pushed.and_then(|()| problem.check_size(problem.linears.get(index))) {
            self.note_fault(fault);
        }
        self.problem.entries.push(Entry { name, body });
        self.problem.handles.new_constraint()
    }

    /// Notes what is wrong with the next constraint.
    pub(super) fn note_fault(&mut self, fault: Fault) {
        self.bad_constraint.get_or_insert((self.problem.entries.len(), fault));
    }

    pub(super) fn refuse(&mut self, reason: impl Into<String>) {
        self.note_fault(Fault::Malformed(reason.into()));
    }
}

/// A constraint that was just added to a model, ready to be named or given a condition.
#[derive(Debug)]
pub struct Posted<'a> {
    model: &'a mut Model,
    constraint: Constraint,
}

impl Posted<'_> {
    /// Sets what explanations call the constraint.
    pub fn named(self, name: impl Into<String>) -> Self {
        self.model.problem.entries[self.constraint.index()].name = Name::Given(name.into().into());
        self
    }

    /// Makes the constraint apply only when a condition holds. Several conditions must all hold.
    ///
    /// ```
    /// # let mut model = constraints::Model::new();
    /// let stars = model.grid(5, 5, 0..=1);
    /// for (at, star) in stars.indexed() {
    ///     model.sum(stars.neighbours(at), 0).when(star.is(1));
    /// }
    /// ```
    pub fn when(self, condition: impl Into<Condition>) -> Self {
        let (constraint, condition) = (self.constraint.index(), condition.into());
        if !condition.cells().all(|cell| self.model.problem.handles.owns(cell)) {
            self.model.bad_constraint.get_or_insert((constraint, Fault::Foreign));
        }
        self.model.problem.conditions.push((constraint, condition));
        self
    }

    /// The same as [`when(var.is(value))`](Self::when).
    pub fn only_if(self, var: impl Borrow<Var>, value: i64) -> Self {
        self.when(var.borrow().is(value))
    }

    /// Requires the constraint no longer, and gives the condition that it holds. One with conditions
    /// of its own holds wherever those do not. Explanations and steps never cite it, so give a name to
    /// the constraint that uses the condition.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let dice = model.grid(1, 2, 1..=6);
    /// let (seven, apart) = (model.sum(&dice, 7).truth(), model.all_different(&dice).truth());
    /// model.require(seven | !apart);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "12");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn truth(self) -> Condition {
        let (cell, index) = (self.model.var(0..=1), self.constraint.index());
        let Problem { entries, linears, conditions, .. } = &mut self.model.problem;
        let kind: Arc<dyn Kind> = match &entries[index].body {
            Body::Sum(target) => Arc::new(LoneSum(linears.take_last(), target.clone())),
            Body::Required(condition) => Arc::new(condition.clone()),
            Body::Other(kind) => Arc::clone(kind),
        };
        entries[index].body = Body::Other(Arc::new(Truth { cell, kind }));
        let own = conditions.drain(conditions.partition_point(|it| it.0 < index)..);
        own.fold(cell.is(1), |truth, (_, condition)| condition.implies(truth))
    }

    /// A handle to the constraint.
    pub fn id(self) -> Constraint {
        self.constraint
    }
}
