//! The kinds, and the ways to come by a puzzle of one.

use constraints::{Level, Symmetry};
use gridtext::Source;
use itertools::Itertools;
use puzzles::declare::{Form, Need, Part, Symbol};
use puzzles::{KINDS, Kind, NotMade, Puzzle};

use super::draft::Draft;
use super::text;
use crate::Result;
use crate::board::{About, Order, Text, shown};
use crate::note::Work;
use crate::player::Point;

/// Every kind has boards of this size.
const SMALL: (usize, usize) = (4, 4);

pub fn kinds() -> impl Iterator<Item = About> {
    KINDS.iter().map(|&kind| {
        let has = |part| kind.layout.contains(&part);
        let (has_all, has_two) = (has(Part::Views), has(Part::Sums) || has(Part::Runs));
        About {
            name: kind.name,
            title: kind.title,
            group: match kind.form {
                Form::Symbols([_, (_, Symbol::Shaded)]) | Form::Weighted => "Shading",
                Form::Symbols(_) => "Symbols",
                Form::Numbers(_) | Form::Sizes => "Numbers",
                Form::Regions => "Regions",
                _ => "Loops and lines",
            },
            rules: kind.rules,
            layout: kind.layout_in_words(),
            clue_help: clue_help(kind),
            sample: kind.sample().to_string(),
            side: if kind.needs.contains(&Need::Boxes) { 9 } else { 8 },
            is_generated: kind.can_be_made(),
            is_graded: true,
            can_be_symmetric: kind.can_be_symmetric(),
            has_rooms: has(Part::Rooms),
            has_corner_clues: kind.layout.iter().any(|part| matches!(part, Part::Corners(_))),
            margins: [has_all || has_two, has_all, has_all || has_two, has_all],
        }
    })
}

fn clue_help(kind: &Kind) -> String {
    let parts = kind.layout.iter().filter(|part| !matches!(part, Part::Setting(..)));
    let help = |(part, in_file): (&Part, String)| {
        let spellings = in_file.split_once(": ").unwrap_or_default().1;
        Some(match part {
            Part::Clues([], _) | Part::Setting(..) | Part::Rooms => return None,
            Part::Clues(..) => format!("Choose a cell, and type its clue: {spellings}."),
            Part::Corners(_) => format!("Choose a corner, and type its clue: {spellings}."),
            Part::Sums | Part::Views => {
                "Choose a place beside the board to type its number.".into()
            }
            Part::Runs => {
                "Choose a place beside the board, and type its runs, such as `3 1`.".into()
            }
            Part::Crossword => {
                "Choose a cell, and type `-` for a block, or `DOWN,ACROSS` for one with sums."
                    .into()
            }
        })
    };
    parts.zip(kind.layout_in_words().into_iter().skip(1)).filter_map(help).join(" ")
}

/// The kind counts only for a text that does not show its own, as an address does.
pub fn read(kind: &str, source: &Source) -> Result<Text> {
    let first_word = source.all().words().next().map(|word| word.text());
    let shows_kind = Puzzle::holds_addresses(source) || first_word.is_some_and(Puzzle::is_one_line);
    let mut all = Puzzle::read_all(Kind::named(kind).ok().filter(|_| !shows_kind), source);
    match (all.next(), all.next()) {
        (Some(puzzle), None) => Ok(text(&puzzle.map_err(shown)?)),
        _ => Err("the text must hold exactly one puzzle")?,
    }
}

pub fn blank(kind: &str, size: (usize, usize)) -> Result<Text> {
    Ok(text(&Draft::blank(Kind::named(kind)?, size).puzzle()?))
}

pub fn make(order: &Order, work: &Work) -> Result<Text> {
    let mut wanted = puzzles::Order::new(Kind::named(&order.kind)?, order.size.0, order.size.1);
    wanted.level = Level::ALL.into_iter().find(|level| level.to_string() == order.level);
    wanted.symmetry = match order.symmetry.as_str() {
        "half-turn" => Symmetry::HalfTurn,
        "quarter-turn" => Symmetry::QuarterTurn,
        "mirror" => Symmetry::Mirror,
        _ => Symmetry::None,
    };
    match wanted
        .make_reporting(order.seed, &work.limits, |tries| work.tell(&format!("try {tries}")))
    {
        Ok(puzzle) => Ok(text(&puzzle)),
        Err(NotMade::Refused(reason)) => Err(reason)?,
        Err(why) => Err(format!("no new puzzle: {why}; try another size or level"))?,
    }
}

/// The digits, and each clue that needs no number.
pub fn palette(puzzle: &Puzzle) -> Vec<(String, Option<String>)> {
    let kind = puzzle.kind();
    let (patterns, numbers) = kind
        .layout
        .iter()
        .find_map(|part| match part {
            Part::Clues(spellings, numbers) => {
                Some((spellings.iter().map(|it| it.0).collect(), numbers.clone()))
            }
            Part::Corners(numbers) => Some((vec!["#"], numbers.clone())),
            Part::Crossword => Some((vec!["-"], 0..=0)),
            _ => None,
        })
        .unwrap_or((Vec::new(), 0..=0));
    let is_up_to_side = kind.needs.contains(&Need::NumbersUpToSide);
    let most = if is_up_to_side { puzzle.rows() as i64 } else { *numbers.end() };
    let is_needed = |it: &i64| most > 9 || (*numbers.start()..=most).contains(it);
    let numbers = (0..=9).filter(|it| patterns.contains(&"#") && is_needed(it));

    let words = patterns.iter().filter(|it| !it.contains('#'));
    let words = words.flat_map(|it| ["n", "s", "w", "e"].map(|way| it.replace('>', way))).dedup();
    let drawn = words.filter_map(|word| {
        let board = Draft::blank(kind, SMALL).with_clue(Point(1.5, 1.5), &word).puzzle().ok()?;
        Some((word.clone(), (word != "?").then(|| board.svg(None, &[]))))
    });
    let drawn = drawn.unique_by(|it| it.1.clone());
    numbers.map(|number| (number.to_string(), None)).chain(drawn).collect()
}
