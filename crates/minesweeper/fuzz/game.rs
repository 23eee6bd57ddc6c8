//! Reads any bytes as a game.

#![no_main]

mod check;

use minesweeper::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::check(bytes, Game::read, Game::to_string);
});
