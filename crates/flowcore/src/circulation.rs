//! Circulations: flows that keep every bound and are conserved at every node.
//!
//! [`Residual`] turns lower bounds into excesses, and [`Dinic`] routes them. If some excess is
//! stuck, the nodes that it can reach are overloaded: every edge out of them is full and every
//! edge into them is at its least.
//!
//! To find the least flow through an edge, pin it at its lower bound and route. If excess is
//! stuck, its nodes have no way out but that edge. Unpin it and route again: each path now crosses
//! the border once, by that edge, so the edge takes only what it must. The greatest flow mirrors
//! this from the upper bound.
//!
//! A. J. Hoffman, "Some recent applications of the theory of linear inequalities to extremal
//! combinatorial analysis", 1960.

use std::ops::Index;

use crate::cut::NodeSet;
use crate::dinic::Dinic;
use crate::meter::{Meter, Stopped};
use crate::residual::{Residual, outgrown};
use crate::{EdgeId, Error, Flow, Network, Outcome, Overload};

/// An answer, or the proof that the network has no circulation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Feasibility<T = Flow> {
    /// Every bound can be met.
    Feasible(T),
    /// More must enter these nodes than can leave them.
    Infeasible(Overload),
}

/// A circulation that puts the least, or the most, on one edge. `extremum[edge]` is what any edge
/// carries in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extremum {
    pub(crate) edge: EdgeId,
    pub(crate) goal: Goal,
    pub(crate) flow: Flow,
    /// Nodes that only this edge can relieve, unless the edge is at its own bound.
    pub(crate) proof: Option<NodeSet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Least,
    Greatest,
}

impl Extremum {
    /// What the chosen edge carries.
    pub fn value(&self) -> i64 {
        self.flow[self.edge]
    }

    /// What each edge carries.
    pub fn flow(&self) -> &Flow {
        &self.flow
    }
}

impl Index<EdgeId> for Extremum {
    type Output = i64;

    fn index(&self, edge: EdgeId) -> &i64 {
        &self.flow[edge]
    }
}

impl Network {
    /// Finds a flow that keeps every bound and is conserved at every node.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBounds`], or [`Error::Overflow`] if an unlimited edge would have to carry
    /// more than `i64::MAX`.
    ///
    /// # Cost
    ///
    /// That of one [`max_flow`](Self::max_flow).
    ///
    /// ```
    /// use flowcore::{Feasibility, Network};
    ///
    /// let mut network = Network::new();
    /// let (a, b) = (network.add_node(), network.add_node());
    /// network.add_edge(a, b, 6..);
    /// network.add_edge(b, a, 2..=5);
    ///
    /// let Feasibility::Infeasible(overload) = network.circulation()? else { panic!() };
    /// assert!(overload.nodes().eq([b]));
    /// assert_eq!((overload.must_enter(), overload.can_leave()), (6, 5));
    /// # Ok::<(), flowcore::Error>(())
    /// ```
    pub fn circulation(&self) -> Result<Feasibility, Error> {
        Balancer::new(self)?.circulation(self, &mut |_| true).map(finished)
    }

    /// Finds a circulation that puts as little as possible on `edge`.
    ///
    /// Its errors and cost are those of [`circulation`](Self::circulation).
    pub fn least_flow(&self, edge: EdgeId) -> Result<Feasibility<Extremum>, Error> {
        Balancer::new(self)?.extremum(self, edge, Goal::Least, &mut |_| true).map(finished)
    }

    /// Finds a circulation that puts as much as possible on `edge`.
    ///
    /// Its errors and cost are those of [`circulation`](Self::circulation), and
    /// [`Error::Unbounded`] if the edge lies on a cycle of unlimited edges.
    pub fn greatest_flow(&self, edge: EdgeId) -> Result<Feasibility<Extremum>, Error> {
        Balancer::new(self)?.extremum(self, edge, Goal::Greatest, &mut |_| true).map(finished)
    }
}

fn finished<T>(outcome: Outcome<T>) -> Feasibility<T> {
    match outcome {
        Outcome::Feasible(answer) => Feasibility::Feasible(answer),
        Outcome::Infeasible(overload) => Feasibility::Infeasible(overload),
        Outcome::Stopped => unreachable!("nothing asked to stop"),
    }
}

/// The state that carries over from one question about a network to the next.
#[derive(Clone, Debug)]
pub(crate) struct Balancer {
    pub(crate) residual: Residual,
    dinic: Dinic,
    /// The question that was stopped after its edge was unpinned, while no bound has changed.
    /// Pinning that edge again would undo the work since, so short turns might never finish.
    pub(crate) unpinned: Option<(EdgeId, Goal)>,
}

impl Balancer {
    pub(crate) fn new(network: &Network) -> Result<Self, Error> {
        Ok(Self { residual: Residual::new(network)?, dinic: Dinic::default(), unpinned: None })
    }

    pub(crate) fn circulation(
        &mut self,
        network: &Network,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Outcome, Error> {
        match self.dinic.route(&mut self.residual, &mut Meter::new(keep_going)) {
            Ok(true) => Ok(Outcome::Feasible(self.residual.flow(network))),
            Ok(false) => self.overload(network).map(Outcome::Infeasible),
            Err(Stopped) => Ok(Outcome::Stopped),
        }
    }

    pub(crate) fn extremum(
        &mut self,
        network: &Network,
        edge: EdgeId,
        goal: Goal,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Outcome<Extremum>, Error> {
        let (lower, upper) = network.span(edge);
        let (from, to) = network.ends(edge);
        // Doing better would mean sending more from `giver` to `taker` by other edges.
        let (pinned, giver, taker) = match goal {
            Goal::Least => (lower, from, to),
            Goal::Greatest => (upper, to, from),
        };
        let meter = &mut Meter::new(keep_going);
        let mut routed = Ok(false);
        if self.unpinned.take() != Some((edge, goal)) {
            let amount = self.residual.amount(network, edge);
            self.residual.rebound(network, edge, amount, (pinned, pinned));
            routed = self.dinic.route(&mut self.residual, meter);
            self.residual.rebound(network, edge, pinned, (lower, upper));
        }
        if let Ok(false) = routed {
            routed = self.dinic.route(&mut self.residual, meter);
            self.unpinned = routed.is_err().then_some((edge, goal));
        }
        match routed {
            Ok(true) => {}
            Ok(false) => return self.overload(network).map(Outcome::Infeasible),
            Err(Stopped) => return Ok(Outcome::Stopped),
        }

        let value = self.residual.amount(network, edge);
        let endless = goal == Goal::Greatest && network.bounds(edge).upper.is_none();
        let proof = (value != pinned || endless).then(|| {
            self.residual.rebound(network, edge, value, (value, value));
            let reached = self.residual.reach(network, [giver], Some(edge));
            self.residual.rebound(network, edge, value, (lower, upper));
            reached
        });
        if proof.as_ref().is_some_and(|reached| reached.contains(taker)) {
            return Err(if endless { outgrown(network, giver, taker) } else { Error::Overflow });
        }
        Ok(Outcome::Feasible(Extremum { edge, goal, flow: self.residual.flow(network), proof }))
    }

    /// The proof, once routing has left some excess stuck.
    fn overload(&self, network: &Network) -> Result<Overload, Error> {
        let inside = self.residual.reach(network, self.residual.overfull_nodes(), None);
        let trapped: i128 = inside.nodes().map(|node| self.residual.excess[node.index()]).sum();
        // Only an unlimited edge that has reached `i64::MAX` can lead on to a deficit.
        if trapped > 0 { Ok(Overload::new(network, inside, trapped)) } else { Err(Error::Overflow) }
    }
}
