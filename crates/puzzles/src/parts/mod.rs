//! Rules that several kinds share, as methods of [`Rules`](crate::rules::Rules).

mod lines;
mod numbers;
mod regions;
mod shading;

pub(crate) use self::lines::{AXES, doors, leaves, turns, visits};
pub(crate) use self::numbers::line_places;
pub(crate) use self::regions::{distances, graph_of};
pub(crate) use self::shading::{at_corner, windows};
