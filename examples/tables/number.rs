//! Decimals, read and written exactly.

use std::fmt;

use clap::ValueEnum;

/// What may stand between thousands, whatever the decimal mark.
const SPACERS: [char; 6] = [' ', '\u{A0}', '\u{202F}', '\u{2009}', '\'', '’'];

/// The most places after the decimal mark, which is as many as 128 bits can scale by.
const MAX_PLACES: u32 = 38;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Mark {
    /// As in 1,234.5
    Point,
    /// As in 1.234,5
    Comma,
}

/// So many `units`, each a 1 in the last of so many decimal `places`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    pub units: i128,
    pub places: u32,
}

impl Decimal {
    /// Reads a number with a sign, thousands, decimals and an exponent, or any of them.
    pub fn parse(text: &str, mark: Mark) -> Option<Self> {
        let (point, spacer) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
        if let Some(plain) = Self::plain(text.as_bytes(), point as u8) {
            return Some(plain);
        }
        let sign = if text.starts_with(['-', '−']) { -1 } else { 1 };
        let text = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));

        let groups = whole.split(|it| it == spacer || SPACERS.contains(&it));
        let (first, mut later) = (groups.clone().next()?, groups.clone().skip(1));
        let may_lead = (1..=3).contains(&first.len()) && !first.starts_with('0');
        if whole.is_empty() && fraction.is_empty() || !later.all(|it| may_lead && it.len() == 3) {
            return None;
        }
        let fraction = fraction.trim_end_matches('0');
        let units = groups
            .flat_map(str::chars)
            .chain(fraction.chars())
            .try_fold(0i128, |units, digit| {
                units.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
            })?;
        let places = fraction.len() as i64 - i64::from(exponent.parse::<i16>().ok()?);
        let places = if units == 0 { 0 } else { places };
        let units = Self { units: sign * units, places: 0 }.in_places((-places).max(0) as u32)?;
        let places = u32::try_from(places.max(0)).ok().filter(|&places| places <= MAX_PLACES)?;
        Some(Self { units, places })
    }

    /// Whether this is written as a number, however many digits that has.
    pub fn is_well_formed(text: &str, mark: Mark) -> bool {
        Self::parse(&text.replace(|it: char| it.is_ascii_digit(), "0"), mark).is_some()
    }

    /// The quick way with the usual: a few digits, and perhaps a mark.
    fn plain(text: &[u8], point: u8) -> Option<Self> {
        let (mut units, mut places) = (0u64, None);
        for (index, &byte) in text.iter().enumerate() {
            match byte {
                b'0'..=b'9' if index < 19 => units = 10 * units + u64::from(byte - b'0'),
                _ if byte == point && places.is_none() => places = Some(text.len() - 1 - index),
                _ => return None,
            }
        }
        let mut places = places.unwrap_or(0) as u32;
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        text.iter().any(u8::is_ascii_digit).then_some(Self { units: units.into(), places })
    }

    /// The units that it has with this many places, which are no fewer than its own.
    pub fn in_places(self, places: u32) -> Option<i128> {
        match places - self.places {
            0 => Some(self.units),
            more => self.units.checked_mul(10i128.checked_pow(more)?),
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Ok(whole), 0) = (i64::try_from(self.units), self.places) {
            return whole.fmt(f);
        }
        let places = self.places as usize;
        let digits = format!("{:01$}", self.units.unsigned_abs(), places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let (sign, fraction) =
            (if self.units < 0 { "-" } else { "" }, fraction.trim_end_matches('0'));
        write!(f, "{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." })
    }
}

/// Reads the argument of `--base`. With a point it is a decimal.
pub fn base(text: &str) -> Result<Decimal, &'static str> {
    match [Mark::Point, Mark::Comma].map(|mark| Decimal::parse(text, mark)) {
        [Some(_), Some(_)] if text.contains(',') => {
            Err("write it without a comma, as 1000 or 1.25")
        }
        [Some(base), _] | [_, Some(base)] if base.units > 0 => Ok(base),
        [None, None] if Decimal::is_well_formed(text, Mark::Point) => {
            Err("it has too many digits; the limit is 37")
        }
        _ => Err("expected a number above 0, such as 5 or 0.1"),
    }
}
