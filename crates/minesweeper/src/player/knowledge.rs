//! What is known of each cell, and what follows from one digit or from two.
//!
//! Each cell keeps its unknown neighbours as bits, and each digit the mines that it still needs. A
//! change puts the digits beside it on a list, so a deduction never looks at the whole board until
//! only the total is left to try.

use crate::{Cell, Position};

/// The rim of cells around the board, which lets any digit look two cells away.
const RIM: usize = 2;

/// A cell's index in the board with its rim.
pub(crate) type Spot = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unknown,
    Mine,
    /// Known to be clear, and not yet opened.
    Safe,
    Open,
    Rim,
}

#[derive(Clone, Copy)]
struct Note {
    state: State,
    /// A bit for each neighbour that is unknown.
    unknown: u8,
    /// The digit, if it is open, less the known mines beside it.
    need: i8,
    /// Whether it is in the list of digits to compare with others.
    is_fresh: bool,
}

#[derive(Clone)]
pub(crate) struct Knowledge {
    stride: usize,
    /// From a spot to its neighbours, row by row, so that way `w` is opposite to way `7 - w`.
    ways: [isize; 8],
    notes: Vec<Note>,
    unknowns: usize,
    /// The mines among the unknown cells, if the total is known.
    left: Option<i64>,
    /// Cells to open.
    safe: Vec<Spot>,
    /// Digits that decide all their unknown neighbours.
    ripe: Vec<Spot>,
    /// Digits that have changed since they were compared with others.
    fresh: Vec<Spot>,
}

impl Knowledge {
    /// A board on which nothing is open.
    pub(crate) fn new(rows: usize, cols: usize, total: Option<usize>) -> Self {
        let stride = cols + 2 * RIM;
        let down = stride as isize;
        let ways = [-down - 1, -down, 1 - down, -1, 1, down - 1, down, down + 1];
        let rim = Note { state: State::Rim, unknown: 0, need: 0, is_fresh: false };
        let mut notes = vec![rim; (rows + 2 * RIM) * stride];
        // A first row or column lacks the three ways before it, and a last one the three after.
        let within = |line, lines, first: u8, last: u8| {
            !(first * u8::from(line == 0)) & !(last * u8::from(line + 1 == lines))
        };
        for (row, notes) in notes.chunks_mut(stride).skip(RIM).take(rows).enumerate() {
            for (col, note) in notes[RIM..][..cols].iter_mut().enumerate() {
                let unknown = within(row, rows, 0b0000_0111, 0b1110_0000)
                    & within(col, cols, 0b0010_1001, 0b1001_0100);
                *note = Note { state: State::Unknown, unknown, ..rim };
            }
        }
        let (left, [safe, ripe, fresh]) = (total.map(|total| total as i64), Default::default());
        Self { stride, ways, notes, unknowns: rows * cols, left, safe, ripe, fresh }
    }

    /// What a position shows, with nothing deduced yet.
    pub(crate) fn of(position: &Position) -> Self {
        let mut this = Self::new(position.cells.rows(), position.cells.cols(), position.total);
        for (at, &cell) in position.cells.indexed() {
            match cell {
                Cell::Hidden => {}
                Cell::Flag => this.decide(this.spot(at), true),
                Cell::Open(digit) => this.open(this.spot(at), digit),
            }
        }
        this
    }

    pub(crate) fn spot(&self, (row, col): (usize, usize)) -> Spot {
        (row + RIM) * self.stride + col + RIM
    }

    pub(crate) fn place(&self, spot: Spot) -> (usize, usize) {
        (spot / self.stride - RIM, spot % self.stride - RIM)
    }

    /// One more than the last spot.
    pub(crate) fn len(&self) -> usize {
        self.notes.len()
    }

    /// The eight spots around one, some of which may be off the board.
    #[inline]
    pub(crate) fn around(&self, spot: Spot) -> [Spot; 8] {
        let (up, down) = (spot - self.stride, spot + self.stride);
        [up - 1, up, up + 1, spot - 1, spot + 1, down - 1, down, down + 1]
    }

    pub(crate) fn is_unknown(&self, spot: Spot) -> bool {
        self.notes[spot].state == State::Unknown
    }

    pub(crate) fn is_open(&self, spot: Spot) -> bool {
        self.notes[spot].state == State::Open
    }

    /// Whether it is on the board and not known to be a mine, and so may show a digit.
    pub(crate) fn may_show(&self, spot: Spot) -> bool {
        !matches!(self.notes[spot].state, State::Mine | State::Rim)
    }

    pub(crate) fn unknowns(&self) -> impl Iterator<Item = Spot> + Clone {
        (0..self.len()).filter(|&spot| self.is_unknown(spot))
    }

    #[inline]
    pub(crate) fn unknowns_beside(
        &self,
        spot: Spot,
    ) -> impl ExactSizeIterator<Item = Spot> + Clone + use<> {
        let (mut bits, ways) = (self.notes[spot].unknown, self.ways);
        (0..bits.count_ones()).map(move |_| {
            let way = ways[bits.trailing_zeros() as usize % 8];
            bits &= bits - 1;
            spot.wrapping_add_signed(way)
        })
    }

    /// The mines that a digit still needs.
    pub(crate) fn need(&self, spot: Spot) -> i64 {
        self.notes[spot].need.into()
    }

    /// The digits that are not yet done with.
    pub(crate) fn digits(&self) -> impl Iterator<Item = Spot> {
        let is_live =
            |note: &Note| note.state == State::Open && (note.unknown != 0 || note.need != 0);
        (0..self.len()).filter(move |&spot| is_live(&self.notes[spot]))
    }

    pub(crate) fn mines_left(&self) -> Option<i64> {
        self.left
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.unknowns == 0
    }

    /// Takes note of a cell's digit.
    pub(crate) fn open(&mut self, spot: Spot, digit: u8) {
        if self.is_unknown(spot) {
            self.tell_neighbours(spot, false);
        }
        self.notes[spot].state = State::Open;
        self.change_digit(spot, digit as i8);
    }

    /// Takes note that an open cell shows so much more.
    pub(crate) fn change_digit(&mut self, spot: Spot, more: i8) {
        self.notes[spot].need += more;
        self.review(spot);
    }

    /// Takes note that a cell is a mine, or safe, unless it is already known.
    pub(crate) fn decide(&mut self, spot: Spot, is_mine: bool) {
        if self.is_unknown(spot) {
            self.notes[spot].state = if is_mine { State::Mine } else { State::Safe };
            self.safe.extend((!is_mine).then_some(spot));
            self.tell_neighbours(spot, is_mine);
        }
    }

    /// A safe cell to open, if one digit shows any, or two together, or the total alone.
    pub(crate) fn next_safe(&mut self) -> Option<Spot> {
        while self.safe.is_empty() {
            if let Some(spot) = self.ripe.pop() {
                let (need, unknowns) = (self.need(spot), self.unknowns_beside(spot));
                if need == 0 || need == unknowns.len() as i64 {
                    unknowns.for_each(|beside| self.decide(beside, need > 0));
                }
            } else if let Some(spot) = self.fresh.pop() {
                self.notes[spot].is_fresh = false;
                self.compare(spot);
            } else {
                let left = self.left.filter(|&left| left == 0 || left == self.unknowns as i64)?;
                (0..self.len()).for_each(|spot| self.decide(spot, left > 0));
                break;
            }
        }
        self.safe.pop()
    }

    fn tell_neighbours(&mut self, spot: Spot, is_mine: bool) {
        self.unknowns -= 1;
        self.left = self.left.map(|left| left - i64::from(is_mine));
        for (way, beside) in self.around(spot).into_iter().enumerate() {
            let note = &mut self.notes[beside];
            note.unknown &= !(0x80 >> way);
            note.need -= i8::from(is_mine);
            if note.state == State::Open {
                self.review(beside);
            }
        }
    }

    /// Lists a digit that has changed as ripe or as fresh, unless it has no unknown neighbour.
    fn review(&mut self, spot: Spot) {
        let note = &mut self.notes[spot];
        if note.unknown == 0 {
            return;
        }
        if note.need == 0 || note.need == note.unknown.count_ones() as i8 {
            self.ripe.push(spot);
        } else if !std::mem::replace(&mut note.is_fresh, true) {
            self.fresh.push(spot);
        }
    }

    /// If a digit needs so many more mines than another that all its own cells must hold one, then
    /// none of the other's own cells does.
    fn compare(&mut self, spot: Spot) {
        let own = self.notes[spot];
        if own.unknown == 0 {
            return;
        }
        // Sets of cells are bits in a window of 8 by 8, with this digit in row 3 and column 3.
        let corner = spot.wrapping_sub(3 * self.stride + 3);
        // The eight ways unfold into three rows of the window, around the given cell.
        let cells = |unknown: u8, row: usize, col: usize| {
            let bits = u64::from(unknown);
            (bits & 7 | (bits & 8) << 5 | (bits & 16) << 6 | (bits & 224) << 11)
                << (8 * (row - 1) + col - 1)
        };
        let stride = self.stride;
        let at = |row: usize, col: usize| corner.wrapping_add(row * stride + col);
        let ours = cells(own.unknown, 3, 3);
        for (row, col) in (0..25).map(|index| (1 + index / 5, 1 + index % 5)) {
            let other = self.notes[at(row, col)];
            let theirs = cells(other.unknown, row, col);
            if other.state != State::Open || ours & theirs == 0 || ours == theirs {
                continue;
            }
            let (more, sides) = (own.need - other.need, [ours & !theirs, theirs & !ours]);
            let is_full =
                [more == sides[0].count_ones() as i8, -more == sides[1].count_ones() as i8];
            if is_full[0] || is_full[1] {
                for (mut side, is_mine) in sides.into_iter().zip([is_full[0], !is_full[0]]) {
                    while side != 0 {
                        let bit = side.trailing_zeros() as usize;
                        self.decide(at(bit / 8, bit % 8), is_mine);
                        side &= side - 1;
                    }
                }
                return self.review(spot);
            }
        }
    }
}
