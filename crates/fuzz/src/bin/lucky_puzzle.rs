//! Reads any bytes as a puzzle.

#![no_main]

use luckygrid::{Error, Puzzle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |source: &_| match Puzzle::read(source) {
        Ok(value) => Ok(value),
        Err(Error::Text(error)) => Err(error),
        Err(error) => panic!("an error without a place: {error}"),
    };
    fuzz::round_trip(bytes, read, Puzzle::to_string);
});
