//! Variables, and the constraints on them.

use crate::domains::Domains;
use crate::handle::Issuer;
use crate::linear::{Linear, Linears};
use crate::name::Name;
use crate::{Constraint, Error, Grid, Solution, Term, Values, Var};

/// No value or sum goes beyond this, so the difference of any two fits in an `i64`.
pub(crate) const MAX_MAGNITUDE: i64 = (1 << 62) - 1;

/// Integer variables, and targets for their sums.
///
/// A model is a value: questions such as [`solve`](Self::solve) borrow it, and their answers own
/// their data. A clone shares the handles made so far.
#[derive(Debug, Default)]
pub struct Model {
    pub(crate) domains: Domains,
    pub(crate) sums: Vec<Sum>,
    /// The terms of each constraint.
    pub(crate) linears: Linears,
    pub(crate) handles: Issuer,
    /// The greatest absolute value in any domain.
    magnitude: u64,
    /// The first malformed domain.
    bad_domain: Option<Error>,
    /// The first malformed constraint, by index, since it may yet be named.
    bad_constraint: Option<(usize, Fault)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sum {
    pub(crate) name: Name,
    pub(crate) target: Values,
}

/// What is wrong with a list of terms.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    Foreign,
    Overflow,
}

impl Fault {
    pub(crate) fn at(self, place: impl ToString) -> Error {
        let place = place.to_string();
        match self {
            Self::Foreign => Error::Foreign { place },
            Self::Overflow => Error::Overflow { place },
        }
    }
}

impl Model {
    /// A model with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable that takes one value of `domain`.
    ///
    /// The domain must have a member, and lie within ±(2<sup>62</sup> − 1).
    #[inline(always)]
    pub fn var(&mut self, domain: impl Into<Values>) -> Var {
        let domain = domain.into();
        if let Some(given) = domain.single().and_then(|value| self.handles.given(value)) {
            return given;
        }
        let kind = self.domains.find(&domain).unwrap_or_else(|| self.new_kind(domain));
        self.domains.kind_of.push(kind);
        self.handles.unknown()
    }

    /// Adds a grid of variables that share a domain.
    pub fn grid(&mut self, rows: usize, cols: usize, domain: impl Into<Values>) -> Grid<Var> {
        let domain = domain.into();
        Grid::from_fn(rows, cols, |_, _| self.var(&domain))
    }

    /// Requires the terms to add up to a member of `target`.
    ///
    /// A term is a variable, or a weighted one such as `3 * x`. The absolute values of the terms
    /// must not be able to add up to 2<sup>62</sup>.
    pub fn sum(
        &mut self,
        terms: impl IntoIterator<Item: Into<Term>>,
        target: impl Into<Values>,
    ) -> Posted<'_> {
        let constraint = self.post(Name::Numbered(self.sums.len()), terms, target.into());
        Posted { model: self, constraint }
    }

    /// Gives each row of `cells` a target, from the top, and names them "row 1", "row 2", ….
    ///
    /// # Errors
    ///
    /// [`Error::TargetCount`] unless there is one target for each row. Nothing is added then.
    pub fn row_sums(
        &mut self,
        cells: &Grid<Var>,
        targets: impl IntoIterator<Item: Into<Values>>,
    ) -> Result<Vec<Constraint>, Error> {
        let targets = one_for_each("rows", cells.rows(), targets)?;
        // Columns nearly always follow.
        self.sums.reserve(cells.rows() + cells.cols());
        self.linears
            .reserve(cells.rows() + cells.cols(), 2 * self.domains.len().min(cells.iter().len()));
        Ok(targets.map(|(row, target)| self.post(Name::Row(row), cells.row(row), target)).collect())
    }

    /// Gives each column of `cells` a target, from the left, and names them "column 1", ….
    ///
    /// # Errors
    ///
    /// [`Error::TargetCount`] unless there is one target for each column. Nothing is added then.
    pub fn col_sums(
        &mut self,
        cells: &Grid<Var>,
        targets: impl IntoIterator<Item: Into<Values>>,
    ) -> Result<Vec<Constraint>, Error> {
        let targets = one_for_each("columns", cells.cols(), targets)?;
        Ok(targets.map(|(col, target)| self.post(Name::Col(col), cells.col(col), target)).collect())
    }

    /// What explanations call a constraint.
    ///
    /// # Panics
    ///
    /// If the constraint is from another model.
    pub fn name(&self, constraint: Constraint) -> String {
        assert!(self.handles.owns_constraint(constraint), "the constraint is from another model");
        self.sums[constraint.index()].name.to_string()
    }

    pub(crate) fn constraint(&self, index: usize) -> Constraint {
        self.handles.constraint(index)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let named = |(index, fault): (usize, Fault)| fault.at(&self.sums[index].name);
        self.bad_domain.clone().or(self.bad_constraint.map(named)).map_or(Ok(()), Err)
    }

    /// Checks that a sum cannot overflow.
    pub(crate) fn check_size(&self, linear: Linear) -> Result<(), Fault> {
        let constant = linear.constant;
        let fits = |size: u64| size.saturating_add(constant.unsigned_abs()) <= MAX_MAGNITUDE as u64;
        let at_a_glance = self.magnitude.saturating_mul(linear.unknowns.len() as u64);
        let size = |(unknown, weight): (usize, i64)| {
            weight.unsigned_abs().saturating_mul(magnitude(self.domains.of(unknown)))
        };
        let safe = !linear.is_weighted() && fits(at_a_glance)
            || fits(linear.terms().map(size).fold(0, u64::saturating_add));
        if safe { Ok(()) } else { Err(Fault::Overflow) }
    }

    /// The solution in which the unknowns have these values.
    pub(crate) fn solution(&self, values: Vec<i64>, objective: i64) -> Solution {
        Solution { values, objective, handles: self.handles.clone() }
    }

    fn post(
        &mut self,
        name: Name,
        terms: impl IntoIterator<Item: Into<Term>>,
        target: Values,
    ) -> Constraint {
        let index = self.sums.len();
        let pushed = self.linears.push(terms.into_iter().map(Into::into), &self.handles);
        if let Err(fault) = pushed.and_then(|()| self.check_size(self.linears.get(index))) {
            self.bad_constraint.get_or_insert((index, fault));
        }
        self.sums.push(Sum { name, target });
        self.handles.new_constraint()
    }

    #[cold]
    fn new_kind(&mut self, domain: Values) -> u32 {
        let var = self.handles.var_count();
        if domain.is_empty() {
            self.bad_domain.get_or_insert(Error::EmptyDomain { var });
        } else if magnitude(&domain) > MAX_MAGNITUDE as u64 {
            self.bad_domain.get_or_insert(Fault::Overflow.at(format!("variable {}", var + 1)));
        }
        self.magnitude = self.magnitude.max(magnitude(&domain));
        self.domains.insert(domain)
    }
}

impl Clone for Model {
    fn clone(&self) -> Self {
        Self {
            domains: self.domains.clone(),
            sums: self.sums.clone(),
            linears: self.linears.clone(),
            handles: self.handles.fork(),
            magnitude: self.magnitude,
            bad_domain: self.bad_domain.clone(),
            bad_constraint: self.bad_constraint,
        }
    }
}

/// A constraint that was just added to a model, ready to be named.
#[derive(Debug)]
pub struct Posted<'a> {
    model: &'a mut Model,
    constraint: Constraint,
}

impl Posted<'_> {
    /// Sets what explanations call the constraint.
    pub fn named(self, name: impl Into<String>) -> Self {
        self.model.sums[self.constraint.index()].name = Name::Given(name.into().into());
        self
    }

    /// A handle to the constraint.
    pub fn id(self) -> Constraint {
        self.constraint
    }
}

fn magnitude(domain: &Values) -> u64 {
    domain.hull().map_or(0, |(low, high)| low.unsigned_abs().max(high.unsigned_abs()))
}

/// Numbers the targets, reading at most one too many so that an endless iterator is no hang.
fn one_for_each(
    kind: &'static str,
    lines: usize,
    targets: impl IntoIterator<Item: Into<Values>>,
) -> Result<impl Iterator<Item = (usize, Values)>, Error> {
    let targets: Vec<Values> = targets.into_iter().take(lines + 1).map(Into::into).collect();
    if targets.len() != lines {
        return Err(Error::TargetCount { kind, lines, targets: targets.len() });
    }
    Ok(targets.into_iter().enumerate())
}
