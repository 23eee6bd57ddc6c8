//! The order in which series-parallel reductions shrink a network, from its shape alone.
//!
//! A *bundle* is a part of the network that meets the rest at two nodes. It starts as one edge, and
//! keeps that edge's index and direction as it takes in smaller bundles. Paths, trees, ladders and
//! fans shrink to one node. Whatever is left is the *core*.
//!
//! R. J. Duffin, "Topology of series-parallel networks", 1965.

use std::collections::HashMap;

use crate::Network;

const NONE: u32 = u32::MAX;

/// A series-parallel network has at most this many edges a node, if they come in opposite pairs.
const MAX_EDGES_PER_NODE: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) enum Reduction {
    /// Two bundles have the same ends.
    Parallel(Merger),
    /// Two bundles are all that a node has. It is the tail (0) or the head (1) of the one that is
    /// kept, which then goes on to `far`.
    Series { merger: Merger, node: u32, end: usize, far: u32 },
    /// One bundle is all that a node has, and its other end is `far`.
    Pendant { bundle: u32, node: u32, end: usize, far: u32 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Merger {
    pub(super) kept: u32,
    pub(super) taken: u32,
    /// Whether the two point opposite ways.
    pub(super) is_opposed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) reductions: Vec<Reduction>,
    pub(super) core_nodes: Vec<u32>,
    /// Each bundle of the core, with its tail and head.
    pub(super) core_bundles: Vec<(u32, [u32; 2])>,
}

struct Bundle {
    ends: [u32; 2],
    /// Its edges, or 0 once it is gone.
    size: u32,
    /// The next bundle in the list of each end.
    next: [u32; 2],
}

struct Planner {
    bundles: Vec<Bundle>,
    between: HashMap<[u32; 2], u32>,
    /// For each node, twice the first bundle of its list, plus which end it is of that bundle.
    lists: Vec<u32>,
    degrees: Vec<u32>,
    reductions: Vec<Reduction>,
}

impl Plan {
    /// `None` unless most of the nodes go.
    pub(super) fn of(network: &Network) -> Option<Self> {
        let nodes = network.node_count();
        if network.edge_count() > MAX_EDGES_PER_NODE * nodes {
            return None;
        }
        let mut planner = Planner::new(network);
        let mut is_gone = vec![false; nodes];
        let mut waiting = Vec::from_iter((0..nodes as u32).rev());
        while let Some(node) = waiting.pop() {
            if matches!(planner.degrees[node as usize], 1 | 2) {
                waiting.extend(planner.eliminate(node));
                is_gone[node as usize] = true;
            }
        }
        let core_nodes = Vec::from_iter((0..nodes as u32).filter(|&node| !is_gone[node as usize]));
        let left = (0..).zip(&planner.bundles).filter(|(_, bundle)| bundle.size > 0);
        (2 * core_nodes.len() < nodes).then(|| Self {
            reductions: planner.reductions,
            core_nodes,
            core_bundles: left.map(|(index, bundle)| (index, bundle.ends)).collect(),
        })
    }
}

impl Planner {
    /// Leaves out the self-loops.
    fn new(network: &Network) -> Self {
        let mut this = Self {
            bundles: Vec::with_capacity(network.edge_count()),
            between: HashMap::with_capacity(network.edge_count()),
            lists: vec![NONE; network.node_count()],
            degrees: vec![0; network.node_count()],
            reductions: Vec::new(),
        };
        for (edge, (from, to), _) in network.rows() {
            let size = u32::from(from != to);
            this.bundles.push(Bundle { ends: [from.0, to.0], size, next: [NONE; 2] });
            if from != to {
                this.attach(edge.0, 0, from.0);
                this.attach(edge.0, 1, to.0);
                this.enter(edge.0);
            }
        }
        this
    }

    /// Takes away a node that has one or two bundles, and returns its neighbours.
    fn eliminate(&mut self, node: u32) -> [u32; 2] {
        let (mut own, mut entry) = ([None; 2], self.lists[node as usize]);
        while entry != NONE {
            let (index, end) = (entry / 2, entry as usize % 2);
            let bundle = &self.bundles[index as usize];
            if bundle.size > 0 {
                own = [Some((bundle.size, index, end, bundle.ends[1 - end])), own[0]];
            }
            entry = bundle.next[end];
        }
        own.sort_unstable();
        let (_, kept, end, near) = own[1].expect("the node has a bundle");
        self.between.remove(&unordered([node, near]));
        let Some((_, taken, taken_end, far)) = own[0] else {
            self.reductions.push(Reduction::Pendant { bundle: kept, node, end, far: near });
            self.remove(kept);
            return [near; 2];
        };
        self.between.remove(&unordered([node, far]));
        let merger = Merger { kept, taken, is_opposed: end == taken_end };
        self.reductions.push(Reduction::Series { merger, node, end, far });
        self.bundles[kept as usize].size += self.remove(taken);
        self.degrees[node as usize] = 0;
        self.attach(kept, end, far);
        self.enter(kept);
        [near, far]
    }

    fn attach(&mut self, index: u32, end: usize, node: u32) {
        let next = std::mem::replace(&mut self.lists[node as usize], 2 * index + end as u32);
        let bundle = &mut self.bundles[index as usize];
        (bundle.ends[end], bundle.next[end]) = (node, next);
        self.degrees[node as usize] += 1;
    }

    /// Files a bundle under its ends, and merges it with any that is there.
    fn enter(&mut self, new: u32) {
        let slot = self.between.entry(unordered(self.bundles[new as usize].ends)).or_insert(new);
        if *slot != new {
            let [ours, theirs] = [new, *slot].map(|index| &self.bundles[index as usize]);
            let (kept, taken) = if ours.size > theirs.size { (new, *slot) } else { (*slot, new) };
            let is_opposed = ours.ends != theirs.ends;
            *slot = kept;
            self.reductions.push(Reduction::Parallel(Merger { kept, taken, is_opposed }));
            self.bundles[kept as usize].size += self.remove(taken);
        }
    }

    /// Returns the size that it had.
    fn remove(&mut self, index: u32) -> u32 {
        let bundle = &mut self.bundles[index as usize];
        bundle.ends.iter().for_each(|&end| self.degrees[end as usize] -= 1);
        std::mem::take(&mut bundle.size)
    }
}

fn unordered([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}
