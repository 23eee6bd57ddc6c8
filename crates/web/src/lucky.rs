//! LuckyGrid, whose player is after the least sum and not after the only solution.

use std::ops::RangeInclusive;

use drawing::CELL;
use gridtext::Source;
use luckygrid::{Conflict, Digit, Error, Grid, Outcome, Puzzle, Solution, picture};

use crate::Result;
use crate::board::{About, Board, Order, Site, Text, View, check_size, shown};
use crate::note::{Note, Tone, Work};
use crate::player::{Cells, Edges, Entries, Game, Pad, Point};

pub const NAME: &str = "luckygrid";

/// The smallest size, but for 1, at which a puzzle can be won.
const SIDE: usize = 8;

pub fn kind() -> About {
    About {
        name: NAME,
        title: "LuckyGrid",
        group: "Numbers",
        rules: "Fill each empty cell with 4 or 7. Every row and column must add up to a lucky number, \
                one whose digits are all 4 or 7, such as 44 or 47. Make the sum of the whole grid as \
                small as you can.",
        layout: vec!["A square of `4`, `7` and `.` for an empty cell, a row a line".into()],
        clue_help: "Choose a cell, and type `4` or `7` to give it.".into(),
        sample: Puzzle::random(SIDE, 0).expect("the size can be won").to_string(),
        side: SIDE,
        is_generated: true,
        is_graded: false,
        can_be_symmetric: false,
        has_rooms: false,
        has_corner_clues: false,
        margins: [false; 4],
    }
}

pub fn blank((rows, cols): (usize, usize)) -> Result<Text> {
    Ok(Lucky(Puzzle::new(Grid::from_fn(rows, cols, |_, _| None))?).text())
}

pub fn make(order: &Order) -> Result<Text> {
    blank(order.size)?;
    Ok(Lucky(Puzzle::random(order.size.0, order.seed)?).text())
}

pub struct Lucky(Puzzle);

impl Lucky {
    pub fn read(source: &Source) -> Result<Self> {
        let puzzle = Puzzle::read(source).map_err(|error| match error {
            Error::Text(error) => shown(error),
            other => other.to_string(),
        })?;
        check_size((puzzle.size(), puzzle.size()))?;
        Ok(Self(puzzle))
    }

    pub fn text(&self) -> Text {
        Text::new(NAME, &self.0)
    }

    fn size(&self) -> (usize, usize) {
        (self.0.size(), self.0.size())
    }

    fn digits(&self, entries: &Entries) -> Grid<Option<Digit>> {
        let size = self.0.size();
        Grid::from_fn(size, size, |row, col| {
            [Digit::Four, Digit::Seven]
                .into_iter()
                .find(|it| Some(it.value()) == entries[row * size + col])
        })
    }

    /// The best filling that keeps these digits, or why there is none.
    fn best(
        &self,
        digits: &Grid<Option<Digit>>,
        work: &Work,
    ) -> Result<std::result::Result<Solution, Conflict>> {
        match Puzzle::new(digits.clone())?.solve(&work.limits) {
            Outcome::Solved(best) => Ok(Ok(best)),
            Outcome::Infeasible(conflict) => Ok(Err(conflict)),
            Outcome::Stopped(stopped) => Err(stopped.into()),
        }
    }

    fn lost(&self, headline: &str, conflict: &Conflict) -> Note {
        let marks = picture::blame(&self.0, conflict.rows(), conflict.cols()).to_string();
        Note { marks, ..Note::new(Tone::Bad, format!("{headline}: {conflict}.")) }
    }

    /// How a player's digits compare with the least sum, and their best filling if that has it.
    fn compared(&self, game: &Game, work: &Work) -> Result<(Note, Option<Solution>)> {
        let least = match self.best(self.0.givens(), work)? {
            Ok(least) => least.sum(),
            Err(conflict) => return Ok((self.lost("The puzzle cannot be won", &conflict), None)),
        };
        let own = match self.best(&self.digits(&game.entries), work)? {
            Ok(own) => own,
            Err(conflict) => return Ok((self.lost("This cannot be won", &conflict), None)),
        };
        let (sum, is_least) = (own.sum(), own.sum() == least);
        let headline = match (game.entries.contains(&None), is_least) {
            (false, true) => format!("Solved! Your sum of {sum} is the least."),
            (false, false) => {
                format!("Every line is lucky. Your sum is {sum}, and the least is {least}.")
            }
            (true, true) => format!("You can still reach the least sum, which is {least}."),
            (true, false) => format!("From here the best sum is {sum}, and the least is {least}."),
        };
        let tone = if is_least { Tone::Good } else { Tone::Plain };
        Ok((Note::new(tone, headline), is_least.then_some(own)))
    }

    fn picture(&self, filling: Option<&Grid<Option<Digit>>>) -> String {
        let (start, side) = (-(CELL as isize) / 4, (self.0.size() + 1) * CELL + CELL / 4);
        let page =
            drawing::page("LuckyGrid", side, side).set("viewBox", (start, start, side, side));
        page.add(picture::grid(&self.0, filling)).to_string()
    }
}

impl Board for Lucky {
    fn view(&self) -> View {
        View {
            size: self.size(),
            cell: CELL,
            picture: self.picture(None),
            address: Err("puzz.link has no LuckyGrid".into()),
            palette: ["4", "7"].map(|digit| (digit.into(), None)).into(),
            settings: Vec::new(),
        }
    }

    fn pad(&self) -> Pad {
        let clued: Vec<_> = self.0.givens().iter().map(Option::is_some).collect();
        Pad {
            size: self.size(),
            cells: Cells::Digits(vec![4, 7]),
            edges: Edges::None,
            midpoints: Default::default(),
            blanks: vec![None; clued.len()],
            clued,
        }
    }

    fn start(&self, _: &Work) -> Result<(Entries, RangeInclusive<i64>)> {
        Ok((self.0.givens().iter().map(|given| given.map(Digit::value)).collect(), 4..=7))
    }

    fn draw(&self, entries: &Entries) -> String {
        self.picture(Some(&self.digits(entries)))
    }

    fn judge(&self, game: &Game, work: &Work) -> Result<Option<Note>> {
        (!game.entries.contains(&None)).then(|| self.check(game, work)).transpose()
    }

    fn check(&self, game: &Game, work: &Work) -> Result<Note> {
        Ok(self.compared(game, work)?.0)
    }

    /// The first cell whose other digit would cost something, or else any cell.
    fn hint(&self, game: &Game, work: &Work) -> Result<Note> {
        let (digits, (note, best)) = (self.digits(&game.entries), self.compared(game, work)?);
        let (Some(best), mut hint) = (best, note.clone()) else { return Ok(note) };
        for at @ (row, col) in digits.positions().filter(|&at| digits[at].is_none()) {
            let (own, mut tried) = (best.grid()[at], digits.clone());
            let other = if own == Digit::Four { Digit::Seven } else { Digit::Four };
            tried[at] = Some(other);
            let why = match self.best(&tried, work)? {
                Err(conflict) => Some(format!("With {other} there, {conflict}.")),
                Ok(next) if next.sum() == best.sum() => None,
                Ok(next) => Some(format!("With {other} there, the best sum is {}.", next.sum())),
            };
            let verb = if why.is_some() { "is" } else { "may be" };
            let is_forced = why.is_some();
            let why = why
                .unwrap_or("No cell is forced: either digit keeps the least sum in reach.".into());
            let frame = drawing::rectangle(col * CELL, row * CELL, CELL, CELL);
            hint = Note {
                marks: frame.set("fill", "#2c44").set("stroke", "#182").to_string(),
                changes: vec![(row * self.0.size() + col, Some(own.value()))],
                ..Note::new(Tone::Plain, format!("R{}C{} {verb} {own}.", row + 1, col + 1))
                    .with_lines([why])
            };
            if is_forced {
                break;
            }
        }
        Ok(hint)
    }

    fn steps(&self, _: &Work) -> Result<Vec<Note>> {
        Err("a LuckyGrid has no steps, since many fillings have the least sum")?
    }

    fn solve(&self, work: &Work) -> Result<Note> {
        Ok(match self.best(self.0.givens(), work)? {
            Ok(best) => Note {
                picture: Some(self.picture(Some(&best.grid().map(|&digit| Some(digit))))),
                changes: best.grid().iter().map(|digit| Some(digit.value())).enumerate().collect(),
                ..Note::new(Tone::Good, format!("The least sum is {}.", best.sum()))
            },
            Err(conflict) => self.lost("It cannot be won", &conflict),
        })
    }

    fn review(&self, work: &Work) -> Result<Note> {
        self.solve(work)
    }

    fn site(&self, point: Point) -> Option<Site> {
        let at = point.cell(self.size())?;
        let word = self.0.givens()[at].map(|digit| digit.to_string()).unwrap_or_default();
        Some(Site { name: puzzles::Place::Cell(at).to_string(), word, keys: "" })
    }

    fn write(&self, point: Point, word: &str) -> Result<Text> {
        let mut givens = self.0.givens().clone();
        givens[point.cell(self.size()).ok_or("there is no cell here")?] = match word {
            "4" => Some(Digit::Four),
            "7" => Some(Digit::Seven),
            "" | "." => None,
            _ => Err("this cannot be read; expected `4`, `7` or nothing")?,
        };
        Ok(Self(Puzzle::new(givens)?).text())
    }

    fn adjust(&self, _: usize, _: &str) -> Result<Text> {
        Err("a LuckyGrid has no settings")?
    }

    fn paint(&self, _: &[Point], _: bool) -> Result<Text> {
        Err("a LuckyGrid has no rooms")?
    }
}
