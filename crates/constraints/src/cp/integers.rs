//! Integer variables in terms of literals.
//!
//! A variable with two values is one literal. Any other has bounds, and literals `x >= v` and
//! `x == v` that are made when something first needs them, so the size of its domain does not
//! matter. [`channel`](super::channel) keeps them consistent.
//!
//! O. Ohrimenko, P. Stuckey and M. Codish, "Propagation via lazy clause generation", 2009.

use itertools::Itertools;

use super::queue::Source;
use super::variable::{Literals, NO_CHANGE, Side, Variable, bit};
use crate::base::{Span, Values, bits};
use crate::sat::{Lit, Reason, Trail};

/// In a [`Reason::Theory`], stands for the variables themselves, in place of a propagator.
pub(super) const ENCODING: u32 = u32::MAX;
const NO_OWNER: u32 = u32::MAX;
pub(super) const BY_ENCODING: Reason = Reason::Theory(ENCODING, 0);

/// An integer variable of the solver. Outside this layer, all are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct IntVar(pub(super) Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// The second value if the literal is true, and otherwise the first, which is no greater.
    Pair(Lit, i64, i64),
    Many(u32),
}

impl IntVar {
    pub(crate) fn constant(value: i64) -> Self {
        Self(Form::Pair(Lit::TRUE, value, value))
    }

    /// Whether it has at most two values, of which this is the greater.
    pub(crate) fn is_high(self, value: i64) -> bool {
        matches!(self.0, Form::Pair(.., high) if high == value)
    }

    /// If it has at most two values: the literal that picks the greater, and their difference.
    pub(crate) fn as_pair(self) -> Option<(Lit, i64)> {
        if let Form::Pair(lit, low, high) = self.0 { Some((lit, high - low)) } else { None }
    }
}

impl From<IntVar> for Source {
    fn from(var: IntVar) -> Self {
        match var.0 {
            Form::Pair(lit, ..) => Self::Lit(lit),
            Form::Many(index) => Self::Variable(index),
        }
    }
}

/// The variable that is 1 when the literal is true, and otherwise 0.
impl From<Lit> for IntVar {
    fn from(lit: Lit) -> Self {
        Self(Form::Pair(lit, 0, 1))
    }
}

/// What a positive literal says about a variable with many values.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    Nothing,
    Equals(u32, i64),
    AtLeast(u32, i64),
}

/// A bound that tightened.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) old: i64,
    /// This true literal took it as far as `stated`. Beyond that it skipped missing values.
    pub(super) fact: Lit,
    pub(super) stated: i64,
    /// The length and the level of the trail at the time.
    pub(super) time: u32,
    pub(super) level: u32,
    /// The number of the same bound's change before this one.
    pub(super) previous: u32,
    pub(super) var: u32,
    pub(super) side: Side,
}

#[derive(Debug, Default)]
pub(crate) struct Integers {
    pub(super) variables: Vec<Variable>,
    /// By Boolean variable: twice the number of the integer that it speaks of, plus 1 for a bound.
    /// The list may stop early.
    pub(super) owners: Vec<u32>,
    /// By Boolean variable, the value that it speaks of, unless it is in a block.
    values: Vec<i64>,
    pub(super) changes: Vec<Change>,
    /// Every variable before this one is fixed.
    pub(super) first_unfixed: usize,
    /// The variables that are halved before the others, the last one first.
    early: Vec<u32>,
}

impl Integers {
    pub(super) fn new_var(&mut self, domain: &Values, trail: &mut Trail) -> IntVar {
        match domain.hull().expect("domains are not empty") {
            (low, high) if low == high => IntVar::constant(low),
            (low, high) if domain.is_pair() => IntVar(Form::Pair(trail.new_var(), low, high)),
            _ => {
                self.variables.push(Variable::new(domain.clone()));
                IntVar(Form::Many(self.variables.len() as u32 - 1))
            }
        }
    }

    #[inline]
    pub(crate) fn bound(&self, var: IntVar, side: Side, trail: &Trail) -> i64 {
        match (var.0, side) {
            (Form::Pair(lit, low, high), Side::Min) => {
                if trail.is_true(lit) {
                    high
                } else {
                    low
                }
            }
            (Form::Pair(lit, low, high), Side::Max) => {
                if trail.is_false(lit) {
                    low
                } else {
                    high
                }
            }
            (Form::Many(index), _) => self.variables[index as usize].bounds[side as usize],
        }
    }

    #[inline]
    pub(crate) fn bounds(&self, var: IntVar, trail: &Trail) -> Span {
        (self.bound(var, Side::Min, trail), self.bound(var, Side::Max, trail))
    }

    /// A bound as it was when the trail had this length.
    #[inline]
    pub(super) fn bound_before(
        &self,
        var: IntVar,
        side: Side,
        before: usize,
        trail: &Trail,
    ) -> i64 {
        match var.0 {
            Form::Pair(lit, low, high) => {
                let is_min = side == Side::Min;
                if trail.was_true(lit.when(is_min), before) == is_min { high } else { low }
            }
            Form::Many(index) => {
                let later = self.history(index, side).take_while(|it| it.time as usize > before);
                later.last().map_or(self.bound(var, side, trail), |change| change.old)
            }
        }
    }

    /// The values within a variable's bounds, some of which may have been removed.
    pub(super) fn domain(&self, var: IntVar, trail: &Trail) -> Values {
        let (low, high) = self.bounds(var, trail);
        let Form::Many(index) = var.0 else { return [low, high].into() };
        let domain = &self.variables[index as usize].domain;
        if domain.hull() == Some((low, high)) {
            domain.clone()
        } else {
            domain.intersection(low..=high)
        }
    }

    pub(crate) fn allows(&self, var: IntVar, value: i64, trail: &Trail) -> bool {
        let (low, high) = self.bounds(var, trail);
        let Form::Many(index) = var.0 else { return value == low || value == high };
        let Variable { domain, equals, .. } = &self.variables[index as usize];
        (low..=high).contains(&value)
            && equals.get(value).map_or_else(|| domain.contains(value), |lit| !trail.is_false(lit))
    }

    pub(crate) fn size(&self, var: IntVar, trail: &Trail) -> u64 {
        let (low, high) = self.bounds(var, trail);
        let Form::Many(index) = var.0 else { return 1 + u64::from(low < high) };
        let Variable { domain, equals, .. } = &self.variables[index as usize];
        let holes = equals.within((low, high)).filter(|it| trail.is_false(it.1));
        let is_whole = !domain.has_gaps();
        let holes = holes.filter(|it| is_whole || domain.contains(it.0)).count() as u64;
        domain.clipped((low, high)).map(|it| it.1.abs_diff(it.0) + 1).sum::<u64>() - holes
    }

    pub(super) fn list_values(&self, var: IntVar, trail: &Trail, list: &mut Vec<i64>) {
        let (low, high) = self.bounds(var, trail);
        let Form::Many(index) = var.0 else { return list.extend([low, high].into_iter().dedup()) };
        let Variable { domain, equals, .. } = &self.variables[index as usize];
        for span in domain.clipped((low, high)) {
            let mut from = span.0;
            for (hole, _) in equals.within(span).filter(|it| trail.is_false(it.1)) {
                list.extend(std::mem::replace(&mut from, hole + 1)..hole);
            }
            list.extend(from..=span.1);
        }
    }

    /// The values that are left, each as its [`bit`].
    #[inline(always)]
    pub(super) fn mask(&self, var: IntVar, trail: &Trail) -> u64 {
        match var.0 {
            Form::Many(index) if self.variables[index as usize].mask != 0 => {
                self.variables[index as usize].mask
            }
            _ => self.mask_before(var, usize::MAX, trail),
        }
    }

    pub(super) fn root_mask(&self, var: IntVar, trail: &Trail) -> u64 {
        match var.0 {
            Form::Many(x) if self.variables[x as usize].is_block() => {
                self.variables[x as usize].root_mask
            }
            _ => self.mask_before(var, trail.len_at(0), trail),
        }
    }

    #[inline(never)]
    pub(super) fn mask_before(&self, var: IntVar, before: usize, trail: &Trail) -> u64 {
        let add = |mask, value| mask | bit(value);
        match var.0 {
            Form::Pair(..) => Side::BOTH
                .map(|side| self.bound_before(var, side, before, trail))
                .into_iter()
                .fold(0, add),
            Form::Many(index) => match self.variables[index as usize] {
                Variable {
                    equals: Literals::Block { least, first, .. }, mask, root_mask, ..
                } => {
                    let lost = bits((root_mask & !mask).rotate_right(least as u32));
                    let later = lost
                        .filter(|&at| !trail.was_true(!Lit::of(first.var() + at as usize), before));
                    later.map(|at| least + i64::from(at)).fold(mask, add)
                }
                _ => self.values_before(var, before, trail).iter().fold(0, add),
            },
        }
    }

    /// The values that were left when the trail had this length.
    pub(crate) fn values_before(&self, var: IntVar, before: usize, trail: &Trail) -> Values {
        let [low, high] = Side::BOTH.map(|side| self.bound_before(var, side, before, trail));
        let Form::Many(index) = var.0 else { return [low, high].into() };
        let Variable { domain, equals, .. } = &self.variables[index as usize];
        let holes = equals.within((low, high)).filter(|it| trail.was_true(!it.1, before));
        let (mut from, ends) = (low, holes.map(|hole| hole.0).chain([high + 1]));
        let between = ends.map(|hole| (std::mem::replace(&mut from, hole + 1), hole - 1));
        Values::from_sorted(between.flat_map(|span| domain.clipped(span)))
    }

    /// Whether a variable has a literal `x == v` for each of its few values.
    pub(crate) fn is_block(&self, var: IntVar) -> bool {
        matches!(var.0, Form::Many(index) if self.variables[index as usize].is_block())
    }

    /// Whether a variable has at least so many literals `x == v`.
    pub(super) fn has_value_lits(&self, var: IntVar, count: u64) -> bool {
        matches!(var.0, Form::Many(x) if self.variables[x as usize].equals.iter().len() as u64 >= count)
    }

    /// The literal `x >= bound` or `x <= bound`.
    pub(crate) fn bound_lit(
        &mut self,
        var: IntVar,
        side: Side,
        bound: i64,
        trail: &mut Trail,
    ) -> Lit {
        let value = if side == Side::Min { bound } else { bound.saturating_add(1) };
        let at_least = match var.0 {
            Form::Pair(_, low, _) if value <= low => Lit::TRUE,
            Form::Pair(lit, _, high) => {
                if value <= high {
                    lit
                } else {
                    Lit::FALSE
                }
            }
            Form::Many(index) => {
                let Variable { domain, at_least, .. } = &self.variables[index as usize];
                match domain.at_least(value) {
                    None => Lit::FALSE,
                    least if least == domain.min() => Lit::TRUE,
                    Some(value) => (at_least.get(value))
                        .unwrap_or_else(|| self.new_lit(index, value, true, trail)),
                }
            }
        };
        at_least.when(side == Side::Min)
    }

    /// The literal `x == value`.
    #[inline]
    pub(crate) fn value_lit(&mut self, var: IntVar, value: i64, trail: &mut Trail) -> Lit {
        match var.0 {
            Form::Pair(lit, _, high) if value == high => lit,
            Form::Pair(lit, low, _) => {
                if value == low {
                    !lit
                } else {
                    Lit::FALSE
                }
            }
            Form::Many(index) => {
                let Variable { domain, equals, .. } = &self.variables[index as usize];
                match equals.get(value) {
                    Some(lit) => lit,
                    None if !domain.contains(value) => Lit::FALSE,
                    None if domain.single().is_some() => Lit::TRUE,
                    None => self.new_lit(index, value, false, trail),
                }
            }
        }
    }

    /// Two literals, of which one is true just when `x != value`. They are bounds unless the value
    /// has a literal already, since bounds make better decisions in a wide domain.
    pub(crate) fn differs(&mut self, var: IntVar, value: i64, trail: &mut Trail) -> [Lit; 2] {
        if matches!(var.0, Form::Many(x) if self.variables[x as usize].equals.get(value).is_none())
        {
            return Side::BOTH.map(|side| !self.bound_lit(var, side, value, trail));
        }
        [!self.value_lit(var, value, trail), Lit::FALSE]
    }

    /// At the root, gives every value a literal for good, if none has one yet and they span at most
    /// so many.
    #[inline]
    pub(super) fn encode(&mut self, var: IntVar, most: i64, trail: &mut Trail) {
        let Form::Many(index) = var.0 else { return };
        let Variable { domain, equals, mask, root_mask, bounds: [least, max], .. } =
            &mut self.variables[index as usize];
        if matches!(equals, Literals::Sorted(list) if list.is_empty())
            && (1..most).contains(&(*max - *least))
        {
            if domain.hull() != Some((*least, *max)) {
                *domain = domain.intersection(*least..=*max);
            }
            let len = (*max - *least + 1) as u32;
            self.owners.resize(trail.var_count(), NO_OWNER);
            *equals = Literals::Block { least: *least, first: trail.new_vars(len as usize), len };
            self.owners.resize(trail.var_count(), index << 1);
            *mask = (u64::MAX >> (64 - len)).rotate_left(*least as u32);
            *root_mask = *mask;
            let gaps = domain.spans().windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1));
            gaps.flat_map(|gap| equals.within(gap))
                .for_each(|it| trail.assign(!it.1, Reason::Unit));
        }
    }

    /// Makes decisions head for a value, and shows `prefer` the literals that are true there.
    pub(crate) fn prefer(&mut self, var: IntVar, value: i64, mut prefer: impl FnMut(Lit)) {
        match var.0 {
            Form::Pair(lit, _, high) => prefer(lit.when(value == high)),
            Form::Many(index) => {
                let var = &mut self.variables[index as usize];
                var.preferred = value;
                var.equals.iter().for_each(|(own, lit)| prefer(lit.when(value == own)));
                var.at_least.iter().for_each(|(own, lit)| prefer(lit.when(value >= own)));
            }
        }
    }

    #[inline]
    pub(super) fn meaning(&self, lit: Lit) -> Meaning {
        let owner = self.owners.get(lit.var()).copied().unwrap_or(NO_OWNER);
        match (owner >> 1, owner & 1, self.variables.get(owner as usize >> 1).map(|it| &it.equals))
        {
            (.., None) => Meaning::Nothing,
            (x, 0, Some(&Literals::Block { least, first, .. })) => {
                Meaning::Equals(x, least + (lit.var() - first.var()) as i64)
            }
            (x, 0, _) => Meaning::Equals(x, self.values[lit.var()]),
            (x, ..) => Meaning::AtLeast(x, self.values[lit.var()]),
        }
    }

    /// The variable that a literal speaks of.
    #[inline]
    pub(crate) fn subject(&self, lit: Lit) -> Source {
        match self.owners.get(lit.var()) {
            Some(&owner) if owner != NO_OWNER => Source::Variable(owner >> 1),
            _ => Source::Lit(lit),
        }
    }

    /// The integers that a literal allows its own variable, whether or not those are in its domain.
    pub(crate) fn allowed_by(&self, var: IntVar, lit: Lit) -> Values {
        let said = match (var.0, self.meaning(lit)) {
            (Form::Pair(own, low, high), _) => return if own == lit { high } else { low }.into(),
            (_, Meaning::Equals(_, value)) => Values::from(value),
            (_, Meaning::AtLeast(_, value)) => Values::from(value..),
            (_, Meaning::Nothing) => unreachable!("the literal is the variable's own"),
        };
        if lit.is_positive() { said } else { said.complement() }
    }

    /// Whether what a literal says is true of the same variables in another solver, which has fixed
    /// them all.
    #[cfg(test)]
    pub(crate) fn evaluate(&self, lit: Lit, solved: &Self) -> Option<bool> {
        let value = |index: u32| solved.variables[index as usize].bounds[0];
        match self.meaning(lit) {
            Meaning::Nothing => None,
            Meaning::Equals(x, v) => Some((value(x) == v) == lit.is_positive()),
            Meaning::AtLeast(x, v) => Some((value(x) >= v) == lit.is_positive()),
        }
    }

    /// The changes of a bound, latest first.
    pub(super) fn history(&self, index: u32, side: Side) -> impl Iterator<Item = &Change> {
        let latest = self.variables[index as usize].latest[side as usize];
        let change = |number: u32| self.changes.get(number as usize);
        std::iter::successors(change(latest), move |later| change(later.previous))
    }

    /// Takes out the variables from this one on, which have no literals left.
    pub(super) fn truncate(&mut self, index: u32) {
        self.variables.truncate(index as usize);
        self.first_unfixed = 0;
    }

    pub(super) fn decide_early(&mut self, var: IntVar) {
        if let Form::Many(index) = var.0 {
            self.early.push(index);
        }
    }

    /// A new literal that halves the range of the first variable that is not fixed.
    pub(super) fn branch(&mut self, trail: &mut Trail) -> Option<Lit> {
        let is_open = |var: &Variable| var.bounds[0] < var.bounds[1];
        let Some(skipped) = self.variables[self.first_unfixed..].iter().position(is_open) else {
            self.variables.iter_mut().for_each(|var| var.preferred = var.bounds[0]);
            return None;
        };
        self.first_unfixed += skipped;
        let early = self.early.iter().copied().rfind(|&it| is_open(&self.variables[it as usize]));
        let index = early.unwrap_or(self.first_unfixed as u32);
        let Variable { bounds: [low, high], preferred, .. } = self.variables[index as usize];
        let (var, middle) = (IntVar(Form::Many(index)), low + (high - low) / 2 + 1);
        Some(self.bound_lit(var, Side::Min, middle, trail).when(preferred >= middle))
    }

    /// At the root, moves what is known into the domains, and forgets the literals not `needed`.
    pub(super) fn collect_garbage(&mut self, needed: &[bool], trail: &Trail) {
        for index in 0..self.variables.len() {
            let left = self.values_before(IntVar(Form::Many(index as u32)), usize::MAX, trail);
            let var = &mut self.variables[index];
            (var.domain, var.latest) = (left, [NO_CHANGE; 2]);
            var.at_least.retain(needed);
            var.equals.retain(needed);
        }
        self.changes.clear();
        let unneeded = needed.iter().take(self.owners.len()).positions(|needed| !needed);
        unneeded.for_each(|var| self.owners[var] = NO_OWNER);
    }

    /// If the bounds already settle a new literal, it gets its value at once. Backtracking may leave
    /// it open though they still do, and then the wrong value is a conflict.
    fn new_lit(&mut self, index: u32, value: i64, is_bound: bool, trail: &mut Trail) -> Lit {
        let lit = trail.new_temporary();
        self.owners.resize(trail.var_count(), NO_OWNER);
        self.values.resize(trail.var_count(), 0);
        (self.owners[lit.var()], self.values[lit.var()]) =
            (index << 1 | u32::from(is_bound), value);
        let Variable { bounds: [min, max], at_least, equals, .. } =
            &mut self.variables[index as usize];
        let (lits, last) = if is_bound { (at_least, i64::MAX) } else { (equals, value) };
        lits.insert(value, lit);
        let holds = value <= *min && *max <= last;
        if holds || *max < value || last < *min {
            trail.assign(lit.when(holds), BY_ENCODING);
        }
        lit
    }
}
