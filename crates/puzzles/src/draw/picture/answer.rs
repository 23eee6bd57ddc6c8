//! What each form of answer, and each symbol, looks like.

use constraints::Direction;

use super::canvas::{CELL, Canvas, HALF, centre, corner, shift, toward};
use super::clues::RADIUS;
use super::pen::{Font, Pen};
use super::{DIGITS, DIGITS_WIDTH};
use crate::clue::{Mark, Position};
use crate::draw::scene::{Entry, Scene, side_between};
use crate::form::{Form, Symbol};

// Paths from the centre of a cell.
const STRIKE: &str = "m-14 12l28-24";
const TENT: &str = "m0-14l15 27h-10l-5-12l-5 12h-10z";
const STAR: &str = "m0-15l3.7 10.9h11.5l-9.2 7l3.4 11l-9.4-6.6l-9.4 6.6l3.4-11l-9.2-7h11.5z";
const GLOW: &str = "m0-13v-3m0 29v3m13-16h3m-29 0h-3m25-9l2-2m-2 20l2 2m-20-2l-2 2m2-20l-2-2";

pub(super) fn draw(scene: Scene, canvas: &mut Canvas) {
    for at in scene.cells() {
        match scene.entry(at) {
            Entry::Nothing => {}
            Entry::Undecided => canvas.square(Pen::UndecidedCell, centre(at), HALF),
            Entry::Symbol(shown) => symbol(scene, canvas, at, shown),
            Entry::Crossed => canvas.path(Pen::AnswerOutline, centre(at), STRIKE),
            Entry::Number(number) => {
                // It makes way for the clue in the corner.
                let (down, size) =
                    if scene.has_room_clues() { (4, DIGITS - 2) } else { (0, DIGITS) };
                let middle = shift(centre(at), 0, down);
                canvas.text(Font::Answer, middle, size, DIGITS_WIDTH, &number.to_string());
            }
        }
    }
    for (a, b) in scene.neighbours().filter(|&(a, b)| scene.sizes_differ(a, b)) {
        edge(Form::Regions, canvas, a, b, Some(0));
    }
    for (a, b, value) in scene.edges() {
        edge(scene.form, canvas, a, b, value);
    }
}

fn symbol(scene: Scene, canvas: &mut Canvas, at: Position, symbol: Symbol) {
    let middle = centre(at);
    match symbol {
        Symbol::Empty => {}
        // A thermometer is drawn with what fills it.
        Symbol::Shaded if scene.puzzle.mark(at) == Some(Mark::Thermometer) => {}
        Symbol::Shaded => canvas.square(Pen::Shading, middle, HALF),
        Symbol::Lamp => {
            canvas.circle(Pen::AnswerFill, middle, 9);
            canvas.path(Pen::AnswerOutline, middle, GLOW);
        }
        Symbol::Tent => canvas.path(Pen::AnswerFill, middle, TENT),
        Symbol::Star => canvas.path(Pen::AnswerFill, middle, STAR),
        Symbol::Ship => {
            let is_ship = |next| scene.entry(next) == Entry::Symbol(Symbol::Ship);
            let goes_on = |way: &Direction| scene.puzzle.rooms.step(at, *way).is_some_and(is_ship);
            let ways: Vec<_> = Direction::ALL.into_iter().filter(goes_on).collect();
            canvas.pipe(Pen::AnswerFill, middle, RADIUS, &ways);
        }
        Symbol::White => canvas.circle(Pen::AnswerOutline, middle, RADIUS),
        Symbol::Black => canvas.circle(Pen::AnswerFill, middle, RADIUS),
        Symbol::Slash => {
            canvas.line(Pen::AnswerLine, shift(middle, -HALF, HALF), shift(middle, HALF, -HALF));
        }
        Symbol::Backslash => canvas.line(Pen::AnswerLine, corner(at), shift(middle, HALF, HALF)),
        Symbol::Triangle { is_lower, is_right } => {
            let away = |is_far| if is_far { -CELL } else { CELL };
            let (right, down) = (away(is_right), away(is_lower));
            let tip = shift(middle, -right / 2, -down / 2);
            canvas.path(Pen::AnswerFill, tip, &format!("h{right}l{} {down}z", -right));
        }
    }
}

fn edge(form: Form, canvas: &mut Canvas, a: Position, b: Position, value: Option<i64>) {
    let (from, to, lines) = match form {
        Form::Fence => (corner(a), corner(b), value),
        Form::Regions => {
            let (from, to) = side_between(a, b);
            (corner(from), corner(to), value.map(|is_joined| 1 - is_joined))
        }
        _ => (centre(a), centre(b), value),
    };
    match lines {
        None => canvas.line(Pen::UndecidedEdge, from, to),
        Some(0) => {}
        Some(count) if form == Form::Bridges => {
            let aside = if a.0 == b.0 { Direction::Down } else { Direction::Right };
            for &gap in if count == 1 { &[0][..] } else { &[-4, 4] } {
                canvas.line(Pen::Bridge, toward(from, aside, gap), toward(to, aside, gap));
            }
        }
        Some(_) => canvas.line(Pen::AnswerLine, from, to),
    }
}
