//! Boards as pictures, and as text for a terminal.
//!
//! A [`Scene`](scene::Scene) says what there is to show, from a kind's layout, needs and form and
//! never from its name. `picture` and `terminal` each say how it looks.

mod page;
mod picture;
mod scene;
mod terminal;

pub use self::picture::{CELL, marks, svg_in_play};
