//! The `tables` example.

use std::io::Write;

use itertools::{Itertools, iproduct};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::launch::{Run, command};

fn tables(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = command("tables").args(arguments.split(' ')).spawn().unwrap();
    // Bad usage ends it before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap().into()
}

#[track_caller]
fn answer(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let run = tables(arguments, input);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    run.stdout
}

/// A table of numbers with a last row and column of totals, as CSV. `None` is a blank.
fn csv(rows: &[Vec<Option<i64>>]) -> String {
    let label = |index: usize, len: usize| {
        if index + 1 < len { format!("n{index}") } else { "Total".into() }
    };
    let header = (0..rows[0].len()).map(|col| label(col, rows[0].len())).join(",");
    let line = |(index, row): (usize, &Vec<Option<i64>>)| {
        let cells = row.iter().map(|cell| cell.map_or(String::new(), |cell| cell.to_string()));
        format!("{},{}\n", label(index, rows.len()), cells.format(","))
    };
    format!(",{header}\n{}", rows.iter().enumerate().map(line).join(""))
}

fn with_totals(cells: &[i64], cols: usize) -> Vec<Vec<Option<i64>>> {
    let totals = (0..cols).map(|col| cells[col..].iter().step_by(cols).sum()).collect_vec();
    let with_total =
        |row: &[i64]| row.iter().copied().chain([row.iter().sum()]).map(Some).collect();
    cells.chunks(cols).chain([&totals[..]]).map(with_total).collect()
}

#[test]
fn rounding_matches_trying_every_way() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    for _ in 0..40 {
        let cells = (0..9).map(|_| rng.random_range(-9..30)).collect_vec();
        let exact = with_totals(&cells, 3);
        let ways = cells
            .iter()
            .map(|cell| [0, 5].map(|up| cell.div_euclid(5) * 5 + up))
            .multi_cartesian_product();
        let is_near = |way: &Vec<i64>| {
            let pairs = with_totals(way, 3).concat().into_iter().zip(exact.concat());
            pairs.into_iter().all(|(new, old)| (new.unwrap() - old.unwrap()).abs() < 5)
        };
        let change = |way: &Vec<i64>| {
            way.iter().zip(&cells).map(|(new, old)| (new - old).abs()).sum::<i64>()
        };
        let best = ways.filter(is_near).min_set_by_key(change);
        let run = tables("round --base 5", csv(&exact));
        assert!(best.iter().any(|way| csv(&with_totals(way, 3)) == run.stdout), "{run:?}");
        assert_eq!(run.stderr.trim(), format!("the cells change by {} in all", change(&best[0])));
    }
}

#[test]
fn audits_match_trying_every_filling() {
    let (rng, mut verdicts) = (&mut ChaCha8Rng::seed_from_u64(0), Vec::new());
    // No bounded cell gets as far as 11, since the six cells and a spoilt total come to 7 at most.
    for _ in 0..60 {
        let mut shown = with_totals(&(0..6).map(|_| rng.random_range(0..2)).collect_vec(), 3);
        for (row, col) in iproduct!(0..3, 0..4) {
            let is_total = row == 2 || col == 3;
            let spoilt =
                shown[row][col].map(|it| it + i64::from(is_total && rng.random_ratio(1, 15)));
            shown[row][col] = spoilt
                .filter(|_| (row, col) != (2, 3) && (row, col) != (0, 0) && rng.random_bool(0.6));
        }
        let values = |(row, col): (usize, usize)| shown[row][col].map_or(0..=11, |it| it..=it);
        if iproduct!(0..2, 0..3).map(|at| values(at).count()).product::<usize>() > 30_000 {
            continue;
        }
        let fillings = iproduct!(0..2, 0..3)
            .map(values)
            .multi_cartesian_product()
            .map(|it| with_totals(&it, 3));
        let fits = |full: &Vec<Vec<_>>| {
            full.concat().iter().zip(shown.concat()).all(|(a, b)| b.is_none() || *a == b)
        };
        let fillings = fillings.filter(fits).collect_vec();
        let blanks = iproduct!(0..3, 0..4)
            .filter(|&(row, col)| shown[row][col].is_none() && (row, col) != (2, 3));
        let expected = blanks.map(|(row, col)| {
            let (least, most) =
                fillings.iter().map(|it| it[row][col].unwrap()).minmax().into_option()?;
            let greatest = if most > 10 { "unbounded".into() } else { most.to_string() };
            Some(format!("{least},{greatest},{}", if least == most { "yes" } else { "no" }))
        });
        let expected: Option<Vec<_>> = expected.collect();
        let printed = answer("audit", csv(&shown));
        let found =
            printed.lines().skip(1).map(|line| line.splitn(3, ',').last().unwrap().to_owned());
        assert_eq!(
            (printed != "impossible\n").then(|| found.collect_vec()),
            expected,
            "{}",
            csv(&shown)
        );
        verdicts.push(printed);
    }
    for word in ["impossible", "unbounded", "yes", "no\n"] {
        assert!(verdicts.iter().any(|printed| printed.contains(word)), "{word}");
    }
}

#[test]
fn totals_that_cannot_be_met_are_told_by_label() {
    let cases = [
        (
            "audit",
            ",x,y,Total\nA,5,,3\nB,,,4\nTotal,5,2",
            "row `A` adds up to 5, but its total is 3",
        ),
        (
            "audit",
            ",x,y,Total\nA,,,3\nB,,,4\nTotal,5,3",
            "the rows' totals add up to 7, but the columns' to 8",
        ),
        (
            "audit",
            ",x,y,Total\nA,,0,3.5\nB,,,4\nTotal,2,5.5",
            "the blank cells of row `A` must add up to 3.5, but they all lie in column `x`, with room for only 2",
        ),
        (
            "audit",
            ",x,y,Total\nA,,,9\nB,0,,\nTotal,2,5",
            "the blank cells of row `A` must add up to 9, but they all lie in column `x` and column `y`, with room for only 7",
        ),
        (
            "count --binary",
            ",x,y,Total\nA,,,3\nTotal,1,2",
            "row `A` must total 3, but has only 2 cells",
        ),
        (
            "count --binary",
            ",x,y,Total\nA,,,2\nB,,,0\nTotal,2,0",
            "row `A` must total at least 2, but column `y` leaves room for only 1",
        ),
    ];
    for (arguments, input, reason) in cases {
        let run = tables(arguments, input);
        assert_eq!((run.code, run.stderr.trim()), (Some(0), reason));
        assert_eq!(run.stdout, if arguments == "audit" { "impossible\n" } else { "0\n" });
    }
}

#[test]
fn files_as_people_save_them_read_alike() {
    let expected =
        "Área,a,b,Total\nSüd,1234.5,0.25,1234.75\nNord,-2,3,1\nTotal,1232.5,3.25,1235.75\n";
    let plain = "Área,a,b\nSüd,1234.5,0.25\nNord,-2,3";
    let texts = [
        plain,
        expected,
        "\u{FEFF}Área;a;b\r\nSüd;1.234,50;0,25\r\nNord;−2;3\r\n",
        "sep=;\nÁrea;a;b\nSüd;1\u{202F}234,5;,25\nNord;-2;+3",
        "Área\ta\tb\rSüd\t1.2345E+03\t2.5e-1\rNord\t-2.000\t3\r",
        "Sales, 2026\n\n,,,\nÁrea,a,b,\n\"Süd\",\"1,234.5\", 0.25 ,\n,,,\nNord,-2,3,\n",
        "Área, \"a\", b\r\n \"Süd\", \"1,234.5\" , 0.25\r\nNord, -2, 3",
        ";Sales;;;\n;Área;a;b;TOTAL\n;Süd;1234,5;0,25;\n;Nord;-2;3;1\n;total;1232,5;3,25\n;Source: us;;;\n",
    ];
    for text in texts {
        assert_eq!(answer("round --base 0.25", text), expected, "{text}");
    }
    let utf_16 = "\u{FEFF}".encode_utf16().chain(plain.encode_utf16()).flat_map(u16::to_le_bytes);
    assert_eq!(answer("round --base 0,25", utf_16.collect_vec()), expected);
    assert_eq!(
        answer("round --base 0.25", plain.chars().map(|it| it as u8).collect_vec()),
        expected
    );
    assert_eq!(answer("round --base 1", "Title\n,2025\nA,1"), ",2025,Total\nA,1,1\nTotal,1,1\n");
}

#[test]
fn a_mark_that_is_in_doubt_is_asked_for() {
    let cell = |arguments, text| answer(arguments, text).lines().nth(1).unwrap().to_owned();
    assert_eq!(cell("round --base 0.001", ",a\nA,1.250"), "A,1.25,1.25");
    assert_eq!(cell("round --base 0.001", ";a\nA;1,250"), "A,1.25,1.25");
    assert_eq!(cell("round --base 1 --decimal comma", ";a\nA;1.250"), "A,1250,1250");
    for text in [";a\nA;1.250", ",a\nA,\"1,250\"", "\ta\nA\t1.250"] {
        assert!(tables("round --base 1", text).stderr.contains("--decimal point"), "{text}");
    }
}

#[test]
fn decimals_are_exact_however_long() {
    let run =
        tables("round --base 1", ",a,b\nA,0.1,0.2\nB,0.7,9007199254740993.00000000000000000001");
    assert_eq!(run.stdout.lines().nth(2), Some("B,1,9007199254740993,9007199254740994"));
    assert!(
        run.stderr.starts_with("the cells change by 0.60000000000000000001 in all; with so many"),
        "{run:?}"
    );
}

#[test]
fn bad_input_is_refused_at_its_place() {
    let cases = [
        ("round --base 5", "", "there is no table here", "1:1"),
        ("round --base 5", ",a,b\nA,1,x\nB,1,2", "this is not a number", "2:5"),
        ("round --base 5", ",a,b\nA,y,x\nB,1,2", "this is not a number", "2:3"),
        ("round --base 5", ",a,b\nA,1,\nB,1,2", "row `A` is blank in column `b`", "2:5"),
        ("round --base 5", ",a,b\nA,1\nB,1,2", "this row ends at field 2", "2:3"),
        ("round --base 5", ",a,\nA,1,1\nB,1,1", "this row ends at field 3", "2:5"),
        ("round --base 5", ",a,b\nA,1,2\n,1,2", "this row has no label", "3:1"),
        ("round --base 5", ",a,b\nTotal,1,2\nA,1,2", "the Total row is not the last", "2:1"),
        (
            "round --base 5",
            ",a,b\nA,1,2\nTotal,1,3",
            "column `b` adds up to 2, but its total is 3",
            "3:9",
        ),
        ("round --base 5", ",a,b\n\"A,1,2\nB,1,2", "this quote is not closed", "2:1"),
        ("round --base 5", ",a,b\nA,1e30,1e-30", "over 37 digits", "2:8"),
        ("round --base 5", ",a,b\nA,1,3e37", "over 37 digits", "2:5"),
        ("audit", ",a,b,Total\nA,,,1e18\nB,,,2\nTotal,,,", "row `A` hides too much", "2:5"),
        ("audit", ",a,b\nA,1,\nB,1,2", "the table has no totals", "2:3"),
        ("count", ",a,b\nA,1,0.5", "this cannot be counted", "2:5"),
        ("count", ",a,b,Total\nA,,,3\nTotal,2,,3", "this total is blank", "3:9"),
        ("count", ",a\nA,x\nB,1", "this is not a number", "2:3"),
        ("count", ",a\nA,1e99", "this has too many digits", "2:3"),
        ("count", ",a,b\nA,-1,2", "this cannot be counted", "2:3"),
    ];
    for (arguments, input, message, place) in cases {
        let run = tables(arguments, input);
        assert_eq!((run.code, &*run.stdout), (Some(2), ""), "{input}");
        assert!(run.stderr.contains(message) && run.stderr.contains(place), "{}", run.stderr);
    }
    for base in ["0", "-5", "five", "1,000"] {
        assert_eq!(tables(&format!("round --base {base}"), ",a\nA,1").code, Some(2));
    }
}

#[test]
fn an_option_out_of_range_says_why() {
    for (arguments, cause) in [
        ("round --base 1e39", "too many digits"),
        ("round --base 1e-39", "too many digits"),
        ("audit --time-limit -1", "not negative"),
    ] {
        assert!(tables(arguments, "").stderr.contains(cause), "{arguments}");
    }
}

#[test]
fn zero_has_no_digits_whatever_its_exponent() {
    assert!(answer("round --base 1", ",a,b,c\nA,0E-50,0e50,7").ends_with("Total,0,0,7,7\n"));
}

#[test]
fn more_lines_than_a_spreadsheet_has_are_refused() {
    let run = tables("count", format!(",a\n{}", "A,1\n".repeat((1 << 20) + 1)));
    assert!(run.stderr.contains("too many rows") && run.stderr.contains(":1048578:1"), "{run:?}");
}

#[test]
fn a_label_never_becomes_a_formula() {
    let input = "=A1,+a,\"b;=1\"\n@x,0,0\n\" -y, \"\"z\"\"\",0,0";
    let expected = "'=A1,'+a,\"b;'=1\",Total\n'@x,0,0,0\n\"'-y, \"\"z\"\"\",0,0,0\nTotal,0,0,0\n";
    assert_eq!(answer("round --base 1", input), expected);
    assert_eq!(answer("audit", ",=a,Total\n=A,,1").lines().nth(1), Some("'=A,'=a,1,1,yes"));
}

#[test]
fn what_may_be_misread_gets_a_warning() {
    let cases = [
        (",a,b\nA,1,2\nB,3,4\nSumme,4,6", "row `Summe`", "totals"),
        (",All,a,b\nA,3,1,2\nB,7,3,4", "column `All`", "totals"),
        (",a,b,Total\nA,,0,3\nB,,,7\nSum,4,6,10", "row `Sum`", "totals"),
        (",a\nA,1\nSubtotal,1\nB,3", "row `Subtotal`", "totals"),
        (",Men,Women\nTown,2022,2023\nA,1,2", "row `Town`", "a heading"),
        (",a,Total\nA,,3\nNorth,,", "row `North`", "a heading"),
    ];
    for (input, line, likeness) in cases {
        let warning = format!("warning: {line} is read as data, but looks like {likeness}");
        assert!(tables("audit", input).stderr.starts_with(&warning), "{input}");
    }
    assert!(tables("count", "A,10,20\nB,3,4").stderr.contains("`A` is read as the header"));
    for input in ["Year,2024,2025\nB,3,4", "Age,1,2\nA,2001,2002\nB,1990,1999"] {
        assert!(!tables("round --base 1", input).stderr.contains("warning"), "{input}");
    }
}

#[test]
fn commas_in_titles_labels_and_notes_do_not_mislead() {
    let total = |text| answer("round --base 0.5", text).lines().last().unwrap().to_owned();
    assert_eq!(total("Land;Umsatz, 2023\nA;1,5\nB;2,5"), "Total,4,4");
    assert_eq!(total("Land;Betrag\nA;1,5\nB;2,5\nTotal;4,0\nQuelle: Amt, 2023"), "Total,4,4");
    assert_eq!(total("Visits,by library,,\nTown,2022,2023,Grand Total\nA,1,2,3"), "Total,1,2,3");
    assert_eq!(total("Visits, by age\nTown,0-17,18+\nA,1,2"), "Total,1,2,3");
    assert_eq!(total(",a\nA,2000\nB,1"), "Total,2001,2001");
    assert_eq!(total("```csv\n,a,b\nA,1,2\nTotal :,1,2\nSource: us, 2021\n```"), "Total,1,2,3");
}

#[test]
fn samples_have_the_same_totals_and_follow_the_seed() {
    let input = ",a,b,c,Total\nA,,,,7\nB,,,,5\nTotal,4,4,4";
    let printed = answer("count --sample 20 --seed 1", input);
    let (count, samples) = printed.split_once("\n\n").unwrap();
    assert_eq!((count, samples.split("\n\n").count()), ("18", 20));
    for sample in samples.split("\n\n") {
        assert_eq!(answer("count", sample), "18\n");
        assert!(sample.contains("Total,4,4,4,12"));
    }
    assert_eq!(answer("count --sample 20 --seed 1", input), printed);
    assert_ne!(answer("count --sample 20 --seed 2", input), printed);
}

#[test]
fn long_lists_of_labels_are_cut_short() {
    let rows = |fields| (0..40).map(|row| format!("n{row},{fields}\n")).join("");
    for (arguments, input) in [
        ("audit", format!(",x,y,Total\n{}B,,,9\nTotal,39,10", rows(",0,1"))),
        ("audit", format!(",x,y,Total\n{}B,0,,\nTotal,39,", rows(",0,1"))),
        ("count --binary", format!(",x,y,z,Total\n{}B,,,,0\nTotal,41,39,0", rows(",,,2"))),
    ] {
        let run = tables(arguments, input);
        assert!(run.stderr.len() < 250 && run.stderr.contains(" more"), "{run:?}");
    }
}

#[test]
fn a_quote_after_a_space_joins_fields_but_never_rows() {
    let printed = answer("round --base 1", "x, \"a, b\"\r\n \"A, B\", 1\r\n \", 2\r\n \", 3");
    assert!(printed.starts_with("x,\"a, b\",Total\n\"A, B\",1,1\n"), "{printed}");
    assert!(printed.ends_with("Total,6,6\n"), "{printed}");
}

#[test]
fn a_short_header_is_read_only_as_r_quotes_it() {
    let run = tables("round --base 1", "\"a\"\t\"b\"\n\"A\"\t1\t2\n");
    assert_eq!(run.stdout, ",a,b,Total\nA,1,2,3\nTotal,1,2,3\n");
    assert!(run.stderr.starts_with("warning: the header is one field short"), "{run:?}");
    for text in ["Town,a\nA,1,5\nB,2,5", "\"a\",\"b\"\n\"A\",1,2\n\"B\",1"] {
        assert_eq!(tables("round --base 1", text).code, Some(2), "{text}");
    }
    assert!(answer("round --base 1", "\"x\",\"a\"\n\"A\",1,").starts_with("x,a,Total"));
}

#[test]
fn a_long_field_or_row_is_not_read_again_for_every_other() {
    let (long, commas) = ("x".repeat(1 << 16), ",".repeat(1 << 18));
    let notes = format!(",a,b{commas}\nA,1,2\nTotal,1,2\n{}", "Note:,1\n".repeat(1 << 18));
    assert_eq!(answer("count", notes), "1\n");
    assert_eq!(answer("count", format!("{long}{commas}\n,a\nA,1")), "1\n");
    let totals = format!(",{}\nA,1\n{}", long.repeat(64), "Total,1\n".repeat(1 << 18));
    assert!(tables("count", totals).stderr.contains("the Total row is not the last"));
}

#[test]
fn a_limit_exits_with_3() {
    let run = tables("count --time-limit 0", ",a,b\nA,1,2\nB,3,4");
    assert_eq!((run.code, run.stderr.trim()), (Some(3), "stopped: the time limit was reached"));
    let endless = tables("count --sample 99999999999 --time-limit 0.05", ",a,b\nA,1,2\nB,3,4");
    assert_eq!(endless.code, Some(3));
}
