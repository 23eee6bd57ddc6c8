//! Hall sets: cells that have only as many values among them as they need, which no other may take.
//!
//! Each cell is matched with a value of its own. Draw an arc from a cell to another whose value it
//! could take. All that can be reached from a cell is a Hall set, unless one of them could move to a
//! free value. So a value leaves every cell outside its owner's strongly connected component.
//!
//! J.-C. Régin, "A filtering algorithm for constraints of difference in CSPs", 1994; N. Downing,
//! T. Feydy and P. Stuckey, "Explaining alldifferent", 2012.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};

use crate::base::Values;
use crate::cp::{Context, IntVar};
use crate::sat::Conflict;

/// Cells with more values than this among them are left alone.
const MAX_ARCS: u64 = 1 << 20;

/// A run leaves the rest to the next one after about this many steps, so that limits are noticed.
const MAX_STEPS: u64 = 1 << 23;

/// Removes every value that no assignment of different values has, but for the spare one, which any
/// number of cells may take. Its tokens are those of records, plus `offset`. Says whether it did.
pub(crate) fn prune_hall_sets(
    cells: &[IntVar],
    spare: Option<i64>,
    offset: u32,
    context: &mut Context,
) -> Result<bool, Conflict> {
    // A cell with a value for everyone, or with the spare one, is in no Hall set that matters.
    let is_needy = |values: &Values| {
        values.len() < cells.len() as u64 && spare.is_none_or(|spare| !values.contains(spare))
    };
    let domains = cells.iter().map(|&cell| context.values(cell)).enumerate();
    let (needy, domains): (Vec<_>, Vec<_>) = domains.filter(|it| is_needy(&it.1)).unzip();
    let arcs: u64 = domains.iter().map(Values::len).sum();
    context.spend(16 * (cells.len() + arcs.min(MAX_ARCS) as usize));
    if arcs > MAX_ARCS {
        return Ok(false);
    }
    let record = |set: &dyn Fn() -> Vec<usize>, context: &mut Context| {
        let (mut steps, cell) = (0, |member: usize| cells[needy[member]]);
        let token = context.record(|why| {
            let set = set();
            let others = Values::union_of(set.iter().map(|&it| domains[it].clone())).complement();
            set.iter().for_each(|&it| why.cite_absence(cell(it), &others));
            steps = set.len() * (set.len() + 16);
        });
        context.spend(steps);
        offset + token
    };
    let last_step = context.steps() + MAX_STEPS;
    let mut matching = Matching::new(&domains);
    for cell in 0..needy.len() {
        if let Err(crowd) = matching.extend(cell, context) {
            let token = record(&|| crowd.clone(), context);
            return context.fail(token).map(|()| true);
        } else if context.steps() > last_step {
            return Ok(false);
        }
    }
    let (graph, mut has_pruned) = (matching.graph(), false);
    // Components come after all that they lead to. The last node stands for the free values.
    let mut is_tight = vec![false; graph.node_count()];
    for component in kosaraju_scc(&graph).into_iter().filter(|it| it[0].index() < needy.len()) {
        component.iter().for_each(|node| is_tight[node.index()] = true);
        if component.iter().flat_map(|&node| graph.neighbors(node)).any(|it| !is_tight[it.index()])
        {
            component.iter().for_each(|node| is_tight[node.index()] = false);
            continue;
        } else if has_pruned && context.steps() > last_step {
            break;
        }
        context.spend(8 * component.len() * cells.len());
        let members =
            component.iter().map(|node| needy[node.index()]).sorted_unstable().collect_vec();
        let others = (0..cells.len()).filter(|it| members.binary_search(it).is_err());
        let mut token = None;
        for (other, node) in others.cartesian_product(&component) {
            let value = matching.values[matching.own[node.index()]];
            if context.allows(cells[other], value) {
                let set =
                    || Dfs::new(&graph, *node).iter(&graph).map(NodeIndex::index).collect_vec();
                let token = *token.get_or_insert_with(|| record(&set, context));
                context.remove(cells[other], value, token)?;
                context.spend(32);
                has_pruned = true;
            }
        }
    }
    Ok(has_pruned)
}

/// Cells and values go by number.
struct Matching {
    values: Vec<i64>,
    options: Vec<Vec<usize>>,
    /// The value of each cell so far, and the cell of each value.
    own: Vec<usize>,
    owner: Vec<Option<usize>>,
}

impl Matching {
    fn new(domains: &[Values]) -> Self {
        let values = Values::union_of(domains.iter().cloned()).iter().collect_vec();
        let number = |value| values.partition_point(|&it| it < value);
        let options = domains.iter().map(|domain| domain.iter().map(number).collect()).collect();
        Self { options, own: vec![0; domains.len()], owner: vec![None; values.len()], values }
    }

    /// Finds the next cell a value, along a shortest augmenting path. If there is none, returns cells
    /// that have too few values.
    fn extend(&mut self, start: usize, context: &mut Context) -> Result<(), Vec<usize>> {
        // Each cell that is reached, with the place in this list of the one that wants its value.
        let (mut reached, mut is_reached) = (vec![(start, 0)], vec![false; start + 1]);
        for mut at in 0.. {
            let Some(&(cell, _)) = reached.get(at) else { break };
            context.spend(self.options[cell].len());
            if let Some(mut value) =
                self.options[cell].iter().copied().find(|&it| self.owner[it].is_none())
            {
                loop {
                    let (cell, wanted_by) = reached[at];
                    self.owner[value] = Some(cell);
                    (value, at) = (std::mem::replace(&mut self.own[cell], value), wanted_by);
                    if cell == start {
                        return Ok(());
                    }
                }
            }
            let owners = self.options[cell].iter().filter_map(|&value| self.owner[value]);
            reached.extend(
                owners
                    .filter(|&it| !std::mem::replace(&mut is_reached[it], true))
                    .map(|it| (it, at)),
            );
        }
        Err(reached.into_iter().map(|it| it.0).collect())
    }

    fn graph(&self) -> DiGraph<(), ()> {
        let free = self.own.len();
        let arcs = self.options.iter().enumerate().flat_map(|(cell, options)| {
            options
                .iter()
                .map(move |&value| (cell as u32, self.owner[value].unwrap_or(free) as u32))
        });
        DiGraph::from_edges(arcs.chain([(free as u32, free as u32)]))
    }
}
