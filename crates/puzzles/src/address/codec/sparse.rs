//! A sequence of places, most of them empty, in which a letter stands for a run of empty ones.

use gridtext::{Error, Span};

use crate::address::cursor::Cursor;

/// The letter for one empty place. Each later letter, up to `z`, stands for one more.
#[derive(Clone, Copy)]
pub(super) struct Gaps(pub(super) u8);

/// Leaves the hexadecimal digits free.
pub(super) const FROM_G: Gaps = Gaps(b'g');

impl Gaps {
    /// Reads `count` places, and gives the index, the value and the text of those that are not empty.
    ///
    /// `item` reads one value, and says how many empty places after it are part of it. Only those
    /// may lie beyond the last place.
    pub(super) fn read<'a, T>(
        self,
        text: &mut Cursor<'a>,
        count: usize,
        mut item: impl FnMut(&mut Cursor<'a>) -> Result<(T, usize), Error>,
    ) -> Result<Vec<(usize, T, Span<'a>)>, Error> {
        let (mut index, mut items) = (0, Vec::new());
        let length = |letter: char| {
            (self.0.into()..='z').contains(&letter).then(|| usize::from(letter as u8 - self.0) + 1)
        };
        while index < count {
            let start = *text;
            if let Some(gap) = text.maybe(length) {
                index += gap;
                if index > count {
                    let message = "this run of empty places goes beyond the board";
                    return Err(text.since(start).error(message, "check the size and the data"));
                }
            } else {
                let (value, tail) = item(text)?;
                items.push((index, value, text.since(start)));
                index += 1 + tail;
            }
        }
        Ok(items)
    }

    /// Writes places whose values are spelled already.
    pub(super) fn write(self, places: impl IntoIterator<Item = Option<String>>) -> String {
        self.write_with_tails(&Vec::from_iter(places), |_| 0, |_, text, _| text.clone())
    }

    /// Writes places, each value together with up to `longest_tail` empty ones after it. `spell` gets
    /// the index, the value and that number, for which places beyond the last are empty.
    pub(super) fn write_with_tails<T>(
        self,
        places: &[Option<T>],
        longest_tail: impl Fn(&T) -> usize,
        spell: impl Fn(usize, &T, usize) -> String,
    ) -> String {
        let (mut index, mut text) = (0, String::new());
        while let Some(place) = places.get(index) {
            let next_within =
                |most| places[index + 1..].iter().take(most).position(Option::is_some);
            let tail = match place {
                Some(value) => {
                    let most = longest_tail(value);
                    let tail = next_within(most).unwrap_or(most);
                    text += &spell(index, value, tail);
                    tail
                }
                None => {
                    let most = usize::from(b'z' - self.0).min(places.len() - index - 1);
                    let tail = next_within(most).unwrap_or(most);
                    text.push((self.0 + tail as u8).into());
                    tail
                }
            };
            index += 1 + tail;
        }
        text
    }
}
