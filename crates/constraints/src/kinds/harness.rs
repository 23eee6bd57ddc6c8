//! Checks any kind against brute force: plain, under a condition, negated and reified.
//!
//! - The solver accepts a full assignment just when `holds` does.
//! - On random dives, every inference follows from its explanation and the constraint alone. So no
//!   solution is removed. Explanations are asked for late, as conflict analysis would.
//! - `holds` reads only the scope, the linear form is exact, the relaxation is implied, and the
//!   decision diagram for a random order has just the solutions.

use std::sync::Arc;

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::assignment::Assignment;
use super::condition::condition_lit;
use super::implied::Implied;
use super::kind::Kind;
use super::logic::{Not, equate};
use super::mdd::{Compiled, Compiler, DEAD};
use super::measure::{Measure, Measured};
use super::row::Row;
use crate::base::{Budget, Condition, Limits, Linear, Values, Var};
use crate::cp::{IntVar, Lowering, Side, Solver, Store};
use crate::model::Model;
use crate::sat::{Inference, Lit, Reason, Verdict};

const SEEDS: u64 = 400;
const DIVES: usize = 12;

/// Pools for domains. The last two get their literals lazily.
const POOLS: [&[i64]; 5] =
    [&[0, 1], &[1, 2, 3, 4], &[-2, -1, 0, 1, 3, 8], &[-900, 0, 1, 2, 70, 5000], &[]];

/// Draws the parts of a random constraint.
pub(super) struct Draw {
    pub(super) rng: ChaCha8Rng,
    model: Model,
    vars: Vec<Var>,
    /// Whether propagation must leave only values that are in some solution.
    pub(super) is_domain_consistent: bool,
}

impl Draw {
    pub(super) fn var(&mut self, domain: impl Into<Values>) -> Var {
        let var = self.model.var(domain);
        self.vars.extend(var.unknown().map(|_| var));
        var
    }

    /// One to four new cells, which now and then are fixed, wide, or the same twice.
    pub(super) fn cells(&mut self) -> Vec<Var> {
        let mut cells = match *POOLS.choose(&mut self.rng).unwrap() {
            [] => vec![self.var(0..=66), self.var([0, 1, 65])],
            pool => (0..self.rng.random_range(1..=4))
                .map(|_| {
                    let size = self.rng.random_range(1..=4);
                    let domain = pool.sample(&mut self.rng, size).copied().collect_vec();
                    self.var(domain)
                })
                .collect(),
        };
        cells.extend(self.rng.random_bool(0.1).then_some(cells[0]));
        cells
    }

    /// As [`cells`](Self::cells), with few enough assignments to leave room for more variables.
    pub(super) fn few_cells(&mut self) -> Vec<Var> {
        let pool = *POOLS[1..4].choose(&mut self.rng).unwrap();
        let cell = |_| {
            let size = self.rng.random_range(1..=3);
            let domain = pool.sample(&mut self.rng, size).copied().collect_vec();
            self.var(domain)
        };
        let mut cells = (0..3).map(cell).collect_vec();
        cells.extend(self.rng.random_bool(0.1).then_some(cells[0]));
        cells.split_off(self.rng.random_range(0..10usize).saturating_sub(7))
    }

    /// Cells of 0 or 1, which now and then are fixed, have a third value, or are the same twice.
    pub(super) fn switches(&mut self, count: usize) -> Vec<Var> {
        let cell = |_| match self.rng.random_range(0..16) {
            given @ 0..2 => self.var(given),
            2 => self.var(0..=2),
            _ => self.var(0..=1),
        };
        let mut cells = (0..count).map(cell).collect_vec();
        if self.rng.random_bool(0.15) {
            cells[0] = cells[count - 1];
        }
        cells
    }

    pub(super) fn value(&mut self, var: Var) -> i64 {
        let domain = self.model.problem().unwrap().domain_of(var);
        domain.nth(self.rng.random_range(0..domain.len()))
    }

    /// A number, a range or a set with gaps, near a value.
    pub(super) fn target(&mut self, near: i64) -> Values {
        match self.rng.random_range(0..5) {
            0 => near.into(),
            1 => (near..).into(),
            2 => (near - self.rng.random_range(0..4)..=near + self.rng.random_range(0..3)).into(),
            3 => Values::from(..).difference(near - 100..near),
            _ => (near - 4..near + 4).filter(|_| self.rng.random()).collect(),
        }
    }

    /// The terms of a sum, which are never freed.
    pub(super) fn linear(&self, cells: &[Var], weights: &[i64]) -> Linear<'static> {
        let terms = cells.iter().zip(weights).map(|(cell, weight)| weight * cell);
        Box::leak(Box::new(self.model.problem().unwrap().lone_sum(terms).unwrap())).get(0)
    }

    pub(super) fn model(&self) -> &Model {
        &self.model
    }
}

/// Checks many constraints that `make` draws, unless it declines.
pub(super) fn check<K: Kind + 'static>(make: impl Fn(&mut Draw) -> Option<K>) {
    let (mut inferences, mut conflicts) = (0, 0);
    for seed in 0..SEEDS {
        let (rng, model) = (ChaCha8Rng::seed_from_u64(seed), Model::new());
        let mut draw = Draw { rng, model, vars: Vec::new(), is_domain_consistent: false };
        let Some(kind) = make(&mut draw) else { continue };
        let mut kind: Arc<dyn Kind> = Arc::new(kind);
        if seed % 3 == 2 {
            kind = Arc::new(Not(kind));
        }
        // The condition may be on a cell of the constraint itself.
        let own = draw.vars.first().copied().filter(|_| draw.rng.random());
        let var = own.unwrap_or_else(|| draw.var(0..=1));
        let condition = var.is(draw.value(var));
        let link = [Link::None, Link::None, Link::Implies, Link::Equals][seed as usize % 4];
        draw.is_domain_consistent &= seed % 3 != 2 && link == Link::None;
        let narrowed = (seed % 5 == 0).then(|| (draw.vars[0], (draw.value(draw.vars[0])..).into()));
        let (is_reinforced, solutions) = (seed % 7 < 3, Vec::new());
        let mut case = Case { draw, kind, condition, link, is_reinforced, narrowed, solutions };
        case.try_every_assignment();
        let (more_inferences, more_conflicts) = case.dive();
        (inferences, conflicts) = (inferences + more_inferences, conflicts + more_conflicts);
    }
    assert!(inferences > 500 && conflicts > 20, "{inferences} inferences, {conflicts} conflicts");
}

/// Checks measures against targets of both forms, which are near to values that they take.
pub(super) fn check_measure<M: Measure + 'static>(make: impl Fn(&mut Draw) -> M) {
    check(|draw| {
        let measure = make(draw);
        let near = [(); 3].map(|()| {
            let values = draw.vars.clone().into_iter().map(|var| draw.value(var)).collect_vec();
            let value_of = |unknown| values[unknown];
            let values = Assignment(&value_of);
            if values.satisfies(&measure.precondition()) { measure.value(values) } else { 0 }
        });
        let target = match (draw.rng.random_range(0..8), draw.vars.first()) {
            (0, Some(own)) => own.into(),
            (..4, _) => draw.var([near[0], near[1], near[2] + 1, -1]).into(),
            _ => draw.target(near[0]).into(),
        };
        Some(Measured(measure, target))
    });
}

/// How the condition bears on the constraint.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Link {
    None,
    Implies,
    Equals,
}

struct Case {
    draw: Draw,
    kind: Arc<dyn Kind>,
    condition: Condition,
    link: Link,
    is_reinforced: bool,
    narrowed: Option<(Var, Values)>,
    /// For each solution, a solver that holds it, with values for the helper variables too.
    solutions: Vec<Solver>,
}

fn unlimited() -> Budget {
    Budget::new(&Limits::none())
}

fn values(solver: &Solver, var: IntVar) -> Values {
    solver.formula.theory.integers().values_before(var, usize::MAX, &solver.formula.trail)
}

/// The literal `var == value`, or the bound on a side.
fn literal(solver: &mut Solver, var: IntVar, side: Option<Side>, value: i64) -> Lit {
    let (integers, trail) = (solver.formula.theory.integers_mut(), &mut solver.formula.trail);
    match side {
        Some(side) => integers.bound_lit(var, side, value, trail),
        None => integers.value_lit(var, value, trail),
    }
}

impl Case {
    fn describe(&self) -> String {
        let domains = self.draw.model.problem().unwrap().domains();
        format!("{:?}, {:?} {:?}, in {domains:?}", self.kind, self.link, self.condition)
    }

    fn solver(&self) -> Solver {
        let mut solver = Store::solver(self.draw.model.problem().unwrap().domains(), 0);
        let budget = &mut unlimited();
        let lowering = &mut Lowering::new(&mut solver, budget);
        // Another constraint may have given a variable its literals, and then narrowed it.
        if let Some((var, values)) = &self.narrowed {
            lowering.encode(lowering.var(*var));
            lowering.restrict(lowering.var(*var), values);
        }
        let condition = if self.link == Link::None {
            Lit::TRUE
        } else {
            condition_lit(&self.condition, lowering)
        };
        if self.link == Link::Equals {
            equate(&self.kind, condition, lowering).unwrap();
        } else {
            lowering.under(condition, |lowering| self.kind.lower(lowering)).unwrap();
            if self.is_reinforced {
                lowering.under(condition, |lowering| self.kind.reinforce(lowering)).unwrap();
            }
        }
        solver
    }

    fn holds(&self, values: &[i64]) -> bool {
        let scope = self.kind.scope();
        let holds = self.kind.holds(Assignment(&|unknown| {
            assert!(scope.contains(&unknown), "it reads beyond its scope: {}", self.describe());
            values[unknown]
        }));
        let value_of = |it| values[it];
        let (values, problem) = (Assignment(&value_of), self.draw.model.problem().unwrap());
        let is_met = |row: &Row| match row {
            Row::Sum(linear, target) => target.contains(values.total(*linear)),
            Row::Count(cells, value, target) => {
                target.contains(cells.iter().filter(|&&it| values.of(it) == *value).count() as i64)
            }
        };
        let form = self.kind.linear_form(&|var| problem.domain_of(var));
        assert!(
            form.is_none_or(|rows| rows.iter().all(is_met) == holds),
            "a wrong linear form: {}",
            self.describe()
        );
        let relaxation = self.kind.relaxation(&|var| problem.domain_of(var));
        let follows = |sum: &Implied| {
            let terms =
                sum.terms.iter().map(|&(it, reading, weight)| weight * reading.of(value_of(it)));
            sum.target.contains(sum.constant as i64 + terms.sum::<i64>())
        };
        assert!(
            !holds || relaxation.iter().all(follows),
            "a wrong relaxation: {}",
            self.describe()
        );
        if self.narrowed.as_ref().is_some_and(|(var, kept)| !kept.contains(values.of(*var))) {
            return false;
        }
        match self.link {
            Link::None => holds,
            Link::Implies => holds || !self.condition.holds(values),
            Link::Equals => holds == self.condition.holds(values),
        }
    }

    fn try_every_assignment(&mut self) {
        let domains = &self.draw.model.problem().unwrap().domains().clone();
        let mut ranks = (0..domains.len() as u32).collect_vec();
        ranks.shuffle(&mut self.draw.rng);
        let (rank_of, values_of) = (&|it: usize| ranks[it], &|it| domains.of(it).clone());
        let compiled =
            self.kind.compile(&mut Compiler { rank_of, values_of, budget: &mut unlimited() });
        let Compiled { unknowns, mdd } = compiled.unwrap();
        assert!(unknowns.is_sorted_by_key(|&it| ranks[it]));
        let each = (0..domains.len()).map(|unknown| domains.of(unknown).iter());
        for assignment in each.multi_cartesian_product() {
            let layers = unknowns.iter().enumerate();
            let end = layers.fold(mdd.root, |node, (at, &it)| mdd.follow(at, node, assignment[it]));
            let holds = self.kind.holds(Assignment(&|it| assignment[it]));
            assert!((end != DEAD) == holds, "a wrong diagram, {assignment:?}: {}", self.describe());
            let mut solver = self.solver();
            for (var, &value) in
                solver.formula.theory.unknowns().to_vec().into_iter().zip(&assignment)
            {
                let lit = literal(&mut solver, var, None, value);
                solver.assume(lit);
            }
            let is_accepted =
                solver.solve(None, u64::MAX, &mut unlimited()) == Ok(Verdict::Satisfied);
            let fault =
                if is_accepted { "accepts a broken assignment" } else { "removes a solution" };
            assert!(
                is_accepted == self.holds(&assignment),
                "it {fault}, {assignment:?}: {}",
                self.describe()
            );
            self.solutions.extend(is_accepted.then_some(solver));
        }
    }

    /// Decides at random until a conflict or a full assignment, and backs up some way, again and
    /// again. Returns how many inferences and conflicts it checked.
    fn dive(&mut self) -> (usize, usize) {
        let (mut solver, mut inferences, mut conflicts) = (self.solver(), 0, 0);
        let vars = solver.formula.theory.unknowns().to_vec();
        for _ in 0..DIVES {
            let conflict = loop {
                let conflict = solver.formula.propagate(&mut unlimited()).unwrap();
                if conflict.is_some() || solver.formula.is_refuted {
                    break conflict;
                }
                self.check_consistency(&solver);
                let open = vars.iter().filter(|&&var| values(&solver, var).single().is_none());
                let Some(&var) = open.choose(&mut self.draw.rng) else { break None };
                let (left, rng) = (values(&solver, var), &mut self.draw.rng);
                let side = *[None, None, Some(Side::Min), Some(Side::Max)].choose(rng).unwrap();
                let lit = literal(&mut solver, var, side, left.iter().choose(rng).unwrap());
                if solver.formula.trail.is_open(lit) {
                    solver.decide(lit.when(rng.random()));
                }
            };
            let trail = solver.formula.trail.lits().to_vec();
            let reasons = trail
                .iter()
                .map(|&lit| Inference { lit, reason: solver.formula.trail.origin(lit).reason });
            for (before, inference) in reasons.chain(conflict).enumerate().collect_vec() {
                inferences += usize::from(self.check_explanation(inference, before, &mut solver));
            }
            conflicts += usize::from(conflict.is_some());
            let Some(level) = (0..solver.formula.trail.level()).choose(&mut self.draw.rng) else {
                break;
            };
            solver.backtrack(level);
        }
        (inferences, conflicts)
    }

    /// Says whether there was an explanation to check.
    fn check_explanation(&self, inference: Inference, before: usize, solver: &mut Solver) -> bool {
        if inference.reason == Reason::Decision {
            return false;
        }
        // What holds at the root is never explained, and must hold in every solution.
        let (mut facts, trail) = (Vec::new(), &solver.formula.trail);
        if trail.level() > 0 && before >= trail.len_at(0) {
            solver.formula.explain(inference, before, &mut facts, &mut unlimited());
        }
        let were_true = facts.iter().all(|&fact| solver.formula.trail.was_true(fact, before));
        assert!(were_true, "an explanation cites what was not yet true: {}", self.describe());
        for solution in &self.solutions {
            let is_true = |lit| {
                let by_meaning = solver
                    .formula
                    .theory
                    .integers()
                    .evaluate(lit, solution.formula.theory.integers());
                by_meaning.unwrap_or_else(|| solution.formula.trail.is_true(lit))
            };
            let follows = is_true(inference.lit) || !facts.iter().copied().all(is_true);
            assert!(follows, "an explanation does not imply its conclusion: {}", self.describe());
        }
        !facts.is_empty()
    }

    /// At a fixed point, checks that enough has been removed.
    fn check_consistency(&self, solver: &Solver) {
        let vars = solver.formula.theory.unknowns();
        let left = vars.iter().map(|&var| values(solver, var)).collect_vec();
        let value = |solution: &Solver, at: usize| values(solution, vars[at]).single().unwrap();
        let is_within =
            |solution: &&Solver| (0..vars.len()).all(|at| left[at].contains(value(solution, at)));
        if self.draw.is_domain_consistent {
            let within = self.solutions.iter().filter(is_within).collect_vec();
            let supported =
                |at| within.iter().map(|solution| value(solution, at)).collect::<Values>();
            assert!(
                (0..vars.len()).all(|at| supported(at) == left[at]),
                "it leaves an impossible value: {}",
                self.describe()
            );
        }
    }
}

/// The harness can fail: each of these propagators for `a <= b` has one fault.
mod faults {
    use super::*;
    use crate::base::Limit;
    use crate::cp::{Context, Events, Explanation, Propagator, Subscriptions};
    use crate::sat::Conflict;

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Fault {
        None,
        Strict,
        Lax,
        Terse,
    }

    #[derive(Debug)]
    struct Ordered<T>([T; 2], Fault);

    impl Kind for Ordered<Var> {
        fn scope(&self) -> Vec<usize> {
            crate::kinds::assignment::unknowns(self.0)
        }

        fn holds(&self, values: Assignment) -> bool {
            values.of(self.0[0]) <= values.of(self.0[1])
        }

        fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
            lowering.propagator(Ordered(self.0.map(|var| lowering.var(var)), self.1));
            Ok(())
        }
    }

    impl Propagator for Ordered<IntVar> {
        fn subscribe(&self, subscriptions: &mut Subscriptions) {
            subscriptions.on(self.0[0], Events::bound(Side::Min));
        }

        fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
            let shift = i64::from(self.1 == Fault::Strict) - i64::from(self.1 == Fault::Lax);
            context.set_bound(self.0[1], Side::Min, context.bound(self.0[0], Side::Min) + shift, 0)
        }

        fn explain(&self, _: u32, why: &mut Explanation) {
            let bound = why.bound(self.0[0], Side::Min) - i64::from(self.1 == Fault::Terse);
            why.cite_bound(self.0[0], Side::Min, bound);
        }
    }

    fn check_with(fault: Fault) {
        check(|draw| Some(Ordered([draw.var(0..=4), draw.var([0, 1, 3, 4])], fault)));
    }

    #[test]
    fn a_sound_propagator_passes() {
        check_with(Fault::None);
    }

    #[test]
    #[should_panic = "removes a solution"]
    fn removing_a_solution_is_caught() {
        check_with(Fault::Strict);
    }

    #[test]
    #[should_panic = "accepts a broken assignment"]
    fn accepting_a_broken_assignment_is_caught() {
        check_with(Fault::Lax);
    }

    #[test]
    #[should_panic = "does not imply its conclusion"]
    fn a_short_explanation_is_caught() {
        check_with(Fault::Terse);
    }
}
