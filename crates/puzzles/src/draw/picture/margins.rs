//! The numbers beside the board, and the settings below it.

use constraints::Direction;

use super::DIGITS_WIDTH;
use super::canvas::{CELL, Canvas, HALF, Point, across, corner, shift, toward, width_of};
use super::pen::{Font, Pen};
use crate::draw::scene::Scene;

/// The size of a number beside the board, and of the print below it.
const SIZE: i32 = 19;
const CAPTION: i32 = 16;

/// The size of what a line is worth, which must not be taken for a clue.
const WEIGHT: i32 = 12;

/// The height of a line of any of these.
const LEADING: i32 = 24;

/// The space between the board and what is beside it.
const GAP: i32 = 4;

/// The length of one cell of a ship in the fleet.
const BERTH: i32 = 14;

pub(super) fn draw(scene: Scene, canvas: &mut Canvas) {
    for side in Direction::ALL {
        let size = if scene.has_weights(side) { WEIGHT } else { SIZE };
        for (line, words) in scene.margin(side).iter().enumerate() {
            let mut near = foot(scene, side, line);
            for word in words.iter().rev() {
                let depth = depth(side, word);
                let width = if side < Direction::Left { DIGITS_WIDTH } else { depth };
                canvas.text(Font::Clue, toward(near, side, depth / 2), size, width, word);
                near = toward(near, side, depth);
                canvas.include(near);
            }
        }
    }
    fleet(scene, canvas);
    for caption in scene.captions() {
        let (start, width) = ((0, canvas.bottom() + LEADING - GAP), width_of(&caption, CAPTION));
        canvas.text(Font::Note, start, CAPTION, width, &caption);
        canvas.include(shift(start, width, GAP));
    }
}

/// Two opposite corners of the margin beside a line, unless the board has no such line.
pub(super) fn bounds(scene: Scene, side: Direction, line: usize) -> Option<(Point, Point)> {
    let numbers = scene.puzzle.beside(side).get(line)?;
    let depth: i32 = numbers.iter().map(|number| depth(side, &number.to_string())).sum();
    let along = across(side);
    let near = foot(scene, side, line);
    let far = toward(near, side, depth.max(HALF));
    Some((toward(near, along, GAP / 2 - HALF), toward(far, along, HALF - GAP / 2)))
}

/// Where the margin beside a line starts.
fn foot(scene: Scene, side: Direction, line: usize) -> Point {
    let (width, height) = corner((scene.puzzle.rows, scene.puzzle.cols));
    let middle = line as i32 * CELL + HALF;
    match side {
        Direction::Up => (middle, -GAP),
        Direction::Down => (middle, height + GAP),
        Direction::Left => (-GAP, middle),
        Direction::Right => (width + GAP, middle),
    }
}

/// How much of a margin one number takes, away from the board.
fn depth(side: Direction, word: &str) -> i32 {
    if side < Direction::Left { LEADING } else { width_of(word, SIZE) + 12 }
}

/// A ship of each length with its count, in as many lines as the board's width calls for.
fn fleet(scene: Scene, canvas: &mut Canvas) {
    let (mut x, mut y) = (0, canvas.bottom() + LEADING - GAP);
    for (length, count) in scene.fleet() {
        let (hull, text) = (length as i32 * BERTH, format!("×{count}"));
        let width = hull + GAP + width_of(&text, CAPTION);
        if x > 0 && x + width > scene.puzzle.cols as i32 * CELL {
            (x, y) = (0, y + LEADING);
        }
        for part in 0..length as i32 {
            let middle = (x + part * BERTH + BERTH / 2, y);
            let radius = BERTH / 2 - 1;
            canvas.circle(Pen::Solid, middle, radius);
            for (is_joined, end) in [(part > 0, -radius), (part + 1 < length as i32, radius)] {
                if is_joined {
                    canvas.rectangle(
                        Pen::Solid,
                        shift(middle, 0, -radius),
                        shift(middle, end, radius),
                    );
                }
            }
        }
        canvas.text(Font::Note, (x + hull + GAP, y), CAPTION, width, &text);
        canvas.include((x + width, y + GAP));
        x += width + BERTH;
    }
}
