//! Moving excess to deficits, which is all that the questions without costs come down to.
//!
//! A [`Router`] keeps a [`residual`] graph, and routes by [`dinic`] or [`push_relabel`]. Both leave
//! a flow that keeps every bound wherever they stop, so one can take over from the other.

mod components;
mod dinic;
mod heights;
mod levels;
mod matrix;
mod opposites;
mod push_relabel;
mod reach;
mod residual;
mod room;
mod terminals;

pub(crate) use self::components::components;
use self::dinic::Dinic;
use self::heights::Heights;
use self::matrix::Matrix;
pub(crate) use self::reach::outgrown;
pub(crate) use self::residual::{Arc, Layout, Residual};
pub(crate) use self::room::{Number, Room};
pub(crate) use self::terminals::Terminals;
use crate::answers::Goal;
use crate::meter::{Halt, Meter, Stopped};
use crate::{Algorithm, EdgeId, Error, Flow, Network, NodeId};

/// Under the automatic choice, Dinic's algorithm gets the steps of this many passes over the
/// network to finish in, if it starts.
const HEAD_START: u64 = 16;

/// With fewer edges than this, Dinic's algorithm runs to the end.
const FEW_EDGES: usize = 256;

/// With this many edges for each node, a network is dense.
const DENSE: usize = 16;

/// A residual graph, and what carries over from one question about it to the next.
#[derive(Clone, Debug)]
pub(crate) struct Router<R: Room> {
    pub(crate) residual: Residual<R>,
    dinic: Dinic<R>,
    heights: Heights,
    algorithm: Algorithm,
    /// Whether the flow is an earlier answer, which a few paths are likely to repair.
    warm: bool,
    /// Whether it has stopped for want of push-relabel, which cannot work on a matrix.
    needs_arcs: bool,
    /// The question that was stopped, and how far it got, while the network has not changed.
    /// Doing a stage again would undo the work since, so short turns might never finish.
    pub(crate) halfway: Option<Halfway>,
}

/// Where a question of several stages was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Halfway {
    MaxFlow { ends: [NodeId; 2], stage: usize },
    Extremum { asked: (EdgeId, Goal), value: Option<i64> },
}

/// A [`Router`] of the narrowest width that its network allows.
#[derive(Clone, Debug)]
pub(crate) enum AnyRouter {
    Narrow(Router<u32>),
    Wide(Router<u64>),
}

/// Evaluates an expression on whichever [`Router`] an [`AnyRouter`] holds.
macro_rules! with_router {
    ($any:expr, $router:ident => $body:expr) => {
        match $any {
            $crate::route::AnyRouter::Narrow($router) => $body,
            $crate::route::AnyRouter::Wide($router) => $body,
        }
    };
}
pub(crate) use with_router;

impl AnyRouter {
    pub(crate) fn new(network: &Network, algorithm: Algorithm) -> Result<Self, Error> {
        let (nodes, edges) = (network.node_count(), network.edge_count());
        let algorithm = match algorithm {
            Algorithm::Dinic | Algorithm::PushRelabel => algorithm,
            // Unit capacities bound the number of Dinic's phases.
            _ if network.is_unit() => Algorithm::Dinic,
            _ => Algorithm::Automatic,
        };
        let layout = match algorithm {
            Algorithm::PushRelabel => Layout::Shared,
            _ if Matrix::suits(nodes, edges) => Layout::Matrix,
            _ if hardly_branches(nodes, edges) => Layout::Plain,
            _ => Layout::Shared,
        };
        let mut new = Self::build(network, algorithm, layout, |_| 0)?;
        if layout == Layout::Matrix && edges >= FEW_EDGES {
            with_router!(&mut new, it => it.residual.start_from_nearer_end());
        }
        Ok(new)
    }

    /// The router in a slot, which is filled if need be.
    pub(crate) fn kept_in<'a>(
        slot: &'a mut Option<Self>,
        network: &Network,
        algorithm: Algorithm,
    ) -> Result<&'a mut Self, Error> {
        Ok(match slot {
            Some(router) => router,
            None => slot.insert(Self::new(network, algorithm)?),
        })
    }

    /// Asks a question, and again without a matrix if that is what stopped it.
    pub(crate) fn ask<T>(
        &mut self,
        network: &Network,
        mut question: impl FnMut(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let answer = question(self);
        if !with_router!(&*self, it => it.needs_arcs) {
            return answer;
        }
        *self = self.resume(network, &self.flow(network))?;
        question(self)
    }

    pub(crate) fn flow(&self, network: &Network) -> Flow {
        with_router!(self, it => it.residual.flow(network))
    }

    /// A router in which any edge can change, with each at the allowed amount nearest to a flow's.
    pub(crate) fn resume(&self, network: &Network, flow: &Flow) -> Result<Self, Error> {
        let (algorithm, warm) = with_router!(self, it => (it.algorithm, it.warm));
        let mut new = Self::build(network, algorithm, Layout::Plain, |edge| flow[edge])?;
        with_router!(&mut new, it => it.warm = warm);
        Ok(new)
    }

    fn build(
        network: &Network,
        algorithm: Algorithm,
        layout: Layout,
        wanted: impl Fn(EdgeId) -> i64,
    ) -> Result<Self, Error> {
        let start = |edge, span: (i64, i64)| (span, wanted(edge).max(span.0).min(span.1));
        Ok(if network.is_small() {
            Self::Narrow(Router::new(Residual::new(network, layout, start)?, algorithm))
        } else {
            Self::Wide(Router::new(Residual::new(network, layout, start)?, algorithm))
        })
    }
}

impl<R: Room> Router<R> {
    fn new(residual: Residual<R>, algorithm: Algorithm) -> Self {
        Self {
            residual,
            dinic: Dinic::default(),
            heights: Heights::default(),
            algorithm,
            warm: false,
            needs_arcs: false,
            halfway: None,
        }
    }

    /// Routes excess until none can reach a deficit, and says whether all of it was placed.
    pub(crate) fn route(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        self.route_between(Terminals::default(), meter)
    }

    /// As [`route`](Self::route), with some nodes in other roles for the while.
    pub(crate) fn route_between(
        &mut self,
        terminals: Terminals,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let Terminals { giver, taker, idle } = terminals;
        let roles = [(giver, R::BOTTOMLESS), (taker, -R::BOTTOMLESS), (idle, R::Excess::default())];
        let set_aside = roles.map(|(node, role)| {
            let node = node?.index();
            Some((node, role, std::mem::replace(&mut self.residual.excess[node], role)))
        });
        let steps = self.steps_for_dinic();
        let routed = match self.dinic.route(&mut self.residual, steps, meter).transpose() {
            Some(finished) => finished,
            None if self.residual.matrix.width > 0 => {
                self.needs_arcs = true;
                Err(Stopped)
            }
            None => push_relabel::route(&mut self.residual, &mut self.heights, terminals, meter),
        };
        for (node, role, own) in set_aside.into_iter().flatten() {
            let excess = &mut self.residual.excess[node];
            *excess = *excess - role + own;
        }
        routed
    }

    /// Marks the end of a question. Many routers are asked only one, so after the first, the memory
    /// of push-relabel makes way for the answer.
    pub(crate) fn finish(&mut self) {
        if !std::mem::replace(&mut self.warm, true) {
            self.heights = Heights::default();
        }
    }

    /// Dinic's algorithm wins when a few phases finish the job: in a dense network, whose paths
    /// are short, in one that hardly branches, and in a repair. Elsewhere it can need hundreds.
    fn steps_for_dinic(&self) -> u64 {
        let (nodes, arcs) = (self.residual.excess.len(), self.residual.arcs.len());
        let (edges, width) = (arcs / 2, self.residual.matrix.width);
        let head_start = HEAD_START * (nodes + arcs + nodes * width) as u64;
        match self.algorithm {
            Algorithm::PushRelabel => 0,
            Algorithm::Dinic => u64::MAX,
            // Giving up a matrix costs as much as looking at each of its bits.
            _ if width > 0 => head_start + 64 * (nodes * width) as u64,
            _ if edges < FEW_EDGES => u64::MAX,
            _ if self.warm || edges >= DENSE * nodes || hardly_branches(nodes, edges) => head_start,
            _ => 0,
        }
    }
}

/// Whether there is barely more than one edge for each node.
pub(crate) fn hardly_branches(nodes: usize, edges: usize) -> bool {
    edges <= nodes + nodes / 16
}
