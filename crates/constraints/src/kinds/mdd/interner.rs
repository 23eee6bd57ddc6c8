//! A unique table: lists of numbers, each kept once and numbered in order of arrival.

use hashbrown::HashTable;

#[derive(Debug, Default)]
pub(crate) struct Interner {
    words: Vec<i64>,
    ends: Vec<usize>,
    table: HashTable<(u64, u32)>,
}

impl Interner {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The memory in use, at most.
    pub(crate) fn bytes(&self) -> usize {
        16 * self.words.len() + 48 * self.ends.len()
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.ends.clear();
        self.table.clear();
    }

    pub(crate) fn get(&self, number: usize) -> &[i64] {
        &self.words[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }

    /// The number of a list, which is added if it is new.
    pub(crate) fn intern(&mut self, list: &[i64]) -> u32 {
        let mix = |hash: u64, &word: &i64| {
            (hash ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
        };
        let hash = list.iter().fold(1, mix);
        if let Some(known) = self.table.find(hash, |it| self.get(it.1 as usize) == list) {
            return known.1;
        }
        let number = self.ends.len() as u32;
        self.table.insert_unique(hash, (hash, number), |it| it.0);
        self.words.extend(list);
        self.ends.push(self.words.len());
        number
    }
}
