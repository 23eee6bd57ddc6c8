//! The page's requests, made as its script makes them.

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

type Point = (f64, f64);

fn try_ask(job: &str, mut args: Value) -> Result<Value, String> {
    args["job"] = job.into();
    let reply: Value = serde_json::from_str(&web::answer(&args.to_string(), |_| {})).unwrap();
    reply["error"].as_str().map_or_else(|| Ok(reply["done"].clone()), |it| Err(it.into()))
}

fn ask(job: &str, args: Value) -> Value {
    try_ask(job, args.clone()).unwrap_or_else(|error| panic!("{job} {args}: {error}"))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn samples() -> Vec<Value> {
    let kinds = ask("kinds", json!({}));
    assert_eq!(items(&kinds).len(), puzzles::KINDS.len() + 1);
    items(&kinds).iter().map(|it| json!({"kind": it["name"], "text": it["sample"]})).collect()
}

fn size(puzzle: &Value) -> (usize, usize) {
    serde_json::from_value(ask("view", json!({"puzzle": puzzle}))["size"].clone()).unwrap()
}

/// The centres of the cells, and of so many rings of cells around the board.
fn centres((rows, cols): (usize, usize), rings: i32) -> Vec<Point> {
    let cells = iproduct!(-rings..rows as i32 + rings, -rings..cols as i32 + rings);
    cells.map(|(row, col)| (f64::from(row) + 0.5, f64::from(col) + 0.5)).collect()
}

#[derive(Clone)]
struct Game(Value);

impl Game {
    fn of(kind: &str, text: &str) -> Self {
        Self::start(&json!({"kind": kind, "text": text}))
    }

    fn start(puzzle: &Value) -> Self {
        Self(ask("start", json!({"puzzle": puzzle})))
    }

    fn ask(&self, job: &str) -> Value {
        ask(job, json!({"game": self.0}))
    }

    fn says(&self, job: &str) -> String {
        self.ask(job)["headline"].as_str().unwrap_or_default().into()
    }

    fn is_solved(&self) -> bool {
        self.says("judge").starts_with("Solved!")
    }

    fn apply(&mut self, note: &Value) {
        for change in items(&note["changes"]) {
            self.0["entries"][change[0].as_u64().unwrap() as usize] = change[1].clone();
        }
    }

    fn stroke(&mut self, points: &[Point], tool: &str) {
        self.0["entries"] = ask("stroke", json!({"game": self.0, "points": points, "tool": tool}));
    }

    fn write(&mut self, point: Point, number: i64) {
        for (index, digit) in number.to_string().bytes().enumerate() {
            let args = json!({"game": self.0, "point": point, "digit": digit - b'0', "appends": index > 0});
            self.0["entries"] = ask("type", args);
        }
    }

    /// A character for each entry.
    fn shown(&self) -> String {
        items(&self.0["entries"])
            .iter()
            .map(|it| it.as_i64().map_or(".".into(), |it| it.to_string()))
            .collect()
    }
}

#[test]
fn every_sample_is_solved_by_taps_and_keys() {
    for puzzle in samples() {
        let (mut game, mut goal) = (Game::start(&puzzle), Game::start(&puzzle));
        goal.apply(&game.ask("solve"));
        assert!(!game.is_solved(), "{puzzle}");
        let wrong = |game: &Game| {
            let pairs = items(&game.0["entries"]).iter().zip(items(&goal.0["entries"]));
            pairs.filter(|(own, right)| own != right).count()
        };
        let sides = |(row, col): Point| {
            [(0.0, 0.0), (-0.5, 0.0), (0.5, 0.0), (0.0, -0.5), (0.0, 0.5)]
                .map(|by| (row + by.0, col + by.1))
        };
        for (cell, centre) in centres(size(&puzzle), 0).into_iter().enumerate() {
            match goal.0["entries"][cell].as_i64() {
                _ if items(&game.0["digits"]).is_empty() => {}
                Some(0) => game.stroke(&[centre], "rule_out"),
                number => game.write(centre, number.unwrap()),
            }
            // Each place is tapped until that brings the goal nearer, if it can.
            let is_new = |it: &Point| it.0 >= centre.0 && it.1 >= centre.1 || it.0 * it.1 == 0.0;
            for point in sides(centre).into_iter().filter(is_new) {
                let mut tried = game.clone();
                for _ in 0..5 {
                    tried.stroke(&[point], "draw");
                    if wrong(&tried) < wrong(&game) || tried.0 == game.0 {
                        game = tried;
                        break;
                    }
                }
            }
        }
        assert_eq!(game.shown(), goal.shown(), "{puzzle}");
        assert!(game.is_solved(), "{puzzle}");
        ask("fit", json!({"puzzle": puzzle, "entries": game.0["entries"]}));
        assert!(game.ask("draw").as_str().unwrap().starts_with("<svg"));
    }
}

#[test]
fn hints_and_steps_solve_every_sample() {
    for puzzle in samples() {
        let mut game = Game::start(&puzzle);
        if puzzle["kind"] != "luckygrid" {
            let mut walked = game.clone();
            items(&game.ask("steps")).iter().for_each(|step| walked.apply(step));
            assert!(walked.is_solved(), "{puzzle}");
        }
        while !game.is_solved() {
            let before = game.shown();
            game.apply(&game.ask("hint"));
            assert_ne!(game.shown(), before, "{puzzle}");
            ask("fit", json!({"puzzle": puzzle, "entries": game.0["entries"]}));
        }
    }
}

#[test]
fn a_setter_can_copy_every_sample_onto_a_blank_board() {
    for puzzle in samples() {
        let (size, kind) = (size(&puzzle), puzzle["kind"].as_str().unwrap());
        let mut copy = ask("blank", json!({"kind": kind, "size": size}));
        let lines = puzzle["text"].as_str().unwrap().lines().collect_vec();
        if puzzles::Kind::named(kind)
            .is_ok_and(|it| it.layout.contains(&puzzles::declare::Part::Rooms))
        {
            let labels = lines[lines.len() - size.0..].iter().flat_map(|it| it.split_whitespace());
            let cells = centres(size, 0).into_iter().zip(labels).collect_vec();
            // From an empty board, every cell gets a room, and then neighbours are joined until none is left.
            for (point, _) in &cells {
                copy = ask("paint", json!({"puzzle": copy, "points": [point]}));
            }
            for room in cells.iter().map(|it| it.1).unique() {
                let mut own = cells.iter().filter(|it| it.1 == room).map(|it| it.0).collect_vec();
                let mut joined = vec![own.remove(0)];
                let touch = |a: &Point, b: &Point| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1.0;
                while let Some((from, to)) =
                    iproduct!(joined.clone(), own.clone()).find(|it| touch(&it.0, &it.1))
                {
                    copy = ask("paint", json!({"puzzle": copy, "points": [from, to]}));
                    own.retain(|&it| it != to);
                    joined.push(to);
                }
            }
        }
        for point in centres(size, 1) {
            if let Some(word) = ask("site", json!({"puzzle": puzzle, "point": point})).get("word") {
                copy = ask("write", json!({"puzzle": copy, "point": point, "word": word}));
            }
        }
        let [copied, original] = [&copy, &puzzle].map(|it| ask("review", json!({"puzzle": it})));
        assert_eq!(copied["tone"], "good", "{copy}");
        assert_eq!(copied["picture"], original["picture"], "{copy}");
    }
}

#[test]
fn a_drag_draws_and_the_same_drag_rubs_out() {
    let mut game = Game::of("masyu", "2 3\n- w -\n- - -");
    let around = [(0.5, 0.5), (0.6, 2.4), (1.5, 2.5), (1.4, 0.6), (0.5, 0.5)];
    game.stroke(&around, "draw");
    assert_eq!(game.shown(), "111.111");
    assert!(game.is_solved());
    game.stroke(&around[..2], "draw");
    assert_eq!(game.shown(), ".1..111");
    game.stroke(&around[..2], "rule_out");
    assert_eq!(game.shown(), "010.111");
    game.stroke(&[(-3.0, 1e300), (-1e300, 9.0)], "draw");
    assert_eq!(game.shown(), "010.111");
}

#[test]
fn a_bridge_reaches_the_next_island_and_no_shore() {
    let mut game = Game::of("hashi", "1 5\n2 - - 2 -");
    for expected in ["1110", "2220", "...0"] {
        game.stroke(&[(0.5, 0.5), (0.5, 1.5)], "draw");
        game.stroke(&[(0.5, 3.5), (0.5, 4.5)], "draw");
        assert_eq!(game.shown(), expected);
        assert_eq!(game.is_solved(), expected == "2220");
    }
}

#[test]
fn regions_are_made_by_borders_or_by_joins() {
    for stroke in [[(1.0, 0.0), (1.0, 3.0)].as_slice(), &[(0.5, 0.5), (0.5, 2.5)]] {
        let mut game = Game::of("shikaku", "2 3\n3 - -\n- - 3");
        game.stroke(stroke, "draw");
        if !game.is_solved() {
            assert_eq!(stroke[0], (0.5, 0.5));
            game.stroke(&[(1.5, 0.5), (1.5, 2.5)], "draw");
        }
        assert!(game.is_solved(), "{}", game.shown());
    }
}

#[test]
fn cells_that_joins_connect_are_one_region() {
    let mut game = Game::of("shikaku", "2 4\n4 - - -\n- - - 4");
    for left in [0.0, 2.0] {
        let around = [(0.75, 0.7), (0.75, 1.7), (1.5, 1.5), (1.5, 0.5)];
        game.stroke(&around.map(|(down, right)| (down, left + right)), "draw");
    }
    assert!(game.is_solved(), "{}", game.shown());
}

#[test]
fn a_bridge_may_sag_or_be_tapped() {
    let mut game = Game::of("hashi", "2 5\n1 - - - 1\n- 1 - 1 -");
    let untouched = game.shown();
    game.stroke(&[(0.5, 0.5), (1.2, 1.5), (1.2, 3.5), (0.6, 4.5)], "draw");
    assert_eq!(game.shown().matches('1').count(), 4);
    (0..3).for_each(|_| game.stroke(&[(0.5, 2.5)], "draw"));
    assert_eq!(game.shown(), untouched);

    let mut game = Game::of("hashi", "3 2\n1 2\n- -\n1 2");
    let mut first_only = game.clone();
    game.stroke(&[(0.5, 0.5), (0.5, 1.6), (2.5, 1.5)], "draw");
    first_only.stroke(&[(0.5, 0.5), (0.5, 1.5)], "draw");
    assert_eq!(game.shown(), first_only.shown());
}

#[test]
fn given_ships_and_water_are_fixed() {
    let mut game = Game::of("battleships", "1 3 0 1 0 0 0\n- - -\n-\nw - x");
    assert_eq!(game.shown(), "1.0");
    game.stroke(&[(0.5, 1.5)], "draw");
    assert!(game.is_solved());
}

#[test]
fn nothing_is_ruled_out_where_every_cell_has_a_number() {
    for (text, can) in [("2 2 2", false), ("2 2 1", true)] {
        let game = Game::of("skyscrapers", &format!("{text}{}", "\n- -".repeat(6)));
        assert_eq!(game.0["can_rule_out"], can);
    }
}

#[test]
fn a_hint_skips_obvious_blanks() {
    let mut game = Game::of("akari", "2 3\n- x -\n- - -");
    game.stroke(&[(1.5, 0.5)], "draw");
    game.apply(&game.ask("hint"));
    assert!(game.says("hint").starts_with("Solved!"), "{}", game.shown());
}

#[test]
fn an_edit_keeps_the_moves_that_still_fit() {
    let puzzle = json!({"kind": "number_cross", "text": "1 3\n- - -\n-\n1 2 9"});
    assert_eq!(ask("keep", json!({"puzzle": puzzle, "entries": [0, 2, 3]})), json!([0, 2, null]));
}

#[test]
fn typing_spares_givens_and_starts_again_at_a_number_too_large() {
    let mut game = Game::of("hidoku", "1 12\n1 - - - - - - - - - - -");
    [(0.5, 5), (1.5, 12), (2.5, 13), (3.5, 0)]
        .iter()
        .for_each(|&(col, it)| game.write((0.5, col), it));
    assert_eq!(items(&game.0["entries"])[..4], [json!(1), json!(12), json!(3), Value::Null]);
}

#[test]
fn a_check_names_the_move_to_take_back() {
    let mut game = Game::of("akari", "2 2\n2 -\n- -");
    game.stroke(&[(0.5, 1.5)], "draw");
    assert_eq!(game.says("check"), "So far, every move is right.");
    game.stroke(&[(1.5, 1.5)], "draw");
    let note = game.ask("check");
    assert_eq!((&note["tone"], &note["changes"]), (&json!("bad"), &json!([[3, null]])));
    assert!(note["marks"].as_str().unwrap().starts_with("<path"));
}

#[test]
fn a_review_tells_none_from_one_from_several() {
    for (kind, text, start) in [
        ("slitherlink", "1 3\n3 3 1", "It has exactly one"),
        ("slitherlink", "1 3\n- - -", "It has several"),
        ("slitherlink", "1 2\n3 1", "It has no solution. These"),
        ("numberlink", "1 3\n1 - -", "The board is not finished"),
        ("luckygrid", "..\n..", "It cannot be won"),
    ] {
        let note = ask("review", json!({"puzzle": {"kind": kind, "text": text}}));
        assert!(note["headline"].as_str().unwrap().starts_with(start), "{note}");
    }
}

#[test]
fn a_lucky_sum_is_compared_with_the_least() {
    let mut game = Game::of("luckygrid", &"........\n".repeat(8));
    assert_eq!(game.says("check"), "You can still reach the least sum, which is 352.");
    for point @ (row, col) in centres((8, 8), 0) {
        game.write(point, if (row + col) % 8.0 < 5.0 { 7 } else { 4 });
    }
    assert_eq!(game.says("judge"), "Every line is lucky. Your sum is 376, and the least is 352.");
    game.write((0.5, 7.5), 4);
    game.write((0.5, 0.5), 4);
    assert!(game.says("judge").starts_with("This cannot be won: row 1"));
}

#[test]
fn pasted_text_may_show_its_own_kind() {
    let read =
        |kind: &str, text: &str| try_ask("read", json!({"puzzle": {"kind": kind, "text": text}}));
    let address = "https://puzz.link/p?slither/4/4/g2d117b18b";
    for kind in ["masyu", "luckygrid"] {
        assert_eq!(read(kind, address).unwrap()["kind"], "slitherlink");
    }
    assert_eq!(read("masyu", &".".repeat(81)).unwrap()["kind"], "sudoku");
    assert!(read("masyu", "1 2\nw q").unwrap_err().contains("pasted text:2:3"));
    assert!(read("luckygrid", "4q\n..").unwrap_err().contains("pasted text:1:2"));
    assert!(read("masyu", &format!("{address}\n{address}")).unwrap_err().contains("exactly one"));
    assert!(
        read("luckygrid", &format!("{}\n", ".".repeat(201)).repeat(201))
            .unwrap_err()
            .contains("200")
    );
}

#[test]
fn what_does_not_fit_is_refused() {
    let puzzle = json!({"kind": "akari", "text": "1 2\n- -"});
    for entries in [json!([null]), json!([2, null]), json!([-1, 0]), json!("x")] {
        assert!(try_ask("fit", json!({"puzzle": puzzle, "entries": entries})).is_err());
    }
    for word in ["9", "q", "1 1", "1\n1"] {
        assert!(
            try_ask("write", json!({"puzzle": puzzle, "point": [0.5, 0.5], "word": word})).is_err()
        );
    }
    for (kind, size) in
        [("sudoku", [5, 5]), ("akari", [0, 3]), ("akari", [3, 201]), ("luckygrid", [2, 3])]
    {
        assert!(try_ask("blank", json!({"kind": kind, "size": size})).is_err());
    }
}
