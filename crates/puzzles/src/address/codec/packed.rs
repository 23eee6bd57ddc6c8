//! A sequence of small values, several to a character, the first as the most significant.

use gridtext::{Error, Span};
use itertools::Itertools;

use crate::address::cursor::{Cursor, digit};

#[derive(Clone, Copy)]
pub(super) struct Packing {
    /// Each value is less than this.
    base: u32,
    /// How many share a character. The last character is filled up with zeros.
    width: u32,
}

pub(super) const BITS: Packing = Packing { base: 2, width: 5 };
pub(super) const TRITS: Packing = Packing { base: 3, width: 3 };

impl Packing {
    /// Reads `count` values, and gives the index, the value and the text of those that are not 0.
    pub(super) fn read<'a>(
        self,
        text: &mut Cursor<'a>,
        count: usize,
    ) -> Result<Vec<(usize, u32, Span<'a>)>, Error> {
        let mut items = Vec::new();
        for first in (0..count).step_by(self.width as usize) {
            let start = *text;
            let group = text.digits(1, self.base.pow(self.width))?;
            let origin = text.since(start);
            for (index, weight) in (first..).zip(self.weights()) {
                match group / weight % self.base {
                    0 => {}
                    value if index < count => items.push((index, value, origin)),
                    _ => {
                        let message = "this marks something beyond the board";
                        return Err(origin.error(message, "check the size and the data"));
                    }
                }
            }
        }
        Ok(items)
    }

    pub(super) fn write(self, values: impl Iterator<Item = u32>) -> String {
        let groups = values.chunks(self.width as usize);
        let weighed = groups.into_iter().map(|group| group.zip(self.weights()));
        weighed.map(|group| digit(group.map(|(value, weight)| value * weight).sum())).collect()
    }

    fn weights(self) -> impl Iterator<Item = u32> {
        (0..self.width).rev().map(move |place| self.base.pow(place))
    }
}
