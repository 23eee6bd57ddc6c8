//! Reads all the numbers of a table with one decimal mark, and in one unit.

use constraints::Grid;
use gridtext::Error;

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
    let field =
        |row: usize, col: usize| rows.get(row)?.get(col + 1).copied().filter(|it| !it.is_blank());
    let fields = Grid::from_fn(height, width, field);
    let filled = || fields.iter().flatten().copied();
    let mark = mark.map_or_else(|| choose_mark(filled(), separator), Ok)?;
    let parse = |field: Field| {
        Decimal::parse(&field.text(), mark).ok_or_else(|| {
            let example = if mark == Mark::Point { "1234.5" } else { "1234,5" };
            let help = format!(
                "write a number such as {example}, of up to 37 digits, or leave the cell blank"
            );
            field.0.error("this is not a number", &help)
        })
    };
    let numbers: Vec<_> = filled().map(parse).collect::<Result<_, _>>()?;

    let places = numbers.iter().map(|number| number.places).max().unwrap_or(0);
    let mut size = 0;
    let scale = |(field, number): (Field, Decimal)| {
        let units = number.in_places(places).filter(|units| {
            size += units.unsigned_abs();
            size < MAX_UNITS
        });
        units.ok_or_else(|| {
            let message = format!(
                "with {places} decimal places, the numbers up to here add up to over 37 digits"
            );
            field.0.error(&message, "use fewer decimals, or a larger unit")
        })
    };
    let mut units = filled().zip(numbers).map(scale).collect::<Result<Vec<_>, _>>()?.into_iter();
    Ok((fields.map(|field| field.and_then(|_| units.next())), places))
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
