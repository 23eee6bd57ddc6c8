//! A variable equals one of some others, so it keeps only values that one of them has.

use crate::base::Values;
use crate::cp::{Context, Events, Explanation, FAILURE, IntVar, Propagator, Subscriptions};
use crate::sat::{Conflict, Lit};

pub(crate) struct Choice {
    pub(crate) result: IntVar,
    /// It equals one whose literal is true.
    pub(crate) options: Vec<(Lit, IntVar)>,
}

impl Propagator for Choice {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        subscriptions.on(self.result, Events::DOMAIN);
        for &(lit, var) in &self.options {
            subscriptions.on(lit, Events::FIXED);
            subscriptions.on(var, Events::DOMAIN);
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        context.spend(16 * self.options.len());
        let open = self.options.iter().filter(|option| !context.is_false(option.0));
        let offered = Values::union_of(open.map(|option| context.values(option.1)));
        if offered.is_empty() {
            return context.fail(FAILURE);
        }
        context.restrict(self.result, &offered, 0)
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        why.spend(16 * self.options.len());
        let removed = why.removed_from(self.result).filter(|_| token != FAILURE);
        for &(lit, var) in &self.options {
            match &removed {
                Some(removed) if why.values(var).intersection(removed).is_empty() => {
                    why.cite_absence(var, removed);
                }
                _ if why.is_true(!lit) => why.cite(!lit),
                _ => why.cite_values(var),
            }
        }
    }
}
