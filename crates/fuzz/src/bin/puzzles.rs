//! Any bytes, as each kind of puzzle. They are refused at a place in the text, or give a model that
//! the library takes; and saving them another way changes neither the place nor the answer.

#![no_main]

#[path = "../../../../examples"]
#[expect(dead_code, reason = "each has its `main`")]
mod kinds {
    pub mod hitori;
    pub mod kakurasu;
    pub mod kakuro;
    pub mod killer_sudoku;
    pub mod mosaic;
    pub mod number_cross;
    pub mod star_battle;
    pub mod tomography;
}

use common::Puzzle;
use constraints::{Limits, Model, Outcome, Uniqueness};
use gridtext::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::read("input", bytes) else { return };
    let sources = [fuzz::on_windows(&source), source];
    check::<kinds::hitori::Hitori>(&sources);
    check::<kinds::kakurasu::Kakurasu>(&sources);
    check::<kinds::kakuro::Kakuro>(&sources);
    check::<kinds::killer_sudoku::KillerSudoku>(&sources);
    check::<kinds::mosaic::Mosaic>(&sources);
    check::<kinds::number_cross::NumberCross>(&sources);
    check::<kinds::star_battle::StarBattle>(&sources);
    check::<kinds::tomography::Tomography>(&sources);
});

fn check<P: Puzzle>(sources: &[Source; 2]) {
    let [one, other] = sources.each_ref().map(|source| {
        let puzzle = common::read::<P>(source).map_err(|error| fuzz::place(&error, source));
        puzzle.map(|puzzle| solutions(&puzzle))
    });
    assert_eq!(one, other);
}

/// Up to two solutions, which must differ, unless the steps run out.
fn solutions(puzzle: &impl Puzzle) -> Option<Vec<String>> {
    let mut model = Model::new();
    let cells = puzzle.model(&mut model).unwrap();
    let found = match model.uniqueness(&cells, &Limits::none().with_steps(20_000)).unwrap() {
        Outcome::Solved(Uniqueness::Unique(only)) => vec![only],
        Outcome::Solved(Uniqueness::Several(one, other)) => vec![one, other],
        Outcome::Infeasible(_) => Vec::new(),
        Outcome::Stopped(_) => return None,
    };
    let grids = Vec::from_iter(found.iter().map(|solution| solution.grid(&cells).to_string()));
    assert!(grids.len() < 2 || grids[0] != grids[1]);
    Some(grids)
}
