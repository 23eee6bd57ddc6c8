//! One step of reasoning, as data.

use crate::base::{Constraint, Values, Var};

/// That a cell holds one of some values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fact {
    /// The cell.
    pub cell: Var,
    /// The values that it may still hold. If there is one, the cell is *settled*.
    pub values: Values,
}

/// Something that follows, with the constraints and the known facts that force it.
///
/// Those are enough on their own: with every other constraint dropped and all other knowledge
/// forgotten, the moves still follow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What follows, with one fact for each cell.
    pub moves: Vec<Fact>,
    /// The constraints, in the order that they were added. Of several with one name, all take part,
    /// and the first stands for them.
    pub constraints: Vec<Constraint>,
    /// What was known before, as far as it takes part.
    pub known: Vec<Fact>,
    /// How the moves follow.
    pub method: Method,
    /// From 1, for what one constraint shows directly, to 10 for a search.
    pub difficulty: f64,
    /// Whether it has to follow a line or a region over the board, to keep it connected or free of
    /// loops. A step that does so is not global if steps up to [`Level::Medium`](crate::Level::Medium) could
    /// reach the same moves without that.
    pub is_global: bool,
}

/// How a [`Step`] is argued.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The constraints show it directly.
    Direct,
    /// Each of these is supposed in turn, and fails.
    Suppositions(Vec<Supposition>),
    /// Every way to keep one constraint is tried.
    Cases,
    /// No single supposition fails, so it takes a search through cases within cases.
    Search,
}

/// Something that cannot be so, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Supposition {
    /// What is supposed.
    pub supposed: Fact,
    /// What would follow, in order.
    pub chain: Vec<Link>,
    /// The constraints that would then be broken. If there are none, some cell has no value left.
    pub broken: Vec<Constraint>,
}

/// One link in the chain of a [`Supposition`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The constraints that are used. If there are none, it only sums up what is known of a cell, or
    /// follows from how a helper variable was defined.
    pub constraints: Vec<Constraint>,
    /// What they force.
    pub follows: Vec<Fact>,
}
