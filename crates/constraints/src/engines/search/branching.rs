//! Decisions from the relaxation, by pseudocosts.
//!
//! A column's *pseudocosts* are what it has cost so far, for each unit, to round it down and up. The next
//! decision rounds the column for which both would cost most. Until there is such a record, one step of
//! the simplex method gives an estimate.
//!
//! T. Achterberg, T. Koch and A. Martin, "Branching rules revisited", 2005.

use itertools::Itertools;

use super::plan::Plan;
use crate::cp::{IntVar, Side, Store};
use crate::lp::{Bounds, LinearSolver};
use crate::sat::{Lit, Trail};

/// So many columns without a record are estimated for one decision.
const MAX_ESTIMATED: usize = 8;

pub(super) struct Branching {
    /// By column, the sum of the costs and their number, down and then up.
    pseudocosts: Vec<[(f64, f64); 2]>,
    last: Option<Rounding>,
    /// Dives alternate between rounding up and rounding the cheaper way, as each can go astray.
    rounds_up: bool,
    /// A dive that rounds up starts greedily, with the columns that need it least, until it meets a conflict.
    is_greedy: bool,
    /// Once no column is fractional, the open ones are held at their values.
    pub(super) plan: Plan,
}

/// A decision, with the cost before it.
struct Rounding {
    column: usize,
    is_up: bool,
    distance: f64,
    cost: f64,
}

/// A column that lies between two of its values.
struct Fraction {
    column: usize,
    above: i64,
    distances: [f64; 2],
}

impl Branching {
    pub(super) fn new(columns: usize) -> Self {
        Self {
            pseudocosts: vec![Default::default(); columns],
            last: None,
            rounds_up: false,
            is_greedy: false,
            plan: Plan::default(),
        }
    }

    /// Takes note of the relaxation's cost at some depth.
    pub(super) fn observe(&mut self, depth: u32, cost: f64) {
        if let Some(last) = self.last.take().filter(|_| depth == self.plan.depth) {
            let (sum, count) = &mut self.pseudocosts[last.column][usize::from(last.is_up)];
            (*sum, *count) = (*sum + (cost - last.cost).max(0.0) / last.distance, *count + 1.0);
        }
    }

    /// Rounds a fractional column. If there is none, it plans to hold each at its value.
    pub(super) fn choose(
        &mut self,
        solver: &mut LinearSolver,
        (vars, bounds): (&[IntVar], &Bounds),
        depth: u32,
        (trail, store): (&mut Trail, &mut Store),
    ) -> Option<Lit> {
        let (mut fractions, mut whole) = (Vec::new(), Vec::new());
        for (column, (&var, &(low, high))) in
            vars.iter().zip(&bounds.columns).enumerate().filter(|it| it.1.1.0 < it.1.1.1)
        {
            let rounded: [i64; 2] = solver.rounded(column).into();
            let [mut below, mut above] = rounded.map(|whole| whole.clamp(low, high));
            if high - low > 1 {
                let values = store.integers().values_before(var, usize::MAX, trail);
                (below, above) = values.at_most(below).zip(values.at_least(above))?;
            }
            let distances =
                [solver.value(column) - below as f64, above as f64 - solver.value(column)];
            if below == above {
                whole.push((var, below));
            } else {
                fractions.push(Fraction { column, above, distances });
            }
        }
        self.rounds_up ^= depth == 0;
        self.is_greedy =
            if depth == 0 { self.rounds_up } else { self.is_greedy && depth == self.plan.depth };
        self.plan.depth = depth;
        if fractions.is_empty() {
            self.plan.values = whole;
            return self.plan.next(depth, trail, store);
        }
        if self.is_greedy {
            let nearest =
                fractions.into_iter().min_by(|a, b| a.distances[1].total_cmp(&b.distances[1]));
            fractions = Vec::from_iter(nearest);
        }
        let nearest = |it: &Fraction| it.distances[0].min(it.distances[1]);
        let mut estimated = 0;
        let scored = fractions
            .into_iter()
            .sorted_by(|a, b| nearest(b).total_cmp(&nearest(a)))
            .filter_map(|fraction| {
                let own = self.pseudocosts[fraction.column];
                let is_new = own.iter().any(|it| it.1 == 0.0);
                estimated += usize::from(is_new);
                let guess = match is_new {
                    true if estimated > MAX_ESTIMATED => return None,
                    true => solver.penalties(fraction.column),
                    false => [0.0; 2],
                };
                let cost = |way: usize| {
                    if own[way].1 > 0.0 { own[way].0 / own[way].1 } else { guess[way].min(1e15) }
                };
                Some(([0, 1].map(|way| cost(way) * fraction.distances[way] + 1e-6), fraction))
            });
        let ([down, up], best) =
            scored.max_by(|a, b| (a.0[0] * a.0[1]).total_cmp(&(b.0[0] * b.0[1])))?;
        let is_up = self.rounds_up || up <= down;
        let distance = best.distances[usize::from(is_up)].max(1e-6);
        self.last = Some(Rounding { column: best.column, is_up, distance, cost: solver.cost() });
        self.plan.depth += 1;
        let lit = store.integers_mut().bound_lit(vars[best.column], Side::Min, best.above, trail);
        trail.is_open(lit).then_some(lit.when(is_up))
    }
}
