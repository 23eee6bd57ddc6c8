//! The symmetries in which setters lay out their clues.

use itertools::Itertools;

use crate::base::Grid;

/// A way in which a pattern of clues looks the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// It may be anything.
    #[default]
    None,
    /// After half a turn.
    HalfTurn,
    /// After a quarter of a turn. On a grid that is not square, this is half a turn.
    QuarterTurn,
    /// With left and right exchanged.
    Mirror,
}

impl Symmetry {
    /// The things on a grid, in groups that the symmetry takes into each other. The groups and their
    /// members come in reading order.
    ///
    /// ```
    /// use constraints::{Grid, Symmetry};
    ///
    /// let clues = Grid::from_rows([[Some('a'), Some('b')], [None, Some('d')]])?;
    /// assert_eq!(Symmetry::HalfTurn.orbits(&clues), [vec!['a', 'd'], vec!['b']]);
    /// # Ok::<(), constraints::Error>(())
    /// ```
    pub fn orbits<T: Clone>(self, things: &Grid<Option<T>>) -> Vec<Vec<T>> {
        let (rows, cols) = (things.rows(), things.cols());
        let next = |(row, col)| match self {
            Self::None => (row, col),
            Self::QuarterTurn if rows == cols => (col, rows - 1 - row),
            Self::HalfTurn | Self::QuarterTurn => (rows - 1 - row, cols - 1 - col),
            Self::Mirror => (row, cols - 1 - col),
        };
        let orbit_from = |first| {
            let turns = std::iter::successors(Some(first), |&at| Some(next(at))).take(4);
            let places = turns.sorted().dedup().collect_vec();
            let members = places.iter().filter_map(|&at| things[at].clone()).collect_vec();
            (places[0] == first && !members.is_empty()).then_some(members)
        };
        things.positions().filter_map(orbit_from).collect()
    }
}
