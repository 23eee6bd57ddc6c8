//! Each constraint, plain, reified and half reified, against its definition on random arguments.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::answer;

/// A name, its arguments, and its meaning. In the arguments `i` is an integer and `b` a Boolean, each a
/// variable or a constant, and the meaning gets their values in order.
type Definition = (&'static str, &'static str, fn(&[i64]) -> bool);

fn at(items: &[i64], index: i64) -> Option<i64> {
    items.get(usize::try_from(index - 1).ok()?).copied()
}

fn power(base: i64, exponent: i64) -> Option<i64> {
    let whole = base.pow(exponent.unsigned_abs() as u32);
    if exponent < 0 { 1i64.checked_div(whole) } else { Some(whole) }
}

fn count(values: &[i64], value: i64) -> i64 {
    values.iter().filter(|&&it| it == value).count() as i64
}

fn load(tasks: &[(i64, i64, i64)], time: i64) -> i64 {
    tasks.iter().filter(|it| it.0 <= time && time < it.0 + it.1).map(|it| it.2).sum()
}

#[rustfmt::skip]
const DEFINITIONS: &[Definition] = &[
    ("int_eq", "i,i", |v| v[0] == v[1]),
    ("int_ne", "i,i", |v| v[0] != v[1]),
    ("int_le", "i,i", |v| v[0] <= v[1]),
    ("int_lt", "i,i", |v| v[0] < v[1]),
    ("int_plus", "i,i,i", |v| v[0] + v[1] == v[2]),
    ("int_times", "i,i,i", |v| v[0] * v[1] == v[2]),
    ("int_div", "i,i,i", |v| v[0].checked_div(v[1]) == Some(v[2])),
    ("int_mod", "i,i,i", |v| v[0].checked_rem(v[1]) == Some(v[2])),
    ("int_pow", "i,i,i", |v| power(v[0], v[1]) == Some(v[2])),
    ("int_min", "i,i,i", |v| v[0].min(v[1]) == v[2]),
    ("int_max", "i,i,i", |v| v[0].max(v[1]) == v[2]),
    ("int_abs", "i,i", |v| v[0].abs() == v[1]),
    ("int_lin_eq", "[1,-1],[i,i],1", |v| v[0] - v[1] == 1),
    ("int_lin_eq", "[2,1,-1],[i,i,i],1", |v| 2 * v[0] + v[1] - v[2] == 1),
    ("int_lin_ne", "[-1,1],[i,i],1", |v| v[1] - v[0] != 1),
    ("int_lin_ne", "[-1],[i],1", |v| v[0] != -1),
    ("int_lin_le", "[2,0,-3],[i,i,i],-1", |v| 2 * v[0] - 3 * v[2] <= -1),
    ("set_in", "i,{-1,1,2}", |v| [-1, 1, 2].contains(&v[0])),
    ("set_in", "i,{}", |_| false),
    ("array_int_element", "i,[2,-1,2],i", |v| at(&[2, -1, 2], v[0]) == Some(v[1])),
    ("array_var_int_element", "i,[i,i],i", |v| at(&v[1..3], v[0]) == Some(v[3])),
    ("array_bool_element", "i,[true,false],b", |v| at(&[1, 0], v[0]) == Some(v[1])),
    ("array_var_bool_element", "i,[b,b],b", |v| at(&v[1..3], v[0]) == Some(v[3])),
    ("array_int_minimum", "i,[i,i,i]", |v| v[1..].iter().min() == Some(&v[0])),
    ("array_int_maximum", "i,[i,i,i]", |v| v[1..].iter().max() == Some(&v[0])),
    ("bool2int", "b,i", |v| v[0] == v[1]),
    ("bool_eq", "b,b", |v| v[0] == v[1]),
    ("bool_not", "b,b", |v| v[0] != v[1]),
    ("bool_xor", "b,b", |v| v[0] != v[1]),
    ("bool_le", "b,b", |v| v[0] <= v[1]),
    ("bool_lt", "b,b", |v| v[0] < v[1]),
    ("bool_and", "b,b", |v| v[0] + v[1] == 2),
    ("bool_or", "b,b", |v| v[0] + v[1] > 0),
    ("bool_clause", "[b,b],[b]", |v| v[0] + v[1] > 0 || v[2] == 0),
    ("bool_clause", "[],[]", |_| false),
    ("bool_lin_eq", "[1,2],[b,b],i", |v| v[0] + 2 * v[1] == v[2]),
    ("bool_lin_le", "[1,-2,2],[b,b,b],0", |v| v[0] + 2 * v[2] <= 2 * v[1]),
    ("array_bool_and", "[b,b,b]", |v| count(v, 1) == 3),
    ("array_bool_or", "[b,b,b]", |v| count(v, 1) > 0),
    ("array_bool_xor", "[b,b,b]", |v| count(v, 1) % 2 == 1),
    ("fzn_all_different_int", "[i,i,i]", |v| v.iter().all_unique()),
    ("fzn_alldifferent_except_0", "[i,i,i]", |v| v.iter().filter(|&&it| it != 0).all_unique()),
    ("fzn_lex_lesseq_int", "[i,i],[i,i]", |v| v[..2] <= v[2..]),
    ("fzn_disjunctive", "[i,i],[2,i]", |v| v[2] == 0 || v[2] > 0 && (v[0] + 2 <= v[1] || v[1] + v[2] <= v[0])),
    ("fzn_cumulative", "[i,i,0],[2,1,2],[1,2,1],i", |v| (-3..9).all(|t| load(&[(v[0], 2, 1), (v[1], 1, 2), (0, 2, 1)], t) <= v[2])),
    ("constraints_circuit", "[i,i,i],1", |v| v == [2, 3, 1] || v == [3, 1, 2]),
    ("constraints_table", "[i,i],[0,1,2,2,1,-1]", |v| [[0, 1], [2, 2], [1, -1]].contains(&[v[0], v[1]])),
    ("constraints_regular", "[i,i],2,[2,0,1,2],2,{2}", |v| v == [1, 1] || v == [2, 2]),
    ("constraints_counts", "[i,i],[1,2],[i,1]", |v| count(&v[..2], 1) == v[2] && count(&v[..2], 2) == 1),
    ("constraints_counts_within", "[i,i,i],[1],[1],[2]", |v| (1..=2).contains(&count(v, 1))),
    ("constraints_connected", "[1,2],[2,3],[true,b,true],[b,b]", |v| count(v, 1) == 3),
    ("constraints_tree", "[1,2,3],[2,3,1],[true,true,true],[b,b,b]", |v| count(v, 1) == 2),
];

/// The variables are three integers, one that is a view of the first, three Booleans, and one that stands
/// for a comparison.
const NAMES: [&str; 8] = ["x", "y", "z", "next", "p", "q", "r", "low"];

#[test]
fn every_form_has_the_solutions_of_its_definition() {
    let mut with_solutions = 0;
    let cases = DEFINITIONS.iter().cartesian_product(["", "", "_reif", "_imp"]);
    for (seed, (&(name, pattern, holds), suffix)) in
        cases.cycle().take(12 * DEFINITIONS.len()).enumerate()
    {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed as u64);
        let domains = [(); 3].map(|()| (-2..=3).sample(rng, 4).into_iter().sorted().collect_vec());
        let pattern = if suffix.is_empty() { pattern.into() } else { format!("{pattern},b") };
        // Each place holds a variable by its number, or else a constant.
        let (mut places, mut args) = (Vec::<Result<usize, i64>>::new(), String::new());
        for letter in pattern.chars() {
            let place = match (letter, rng.random_bool(0.85)) {
                ('i', true) => Ok(rng.random_range(0..4)),
                ('b', true) => Ok(rng.random_range(4..8)),
                ('i', false) => Err(rng.random_range(-2..=3)),
                ('b', false) => Err(rng.random_range(0..2)),
                _ => {
                    args.push(letter);
                    continue;
                }
            };
            let constant =
                |it: i64| if letter == 'b' { (it == 1).to_string() } else { it.to_string() };
            args += &place.map_or_else(constant, |it| NAMES[it].into());
            places.push(place);
        }
        // These are reified under their own names.
        let is_own = suffix == "_reif" && ["and", "or"].contains(&name.rsplit('_').next().unwrap());
        let ints = (0..3).map(|at| {
            format!("var {{{}}}: {} :: output_var;", domains[at].iter().join(","), NAMES[at])
        });
        let bools = NAMES[4..].iter().map(|name| format!("var bool: {name} :: output_var;"));
        let text = format!(
            "{}\nvar int: next :: output_var;\n{}\nconstraint {name}{}({args}) :: domain;
             constraint int_lin_eq([1,-1],[next,x],1); constraint int_le_reif(y,0,low); solve satisfy;",
            ints.format("\n"),
            bools.format("\n"),
            if is_own { "" } else { suffix },
        );

        let fillings =
            domains.iter().cloned().chain([(); 3].map(|()| vec![0, 1])).multi_cartesian_product();
        let fillings = fillings
            .map(|v| vec![v[0], v[1], v[2], v[0] + 1, v[3], v[4], v[5], (v[1] <= 0).into()]);
        let is_solution = |all: &Vec<i64>| {
            let values = places
                .iter()
                .map(|it| it.map_or_else(|constant| constant, |at| all[at]))
                .collect_vec();
            match (suffix, values.split_last()) {
                ("_reif", Some((&truth, rest))) => holds(rest) == (truth == 1),
                ("_imp", Some((&truth, rest))) => holds(rest) || truth == 0,
                _ => holds(&values),
            }
        };
        let expected: BTreeSet<_> = fillings.filter(is_solution).collect();
        let printed = answer(&["-a"], &text).replace("true", "1").replace("false", "0");
        let values = printed
            .lines()
            .filter_map(|it| it.split_once(" = ")?.1.strip_suffix(';')?.parse().ok());
        let found = values
            .chunks(NAMES.len())
            .into_iter()
            .map(Vec::<i64>::from_iter)
            .sorted()
            .collect_vec();
        assert_eq!(found, Vec::from_iter(expected), "{text}");
        assert!(printed.ends_with(if found.is_empty() {
            "=====UNSATISFIABLE=====\n"
        } else {
            "==========\n"
        }));
        with_solutions += usize::from(!found.is_empty());
    }
    assert!(with_solutions > 8 * DEFINITIONS.len());
}

#[test]
fn objectives_behind_equations_keep_their_values_and_bounds() {
    for seed in 0..60 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let [a, b, c, d] = [(); 4].map(|()| rng.random_range(-3..=3));
        let ([own, other], most) =
            ([(); 2].map(|()| [1, -1, 2][rng.random_range(0..3)]), rng.random_range(-4..9));
        let (goal, sign) = if rng.random() { ("minimize", 1) } else { ("maximize", -1) };
        let text = format!(
            "var 0..3: x; var 0..3: y; var -20..{most}: part; var -9..40: total; var int: cost :: output_var;
             constraint int_lin_eq([{own},{a},{b}],[part,x,y],2);
             constraint int_lin_eq([{c},{other},{d}],[part,total,y],-1);
             constraint int_lin_eq([1,-1],[cost,total],5); solve {goal} cost;"
        );
        let all = itertools::iproduct!(0..4, 0..4, -20..=most, -9..=40);
        let solutions = all.filter(|(x, y, part, total)| {
            own * part + a * x + b * y == 2 && c * part + other * total + d * y == -1
        });
        let best = solutions.map(|it| it.3 + 5).min_by_key(|it| sign * it);
        let expected = best.map_or("=====UNSATISFIABLE=====\n".into(), |it| {
            format!("cost = {it};\n----------\n==========\n")
        });
        assert_eq!(answer(&[], &text), expected, "{text}");
    }
}
