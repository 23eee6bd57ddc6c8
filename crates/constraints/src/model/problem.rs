//! A model as plain data, with a read-only view for the engines. Constraints go by index.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use crate::base::{
    Condition, Constraint, Domains, Fault, IS_CHECKED, Issuer, Linear, Linears, MAX_MAGNITUDE,
    Name, Solution, Span, Term, Values, Var, term_reach,
};
use crate::kinds::{Assignment, Kind, Sum};

#[derive(Clone, Debug, Default)]
pub(crate) struct Problem {
    pub(super) domains: Domains,
    pub(super) entries: Vec<Entry>,
    /// How many of the entries the user did not add, since they only count a condition.
    pub(super) indicators: usize,
    /// By ascending index, the conditions under which constraints apply.
    pub(super) conditions: Vec<(usize, Condition)>,
    /// The terms of each constraint, of which only sums have any.
    pub(super) linears: Linears,
    pub(super) handles: Issuer,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) name: Name,
    pub(super) body: Body,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    /// The target of a sum. Sums are so common that they take no allocation each.
    Sum(Values),
    /// Nor do conditions take one of their own.
    Required(Condition),
    Other(Arc<dyn Kind>),
}

impl Problem {
    pub(crate) fn domains(&self) -> &Domains {
        &self.domains
    }

    pub(crate) fn domain_of(&self, var: Var) -> Values {
        var.unknown()
            .map_or_else(|| var.constant().into(), |unknown| self.domains.of(unknown).into())
    }

    pub(crate) fn handles(&self) -> &Issuer {
        &self.handles
    }

    pub(crate) fn constraint_count(&self) -> usize {
        self.entries.len()
    }

    /// The number of unknowns in all the sums together.
    pub(crate) fn term_count(&self) -> usize {
        self.linears.term_count()
    }

    pub(crate) fn constraint(&self, index: usize) -> Constraint {
        self.handles.constraint(index)
    }

    pub(crate) fn name(&self, index: usize) -> &Name {
        &self.entries[index].name
    }

    /// Whether a constraint only gives a variable its meaning, as that of a truth does.
    pub(crate) fn is_definition(&self, index: usize) -> bool {
        self.with_kind(index, |kind| kind.is_definition())
    }

    pub(crate) fn name_of(&self, constraint: Constraint) -> String {
        assert!(self.handles.owns_constraint(constraint), "the constraint is from another model");
        self.name(constraint.index()).to_string()
    }

    /// Reads a constraint, without its conditions.
    pub(crate) fn with_kind<T>(&self, index: usize, read: impl FnOnce(&dyn Kind) -> T) -> T {
        match &self.entries[index].body {
            Body::Sum(target) => {
                read(&Sum { linear: self.linears.get(index), target: Cow::Borrowed(target) })
            }
            Body::Required(condition) => read(condition),
            Body::Other(kind) => read(&**kind),
        }
    }

    /// A constraint's terms and target, if it is a sum.
    #[inline]
    pub(crate) fn sum(&self, index: usize) -> Option<(Linear<'_>, &Values)> {
        let Body::Sum(target) = &self.entries.get(index)?.body else { return None };
        Some((self.linears.get(index), target))
    }

    /// The constraints that are sums, each with its index.
    pub(crate) fn sums(&self) -> impl Iterator<Item = (usize, Linear<'_>, &Values)> + Clone {
        (0..self.entries.len()).filter_map(|index| self.sum(index).map(|it| (index, it.0, it.1)))
    }

    /// Those of the sums that have no condition.
    pub(crate) fn plain_sums(&self) -> impl Iterator<Item = (usize, Linear<'_>, &Values)> {
        self.sums().filter(|sum| self.conditions_of(sum.0).next().is_none())
    }

    /// Every condition, with the index of the constraint that it is on.
    pub(crate) fn conditions(&self) -> &[(usize, Condition)] {
        &self.conditions
    }

    pub(crate) fn conditions_of(&self, index: usize) -> impl Iterator<Item = &Condition> {
        let rest = &self.conditions[self.conditions.partition_point(|it| it.0 < index)..];
        rest.iter().take_while(move |it| it.0 == index).map(|it| &it.1)
    }

    /// The unknowns of a constraint and of its conditions.
    pub(crate) fn scope(&self, index: usize) -> Vec<usize> {
        let mut scope = self.with_kind(index, |kind| kind.scope());
        scope.extend(self.conditions_of(index).flat_map(Kind::scope));
        scope
    }

    /// Whether a constraint holds, or does not apply, when the unknowns have these values.
    pub(crate) fn holds(&self, index: usize, values: &[i64]) -> bool {
        let value_of = |unknown| values[unknown];
        let values = Assignment(&value_of);
        !self.conditions_of(index).all(|condition| condition.holds(values))
            || self.with_kind(index, |kind| kind.holds(values))
    }

    /// In debug builds and tests, panics unless the values solve the constraints that are on.
    pub(crate) fn debug_check(&self, values: &[i64], is_on: impl Fn(usize) -> bool) {
        if IS_CHECKED {
            let is_allowed = |(unknown, &value)| self.domains.of(unknown).contains(value);
            assert!(values.iter().enumerate().all(is_allowed), "a solution leaves a domain");
            for index in (0..self.entries.len()).filter(|&index| is_on(index)) {
                assert!(self.holds(index, values), "a solution breaks {}", self.name(index));
            }
        }
    }

    /// The least and the most that a sum can add up to, taking each term on its own.
    pub(crate) fn reach(&self, linear: Linear) -> Span {
        linear.terms().fold((linear.constant, linear.constant), |sum, (unknown, weight)| {
            let (low, high) =
                term_reach(weight, self.domains.of(unknown).hull().unwrap_or_default());
            (sum.0 + low, sum.1 + high)
        })
    }

    /// The solution in which the unknowns have these values.
    pub(crate) fn solution(&self, values: Vec<i64>, objective: i64) -> Solution {
        Solution { values, objective, handles: self.handles.clone() }
    }

    /// The problem of just these constraints, in which each unknown that is `fixed` has that value.
    pub(crate) fn part(&self, constraints: &[usize], fixed: impl Fn(usize) -> Option<i64>) -> Self {
        let domains = self.domains_with(|unknown| fixed(unknown).map(Values::from));
        let mut part = Self { domains, handles: self.handles.clone(), ..Self::default() };
        for (new, &index) in constraints.iter().enumerate() {
            part.entries.push(self.entries[index].clone());
            part.linears.push_copy(self.linears.get(index));
            part.conditions.extend(self.conditions_of(index).map(|it| (new, it.clone())));
        }
        part
    }

    /// The same problem with other domains for some unknowns, and other targets for some sums.
    pub(crate) fn narrowed(
        &self,
        domains: &BTreeMap<usize, Values>,
        targets: BTreeMap<usize, Values>,
    ) -> Self {
        let mut narrowed = self.clone();
        narrowed.domains = self.domains_with(|unknown| domains.get(&unknown).cloned());
        targets.into_iter().for_each(|(index, it)| narrowed.entries[index].body = Body::Sum(it));
        narrowed
    }

    fn domains_with(&self, other: impl Fn(usize) -> Option<Values>) -> Domains {
        let mut domains = Domains::default();
        for unknown in 0..self.domains.len() {
            let domain = other(unknown).unwrap_or_else(|| self.domains.of(unknown).clone());
            let class = domains.find(&domain).unwrap_or_else(|| domains.insert(domain));
            domains.push(class);
        }
        domains
    }

    /// Whether any domain or any sum's target has a gap.
    pub(crate) fn has_gaps(&self) -> bool {
        self.domains.distinct().iter().chain(self.sums().map(|sum| sum.2)).any(Values::has_gaps)
    }

    /// A sum that a question names, as the only one in a list.
    pub(crate) fn lone_sum(&self, terms: impl Iterator<Item = Term>) -> Result<Linears, Fault> {
        let mut sum = Linears::default();
        sum.reserve(1, self.domains.len());
        sum.push(terms, &self.handles)?;
        self.check_size(sum.get(0)).map(|()| sum)
    }

    /// Checks that a sum cannot overflow.
    pub(super) fn check_size(&self, linear: Linear) -> Result<(), Fault> {
        let constant = linear.constant;
        let fits = |size: u64| size.saturating_add(constant.unsigned_abs()) <= MAX_MAGNITUDE as u64;
        let at_a_glance = self.domains.magnitude().saturating_mul(linear.unknowns.len() as u64);
        let size = |(unknown, weight): (usize, i64)| {
            weight.unsigned_abs().saturating_mul(self.domains.of(unknown).magnitude().max(1))
        };
        let safe = !linear.is_weighted() && fits(at_a_glance)
            || fits(linear.terms().map(size).fold(0, u64::saturating_add));
        if safe { Ok(()) } else { Err(Fault::Overflow) }
    }
}

/// A model's own problem, or one that a session has added to. Cloning is cheap.
#[derive(Clone)]
pub(crate) enum Held<'a> {
    Borrowed(&'a Problem),
    Extended(Arc<Problem>),
}

impl Deref for Held<'_> {
    type Target = Problem;

    #[inline]
    fn deref(&self) -> &Problem {
        match self {
            Self::Borrowed(problem) => problem,
            Self::Extended(problem) => problem,
        }
    }
}
