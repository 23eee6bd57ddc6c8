//! Projection: a diagram with one path for each way to fill some chosen cells.
//!
//! The subset construction makes the diagram deterministic in the chosen cells: a subset is all the
//! states that one filling of them so far can reach. Each state of a subset then keeps just one edge
//! from each subset before it. So every filling keeps one whole path as its witness, and counting and
//! sampling work on the result as on any diagram.
//!
//! M. Rabin and D. Scott, "Finite automata and their decision problems", 1959.

use super::diagram::{Component, Diagram, Edge, Layer, MAX_EDGES};
use crate::base::{Budget, Limit};
use crate::kinds::Interner;

/// Each group must be a single cell. The result may have states from which no path leads on.
pub(super) fn project(
    old: &Diagram,
    is_chosen: &[bool],
    budget: &mut Budget,
) -> Result<Diagram, Limit> {
    let mut new = Diagram::default();
    let (mut before, mut after) = (Interner::default(), Interner::default());
    // Each is what the chosen cell shows of an old edge, its end, the new state at its start, and its label.
    let (mut moves, mut subset) = (Vec::new(), Vec::new());
    for component in &old.components {
        let (start, first_layer) = (new.states, new.layers.len());
        before.clear();
        before.intern(&[component.start.into()]);
        new.states += 1;
        // The states of a subset are numbered one after another, and the subsets likewise.
        let mut from = start;
        for layer in &old.layers[component.layers.clone()] {
            let (edges, first_edge) = (&old.edges[layer.edges.clone()], new.edges.len());
            let mut firsts = Vec::new();
            for number in 0..before.len() {
                moves.clear();
                for &state in before.get(number) {
                    let own = &edges[edges.partition_point(|edge| i64::from(edge.from) < state)..];
                    for edge in own.iter().take_while(|edge| i64::from(edge.from) == state) {
                        let shown = is_chosen[layer.group as usize].then_some(edge.label);
                        moves.push((shown, edge.to, from, edge.label));
                    }
                    from += 1;
                }
                budget.spend(16 * moves.len() as u64)?;
                moves.sort_unstable();
                moves.dedup_by_key(|it| (it.0, it.1));
                budget.hold(4 * size_of::<Edge>() * moves.len())?;
                for same in moves.chunk_by(|a, b| a.0 == b.0) {
                    subset.clear();
                    subset.extend(same.iter().map(|it| i64::from(it.1)));
                    let next = after.intern(&subset) as usize;
                    if next == firsts.len() {
                        firsts.push(new.states);
                        new.states += subset.len() as u32;
                    }
                    let ends = same.iter().zip(firsts[next]..);
                    new.edges.extend(ends.map(|(&(.., from, label), to)| Edge { from, to, label }));
                }
                if new.edges.len() >= MAX_EDGES {
                    return Err(Limit::Memory);
                }
            }
            new.layers.push(Layer { edges: first_edge..new.edges.len(), ..layer.clone() });
            std::mem::swap(&mut before, &mut after);
            after.clear();
        }
        let layers = first_layer..new.layers.len();
        new.components.push(Component { layers, start, end: new.states - 1, bits: component.bits });
    }
    Ok(new)
}
