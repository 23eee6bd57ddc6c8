//! Times Pumpkin: `pumpkin-peer KIND SECONDS < PUZZLES`, as `race.py` runs it.
//!
//! The puzzles are in the examples' plain layout, with an empty line between them. For each, it
//! prints a line: the verdict, the milliseconds from building the model to that verdict, and the
//! cells of a solution.

mod puzzles;
mod statement;

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, io};

use pumpkin_solver::conflict_resolvers::resolvers::ResolutionResolver;
use pumpkin_solver::core::results::ProblemSolution;
use pumpkin_solver::core::results::solution_iterator::IteratedSolution;
use pumpkin_solver::core::termination::TimeBudget;
use pumpkin_solver::core::variables::{DomainId, TransformableVariable};
use pumpkin_solver::{Solver, all_different, equals, less_than_or_equals};

use statement::{Constraint, Domain, Statement};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let [_, kind, seconds] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: pumpkin-peer KIND SECONDS < PUZZLES".into());
    };
    let limit = Duration::try_from_secs_f64(seconds.parse()?)?;
    for text in io::read_to_string(io::stdin())?.split("\n\n") {
        let statement = puzzles::read(kind, text)?;
        let start = Instant::now();
        let mut solver = Solver::default();
        let cells = post(&statement, &mut solver);
        let (verdict, values) = judge(&mut solver, &cells, limit);
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        let values: Vec<_> =
            values.iter().map(|v| v.map_or("-".into(), |v| v.to_string())).collect();
        println!("{verdict} {milliseconds:.3} {}", values.join(" "));
    }
    Ok(())
}

/// Builds the model, and returns the variable of each cell that has one.
fn post(statement: &Statement, solver: &mut Solver) -> Vec<Option<DomainId>> {
    let var = |domain: &Domain| match *domain {
        Domain::Absent => None,
        Domain::Range(low, high) => Some(solver.new_bounded_integer(low, high)),
        Domain::ZeroOr(value) => Some(solver.new_sparse_integer(vec![0, value])),
    };
    let vars: Vec<_> = statement.domains.iter().map(var).collect();
    let tag = solver.new_constraint_tag();
    for (cells, constraint) in &statement.constraints {
        let cells: Vec<_> = cells.iter().filter_map(|&cell| vars[cell]).collect();
        match *constraint {
            Constraint::Sum(sum) => solver.add_constraint(equals(cells, sum, tag)).post(),
            Constraint::RisingSum(sum) => {
                let terms = cells.iter().zip(1..).map(|(cell, weight)| cell.scaled(weight));
                solver.add_constraint(equals(terms.collect::<Vec<_>>(), sum, tag)).post()
            }
            Constraint::AtMost(sum) => {
                solver.add_constraint(less_than_or_equals(cells, sum, tag)).post()
            }
            Constraint::AllDifferent => solver.add_constraint(all_different(cells, tag)).post(),
        }
    }
    vars
}

/// Looks for two solutions. Returns the verdict, and the first if there is one.
fn judge(
    solver: &mut Solver,
    cells: &[Option<DomainId>],
    limit: Duration,
) -> (&'static str, Vec<Option<i32>>) {
    let mut brancher = solver.default_brancher();
    let (mut budget, mut resolver) =
        (TimeBudget::starting_now(limit), ResolutionResolver::default());
    let mut solutions = solver.get_solution_iterator(&mut brancher, &mut budget, &mut resolver);
    let values = match solutions.next_solution() {
        IteratedSolution::Solution(first, ..) => {
            cells.iter().map(|cell| cell.map(|var| first.get_integer_value(var))).collect()
        }
        IteratedSolution::Unknown => return ("unproved", Vec::new()),
        _ => return ("none", Vec::new()),
    };
    match solutions.next_solution() {
        IteratedSolution::Solution(..) => ("several", values),
        IteratedSolution::Unknown => ("unproved", values),
        _ => ("unique", values),
    }
}
