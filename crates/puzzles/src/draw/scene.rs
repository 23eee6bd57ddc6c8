//! What there is to show of a puzzle and its answer, whatever it is drawn on.

use std::collections::BTreeSet;

use constraints::Direction;

use crate::answer::Answer;
use crate::clue::{Clue, Mark, Position};
use crate::form::{Form, Symbol};
use crate::kind::{Need, Part};
use crate::puzzle::Puzzle;

/// A puzzle, perhaps with an answer on it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) form: Form,
    answer: Option<&'a Answer>,
    /// Whether a player is at work on it, and so expects what is undecided to be bare.
    pub(super) is_in_play: bool,
}

/// What an answer adds to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Nothing,
    Undecided,
    Symbol(Symbol),
    Number(i64),
    /// The cell's own number is crossed out.
    Crossed,
}

impl<'a> Scene<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, answer: Option<&'a Answer>) -> Self {
        let form = puzzle.kind.form.plain();
        let fits =
            |answer: &Answer| (answer.form, answer.size) == (form, (puzzle.rows, puzzle.cols));
        assert!(answer.is_none_or(fits), "the answer is to another puzzle");
        Self { puzzle, form, answer, is_in_play: false }
    }

    pub(super) fn has(&self, part: &Part) -> bool {
        self.puzzle.kind.layout.contains(part)
    }

    pub(super) fn needs(&self, need: Need) -> bool {
        self.puzzle.kind.needs.contains(&need)
    }

    /// Whether an answer may have this symbol.
    pub(super) fn uses(&self, symbol: Symbol) -> bool {
        matches!(self.form, Form::Symbols(all) if all.iter().any(|it| it.1 == symbol))
    }

    pub(super) fn has_room_clues(&self) -> bool {
        self.puzzle.kind.has_room_clues()
    }

    /// Whether the rooms lie over boxes, which take the heavy lines.
    pub(super) fn has_cages(&self) -> bool {
        self.needs(Need::Boxes) && self.has(&Part::Rooms)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        self.puzzle.rooms.positions()
    }

    /// Each two cells that share a side, the upper or left one first.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = (Position, Position)> {
        let rooms = &self.puzzle.rooms;
        self.cells().flat_map(move |at| {
            let ways = [Direction::Right, Direction::Down].into_iter();
            ways.filter_map(move |way| Some((at, rooms.step(at, way)?)))
        })
    }

    /// The clues to show. A room that repeats its clue shows only the first.
    pub(super) fn clues(&self) -> impl Iterator<Item = (Position, Clue)> {
        let (is_once, mut seen) = (self.has_room_clues(), BTreeSet::new());
        self.puzzle.given().filter(move |it| !is_once || seen.insert(self.puzzle.rooms[it.0]))
    }

    /// Whether a cell is left out of the rooms, and so out of play.
    pub(super) fn is_void(&self, at: Position) -> bool {
        self.puzzle.rooms[at].is_none() && self.has(&Part::Rooms) && !self.has_cages()
    }

    pub(super) fn rooms_differ(&self, a: Position, b: Position) -> bool {
        self.puzzle.rooms[a] != self.puzzle.rooms[b]
    }

    /// Whether a heavy line parts two cells: that of a box if there are any, or else of a room.
    pub(super) fn is_border(&self, a: Position, b: Position) -> bool {
        if !self.needs(Need::Boxes) {
            return self.rooms_differ(a, b);
        }
        let (rows, cols) = self.puzzle.box_size();
        (a.0 / rows, a.1 / cols) != (b.0 / rows, b.1 / cols)
    }

    /// Whether the answer's numbers put two cells in different regions.
    pub(super) fn sizes_differ(&self, a: Position, b: Position) -> bool {
        let cells = self.answer.filter(|_| self.puzzle.kind.form == Form::Sizes).map(Answer::cells);
        cells.and_then(|cells| cells[a].zip(cells[b])).is_some_and(|(a, b)| a != b)
    }

    /// Whether a side shows what each line is worth, in place of clues.
    pub(super) fn has_weights(&self, side: Direction) -> bool {
        self.puzzle.kind.form == Form::Weighted
            && matches!(side, Direction::Down | Direction::Right)
    }

    /// The ways in which the thermometer in a cell goes on.
    pub(super) fn tube(&self, at: Position) -> Vec<Direction> {
        let clues = &self.puzzle.clues;
        let part = |at: Position| clues[at].and_then(|clue| clue.number.zip(clue.second));
        let joins = |way| {
            let (own, next) = (part(at)?, part(clues.step(at, way)?)?);
            (own.0 == next.0 && own.1.abs_diff(next.1) == 1).then_some(way)
        };
        Direction::ALL.into_iter().filter_map(joins).collect()
    }

    /// The numbers beside each line on one side, from left to right or from the top down.
    pub(super) fn margin(&self, side: Direction) -> Vec<Vec<String>> {
        if self.has_weights(side) {
            let count = self.puzzle.beside(side.opposite()).len();
            return (1..=count).map(|weight| vec![weight.to_string()]).collect();
        }
        let words = |numbers: &Vec<i64>| match numbers[..] {
            [] if self.has(&Part::Runs) => vec!["0".to_owned()],
            _ => numbers.iter().map(i64::to_string).collect(),
        };
        self.puzzle.beside(side).iter().map(words).collect()
    }

    /// Each length of ship in the fleet, with how many there are, the longest first.
    pub(super) fn fleet(&self) -> Vec<(usize, i64)> {
        let counts = self.puzzle.settings.iter().enumerate().rev();
        let ships = counts.filter(|it| self.uses(Symbol::Ship) && *it.1 > 0);
        ships.map(|(index, &count)| (index + 1, count)).collect()
    }

    /// The settings that are no fleet, such as "Stars: 2".
    pub(super) fn captions(&self) -> Vec<String> {
        let names = self.puzzle.kind.layout.iter().filter_map(|part| match part {
            Part::Setting(name, _) if !self.uses(Symbol::Ship) => name.split_at_checked(1),
            _ => None,
        });
        let caption = |((first, rest), value): ((&str, &str), _)| {
            format!("{first}{}: {value}", rest.to_lowercase())
        };
        names.zip(&self.puzzle.settings).map(caption).collect()
    }

    /// The clue that takes up the middle of a cell.
    pub(super) fn clue_in(&self, at: Position) -> Option<Clue> {
        let is_in_cell = !self.has_room_clues() && !self.puzzle.kind.has_corner_clues();
        self.puzzle.clues[at].filter(|_| is_in_cell)
    }

    /// Whether the answer has decided that a cell gets nothing.
    pub(super) fn is_left_blank(&self, at: Position) -> bool {
        let value = self.answer.and_then(|answer| *answer.cells().get(at)?);
        let is_given = self.clue_in(at).is_some() && !self.needs(Need::ClueInEveryCell);
        match self.entry(at) {
            Entry::Nothing => value.is_some() && !is_given,
            entry => entry == Entry::Symbol(Symbol::Empty),
        }
    }

    pub(super) fn entry(&self, at: Position) -> Entry {
        let Some(&value) = self.answer.and_then(|answer| answer.cells().get(at)) else {
            return Entry::Nothing;
        };
        let clue = self.clue_in(at);
        match (self.form, value) {
            // Where every cell has its number already, all that is left to do is to cross some out.
            (Form::Numbers(_), Some(value)) if self.needs(Need::ClueInEveryCell) => {
                let is_kept = clue.and_then(|clue| clue.number) == Some(value);
                if is_kept { Entry::Nothing } else { Entry::Crossed }
            }
            (Form::Numbers(_), _) if clue.is_some() && !self.needs(Need::ClueInEveryCell) => {
                Entry::Nothing
            }
            (_, None) if self.is_in_play => Entry::Nothing,
            (_, None) => Entry::Undecided,
            (Form::Numbers(Some(_)), Some(0)) => Entry::Nothing,
            (Form::Numbers(_), Some(number)) => Entry::Number(number),
            (Form::Symbols(symbols), Some(place)) => match symbols[place as usize].1 {
                Symbol::White | Symbol::Black if clue.is_some() => Entry::Nothing,
                symbol => Entry::Symbol(symbol),
            },
            (Form::LinesAndShading, Some(1)) => Entry::Symbol(Symbol::Shaded),
            _ => Entry::Nothing,
        }
    }

    /// The edges of the answer with their ends, which are corners for a fence and otherwise cells.
    pub(super) fn edges(&self) -> impl Iterator<Item = (Position, Position, Option<i64>)> {
        let all = self.answer.into_iter().flat_map(|answer| answer.edges().indexed());
        all.filter(|it| it.2.is_some() || !self.is_in_play).map(|(a, b, &value)| (a, b, value))
    }
}

/// The corners at the ends of the side between a cell and the next one, below it or to its right.
pub(super) fn side_between(a: Position, b: Position) -> (Position, Position) {
    (b, (a.0 + 1, a.1 + 1))
}

/// A clue's number with its operation, or a question mark for a plain clue without one.
pub(super) fn number_of(clue: Clue) -> String {
    let sign = match clue.mark {
        Mark::Plus => "+",
        Mark::Minus => "−",
        Mark::Times => "×",
        Mark::Divide => "÷",
        _ => "",
    };
    match clue.number {
        Some(number) => format!("{number}{sign}"),
        None if clue.mark == Mark::Plain => "?".to_owned(),
        None => String::new(),
    }
}
