//! Building and reducing a diagram.

use super::interner::Interner;
use crate::base::{Budget, Limit};

/// Stands for the node from which no path leads on.
pub(crate) const DEAD: u32 = u32::MAX;

/// Reads values one by one, and keeps what it must remember in a list of numbers that starts empty.
pub(crate) trait Machine {
    /// Takes the value at a position, and says whether the constraint can still hold.
    fn read(&self, position: usize, value: i64, state: &mut Vec<i64>) -> bool;

    /// Whether the constraint holds, now that all has been read.
    fn accepts(&self, _state: &[i64]) -> bool {
        true
    }
}

/// A reduced diagram. Every node is on a path from the root to the one node after the last layer.
#[derive(Debug)]
pub(crate) struct Mdd {
    /// 0, or [`DEAD`] if there is no path.
    pub(crate) root: u32,
    pub(crate) layers: Vec<Layer>,
}

#[derive(Debug)]
pub(crate) struct Layer {
    /// What each label stands for.
    pub(crate) values: Vec<i64>,
    /// For each node and label, a node of the next layer.
    next: Vec<u32>,
}

impl Layer {
    pub(crate) fn node_count(&self) -> usize {
        self.next.len() / self.values.len()
    }

    #[inline]
    pub(crate) fn next(&self, node: u32, label: usize) -> u32 {
        if node == DEAD { DEAD } else { self.next[node as usize * self.values.len() + label] }
    }
}

impl Mdd {
    /// The diagram of what a machine accepts, among these values for each position. No list of
    /// values is empty.
    pub(crate) fn new(
        alphabets: impl IntoIterator<Item = Vec<i64>>,
        machine: &impl Machine,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let (mut before, mut after) = (Interner::default(), Interner::default());
        let (mut layers, mut state, mut held) = (Vec::new(), Vec::new(), 0);
        before.intern(&[]);
        for (position, values) in alphabets.into_iter().enumerate() {
            let mut next = Vec::new();
            for node in 0..before.len() {
                let bytes = after.bytes();
                for &value in &values {
                    before.get(node).clone_into(&mut state);
                    let is_alive = machine.read(position, value, &mut state);
                    next.push(if is_alive { after.intern(&state) } else { DEAD });
                    budget.spend(8 + state.len() as u64)?;
                }
                budget.hold(8 * values.len() + after.bytes() - bytes)?;
            }
            budget.release(after.bytes());
            held += 8 * next.len();
            layers.push(Layer { values, next });
            std::mem::swap(&mut before, &mut after);
            after.clear();
        }
        let end = |node| if machine.accepts(before.get(node)) { 0 } else { DEAD };
        let reduced = Self::reduced(layers, (0..before.len()).map(end).collect(), budget);
        budget.release(held);
        reduced
    }

    /// The memory in use, at most.
    pub(crate) fn bytes(&self) -> usize {
        self.layers.iter().map(|layer| 8 * (layer.next.len() + layer.values.len())).sum()
    }

    /// The diagram of the paths that this one lacks.
    pub(crate) fn negated(&self, budget: &mut Budget) -> Result<Self, Limit> {
        Self::new(self.layers.iter().map(|layer| layer.values.clone()), &Negated(self), budget)
    }

    /// Goes up the layers, given the new numbers of the nodes after the last.
    fn reduced(
        mut layers: Vec<Layer>,
        mut numbers: Vec<u32>,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let (mut rows, mut row) = (Interner::default(), Vec::new());
        for Layer { values, next } in layers.iter_mut().rev() {
            budget.spend(2 * next.len() as u64)?;
            rows.clear();
            let renumber = |old: &[u32]| {
                row.clear();
                row.extend(
                    old.iter().map(|&it| i64::from(*numbers.get(it as usize).unwrap_or(&DEAD))),
                );
                if row.iter().all(|&it| it == i64::from(DEAD)) { DEAD } else { rows.intern(&row) }
            };
            numbers = next.chunks(values.len()).map(renumber).collect();
            *next = (0..rows.len()).flat_map(|it| rows.get(it)).map(|&it| it as u32).collect();
        }
        Ok(Self { root: numbers[0], layers })
    }

    /// The node that a value leads to, which must be one of its layer's.
    pub(crate) fn follow(&self, layer: usize, node: u32, value: i64) -> u32 {
        let layer = &self.layers[layer];
        layer.next(node, layer.values.partition_point(|&it| it < value))
    }
}

struct Negated<'a>(&'a Mdd);

impl Machine for Negated<'_> {
    fn read(&self, position: usize, value: i64, state: &mut Vec<i64>) -> bool {
        let node = state.pop().map_or(self.0.root, |node| node as u32);
        state.push(self.0.follow(position, node, value).into());
        true
    }

    fn accepts(&self, state: &[i64]) -> bool {
        state.first().map_or(self.0.root, |&node| node as u32) == DEAD
    }
}
