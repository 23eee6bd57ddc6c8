//! Reads any bytes as a position.

#![no_main]

mod check;

use minesweeper::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::check(bytes, Position::read, Position::to_string);
});
