//! Splits CSV into fields that know their place.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};
use gridtext::{Error, Span};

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
        Ok(Self { rows, separator })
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

    /// Whether it has digits, and nothing that no way of writing numbers has.
    pub fn looks_numeric(self) -> bool {
        let text = self.text();
        text.contains(|it: char| it.is_ascii_digit())
            && !text.contains(|it: char| {
                it.is_alphabetic() && !"eE".contains(it) || "\t;|".contains(it)
            })
    }

    fn unquoted(self) -> Option<&'a str> {
        let inner = self.0.text().strip_prefix('"')?.strip_suffix('"')?;
        inner.split("\"\"").all(|part| !part.contains('"')).then(|| inner.trim())
    }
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
        let mut is_first = true;
        let values = fields(text, separator).filter(|&(field, ends_row)| {
            !std::mem::replace(&mut is_first, ends_row)
                && (field.is_blank() || field.looks_numeric())
        });
        values.count()
    };
    SEPARATORS.into_iter().rev().max_by_key(|&separator| score(separator)).unwrap_or(b',')
}

/// Each field, and whether it ends its row.
fn fields(text: Span<'_>, separator: u8) -> impl Iterator<Item = (Field<'_>, bool)> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (bytes, mut read, mut unused) = (text.text().as_bytes(), 0, [0; 256]);
    std::iter::from_fn(move || {
        let start = read;
        loop {
            let (result, more, _) = reader.read_field(&bytes[read..], &mut unused);
            read += more;
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    let field = text.slice(start..read - usize::from(!record_end));
                    return Some((Field(field.trim()), record_end));
                }
            }
        }
    })
}
