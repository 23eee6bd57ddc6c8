//! Reads any bytes as FlatZinc, and makes a model of what it can read.

#![no_main]

use fzn_constraints::Translation;
use gridtext::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(source) = Source::read("fuzz", bytes)
        && let Err(error) = Translation::of(source.all())
    {
        assert!(error.line().is_some(), "an error without a place: {error}");
    }
});
