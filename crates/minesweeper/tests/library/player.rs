//! The player and the generator, against plain play.

use std::collections::HashMap;

use itertools::Itertools;
use minesweeper::{
    Advice, Board, Cell, Clearing, Ending, Error, FirstClick, Game, Grid, Limit, Limits, Position,
    Reason, Size,
};
use proptest::prelude::*;

use crate::analysis::{all_clues, hidden, placements, positions};

fn advice(position: &Position) -> Option<Advice> {
    position.advice(&Limits::none()).unless_stopped().unwrap().flatten()
}

/// How many of these placements the best play wins, if it opens this cell first.
fn wins(all: &[&Grid<bool>], first: (usize, usize), cells: &[(usize, usize)]) -> usize {
    let rest = cells.iter().copied().filter(|&at| at != first).collect_vec();
    let clear = all.iter().copied().filter(|mines| !mines[first]);
    let parts = clear.into_group_map_by(|mines| mines.neighbours(first).filter(|&&it| it).count());
    let best = |part: &Vec<_>| match part.len() {
        1 => 1,
        _ => rest.iter().map(|&next| wins(part, next, &rest)).max().unwrap(),
    };
    parts.values().map(best).sum()
}

/// Opens the safe cells of one position after another.
fn by_chances_alone(board: &Board, start: (usize, usize)) -> Clearing {
    let (mut game, mut safe) = (Game::new(board), vec![start]);
    loop {
        safe.iter().for_each(|&at| _ = game.click(at).unwrap());
        let position = game.position();
        let chances = position.chances(&Limits::none()).unless_stopped().unwrap().unwrap();
        safe = chances.safe().collect();
        if chances.mines().count() == hidden(&position).count() {
            return Clearing::Cleared;
        } else if safe.is_empty() {
            let mut cells = position.cells().clone();
            chances.mines().for_each(|at| cells[at] = Cell::Flag);
            let total = position.total().unwrap();
            return Clearing::Stuck(Position::new(cells).unwrap().with_total(total).unwrap());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn in_a_small_position_no_move_wins_more_often(position in positions()) {
        let (all, cells) = (placements(&position, &all_clues(&position)), hidden(&position).collect_vec());
        let mined = |at| all.iter().filter(|mines| mines[at]).count();
        let least = cells.iter().map(|&at| mined(at)).min().filter(|&least| least < all.len());
        let advice = advice(&position);
        prop_assert_eq!(advice.is_some(), least.is_some());
        let Some(advice) = advice else { return Ok(()) };
        prop_assert!(cells.contains(&advice.cell()));
        prop_assert!((advice.chance() * all.len() as f64 - mined(advice.cell()) as f64).abs() < 1e-9);
        prop_assert_eq!(advice.reason() == Reason::Safe, least == Some(0));
        if cells.len() <= 7 {
            let wins = |at| wins(&all.iter().collect_vec(), at, &cells);
            let most = cells.iter().map(|&at| wins(at)).max().unwrap();
            prop_assert_eq!(wins(advice.cell()), most, "{}", position);
            if let Reason::Endgame { wins, .. } = advice.reason() {
                prop_assert_eq!((wins * all.len() as f64).round() as usize, most);
            }
        }
    }
}

#[test]
fn logic_stops_exactly_where_no_cell_is_safe() {
    let mut cleared = 0;
    for (seed, (rows, cols, mines)) in
        (0..).zip([(1, 9, 2), (4, 5, 4), (8, 7, 11), (12, 16, 36)].repeat(100))
    {
        let (size, start) =
            (Size::new(rows, cols, mines).unwrap(), (rows / 2, seed as usize % cols));
        let board = size.random_board(start, FirstClick::Opening, seed).unwrap();
        let clearing = board.solve(start, &Limits::none()).unwrap();
        assert_eq!(clearing, by_chances_alone(&board, start), "{board}");
        cleared += usize::from(clearing == Clearing::Cleared);
    }
    assert!((100..300).contains(&cleared), "{cleared}");
}

#[test]
fn a_toss_up_is_played_before_safer_cells() {
    let advice = |starts: [&str; 4]| {
        let rows = starts.map(|start| format!("{start:H<24}")).join("\n");
        advice(&format!("24x4x15\n{rows}").parse().unwrap()).unwrap()
    };
    // The two cells at the top left hold one mine at most, and only mines see just one of them.
    let toss_up = advice(["HHF", "1HF", "", ""]);
    assert_eq!((toss_up.cell(), toss_up.reason()), ((0, 0), Reason::TossUp));
    assert_ne!(advice(["HHF", "1HH", "", ""]).reason(), Reason::TossUp);
}

#[test]
fn an_empty_board_is_opened_in_a_corner() {
    let position = format!("9x9x10\n{}", "HHHHHHHHH\n".repeat(9)).parse().unwrap();
    let advice = advice(&position).unwrap();
    assert!(advice.cell() == (0, 0) && matches!(advice.reason(), Reason::LookAhead { .. }));
}

/// The least risky cell alone wins about 36%.
#[test]
fn the_player_wins_two_expert_games_in_five() {
    let size = Size::EXPERT;
    let board = |seed| size.random_board((0, 0), FirstClick::Safe, seed).unwrap();
    let is_won = |&seed: &u64| board(seed).autoplay((0, 0), &Limits::none()) == Ok(Ending::Won);
    let wins = (0..600).filter(is_won).count();
    assert!((215..280).contains(&wins), "{wins}");
}

#[test]
fn a_game_that_a_limit_stops_is_not_lost() {
    let board: Board = "*...\n....".parse().unwrap();
    let play = |start, limits: Limits| board.autoplay(start, &limits).unwrap();
    assert_eq!(play((0, 0), Limits::none()), Ending::Lost);
    assert_eq!(play((0, 3), Limits::none().with_steps(0)), Ending::Stopped(Limit::Steps.into()));
    assert_eq!(play((0, 3), Limits::none().with_memory(0)), Ending::Stopped(Limit::Memory.into()));
}

#[test]
fn no_guess_boards_are_cleared_by_logic() {
    let sizes =
        [(16, 30, 99), (16, 30, 170), (16, 30, 240), (9, 9, 35), (2, 20, 12), (4, 4, 7), (5, 5, 0)];
    for (seed, (rows, cols, mines)) in (0..).zip(sizes.repeat(3)) {
        let (size, start) = (Size::new(rows, cols, mines).unwrap(), (seed as usize % 2, 0));
        let board = size.no_guess_board(start, seed).unwrap();
        assert_eq!(board.hints()[start], Some(0));
        assert_eq!(board.mines().iter().filter(|&&mine| mine).count(), mines);
        assert_eq!(by_chances_alone(&board, start), Clearing::Cleared, "{board}");
        assert_eq!(size.no_guess_board(start, seed), Ok(board));
    }
}

#[test]
fn sparse_boards_are_all_equally_likely() {
    let size = Size::new(3, 4, 3).unwrap();
    let tally = |board: &dyn Fn(u64) -> Board| (0..14_000).map(board).counts();
    let is_even = |tally: &HashMap<Board, usize>| {
        tally
            .values()
            .all(|&times| (0.75..1.25).contains(&((times * tally.len()) as f64 / 14_000.0)))
    };
    let any = tally(&|seed| size.random_board((0, 0), FirstClick::Opening, seed).unwrap());
    let fair = tally(&|seed| size.no_guess_board((0, 0), seed).unwrap());
    let cleared = any.keys().filter(|board| by_chances_alone(board, (0, 0)) == Clearing::Cleared);
    assert_eq!((any.len(), fair.len()), (56, cleared.count()));
    assert!(fair.len() < 56 && is_even(&any) && is_even(&fair));
}

#[test]
fn a_board_that_cannot_be_made_is_an_error() {
    let board =
        |rows, cols, mines, start| Size::new(rows, cols, mines).unwrap().no_guess_board(start, 0);
    assert!(matches!(board(3, 3, 1, (1, 1)), Err(Error::NoOpening { room: 0, .. })));
    assert!(matches!(board(3, 3, 1, (3, 0)), Err(Error::OffBoard { .. })));
    // The last column is a toss-up, wherever its mine is.
    assert!(matches!(board(2, 3, 1, (0, 0)), Err(Error::NoBoardFound { .. })));
}
