//! Kinds in which cells are shaded.

use itertools::Itertools;

use crate::board::*;
use crate::fillings::{Fillings, fillings};
use crate::maker::{Form, Maker, counts_from};
use crate::trial::Game;

pub const SHADING: Form = Form::Words("- x");

pub fn shadings(b: &Board) -> Fillings {
    (b.size.0 * b.size.1 <= 12).then(|| fillings(b.size, &["-", "x"], |_, _| true))?
}

fn shadings_apart(b: &Board) -> Fillings {
    fillings(b.size, &["-", "x"], is_apart)
}

fn shadings_off_clues(b: &Board) -> Fillings {
    fillings(b.size, &["-", "x"], |a, at| a[at] == "-" || b.clues[at] == "-")
}

fn bits(b: &Board) -> Fillings {
    fillings(b.size, &["0", "1"], |_, _| true)
}

pub fn is_apart(a: &Grid, at: Pos) -> bool {
    a[at] != "x" || a.count(beside(at), "x") == 0
}

/// Whether this cell is not the last of a 2x2 block of equal words.
pub fn ends_no_block(a: &Grid, at: Pos) -> bool {
    a.count(block(at), a[at]) < 4
}

/// Whether the shaded cells are connected, and fill no 2x2 block.
pub fn is_sea(a: &Grid) -> bool {
    a.having("x").all(|at| ends_no_block(a, at)) && a.is_connected("x")
}

/// Whether the shaded cells share no side, and leave the white ones connected.
fn is_dotted(a: &Grid) -> bool {
    a.cells().all(|at| is_apart(a, at)) && a.is_connected("-")
}

/// Whether the clues are white, and count the white cells in view.
fn clues_see_white(b: &Board, a: &Grid) -> bool {
    b.each_clue(|at, _| a[at] == "-") && b.counts(|at| 1 + a.seen(at, |it| it == "-").len())
}

/// Whether a room has at most so many shaded cells, and enough that are undecided to reach that.
fn can_have(b: &Board, a: &Grid, at: Pos, count: usize) -> bool {
    let shaded = a.count(b.room(at), "x");
    shaded <= count && shaded + a.count(b.room(at), "?") >= count
}

/// A shading that keeps the rules of a board without clues, if one is found.
fn planted(m: &mut Maker, b: Board) -> (Board, Grid) {
    let obeys = m.game.obeys;
    let a = m.wander(Grid::new(b.size, "-"), |a| obeys(&b, a));
    (b, a)
}

fn with_clues(m: &mut Maker, area: i64, least: i64) -> (Board, Grid) {
    let b = Board::blank(m.size(area));
    let made = planted(m, b);
    m.clues(made, &counts_from(least))
}

fn with_rooms(m: &mut Maker, area: i64, least: i64) -> (Board, Grid) {
    let size = m.size(area);
    let b = Board::with_rooms(m.rooms(size, 4));
    let made = planted(m, b);
    m.room_clues(made, &counts_from(least))
}

pub fn aqre() -> Game {
    fn ends_no_four(a: &Grid, at: Pos) -> bool {
        [(-1, 0), (0, -1)].iter().all(|&way| a.count(a.ray(at, way).take(3), a[at]) < 3)
    }
    Game {
        form: SHADING,
        obeys: |b, a| {
            b.counts_in_rooms(|at| a[at] == "x")
                && a.is_connected("x")
                && a.cells().all(|at| ends_no_four(a, at))
        },
        fillings: |b| fillings(b.size, &["-", "x"], ends_no_four),
        make: |m| with_rooms(m, 12, 0),
    }
}

pub fn canal_view() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            b.each_clue(|at, _| a[at] == "-")
                && b.counts(|at| a.seen(at, |it| it == "x").len())
                && is_sea(a)
        },
        fillings: shadings_off_clues,
        make: |m| with_clues(m, 12, 0),
    }
}

pub fn cave() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            clues_see_white(b, a)
                && a.is_connected("-")
                && a.groups("x").iter().all(|it| a.reaches_edge(it))
        },
        fillings: shadings_off_clues,
        make: |m| with_clues(m, 12, 1),
    }
}

pub fn chocona() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            b.counts_in_rooms(|at| a[at] == "x") && a.groups("x").iter().all(|it| is_rectangle(it))
        },
        fillings: shadings,
        make: |m| with_rooms(m, 12, 0),
    }
}

pub fn creek() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| b.counts(|at| a.count(block(at), "x")) && a.is_connected("-"),
        fillings: shadings,
        make: |m| {
            let size = m.size(12);
            let made = planted(m, Board { size, ..Board::blank(step(size, (1, 1))) });
            m.clues(made, &words("0 1 2 3 4"))
        },
    }
}

pub fn heyawake() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            let is_short = |run: &[Pos]| run.iter().map(|&at| b.rooms[at]).dedup().count() <= 2;
            b.counts_in_rooms(|at| a[at] == "x")
                && lines(b.size).all(|line| line.split(|&at| a[at] == "x").all(is_short))
                && is_dotted(a)
        },
        fillings: shadings_apart,
        make: |m| {
            let size = m.size(16);
            let a = m.wander(Grid::new(size, "-"), is_dotted);
            let made = m.retry(|m| (Board::with_rooms(m.rooms(size, 4)), a.clone()));
            m.room_clues(made, &counts_from(0))
        },
    }
}

pub fn hitori() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            let is_only = |at| {
                a.seen(at, |_| true).iter().all(|&it| a[it] == "x" || b.clues[it] != b.clues[at])
            };
            a.having("-").all(is_only) && is_dotted(a)
        },
        fillings: shadings_apart,
        make: |m| {
            let size = m.size(16);
            let a = m.wander(Grid::new(size, "-"), is_dotted);
            let list = one_to(size.0.max(size.1) + m.int(0..=2));
            let clues = m.filling(size, &list, |clues, at| {
                let white = clues.seen(at, |_| true).into_iter().filter(|&it| a[it] == "-");
                a[at] == "x" || clues.count(white, clues[at]) == 0
            });
            let made = m.spoil((Board::with_clues(clues), a), &words("0 1 2"));
            if m.spoils() { (Board::with_clues(m.grid(size, "1 2 3")), made.1) } else { made }
        },
    }
}

pub fn kakurasu() -> Game {
    fn sums(a: &Grid) -> impl Iterator<Item = i64> {
        lines(a.size).map(|line| (1..).zip(line).map(|(worth, at)| worth * value(a[at])).sum())
    }
    Game {
        form: Form::Words("0 1"),
        obeys: |b, a| {
            let mut told = b.sides.iter().flatten().zip(sums(a));
            told.all(|(told, sum)| number(told).is_none_or(|it| it == sum))
        },
        fillings: bits,
        make: |m| {
            let size = m.size(10);
            let a = m.grid(size, "0 1");
            let told = m.some_of(sums(&a).collect(), -1);
            let (columns, rows) = told.split_at(size.1 as usize);
            (Board { size, sides: vec![columns.into(), rows.into()], ..Board::default() }, a)
        },
    }
}

pub fn kuromasu() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| clues_see_white(b, a) && is_dotted(a),
        fillings: shadings_apart,
        make: |m| with_clues(m, 16, 1),
    }
}

pub fn kurotto() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            let groups = a.groups("x");
            let near =
                |at| groups.iter().filter(move |all| all.iter().any(|&it| share_side(it, at)));
            b.each_clue(|at, _| a[at] == "-") && b.counts(|at| near(at).map(Vec::len).sum())
        },
        fillings: shadings_off_clues,
        make: |m| with_clues(m, 12, 0),
    }
}

pub fn lits() -> Game {
    /// The distances between its cells tell a tetromino from the others, however it lies.
    fn shape(piece: &[Pos]) -> Vec<i64> {
        let pairs = piece.iter().cartesian_product(piece);
        pairs.map(|(p, q)| (p.0 - q.0).pow(2) + (p.1 - q.1).pow(2)).sorted().collect()
    }
    Game {
        form: SHADING,
        obeys: |b, a| {
            let pieces = groups(a.having("x"), |p, q| share_side(p, q) && b.rooms[p] == b.rooms[q]);
            let clash = |(p, q): (&Vec<Pos>, &Vec<Pos>)| {
                p != q && have_common_side(p, q) && shape(p) == shape(q)
            };
            pieces.iter().all(|it| it.len() == 4)
                && b.all_rooms().into_iter().all(|room| a.count(room, "x") == 4)
                && is_sea(a)
                && !pieces.iter().cartesian_product(&pieces).any(clash)
        },
        fillings: |b| fillings(b.size, &["-", "x"], |a, at| can_have(b, a, at, 4)),
        make: |m| {
            let size = m.size(20);
            let make = |m: &mut Maker| rooms_around_pieces(m, size, 4, size.0 * size.1 / 6);
            if m.spoils() { make(m) } else { m.retry(make) }
        },
    }
}

fn have_common_side(one: &[Pos], other: &[Pos]) -> bool {
    one.iter().any(|&p| other.iter().any(|&q| share_side(p, q)))
}

/// Shades some pieces of up to this area, and gives each a room. There is no grid of clues.
fn rooms_around_pieces(m: &mut Maker, size: Pos, area: usize, count: i64) -> (Board, Grid) {
    let mut seeds = Grid::new(size, "-");
    for label in one_to(count.max(1)) {
        for placed in 0..area {
            let is_open = |&at: &Pos| placed == 0 || seeds.count(beside(at), label) > 0;
            if let Some(at) = m.any(seeds.having("-").filter(is_open)) {
                seeds[at] = label;
            }
        }
    }
    let a = Grid::from_fn(size, |at| if seeds[at] == "-" { "-" } else { "x" });
    (Board { size, rooms: m.grown(seeds), ..Board::default() }, a)
}

pub fn mosaic() -> Game {
    Game {
        form: Form::Words("0 1"),
        obeys: |b, a| b.counts(|at| a.count(around(at), "1")),
        fillings: bits,
        make: |m| {
            let size = m.size(12);
            let a = m.grid(size, "0 1");
            m.clues((Board::blank(size), a), &words("0 1 2 3 4 5 6 7 8 9"))
        },
    }
}

pub fn nonogram() -> Game {
    fn runs(a: &Grid, line: &[Pos]) -> Vec<i64> {
        line.split(|&at| a[at] != "x").map(|run| run.len() as i64).filter(|&it| it > 0).collect()
    }
    Game {
        form: SHADING,
        obeys: |b, a| {
            b.sides.iter().zip(lines(b.size)).all(|(told, line)| {
                told.iter().map(|it| value(it)).filter(|&it| it > 0).eq(runs(a, &line))
            })
        },
        fillings: shadings,
        make: |m| {
            let size = m.size(12);
            let a = m.grid(size, "- x");
            let other = if m.spoils() { m.nudged(a.clone()) } else { a.clone() };
            let spell = |(index, line): (i64, Vec<Pos>)| {
                let runs = runs(if index < size.1 { &a } else { &other }, &line);
                if runs.is_empty() { vec!["0"] } else { runs.into_iter().map(word).collect() }
            };
            let mut sides = (0..).zip(lines(size)).map(spell).collect_vec();
            if m.chance(0.1) {
                sides[0] = words(m.pick(&["9", "1 1 1 1", "2 2"]));
            }
            (Board { size, sides, ..Board::default() }, a)
        },
    }
}

pub fn norinori() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            a.having("x").all(|at| a.count(beside(at), "x") == 1)
                && b.all_rooms().into_iter().all(|room| a.count(room, "x") == 2)
        },
        fillings: |b| fillings(b.size, &["-", "x"], |a, at| can_have(b, a, at, 2)),
        make: |m| {
            let size = m.size(16);
            let b = Board::with_rooms(m.rooms(size, 5));
            let a = m.solution(&b, "-");
            (b, a)
        },
    }
}

pub fn nurikabe() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            let is_told = |island: &Vec<Pos>| {
                let clue =
                    island.iter().map(|&at| b.clues[at]).filter(|&it| it != "-").exactly_one();
                clue.is_ok_and(|it| it == "?" || value(it) == island.len() as i64)
            };
            b.each_clue(|at, _| a[at] == "-") && is_sea(a) && a.groups("-").iter().all(is_told)
        },
        fillings: shadings_off_clues,
        make: |m| {
            let mut b = Board::blank(m.size(12));
            let a = m.wander(Grid::new(b.size, "-"), is_sea);
            for island in a.groups("-") {
                b.clues[m.pick(&island)] = if m.chance(0.8) { word(island.len()) } else { "?" };
            }
            m.spoil((b, a), &words("- 1 2 3 99 ?"))
        },
    }
}

pub fn nurimisaki() -> Game {
    fn is_cape(a: &Grid, at: Pos) -> bool {
        a[at] == "-" && a.count(beside(at), "-") == 1
    }
    Game {
        form: SHADING,
        obeys: |b, a| {
            a.cells().all(|at| is_cape(a, at) == (b.clues[at] != "-") && ends_no_block(a, at))
                && clues_see_white(b, a)
                && a.is_connected("-")
        },
        fillings: |b| fillings(b.size, &["-", "x"], ends_no_block),
        make: |m| {
            let size = m.size(12);
            let made = m.retry(|m| {
                let a = m.filling(size, &["-", "-", "x"], ends_no_block);
                let clues = Grid::from_fn(size, |at| if is_cape(&a, at) { "?" } else { "-" });
                (Board::with_clues(clues), a)
            });
            m.clues(made, &words("- 1 2 3 4 5 6 99"))
        },
    }
}

pub fn shimaguni() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            let size = |at| a.count(b.room(at), "x");
            let differ = |p: Pos, q: Pos| {
                !a.has(q)
                    || b.rooms[p] == b.rooms[q]
                    || a.count([p, q], "x") < 2 && size(p) != size(q)
            };
            b.counts(size)
                && a.cells().all(|at| beside(at).into_iter().all(|it| differ(at, it)))
                && a.cells().all(|at| size(at) > 0)
                && a.groups("x").len() == b.all_rooms().len()
        },
        fillings: shadings,
        make: |m| with_rooms(m, 10, 1),
    }
}
