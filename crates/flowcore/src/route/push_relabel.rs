//! Highest-label push-relabel, moving as much excess as possible to the nodes with a deficit.
//!
//! Excess moves one step down at a time, and a node with no way down is lifted. No open arc drops
//! more than one step, so a height is a lower bound on the distance to a deficit. Serving the
//! highest node first takes `O(n²√m)` time. Excess that reaches no deficit stays where it got to.
//!
//! A push looks two steps ahead, and hands a neighbour only what that neighbour can pass on, so
//! excess seldom runs into a dead end and back. Now and then a survey makes all heights exact.
//!
//! A. V. Goldberg and R. E. Tarjan, "A new approach to the maximum-flow problem", 1988.
//! J. Cheriyan and S. N. Maheshwari, "Analysis of preflow push algorithms for maximum network
//! flow", 1989.
//! A. V. Goldberg, "Two-level push-relabel algorithm for the maximum flow problem", 2009.

use super::heights::{DEAD, Heights};
use super::{Arc, Number, Residual, Room, Terminals};
use crate::NodeId;
use crate::meter::{Meter, Stopped};

/// The work before the second survey, in units of a survey's own cost. Many networks need none.
const FIRST_PATIENCE: usize = 8;

/// The work between later surveys. Even where they raise few heights, they cut off dead ends.
const PATIENCE: usize = 3;

/// Routes excess until none can reach a deficit, and says whether all of it was placed.
pub(super) fn route<R: Room>(
    residual: &mut Residual<R>,
    heights: &mut Heights,
    terminals: Terminals,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    // The taker's neighbours pay it in advance, which makes them the deficits. Afterwards they get
    // back what never reached them.
    let mut advances = Vec::new();
    if let Some(taker) = terminals.taker {
        for arc in residual.arcs_of(taker.0) {
            let (neighbour, twin) = (residual.arcs[arc].head, residual.arcs[arc].twin());
            advances.push(residual.arcs[twin].room);
            residual.send(neighbour, twin, residual.arcs[twin].room);
        }
    }

    heights.reset(residual.excess.len());
    let finished = PushRelabel { residual, heights, steps: 0 }.run(terminals.giver, meter);

    if let Some(taker) = terminals.taker {
        for (arc, advance) in residual.arcs_of(taker.0).zip(advances) {
            let missing = -residual.excess[residual.arcs[arc].head as usize];
            if missing.is_positive() {
                residual.send(taker.0, arc, advance.min(R::saturated(missing)));
            }
        }
    }
    finished.map(|()| residual.overfull_nodes().next().is_none())
}

struct PushRelabel<'a, R: Room> {
    residual: &'a mut Residual<R>,
    heights: &'a mut Heights,
    /// Work that the meter has not yet been told of.
    steps: usize,
}

impl<R: Room> PushRelabel<'_, R> {
    fn run(&mut self, giver: Option<NodeId>, meter: &mut Meter) -> Result<(), Stopped> {
        let mut survey = self.heights.survey(self.residual, giver);
        giver.into_iter().for_each(|giver| self.flood(giver.0));
        let (mut patience, mut work) = (FIRST_PATIENCE, 0);
        meter.spend(survey)?;
        // In a wave, a node that is lifted waits until all lower ones have had a turn. Otherwise
        // many small leftovers could each be chased alone, one after the other, down one long path.
        // A wave spoils locality, so it follows each survey but the first.
        let mut wave = false;
        loop {
            match self.heights.take_highest() {
                Some(node) => self.discharge(node, wave),
                None if std::mem::take(&mut wave) => self.heights.recall(),
                None => return meter.poll(),
            }
            work += self.steps;
            meter.spend(std::mem::take(&mut self.steps))?;
            if work > patience.saturating_mul(survey) {
                survey = self.heights.survey(self.residual, giver);
                (patience, work, wave, self.steps) = (PATIENCE, 0, true, survey);
            }
        }
    }

    /// Fills every arc from the giver to a live node, which leaves the giver dead for good.
    fn flood(&mut self, giver: u32) {
        for index in self.residual.arcs_of(giver) {
            let Arc { room, head, .. } = self.residual.arcs[index];
            if room.is_positive() && self.heights.of[head as usize] < DEAD {
                self.residual.push(index, room);
                self.residual.excess[giver as usize] -= room.to_excess();
                self.deliver(head, room);
            }
        }
    }

    /// Pushes and lifts until a node has no excess or is dead, or in a wave until it is lifted.
    #[inline]
    fn discharge(&mut self, node: u32, wave: bool) {
        loop {
            let way_down = self.way_down(node);
            match way_down {
                Some(arc) => self.push_ahead(node, arc),
                None => self.relabel(node),
            }
            let is_dead = self.heights.of[node as usize] == DEAD;
            if is_dead || !self.residual.excess[node as usize].is_positive() {
                return;
            }
            if wave && way_down.is_none() {
                return self.heights.put_off(node);
            }
        }
    }

    /// Pushes through a neighbour, and lifts that neighbour if it cannot pass everything on. One
    /// that has an excess or a deficit already just takes it all.
    #[inline]
    fn push_ahead(&mut self, node: u32, arc: usize) {
        let via = self.residual.arcs[arc].head;
        let excess = R::saturated(self.residual.excess[node as usize]);
        let offered = self.residual.arcs[arc].room.min(excess);
        let mut left = offered;
        if self.residual.excess[via as usize] != R::Excess::default() {
            self.deliver(via, std::mem::take(&mut left));
        }
        while left.is_positive()
            && let Some(onward) = self.way_down(via)
        {
            let amount = left.min(self.residual.arcs[onward].room);
            self.residual.push(onward, amount);
            self.deliver(self.residual.arcs[onward].head, amount);
            left -= amount;
        }
        if left < offered {
            self.residual.push(arc, offered - left);
            self.residual.excess[node as usize] -= (offered - left).to_excess();
        }
        if left.is_positive() {
            self.relabel(via);
        }
    }

    #[inline(always)]
    fn deliver(&mut self, node: u32, amount: R) {
        self.steps += 2;
        let excess = &mut self.residual.excess[node as usize];
        let was_waiting = excess.is_positive();
        *excess += amount.to_excess();
        if !was_waiting && excess.is_positive() {
            self.heights.wake(node);
        }
    }

    #[inline(always)]
    fn relabel(&mut self, node: u32) {
        self.steps += 1 + self.residual.arcs_of(node).len();
        self.heights.relabel(node, self.residual);
    }

    /// An open arc that leads one step down.
    #[inline(always)]
    fn way_down(&mut self, node: u32) -> Option<usize> {
        let heights = &mut *self.heights;
        let below = heights.of[node as usize].checked_sub(1)?;
        let current = &mut heights.nodes[node as usize].current;
        let rest = &self.residual.arcs[*current as usize..self.residual.arcs_of(node).end];
        *current +=
            rest.iter().position(|arc| arc.is_open() & (heights.of[arc.head as usize] == below))?
                as u32;
        Some(*current as usize)
    }
}
