//! Flags, output and search annotations.

use std::process::Command;

use itertools::Itertools;

use crate::answer;

const PAIR: &str = "var 1..5: x :: output_var; var 1..5: y; constraint int_lin_eq([1,1],[x,y],6);";

/// Pigeons that a plain search cannot count, of which as many as can be are to be housed.
fn pigeons() -> String {
    let own = (0..40).map(|it| format!("var 0..30: x{it}; var bool: b{it}; var 0..1: n{it};"));
    let housed = (0..40).map(|it| {
        format!("constraint int_ne_reif(x{it},0,b{it}); constraint bool2int(b{it},n{it});")
    });
    let apart = (0..40)
        .array_combinations()
        .map(|[a, b]| format!("constraint int_lin_ne_imp([1,-1],[x{a},x{b}],0,b{a});"));
    let (ones, all) = (["1"; 40].join(","), (0..40).map(|it| format!("n{it}")).join(","));
    let items =
        own.chain(["var 0..40: total :: output_var;".into()]).chain(housed).chain(apart).join("\n");
    format!("{items} constraint int_lin_eq([{ones},-1],[{all},total],0); solve maximize total;")
}

#[test]
fn arrays_are_printed_with_their_index_sets() {
    let text = "% A comment.\r\nvar bool: b = true; var 3..3: x;\r\n
        array [1..2] of var bool: flags :: output_array([0..1]) = [b, false];
        array [1..2] of var int: grid :: output_array([1..1, 5..6]) = [x, -7];
        array [1..0] of var int: none :: output_array([1..0]) = [];
        solve :: restart_luby ( 9 )\n:: note(\"a; \\\"b\\\"\") satisfy; % The end.";
    let lines = [
        "flags = array1d(0..1, [true, false]);",
        "grid = array2d(1..1, 5..6, [3, -7]);",
        "none = array1d(1..0, []);",
        "----------",
    ];
    assert_eq!(answer(&["-f", "-p", "4", "-r", "-1"], text).lines().collect_vec(), lines);
}

#[test]
fn only_a_full_list_is_called_complete() {
    let text = format!("{PAIR} solve satisfy;");
    for (flags, count, is_complete) in
        [(&[][..], 1, false), (&["-n", "3"], 3, false), (&["-n", "9"], 5, true), (&["-a"], 5, true)]
    {
        let printed = answer(flags, &text);
        assert_eq!(
            (printed.matches("----------").count(), printed.contains("==========")),
            (count, is_complete)
        );
    }
}

#[test]
fn annotations_choose_the_first_solution() {
    let first = |search: &str| answer(&[], &format!("{PAIR} solve :: {search} satisfy;"));
    for (split, value) in
        [("min", 1), ("max", 5), ("median", 3), ("split", 1), ("reverse_split", 5)]
    {
        let search = format!("int_search([x,y],input_order,indomain_{split},complete)");
        assert_eq!(first(&search), format!("x = {value};\n----------\n"));
    }
    let search = "seq_search([int_search([y],first_fail,indomain_max,complete),int_search([x],smallest,indomain_max,complete)])";
    assert_eq!(first(search), "x = 1;\n----------\n");
    let narrow = "var 1..9: x :: output_var; var 8..9: y; constraint int_ne(x,y);";
    for (pick, value) in
        [("first_fail", 8), ("anti_first_fail", 9), ("smallest", 9), ("largest", 8)]
    {
        let text =
            format!("{narrow} solve :: int_search([y,x],{pick},indomain_max,complete) satisfy;");
        assert_eq!(answer(&[], &text), format!("x = {value};\n----------\n"), "{pick}");
    }
}

#[test]
fn better_solutions_follow_a_warm_start() {
    let text = format!("{PAIR} solve :: warm_start([y],[4]) maximize x;");
    let printed = answer(&["-i", "-s"], &text);
    assert!(
        printed.starts_with("x = 2;\n----------\n")
            && printed.contains("x = 5;\n----------\n%%%mzn-stat: ")
    );
    assert!(
        printed.contains("objective=5\n") && printed.ends_with("%%%mzn-stat-end\n==========\n")
    );
    assert_eq!(answer(&[], &text), "x = 5;\n----------\n==========\n");
}

#[test]
fn time_limit_claims_no_proof() {
    let printed = answer(&["-t", "1"], &pigeons());
    assert!(printed == "=====UNKNOWN=====\n" || printed.ends_with("----------\n"), "{printed}");
}

#[cfg(unix)]
#[test]
fn signal_ends_the_search_after_a_whole_solution() {
    use std::io::{BufRead, BufReader, Read};

    use rustix::process::{Pid, Signal, kill_process};

    let mut child = crate::start(&["-i"], &pigeons());
    let (mut output, mut printed) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    output.read_line(&mut printed).unwrap();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    output.read_to_string(&mut printed).unwrap();
    assert!(child.wait().unwrap().success() && printed.ends_with(";\n----------\n"), "{printed}");
}

#[test]
fn install_writes_the_whole_library() {
    let folder = tempfile::tempdir().unwrap();
    let command = env!("CARGO_BIN_EXE_fzn-constraints");
    assert!(
        Command::new(command)
            .arg("--install")
            .arg(folder.path())
            .output()
            .unwrap()
            .status
            .success()
    );
    let text = std::fs::read_to_string(folder.path().join("constraints.msc")).unwrap();
    let configuration: serde_json::Value = serde_json::from_str(&text).unwrap();
    let real = |path: &str| std::fs::canonicalize(path).unwrap();
    assert_eq!(real(configuration["executable"].as_str().unwrap()), real(command));
    let names = |folder: &std::path::Path| {
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name()).sorted().collect_vec()
    };
    let library = folder.path().join(configuration["mznlib"].as_str().unwrap());
    assert_eq!(names(&library), names(concat!(env!("CARGO_MANIFEST_DIR"), "/library").as_ref()));
}
