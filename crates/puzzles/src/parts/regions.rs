//! Shared ways to divide a board into regions.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use constraints::{Condition, Direction, Edges, Graph, Grid, Var};
use itertools::Itertools;

use crate::clue::{Clue, Position};
use crate::kind::AREA;
use crate::label::Place;
use crate::puzzle::Puzzle;
use crate::rules::{Note, Rules};

#[derive(Clone, Copy)]
struct Rectangle {
    top_left: Position,
    rows: usize,
    cols: usize,
}

impl Rectangle {
    fn cells(self) -> impl Iterator<Item = Position> {
        let (top, left) = self.top_left;
        (top..top + self.rows).cartesian_product(left..left + self.cols)
    }
}

/// The rectangles that hold this clue and no other, and have at most so many cells.
fn rectangles_around(
    puzzle: &Puzzle,
    at: Position,
    most: usize,
) -> impl Iterator<Item = Rectangle> {
    let room =
        |from, way| puzzle.clues.ray(from, way).take(most).take_while(|it| it.is_none()).count();
    // For each number of further rows that way, how far all of those are clear to the left and right.
    let [above, below] = [Direction::Up, Direction::Down].map(|way| {
        let rows = std::iter::successors(Some(at), |&at| puzzle.clues.step(at, way))
            .take(room(at, way) + 1);
        let narrowed = |clear: &mut (usize, usize), at| {
            *clear =
                (clear.0.min(room(at, Direction::Left)), clear.1.min(room(at, Direction::Right)));
            Some(*clear)
        };
        rows.scan((most, most), narrowed).enumerate().collect_vec()
    });
    above.into_iter().cartesian_product(below).flat_map(move |((up, a), (down, b))| {
        let rows = up + down + 1;
        (0..=a.0.min(b.0)).take(most / rows).flat_map(move |left| {
            let widths = left + 1..=(most / rows).min(left + 1 + a.1.min(b.1));
            widths.map(move |cols| Rectangle { top_left: (at.0 - up, at.1 - left), rows, cols })
        })
    })
}

/// The steps from a cell to each that can be reached within so many, by way of cells that are `open`.
pub(crate) fn distances(
    puzzle: &Puzzle,
    start: Position,
    most: usize,
    open: impl Fn(Position) -> bool,
) -> BTreeMap<Position, usize> {
    let (mut all, mut queue) = (BTreeMap::from([(start, 0)]), VecDeque::from([(start, 0)]));
    while let Some((at, steps)) = queue.pop_front().filter(|it| it.1 < most) {
        for next in Direction::ALL.into_iter().filter_map(|way| puzzle.rooms.step(at, way)) {
            if let Entry::Vacant(entry) = all.entry(next) {
                entry.insert(steps + 1);
                queue.extend(open(next).then_some((next, steps + 1)));
            }
        }
    }
    all
}

/// Some cells, each present while its variable is 1, joined through their sides.
pub(crate) fn graph_of(cells: &BTreeMap<Position, Var>) -> Graph {
    let pairs = cells
        .keys()
        .flat_map(|&(row, col)| [(row + 1, col), (row, col + 1)].map(|next| ((row, col), next)));
    Graph::of_nodes(
        cells.iter().map(|(&at, cell)| (at, cell)),
        pairs.filter(|it| cells.contains_key(&it.1)),
    )
}

impl Rules {
    /// The regions of the answer are rectangles, one around each clue, whose rows and columns `fit` it.
    /// None is larger than its clue's number.
    pub(crate) fn one_rectangle_each(
        &mut self,
        puzzle: &Puzzle,
        fit: impl Fn(Clue, usize, usize) -> bool,
    ) -> Edges<Var> {
        let mut covers = puzzle.places().map(|_| Vec::<Var>::new());
        for (at, clue) in puzzle.given() {
            let mut chosen = Vec::new();
            for option in rectangles_around(puzzle, at, clue.number.unwrap_or(AREA) as usize) {
                let does_fit = fit(clue, option.rows, option.cols);
                if self.must_stop(if does_fit { 8 * option.rows * option.cols } else { 1 }) {
                    break;
                } else if does_fit {
                    let Rectangle { top_left, rows, cols } = option;
                    let is_chosen = self.define().var(0..=1);
                    self.note(is_chosen, Place::block(top_left, rows, cols), Note::RegionOf(at));
                    chosen.push(is_chosen);
                    option.cells().for_each(|at| covers[at].extend(chosen.last()));
                }
            }
            self.clue(at).sum(chosen, 1);
        }
        for (at, covers) in covers.indexed() {
            self.rule("each cell is in the rectangle of one clue", at).sum(covers, 1);
        }
        let model = self.define();
        let joined = covers.edges(|a, b| {
            model.indicator(Condition::any(a.iter().filter(|it| b.binary_search(it).is_ok())))
        });
        self.edges_are(joined)
    }

    /// The regions of the answer are the cells that have the same owner. Each cell has a variable of 0
    /// or 1 for each owner that it can have, of which one is 1.
    pub(crate) fn one_owner_each(
        &mut self,
        rule: &'static str,
        owners: &Grid<BTreeMap<Position, Var>>,
    ) -> Edges<Var> {
        for (at, owners) in owners.indexed() {
            self.rule(rule, at).sum(owners.values(), 1);
            owners.iter().for_each(|(&clue, &own)| self.note(own, at, Note::RegionOf(clue)));
        }
        let joined = self.edges();
        for (a, b, joined) in joined.indexed() {
            if self.must_stop(16 * owners[a].len()) {
                break;
            }
            for (own, other) in [(a, b), (b, a)] {
                for (owner, here) in &owners[own] {
                    let there = owners[other].get(owner).map_or(false.into(), Condition::from);
                    if own == a {
                        self.rule(rule, own).require((here.is(1) & &there).implies(joined));
                    }
                    self.rule(rule, own).require((here.is(1) & joined).implies(there));
                }
            }
        }
        joined
    }
}
