//! Work, in counted steps: how much there is, and stopping it.

use flowcore::{Algorithm, Network, Solver};
use itertools::Itertools;

use crate::random::{lattices, samples};
use crate::{PRICING, Question, ROUTING, Verdict, agreed, ask_within, network};

fn steps(solver: &mut Solver, question: Question) -> u64 {
    let mut total = 0;
    let verdict = ask_within(solver, question, |steps| {
        total += steps;
        true
    });
    assert!(matches!(verdict, Some(Verdict::Value(_))), "{verdict:?}");
    total
}

fn lattice() -> Network {
    samples(lattices(70), 1).remove(0)
}

#[test]
fn dinic_scans_a_hub_once_a_phase() {
    let spokes = (1..=5000).flat_map(|spoke| [(0, spoke, ..=1), (spoke, 5001, ..=1)]);
    let fan = network(5002, &spokes.collect_vec()).0;
    assert!(
        steps(&mut Solver::with_algorithm(fan, Algorithm::Dinic), Question::MaxFlow) < 20 * 5000
    );
}

/// A pipe that narrows by a unit at each node, and sheds that unit into one long drain.
#[test]
fn leftovers_go_down_a_long_path_together() {
    let size = 3000;
    let (drain, sink) = (size + 2, 2 * size + 2);
    let pipe =
        (0..=size).map(|node| (node, if node < size { node + 1 } else { sink }, size + 1 - node));
    let leaks = (1..=size).map(|node| (node, drain, 1));
    let edges = pipe.chain(leaks).chain((drain..sink).map(|node| (node, node + 1, size)));
    let network = network(sink + 1, &edges.map(|(a, b, it)| (a, b, ..=it as i64)).collect_vec()).0;
    let steps =
        steps(&mut Solver::with_algorithm(network, Algorithm::PushRelabel), Question::MaxFlow);
    assert!(steps < 400 * size as u64, "{steps}");
}

#[test]
fn repair_takes_fewer_steps_than_a_fresh_solve() {
    for question in [Question::MaxFlow, Question::MinCost] {
        let mut solver = Solver::new(lattice());
        steps(&mut solver, question);
        let (mut repairs, mut fresh) = (0, 0);
        for edge in solver.network().edges().step_by(4001) {
            solver.set_bounds(edge, ..=0);
            repairs += steps(&mut solver, question);
            fresh += steps(&mut Solver::new(solver.network().clone()), question);
        }
        assert!(2 * repairs < fresh, "{question:?}: {repairs} against {fresh}");
    }
}

#[test]
fn every_algorithm_stops_when_told_and_finishes_in_short_turns() {
    let mut network = lattice();
    let (first, last) = (network.node(0), network.node(network.node_count() - 1));
    let back = network.add_edge(last, first, 20..).index();
    let routing =
        [Question::Circulation, Question::MaxFlow, Question::Least(back), Question::Greatest(back)];
    let cases = routing.into_iter().cartesian_product(ROUTING);
    for (question, algorithm) in cases.chain(PRICING.map(|it| (Question::MinCost, it))) {
        let mut solver = Solver::with_algorithm(network.clone(), algorithm);
        assert_eq!(ask_within(&mut solver, question, |_| false), None);
        let verdict = (0..5000).find_map(|_| {
            let mut turn = 0..2;
            ask_within(&mut solver, question, |_| turn.next().is_some())
        });
        assert_eq!(verdict, Some(agreed(&network, question)), "{question:?} by {algorithm:?}");
    }
}
