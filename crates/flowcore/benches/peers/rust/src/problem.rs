//! A DIMACS file as plain arrays, which favour no library.

use std::fs::File;
use std::io::{BufRead, BufReader};

use crate::Fallible;

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub lower: i64,
    pub upper: i64,
    pub cost: i64,
}

#[derive(Default)]
pub struct Problem {
    pub source: usize,
    pub sink: usize,
    pub supplies: Vec<i64>,
    pub edges: Vec<Edge>,
}

impl Problem {
    pub fn has_costs(path: &str) -> Fallible<bool> {
        let mut lines = BufReader::new(File::open(path)?).lines().map_while(Result::ok);
        Ok(lines.find(|line| line.starts_with('p')).ok_or("no `p` line")?.contains("min"))
    }

    /// Frees nothing large, so that no solver finds memory that is already resident.
    pub fn read(path: &str) -> Fallible<Self> {
        let mut problem = Self::default();
        let node = |field: &str| field.parse::<usize>().map(|number| number - 1);
        for line in BufReader::new(File::open(path)?).lines() {
            let line = line?;
            let (from, to, numbers) = match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
                ["a", from, to, upper] => (from, to, ["0", upper, "0"]),
                ["a", from, to, lower, upper, cost] => (from, to, [lower, upper, cost]),
                ref other => {
                    match *other {
                        ["p", _, nodes, edges] => {
                            problem.supplies = vec![0; nodes.parse()?];
                            problem.edges.reserve(edges.parse()?);
                        }
                        ["n", id, "s"] => problem.source = node(id)?,
                        ["n", id, "t"] => problem.sink = node(id)?,
                        ["n", id, supply] => problem.supplies[node(id)?] = supply.parse()?,
                        ["p" | "n" | "a", ..] => Err(format!("bad line: {line}"))?,
                        _ => {}
                    }
                    continue;
                }
            };
            let [lower, upper, cost] = numbers.map(str::parse);
            let (from, to) = (node(from)?, node(to)?);
            problem.edges.push(Edge { from, to, lower: lower?, upper: upper?, cost: cost? });
        }
        Ok(problem)
    }
}
