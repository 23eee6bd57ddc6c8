//! A machine that follows a diagram although its layers are read in another order.
//!
//! The layers that have been read form *segments*. All that matters about a segment is which nodes
//! at its start lead to which at its end, so the state is a list of such pairs. Read in order, that
//! is a single pair.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::diagram::{DEAD, Machine, Mdd};

/// A pair is four numbers: the layer at which its segment starts, the layer after its last, and a
/// node of each.
const PAIR: usize = 4;

pub(super) struct Reordered<'a> {
    pub(super) mdd: &'a Mdd,
    /// The layers in the order that they are read.
    pub(super) order: Vec<usize>,
}

impl Machine for Reordered<'_> {
    fn read(&self, position: usize, value: i64, state: &mut Vec<i64>) -> bool {
        let layer = self.order[position];
        let (at, old) = (layer as i64, std::mem::take(state));
        let (mut before, mut after, mut pairs) = (Vec::new(), BTreeMap::new(), Vec::new());
        for pair in old.chunks(PAIR) {
            match *pair {
                [start, end, from, to] if end == at => before.push((start, from, to)),
                [start, end, from, to] if start == at + 1 => _ = after.insert(from, (end, to)),
                [start, end, from, to] => pairs.push([start, end, from, to]),
                _ => unreachable!("a state is whole pairs"),
            }
        }
        if before.is_empty() {
            before.extend((0..self.mdd.layers[layer].node_count() as i64).map(|it| (at, it, it)));
        }
        let others = pairs.len();
        for (start, from, node) in before {
            let next = self.mdd.follow(layer, node as u32, value);
            let onward = match after.get(&next.into()) {
                None if after.is_empty() && next != DEAD => Some((at + 1, next.into())),
                joined => joined.copied(),
            };
            pairs.extend(onward.map(|(end, to)| [start, end, from, to]));
        }
        state.extend(pairs.iter().sorted_unstable().flatten());
        pairs.len() > others
    }

    fn accepts(&self, _: &[i64]) -> bool {
        self.mdd.root != DEAD
    }
}
