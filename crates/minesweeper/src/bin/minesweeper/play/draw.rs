//! The state as a screen. Labels carry the meaning, and colour only repeats it.

use minesweeper::{Cell, Square};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::{Paragraph, Wrap};

use super::input::KEYS;
use super::rules::{Phase, State};
use super::view::{View, WIDE};
use crate::heat_map::{Colour, Tile};
use crate::show::nearest;

const BOLD: Style = Style::new().bold();

const HEAT_KEY: &str = "S safe, M mine, 12% chance of a mine, F? flag that is not certain";

/// The colours of 1 to 8, from among the terminal's own, which suit its background.
const DIGITS: [Color; 8] = {
    use Color::*;
    [LightBlue, Green, LightRed, Magenta, Red, Cyan, Yellow, Reset]
};

/// A line of figures, the board, two lines of status, and the keys.
pub fn screen(frame: &mut Frame, state: &State, view: &mut View, has_colour: bool) {
    let whole = frame.area();
    // A low terminal gives up its blank lines, then rows of the board, and at last the words.
    let gap = u16::from(usize::from(whole.height) >= state.size.rows() + 6);
    let (above, below) = if whole.height > 4 { (1 + gap, 3 + gap) } else { (0, 0) };
    let room = Rect { y: above, height: whole.height - above - below, ..whole };
    view.fit(room, state.size, state.cursor, state.shows_heat);

    for (at, point) in view.cells() {
        let (mut text, style) = look(state, at);
        let mut style = if has_colour { style } else { Style::new() };
        if at == state.cursor {
            // A tile reversed would be black, and pass for an opened cell.
            style = BOLD.reversed();
            text.insert(0, '>');
        }
        if view.cell_width == WIDE && text.trim_start_matches('>').len() == 1 {
            text.push(' ');
        }
        let width = usize::from(view.cell_width);
        frame.buffer_mut().set_string(point.x, point.y, format!("{text:>width$}"), style);
    }
    if above > 0 {
        let lines = |y, height| Rect { y, height, ..whole };
        let y = view.area.bottom() + gap;
        frame.render_widget(Paragraph::new(figures(state, view)).style(BOLD), lines(0, 1));
        frame.render_widget(Paragraph::new(status(state)).wrap(Wrap { trim: true }), lines(y, 2));
        frame.render_widget(Paragraph::new(KEYS).style(Style::new().dim()), lines(y + 2, 1));
    }
}

/// What matters most comes first, since a narrow terminal cuts the line short.
fn figures(state: &State, view: &View) -> String {
    let (mines, seconds) = (state.mines_left(), state.time.as_secs());
    let mut line = format!("Mines {mines}  Time {}:{:02}", seconds / 60, seconds % 60);
    let beyond = view.beyond(state.size);
    if !beyond.is_empty() {
        line += &format!("  More {beyond}");
    }
    let mode = if state.no_guess { ", no guessing" } else { "" };
    format!("{line}  Seed {}, board {}{mode}", state.seed, state.board + 1)
}

fn status(state: &State) -> &str {
    state.message.as_deref().unwrap_or(match state.phase() {
        Phase::Ready if state.shows_heat => "Open any cell. The heat map starts after that.",
        Phase::Ready => "Open any cell. The first is safe.",
        Phase::Dealing => "Dealing...",
        Phase::Playing if state.heat().is_some() => HEAT_KEY,
        Phase::Playing if state.shows_heat => "No heat map: this position is too hard to count",
        Phase::Playing => "",
        Phase::Won => "You won! Press n for a new game.",
        Phase::Lost => "You lost: X exploded, * mine, ! wrong flag. Press n for a new game.",
    })
}

/// A cell's label and colours. Only a heat map has labels of more than one character.
fn look(state: &State, at: (usize, usize)) -> (String, Style) {
    let tile = |cell, chance| {
        let Tile { label, colour, .. } = Tile::new(cell, chance);
        (label, colour.map_or(Style::new(), filled))
    };
    // Where a label differs from the heat map's, it keeps the colour of what it stands for.
    let like = |label: &str, chance| (label.to_owned(), tile(Cell::Hidden, chance).1);
    let chance = state.heat().and_then(|chances| chances.of(at));
    let is_lost = state.phase() == Phase::Lost;
    match (state.square(at), state.is_flagged(at)) {
        (Square::Open(0), _) => (".".to_owned(), Style::new()),
        (Square::Open(digit), _) => (digit.to_string(), BOLD.fg(DIGITS[usize::from(digit) - 1])),
        (Square::Exploded, _) => like("X", Some(1.0)),
        (Square::Mine, false) if is_lost => like("*", Some(0.5)),
        (Square::Empty, true) if is_lost => like("!", Some(0.0)),
        (_, true) if chance.is_some_and(|chance| chance < 1.0) => like("F?", chance),
        (_, true) => tile(Cell::Flag, None),
        (_, false) if chance.is_some() => tile(Cell::Hidden, chance),
        (_, false) => like("#", None),
    }
}

fn filled(colour: Colour) -> Style {
    Style::new().fg(Color::Indexed(nearest([0; 3]).0)).bg(Color::Indexed(nearest(colour).0))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use insta::assert_snapshot;
    use itertools::iproduct;
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::super::rules::Action::*;
    use super::super::rules::tests::{act_at, ready, started};
    use super::*;

    fn drawn(state: &State, view: &mut View, (width, height): (u16, u16)) -> TestBackend {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| screen(frame, state, view, false)).unwrap();
        let backend = terminal.backend().clone();
        let mut cells = backend.buffer().content().iter();
        assert!(cells.all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
        backend
    }

    fn page(state: &State) -> TestBackend {
        drawn(state, &mut View::default(), (74, 10))
    }

    #[test]
    fn the_heat_map_doubts_a_wrong_flag() {
        let mut state = started();
        state.pass(Duration::from_secs(65));
        act_at(&mut state, (2, 1), Flag);
        act_at(&mut state, (3, 3), HeatMap);
        assert_snapshot!(page(&state));
    }

    #[test]
    fn a_loss_shows_the_mines_and_the_wrong_flags() {
        let mut state = started();
        act_at(&mut state, (3, 5), Flag);
        act_at(&mut state, (2, 1), Flag);
        act_at(&mut state, (1, 0), Chord);
        assert_snapshot!(page(&state));
    }

    #[test]
    fn a_win_flags_every_mine() {
        let mut state = ready(4, 6, 1);
        act_at(&mut state, (0, 0), Open);
        for at in iproduct!(0..4, 0..6) {
            if state.square(at) == Square::Empty {
                act_at(&mut state, at, Open);
            }
        }
        assert_snapshot!(page(&state));
    }

    #[test]
    fn a_large_board_scrolls_in_narrow_cells() {
        let mut state = ready(50, 60, 400);
        act_at(&mut state, (49, 40), Open);
        assert_snapshot!(drawn(&state, &mut View::default(), (40, 10)));
    }

    #[test]
    fn at_any_size_the_mouse_finds_the_cursor_where_it_is_drawn() {
        let (mut state, mut view) = (started(), View::default());
        for (width, height, at) in iproduct!(0..27, 0..12, [(0, 0), (3, 5), (2, 2)]) {
            act_at(&mut state, at, HeatMap);
            let backend = drawn(&state, &mut view, (width, height));
            let mut points = view.area.positions();
            let cursor = points.find(|&point| backend.buffer()[point].symbol() == ">");
            let has_room = width >= view.cell_width && height > 0;
            assert_eq!(cursor.and_then(|point| view.cell_at(point)), has_room.then_some(at));
        }
    }
}
