//! Presolve: narrower domains and redundant constraints, which show the search what it would be slow to find out.

mod cliques;
mod lattice;
mod sumsets;

pub(super) use self::cliques::add_cliques;
pub(super) use self::lattice::add_lattice;
pub(super) use self::sumsets::narrowed;
