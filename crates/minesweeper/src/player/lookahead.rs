//! Choosing among the safest cells by what each digit that they could show would leave.
//!
//! A cell's worth is the chance of surviving it and the next move. That move counts as a blend of
//! the few safest, since a choice of good moves tends to last. A *dead* cell can show only one
//! digit, so opening it is no move at all.

use itertools::Itertools;

use super::{Knowledge, Odds, Spot, tossup};
use crate::{Limits, Stopped};

/// The shares of the safest next move, the second safest, and so on.
const BLEND: [f64; 4] = [0.66, 0.23, 0.08, 0.03];

/// Nearly half the risk of a looming toss-up would be run anyway.
const RELIEF: f64 = 0.45;

/// A candidate is at least this share as safe as the safest.
const NEAR: f64 = 0.9;

/// The most candidates on the *shore*, which touch a digit.
const MAX_SHORE: usize = 12;

/// The most *inland*, which touch none: those with the fewest neighbours of their own sort, and
/// then those that are likeliest to be blank.
const MAX_INLAND: [usize; 2] = [6, 3];

/// Chances that are less than this are rounding.
const TINY: f64 = 1e-9;

/// The best cell, and its chance of showing that another is safe. `None` if all are dead.
pub(super) fn best(
    knowledge: &Knowledge,
    odds: &Odds,
    limits: &Limits,
) -> Result<Option<(Spot, f64)>, Stopped> {
    let mut is_inland = vec![true; knowledge.len()];
    let shore = knowledge.digits().flat_map(|digit| knowledge.unknowns_beside(digit));
    shore.for_each(|spot| is_inland[spot] = false);
    let looming = tossup::looming(knowledge, odds, limits)?;
    let relief = |spot: Spot| 1.0 + RELIEF * looming[spot].min(1.0);
    let living = knowledge.unknowns().filter(|&spot| !is_dead(knowledge, spot)).collect_vec();
    let candidates =
        candidates(knowledge, odds, &living, &is_inland, |it| (1.0 - odds.of(it)) * relief(it));
    // Inland cells share one chance, so a few stand for those that a digit does not reach.
    let (inland, mut next): (Vec<Spot>, Vec<_>) = living.iter().partition(|&&spot| is_inland[spot]);
    next.extend(inland.iter().step_by(inland.len() / 4 + 1));

    let mut best: Option<(f64, Spot, f64)> = None;
    for spot in candidates {
        let (record, beside) =
            (best.map_or(0.0, |best| best.0), knowledge.unknowns_beside(spot).collect_vec());
        // The chances of the digits not yet tried, of surviving both moves, and of a safe next one.
        let (mut unseen, mut survival, mut progress) = (1.0 - odds.of(spot), 0.0, 0.0);
        let mut digits = 0;
        let reached = beside.iter().filter(|&&it| is_inland[it] && !next.contains(&it));
        let next = next.iter().chain(reached).copied().filter(|&it| it != spot).collect_vec();
        for mines in likeliest_first(odds, &beside) {
            if unseen < TINY || relief(spot) * (survival + unseen) <= record {
                break;
            }
            let Some((chances, share)) =
                odds.supposing([(&[spot], 0), (&beside, mines)], limits)?
            else {
                continue;
            };
            let safest = safest_few(knowledge, &next, |it| chances.of(odds.var(it), 1));
            survival +=
                share * safest.iter().zip(BLEND).map(|(clear, part)| clear * part).sum::<f64>();
            progress += if safest[0] == 1.0 { share } else { 0.0 };
            (unseen, digits) = (unseen - share, digits + 1);
        }
        let worth = relief(spot) * survival;
        if digits > 1 && unseen < TINY && worth > record + TINY {
            best = Some((worth, spot, progress));
        }
    }
    Ok(best.map(|(_, spot, progress)| (spot, progress)))
}

/// The cells that are nearly the safest, the safest first. Of the inland ones, which touch no
/// digit, one stands for each kind.
fn candidates(
    knowledge: &Knowledge,
    odds: &Odds,
    living: &[Spot],
    is_inland: &[bool],
    safety: impl Fn(Spot) -> f64,
) -> Vec<Spot> {
    let least = NEAR * living.iter().map(|&spot| safety(spot)).fold(0.0, f64::max);
    let near = living.iter().filter(|&&spot| safety(spot) >= least);
    let (inland, mut chosen): (Vec<Spot>, Vec<_>) = near.partition(|&&spot| is_inland[spot]);
    let safest_first = |a: &Spot, b: &Spot| safety(*b).total_cmp(&safety(*a));
    chosen.sort_by(safest_first);
    chosen.truncate(MAX_SHORE);

    let kind = |spot: Spot| {
        let beside = knowledge.unknowns_beside(spot);
        let blank: f64 = beside.clone().map(|it| 1.0 - odds.of(it)).product();
        // Chances that agree to six places are one kind.
        (beside.filter(|&it| is_inland[it]).count(), ((1.0 - blank) * 1e6) as u32)
    };
    let inland = inland.into_iter().map(|spot| (kind(spot), spot)).sorted_unstable();
    let mut inland = inland.dedup_by(|a, b| a.0 == b.0);
    chosen.extend(inland.by_ref().take(MAX_INLAND[0]).map(|it| it.1));
    chosen.extend(inland.k_smallest_by_key(MAX_INLAND[1], |it| it.0.1).map(|it| it.1));
    chosen.sort_by(safest_first);
    chosen
}

/// Whether a cell has no unknown neighbours, or with them is just what some digit counts.
fn is_dead(knowledge: &Knowledge, spot: Spot) -> bool {
    let beside = knowledge.unknowns_beside(spot);
    let counts_them = |digit: Spot| {
        knowledge.is_open(digit)
            && knowledge.unknowns_beside(digit).filter(|&it| it != spot).eq(beside.clone())
    };
    // No digit shares more than four neighbours with a cell beside it.
    beside.len() == 0 || beside.len() < 5 && knowledge.around(spot).into_iter().any(counts_them)
}

/// The numbers of mines that some cells could hold, the nearest to the mean first.
fn likeliest_first(odds: &Odds, spots: &[Spot]) -> impl Iterator<Item = usize> {
    let mean: f64 = spots.iter().map(|&spot| odds.of(spot)).sum();
    (0..=spots.len()).sorted_by_key(|&mines| ((mines as f64 - mean).abs() * 16.0) as u32)
}

/// The chances that the best few of some moves are clear, given each cell's chance of a mine.
fn safest_few(knowledge: &Knowledge, moves: &[Spot], mine: impl Fn(Spot) -> f64) -> [f64; 4] {
    let is_undecided = |spot: Spot| 0.0 < mine(spot) && mine(spot) < 1.0;
    let (mut few, mut of_dead) = ([0.0; 4], None::<f64>);
    for (spot, mut clear) in moves.iter().map(|&spot| (spot, 1.0 - mine(spot))) {
        if clear > few[3] && knowledge.unknowns_beside(spot).any(is_undecided) {
            few.iter_mut().for_each(|kept| (*kept, clear) = (clear.max(*kept), clear.min(*kept)));
        } else if 0.0 < clear && clear < 1.0 {
            of_dead = Some(of_dead.unwrap_or(0.0).max(clear));
        }
    }
    // Where moves run out, the last stands for the rest.
    let last = few.into_iter().rfind(|&clear| clear > 0.0).or(of_dead).unwrap_or(1.0);
    few.map(|clear| clear.max(last))
}
