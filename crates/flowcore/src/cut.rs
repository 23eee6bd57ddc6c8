//! Sets of nodes that prove an answer.

use crate::{EdgeId, Network, NodeId};

/// The source's side of a minimum cut, which proves that a flow is greatest.
///
/// Of all minimum cuts, it is the one with the fewest nodes on the source's side. Its methods
/// panic on a node that was not in the network when it was solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cut {
    pub(crate) inside: NodeSet,
    pub(crate) capacity: i64,
}

impl Cut {
    /// The most that can cross from the source's side to the sink's, less any supplies there.
    pub fn capacity(&self) -> i64 {
        self.capacity
    }

    /// Whether a node is on the source's side.
    pub fn contains(&self, node: NodeId) -> bool {
        self.inside.contains(node)
    }

    /// The nodes on the source's side.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.inside.nodes()
    }

    /// The edges of `network` that could carry flow from the source's side to the sink's.
    /// Removing them stops all flow between the two; an edge that can carry nothing is left out.
    pub fn edges(&self, network: &Network) -> impl Iterator<Item = EdgeId> {
        self.inside.border(network).filter_map(|(edge, crossing)| {
            let (lower, upper) = network.span(edge);
            let carries = match crossing {
                Crossing::Leaves => upper > 0,
                Crossing::Enters => lower < 0,
            };
            carries.then_some(edge)
        })
    }
}

/// A set of nodes that more must enter than can leave, which proves that no circulation exists.
///
/// By Hoffman's theorem, every network without a circulation has one. The totals are `i128`,
/// since they add up many bounds.
///
/// If the supplies and the demands have different totals, the set is the whole network. That is the
/// one case in which more may have to leave than enters.
///
/// Its methods panic on a node that was not in the network when it was solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overload {
    pub(crate) inside: NodeSet,
    pub(crate) must_enter: i128,
    pub(crate) can_leave: i128,
}

impl Overload {
    /// Describes a set whose border is at its bounds, and within which some excess is trapped.
    pub(crate) fn new(network: &Network, inside: NodeSet, trapped: i128) -> Self {
        let entering = network.nonzero_lowers().filter(|&(edge, _)| {
            let (from, to) = network.ends(edge);
            inside.contains(to) && !inside.contains(from)
        });
        let supplies = network.nonzero_supplies().filter(|&(node, _)| inside.contains(node));
        let amounts = entering.map(|(_, lower)| lower).chain(supplies.map(|(_, it)| it.max(0)));
        let must_enter = amounts.map(i128::from).sum();
        Self { inside, must_enter, can_leave: must_enter - trapped }
    }

    /// The whole network, if its supplies and demands have different totals.
    pub(crate) fn of_unequal_totals(network: &Network) -> Option<Self> {
        let surplus = network.nonzero_supplies().map(|(_, supply)| i128::from(supply)).sum();
        let everything = || NodeSet(vec![true; network.node_count()]);
        (surplus != 0).then(|| Self::new(network, everything(), surplus))
    }

    /// The sum of the lower bounds of the edges that enter the set, and of the supplies in it.
    pub fn must_enter(&self) -> i128 {
        self.must_enter
    }

    /// The sum of the upper bounds of the edges that leave the set, and of the demands in it.
    pub fn can_leave(&self) -> i128 {
        self.can_leave
    }

    /// Whether a node is in the set.
    pub fn contains(&self, node: NodeId) -> bool {
        self.inside.contains(node)
    }

    /// The nodes in the set.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.inside.nodes()
    }
}

/// For each node, whether it is in the set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NodeSet(pub(crate) Vec<bool>);

/// How an edge crosses the border of a set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Crossing {
    Enters,
    Leaves,
}

impl NodeSet {
    #[inline]
    pub(crate) fn contains(&self, node: NodeId) -> bool {
        self.0[node.index()]
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = NodeId> {
        (0..).zip(&self.0).filter_map(|(node, &inside)| inside.then_some(NodeId(node)))
    }

    /// The edges with exactly one end in the set.
    pub(crate) fn border(&self, network: &Network) -> impl Iterator<Item = (EdgeId, Crossing)> {
        network.edges().filter_map(|edge| {
            let (from, to) = network.ends(edge);
            match (self.contains(from), self.contains(to)) {
                (true, false) => Some((edge, Crossing::Leaves)),
                (false, true) => Some((edge, Crossing::Enters)),
                _ => None,
            }
        })
    }
}
