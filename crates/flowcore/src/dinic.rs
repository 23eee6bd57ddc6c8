//! Dinic's algorithm, moving as much excess as possible to the nodes with a deficit.
//!
//! A phase labels each node with its distance to the nearest deficit, then saturates every path
//! that steps down one level at a time. Distances never shrink, and a phase lengthens the distance
//! of every node that keeps some excess, so there are at most `n` phases of `O(nm)` work each.
//! With unit capacities there are `O(√m)` phases of `O(m)`.
//!
//! E. A. Dinic, "Algorithm for solution of a problem of maximum flow in a network with power
//! estimation", 1970.

use crate::residual::Residual;

/// The level of a node that leads to no deficit in this phase.
const DEAD: u32 = u32::MAX;

/// How many arcs are looked at between two calls of `keep_going`.
const STEPS_PER_POLL: u64 = 1 << 16;

/// The caller asked to stop. The flow still keeps every bound, and routing can go on later.
pub(crate) struct Stopped;

/// Counts the arcs looked at, and now and then asks the caller whether to go on.
pub(crate) struct Meter<'a> {
    steps: u64,
    keep_going: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(keep_going: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { steps: 0, keep_going }
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), Stopped> {
        self.steps += steps as u64;
        if self.steps >= STEPS_PER_POLL { self.poll() } else { Ok(()) }
    }

    fn poll(&mut self) -> Result<(), Stopped> {
        if (self.keep_going)(std::mem::take(&mut self.steps)) { Ok(()) } else { Err(Stopped) }
    }
}

/// Working space, kept so that repairs do not allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dinic {
    level: Vec<u32>,
    /// For each node, the first arc that may still lie on a path of this phase.
    current: Vec<u32>,
    /// The labelled nodes, nearest first.
    queue: Vec<u32>,
    /// The labelled nodes with excess, nearest first.
    starts: Vec<u32>,
    /// The arcs from a start to the node that the search stands on.
    path: Vec<u32>,
}

impl Dinic {
    /// Routes excess until none can reach a deficit, and says whether all of it was placed.
    pub(crate) fn route(
        &mut self,
        residual: &mut Residual,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        loop {
            let overfull = self.label(residual, meter)?;
            meter.poll()?;
            if self.starts.is_empty() {
                return Ok(overfull == 0);
            }
            self.current.clone_from(&residual.first);
            for index in 0..self.starts.len() {
                self.drain(self.starts[index], residual, meter)?;
            }
        }
    }

    /// Searches backwards from the deficits until every node with excess has its level. Returns
    /// the number of such nodes, labelled or not.
    fn label(&mut self, residual: &Residual, meter: &mut Meter) -> Result<usize, Stopped> {
        self.level.clear();
        self.queue.clear();
        self.starts.clear();
        let mut overfull = 0;
        self.level.extend((0..).zip(&residual.excess).map(|(node, &excess)| {
            overfull += usize::from(excess > 0);
            if excess < 0 {
                self.queue.push(node);
            }
            if excess < 0 { 0 } else { DEAD }
        }));
        meter.spend(self.level.len())?;

        let mut done = 0;
        while self.starts.len() < overfull && done < self.queue.len() {
            let node = self.queue[done];
            done += 1;
            let next_level = self.level[node as usize] + 1;
            let arcs = &residual.arcs[residual.arcs_of(node)];
            for arc in arcs {
                let level = &mut self.level[arc.head as usize];
                // One branch instead of two: either test alone is hard to predict.
                if (*level == DEAD) & arc.twin_is_open() {
                    *level = next_level;
                    self.queue.push(arc.head);
                    if residual.excess[arc.head as usize] > 0 {
                        self.starts.push(arc.head);
                    }
                }
            }
            meter.spend(arcs.len())?;
        }
        Ok(overfull)
    }

    /// Sends one node's excess down the levels, until it is gone or every path is blocked.
    fn drain(
        &mut self,
        start: u32,
        residual: &mut Residual,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.path.clear();
        while residual.excess[start as usize] > 0 && self.level[start as usize] != DEAD {
            let node = self.path.last().map_or(start, |&arc| residual.arcs[arc as usize].head);
            if self.level[node as usize] == 0 {
                meter.spend(self.path.len())?;
                self.augment(start, node, residual);
                continue;
            }
            let below = self.level[node as usize] - 1;
            let untried = self.current[node as usize] as usize..residual.arcs_of(node).end;
            let found = residual.arcs[untried.clone()]
                .iter()
                .position(|arc| (arc.room > 0) & (self.level[arc.head as usize] == below));
            meter.spend(1 + found.unwrap_or(untried.len()))?;
            if let Some(offset) = found {
                self.current[node as usize] += offset as u32;
                self.path.push(self.current[node as usize]);
            } else {
                self.level[node as usize] = DEAD;
                self.path.pop();
            }
        }
        Ok(())
    }

    /// Sends what the path can carry, then steps back to just before its first full arc.
    #[inline]
    fn augment(&mut self, start: u32, end: u32, residual: &mut Residual) {
        let (start, end) = (start as usize, end as usize);
        let wanted = residual.excess[start].min(-residual.excess[end]);
        let rooms = self.path.iter().map(|&arc| residual.arcs[arc as usize].room);
        let amount = rooms.fold(u64::try_from(wanted).unwrap_or(u64::MAX), u64::min);

        let mut keep = self.path.len() - 1;
        for (depth, &arc) in self.path.iter().enumerate().rev() {
            residual.push(arc as usize, amount);
            if residual.arcs[arc as usize].room == 0 {
                keep = depth;
            }
        }
        self.path.truncate(keep);
        residual.excess[start] -= i128::from(amount);
        residual.excess[end] += i128::from(amount);
        if residual.excess[end] == 0 {
            self.level[end] = DEAD;
        }
    }
}
