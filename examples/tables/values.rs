//! Reads all the numbers of a table with one decimal mark, and in one unit.

use constraints::Grid;
use gridtext::Error;
use itertools::Itertools;

use crate::number::{Decimal, Mark};
use crate::sheet::Field;

/// All numbers together stay below so many units, so no sum or difference of them overflows.
pub const MAX_UNITS: u128 = 1 << 124;

/// The numbers after each row's label, in a grid of this shape, and the places of their unit.
pub fn read(
    rows: &[Vec<Field>],
    [height, width]: [usize; 2],
    mark: Option<Mark>,
    separator: u8,
) -> Result<(Grid<Option<i128>>, u32), Error> {
    let filled = || {
        let places = (0..rows.len()).cartesian_product(0..width);
        let fields = places.filter_map(|(row, col)| Some(((row, col), *rows[row].get(col + 1)?)));
        fields.filter(|(_, field)| !field.is_blank())
    };
    let mark = mark.map_or_else(|| choose_mark(filled().map(|it| it.1), separator), Ok)?;
    let (mut cells, mut own_places) = (Grid::from_fn(height, width, |_, _| None), Vec::new());
    for (at, field) in filled() {
        let Some(Decimal { units, places }) = Decimal::parse(&field.text(), mark) else {
            if Decimal::is_well_formed(&field.text(), mark) {
                let help = "the limit is 37; use fewer decimals, or a larger unit";
                return Err(field.0.error("this has too many digits", help));
            }
            let example = if mark == Mark::Point { "1234.5" } else { "1234,5" };
            let help = format!("write a number such as {example}, or leave the cell blank");
            return Err(field.0.error("this is not a number", &help));
        };
        cells[at] = Some(units);
        own_places.push(places);
    }

    let (places, mut size) = (own_places.iter().copied().max().unwrap_or(0), 0);
    for ((at, field), own) in filled().zip(own_places.iter().copied()) {
        cells[at] = cells[at].and_then(|units| Decimal { units, places: own }.in_places(places));
        size += cells[at].map_or(MAX_UNITS, i128::unsigned_abs);
        if size >= MAX_UNITS {
            // One cell with many decimals, such as a formula's 5.55E-17, lengthens all the others.
            let finest = filled().zip(&own_places).find(|it| places > 0 && *it.1 == places);
            let culprit = finest.map_or(field, |((_, finest), _)| finest);
            let message = format!("with {places} decimal places, the table has over 37 digits");
            return Err(culprit.0.error(&message, "use fewer decimals, or a larger unit"));
        }
    }
    Ok((cells, places))
}

/// The mark of the first number that only one mark can read. If there is none, points between
/// commas and commas between semicolons are decimal marks, and anything else is in doubt.
fn choose_mark<'a>(fields: impl Iterator<Item = Field<'a>>, separator: u8) -> Result<Mark, Error> {
    let (usual, unusual): (_, &[char]) = match separator {
        b',' => (Mark::Point, &[',']),
        b';' => (Mark::Comma, &['.']),
        _ => (Mark::Point, &[',', '.']),
    };
    let mut doubtful = None;
    for field in fields.filter(|field| field.0.text().contains([',', '.'])) {
        match [Mark::Point, Mark::Comma].map(|mark| Decimal::parse(&field.text(), mark)) {
            [Some(_), None] => return Ok(Mark::Point),
            [None, Some(_)] => return Ok(Mark::Comma),
            [Some(_), Some(_)] if field.0.text().contains(unusual) => {
                _ = doubtful.get_or_insert(field)
            }
            _ => {}
        }
    }
    doubtful.map_or(Ok(usual), |field| {
        let help = "say which is the decimal mark, with `--decimal point` or `--decimal comma`";
        Err(field.0.error("this may have decimals or thousands", help))
    })
}
