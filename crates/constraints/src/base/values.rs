//! Sets of integers, kept as intervals.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use std::sync::Arc;

use itertools::Itertools;

/// No value or sum goes beyond this, so the difference of any two fits in an `i64`.
pub(crate) const MAX_MAGNITUDE: i64 = (1 << 62) - 1;

/// The least and the greatest member of an interval.
pub(crate) type Span = (i64, i64);

/// A set of integers: a cell's domain, or a sum's target.
///
/// It comes from a number, a range, a list, or any iterator. `None` stands for a missing clue, and
/// allows everything. Memory depends on the number of gaps and not on the number of members, and
/// cloning is cheap. An open end has no limit, so `..=5` suits a target, but a domain needs `0..=5`.
///
/// ```
/// use constraints::Values;
///
/// let primes: Values = (2..12).filter(|n| (2..*n).all(|d| n % d != 0)).collect();
/// assert_eq!(primes.to_string(), "2, 3, 5, 7, 11");
/// assert_eq!(Values::from(0).union(5..).to_string(), "0, 5..");
/// assert!(Values::from(0..=1_000_000_000_000).contains(47));
/// ```
#[derive(Clone)]
pub struct Values(Spans);

/// Ascending intervals with a gap between each two. Most sets have few, and need no allocation.
#[derive(Clone)]
enum Spans {
    /// How many intervals there are, and those, padded with `(0, 0)`.
    Few(u8, [Span; 2]),
    /// Three or more.
    Many(Arc<[Span]>),
}

impl Values {
    pub(crate) const ALL: Self = Self(Spans::Few(1, [(i64::MIN, i64::MAX), (0, 0)]));

    /// Whether `value` is a member.
    pub fn contains(&self, value: i64) -> bool {
        self.at_least(value) == Some(value)
    }

    /// Whether the set has no member.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.spans().is_empty()
    }

    /// The least member.
    #[inline]
    pub fn min(&self) -> Option<i64> {
        self.spans().first().map(|span| span.0)
    }

    /// The greatest member.
    #[inline]
    pub fn max(&self) -> Option<i64> {
        self.spans().last().map(|span| span.1)
    }

    /// The only member, if there is exactly one.
    #[inline]
    pub fn single(&self) -> Option<i64> {
        self.min().filter(|_| self.min() == self.max())
    }

    /// The members, in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = i64> + Clone {
        self.spans().iter().flat_map(|&(low, high)| low..=high)
    }

    /// Each member plus a number. An open end stays open, and no member goes beyond an `i64`.
    ///
    /// ```
    /// use constraints::Values;
    ///
    /// assert_eq!(Values::from([1, 5]).shifted(-1), Values::from([0, 4]));
    /// assert_eq!(Values::from(3..).shifted(-1), Values::from(2..));
    /// ```
    #[must_use]
    pub fn shifted(&self, by: i64) -> Self {
        let shift = |end: i64| {
            if matches!(end, i64::MIN | i64::MAX) { end } else { end.saturating_add(by) }
        };
        Self::from_sorted(self.spans().iter().map(|&(low, high)| (shift(low), shift(high))))
    }

    /// The members of either set.
    #[must_use]
    pub fn union(&self, other: impl Into<Self>) -> Self {
        Self::from_sorted(self.spans().iter().merge(other.into().spans()).copied())
    }

    /// The members of both sets.
    #[must_use]
    pub fn intersection(&self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self::from_sorted(self.spans().iter().flat_map(|&span| other.clipped(span)))
    }

    /// The members that are not in `other`.
    #[must_use]
    pub fn difference(&self, other: impl Into<Self>) -> Self {
        let other = other.into();
        let starts = other.spans().iter().map(|span| span.1.checked_add(1));
        let ends = other.spans().iter().map(|span| span.0.checked_sub(1));
        let gaps = [Some(i64::MIN)].into_iter().chain(starts).zip(ends.chain([Some(i64::MAX)]));
        Self::from_sorted(
            gaps.filter_map(|(low, high)| low.zip(high)).flat_map(|gap| self.clipped(gap)),
        )
    }

    /// Takes a value out of the set, if it is there.
    pub fn remove(&mut self, value: i64) {
        if self.contains(value) {
            *self = self.difference(value);
        }
    }

    #[inline]
    pub(crate) fn spans(&self) -> &[Span] {
        match &self.0 {
            Spans::Few(len, spans) => &spans[..usize::from(*len)],
            Spans::Many(spans) => spans,
        }
    }

    /// The least and the greatest member.
    #[inline]
    pub(crate) fn hull(&self) -> Option<Span> {
        self.min().zip(self.max())
    }

    /// The greatest absolute value of a member.
    pub(crate) fn magnitude(&self) -> u64 {
        self.hull().map_or(0, |(low, high)| low.unsigned_abs().max(high.unsigned_abs()))
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.spans().len() > 1
    }

    /// The number of members of a set that lies within a domain.
    pub(crate) fn len(&self) -> u64 {
        self.spans().iter().map(|span| span.1.abs_diff(span.0) + 1).sum()
    }

    /// The member that has this many below it.
    pub(crate) fn nth(&self, mut below: u64) -> i64 {
        for &(low, high) in self.spans() {
            match below.checked_sub(high.abs_diff(low) + 1) {
                Some(rest) => below = rest,
                None => return low.wrapping_add_unsigned(below),
            }
        }
        panic!("the set is too small")
    }

    /// Whether there are exactly two members.
    pub(crate) fn is_pair(&self) -> bool {
        match *self.spans() {
            [(low, high)] => low.checked_add(1) == Some(high),
            [a, b] => a.0 == a.1 && b.0 == b.1,
            _ => false,
        }
    }

    /// The least member that is `value` or more.
    pub(crate) fn at_least(&self, value: i64) -> Option<i64> {
        let spans = self.spans();
        spans.get(spans.partition_point(|span| span.1 < value)).map(|span| span.0.max(value))
    }

    /// The greatest member that is `value` or less.
    pub(crate) fn at_most(&self, value: i64) -> Option<i64> {
        let spans = self.spans();
        spans[..spans.partition_point(|span| span.0 <= value)].last().map(|span| span.1.min(value))
    }

    /// The nearest members below and above a value, or that value twice if it is one.
    pub(crate) fn around(&self, value: i64) -> Option<Span> {
        self.at_most(value).zip(self.at_least(value))
    }

    /// The parts of the set that lie within an interval.
    pub(crate) fn clipped(&self, (low, high): Span) -> impl Iterator<Item = Span> {
        let spans = self.spans();
        let rest = spans[spans.partition_point(|span| span.1 < low)..].iter();
        rest.take_while(move |span| span.0 <= high).map(move |&(a, b)| (a.max(low), b.min(high)))
    }

    /// The counts `k` in `0..=most` for which `base + k * step` is a member.
    pub(crate) fn in_steps(&self, base: i64, step: i64, most: i64) -> Self {
        if let (&[(low, high)], 1) = (self.spans(), step) {
            return Self::from(
                low.saturating_sub(base).max(0)..=high.saturating_sub(base).min(most),
            );
        }
        let steps_to = |(low, high): Span| {
            ((low.abs_diff(base)).div_ceil(step as u64) as i64, (high - base) / step)
        };
        Self::from_sorted(self.clipped((base, base + most * step)).map(steps_to))
    }

    /// Every sum of a member of each set. The caller sees to it that none overflows.
    pub(crate) fn plus(&self, other: &Self) -> Self {
        let pairs = self.spans().iter().cartesian_product(other.spans());
        Self::from_sorted(pairs.map(|(a, b)| (a.0 + b.0, a.1 + b.1)).sorted_unstable())
    }

    /// The members that are in any of some sets.
    pub(crate) fn union_of(sets: impl Iterator<Item = Self>) -> Self {
        sets.dedup().tree_reduce(|a, b| a.union(b)).unwrap_or_else(|| Self::from([]))
    }

    /// The integers that are not members.
    pub(crate) fn complement(&self) -> Self {
        Self::ALL.difference(self)
    }

    /// Takes intervals in order of their starts. They may be empty, touch or overlap.
    pub(crate) fn from_sorted(spans: impl IntoIterator<Item = Span>) -> Self {
        let (mut len, mut few, mut many) = (0, [(0, 0); 2], Vec::<Span>::new());
        for span in spans.into_iter().filter(|span| span.0 <= span.1) {
            match many.last_mut().or(few[..len].last_mut()) {
                Some(last) if span.0 <= last.1.saturating_add(1) => last.1 = span.1.max(last.1),
                _ if len < 2 => (few[len], len) = (span, len + 1),
                _ => many.push(span),
            }
        }
        Self(match many.is_empty() {
            true => Spans::Few(len as u8, few),
            false => Spans::Many(few.into_iter().chain(many).collect()),
        })
    }
}

/// The members of a set of small numbers that is kept as the bits of a word, lowest first.
#[inline]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
}

impl PartialEq for Values {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Spans::Few(len, spans), Spans::Few(other_len, others)) => {
                (len, spans) == (other_len, others)
            }
            (Spans::Many(spans), Spans::Many(others)) => spans == others,
            _ => false,
        }
    }
}

impl Eq for Values {}

impl Hash for Values {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spans().hash(state);
    }
}

/// The members, with longer runs as ranges: `0, 1, 5..=9, 20..`.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("nothing");
        }
        let parts = self.spans().iter().map(|&span| match span {
            (low, high) if low == high => low.to_string(),
            (i64::MIN, i64::MAX) => "..".to_owned(),
            (i64::MIN, high) => format!("..={high}"),
            (low, i64::MAX) => format!("{low}.."),
            (low, high) if low + 1 == high => format!("{low}, {high}"),
            (low, high) => format!("{low}..={high}"),
        });
        write!(f, "{}", parts.format(", "))
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

impl FromIterator<i64> for Values {
    fn from_iter<I: IntoIterator<Item = i64>>(members: I) -> Self {
        // Runs are joined first, so that collecting a long range stores one interval.
        let runs = members.into_iter().map(|value| (value, value)).coalesce(|a, b| {
            if a.1.checked_add(1) == Some(b.0) { Ok((a.0, b.0)) } else { Err((a, b)) }
        });
        Self::from_sorted(runs.sorted_unstable())
    }
}

impl From<RangeInclusive<i64>> for Values {
    #[inline]
    fn from(range: RangeInclusive<i64>) -> Self {
        let (len, span) = if range.is_empty() { (0, (0, 0)) } else { (1, range.into_inner()) };
        Self(Spans::Few(len, [span, (0, 0)]))
    }
}

impl<const N: usize> From<[i64; N]> for Values {
    #[inline]
    fn from(mut members: [i64; N]) -> Self {
        // A pair is the commonest domain, and this way a literal one costs nothing.
        if let [low, high] = members[..]
            && low.saturating_add(1) < high
        {
            return Self(Spans::Few(2, [(low, low), (high, high)]));
        }
        members.sort_unstable();
        Self::from_sorted(members.map(|value| (value, value)))
    }
}

impl<T: Into<Values>> From<Option<T>> for Values {
    fn from(clue: Option<T>) -> Self {
        clue.map_or_else(|| Self::from(..), Into::into)
    }
}

macro_rules! conversions {
    ($($from:ty: |$name:pat_param| $values:expr,)*) => {$(
        impl From<$from> for Values {
            #[inline]
            fn from($name: $from) -> Self {
                $values
            }
        }
    )*};
}

conversions! {
    i64: |value| Self::from(value..=value),
    &i64: |value| Self::from(*value),
    &Option<i64>: |clue| Self::from(*clue),
    &RangeInclusive<i64>: |range| Self::from(range.clone()),
    Range<i64>: |range| Self::from_sorted(range.end.checked_sub(1).map(|high| (range.start, high))),
    RangeFrom<i64>: |range| Self::from(range.start..=i64::MAX),
    RangeTo<i64>: |range| Self::from(i64::MIN..range.end),
    RangeToInclusive<i64>: |range| Self::from(i64::MIN..=range.end),
    RangeFull: |_| Self::ALL,
    &[i64]: |members| members.iter().copied().collect(),
    Vec<i64>: |members| members.into_iter().collect(),
    &Values: |values| values.clone(),
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Every subset of -3..3, as a plain set and as `Values`.
    fn subsets() -> Vec<(BTreeSet<i64>, Values)> {
        let both = |set: Vec<i64>| (set.iter().copied().collect(), set.into_iter().rev().collect());
        (-3..3).powerset().map(both).collect()
    }

    #[test]
    fn set_algebra_matches_plain_sets() {
        for ((a, ours), (b, theirs)) in subsets().iter().cartesian_product(&subsets()) {
            assert_eq!(ours.union(theirs), a.union(b).copied().collect());
            assert_eq!(ours.intersection(theirs), a.intersection(b).copied().collect());
            assert_eq!(ours.difference(theirs), a.difference(b).copied().collect());
            let sums = a.iter().cartesian_product(b).map(|(x, y)| x + y);
            assert_eq!(ours.plus(theirs), sums.collect());
        }
    }

    #[test]
    fn look_ups_match_plain_sets() {
        for ((set, values), probe) in subsets().iter().cartesian_product(-4..4) {
            assert!(values.iter().eq(set.iter().copied()));
            assert_eq!(values.at_least(probe), set.range(probe..).next().copied());
            assert_eq!(values.at_most(probe), set.range(..=probe).next_back().copied());
            for step in 1..4 {
                let counts = (0..=2).filter(|count| set.contains(&(probe + count * step)));
                assert_eq!(values.in_steps(probe, step, 2), counts.collect());
            }
        }
    }

    #[test]
    fn ends_of_i64_do_not_wrap() {
        assert_eq!(
            Values::from(..).difference([i64::MIN, i64::MAX]),
            (i64::MIN + 1..i64::MAX).into()
        );
        assert!(Values::from(..i64::MIN).is_empty());
        assert_eq!(Values::from([i64::MAX, i64::MIN, i64::MAX]).iter().count(), 2);
        assert_eq!(Values::from(..0).union(0..), Values::from(..));
    }
}
