//! A different value for each of some cells, by shortest augmenting paths.

use itertools::Itertools;

use crate::cp::{Context, IntVar};

/// Cells and values go by number. It keeps its memory from one matching to the next.
#[derive(Default)]
pub(super) struct Matching {
    values: Vec<i64>,
    /// The values of all cells, end to end, and where each cell's start.
    options: Vec<i64>,
    starts: Vec<usize>,
    /// The value of each cell so far, and the cell of each value.
    own: Vec<usize>,
    owner: Vec<Option<usize>>,
}

impl Matching {
    /// Matches these cells. If it cannot, it returns some that have too few values, each with one of those.
    pub(super) fn of(
        &mut self,
        cells: impl Iterator<Item = IntVar>,
        context: &mut Context,
    ) -> Result<(), Vec<(usize, i64)>> {
        let Self { values, options, starts, own, owner } = self;
        options.clear();
        starts.clear();
        starts.push(0);
        for cell in cells {
            context.list_values(cell, options);
            starts.push(options.len());
        }
        context.spend(4 * options.len());
        values.clear();
        let (&low, &high) = options.iter().minmax().into_option().expect("there are cells");
        if high.abs_diff(low) <= 2 * options.len() as u64 {
            values.extend(low..=high);
            options.iter_mut().for_each(|it| *it -= low);
        } else {
            values.extend(options.iter().sorted_unstable().dedup());
            options
                .iter_mut()
                .for_each(|it| *it = values.partition_point(|value| value < it) as i64);
        }
        own.clear();
        owner.clear();
        owner.resize(values.len(), None);
        (1..starts.len()).try_for_each(|_| self.extend(context))
    }

    pub(super) fn value_of(&self, cell: usize) -> i64 {
        self.values[self.own[cell]]
    }

    /// For each value of a cell, the cell that has it, if any does.
    pub(super) fn rivals(&self, cell: usize) -> impl Iterator<Item = Option<usize>> {
        self.options_of(cell).map(|value| self.owner[value])
    }

    fn options_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.options[self.starts[cell]..self.starts[cell + 1]].iter().map(|&it| it as usize)
    }

    /// Finds the next cell a value.
    fn extend(&mut self, context: &mut Context) -> Result<(), Vec<(usize, i64)>> {
        let start = self.own.len();
        let free = |this: &Self, cell| this.options_of(cell).find(|&it| this.owner[it].is_none());
        self.own.push(self.options[self.starts[start]] as usize);
        if let Some(value) = free(self, start) {
            (self.own[start], self.owner[value]) = (value, Some(start));
            return Ok(());
        }
        // Each cell that is reached, with the place in this list of the one that wants its value.
        let (mut reached, mut is_reached) = (vec![(start, 0)], vec![false; start]);
        for mut at in 0.. {
            let Some(&(cell, _)) = reached.get(at) else { break };
            context.spend(self.starts[cell + 1] - self.starts[cell]);
            if let Some(mut value) = free(self, cell) {
                loop {
                    let (cell, wanted_by) = reached[at];
                    self.owner[value] = Some(cell);
                    (value, at) = (std::mem::replace(&mut self.own[cell], value), wanted_by);
                    if cell == start {
                        return Ok(());
                    }
                }
            }
            let new = self
                .rivals(cell)
                .flatten()
                .filter(|&it| !std::mem::replace(&mut is_reached[it], true));
            reached.extend(new.map(|it| (it, at)));
        }
        Err(reached.into_iter().map(|it| (it.0, self.value_of(it.0))).collect())
    }
}
