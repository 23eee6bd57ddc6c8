//! A player's marks for "nothing here", which a finished answer leaves out.

use super::canvas::{Canvas, HALF, centre, corner};
use super::pen::Pen;
use crate::clue::Position;
use crate::draw::scene::Scene;
use crate::form::Form;

/// A path from the middle of an edge.
const CROSS: &str = "m-3-3l6 6m0-6l-6 6";

pub(super) fn draw(scene: Scene, canvas: &mut Canvas) {
    for at in scene.cells().filter(|&at| scene.is_left_blank(at)) {
        canvas.square(Pen::BlankCell, centre(at), HALF);
        if scene.clue_in(at).is_none() {
            canvas.circle(Pen::AnswerFill, centre(at), 2);
        }
    }
    for (a, b, value) in scene.edges() {
        let middle = |end: fn(Position) -> (i32, i32)| {
            ((end(a).0 + end(b).0) / 2, (end(a).1 + end(b).1) / 2)
        };
        match (scene.form, value) {
            (Form::Regions, Some(1)) => canvas.line(Pen::BlankEdge, centre(a), centre(b)),
            (Form::Regions, _) | (_, None | Some(1..)) => {}
            (Form::Fence, _) => canvas.path(Pen::BlankEdge, middle(corner), CROSS),
            _ => canvas.path(Pen::BlankEdge, middle(centre), CROSS),
        }
    }
}
