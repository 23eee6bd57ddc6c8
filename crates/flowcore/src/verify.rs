//! Checks an answer against its network by plain arithmetic, with none of the solvers' logic.

use crate::circulation::Goal;
use crate::cut::NodeSet;
use crate::{EdgeId, Extremum, Flow, MaxFlow, Network, Overload};

/// The reason why an answer does not hold for a network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Flaw(String);

macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(Flaw(format!($($message)+)));
        }
    };
}

impl Flow {
    /// Checks, in `O(n + m)` time, that this is a circulation of `network`.
    ///
    /// # Errors
    ///
    /// The first bound that is broken, or node where flow is not conserved.
    pub fn verify(&self, network: &Network) -> Result<(), Flaw> {
        all_balanced(&gains(self, network)?)
    }
}

impl MaxFlow {
    /// Checks, in `O(n + m)` time, that this is a flow of its stated value in `network`, and that
    /// its cut lets no more through.
    ///
    /// # Errors
    ///
    /// The first of those claims that fails.
    pub fn verify(&self, network: &Network) -> Result<(), Flaw> {
        let (least_in, most_out) = border(&self.cut.inside, network, None)?;
        let separates = self.cut.contains(self.source) && !self.cut.contains(self.sink);
        ensure!(separates, "the cut does not separate the source from the sink");
        let (value, capacity) = (i128::from(self.value), most_out - least_in);
        ensure!(
            capacity == value && self.cut.capacity == self.value,
            "the cut's capacity is {capacity}, but the flow's value is {value}"
        );
        let mut gains = gains(&self.flow, network)?;
        gains[self.source.index()] += value;
        gains[self.sink.index()] -= value;
        all_balanced(&gains)
    }
}

impl Overload {
    /// Checks, in `O(n + m)` time, that more must enter these nodes of `network` than can leave.
    ///
    /// # Errors
    ///
    /// If the totals are not as stated, or prove nothing.
    pub fn verify(&self, network: &Network) -> Result<(), Flaw> {
        let (least_in, most_out) = border(&self.inside, network, None)?;
        ensure!(
            least_in > most_out && (least_in, most_out) == (self.must_enter, self.can_leave),
            "in this network, {least_in} must enter the set and {most_out} can leave it"
        );
        Ok(())
    }
}

impl Extremum {
    /// Checks, in `O(n + m)` time, that this is a circulation of `network`, and that no other does
    /// better on the chosen edge.
    ///
    /// # Errors
    ///
    /// The first of those claims that fails.
    pub fn verify(&self, network: &Network) -> Result<(), Flaw> {
        self.flow.verify(network)?;
        let (edge, value) = (self.edge, i128::from(self.value()));
        let (bounds, (from, to)) = (network.bounds(edge), network.ends(edge));
        let limit = match (&self.proof, self.goal) {
            (None, Goal::Least) => Some(bounds.lower().into()),
            (None, Goal::Greatest) => bounds.upper().map(i128::from),
            (Some(set), goal) => {
                let (least_in, most_out) = border(set, network, Some(edge))?;
                match (goal, set.contains(from), set.contains(to)) {
                    (Goal::Least, true, false) => Some(least_in - most_out),
                    (Goal::Greatest, false, true) => Some(most_out - least_in),
                    _ => None,
                }
            }
        };
        ensure!(limit == Some(value), "nothing stops edge {edge} from doing better than {value}");
        Ok(())
    }
}

/// Checks the bounds, and returns what enters each node less what leaves it.
fn gains(flow: &Flow, network: &Network) -> Result<Vec<i128>, Flaw> {
    let (ours, theirs) = (flow.amounts().len(), network.edge_count());
    ensure!(ours == theirs, "the flow has {ours} edges, but the network has {theirs}");
    let mut gains = vec![0; network.node_count()];
    for edge in network.edges() {
        let (amount, bounds, (from, to)) = (flow[edge], network.bounds(edge), network.ends(edge));
        ensure!(bounds.contains(amount), "edge {edge} carries {amount}, outside {bounds}");
        gains[from.index()] -= i128::from(amount);
        gains[to.index()] += i128::from(amount);
    }
    Ok(gains)
}

fn all_balanced(gains: &[i128]) -> Result<(), Flaw> {
    for (node, &gain) in gains.iter().enumerate() {
        ensure!(gain == 0, "flow is not conserved at node {node}, which gains {gain}");
    }
    Ok(())
}

/// The least that enters a set and the most that leaves it, by all edges but one.
fn border(set: &NodeSet, network: &Network, except: Option<EdgeId>) -> Result<(i128, i128), Flaw> {
    let (ours, theirs) = (set.0.len(), network.node_count());
    ensure!(ours == theirs, "the proof has {ours} nodes, but the network has {theirs}");
    let (mut least_in, mut most_out) = (0, 0);
    for edge in network.edges().filter(|&edge| Some(edge) != except) {
        let (bounds, (from, to)) = (network.bounds(edge), network.ends(edge));
        if set.contains(to) && !set.contains(from) {
            least_in += i128::from(bounds.lower());
        }
        if set.contains(from) && !set.contains(to) {
            ensure!(bounds.upper().is_some(), "edge {edge} lets any amount leave the set");
            most_out += bounds.upper().map_or(0, i128::from);
        }
    }
    Ok((least_in, most_out))
}

#[cfg(test)]
mod tests {
    use crate::{Feasibility, Network, NodeId};

    /// A cycle 0 → 1 → 2 → 0 whose first edge carries 2 to 4.
    fn cycle() -> Network {
        let mut network = Network::new();
        let [a, b, c] = [(); 3].map(|()| network.add_node());
        network.add_edge(a, b, 0..=9);
        network.add_edge(b, c, 2..=4);
        network.add_edge(c, a, ..);
        network
    }

    #[test]
    fn damaged_extremum_is_refused() {
        let network = cycle();
        let edge = network.edges().next().unwrap();
        for answer in [network.least_flow(edge), network.greatest_flow(edge)] {
            let Ok(Feasibility::Feasible(sound)) = answer else { panic!("{answer:?}") };
            assert_eq!(sound.verify(&network), Ok(()));
            for amounts in [vec![3, 3, 3], vec![5, 5, 5], vec![sound.value(), 3, 3], vec![2, 2]] {
                let mut damaged = sound.clone();
                damaged.flow.0 = amounts;
                assert!(damaged.verify(&network).is_err(), "{damaged:?}");
            }
            let mut unproved = sound.clone();
            unproved.proof = None;
            assert!(unproved.verify(&network).is_err());
            let mut inverted = sound;
            inverted.proof.as_mut().unwrap().0.iter_mut().for_each(|inside| *inside ^= true);
            assert!(inverted.verify(&network).is_err());
        }
    }

    #[test]
    fn damaged_max_flow_is_refused() {
        let mut network = cycle();
        network.set_bounds(network.edges().nth(1).unwrap(), ..=4);
        let sound = network.max_flow(NodeId(0), NodeId(2)).unwrap();
        assert_eq!(sound.verify(&network), Ok(()));

        let mut too_small = sound.clone();
        (too_small.value, too_small.cut.capacity, too_small.flow.0) = (3, 3, vec![3, 3, 0]);
        let mut overstated = sound.clone();
        overstated.flow.0 = vec![3, 3, 0];
        let mut loose_cut = sound.clone();
        loose_cut.cut.inside.0 = vec![true, false, false];
        let mut no_cut = sound;
        no_cut.cut.inside.0 = vec![true; 3];
        for damaged in [too_small, overstated, loose_cut, no_cut] {
            assert!(damaged.verify(&network).is_err(), "{damaged:?}");
        }
    }

    #[test]
    fn overload_is_refused_by_a_network_with_more_room() {
        let mut network = cycle();
        let edge = network.edges().next().unwrap();
        network.set_bounds(edge, 5..);
        let Ok(Feasibility::Infeasible(overload)) = network.circulation() else { panic!() };
        assert_eq!(overload.verify(&network), Ok(()));
        assert!(overload.verify(&cycle()).is_err());
        assert!(overload.verify(&Network::new()).is_err());
        network.set_bounds(network.edges().nth(1).unwrap(), ..);
        assert!(overload.verify(&network).is_err());
    }
}
