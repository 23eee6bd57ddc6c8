//! Lists of all the ways to fill a board.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::{Itertools, iproduct};

use crate::board::*;

/// `None` if there are too many to list.
pub type Fillings = Option<Vec<Grid>>;

/// A search gives up after this many partial fillings.
const MAX_STEPS: usize = 25_000;

/// All grids of these words in which each cell fits those before it. Later cells hold `?` meanwhile.
pub fn fillings(size: Pos, words: &[Word], fits: impl Fn(&Grid, Pos) -> bool) -> Fillings {
    search(size, usize::MAX, || words.to_vec(), fits)
}

/// The first so many of those, with the words for each cell in an order of its own.
pub fn search(
    size: Pos,
    wanted: usize,
    mut words: impl FnMut() -> Vec<Word>,
    fits: impl Fn(&Grid, Pos) -> bool,
) -> Fillings {
    let (mut grid, order) = (Grid::new(size, "?"), cells(size).collect_vec());
    let (mut found, mut untried, mut steps) = (Vec::new(), vec![words()], 0);
    while !untried.is_empty() && found.len() < wanted {
        let depth = untried.len() - 1;
        let at = order[depth];
        grid[at] = untried[depth].pop().unwrap_or("?");
        if grid[at] == "?" {
            untried.pop();
        } else if fits(&grid, at) {
            steps += 1;
            if steps > MAX_STEPS {
                return None;
            } else if depth + 1 == order.len() {
                found.push(grid.clone());
            } else {
                untried.push(words());
            }
        }
    }
    Some(found)
}

/// All ways to cut a board into some of these pieces, as numbered regions.
pub fn divisions(size: Pos, pieces: &[Vec<Pos>]) -> Fillings {
    let by_first_cell = pieces.iter().into_group_map_by(|piece| piece[0]);
    let labels = one_to(size.0 * size.1);
    let (mut found, mut open) = (Vec::new(), vec![(Grid::new(size, "?"), 0)]);
    for _ in 0..MAX_STEPS {
        let Some((grid, count)) = open.pop() else { return Some(found) };
        let Some(first) = grid.having("?").next() else {
            found.push(grid);
            continue;
        };
        for piece in by_first_cell.get(&first).into_iter().flatten() {
            if piece.iter().all(|&at| grid[at] == "?") {
                let mut next = grid.clone();
                next.paint(piece, labels[count]);
                open.push((next, count + 1));
            }
        }
    }
    None
}

/// The connected sets of cells that fit, unless the board has more than 16 cells.
pub fn shapes(size: Pos, fits: impl Fn(&[Pos]) -> bool) -> Option<Vec<Vec<Pos>>> {
    static KNOWN: Mutex<BTreeMap<Pos, &[Vec<Pos>]>> = Mutex::new(BTreeMap::new());
    (size.0 * size.1 <= 16).then(|| {
        let all = *KNOWN.lock().unwrap().entry(size).or_insert_with(|| {
            let is_whole = |set: &Vec<Pos>| groups(set.iter().copied(), share_side).len() == 1;
            cells(size).powerset().filter(is_whole).collect_vec().leak()
        });
        all.iter().filter(|it| fits(it)).cloned().collect()
    })
}

/// The rectangles that fit.
pub fn rectangles(size: Pos, fits: impl Fn(&[Pos]) -> bool) -> Vec<Vec<Pos>> {
    let corners = iproduct!(cells(size), cells(size).collect_vec());
    corners
        .map(|(first, last)| iproduct!(first.0..=last.0, first.1..=last.1).collect_vec())
        .filter(|it| !it.is_empty() && fits(it))
        .collect()
}
