//! Numbers that take their old values again on backtracking.

/// A handle to a number of a propagator's own, which backtracking restores.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trailed(u32);

#[derive(Debug, Default)]
pub(super) struct TrailedValues {
    values: Vec<i64>,
    /// Old values, each with the length of the trail when it was replaced.
    log: Vec<(Trailed, u32, i64)>,
}

impl TrailedValues {
    pub(super) fn add(&mut self, value: i64) -> Trailed {
        self.values.push(value);
        Trailed(self.values.len() as u32 - 1)
    }

    /// At the root, takes out the numbers after the last that is kept, if any is.
    pub(super) fn truncate(&mut self, last: Option<Trailed>) {
        self.values.truncate(last.map_or(0, |it| it.0 as usize + 1));
    }

    pub(super) fn get(&self, cell: Trailed) -> i64 {
        self.values[cell.0 as usize]
    }

    /// `time` is the length of the trail, or `None` at the root, which is never undone.
    pub(super) fn set(&mut self, cell: Trailed, value: i64, time: Option<u32>) {
        let old = std::mem::replace(&mut self.values[cell.0 as usize], value);
        self.log.extend(time.filter(|_| old != value).map(|time| (cell, time, old)));
    }

    pub(super) fn backtrack(&mut self, len: usize) {
        while let Some((cell, _, old)) = self.log.pop_if(|entry| entry.1 as usize > len) {
            self.values[cell.0 as usize] = old;
        }
    }
}
