//! Discrete tomography: find a picture of 0s and 1s from the sums of its rows and columns. The
//! library sees that this is a flow, and solves it in polynomial time.
//!
//! Input: `ROWS COLS`, the column sums, then the row sums; `-` allows any.

use std::process::ExitCode;

use common::Example;
use puzzles::declare::{Form, Part, Rules};
use puzzles::{Kind, Puzzle};

pub(crate) static TOMOGRAPHY: Kind = Kind {
    name: "tomography",
    title: "Tomography",
    rules: "Shade some cells. A number beside a line counts its shaded cells.",
    layout: &[Part::Sums],
    needs: &[],
    form: Form::BITS,
    address: None,
    sample: include_str!("puzzles/tomography.txt"),
    maker: None,
    model,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let picture = rules.cells(0..=1);
    rules.line_sums(puzzle, &picture);
}

fn main() -> ExitCode {
    Example { kind: &TOMOGRAPHY, sample: TOMOGRAPHY.sample, max_side: 1000, prints_bits: false }
        .run()
}
