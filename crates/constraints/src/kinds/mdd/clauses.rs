//! A diagram as clauses, on which unit propagation removes every impossible value.
//!
//! Each node and each edge has a literal that says that the path goes through it. An edge needs its
//! two nodes and its value, a node needs an edge in and an edge out, and a value needs an edge.
//!
//! I. Abío, G. Gange, V. Mayer-Eichberger and P. Stuckey, "On CNF encodings of decision diagrams",
//! 2016.

use itertools::Itertools;

use super::diagram::{DEAD, Machine, Mdd};
use crate::base::{Limit, Values};
use crate::cp::{IntVar, Lowering};
use crate::sat::Lit;

/// The steps that it takes to add the clauses of one edge.
const STEPS_FOR_EDGE: usize = 48;

/// Requires a machine to accept the variables, or not to. Their values go by classes: with `cuts`,
/// the machine must treat alike all values from one cut up to the next, and otherwise each value is
/// a class.
pub(in crate::kinds) fn lower_machine(
    vars: &[IntVar],
    cuts: Option<&[i64]>,
    (machine, accepts): (&impl Machine, bool),
    lowering: &mut Lowering,
) -> Result<(), Limit> {
    let alphabet = |&var: &IntVar| {
        let domain = lowering.domain(var);
        let Some(cuts) = cuts else { return domain.iter().collect_vec() };
        let firsts = cuts.iter().filter_map(|&cut| domain.at_least(cut));
        domain.min().into_iter().chain(firsts).dedup().collect()
    };
    let mut mdd = Mdd::new(vars.iter().map(alphabet).collect_vec(), machine, lowering.budget())?;
    if !accepts {
        mdd = mdd.negated(lowering.budget())?;
    }
    if mdd.root == DEAD {
        lowering.fail();
        return Ok(());
    }
    // Each edge of a layer is its two nodes, its label and its literal.
    let (mut nodes, mut edges) = (vec![Lit::TRUE], Vec::<(usize, usize, usize, Lit)>::new());
    for (layer, &var) in mdd.layers.iter().zip(vars) {
        let ends = layer.values[1..].iter().map(|next| next - 1).chain([i64::MAX]);
        let class = |(&first, last)| lowering.member(var, &Values::from(first..=last));
        let labels = layer.values.iter().zip(ends).map(class).collect_vec();
        edges.clear();
        for (from, &node) in nodes.iter().enumerate() {
            lowering.spend(STEPS_FOR_EDGE * labels.len())?;
            let start = edges.len();
            let targets = (0..labels.len()).map(|label| (label, layer.next(from as u32, label)));
            edges.extend(
                targets.filter(|it| it.1 != DEAD).map(|it| (from, it.1 as usize, it.0, node)),
            );
            if let out @ [_, _, ..] = &mut edges[start..] {
                out.iter_mut().for_each(|edge| edge.3 = lowering.new_lit());
                tie(node, out.iter().map(|edge| edge.3), lowering);
            }
        }
        edges.sort_by_key(|edge| edge.2);
        for (label, &lit) in labels.iter().enumerate() {
            let own = &edges[edges.partition_point(|edge| edge.2 < label)..];
            tie(lit, own.iter().take_while(|edge| edge.2 == label).map(|edge| edge.3), lowering);
        }
        edges.sort_by_key(|edge| edge.1);
        let node = |entering: &[(usize, usize, usize, Lit)]| match entering {
            _ if entering.len() == edges.len() => Lit::TRUE,
            [only] => only.3,
            _ => {
                let node = lowering.new_lit();
                tie(node, entering.iter().map(|edge| edge.3), lowering);
                node
            }
        };
        nodes = edges.chunk_by(|a, b| a.1 == b.1).map(node).collect();
    }
    Ok(())
}

/// Requires a literal to be true just when one of some edges is.
fn tie(lit: Lit, edges: impl Iterator<Item = Lit> + Clone, lowering: &mut Lowering) {
    edges.clone().for_each(|edge| lowering.clause([!edge, lit]));
    lowering.clause(edges.chain([!lit]));
}
