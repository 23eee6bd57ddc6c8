//! Minesweeper: hints, clicks, and the exact chance of a mine in every cell.
//!
//! A [`Position`] is what a player sees. It knows no mines, and answers questions about them by
//! handing a model to [`constraints`]:
//!
//! ```
//! use minesweeper::{Limits, Outcome, Position};
//!
//! let position: Position = "3x2x2\nHHH\n121".parse()?;
//! let Outcome::Solved(chances) = position.chances(&Limits::none()) else { panic!() };
//! assert_eq!(Vec::from_iter(chances.mines()), [(0, 0), (0, 2)]);
//! assert_eq!(Vec::from_iter(chances.safe()), [(0, 1)]);
//! # Ok::<(), minesweeper::Error>(())
//! ```
//!
//! A [`Board`] is where the mines are, and a [`Game`] is a board with some cells opened:
//!
//! ```
//! use minesweeper::{Board, Game};
//!
//! let board: Board = "*..\n...".parse()?;
//! assert_eq!(board.hints()[(1, 1)], Some(1));
//!
//! let mut game = Game::new(&board);
//! game.click((0, 2))?;
//! assert_eq!(game.position().to_string(), "3x2x1\nH10\nH10");
//! # Ok::<(), minesweeper::Error>(())
//! ```
//!
//! | Question | Call |
//! | --- | --- |
//! | How many mines touch each cell? | [`Board::hints`], [`Board::neighbour_counts`] |
//! | What does a click open? | [`Game::click`] |
//! | Can one click win? | [`Size::one_click_board`] |
//! | Does any placement fit, and if not, why? | [`Position::consistency`] |
//! | How many fit? | [`Position::count`] |
//! | Which cells are safe, and how risky are the rest? | [`Position::chances`] |
//! | What forces this cell? | [`Position::why`] |
//! | Which cell should be opened? | [`Position::advice`] |
//! | Does logic clear this board, or the player win it? | [`Board::solve`], [`Board::autoplay`] |
//! | A new board? | [`Size::random_board`], [`Size::no_guess_board`] |
//!
//! A cell is `(row, col)`, counted from zero.

mod analysis;
mod board;
mod chances;
mod error;
mod explain;
mod game;
mod generate;
mod master;
mod outcome;
mod player;
mod position;
mod read;
mod referee;
mod size;
mod statement;

pub use board::Board;
pub use chances::Chances;
pub use constraints::{Count, Grid, Limit, Limits, Progress};
pub use error::Error;
pub use explain::{Clue, Consistency, Why};
pub use game::{Game, Square};
pub use generate::FirstClick;
pub use gridtext::Source;
pub use outcome::{Outcome, Stopped};
pub use player::{Advice, Reason};
pub use position::{Cell, Position};
pub use referee::{Clearing, Ending};
pub use size::Size;
