//! The order of a search's decisions, for [`Session::branch_on`](crate::Session::branch_on).

/// Which of the cells that are still open is decided next. Of equals, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// The first in the list.
    First,
    /// The one with the fewest values left.
    FewestValues,
    /// The one with the most values left.
    MostValues,
    /// The one that can take the least value.
    LeastValue,
    /// The one that can take the greatest value.
    GreatestValue,
}

/// Which of a cell's values are tried first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// The least that is left.
    Least,
    /// The greatest that is left.
    Greatest,
    /// The middle one of those that are left, or the lower of two.
    Median,
    /// The lower half of its range.
    LowerHalf,
    /// The upper half of its range.
    UpperHalf,
}
