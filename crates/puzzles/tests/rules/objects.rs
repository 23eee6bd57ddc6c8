//! Kinds in which things are placed in cells.

use itertools::Itertools;

use crate::board::*;
use crate::fillings::fillings;
use crate::maker::Form;
use crate::shading::{SHADING, ends_no_block, shadings};
use crate::trial::Game;

/// Whether this cell lacks the word, or touches no other that has it.
fn is_alone(a: &Grid, at: Pos, word: Word) -> bool {
    a[at] != word || a.count(around(at), word) == 1
}

pub fn akari() -> Game {
    fn lamps_in_view(b: &Board, a: &Grid, at: Pos) -> usize {
        a.count(b.clues.seen(at, |it| it == "-"), "o")
    }
    fn fits(b: &Board, a: &Grid, at: Pos) -> bool {
        a[at] == "-" || b.clues[at] == "-" && lamps_in_view(b, a, at) == 0
    }
    Game {
        form: Form::Words("- o"),
        obeys: |b, a| {
            b.counts(|at| a.count(beside(at), "o"))
                && b.clues.having("-").all(|at| a[at] == "o" || lamps_in_view(b, a, at) > 0)
                && a.cells().all(|at| fits(b, a, at))
        },
        fillings: |b| fillings(b.size, &["-", "o"], |a, at| fits(b, a, at)),
        make: |m| {
            let size = m.size(16);
            let b = Board::with_clues(m.grid(size, "- - - x"));
            let (a, walls) = (m.solution(&b, "-"), b.clues.having("x").collect_vec());
            m.clues_at((b, a), &walls, &words("0 1 2 3 4"))
        },
    }
}

pub fn battleships() -> Game {
    /// How many ships there are of each length, if all are straight and none is too long.
    fn fleet(a: &Grid) -> Option<Vec<i64>> {
        let mut fleet = vec![0; 5];
        for ship in groups(a.having("x"), touch) {
            let (rows, cols) = extent(&ship);
            *fleet.get_mut(ship.len() - 1).filter(|_| rows == 1 || cols == 1)? += 1;
        }
        Some(fleet)
    }
    fn part(a: &Grid, at: Pos) -> Word {
        match beside(at).map(|it| a[it] == "x") {
            _ if a[at] == "-" => "x",
            [false, false, false, false] => "o",
            [true, false, false, false] => "s",
            [false, true, false, false] => "n",
            [false, false, true, false] => "w",
            [false, false, false, true] => "e",
            _ => "m",
        }
    }
    Game {
        form: SHADING,
        obeys: |b, a| {
            b.each_clue(|at, clue| clue == part(a, at))
                && fleet(a).as_ref() == Some(&b.settings)
                && b.sums(|at| (a[at] == "x").into())
        },
        fillings: |b| {
            let corners = |(row, col)| [(row - 1, col - 1), (row - 1, col + 1)];
            fillings(b.size, &["-", "x"], |a, at| a[at] == "-" || a.count(corners(at), "x") == 0)
        },
        make: |m| {
            let mut b = Board::blank(m.size(15));
            let a = m.wander(Grid::new(b.size, "-"), |a| fleet(a).is_some());
            b.settings = fleet(&a).unwrap();
            b.sides = m.sums(b.size, |at| (a[at] == "x").into());
            if m.chance(0.1) {
                b.settings[m.int(0..=4) as usize] = m.pick(&[0, 1, 99]);
            }
            m.clues((b, a), &words("x o m n s e w"))
        },
    }
}

pub fn shakashaka() -> Game {
    const WORDS: &str = "- nw ne sw se";
    /// The diagonals cut a cell into quarters, one at each side. A triangle covers two of them.
    fn is_white(walls: &Grid, a: &Grid, at: Pos, side: char) -> bool {
        walls[at] == "-" && a[at] != "x" && !a[at].contains(side)
    }
    /// Whether the white angles at each corner that this cell completes are right, straight or full.
    fn has_good_corners(walls: &Grid, a: &Grid, at: Pos) -> bool {
        block(step(at, (1, 1))).into_iter().all(|corner| {
            let eighths = || block(corner).into_iter().zip(["se", "ws", "nw", "en"]);
            a.count(block(corner), "?") > 0 || {
                let white = |(at, sides): (Pos, Word)| sides.chars().map(move |it| (at, it));
                let white = eighths().flat_map(white).map(|(at, it)| is_white(walls, a, at, it));
                let mut white = white.collect_vec();
                let first_black = white.iter().position(|it| !it).unwrap_or(0);
                white.rotate_left(first_black);
                white.split(|it| !it).all(|angle| matches!(angle.len(), 0 | 2 | 4 | 8))
            }
        })
    }
    /// Whether quarters fill the upright or the tilted rectangle around them.
    fn fills_rectangle(quarters: &[(Pos, Pos)]) -> bool {
        // In half cells, a quarter has an area of 1.
        let points = quarters.iter().flat_map(|&((row, col), way)| {
            let (middle, side) = ((2 * row, 2 * col), (2 * row + way.0, 2 * col + way.1));
            [middle, step(side, (way.1, way.0)), step(side, (-way.1, -way.0))]
        });
        let upright = points.collect_vec();
        let tilted = upright.iter().map(|it| (it.0 + it.1, it.0 - it.1)).collect_vec();
        let area = |points| (extent(points).0 - 1) * (extent(points).1 - 1);
        [area(&upright), area(&tilted) / 2].contains(&(quarters.len() as i64))
    }
    Game {
        form: Form::Words(WORDS),
        obeys: |b, a| {
            let quarters = a.cells().cartesian_product(0..4);
            let white = quarters.filter(|&(at, side)| is_white(&b.clues, a, at, COMPASS[side]));
            let areas = groups(white.map(|(at, side)| (at, WAYS[side])), |(p, one), (q, other)| {
                let are_opposite = step(one, other) == (0, 0);
                if are_opposite { step(p, one) == q } else { p == q }
            });
            let triangles = |at| beside(at).iter().filter(|&&it| a[it].len() == 2).count();
            b.each_clue(|at, it| {
                a[at] == "-" && (it == "x" || it == "5" || value(it) == triangles(at) as i64)
            }) && areas.iter().all(|it| fills_rectangle(it))
        },
        fillings: |b| {
            fillings(b.size, &words(WORDS), |a, at| {
                (a[at] == "-" || b.clues[at] == "-") && has_good_corners(&b.clues, a, at)
            })
        },
        make: |m| {
            let size = m.size(25);
            let (open, mut list) = (Grid::new(size, "-"), words(WORDS));
            // The search for the planted answer writes the walls too, where it is allowed to.
            let sites = m.grid(size, "- - x");
            list.push("x");
            let mut a = m.filling(size, &list, |a, at| {
                (a[at] != "x" || sites[at] == "x") && has_good_corners(&open, a, at)
            });
            let (mut b, walls) = (Board::blank(size), a.having("x").collect_vec());
            b.clues.paint(&walls, "x");
            a.paint(&walls, "-");
            if let Some(at) = m.any(a.having("-")).filter(|_| m.spoils()) {
                b.clues[at] = "5";
            }
            m.clues_at((b, a), &walls, &words("0 1 2 3 4"))
        },
    }
}

pub fn slant() -> Game {
    fn ends(a: &Grid, (row, col): Pos) -> [Pos; 2] {
        let rise = i64::from(a[(row, col)] == "/");
        [(row + rise, col), (row + 1 - rise, col + 1)]
    }
    /// A forest has as many trees as it has nodes more than edges.
    fn has_no_loop(a: &Grid) -> bool {
        let are_joined = |p: Pos, q: Pos| {
            let at = (p.0.min(q.0), p.1.min(q.1));
            touch(p, q) && a.has(at) && [[p, q], [q, p]].contains(&ends(a, at))
        };
        groups(cells(step(a.size, (1, 1))), are_joined).len() as i64 == a.size.0 + a.size.1 + 1
    }
    Game {
        form: Form::Words("/ \\"),
        obeys: |b, a| {
            let meet = |at| block(at).into_iter().filter(move |&it| ends(a, it).contains(&at));
            b.counts(|at| meet(at).filter(|&it| a.has(it)).count()) && has_no_loop(a)
        },
        fillings: |b| fillings(b.size, &["/", "\\"], |_, _| true),
        make: |m| {
            let size = m.size(10);
            let a = m.wander(Grid::new(size, "/"), has_no_loop);
            m.clues((Board { size, ..Board::blank(step(size, (1, 1))) }, a), &words("0 1 2 3 4"))
        },
    }
}

pub fn snake() -> Game {
    fn ends(a: &Grid) -> Vec<Pos> {
        a.having("x").filter(|&at| a.count(beside(at), "x") == 1).collect()
    }
    fn is_snake(a: &Grid) -> bool {
        let meets_at_corner = |at| {
            let shaded = block(at).map(|it| a[it] == "x");
            shaded == [true, false, true, false] || shaded == [false, true, false, true]
        };
        a.having("x").all(|at| a.count(beside(at), "x") <= 2)
            && ends(a).len() == 2
            && !a.cells().any(meets_at_corner)
            && a.is_connected("x")
    }
    Game {
        form: SHADING,
        obeys: |b, a| {
            b.clues.having("x").eq(ends(a)) && is_snake(a) && b.sums(|at| (a[at] == "x").into())
        },
        fillings: shadings,
        make: |m| {
            let mut b = Board::blank(m.size(12).max((1, 2)));
            let mut spots = b.clues.cells().collect_vec();
            let mut a = b.clues.clone();
            a.paint(&spots[..2], "x");
            let a = m.wander(a, is_snake);
            m.shuffle(&mut spots);
            b.clues.paint(&if m.chance(0.2) { spots[..2].to_vec() } else { ends(&a) }, "x");
            b.sides = m.sums(b.size, |at| (a[at] == "x").into());
            (b, a)
        },
    }
}

pub fn star_battle() -> Game {
    /// Whether a star touches no other, and the cell's row and column can still get their stars.
    fn fits(stars: i64, a: &Grid, at: Pos) -> bool {
        let is_open = |line: Vec<Pos>| {
            let placed = a.count(line.iter().copied(), "1") as i64;
            (placed..=placed + a.count(line, "?") as i64).contains(&stars)
        };
        is_alone(a, at, "1")
            && is_open((0..a.size.1).map(|col| (at.0, col)).collect())
            && is_open((0..a.size.0).map(|row| (row, at.1)).collect())
    }
    Game {
        form: Form::Words("0 1"),
        obeys: |b, a| {
            b.all_rooms().into_iter().all(|room| a.count(room, "1") as i64 == b.settings[0])
                && a.count(b.rooms.having("-"), "1") == 0
                && a.cells().all(|at| fits(b.settings[0], a, at))
        },
        fillings: |b| fillings(b.size, &["0", "1"], |a, at| fits(b.settings[0], a, at)),
        make: |m| {
            let size = if m.chance(0.15) { m.size(12) } else { m.square(&[4, 4, 5, 5, 6, 6, 9]) };
            let stars = if size == (9, 9) { 2 } else { 1 };
            let a = if stars == 2 {
                let is_star = |(row, col): Pos| [0, 4].contains(&((2 * row + 9 - col) % 9));
                Grid::from_fn(size, |at| if is_star(at) { "1" } else { "0" })
            } else {
                m.filling(size, &["0", "1"], |a, at| fits(stars, a, at))
            };
            let mut seeds = Grid::new(size, "-");
            seeds[(0, 0)] = "0";
            (0..).zip(a.having("1")).for_each(|(index, at)| seeds[at] = word(index / stars));
            let mut rooms = m.grown(seeds);
            if m.spoils() {
                rooms[m.cell(size)] = m.pick(&["-", "-", "1", "99"]);
            }
            let settings = vec![if m.chance(0.1) { m.pick(&[2, 100]) } else { stars }];
            (Board { size, settings, rooms, ..Board::default() }, a)
        },
    }
}

pub fn tents() -> Game {
    fn can_pair(trees: &[Pos], tents: &[Pos]) -> bool {
        let near = |tree: Pos| tents.iter().filter(move |&&it| share_side(it, tree));
        let without = |all: &[Pos], one| all.iter().copied().filter(|&it| it != one).collect_vec();
        match trees.iter().min_by_key(|&&tree| near(tree).count()) {
            Some(&tree) => {
                near(tree).any(|&it| can_pair(&without(trees, tree), &without(tents, it)))
            }
            None => tents.is_empty(),
        }
    }
    Game {
        form: Form::Words("- o"),
        obeys: |b, a| {
            a.having("o").all(|at| b.clues[at] == "-" && is_alone(a, at, "o"))
                && can_pair(&b.clues.having("x").collect_vec(), &a.having("o").collect_vec())
                && b.sums(|at| (a[at] == "o").into())
        },
        fillings: |b| fillings(b.size, &["-", "o"], |a, at| is_alone(a, at, "o")),
        make: |m| {
            let mut b = Board::blank(m.size(20));
            let a = m.filling(b.size, &["-", "o"], |a, at| is_alone(a, at, "o"));
            for tent in a.having("o") {
                if let Some(at) = m.any(beside(tent).into_iter().filter(|&it| b.clues[it] == "-")) {
                    b.clues[at] = "x";
                }
            }
            b.sides = m.sums(b.size, |at| (a[at] == "o").into());
            m.spoil((b, a), &["-", "x"])
        },
    }
}

pub fn thermometers() -> Game {
    fn has_no_gap(b: &Board, a: &Grid) -> bool {
        let part = |at| b.clues[at].split_once('.').map(|(own, place)| (own, value(place)));
        a.having("x").all(|at| {
            part(at).is_some_and(|(own, place)| {
                let is_filled = |it| a[it] == "x" && part(it) == Some((own, place - 1));
                place == 1 || beside(at).into_iter().any(is_filled)
            })
        })
    }
    Game {
        form: SHADING,
        obeys: |b, a| has_no_gap(b, a) && b.sums(|at| (a[at] == "x").into()),
        fillings: shadings,
        make: |m| {
            let mut b = Board::blank(m.size(12));
            for own in 1..=m.int(0..=b.size.0 * b.size.1) {
                let mut next = m.any(b.clues.having("-"));
                for place in 1..=m.int(1..=5) {
                    let Some(at) = next else { break };
                    b.clues[at] = word(format!("{own}.{place}"));
                    next = m.any(beside(at).into_iter().filter(|&it| b.clues[it] == "-"));
                }
            }
            let a = m.wander(Grid::new(b.size, "-"), |a| has_no_gap(&b, a));
            b.sides = m.sums(b.size, |at| (a[at] == "x").into());
            (b, a)
        },
    }
}

pub fn yin_yang() -> Game {
    Game {
        form: Form::Words("w b"),
        obeys: |b, a| {
            b.each_clue(|at, clue| a[at] == clue)
                && a.cells().all(|at| ends_no_block(a, at))
                && a.is_connected("w")
                && a.is_connected("b")
        },
        fillings: |b| {
            fillings(b.size, &["w", "b"], |a, at| {
                ["-", a[at]].contains(&b.clues[at]) && ends_no_block(a, at)
            })
        },
        make: |m| {
            let (b, obeys) = (Board::blank(m.size(12)), m.game.obeys);
            // Two combs that lie in each other solve a board of any size.
            let is_white = |(row, col)| col == 0 || row % 2 == 0 && col + 1 < b.size.1;
            let combs = Grid::from_fn(b.size, |at| if is_white(at) { "w" } else { "b" });
            let a = m.wander(combs, |a| obeys(&b, a));
            m.clues((b, a), &["w", "b"])
        },
    }
}
