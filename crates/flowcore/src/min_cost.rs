//! The cheapest flow that meets every bound and supply.

use std::ops::Index;

use crate::cost::Optimizer;
use crate::meter::Meter;
use crate::{Algorithm, EdgeId, Error, Flow, Network, NodeId, Overload};

/// The three answers to the question of least cost, each with its proof.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum MinCost<T = Optimum> {
    /// No flow costs less than this one.
    Optimal(T),
    /// No flow meets the bounds and supplies.
    Infeasible(Overload),
    /// There are flows of any negative cost.
    Unbounded(NegativeCycle),
}

impl<T> MinCost<T> {
    /// The cheapest flow, if there is one.
    pub fn optimal(self) -> Option<T> {
        match self {
            Self::Optimal(optimum) => Some(optimum),
            _ => None,
        }
    }
}

/// A flow of least cost, and the potentials that prove it. `optimum[edge]` is what an edge carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    pub(crate) cost: i64,
    pub(crate) flow: Flow,
    pub(crate) potentials: Vec<i128>,
}

impl Optimum {
    /// The sum, over all edges, of the amount times the cost.
    pub fn cost(&self) -> i64 {
        self.cost
    }

    /// What each edge carries.
    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    /// The price of a unit at a node. An edge is full if the price rises along it by more than its
    /// cost, and at its lower bound if by less. The lowest price is 0.
    ///
    /// It is an `i128`, since it adds up many costs.
    ///
    /// # Panics
    ///
    /// If the node was not in the network when it was solved.
    pub fn potential(&self, node: NodeId) -> i128 {
        self.potentials[node.index()]
    }
}

impl Index<EdgeId> for Optimum {
    type Output = i64;

    fn index(&self, edge: EdgeId) -> &i64 {
        &self.flow[edge]
    }
}

/// A cycle of negative cost whose edges have no upper limit, and a flow to add it to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NegativeCycle {
    pub(crate) edges: Vec<EdgeId>,
    pub(crate) flow: Flow,
}

impl NegativeCycle {
    /// The edges, in order around the cycle.
    pub fn edges(&self) -> &[EdgeId] {
        &self.edges
    }

    /// Some flow that meets every bound and supply.
    pub fn flow(&self) -> &Flow {
        &self.flow
    }
}

impl Network {
    /// Finds the cheapest flow that meets every bound and supply. Without supplies, that is a
    /// minimum-cost circulation.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBounds`], [`Error::CostOverflow`], or [`Error::Overflow`] if the flow found
    /// puts more than `i64::MAX` on an unlimited edge.
    ///
    /// # Cost
    ///
    /// That of the chosen [`Algorithm`], and `O(n + m)` memory.
    ///
    /// ```
    /// let mut network = flowcore::Network::new();
    /// let (mill, shop) = (network.add_node(), network.add_node());
    /// network.set_supply(mill, 10);
    /// network.set_supply(shop, -10);
    /// let (barge, lorry) = (network.add_edge(mill, shop, ..=6), network.add_edge(mill, shop, ..));
    /// network.set_cost(barge, 2);
    /// network.set_cost(lorry, 5);
    ///
    /// let best = network.min_cost_flow()?.optimal().expect("lorries carry any amount");
    /// assert_eq!((best[barge], best[lorry], best.cost()), (6, 4, 32));
    /// assert_eq!(best.potential(shop) - best.potential(mill), 5);
    /// # Ok::<(), flowcore::Error>(())
    /// ```
    pub fn min_cost_flow(&self) -> Result<MinCost, Error> {
        Meter::unlimited(|meter| {
            Optimizer::default().min_cost(self, Algorithm::Automatic, &mut None, meter)
        })
    }
}
