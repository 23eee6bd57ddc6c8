//! The grid, with its frame, rooms, boxes and cages.

use constraints::Direction;

use super::canvas::{Canvas, HALF, centre, corner, toward};
use super::pen::Pen;
use crate::clue::Position;
use crate::draw::scene::{Scene, side_between};
use crate::form::Form;
use crate::kind::Part;

/// How far inside its cells a cage is drawn.
const INSET: i32 = 4;

/// Where runs have to be counted off, every so many lines one is darker.
const RULED: usize = 5;

pub(super) fn draw(scene: Scene, canvas: &mut Canvas) {
    let (rows, cols) = (scene.puzzle.rows, scene.puzzle.cols);
    canvas.include(corner((rows, cols)));
    match scene.form {
        Form::Bridges => {}
        Form::Fence => {
            for at in itertools::iproduct!(0..=rows, 0..=cols) {
                canvas.circle(Pen::Solid, corner(at), 3);
            }
        }
        _ => grid(scene, canvas),
    }
    for (a, b) in scene.neighbours().filter(|&(a, b)| scene.is_border(a, b)) {
        let (from, to) = side_between(a, b);
        canvas.line(Pen::Border, corner(from), corner(to));
    }
    for at in scene.cells() {
        if scene.is_void(at) {
            canvas.square(Pen::Block, centre(at), HALF);
        } else if scene.has_cages() && scene.puzzle.rooms[at].is_some() {
            cage(scene, canvas, at);
        }
    }
}

fn grid(scene: Scene, canvas: &mut Canvas) {
    let (rows, cols) = (scene.puzzle.rows, scene.puzzle.cols);
    let pen = |line: usize| match scene.form {
        Form::Regions => Pen::FaintGrid,
        _ if scene.has(&Part::Runs) && line.is_multiple_of(RULED) => Pen::Rule,
        _ => Pen::Grid,
    };
    (1..rows).for_each(|row| canvas.line(pen(row), corner((row, 0)), corner((row, cols))));
    (1..cols).for_each(|col| canvas.line(pen(col), corner((0, col)), corner((rows, col))));
    canvas.rectangle(Pen::Border, (0, 0), corner((rows, cols)));
}

/// The part of a cage's outline that runs through one cell.
fn cage(scene: Scene, canvas: &mut Canvas, at: Position) {
    use Direction::{Down, Left, Right, Up};
    let rooms = &scene.puzzle.rooms;
    let inside = |from, way| rooms.step(from, way).filter(|&next| rooms[next] == rooms[at]);
    for side in Direction::ALL.into_iter().filter(|&side| inside(at, side).is_none()) {
        let middle = toward(centre(at), side, HALF - INSET);
        let [from, to] = if side < Left { [Left, Right] } else { [Up, Down] }.map(|along| {
            // The outline turns around this cell, goes straight on, or turns away in the next one.
            let length = match inside(at, along).map(|next| inside(next, side)) {
                None => HALF - INSET,
                Some(None) => HALF,
                Some(Some(_)) => HALF + INSET,
            };
            toward(middle, along, length)
        });
        canvas.line(Pen::Cage, from, to);
    }
}
