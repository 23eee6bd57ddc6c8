//! The greatest flow from a source to a sink.
//!
//! First the source gives and the sink takes any amount, until no excess can reach a deficit. That
//! fills a minimum cut. Deficits that lower bounds leave lie on the sink's side, and the sink fills
//! them. Excess that is left over, from lower bounds or from push-relabel, lies on the other side
//! and goes back to the source. Neither step touches the cut, and if one fails, no flow exists.

use crate::chains::Chains;
use crate::meter::{Halt, Meter};
use crate::network::check_span;
use crate::route::{AnyRouter, Halfway, Number, Room, Router, Terminals, outgrown, with_router};
use crate::{Algorithm, Cut, Error, Feasibility, MaxFlow, Network, NodeId, Overload};

impl Network {
    /// Finds a greatest flow from `source` to `sink`, with a minimum cut.
    ///
    /// This is [`max_feasible_flow`](Self::max_feasible_flow) for a network that can stand empty,
    /// and so always has a flow.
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
    ///
    /// # Errors
    ///
    /// [`Error::SourceIsSink`], [`Error::EmptyBounds`], [`Error::ForcedFlow`] if an edge cannot
    /// carry 0, [`Error::ForcedSupply`], [`Error::Unbounded`], or [`Error::Overflow`] if the
    /// value is above `i64::MAX`.
    ///
    /// # Cost
    ///
    /// That of the chosen [`Algorithm`], and `O(n + m)` memory.
    pub fn max_flow(&self, source: NodeId, sink: NodeId) -> Result<MaxFlow, Error> {
        for (edge, _) in self.nonzero_lowers() {
            let bounds = self.bounds(edge);
            if !bounds.contains(0) {
                check_span(edge, self.span(edge))?;
                return Err(Error::ForcedFlow { edge, bounds });
            }
        }
        if let Some((node, supply)) = self.nonzero_supplies().next() {
            return Err(Error::ForcedSupply { node, supply });
        }
        match self.max_feasible_flow(source, sink)? {
            Feasibility::Feasible(flow) => Ok(flow),
            Feasibility::Infeasible(_) => unreachable!("the empty flow keeps every bound"),
        }
    }

    /// Finds a greatest flow from `source` to `sink` that meets every lower bound and supply.
    ///
    /// If there is none, the overloaded set holds both the source and the sink, or neither. The
    /// cost is that of [`max_flow`](Self::max_flow).
    ///
    /// ```
    /// use flowcore::{Feasibility, Network};
    ///
    /// let mut network = Network::new();
    /// let (source, sink) = (network.add_node(), network.add_node());
    /// network.add_edge(source, sink, ..=7);
    /// network.add_edge(sink, source, 2..=3);
    ///
    /// let Feasibility::Feasible(flow) = network.max_feasible_flow(source, sink)? else { panic!() };
    /// assert_eq!(flow.value(), 5);
    /// # Ok::<(), flowcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`max_flow`](Self::max_flow), but for [`Error::ForcedFlow`] and
    /// [`Error::ForcedSupply`].
    pub fn max_feasible_flow(
        &self,
        source: NodeId,
        sink: NodeId,
    ) -> Result<Feasibility<MaxFlow>, Error> {
        if let Some((chains, shorter)) = Chains::of(self, source, sink) {
            let (source, sink) = chains.short_terminals();
            return Ok(Feasibility::Feasible(
                chains.expand(self, &shorter.max_flow(source, sink)?),
            ));
        }
        let mut router = AnyRouter::new(self, Algorithm::Automatic)?;
        Meter::unlimited(|meter| router.max_flow(self, source, sink, meter))
    }
}

impl AnyRouter {
    pub(crate) fn max_flow(
        &mut self,
        network: &Network,
        source: NodeId,
        sink: NodeId,
        meter: &mut Meter,
    ) -> Result<Feasibility<MaxFlow>, Halt> {
        self.ask(network, |any| with_router!(any, it => it.max_flow(network, source, sink, meter)))
    }
}

impl<R: Room> Router<R> {
    fn max_flow(
        &mut self,
        network: &Network,
        source: NodeId,
        sink: NodeId,
        meter: &mut Meter,
    ) -> Result<Feasibility<MaxFlow>, Halt> {
        network.assert_has(source.max(sink));
        if source == sink {
            return Err(Error::SourceIsSink { node: source }.into());
        }
        if let Some(overload) = Overload::of_unequal_totals(network) {
            return Ok(Feasibility::Infeasible(overload));
        }
        let (s, t) = (Some(source), Some(sink));
        let stages = [
            Terminals { giver: s, taker: t, idle: None },
            Terminals { giver: t, taker: None, idle: s },
            // Push-relabel may have drawn more from the sink than the deficits could take.
            Terminals { giver: None, taker: t, idle: s },
            Terminals { giver: None, taker: s, idle: t },
        ];
        let ends = [source, sink];
        let first = match self.halfway.take() {
            Some(Halfway::MaxFlow { ends: same, stage }) if same == ends => stage,
            _ => 0,
        };
        let mut stage = first;
        while let Some(&terminals) = stages.get(stage) {
            self.halfway = Some(Halfway::MaxFlow { ends, stage });
            match stage {
                // If the sink has given nothing, even before a stop, it has nothing to take back.
                1 if first == 0 && !self.any_but(ends, Number::is_negative) => stage += 1,
                2 | 3 if !self.any_but(ends, Number::is_positive) => {}
                _ => drop(self.route_between(terminals, meter)?),
            }
            stage += 1;
        }
        self.finish();
        if let Some(overload) = self.leftover(network, ends)? {
            return Ok(Feasibility::Infeasible(overload));
        }

        let inside = self.residual.reach(network, [source], None);
        if inside.contains(sink) {
            return Err(outgrown(network, source, sink).into());
        }
        let value = i64::try_from(self.residual.excess_at(sink)).map_err(|_| Error::Overflow)?;
        let (flow, cut) = (self.residual.flow(network), Cut { inside, capacity: value });
        Ok(Feasibility::Feasible(MaxFlow { source, sink, value, flow, cut }))
    }

    /// The proof that no flow exists, if an excess or a deficit is left at any other node.
    fn leftover(&self, network: &Network, ends: [NodeId; 2]) -> Result<Option<Overload>, Error> {
        let residual = &self.residual;
        let overload = if self.any_but(ends, Number::is_positive) {
            residual.overload(network, residual.overfull_nodes().filter(|it| !ends.contains(it)))?
        } else if self.any_but(ends, Number::is_negative) {
            residual.overload(network, ends)?
        } else {
            return Ok(None);
        };
        // Only an unlimited edge that has reached `i64::MAX` can lead to just one of the two.
        let separates = overload.contains(ends[0]) != overload.contains(ends[1]);
        if separates { Err(Error::Overflow) } else { Ok(Some(overload)) }
    }

    fn any_but(&self, ends: [NodeId; 2], test: impl Fn(R::Excess) -> bool) -> bool {
        let excess = &self.residual.excess;
        let all = excess.iter().filter(|&&excess| test(excess)).count();
        all > ends.iter().filter(|end| test(excess[end.index()])).count()
    }
}
