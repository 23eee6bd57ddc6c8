//! Dinic's algorithm, moving as much excess as possible to the nodes with a deficit.
//!
//! A phase labels each node with its distance to the nearest deficit, then saturates every path
//! that steps down one level at a time. Distances never shrink, and a phase lengthens the distance
//! of every node that keeps some excess, so there are at most `n` phases of `O(nm)` work each.
//! With unit capacities there are `O(√m)` phases of `O(m)`.
//!
//! E. A. Dinic, "Algorithm for solution of a problem of maximum flow in a network with power
//! estimation", 1970.

use super::levels::{DEAD, Levels};
use super::matrix::members;
use super::{Number, Residual, Room};
use crate::meter::{Meter, Stopped};

/// Working space, kept so that repairs do not allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dinic<R> {
    levels: Levels,
    /// For each node, the first arc that may still lie on a path of this phase. Past the node's
    /// last arc, it counts the words of its row in the matrix.
    current: Vec<u32>,
    /// The nodes between a start and the one that the search stands on.
    path: Vec<Visit<R>>,
}

/// A node on the search's path. Flow is booked on the arc into it only when the search leaves, so
/// paths that share a beginning walk it once.
#[derive(Clone, Copy, Debug)]
struct Visit<R> {
    node: u32,
    /// The most that can arrive here along the path.
    offered: R,
    /// The part of that which has not yet found a deficit.
    left: R,
}

impl<R: Room> Dinic<R> {
    /// Routes excess until none can reach a deficit, and says whether all of it was placed, unless
    /// that takes more than so many steps.
    pub(crate) fn route(
        &mut self,
        residual: &mut Residual<R>,
        steps: u64,
        meter: &mut Meter,
    ) -> Result<Option<bool>, Stopped> {
        let end = meter.spent().saturating_add(steps);
        while meter.spent() < end {
            let overfull = self.levels.label(residual, meter)?;
            meter.poll()?;
            if self.levels.starts.is_empty() {
                return Ok(Some(overfull == 0));
            }
            self.current.clone_from(&residual.first);
            for index in 0..self.levels.starts.len() {
                let start = self.levels.starts[index];
                while residual.excess[start as usize].is_positive()
                    && self.levels.of[start as usize] != DEAD
                    && meter.spent() < end
                {
                    self.drain(start, residual, meter)?;
                }
            }
        }
        Ok(None)
    }

    /// Sends a node's excess down the levels, or as much of it as a [`Room`] holds.
    fn drain(
        &mut self,
        start: u32,
        residual: &mut Residual<R>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let offered = R::saturated(residual.excess[start as usize]);
        let mut here = Visit { node: start, offered, left: offered };
        // After a stop the search only retreats, which books the flow that it has placed.
        let mut status = Ok(());
        loop {
            if status.is_ok() && here.left.is_positive() {
                let (onward, passed) = self.advance(&mut here, residual);
                status = meter.spend(1 + passed);
                if let Some(next) = onward {
                    self.path.push(std::mem::replace(&mut here, next));
                    continue;
                }
            }
            let (next, placed) = (here.node, here.offered - here.left);
            let Some(previous) = self.path.pop() else {
                residual.excess[start as usize] -= placed.to_excess();
                return status;
            };
            here = previous;
            if placed.is_positive() {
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
    /// a node without a deficit, which is returned with the number of arcs passed. A node that
    /// runs out of arcs is dead.
    #[inline]
    fn advance(
        &mut self,
        here: &mut Visit<R>,
        residual: &mut Residual<R>,
    ) -> (Option<Visit<R>>, usize) {
        let (node, one) = (here.node, R::from(true));
        let below = self.levels.of[node as usize] - 1;
        let (start, end) = (self.current[node as usize] as usize, residual.arcs_of(node).end);
        let mut index = start;
        let onward = 'scan: {
            while index < end {
                let arc = residual.arcs[index];
                // One branch instead of two: either test alone is hard to predict.
                if arc.is_open() & (self.levels.of[arc.head as usize] == below) {
                    let offered = arc.room.min(here.left);
                    if below > 0 {
                        break 'scan Some(Visit { node: arc.head, offered, left: offered });
                    }
                    let amount = self.fill(arc.head, offered, residual);
                    residual.push(index, amount);
                    here.left -= amount;
                    if !here.left.is_positive() {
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
                        break 'scan Some(Visit { node: head, offered: one, left: one });
                    }
                    here.left -= self.fill(head, one, residual);
                    residual.matrix.push(node, head);
                    if !here.left.is_positive() {
                        break 'scan None;
                    }
                }
                index += 1;
            }
            self.levels.kill(node);
            None
        };
        self.current[node as usize] = index as u32;
        (onward, index - start)
    }

    /// Fills as much of a node's deficit as is offered, and returns that amount.
    #[inline(always)]
    fn fill(&mut self, node: u32, offered: R, residual: &mut Residual<R>) -> R {
        let excess = &mut residual.excess[node as usize];
        let after = *excess + offered.to_excess();
        if after.is_negative() {
            *excess = after;
            return offered;
        }
        self.levels.kill(node);
        R::saturated(-std::mem::take(excess))
    }
}
