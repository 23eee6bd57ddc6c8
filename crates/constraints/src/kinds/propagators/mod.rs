//! Propagators, and parts of them, that several kinds share.

mod backoff;
mod choice;
mod collisions;
mod hall;
mod knapsack;
mod linear;
mod long_sum;
mod matching;
mod not_equal;

pub(super) use self::backoff::Backoff;
pub(super) use self::choice::Choice;
pub(super) use self::collisions::Collisions;
pub(super) use self::hall::HallSets;
pub(super) use self::knapsack::Knapsack;
pub(crate) use self::linear::LinearAtMost;
pub(crate) use self::long_sum::post_at_most;
pub(super) use self::not_equal::LinearNotEqual;
