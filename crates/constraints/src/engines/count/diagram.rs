//! Frontier-based search, which builds a multi-valued decision diagram for each component.
//!
//! Each layer decides one group. The *frontier* is the lines that have both decided and undecided
//! groups, and a *state* holds their partial sums, packed into bit fields called slots. A tracked
//! constraint's slot holds the node that its own diagram has reached. Partial assignments that reach the same state have the same completions and share a node, so the work
//! depends on the number of states and not on the number of solutions.
//!
//! J. Kawahara, T. Inoue, H. Iwashita and S. Minato, "Frontier-based search for enumerating all
//! constrained subgraphs with compressed representation", 2017.

use std::collections::BTreeMap;
use std::ops::Range;

use super::groups::{Groups, Residual};
use super::lines::Effect;
use super::ordering::Orderer;
use super::states::States;
use super::tracked::Tracked;
use crate::base::{Budget, Limit, Span};
use crate::kinds::{Compiled, DEAD, MddLayer};

/// States and edges are numbered in 32 bits.
pub(super) const MAX_EDGES: usize = 1 << 31;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    /// The group's choice, as an offset into the layer's `choices`.
    pub(super) label: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) group: u32,
    /// The choices that the total leaves possible.
    pub(super) choices: Range<usize>,
    pub(super) edges: Range<usize>,
}

/// One connected component. Its assignments are the paths from state `start` to state `end`.
#[derive(Clone, Debug)]
pub(super) struct Component {
    pub(super) layers: Range<usize>,
    pub(super) start: u32,
    pub(super) end: u32,
    /// No count of its fillings has more bits than this.
    pub(super) bits: usize,
}

/// The diagrams of all components. Every edge lies on a path from a start to an end.
#[derive(Debug, Default)]
pub(super) struct Diagram {
    pub(super) components: Vec<Component>,
    pub(super) layers: Vec<Layer>,
    pub(super) edges: Vec<Edge>,
    pub(super) states: u32,
}

/// Where a line's partial sum is kept in a state, and what one layer does to it.
struct Slot<'a> {
    word: usize,
    shift: u32,
    residual: &'a Residual,
    effect: Effect,
    /// The most that later groups add. At 0 the line leaves the frontier.
    rest: i64,
}

/// Where a tracked constraint's node is kept in a state, and the layer of its diagram that moves it.
struct Lookup<'a> {
    word: usize,
    shift: u32,
    layer: &'a MddLayer,
}

#[derive(Default)]
struct Builder {
    diagram: Diagram,
    /// For each line, its slot's number and the most that its undecided groups can add.
    slots: Vec<(u32, i64)>,
    /// The states before and after the layer that is being built.
    before: States,
    after: States,
    // The rest is working space.
    state: Vec<u64>,
    /// For each label of that layer, the slots that it bears on with what it adds, and where they end.
    excesses: Vec<(usize, i64)>,
    ends: Vec<usize>,
    free_slots: Vec<u32>,
    alive: Vec<u32>,
}

impl Diagram {
    /// The diagram of all the components, or `None` if one of them cannot be filled.
    pub(super) fn new(
        (groups, ranges): (&Groups, &[Span]),
        tracked: &Tracked,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Limit> {
        let slots = groups.residuals.iter().map(|residual| (0, residual.width)).collect();
        let mut builder = Builder { slots, ..Builder::default() };
        builder.diagram.layers.reserve(groups.all.len());
        builder.diagram.edges.reserve(8 * groups.all.len());
        let (mut orderer, mut order, mut slots) =
            (Orderer::new(groups, budget)?, Vec::new(), Vec::new());
        for start in 0..groups.all.len() {
            if !orderer.order_component(start, &mut order, budget)? {
                continue;
            }
            let compiled = match tracked.is_empty() {
                true => Vec::new(),
                false => tracked.compile((groups, ranges), &order, budget)?,
            };
            if compiled.iter().any(|it| it.1.mdd.root == DEAD)
                || !builder.add_component(
                    (groups, tracked),
                    &order,
                    &compiled,
                    &mut slots,
                    budget,
                )?
            {
                return Ok(None);
            }
        }
        // The largest component goes last, where the total's target leaves it the fewest amounts.
        let components = &mut builder.diagram.components;
        if let Some(largest) =
            (0..components.len()).max_by_key(|&component| components[component].bits)
        {
            components[largest..].rotate_left(1);
        }
        Ok(Some(builder.diagram))
    }
}

impl Builder {
    /// Adds a component, a layer for each group in order, and says whether it can be filled.
    fn add_component<'a>(
        &mut self,
        (groups, tracked): (&'a Groups, &Tracked),
        order: &[u32],
        compiled: &[(u32, Compiled)],
        slots: &mut Vec<Slot<'a>>,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        if let &[isolated] = order
            && groups.uses(isolated as usize).is_empty()
        {
            return self.add_isolated(groups, isolated, budget);
        }
        let (slot_count, bits) = self.assign_slots((groups, tracked), order);
        let nodes = compiled.iter().flat_map(|it| &it.1.mdd.layers).map(MddLayer::node_count);
        let bits = nodes.fold(bits, |bits, nodes| bits.max(nodes.ilog2() + 1));
        let per_word = 64 / bits;
        let place = |slot: u32| ((slot / per_word) as usize, slot % per_word * bits);
        let mut lookups = BTreeMap::<u32, Vec<_>>::new();
        for (line, Compiled { unknowns, mdd }) in compiled {
            let (word, shift) = place(self.slots[*line as usize].0);
            for (&unknown, layer) in unknowns.iter().zip(&mdd.layers) {
                lookups.entry(groups.of[unknown]).or_default().push(Lookup { word, shift, layer });
            }
        }
        let width = slot_count.div_ceil(per_word).max(1) as usize;
        self.state.clear();
        self.state.resize(width, 0);
        self.before.reset(width, 1);
        self.before.intern(&self.state);
        let (start, first_layer) = (self.diagram.states, self.diagram.layers.len());
        for &group in order {
            slots.clear();
            for &(line, effect) in
                groups.uses(group as usize).iter().filter(|it| !tracked.has(it.0))
            {
                let (slot, rest) = &mut self.slots[line as usize];
                *rest -= groups.all[group as usize].width(effect);
                let (word, shift) = place(*slot);
                let (residual, rest) = (&groups.residuals[line as usize], *rest);
                slots.push(Slot { word, shift, residual, effect, rest });
            }
            let lookups = lookups.get(&group).map_or(&[][..], Vec::as_slice);
            self.add_layer(groups, group, (slots, lookups), u64::MAX >> (64 - bits), budget)?;
            if self.before.len() == 0 {
                return Ok(false);
            }
        }
        self.diagram.states += 1;
        self.drop_dead_ends(start, first_layer);
        let layers = first_layer..self.diagram.layers.len();
        let bits = order.iter().map(|&group| groups.all[group as usize].bits()).sum();
        self.diagram.components.push(Component {
            layers,
            start,
            end: self.diagram.states - 1,
            bits,
        });
        Ok(true)
    }

    /// Adds a group that is on no line, all of whose choices lead from one state to the next.
    fn add_isolated(
        &mut self,
        groups: &Groups,
        group: u32,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        let Diagram { components, layers, edges, states } = &mut self.diagram;
        let (choices, first_edge) = (choices_within_total(groups, group as usize), edges.len());
        budget.hold(choices.len() * 2 * size_of::<Edge>())?;
        let (from, to) = (*states, *states + 1);
        for label in 0..choices.len() {
            budget.poll_at(label)?;
            edges.push(Edge { from, to, label: label as u32 });
        }
        let bits = groups.all[group as usize].bits();
        let own = layers.len()..layers.len() + 1;
        components.push(Component { layers: own, start: from, end: to, bits });
        layers.push(Layer { group, choices, edges: first_edge..edges.len() });
        *states += 2;
        Ok(edges.len() > first_edge)
    }

    /// Gives each line a slot for as long as it is on the frontier. Returns how many slots there
    /// are, and the bits in each.
    fn assign_slots(
        &mut self,
        (groups, tracked): (&Groups, &Tracked),
        order: &[u32],
    ) -> (u32, u32) {
        let (mut count, mut greatest) = (0, 1);
        // A layer moves its tracked constraints last, so their slots are free only after it.
        let mut late = Vec::new();
        self.free_slots.clear();
        for &group in order {
            for &(line, effect) in groups.uses(group as usize) {
                let ((slot, rest), residual) =
                    (&mut self.slots[line as usize], &groups.residuals[line as usize]);
                if *rest == residual.width {
                    *slot = self.free_slots.pop().unwrap_or(count);
                    (count, greatest) = (count.max(*slot + 1), greatest.max(residual.hull.1));
                }
                *rest -= groups.all[group as usize].width(effect);
                if *rest == 0 {
                    *rest = residual.width;
                    if tracked.has(line) { &mut late } else { &mut self.free_slots }.push(*slot);
                }
            }
            self.free_slots.append(&mut late);
        }
        (count, greatest.ilog2() + 1)
    }

    /// Tries each choice of a group from each state of the last layer. `mask` covers one slot.
    fn add_layer(
        &mut self,
        groups: &Groups,
        index: u32,
        (slots, lookups): (&[Slot], &[Lookup]),
        mask: u64,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let group = &groups.all[index as usize];
        let choices = choices_within_total(groups, index as usize);
        let Self { diagram, before, after, state, excesses, ends, .. } = self;
        let bytes = 16 * choices.len() * (slots.len() + 1);
        budget.hold(bytes)?;
        excesses.clear();
        ends.clear();
        ends.push(0);
        for choice in choices.clone() {
            budget.poll_at(choice)?;
            let all = slots.iter().map(|slot| group.excess(slot.effect, choice)).enumerate();
            excesses.extend(all.filter(|&(at, excess)| excess != 0 || !slots[at].has_time()));
            ends.push(excesses.len());
        }
        after.reset(state.len(), before.len());
        let (from_base, to_base) = (diagram.states, diagram.states + before.len() as u32);
        let first_edge = diagram.edges.len();
        let mut held = 0;
        for from in 0..before.len() {
            budget.spend((choices.len() * (2 + lookups.len()) + excesses.len()) as u64)?;
            let (edges, states) = (diagram.edges.len(), after.len());
            for label in 0..choices.len() {
                budget.poll_at(label)?;
                state.iter_mut().zip(before.get(from)).for_each(|(word, old)| *word = *old);
                let mut updates = excesses[ends[label]..ends[label + 1]].iter();
                if updates.all(|&(at, excess)| slots[at].advance(state, mask, excess))
                    && lookups.iter().all(|it| it.advance(state, mask, choices.start + label))
                {
                    let (from, to) = (from_base + from as u32, to_base + after.intern(state));
                    diagram.edges.push(Edge { from, to, label: label as u32 });
                }
            }
            let new_states = (after.len() - states) * after.bytes_each();
            held += new_states;
            budget.hold(new_states + (diagram.edges.len() - edges) * 2 * size_of::<Edge>())?;
            if diagram.edges.len() >= MAX_EDGES {
                return Err(Limit::Memory);
            }
        }
        budget.release(held + bytes);
        diagram.states = to_base;
        let edges = first_edge..diagram.edges.len();
        diagram.layers.push(Layer { group: index, choices, edges });
        std::mem::swap(before, after);
        Ok(())
    }

    /// Removes the last component's states that cannot reach its end, and renumbers the rest.
    fn drop_dead_ends(&mut self, start: u32, first_layer: usize) {
        let Diagram { layers, edges, states, .. } = &mut self.diagram;
        let (alive, mut kept) = (&mut self.alive, layers[first_layer].edges.start);
        alive.clear();
        alive.resize((*states - start) as usize, 0);
        alive[(*states - start - 1) as usize] = 1;
        for edge in edges[kept..].iter().rev() {
            alive[(edge.from - start) as usize] |= alive[(edge.to - start) as usize];
        }
        // Now 0 for a dead state, and otherwise its new number plus one.
        *states = start;
        for mark in alive.iter_mut() {
            *states += *mark;
            *mark *= *states;
        }
        for layer in &mut layers[first_layer..] {
            let first = kept;
            for index in layer.edges.clone() {
                let [from, to] = [edges[index].from, edges[index].to]
                    .map(|state| alive[(state - start) as usize]);
                edges[kept] =
                    Edge { from: from.wrapping_sub(1), to: to.wrapping_sub(1), ..edges[index] };
                kept += usize::from(to > 0);
            }
            layer.edges = first..kept;
        }
        edges.truncate(kept);
    }
}

impl Slot<'_> {
    /// Whether so much is still to come that adding nothing leaves the slot as it is.
    #[inline]
    fn has_time(&self) -> bool {
        self.rest > self.residual.hull.1
    }

    /// Adds to the line's amount, and says whether the line can still hold.
    #[inline]
    fn advance(&self, state: &mut [u64], mask: u64, excess: i64) -> bool {
        let (word, (least, most)) = (&mut state[self.word], self.residual.hull);
        let mut amount = (*word >> self.shift & mask) as i64 + excess;
        if amount > most || amount + self.rest < least {
            return false;
        }
        if self.residual.allowed.has_gaps() {
            if self.residual.allowed.at_least(amount).is_none_or(|next| next > amount + self.rest) {
                return false;
            }
        } else if amount + self.rest <= most {
            // Once the line is sure to hold, the exact amount no longer matters.
            amount = amount.min(least);
        }
        *word &= !(mask << self.shift);
        *word |= if self.rest == 0 { 0 } else { (amount as u64) << self.shift };
        true
    }
}

impl Lookup<'_> {
    /// Moves to the next node, and says whether there is one.
    #[inline]
    fn advance(&self, state: &mut [u64], mask: u64, choice: usize) -> bool {
        let word = &mut state[self.word];
        let node = *word >> self.shift & mask;
        let next = self.layer.next(node as u32, choice);
        *word ^= (node ^ u64::from(next)) << self.shift;
        next != DEAD
    }
}

/// The choices of a group with which the total can still be met. They are a range, since what a
/// choice adds to the total only rises, or only falls.
fn choices_within_total(groups: &Groups, index: usize) -> Range<usize> {
    let (group, total) = (&groups.all[index], &groups.total);
    let effect = Effect::Times(group.weight);
    let (least, most) = (total.hull.0 - (total.width - group.width(effect)), total.hull.1);
    // The first choice whose amount, taken in the direction that it moves, is beyond a mark.
    let sign = if group.weight < 0 { -1 } else { 1 };
    let first_beyond = |mark: i64| {
        let (mut low, mut high) = (0, group.choices());
        while low < high {
            let middle = (low + high) / 2;
            let is_beyond = sign * group.excess(effect, middle) > mark;
            (low, high) = if is_beyond { (low, middle) } else { (middle + 1, high) };
        }
        low
    };
    match sign {
        _ if least <= 0 && group.width(effect) <= most => 0..group.choices(),
        1 => first_beyond(least - 1)..first_beyond(most),
        _ => first_beyond(-most - 1)..first_beyond(-least),
    }
}
