//! Reads any bytes as a game.

#![no_main]

use minesweeper::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz::round_trip(bytes, |source| Game::read(source).map_err(fuzz::placed), Game::to_string);
});
