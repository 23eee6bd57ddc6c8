//! Reads any bytes as the cases of Minesweeper Master.

#![no_main]

use minesweeper::Size;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz::round_trip(
        bytes,
        |source| Size::read_all(source).map_err(fuzz::placed),
        |sizes| {
            let case = |size: &Size| format!("\n{} {} {}", size.rows(), size.cols(), size.mines());
            sizes.len().to_string() + &sizes.iter().map(case).collect::<String>()
        },
    );
});
