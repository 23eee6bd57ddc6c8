//! Kinds in which lines are drawn.

use constraints::Limits;
use gridtext::Source;
use itertools::{Itertools, iproduct};
use puzzles::{Kind, Puzzle, Verdict};

use crate::board::*;
use crate::fillings::{Fillings, fillings};
use crate::maker::{Form, Maker, counts_from};
use crate::shading::{SHADING, is_apart, shadings};
use crate::trial::Game;

const LINES: Form = Form::Lines("-");
const LOOP: &str = "- ns ne nw se sw ew";
const PATHS: &str = "n s e w ns ne nw se sw ew";

/// Draws the line between two cells, or erases it.
pub fn toggle(a: &mut Grid, p: Pos, q: Pos) {
    for (from, to) in [(p, q), (q, p)] {
        let drawn = (0..4).filter(|&it| leaves(a, from, it) != (beside(from)[it] == to));
        let letters: String = drawn.map(|it| COMPASS[it]).collect();
        a[from] = if letters.is_empty() { "-" } else { word(letters) };
    }
}

/// Whether a line leaves by this side, which is a place in [`WAYS`].
fn leaves(a: &Grid, at: Pos, side: usize) -> bool {
    a[at].bytes().any(|it| char::from(it) == COMPASS[side])
}

/// The cells to which lines lead from this one.
fn exits(a: &Grid, at: Pos) -> impl Iterator<Item = Pos> {
    (0..4).filter(move |&side| leaves(a, at, side)).map(move |side| step(at, WAYS[side]))
}

fn is_visited(a: &Grid, at: Pos) -> bool {
    exits(a, at).next().is_some()
}

fn strands(a: &Grid) -> Vec<Vec<Pos>> {
    let visited = a.cells().filter(|&at| is_visited(a, at));
    groups(visited, |p, q| share_side(p, q) && exits(a, p).any(|it| it == q))
}

fn is_loop(a: &Grid) -> bool {
    a.cells().all(|at| matches!(exits(a, at).count(), 0 | 2)) && strands(a).len() == 1
}

/// How far the line runs straight from a cell to the north, south, east and west.
fn legs(a: &Grid, at: Pos) -> [usize; 4] {
    let arrives = |side: usize| move |&it: &Pos| leaves(a, it, side ^ 1);
    [0, 1, 2, 3].map(|side| a.ray(at, WAYS[side]).take_while(arrives(side)).count())
}

fn is_straight(a: &Grid, at: Pos) -> bool {
    matches!(a[at], "ns" | "ew")
}

/// Whether a cell's lines meet those above it and to its left, and stay on the board.
fn joins(a: &Grid, at: Pos) -> bool {
    [0, 3].iter().all(|&side| leaves(a, at, side) == leaves(a, step(at, WAYS[side]), side ^ 1))
        && exits(a, at).all(|it| a.has(it))
}

/// All drawings of any number of loops.
fn loops(b: &Board) -> Fillings {
    fillings(b.size, &words(LOOP), joins)
}

fn a_loop(m: &mut Maker, size: Pos) -> Grid {
    let mut a = Grid::new(size, "-");
    if size.0 > 1 && size.1 > 1 {
        let corners = block(step(m.cell(step(size, (-1, -1))), (1, 1)));
        corners.into_iter().zip(["se", "sw", "nw", "ne"]).for_each(|(at, it)| a[at] = it);
    }
    m.wander(a, |a| is_loop(a) || size.0 == 1 || size.1 == 1)
}

fn loop_with_clues(m: &mut Maker, list: &[Word]) -> (Board, Grid) {
    let size = m.size(20);
    let a = a_loop(m, size);
    m.clues((Board::blank(size), a), list)
}

/// Whether there is one loop, which visits each room and enters none twice.
fn is_tour(b: &Board, a: &Grid) -> bool {
    let crossings = |&at: &Pos| exits(a, at).filter(|&it| b.rooms[it] != b.rooms[at]).count();
    is_loop(a)
        && b.all_rooms().iter().all(|room| {
            room.iter().any(|&at| is_visited(a, at))
                && room.iter().map(crossings).sum::<usize>() <= 2
        })
}

pub fn castle_wall() -> Game {
    Game {
        form: LINES,
        obeys: |b, a| {
            let is_inside = |at| a.ray(at, (0, -1)).filter(|&it| leaves(a, it, 0)).count() % 2 == 1;
            let length = |at| {
                let way = arrow(b.clues[at]).unwrap();
                a.ray(at, way).filter(|&it| exits(a, it).any(|next| next == step(it, way))).count()
            };
            b.each_clue(|at, it| {
                a[at] == "-" && !it.ends_with(if is_inside(at) { 'x' } else { 'o' })
            }) && b.counts(length)
                && is_loop(a)
        },
        fillings: loops,
        make: |m| {
            let arrows = iproduct!([0, 1, 2, 3, 99], COMPASS, ["x", "o", ""]);
            let arrows = arrows.map(|(count, way, colour)| word(format!("{count}{way}{colour}")));
            loop_with_clues(m, &arrows.chain(words("x o ?")).collect_vec())
        },
    }
}

pub fn country_road() -> Game {
    Game {
        form: LINES,
        obeys: |b, a| {
            let is_idle_abroad = |p: Pos, q: Pos| a[q] == "-" && b.rooms[p] != b.rooms[q];
            !a.having("-").any(|at| beside(at).into_iter().any(|it| is_idle_abroad(at, it)))
                && b.counts_in_rooms(|at| is_visited(a, at))
                && is_tour(b, a)
        },
        fillings: loops,
        make: |m| {
            let size = m.size(20);
            let a = a_loop(m, size);
            let made = m.retry(|m| (Board::with_rooms(m.rooms(size, 5)), a.clone()));
            m.room_clues(made, &counts_from(0))
        },
    }
}

pub fn geradeweg() -> Game {
    Game {
        form: LINES,
        obeys: |b, a| {
            b.each_clue(|at, clue| {
                let [north, south, east, west] = legs(a, at);
                let pieces = [north + south, east + west].into_iter().filter(|&it| it > 0);
                is_visited(a, at) && pieces.map(|it| it as i64).chain(number(clue)).all_equal()
            }) && is_loop(a)
        },
        fillings: loops,
        make: |m| loop_with_clues(m, &words("1 2 3 4 5 99 ?")),
    }
}

pub fn hashi() -> Game {
    const WORDS: &str = "- 1 2 a b";
    /// The bridges over a cell that run toward this side.
    fn bridges(b: &Board, a: &Grid, at: Pos, side: usize) -> usize {
        let spellings = if side < 2 { ["a", "b"] } else { ["1", "2"] };
        let place = spellings.iter().position(|&it| it == a[at] && b.clues[at] == "-");
        place.map_or(0, |it| it + 1)
    }
    /// Whether the bridges over a cell go on, or end at an island.
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        let is_island = |at| !matches!(b.clues[at], "-" | "");
        is_island(at)
            || (0..4).zip(beside(at)).all(|(side, next)| {
                is_island(next)
                    || a[next] == "?"
                    || bridges(b, a, at, side) == bridges(b, a, next, side)
            })
    }
    Game {
        form: Form::Words(WORDS),
        obeys: |b, a| {
            let are_joined = |p: Pos, q: Pos| {
                let side = if p.0 == q.0 { 2 } else { 0 };
                share_side(p, q) && bridges(b, a, p, side) + bridges(b, a, q, side) > 0
            };
            let land = a.cells().filter(|&at| a[at] != "-" || b.clues[at] != "-");
            b.counts(|at| (0..4).map(|side| bridges(b, a, beside(at)[side], side)).sum())
                && a.cells().all(|at| fits(b, a, at))
                && groups(land, are_joined).len() <= 1
        },
        fillings: |b| {
            fillings(b.size, &words(WORDS), |a, at| {
                (a[at] == "-" || b.clues[at] == "-") && fits(b, a, at)
            })
        },
        make: |m| {
            // No islands share a side, because an answer has no cell to spell a bridge between them.
            let size = m.size(25);
            let mut b = Board::blank(size);
            let mut last = m.cell(size);
            for _ in 0..m.int(0..=size.0 * size.1 / 2) {
                if b.clues.count(beside(last), "?") == 0 {
                    b.clues[last] = "?";
                }
                let from = m.any(b.clues.having("?")).unwrap();
                last = m.any(b.clues.seen(from, |_| true)).unwrap_or(from);
            }
            let (a, islands) = (m.solution(&b, "-"), b.clues.having("?").collect_vec());
            m.clues_at((b, a), &islands, &words("0 1 2 3 4 5 6 7 8"))
        },
    }
}

#[test]
fn hashi_solutions_that_differ_are_spelled_differently() {
    let source = Source::from_text("2 2\n3 3\n3 3").unwrap();
    let puzzle = Puzzle::read(Kind::named("hashi").unwrap(), &source);
    let verdict = puzzle.map(|it| it.solve(&Limits::none()));
    let is_ambiguous = matches!(&verdict, Ok(Verdict::Several(a, b)) if a.words() == b.words());
    assert!(!is_ambiguous, "bridges between islands that share a side are not shown");
}

pub fn masyu() -> Game {
    Game {
        form: LINES,
        obeys: |b, a| {
            b.each_clue(|at, clue| {
                let turns_next = exits(a, at).any(|it| !is_straight(a, it));
                let is_white = matches!(clue, "w" | "1");
                is_visited(a, at) && is_straight(a, at) == is_white && turns_next == is_white
            }) && is_loop(a)
        },
        fillings: loops,
        make: |m| loop_with_clues(m, &words("w b 1 2")),
    }
}

pub fn moon_or_sun() -> Game {
    /// The sign of which the loop visits all in this cell's room, while it visits none of the other.
    fn sign(b: &Board, a: &Grid, at: Pos) -> Option<Word> {
        let marked = || b.room(at).filter(|&it| b.clues[it] != "-");
        let sign = b.clues[marked().find(|&it| is_visited(a, it))?];
        marked().all(|it| is_visited(a, it) == (b.clues[it] == sign)).then_some(sign)
    }
    Game {
        form: LINES,
        obeys: |b, a| {
            let changes =
                |p: Pos, q: Pos| b.rooms[p] == b.rooms[q] || sign(b, a, p) != sign(b, a, q);
            is_tour(b, a)
                && b.all_rooms().iter().all(|room| sign(b, a, room[0]).is_some())
                && a.cells().all(|at| exits(a, at).all(|it| changes(at, it)))
        },
        fillings: loops,
        make: |m| {
            let size = m.size(16);
            let a = a_loop(m, size);
            let made = m.retry(|m| {
                let mut b = Board::with_rooms(m.rooms(size, 4));
                for room in b.all_rooms() {
                    let visited = m.any(room.into_iter().filter(|&at| is_visited(&a, at)));
                    b.clues.paint(visited.as_slice(), m.pick(&["o", "x"]));
                }
                (b, a.clone())
            });
            m.clues(made, &["o", "x"])
        },
    }
}

pub fn numberlink() -> Game {
    fn has_right_degree(b: &Board, a: &Grid, at: Pos) -> bool {
        exits(a, at).count() == if b.clues[at] == "-" { 2 } else { 1 }
    }
    Game {
        form: LINES,
        obeys: |b, a| {
            let is_link = |strand: &Vec<Pos>| {
                let ends = strand.iter().map(|&at| b.clues[at]).filter(|&it| it != "-");
                matches!(ends.collect_vec()[..], [one, other] if one == other)
            };
            a.cells().all(|at| has_right_degree(b, a, at)) && strands(a).iter().all(is_link)
        },
        fillings: |b| {
            fillings(b.size, &words(PATHS), |a, at| has_right_degree(b, a, at) && joins(a, at))
        },
        make: |m| {
            let mut b = Board::blank(m.size(20));
            if b.size == (1, 1) {
                return (b.clone(), b.clues);
            }
            let list = [words(PATHS), words(LOOP)[1..].repeat(m.int(0..=3) as usize)].concat();
            let a = m.filling(b.size, &list, joins);
            for (index, mut ends) in strands(&a).into_iter().enumerate() {
                ends.retain(|&at| a[at].len() == 1);
                b.clues.paint(&ends, word(index));
            }
            if m.spoils() {
                let (p, q) = (m.cell(b.size), m.cell(b.size));
                (b.clues[p], b.clues[q]) = (b.clues[q], b.clues[p]);
            }
            (b, a)
        },
    }
}

pub fn shingoki() -> Game {
    Game {
        form: LINES,
        obeys: |b, a| {
            b.each_clue(|at, it| is_visited(a, at) && is_straight(a, at) == it.starts_with('w'))
                && b.counts(|at| legs(a, at).iter().sum())
                && is_loop(a)
        },
        fillings: loops,
        make: |m| loop_with_clues(m, &words("w w2 w3 w4 w5 w99 b b2 b3 b4 b5 b6 b7 b99")),
    }
}

pub fn simple_loop() -> Game {
    Game {
        form: LINES,
        obeys: |b, a| a.cells().all(|at| is_visited(a, at) == (b.clues[at] == "-")) && is_loop(a),
        fillings: loops,
        make: |m| {
            let size = m.size(20);
            let a = a_loop(m, size);
            let clues = Grid::from_fn(size, |at| if a[at] == "-" { "x" } else { "-" });
            m.spoil((Board::with_clues(clues), a), &["-", "x"])
        },
    }
}

pub fn slitherlink() -> Game {
    Game {
        form: SHADING,
        obeys: |b, a| {
            b.counts(|at| beside(at).iter().filter(|&&it| (a[it] == "x") != (a[at] == "x")).count())
                && a.groups("x").len() == 1
                && a.groups("-").iter().all(|it| a.reaches_edge(it))
        },
        fillings: shadings,
        make: |m| {
            let (b, obeys) = (Board::blank(m.size(12)), m.game.obeys);
            let a = m.wander(Grid::new(b.size, "x"), |a| obeys(&b, a));
            m.clues((b, a), &words("0 1 2 3 4 ?"))
        },
    }
}

pub fn yajilin() -> Game {
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        (a[at] == "-") == (b.clues[at] != "-") && is_apart(a, at)
    }
    Game {
        form: Form::Lines("- x"),
        obeys: |b, a| {
            a.cells().all(|at| fits(b, a, at))
                && b.counts(|at| a.count(a.ray(at, arrow(b.clues[at]).unwrap()), "x"))
                && is_loop(a)
        },
        fillings: |b| {
            let list = [words(LOOP), vec!["x"]].concat();
            fillings(b.size, &list, |a, at| fits(b, a, at) && joins(a, at))
        },
        make: |m| {
            let mut b = Board::blank(m.size(20));
            let mut a = a_loop(m, b.size);
            for at in a.cells() {
                if !is_visited(&a, at) {
                    let is_shaded = a.count(beside(at), "x") == 0 && m.chance(0.7);
                    (a[at], b.clues[at]) = if is_shaded { ("x", "-") } else { ("-", "?") };
                }
            }
            let arrows = iproduct!(words("0 1 2 99 ?"), COMPASS);
            let arrows = arrows.map(|(count, way)| word(format!("{count}{way}")));
            let spots = b.clues.having("?").collect_vec();
            m.clues_at((b, a), &spots, &arrows.chain(["x", "-"]).collect_vec())
        },
    }
}
