//! Compiles and runs the Rust code in the README and in these pages.
