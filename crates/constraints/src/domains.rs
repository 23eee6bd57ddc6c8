//! The domains of the unknowns.

use std::collections::BTreeMap;

use crate::Values;
use crate::values::{Span, gcd};

/// This many domains are found by looking through them, which beats a map for most grids.
const SCANNED: usize = 16;

/// The domains of the unknowns, each distinct one stored once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Domains {
    /// For each unknown, its domain's place in `distinct`.
    pub(crate) kind_of: Vec<u32>,
    pub(crate) distinct: Vec<Values>,
    /// The places of the domains after the first [`SCANNED`].
    places: BTreeMap<Box<[Span]>, u32>,
}

impl Domains {
    /// The number of unknowns.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.kind_of.len()
    }

    #[inline]
    pub(crate) fn of(&self, unknown: usize) -> &Values {
        &self.distinct[self.kind_of[unknown] as usize]
    }

    /// The place of a domain that has been seen before.
    #[inline]
    pub(crate) fn find(&self, domain: &Values) -> Option<u32> {
        if self.distinct.first() == Some(domain) { Some(0) } else { self.find_later(domain) }
    }

    fn find_later(&self, domain: &Values) -> Option<u32> {
        let early = self.distinct.iter().take(SCANNED).position(|known| known == domain);
        early.map(|place| place as u32).or_else(|| self.places.get(domain.spans()).copied())
    }

    pub(crate) fn insert(&mut self, domain: Values) -> u32 {
        let place = self.distinct.len();
        if place >= SCANNED {
            self.places.insert(domain.spans().into(), place as u32);
        }
        self.distinct.push(domain);
        place as u32
    }

    /// The greatest step in which every domain's values lie apart.
    pub(crate) fn common_step(&self) -> i64 {
        self.distinct.iter().map(step_of).fold(0, gcd).max(1)
    }
}

/// The greatest number that divides every difference of two members, or 0 if there is none.
fn step_of(domain: &Values) -> i64 {
    let spans = domain.spans();
    let steps = spans.iter().map(|&(low, high)| if low < high { 1 } else { low - spans[0].0 });
    steps.fold(0, gcd)
}
