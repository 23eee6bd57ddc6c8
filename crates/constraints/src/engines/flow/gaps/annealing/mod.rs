//! Better incumbents by peeling and simulated annealing, with [`cuts`] in place of flows.
//!
//! Low lines must overlap well, so choosing them is like finding a dense subgraph. Peeling starts
//! with all lines low, and raises the one that fits worst until the rest fit. Annealing then swaps
//! lines. A flow is sought only for a choice that the cuts let through.
//!
//! Y. Asahiro, K. Iwama, H. Tamaki and T. Tokuyama, "Greedily finding a dense subgraph", 2000.

mod cuts;

use std::ops::Range;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::cuts::Cuts;
use super::branching::Violation;
use super::split::{Role, Split};
use super::state::State;
use crate::base::{Budget, Limit};
use crate::engines::flow::trailed;

/// A descent ends after this many moves for each line without a new least energy.
const IDLE_MOVES_PER_LINE: usize = 16;

/// Each further unit of energy divides a move's chance of acceptance by 4, 16, 256 and so on. Each
/// descent takes one of this many.
const TEMPERATURES: u32 = 3;

/// A line that changes sides is the best of a few, which are up to one in this many.
const LINES_PER_CANDIDATE: usize = 32;

pub(super) struct Annealing<'a> {
    cuts: Cuts<'a>,
    random: ChaCha8Rng,
    /// For each family, its open lines that are low, and those that are high.
    sides: [[Vec<usize>; 2]; 2],
    /// The lines that the current move has changed, each with its family and its old run.
    moved: Vec<(usize, usize, usize)>,
    /// The runs of the last choice that had a flow, or else those that peeling left.
    home: Option<[Vec<usize>; 2]>,
    /// The runs of each line that the other methods have not ruled out.
    left: [Vec<Range<usize>>; 2],
    descent: Descent,
}

#[derive(Default)]
struct Descent {
    /// How far below the cutoff it must get.
    stride: i64,
    inverse_temperature: u32,
    least_energy: i64,
    idle_moves: usize,
}

/// What came of looking for a flow.
#[derive(PartialEq)]
enum Finding {
    Incumbent,
    Cut,
    Nothing,
}

impl<'a> Annealing<'a> {
    pub(super) fn new(split: &'a Split) -> Self {
        Self {
            cuts: Cuts::new(split),
            random: ChaCha8Rng::seed_from_u64(0),
            sides: Default::default(),
            moved: Vec::new(),
            home: None,
            left: Default::default(),
            descent: Descent::default(),
        }
    }

    /// Continues the search for up to this many steps. Edge bounds are left as they were.
    pub(super) fn run(
        &mut self,
        state: &mut State,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let split = self.cuts.split;
        self.left = [0, 1].map(|family| {
            let lines = 0..split.lines[family].len();
            lines.map(|line| split.runs_left(state.network, family, line)).collect()
        });
        if self.left.iter().flatten().any(Range::is_empty) {
            return Ok(());
        }
        let mark = state.network.mark();
        let finished = budget.attempt(steps, |budget| self.search(state, budget));
        state.network.undo(mark);
        finished.map(drop)
    }

    fn search(&mut self, state: &mut State, budget: &mut Budget) -> Result<(), Limit> {
        self.place_all(&self.runs());
        let mark = state.network.mark();
        while self.home.is_none() {
            budget.spend(std::mem::take(&mut self.cuts.steps) as u64)?;
            if !self.peel() {
                if self.energy(i64::MAX) > 0 || self.check(state, budget)? != Finding::Cut {
                    self.home = Some(self.runs());
                    self.restart(0);
                }
                state.network.undo(mark);
            }
        }
        while state.apply_cutoff()
            && let Some((least, most)) = self.cuts.split.totals(state.network)
        {
            let target = least.max(most - self.descent.stride);
            if self.descend(target, budget)? && self.check(state, budget)? != Finding::Nothing {
                (self.descent.least_energy, self.descent.idle_moves) = (i64::MAX, 0);
            } else {
                // A line more on the low side may take a long stride to pay off.
                let is_far = self.random.random_ratio(1, 4);
                self.restart(i64::from(is_far) * (most - least));
            }
            state.network.undo(mark);
        }
        Ok(())
    }

    /// Raises the line that refuses most in an overloaded cut, and says whether there was one.
    /// Lines that can rise on their own side go first.
    fn peel(&mut self) -> bool {
        let Cuts { split, lines, .. } = &self.cuts;
        let excesses = [1, 0].map(|other| self.cuts.excess(other));
        let (short, roles) = (usize::from(excesses[1] > excesses[0]), self.cuts.last_overloaded());
        let candidates = (0..2).filter(|&it| roles.is_some() || it == short && excesses[it] > 0);
        let candidates = candidates.flat_map(|family| {
            lines[family].iter().zip(&self.left[family]).enumerate().filter_map(
                move |(line, (placed, left))| {
                    let offered = match roles.map(|roles| roles[family][line]) {
                        None if !placed.is_high => placed.shared,
                        Some(Role::Takes(limit)) if limit > placed.flows.1 => limit,
                        _ => return None,
                    };
                    let (refused, run) = (offered - placed.flows.1, placed.run + 1);
                    let stays = run != split.lines[family][line].lows && refused > 0;
                    (run < left.end).then_some(((stays, refused), family, line, run))
                },
            )
        });
        let worst = candidates.max_by_key(|it| it.0);
        self.cuts.steps += lines[0].len() + lines[1].len();
        let Some((_, family, line, run)) = worst else { return false };
        self.cuts.place(family, line, run);
        self.cuts.settle();
        true
    }

    /// Goes home, and begins a descent with a random stride up to this.
    fn restart(&mut self, max_stride: i64) {
        self.place_all(&self.home.clone().unwrap_or_default());
        self.descent = Descent {
            stride: max_stride >> self.random.random_range(0..=(max_stride + 1).ilog2()),
            inverse_temperature: 1 << self.random.random_range(1..=TEMPERATURES),
            least_energy: i64::MAX,
            idle_moves: 0,
        };
    }

    /// Makes moves until the cuts allow a total of `target`, and says whether it got there.
    fn descend(&mut self, target: i64, budget: &mut Budget) -> Result<bool, Limit> {
        let max_idle = IDLE_MOVES_PER_LINE * (self.cuts.lines[0].len() + self.cuts.lines[1].len());
        let mut energy = self.energy(target);
        while energy > 0 && self.descent.idle_moves < max_idle {
            budget.spend(32 + std::mem::take(&mut self.cuts.steps) as u64)?;
            self.make_move();
            self.cuts.settle();
            let tolerance =
                self.random.random::<u64>().trailing_zeros() / self.descent.inverse_temperature;
            if self.energy(target) <= energy + i64::from(tolerance) {
                energy = self.energy(target);
                self.moved.clear();
            }
            while let Some((family, line, run)) = self.moved.pop() {
                self.place(family, line, run);
            }
            self.cuts.settle();
            self.descent.idle_moves += 1;
            if energy < self.descent.least_energy {
                (self.descent.least_energy, self.descent.idle_moves) = (energy, 0);
            }
        }
        Ok(energy == 0)
    }

    /// By how much the cuts are overloaded, and the total is too high.
    fn energy(&self, target: i64) -> i64 {
        let of_family =
            |family| self.cuts.excess(family).max(0) + (self.cuts.total(family) - target).max(0);
        of_family(0) + of_family(1) + self.cuts.learnt_excess()
    }

    /// Looks for a flow in the current runs that beats the incumbent.
    fn check(&mut self, state: &mut State, budget: &mut Budget) -> Result<Finding, Limit> {
        let (split, runs) = (self.cuts.split, self.runs());
        budget.spend(8 * (runs[0].len() + runs[1].len()) as u64)?;
        for (family, runs) in runs.iter().enumerate() {
            for (line, &run) in runs.iter().enumerate() {
                split.narrow(state.network, family, line, split.lines[family][line].runs[run]);
            }
        }
        if let Err(overload) = state.network.repair(budget)? {
            budget.spend(2 * state.network.network().edge_count() as u64)?;
            self.cuts
                .learn(split.roles(state.network, &overload), trailed::excess(&overload) as i64);
            return Ok(Finding::Cut);
        }
        split.raise_total(state.network, self.cuts.total(0).max(self.cuts.total(1)));
        // Edges other than the lines may have gaps too.
        let Some(score) = state.relax(budget)?.filter(|_| Violation::worst(state).is_none()) else {
            return Ok(Finding::Nothing);
        };
        state.set_incumbent(score, budget);
        self.home = Some(runs);
        self.descent.stride += self.descent.stride / 2 + 1;
        Ok(Finding::Incumbent)
    }

    /// Most moves swap two lines across the widest gap, which keeps the counts.
    fn make_move(&mut self) {
        let bits: u32 = self.random.random();
        let (family, is_up) = (bits as usize & 1, bits & 2 != 0);
        match bits >> 2 & 31 {
            0 => self.cross(family, is_up),
            1 => (0..2).for_each(|family| self.cross(family, is_up)),
            2..5 => self.step(family, is_up),
            5..8 => [is_up, !is_up].into_iter().for_each(|is_up| self.step(family, is_up)),
            _ => [is_up, !is_up].into_iter().for_each(|is_up| self.cross(family, is_up)),
        }
    }

    /// Takes a line across the widest gap. Of a few, the one that goes up is the one that fits worst
    /// among the low lines, and the one that comes down is the one that would fit best.
    fn cross(&mut self, family: usize, is_up: bool) {
        let (choices, placed) = (&self.cuts.split.lines[family], &self.cuts.lines[family]);
        let side = &self.sides[family][usize::from(!is_up)];
        let draws = 1 + self.random.random_range(0..=side.len() / LINES_PER_CANDIDATE);
        self.cuts.steps += 4 * draws;
        let misfit = |line: usize| placed[line].shared - choices[line].hull(false).1;
        let drawn = (0..draws).filter_map(|_| side.choose(&mut self.random).copied());
        let Some(line) = drawn.max_by_key(|&it| if is_up { misfit(it) } else { -misfit(it) })
        else {
            return;
        };
        let lows = choices[line].lows;
        let run = if is_up { lows } else { self.random.random_range(0..lows) };
        self.shift(family, line, run);
    }

    /// Takes a random line to the next run.
    fn step(&mut self, family: usize, is_up: bool) {
        let line = self.random.random_range(0..self.cuts.lines[family].len());
        let old = self.cuts.lines[family][line].run;
        self.shift(family, line, if is_up { old + 1 } else { old.wrapping_sub(1) });
    }

    /// Places a line as part of a move, unless it cannot take that run.
    fn shift(&mut self, family: usize, line: usize, run: usize) {
        if self.left[family][line].contains(&run) {
            self.moved.push((family, line, self.cuts.lines[family][line].run));
            self.place(family, line, run);
        }
    }

    /// Places each line as near to a run as it can go.
    fn place_all(&mut self, runs: &[Vec<usize>; 2]) {
        for (family, runs) in runs.iter().enumerate() {
            self.sides[family].iter_mut().for_each(Vec::clear);
            for (line, (&run, left)) in runs.iter().zip(&self.left[family]).enumerate() {
                self.cuts.place(family, line, run.clamp(left.start, left.end - 1));
                let lows = self.cuts.split.lines[family][line].lows;
                if left.start < lows && lows < left.end {
                    self.sides[family][usize::from(run >= lows)].push(line);
                }
            }
        }
        self.cuts.settle();
    }

    fn place(&mut self, family: usize, line: usize, run: usize) {
        let was_high = self.cuts.lines[family][line].is_high;
        self.cuts.place(family, line, run);
        if self.cuts.lines[family][line].is_high != was_high {
            let side = &mut self.sides[family][usize::from(was_high)];
            let position = side.iter().rposition(|&it| it == line).expect("it was on that side");
            self.cuts.steps += (side.len() - position) / 4;
            side.swap_remove(position);
            self.sides[family][usize::from(!was_high)].push(line);
        }
    }

    fn runs(&self) -> [Vec<usize>; 2] {
        self.cuts.lines.each_ref().map(|lines| lines.iter().map(|it| it.run).collect_vec())
    }
}
