//! One puzzle, and what its model reads from it.

use std::collections::BTreeMap;

use constraints::{Direction, Grid};

use crate::clue::{Clue, Mark, Position};
use crate::kind::Kind;

/// A board with its clues. It prints as the text that [`Puzzle::read`] takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) kind: &'static Kind,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) settings: Vec<i64>,
    /// In the cells, or on the corners if the kind has them there.
    pub(crate) clues: Grid<Option<Clue>>,
    /// Rooms are numbered from 0 in reading order. A kind without rooms has `None` throughout.
    pub(crate) rooms: Grid<Option<usize>>,
    /// By [`Direction`], the numbers beside each line on that side of the board. A side that the kind
    /// does not use has no lines.
    pub(crate) sides: [Vec<Vec<i64>>; 4],
}

/// The cells of a room in reading order, and the clue that stands in one of them.
pub(crate) struct Room {
    pub(crate) cells: Vec<Position>,
    pub(crate) clue: Option<(Position, Clue)>,
}

impl Puzzle {
    /// Its kind.
    ///
    /// ```
    /// use puzzles::Kind;
    ///
    /// assert_eq!(Kind::named("slither")?.sample().kind().title, "Slitherlink");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    /// The number of rows of cells.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("masyu")?, &Source::from_text("2 3\n- w -\n- - -")?)?;
    /// assert_eq!(puzzle.rows(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns of cells.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("masyu")?, &Source::from_text("2 3\n- w -\n- - -")?)?;
    /// assert_eq!(puzzle.cols(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The clues in the cells or, if there is a row and a column more, on their corners.
    #[doc(hidden)]
    pub fn clues(&self) -> &Grid<Option<Clue>> {
        &self.clues
    }

    /// The numbers beside each row or column on one side of the board, if the kind has any there.
    pub(crate) fn beside(&self, side: Direction) -> &[Vec<i64>] {
        &self.sides[side as usize]
    }

    /// A board with nothing on it.
    pub(crate) fn blank(kind: &'static Kind, rows: usize, cols: usize) -> Self {
        let more = usize::from(kind.has_corner_clues());
        let clues = Grid::from_fn(rows + more, cols + more, |_, _| None);
        let (rooms, sides) = (Grid::from_fn(rows, cols, |_, _| None), Default::default());
        Self { kind, rows, cols, settings: Vec::new(), clues, rooms, sides }
    }

    /// The position of each cell.
    pub(crate) fn places(&self) -> Grid<Position> {
        Grid::from_fn(self.rows, self.cols, |row, col| (row, col))
    }

    pub(crate) fn given(&self) -> impl Iterator<Item = (Position, Clue)> + Clone {
        self.clues.given().map(|(at, &clue)| (at, clue))
    }

    /// The clues that have a number.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = (Position, i64)> + Clone {
        self.given().filter_map(|(at, clue)| Some((at, clue.number?)))
    }

    pub(crate) fn mark(&self, at: Position) -> Option<Mark> {
        self.clues[at].map(|clue| clue.mark)
    }

    /// By their numbers.
    pub(crate) fn rooms(&self) -> Vec<Room> {
        let room = |cells: Vec<Position>| Room {
            clue: cells.iter().find_map(|&at| Some((at, self.clues[at]?))),
            cells,
        };
        self.rooms.rooms().into_iter().filter(|it| it.0.is_some()).map(|it| room(it.1)).collect()
    }

    /// Each two cells that share a side but no room, each with the number of its room.
    pub(crate) fn border_pairs(&self) -> Vec<[(Position, usize); 2]> {
        let pairs = self.places().edges(|&a, &b| Some([(a, self.rooms[a]?), (b, self.rooms[b]?)]));
        pairs.iter().flatten().filter(|[a, b]| a.1 != b.1).copied().collect()
    }

    /// The positions of each number, in reading order.
    pub(crate) fn by_number(&self) -> BTreeMap<i64, Vec<Position>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        self.numbers().for_each(|(at, number)| all.entry(number).or_default().push(at));
        all
    }

    /// The rows and columns of a box, which is as near to a square as the side allows.
    pub(crate) fn box_size(&self) -> (usize, usize) {
        let rows = (1..=self.rows.isqrt()).rfind(|&it| self.rows.is_multiple_of(it)).unwrap_or(1);
        (rows, self.rows / rows)
    }
}

impl Room {
    /// The number that stands in the room, and where.
    pub(crate) fn number(&self) -> Option<(Position, i64)> {
        self.clue.and_then(|(at, clue)| Some((at, clue.number?)))
    }
}
