//! Solving again after bounds change.

use crate::circulation::{Balancer, Goal};
use crate::network::check_span;
use crate::{Bounds, EdgeId, Error, Extremum, Flow, Network, Overload};

/// What a [`Circulator`] found, unless it was stopped first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T = Flow> {
    /// Every bound can be met.
    Feasible(T),
    /// More must enter these nodes than can leave them.
    Infeasible(Overload),
    /// The caller asked to stop. Asking again goes on from the flow found so far.
    Stopped,
}

/// A network that remembers its last flow, and repairs it when bounds change.
///
/// Its questions, their errors and their worst-case cost are those of [`Network`]; after a small
/// change, only the flow that it displaced is routed again. Each takes `keep_going`, which is
/// called often with the number of steps since its last call (a step is a look at one node or one
/// edge), and stops the work by returning `false`.
///
/// ```
/// use flowcore::{Circulator, Network, Outcome};
///
/// let mut network = Network::new();
/// let (a, b) = (network.add_node(), network.add_node());
/// let out = network.add_edge(a, b, 2..=5);
/// let back = network.add_edge(b, a, ..);
/// let mut circulator = Circulator::new(network)?;
///
/// for demand in [3, 4] {
///     circulator.set_bounds(back, demand..)?;
///     let Outcome::Feasible(least) = circulator.least_flow(out, |_| true)? else { panic!() };
///     assert_eq!(least.value(), demand);
/// }
/// # Ok::<(), flowcore::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Circulator {
    network: Network,
    balancer: Balancer,
}

impl Circulator {
    /// Takes over a network, in `O(n + m)` time.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBounds`].
    pub fn new(network: Network) -> Result<Self, Error> {
        Ok(Self { balancer: Balancer::new(&network)?, network })
    }

    /// The network, with its current bounds.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Replaces an edge's bounds, in amortised constant time. The next question repairs the flow.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBounds`], which leaves the old bounds in place.
    pub fn set_bounds(&mut self, edge: EdgeId, bounds: impl Into<Bounds>) -> Result<(), Error> {
        let bounds = bounds.into();
        let span = (bounds.lower, bounds.ceiling());
        check_span(edge, span)?;
        self.balancer.unpinned = None;
        let residual = &mut self.balancer.residual;
        residual.rebound(&self.network, edge, residual.amount(&self.network, edge), span);
        self.network.set_bounds(edge, bounds);
        Ok(())
    }

    /// For each node, by index, a number for its strongly connected component in the residual
    /// graph, in `O(n + m)` time.
    ///
    /// After an answer of `Feasible`, an edge between two components carries the same in every
    /// circulation, and an edge with two allowed amounts within one component can carry either.
    pub fn components(&self) -> Vec<usize> {
        crate::components::components(&self.balancer.residual)
    }

    /// As [`Network::circulation`].
    pub fn circulation(
        &mut self,
        mut keep_going: impl FnMut(u64) -> bool,
    ) -> Result<Outcome, Error> {
        self.balancer.circulation(&self.network, &mut keep_going)
    }

    /// As [`Network::least_flow`].
    pub fn least_flow(
        &mut self,
        edge: EdgeId,
        mut keep_going: impl FnMut(u64) -> bool,
    ) -> Result<Outcome<Extremum>, Error> {
        self.balancer.extremum(&self.network, edge, Goal::Least, &mut keep_going)
    }

    /// As [`Network::greatest_flow`].
    pub fn greatest_flow(
        &mut self,
        edge: EdgeId,
        mut keep_going: impl FnMut(u64) -> bool,
    ) -> Result<Outcome<Extremum>, Error> {
        self.balancer.extremum(&self.network, edge, Goal::Greatest, &mut keep_going)
    }
}
