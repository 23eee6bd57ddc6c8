//! The cases of Minesweeper Master.

use gridtext::Span;

use crate::{Error, Size, Source};

const CASE: &str = "a case is `rows cols mines` on one line, with fewer mines than cells";

impl Size {
    /// Reads the number of cases, which may be left out, and a line `rows cols mines` for each.
    ///
    /// Titles may stand above, and commas, semicolons or tabs between the numbers.
    ///
    /// # Errors
    ///
    /// [`Error::Text`], which names the line and column at fault.
    pub fn read_all(source: &Source) -> Result<Vec<Self>, Error> {
        let is_written = |line: &Span<'_>| !line.is_comment() && line.items().next().is_some();
        let mut lines = source.all().lines().filter(is_written).skip_while(is_title).peekable();
        let Some(&first) = lines.peek() else {
            return Err(source.all().error("there are no cases here", CASE).into());
        };
        let promised = match numbers(first)?[..] {
            [count] => lines.next().map(|_| count),
            _ => None,
        };
        let sizes = lines.map(case).collect::<Result<Vec<_>, _>>()?;
        match promised {
            Some(count) if count != sizes.len() => {
                let message =
                    format!("the number of cases is {count}, but the input has {}", sizes.len());
                Err(first.error(&message, "make them agree, or leave out this line").into())
            }
            _ => Ok(sizes),
        }
    }
}

/// A title is mostly letters, which a mistyped case is not.
fn is_title(line: &Span<'_>) -> bool {
    let text = line.text();
    text.matches(char::is_alphabetic).count() > text.matches(char::is_numeric).count()
}

fn case(line: Span<'_>) -> Result<Size, gridtext::Error> {
    let [rows, cols, mines] = numbers(line)?[..] else {
        return Err(line.error("this line does not hold three numbers", CASE));
    };
    Size::new(rows, cols, mines).map_err(|error| line.error(&error.to_string(), CASE))
}

/// The numbers on a line, up to the first that is too many.
fn numbers(line: Span<'_>) -> Result<Vec<usize>, gridtext::Error> {
    line.items().take(4).map(|item| item.parse("a whole number that is not negative")).collect()
}
