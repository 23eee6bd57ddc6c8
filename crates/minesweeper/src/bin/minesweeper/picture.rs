//! A heat map as SVG.

use cli::Failure;
use drawing::{CELL, CHARACTER, LINE, MAX_DRAWN, RULE, page, rectangle, text};
use minesweeper::{Grid, Position};
use svg::node::element::{Group, Rectangle, Text, Title};
use svg::{Document, Node};

use crate::findings::Findings;
use crate::heat_map::{self, Mark, Tile};
use crate::words;

// Lengths are in pixels.
const MARGIN: usize = 16;

const AXIS: &str = "#616e7c";
const BEST: &str = "#1565c0";
const CITED: &str = "#111111";

pub fn check_size(position: &Position) -> Result<(), Failure> {
    match position.cells().rows().max(position.cells().cols()) {
        ..=MAX_DRAWN => Ok(()),
        side => Err(Failure::Other(format!(
            "--svg draws positions up to {MAX_DRAWN} a side, and this one has a side of {side}"
        ))),
    }
}

pub fn draw(findings: &Findings) -> Document {
    let tiles = heat_map::tiles(findings);
    let title =
        words::brief_advice(findings).unwrap_or_else(|| words::headline(findings).to_owned());
    let key = heat_map::key(findings, "blue frame:", "black frame:");

    let (left, top) = (MARGIN + CELL, MARGIN + 2 * LINE + CELL);
    let caption = MARGIN + title.len().max(key.len()) * CHARACTER;
    let width = (left + tiles.cols() * CELL).max(caption) + MARGIN;
    let height = top + tiles.rows() * CELL + MARGIN;
    let map = Group::new().set("text-anchor", "middle").add(axes(&tiles));
    let map = map.set("transform", format!("translate({MARGIN} {})", top - CELL));
    page(&title, width, height)
        .add(text(&title, MARGIN, MARGIN + LINE / 2).set("font-weight", "bold"))
        .add(text(&key, MARGIN, MARGIN + LINE / 2 + LINE))
        .add(map.add(cells(&tiles)).add(frames(&tiles)))
}

fn axes(tiles: &Grid<Tile>) -> Group {
    let rows = (0..tiles.rows()).map(|row| label(row, (row + 1, 0)));
    let cols = (0..tiles.cols()).map(|col| label(col, (0, col + 1)));
    rows.chain(cols).fold(Group::new().set("fill", AXIS).set("font-size", 11), Group::add)
}

fn cells(tiles: &Grid<Tile>) -> Group {
    let mut squares = Group::new().set("stroke", RULE);
    // The pointer passes through a label, to the square that has the tooltip.
    let mut labels = Group::new().set("pointer-events", "none");
    for ((row, col), tile) in tiles.indexed() {
        let slot = (row + 1, col + 1);
        let [red, green, blue] = tile.colour.unwrap_or([255; 3]);
        let mut square = square(slot).set("fill", format!("#{red:02x}{green:02x}{blue:02x}"));
        if let Some(risk) = tile.risk {
            let tip = format!("{}: {}", words::place((row, col)), words::risk(risk));
            square.append(Title::new(tip));
            labels.append(label(&tile.label, slot).set("font-size", 11));
        } else if tile.label == "0" {
            labels.append(label(&tile.label, slot).set("fill", RULE));
        } else {
            labels.append(label(&tile.label, slot).set("font-weight", "bold"));
        }
        squares.append(square);
    }
    Group::new().add(squares).add(labels)
}

fn frames(tiles: &Grid<Tile>) -> Group {
    let frames = tiles.indexed().filter_map(|((row, col), tile)| {
        let colour = if tile.mark? == Mark::Best { BEST } else { CITED };
        Some(square((row + 1, col + 1)).set("stroke", colour))
    });
    frames.fold(Group::new().set("fill", "none").set("stroke-width", 3), Group::add)
}

/// A slot is a row and a column of the map, in which the axes take the first of each.
fn square((row, col): (usize, usize)) -> Rectangle {
    rectangle(col * CELL, row * CELL, CELL, CELL)
}

fn label(content: impl ToString, (row, col): (usize, usize)) -> Text {
    text(content, col * CELL + CELL / 2, row * CELL + CELL * 21 / 32)
}
