//! The characters of an address, with percent escapes undone, and the place of each.

use gridtext::{Error, Span};

/// No name, flag or size is as long as this, so no more of a field is kept.
const LONGEST_FIELD: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    span: Span<'a>,
    /// How many bytes have been read.
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Starts on an address, without any angle brackets around it.
    pub(super) fn new(address: Span<'a>) -> Self {
        let span = address.trim();
        let inner = span.text().strip_prefix('<').and_then(|it| it.strip_suffix('>'));
        Self { span: inner.map_or(span, |it| span.slice(1..1 + it.len())), at: 0 }
    }

    /// What has been read since the cursor was `start`.
    pub(super) fn since(self, start: Self) -> Span<'a> {
        self.span.slice(start.at..self.at)
    }

    /// What has not been read yet.
    pub(super) fn rest(self) -> Span<'a> {
        self.span.slice(self.at..self.span.text().len())
    }

    /// Whether nothing is left, or only a slash.
    pub(super) fn is_at_end(mut self) -> bool {
        self.eat('/');
        self.advance().is_none()
    }

    pub(super) fn advance(&mut self) -> Option<char> {
        let rest = self.rest().text();
        let escape = rest.strip_prefix('%').and_then(|it| it.get(..2));
        let escape = escape.filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let (character, length) = match escape.and_then(|it| u8::from_str_radix(it, 16).ok()) {
            Some(byte) if byte.is_ascii() => (byte.into(), 3),
            _ => rest.chars().next().map(|it| (it, it.len_utf8()))?,
        };
        self.at += length;
        Some(character)
    }

    /// Reads the next character if it has a meaning, and gives that.
    pub(super) fn maybe<T>(&mut self, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        ahead.advance().and_then(meaning).inspect(|_| *self = ahead)
    }

    /// Reads the next character if it is this one.
    pub(super) fn eat(&mut self, wanted: char) -> bool {
        self.maybe(|it| (it == wanted).then_some(())).is_some()
    }

    /// Reads the next character, which must have a meaning.
    pub(super) fn take<T>(
        &mut self,
        expected: &str,
        meaning: impl FnOnce(char) -> Option<T>,
    ) -> Result<T, Error> {
        self.maybe(meaning).ok_or_else(|| self.unexpected(expected))
    }

    /// Reads a number of exactly `count` digits, which is at most five.
    pub(super) fn digits(&mut self, count: usize, radix: u32) -> Result<u32, Error> {
        (0..count).try_fold(0, |number, _| {
            let next = self.maybe(|it| digit_value(it, radix)).ok_or_else(|| {
                self.unexpected(&format!("a character from `0` to `{}`", digit(radix - 1)))
            })?;
            Ok(number * radix + next)
        })
    }

    /// Reads up to the next slash or the end, and past that slash.
    pub(super) fn field(&mut self, expected: &str) -> Result<(String, Span<'a>), Error> {
        let (start, mut field) = (*self, String::new());
        while let Some(character) = self.maybe(|it| (it != '/').then_some(it)) {
            if field.len() >= LONGEST_FIELD {
                return Err(self
                    .since(start)
                    .error("this is too long", &format!("expected {expected}")));
            }
            field.push(character);
        }
        if field.is_empty() {
            return Err(self.unexpected(expected));
        }
        let span = self.since(start);
        self.eat('/');
        Ok((field, span))
    }

    /// Reads a field that is a decimal number from `least` to `most`.
    pub(super) fn decimal(&mut self, what: &str, least: i64, most: i64) -> Result<i64, Error> {
        let expected = format!("{what}, from {least} to {most}");
        let (field, span) = self.field(&expected)?;
        let message = match field.parse() {
            _ if !field.bytes().all(|it| it.is_ascii_digit()) => "this cannot be read",
            Ok(number) if (least..=most).contains(&number) => return Ok(number),
            _ => "this is out of range",
        };
        Err(span.error(message, &format!("expected {expected}")))
    }

    /// An error about the next character, or about the lack of one.
    pub(super) fn unexpected(self, expected: &str) -> Error {
        if self.is_at_end() {
            let help = format!("expected {expected}");
            return self.since(self).error("the address is cut off", &help);
        }
        let mut ahead = self;
        ahead.advance();
        ahead.since(self).error("this cannot be read", &format!("expected {expected}"))
    }
}

/// The character for a value below 36.
pub(super) fn digit(value: u32) -> char {
    char::from_digit(value, 36).expect("a digit is less than 36")
}

/// A number as exactly `count` digits.
pub(super) fn digits(number: u32, count: u32, radix: u32) -> String {
    (0..count).rev().map(|place| digit(number / radix.pow(place) % radix)).collect()
}

/// The value of a digit. Capitals are none, since the site gives them other meanings.
pub(super) fn digit_value(character: char, radix: u32) -> Option<u32> {
    character.to_digit(radix).filter(|_| !character.is_ascii_uppercase())
}
