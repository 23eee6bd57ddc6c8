//! The state of a game, and what each action does to it.

use std::time::Duration;

use itertools::iproduct;
use minesweeper::{Board, Chances, Game, Grid, Limits, Outcome, Size, Square};

use crate::{boards, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Moves the cursor by so many rows and columns, as far as the edge.
    Step(isize, isize),
    /// Moves the cursor to a cell of the board.
    Point((usize, usize)),
    /// Opens a hidden cell, or chords on a digit.
    Open,
    Chord,
    Flag,
    Hint,
    HeatMap,
    NewGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// No mine is laid yet, which is how the first click can be safe.
    Ready,
    /// The first click waits for [`State::deal`].
    Dealing,
    Playing,
    Won,
    Lost,
}

pub struct State {
    pub size: Size,
    pub no_guess: bool,
    pub seed: u64,
    /// Which board of the seed this is, counted from zero.
    pub board: u64,
    pub cursor: (usize, usize),
    pub time: Duration,
    pub shows_heat: bool,
    /// The answer to the last action, if it needs one.
    pub message: Option<String>,
    phase: Phase,
    game: Game,
    flags: Grid<bool>,
    /// Those of the present position, or none.
    chances: Option<Chances>,
    limits: Limits,
}

impl State {
    /// The limits are those of each hint and each heat map.
    pub fn new(size: Size, no_guess: bool, seed: u64, limits: Limits) -> Self {
        let (rows, cols) = (size.rows(), size.cols());
        Self {
            size,
            no_guess,
            seed,
            board: 0,
            cursor: (rows / 2, cols / 2),
            time: Duration::ZERO,
            shows_heat: false,
            message: None,
            phase: Phase::Ready,
            game: Game::new(&Board::empty(rows, cols)),
            flags: Grid::from_fn(rows, cols, |_, _| false),
            chances: None,
            limits,
        }
    }

    pub fn act(&mut self, action: Action) {
        self.message = None;
        let at = self.cursor;
        let is_open = matches!(self.square(at), Square::Open(_));
        match (action, self.phase) {
            (Action::Step(down, right), _) => {
                let step =
                    |from: usize, by, len: usize| from.saturating_add_signed(by).min(len - 1);
                self.cursor =
                    (step(at.0, down, self.size.rows()), step(at.1, right, self.size.cols()));
            }
            (Action::Point(at), _) => self.cursor = at,
            (Action::NewGame, _) => {
                let fresh = Self::new(self.size, self.no_guess, self.seed, self.limits.clone());
                *self = Self { board: self.board + 1, shows_heat: self.shows_heat, ..fresh };
            }
            (Action::HeatMap, _) => {
                self.shows_heat = !self.shows_heat;
                self.weigh();
            }
            (Action::Flag, Phase::Ready | Phase::Playing) if !is_open => self.flags[at] ^= true,
            (Action::Open, Phase::Ready | Phase::Playing) if self.flags[at] => {
                self.message = Some("Take the flag off to open this cell".to_owned());
            }
            (Action::Open, Phase::Ready) => self.phase = Phase::Dealing,
            (Action::Open, Phase::Playing) if !is_open => self.open(&[at]),
            (Action::Open | Action::Chord, Phase::Playing) => self.chord(),
            (Action::Hint, Phase::Ready) => {
                self.message = Some("Hint: the first click is safe anywhere".to_owned());
            }
            (Action::Hint, Phase::Playing) => self.hint(),
            _ => {}
        }
    }

    /// Lays the mines around the first click, and makes it. If that fails, the game is ready for
    /// another: a corner leaves more room.
    pub fn deal(&mut self) {
        let seed = boards::seed_of(self.seed, self.board);
        match boards::deal(self.size, self.cursor, self.no_guess, seed) {
            Ok(board) => {
                self.game = Game::new(&board);
                self.open(&[self.cursor]);
            }
            Err(error) => {
                self.phase = Phase::Ready;
                self.message = Some(format!("Cannot deal: {error}"));
            }
        }
    }

    /// Adds to the clock, which starts with the first click.
    pub fn pass(&mut self, time: Duration) {
        if self.phase != Phase::Ready {
            self.time += time;
        }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn square(&self, at: (usize, usize)) -> Square {
        self.game.squares()[at]
    }

    pub fn is_flagged(&self, at: (usize, usize)) -> bool {
        self.flags[at]
    }

    /// The mines less the flags, of which there may be too many.
    pub fn mines_left(&self) -> isize {
        self.size.mines() as isize - self.flags.iter().filter(|&&flag| flag).count() as isize
    }

    /// The chances to draw, if the heat map is on and they were found in time.
    pub fn heat(&self) -> Option<&Chances> {
        self.chances.as_ref().filter(|_| self.shows_heat)
    }

    /// Opens the unflagged neighbours of a digit that has as many flags, right or wrong.
    fn chord(&mut self) {
        let (row, col) = self.cursor;
        let Square::Open(digit) = self.square(self.cursor) else { return };
        let near = |line: usize| line.saturating_sub(1)..line + 2;
        let is_hidden =
            |&at: &_| matches!(self.game.squares().get(at), Some(Square::Mine | Square::Empty));
        let (flagged, rest): (Vec<_>, Vec<_>) =
            iproduct!(near(row), near(col)).filter(is_hidden).partition(|&at| self.flags[at]);
        if rest.is_empty() {
            return;
        }
        match flagged.len() {
            flags if flags == usize::from(digit) => self.open(&rest),
            flags => {
                self.message = Some(format!("To chord, flag {digit} beside this cell, not {flags}"))
            }
        }
    }

    fn open(&mut self, cells: &[(usize, usize)]) {
        for &at in cells {
            self.game.click(at).expect("the cell is on the board");
        }
        let squares = self.game.squares();
        let has = |wanted| squares.iter().any(|&square| square == wanted);
        self.phase = match (has(Square::Exploded), has(Square::Empty)) {
            (true, _) => Phase::Lost,
            (false, true) => Phase::Playing,
            (false, false) => Phase::Won,
        };
        for (at, square) in squares.indexed() {
            match square {
                // An area that opens sweeps away the wrong flags in it.
                Square::Open(_) => self.flags[at] = false,
                Square::Mine if self.phase == Phase::Won => self.flags[at] = true,
                _ => {}
            }
        }
        self.chances = None;
        self.weigh();
    }

    /// The game knows nothing of the flags, so a wrong one misleads neither this nor the hint.
    fn weigh(&mut self) {
        if self.shows_heat && self.phase == Phase::Playing && self.chances.is_none() {
            match self.game.position().chances(&self.limits) {
                Outcome::Solved(chances) => self.chances = Some(chances),
                Outcome::Stopped(stopped) => self.message = Some(format!("No heat map: {stopped}")),
                Outcome::Infeasible => unreachable!("the board itself fits"),
            }
        }
    }

    fn hint(&mut self) {
        self.message = Some(match self.game.position().advice(&self.limits) {
            Outcome::Solved(Some(advice)) => {
                self.cursor = advice.cell();
                let verb = if self.flags[self.cursor] { "unflag and open" } else { "open" };
                let (cell, reason) = (words::place(self.cursor), words::reason_for(&advice));
                format!("Hint: {verb} {cell}, {reason}")
            }
            Outcome::Stopped(stopped) => format!("No hint: {stopped}"),
            _ => unreachable!("the board itself fits, and has a free cell left"),
        });
    }
}

#[cfg(test)]
pub mod tests {
    use super::Action::*;
    use super::*;

    /// A game whose first click has opened the top two rows.
    pub fn started() -> State {
        let board: Board = "......\n......\n*..*..\n.....*".parse().unwrap();
        let mut state = ready(4, 6, 3);
        state.game = Game::new(&board);
        state.open(&[(0, 0)]);
        state
    }

    pub fn ready(rows: usize, cols: usize, mines: usize) -> State {
        State::new(Size::new(rows, cols, mines).unwrap(), false, 7, Limits::none())
    }

    pub fn act_at(state: &mut State, at: (usize, usize), action: Action) {
        state.act(Point(at));
        state.act(action);
        if state.phase == Phase::Dealing {
            state.deal();
        }
    }

    #[test]
    fn the_first_click_is_safe_even_in_the_only_free_cell() {
        for at in iproduct!(0..3, 0..3) {
            let mut state = ready(3, 3, 8);
            act_at(&mut state, at, Open);
            assert_eq!((state.phase, state.mines_left()), (Phase::Won, 0));
        }
    }

    #[test]
    fn a_failed_deal_is_told_and_another_click_may_succeed() {
        let mut state = State { no_guess: true, ..ready(3, 3, 5) };
        act_at(&mut state, (1, 1), Open);
        assert_eq!(state.phase, Phase::Ready);
        assert!(state.message.as_ref().unwrap().contains("no opening"));
        act_at(&mut state, (0, 0), Open);
        assert_eq!(state.phase, Phase::Won);
    }

    #[test]
    fn hints_alone_win_without_a_guess() {
        let mut state = State { no_guess: true, ..ready(9, 9, 20) };
        act_at(&mut state, (4, 4), Open);
        while state.phase == Phase::Playing {
            state.act(Hint);
            assert!(state.message.as_ref().unwrap().ends_with("which is safe"));
            state.act(Open);
        }
        assert_eq!(state.phase, Phase::Won);
    }

    #[test]
    fn a_flag_guards_its_cell_until_an_area_opens_over_it() {
        let mut state = ready(3, 3, 0);
        act_at(&mut state, (0, 0), Flag);
        state.act(Open);
        assert_eq!((state.phase, state.mines_left()), (Phase::Ready, -1));
        act_at(&mut state, (2, 2), Open);
        assert_eq!((state.phase, state.mines_left()), (Phase::Won, 0));
    }

    #[test]
    fn a_chord_needs_as_many_flags_as_the_digit() {
        let mut state = started();
        act_at(&mut state, (1, 0), Chord);
        assert_eq!(state.game, started().game);
        act_at(&mut state, (2, 0), Flag);
        act_at(&mut state, (1, 0), Open);
        assert_eq!((state.phase, state.square((2, 1))), (Phase::Playing, Square::Open(1)));
    }

    #[test]
    fn a_chord_on_a_wrong_flag_loses_and_ends_play() {
        let mut state = started();
        act_at(&mut state, (2, 1), Flag);
        act_at(&mut state, (1, 0), Chord);
        assert_eq!((state.phase, state.square((2, 0))), (Phase::Lost, Square::Exploded));
        for action in [Open, Flag, Hint] {
            act_at(&mut state, (3, 0), action);
        }
        assert_eq!((state.square((3, 0)), state.mines_left()), (Square::Empty, 2));
    }

    #[test]
    fn wrong_flags_mislead_neither_hint_nor_heat_map() {
        let (mut plain, mut flagged) = (started(), started());
        plain.act(Hint);
        act_at(&mut flagged, plain.cursor, Flag);
        act_at(&mut flagged, (0, 0), Hint);
        assert_eq!(flagged.cursor, plain.cursor);
        flagged.act(HeatMap);
        assert_eq!(flagged.heat().unwrap().of(plain.cursor), Some(0.0));
    }

    #[test]
    fn a_limit_costs_the_help_and_not_the_game() {
        let mut state = State { limits: Limits::none().with_steps(0), ..started() };
        for action in [Hint, HeatMap] {
            state.act(action);
            assert!(state.message.as_ref().unwrap().ends_with("the step limit was reached"));
        }
        assert_eq!((state.phase, state.heat()), (Phase::Playing, None));
    }

    #[test]
    fn a_new_game_takes_the_next_board_and_resets_the_clock() {
        let mut state = ready(9, 9, 10);
        for board in 0..3 {
            state.pass(Duration::from_secs(1));
            act_at(&mut state, (4, 4), Open);
            let board = boards::deal(state.size, (4, 4), false, boards::seed_of(7, board));
            let mut expected = Game::new(&board.unwrap());
            expected.click((4, 4)).unwrap();
            assert_eq!((&state.game, state.time), (&expected, Duration::ZERO));
            state.pass(Duration::from_secs(1));
            state.act(NewGame);
        }
    }

    #[test]
    fn the_cursor_stops_at_the_edges() {
        let mut state = started();
        state.act(Step(isize::MIN, isize::MAX));
        assert_eq!(state.cursor, (0, 5));
    }
}
