//! The least and the most that an edge may carry.

use std::fmt;
use std::ops::{RangeFrom, RangeFull, RangeInclusive, RangeToInclusive};

/// The least and the most that an edge may carry, written as a range.
///
/// | Range | The edge carries |
/// | --- | --- |
/// | `2..=5` | 2 to 5 |
/// | `..=5` | 0 to 5 |
/// | `3..` | 3 or more, without limit |
/// | `..` | 0 or more, without limit |
/// | `-5..=5` | up to 5 in either direction |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub(crate) lower: i64,
    pub(crate) upper: Option<i64>,
}

impl Bounds {
    /// The least that the edge may carry.
    pub fn lower(self) -> i64 {
        self.lower
    }

    /// The most that the edge may carry, or `None` if there is no limit.
    pub fn upper(self) -> Option<i64> {
        self.upper
    }

    /// Whether the edge may carry this amount.
    pub fn contains(self, amount: i64) -> bool {
        self.lower <= amount && amount <= self.ceiling()
    }

    /// The most that the solvers put on the edge.
    pub(crate) fn ceiling(self) -> i64 {
        self.upper.unwrap_or(i64::MAX)
    }
}

impl From<RangeInclusive<i64>> for Bounds {
    #[inline]
    fn from(range: RangeInclusive<i64>) -> Self {
        Self { lower: *range.start(), upper: Some(*range.end()) }
    }
}

impl From<RangeToInclusive<i64>> for Bounds {
    #[inline]
    fn from(range: RangeToInclusive<i64>) -> Self {
        Self::from(0..=range.end)
    }
}

impl From<RangeFrom<i64>> for Bounds {
    #[inline]
    fn from(range: RangeFrom<i64>) -> Self {
        Self { lower: range.start, upper: None }
    }
}

impl From<RangeFull> for Bounds {
    #[inline]
    fn from(_: RangeFull) -> Self {
        Self::from(0..)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.upper {
            Some(upper) => write!(f, "{}..={upper}", self.lower),
            None => write!(f, "{}..", self.lower),
        }
    }
}
