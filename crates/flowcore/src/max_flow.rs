//! The greatest flow from a source to a sink.

use std::ops::Index;

use crate::dinic::Dinic;
use crate::meter::Meter;
use crate::residual::{Residual, outgrown};
use crate::{Cut, EdgeId, Error, Flow, Network, NodeId};

/// A greatest flow from a source to a sink, and the cut that proves it. `flow[edge]` is what an
/// edge carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaxFlow {
    pub(crate) source: NodeId,
    pub(crate) sink: NodeId,
    pub(crate) value: i64,
    pub(crate) flow: Flow,
    pub(crate) cut: Cut,
}

impl MaxFlow {
    /// The amount that goes from the source to the sink.
    pub fn value(&self) -> i64 {
        self.value
    }

    /// What each edge carries.
    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    /// A cut whose capacity is the flow's value.
    pub fn min_cut(&self) -> &Cut {
        &self.cut
    }
}

impl Index<EdgeId> for MaxFlow {
    type Output = i64;

    fn index(&self, edge: EdgeId) -> &i64 {
        &self.flow[edge]
    }
}

impl Network {
    /// Finds a greatest flow from `source` to `sink`, with a minimum cut.
    ///
    /// For a network with lower bounds, add an edge from the sink to the source and ask for its
    /// [`greatest_flow`](Self::greatest_flow).
    ///
    /// # Errors
    ///
    /// [`Error::SourceIsSink`], [`Error::EmptyBounds`], [`Error::ForcedFlow`] if an edge cannot
    /// carry 0, [`Error::Unbounded`], or [`Error::Overflow`] if the value is above `i64::MAX`.
    ///
    /// # Cost
    ///
    /// `O(n²m)` time at worst, `O(m√m)` with unit capacities, and `O(n + m)` memory.
    ///
    /// ```
    /// let mut network = flowcore::Network::new();
    /// let [source, middle, sink] = [(); 3].map(|()| network.add_node());
    /// network.add_edge(source, middle, ..=7);
    /// let narrow = network.add_edge(middle, sink, ..=4);
    ///
    /// let flow = network.max_flow(source, sink)?;
    /// assert_eq!(flow.value(), 4);
    /// assert!(flow.min_cut().edges(&network).eq([narrow]));
    /// # Ok::<(), flowcore::Error>(())
    /// ```
    pub fn max_flow(&self, source: NodeId, sink: NodeId) -> Result<MaxFlow, Error> {
        self.assert_has(source.max(sink));
        if source == sink {
            return Err(Error::SourceIsSink { node: source });
        }
        let mut residual = Residual::new(self)?;
        if let Some(edge) = self.edges().find(|&edge| !self.bounds(edge).contains(0)) {
            return Err(Error::ForcedFlow { edge, bounds: self.bounds(edge) });
        }

        let offered = i128::from(i64::MAX);
        residual.excess[source.index()] = offered;
        residual.excess[sink.index()] = -offered;
        // Nothing stops this meter, and the result is read from the residual graph.
        let _ = Dinic::default().route(&mut residual, &mut Meter::new(&mut |_| true));

        let inside = residual.reach(self, [source], None);
        if inside.contains(sink) {
            return Err(outgrown(self, source, sink));
        }
        let value = (offered - residual.excess[source.index()]) as i64;
        let (flow, cut) = (residual.flow(self), Cut { inside, capacity: value });
        Ok(MaxFlow { source, sink, value, flow, cut })
    }
}
