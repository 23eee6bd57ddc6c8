//! Tests each kind against a plain checker of its rules, on small random puzzles.
//!
//! A model that is too strict still solves every published puzzle, so the checkers here share nothing
//! with the models: they read only the words of a puzzle and of an answer. Set `PUZZLES_ROUNDS` to try
//! more puzzles of each kind.

mod board;
mod fillings;
mod lines;
mod maker;
mod numbers;
mod objects;
mod regions;
mod shading;
mod trial;

macro_rules! tests {
    ($($family:ident: $($kind:ident)*;)*) => {
        const TESTED: &[&str] = &[$($(stringify!($kind),)*)*];
        $($(
            #[test]
            fn $kind() {
                trial::run(stringify!($kind), $family::$kind());
            }
        )*)*
    };
}

tests! {
    lines: castle_wall country_road geradeweg hashi masyu moon_or_sun numberlink shingoki
        simple_loop slitherlink yajilin;
    numbers: binairo hidoku jigsaw_sudoku kakuro kenken killer_sudoku nanro number_cross
        ripple_effect skyscrapers str8ts sudoku suguru;
    objects: akari battleships shakashaka slant snake star_battle tents thermometers yin_yang;
    regions: araf dominosa fillomino galaxies shikaku tatamibari;
    shading: aqre canal_view cave chocona creek heyawake hitori kakurasu kuromasu kurotto lits
        mosaic nonogram norinori nurikabe nurimisaki shimaguni;
}

#[test]
fn every_kind_has_a_test() {
    for kind in puzzles::KINDS {
        assert!(TESTED.contains(&kind.name), "{} has no checker", kind.name);
    }
}
