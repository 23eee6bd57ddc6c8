//! A weighted sum is not one number. Once all its terms but one are fixed, that one loses a value.

use crate::cp::{Context, Events, Explanation, FAILURE, IntVar, Propagator, Subscriptions};
use crate::sat::Conflict;

pub(crate) struct LinearNotEqual {
    /// Each variable once, with a weight that is not zero.
    pub(crate) terms: Vec<(IntVar, i64)>,
    pub(crate) value: i128,
}

impl LinearNotEqual {
    /// What the fixed terms leave of the number, and the one term that is not fixed, unless more are not.
    fn rest(&self, context: &mut Context) -> Option<(i128, Option<usize>)> {
        context.spend(self.terms.len());
        let (mut rest, mut open) = (self.value, None);
        for (at, &(var, weight)) in self.terms.iter().enumerate() {
            match context.value(var) {
                Some(value) => rest -= i128::from(weight) * i128::from(value),
                None if open.replace(at).is_some() => return None,
                None => {}
            }
        }
        Some((rest, open))
    }
}

impl Propagator for LinearNotEqual {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.terms.iter().for_each(|term| subscriptions.on(term.0, Events::FIXED));
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let Some((rest, Some(at))) = self.rest(context) else { return self.check(context) };
        let (var, weight) = (self.terms[at].0, i128::from(self.terms[at].1));
        match i64::try_from(rest / weight) {
            Ok(value) if rest % weight == 0 => context.remove(var, value, at as u32),
            _ => Ok(()),
        }
    }

    fn check(&mut self, context: &mut Context) -> Result<(), Conflict> {
        if self.rest(context) == Some((0, None)) { context.fail(FAILURE) } else { Ok(()) }
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        let others = (0..).zip(&self.terms).filter(|it| it.0 != token);
        others.for_each(|(_, term)| why.cite_values(term.0));
    }
}
