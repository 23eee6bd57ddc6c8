//! The heights of push-relabel: for each node, a lower bound on its distance to a deficit.
//!
//! Nodes are listed by height. That finds the highest one with excess, and shows when a height falls
//! empty, which cuts off all above it.
//!
//! B. V. Cherkassky and A. V. Goldberg, "On implementing the push-relabel method for the maximum
//! flow problem", 1997.

use super::{Number, Residual, Room};
use crate::NodeId;

/// The height of a node that leads to no deficit.
pub(super) const DEAD: u32 = 1 << 31;

/// The end of a list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Heights {
    pub(super) of: Vec<u32>,
    pub(super) nodes: Vec<Node>,
    /// For each height up to the greatest. None is empty.
    layers: Vec<Layer>,
    /// No waiting node is higher than this, unless it was put off.
    highest: usize,
    queue: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// The first arc that may lead one step down.
    pub(super) current: u32,
    next: u32,
    previous: u32,
    next_waiting: u32,
}

/// The heads of two lists of the nodes at one height: all of them, and those with excess.
#[derive(Clone, Copy, Debug)]
struct Layer {
    first: u32,
    first_waiting: u32,
}

const EMPTY: Layer = Layer { first: NONE, first_waiting: NONE };

impl Heights {
    pub(super) fn reset(&mut self, nodes: usize) {
        self.of.clear();
        self.queue.clear();
        self.queue.reserve(nodes);
        self.of.resize(nodes, 0);
        self.nodes.resize(nodes, Node::default());
    }

    /// Sets every height to the true distance, by breadth-first search from the deficits. The
    /// search goes around the giver, which is left dead. Returns the steps taken.
    pub(super) fn survey<R: Room>(
        &mut self,
        residual: &Residual<R>,
        giver: Option<NodeId>,
    ) -> usize {
        self.layers.clear();
        self.queue.clear();
        self.highest = 0;
        for (node, (height, &excess)) in (0..).zip(self.of.iter_mut().zip(&residual.excess)) {
            if excess.is_negative() {
                self.queue.push(node);
            } else {
                *height = DEAD;
            }
        }
        giver.into_iter().for_each(|giver| self.of[giver.index()] = 0);
        let (mut done, mut steps) = (0, self.of.len());
        while let Some(&node) = self.queue.get(done) {
            done += 1;
            let (height, arcs) = (self.of[node as usize], residual.arcs_of(node));
            self.enter(node, height, arcs.start);
            if residual.excess[node as usize].is_positive() {
                self.wake(node);
            }
            steps += arcs.len();
            for arc in &residual.arcs[arcs] {
                let other = &mut self.of[arc.head as usize];
                // One branch instead of two: either test alone is hard to predict.
                if (*other == DEAD) & arc.twin_is_open() {
                    *other = height + 1;
                    self.queue.push(arc.head);
                }
            }
        }
        giver.into_iter().for_each(|giver| self.of[giver.index()] = DEAD);
        steps
    }

    /// Takes the highest node that is waiting.
    #[inline(always)]
    pub(super) fn take_highest(&mut self) -> Option<u32> {
        self.highest = self.highest.min(self.layers.len().checked_sub(1)?);
        while self.layers[self.highest].first_waiting == NONE {
            self.highest = self.highest.checked_sub(1)?;
        }
        let node = self.layers[self.highest].first_waiting;
        self.layers[self.highest].first_waiting = self.nodes[node as usize].next_waiting;
        Some(node)
    }

    /// Lets a node that has gained excess wait for its turn.
    #[inline(always)]
    pub(super) fn wake(&mut self, node: u32) {
        self.put_off(node);
        self.highest = self.highest.max(self.of[node as usize] as usize);
    }

    /// Lets a node wait until [`recall`](Self::recall).
    #[inline(always)]
    pub(super) fn put_off(&mut self, node: u32) {
        let layer = &mut self.layers[self.of[node as usize] as usize];
        self.nodes[node as usize].next_waiting = std::mem::replace(&mut layer.first_waiting, node);
    }

    pub(super) fn recall(&mut self) {
        self.highest = self.layers.len();
    }

    /// Lifts a node that has no way down to just above its lowest neighbour.
    #[inline(always)]
    pub(super) fn relabel<R: Room>(&mut self, node: u32, residual: &Residual<R>) {
        let height = self.leave(node);
        if self.layers[height].first == NONE {
            // Every path down crosses this height, so all that is above it is cut off.
            for layer in self.layers.drain(height..) {
                let mut other = layer.first;
                while other != NONE {
                    self.of[other as usize] = DEAD;
                    other = self.nodes[other as usize].next;
                }
            }
            return;
        }
        let arcs = residual.arcs_of(node);
        // With the height above the arc in one word, a plain minimum finds both.
        let choices = arcs.clone().zip(&residual.arcs[arcs]).map(|(index, arc)| {
            let height = self.of[arc.head as usize];
            u64::from(if arc.is_open() { height } else { DEAD }) << 32 | index as u64
        });
        let lowest = choices.fold(u64::MAX, u64::min);
        if lowest < u64::from(DEAD) << 32 {
            self.enter(node, (lowest >> 32) as u32 + 1, lowest as u32 as usize);
        }
    }

    #[inline(always)]
    fn enter(&mut self, node: u32, height: u32, current: usize) {
        if height as usize == self.layers.len() {
            self.layers.push(EMPTY);
        }
        let next = std::mem::replace(&mut self.layers[height as usize].first, node);
        if next != NONE {
            self.nodes[next as usize].previous = node;
        }
        self.nodes[node as usize] =
            Node { current: current as u32, next, previous: NONE, next_waiting: NONE };
        self.of[node as usize] = height;
    }

    /// Leaves a node dead, and returns the height that it had.
    #[inline(always)]
    fn leave(&mut self, node: u32) -> usize {
        let height = std::mem::replace(&mut self.of[node as usize], DEAD) as usize;
        let Node { next, previous, .. } = self.nodes[node as usize];
        match previous {
            NONE => self.layers[height].first = next,
            _ => self.nodes[previous as usize].next = next,
        }
        if next != NONE {
            self.nodes[next as usize].previous = previous;
        }
        height
    }
}
