//! The cells of a board, and the lines between and through them.

use constraints::{Direction, Grid};

use super::face::Face;
use super::screen::{Screen, Weight};
use crate::clue::{Mark, Position};
use crate::draw::scene::{Entry, Scene, number_of, side_between};
use crate::form::{Form, Symbol};
use crate::kind::Need;
use crate::label::Place;

const DASHED: [char; 2] = ['┄', '┆'];
const HEAVY_DASHED: [char; 2] = ['╍', '╏'];
const DOUBLE: [char; 2] = ['═', '║'];

/// A board without its margins. A row or a column of characters lies between each two of cells.
pub(super) struct Board<'a> {
    scene: Scene<'a>,
    screen: Screen,
    /// The columns inside a cell. It is odd, so that a line can run down the middle.
    pub(super) width: usize,
    /// The rows inside a cell: two where a number is entered below its room's clue.
    height: usize,
}

impl<'a> Board<'a> {
    /// Draws it, with cells that are at least so wide.
    pub(super) fn new(scene: Scene<'a>, least_width: usize, marked: &[Place]) -> Self {
        let puzzle = scene.puzzle;
        let is_numbers = matches!(scene.form, Form::Numbers(_));
        // A room's clue keeps out of the middle of its cell, if the answer needs that.
        let is_aside = scene.has_room_clues() && (is_numbers || scene.form == Form::Lines);
        let mut clues = puzzle.rooms.map(|_| None);
        let mut notes = Vec::new();
        for (at, clue) in scene.clues() {
            if is_aside || puzzle.kind.has_corner_clues() {
                notes.push((at, number_of(clue)));
            } else {
                clues[at] = Some(clue);
            }
        }
        let faces = Grid::from_fn(puzzle.rows, puzzle.cols, |row, col| match (row, col) {
            at if scene.is_void(at) && scene.entry(at) != Entry::Symbol(Symbol::Star) => {
                Face::void()
            }
            at => Face::new(clues[at], scene.entry(at)),
        });

        // Diagonals only meet at the corners if the cells are narrow.
        let narrowest = if scene.uses(Symbol::Slash) { 1 } else { 3 };
        let room_for = |text: &String| match text.chars().count() {
            length if scene.form == Form::Lines => 2 * length + 1,
            length => length,
        };
        let has_brackets = marked.iter().any(|place| matches!(place, Place::Cell(_)));
        let brackets = |face: &Face| face.text.chars().count().max(1) + 2;
        let widths = faces
            .iter()
            .map(Face::width)
            .chain(faces.iter().filter(|_| has_brackets).map(brackets))
            .chain(notes.iter().map(|it| room_for(&it.1)));
        let width = widths.fold(least_width.max(narrowest), usize::max) | 1;
        let height = if is_aside && is_numbers { 2 } else { 1 };
        let screen = Screen::new(puzzle.rows * (height + 1) + 1, puzzle.cols * (width + 1) + 1);

        let mut board = Self { scene, screen, width, height };
        board.grid();
        scene.edges().for_each(|(a, b, value)| board.edge(a, b, value));
        faces.indexed().for_each(|(at, face)| board.face(at, face));
        board.dots_and_tubes();
        for (at, text) in notes {
            let ((row, col), inset) = (board.corner(at), usize::from(is_aside));
            board.screen.write((row + inset, col + inset), &text);
        }
        marked.iter().for_each(|&place| board.mark(place));
        board
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        self.screen.lines()
    }

    /// The row of cells whose middle is on a line of the text.
    pub(super) fn row_at(&self, line: usize) -> Option<usize> {
        (line % (self.height + 1) == self.height).then_some(line / (self.height + 1))
    }

    fn corner(&self, (row, col): Position) -> Position {
        (row * (self.height + 1), col * (self.width + 1))
    }

    fn centre(&self, at: Position) -> Position {
        let (row, col) = self.corner(at);
        (row + self.height, col + self.width.div_ceil(2))
    }

    fn side(&self, a: Position, b: Position) -> (Position, Position) {
        let (from, to) = side_between(a, b);
        (self.corner(from), self.corner(to))
    }

    /// Where the answer is itself made of lines, those of a grid would hide it. Dots stand in for them.
    fn grid(&mut self) {
        let scene = self.scene;
        let (rows, cols) = (scene.puzzle.rows, scene.puzzle.cols);
        let is_ruled = matches!(scene.form, Form::Symbols(_) | Form::Numbers(_))
            && !scene.needs(Need::Thermometers)
            && !scene.uses(Symbol::Slash);
        if scene.form == Form::Bridges {
            return scene.cells().for_each(|at| self.screen.background(self.centre(at), '·'));
        }
        for at in itertools::iproduct!(0..=rows, 0..=cols) {
            self.screen.background(self.corner(at), '·');
        }
        if scene.form == Form::Fence || scene.uses(Symbol::Slash) {
            return;
        }
        let outline =
            if is_ruled || scene.form == Form::Regions { Weight::Heavy } else { Weight::Light };
        let [a, b, c, d] = [(0, 0), (0, cols), (rows, 0), (rows, cols)].map(|at| self.corner(at));
        for (from, to) in [(a, b), (a, c), (b, d), (c, d)] {
            self.screen.line(from, to, outline);
        }
        for (a, b) in scene.neighbours() {
            let (from, to) = self.side(a, b);
            let is_in_cage = scene.has_cages() && !scene.rooms_differ(a, b);
            if scene.is_border(a, b) || scene.sizes_differ(a, b) {
                self.screen.line(from, to, outline);
                if is_in_cage {
                    self.screen.between(from, to, HEAVY_DASHED);
                }
            } else if is_ruled && !is_in_cage {
                self.screen.line(from, to, Weight::Light);
            }
        }
    }

    fn edge(&mut self, a: Position, b: Position, value: Option<i64>) {
        let form = self.scene.form;
        let ((from, to), lines) = match form {
            Form::Fence => ((self.corner(a), self.corner(b)), value),
            Form::Regions => (self.side(a, b), value.map(|is_joined| 1 - is_joined)),
            _ => ((self.centre(a), self.centre(b)), value),
        };
        match lines {
            None => self.screen.between(from, to, DASHED),
            Some(0) => {}
            Some(1) if form == Form::Bridges => self.screen.line(from, to, Weight::Light),
            Some(1) => self.screen.line(from, to, Weight::Heavy),
            Some(_) => {
                self.screen.between(from, to, DOUBLE);
                // The islands are written over this.
                self.screen.write(to, &DOUBLE[usize::from(a.0 != b.0)].to_string());
            }
        }
    }

    fn mark(&mut self, place: Place) {
        let (from, to) = match place {
            Place::Cell(at) => {
                let (row, left) = (self.centre(at).0, self.corner(at).1);
                self.screen.write((row, left + 1), "[");
                return self.screen.write((row, left + self.width), "]");
            }
            Place::Link(a, b) => (self.centre(a), self.centre(b)),
            Place::Border((row, col), side) => {
                let start = (
                    row + usize::from(side == Direction::Down),
                    col + usize::from(side == Direction::Right),
                );
                let end = (
                    row + usize::from(side != Direction::Up),
                    col + usize::from(side != Direction::Left),
                );
                (self.corner(start), self.corner(end))
            }
            _ => return,
        };
        // This is between two cells, even on a long bridge.
        let (down, right) = (usize::from(from.0 < to.0), usize::from(from.1 < to.1));
        let middle = (from.0 + down, from.1 + right * self.width.div_ceil(2));
        self.screen.write(middle, if self.screen.has_line(middle) { "◆" } else { "×" });
    }

    fn face(&mut self, at: Position, face: &Face) {
        let (row, first) = (self.centre(at).0, self.corner(at).1 + 1);
        let start = (self.width - face.text.chars().count()) / 2;
        for col in 0..self.width {
            if let Some(fill) = face.fill[usize::from(col >= start)] {
                self.screen.write((row, first + col), &fill.to_string());
            }
        }
        self.screen.write((row, first + start), &face.text);
    }

    fn dots_and_tubes(&mut self) {
        let scene = self.scene;
        for (at, clue) in scene.clues() {
            let middle = self.centre(at);
            if let Mark::Dot { is_lower, is_right } = clue.mark {
                let far = self.corner((at.0 + 1, at.1 + 1));
                let row = if is_lower { far.0 } else { middle.0 };
                self.screen.write((row, if is_right { far.1 } else { middle.1 }), "●");
            } else if clue.mark == Mark::Thermometer {
                let is_filled = |at| scene.entry(at) == Entry::Symbol(Symbol::Shaded);
                let onward = scene.tube(at).into_iter().filter_map(|way| match way {
                    Direction::Down | Direction::Right => scene.puzzle.rooms.step(at, way),
                    _ => None,
                });
                for next in onward {
                    let weight = if is_filled(at) && is_filled(next) {
                        Weight::Heavy
                    } else {
                        Weight::Light
                    };
                    self.screen.line(middle, self.centre(next), weight);
                }
            }
        }
    }
}
