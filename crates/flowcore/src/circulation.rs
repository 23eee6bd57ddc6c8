//! Circulations: flows that keep every bound, and are conserved at every node but for its supply.
//!
//! The residual graph turns lower bounds into excesses, which are then routed. If some excess is
//! stuck, the nodes that it can reach are overloaded: every edge out of them is full and every
//! edge into them is at its least.
//!
//! A. J. Hoffman, "Some recent applications of the theory of linear inequalities to extremal
//! combinatorial analysis", 1960.

use crate::meter::{Halt, Meter};
use crate::route::{AnyRouter, Room, Router, with_router};
use crate::{Algorithm, Error, Feasibility, Network, Overload};

impl Network {
    /// Finds a flow that keeps every bound, and is conserved at every node but for its supply.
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
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBounds`], or [`Error::Overflow`] if an unlimited edge would have to carry
    /// more than `i64::MAX`.
    ///
    /// # Cost
    ///
    /// That of one [`max_flow`](Self::max_flow).
    pub fn circulation(&self) -> Result<Feasibility, Error> {
        let mut router = AnyRouter::new(self, Algorithm::Automatic)?;
        Meter::unlimited(|meter| router.circulation(self, meter))
    }
}

impl AnyRouter {
    pub(crate) fn circulation(
        &mut self,
        network: &Network,
        meter: &mut Meter,
    ) -> Result<Feasibility, Halt> {
        Ok(match self.repair(network, meter)? {
            None => Feasibility::Feasible(self.flow(network)),
            Some(overload) => Feasibility::Infeasible(overload),
        })
    }

    /// Makes the flow a circulation, or proves that there is none.
    pub(crate) fn repair(
        &mut self,
        network: &Network,
        meter: &mut Meter,
    ) -> Result<Option<Overload>, Halt> {
        self.ask(network, |any| with_router!(any, it => it.repair(network, meter)))
    }
}

impl<R: Room> Router<R> {
    fn repair(&mut self, network: &Network, meter: &mut Meter) -> Result<Option<Overload>, Halt> {
        self.halfway = None;
        if let Some(overload) = Overload::of_unequal_totals(network) {
            return Ok(Some(overload));
        }
        let placed = self.route(meter)?;
        self.finish();
        if placed {
            return Ok(None);
        }
        Ok(Some(self.residual.overload(network, self.residual.overfull_nodes())?))
    }
}
