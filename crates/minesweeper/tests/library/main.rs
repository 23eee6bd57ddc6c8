//! The library, against oracles that are too simple to be wrong.

mod analysis;
mod boards;
mod player;
mod read;
