//! Constraints on cells in a line.

mod lexicographic;
mod regular;
mod sight;
mod towers;

pub(crate) use self::lexicographic::Lexicographic;
pub(crate) use self::regular::Regular;
pub(crate) use self::sight::Sight;
pub(crate) use self::towers::Towers;
