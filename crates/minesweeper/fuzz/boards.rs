//! Reads any bytes as fields of mines.

#![no_main]

mod check;

use minesweeper::Board;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::check(bytes, Board::read_all, |boards| {
        let field =
            |board: &Board| format!("{} {}\n{board}\n", board.mines().rows(), board.mines().cols());
        boards.iter().map(field).collect::<String>() + "0 0"
    });
});
