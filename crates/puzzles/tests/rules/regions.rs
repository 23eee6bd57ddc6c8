//! Kinds in which the board is divided.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::board::*;
use crate::fillings::{divisions, rectangles, shapes};
use crate::maker::{Form, Maker};
use crate::trial::Game;

fn clues_in(b: &Board, region: &[Pos]) -> Vec<Word> {
    region.iter().map(|&at| b.clues[at]).filter(|&it| it != "-").collect()
}

/// Rectangles with a clue each, which may be `?`.
fn clued_rectangles(m: &mut Maker, size: Pos, clue: fn(&[Pos]) -> Word) -> (Board, Grid) {
    let (mut b, most) = (Board::blank(size), m.int(3..=9) as usize);
    let a = m.division(size, rectangles(size, |it| it.len() <= most));
    for region in a.regions() {
        b.clues[m.pick(&region)] = if m.chance(0.75) { clue(&region) } else { "?" };
    }
    (b, a)
}

pub fn araf() -> Game {
    fn fits(b: &Board, region: &[Pos]) -> bool {
        let [one, other] = clues_in(b, region)[..] else { return false };
        let (one, other) = (value(one), value(other));
        (one.min(other) + 1..one.max(other)).contains(&(region.len() as i64))
    }
    Game {
        form: Form::Regions,
        obeys: |b, a| a.regions().iter().all(|it| fits(b, it)),
        fillings: |b| divisions(b.size, &shapes(b.size, |it| fits(b, it))?),
        make: |m| {
            let mut b = Board::blank(m.size(16));
            let area = m.int(3..=6);
            let a = m.rooms(b.size, area);
            for mut region in a.regions() {
                let size = region.len() as i64;
                let bounds = [(size - m.int(1..=3)).max(0), size + m.pick(&[1, 1, 2, 3, 99])];
                m.shuffle(&mut region);
                region.into_iter().zip(bounds).for_each(|(at, it)| b.clues[at] = word(it));
            }
            m.spoil((b, a), &words("- 0 1 3 5 99"))
        },
    }
}

pub fn dominosa() -> Game {
    Game {
        form: Form::Regions,
        obeys: |b, a| {
            let pair = |it: &Vec<Pos>| clues_in(b, it).into_iter().sorted().collect_vec();
            let dominoes = a.regions();
            dominoes.iter().all(|it| it.len() == 2) && dominoes.iter().map(pair).all_unique()
        },
        fillings: |b| divisions(b.size, &rectangles(b.size, |it| it.len() == 2)),
        make: |m| {
            let size = m.size(20);
            let list = m.pick(&["0 1 2 3", "0 1 2 3 4 5", "0 1 2 3 4 5 6 999"]);
            let b = Board::with_clues(m.grid(size, list));
            (b, m.division(size, rectangles(size, |it| it.len() == 2)))
        },
    }
}

pub fn fillomino() -> Game {
    fn sizes(division: &Grid, numbers: &[Word]) -> Grid {
        Grid::from_fn(division.size, |at| numbers[division.having(division[at]).count() - 1])
    }
    Game {
        form: Form::Words("0 1 2 3 4 5"),
        obeys: |b, a| {
            b.each_clue(|at, clue| a[at] == clue)
                && a.regions().iter().all(|it| value(a[it[0]]) == it.len() as i64)
        },
        fillings: |b| {
            let fits =
                |it: &[Pos]| clues_in(b, it).iter().all(|clue| value(clue) == it.len() as i64);
            let (all, numbers) = (divisions(b.size, &shapes(b.size, fits)?)?, one_to(16));
            Some(all.iter().map(|it| sizes(it, &numbers)).collect())
        },
        make: |m| {
            let size = m.size(9);
            let (numbers, area) = (one_to(size.0 * size.1 + 1), m.int(2..=5));
            let made = m.retry(|m| (Board::blank(size), sizes(&m.rooms(size, area), &numbers)));
            m.clues(made, &numbers)
        },
    }
}

pub fn galaxies() -> Game {
    /// The cell opposite this one, across the dot that is written at `dot`.
    fn opposite(b: &Board, dot: Pos, at: Pos) -> Pos {
        let spelling = value(b.clues[dot]);
        (2 * dot.0 + spelling / 2 - at.0, 2 * dot.1 + spelling % 2 - at.1)
    }
    /// The cells that a dot lies on.
    fn core(b: &Board, dot: Pos) -> [Pos; 4] {
        let far = opposite(b, dot, dot);
        [dot, (dot.0, far.1), (far.0, dot.1), far]
    }
    fn fits(b: &Board, region: &[Pos]) -> bool {
        region.iter().filter(|&&at| b.clues[at] != "-").exactly_one().is_ok_and(|&dot| {
            core(b, dot).iter().all(|it| region.contains(it))
                && region.iter().all(|&at| region.contains(&opposite(b, dot, at)))
        })
    }
    Game {
        form: Form::Regions,
        obeys: |b, a| a.regions().iter().all(|it| fits(b, it)),
        fillings: |b| divisions(b.size, &shapes(b.size, |it| fits(b, it))?),
        make: |m| {
            let mut b = Board::blank(m.size(16));
            let mut a = b.clues.clone();
            // A dot in the middle has the most room, so it often comes first.
            let mut first = m.chance(0.5).then_some(((b.size.0 - 1) / 2, (b.size.1 - 1) / 2));
            while let Some(dot) = first.take().or_else(|| m.any(a.having("-"))) {
                let label = word(dot.0 * 10 + dot.1);
                b.clues[dot] = m.pick(&["0", "1", "2", "3"]);
                if a.count(core(&b, dot), "-") < 4 {
                    b.clues[dot] = "0";
                }
                a.paint(&core(&b, dot), label);
                // Arms that grow only at their tips wind around other regions.
                let most_contacts = m.pick(&[1, 1, 4]);
                for _ in 0..m.int(0..=12) {
                    let pairs = a.having("-").map(|at| [at, opposite(&b, dot, at)]);
                    let is_open = |it: &[Pos; 2]| {
                        a[it[1]] == "-"
                            && (1..=most_contacts).contains(&a.count(beside(it[0]), label))
                    };
                    if let Some(pair) = m.any(pairs.filter(is_open)) {
                        a.paint(&pair, label);
                    }
                }
            }
            let inner = b.size.0 > 1 && b.size.1 > 1 && m.chance(0.15);
            if inner {
                b.clues[m.cell(step(b.size, (-1, -1)))] = m.pick(&["1", "2", "3"]);
            }
            m.spoil((b, a.renumbered()), &["-", "0"])
        },
    }
}

pub fn shikaku() -> Game {
    fn fits(b: &Board, region: &[Pos]) -> bool {
        matches!(clues_in(b, region)[..], [it] if it == "?" || value(it) == region.len() as i64)
    }
    Game {
        form: Form::Regions,
        obeys: |b, a| a.regions().iter().all(|it| is_rectangle(it) && fits(b, it)),
        fillings: |b| divisions(b.size, &rectangles(b.size, |it| fits(b, it))),
        make: |m| {
            let size = m.size(20);
            let made = clued_rectangles(m, size, |it| word(it.len()));
            m.spoil(made, &words("- 1 2 4 99 ?"))
        },
    }
}

pub fn tatamibari() -> Game {
    fn sign(region: &[Pos]) -> Word {
        let (rows, cols) = extent(region);
        match rows.cmp(&cols) {
            Ordering::Less => "h",
            Ordering::Equal => "s",
            Ordering::Greater => "v",
        }
    }
    fn fits(b: &Board, region: &[Pos]) -> bool {
        matches!(clues_in(b, region)[..], [it] if it == "?" || it == sign(region))
    }
    Game {
        form: Form::Regions,
        obeys: |b, a| {
            a.regions().iter().all(|it| is_rectangle(it) && fits(b, it))
                && !a.cells().any(|at| block(at).iter().map(|&it| a[it]).all_unique())
        },
        fillings: |b| divisions(b.size, &rectangles(b.size, |it| fits(b, it))),
        make: |m| {
            let size = m.size(20);
            let made = clued_rectangles(m, size, sign);
            m.spoil(made, &words("- s h v ?"))
        },
    }
}
