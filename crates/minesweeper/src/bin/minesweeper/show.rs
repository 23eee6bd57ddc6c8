//! A heat map in the terminal. Labels carry the meaning, and colour only repeats it.

use anstyle::{Ansi256Color, Style};
use itertools::Itertools;

use crate::findings::Findings;
use crate::heat_map::{self, Colour, Mark, Tile};
use crate::words;

const AXIS: Style = Style::new().dimmed();

/// The map with its axes and key, and below it the findings in words.
pub fn page(findings: &Findings) -> String {
    let tiles = heat_map::tiles(findings);
    let margin = tiles.rows().saturating_sub(1).to_string().len();
    let axis: String = (0..tiles.cols()).map(|col| format!("{col:>3} ")).collect();
    let mut lines = vec![format!("{:margin$} |{AXIS}{}{AXIS:#}", "", axis.trim_end())];
    lines.push(format!("{:-<margin$}-+{}", "", "-".repeat(axis.len())));
    for row in 0..tiles.rows() {
        let cells = tiles.row(row).map(cell).join("");
        lines.push(format!("{AXIS}{row:>margin$}{AXIS:#} |{}", cells.trim_end()));
    }
    lines.push(format!("\n{}\n", heat_map::key(findings, ">", "[ ]")));
    lines.extend(words::summary(findings));
    lines.join("\n")
}

/// Four columns of text, with a single character in the third.
fn cell(Tile { label, colour, mark, .. }: &Tile) -> String {
    let marked = match mark {
        Some(Mark::Best) => format!(">{label}"),
        Some(Mark::Cited) => format!("[{label}]"),
        None => label.clone(),
    };
    let tail = if label.len() == 1 && *mark != Some(Mark::Cited) { " " } else { "" };
    let mut style = colour.map_or(Style::new(), |colour| {
        Style::new().fg_color(Some(nearest([0; 3]).into())).bg_color(Some(nearest(colour).into()))
    });
    if mark.is_some() {
        style = style.bold().underline();
    }
    format!("{style}{:>4}{style:#}", marked + tail)
}

/// The nearest in the 6x6x6 cube of colours, which more terminals have than have true colour.
pub fn nearest(colour: Colour) -> Ansi256Color {
    // The cube's levels are 0, 95, 135, 175, 215 and 255.
    let [red, green, blue] =
        colour.map(|level| if level < 48 { 0 } else { (level.max(75) - 35) / 40 });
    Ansi256Color(16 + 36 * red + 6 * green + blue)
}
