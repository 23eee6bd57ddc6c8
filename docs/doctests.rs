//! Compiles and runs the Rust code in the README and in these pages.

#[doc = include_str!("../README.md")]
#[cfg(doctest)]
mod readme {}
