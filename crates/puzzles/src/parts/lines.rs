//! Shared rules on a line that runs through cells.

use constraints::{Condition, Direction, Edges, Grid, Var};

use crate::clue::Position;
use crate::label::Place;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// The two directions along a column, and the two along a row.
pub(crate) const AXES: [[Direction; 2]; 2] =
    [[Direction::Up, Direction::Down], [Direction::Left, Direction::Right]];

/// That the line passes through a cell.
pub(crate) fn visits(line: &Edges<Var>, at: Position) -> Condition {
    Condition::any(line.at(at))
}

/// That the line leaves a cell in a direction.
pub(crate) fn leaves(line: &Edges<Var>, at: Position, way: Direction) -> Condition {
    line.toward(at, way).map_or(false.into(), Condition::from)
}

/// That a loop turns in a cell, or else that it goes straight on. One condition for each axis.
pub(crate) fn turns(line: &Edges<Var>, at: Position, does_turn: bool) -> [Condition; 2] {
    AXES.map(|[one, other]| leaves(line, at, one) ^ leaves(line, at, other) ^ !does_turn)
}

/// The edge between each of [`Puzzle::border_pairs`].
pub(crate) fn doors(puzzle: &Puzzle, line: &Edges<Var>) -> impl Iterator<Item = Var> {
    line.iter()
        .zip(puzzle.rooms.borders().iter().copied().collect::<Vec<_>>())
        .filter(|it| it.1)
        .map(|it| *it.0)
}

impl Rules {
    /// Makes the edges of the answer, which form one loop.
    pub(crate) fn one_loop(&mut self) -> Edges<Var> {
        let line = self.edges();
        self.rule("the line is one loop", Place::Board).single_loop(&line);
        line
    }

    /// The line keeps out of the cell of a clue.
    pub(crate) fn avoids(&mut self, line: &Edges<Var>, at: Position) {
        line.at(at).for_each(|&edge| self.given(at, edge, 0));
    }

    /// For each cell, a variable that is 1 where a loop passes through it.
    pub(crate) fn visited(&mut self, line: &Edges<Var>) -> Grid<Var> {
        Grid::from_fn(line.rows(), line.cols(), |row, col| {
            let (at, visited) = ((row, col), self.define().var(0..=1));
            self.passes(line, at, visited.is(1), "a line neither ends nor branches");
            visited
        })
    }

    /// A loop passes through a cell just when a condition holds. Saying that it then has two edges
    /// there lets the search see more.
    pub(crate) fn passes(
        &mut self,
        line: &Edges<Var>,
        at: Position,
        when: Condition,
        rule: &'static str,
    ) {
        self.rule(rule, at).sum(line.at(at), 2..).when(&when);
        self.rule(rule, at).require(when | !visits(line, at));
    }

    /// The loop goes through each room, and enters it only once.
    pub(crate) fn each_room_once(&mut self, puzzle: &Puzzle, line: &Edges<Var>) {
        let rooms = puzzle.rooms();
        let mut own = vec![Vec::new(); rooms.len()];
        for (sides, door) in puzzle.border_pairs().into_iter().zip(doors(puzzle, line)) {
            sides.into_iter().for_each(|(_, room)| own[room].push(door));
        }
        for (room, doors) in rooms.iter().zip(own).filter(|_| rooms.len() > 1) {
            self.rule("the loop goes through each room once", Place::Room(room.cells[0]))
                .sum(doors, 2);
        }
    }

    /// For each cell, whether a point just above it and to its left is inside the loop.
    pub(crate) fn inside(&mut self, line: &Edges<Var>) -> Grid<Var> {
        let model = self.define();
        let is_within =
            |row, col| (1..line.rows()).contains(&row) && (1..line.cols()).contains(&col);
        let inside = Grid::from_fn(line.rows() + 1, line.cols() + 1, |row, col| {
            model.var(0..=i64::from(is_within(row, col)))
        });
        for ((row, col), far, edge) in line.indexed() {
            let differ = inside[far].is(1) ^ inside[(row + 1, col + 1)];
            self.rule("the line is one loop", Place::Board).require(differ.iff(edge));
        }
        inside
    }
}
