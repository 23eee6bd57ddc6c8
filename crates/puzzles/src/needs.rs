//! Whether a board is of its kind at all. That says nothing of whether it can be solved.

use std::collections::BTreeMap;

use crate::clue::{Mark, Position};
use crate::kind::Need;
use crate::puzzle::Puzzle;

/// What is wrong with a board, and what would be accepted.
pub(crate) struct Flaw {
    pub(crate) site: Site,
    pub(crate) message: String,
    pub(crate) help: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) enum Site {
    Size,
    Clue(Position),
    Label(Position),
}

impl Puzzle {
    /// The first flaw in the size, which is looked for before anything else is read.
    pub(crate) fn size_flaw(&self) -> Option<Flaw> {
        let has = |need| self.kind.needs.contains(&need);
        let (message, help) = if (has(Need::Square) || has(Need::Boxes)) && self.rows != self.cols {
            ("this board is not square", "give it as many rows as columns")
        } else if has(Need::Boxes) && self.rows > 1 && self.box_size().0 == 1 {
            ("no boxes fit this size", "expected a side such as 4, 6, 9 or 16")
        } else {
            return None;
        };
        Some(Flaw { site: Site::Size, message: message.into(), help })
    }

    pub(crate) fn flaw(&self) -> Option<Flaw> {
        self.size_flaw().or_else(|| self.kind.needs.iter().find_map(|&need| self.lacks(need)))
    }

    fn lacks(&self, need: Need) -> Option<Flaw> {
        let (at, message, help) = match need {
            Need::Square | Need::Boxes => return None,
            Need::NumbersUpToSide => (
                self.numbers().find(|it| it.1 > self.rows as i64)?.0,
                "this number is too large",
                "no number may be greater than the side of the board",
            ),
            Need::ClueInEveryCell => (
                self.clues.indexed().find(|it| it.1.is_none())?.0,
                "this cannot be empty",
                "every cell needs a clue",
            ),
            Need::RoomForEveryCell => {
                let site = Site::Label(self.rooms.indexed().find(|it| it.1.is_none())?.0);
                let help = "expected a label of letters or digits";
                return Some(Flaw { site, message: "this cell is in no room".into(), help });
            }
            Need::OneClueInRoom | Need::SameClueInRoom => return self.room_flaw(need),
            Need::Pairs => {
                let (_, ends) = self.by_number().into_iter().find(|it| it.1.len() != 2)?;
                let (at, message) = match ends.get(2) {
                    Some(&third) => (third, "this number stands a third time"),
                    None => (ends[0], "this number has no partner"),
                };
                (at, message, "each number must stand exactly twice")
            }
            Need::TwoEnds => match self.given().nth(2) {
                Some((at, _)) => (at, "this is a third end", "mark exactly two ends"),
                None if self.given().count() == 2 => return None,
                None => (
                    self.given().next().map_or((0, 0), |it| it.0),
                    "an end is missing",
                    "mark exactly two ends",
                ),
            },
            Need::DotsInside => {
                let is_outside = |(row, col): Position, mark| {
                    matches!(mark, Mark::Dot { is_lower, is_right }
                        if is_lower && row + 1 == self.rows || is_right && col + 1 == self.cols)
                };
                let (at, _) = self.given().find(|(at, clue)| is_outside(*at, clue.mark))?;
                (at, "this dot is on the edge of the board", "a dot must lie inside the board")
            }
            Need::Thermometers => (
                self.stray_thermometer_part()?,
                "this part does not follow on from the one before it",
                "number the parts of a thermometer 1, 2, 3 from its bulb, each beside the last",
            ),
        };
        Some(Flaw { site: Site::Clue(at), message: message.into(), help })
    }

    fn room_flaw(&self, need: Need) -> Option<Flaw> {
        let mut firsts = BTreeMap::new();
        let (room_word, clue_word, help) = match self.kind.needs.contains(&Need::Boxes) {
            true => ("cage", "sum", "give each cage at most one sum"),
            false => ("room", "clue", "give each room at most one clue"),
        };
        self.given().find_map(|(at, clue)| {
            let Some(room) = self.rooms[at] else {
                let message = format!("this {clue_word} is in no {room_word}");
                return Some(Flaw { site: Site::Clue(at), message, help: "put its cell in one" });
            };
            let ((row, col), first) = *firsts.entry(room).or_insert((at, clue));
            ((row, col) != at && (need == Need::OneClueInRoom || first != clue)).then(|| Flaw {
                site: Site::Clue(at),
                message: format!(
                    "this {room_word} has another {clue_word}, at row {}, column {}",
                    row + 1,
                    col + 1
                ),
                help,
            })
        })
    }

    fn stray_thermometer_part(&self) -> Option<Position> {
        let mut parts = BTreeMap::new();
        let twice =
            self.given().find(|&(at, it)| parts.insert((it.number, it.second), at).is_some());
        let follows = |at: Position, before: &Position| {
            at.0.abs_diff(before.0) + at.1.abs_diff(before.1) == 1
        };
        let stray = self.given().find(|&(at, clue)| {
            let before = parts.get(&(clue.number, clue.second.map(|place| place - 1)));
            clue.second != Some(1) && !before.is_some_and(|before| follows(at, before))
        });
        Some(twice.or(stray)?.0)
    }
}
