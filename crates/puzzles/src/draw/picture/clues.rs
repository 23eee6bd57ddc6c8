//! What each mark looks like.

use constraints::Direction;

use super::canvas::{CELL, Canvas, HALF, Point, centre, corner, shift, toward};
use super::pen::{Font, Pen};
use super::{DIGITS, DIGITS_WIDTH};
use crate::clue::{Clue, Mark, Position};
use crate::draw::scene::{Entry, Scene, number_of};
use crate::form::{Form, Symbol};
use crate::kind::Need;

/// The radius of a circle in a cell, and half the width of a ship.
pub(super) const RADIUS: i32 = 14;

// Paths from the centre of a cell.
const CROWN: &str = "m-7 6a6 6 0 0 1-2-11a9 9 0 0 1 18 0a6 6 0 0 1-2 11z";
const TRUNK: &str = "m-2 6h4v7l3 2h-10l3-2z";
const WAVES: &str = "m-12-4q3-5 6 0t6 0t6 0t6 0m-24 8q3-5 6 0t6 0t6 0t6 0";
const MOON: &str = "m10 6a12 12 0 1 1-12-18a11 11 0 0 0 12 18z";
const RAYS: &str = "m0-11v-3m0 25v3m11-14h3m-25 0h-3m22-8l2-2m-2 18l2 2m-18-2l-2 2m2-18l-2-2";

pub(super) fn draw(scene: Scene, canvas: &mut Canvas) {
    for (at, clue) in scene.clues() {
        if scene.puzzle.kind.has_corner_clues() {
            canvas.circle(Pen::Disc, corner(at), 10);
            canvas.text(Font::Clue, corner(at), 15, 16, &number_of(clue));
        } else if scene.has_room_clues() {
            let (start, size) = match scene.form {
                _ if scene.has_cages() => ((6, 10), 10),
                Form::Numbers(_) | Form::Lines => ((4, 9), 12),
                _ => ((4, 11), 16),
            };
            let start = shift(corner(at), start.0, start.1);
            canvas.text(Font::Note, start, size, DIGITS_WIDTH, &number_of(clue));
        } else {
            in_cell(scene, canvas, at, clue);
        }
    }
}

/// How far a clue stands from the centre of its cell.
pub(super) fn offset(clue: Clue) -> Point {
    match clue.mark {
        Mark::Dot { is_lower, is_right } => {
            (HALF * i32::from(is_right), HALF * i32::from(is_lower))
        }
        _ => (0, 0),
    }
}

fn in_cell(scene: Scene, canvas: &mut Canvas, at: Position, clue: Clue) {
    let middle = centre(at);
    match clue.mark {
        Mark::Plain if scene.needs(Need::Pairs) => circled(canvas, middle, clue, RADIUS),
        Mark::Plain if scene.entry(at) == Entry::Crossed => {
            label(canvas, middle, clue, Font::CrossedOut);
        }
        Mark::Plain | Mark::Plus | Mark::Minus | Mark::Times | Mark::Divide => {
            label(canvas, middle, clue, Font::Clue);
        }
        Mark::Wall => {
            canvas.square(Pen::Wall, middle, HALF);
            label(canvas, middle, clue, Font::OnBlack);
        }
        Mark::WhiteWall | Mark::GreyWall => {
            let fill = if clue.mark == Mark::GreyWall { Pen::Block } else { Pen::Bore };
            canvas.square(fill, middle, HALF);
            canvas.square(Pen::Border, middle, HALF);
            label(canvas, middle, clue, Font::Clue);
        }
        Mark::White if scene.form == Form::Bridges => circled(canvas, middle, clue, RADIUS + 2),
        Mark::White | Mark::Black => circled(canvas, middle, clue, RADIUS),
        Mark::Shaded => canvas.square(Pen::GivenShading, middle, HALF),
        Mark::Tree => {
            canvas.path(Pen::Foliage, middle, CROWN);
            canvas.path(Pen::Solid, middle, TRUNK);
        }
        Mark::Water => canvas.path(Pen::Stroke, middle, WAVES),
        Mark::Ship => {
            let rest = clue.direction.map(Direction::opposite);
            canvas.pipe(Pen::Solid, middle, RADIUS, rest.as_slice());
        }
        Mark::Midship => canvas.square(Pen::Solid, middle, RADIUS),
        Mark::Sun => {
            canvas.circle(Pen::Disc, middle, 7);
            canvas.path(Pen::Stroke, middle, RAYS);
        }
        Mark::Moon => canvas.path(Pen::Solid, middle, MOON),
        Mark::Square => canvas.path(Pen::Border, middle, "m-9 0h18m-9-9v18"),
        Mark::Wide => canvas.path(Pen::Border, middle, "m-9 0h18"),
        Mark::Tall => canvas.path(Pen::Border, middle, "m0-9v18"),
        Mark::Dot { .. } => {
            let (right, down) = offset(clue);
            canvas.circle(Pen::Disc, shift(middle, right, down), 7);
        }
        Mark::Thermometer => thermometer(scene, canvas, at, clue),
        Mark::Sums => sums(canvas, at, clue),
    }
}

/// A clue's number, beside or below its arrow if it has one.
fn label(canvas: &mut Canvas, middle: Point, clue: Clue, font: Font) {
    let text = number_of(clue);
    let Some(way) = clue.direction else {
        return canvas.text(font, middle, DIGITS, DIGITS_WIDTH, &text);
    };
    let (aside, width) =
        if way < Direction::Left { (Direction::Right, 24) } else { (Direction::Up, DIGITS_WIDTH) };
    canvas.text(font, toward(middle, aside, -5), 20, width, &text);
    let pen = if font == Font::OnBlack { Pen::WhiteStroke } else { Pen::Stroke };
    let shaft = toward(middle, aside, 11);
    let (tip, neck) = (toward(shaft, way, 10), toward(shaft, way, 5));
    for from in [toward(shaft, way, -10), toward(neck, aside, 3), toward(neck, aside, -3)] {
        canvas.line(pen, from, tip);
    }
}

fn circled(canvas: &mut Canvas, middle: Point, clue: Clue, radius: i32) {
    let (pen, font) = if clue.mark == Mark::Black {
        (Pen::Solid, Font::OnBlack)
    } else {
        (Pen::Disc, Font::Clue)
    };
    canvas.circle(pen, middle, radius);
    canvas.text(font, middle, radius + 4, 2 * radius - 6, &number_of(clue));
}

/// One cell's part of a thermometer: the glass, and on that what is inside it.
fn thermometer(scene: Scene, canvas: &mut Canvas, at: Position, clue: Clue) {
    let inside = match scene.entry(at) {
        Entry::Symbol(Symbol::Shaded) => Pen::Mercury,
        Entry::Undecided => Pen::UndecidedBore,
        _ => Pen::Bore,
    };
    for (pen, thickness) in [(Pen::Glass, 2), (inside, 0)] {
        canvas.pipe(pen, centre(at), 6 + thickness, &scene.tube(at));
        if clue.second == Some(1) {
            canvas.circle(pen, centre(at), 13 + thickness);
        }
    }
}

/// A block, split so that each sum is on the side of its run.
fn sums(canvas: &mut Canvas, at: Position, clue: Clue) {
    canvas.square(Pen::Block, centre(at), HALF);
    if clue.number.or(clue.second).is_some() {
        canvas.line(Pen::Rule, corner(at), shift(corner(at), CELL, CELL));
    }
    for (sum, place) in [(clue.number, (-8, 10)), (clue.second, (9, -9))] {
        let text = sum.map_or_else(String::new, |sum| sum.to_string());
        canvas.text(Font::Clue, shift(centre(at), place.0, place.1), 14, HALF, &text);
    }
}
