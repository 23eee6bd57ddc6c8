//! Handles to the parts of a model, and the check that they belong to it.

use std::sync::atomic::{AtomicU32, Ordering};

/// An integer variable of a [`Model`](crate::Model).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(crate) Handle);

/// A constraint of a [`Model`](crate::Model). Constraints sort in the order that they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint(pub(crate) Handle);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Handle {
    pub(crate) index: u32,
    issuer: u32,
}

impl Handle {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.index as usize
    }
}

/// Hands out numbered handles, and recognises them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Issuer {
    id: u32,
    issued: u32,
    /// For each issuer that this one was forked from, oldest first, its id and count at the time.
    ancestors: Vec<(u32, u32)>,
}

impl Default for Issuer {
    fn default() -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), issued: 0, ancestors: Vec::new() }
    }
}

impl Issuer {
    #[inline]
    pub(crate) fn issue(&mut self) -> Handle {
        let index = self.issued;
        self.issued = index.checked_add(1).expect("too many variables or constraints");
        Handle { index, issuer: self.id }
    }

    /// The handle that was issued with this index.
    #[inline]
    pub(crate) fn handle(&self, index: usize) -> Handle {
        let index = index as u32;
        let ancestor = self.ancestors.iter().find(|ancestor| index < ancestor.1);
        Handle { index, issuer: ancestor.map_or(self.id, |ancestor| ancestor.0) }
    }

    #[inline]
    pub(crate) fn owns(&self, handle: Handle) -> bool {
        handle.index < self.issued
            && (handle.issuer == self.id || handle == self.handle(handle.index()))
    }

    /// An issuer that shares the handles so far, and none that either issues later.
    pub(crate) fn fork(&self) -> Self {
        let mut ancestors = self.ancestors.clone();
        if ancestors.last().map_or(0, |ancestor| ancestor.1) < self.issued {
            ancestors.push((self.id, self.issued));
        }
        Self { issued: self.issued, ancestors, ..Self::default() }
    }
}
