//! The `puzzles` command, as a user runs it.

use std::fs;
use std::process::Command;

use itertools::Itertools;
use puzzles::KINDS;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Three Slitherlinks.
const UNIQUE: &str = "1 3\n3 3 1";
const SEVERAL: &str = "1 3\n- - 1";
const NONE: &str = "1 2\n3 1";

const ADDRESS: &str = "https://puzz.link/p?nurikabe/3/2/2j1";
const SUDOKU: &str =
    ".4.2.1....2.395....9146.2..6.........87...39.........1..3.5267....174.5....6.8.1.";

/// A folder to run the command in.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        let stdin = self.0.path().join("stdin");
        fs::write(&stdin, input).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzles"));
        command.args(arguments.split(' ')).current_dir(&self.0).env("NO_COLOR", "1");
        let output = command.stdin(fs::File::open(stdin).unwrap()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().unwrap();
        Run { code, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }
}

impl Run {
    /// What a run that went well printed, without the times.
    fn answer(&self) -> String {
        assert_eq!((self.code, &*self.stderr), (0, ""));
        let timeless = |line| str::strip_suffix(line, " ms")?.rsplit_once(" in ");
        self.stdout.lines().map(|line| timeless(line).map_or(line, |it| it.0)).join("\n")
    }

    fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn assert_refused(&self, parts: &[&str]) {
        assert_eq!((self.code, &*self.stdout), (2, ""), "{self:?}");
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "{parts:?}: {}", self.stderr);
    }
}

fn run(arguments: &str, input: &str) -> Run {
    Folder::with(&[]).run(arguments, input)
}

fn check(kind: &str, puzzle: &str, answer: &str) -> Run {
    Folder::with(&[("p", puzzle)]).run(&format!("check --kind {kind} p -"), answer)
}

#[test]
fn each_verdict_is_an_answer_with_its_explanation() {
    let solve = |puzzle| run("solve --kind slitherlink", puzzle).answer();
    assert_eq!(solve(UNIQUE), "x x -\nunique");
    assert_eq!(
        solve(NONE),
        "These cannot all be kept:\n  the 3 at row 1, column 1\n  the 1 at row 1, column 2\nnone"
    );
    let either = [("x x -", "- x -"), ("- x -", "x x -")].map(|(one, other)| {
        format!(
            "Settled in every solution:\n? x -\nOne solution:\n{one}\n\
             Another, which differs at row 1, column 1:\n{other}\nseveral"
        )
    });
    assert!(either.contains(&solve(SEVERAL)), "{}", solve(SEVERAL));
}

#[test]
fn json_has_the_keys_of_its_verdict() {
    let clue = |words, col| json!({"words": words, "place": {"cell": [0, col]}});
    let conflict = [clue("the 3 at row 1, column 1", 0), clue("the 1 at row 1, column 2", 1)];
    for (puzzle, further_keys, values) in [
        (UNIQUE, "", json!({"verdict": "unique", "solution": ["x x -"], "input": "-"})),
        (NONE, " conflict", json!({"verdict": "none", "solution": null, "conflict": conflict})),
        (
            SEVERAL,
            " other differences settled",
            json!({"verdict": "several", "differences": [[0, 0]], "settled": ["? x -"]}),
        ),
    ] {
        let object = &run("solve --json --kind slitherlink", puzzle).objects()[0];
        let keys = object.as_object().unwrap().keys().join(" ");
        assert_eq!(keys, format!("input kind verdict solution solve_seconds{further_keys}"));
        values.as_object().unwrap().iter().for_each(|(key, it)| assert_eq!(&object[key], it));
    }
    let judged = Folder::with(&[("p", UNIQUE)]).run("check --json --kind slither p -", "- ? ?");
    let expected = json!({"kind": "slitherlink", "verdict": "wrong", "broken": [conflict[0]]});
    assert_eq!(judged.objects(), [expected]);
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let folder = Folder::with(&[("a", UNIQUE), ("b", "1 1\nq"), ("c", NONE)]);
    let all = folder.run("solve --kind slitherlink a b missing c", "");
    assert_eq!(all.code, 2);
    assert_eq!(all.stdout.lines().filter(|it| it.len() == 2).collect_vec(), ["a:", "c:"]);
    assert!(all.stderr.contains("b:2:1") && all.stderr.contains("missing"), "{all:?}");
}

#[test]
fn a_time_limit_leaves_the_verdict_unproved() {
    let folder = Folder::with(&[("p", UNIQUE)]);
    for command in ["solve p", "check p -"] {
        let limited = |limit| format!("{command} --kind slitherlink --time-limit {limit}");
        let stopped = folder.run(&limited("0"), "? ? ?");
        assert_eq!((stopped.code, &*stopped.stderr), (3, "the time limit was reached\n"));
        assert!(stopped.stdout.starts_with("unproved"), "{stopped:?}");
        for bad in ["-1", "soon"] {
            folder.run(&limited(bad), "").assert_refused(&["--time-limit"]);
        }
    }
}

#[test]
fn pictures_show_the_puzzle_its_answer_or_a_mistake() {
    let folder = Folder::with(&[("p", UNIQUE), ("a", "x x x")]);
    let pictures = ["convert p", "solve p", "check p a"].map(|command| {
        let printed = folder.run(&format!("{command} --kind slitherlink --svg out"), "").answer();
        assert_eq!(printed.is_empty(), command == "convert p");
        folder.read("out").unwrap()
    });
    assert!(pictures.iter().all(|it| it.contains("<title>Slitherlink, 1x3</title>")));
    assert!(pictures.iter().all_unique());
}

#[test]
fn a_picture_takes_one_puzzle_and_replaces_no_input() {
    let two = format!("{SUDOKU}\n{SUDOKU}");
    let folder = Folder::with(&[("p", ADDRESS), ("a", "- x x\n- x -"), ("two", &two)]);
    for (arguments, why) in [
        ("solve p p --svg out", "takes one puzzle"),
        ("solve two --svg out", "takes one puzzle"),
        ("solve p --svg p", "would overwrite"),
        ("convert p --svg p", "would overwrite"),
        ("check p a --svg a", "would overwrite"),
        ("solve p --svg -", "needs the name of a file"),
    ] {
        folder.run(arguments, "").assert_refused(&[why]);
    }
    assert_eq!((folder.read("p").as_deref(), folder.read("out")), (Some(ADDRESS), None));
}

#[test]
fn check_judges_each_form_of_answer() {
    // A `/` ends a row. The answers are correct, partial, wrong, and wrong only by several reasons.
    let table = [
        (
            "nurikabe",
            "2 3/2 - -/- - 1",
            ["- x x/- x -", "? x ?/? ? ?", "? x ?/x ? ?", "? - ?/? ? ?"],
        ),
        (
            "sudoku",
            "4 4/1 - - -/- - - -/- - - -/- - - -",
            [
                "1 2 3 4/3 4 1 2/2 1 4 3/4 3 2 1",
                "1 2 - -/- - - -/? ? ? ?/? ? ? ?",
                "1 1 ? ?/? ? ? ?/? ? ? ?/? ? ? ?",
                "1 2 ? ?/? ? 3 ?/? ? ? ?/? ? ? ?",
            ],
        ),
        (
            "masyu",
            "3 3/b - -/- - -/- - -",
            [
                "se ew sw/ns - ns/ne ew nw",
                "se w? ?/? ? ?/? ? ?",
                "se sw -/ne nw -/- - -",
                "? ? ?/? ? ?/? - ?",
            ],
        ),
        (
            "yajilin",
            "3 3/- - -/- 0n -/- - -",
            [
                "se ew sw/ns - ns/ne ew nw",
                "se ? ?/? ? ?/? ? ?",
                "? x ?/? ? ?/? ? ?",
                "x ? ?/? ? ?/? ? ?",
            ],
        ),
        ("slitherlink", "1 4/3 - - 3", ["x x x x", "x ? ? ?", "- ? ? ?", "? - ? ?"]),
        (
            "hashi",
            "3 3/3 - 3/- - -/3 - 3",
            ["- 1 -/b - b/- 1 -", "- 1 -/? - ?/- ? -", "- 1 -/a - ?/- ? -", "- 1 -/? - ?/- 2 -"],
        ),
        ("shikaku", "1 4/2 - - 2", ["a a b b", "a a ? ?", "a b ? ?", ""]),
    ];
    let verdicts = ["correct:", "incomplete:", "wrong: it breaks the ", "wrong: it cannot keep"];
    for (kind, puzzle, answers) in table {
        for (answer, verdict) in answers.iter().zip(verdicts).filter(|it| !it.0.is_empty()) {
            let said = check(kind, &puzzle.replace('/', "\n"), &answer.replace('/', "\n")).answer();
            assert!(said.starts_with(verdict), "{kind}, {answer}: {said}");
        }
    }
}

#[test]
fn a_cell_among_undecided_ones_counts_as_inside_or_outside() {
    let said = ["x", "-"].map(|middle| {
        let answer = format!("? ? ?\n? {middle} ?\n? ? ?");
        check("slitherlink", "3 3\n2 1 2\n1 0 1\n2 1 2", &answer).answer()
    });
    assert!(said[0].starts_with("incomplete") && said[1].starts_with("wrong"), "{said:?}");
}

#[test]
fn answers_are_read_as_people_write_them() {
    for (kind, puzzle, answer) in [
        ("nurikabe", "2 3\n2 - -\n- - 1", "My answer\r\n2 3\r\n-,X,X\r\n-,X,-\r\n"),
        ("nurikabe", "2 3\n1 - 1\n- - -", "# my answer\n1 # 1\n# # #"),
        ("akari", "1 3\n- - x", "* . x"),
        ("shikaku", "1 4\n2 - - 2", "left left right right"),
    ] {
        assert_eq!(check(kind, puzzle, answer).answer(), "correct: it keeps every rule");
    }
}

#[test]
fn a_bad_answer_is_refused_at_its_place() {
    for (answer, place, why) in [
        ("se sw\nne nwq", "<stdin>:2:4", "cannot be read"),
        ("see sw\nne nw", "<stdin>:1:1", "cannot be read"),
        ("se sw\nne -", "<stdin>:1:4", "does not go on"),
        ("se sw hard\nne nw", "<stdin>:1:7", "surplus"),
        ("se sw", "<stdin>:1:1", "ends too soon"),
    ] {
        check("masyu", "2 2\n- -\n- -", answer).assert_refused(&[place, why]);
    }
    run("check - -", "").assert_refused(&["cannot both"]);
}

#[test]
fn what_solve_prints_is_a_correct_answer() {
    for kind in KINDS {
        let puzzle = kind.sample().to_string();
        let solved = run(&format!("solve --kind {}", kind.name), &puzzle);
        assert!(solved.answer().ends_with("\nunique"), "{kind:?}");
        let said = check(kind.name, &puzzle, &solved.stdout).answer();
        assert_eq!(said, "correct: it keeps every rule", "{kind:?}");
    }
}

#[test]
fn convert_goes_both_ways() {
    let text = "2 3\n2 - -\n- - 1";
    assert_eq!(run(&format!("convert {ADDRESS}"), "").answer(), text);
    assert_eq!(run("convert --kind nurikabe", text).answer(), ADDRESS);
    assert_eq!(run("convert --to address", "pzv.jp/p.html?nurikabe/3/2/2j1").answer(), ADDRESS);
    assert!(run("convert --to board", ADDRESS).answer().starts_with('┏'));
    run("convert --kind mosaic", "1 1\n1").assert_refused(&["does not have Mosaic"]);
}

#[test]
fn sudoku_comes_on_one_line_or_many() {
    let alone = run(&format!("solve {SUDOKU}"), "").answer();
    assert!(alone.ends_with("\nunique") && alone.lines().count() == 10, "{alone}");

    let file = format!("# Three\n{SUDOKU}\n{}\n{} hard\n", &SUDOKU[1..], SUDOKU.replace('.', "0"));
    let all = run("solve --json", &file);
    assert!(all.code == 2 && all.stderr.contains("<stdin>:3:1"), "{all:?}");
    let [first, last] = &all.objects()[..] else { panic!("{all:?}") };
    assert_eq!([&first["input"], &last["input"]], ["-, puzzle 1", "-, puzzle 3"]);
    assert_eq!(first["solution"], json!(alone.lines().take(9).collect_vec()));
    assert_eq!(first["solution"], last["solution"]);
}

#[test]
fn kinds_are_listed_and_found_by_any_name() {
    assert_eq!(run("kinds", "").answer().lines().count(), KINDS.len());
    for (name, kind) in [("Star-Battle", "star_battle"), ("lightup", "akari")] {
        assert_eq!(run(&format!("kinds --json {name}"), "").objects()[0]["kind"], kind);
    }
    assert!(run("kinds masyu", "").answer().starts_with("Masyu\nDraw one loop"));
    run("solve --kind nurikab", "").assert_refused(&["the nearest is `nurikabe`"]);
    run("solve masyu", "").assert_refused(&["write `--kind masyu`"]);
    run("solve", UNIQUE).assert_refused(&["<stdin>:1:1", "--kind"]);
}

#[test]
fn bad_input_is_refused_at_its_line_and_column() {
    for (kind, text, place, why) in [
        ("masyu", "2 2\n- - -\n- -", "2:5", "this cell is surplus"),
        ("masyu", "2 2\n- -\n-", "3:1", "this line is too short"),
        ("masyu", "1 2\n- -\n- -", "3:1", "this line is surplus"),
        ("masyu", "1 3\n- - -\n\n- - -", "4:1", "this line is surplus"),
        ("masyu", "1 1\r\n-\r\n1 1\r\n-", "3:1", "this line is surplus"),
        ("masyu", "1 by 2\nw -\n\n1 1\n-", "2:1", "no size stands above it"),
        ("castle_wall", "2ex -\n- 1no\n\n1 1\n-", "2:1", "no size stands above it"),
        ("masyu", "2 2\n- -\n- q", "3:3", "expected `w`, `b`"),
        ("masyu", "201 201", "1:1", "from 1 to 200"),
        ("masyu", "puzz.link/p?masyu/201/201/", "1:19", "200"),
        ("masyu", "puzz.link/p?masyu/f/2/2/00", "1:19", "the loop visits every cell"),
        ("masyu", ADDRESS, "1:1", "the address of Nurikabe"),
        ("sudoku", "4 6", "1:1", "not square"),
        ("heyawake", "1 2\n1 1\na a", "2:3", "another clue, at row 1, column 1"),
        ("nurikabe", "https://puzz.link/p?nurikabe/4/4/g2", "1:36", "cut off"),
    ] {
        let refused = run(&format!("solve --kind {kind}"), text);
        refused.assert_refused(&[&format!("<stdin>:{place}\n"), why]);
    }
}

#[test]
fn a_file_may_hold_puzzles_with_empty_lines_between() {
    for (kind, end) in
        [("kenken", "\n"), ("nonogram", "\r\n"), ("kakuro", "\r"), ("skyscrapers", "\n")]
    {
        let made = run(&format!("generate --kind {kind} --size 4 --seed 1 --count 3"), "").answer();
        let solved =
            run(&format!("solve --kind {kind} --json"), &made.replace('\n', end)).objects();
        assert_eq!(solved.iter().map(|it| &it["verdict"]).collect_vec(), ["unique"; 3], "{kind}");
    }
    let damaged = run("solve --kind slitherlink", &format!("{UNIQUE}\n\nThe second one\n1 2\n3 q"));
    assert!(damaged.stdout.contains("unique") && damaged.stderr.contains("<stdin>:6:3"));
    assert_eq!(damaged.code, 2);
}

#[test]
fn a_hint_can_be_saved_and_gone_on_from() {
    let folder = Folder::with(&[("p", UNIQUE), ("wrong", "? ? x")]);
    let first = folder.run("hint --kind slitherlink p --save one --svg one.svg", "").answer();
    assert!(first.contains("by the ") && first.contains(['◆', '×']), "{first}");
    assert!(folder.read("one.svg").unwrap().starts_with("<svg"));
    let second = &folder.run("hint --kind slitherlink p one --json", "").objects()[0];
    assert_eq!(second["verdict"], "next");
    assert!(!first.contains(second["steps"][0]["words"].as_str().unwrap()));

    let wrong = &folder.run("hint --kind slitherlink p wrong --json", "").objects()[0];
    assert_eq!(
        (&wrong["verdict"], &wrong["mistakes"][0]["place"]["border"]),
        (&json!("wrong"), &json!([0, 2]))
    );
    assert!(folder.run("hint --kind slitherlink p -", "x x -").answer().contains("solved"));
    folder.run("hint --kind slitherlink p one --save one", "").assert_refused(&["overwrite"]);
    assert_eq!(folder.run("hint --kind slitherlink p --time-limit 0", "").code, 3);
}

#[test]
fn steps_and_grades_say_how_a_path_ends() {
    let folder = Folder::with(&[("a", UNIQUE), ("b", SEVERAL), ("c", NONE)]);
    let graded = folder.run("grade --kind slitherlink --json a b c", "").objects();
    assert_eq!(graded.iter().map(|it| &it["verdict"]).collect_vec(), ["unique", "several", "none"]);
    assert_eq!(graded.iter().map(|it| it["grade"].is_number()).collect_vec(), [true, false, false]);

    let path = &folder.run("steps --kind slitherlink --json a --page a.html", "").objects()[0];
    let steps = path["steps"].as_array().unwrap();
    assert!(steps.contains(&graded[0]["hardest"]));
    assert_eq!(folder.read("a.html").unwrap().matches("<svg").count(), steps.len());
    let stopped = folder.run("steps --kind slitherlink a --time-limit 0", "");
    assert_eq!((stopped.code, &*stopped.stdout), (3, "unproved: stopped after 0 steps\n"));
}

#[test]
fn new_puzzles_come_as_text_addresses_and_a_sheet() {
    let (folder, order) = (Folder::with(&[]), "generate --kind masyu --size 6x7 --level medium");
    let addresses =
        folder.run(&format!("{order} --seed 4 --count 2 --to address --page a.html"), "").answer();
    let second = folder.run(&format!("{order} --seed 5"), "").answer();
    assert_eq!(run("convert", addresses.lines().nth(1).unwrap()).answer(), second);
    assert!(run("grade --json", &addresses).objects().iter().all(|it| it["level"] == "medium"));
    assert_eq!(folder.read("a.html").unwrap().matches("<svg").count(), 4);
    assert_eq!(folder.run(&format!("{order} --seed 5 --json"), "").objects()[0]["puzzle"], second);

    run("generate --kind sudoku --size 7", "").assert_refused(&["no boxes fit"]);
    run("generate --kind sudoku --size 9y9", "").assert_refused(&["10x12"]);
    run("generate --kind sudoku --size 9 --level tough", "").assert_refused(&["expert"]);
    let stopped = run(&format!("{order} --time-limit 0"), "");
    assert!(stopped.code == 3 && stopped.stderr.contains("no medium Masyu of 6x7"), "{stopped:?}");
}
