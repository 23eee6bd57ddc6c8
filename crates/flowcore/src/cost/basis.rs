//! Fitting the network simplex to a network, and reading its answer.
//!
//! One routine serves a first solve and a repair. It keeps as much of the tree as the network's
//! current bounds allow, which at first is nothing.

use super::arcs::{Arc, Arcs};
use super::number::{Extent, Signed};
use super::scaling::Estimate;
use super::simplex::{Simplex, width};
use super::tree::{Link, NONE, Tree};
use crate::{EdgeId, Error, Flow, Network, Optimum};

impl<N: Signed> Simplex<N> {
    /// Starts from an estimate, or else with each edge at its cheaper bound.
    pub(super) fn new(network: &Network, extent: Extent, estimate: Option<Estimate>) -> Self {
        let (arcs, tree) = (Arcs::new(network), Tree::star(network.node_count()));
        let mut this = Self { arcs, tree, loose: Vec::new(), penalty: N::default() };
        match estimate {
            Some(Estimate { mut amounts, potentials, is_optimal }) => {
                if is_optimal {
                    this.plant(network, &mut amounts);
                }
                for (ours, theirs) in this.tree.potentials.iter_mut().zip(potentials) {
                    *ours = theirs.into();
                }
                this.fit(network, extent, |edge, _| Start::At(amounts[edge.index()]));
            }
            None => this.fit(network, extent, |edge, _| Start::full_if(network.cost(edge) < 0)),
        }
        this
    }

    /// Makes the tree a spanning forest of the edges that are at neither bound, which spares a
    /// pivot for each. They count as empty until the flow through the tree is worked out.
    fn plant(&mut self, network: &Network, amounts: &mut [i64]) {
        // Each node's list of such edges: the neighbour, the arc, and the next entry.
        let (mut lists, mut entries) = (vec![usize::MAX; network.node_count()], Vec::new());
        for ((edge, (from, to), (lower, upper)), place) in network.rows().zip(self.arcs.places()) {
            if lower < amounts[edge.index()] && amounts[edge.index()] < upper {
                for (node, neighbour) in [(from, to), (to, from)] {
                    let next = std::mem::replace(&mut lists[node.index()], entries.len());
                    entries.push((neighbour.0, place as u32, next));
                }
            }
        }
        let (mut order, mut is_met) = (Vec::new(), vec![false; network.node_count()]);
        let mut scanned = 0;
        for top in network.nodes() {
            order.extend((!std::mem::replace(&mut is_met[top.index()], true)).then_some(top.0));
            while let Some(&parent) = order.get(scanned) {
                let mut entry = lists[parent as usize];
                while let Some(&(child, arc, next)) = entries.get(entry) {
                    if !std::mem::replace(&mut is_met[child as usize], true) {
                        let node = &mut self.tree.nodes[child as usize];
                        (node.parent, node.link.arc) = (parent, arc);
                        let edge = self.arcs.edge(arc as usize);
                        amounts[edge.index()] = network.span(edge).0;
                        order.push(child);
                    }
                    entry = next;
                }
                scanned += 1;
            }
        }
        self.tree.thread(&order);
    }

    /// Takes in changed bounds, costs and supplies.
    pub(super) fn refit(&mut self, network: &Network, extent: Extent) {
        // An edge of the tree counts as empty until the flow through the tree is worked out.
        for arc in self.tree.nodes.iter().map(|node| node.link.arc).filter(|&arc| arc != NONE) {
            self.arcs.list[arc as usize].tail = network.ends(self.arcs.edge(arc as usize)).0.0;
        }
        self.loose.clear();
        self.fit(network, extent, |edge, arc| Start::full_if(arc.tail != network.ends(edge).0.0));
    }

    fn fit(&mut self, network: &Network, extent: Extent, start: impl Fn(EdgeId, Arc<N>) -> Start) {
        self.penalty = N::narrowed(extent.penalty);
        let mut excess = Vec::from_iter(network.nodes().map(|node| N::from(network.supply(node))));
        for ((edge, (from, to), (lower, upper)), place) in network.rows().zip(self.arcs.places()) {
            let slot = &mut self.arcs.list[place];
            let (amount, is_full) = match start(edge, *slot) {
                Start::Empty => (lower, false),
                Start::Full if network.bounds(edge).upper.is_none() => (lower, false),
                Start::Full => (upper, true),
                Start::At(amount) => (amount, amount == upper),
            };
            // A self-loop changes no excess, and its amount follows from its cost alone.
            let cost = N::cost(if from == to { 0 } else { network.cost(edge) });
            let arc = Arc { tail: from.0, head: to.0, cost };
            *slot = if is_full { arc.flipped() } else { arc };
            if !is_full && amount != lower && from != to {
                self.loose.push((place as u32, N::from(amount) - lower.into()));
            }
            if amount != 0 {
                excess[from.index()] -= amount.into();
                excess[to.index()] += amount.into();
            }
        }
        // Joining scattered edges first keeps the tree shallow for longer.
        self.loose.sort_unstable_by_key(|&(place, _)| place);
        self.drain_upwards(network, &mut excess);
        self.tree.rethread();
        self.price_downwards();
    }

    /// Passes each node's excess to its parent. Where the edge between them cannot take it and stay
    /// open towards the root, that edge goes to a bound, and the node hangs from the root instead.
    fn drain_upwards(&mut self, network: &Network, excess: &mut [N]) {
        let (root, zero) = (self.tree.root(), N::default());
        let mut node = self.tree.previous[root as usize];
        while node != root {
            let this = &mut self.tree.nodes[node as usize];
            let mut left = excess[node as usize];
            if let Some(arc) = self.arcs.list.get(this.link.arc as usize).copied() {
                let width = width::<N>(network, self.arcs.edge(this.link.arc as usize));
                let points_up = arc.tail == node;
                let amount = (if points_up { left } else { -left }).clamp(zero, width);
                let (passed, up) =
                    if points_up { (amount, width - amount) } else { (-amount, amount) };
                excess[this.parent as usize] += passed;
                left -= passed;
                (this.link.up, this.link.down) = (up, width - up);
                if left != zero || up == zero {
                    self.arcs.list[this.link.arc as usize] =
                        if amount.is_positive() { arc.flipped() } else { arc };
                    this.parent = root;
                }
            }
            if this.parent == root {
                let (up, down) =
                    if left < zero { (-left, N::UNLIMITED) } else { (N::UNLIMITED, left) };
                this.link = Link { arc: NONE, up, down };
            }
            node = self.tree.previous[node as usize];
        }
    }

    /// Sets the potentials. An artificial arc to a deficit costs the penalty. One that points up
    /// may cost anything from 0 on, so those nodes keep their old differences.
    fn price_downwards(&mut self) {
        let Tree { nodes, potentials, next, .. } = &mut self.tree;
        let (root, real) = (nodes.len() - 1, ..nodes.len() - 1);
        let highest = potentials[real].iter().copied().max().unwrap_or_default();
        potentials[root] = N::default();
        let mut node = next[root] as usize;
        while node != root {
            let (parent, link) = (nodes[node].parent as usize, nodes[node].link);
            potentials[node] = match self.arcs.list.get(link.arc as usize) {
                Some(arc) if arc.head as usize == node => potentials[parent] + arc.cost.into(),
                Some(arc) => potentials[parent] - arc.cost.into(),
                None if link.down > N::HALF_UNLIMITED => self.penalty,
                None => (potentials[node] - highest).max(-self.penalty),
            };
            node = next[node] as usize;
        }
    }

    /// The optimum, once pivoting has ended, unless flow still goes through the root.
    pub(super) fn optimum(&self, network: &Network) -> Option<Result<Optimum, Error>> {
        let real = &self.tree.nodes[..network.node_count()];
        if real.iter().any(|node| node.link.arc == NONE && node.link.down.is_positive()) {
            return None;
        }
        let at_bounds = network.rows().zip(self.arcs.places()).map(|(row, place)| {
            let (edge, (from, to), (lower, upper)) = row;
            let is_full = if from == to {
                network.cost(edge) < 0
            } else {
                self.arcs.list[place].tail != from.0
            };
            if is_full { upper } else { lower }
        });
        let mut amounts = Vec::with_capacity(network.edge_count());
        amounts.extend(at_bounds);
        for (node, this) in network.nodes().zip(real).filter(|(_, this)| this.link.arc != NONE) {
            let edge = self.arcs.edge(this.link.arc as usize);
            let behind = if network.ends(edge).0 == node { this.link.down } else { this.link.up };
            match i64::try_from(behind.into() + i128::from(network.span(edge).0)) {
                Ok(amount) => amounts[edge.index()] = amount,
                Err(_) => return Some(Err(Error::Overflow)),
            }
        }
        let potentials = &self.tree.potentials[..network.node_count()];
        let lowest = potentials.iter().copied().min().unwrap_or_default();
        let potentials = potentials.iter().map(|&potential| (potential - lowest).into()).collect();
        Some(total_cost(network, &amounts).map(|cost| Optimum {
            cost,
            flow: Flow(amounts),
            potentials,
        }))
    }
}

/// Where an edge outside the tree starts.
enum Start {
    Empty,
    /// At its upper bound, if it has one.
    Full,
    At(i64),
}

impl Start {
    fn full_if(full: bool) -> Self {
        if full { Self::Full } else { Self::Empty }
    }
}

/// The exact total, even if part of the sum is beyond an `i128`.
fn total_cost(network: &Network, amounts: &[i64]) -> Result<i64, Error> {
    let (mut total, mut wraps) = (0_i128, 0);
    for (edge, &amount) in network.edges().zip(amounts).filter(|&(_, &amount)| amount != 0) {
        let term = i128::from(amount) * i128::from(network.cost(edge));
        let (sum, wrapped) = total.overflowing_add(term);
        (total, wraps) = (sum, wraps + i128::from(wrapped) * term.signum());
    }
    i64::try_from(total).ok().filter(|_| wraps == 0).ok_or(Error::CostOverflow)
}
