//! flowcore, tested through its public API.

mod cases;
mod dimacs;
mod graphs;
mod limits;
mod oracles;
mod random;
mod rivals;
mod text;
mod thin;

use flowcore::{Algorithm, Bounds, MinCost, Network, NodeId, Solver};

const ROUTING: [Algorithm; 3] = [Algorithm::Automatic, Algorithm::Dinic, Algorithm::PushRelabel];
const PRICING: [Algorithm; 2] = [Algorithm::NetworkSimplex, Algorithm::CostScaling];

/// A network from a list of edges between numbered nodes.
fn network<B: Into<Bounds> + Clone>(
    nodes: usize,
    edges: &[(usize, usize, B)],
) -> (Network, Vec<NodeId>) {
    let mut network = Network::new();
    let nodes: Vec<_> = (0..nodes).map(|_| network.add_node()).collect();
    for (from, to, bounds) in edges {
        network.add_edge(nodes[*from], nodes[*to], bounds.clone());
    }
    (network, nodes)
}

/// A network from its nodes' supplies, and edges with costs.
fn priced<B: Into<Bounds> + Clone>(supplies: &[i64], edges: &[(usize, usize, B, i64)]) -> Network {
    let (mut network, nodes) = network::<Bounds>(supplies.len(), &[]);
    nodes.iter().zip(supplies).for_each(|(&node, &supply)| network.set_supply(node, supply));
    for (from, to, bounds, cost) in edges {
        let edge = network.add_edge(nodes[*from], nodes[*to], bounds.clone());
        network.set_cost(edge, *cost);
    }
    network
}

/// What all right answers to a question have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Value(i64),
    Infeasible,
    Unbounded,
    Overflow,
}

impl From<flowcore::Error> for Verdict {
    fn from(error: flowcore::Error) -> Self {
        match error {
            flowcore::Error::Unbounded => Self::Unbounded,
            flowcore::Error::Overflow | flowcore::Error::CostOverflow => Self::Overflow,
            error => panic!("{error}"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Question {
    Circulation,
    /// From the first node to the last.
    MaxFlow,
    Least(usize),
    Greatest(usize),
    MinCost,
}

/// The verified answer, or `None` if `keep_going` stopped the work.
fn ask_within(
    solver: &mut Solver,
    question: Question,
    keep_going: impl FnMut(u64) -> bool,
) -> Option<Verdict> {
    let network = &solver.network().clone();
    macro_rules! verified {
        ($outcome:expr, $answer:ident => $value:expr) => {
            match $outcome.map(flowcore::Run::finished).transpose()? {
                Ok(flowcore::Feasibility::Feasible($answer)) => {
                    $answer.verify(network).unwrap();
                    Verdict::Value($value)
                }
                Ok(flowcore::Feasibility::Infeasible(overload)) => {
                    overload.verify(network).unwrap();
                    Verdict::Infeasible
                }
                Err(error) => error.into(),
            }
        };
    }
    let (first, last) = (network.node(0), network.node(network.node_count() - 1));
    Some(match question {
        Question::Circulation => verified!(solver.circulation(keep_going), flow => 0),
        Question::MaxFlow => {
            verified!(solver.max_feasible_flow(first, last, keep_going), it => it.value())
        }
        Question::Least(edge) => {
            verified!(solver.least_flow(network.edge(edge), keep_going), it => it.value())
        }
        Question::Greatest(edge) => {
            verified!(solver.greatest_flow(network.edge(edge), keep_going), it => it.value())
        }
        Question::MinCost => {
            let answer = solver.min_cost_flow(keep_going).map(flowcore::Run::finished);
            match answer.transpose()?.inspect(|answer| answer.verify(network).unwrap()) {
                Ok(MinCost::Optimal(optimum)) => Verdict::Value(optimum.cost()),
                Ok(MinCost::Infeasible(_)) => Verdict::Infeasible,
                Ok(MinCost::Unbounded(_)) => Verdict::Unbounded,
                Err(error) => error.into(),
            }
        }
    })
}

fn ask(solver: &mut Solver, question: Question) -> Verdict {
    ask_within(solver, question, |_| true).unwrap()
}

/// The verified answer of each algorithm that applies.
fn verdicts(network: &Network, question: Question) -> Vec<Verdict> {
    let algorithms = if matches!(question, Question::MinCost) { &PRICING[..] } else { &ROUTING };
    let solver = |&algorithm| Solver::with_algorithm(network.clone(), algorithm);
    algorithms.iter().map(|algorithm| ask(&mut solver(algorithm), question)).collect()
}

/// The verified answer on which all algorithms agree.
fn agreed(network: &Network, question: Question) -> Verdict {
    let all = verdicts(network, question);
    assert!(all.iter().all(|&verdict| verdict == all[0]), "{question:?}: {all:?}");
    all[0]
}
