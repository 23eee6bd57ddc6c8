//! An amount for each edge.

use std::ops::Index;

use crate::EdgeId;

/// An amount for each edge of a network: `flow[edge]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flow(pub(crate) Vec<i64>);

impl Flow {
    /// The amounts, in the order that the edges were added.
    pub fn amounts(&self) -> &[i64] {
        &self.0
    }
}

impl Index<EdgeId> for Flow {
    type Output = i64;

    #[inline]
    fn index(&self, edge: EdgeId) -> &i64 {
        &self.0[edge.index()]
    }
}
