//! Work, in counted steps: how much there is, and stopping it.

use flowcore::{Algorithm, Network, Solver};
use itertools::Itertools;

use crate::random::{lattices, samples};
use crate::{PRICING, Question, ROUTING, Verdict, agreed, ask_within, network, priced};

pub fn steps(solver: &mut Solver, question: Question) -> u64 {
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

/// Dinic's algorithm needs a phase for each node of a comb, whose teeth all lead to the sink.
#[test]
fn automatic_choice_leaves_a_slow_dinic() {
    let size = 1500;
    let teeth = |width| (0..size).map(move |node| (node, size, 0..=width));
    let against = (1..size).map(|node| (node, node - 1, -9999..=0)).chain(teeth(1));
    let clutter = (40..size).cartesian_product(1..40).map(|(node, it)| (node, node - it, 0..=1));
    let along = (1..size).map(|node| (node - 1, node, 0..=9999));
    for edges in [against.collect_vec(), along.chain(teeth(2)).chain(clutter).collect_vec()] {
        let comb = network(size + 1, &edges).0;
        let [automatic, dinic] = [Algorithm::Automatic, Algorithm::Dinic]
            .map(|it| steps(&mut Solver::with_algorithm(comb.clone(), it), Question::MaxFlow));
        assert!(4 * automatic < dinic, "{automatic} against {dinic}");
        agreed(&comb, Question::MaxFlow);
    }
}

#[test]
fn many_supplies_share_a_long_path() {
    let size = 3000;
    let supplies = (0..size).map(|node| if node == 0 { 1 - size as i64 } else { 1 }).collect_vec();
    let path = priced(&supplies, &(1..size).map(|node| (node, node - 1, .., 0)).collect_vec());
    assert!(steps(&mut Solver::new(path), Question::Circulation) < 100 * size as u64);
}

#[test]
fn table_of_mostly_ones_takes_about_the_work_of_one_of_mostly_zeros() {
    let [zeros, ones] = [5, 55].map(|sum| {
        let supplies = (0..120).map(|node| if node < 60 { sum } else { -sum }).collect_vec();
        let cells = (0..60).cartesian_product(60..120).map(|(row, col)| (row, col, 0..=1, 0));
        steps(&mut Solver::new(priced(&supplies, &cells.collect_vec())), Question::Circulation)
    });
    assert!(ones <= 2 * zeros, "{ones} against {zeros}");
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
fn stopped_max_flow_gives_back_what_it_drew_from_the_sink() {
    let network = network(3, &[(1, 2, 1..=1), (2, 1, 0..=2)]).0;
    let (mut solver, mut turn) = (Solver::with_algorithm(network, Algorithm::PushRelabel), 0..1);
    assert_eq!(ask_within(&mut solver, Question::MaxFlow, |_| turn.next().is_some()), None);
    assert_eq!(ask_within(&mut solver, Question::MaxFlow, |_| true), Some(Verdict::Value(0)));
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
