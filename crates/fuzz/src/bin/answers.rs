//! Any bytes, as an answer to the sample of each kind. They are refused at a place in the text, or
//! give an answer that can be drawn and judged, and that is correct only if it is the solution.

#![no_main]

use std::sync::LazyLock;

use constraints::Limits;
use gridtext::Source;
use puzzles::{Answer, Hint, Judgement, KINDS, Puzzle};

static SAMPLES: LazyLock<Vec<(Puzzle, Answer)>> = LazyLock::new(|| {
    let solved = |puzzle: Puzzle| {
        let solution = puzzle.solve(&Limits::none()).solution().unwrap().clone();
        (puzzle, solution)
    };
    KINDS.iter().map(|kind| solved(kind.sample())).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::read("input", bytes) else { return };
    let saved = fuzz::on_windows(&source);
    for (puzzle, solution) in &*SAMPLES {
        let read =
            |source: &Source| puzzle.read_answer(source).map_err(|it| fuzz::place(&it, source));
        let reading = read(&source);
        assert_eq!(reading, read(&saved));
        let Ok(answer) = reading else { continue };
        fuzz::catalogue::draw(puzzle, Some(&answer));
        if let Ok(Hint::Next(_, after)) = puzzle.hint(Some(&answer), &fuzz::catalogue::short()) {
            assert_eq!(after.shared_with(solution).edges(), after.edges());
            assert!(read(&Source::from_text(&format!("{after:#}")).unwrap()).is_ok());
        }
        if let Ok(judgement) = puzzle.check(&answer, &fuzz::catalogue::short()) {
            assert!(judgement != Judgement::Correct || answer.words() == solution.words());
            assert!(judgement == Judgement::Correct || answer != *solution);
        }
    }
});
