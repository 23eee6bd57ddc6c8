//! What a pointer does between going down and coming up.
//!
//! A stroke that passes two points of a lattice is a drag, and any other is a tap. A drag gives one value
//! to all that it passes, and its first cell or edge decides which.

use std::iter::successors;

use itertools::Itertools;
use serde::Deserialize;

use super::Game;
use super::pad::{Cells, Edges, Pad};

/// How near a drag must come to a point of a lattice, in cells. A tap between two points reaches neither.
const REACH: f64 = 0.42;

/// Within this distance of a cell's side, a tap means the side. Where the cell can be tapped too, half of it.
const RIM: f64 = 0.25;

/// A drag draws a border if it starts this near to a corner, or half as near to a side.
const CORNER: f64 = 0.3;

/// Down and to the right from the board's top left corner, in cells.
#[derive(Clone, Copy, Deserialize)]
pub struct Point(pub f64, pub f64);

/// The same in half cells, so that corners, centres and the midpoints of edges all have one.
pub type Spot = (isize, isize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lattice {
    Corners,
    Centres,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Draw,
    RuleOut,
}

type Changes = Vec<(usize, Option<i64>)>;

pub fn changes(pad: &Pad, game: &Game, points: &[Point], tool: Tool) -> Changes {
    let Some(&first) = points.first() else { return Vec::new() };
    let is_on_grid = first.distance_to_corner() < CORNER || first.distance_to_side() < CORNER / 2.0;
    let joins = pad.edges == Edges::Borders && !is_on_grid;
    let path = match pad.edges {
        Edges::Bridges => Lattice::Centres.path(&straightened(first, points)),
        _ if joins => Lattice::Centres.path(points),
        edges => edges.lattice().path(points),
    };
    let is_drag = pad.edges != Edges::None && path.len() > 1;
    let tool = if joins && is_drag { Tool::RuleOut } else { tool };
    let parts = if is_drag {
        let midpoints =
            path.iter().tuple_windows().map(|(a, b)| ((a.0 + b.0) / 2, (a.1 + b.1) / 2));
        midpoints.flat_map(|midpoint| edges_at(pad, midpoint)).collect_vec()
    } else if pad.edges != Edges::None {
        tapped(pad, first)
    } else {
        let passed = path.into_iter().map(Point::from);
        [first].into_iter().chain(passed).filter_map(|point| pad.cell_at(point)).collect()
    };
    let Some(&lead) = parts.iter().find(|&&part| game.fixed[part].is_none()) else {
        return Vec::new();
    };

    let (inks, blank) = (pad.inks(lead), pad.blanks[lead]);
    let cycle = match tool {
        Tool::Draw if inks.is_empty() => return Vec::new(),
        Tool::Draw => inks.iter().copied().chain(blank.filter(|_| !is_drag)).collect(),
        Tool::RuleOut if blank.is_none() && inks.is_empty() => return Vec::new(),
        Tool::RuleOut => blank.map_or_else(|| inks.iter().rev().copied().collect(), |it| vec![it]),
    };
    let place = cycle.iter().position(|&value| Some(value) == game.entries[lead]);
    let next = cycle.get(place.map_or(0, |place| place + 1)).copied();
    let value = |part: usize| if next.is_some() && next == blank { pad.blanks[part] } else { next };
    parts.into_iter().map(|part| (part, value(part))).collect()
}

/// The ends of a drag, moved into the row or the column along which it sets out.
fn straightened(from: Point, points: &[Point]) -> [Point; 2] {
    let (start, to) = (Lattice::Centres.nearest(from), points[points.len() - 1]);
    let ahead = points.iter().find(|point| point.distance(start) > 1.0).unwrap_or(&to);
    let is_level = (ahead.1 - from.1).abs() > (ahead.0 - from.0).abs();
    let to = if is_level { Point(from.0, to.1) } else { Point(to.0, from.1) };
    [start, Lattice::Centres.nearest(to)].map(Point::from)
}

/// What a tap means on a board that has edges.
fn tapped(pad: &Pad, point: Point) -> Vec<usize> {
    let rim = if matches!(pad.cells, Cells::None) { RIM } else { RIM / 2.0 };
    if point.distance_to_corner() < RIM / 2.0 {
        // No side is nearest.
        Vec::new()
    } else if point.distance_to_side() < rim {
        edges_at(pad, point.nearest_midpoint())
    } else if pad.edges == Edges::Bridges && pad.is_water(point) {
        let (down, right) = Lattice::Centres.nearest(point);
        let ways = [(down + 1, right), (down, right + 1)].map(|it| edges_at(pad, it));
        ways.into_iter().filter(|it| !it.is_empty()).exactly_one().unwrap_or_default()
    } else {
        Vec::from_iter(pad.cell_at(point))
    }
}

/// The edge with this midpoint. For a bridge, all the edges from one island to the next.
fn edges_at(pad: &Pad, midpoint: Spot) -> Vec<usize> {
    let edge = |midpoint| pad.midpoints.get(&midpoint).copied();
    if pad.edges != Edges::Bridges || edge(midpoint).is_none() {
        return Vec::from_iter(edge(midpoint));
    }
    let way = if midpoint.0 % 2 == 0 { (1, 0) } else { (0, 1) };
    let span = |sign: isize| {
        let ahead = move |from: Spot| (from.0 + sign * way.0, from.1 + sign * way.1);
        successors(Some(midpoint), move |&it| {
            pad.is_water(ahead(it).into()).then(|| ahead(ahead(it)))
        })
    };
    span(1).chain(span(-1).skip(1)).map(edge).collect::<Option<_>>().unwrap_or_default()
}

impl Lattice {
    pub fn nearest(self, point: Point) -> Spot {
        let halves = |at: f64| match self {
            Self::Corners => 2 * at.round() as i16 as isize,
            Self::Centres => 2 * at.floor() as i16 as isize + 1,
        };
        (halves(point.0), halves(point.1))
    }

    /// The points that a stroke passes, each next to the last. Where the pointer jumped, it goes straight.
    pub fn path(self, points: &[Point]) -> Vec<Spot> {
        let reached = points.iter().map(|&point| (point, self.nearest(point)));
        let mut path = Vec::new();
        for (_, to) in reached.filter(|(point, spot)| point.distance(*spot) < REACH) {
            let step = |&(down, right): &Spot| match (to.0 - down, to.1 - right) {
                (0, 0) => None,
                (y, x) if y.abs() > x.abs() => Some((down + 2 * y.signum(), right)),
                (_, x) => Some((down, right + 2 * x.signum())),
            };
            let from = path.pop().unwrap_or(to);
            path.extend(successors(Some(from), step));
        }
        path
    }
}

impl Point {
    /// The row and column that it is in, on a board of some size.
    pub fn cell(self, (rows, cols): (usize, usize)) -> Option<(usize, usize)> {
        let is_inside =
            (0.0..rows as f64).contains(&self.0) && (0.0..cols as f64).contains(&self.1);
        is_inside.then_some((self.0 as usize, self.1 as usize))
    }

    fn distance(self, to: Spot) -> f64 {
        let to = Self::from(to);
        (self.0 - to.0).hypot(self.1 - to.1)
    }

    fn distance_to_corner(self) -> f64 {
        self.distance(Lattice::Corners.nearest(self))
    }

    fn distance_to_side(self) -> f64 {
        (self.0 - self.0.round()).abs().min((self.1 - self.1.round()).abs())
    }

    /// The midpoint of the nearest side of a cell.
    fn nearest_midpoint(self) -> Spot {
        let (corner, centre) = (Lattice::Corners.nearest(self), Lattice::Centres.nearest(self));
        let [level, upright] = [(corner.0, centre.1), (centre.0, corner.1)];
        if self.distance(level) < self.distance(upright) { level } else { upright }
    }
}

impl From<Spot> for Point {
    fn from((down, right): Spot) -> Self {
        Self(down as f64 / 2.0, right as f64 / 2.0)
    }
}
