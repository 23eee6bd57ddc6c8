//! Presolve: redundant constraints that show the search what it would be slow to find out.

mod cliques;
mod lattice;

pub(super) use self::cliques::add_cliques;
pub(super) use self::lattice::add_lattice;
