//! The command, run as a user runs it.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Output, Stdio};

use insta::assert_snapshot;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A puzzle with one best filling, so that pictures of it do not depend on how ties fall.
const WINNABLE: &str = "\
77777444
.7777444
44777744
.4477.74
4.4477.7
7.4.47.7
7744447.
7.....47
";

/// Its third row has too many sevens.
const IMPOSSIBLE: &str = "\
4.......
........
777777..
........
........
........
........
.......4
";

/// A folder with `win.txt`, `lose.txt` and `bad.txt`, in which the command runs.
struct Folder(TempDir);

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in [("win.txt", WINNABLE), ("lose.txt", IMPOSSIBLE), ("bad.txt", "4.\n.x")]
        {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_luckygrid"));
        command.args(args.split_whitespace()).current_dir(&self.0);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str) -> Run {
        self.command(args).output().unwrap().into()
    }

    fn pipe(&self, input: &str, args: &str) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    fn answer(self) -> String {
        assert_eq!((self.code, &*self.stderr), (0, ""));
        self.stdout
    }

    #[track_caller]
    fn assert_refused(self, cause: &str) {
        assert_eq!((self.code, &*self.stdout), (2, ""));
        assert!(self.stderr.contains(cause), "{}", self.stderr);
    }

    /// The JSON objects, without their times.
    fn objects(&self) -> Vec<Value> {
        let object = |line| {
            let mut object: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
            assert!(object.remove("solve_seconds").unwrap().is_f64());
            Value::from(object)
        };
        self.stdout.lines().map(object).collect()
    }
}

#[test]
fn one_puzzle_gives_the_number_alone() {
    let folder = Folder::new();
    assert_eq!(folder.run("win.txt").answer(), "355\n");
    assert_eq!(folder.run("lose.txt").answer(), "-1\n");
    assert_eq!(folder.pipe("7", "").answer(), "7\n");
    assert_eq!(folder.pipe("[\".\"]", "-").answer(), "4\n");
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let run = Folder::new().run("win.txt bad.txt missing.txt . lose.txt");
    assert_eq!((run.code, &*run.stdout), (2, "win.txt: 355\nlose.txt: -1\n"));
    assert_eq!(run.stderr.matches("error: ").count(), 3);
    assert!(run.stderr.contains("bad.txt:2:2") && run.stderr.contains("missing.txt"));
}

#[test]
fn show_sets_the_givens_apart_or_points_at_the_fault() {
    assert_snapshot!(Folder::new().run("--show win.txt lose.txt").answer());
}

#[test]
fn json_has_every_key_for_every_status() {
    let folder = Folder::new();
    let objects = folder.pipe(".", "--json - lose.txt").objects();
    let solved = json!({
        "file": "-", "status": "solved", "sum": 4, "grid": ["4"], "lower_bound": 4, "reason": null,
    });
    let reason = objects[1]["reason"].as_str().unwrap();
    let impossible = json!({
        "file": "lose.txt", "status": "impossible", "sum": null, "grid": null, "lower_bound": null,
        "reason": reason,
    });
    assert!(reason.starts_with("row 3"));
    assert_eq!(objects, [solved, impossible]);
}

#[test]
fn a_stopped_search_is_marked_as_unproved() {
    let folder = Folder::new();
    let puzzle = folder.run("--new 66 --seed 1").answer();
    let run = folder.pipe(&puzzle, "--time-limit 0");
    assert_eq!((run.code, &*run.stderr), (3, "the time limit was reached\n"));
    assert!(run.stdout.starts_with("unproved: at least "));

    let run = folder.pipe(&puzzle, "--time-limit 0 --json");
    assert_eq!((run.code, &run.objects()[0]["status"]), (3, &json!("stopped")));
    assert!(run.objects()[0]["lower_bound"].is_i64());
    assert_eq!(folder.pipe(&puzzle, "--time-limit 0 - bad.txt").code, 2);
}

#[test]
fn a_time_limit_is_a_number_that_is_not_negative() {
    let folder = Folder::new();
    for limit in ["-1", "soon", "NaN", "inf"] {
        folder.run(&format!("win.txt --time-limit {limit}")).assert_refused("number of seconds");
    }
    assert_eq!(folder.run("win.txt --time-limit 1e300").answer(), "355\n");
}

#[test]
fn a_new_puzzle_repeats_with_its_seed_and_can_be_won() {
    let folder = Folder::new();
    let puzzle = folder.run("--new 17 --seed 5").answer();
    assert_eq!(folder.run("--new 17 --seed 5").answer(), puzzle);
    assert_eq!(folder.pipe(&puzzle, "--json").objects()[0]["status"], "solved");
    assert_eq!(folder.run("--new 8").answer().lines().count(), 8);
}

#[test]
fn arguments_that_make_no_sense_are_refused() {
    let folder = Folder::new();
    for (args, cause) in [
        ("--new 9", "try 8 or 11"),
        ("--new 2001", "1 to 2000"),
        ("--new -8", "1 to 2000"),
        ("--new 8 win.txt", "cannot be used with"),
        ("--seed 1", "--new"),
        ("--seed 1 win.txt", "cannot be used with"),
        ("--svg out win.txt lose.txt", "takes one puzzle"),
        ("--svg out --dot ./out win.txt", "its own file"),
        ("--svg out/ win.txt", "names a folder"),
        ("--dot - win.txt", "name of a file"),
    ] {
        folder.run(args).assert_refused(cause);
    }
    assert_eq!(folder.file_count(), 3);
}

#[test]
fn pictures_are_written_beside_the_answer() {
    let folder = Folder::new();
    assert_eq!(folder.pipe(".", "--svg out.svg --dot out.dot").answer(), "4\n");
    assert_snapshot!(folder.read("out.svg"));
    assert!(folder.read("out.dot").starts_with("digraph"));

    assert_eq!(folder.run("lose.txt --svg out.svg").answer(), "-1\n");
    assert!(folder.read("out.svg").contains("row 3"));
    assert_eq!(folder.file_count(), 5);
}

#[test]
fn a_picture_never_replaces_its_puzzle() {
    let folder = Folder::new();
    let path = folder.0.path().join("win.txt");
    fs::hard_link(&path, folder.0.path().join("link.txt")).unwrap();
    for args in ["win.txt --svg win.txt", "win.txt --dot ./win.txt", "win.txt --svg link.txt"] {
        folder.run(args).assert_refused("would overwrite");
    }
    let redirected = folder.command("--svg win.txt").stdin(File::open(path).unwrap()).output();
    Run::from(redirected.unwrap()).assert_refused("would overwrite");
    assert_eq!(folder.read("win.txt"), WINNABLE);
}

#[test]
fn a_picture_never_replaces_redirected_output() {
    let folder = Folder::new();
    let log = File::options().append(true).open(folder.0.path().join("lose.txt")).unwrap();
    let output = folder.command("win.txt --dot lose.txt").stdout(log).output();
    Run::from(output.unwrap()).assert_refused("what is printed");
    assert_eq!(folder.read("lose.txt"), IMPOSSIBLE);
}

#[test]
fn a_failed_picture_leaves_the_folder_as_it_was() {
    let folder = Folder::new();
    let large = format!("{}\n", ".".repeat(201)).repeat(201);
    folder.pipe(&large, "--svg win.txt").assert_refused("up to size 200");
    folder.run("bad.txt --svg win.txt").assert_refused("not a cell");
    let run = folder.run("win.txt --svg nowhere/out.svg");
    assert_eq!((run.code, &*run.stdout), (2, "355\n"));
    assert!(run.stderr.contains("cannot write nowhere/out.svg"));
    assert_eq!((folder.file_count(), &*folder.read("win.txt")), (3, WINNABLE));
}

#[test]
fn no_color_overrules_a_wish_for_colour() {
    let folder = Folder::new();
    let mut command = folder.command("--show win.txt bad.txt");
    let is_coloured = |command: &mut Command| {
        let run = Run::from(command.output().unwrap());
        [run.stdout.contains('\x1b'), run.stderr.contains('\x1b')]
    };
    assert_eq!(is_coloured(command.env("CLICOLOR_FORCE", "1")), [true; 2]);
    assert_eq!(is_coloured(command.env("NO_COLOR", "1")), [false; 2]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    // Each prints more than a pipe holds, in case another test's child has briefly inherited it.
    for args in ["--new 637".to_owned(), format!("--show {} bad.txt", "win.txt ".repeat(500))] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(&args).stdout(writer).output().unwrap();
        assert_eq!(Run::from(output).answer(), "");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_wait_for_input() {
    use std::io::{BufRead, BufReader};

    let folder = Folder::new();
    let mut child = folder.command("win.txt -").spawn().unwrap();
    let _open_input = child.stdin.take();
    // The first answer shows that the handler is in place.
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.next().unwrap().unwrap(), "win.txt: 355");
    let interrupt = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
