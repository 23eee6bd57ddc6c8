//! The flow engine, for models whose sums form two families, each disjoint or nested.
//!
//! [`families`] finds that shape, [`reduction`] turns it into a network, [`branch`] searches the
//! gaps that a network cannot express, and [`explain`] reads an overloaded cut as sums.

mod branch;
mod explain;
mod families;
mod reduction;

use flowcore::{Circulator, Network};

use self::branch::Search;
use self::families::Families;
use self::reduction::Reduction;
use crate::limits::Budget;
use crate::model::Fault;
use crate::questions::Objective;
use crate::{Conflict, Error, Model, Outcome, Stopped};

pub(crate) fn answer(
    model: &Model,
    objective: Option<Objective>,
    budget: &mut Budget,
) -> Result<Outcome, Error> {
    let families = Families::of(model, objective.map(|objective| objective.linear))?;
    let reduction = Reduction::new(model, families);
    if let Some(cause) = explain::out_of_reach(&reduction) {
        return Ok(Outcome::Infeasible(Conflict::new(model, cause)));
    }
    let circulator = Circulator::new(reduction.network()).map_err(overflow)?;
    let mut search = Search::new(&reduction, circulator, objective);
    let stopped = search.run(budget).map_err(overflow)?;
    Ok(match (stopped, search.finish(&reduction)) {
        (Some(limit), best) => {
            Outcome::Unknown(Stopped { limit, best: best.ok(), bound: budget.progress.bound })
        }
        (None, Ok(solution)) => Outcome::Solved(solution),
        (None, Err(mut root)) => {
            let cause = explain::shortfall(&reduction, &mut root, budget);
            Outcome::Infeasible(Conflict::new(model, cause))
        }
    })
}

pub(crate) fn labelled_network(model: &Model) -> Result<Network, Error> {
    let mut network = Reduction::new(model, Families::of(model, None)?).network();
    let terminals = ["source", "sink"].map(String::from).into_iter();
    let labels = terminals.chain(model.sums.iter().map(|sum| sum.name.to_string()));
    for (node, label) in network.nodes().zip(labels) {
        network.set_label(node, label);
    }
    Ok(network)
}

/// Bounds are never empty here, and each sum fits, so only the total over all sums can go wrong.
fn overflow(_: flowcore::Error) -> Error {
    Fault::Overflow.at("the total of all the variables")
}
