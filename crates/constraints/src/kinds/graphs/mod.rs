//! Constraints on graphs.
//!
//! A [`Graph`](crate::Graph) appears here in two forms: [`present`] is what an assignment makes of
//! it, for the definitions, and [`subgraph`] has a literal for each node and edge, for the search.

mod acyclic;
mod circuit;
mod connected;
mod frontier;
mod group_size;
mod growth;
mod one_for_each;
mod ownership;
mod paths;
mod placement;
mod present;
mod regions;
mod separation;
mod single_loop;
mod strands;
mod subgraph;
#[cfg(test)]
mod tests;

pub(crate) use self::acyclic::Acyclic;
pub(crate) use self::circuit::Circuit;
pub(crate) use self::connected::Connected;
pub(crate) use self::group_size::GroupSize;
pub(crate) use self::one_for_each::OneForEach;
pub(crate) use self::paths::Paths;
pub(crate) use self::placement::Placement;
pub(crate) use self::regions::Regions;
pub(crate) use self::single_loop::SingleLoop;
