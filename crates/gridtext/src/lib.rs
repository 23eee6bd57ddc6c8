//! Reads grids from text as people save it, with errors that point at the place.
