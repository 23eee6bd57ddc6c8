//! What stands before the data: the host, the kind, any flags, and the size.

use gridtext::{Error, Span};

use super::Address;
use super::cursor::Cursor;
use crate::kind::{Kind, MAX_SIDE};
use crate::kinds::KINDS;

const EXAMPLE: &str = "expected an address like `https://puzz.link/p?nurikabe/3/2/2j1`";

/// Whether a text starts with something that is meant as an address, even a bad one.
pub(crate) fn is_address(text: &str) -> bool {
    let word = text.trim_start().trim_start_matches('<').chars();
    let word: String = word.take(200).take_while(|it| !it.is_whitespace()).collect();
    let word = word.to_lowercase().replace("%2f", "/").replace("%3a", ":").replace("%3f", "?");
    let is_name = |it: &str| it.starts_with(|it: char| it.is_ascii_lowercase());
    let is_number = |it: &&str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit());
    let (page, query) = word.split_once('?').unwrap_or(("", &word));
    let fields: Vec<_> = query.split('/').collect();

    let has_scheme = word.split_once("://").is_some_and(|it| is_name(it.0));
    let has_host = ["www.", "puzz.link", "pzv.jp", "pzprxs."].iter().any(|it| word.starts_with(it));
    let has_query = is_name(page) && is_name(query) && fields.len() > 1;
    let has_size = fields.windows(2).take(4).any(|pair| pair.iter().all(is_number));
    has_scheme || has_host || has_query || has_size && kind_called(fields[0]).is_some()
}

/// Reads through the name. Any host will do, and so will none.
pub(super) fn read_kind(text: &mut Cursor) -> Result<(&'static Kind, Address), Error> {
    let (all, mut ahead) = (text.rest(), *text);
    let has_query = std::iter::from_fn(|| ahead.advance()).any(|it| it == '?');
    if has_query {
        *text = ahead;
    }
    for mode in ["type=editor&", "type=player&"] {
        let mut ahead = *text;
        if mode.chars().all(|it| ahead.eat(it)) {
            *text = ahead;
        }
    }
    let field = text.field("the name of a kind");
    if let Some(found) = field.as_ref().ok().and_then(|it| kind_called(&it.0)) {
        return Ok(found);
    } else if !has_query {
        return Err(all.error("there is no puzzle in this address", EXAMPLE));
    }
    let (name, span) = field?;
    refuse_other_rules(&name, span)?;
    Err(if name.starts_with("pzprv") {
        span.error("this address holds a saved game", "ask the site for the puzzle's own address")
    } else if text.is_at_end() {
        text.unexpected("a kind, its size and its data")
    } else {
        let names = KINDS.iter().flat_map(|kind| kind.site_names());
        let likeness = |other: &str| strsim::jaro_winkler(other, &name);
        let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let help = format!("the nearest that is known is `{}`", nearest.expect("there are names"));
        span.error(&format!("the kind `{name}` is not known"), &help)
    })
}

/// Reads the fields between the name and the size, and refuses any that change the puzzle.
pub(super) fn read_flags(text: &mut Cursor, site: Address) -> Result<(), Error> {
    let mut ahead = *text;
    if ahead.advance().is_none_or(|it| !it.is_ascii_alphabetic()) {
        return Ok(());
    }
    let (flags, span) = text.field("flags, or the number of columns")?;
    refuse_other_rules(&flags, span)?;
    let Some(flag) = flags.chars().find(|&it| !site.styles.contains(it)) else { return Ok(()) };
    let message = match site.variants.iter().find(|it| it.0 == flag) {
        Some((_, meaning)) => format!("the variant `{flag}` ({meaning}) is not supported"),
        None => format!("the variant `{flag}` is not known"),
    };
    Err(span.error(&message, "expected an address without this flag"))
}

/// Reads the size. Gives the rows and the columns, each with the `margin` added, and their place.
pub(super) fn read_size<'a>(
    text: &mut Cursor<'a>,
    margin: usize,
) -> Result<(usize, usize, Span<'a>), Error> {
    let (start, most) = (*text, (MAX_SIDE - margin) as i64);
    let cols = text.decimal("the number of columns", 1, most)? as usize;
    let rows = text.decimal("the number of rows", 1, most)? as usize;
    Ok((rows + margin, cols + margin, text.since(start)))
}

fn kind_called(name: &str) -> Option<(&'static Kind, Address)> {
    let name = name.to_lowercase();
    let name = name.strip_suffix("_edit").or(name.strip_suffix("_play")).unwrap_or(&name);
    let kind = KINDS.iter().find(|kind| kind.site_names().contains(&name))?;
    Some((kind, kind.address?))
}

/// With `v:` a setter says that the puzzle has rules of its own, which the address does not give.
fn refuse_other_rules(field: &str, span: Span) -> Result<(), Error> {
    if !field.starts_with("v:") {
        return Ok(());
    }
    let message = format!("the variant `{field}` (rules of the setter's own) is not supported");
    Err(span.error(&message, "expected an address without this flag"))
}

#[cfg(test)]
mod tests {
    use super::is_address;

    #[test]
    fn whatever_is_meant_as_an_address_is_one() {
        let texts = [
            "https://puzz.link/p?nurikabe/3/2/2j1",
            " <HTTP://example.org/page>",
            "https%3A%2F%2Fpuzz.link%2Fp%3Fnurikabe",
            "pzv.jp/p.html",
            "example.org/p?tapa/3",
            "slither/f/3/2/",
            "?lits_edit/3/2",
        ];
        texts.into_iter().for_each(|text| assert!(is_address(text), "{text}"));
    }

    #[test]
    fn puzzles_titles_and_paths_are_no_addresses() {
        let texts = [
            "",
            "3 3",
            "2/ - 4*",
            "? ?e",
            "1/2/2020",
            "sudoku/easy.txt",
            "# https://a.org",
            "Hard?",
        ];
        texts.into_iter().for_each(|text| assert!(!is_address(text), "{text}"));
    }
}
