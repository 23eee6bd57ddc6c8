//! Reads any bytes as a position.

#![no_main]

use minesweeper::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz::round_trip(
        bytes,
        |source| Position::read(source).map_err(fuzz::placed),
        Position::to_string,
    );
});
