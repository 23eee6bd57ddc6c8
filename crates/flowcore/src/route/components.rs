//! The strongly connected components of a residual graph, by Kosaraju's two searches.
//!
//! The node that a forward search finishes last lies in a component that no other leads to. So
//! backward searches, from the last finished to the first, each cover just one component.
//!
//! M. Sharir, "A strong-connectivity algorithm and its applications in data flow analysis", 1981.

use super::matrix::{members, place};
use super::{Arc, Residual, Room};

/// For each node, the number of its component.
pub(crate) fn components<R: Room>(residual: &Residual<R>) -> Vec<usize> {
    let nodes = residual.excess.len();
    let mut finished = Vec::with_capacity(nodes);
    let mut search = Search::new(residual, Direction::Forward);
    (0..nodes as u32).for_each(|start| search.run(start, |node| finished.push(node)));

    let mut components = vec![0; nodes];
    let mut search = Search::new(residual, Direction::Backward);
    for (component, &start) in finished.iter().rev().enumerate() {
        search.run(start, |node| components[node as usize] = component);
    }
    components
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

struct Search<'a, R: Room> {
    residual: &'a Residual<R>,
    direction: Direction,
    seen: Vec<u64>,
    /// The nodes on the path, each with how many of its arcs and words have been used up.
    path: Vec<(u32, usize)>,
}

impl<'a, R: Room> Search<'a, R> {
    fn new(residual: &'a Residual<R>, direction: Direction) -> Self {
        Self {
            residual,
            direction,
            seen: vec![0; residual.excess.len().div_ceil(64)],
            path: Vec::new(),
        }
    }

    /// Searches depth first through the unseen nodes, and reports each as it is finished.
    fn run(&mut self, start: u32, mut finish: impl FnMut(u32)) {
        self.enter(start);
        while let Some((node, used)) = self.path.pop() {
            match self.onward(node, used) {
                Some((next, used)) => {
                    self.path.push((node, used));
                    self.enter(next);
                }
                None => finish(node),
            }
        }
    }

    fn enter(&mut self, node: u32) {
        if !self.is_seen(node) {
            let (word, bit) = place(node);
            self.seen[word] |= bit;
            self.path.push((node, 0));
        }
    }

    /// An unseen neighbour, and where among the node's arcs and words it was found.
    fn onward(&self, node: u32, used: usize) -> Option<(u32, usize)> {
        let forward = self.direction == Direction::Forward;
        let arcs = &self.residual.arcs[self.residual.arcs_of(node)];
        let leads_on = |arc: &Arc<R>| {
            (if forward { arc.is_open() } else { arc.twin_is_open() }) && !self.is_seen(arc.head)
        };
        let by_arc = (used..arcs.len()).find(|&index| leads_on(&arcs[index]));
        by_arc.map(|index| (arcs[index].head, index)).or_else(|| {
            let words = self.residual.matrix.words_of(node);
            let mut words = words.iter().enumerate().skip(used.saturating_sub(arcs.len()));
            words.find_map(|(index, word)| {
                let open = if forward { word.to } else { word.from };
                Some((members(index, open & !self.seen[index]).next()?, arcs.len() + index))
            })
        })
    }

    fn is_seen(&self, node: u32) -> bool {
        let (word, bit) = place(node);
        self.seen[word] & bit != 0
    }
}
