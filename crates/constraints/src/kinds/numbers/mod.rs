//! Constraints on numbers, other than sums and differences.

mod absolute;
mod counts;
mod division;
mod element;
mod extremum;
mod product;

pub(crate) use self::absolute::Absolute;
pub(crate) use self::counts::Counts;
pub(crate) use self::division::{Division, Part};
pub(crate) use self::element::Element;
pub(crate) use self::extremum::Extremum;
pub(super) use self::extremum::require_extremum;
pub(crate) use self::product::Product;
