//! The spanning tree of the network simplex, with its potentials.
//!
//! The root is an extra node, and its children hang from it by artificial arcs. The nodes are
//! linked in a ring in preorder, so a subtree is a run of the ring from its top to its `last`.

use super::number::Signed;

/// The parent of the root, and the arc of a node that hangs from it.
pub(super) const NONE: u32 = u32::MAX;

/// A node, with the arc that joins it to its parent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<N> {
    pub(super) parent: u32,
    /// The number of nodes in its subtree.
    pub(super) size: u32,
    last: u32,
    pub(super) link: Link<N>,
}

/// An arc of the tree, and its room towards the root and away from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link<N> {
    pub(super) arc: u32,
    pub(super) up: N,
    pub(super) down: N,
}

#[derive(Clone, Debug)]
pub(super) struct Tree<N> {
    pub(super) nodes: Vec<Node<N>>,
    pub(super) potentials: Vec<N>,
    pub(super) next: Vec<u32>,
    pub(super) previous: Vec<u32>,
}

/// A subtree to cut off at `top`, turn over so that `new_top` is its top, and hang from `parent`.
pub(super) struct Graft<N> {
    pub(super) top: u32,
    pub(super) new_top: u32,
    pub(super) parent: u32,
    pub(super) link: Link<N>,
    /// The lowest node above both the old place and the new.
    pub(super) join: u32,
}

impl<N: Signed> Tree<N> {
    /// Every node hangs from the root.
    pub(super) fn star(nodes: usize) -> Self {
        let (root, link) = (nodes as u32, Link { arc: NONE, up: N::UNLIMITED, down: N::default() });
        let mut all = Vec::with_capacity(nodes + 1);
        all.extend((0..root).map(|last| Node { parent: root, size: 1, last, link }));
        all.push(Node { parent: NONE, size: root + 1, last: root.saturating_sub(1), link });
        Self {
            nodes: all,
            potentials: vec![N::default(); nodes + 1],
            next: (1..=root).chain([0]).collect(),
            previous: [root].into_iter().chain(0..root).collect(),
        }
    }

    pub(super) fn root(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    /// The nodes from `start` up to, but without, an ancestor.
    pub(super) fn path(&self, start: u32, ancestor: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(start), |&node| Some(self.nodes.get(node as usize)?.parent))
            .take_while(move |&node| node != ancestor)
    }

    /// Changes each node from `node` up to, but without, an ancestor.
    #[inline]
    pub(super) fn climb(&mut self, mut node: u32, ancestor: u32, change: impl Fn(&mut Node<N>)) {
        while node != ancestor {
            change(&mut self.nodes[node as usize]);
            node = self.nodes[node as usize].parent;
        }
    }

    /// Moves a subtree, in time proportional to the paths up to the join.
    pub(super) fn graft(&mut self, Graft { top, new_top, parent, link, join }: Graft<N>) {
        let old = self.nodes[top as usize];
        let (before, after) = (self.previous[top as usize], self.next[old.last as usize]);
        self.replace_last(old.parent, old.last, before);
        self.climb(old.parent, join, |node| node.size -= old.size);

        let last = self.turn_over(top, new_top, parent, link);
        self.climb(top, parent, |node| node.last = last);

        self.chain(before, after);
        self.chain(last, self.next[parent as usize]);
        self.chain(parent, new_top);
        self.replace_last(parent, parent, last);
        self.climb(parent, join, |node| node.size += old.size);
    }

    /// Reverses the path from `new_top` to `top`, and returns the subtree's new last node.
    ///
    /// The new preorder is the old subtree of `new_top`, and then for each node above it, that
    /// node's old run without the run of the child that led to it.
    fn turn_over(&mut self, top: u32, new_top: u32, parent: u32, link: Link<N>) -> u32 {
        let size = self.nodes[top as usize].size;
        let (mut child, mut old_child) = (new_top, self.nodes[new_top as usize]);
        self.nodes[child as usize] = Node { parent, size, last: NONE, link };
        let mut last = old_child.last;
        let (mut before, mut after) = (self.previous[child as usize], self.next[last as usize]);
        while child != top {
            let (node, old) = (old_child.parent, self.nodes[old_child.parent as usize]);
            let before_node = self.previous[node as usize];
            self.chain(last, node);
            (last, before) = (before, before_node);
            if old.last != old_child.last {
                self.chain(last, after);
                (last, after) = (old.last, self.next[old.last as usize]);
            }
            let Link { arc, up, down } = old_child.link;
            let link = Link { arc, up: down, down: up };
            self.nodes[node as usize] =
                Node { parent: child, size: size - old_child.size, last: NONE, link };
            (child, old_child) = (node, old);
        }
        last
    }

    /// Raises the potentials of a subtree, and returns the number of nodes changed.
    ///
    /// Only differences matter, so it lowers the rest instead if that is less work, and leaves the
    /// root's potential within `leeway` of 0.
    pub(super) fn raise(&mut self, top: u32, rise: N, leeway: N) -> usize {
        if rise == N::default() {
            return 0;
        }
        let Node { size, last, .. } = self.nodes[top as usize];
        let rest = self.nodes.len() as u32 - size;
        let lowered = self.potentials[self.root() as usize] - rise;
        let (mut front, mut back, count, rise) = if rest < size && lowered.max(-lowered) <= leeway {
            (self.next[last as usize], self.previous[top as usize], rest, -rise)
        } else {
            (top, last, size, rise)
        };
        // Each step waits for a load, so walking in from both ends takes half the time.
        for _ in 0..count / 2 {
            self.potentials[front as usize] += rise;
            self.potentials[back as usize] += rise;
            (front, back) = (self.next[front as usize], self.previous[back as usize]);
        }
        if count % 2 == 1 {
            self.potentials[front as usize] += rise;
        }
        count as usize
    }

    /// Rebuilds the ring, the sizes and the last nodes after some nodes were given the root as
    /// their parent. Going backwards through the old ring meets children before their parents.
    pub(super) fn rethread(&mut self) {
        let root = self.root();
        for (node, this) in (0..).zip(&mut self.nodes) {
            (this.size, this.last) = (1, node);
        }
        let mut node = self.previous[root as usize];
        while node != root {
            let (Node { parent, size, last, .. }, earlier) =
                (self.nodes[node as usize], self.previous[node as usize]);
            // The node's run goes in at the front of its parent's.
            let above = &mut self.nodes[parent as usize];
            above.size += size;
            if above.last == parent {
                above.last = last;
            } else {
                self.next[last as usize] = self.next[parent as usize];
            }
            self.next[parent as usize] = node;
            node = earlier;
        }
        self.next[self.nodes[root as usize].last as usize] = root;
        for node in 0..=root {
            self.previous[self.next[node as usize] as usize] = node;
        }
    }

    /// Links the nodes in an order that has parents before their children, which is all that
    /// [`rethread`](Self::rethread) needs.
    pub(super) fn thread(&mut self, order: &[u32]) {
        let mut last = self.root();
        for &node in order.iter().chain(&[self.root()]) {
            self.chain(std::mem::replace(&mut last, node), node);
        }
    }

    fn chain(&mut self, node: u32, next: u32) {
        self.next[node as usize] = next;
        self.previous[next as usize] = node;
    }

    fn replace_last(&mut self, mut node: u32, old: u32, new: u32) {
        while let Some(this) = self.nodes.get_mut(node as usize).filter(|this| this.last == old) {
            (this.last, node) = (new, this.parent);
        }
    }
}
