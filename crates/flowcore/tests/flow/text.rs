//! Snapshots of networks as text and DOT.

use flowcore::{Bounds, Feasibility, Network};
use insta::assert_snapshot;

use crate::{network, priced};

fn labelled(labels: &[&str], edges: &[(usize, usize, Bounds)]) -> Network {
    let (mut network, nodes) = network(labels.len(), edges);
    for (node, label) in nodes.into_iter().zip(labels) {
        network.set_label(node, *label);
    }
    network
}

fn waterworks() -> Network {
    let edges = [
        (0, 1, (..=8).into()),
        (1, 2, (4..=6).into()),
        (1, 3, (5..).into()),
        (2, 3, (-1..=1).into()),
        (2, 0, (..).into()),
        (3, 0, (..).into()),
    ];
    labelled(&["well", "pump", "farm", "town"], &edges)
}

#[test]
fn plain_network() {
    assert_snapshot!(waterworks());
}

#[test]
fn unlabelled_network() {
    assert_snapshot!(network(3, &[(0, 1, ..=4), (0, 1, ..=2), (1, 1, ..=1), (1, 2, ..=5)]).0);
}

#[test]
fn plain_network_as_dot() {
    assert_snapshot!(waterworks().dot());
}

#[test]
fn infeasible_network_with_its_cut() {
    let network = waterworks();
    let Ok(Feasibility::Infeasible(overload)) = network.circulation() else { panic!() };
    overload.verify(&network).unwrap();
    assert_snapshot!(format!("{network}\n{}", overload.explain(&network)));
}

#[test]
fn network_with_costs_and_supplies() {
    let network = priced(&[5, -1, -4], &[(0, 1, ..=9, 2), (1, 2, ..=3, -1)]);
    let Ok(Feasibility::Infeasible(overload)) = network.circulation() else { panic!() };
    assert_snapshot!(format!("{network}\n{}\n{}", overload.explain(&network), network.dot()));
}

#[test]
fn labels_stay_text() {
    let network = labelled(&["\"]; x [\\N", "a\nb &lt;"], &[(0, 1, (..=1).into())]);
    assert_snapshot!(format!("{network}\n{}", network.dot()));
}
