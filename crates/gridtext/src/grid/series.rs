//! Several grids in one text, as judges of programming contests write them.

use super::GridFormat;
use super::cells::marks;
use super::preamble::Size;
use crate::{Error, Span};

pub(super) fn read<T: Copy, U>(
    format: &GridFormat<T>,
    text: Span<'_>,
    mut keep: impl FnMut(Vec<Vec<T>>) -> U,
) -> Result<Vec<U>, Error> {
    let alphabet = &format.alphabet;
    let is_written =
        |line: &Span<'_>| marks(line.text()).next().is_some() && !alphabet.is_comment(line.text());
    let mut grids = Vec::new();
    // The text from the current grid on, and whether its size or a row of it has been seen.
    let (mut rest, mut begun) = (text, false);
    let mut lines = text.raw_lines().filter(is_written);
    while let Some(line) = lines.next() {
        let Some(size) = Size::parse(line) else {
            begun = begun || !alphabet.is_prose(line.text());
            continue;
        };
        let is_end = (size.rows, size.cols) == (0, 0);
        if begun {
            grids.push(keep(format.read(rest.before(line))?));
            rest = rest.starting_at(line);
        } else if is_end && let Some(stray) = rest.before(line).lines().find(is_written) {
            return Err(format.read(stray).err().unwrap_or_else(|| surplus(stray)));
        }
        if is_end {
            return lines.next().map_or(Ok(grids), |line| Err(surplus(line)));
        }
        begun = true;
    }
    grids.push(keep(format.read(rest)?));
    Ok(grids)
}

fn surplus(line: Span<'_>) -> Error {
    line.trim().error("this line belongs to no grid", "`0 0` ends the input, so it must come last")
}
