//! The unit edges of a dense network, as a matrix of bits.
//!
//! Such an edge has room for one unit in at most one direction, so two bits hold its state. A
//! search then looks at 64 neighbours at once, and a large table fits in the cache.

/// The ways between a node and 64 others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Word {
    /// The nodes that a unit can go to.
    pub(crate) to: u64,
    /// The nodes that a unit can come from.
    pub(crate) from: u64,
}

/// Holds at most one edge between any two nodes. With no words, it holds none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Matrix {
    /// The words for each node.
    pub(crate) width: usize,
    words: Vec<Word>,
}

/// A node's word and bit in a set of nodes.
#[inline]
pub(crate) fn place(node: u32) -> (usize, u64) {
    (node as usize / 64, 1 << (node % 64))
}

/// The nodes in one word of a set.
#[inline]
pub(crate) fn members(word: usize, mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(64 * word as u32 + bit)
    })
}

impl Matrix {
    /// Whether a matrix would have no more words than there are edges.
    pub(crate) fn suits(nodes: usize, edges: usize) -> bool {
        nodes.checked_mul(nodes.div_ceil(64)).is_some_and(|words| words <= edges)
    }

    pub(crate) fn new(nodes: usize) -> Self {
        let width = nodes.div_ceil(64);
        Self { width, words: vec![Word::default(); nodes * width] }
    }

    /// Adds an empty edge, unless the matrix cannot hold it.
    #[inline]
    pub(crate) fn insert(&mut self, from: u32, to: u32) -> bool {
        let Some((word, bit)) = (self.width > 0 && from != to).then(|| self.word(from, to)) else {
            return false;
        };
        if (word.to | word.from) & bit != 0 {
            return false;
        }
        word.to |= bit;
        let (word, bit) = self.word(to, from);
        word.from |= bit;
        true
    }

    #[inline]
    pub(crate) fn words_of(&self, node: u32) -> &[Word] {
        &self.words[node as usize * self.width..][..self.width]
    }

    #[inline]
    pub(crate) fn is_open(&self, from: u32, to: u32) -> bool {
        let (word, bit) = place(to);
        self.words[from as usize * self.width + word].to & bit != 0
    }

    pub(crate) fn set_open(&mut self, from: u32, to: u32, open: bool) {
        if self.is_open(from, to) != open {
            let (word, bit) = self.word(from, to);
            word.to ^= bit;
            let (word, bit) = self.word(to, from);
            word.from ^= bit;
        }
    }

    /// Sends a unit along an open way, which closes it and opens the way back.
    #[inline]
    pub(crate) fn push(&mut self, from: u32, to: u32) {
        for (node, other) in [(from, to), (to, from)] {
            let (word, bit) = self.word(node, other);
            word.to ^= bit;
            word.from ^= bit;
        }
    }

    /// How many more of a node's open arcs leave it than enter it.
    pub(crate) fn surplus(&self, node: u32) -> i64 {
        let surplus =
            |word: &Word| i64::from(word.to.count_ones()) - i64::from(word.from.count_ones());
        self.words_of(node).iter().map(surplus).sum()
    }

    /// Pushes a unit along every open arc.
    pub(crate) fn push_all(&mut self) {
        self.words.iter_mut().for_each(|word| std::mem::swap(&mut word.to, &mut word.from));
    }

    #[inline]
    fn word(&mut self, node: u32, other: u32) -> (&mut Word, u64) {
        let (word, bit) = place(other);
        (&mut self.words[node as usize * self.width + word], bit)
    }
}
