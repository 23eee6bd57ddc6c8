//! Puzzles as people save them.

use itertools::Itertools;
use luckygrid::{Digit, Error, Grid, Puzzle, Source};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn puzzle(rows: &[&str]) -> Puzzle {
    Puzzle::from_rows(rows).unwrap()
}

/// Writes each row as `open cell between cell close`, with `blank` for an empty cell.
fn rows(puzzle: &Puzzle, [open, between, close]: [&str; 3], blank: &str) -> Vec<String> {
    let cell = |cell: &Option<Digit>| cell.map_or(blank.to_owned(), |digit| digit.to_string());
    let row = |row| format!("{open}{}{close}", puzzle.givens().row(row).map(cell).join(between));
    (0..puzzle.size()).map(row).collect()
}

fn spellings(puzzle: &Puzzle) -> Vec<String> {
    let lines = |style, blank| rows(puzzle, style, blank).join("\n");
    let items = |style, blank| rows(puzzle, style, blank).join(", ");
    let mut all = vec![
        puzzle.to_string(),
        puzzle.to_string().replace("...", "…"),
        lines(["  ", " ", "\u{A0} "], "."),
        lines(["\t", "", ""], "."),
        lines(["", "", "\t"], "."),
        lines(["\t", "\t", ""], "."),
        lines(["", "\t", ""], "."),
        lines(["", ", ", ""], "."),
        lines(["\"", "\";\"", "\""], "."),
        lines(["[", ", ", "]"], "null"),
        format!("{{{}}}", items(["\"", "", "\""], ".")),
        format!("{{{}}}", items(["“", "", "”"], ".").replace("...", "…")),
        format!("[\n{}\n]", lines(["  \"", "", "\","], ".")),
        format!("vec![{}]", items(["\"", "", "\""], ".")),
        format!("new String[] {{{}}}", items(["\"", "", "\""], ".")),
        format!("String[] grid = new String[]{{{}}};", items(["\"", "", "\""], ".")),
        format!("let grid = vec![{}];", items(["\"", " ", "\""], ".")),
        format!("[{}]", items(["['", "', '", "']"], "")).replace("['']", "['.']"),
        format!("[{}]", items(["[", ",", "]"], "None")),
        format!("[{}]", lines(["[", " ", "]"], ".")),
    ];
    // One blank cell is no text at all, and one cell and a comma are two cells.
    if puzzle.size() > 1 {
        all.extend([
            lines(["", ",", ""], ""),
            lines(["", ";", ""], " "),
            lines(["", ",", ""], "").replace('4', "4.0").replace('7', "7.0"),
            lines(["\"", "", "\","], "."),
            items(["'", "", "'"], "."),
        ]);
    }
    // At size 2, a tab may be indentation.
    if puzzle.size() > 2 {
        all.push(lines(["", "\t", ""], ""));
    }
    all
}

fn surroundings(text: &str, size: usize) -> Vec<String> {
    vec![
        text.to_owned(),
        format!("\u{FEFF}{text}\n").replace('\n', "\r\n"),
        format!("\n \n{text}\n\n").replace('\n', "\r"),
        text.replace('\n', "\n\n"),
        text.replace('\n', "\n# 4 and 7\n"),
        format!("Puzzle 47\n=========\n{text}"),
        format!("[easy] Sunday, 4 July\n\n{text}"),
        format!("(1) Easy\nLevel = 3 (47 givens)\n[2024-07-04] Daily\n{text}"),
        format!("# 47\n// ....\n{text}"),
        format!("```text\n{text}\n```\n"),
        format!("{size}\n{text}"),
        format!("Title\n{size}x{size}\n{text}"),
    ]
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    (1..=8usize, 0.01..0.99).prop_flat_map(|(size, given)| {
        let digit = prop_oneof![Just(Digit::Four), Just(Digit::Seven)];
        let cells = prop::collection::vec(prop::option::weighted(given, digit), size * size);
        cells.prop_map(move |cells| {
            Puzzle::new(Grid::from_fn(size, size, |row, col| cells[row * size + col])).unwrap()
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(47),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_spelling_gives_the_same_puzzle(puzzle in puzzles()) {
        for spelling in spellings(&puzzle) {
            for text in surroundings(&spelling, puzzle.size()) {
                prop_assert_eq!(text.parse(), Ok(puzzle.clone()), "{:?}", text);
            }
        }
    }

    #[test]
    fn a_mistyped_cell_is_refused(
        puzzle in puzzles(),
        place: prop::sample::Index,
        slip in "[x05#?_-]",
    ) {
        for mut text in spellings(&puzzle) {
            let cells = text.match_indices(['4', '7']).map(|(at, _)| at).collect_vec();
            if !cells.is_empty() {
                let at = *place.get(&cells);
                text.replace_range(at..=at, &slip);
                prop_assert!(text.parse::<Puzzle>().is_err(), "{:?}", text);
            }
        }
    }

    #[test]
    fn a_lost_row_is_refused(puzzle in puzzles(), place: prop::sample::Index) {
        for (between, blank) in [("", "."), (" ", "."), (",", ""), ("\t", ".")] {
            let mut rows = rows(&puzzle, ["", between, ""], blank);
            rows.remove(place.index(puzzle.size()));
            prop_assert!(rows.join("\n").parse::<Puzzle>().is_err(), "{:?}", rows);
        }
    }
}

#[test]
fn digits_on_the_first_line_are_a_size_only_if_that_fits() {
    assert_eq!("4".parse(), Ok(puzzle(&["4"])));
    assert_eq!("7\n".parse(), Ok(puzzle(&["7"])));
    assert_eq!("1\n7".parse(), Ok(puzzle(&["7"])));
    assert_eq!("44\n47".parse(), Ok(puzzle(&["44", "47"])));
    assert_eq!("4 4\n4 7".parse(), Ok(puzzle(&["44", "47"])));
    assert_eq!("2,\n4,\n,7".parse(), Ok(puzzle(&["4.", ".7"])));
    assert_eq!(format!("4 4{}", "\n47..".repeat(4)).parse(), Ok(puzzle(&["47.."; 4])));
    let large = puzzle(&[&*".".repeat(47); 47]);
    let commas = ",".repeat(46);
    assert_eq!(format!("47{}", format!("{commas}\n").repeat(48)).parse(), Ok(large.clone()));
    assert_eq!(format!("47\n{large}").parse(), Ok(large));
}

#[test]
fn a_spreadsheet_may_add_a_title_or_a_header() {
    for top in ["sep=;", "My puzzle;;", ";;\nMy puzzle;;", "A;B;C", "0;1;2"] {
        assert_eq!(format!("{top}\n;;\n;4;\n;;").parse(), Ok(puzzle(&["...", ".4.", "..."])));
    }
}

#[test]
fn utf_16_is_read_from_bytes() {
    let bytes = "\u{FEFF}4\t\r\n\t7\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let source = Source::read("sheet.txt", &bytes[..]).unwrap();
    assert_eq!(Puzzle::read(&source), Ok(puzzle(&["4.", ".7"])));
}

#[test]
fn the_largest_puzzle_is_read_and_a_larger_is_not() {
    let square = |size| format!("{}\n", ".".repeat(size)).repeat(size).parse::<Puzzle>();
    assert_eq!(square(Puzzle::MAX_SIZE).unwrap().size(), Puzzle::MAX_SIZE);
    assert!(
        matches!(square(Puzzle::MAX_SIZE + 1), Err(Error::Text(error)) if error.line() == Some(1))
    );
}

#[test]
fn each_refusal_names_its_place_and_cause() {
    let texts = [
        "",
        "Hello",
        "8",
        "99999999999999999999999\n..",
        "3\n..\n..",
        "2\n..\n..\n..",
        "4x.\n...\n...",
        "4x.\n...\n...\n...",
        "4oo\n...\n...",
        "4.. # first row\n...\n...",
        "475\n...\n...",
        "#..\n...\n...",
        "n/a,,\n,,\n,,",
        "44\n...\n...",
        "...\n...\n....",
        "...\n...",
        "..\n..\n..",
        "..\n..\nReturns: -1",
        "4,7\n,\n,",
        ",\n4,7\n7,4",
        "4,7,\n7,,",
        "4,77\n7,4",
        "\t4\n\t",
        "[]",
        "[\"..\", \"..\"",
        "[\"..\", \"..]",
        "[[4,,7]]",
        "[[[4]]]",
        "[\".\"] [\".\"]",
        "[\".\"] 4",
        "{\"grid\": [\".\"]}",
    ];
    let refusal = |text: &&str| format!("{text:?}\n    {}", text.parse::<Puzzle>().unwrap_err());
    insta::assert_snapshot!(texts.iter().map(refusal).join("\n"));
}
