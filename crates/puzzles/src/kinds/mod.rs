//! The kinds of puzzle, one to a file.

use crate::kind::Kind;

/// What the kinds are written with.
mod prelude {
    pub(super) use std::collections::{BTreeMap, BTreeSet};

    pub(super) use constraints::{Condition, Direction, Edges, Graph, Grid, Shape, Values, Var};
    pub(super) use itertools::Itertools;

    pub(super) use crate::address::{Address, Codec};
    pub(super) use crate::clue::{Clue, Mark, Position};
    pub(super) use crate::form::{Form, Symbol};
    pub(super) use crate::generate::{Draft, Maker};
    pub(super) use crate::kind::{AREA, Kind, MAX_SIDE, NUMBER, NUMBER_OR_NOT, Need, Part};
    pub(super) use crate::label::Place;
    pub(super) use crate::parts::*;
    pub(super) use crate::puzzle::{Puzzle, Room};
    pub(super) use crate::rules::{Note, Rules};
}

mod akari;
mod aqre;
mod araf;
mod battleships;
mod binairo;
mod canal_view;
mod castle_wall;
mod cave;
mod chocona;
mod country_road;
mod creek;
mod dominosa;
mod fillomino;
mod galaxies;
mod geradeweg;
mod hashi;
mod heyawake;
mod hidoku;
mod hitori;
mod jigsaw_sudoku;
mod kakurasu;
mod kakuro;
mod kenken;
mod killer_sudoku;
mod kuromasu;
mod kurotto;
mod lits;
mod masyu;
mod moon_or_sun;
mod mosaic;
mod nanro;
mod nonogram;
mod norinori;
mod number_cross;
mod numberlink;
mod nurikabe;
mod nurimisaki;
mod ripple_effect;
mod shakashaka;
mod shikaku;
mod shimaguni;
mod shingoki;
mod simple_loop;
mod skyscrapers;
mod slant;
mod slitherlink;
mod snake;
mod star_battle;
mod str8ts;
mod sudoku;
mod suguru;
mod tatamibari;
mod tents;
mod thermometers;
mod yajilin;
mod yin_yang;

/// Every kind of puzzle, by name.
pub static KINDS: &[&Kind] = &[
    &akari::KIND,
    &aqre::KIND,
    &araf::KIND,
    &battleships::KIND,
    &binairo::KIND,
    &canal_view::KIND,
    &castle_wall::KIND,
    &cave::KIND,
    &chocona::KIND,
    &country_road::KIND,
    &creek::KIND,
    &dominosa::KIND,
    &fillomino::KIND,
    &galaxies::KIND,
    &geradeweg::KIND,
    &hashi::KIND,
    &heyawake::KIND,
    &hidoku::KIND,
    &hitori::KIND,
    &jigsaw_sudoku::KIND,
    &kakurasu::KIND,
    &kakuro::KIND,
    &kenken::KIND,
    &killer_sudoku::KIND,
    &kuromasu::KIND,
    &kurotto::KIND,
    &lits::KIND,
    &masyu::KIND,
    &moon_or_sun::KIND,
    &mosaic::KIND,
    &nanro::KIND,
    &nonogram::KIND,
    &norinori::KIND,
    &number_cross::KIND,
    &numberlink::KIND,
    &nurikabe::KIND,
    &nurimisaki::KIND,
    &ripple_effect::KIND,
    &shakashaka::KIND,
    &shikaku::KIND,
    &shimaguni::KIND,
    &shingoki::KIND,
    &simple_loop::KIND,
    &skyscrapers::KIND,
    &slant::KIND,
    &slitherlink::KIND,
    &snake::KIND,
    &star_battle::KIND,
    &str8ts::KIND,
    &sudoku::KIND,
    &suguru::KIND,
    &tatamibari::KIND,
    &tents::KIND,
    &thermometers::KIND,
    &yajilin::KIND,
    &yin_yang::KIND,
];
