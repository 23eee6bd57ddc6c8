//! A whole puzzle, part by part as its kind lays it out.

use std::fmt;

use constraints::{Direction, Grid};
use gridtext::{Error, Source, Span};
use itertools::Itertools;

use super::cell::Cell;
use super::crossword::{read_blocks, spell_block};
use super::line::check_titles;
use super::reader::Reader;
use super::spelling::{explained, read_clue, spell};
use crate::clue::{Clue, Mark};
use crate::kind::{Kind, MAX_SIDE, NUMBER, Need, Part};
use crate::needs::{Flaw, Site};
use crate::puzzle::Puzzle;

/// Keeps every sum far from overflow.
const MAX_SUM: i64 = 1_000_000_000;

/// The side of a Sudoku that is written on one line.
const NINE: usize = 9;

/// A puzzle, and perhaps a warning of something odd in it.
type Warned = (Puzzle, Option<Error>);

impl Puzzle {
    /// Reads a puzzle of some kind, which must be all that the source holds. Sides go up to 200.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("masyu")?, &Source::from_text("2x3\n.,w,.\n.,.,.")?)?;
    /// assert_eq!(puzzle.to_string(), "2 3\n- w -\n- - -");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With the line and column, if the text is not laid out as `puzzles kinds KIND` shows.
    pub fn read(kind: &'static Kind, source: &Source) -> Result<Self, Error> {
        Self::read_within(kind, source, MAX_SIDE).map(|read| read.0)
    }

    /// As [`read`](Self::read), with another limit. It may also warn of something odd.
    #[doc(hidden)]
    pub fn read_within(
        kind: &'static Kind,
        source: &Source,
        max_side: usize,
    ) -> Result<Warned, Error> {
        Self::read_layout(kind, source, max_side, true)
    }

    /// Unless it `refuses_flaws`, this also takes a board that is not of its kind.
    pub(crate) fn read_layout(
        kind: &'static Kind,
        source: &Source,
        max_side: usize,
        refuses_flaws: bool,
    ) -> Result<Warned, Error> {
        let (read, rest) = Self::read_first(kind, source.all(), max_side, refuses_flaws)?;
        rest.finish().map(|()| read)
    }

    /// Reads puzzles that have empty lines between them, up to the first mistake.
    pub(crate) fn read_each<'a>(
        kind: &'static Kind,
        source: &'a Source,
    ) -> impl Iterator<Item = Result<Self, Error>> + 'a {
        let mut next = Some(source.all());
        let read = move |text, next: &mut Option<Span<'a>>| {
            let ((puzzle, _), mut rest) = Self::read_first(kind, text, MAX_SIDE, true)?;
            check_titles(text)?;
            *next = rest.further(2 + puzzle.settings.len());
            if next.is_some() { Ok(puzzle) } else { rest.finish().map(|()| puzzle) }
        };
        std::iter::from_fn(move || Some(read(next.take()?, &mut next)))
    }

    /// The puzzle at the start of a text with any warning, and what is left to read.
    fn read_first<'a>(
        kind: &'static Kind,
        all: Span<'a>,
        max_side: usize,
        refuses_flaws: bool,
    ) -> Result<(Warned, Reader<'a>), Error> {
        let is_crossword = kind.layout.contains(&Part::Crossword);
        let mut text = Reader::new(all, is_crossword);
        let settings = || {
            kind.layout.iter().filter_map(|part| {
                if let Part::Setting(name, range) = part { Some((*name, range)) } else { None }
            })
        };
        let measured = if is_crossword { text.measure('\\', max_side)? } else { None };
        let names = ["ROWS", "COLS"].into_iter().chain(settings().map(|it| it.0)).collect_vec();
        let header = if measured.is_some() { Vec::new() } else { text.header(&names)? };
        let size = match measured {
            Some(size) => size,
            None => (header[0].number(1..=max_side)?, header[1].number(1..=max_side)?),
        };
        let mut puzzle = Self::blank(kind, size.0, size.1);
        puzzle.settings = settings()
            .zip(header.iter().skip(2))
            .map(|((_, range), cell)| cell.number(range.clone()))
            .try_collect()?;
        if let Some(Flaw { message, help, .. }) = puzzle.size_flaw() {
            return Err(header[0].error(&message, help));
        }

        let (mut clue_cells, mut label_cells, mut warning) = (None, None, None);
        for part in kind.layout {
            let (clues, sides) = (&mut puzzle.clues, &mut puzzle.sides);
            match part {
                Part::Setting(..) => {}
                Part::Clues(_, range) | Part::Corners(range) => {
                    let read = text.grid((clues.rows(), clues.cols()), |it| {
                        Ok((it, read_clue(it, kind.spellings(), range)?))
                    })?;
                    (clue_cells, *clues) = (Some(read.map(|it| it.0)), read.map(|it| it.1));
                }
                Part::Crossword => (*clues, warning) = read_blocks(&text.grid(size, Ok)?)?,
                Part::Rooms => {
                    let read = text.labels(size, kind.needs.contains(&Need::RoomForEveryCell))?;
                    (label_cells, puzzle.rooms) = (Some(read.map(|it| it.0)), read.map(|it| it.1));
                }
                Part::Sums | Part::Views | Part::Runs => {
                    for (side, name) in sides_of(part) {
                        let count = if side < Direction::Left { size.1 } else { size.0 };
                        sides[side as usize] = match part {
                            Part::Sums => text.numbers(
                                count,
                                -MAX_SUM..=MAX_SUM,
                                &format!("the {name} sums"),
                            )?,
                            Part::Views => text.numbers(
                                count,
                                0..=max_side as i64,
                                &format!("the clues {name}"),
                            )?,
                            _ => (1..=count)
                                .map(|it| text.runs(max_side, &format!("{name} {it}")))
                                .try_collect()?,
                        };
                    }
                }
            }
        }
        if let Some(Flaw { site, message, help }) = puzzle.flaw().filter(|_| refuses_flaws) {
            let cell: Option<Cell> = match site {
                Site::Size => None,
                Site::Clue(at) => clue_cells.map(|cells| cells[at]),
                Site::Label(at) => label_cells.map(|cells| cells[at]),
            };
            return Err(cell.map_or(all, |cell| cell.0).error(&message, help));
        }
        Ok(((puzzle, warning), text))
    }

    /// Reads a Sudoku of 81 characters, in which `.`, `0`, `-` or `_` is an empty cell.
    pub(crate) fn read_line(kind: &'static Kind, line: Span) -> Result<Self, Error> {
        let mut puzzle = Self::blank(kind, NINE, NINE);
        let help =
            "a Sudoku on one line has 81 characters: 1 to 9, or `.` or `0` for an empty cell";
        let mut positions = puzzle.clues.positions();
        for (start, character) in line.text().char_indices() {
            let own = line.slice(start..start + character.len_utf8());
            for _ in 0..if character == '…' { 3 } else { 1 } {
                let at = positions.next().ok_or_else(|| own.error("this cell is surplus", help))?;
                puzzle.clues[at] = match character.to_digit(10) {
                    Some(digit @ 1..) => {
                        Some(Clue { number: Some(digit.into()), ..Clue::of(Mark::Plain) })
                    }
                    _ if "0.-_…".contains(character) => None,
                    _ => return Err(own.error("this cannot be read", help)),
                };
            }
        }
        positions.next().map_or(Ok(puzzle), |_| Err(line.error("this line is too short", help)))
    }
}

impl Kind {
    /// Whether a puzzle may also be one line of 81 characters.
    pub(crate) fn fits_on_a_line(&self) -> bool {
        self.needs.contains(&Need::Boxes) && self.layout.len() == 1
    }

    /// What a file of this kind holds, a line for each part.
    #[doc(hidden)]
    pub fn layout_in_words(&self) -> Vec<String> {
        let settings = self
            .layout
            .iter()
            .filter_map(|it| if let Part::Setting(name, _) = it { Some(*name) } else { None });
        let size =
            format!("The size: `{}`", ["ROWS", "COLS"].into_iter().chain(settings).format(" "));
        let in_words = |part: &Part| match part {
            Part::Setting(..) => None,
            Part::Clues(spellings, range) => {
                Some(format!("A grid of clues: {}", explained(spellings, range)))
            }
            Part::Corners(range) => Some(format!(
                "A grid of corners, one row and one column larger: {}",
                explained(NUMBER, range)
            )),
            Part::Rooms => Some("A grid of room labels, each of letters or digits".into()),
            Part::Sums => Some(
                "A line of numbers for the columns, then one for the rows; `-` for none".into(),
            ),
            Part::Views => Some(
                "A line of clues each for the top, bottom, left and right; `-` for none".into(),
            ),
            Part::Runs => {
                Some("A line of runs for each column, then for each row; `0` for none".into())
            }
            Part::Crossword => Some(
                "A grid of `0` (to fill), `-` (a block) and `DOWN,ACROSS` (a block with sums)"
                    .into(),
            ),
        };
        std::iter::once(size).chain(self.layout.iter().filter_map(in_words)).collect()
    }
}

fn sides_of(part: &Part) -> Vec<(Direction, &'static str)> {
    let names = ["at the top", "at the bottom", "on the left", "on the right"];
    match part {
        Part::Views => Direction::ALL.into_iter().zip(names).collect(),
        _ => vec![(Direction::Up, "column"), (Direction::Left, "row")],
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}",
            [self.rows as i64, self.cols as i64].iter().chain(&self.settings).format(" ")
        )?;
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
        for part in self.kind.layout {
            let lines = || sides_of(part).into_iter().map(|(side, _)| self.beside(side));
            let grid: Grid<String> = match part {
                Part::Setting(..) => continue,
                Part::Clues(..) | Part::Corners(_) => {
                    self.clues.map(|it| or_dash(it.and_then(|it| spell(it, self.kind.spellings()))))
                }
                Part::Crossword => self.clues.map(spell_block),
                Part::Rooms => self.rooms.map(|room| or_dash(room.map(|it| (it + 1).to_string()))),
                Part::Sums | Part::Views => {
                    let line = |all: &[Vec<i64>]| {
                        all.iter().map(|it| or_dash(it.first().map(i64::to_string))).join(" ")
                    };
                    write!(f, "\n{}", lines().map(line).format("\n"))?;
                    continue;
                }
                Part::Runs => {
                    let line = |runs: &Vec<i64>| {
                        if runs.is_empty() { "0".into() } else { runs.iter().join(" ") }
                    };
                    write!(f, "\n{}", lines().flatten().map(line).format("\n"))?;
                    continue;
                }
            };
            write!(f, "\n{grid}")?;
        }
        Ok(())
    }
}
