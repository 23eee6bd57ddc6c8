//! The parts of grids, down to grids that have none.

use constraints::{Direction, Edges, Grid, Shape};
use itertools::Itertools;

#[test]
fn each_edge_is_found_from_both_its_ends() {
    for (rows, cols) in (0..4).cartesian_product(0..4) {
        let (points, edges) =
            (Grid::from_fn(rows, cols, |_, _| ()), Edges::from_fn(rows, cols, |a, b| (a, b)));
        assert!(edges.indexed().all(|(a, b, &own)| own == (a, b)));
        for (at, way) in (0..5).cartesian_product(0..5).cartesian_product(Direction::ALL) {
            let next = points.step(at, way);
            assert_eq!(
                edges.toward(at, way).copied(),
                next.map(|next| (at.min(next), at.max(next)))
            );
            assert!(next.is_none_or(|next| points.step(next, way.opposite()) == Some(at)));
            assert_eq!(edges.ray(at, way).count(), points.ray(at, way).count());
            let corners = edges.around(at).flat_map(|&(a, b)| [a, b]).counts();
            let is_square = at.0 + 1 < rows && at.1 + 1 < cols;
            assert_eq!(corners.into_values().collect_vec(), vec![2; 4 * usize::from(is_square)]);
        }
    }
}

#[test]
fn blocks_and_lines_fit_in_the_grid() {
    let grid = Grid::from_fn(2, 3, |row, col| 10 * row + col);
    let all = |parts: Vec<Vec<&usize>>| parts.iter().map(|part| part.iter().join(" ")).join(", ");
    assert_eq!(
        all(grid.lines().map(Vec::from_iter).collect()),
        "0 1 2, 10 11 12, 0 10, 1 11, 2 12"
    );
    assert_eq!(all(grid.blocks(2, 2).map(Vec::from_iter).collect()), "0 1 10 11, 1 2 11 12");
    assert_eq!(all(grid.rays((1, 2)).map(Vec::from_iter).into()), "2, , 11 10, ");
    assert_eq!(grid.blocks(usize::MAX, 1).count(), 0);
    assert!(grid.select([(1, 1), (5, 5)]).eq(&[11]));
}

#[test]
fn a_shape_has_each_form_once() {
    let square = Shape::new([(7, 7), (7, 8), (8, 7), (8, 8), (8, 8)]);
    assert_eq!(square.turned().reflected(), square);
    let s = Shape::new([(0, 1), (0, 2), (1, 0), (1, 1)]);
    assert_eq!(s.placements(2, 3).collect_vec(), [[(0, 1), (0, 2), (1, 0), (1, 1)]]);
    assert_eq!(s.turned().reflected().or(&square).placements(3, 3).count(), 12);
}
