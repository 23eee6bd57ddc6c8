//! Any bytes, as a list of addresses or of Sudoku on one line each. Every line is refused at a place,
//! or gives a puzzle that can be written as text, drawn and solved.

#![no_main]

use gridtext::Source;
use puzzles::Puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::read("input", bytes) else { return };
    let read = |source: &Source| {
        let all = Puzzle::read_all(None, source);
        Vec::from_iter(all.map(|it| it.map_err(|error| fuzz::place(&error, source))))
    };
    let all = read(&source);
    assert_eq!(all, read(&fuzz::on_windows(&source)));
    for puzzle in all.iter().flatten() {
        let text = Source::from_text(&puzzle.to_string()).unwrap();
        assert_eq!(Puzzle::read(puzzle.kind(), &text).as_ref(), Ok(puzzle));
        fuzz::catalogue::exercise(puzzle);
    }
});
