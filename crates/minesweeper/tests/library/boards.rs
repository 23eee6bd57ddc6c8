//! Hints, clicks and boards that one click wins.

use std::collections::HashSet;

use itertools::iproduct;
use minesweeper::{Board, Error, Game, Grid, Size, Square};
use proptest::prelude::*;

fn boards() -> impl Strategy<Value = Board> {
    let mines = prop::collection::vec(prop::bool::weighted(0.15), 49);
    (1..=7usize, 1..=7usize, mines).prop_map(|(rows, cols, mines)| {
        Board::new(Grid::from_fn(rows, cols, |row, col| mines[row * cols + col]))
    })
}

fn touch(a: (usize, usize), b: (usize, usize)) -> bool {
    a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) == 1
}

fn one_click_wins(board: &Board, at: (usize, usize)) -> bool {
    let mut game = Game::new(board);
    game.click(at) != Ok(Square::Exploded) && game.squares().iter().all(|&s| s != Square::Empty)
}

proptest! {
    #[test]
    fn hints_count_the_mines_that_touch(board in boards()) {
        let (hints, counts) = (board.hints(), board.neighbour_counts());
        for (at, &mine) in board.mines().indexed() {
            let near = board.mines().indexed().filter(|&(other, &m)| m && touch(at, other)).count();
            prop_assert_eq!(usize::from(counts[at]), near);
            prop_assert_eq!(hints[at], (!mine).then_some(counts[at]));
        }
    }

    #[test]
    fn a_click_opens_what_blanks_lead_to(board in boards(), row in 0..7usize, col in 0..7usize) {
        let hints = board.hints();
        let click = (row % hints.rows(), col % hints.cols());
        let mut reached = HashSet::from([click]);
        while let Some((next, _)) = hints.indexed().find(|(at, _)| {
            let leads_here = |&from: &_| hints[from] == Some(0) && touch(from, *at);
            !reached.contains(at) && reached.iter().any(leads_here)
        }) {
            reached.insert(next);
        }
        let mut game = Game::new(&board);
        game.click(click).unwrap();
        for (at, &square) in game.squares().indexed() {
            prop_assert_eq!(square, match (hints[at], reached.contains(&at)) {
                (None, true) => Square::Exploded,
                (None, false) => Square::Mine,
                (Some(digit), true) => Square::Open(digit),
                (Some(_), false) => Square::Empty,
            });
        }
    }
}

#[test]
fn a_flood_stops_at_open_cells_and_counts_exploded_mines() {
    let mut game: Game = "EBEEX".parse().unwrap();
    assert_eq!(game.click((0, 1)), Ok(Square::Open(0)));
    assert_eq!(game.click((0, 2)), Ok(Square::Open(0)));
    assert_eq!(game.to_string(), "EBB1X");
    assert_eq!(game.position().to_string(), "5x1x1\nH001F");
    assert!(matches!(game.click((1, 0)), Err(Error::OffBoard { .. })));
}

#[test]
fn a_flood_of_a_million_cells_needs_no_stack() {
    assert!(one_click_wins(&Board::empty(1, 1 << 20), (0, 0)));
    assert!(one_click_wins(&Board::empty(1024, 1024), (500, 500)));
}

#[test]
fn a_board_may_have_no_cells() {
    assert_eq!(Board::empty(0, 0).hints().iter().len(), 0);
    assert!(Game::new(&Board::empty(0, 3)).click((0, 0)).is_err());
}

#[test]
fn one_click_boards_exist_exactly_when_a_search_finds_one() {
    for (rows, cols) in iproduct!(1..=5, 1..=5).filter(|(rows, cols)| rows * cols <= 16) {
        let mut winnable = HashSet::new();
        for bits in 0u32..1 << (rows * cols) {
            let board =
                Board::new(Grid::from_fn(rows, cols, |r, c| bits >> (r * cols + c) & 1 == 1));
            let wins = |at| one_click_wins(&board, at);
            if !winnable.contains(&bits.count_ones()) && iproduct!(0..rows, 0..cols).any(wins) {
                winnable.insert(bits.count_ones());
            }
        }
        for mines in 0..rows * cols {
            let found = Size::new(rows, cols, mines).unwrap().one_click_board();
            assert_eq!(
                found.is_some(),
                winnable.contains(&(mines as u32)),
                "{rows} {cols} {mines}"
            );
        }
    }
}

#[test]
fn one_click_boards_are_won_from_the_corner() {
    for (rows, cols) in iproduct!(1..=12, 1..=12) {
        for mines in 0..rows * cols {
            let free = rows * cols - mines;
            let Some(board) = Size::new(rows, cols, mines).unwrap().one_click_board() else {
                assert!(free <= 7 || (rows.min(cols) == 2 && free % 2 == 1));
                continue;
            };
            assert_eq!(board.mines().iter().filter(|&&mine| mine).count(), mines);
            assert!(one_click_wins(&board, (0, 0)), "{board}");
        }
    }
}
