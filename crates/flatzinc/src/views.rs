//! FlatZinc's variables in terms of the model's, of which there are far fewer.
//!
//! Flattening names every subexpression. Variables that differ by a constant become *views* of one *root*,
//! and a Boolean that only says `x = 3` becomes that condition. A root gets its variable when it is first
//! needed.
//!
//! C. Schulte and G. Tack, "View-based propagator derivation", 2013.

use std::collections::HashMap;

use constraints::{Condition, Model, Values, Var};

use crate::program::Scalar;

/// A copy of a variable with up to so many values loses each value that the other does.
const MAX_CHANNELLED: usize = 512;

/// Views are not joined at a greater distance than this, and no chain of them overflows.
const MAX_OFFSET: i64 = 1 << 31;

pub(crate) struct Views {
    pub(crate) model: Model,
    /// Each variable is another plus an offset. A root is itself plus 0.
    links: Vec<(usize, i64)>,
    /// By root: how many variables it has, its values, and what stands for it.
    sizes: Vec<usize>,
    domains: Vec<Values>,
    conditions: Vec<Option<Condition>>,
    made: Vec<Option<View>>,
    copies: HashMap<(Var, i64), Var>,
}

/// A variable of the model plus a number.
pub(crate) type View = (Var, i64);

impl Views {
    pub(crate) fn new(domains: Vec<Values>) -> Self {
        let (count, model, copies) = (domains.len(), Model::new(), HashMap::new());
        let (links, sizes) = ((0..count).map(|it| (it, 0)).collect(), vec![1; count]);
        Self {
            model,
            links,
            sizes,
            domains,
            conditions: vec![None; count],
            made: vec![None; count],
            copies,
        }
    }

    /// The root of a variable, and what the variable adds to that.
    pub(crate) fn root(&self, mut variable: usize) -> (usize, i64) {
        let mut offset = 0;
        while self.links[variable].0 != variable {
            (variable, offset) = (self.links[variable].0, offset + self.links[variable].1);
        }
        (variable, offset)
    }

    /// Before any variable is made: lets `a` be `b + offset`, and says whether it could.
    pub(crate) fn join(&mut self, a: Scalar, b: Scalar, offset: i64) -> bool {
        let (Scalar::Variable(a), Scalar::Variable(b)) = (a, b) else { return false };
        let ((a, own), (b, other)) = (self.root(a), self.root(b));
        let offset = other + offset - own;
        if a == b || offset.abs() > MAX_OFFSET {
            return a == b && offset == 0;
        }
        let (child, root, offset) =
            if self.sizes[a] <= self.sizes[b] { (a, b, offset) } else { (b, a, -offset) };
        self.links[child] = (root, offset);
        self.sizes[root] += self.sizes[child];
        self.domains[root] = self.domains[root].intersection(self.domains[child].shifted(-offset));
        true
    }

    /// Requires a variable without values to be the end of it, and gives it one so that it can be made.
    pub(crate) fn refute_if_empty(&mut self) {
        for domain in self.domains.iter_mut().filter(|it| it.is_empty()) {
            *domain = 0.into();
            self.model.require(false);
        }
    }

    /// Lets a Boolean stand for a condition, if nothing stands for it yet. Otherwise it gives that back.
    pub(crate) fn define(&mut self, truth: Scalar, condition: Condition) -> Option<Condition> {
        let Scalar::Variable(variable) = truth else { return Some(condition) };
        let (root, offset) = self.root(variable);
        if offset != 0 || self.is_made(root) || self.domains[root] != (0..=1).into() {
            return Some(condition);
        }
        self.conditions[root] = Some(condition);
        None
    }

    pub(crate) fn is_made(&self, root: usize) -> bool {
        self.made[root].is_some() || self.conditions[root].is_some()
    }

    pub(crate) fn domain(&self, scalar: Scalar) -> Values {
        match scalar {
            Scalar::Number(number) => number.into(),
            Scalar::Variable(variable) => {
                let (root, offset) = self.root(variable);
                self.domains[root].shifted(offset)
            }
        }
    }

    /// That a Boolean is true.
    pub(crate) fn truth(&mut self, scalar: Scalar) -> Condition {
        self.is(scalar, &1.into())
    }

    /// That a value is one of these.
    pub(crate) fn is(&mut self, scalar: Scalar, values: &Values) -> Condition {
        let variable = match scalar {
            Scalar::Number(number) => return values.contains(number).into(),
            Scalar::Variable(variable) => variable,
        };
        let (root, offset) = self.root(variable);
        if let Some(condition) = &self.conditions[root] {
            return match [0, 1].map(|it| values.contains(it + offset)) {
                [false, true] => condition.clone(),
                [true, false] => !condition.clone(),
                [same, _] => same.into(),
            };
        }
        let (var, offset) = self.view(scalar);
        var.is(values.shifted(-offset))
    }

    pub(crate) fn view(&mut self, scalar: Scalar) -> View {
        self.view_near(scalar, 0)
    }

    /// A variable that equals a value.
    pub(crate) fn var(&mut self, scalar: Scalar) -> Var {
        self.var_plus(scalar, 0)
    }

    pub(crate) fn vars(&mut self, scalars: &[Scalar]) -> Vec<Var> {
        scalars.iter().map(|&it| self.var(it)).collect()
    }

    /// A variable that equals a value plus a number. That is a copy, unless the root's own will do.
    pub(crate) fn var_plus(&mut self, scalar: Scalar, more: i64) -> Var {
        let (var, offset) = self.view_near(scalar, more);
        let (offset, model) = (offset + more, &mut self.model);
        if offset == 0 {
            return var;
        }
        *self.copies.entry((var, offset)).or_insert_with(|| {
            let domain = model.domain_of(var);
            let copy = model.var(domain.shifted(offset));
            model.sum([1 * copy, -var], offset);
            if domain.iter().nth(MAX_CHANNELLED).is_none() && domain.iter().nth(2).is_some() {
                domain
                    .iter()
                    .for_each(|it| _ = model.require(var.is(it).iff(copy.is(it + offset))));
            }
            copy
        })
    }

    /// If its root has no variable yet, that is made to equal the value plus a number.
    fn view_near(&mut self, scalar: Scalar, more: i64) -> View {
        let (root, offset) = match scalar {
            Scalar::Number(number) => return (self.model.var(number + more), -more),
            Scalar::Variable(variable) => self.root(variable),
        };
        let (var, own) = *self.made[root].get_or_insert_with(|| match &self.conditions[root] {
            Some(condition) => (self.model.indicator(condition), 0),
            None => (self.model.var(self.domains[root].shifted(offset + more)), -offset - more),
        });
        (var, own + offset)
    }
}
