//! Compiles constraints to diagrams whose layers are unknowns, in one order for a whole model.

use itertools::{EitherOrBoth, Itertools};

use super::diagram::{DEAD, Machine, Mdd};
use super::reorder::Reordered;
use crate::base::{Budget, Connective, Limit, Values, Var};
use crate::kinds::assignment::Assignment;

/// A constraint that has no machine is compiled by trying its assignments, up to this many.
const MAX_TRIED: u64 = 1 << 20;

pub(crate) struct Compiler<'a> {
    /// Each unknown's place in the order. Only those with several values are asked for.
    pub(crate) rank_of: &'a dyn Fn(usize) -> u32,
    pub(crate) values_of: &'a dyn Fn(usize) -> Values,
    pub(crate) budget: &'a mut Budget,
}

/// A diagram with a layer for each unknown of a scope that has several values.
#[derive(Debug)]
pub(crate) struct Compiled {
    pub(crate) unknowns: Vec<usize>,
    pub(crate) mdd: Mdd,
}

/// Something that a machine reads: a number that follows from a few unknowns.
pub(crate) struct Input<'a> {
    scope: Vec<usize>,
    value: Box<dyn Fn(Assignment) -> i64 + 'a>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(scope: Vec<usize>, value: impl Fn(Assignment) -> i64 + 'a) -> Self {
        Self { scope, value: Box::new(value) }
    }
}

impl Compiler<'_> {
    /// For a machine that can read its inputs in any order. It is told which comes at each position.
    pub(crate) fn unordered<M: Machine>(
        &mut self,
        inputs: &[Input],
        machine: impl FnOnce(Vec<usize>) -> M,
    ) -> Result<Compiled, Limit> {
        let scope = inputs.iter().flat_map(|input| input.scope.iter().copied());
        let is_open = |&unknown: &usize| (self.values_of)(unknown).single().is_none();
        let unknowns =
            scope.filter(is_open).sorted_by_key(|&it| (self.rank_of)(it)).dedup().collect_vec();
        let layers: Vec<_> = unknowns.iter().copied().zip(1..).sorted_unstable().collect();
        // Time 0 is before the first layer, and time `t` is just after the layer `t - 1`.
        let time_of = |unknown: &usize| {
            layers.binary_search_by_key(unknown, |it| it.0).map_or(0, |at| layers[at].1)
        };
        let ready =
            inputs.iter().map(|it| it.scope.iter().map(time_of).max().unwrap_or(0)).collect_vec();
        let mut needed_until = vec![0; unknowns.len() + 1];
        for (input, &ready) in inputs.iter().zip(&ready) {
            input
                .scope
                .iter()
                .map(time_of)
                .for_each(|it| needed_until[it] = ready.max(needed_until[it]));
        }
        let mut kept = vec![Vec::new()];
        for time in 1..=unknowns.len() {
            let known = kept[time - 1].iter().copied().chain([time]);
            kept.push(known.filter(|&it| needed_until[it] > time).collect());
            self.budget.spend(kept[time].len() as u64)?;
        }
        let order = (0..inputs.len()).sorted_by_key(|&input| ready[input]).collect_vec();
        let due = order.iter().map(|&input| (ready[input], &inputs[input])).collect();
        let alphabets: Vec<_> =
            unknowns.iter().map(|&it| self.listed((self.values_of)(it))).try_collect()?;
        let fixed = |unknown| (self.values_of)(unknown).min().expect("it has a value");
        let feeder =
            Feeder { machine: machine(order), due, kept, time_of: &time_of, fixed: &fixed };
        let mdd = Mdd::new(alphabets, &feeder, self.budget)?;
        Ok(Compiled { unknowns, mdd })
    }

    /// For a machine that reads these cells from first to last.
    pub(crate) fn in_order(
        &mut self,
        cells: &[Var],
        machine: &impl Machine,
    ) -> Result<Compiled, Limit> {
        let alphabet =
            |cell: &Var| self.listed(cell.unknown().map_or(cell.constant().into(), self.values_of));
        let alphabets: Vec<_> = cells.iter().map(alphabet).try_collect()?;
        let mdd = &Mdd::new(alphabets, machine, self.budget)?;
        let input =
            |&cell: &Var| Input::new(cell.unknown().into_iter().collect(), move |it| it.of(cell));
        self.unordered(&cells.iter().map(input).collect_vec(), |order| Reordered { mdd, order })
    }

    /// For any constraint on few enough assignments. One on more runs out of memory.
    pub(crate) fn by_trying(
        &mut self,
        scope: Vec<usize>,
        holds: impl Fn(Assignment) -> bool,
    ) -> Result<Compiled, Limit> {
        let sizes = scope.iter().unique().map(|&unknown| (self.values_of)(unknown).len());
        if sizes.fold(1, u64::saturating_mul) > MAX_TRIED {
            return Err(Limit::Memory);
        }
        self.unordered(&[Input::new(scope, |values| holds(values).into())], |_| IsTrue)
    }

    pub(crate) fn negate(&mut self, compiled: Compiled) -> Result<Compiled, Limit> {
        Ok(Compiled { mdd: compiled.mdd.negated(self.budget)?, ..compiled })
    }

    /// Joins parts two by two, so that each takes part in few products.
    pub(crate) fn join(
        &mut self,
        connective: Connective,
        parts: Vec<Compiled>,
    ) -> Result<Compiled, Limit> {
        let joined =
            parts.into_iter().map(Ok).tree_reduce(|a, b| self.product(connective, [a?, b?]));
        joined.unwrap_or_else(|| self.by_trying(Vec::new(), |_| connective.identity()))
    }

    fn product(&mut self, connective: Connective, parts: [Compiled; 2]) -> Result<Compiled, Limit> {
        let [a, b] = parts.each_ref().map(|part| part.unknowns.iter().copied().enumerate());
        let merged = a.merge_join_by(b, |a, b| (self.rank_of)(a.1).cmp(&(self.rank_of)(b.1)));
        let split = |own: EitherOrBoth<(usize, usize)>| {
            let (a, b) = own.map_any(|it| it.0, |it| it.0).left_and_right();
            (own.into_left().1, [a, b])
        };
        let (unknowns, layers): (Vec<_>, _) = merged.map(split).unzip();
        let alphabets: Vec<_> =
            unknowns.iter().map(|&it| self.listed((self.values_of)(it))).try_collect()?;
        let product = Product { connective, mdds: parts.map(|part| part.mdd), layers };
        Ok(Compiled { unknowns, mdd: Mdd::new(alphabets, &product, self.budget)? })
    }

    fn listed(&mut self, values: Values) -> Result<Vec<i64>, Limit> {
        if values.len() > MAX_TRIED {
            return Err(Limit::Memory);
        }
        self.budget.spend(values.len())?;
        self.budget.hold(8 * values.len() as usize)?;
        Ok(values.iter().collect())
    }
}

/// Reads unknowns, and hands each input to another machine as soon as its scope is known. Behind that
/// machine's state it keeps the values that later inputs need.
struct Feeder<'a, M> {
    machine: M,
    /// The inputs in the order that they are handed on, each with its time.
    due: Vec<(usize, &'a Input<'a>)>,
    /// For each time, the times of the unknowns whose values are kept.
    kept: Vec<Vec<usize>>,
    time_of: &'a dyn Fn(&usize) -> usize,
    fixed: &'a dyn Fn(usize) -> i64,
}

impl<M: Machine> Feeder<'_, M> {
    fn feed(&self, time: usize, value_at: impl Fn(usize) -> i64, state: &mut Vec<i64>) -> bool {
        let value_of = |unknown| match (self.time_of)(&unknown) {
            0 => (self.fixed)(unknown),
            time => value_at(time),
        };
        let mut positions =
            self.due.partition_point(|it| it.0 < time)..self.due.partition_point(|it| it.0 <= time);
        positions
            .all(|at| self.machine.read(at, (self.due[at].1.value)(Assignment(&value_of)), state))
    }
}

impl<M: Machine> Machine for Feeder<'_, M> {
    fn read(&self, position: usize, value: i64, state: &mut Vec<i64>) -> bool {
        let (times, time) = (&self.kept[position], position + 1);
        let values = state.split_off(state.len() - times.len());
        let value_at = |time| times.binary_search(&time).map_or(value, |at| values[at]);
        let is_alive =
            (position > 0 || self.feed(0, value_at, state)) && self.feed(time, value_at, state);
        state.extend(self.kept[time].iter().map(|&time| value_at(time)));
        is_alive
    }

    fn accepts(&self, state: &[i64]) -> bool {
        let (mut state, has_layers) = (state.to_vec(), self.kept.len() > 1);
        (has_layers || self.feed(0, |_| 0, &mut state)) && self.machine.accepts(&state)
    }
}

struct IsTrue;

impl Machine for IsTrue {
    fn read(&self, _: usize, value: i64, _: &mut Vec<i64>) -> bool {
        value != 0
    }
}

/// Follows two diagrams at once.
struct Product {
    connective: Connective,
    mdds: [Mdd; 2],
    /// For each position, the layer of each diagram that has it.
    layers: Vec<[Option<usize>; 2]>,
}

impl Product {
    fn nodes(&self, state: &[i64]) -> [u32; 2] {
        [0, 1].map(|part| state.get(part).map_or(self.mdds[part].root, |&node| node as u32))
    }
}

impl Machine for Product {
    fn read(&self, position: usize, value: i64, state: &mut Vec<i64>) -> bool {
        let mut nodes = self.nodes(state);
        for ((node, mdd), layer) in nodes.iter_mut().zip(&self.mdds).zip(self.layers[position]) {
            *node = layer.map_or(*node, |layer| mdd.follow(layer, *node, value));
        }
        state.clear();
        state.extend(nodes.map(i64::from));
        self.connective != Connective::And || !nodes.contains(&DEAD)
    }

    fn accepts(&self, state: &[i64]) -> bool {
        let [a, b] = self.nodes(state);
        self.connective.apply(a != DEAD, b != DEAD)
    }
}
