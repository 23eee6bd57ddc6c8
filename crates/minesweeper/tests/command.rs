//! The command, run as a user runs it.

use std::fs;
use std::process::{Command, Stdio};

use insta::assert_snapshot;
use serde_json::{Value, json};
use tempfile::TempDir;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/puzzles/minesweeper");

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

/// The command in the folder of samples, with this text on standard input.
fn command(args: &str, input: &str) -> Command {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_minesweeper"));
    command.args(args.split_whitespace()).current_dir(SAMPLES).stdin(file.reopen().unwrap());
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let code = output.status.code().unwrap();
    Run { code, stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn run(args: &str, input: &str) -> Run {
    finish(&mut command(args, input))
}

fn answer(args: &str, input: &str) -> String {
    let run = run(args, input);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    run.stdout
}

fn analysis(args: &str, input: &str) -> Value {
    answer(&format!("analyze --json {args}"), input).parse().unwrap()
}

#[test]
fn hints_put_an_empty_line_between_fields_only() {
    let expected = "Field #1:\n*11*\n2221\n1*10\n\nField #2:\n12*10\n1*210\n";
    assert_eq!(answer("hints fields.txt", ""), expected);
    assert_eq!(answer("hints", "0 0\n"), "");
}

#[test]
fn reveal_answers_in_the_form_that_it_read() {
    for (board, expected) in [
        ("EEM\nEEE", "B1M\nB1E\n"),
        ("['EEM', 'EEE']", "[\"B1M\",\"B1E\"]\n"),
        (r#"[["E","E","M"]]"#, "[[\"B\",\"1\",\"M\"]]\n"),
    ] {
        assert_eq!(answer("reveal --click 0,0", board), expected);
    }
}

#[test]
fn master_marks_the_click() {
    let expected = "Case #1:\nc..*\n...*\n****\nCase #2:\nImpossible\n";
    assert_eq!(answer("master", "2\n3 4 6\n3 4 7\n"), expected);
}

#[test]
fn analyze_draws_a_map_and_gives_its_reasons() {
    let pages = ["--why 3,2 small.mine", "--why 3,0 small.mine", "inconsistent.mine"];
    assert_snapshot!(pages.map(|args| answer(&format!("analyze {args}"), "")).join("\n"));
}

#[test]
fn json_tells_what_the_total_adds() {
    let mut object = analysis("--mines 1 --why 0,3", ".1..");
    assert!(object["probability_seconds"].take().as_f64().unwrap() >= 0.0);
    let clues = json!({ "digits": [[0, 1]], "flags": [], "total": true });
    let expected = json!({
        "file": "-",
        "consistent": true,
        "count_with_total": "2",
        "count_without_total": "4",
        "safe": [[0, 3]],
        "mines": [],
        "safe_without_total": [],
        "mines_without_total": [],
        "probability": [[0.5, null, 0.5, 0.0]],
        "best": [0, 3],
        "best_reason": "which is safe",
        "conflict": null,
        "why": { "cell": [0, 3], "verdict": "safe", "clues": clues },
        "stopped": null,
        "probability_seconds": null,
    });
    assert_eq!(object, expected);
}

#[test]
fn a_wrong_flag_is_blamed_unless_flags_are_ignored() {
    let blamed = json!({ "digits": [[0, 1]], "flags": [[0, 0]], "total": false });
    assert_eq!(analysis("", "F0")["conflict"], blamed);
    assert_eq!(analysis("--ignore-flags", "F0")["safe"], json!([[0, 0]]));
}

#[test]
fn a_time_limit_marks_the_answer_as_unproved() {
    let text = run("analyze --time-limit 0 expert.mine", "");
    assert!(text.code == 3 && text.stdout.contains("Unproved"));
    let json = run("analyze --json --time-limit 0 expert.mine", "");
    let object: Value = json.stdout.parse().unwrap();
    assert!(json.code == 3 && object["consistent"].is_null() && object["stopped"].is_string());
}

#[test]
fn mistakes_exit_with_2_and_say_what_is_accepted() {
    let mistakes = [
        ("reveal --click 4,0 reveal.json", ""),
        ("reveal --click -1,0 reveal.json", ""),
        ("hints", "2 3\n*..\n"),
        ("analyze", "1?\n11"),
        ("analyze --mines 25 small.mine", ""),
        ("analyze --why 0,0 small.mine", ""),
        ("analyze --svg small.mine small.mine", ""),
    ];
    let messages = mistakes.map(|(args, input)| {
        let run = run(args, input);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""));
        format!("$ {args}\n{}", run.stderr)
    });
    assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let run = run("analyze --json missing.mine small.mine", "");
    assert_eq!((run.code, run.stdout.lines().count()), (2, 1));
    assert!(run.stderr.contains("missing.mine"));
}

#[test]
fn a_picture_is_written_unless_it_is_too_large() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("map.svg");
    let draw = |input: &str| finish(command("analyze --svg", input).arg(&path)).code;
    assert_eq!((draw(&"H".repeat(201)), path.exists()), (2, false));
    assert_eq!(draw("H1H"), 0);
    assert_snapshot!(fs::read_to_string(path).unwrap());
}

#[test]
fn colour_is_for_those_who_want_it() {
    let mut command = command("analyze small.mine", "");
    assert!(finish(command.env("CLICOLOR_FORCE", "1")).stdout.contains('\x1b'));
    assert!(!finish(command.env("NO_COLOR", "1")).stdout.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = command("master", "2000 2000 5");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn solve_tells_how_far_logic_gets() {
    let fields = "1 4\n...*\n2 4\n...*\n....\n1 2\n*.\n";
    let expected = "Field #1: cleared by logic alone\n\
                    Field #2: a guess is needed here\n4x2x1\n001H\n001H\n\
                    Field #3: the start, 0,0, is a mine\n";
    assert_eq!(answer("solve --start 0,0", fields), expected);
    assert_eq!(run("solve --start 0,0 --time-limit 0", fields).code, 3);
    assert_eq!(run("solve --start 5,0", fields).code, 2);
}

#[test]
fn generated_fields_follow_the_seed_and_can_be_read_back() {
    let generate = |seed| {
        answer(
            &format!("generate --size 12x9x30 --start 2,3 --no-guess --count 3 --seed {seed}"),
            "",
        )
    };
    let fields = generate(1);
    assert!(fields.starts_with("9 12\n") && fields == generate(1) && fields != generate(2));
    assert_eq!(answer("solve --start 2,3", &fields).matches("cleared").count(), 3);
    assert_eq!(answer("hints", &fields).matches('*').count(), 90);
    assert_eq!(answer("generate --size 2x1x1 --start 0,1", ""), "1 2\n*.\n0 0\n");
    for size in ["3x2x1 --no-guess", "3x2x6", "2000x2x1", "9x9", "huge"] {
        assert_eq!(run(&format!("generate --start 0,0 --size {size}"), "").code, 2, "{size}");
    }
}

#[test]
fn autoplay_does_not_depend_on_the_threads() {
    let [one, three] = ["1", "3"].map(|threads| {
        let args = "autoplay --size beginner --first-click opening --games 300 --seed 5 --json";
        finish(command(args, "").env("RAYON_NUM_THREADS", threads)).stdout.parse::<Value>().unwrap()
    });
    assert_eq!((&one["wins"], &one["games"]), (&three["wins"], &json!(300)));
    assert!((280..300).contains(&one["wins"].as_u64().unwrap()) && one["seconds"].is_f64());
}
