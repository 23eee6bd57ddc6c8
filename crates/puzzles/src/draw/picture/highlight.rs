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

const PENS: [Pen; 2] = [Pen::Highlight, Pen::HighlightOutline];

pub(super) fn draw(scene: Scene, canvas: &mut Canvas, marked: &[Place]) {
    let puzzle = scene.puzzle;
    let last = (puzzle.rows - 1, puzzle.cols - 1);
    let mut marked_rooms = BTreeSet::new();
    for &place in BTreeSet::from_iter(marked) {
        match place {
            Place::Board => block(scene, canvas, (0, 0), last),
            Place::Cell(at) => match puzzle.clues.get(at).and_then(|it| it.map(clues::offset)) {
                None | Some((0, 0)) => block(scene, canvas, at, at),
                Some((right, down)) => ring(canvas, shift(centre(at), right, down)),
            },
            Place::Corner(at) if at.0 > puzzle.rows || at.1 > puzzle.cols => {}
            Place::Corner(at) => ring(canvas, corner(at)),
            Place::Block(first, last) => block(scene, canvas, first, last),
            Place::Room(at) => marked_rooms.extend(puzzle.rooms.get(at).copied().flatten()),
            Place::Row(row) => block(scene, canvas, (row, 0), (row, last.1)),
            Place::Col(col) => block(scene, canvas, (0, col), (last.0, col)),
            Place::Side(side, line) => {
                if let Some((a, b)) = margins::bounds(scene, side, line) {
                    PENS.into_iter().for_each(|pen| canvas.rectangle(pen, a, b));
                }
            }
        }
    }
    for (at, _) in puzzle.rooms.given().filter(|it| marked_rooms.contains(it.1)) {
        part_of_room(scene, canvas, at);
    }
}

fn ring(canvas: &mut Canvas, centre: Point) {
    PENS.into_iter().for_each(|pen| canvas.circle(pen, centre, 12));
}

fn block(scene: Scene, canvas: &mut Canvas, first: Position, last: Position) {
    if [first, last].iter().all(|&at| scene.puzzle.rooms.get(at).is_some()) {
        let (a, b) =
            (shift(corner(first), INSET, INSET), shift(corner(last), CELL - INSET, CELL - INSET));
        PENS.into_iter().for_each(|pen| canvas.rectangle(pen, a, b));
    }
}

fn part_of_room(scene: Scene, canvas: &mut Canvas, at: Position) {
    canvas.square(Pen::Highlight, centre(at), HALF);
    for side in Direction::ALL {
        if scene.puzzle.rooms.step(at, side).is_none_or(|next| scene.rooms_differ(at, next)) {
            let (middle, along) = (toward(centre(at), side, HALF), across(side));
            let [from, to] = [-HALF, HALF].map(|length| toward(middle, along, length));
            canvas.line(Pen::HighlightOutline, from, to);
        }
    }
}
