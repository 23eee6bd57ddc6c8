//! `puzzles convert`.

use cli::{Failure, Status, Watch, print};
use puzzles::Puzzle;

use crate::args::{Convert, Output};
use crate::input::{Found, for_each};
use crate::report::draw;

pub fn run(Convert { puzzles, to, svg }: &Convert) -> Result<Status, Failure> {
    for_each(
        puzzles,
        ("--svg", svg.as_deref()),
        &Watch::start(None),
        |Found { puzzle, source, name, has_company }| {
            let other_form =
                || if Puzzle::holds_addresses(source) { Output::Text } else { Output::Address };
            let gap = if has_company { "\n" } else { "" };
            let printed = match to.or_else(|| svg.is_none().then(other_form)) {
                Some(Output::Text) => print(format_args!("{puzzle}{gap}")),
                Some(Output::Board) => print(format_args!("{}{gap}", puzzle.drawing(None))),
                Some(Output::Address) => match puzzle.address() {
                    Ok(address) => print(address),
                    Err(why) => return Ok(Failure::Other(format!("{name}: {why}")).report()),
                },
                None => Ok(()),
            };
            draw(svg.as_deref(), &puzzle, None, &[])?;
            printed.map(|()| Status::Answered)
        },
    )
}
