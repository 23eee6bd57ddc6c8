//! Guesses that no later digit can spare. Made at once, they cost no more and tell something.
//!
//! Digits that each need one mine in two cells chain those cells into two camps, of which one is
//! all mines. If every cell that could show a digit sees as many of one camp as of the other, and
//! the camps are of one size, then only opening one of them can tell which.

use itertools::Itertools;

use super::{Knowledge, Odds, Spot};
use crate::{Limits, Stopped};

/// Longer chains are not followed.
const MAX_CHAIN: usize = 16;

/// A toss-up looms when it lacks no more mines than this.
const MAX_ONLOOKERS: usize = 2;

/// A cell of some toss-up, whose digit would say something of other cells.
pub(super) fn find(knowledge: &Knowledge, odds: &Odds) -> Option<Spot> {
    let lone = || knowledge.digits().filter(|&digit| knowledge.need(digit) == 1);
    let chains = lone().filter_map(|digit| chain(knowledge, pair(knowledge, digit)?.0));
    // Two cells with at most one mine are both clear, or else a toss-up.
    let pairs = lone().flat_map(|digit| knowledge.unknowns_beside(digit).array_combinations());
    let pairs =
        pairs.filter(|&[a, b]| odds.of(a) == odds.of(b)).map(|[a, b]| vec![(a, 1), (b, -1)]);
    chains.chain(pairs).filter(|camps| is_hidden(knowledge, camps)).find_map(|camps| {
        let tells = |spot: Spot| {
            knowledge.unknowns_beside(spot).any(|it| camps.iter().all(|cell| cell.0 != it))
        };
        camps.iter().map(|cell| cell.0).find(|&spot| tells(spot))
    })
}

/// For each spot, the chance that it is in a toss-up that does not yet show.
///
/// Two cells side by side become one if just one is a mine, and so are the few that see only one.
pub(super) fn looming(
    knowledge: &Knowledge,
    odds: &Odds,
    limits: &Limits,
) -> Result<Vec<f64>, Stopped> {
    let mut looming = vec![0.0; knowledge.len()];
    for a in knowledge.unknowns().filter(|&a| knowledge.unknowns_beside(a).len() < 8) {
        let near = knowledge.around(a);
        // The cell to the right, and the one below.
        for (b, is_across) in [(near[4], true), (near[6], false)] {
            if !knowledge.is_unknown(b) {
                continue;
            }
            let far = knowledge.around(b);
            // Only the three cells at either end see one of the pair and not the other.
            let ends = match is_across {
                true => [near[0], near[3], near[5], far[2], far[4], far[7]],
                false => [near[0], near[1], near[2], far[5], far[6], far[7]],
            };
            let onlookers = ends.into_iter().filter(|&it| knowledge.may_show(it));
            if onlookers.clone().count() > MAX_ONLOOKERS
                || !onlookers.clone().all(|it| knowledge.is_unknown(it))
            {
                continue;
            }
            let (pair, onlookers) = ([a, b], onlookers.collect_vec());
            if let Some((_, chance)) =
                odds.supposing([(&pair, 1), (&onlookers, onlookers.len())], limits)?
            {
                pair.iter().for_each(|&spot| looming[spot] += chance);
            }
        }
    }
    Ok(looming)
}

/// The two cells of a digit that needs one mine in two.
fn pair(knowledge: &Knowledge, digit: Spot) -> Option<(Spot, Spot)> {
    let is_lone = knowledge.is_open(digit) && knowledge.need(digit) == 1;
    knowledge.unknowns_beside(digit).collect_tuple().filter(|_| is_lone)
}

/// The cells that are chained to one, each with 1 or -1 for its camp.
fn chain(knowledge: &Knowledge, start: Spot) -> Option<Vec<(Spot, i8)>> {
    let mut camps = vec![(start, 1)];
    for next in 0..MAX_CHAIN {
        let Some(&(spot, camp)) = camps.get(next) else { return Some(camps) };
        for (a, b) in knowledge.around(spot).into_iter().filter_map(|it| pair(knowledge, it)) {
            let other = a + b - spot;
            if camps.iter().all(|cell| cell.0 != other) {
                camps.push((other, -camp));
            }
        }
    }
    None
}

/// Whether neither the total nor any other cell could tell two camps apart.
fn is_hidden(knowledge: &Knowledge, camps: &[(Spot, i8)]) -> bool {
    let camp = |spot: Spot| camps.iter().find(|cell| cell.0 == spot).map_or(0, |cell| cell.1);
    let mut onlookers = camps.iter().flat_map(|cell| knowledge.around(cell.0));
    camps.iter().map(|cell| cell.1).sum::<i8>() == 0
        && onlookers.all(|spot| {
            !knowledge.may_show(spot)
                || camp(spot) != 0
                || knowledge.around(spot).into_iter().map(camp).sum::<i8>() == 0
        })
}
