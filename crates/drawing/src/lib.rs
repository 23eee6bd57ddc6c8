//! What the SVG pictures of LuckyGrid and Minesweeper have in common. Lengths are in pixels.
//!
//! It serves this project's own commands and its page, and no promise of stability covers it.

use svg::Document;
use svg::node::element::{Rectangle, Text, Title};

/// The longest side of a grid that is drawn.
pub const MAX_DRAWN: usize = 200;
/// The side of a cell.
pub const CELL: usize = 32;
/// The height of a line of the caption.
pub const LINE: usize = 22;
/// A generous width for a character of the caption.
pub const CHARACTER: usize = 8;
/// The colour of the lines between cells.
pub const RULE: &str = "#9aa5b1";

/// A white page, with the title that browsers and screen readers give it.
pub fn page(title: &str, width: usize, height: usize) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "sans-serif")
        .set("font-size", 14)
        .set("fill", "#1f2933")
        .add(Title::new(title))
        .add(rectangle(0, 0, width, height).set("fill", "white"))
}

/// Text on the baseline `y`.
pub fn text(content: impl ToString, x: usize, y: usize) -> Text {
    Text::new(content.to_string()).set("x", x).set("y", y)
}

/// A rectangle, from its top left corner.
pub fn rectangle(x: usize, y: usize, width: usize, height: usize) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height)
}
