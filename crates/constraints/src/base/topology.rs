//! Undirected graphs with numbered nodes and edges, as adjacency lists.

use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Debug)]
pub(crate) struct Topology {
    ends: Vec<[usize; 2]>,
    /// The arcs out of node `v` are `arcs[first[v]..first[v + 1]]`.
    first: Vec<u32>,
    arcs: Vec<[u32; 2]>,
}

impl Topology {
    /// Two edges may have the same ends, but no edge joins a node to itself.
    pub(crate) fn new(nodes: usize, ends: Vec<[usize; 2]>) -> Self {
        assert!(nodes.max(ends.len()) < 1 << 29, "too many nodes or edges");
        let mut first = vec![0; nodes + 2];
        ends.iter().flatten().for_each(|&node| first[node + 2] += 1);
        (2..first.len()).for_each(|node| first[node] += first[node - 1]);
        // Each node's start is one place late, and filling moves it on to the next node's start.
        let mut arcs = vec![[0; 2]; 2 * ends.len()];
        for (edge, &[a, b]) in (0..).zip(&ends) {
            for (from, to) in [(a, b), (b, a)] {
                arcs[first[from + 1] as usize] = [edge, to as u32];
                first[from + 1] += 1;
            }
        }
        first.pop();
        Self { ends, first, arcs }
    }

    pub(crate) fn nodes(&self) -> Range<usize> {
        0..self.first.len() - 1
    }

    pub(crate) fn edges(&self) -> Range<usize> {
        0..self.ends.len()
    }

    #[inline]
    pub(crate) fn ends(&self, edge: usize) -> [usize; 2] {
        self.ends[edge]
    }

    /// Each edge at a node, with its other end.
    #[inline]
    pub(crate) fn arcs(
        &self,
        node: usize,
    ) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<'_> {
        let arcs = &self.arcs[self.first[node] as usize..self.first[node + 1] as usize];
        arcs.iter().map(|&[edge, other]| (edge as usize, other as usize))
    }

    /// The nodes within so many `passable` arcs of a start, and the edges among them. The start is
    /// node 0 of the new graph, which comes with the old numbers of its nodes and edges.
    pub(crate) fn ball(
        &self,
        start: usize,
        radius: usize,
        passable: impl Fn((usize, usize)) -> bool,
    ) -> (Self, Vec<usize>, Vec<usize>) {
        let (mut nodes, mut distances) = (vec![start], vec![0]);
        let (mut numbers, mut edges, mut ends) =
            (BTreeMap::from([(start, 0)]), Vec::new(), Vec::new());
        for number in 0.. {
            let Some(&node) = nodes.get(number) else { break };
            for (edge, next) in self.arcs(node) {
                let other = match numbers.get(&next) {
                    Some(&other) => other,
                    None if distances[number] < radius && passable((edge, next)) => {
                        numbers.insert(next, nodes.len());
                        nodes.push(next);
                        distances.push(distances[number] + 1);
                        continue;
                    }
                    None => continue,
                };
                // An edge is met from both ends, and both have their numbers the second time.
                if other < number {
                    edges.push(edge);
                    ends.push([other, number]);
                }
            }
        }
        (Self::new(nodes.len(), ends), nodes, edges)
    }
}
