//! Any bytes, as the text of each kind of puzzle. They are refused at a place in the text, or give a
//! puzzle that reads back as it prints, and that can be drawn and solved.

#![no_main]

use puzzles::{KINDS, Puzzle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for &kind in KINDS {
        let read = |source: &_| Puzzle::read(kind, source);
        fuzz::round_trip(bytes, read, |puzzle| {
            fuzz::catalogue::exercise(puzzle);
            puzzle.to_string()
        });
    }
});
