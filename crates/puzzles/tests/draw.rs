//! The samples, and how they are drawn.

use std::path::{Path, PathBuf};
use std::{env, fs};

use constraints::{Direction, Limits};
use gridtext::Source;
use itertools::Itertools;
use puzzles::{Answer, KINDS, Kind, MAX_SIDE, Place, Puzzle, Verdict};
use svg::node::element::tag::Type;
use svg::parser::Event;

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(name: &str, text: &str) -> Puzzle {
    Puzzle::read(Kind::named(name).unwrap(), &Source::from_text(text).unwrap()).unwrap()
}

/// Each kind's sample, with its only solution.
fn samples() -> impl Iterator<Item = (Puzzle, Answer)> {
    KINDS.iter().map(|kind| {
        let text = fs::read_to_string(in_crate(&format!("samples/{}.txt", kind.name))).unwrap();
        let puzzle = read(kind.name, &text);
        match puzzle.solve(&Limits::none()) {
            Verdict::Unique(answer) => (puzzle, answer),
            other => panic!("the verdict on the sample of {} is {}", kind.name, other.word()),
        }
    })
}

/// The same word in each cell.
fn filled(rows: usize, cols: usize, word: &str) -> String {
    (vec![word; cols].join(" ") + "\n").repeat(rows)
}

fn undecided(puzzle: &Puzzle) -> Answer {
    let text = filled(puzzle.rows(), puzzle.cols(), "?");
    puzzle.read_answer(&Source::from_text(&text).unwrap()).unwrap()
}

/// An answer with its lower half undecided.
fn upper_half(puzzle: &Puzzle, answer: &Answer) -> Answer {
    let kept = puzzle.rows() / 2;
    let text = answer.to_string().lines().take(kept).join("\n")
        + "\n"
        + &filled(puzzle.rows() - kept, puzzle.cols(), "?");
    puzzle.read_answer(&Source::from_text(&text).unwrap()).unwrap()
}

/// Checks that the tags nest under one root with a title, and returns the root's width and height.
fn well_formed(picture: &str) -> (f64, f64) {
    let (mut open, mut size, mut has_title) = (Vec::new(), None, false);
    for event in svg::read(picture).unwrap() {
        match event {
            Event::Error(error) => panic!("{error}"),
            Event::Tag(name, Type::End, _) => assert_eq!(open.pop(), Some(name)),
            Event::Tag(name, tag, attributes) => {
                if open.is_empty() {
                    assert!(name == "svg" && size.is_none());
                    let number = |key: &str| attributes[key].parse::<f64>().unwrap();
                    size = Some((number("width"), number("height")));
                }
                if let Some(path) = attributes.get("d") {
                    svg::node::element::path::Data::parse(path).unwrap();
                }
                has_title |= name == "title";
                open.extend((tag == Type::Start).then_some(name));
            }
            _ => {}
        }
    }
    assert!(open.is_empty() && has_title);
    size.unwrap()
}

#[test]
fn every_kind_has_one_sample_with_one_solution() {
    assert_eq!(samples().count(), fs::read_dir(in_crate("samples")).unwrap().count());
}

#[test]
fn solved_samples_at_a_terminal() {
    let drawn = |(puzzle, answer): (Puzzle, Answer)| {
        format!("{}\n{}", puzzle.kind().title, puzzle.drawing(Some(&answer)))
    };
    insta::assert_snapshot!(samples().map(drawn).join("\n\n"));
}

#[test]
fn half_solved_samples_at_a_terminal() {
    let one_of_each_form = ["hashi", "hitori", "kenken", "shikaku", "slitherlink", "yajilin"];
    let chosen = samples().filter(|it| one_of_each_form.contains(&it.0.kind().name));
    let drawn = chosen.map(|(puzzle, answer)| {
        format!("{}\n{}", puzzle.kind().title, puzzle.drawing(Some(&upper_half(&puzzle, &answer))))
    });
    insta::assert_snapshot!(drawn.collect_vec().join("\n\n"));
}

#[test]
fn no_answer_and_partial_and_full_ones_all_look_different() {
    for (puzzle, full) in samples() {
        let (none, half) = (undecided(&puzzle), upper_half(&puzzle, &full));
        let answers = [None, Some(&none), Some(&half), Some(&full)];
        let pictures = answers.map(|answer| puzzle.svg(answer, &[]));
        assert!(pictures.iter().map(|it| well_formed(it)).all_equal(), "{:?}", puzzle.kind());
        assert!(pictures.iter().all_unique(), "{:?}", puzzle.kind());
        assert!(answers.iter().map(|&it| puzzle.drawing(it)).all_unique(), "{:?}", puzzle.kind());
    }
}

#[test]
fn each_place_is_marked_in_its_own_way() {
    let puzzle = read("star_battle", "2 3 1\na a b\na b b");
    let places = [
        Place::Board,
        Place::Cell((1, 2)),
        Place::Corner((2, 3)),
        Place::Block((0, 1), (1, 2)),
        Place::Room((0, 0)),
        Place::Row(1),
        Place::Col(2),
    ];
    let pictures = places.map(|place| puzzle.svg(None, &[place]));
    pictures.iter().for_each(|picture| _ = well_formed(picture));
    assert!(pictures.iter().chain([&puzzle.svg(None, &[])]).all_unique());

    let puzzle = read("skyscrapers", "1 1 1\n1\n1\n1\n1\n-");
    let pictures = Direction::ALL.map(|side| puzzle.svg(None, &[Place::Side(side, 0)]));
    assert!(pictures.iter().chain([&puzzle.svg(None, &[])]).all_unique());
}

#[test]
fn places_off_the_board_are_not_marked() {
    let far = usize::MAX;
    let places = [
        Place::Cell((0, far)),
        Place::Corner((far, 0)),
        Place::Block((0, 0), (far, far)),
        Place::Room((far, far)),
        Place::Row(far),
        Place::Col(far),
        Place::Side(Direction::Up, far),
    ];
    for (puzzle, _) in samples() {
        assert_eq!(puzzle.svg(None, &places), puzzle.svg(None, &[]));
    }
}

#[test]
fn boards_of_one_cell_are_drawn() {
    let texts = [
        "1 1\n-",
        "1 1\n1",
        "1 1\n1\n1",
        "1 1\n-\n1",
        "1 1\n1\n1\n1",
        "1 1\n1\n1\n-",
        "1 1\n1 -\n- 1",
        "1 1 1\n1",
        "1 1 1\n1\n1\n1\n1\n-",
        "1 1 1 0 0 0 0\n1\n1\no",
    ];
    let mut drawn = Vec::new();
    for (&kind, text) in KINDS.iter().cartesian_product(texts) {
        let Ok(puzzle) = Puzzle::read(kind, &Source::from_text(text).unwrap()) else { continue };
        let verdict = puzzle.solve(&Limits::none());
        for answer in [None, Some(&undecided(&puzzle)), verdict.solution()] {
            well_formed(&puzzle.svg(answer, &[Place::Board]));
            assert!(!puzzle.drawing(answer).is_empty());
        }
        drawn.push(kind);
    }
    // A snake has two ends.
    let missed = KINDS.iter().filter(|kind| !drawn.contains(kind)).map(|kind| kind.name);
    assert_eq!(missed.collect_vec(), ["snake"]);
}

#[test]
fn the_largest_boards_take_few_bytes_for_each_cell() {
    let grid = |word| filled(MAX_SIDE, MAX_SIDE, word);
    let rooms = (0..MAX_SIDE).map(|row| filled(1, MAX_SIDE, &row.to_string())).join("");
    let marked = (0..MAX_SIDE).map(|row| Place::Room((row, 0))).collect_vec();
    for (name, parts) in [
        ("slitherlink", grid("2")),
        ("hitori", grid("9999")),
        ("killer_sudoku", grid("-") + &rooms),
    ] {
        let puzzle = read(name, &format!("{MAX_SIDE} {MAX_SIDE}\n{parts}"));
        let answer = undecided(&puzzle);
        let picture = puzzle.svg(Some(&answer), &marked);
        well_formed(&picture);
        assert!(picture.len() < 150 * MAX_SIDE * MAX_SIDE);
        assert!(puzzle.drawing(Some(&answer)).lines().count() > 2 * MAX_SIDE);
    }
}

#[test]
fn cells_widen_for_long_numbers() {
    let puzzle = read("number_cross", "1 2\n-1000000 0\n-1000000\n-1000000 5");
    let answer = puzzle.solve(&Limits::none());
    insta::assert_snapshot!(puzzle.drawing(answer.solution()));
}

#[test]
fn the_gallery_is_up_to_date() {
    let (path, gallery) = (in_crate("../../docs/gallery.svg"), gallery());
    well_formed(&gallery);
    assert!(gallery.len() < 400_000);
    if env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
        fs::write(&path, &gallery).unwrap();
    }
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.lines().eq(gallery.lines()), "to redraw it, test with INSTA_UPDATE=always");
}

/// All the solved samples on one page, each scaled to a square below its title.
fn gallery() -> String {
    const ACROSS: usize = 7;
    const SQUARE: usize = 200;
    const TITLE: usize = 30;
    let (width, height) = (ACROSS * SQUARE, KINDS.len().div_ceil(ACROSS) * (SQUARE + TITLE));
    let mut page = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica,Arial,sans-serif\">\n\
         <title>A solved puzzle of each kind</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );
    for (index, (puzzle, answer)) in samples().enumerate() {
        let (x, y) = (index % ACROSS * SQUARE, index / ACROSS * (SQUARE + TITLE) + TITLE);
        let (picture, title) = (puzzle.svg(Some(&answer), &[]), puzzle.kind().title);
        let (width, height) = well_formed(&picture);
        let scale = SQUARE as f64 / width.max(height);
        let left = x as f64 + (SQUARE as f64 - width * scale) / 2.0;
        page += &format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"17\" text-anchor=\"middle\">{title}</text>\n\
             <g transform=\"translate({left:.1} {y}) scale({scale:.3})\">\n{picture}</g>\n",
            x + SQUARE / 2,
            y - 5,
        );
    }
    page + "</svg>\n"
}
