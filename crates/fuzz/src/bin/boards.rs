//! Reads any bytes as fields of mines.

#![no_main]

use minesweeper::Board;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz::round_trip(
        bytes,
        |source| Board::read_all(source).map_err(fuzz::placed),
        |boards| {
            let field = |board: &Board| {
                format!("{} {}\n{board}\n", board.mines().rows(), board.mines().cols())
            };
            boards.iter().map(field).collect::<String>() + "0 0"
        },
    );
});
