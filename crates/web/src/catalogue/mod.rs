//! The puzzles of the catalogue.

mod draft;
mod kinds;
mod pad;
mod questions;

use std::ops::RangeInclusive;

use gridtext::Source;
use puzzles::declare::Need;
use puzzles::{Kind, Puzzle, workbench};

use self::draft::Draft;
pub use self::kinds::{blank, kinds, make, read};
use crate::Result;
use crate::board::{Board, Site, Text, View};
use crate::note::{Note, Work};
use crate::player::{Entries, Game, Pad, Point};

pub struct Catalogued(Puzzle);

impl Catalogued {
    pub fn open(Text { kind, text }: &Text) -> Result<Self> {
        Ok(Self(workbench::read_draft(Kind::named(kind)?, &Source::from_text(text)?)?))
    }
}

fn text(puzzle: &Puzzle) -> Text {
    Text::new(puzzle.kind().name, puzzle)
}

impl Board for Catalogued {
    fn view(&self) -> View {
        let puzzle = &self.0;
        View {
            size: (puzzle.rows(), puzzle.cols()),
            cell: workbench::CELL as usize,
            picture: puzzle.svg(None, &[]),
            address: match workbench::flaw(puzzle) {
                Some((_, flaw)) => Err(flaw),
                None => puzzle.address().map_err(|why| why.to_string()),
            },
            palette: kinds::palette(puzzle),
            settings: Draft::of(puzzle).settings(),
        }
    }

    fn pad(&self) -> Pad {
        pad::of(&self.0)
    }

    fn start(&self, work: &Work) -> Result<(Entries, RangeInclusive<i64>)> {
        if let Some((place, flaw)) = workbench::flaw(&self.0) {
            Err(format!("{place}: {flaw}"))?;
        }
        Ok(workbench::start(&self.0, &work.limits)?)
    }

    fn draw(&self, entries: &Entries) -> String {
        workbench::svg_in_play(&self.0, &workbench::answer(&self.0, entries))
    }

    fn judge(&self, game: &Game, work: &Work) -> Result<Option<Note>> {
        questions::judge(&self.0, game, work)
    }

    fn check(&self, game: &Game, work: &Work) -> Result<Note> {
        questions::check(&self.0, game, work)
    }

    fn hint(&self, game: &Game, work: &Work) -> Result<Note> {
        questions::hint(&self.0, game, work)
    }

    fn steps(&self, work: &Work) -> Result<Vec<Note>> {
        questions::steps(&self.0, work)
    }

    fn solve(&self, work: &Work) -> Result<Note> {
        questions::solve(&self.0, work)
    }

    fn review(&self, work: &Work) -> Result<Note> {
        questions::review(&self.0, work)
    }

    fn site(&self, point: Point) -> Option<Site> {
        Draft::of(&self.0).site(point)
    }

    fn write(&self, point: Point, word: &str) -> Result<Text> {
        let side = self.0.rows() as i64;
        if self.0.kind().needs.contains(&Need::NumbersUpToSide)
            && word.parse().is_ok_and(|it: i64| it > side)
        {
            Err(format!("this is too large; expected a number up to {side}"))?;
        }
        Ok(text(&Draft::of(&self.0).with_clue(point, word).puzzle()?))
    }

    fn adjust(&self, setting: usize, word: &str) -> Result<Text> {
        Ok(text(&Draft::of(&self.0).with_setting(setting, word).puzzle()?))
    }

    fn paint(&self, points: &[Point], erases: bool) -> Result<Text> {
        Ok(text(&Draft::of(&self.0).with_room(points, erases).puzzle()?))
    }
}
