//! Shapes and text, gathered into one SVG element for each pen.

use std::collections::BTreeMap;

use constraints::Direction;

use super::pen::{Font, Pen};
use crate::clue::Position;

/// The side of a cell.
pub const CELL: i32 = 40;
pub(super) const HALF: i32 = CELL / 2;

/// The white space around a picture, which has room for the clues on its corners.
const PADDING: i32 = 14;

/// To the right and down from the top left corner of the board.
pub(super) type Point = (i32, i32);

/// The top left corner of a cell.
pub(super) fn corner((row, col): Position) -> Point {
    (col as i32 * CELL, row as i32 * CELL)
}

pub(super) fn centre(at: Position) -> Point {
    shift(corner(at), HALF, HALF)
}

pub(super) fn shift((x, y): Point, right: i32, down: i32) -> Point {
    (x + right, y + down)
}

pub(super) fn toward(from: Point, way: Direction, length: i32) -> Point {
    match way {
        Direction::Up => shift(from, 0, -length),
        Direction::Down => shift(from, 0, length),
        Direction::Left => shift(from, -length, 0),
        Direction::Right => shift(from, length, 0),
    }
}

/// To the right of an upright line, or down from a level one.
pub(super) fn across(way: Direction) -> Direction {
    if way < Direction::Left { Direction::Right } else { Direction::Down }
}

/// About how wide some digits are. No font is at hand to measure them.
pub(super) fn width_of(text: &str, size: i32) -> i32 {
    text.chars().count() as i32 * size * 3 / 5
}

/// A picture in the making. Pens lie over each other in their own order, whenever they were used.
///
/// Closed shapes all run clockwise, so that those of one pen leave no hole where they overlap.
#[derive(Default)]
pub(super) struct Canvas {
    paths: BTreeMap<Pen, String>,
    texts: BTreeMap<(Font, i32), String>,
    top_left: Point,
    bottom_right: Point,
}

impl Canvas {
    /// Makes the picture large enough to show a point.
    pub(super) fn include(&mut self, (x, y): Point) {
        self.top_left = (self.top_left.0.min(x), self.top_left.1.min(y));
        self.bottom_right = (self.bottom_right.0.max(x), self.bottom_right.1.max(y));
    }

    pub(super) fn bottom(&self) -> i32 {
        self.bottom_right.1
    }

    /// Follows SVG path commands, all relative, from a point.
    pub(super) fn path(&mut self, pen: Pen, (x, y): Point, commands: &str) {
        self.paths.entry(pen).or_default().push_str(&format!("M{x} {y}{commands}"));
    }

    pub(super) fn line(&mut self, pen: Pen, from: Point, to: Point) {
        let command = match (to.0 - from.0, to.1 - from.1) {
            (right, 0) => format!("h{right}"),
            (0, down) => format!("v{down}"),
            (right, down) => format!("l{right} {down}"),
        };
        self.path(pen, from, &command);
    }

    /// The rectangle with these opposite corners.
    pub(super) fn rectangle(&mut self, pen: Pen, a: Point, b: Point) {
        let (width, height) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        self.path(pen, (a.0.min(b.0), a.1.min(b.1)), &format!("h{width}v{height}h-{width}z"));
    }

    pub(super) fn square(&mut self, pen: Pen, centre: Point, radius: i32) {
        self.rectangle(pen, shift(centre, -radius, -radius), shift(centre, radius, radius));
    }

    pub(super) fn circle(&mut self, pen: Pen, centre: Point, radius: i32) {
        let half = |right| format!("a{radius} {radius} 0 0 1 {right} 0");
        self.path(pen, shift(centre, -radius, 0), &(half(2 * radius) + &half(-2 * radius) + "z"));
    }

    /// A circle in a cell, drawn out at its full width to some of the cell's sides.
    pub(super) fn pipe(&mut self, pen: Pen, centre: Point, radius: i32, ways: &[Direction]) {
        self.circle(pen, centre, radius);
        for &way in ways {
            let (end, aside) = (toward(centre, way, HALF), across(way));
            self.rectangle(pen, toward(centre, aside, -radius), toward(end, aside, radius));
        }
    }

    /// Writes around a point, or from it in [`Font::Note`], smaller if that is needed to fit a width.
    pub(super) fn text(&mut self, font: Font, (x, y): Point, size: i32, width: i32, text: &str) {
        if !text.is_empty() {
            let size = (size * width / width_of(text, size)).clamp(2, size);
            let element =
                format!(r#"<text x="{x}" y="{}">{}</text>"#, y + size * 3 / 8, escape(text));
            self.texts.entry((font, size)).or_default().push_str(&element);
        }
    }

    /// An element for each pen.
    pub(super) fn paths(&self) -> impl Iterator<Item = String> {
        self.paths.iter().map(|(pen, path)| format!(r#"<path {} d="{path}"/>"#, pen.attributes()))
    }

    /// The document. It has no ids and no style sheet, so that a page can hold many of them.
    pub(super) fn finish(self, title: &str) -> String {
        let (x, y) = shift(self.top_left, -PADDING, -PADDING);
        let (width, height) = shift(self.bottom_right, PADDING - x, PADDING - y);
        let size = format!(r#"width="{width}" height="{height}""#);
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{x} {y} {width} {height}" font-family="Helvetica,Arial,sans-serif" text-anchor="middle">"#
            ),
            format!("<title>{}</title>", escape(title)),
            format!(r##"<rect x="{x}" y="{y}" {size} fill="#fff"/>"##),
        ];
        lines.extend(self.paths());
        for ((font, size), texts) in self.texts {
            lines.push(format!(r#"<g {} font-size="{size}">{texts}</g>"#, font.attributes()));
        }
        lines.join("\n") + "\n</svg>\n"
    }
}

pub(in crate::draw) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
