//! A stream as lines, in constant memory, whatever its line endings.

use std::io::{self, BufRead, BufReader, Read};

/// Only a comment may be longer than this many bytes.
pub(super) const MAX_LINE: usize = 4096;

/// The comment that says that the next edge's capacity only stands in for having none.
pub(super) const NO_LIMIT: &str = "c the next edge has no upper limit (flowcore)";

/// The byte-order mark of UTF-8, which is still there without the feature `decode`.
const MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Lines<R> {
    input: BufReader<R>,
    /// The number of the last line given out, from 1.
    pub(super) number: u64,
    line: Vec<u8>,
    /// Whether the last line ended in a carriage return, which a line feed may still complete.
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let input = BufReader::with_capacity(1 << 15, input);
        Self { input, number: 0, line: Vec::new(), after_return: false }
    }

    /// The next line that is neither blank nor a comment, and whether [`NO_LIMIT`] stands before it.
    /// A long one is cut off at some point beyond [`MAX_LINE`].
    pub(super) fn next(&mut self) -> io::Result<Option<(&[u8], bool)>> {
        let mut has_no_limit = false;
        while self.advance()? {
            if is_comment(&self.line) {
                has_no_limit |= self.line.trim_ascii().eq_ignore_ascii_case(NO_LIMIT.as_bytes());
            } else if self.line.len() > MAX_LINE || !self.line.trim_ascii().is_empty() {
                return Ok(Some((&self.line, has_no_limit)));
            }
        }
        Ok(None)
    }

    fn advance(&mut self) -> io::Result<bool> {
        self.line.clear();
        loop {
            let chunk = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => chunk?,
            };
            if std::mem::take(&mut self.after_return) && chunk.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            if chunk.is_empty() && self.line.is_empty() {
                return Ok(false);
            }
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            if self.line.len() <= MAX_LINE {
                self.line.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
            }
            self.after_return = end.is_some_and(|end| chunk[end] == b'\r');
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() || used == 0 || self.line.len() > MAX_LINE && !is_comment(&self.line) {
                if self.number == 0 && self.line.starts_with(MARK) {
                    self.line.drain(..MARK.len());
                }
                self.number += 1;
                return Ok(true);
            }
        }
    }
}

fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start().first(), Some(b'c' | b'C' | b'#'))
}

#[cfg(test)]
mod tests {
    use super::Lines;

    #[test]
    fn a_byte_order_mark_needs_no_decoder() {
        let mut lines = Lines::new("\u{feff}c a comment\np max 2 0".as_bytes());
        assert_eq!(lines.next().unwrap(), Some((&b"p max 2 0"[..], false)));
    }
}
