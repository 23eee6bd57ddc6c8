//! Splits CSV into fields that know their place.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};
use gridtext::{Error, Span};
use itertools::Itertools;

use crate::number::{Decimal, Mark};

/// In the order of preference: a comma is the likeliest to be there for another reason.
const SEPARATORS: [u8; 4] = *b"\t;|,";

/// The separator is judged by so many characters.
const GLANCE: usize = 1 << 17;

const MAX_FIELDS: usize = 1 << 24;

/// A field as it was written, trimmed.
#[derive(Clone, Copy)]
pub struct Field<'a>(pub Span<'a>);

/// The rows that are not empty. Each ends with its last field, even if that is blank.
pub struct Sheet<'a> {
    pub rows: Vec<Vec<Field<'a>>>,
    pub separator: u8,
    /// Whether the first row lacked a field above the labels, and was given a blank one.
    pub is_shifted: bool,
}

impl<'a> Sheet<'a> {
    pub fn read(all: Span<'a>) -> Result<Self, Error> {
        let (separator, text) = declared(all).unwrap_or_else(|| (guess(all), all));
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        for (count, (field, ends_row)) in fields(text, separator).enumerate() {
            let raw = field.0.text();
            if count == MAX_FIELDS {
                return Err(field
                    .0
                    .error("the table is too large", "the limit is 16,777,216 fields"));
            } else if raw.starts_with('"')
                && raw.contains(['\n', '\r'])
                && field.unquoted().is_none()
            {
                return Err(field.0.error("this quote is not closed", "end the field with `\"`"));
            }
            row.push(field);
            if ends_row && row.iter().any(|field| !field.is_blank()) {
                let next = Vec::with_capacity(row.len());
                rows.push(std::mem::replace(&mut row, next));
            } else if ends_row {
                row.clear();
            }
        }
        let is_shifted = is_from_r(&rows);
        if is_shifted {
            let corner = Field(rows[0][0].0.slice(0..0));
            rows[0].insert(0, corner);
        }
        Ok(Self { rows, separator, is_shifted })
    }
}

impl<'a> Field<'a> {
    /// What the field says, without its quotes.
    pub fn text(self) -> Cow<'a, str> {
        match self.unquoted() {
            Some(inner) if inner.contains('"') => inner.replace("\"\"", "\"").into(),
            inner => inner.unwrap_or(self.0.text()).into(),
        }
    }

    pub fn is_blank(self) -> bool {
        self.unquoted().unwrap_or(self.0.text()).is_empty()
    }

    /// Whether it is a number with either decimal mark.
    pub fn is_number(self) -> bool {
        [Mark::Point, Mark::Comma].iter().any(|&mark| Decimal::parse(&self.text(), mark).is_some())
    }

    fn unquoted(self) -> Option<&'a str> {
        let inner = self.0.text().strip_prefix('"')?.strip_suffix('"')?;
        inner.split("\"\"").all(|part| !part.contains('"')).then(|| inner.trim())
    }
}

/// Whether this is as R's `write.table` leaves it: a header one field short of every row, and quotes
/// around the labels alone. Without those, a forgotten label or a decimal comma would look the same.
fn is_from_r(rows: &[Vec<Field>]) -> bool {
    let [header, body @ ..] = rows else { return false };
    let is_label = |field: &Field| field.unquoted().is_some_and(|text| !text.is_empty());
    let fits = |row: &Vec<Field>| {
        row.len() == header.len() + 1 && is_label(&row[0]) && !row[1..].iter().any(is_label)
    };
    let is_full = |row: &Vec<Field>| !row[header.len()].is_blank();
    header.len() > 1
        && header.iter().all(is_label)
        && body.iter().all(fits)
        && body.iter().any(is_full)
}

/// The separator that a first line such as `sep=;` names, and the text below that line.
fn declared(all: Span<'_>) -> Option<(u8, Span<'_>)> {
    let end = all.text().find(['\n', '\r'])?;
    let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] =
        *all.text()[..end].trim_matches('"').as_bytes()
    else {
        return None;
    };
    Some((separator, all.slice(end..all.text().len())))
}

/// The separator that leaves the most numbers and blanks after the first column.
fn guess(all: Span) -> u8 {
    let end = all.text().char_indices().nth(GLANCE).map_or(all.text().len(), |it| it.0);
    let text = all.slice(0..end);
    let score = |separator: u8| {
        let rivals =
            SEPARATORS.into_iter().take_while(|&it| it != separator).map(char::from).collect_vec();
        // A label that holds a likelier separator was probably split in the wrong place.
        let is_sound =
            |label: Field| label.unquoted().is_some() || !label.0.text().contains(&*rivals);
        let (mut has_sound_label, mut values, mut splits) = (None, 0, false);
        for (field, ends_row) in fields(text, separator) {
            values += usize::from(
                has_sound_label == Some(true) && (field.is_blank() || field.is_number()),
            );
            has_sound_label =
                (!ends_row).then(|| has_sound_label.unwrap_or_else(|| is_sound(field)));
            splits |= !ends_row;
        }
        (values, splits)
    };
    SEPARATORS.into_iter().rev().max_by_key(|&separator| score(separator)).unwrap_or(b',')
}

/// Each field, and whether it ends its row.
fn fields(text: Span<'_>, separator: u8) -> impl Iterator<Item = (Field<'_>, bool)> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (bytes, mut read, mut unused) = (text.text().as_bytes(), 0, [0; 256]);
    let mut starts_row = true;
    std::iter::from_fn(move || {
        read += before_quote(&bytes[read..], separator, starts_row).unwrap_or(0);
        let start = read;
        loop {
            let (result, more, _) = reader.read_field(&bytes[read..], &mut unused);
            read += more;
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    let field = text.slice(start..read - usize::from(!record_end));
                    starts_row = record_end;
                    return Some((Field(field.trim()), record_end));
                }
            }
        }
    })
}

/// The length of the space before a field's opening quote, which the reader would take for text.
/// Another quote must follow on the line, so that a stray one joins no rows.
fn before_quote(rest: &[u8], separator: u8, starts_row: bool) -> Option<usize> {
    let start = rest.iter().position(|byte| !(starts_row && b"\r\n".contains(byte)))?;
    let is_space = |byte: &&u8| b" \t".contains(byte) && **byte != separator;
    let quote = start + rest[start..].iter().take_while(is_space).count();
    let next = rest[quote..].strip_prefix(b"\"")?.iter().find(|byte| b"\"\r\n".contains(byte))?;
    (*next == b'"').then_some(quote)
}
