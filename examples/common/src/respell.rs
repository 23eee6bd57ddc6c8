//! From text as people save it to the plain layout: a size, then cells between spaces.
//!
//! Every line keeps its number, and a cell its column unless a blank had to be spelt out before it,
//! so errors found in the plain text point into the file.

/// Stands for a field with nothing in it, which is an empty cell or a spreadsheet's padding.
pub(crate) const BLANK: &str = "_";

/// Empties titles and comments, and turns separators, quotes and brackets into spaces.
pub(crate) fn respell(text: &str, commas_in_cells: bool) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut dialect = None;
    for line in text.lines().flat_map(|line| line.split('\r')) {
        match &dialect {
            _ if is_comment(line) => {}
            None if is_title(line) => {}
            None => {
                let size = line.replace(['x', 'X', '×'], " ");
                dialect.insert(Dialect::of(line, commas_in_cells)).respell(&size, &mut plain);
            }
            Some(dialect) => dialect.respell(line, &mut plain),
        }
        plain.push('\n');
    }
    plain
}

/// What separates fields, besides semicolons. The line with the size shows it.
struct Dialect {
    commas: bool,
    tabs: bool,
}

impl Dialect {
    fn of(size: &str, commas_in_cells: bool) -> Self {
        Self { commas: !commas_in_cells || size.contains(','), tabs: size.trim().contains('\t') }
    }

    fn respell(&self, line: &str, plain: &mut String) {
        // An array spells out every cell, so nothing in it is a blank.
        let is_array = line.contains(is_bracket);
        let (mut in_quotes, mut is_separated, mut is_blank) = (false, false, true);
        for character in line.chars() {
            let separates = match character {
                ',' => (self.commas || is_array) && !in_quotes,
                '\t' => self.tabs,
                other => other == ';',
            };
            if separates {
                if is_blank && !is_array {
                    plain.push_str(BLANK);
                }
                (is_separated, is_blank) = (true, true);
            }
            in_quotes ^= is_quote(character);
            if separates || is_quote(character) || is_bracket(character) {
                plain.push(' ');
            } else {
                is_blank &= character.is_whitespace();
                plain.push(character);
            }
        }
        if is_separated && is_blank && !is_array {
            plain.push_str(BLANK);
        }
    }
}

/// `#` can be a cell too, so it opens a comment only before words.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//") || line.starts_with("```") || (line.starts_with('#') && has_word(line))
}

/// Whether a line above the size is anything but the size, however that was mistyped.
fn is_title(line: &str) -> bool {
    has_word(line) || line.trim_start().starts_with('#') || !line.contains(char::is_numeric)
}

fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|letters| letters.chars().nth(1).is_some())
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '‘' | '’' | '“' | '”' | '„')
}

fn is_bracket(character: char) -> bool {
    matches!(character, '[' | ']' | '{' | '}' | '(' | ')')
}
