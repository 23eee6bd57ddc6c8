//! Sets of cells that can be moved about on a grid.

use std::collections::BTreeSet;

use itertools::Itertools;

type Position = (usize, usize);

/// A figure of cells, such as a polyomino, in one or more forms.
///
/// ```
/// use constraints::Shape;
///
/// let l = Shape::new([(0, 0), (1, 0), (2, 0), (2, 1)]);
/// assert_eq!(l.placements(3, 3).count(), 2);
/// assert_eq!(l.turned().placements(3, 3).count(), 8);
/// assert_eq!(l.turned().reflected().placements(3, 3).count(), 16);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Each is in ascending order, and touches row 0 and column 0.
    forms: BTreeSet<Vec<Position>>,
}

impl Shape {
    /// The figure of these cells, wherever they lie. It can be moved, but not turned.
    ///
    /// ```
    /// use constraints::Shape;
    ///
    /// assert_eq!(Shape::new([(5, 5), (5, 6)]).placements(1, 4).count(), 3);
    /// ```
    pub fn new(cells: impl IntoIterator<Item = Position>) -> Self {
        Self { forms: [normalised(cells.into_iter().collect())].into() }
    }

    /// The same, and also turned by any number of right angles.
    ///
    /// ```
    /// use constraints::Shape;
    ///
    /// let domino = Shape::new([(0, 0), (0, 1)]).turned();
    /// assert_eq!(domino.placements(2, 2).count(), 4);
    /// ```
    #[must_use]
    pub fn turned(&self) -> Self {
        let turn = |(row, col): Position| (col, usize::MAX - row);
        (0..3).fold(self.clone(), |shape, _| shape.and_its_image(turn))
    }

    /// The same, and also its mirror image from left to right.
    ///
    /// ```
    /// use constraints::Shape;
    ///
    /// let s_or_z = Shape::new([(0, 1), (0, 2), (1, 0), (1, 1)]).reflected();
    /// assert_eq!(s_or_z.placements(2, 3).count(), 2);
    /// ```
    #[must_use]
    pub fn reflected(&self) -> Self {
        self.and_its_image(|(row, col)| (row, usize::MAX - col))
    }

    /// A shape that takes the forms of either.
    ///
    /// ```
    /// use constraints::Shape;
    ///
    /// let short = Shape::new([(0, 0)]).or(&Shape::new([(0, 0), (0, 1)]));
    /// assert_eq!(short.placements(1, 3).count(), 5);
    /// ```
    #[must_use]
    pub fn or(&self, other: &Self) -> Self {
        Self { forms: &self.forms | &other.forms }
    }

    /// The cells that it covers, for each way to lay it on a grid of this size.
    ///
    /// ```
    /// use constraints::Shape;
    ///
    /// assert!(Shape::new([(0, 0), (1, 1)]).placements(2, 2).eq([[(0, 0), (1, 1)]]));
    /// ```
    pub fn placements(&self, rows: usize, cols: usize) -> impl Iterator<Item = Vec<Position>> {
        let positions = move || (0..rows).cartesian_product(0..cols);
        self.forms.iter().flat_map(move |form| {
            let is_inside = move |(row, col): Position| row < rows && col < cols;
            positions().filter_map(move |start| laid(form, start, is_inside))
        })
    }

    /// As [`placements`](Self::placements), on any ascending positions. Cells go by their index.
    pub(crate) fn placements_on(&self, positions: &[Position]) -> impl Iterator<Item = Vec<usize>> {
        self.forms.iter().flat_map(move |form| {
            let index = |at: Position| positions.binary_search(&at).ok();
            let cells = move |&start| laid(form, start, |at| index(at).is_some());
            positions
                .iter()
                .filter_map(cells)
                .map(move |it| it.into_iter().flat_map(index).collect())
        })
    }

    pub(crate) fn has_empty_form(&self) -> bool {
        self.forms.first().is_some_and(Vec::is_empty)
    }

    fn and_its_image(&self, map: fn(Position) -> Position) -> Self {
        let images =
            self.forms.iter().map(|form| normalised(form.iter().map(|&at| map(at)).collect()));
        Self { forms: self.forms.iter().cloned().chain(images).collect() }
    }
}

/// A form with its first cell at `start`, if it has one and all its cells are then inside.
fn laid(
    form: &[Position],
    start: Position,
    is_inside: impl Fn(Position) -> bool,
) -> Option<Vec<Position>> {
    let left = start.1.checked_sub(form.first()?.1)?;
    let moved = |&(row, col): &Position| Some((start.0.checked_add(row)?, left.checked_add(col)?));
    form.iter().map(|at| moved(at).filter(|&at| is_inside(at))).collect()
}

fn normalised(cells: Vec<Position>) -> Vec<Position> {
    let least = |part: fn(&Position) -> usize| cells.iter().map(part).min().unwrap_or(0);
    let (top, left) = (least(|at| at.0), least(|at| at.1));
    cells.iter().map(|at| (at.0 - top, at.1 - left)).sorted_unstable().dedup().collect()
}
