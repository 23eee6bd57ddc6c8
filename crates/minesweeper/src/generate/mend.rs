//! Mending a board until it needs no guess.
//!
//! Wherever play sticks, the cells around one digit are all mined or all cleared, by trading with
//! cells that are still unknown. That changes digits which earlier deductions used, so the board is
//! played again until it needs no mending.
//!
//! The idea is that of `mineperturb` in Simon Tatham's `mines.c`.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Dealer;
use crate::Grid;
use crate::player::Spot;
use crate::referee::Referee;

/// Mending gives up after looking at so many cells: for each that may hold a mine, and in all.
const MENDING_EACH: usize = 1_000_000;
const MAX_MENDING: usize = 300_000_000;

/// A play costs about as much as looking at every cell so many times.
const PLAY_COST: usize = 20;

/// So many digits are tried where play sticks, before breaking in.
const DIGIT_TRIES: usize = 4;

/// So many unknown cells are drawn to find those that a digit's cells can trade with.
const PARTNER_DRAWS: usize = 64;

/// Mending can go round in circles, so after so many plays it takes a new board.
const MAX_PLAYS: u32 = 1000;

/// The mines are spread among so many parts along each side, in at most so many moves.
const PARTS: usize = 5;
const MAX_MOVES: usize = 2000;

/// Each move takes a play, and spreading gets a tenth of the greatest effort.
const MAX_SPREADING: usize = MAX_MENDING / 10;

impl Dealer {
    /// A board that needs no guess, unless the effort runs out.
    pub(super) fn mend(&mut self) -> Option<Grid<bool>> {
        let mut effort =
            self.room.len().saturating_mul(MENDING_EACH).clamp(MENDING_EACH, MAX_MENDING);
        let (mut mines, mut plays) = (self.deal(), 0u32);
        loop {
            plays += 1;
            if plays.is_multiple_of(MAX_PLAYS) {
                mines = self.deal();
            }
            let (mut referee, mut is_untouched) = (Referee::new(&mines, self.start), true);
            effort = effort.checked_sub(PLAY_COST * referee.knowledge.len())?;
            referee.deduce();
            while !referee.knowledge.is_complete() {
                is_untouched = false;
                effort = effort.checked_sub(referee.knowledge.len())?;
                if !(0..DIGIT_TRIES).any(|_| self.even_out(&mut referee)) {
                    self.break_in(&mut referee);
                    break;
                }
                referee.deduce();
            }
            if is_untouched {
                return Some(self.spread(mines));
            }
            self.room
                .iter()
                .for_each(|&at| mines[at] = referee.is_mined[referee.knowledge.spot(at)]);
        }
    }

    /// Mending drives mines ahead of the play. This takes them back from the fullest part of the
    /// board to the emptier ones, by moves after which it still needs no guess.
    fn spread(&mut self, mut mines: Grid<bool>) -> Grid<bool> {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let mut parts = vec![Vec::new(); PARTS * PARTS];
        self.room
            .iter()
            .for_each(|&at| parts[PARTS * at.0 / rows * PARTS + PARTS * at.1 / cols].push(at));
        parts.retain(|part| !part.is_empty());
        let density = self.size.mines() as f64 / self.room.len() as f64;
        for _ in 0..(MAX_SPREADING / (PLAY_COST * rows * cols)).min(MAX_MOVES) {
            // In about the standard deviations of a random board.
            let surplus = |part: &Vec<_>| {
                let (held, len) = (part.iter().filter(|&&at| mines[at]).count(), part.len() as f64);
                2.0 * (held as f64 - density * len) / len.sqrt()
            };
            let ranked = parts
                .iter()
                .map(|it| (surplus(it), it))
                .sorted_by(|a, b| a.0.total_cmp(&b.0))
                .collect_vec();
            let Some(&(_, fullest)) = ranked.last().filter(|it| it.0 > 1.0) else { break };
            let emptier = ranked[self.random.random_range(0..ranked.len().div_ceil(3))].1;
            let mut pick = |part: &[(usize, usize)], is_mined: bool| {
                let cells = part.iter().copied().filter(|&at| mines[at] == is_mined).collect_vec();
                cells.choose(&mut self.random).copied()
            };
            let Some((from, to)) = pick(fullest, true).zip(pick(emptier, false)) else { continue };
            (mines[from], mines[to]) = (false, true);
            let mut referee = Referee::new(&mines, self.start);
            referee.deduce();
            if !referee.knowledge.is_complete() {
                (mines[from], mines[to]) = (true, false);
            }
        }
        mines
    }

    /// Mines or clears all the unknown cells around some digit, if others can make up for that. It
    /// goes whichever way keeps the unknown cells as dense as the whole.
    fn even_out(&mut self, referee: &mut Referee) -> bool {
        let Referee { knowledge, is_mined } = referee;
        let (digits, unknowns) =
            (knowledge.digits().collect_vec(), knowledge.unknowns().collect_vec());
        let left = unknowns.iter().filter(|&&spot| is_mined[spot]).count();
        let is_dense = left * self.room.len() > self.size.mines() * unknowns.len();
        // Now and then it goes the other way, which may be the only one that can be made up for.
        let fills = is_dense != self.random.random_ratio(1, 8);
        let Some(&digit) = digits.choose(&mut self.random) else { return false };
        let beside = knowledge.unknowns_beside(digit).collect_vec();
        let wrong = beside.iter().copied().filter(|&spot| is_mined[spot] != fills).collect_vec();
        let drawn = (0..PARTNER_DRAWS).filter_map(|_| unknowns.choose(&mut self.random)).copied();
        let partners = drawn.filter(|spot| is_mined[*spot] == fills && !beside.contains(spot));
        let partners = partners.unique().take(wrong.len()).collect_vec();
        if partners.len() < wrong.len() {
            return false;
        }
        for spot in wrong.into_iter().chain(partners) {
            is_mined[spot] = !is_mined[spot];
            for digit in knowledge.around(spot) {
                if knowledge.is_open(digit) {
                    knowledge.change_digit(digit, if is_mined[spot] { 1 } else { -1 });
                }
            }
        }
        true
    }

    /// Moves a known mine that walls in the unknown to a free cell within, or failing that makes
    /// any trade with the unknown. Either may undo what is known.
    fn break_in(&mut self, referee: &mut Referee) {
        let Referee { knowledge, is_mined } = referee;
        let spots = self.room.iter().map(|&at| knowledge.spot(at));
        let is_wall = |&spot: &Spot| {
            !knowledge.may_show(spot)
                && knowledge.unknowns_beside(spot).len() > 0
                && knowledge.around(spot).into_iter().any(|it| knowledge.is_open(it))
        };
        let walls = spots.clone().filter(is_wall).collect_vec();
        let is_wild = walls.is_empty();
        let inside = knowledge.unknowns().filter(|&spot| is_wild || !is_mined[spot]).collect_vec();
        let Some(&inner) = inside.choose(&mut self.random) else { return };
        let others = if is_wild {
            spots.filter(|&it| is_mined[it] != is_mined[inner]).collect()
        } else {
            walls
        };
        others.choose(&mut self.random).inspect(|&&other| is_mined.swap(inner, other));
    }
}
