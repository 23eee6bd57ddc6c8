//! The commands, output, flags and links in the README and in `docs`.
//!
//! In a `console` block, each line that starts with `$` is run, and must print what stands below it.
//! An `sh` block is for what cannot be run here, such as a benchmark; what it names must exist.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::launch::{EXECUTABLES, with_arguments};

struct Page {
    path: PathBuf,
    text: String,
}

impl Page {
    fn open(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap_or_else(|_| panic!("no page {path:?}"));
        Self { path, text: text.replace('\r', "") }
    }

    fn blocks(&self, language: &str) -> impl Iterator<Item = &str> {
        let blocks = self.text.split("```").skip(1).step_by(2);
        blocks.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
    }

    fn prose(&self) -> String {
        self.text.split("```").step_by(2).collect()
    }

    fn has_anchor(&self, anchor: &str) -> bool {
        let slug = |title: &str| {
            let kept = title.chars().filter(|&it| it.is_alphanumeric() || " -_".contains(it));
            kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
        };
        self.prose().lines().any(|line| line.starts_with('#') && slug(line) == anchor)
    }
}

fn pages() -> Vec<Page> {
    let within = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let docs = within("docs".into()).filter(|path| path.is_dir()).flat_map(within);
    docs.chain(["README.md".into()]).sorted().map(Page::open).collect()
}

#[cfg(unix)]
#[test]
fn commands_print_what_is_shown() {
    use std::os::unix::fs::symlink;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let [bin, docs] = ["bin", "docs"].map(|name| folder.path().join(name));
    [&bin, &docs].iter().for_each(|path| fs::create_dir(path).unwrap());
    symlink(fs::canonicalize("examples").unwrap(), folder.path().join("examples")).unwrap();
    EXECUTABLES.iter().for_each(|(name, path)| symlink(path, bin.join(name)).unwrap());
    let search_path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());

    let mut count = 0;
    for page in pages() {
        let sessions = page.blocks("console").map(|block| format!("\n{block}")).join("");
        for example in sessions.split("\n$ ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {}", without_cargo(line))]).stdin(Stdio::null());
            let run = shell.current_dir(&folder).env("PATH", &search_path).output().unwrap();
            let printed = String::from_utf8(run.stdout).unwrap();
            assert_eq!(without_times(&printed), without_times(shown), "{:?}: {line}", page.path);
            count += 1;
        }
    }
    assert!(count > 15, "{count}");

    let drawn = fs::read_dir(docs).unwrap().map(Result::unwrap).collect_vec();
    assert!(!drawn.is_empty());
    for file in drawn {
        let kept = Path::new("docs").join(file.file_name());
        assert!(fs::read(file.path()).unwrap() == fs::read(&kept).unwrap(), "{kept:?} is stale");
    }
}

/// Turns `cargo run --release --bin NAME -- …` into `NAME …`.
#[cfg(unix)]
fn without_cargo(line: &str) -> String {
    let line = ["--bin", "--example"].iter().fold(line.to_owned(), |line, kind| {
        line.replace(&format!("cargo run --release {kind} "), "")
    });
    line.replace(" -- ", " ")
}

/// The lines, each cut off where it tells a time.
#[cfg(unix)]
fn without_times(text: &str) -> Vec<&str> {
    let tells_time = |line: &str| line.ends_with(" ms") || line.contains("seconds");
    let cut = |line| str::trim_end_matches(line, |it: char| "0123456789.e- ms}".contains(it));
    text.trim_end().lines().map(|line| if tells_time(line) { cut(line) } else { line }).collect()
}

#[test]
fn other_commands_name_what_exists() {
    let mut count = 0;
    for page in pages() {
        let words = page.blocks("sh").flat_map(str::split_whitespace);
        for (before, word) in words.tuple_windows() {
            let exists = match before {
                "--bin" | "--example" => EXECUTABLES.contains_key(word),
                "-p" => ["crates", "crates/web"].iter().any(|it| Path::new(it).join(word).exists()),
                "--bench" => fs::read_dir("crates")
                    .unwrap()
                    .any(|it| it.unwrap().path().join(format!("benches/{word}.rs")).exists()),
                _ if word.starts_with("target/release/") => {
                    EXECUTABLES.contains_key(word.rsplit('/').next().unwrap())
                }
                _ if ["crates/", "examples/", ".ci/"].iter().any(|top| word.starts_with(top)) => {
                    Path::new(word).exists()
                }
                _ => continue,
            };
            assert!(exists, "{:?}: {before} {word}", page.path);
            count += 1;
        }
    }
    assert!(count > 15, "{count}");
}

#[test]
fn pages_and_help_agree_on_the_flags() {
    let flags = |text: &str| -> BTreeSet<String> {
        let words = text.split(|it: char| !it.is_ascii_lowercase() && it != '-');
        let names = words.filter_map(|word| word.strip_prefix("--"));
        let names = names.filter(|name| name.starts_with(char::is_alphabetic));
        names.filter(|name| !["help", "version"].contains(name)).map(str::to_owned).collect()
    };
    let help = |program: &str| {
        let top = with_arguments(program, &["--help"]).stdout;
        let listed = top.lines().skip_while(|line| *line != "Commands:").skip(1);
        let subcommands = listed.map_while(|line| line.split_whitespace().next());
        subcommands.map(|name| with_arguments(program, &[name, "--help"]).stdout).join("") + &top
    };
    for (programs, names) in [
        (&["luckygrid"][..], &["commands/luckygrid"][..]),
        (
            &["minesweeper"],
            &["commands/minesweeper", "commands/minesweeper-play", "commands/minesweeper-player"],
        ),
        (&["puzzles"], &["commands/puzzles", "commands/steps", "commands/setting"]),
        (&["tables"], &["commands/tables"]),
        (&["dimacs"], &["learn/flowcore"]),
        (&["kakuro", "make_mosaic"], &["learn/examples"]),
    ] {
        let pages = names.iter().map(|name| Page::open(format!("docs/{name}.md").into()));
        let written = pages.map(|page| page.prose() + &page.blocks("text").join("")).join("");
        let offered = programs.iter().map(|program| help(program)).join("");
        let offered = offered.lines().filter(|line| line.trim_start().starts_with('-')).join("\n");
        assert_eq!(flags(&written), flags(&offered), "{programs:?}");
    }
}

#[test]
fn links_lead_somewhere() {
    let readme = Page::open("README.md".into());
    for page in pages() {
        let name = page.path.file_name().unwrap().to_str().unwrap();
        let is_listed = readme.text.contains(&format!("({})", page.path.display()));
        assert!(name == "README.md" || is_listed, "{name}");
        for after in page.prose().split("](").skip(1).filter(|it| !it.starts_with("https://")) {
            let link = after.split_once(')').unwrap().0;
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = page.path.with_file_name(if file.is_empty() { name } else { file });
            let leads =
                target.exists() && (anchor.is_empty() || Page::open(target).has_anchor(anchor));
            assert!(leads, "{name}: {link}");
        }
    }
}
