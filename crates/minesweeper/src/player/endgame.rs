//! Perfect play, when the placements that are left can be listed.
//!
//! What is known is a set of placements. Opening a cell loses those that mine it, and splits the
//! rest by its digit. A set of one is won, and the best cell wins the most of a set's parts.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::{Knowledge, Odds, Spot};
use crate::{Limits, Stopped};

/// At most 2 to this power placements are searched. Six times as many win a twentieth of a point
/// more on expert boards, and halve the speed.
const MAX_BITS: f64 = 9.0;

/// The search gives up after about so many looks at a placement.
const MAX_STEPS: usize = 2_000_000;

/// What a mined cell shows.
const MINE: u8 = 9;

struct Search {
    /// For each cell, what it shows in each placement.
    shows: Vec<Vec<u8>>,
    /// The wins of the sets that have been searched, by the sum of their placements' tags.
    known: HashMap<u128, u32>,
    steps_left: usize,
}

/// The best cell and its chance of winning the game, unless the search would take too long.
pub(super) fn best(
    knowledge: &Knowledge,
    odds: &Odds,
    limits: &Limits,
) -> Result<Option<(Spot, f64)>, Stopped> {
    let cells = knowledge.unknowns().collect_vec();
    if odds.bits > MAX_BITS || cells.len() > u128::BITS as usize {
        return Ok(None);
    }
    let bit = |spot: Spot| cells.binary_search(&spot).map_or(0, |cell| 1u128 << cell);
    let beside: Vec<u128> =
        cells.iter().map(|&it| knowledge.unknowns_beside(it).map(bit).sum()).collect();
    let mut shows = vec![Vec::new(); cells.len()];
    let vars = cells.iter().map(|&spot| odds.var(spot));
    for placement in odds.model.solutions(vars.clone(), limits).expect("the cells are the model's")
    {
        let placement = placement.map_err(|stopped| stopped.limit())?;
        let mines = vars.clone().rev().fold(0, |mines, var| mines << 1 | placement[var] as u128);
        for (cell, (shows, beside)) in shows.iter_mut().zip(&beside).enumerate() {
            shows.push(if mines >> cell & 1 == 1 {
                MINE
            } else {
                (mines & beside).count_ones() as u8
            });
        }
    }
    let all = (0..shows[0].len() as u16).collect_vec();
    let mut search = Search { shows, known: HashMap::new(), steps_left: MAX_STEPS };
    let best = search.choose(&all, &(0..cells.len()).collect_vec());
    Ok(best.and_then(|(wins, cell)| Some((cells[cell?], f64::from(wins) / all.len() as f64))))
}

impl Search {
    /// How many of these placements the best play wins. `None` once the steps are spent.
    fn wins(&mut self, set: &[u16], cells: &[usize]) -> Option<u32> {
        if set.len() == 1 {
            return Some(1);
        }
        let key = set.iter().fold(0u128, |key, &it| key.wrapping_add(tag(it)));
        if let Some(&wins) = self.known.get(&key) {
            return Some(wins);
        }
        let (wins, _) = self.choose(set, cells)?;
        self.known.insert(key, wins);
        Some(wins)
    }

    /// The most wins, and the cell that gets them, unless no cell can tell any two apart.
    fn choose(&mut self, set: &[u16], cells: &[usize]) -> Option<(u32, Option<usize>)> {
        self.steps_left = self.steps_left.checked_sub((set.len() + 4) * cells.len() + 50)?;
        let mut living = Vec::with_capacity(cells.len());
        for &cell in cells {
            let (shows, mut seen, mut clear) = (&self.shows[cell], 0u16, 0);
            for &placement in set {
                seen |= 1 << shows[usize::from(placement)];
                clear += u32::from(shows[usize::from(placement)] != MINE);
            }
            if (seen & !(1 << MINE)).count_ones() > 1 {
                living.push((clear, cell));
            }
        }
        living.sort_unstable_by_key(|&(clear, cell)| (Reverse(clear), cell));
        let cells = living.iter().map(|it| it.1).collect_vec();

        let mut best = (1, None);
        for (clear, cell) in living {
            if clear <= best.0 {
                break;
            }
            let shows = |placement: u16| self.shows[cell][usize::from(placement)];
            let mut parts = set.iter().copied().filter(|&it| shows(it) != MINE).collect_vec();
            parts.sort_unstable_by_key(|&it| shows(it));
            let parts = parts.chunk_by(|&a, &b| shows(a) == shows(b)).collect_vec();
            self.steps_left = self.steps_left.checked_sub(4 * set.len() + 50)?;
            // The wins so far, and all the placements in the parts to come.
            let mut hope = clear;
            for part in parts.into_iter().sorted_unstable_by_key(|part| Reverse(part.len())) {
                hope -= part.len() as u32 - self.wins(part, &cells)?;
                if hope <= best.0 {
                    break;
                }
            }
            best = if hope > best.0 { (hope, Some(cell)) } else { best };
            // A cell that is safe costs nothing, so nothing beats opening it.
            if clear as usize == set.len() {
                break;
            }
        }
        Some(best)
    }
}

/// 128 bits that look random, so that no two sets have one sum.
fn tag(placement: u16) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    (0..3).fold(u128::from(placement) + 1, |bits, _| (bits ^ bits >> 61).wrapping_mul(ODD))
}
