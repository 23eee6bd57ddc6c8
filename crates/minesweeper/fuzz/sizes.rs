//! Reads any bytes as the cases of Minesweeper Master.

#![no_main]

mod check;

use minesweeper::Size;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::check(bytes, Size::read_all, |sizes| {
        let case = |size: &Size| format!("\n{} {} {}", size.rows(), size.cols(), size.mines());
        sizes.len().to_string() + &sizes.iter().map(case).collect::<String>()
    });
});
