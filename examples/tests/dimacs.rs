//! The `dimacs` example.

use crate::launch::{with_arguments, with_input};

/// What is printed after the time.
fn answer(stdout: &str) -> &str {
    stdout.strip_prefix("c solve_seconds ").unwrap().split_once('\n').unwrap().1
}

#[test]
fn every_algorithm_answers_its_kind_of_file() {
    for (file, names, expected) in [
        (
            "pipes.max",
            ["auto", "dinic", "push-relabel"],
            "s 7\nf 1 2 4\nf 1 3 3\nf 2 3 2\nf 2 4 2\nf 3 4 5\n",
        ),
        (
            "deliveries.min",
            ["auto", "network-simplex", "cost-scaling"],
            "s 43\nf 1 2 6\nf 1 3 4\nf 2 3 1\n",
        ),
    ] {
        let path = format!("examples/puzzles/{file}");
        for name in names {
            let run = with_arguments("dimacs", &["--algorithm", name, "--flows", &path]);
            assert_eq!((run.code, answer(&run.stdout)), (Some(0), expected));
        }
    }
}

#[test]
fn infeasible_and_unbounded_are_answers() {
    for (input, expected) in [
        ("p min 2 1\nn 1 2\nn 2 -2\na 1 2 0 1 1", "s infeasible\n"),
        ("p min 2 2\na 1 2 0 inf -1\na 2 1 0 inf 0", "s unbounded\n"),
        ("p max 2 1\nn 1 s\nn 2 t\na 1 2 inf", "s unbounded\n"),
    ] {
        let run = with_input("dimacs", input);
        assert_eq!((run.code, answer(&run.stdout)), (Some(0), expected));
    }
}

#[test]
fn mistakes_exit_with_2() {
    for (run, expected) in [
        (with_input("dimacs", "p max 2 1\na 1 7 1"), "standard input: line 2, column 5"),
        (
            with_input("dimacs", "p min 1 1\na 1 1 4 4 4611686018427387904"),
            "does not fit in 64 bits",
        ),
        (with_arguments("dimacs", &["missing.max"]), "error: missing.max: "),
        (
            with_arguments("dimacs", &["--algorithm=dinic", "examples/puzzles/deliveries.min"]),
            "a `min` file takes",
        ),
    ] {
        assert_eq!((run.code, &*run.stdout), (Some(2), ""));
        assert!(run.stderr.contains(expected), "{}", run.stderr);
    }
}
