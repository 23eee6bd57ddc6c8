//! A setter's edits. They change the words of the puzzle's text, so its reader is the one judge of a clue.

use constraints::{Direction, Grid};
use gridtext::Source;
use itertools::Itertools;
use puzzles::declare::{Need, Part};
use puzzles::{Kind, Place, Position, Puzzle, workbench};

use crate::Result;
use crate::board::Site;
use crate::player::{Lattice, Point};

/// On a blank crossword, every so many lines one is all blocks, since no run may be longer.
const BLOCKED: usize = 10;

pub struct Draft {
    kind: &'static Kind,
    size: (usize, usize),
    /// The size and the settings.
    header: Vec<String>,
    /// Each part of the layout, with the words of each of its lines.
    parts: Vec<(&'static Part, Vec<Vec<String>>)>,
}

impl Draft {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut draft = Self::blank(puzzle.kind(), (puzzle.rows(), puzzle.cols()));
        let text = puzzle.to_string();
        let lines = draft.parts.iter_mut().flat_map(|part| &mut part.1);
        for (own, line) in [&mut draft.header].into_iter().chain(lines).zip(text.lines()) {
            *own = line.split_whitespace().map(String::from).collect();
        }
        draft
    }

    /// A board without clues. It has the settings of the kind's sample, where one that is the sample's
    /// side follows the new side.
    pub fn blank(kind: &'static Kind, (rows, cols): (usize, usize)) -> Self {
        let sample = kind.sample().to_string();
        let old = sample.lines().next().into_iter().flat_map(str::split_whitespace).collect_vec();
        let is_side = |it: &str| it == old[0] && kind.needs.contains(&Need::Square);
        let settings =
            old[2..].iter().map(|&it| if is_side(it) { rows.to_string() } else { it.into() });
        let header = [rows, cols].map(|it| it.to_string()).into_iter().chain(settings).collect();

        let line = |word: &str, length| vec![word.to_owned(); length];
        let lines = |part: &Part| match part {
            Part::Setting(..) => Vec::new(),
            Part::Clues(..) => vec![line("-", cols); rows],
            Part::Corners(_) => vec![line("-", cols + 1); rows + 1],
            Part::Rooms => {
                vec![line(if kind.needs.contains(&Need::Boxes) { "-" } else { "1" }, cols); rows]
            }
            Part::Sums => vec![line("-", cols), line("-", rows)],
            Part::Views => [cols, cols, rows, rows].map(|length| line("-", length)).into(),
            Part::Runs => vec![line("0", 1); cols + rows],
            Part::Crossword => {
                let word = |row, col| if row % BLOCKED * (col % BLOCKED) == 0 { "-" } else { "0" };
                (0..rows).map(|row| (0..cols).map(|col| word(row, col).into()).collect()).collect()
            }
        };
        let parts = kind.layout.iter().map(|part| (part, lines(part))).collect();
        Self { kind, size: (rows, cols), header, parts }
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        let lines = self.parts.iter().flat_map(|part| &part.1);
        let text = [&self.header].into_iter().chain(lines).map(|line| line.join(" ")).join("\n");
        // The setter does not see this text, so its lines and columns would only mislead.
        workbench::read_draft(self.kind, &Source::from_text(&text)?).map_err(|error| {
            let message = error.to_string();
            message.split_once(": ").map_or(&*message, |it| it.1).into()
        })
    }

    pub fn settings(&self) -> Vec<(String, String)> {
        let names = self.kind.layout.iter().filter_map(|part| match part {
            Part::Setting(name, _) => Some(name.to_lowercase()),
            _ => None,
        });
        names.zip(self.header[2..].iter().cloned()).collect()
    }

    pub fn with_setting(mut self, setting: usize, word: &str) -> Self {
        if let Some(own) = self.header[2..].get_mut(setting) {
            *own = word.into();
        }
        self
    }

    pub fn site(&self, point: Point) -> Option<Site> {
        let (part, place, slots) = self.slots(point)?;
        let (part, lines) = &self.parts[part];
        let word = match part {
            Part::Runs => lines[slots[0].0].join(" "),
            _ => slots
                .iter()
                .map(|at| &lines[at.0][at.1])
                .find(|it| *it != empty(part))
                .cloned()
                .unwrap_or_default(),
        };
        let keys = match part {
            Part::Runs => "0123456789␣",
            Part::Sums | Part::Views => "0123456789",
            _ => "",
        };
        Some(Site { name: place.to_string(), word, keys })
    }

    pub fn with_clue(mut self, point: Point, word: &str) -> Self {
        if let Some((part, _, slots)) = self.slots(point) {
            let (part, lines) = &mut self.parts[part];
            if **part == Part::Runs {
                lines[slots[0].0].truncate(1);
            }
            for (index, (line, place)) in slots.into_iter().enumerate() {
                lines[line][place] =
                    if index > 0 || word.is_empty() { empty(part) } else { word }.into();
            }
        }
        self
    }

    /// A stroke within one room makes a new room. Any other adds what it passes to the room that it starts in.
    pub fn with_room(mut self, points: &[Point], erases: bool) -> Self {
        let passed = Lattice::Centres.path(points).into_iter().map(Point::from);
        let cells =
            points.iter().copied().take(1).chain(passed).filter_map(|it| it.cell(self.size));
        let cells = cells.unique().collect_vec();
        let (Some(mut labels), Some(&first)) = (self.labels(), cells.first()) else { return self };
        let is_new = cells.iter().map(|&at| &labels[at]).all_equal() || labels[first] == "-";
        let label = if erases {
            "-"
        } else if is_new {
            "new"
        } else {
            &labels[first]
        }
        .to_owned();
        let robbed = cells.iter().map(|&at| std::mem::replace(&mut labels[at], label.clone()));
        let robbed = robbed.filter(|old| *old != label && old != "-").unique().collect_vec();

        // A room that was cut in pieces becomes several rooms.
        for start in labels.positions() {
            let (old, piece) = (labels[start].clone(), format!("{}p{}", start.0, start.1));
            let mut stack = Vec::from_iter(robbed.contains(&old).then_some(start));
            while let Some(at) = stack.pop() {
                if labels[at] == old {
                    labels[at] = piece.clone();
                    stack.extend(Direction::ALL.iter().filter_map(|&way| labels.step(at, way)));
                }
            }
        }
        for (_, lines) in self.parts.iter_mut().filter(|it| *it.0 == Part::Rooms) {
            *lines = (0..self.size.0).map(|row| labels.row(row).cloned().collect()).collect();
        }
        self
    }

    fn labels(&self) -> Option<Grid<String>> {
        Grid::from_rows(self.parts.iter().find(|it| *it.0 == Part::Rooms)?.1.clone()).ok()
    }

    /// The part that has the clue at a point, the clue's place on the board, and its line and word in that
    /// part. A room's clue may be any of several words.
    fn slots(&self, point: Point) -> Option<(usize, Place, Vec<Position>)> {
        let (rows, cols) = self.size;
        let cell = point.cell(self.size);
        let (row, col) = (Point(point.0, 0.0).cell(self.size), Point(0.0, point.1).cell(self.size));
        let side = match (row, col) {
            (None, Some((_, col))) => {
                Some((if point.0 < 0.0 { Direction::Up } else { Direction::Down }, col))
            }
            (Some((row, _)), None) => {
                Some((if point.1 < 0.0 { Direction::Left } else { Direction::Right }, row))
            }
            _ => None,
        };
        let is_for_room = [Need::OneClueInRoom, Need::SameClueInRoom]
            .iter()
            .any(|it| self.kind.needs.contains(it));
        let in_part = |part: &Part| match (part, side) {
            (Part::Clues([], _), _) => None,
            (Part::Clues(..), _) if is_for_room => {
                let (at, labels) = (cell?, self.labels()?);
                let room = labels
                    .positions()
                    .filter(|&it| it == at || labels[it] == labels[at] && labels[at] != "-");
                Some((Place::Room(at), room.collect()))
            }
            (Part::Clues(..) | Part::Crossword, _) => Some((Place::Cell(cell?), vec![cell?])),
            (Part::Corners(_), _) => {
                let at = Point(point.0 + 0.5, point.1 + 0.5).cell((rows + 1, cols + 1))?;
                Some((Place::Corner(at), vec![at]))
            }
            (_, Some((side, line))) => {
                let slot = match (part, side) {
                    (Part::Views, _) => (side as usize, line),
                    (Part::Sums, Direction::Up) => (0, line),
                    (Part::Sums, Direction::Left) => (1, line),
                    (Part::Runs, Direction::Up) => (line, 0),
                    (Part::Runs, Direction::Left) => (cols + line, 0),
                    _ => return None,
                };
                Some((Place::Side(side, line), vec![slot]))
            }
            _ => None,
        };
        let found = |(index, part)| in_part(part).map(|(place, slots)| (index, place, slots));
        self.kind.layout.iter().enumerate().find_map(found)
    }
}

/// The word for no clue.
fn empty(part: &Part) -> &'static str {
    if matches!(part, Part::Runs | Part::Crossword) { "0" } else { "-" }
}
