//! Dinic's algorithm, moving as much excess as possible to the nodes with a deficit.
//!
//! A phase labels each node with its distance to the nearest deficit, then saturates every path
//! that steps down one level at a time. Distances never shrink, and a phase lengthens the distance
//! of every node that keeps some excess, so there are at most `n` phases of `O(nm)` work each.
//! With unit capacities there are `O(√m)` phases of `O(m)`.
//!
//! E. A. Dinic, "Algorithm for solution of a problem of maximum flow in a network with power
//! estimation", 1970.

use crate::levels::{DEAD, Levels};
use crate::matrix::members;
use crate::meter::{Meter, Stopped};
use crate::residual::Residual;

/// Working space, kept so that repairs do not allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dinic {
    levels: Levels,
    /// For each node, the first arc that may still lie on a path of this phase. Past the node's
    /// last arc, it counts the words of its row in the matrix.
    current: Vec<u32>,
    /// The nodes between a start and the one that the search stands on.
    path: Vec<Visit>,
}

/// A node on the search's path. Flow is booked on the arc into it only when the search leaves, so
/// paths that share a beginning walk it once.
#[derive(Clone, Copy, Debug)]
struct Visit {
    node: u32,
    /// The most that can arrive here along the path.
    offered: u64,
    /// The part of that which has not yet found a deficit.
    left: u64,
}

impl Dinic {
    /// Routes excess until none can reach a deficit, and says whether all of it was placed.
    pub(crate) fn route(
        &mut self,
        residual: &mut Residual,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        loop {
            let overfull = self.levels.label(residual, meter)?;
            meter.poll()?;
            if self.levels.starts.is_empty() {
                return Ok(overfull == 0);
            }
            self.current.clone_from(&residual.first);
            for index in 0..self.levels.starts.len() {
                let start = self.levels.starts[index];
                while residual.excess[start as usize] > 0 && self.levels.of[start as usize] != DEAD
                {
                    self.drain(start, residual, meter)?;
                }
            }
        }
    }

    /// Sends up to `u64::MAX` of a node's excess down the levels.
    fn drain(
        &mut self,
        start: u32,
        residual: &mut Residual,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let offered = saturated(residual.excess[start as usize]);
        let mut here = Visit { node: start, offered, left: offered };
        // After a stop the search only retreats, which books the flow that it has placed.
        let mut status = Ok(());
        loop {
            if status.is_ok() && here.left > 0 {
                let before = self.current[here.node as usize];
                let onward = self.advance(&mut here, residual);
                status = meter.spend(1 + (self.current[here.node as usize] - before) as usize);
                if let Some(next) = onward {
                    self.path.push(std::mem::replace(&mut here, next));
                    continue;
                }
            }
            let (next, placed) = (here.node, here.offered - here.left);
            let Some(previous) = self.path.pop() else {
                residual.excess[start as usize] -= i128::from(placed);
                return status;
            };
            here = previous;
            if placed > 0 {
                let arc = self.current[here.node as usize] as usize;
                if arc < residual.arcs_of(here.node).end {
                    residual.push(arc, placed);
                } else {
                    residual.matrix.push(here.node, next);
                }
                here.left -= placed;
            }
        }
    }

    /// Goes through a node's arcs until nothing is left to place, or an arc leads a level down to
    /// a node without a deficit, which is returned. A node that runs out of arcs is dead.
    #[inline]
    fn advance(&mut self, here: &mut Visit, residual: &mut Residual) -> Option<Visit> {
        let node = here.node;
        let below = self.levels.of[node as usize] - 1;
        let (mut index, end) = (self.current[node as usize] as usize, residual.arcs_of(node).end);
        let onward = 'scan: {
            while index < end {
                let arc = residual.arcs[index];
                // One branch instead of two: either test alone is hard to predict.
                if (arc.room > 0) & (self.levels.of[arc.head as usize] == below) {
                    let offered = arc.room.min(here.left);
                    if below > 0 {
                        break 'scan Some(Visit { node: arc.head, offered, left: offered });
                    }
                    let amount = self.fill(arc.head, offered, residual);
                    residual.push(index, amount);
                    here.left -= amount;
                    if here.left == 0 {
                        break 'scan None;
                    }
                }
                index += 1;
            }
            while index < end + residual.matrix.width {
                let word = index - end;
                let open = residual.matrix.words_of(node)[word].to;
                for head in members(word, open & self.levels.live(below, word)) {
                    if below > 0 {
                        break 'scan Some(Visit { node: head, offered: 1, left: 1 });
                    }
                    here.left -= self.fill(head, 1, residual);
                    residual.matrix.push(node, head);
                    if here.left == 0 {
                        break 'scan None;
                    }
                }
                index += 1;
            }
            self.levels.kill(node);
            None
        };
        self.current[node as usize] = index as u32;
        onward
    }

    /// Fills as much of a node's deficit as is offered, and returns that amount.
    #[inline(always)]
    fn fill(&mut self, node: u32, offered: u64, residual: &mut Residual) -> u64 {
        let excess = &mut residual.excess[node as usize];
        let after = *excess + i128::from(offered);
        if after < 0 {
            *excess = after;
            return offered;
        }
        self.levels.kill(node);
        -std::mem::take(excess) as u64
    }
}

#[inline]
fn saturated(positive: i128) -> u64 {
    u64::try_from(positive).unwrap_or(u64::MAX)
}
