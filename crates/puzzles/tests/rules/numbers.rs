//! Kinds in which numbers are written.
//!
//! Most have a rule `fits` for one cell, which ignores undecided cells and so also prunes the search.

use itertools::Itertools;

use crate::board::*;
use crate::fillings::{Fillings, divisions, fillings, shapes};
use crate::maker::{Form, Maker};
use crate::shading::{SHADING, is_sea, shadings};
use crate::trial::Game;

const NUMBERS: Form = Form::Words("0 1 2 3 4 5");
const NUMBERS_OR_NONE: Form = Form::Words("- 1 2 3 4 5 9 10");

type Fits = fn(&Board, &Grid, Pos) -> bool;

fn is_given(b: &Board, a: &Grid, at: Pos) -> bool {
    b.clues[at] == "-" || b.clues[at] == a[at]
}

/// Whether no other of these cells has the same word as this one.
fn is_only(a: &Grid, at: Pos, cells: impl IntoIterator<Item = Pos>) -> bool {
    cells.into_iter().all(|it| it == at || a[it] != a[at])
}

/// The column and the row of a cell.
fn cross(a: &Grid, at: Pos) -> impl Iterator<Item = Pos> {
    (0..a.size.0).map(move |row| (row, at.1)).chain((0..a.size.1).map(move |col| (at.0, col)))
}

fn is_latin(b: &Board, a: &Grid, at: Pos) -> bool {
    (1..=b.size.0).contains(&value(a[at])) && is_only(a, at, cross(a, at))
}

fn is_sudoku(b: &Board, a: &Grid, at: Pos) -> bool {
    let side = b.size.0;
    let rows = (1..=side).filter(|it| side % it == 0 && it * it <= side).max().unwrap();
    let first = (at.0 - at.0 % rows, at.1 - at.1 % (side / rows));
    is_latin(b, a, at) && is_only(a, at, cells((rows, side / rows)).map(|it| step(first, it)))
}

/// Whether a cell has a number up to the size of its room, and is the only one there to have it.
fn counts_off_room(b: &Board, a: &Grid, at: Pos) -> bool {
    (1..=b.room(at).count() as i64).contains(&value(a[at])) && is_only(a, at, b.room(at))
}

fn all_fit(b: &Board, a: &Grid, fits: Fits) -> bool {
    a.cells().all(|at| is_given(b, a, at) && fits(b, a, at))
}

fn fitting(b: &Board, list: &[Word], fits: Fits) -> Fillings {
    fillings(b.size, list, |a, at| is_given(b, a, at) && fits(b, a, at))
}

/// Plants an answer, and gives some of its numbers.
fn with_givens(m: &mut Maker, mut b: Board, list: &[Word], fits: Fits) -> (Board, Grid) {
    let a = m.filling(b.size, list, |a, at| fits(&b, a, at));
    b.clues = Grid::from_fn(b.size, |at| if m.tells() { a[at] } else { "-" });
    m.spoil((b, a), list)
}

fn largest_room(b: &Board) -> i64 {
    b.all_rooms().iter().map(|it| it.len() as i64).max().unwrap()
}

/// A puzzle whose rooms are counted off, which often can be solved.
fn with_counted_rooms(m: &mut Maker, fits: Fits) -> (Board, Grid) {
    let size = m.size(10);
    let made = m.retry(|m| {
        let b = Board::with_rooms(m.rooms(size, 4));
        let list = one_to(largest_room(&b));
        let a = m.filling(size, &list, |a, at| fits(&b, a, at));
        (b, a)
    });
    let list = one_to(largest_room(&made.0) + 1);
    m.clues(made, &list)
}

pub fn binairo() -> Game {
    fn fits(_: &Board, a: &Grid, at: Pos) -> bool {
        [((-1, 0), a.size.0), ((0, -1), a.size.1)].into_iter().all(|(way, length)| {
            let same = 1 + a.count(a.ray(at, way), a[at]) as i64;
            same <= (length + 1) / 2 && a.count(a.ray(at, way).take(2), a[at]) < 2
        }) && matches!(a[at], "1" | "2")
    }
    Game {
        form: Form::Words("0 1 1 2 2 3"),
        obeys: |b, a| all_fit(b, a, fits),
        fillings: |b| fitting(b, &["1", "2"], fits),
        make: |m| {
            let b = Board::blank(m.size(18));
            with_givens(m, b, &["1", "2"], fits)
        },
    }
}

pub fn hidoku() -> Game {
    fn numbered(size: Pos, path: impl Iterator<Item = Pos>, numbers: &[Word]) -> Grid {
        let mut a = Grid::new(size, "-");
        path.zip(numbers).for_each(|(at, number)| a[at] = number);
        a
    }
    Game {
        form: NUMBERS,
        obeys: |b, a| {
            let path = a.cells().sorted_by_key(|&at| value(a[at])).collect_vec();
            b.each_clue(|at, clue| a[at] == clue)
                && (1..).zip(&path).all(|(number, &at)| value(a[at]) == number)
                && path.windows(2).all(|it| touch(it[0], it[1]))
        },
        fillings: |b| {
            // The search fills one line with the steps of the path, each the number of a cell.
            let (area, places) = (b.size.0 * b.size.1, cells(b.size).collect_vec());
            let (numbers, place) = (one_to(area), |it: Word| places[value(it) as usize - 1]);
            if area > 16 {
                return None;
            }
            let paths = fillings((1, area), &numbers, |path, (_, index)| {
                let (at, number) = (place(path[(0, index)]), numbers[index as usize]);
                (index == 0 || touch(at, place(path[(0, index - 1)])))
                    && !path.words[..index as usize].contains(&path[(0, index)])
                    && (b.clues[at] == number
                        || b.clues[at] == "-" && !b.clues.words.contains(&number))
            })?;
            let spell = |path: Grid| numbered(b.size, path.words.into_iter().map(place), &numbers);
            Some(paths.into_iter().map(spell).collect())
        },
        make: |m| {
            // Very large boards have a model of their own.
            let is_huge = m.round == 9;
            let size = if is_huge { (22, 22) } else { m.size(12) };
            let mut path = cells(size).collect_vec();
            path.chunks_mut(size.1 as usize).step_by(2).for_each(<[Pos]>::reverse);
            // An end joins any cell that it touches, and what lay between them is walked backward.
            for _ in 0..100 {
                path.reverse();
                if let Some(index) = m.any(path.iter().positions(|&it| touch(it, path[0]))) {
                    path[..index].reverse();
                }
            }
            let numbers = one_to(size.0 * size.1 + 1);
            let a = numbered(size, path.into_iter(), &numbers);
            if is_huge {
                let clues = Grid::from_fn(size, |at| if m.chance(0.9) { a[at] } else { "-" });
                return (Board::with_clues(clues), a);
            }
            let clues = Grid::from_fn(size, |at| if m.tells() { a[at] } else { "-" });
            m.spoil((Board::with_clues(clues), a), &numbers)
        },
    }
}

pub fn jigsaw_sudoku() -> Game {
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        is_latin(b, a, at) && is_only(a, at, b.room(at))
    }
    Game {
        form: NUMBERS,
        obeys: |b, a| all_fit(b, a, fits),
        fillings: |b| fitting(b, &one_to(b.size.0), fits),
        make: |m| {
            let size = m.square(&[2, 3, 4, 4, 4]);
            let rooms = if m.chance(0.3) {
                m.rooms(size, 2)
            } else {
                let pieces = shapes(size, |it| it.len() as i64 == size.0).unwrap();
                m.pick(&divisions(size, &pieces).unwrap())
            };
            with_givens(m, Board::with_rooms(rooms), &one_to(size.0), fits)
        },
    }
}

pub fn kakuro() -> Game {
    /// The runs down and across through a white square, each with the sum before it.
    fn runs(b: &Board, at: Pos) -> [(Vec<Pos>, Option<i64>); 2] {
        [(1, 0), (0, 1)].map(|way| {
            let is_white = |it: &Pos| b.clues[*it] == "0";
            let back = (-way.0, -way.1);
            let before =
                step(b.clues.ray(at, back).take_while(is_white).last().unwrap_or(at), back);
            let sum = b.clues[before].split(',').nth(way.1 as usize).and_then(number);
            (b.clues.ray(before, way).take_while(is_white).collect(), sum.filter(|&it| it > 0))
        })
    }
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        if b.clues[at] != "0" {
            return a[at] == "-";
        }
        (1..=9).contains(&value(a[at]))
            && runs(b, at).into_iter().all(|(run, told)| {
                let sum: i64 = run.iter().map(|&it| value(a[it])).sum();
                let open = a.count(run.iter().copied(), "?") as i64;
                told.is_none_or(|it| (sum + open..=sum + 9 * open).contains(&it))
                    && is_only(a, at, run)
            })
    }
    const WORDS: &str = "- 1 2 3 4 5 6 7 8 9";
    Game {
        form: NUMBERS_OR_NONE,
        obeys: |b, a| a.cells().all(|at| fits(b, a, at)),
        fillings: |b| fillings(b.size, &words(WORDS), |a, at| fits(b, a, at)),
        make: |m| {
            let size = m.size(12);
            let is_white =
                |m: &mut Maker, at: Pos| m.chance(if at.0 * at.1 == 0 { 0.05 } else { 0.85 });
            let clues = Grid::from_fn(size, |at| if is_white(m, at) { "0" } else { "-" });
            let mut b = Board::with_clues(clues);
            let a = m.filling(size, &words(WORDS), |a, at| fits(&b, a, at));
            let wrong = m.spoils();
            for at in a.having("-") {
                let sums = [(1, 0), (0, 1)].map(|way| {
                    let sum: i64 = a.ray(at, way).map_while(|it| number(a[it])).sum();
                    let error = if wrong { m.pick(&[0, 0, 1, 2, 40]) } else { 0 };
                    if sum > 0 && m.chance(0.85) { word(sum + error) } else { "" }
                });
                b.clues[at] = if sums == ["", ""] { "-" } else { word(sums.join(",")) };
            }
            (b, a)
        },
    }
}

pub fn kenken() -> Game {
    /// What each operation makes of the numbers in this cell's cage.
    fn results(b: &Board, a: &Grid, at: Pos) -> Vec<(i64, char)> {
        let numbers = b.room(at).map(|it| value(a[it])).sorted().collect_vec();
        let (greatest, rest) = numbers.split_last().unwrap();
        let (sum, product): (i64, i64) = (rest.iter().sum(), rest.iter().product());
        let mut all = vec![(greatest + sum, '+'), (greatest - sum, '-'), (greatest * product, '*')];
        all.extend((greatest % product == 0).then(|| (greatest / product, '/')));
        all
    }
    Game {
        form: NUMBERS,
        obeys: |b, a| {
            a.cells().all(|at| is_latin(b, a, at))
                && b.each_clue(|at, clue| {
                    let is_bare = clue.ends_with(|it: char| it.is_ascii_digit());
                    let mut results = results(b, a, at).into_iter();
                    results.any(|(it, sign)| it == value(clue) && (is_bare || clue.ends_with(sign)))
                })
        },
        fillings: |b| fillings(b.size, &one_to(b.size.0), |a, at| is_latin(b, a, at)),
        make: |m| {
            let (size, area) = (m.square(&[2, 3, 3, 4, 4, 4, 5]), m.int(2..=4));
            let mut b = Board::with_rooms(m.rooms(size, area));
            if largest_room(&b) > 9 && size.0 > 4 {
                // So large a cage can take minutes to refute.
                b.rooms = Grid::from_fn(size, |(row, _)| word(row));
            }
            let a = m.filling(size, &one_to(size.0), |a, at| is_latin(&b, a, at));
            let spots = b.all_rooms().iter().map(|cage| m.pick(cage)).collect_vec();
            for &at in &spots {
                let (result, sign) = m.pick(&results(&b, &a, at));
                if result >= 0 && (m.tells() || m.tells()) {
                    let is_bare = m.chance(0.3);
                    b.clues[at] =
                        if is_bare { word(result) } else { word(format!("{result}{sign}")) };
                }
            }
            if m.spoils() {
                b.clues[m.pick(&spots)] = m.pick(&words("0 0- 0* 1- 1/ 2/ 5+ 6* 7 999999999999*"));
            }
            (b, a)
        },
    }
}

pub fn killer_sudoku() -> Game {
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        is_sudoku(b, a, at) && (b.rooms[at] == "-" || is_only(a, at, b.room(at)))
    }
    Game {
        form: NUMBERS,
        obeys: |b, a| {
            b.counts(|at| b.room(at).map(|it| value(a[it]) as usize).sum())
                && a.cells().all(|at| fits(b, a, at))
        },
        fillings: |b| fillings(b.size, &one_to(b.size.0), |a, at| fits(b, a, at)),
        make: |m| {
            let size = m.square(&[4, 4, 4, 4, 4, 4, 4, 6]);
            let blank = Board::blank(size);
            let a = m.filling(size, &one_to(size.0), |a, at| is_sudoku(&blank, a, at));
            let mut b = Board::with_rooms(m.rooms(size, 3));
            // A cell that repeats a number of its cage mostly leaves it.
            for at in a.cells() {
                if !is_only(&a, at, b.room(at)) && m.chance(0.95) {
                    b.rooms[at] = "-";
                }
            }
            let cages = b.all_rooms();
            let sums = cages.iter().map(|cage| cage.iter().map(|&at| value(a[at])).sum()).collect();
            for (cage, sum) in cages.iter().zip(m.some_of(sums, 1)) {
                b.clues.paint(&[m.pick(cage), m.pick(cage)], sum);
            }
            (b, a)
        },
    }
}

pub fn nanro() -> Game {
    fn numbered(b: &Board, shading: &Grid, numbers: &[Word]) -> Grid {
        let count = |at| numbers[shading.count(b.room(at), "x") - 1];
        Grid::from_fn(b.size, |at| if shading[at] == "x" { count(at) } else { "-" })
    }
    Game {
        form: NUMBERS_OR_NONE,
        obeys: |b, a| {
            let shading = Grid::from_fn(b.size, |at| if a[at] == "-" { "-" } else { "x" });
            let fits = |at| {
                let abroad = beside(at).into_iter().filter(|&it| b.rooms[it] != b.rooms[at]);
                is_only(a, at, abroad) && value(a[at]) == shading.count(b.room(at), "x") as i64
            };
            b.each_clue(|at, clue| a[at] == clue)
                && is_sea(&shading)
                && shading.having("x").all(fits)
                && b.all_rooms().into_iter().all(|room| shading.count(room, "x") > 0)
        },
        fillings: |b| {
            let numbers = one_to(12);
            Some(shadings(b)?.iter().map(|it| numbered(b, it, &numbers)).collect())
        },
        make: |m| {
            let size = m.size(10);
            let (form, numbers) = (m.game.form, one_to(size.0 * size.1 + 1));
            m.game.form = SHADING;
            let shading = m.wander(Grid::new(size, "-"), is_sea);
            m.game.form = form;
            let made = m.retry(|m| {
                let area = m.int(2..=4);
                let b = Board::with_rooms(m.rooms(size, area));
                let a = numbered(&b, &shading, &numbers);
                (b, a)
            });
            m.clues(made, &numbers)
        },
    }
}

pub fn number_cross() -> Game {
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        a[at] == "0" || a[at] == b.clues[at]
    }
    const WORDS: &str = "-3 -1 0 1 2 3 5 1000000";
    Game {
        form: Form::Words(WORDS),
        obeys: |b, a| b.sums(|at| value(a[at])) && a.cells().all(|at| fits(b, a, at)),
        fillings: |b| fillings(b.size, &words(WORDS), |a, at| fits(b, a, at)),
        make: |m| {
            let size = m.size(10);
            let mut b = Board::with_clues(m.grid(size, WORDS));
            let a = Grid::from_fn(size, |at| m.pick(&["0", b.clues[at]]));
            b.sides = m.sums(size, |at| value(a[at]));
            (b, a)
        },
    }
}

pub fn ripple_effect() -> Game {
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        let is_near = |it: &Pos| (it.0 - at.0).abs() + (it.1 - at.1).abs() <= value(a[at]);
        counts_off_room(b, a, at) && is_only(a, at, cross(a, at).filter(is_near))
    }
    Game {
        form: NUMBERS,
        obeys: |b, a| all_fit(b, a, fits),
        fillings: |b| fitting(b, &one_to(largest_room(b)), fits),
        make: |m| with_counted_rooms(m, fits),
    }
}

pub fn skyscrapers() -> Game {
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        let allowed = if a[at] == "0" { b.size.0 - b.settings[0] } else { 1 };
        let so_far = |way| 1 + a.count(a.ray(at, way), a[at]) as i64;
        value(a[at]) <= b.settings[0] && so_far((-1, 0)).max(so_far((0, -1))) <= allowed
    }
    /// How many towers are in view from the top, the bottom, the left and the right.
    fn views(a: &Grid) -> impl Iterator<Item = i64> {
        cells((4, a.size.0)).map(|(side, line)| {
            let end = a.size.0;
            let from = [(-1, line), (end, line), (line, -1), (line, end)][side as usize];
            let heights = a.ray(from, [(1, 0), (-1, 0), (0, 1), (0, -1)][side as usize]);
            let view = |(count, top), it| if it > top { (count + 1, it) } else { (count, top) };
            heights.map(|at| value(a[at])).fold((0, 0), view).0
        })
    }
    fn heights(b: &Board) -> Vec<Word> {
        (0..=b.size.0).map(word).collect()
    }
    Game {
        form: NUMBERS,
        obeys: |b, a| {
            let mut told = b.sides.iter().flatten().zip(views(a));
            told.all(|(told, count)| number(told).is_none_or(|it| it == count))
                && b.settings[0] <= b.size.0
                && all_fit(b, a, fits)
        },
        fillings: |b| fitting(b, &heights(b), fits),
        make: |m| {
            let mut b = Board::blank(m.square(&[2, 3, 3, 4, 4, 4, 5]));
            b.settings = vec![(b.size.0 + m.pick(&[0, 0, 0, 0, -1, -1, -1, -2, -2, 1])).max(1)];
            let list = heights(&b);
            let a = m.filling(b.size, &list, |a, at| fits(&b, a, at));
            let told = m.some_of(views(&a).collect(), 0);
            b.sides = told.chunks(b.size.0 as usize).map(<[Word]>::to_vec).collect();
            if m.chance(0.3) { m.clues((b, a), &list) } else { (b, a) }
        },
    }
}

pub fn str8ts() -> Game {
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        let is_white = |it: &Pos| !b.clues[*it].ends_with('x');
        // Different numbers are consecutive if none are further apart than the run is long.
        let is_tight = |way: Pos| {
            let sides = [way, (-way.0, -way.1)].map(|it| a.ray(at, it).take_while(is_white));
            let run = sides.into_iter().flatten().collect_vec();
            let mut others = run.iter().filter_map(|&it| number(a[it]));
            others.all(|it| (it - value(a[at])).abs() <= run.len() as i64)
        };
        if b.clues[at] == "x" {
            return a[at] == "-";
        }
        number(b.clues[at]).is_none_or(|it| it == value(a[at]))
            && is_latin(b, a, at)
            && (!is_white(&at) || is_tight((1, 0)) && is_tight((0, 1)))
    }
    fn entries(b: &Board) -> Vec<Word> {
        [one_to(b.size.0), vec!["-"]].concat()
    }
    // A player need not copy the number of a black cell.
    fn obeys(b: &Board, a: &Grid) -> bool {
        let mut full = a.clone();
        for at in a.having("-").filter(|&at| b.clues[at].ends_with('x')) {
            full[at] = number(b.clues[at]).map_or("-", word);
        }
        full.cells().all(|at| fits(b, &full, at))
    }
    Game {
        form: NUMBERS_OR_NONE,
        obeys,
        fillings: |b| fillings(b.size, &entries(b), |a, at| fits(b, a, at)),
        make: |m| {
            let size = m.square(&[2, 3, 3, 4, 4, 4, 5]);
            let mut b = Board::with_clues(m.grid(size, "- - - x"));
            for at in cells(size) {
                if b.clues[at] == "x" && m.chance(0.3) {
                    b.clues[at] = word(format!("{}x", m.int(1..=size.0)));
                }
            }
            let a = m.filling(size, &entries(&b), |a, at| fits(&b, a, at));
            let white = b.clues.having("-").collect_vec();
            m.clues_at((b, a), &white, &one_to(size.0))
        },
    }
}

pub fn sudoku() -> Game {
    Game {
        form: NUMBERS,
        obeys: |b, a| all_fit(b, a, is_sudoku),
        fillings: |b| fitting(b, &one_to(b.size.0), is_sudoku),
        make: |m| {
            let size = m.square(&[4, 4, 4, 4, 4, 6, 6, 8]);
            with_givens(m, Board::blank(size), &one_to(size.0), is_sudoku)
        },
    }
}

pub fn suguru() -> Game {
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        is_only(a, at, around(at)) && counts_off_room(b, a, at)
    }
    Game {
        form: NUMBERS,
        obeys: |b, a| all_fit(b, a, fits),
        fillings: |b| fitting(b, &one_to(largest_room(b)), fits),
        make: |m| with_counted_rooms(m, fits),
    }
}
