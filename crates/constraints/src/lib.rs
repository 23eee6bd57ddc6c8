//! Grids of integers with sum targets, solved exactly.
