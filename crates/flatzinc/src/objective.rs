//! The sum behind an objective.
//!
//! FlatZinc optimises one variable, which an equation defines. The solver does much better when it sees
//! the terms. So a variable that nothing else uses is replaced by its equation, and so on down.

use std::collections::{BTreeMap, HashMap};

use crate::builtins::linear;
use crate::program::{Call, Scalar};
use crate::views::Views;

/// Equations are followed to this depth, and while their weights multiply to no more than this.
const MAX_DEPTH: usize = 8;
const MAX_WEIGHT: i64 = 1 << 30;

/// By root, the weighted values that it is the sum of.
#[derive(Default)]
pub(crate) struct Sums(pub(crate) BTreeMap<usize, Vec<(i64, Scalar)>>);

impl Sums {
    /// Takes the equations behind an objective out of the calls.
    pub(crate) fn behind(objective: Scalar, calls: &mut [Option<&Call>], views: &Views) -> Self {
        let root = |scalar: Scalar| {
            if let Scalar::Variable(it) = scalar { Some(views.root(it)) } else { None }
        };
        let mut users = HashMap::<usize, Vec<usize>>::new();
        for (index, call) in
            calls.iter().enumerate().filter_map(|(index, it)| Some((index, (*it)?)))
        {
            for (root, _) in
                call.args.iter().flat_map(|arg| arg.scalars()).filter_map(|&it| root(it))
            {
                let own = users.entry(root).or_default();
                own.extend((own.len() < 3).then_some(index));
            }
        }
        let (mut sums, mut pending) = (Self::default(), vec![(objective, None, 1, 0)]);
        while let Some((scalar, user, scale, depth)) = pending.pop() {
            let mut expand = || {
                let own = root(scalar).filter(|it| !views.is_made(it.0) && depth < MAX_DEPTH)?.0;
                let index = match (&users.get(&own)?[..], user) {
                    (&[only], None) => only,
                    (&[a, b], Some(user)) if a != b => a + b - user,
                    _ => return None,
                };
                let call = calls[index]?;
                let (mut terms, _) =
                    linear(&call.name, &call.args).ok()?.filter(|it| it.1.single().is_some())?;
                let at = terms.iter().position(|it| root(it.1).is_some_and(|it| it.0 == own))?;
                let (sign, offset) = (terms[at].0, root(terms[at].1)?.1);
                terms[at].1 = Scalar::Number(offset);
                let is_small = |it: &(i64, Scalar)| it.0.abs() <= MAX_WEIGHT / scale;
                (sign.abs() == 1 && terms.iter().all(is_small)).then_some(())?;
                terms.iter_mut().for_each(|term| term.0 *= -sign);
                pending.extend(
                    terms
                        .iter()
                        .map(|it| (it.1, Some(index), scale * it.0.abs().max(1), depth + 1)),
                );
                calls[index] = None;
                sums.0.insert(own, terms)
            };
            expand();
        }
        sums
    }

    /// A value as a sum of values that have not been replaced.
    pub(crate) fn expanded(&self, scalar: Scalar, views: &Views) -> Vec<(i64, Scalar)> {
        let Scalar::Variable(variable) = scalar else { return vec![(1, scalar)] };
        let (root, offset) = views.root(variable);
        let Some(terms) = self.0.get(&root) else { return vec![(1, scalar)] };
        let parts = terms.iter().flat_map(|&(weight, it)| {
            self.expanded(it, views).into_iter().map(move |it| (weight * it.0, it.1))
        });
        parts.chain([(1, Scalar::Number(offset))]).collect()
    }
}
