//! Making new puzzles.
//!
//! A kind's [`maker`] starts a [`draft`]: a board, an answer on it, and every clue that is true of that
//! answer. The [`order`] then varies the draft wherever reasoning leaves it open, until nothing is, and
//! [`thin`]s its clues. The other files are the ways in which kinds lay out and vary a board.

mod draft;
mod islands;
mod loops;
mod maker;
mod order;
mod rooms;
mod thin;
mod walls;

pub(crate) use self::draft::Draft;
pub use self::maker::Maker;
pub use self::order::{NotMade, Order};
