//! A variable equals one of some others, so it keeps only values that one of them has. Where they are wide,
//! only their bounds are looked at.

use crate::base::bits;
use crate::cp::{
    Context, Events, Explanation, FAILURE, IntVar, Lowering, Priority, Propagator, Side,
    Subscriptions,
};
use crate::sat::{Conflict, Lit};

/// Values that span less than this are the bits of a word.
const MAX_SPAN: i64 = if cfg!(test) { 8 } else { 64 };

pub(crate) struct Choice {
    pub(crate) result: IntVar,
    /// It equals one whose literal is true.
    pub(crate) options: Vec<(Lit, IntVar)>,
}

impl Choice {
    /// The least of all the values, unless they are wide.
    pub(crate) fn base(&self, lowering: &Lowering) -> Option<i64> {
        let bounds = self.options.iter().map(|option| lowering.bounds(option.1));
        let (low, high) =
            bounds.fold(lowering.bounds(self.result), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        (high - low < MAX_SPAN).then_some(low)
    }

    pub(crate) fn post(mut self, lowering: &mut Lowering) {
        self.options.retain(|option| lowering.simplify(option.0) != Lit::FALSE);
        let Some(base) = self.base(lowering) else { return lowering.propagator(Hull(self)) };
        self.options
            .iter()
            .map(|option| option.1)
            .chain([self.result])
            .for_each(|it| lowering.encode(it));
        lowering.propagator(Masks(self, base));
    }
}

/// Values are bits from a base on. A token is the bit that no option has.
struct Masks(Choice, i64);

impl Propagator for Masks {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for &(lit, var) in &self.0.options {
            subscriptions.on(lit, Events::bound(Side::Max));
            subscriptions.on(var, Events::DOMAIN);
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let Self(Choice { result, ref options }, base) = *self;
        context.spend(2 * options.len());
        let open = options.iter().filter(|option| !context.is_false(option.0));
        let offered = open.fold(0, |all, option| all | context.mask(option.1, base));
        let lost = context.mask(result, base) & !offered;
        bits(lost).try_for_each(|bit| context.remove(result, base + i64::from(bit), bit))
    }

    fn explain(&self, bit: u32, why: &mut Explanation) {
        let Self(Choice { ref options, .. }, base) = *self;
        why.spend(8 * options.len());
        for &(lit, var) in options {
            if why.is_root_fact(!lit) || why.mask(var, base) >> bit & 1 == 1 {
                why.cite(!lit);
            } else {
                why.cite_lack(var, base + i64::from(bit));
            }
        }
    }
}

/// A token is the side of a bound.
struct Hull(Choice);

impl Propagator for Hull {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for &(lit, var) in &self.0.options {
            subscriptions.on(lit, Events::bound(Side::Max));
            subscriptions.on(var, Events::bound(Side::Min) | Events::bound(Side::Max));
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let Choice { result, ref options } = self.0;
        context.spend(2 * options.len());
        let open =
            options.iter().filter(|it| !context.is_false(it.0)).map(|it| context.bounds(it.1));
        let Some((low, high)) = open.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return context.fail(FAILURE);
        };
        for (side, bound) in [(Side::Min, low), (Side::Max, high)] {
            if !side.reaches(context.bound(result, side), bound)
                && !context.is_creeping(result, side)
            {
                context.set_bound(result, side, bound, side as u32)?;
            }
        }
        Ok(())
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        let Choice { result, ref options } = self.0;
        why.spend(4 * options.len());
        let Some(&side) = Side::BOTH.get(token as usize) else {
            return options.iter().for_each(|it| why.cite(!it.0));
        };
        // A conclusion beyond the whole domain has no literal, and then the other end is the one to pass.
        let needed = side.inward()
            + match why.conclusion() {
                Lit::FALSE => why.root_bound(result, side.opposite()),
                _ => why.supposed_bound(result, side.opposite()),
            };
        for &(lit, var) in options {
            if side.reaches(why.bound(var, side), needed) && !why.is_root_fact(!lit) {
                why.cite_bound(var, side, needed);
            } else {
                why.cite(!lit);
            }
        }
    }

    fn priority(&self) -> Priority {
        Priority::Middling
    }
}
