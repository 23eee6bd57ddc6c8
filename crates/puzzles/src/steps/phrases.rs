//! What a player says of cells and edges, for each form of answer. `R1C2` is row 1, column 2.

use constraints::{Direction, Values, with_and};
use itertools::Itertools;

use crate::clue::Position;
use crate::form::{Form, Symbol};
use crate::kind::Need;
use crate::label::{Place, Reason, cell_name, side_name};
use crate::puzzle::Puzzle;
use crate::rules::Note;

/// A phrase names up to this many places, and says up to this many things.
const MAX_NAMED: usize = 8;

/// That a place has one of some values, and so none of the others that it could have had.
pub(super) struct Claim {
    pub(super) place: Place,
    pub(super) note: Option<Note>,
    pub(super) values: Values,
    pub(super) others: Values,
}

pub(super) struct Phrases<'a> {
    puzzle: &'a Puzzle,
    /// A side between two cells is named for one of these if it can be.
    cited: Vec<Position>,
}

impl<'a> Phrases<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, reasons: &[Reason]) -> Self {
        let cell = |it: &Reason| if let Place::Cell(at) = it.place { Some(at) } else { None };
        Self { puzzle, cited: reasons.iter().filter_map(cell).collect() }
    }

    /// One clause for each thing that is said, such as "R1C1 and R1C2 are shaded".
    pub(super) fn say(&self, claims: &[Claim]) -> String {
        let mut clauses = Vec::<([String; 2], Vec<Place>)>::new();
        for claim in claims {
            let said = self.predicate(claim);
            match clauses.iter_mut().take(MAX_NAMED).find(|clause| clause.0 == said) {
                Some(clause) => clause.1.push(claim.place),
                None => clauses.push((said, vec![claim.place])),
            }
        }
        let clause = |(said, places): &([String; 2], Vec<Place>)| {
            format!("{} {}", self.subject(places), said[usize::from(places.len() > 1)])
        };
        let rest = (clauses.len() > MAX_NAMED).then(|| "so on".to_owned());
        match clauses.iter().take(MAX_NAMED).map(clause).chain(rest).collect_vec().as_slice() {
            [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
            few => few.concat(),
        }
    }

    fn subject(&self, places: &[Place]) -> String {
        let (named, rest) =
            places.split_at(if places.len() > MAX_NAMED { MAX_NAMED - 1 } else { places.len() });
        let (mut names, mut sides) = (Vec::new(), Vec::new());
        for &place in named {
            match place {
                Place::Cell(at) => names.push(cell_name(at)),
                Place::Link(a, b) => names.push(format!("{}–{}", cell_name(a), cell_name(b))),
                Place::Border(at, side) => sides.push(self.seen_from_clue(at, side)),
                Place::Block(a, b) => {
                    names.push(format!("the block {} to {}", cell_name(a), cell_name(b)))
                }
                Place::Room(at) => names.push(format!("the room at {}", cell_name(at))),
                _ => unreachable!("no step speaks of such a place"),
            }
        }
        sides.sort_unstable();
        for own in sides.chunk_by(|a, b| a.0 == b.0) {
            let ways = with_and(own.iter().map(|it| side_name(it.1)));
            names.push(match own.len() {
                1 => format!("the {ways} side of {}", cell_name(own[0].0)),
                4 => format!("the four sides of {}", cell_name(own[0].0)),
                _ => format!("the {ways} sides of {}", cell_name(own[0].0)),
            });
        }
        names.extend((!rest.is_empty()).then(|| format!("{} more", rest.len())));
        with_and(names.iter())
    }

    fn seen_from_clue(&self, at: Position, side: Direction) -> (Position, Direction) {
        let beyond = self.puzzle.rooms.step(at, side);
        let beyond = beyond.filter(|next| self.cited.contains(next) && !self.cited.contains(&at));
        beyond.map_or((at, side), |next| (next, side.opposite()))
    }

    /// What is said of one place, and of several.
    fn predicate(&self, claim: &Claim) -> [String; 2] {
        let (form, value) = (self.puzzle.kind.form.plain(), claim.values.single());
        let is = |words: &str| [format!("is {words}"), format!("are {words}")];
        let has = |words: &str| [format!("has {words}"), format!("have {words}")];
        let either = |no, yes| is(if value == Some(0) { no } else { yes });
        if claim.values.is_empty() {
            return has("no value left");
        }
        let zero = match form {
            Form::Numbers(Some(_)) if self.puzzle.kind.needs.contains(&Need::ClueInEveryCell) => {
                "crossed out"
            }
            Form::Numbers(Some(_)) => "empty",
            _ => "0",
        };
        // Of what is left and what is ruled out, the shorter list is given.
        let numbers = |values: &Values| numbers(values, zero);
        let is_denial =
            value.is_none() && numbers(&claim.others).len() < numbers(&claim.values).len();
        let (not, listed) = if is_denial { ("not ", &claim.others) } else { ("", &claim.values) };
        let is_cell = matches!(claim.place, Place::Cell(_));
        if let Some(Note::RegionOf(clue)) = claim.note {
            let (not, within) =
                (if value == Some(0) { "not " } else { "" }, if is_cell { "in " } else { "" });
            return match claim.place == Place::Cell(clue) {
                true => is(&format!("{not}in its own clue's region")),
                false => is(&format!("{not}{within}the region of {}", cell_name(clue))),
            };
        }
        match (form, is_cell) {
            _ if claim.note == Some(Note::Shaded) => {
                let cells = if value == Some(1) { "cell" } else { "cells" };
                has(&format!("{} shaded {cells}", numbers(&claim.values)))
            }
            (Form::Symbols(symbols), _) => [("is", 0), ("are", 1)].map(|(verb, number)| {
                let names = listed.iter().map(|it| names(symbols[it as usize].1, symbols)[number]);
                format!("{verb} {not}{}", with_or(names))
            }),
            (Form::Numbers(_), _) => is(&format!("{not}{}", numbers(listed))),
            (Form::Fence, true) => either("outside the loop", "inside the loop"),
            (_, true) => either("not shaded", "shaded"),
            (Form::Fence, _) => either("not on the loop", "on the loop"),
            (Form::Regions, _) if value == Some(0) => ["is a border".into(), "are borders".into()],
            (Form::Regions, _) => ["is no border".into(), "are no borders".into()],
            (Form::Bridges, _) => has(&match value {
                Some(0) => "no bridge".into(),
                Some(1) => "1 bridge".into(),
                _ => format!("{} bridges", numbers(&claim.values)),
            }),
            _ => either("not joined", "joined"),
        }
    }
}

/// What one cell with a symbol is, and what several are.
fn names(symbol: Symbol, all: &[(&str, Symbol)]) -> [&'static str; 2] {
    match symbol {
        Symbol::Empty if all[1].1 == Symbol::Shaded => ["white"; 2],
        Symbol::Empty if all[1].1 == Symbol::Ship => ["water"; 2],
        Symbol::Empty => ["empty"; 2],
        Symbol::Shaded => ["shaded"; 2],
        Symbol::Lamp => ["a lamp", "lamps"],
        Symbol::Tent => ["a tent", "tents"],
        Symbol::Star => ["a star", "stars"],
        Symbol::Ship => ["part of a ship", "parts of ships"],
        Symbol::White => ["white"; 2],
        Symbol::Black => ["black"; 2],
        Symbol::Slash => ["a rising diagonal (/)", "rising diagonals (/)"],
        Symbol::Backslash => ["a falling diagonal (\\)", "falling diagonals (\\)"],
        Symbol::Triangle { is_lower, is_right } => [["◤", "◥"], ["◣", "◢"]][usize::from(is_lower)]
            .map(|corner| [corner; 2])[usize::from(is_right)],
    }
}

/// Such as "1, 2 or 5 to 9", with a word for 0.
fn numbers(values: &Values, zero: &str) -> String {
    let all = values.iter().filter(|&it| it != 0).collect_vec();
    let run = |run: &[i64]| match *run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(i64::to_string).collect(),
    };
    let none = values.contains(0).then(|| zero.to_owned());
    with_or(none.into_iter().chain(all.chunk_by(|a, b| a + 1 == *b).flat_map(run)))
}

fn with_or(items: impl Iterator<Item: std::fmt::Display>) -> String {
    with_and(items).replace(" and ", " or ")
}
