//! Bad programs get an error with their line.

use crate::start;

#[test]
fn error_names_the_line_and_the_cause() {
    let nested = format!("solve :: {}x{} satisfy;", "a([".repeat(9999), "])".repeat(9999));
    for (item, cause) in [
        ("var 0.0..1.0: f;", "floats are not supported"),
        ("constraint float_le(1.5, x);", "floats are not supported"),
        ("var set of 1..3: s;", "set variables"),
        ("constraint mystery(x);", "no constraint `mystery` with 1 argument"),
        ("constraint int_le(x);", "no constraint `int_le` with 1 argument"),
        ("constraint int_le(x, y);", "`y` is not declared"),
        ("constraint int_le(x, [1]);", "an array stands where a single value belongs"),
        ("constraint int_lin_le([1, 2], [x], 3);", "2 and 1 items"),
        ("constraint int_lin_le([x], [x], 3);", "a variable stands where a number belongs"),
        ("constraint int_le(x 3);", "not valid FlatZinc"),
        ("constraint int_le(x, 99999999999999999999);", "beyond the limit"),
        ("var 0..99999999999: y; constraint int_times(y, y, x);", "could overflow"),
        ("constraint constraints_regular([x], 0, [1], 1, {1});", "do not make an automaton"),
        ("constraint constraints_table([x, x], [1]);", "make no rows"),
        ("array [1..2] of var int: a = [x];", "declared with 2 items, but has 1"),
        ("var bool: x;", "`x` is declared twice"),
        (&nested, "more than 64 nested brackets"),
    ] {
        let text = format!("% A comment\nvar 1..3: x;\n{item}\nsolve satisfy;\n");
        let output = start(&[], &text).wait_with_output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            said.contains(cause) && (said.contains("<stdin>:3:") || said.contains("line 3")),
            "{item}: {said}"
        );
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    }
}

#[test]
fn file_that_ends_wrongly_is_refused() {
    for (text, cause) in [
        ("var 1..3: x;", "the solve item is missing"),
        ("var 1..3: x; solve satisfy", "does not end with a semicolon"),
        ("var 1..3: x; solve satisfy; constraint int_le(x, 0);", "follows the solve item"),
    ] {
        let output = start(&[], text).wait_with_output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{text}");
        assert_eq!(output.status.code(), Some(2));
    }
}
