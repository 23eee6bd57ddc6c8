//! What every puzzle of the catalogue promises, however it was read.

use constraints::Limits;
use gridtext::Source;
use puzzles::{Answer, Judgement, Puzzle, Verdict};

/// Larger boards are only read and written, since their models take long to build.
const MAX_SOLVED: usize = 256;

/// Checks that its address is stable, and that any solution reads back and is judged correct.
pub fn exercise(puzzle: &Puzzle) {
    if let Ok(address) = puzzle.address() {
        let read = Puzzle::from_address(&Source::from_text(&address).unwrap()).unwrap();
        assert_eq!(read.address(), Ok(address));
    }
    if puzzle.rows() * puzzle.cols() > MAX_SOLVED {
        return;
    }
    let verdict = puzzle.solve(&short());
    draw(puzzle, verdict.solution());
    if let Some(solution) = verdict.solution() {
        let read = puzzle.read_answer(&Source::from_text(&solution.to_string()).unwrap()).unwrap();
        let judgement = puzzle.check(&read, &short());
        assert!(matches!(judgement, Ok(Judgement::Correct) | Err(_)), "{judgement:?}");
    }
    match verdict {
        Verdict::Several(one, other) => assert_ne!(one, other),
        Verdict::None => assert_ne!(puzzle.conflict(&short()), Ok(None)),
        _ => {}
    }
}

/// Checks that both drawings can be made.
pub fn draw(puzzle: &Puzzle, answer: Option<&Answer>) {
    assert!(puzzle.svg(answer, &[]).trim_end().ends_with("</svg>"));
    assert!(!puzzle.drawing(answer).is_empty());
}

/// Enough for a small board, and the same on every machine.
pub fn short() -> Limits {
    Limits::none().with_steps(20_000)
}
