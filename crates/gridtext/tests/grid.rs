//! Rectangles of letters and `#`, which collide with titles and comments.

use gridtext::{Error, GridFormat, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn format() -> GridFormat<char> {
    GridFormat::new("#.M1".chars().map(|symbol| (symbol, symbol)), 12)
}

/// The rows, joined by slashes.
fn read_as(format: &GridFormat<char>, text: &str) -> Result<String, Error> {
    let rows = format.read(Source::from_text(text)?.all())?;
    Ok(rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/"))
}

fn read(text: &str) -> String {
    read_as(&format(), text).unwrap_or_else(|error| error.to_string())
}

#[test]
fn letters_match_in_either_case() {
    assert_eq!(read("m.M\n.m."), "M.M/.M.");
}

#[test]
fn an_alphabet_may_tell_the_cases_apart() {
    let format = GridFormat::new([('x', 'a'), ('X', 'b')], 2);
    assert_eq!(read_as(&format, "xX").unwrap(), "ab");
}

#[test]
fn a_line_of_cells_is_never_a_comment() {
    assert_eq!(read("# a board\n#..\n# # #\n"), "#../###");
    assert_eq!(read("[#.., ###]"), "#../###");
}

#[test]
fn a_mistyped_row_is_neither_comment_nor_title() {
    assert!(read("#?.\n...").starts_with("line 1, column 2: `?` is not a cell"));
    assert!(read("??.\n...").starts_with("line 1, column 1: `?` is not a cell"));
}

#[test]
fn a_size_gives_rows_then_columns() {
    assert_eq!(read("2 3\n...\n..M"), ".../..M");
    assert!(read("3 2\n...\n..M").contains("the size is 3x2, but the grid has 2 rows of 3 cells"));
}

#[test]
fn blanks_are_cells_only_on_request() {
    assert!(read("M,,M").starts_with("line 1, column 3: a cell is missing"));
    assert_eq!(read_as(&format().with_blank('_'), "M,,M").unwrap(), "M_M");
}

#[test]
fn tabs_that_read_two_ways_are_refused() {
    let text = "\tM\t.\n\t.\tM\n";
    assert_eq!(read(text), "M./.M");
    let error = read_as(&format().with_blank('_'), text).unwrap_err();
    assert!(error.to_string().contains("two grids: 2x3 if"), "{error}");
}

#[test]
fn a_grid_can_follow_a_header_of_the_callers() {
    let source = Source::from_text("2x1x1\nM.\n").unwrap();
    let header = source.all().lines().next().unwrap();
    assert_eq!(format().read(header.after()).unwrap(), [['M', '.']]);
}

#[test]
fn the_limit_holds_in_every_layout() {
    for (cell, joint) in [(".", ""), (".", "\n"), (".", ","), ("..", ",")] {
        for (open, close) in [("", ""), ("[", "]"), ("[[", "]]")] {
            let text = format!("{open}{}{close}", [cell; 13].join(joint));
            assert!(read(&text).ends_with("at most 12 rows and columns"), "{text}");
        }
    }
    assert_eq!(read(&".".repeat(12)), ".".repeat(12));
}

/// Each of these grids is tried in a reading that fails. Quadratic work would take many minutes.
#[test]
fn a_long_series_is_read_in_any_layout() {
    let remark = format!("// {}\n", "-".repeat(4 << 20));
    for grid in ["1,2\nM,.\n", "1 2\n\tM.\n", "1 2\n\tM\t.\n"] {
        let source = Source::from_text(&(remark.clone() + &grid.repeat(20_000))).unwrap();
        let is_right = format().read_series(source.all(), |rows| rows == [['M', '.']]);
        assert_eq!(is_right, Ok(vec![true; 20_000]));
    }
}

#[test]
#[should_panic = "cannot be the symbol"]
fn a_separator_cannot_be_a_symbol() {
    GridFormat::new([(',', ())], 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_rectangle_or_a_place(
        text in "[#.M1.M1 \t\n\n\r,;\"“\\[\\]=x2/…é\x1b]{0,16}",
        square: bool,
    ) {
        let format = if square { format().square() } else { format() }.with_blank('_');
        match format.read(Source::from_text(&text).unwrap().all()) {
            Ok(rows) => {
                let width = if square { rows.len() } else { rows[0].len() };
                prop_assert!(width > 0 && rows.iter().all(|row| row.len() == width));
            }
            Err(error) => {
                prop_assert!(error.line().is_some());
                prop_assert!(!error.to_string().contains(char::is_control));
                #[cfg(feature = "render")]
                prop_assert!(!error.render(false).contains(|c: char| c.is_control() && c != '\n'));
            }
        }
    }
}
