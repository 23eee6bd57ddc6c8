//! Explanations that were written down at the time of their inferences.

use crate::sat::Lit;

#[derive(Debug, Default)]
pub(super) struct Records {
    /// The facts of all records, end to end.
    pub(super) facts: Vec<Lit>,
    /// For each record, where its facts end and how long the trail was.
    ends: Vec<(u32, u32)>,
}

impl Records {
    /// The token of a record without facts. Others count from 1.
    pub(super) const EMPTY: u32 = 0;

    /// Takes back the facts, with those of a new record behind them, and returns its token.
    pub(super) fn close(&mut self, facts: Vec<Lit>, time: u32) -> u32 {
        self.ends.push((facts.len() as u32, time));
        self.facts = facts;
        self.ends.len() as u32
    }

    pub(super) fn get(&self, token: u32) -> &[Lit] {
        let token = token as usize;
        &self.facts[self.end(token.saturating_sub(1))..self.end(token)]
    }

    pub(super) fn backtrack(&mut self, len: usize) {
        while self.ends.pop_if(|record| record.1 as usize > len).is_some() {}
        self.facts.truncate(self.end(self.ends.len()));
    }

    fn end(&self, token: usize) -> usize {
        token.checked_sub(1).map_or(0, |index| self.ends[index].0 as usize)
    }
}
