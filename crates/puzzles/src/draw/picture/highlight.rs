//! Places that are marked, each with a tint and an outline that also shows in grey.

use std::collections::BTreeSet;

use constraints::Direction;

use super::canvas::{CELL, Canvas, HALF, Point, across, centre, corner, shift, toward};
use super::pen::Pen;
use super::{clues, margins};
use crate::clue::Position;
use crate::draw::scene::Scene;
use crate::label::Place;

/// How far inside its cells a block is outlined, so that the lines on its sides still show.
const INSET: i32 = 3;

/// Half the width of the bar over an edge.
const BAR: i32 = 6;

/// A tint and an outline.
type Pens = [Pen; 2];

pub(super) const RED: Pens = [Pen::Highlight, Pen::HighlightOutline];
pub(super) const GREEN: Pens = [Pen::Move, Pen::MoveOutline];

pub(super) fn draw(scene: Scene, canvas: &mut Canvas, marked: &[Place], pens: Pens) {
    let puzzle = scene.puzzle;
    let last = (puzzle.rows - 1, puzzle.cols - 1);
    let is_on_board = |at| puzzle.rooms.get(at).is_some();
    let mut marked_rooms = BTreeSet::new();
    for &place in BTreeSet::from_iter(marked) {
        match place {
            Place::Board => block(scene, canvas, pens, (0, 0), last),
            Place::Cell(at) => match puzzle.clues.get(at).and_then(|it| it.map(clues::offset)) {
                None | Some((0, 0)) => block(scene, canvas, pens, at, at),
                Some((right, down)) => ring(canvas, pens, shift(centre(at), right, down)),
            },
            Place::Corner(at) if at.0 > puzzle.rows || at.1 > puzzle.cols => {}
            Place::Corner(at) => ring(canvas, pens, corner(at)),
            Place::Block(first, last) => block(scene, canvas, pens, first, last),
            Place::Room(at) => marked_rooms.extend(puzzle.rooms.get(at).copied().flatten()),
            Place::Row(row) => block(scene, canvas, pens, (row, 0), (row, last.1)),
            Place::Col(col) => block(scene, canvas, pens, (0, col), (last.0, col)),
            Place::Link(a, b) if is_on_board(a) && is_on_board(b) => {
                bar(
                    canvas,
                    pens,
                    centre(a),
                    centre(b),
                    if a.0 == b.0 { Direction::Right } else { Direction::Down },
                );
            }
            Place::Border(at, side) if is_on_board(at) => {
                let (middle, along) = (toward(centre(at), side, HALF), across(side));
                bar(canvas, pens, toward(middle, along, -HALF), toward(middle, along, HALF), along);
            }
            Place::Link(..) | Place::Border(..) => {}
            Place::Side(side, line) => {
                if let Some((a, b)) = margins::bounds(scene, side, line) {
                    pens.into_iter().for_each(|pen| canvas.rectangle(pen, a, b));
                }
            }
        }
    }
    for (at, _) in puzzle.rooms.given().filter(|it| marked_rooms.contains(it.1)) {
        part_of_room(scene, canvas, pens, at);
    }
}

/// A bar over an edge, which stops short of its ends.
fn bar(canvas: &mut Canvas, pens: Pens, from: Point, to: Point, way: Direction) {
    let [a, b] =
        [(from, BAR), (to, -BAR)].map(|(end, by)| toward(toward(end, way, by), across(way), by));
    pens.into_iter().for_each(|pen| canvas.rectangle(pen, a, b));
}

fn ring(canvas: &mut Canvas, pens: Pens, centre: Point) {
    pens.into_iter().for_each(|pen| canvas.circle(pen, centre, 12));
}

fn block(scene: Scene, canvas: &mut Canvas, pens: Pens, first: Position, last: Position) {
    if [first, last].iter().all(|&at| scene.puzzle.rooms.get(at).is_some()) {
        let (a, b) =
            (shift(corner(first), INSET, INSET), shift(corner(last), CELL - INSET, CELL - INSET));
        pens.into_iter().for_each(|pen| canvas.rectangle(pen, a, b));
    }
}

fn part_of_room(scene: Scene, canvas: &mut Canvas, pens: Pens, at: Position) {
    canvas.square(pens[0], centre(at), HALF);
    for side in Direction::ALL {
        if scene.puzzle.rooms.step(at, side).is_none_or(|next| scene.rooms_differ(at, next)) {
            let (middle, along) = (toward(centre(at), side, HALF), across(side));
            let [from, to] = [-HALF, HALF].map(|length| toward(middle, along, length));
            canvas.line(pens[1], from, to);
        }
    }
}
