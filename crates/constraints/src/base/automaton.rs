//! Finite automata, which read the cells of a line one by one.

use std::sync::Arc;

use itertools::Itertools;

use crate::base::{Span, Values};

/// A deterministic finite automaton, for [`Model::automaton`](crate::Model::automaton).
///
/// It starts in state 0, and each value that it reads moves it to another state or the same. It
/// accepts a line if it has a move for every value and ends in an accepting state.
///
/// ```
/// use constraints::{Automaton, Limits, Model};
///
/// // No two 1s in a row. The state is the last value read.
/// let apart = Automaton::new(2, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]);
/// let mut model = Model::new();
/// let line = model.grid(1, 10, 0..=1);
/// model.automaton(&line, &apart);
/// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "144");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Automaton {
    /// Each is a state, some values and the next state. They are in ascending order.
    moves: Arc<[(usize, Span, usize)]>,
    accepting: Arc<[usize]>,
    /// What was wrong with the lists that it was made from.
    pub(crate) fault: Option<String>,
}

impl Automaton {
    /// An automaton with this many states, numbered from 0. Each move is a state, the values that it
    /// reads there, and the state that they lead to.
    ///
    /// A state that does not exist, or two ways on from one state for one value, is a mistake that
    /// any constraint with the automaton reports.
    pub fn new(
        states: usize,
        moves: impl IntoIterator<Item = (usize, impl Into<Values>, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        let (mut spans, accepting) = (Vec::new(), accepting.into_iter().sorted().collect_vec());
        let mut highest = accepting.last().copied().unwrap_or(0);
        for (from, values, to) in moves {
            highest = highest.max(from).max(to);
            spans.extend(values.into().spans().iter().map(|&span| (from, span, to)));
        }
        let overlap =
            |a: &(usize, Span, usize), b: &(usize, Span, usize)| a.0 == b.0 && b.1.0 <= a.1.1;
        let merged = spans.into_iter().sorted_unstable().coalesce(|a, b| {
            let is_one_move = overlap(&a, &b) && a.2 == b.2;
            if is_one_move { Ok((a.0, (a.1.0, a.1.1.max(b.1.1)), a.2)) } else { Err((a, b)) }
        });
        let moves: Arc<[_]> = merged.collect();
        let fault = match moves.iter().tuple_windows().find(|(a, b)| overlap(a, b)) {
            _ if highest >= states => Some(format!(
                "its automaton has {states} states, numbered from 0, and so no state {highest}"
            )),
            Some((_, (state, (value, _), _))) => {
                Some(format!("its automaton has two moves from state {state} on the value {value}"))
            }
            None => None,
        };
        Self { moves, accepting: accepting.into(), fault }
    }

    /// Accepts the lines whose runs of a value have these lengths, none of which is 0.
    pub(crate) fn of_runs(value: i64, lengths: &[usize]) -> Self {
        let (mut moves, mut state) = (Vec::new(), 0);
        let (same, other) = (Values::from(value), Values::ALL.difference(value));
        for &length in lengths {
            moves.push((state, &other, state));
            moves.extend((state..state + length).map(|state| (state, &same, state + 1)));
            moves.push((state + length, &other, state + length + 1));
            state += length + 1;
        }
        moves.push((state, &other, state));
        Self::new(state + 1, moves, [state.saturating_sub(1), state])
    }

    pub(crate) fn next(&self, state: usize, value: i64) -> Option<usize> {
        let at = self.moves.partition_point(|&(from, (_, last), _)| (from, last) < (state, value));
        self.moves.get(at).filter(|it| it.0 == state && it.1.0 <= value).map(|it| it.2)
    }

    pub(crate) fn is_accepting(&self, state: usize) -> bool {
        self.accepting.binary_search(&state).is_ok()
    }

    /// In ascending order, the values that it may treat otherwise than the one before.
    pub(crate) fn cuts(&self) -> Vec<i64> {
        let ends =
            self.moves.iter().flat_map(|&(_, (first, last), _)| [first, last.saturating_add(1)]);
        ends.sorted_unstable().dedup().collect()
    }
}
