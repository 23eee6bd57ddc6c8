//! The two widths of number that a residual graph is kept in.

use std::fmt::Debug;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

/// What the routing algorithms need of a number. The default is zero.
pub(crate) trait Number:
    Copy + Debug + Default + Ord + Add<Output = Self> + Sub<Output = Self> + AddAssign + SubAssign
{
    #[inline]
    fn is_positive(self) -> bool {
        self > Self::default()
    }

    #[inline]
    fn is_negative(self) -> bool {
        self < Self::default()
    }
}

impl Number for u32 {}
impl Number for u64 {}
impl Number for i64 {}
impl Number for i128 {}

/// The room on an arc: `u32` if every bound and supply fits in an `i32`, and otherwise `u64`.
pub(crate) trait Room: Number + From<bool> + Into<u64> {
    /// Holds the sum of a node's supply and flows, with or without [`Self::BOTTOMLESS`].
    type Excess: Number + Neg<Output = Self::Excess> + From<Self> + From<i64> + Into<i128>;

    /// More than all the arcs of a node can carry.
    const BOTTOMLESS: Self::Excess;

    /// Whether a bound or a supply is small enough for this width.
    fn admits(amount: i64) -> bool;

    /// The distance between two amounts that it admits.
    fn between(one: i64, other: i64) -> Self;

    /// As much of a positive excess as fits.
    fn saturated(excess: Self::Excess) -> Self;

    #[inline]
    fn to_excess(self) -> Self::Excess {
        Self::Excess::from(self)
    }
}

impl Room for u32 {
    type Excess = i64;
    const BOTTOMLESS: i64 = 1 << 62;

    fn admits(amount: i64) -> bool {
        i32::try_from(amount).is_ok()
    }

    #[inline]
    fn between(one: i64, other: i64) -> Self {
        one.abs_diff(other) as u32
    }

    #[inline]
    fn saturated(excess: i64) -> Self {
        excess.min(Self::MAX.into()) as u32
    }
}

impl Room for u64 {
    type Excess = i128;
    const BOTTOMLESS: i128 = 1 << 100;

    fn admits(_: i64) -> bool {
        true
    }

    #[inline]
    fn between(one: i64, other: i64) -> Self {
        one.abs_diff(other)
    }

    #[inline]
    fn saturated(excess: i128) -> Self {
        Self::try_from(excess).unwrap_or(Self::MAX)
    }
}
