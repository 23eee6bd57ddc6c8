//! The global constraints, as the solver's library declares them.

use constraints::{Automaton, Graph, Target};
use itertools::{Itertools, izip};

use crate::builtins::Statement;
use crate::program::{Arg, Fault, Scalar, same_lengths};
use crate::views::Views;

/// The statement of a constraint without its reification, if it is one of these.
pub(crate) fn statement(
    name: &str,
    args: &[Arg],
    views: &mut Views,
) -> Result<Option<Statement>, Fault> {
    let mut vars = |arg: &Arg| arg.list().map(|all| views.vars(all));
    Ok(Some(match (name, args) {
        ("fzn_all_different_int", [cells]) => {
            // Only differences count, so one offset that they all share can stay.
            let first = cells.list()?.iter().find(|it| matches!(it, Scalar::Variable(_)));
            let offset = first.map_or(0, |&it| views.view(it).1);
            let cells = cells.list()?.iter().map(|&it| views.var_plus(it, -offset)).collect_vec();
            Statement::posted(|model| model.all_different(cells))
        }
        ("fzn_alldifferent_except_0", [cells]) => {
            let cells = vars(cells)?;
            Statement::posted(|model| model.all_different_except(cells, 0))
        }
        ("constraints_circuit", [cells, first]) => {
            let first = first.number()?;
            let cells = cells.list()?.iter().map(|&it| views.var_plus(it, -first)).collect_vec();
            Statement::posted(|model| model.circuit(cells))
        }
        ("constraints_table", [cells, table]) => {
            let (cells, table) = (vars(cells)?, table.numbers()?);
            if cells.is_empty() || table.len() % cells.len() != 0 {
                return Err(format!(
                    "{} values make no rows for {} variables",
                    table.len(),
                    cells.len()
                ));
            }
            Statement::posted(move |model| model.table(&cells, table.chunks(cells.len())))
        }
        ("constraints_regular", [cells, automaton @ ..]) if automaton.len() == 4 => {
            let (cells, automaton) = (vars(cells)?, automaton_of(automaton)?);
            Statement::posted(move |model| model.automaton(cells, &automaton))
        }
        ("constraints_counts", [cells, values, counts]) => {
            let (cells, values, counts) = (vars(cells)?, values.numbers()?, counts.list()?);
            same_lengths(&[values.len(), counts.len()])?;
            let targets = counts
                .iter()
                .map(|&it| it.number().map_or_else(|_| views.var(it).into(), Target::from));
            let targets = values.into_iter().zip(targets).collect_vec();
            Statement::posted(|model| model.global_cardinality(cells, targets))
        }
        ("constraints_counts_within", [cells, values, lows, highs]) => {
            let (cells, values, lows, highs) =
                (vars(cells)?, values.numbers()?, lows.numbers()?, highs.numbers()?);
            same_lengths(&[values.len(), lows.len(), highs.len()])?;
            Statement::posted(|model| {
                model.global_cardinality(
                    cells,
                    izip!(values, lows, highs).map(|it| (it.0, it.1..=it.2)),
                )
            })
        }
        ("fzn_lex_lesseq_int" | "fzn_lex_lesseq_bool", [first, second]) => {
            let (first, second) = (vars(first)?, vars(second)?);
            Statement::posted(|model| model.lexicographic(first, second))
        }
        ("fzn_disjunctive", [starts, durations]) => {
            let (starts, durations) = (vars(starts)?, vars(durations)?);
            same_lengths(&[starts.len(), durations.len()])?;
            Statement::posted(|model| model.disjunctive(izip!(starts, durations)))
        }
        ("fzn_cumulative", [starts, durations, demands, capacity]) => {
            let (starts, durations, demands) = (vars(starts)?, vars(durations)?, vars(demands)?);
            same_lengths(&[starts.len(), durations.len(), demands.len()])?;
            let capacity = views.var(capacity.scalar()?);
            Statement::posted(move |model| {
                model.cumulative(izip!(starts, durations, demands), capacity)
            })
        }
        ("constraints_connected" | "constraints_tree", [from, to, nodes, edges]) => {
            let (from, to, edges) = (from.numbers()?, to.numbers()?, edges.list()?);
            same_lengths(&[from.len(), to.len(), edges.len()])?;
            let nodes = (1..).zip(nodes.list()?.iter().map(|&it| views.truth(it))).collect_vec();
            let graph = Graph::new(nodes, izip!(from, to, edges.iter().map(|&it| views.truth(it))));
            let is_tree = name == "constraints_tree";
            Statement::posted(move |model| {
                if is_tree { model.tree(graph) } else { model.connected_graph(graph) }
            })
        }
        _ => return Ok(None),
    }))
}

/// From the number of symbols, the moves by state and symbol, the first state, and the accepting ones. All
/// count from 1, and a move to state 0 fails.
fn automaton_of(args: &[Arg]) -> Result<Automaton, Fault> {
    let (symbols, table, first) = (args[0].number()?, args[1].numbers()?, args[2].number()?);
    let states =
        (table.len() as i64).checked_div(symbols).filter(|it| it * symbols == table.len() as i64);
    let states = states
        .filter(|&it| (1..=it).contains(&first) && table.iter().all(|to| (0..=it).contains(to)));
    let states = states.ok_or("its moves and its first state do not make an automaton")?;
    // The model's automaton starts in state 0, so that and the first change places.
    let number = |state: i64| {
        (if state == first {
            0
        } else if state == 1 {
            first - 1
        } else {
            state - 1
        }) as usize
    };
    let moves = (1..=states).cartesian_product(1..=symbols).zip(table).filter(|it| it.1 != 0);
    let moves = moves.map(|((from, symbol), to)| (number(from), symbol, number(to)));
    Ok(Automaton::new(
        states as usize,
        moves,
        args[3].set()?.intersection(1..=states).iter().map(number),
    ))
}
