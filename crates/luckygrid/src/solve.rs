//! The puzzle as a model, and its answers.

use std::fmt;
use std::hint::select_unpredictable;
use std::iter::repeat_n;

use constraints::{Constraint, Limit, Model, Term, Values, Var};
use flowcore::Network;

use crate::{Conflict, Digit, Error, Grid, Limits, Puzzle, lucky_numbers};

/// A square of bounded size, with small digits and a target for each line, is a sound flow model.
const WELL_FORMED: &str = "a puzzle's model is well formed";

/// The least sum of a grid given as rows of `4`, `7` and `.`, or -1 if it cannot be won.
///
/// This is the original problem, whose sizes take well under a millisecond. Nothing can stop it, so
/// from size 69 on, use [`Puzzle::solve`] with a limit.
///
/// ```
/// assert_eq!(luckygrid::find_minimum_sum(&["........"; 8])?, 352);
/// assert_eq!(luckygrid::find_minimum_sum(&[".4.", "7.7", "4.."])?, -1);
/// # Ok::<(), luckygrid::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Puzzle::from_rows`].
pub fn find_minimum_sum(rows: &[&str]) -> Result<i64, Error> {
    Ok(match Puzzle::from_rows(rows)?.solve(&Limits::none()) {
        Outcome::Solved(solution) => solution.sum(),
        Outcome::Infeasible(_) => -1,
        Outcome::Stopped(_) => unreachable!("there is no limit"),
    })
}

impl Puzzle {
    /// Fills the empty cells so that every line's sum is lucky and the total is least.
    ///
    /// # Cost
    ///
    /// One flow at sizes where a line's lucky sums are neighbours, and a search otherwise. From size 69
    /// on, that can take exponential time.
    pub fn solve(&self, limits: &Limits) -> Outcome {
        let limits = &limits.started();
        let Modelled { model, empty, givens, lines } = Modelled::new(self);
        let filled = |found: &constraints::Solution| {
            let digit = |cell: &Var| if found[cell] == 7 { Digit::Seven } else { Digit::Four };
            let digits = empty.map(digit);
            Solution {
                sum: found.objective(),
                grid: self.fill([Digit::Four, Digit::Seven], &digits),
            }
        };
        let total = empty.iter().map(Term::from).chain(givens);
        match model.minimize(total, limits).expect(WELL_FORMED) {
            constraints::Outcome::Solved(best) => Outcome::Solved(filled(&best)),
            constraints::Outcome::Infeasible(conflict) => {
                Outcome::Infeasible(Conflict::new(self, &lines, &conflict))
            }
            constraints::Outcome::Stopped(stopped) => Outcome::Stopped(Stopped {
                limit: stopped.limit(),
                best: stopped.best().map(filled),
                bound: stopped.bound().expect("there is an objective"),
            }),
        }
    }

    /// The puzzle's flow network, in which a unit of flow turns an empty cell into a 7. Takes
    /// time linear in the cells.
    pub fn network(&self) -> Network {
        Modelled::new(self).model.network().expect(WELL_FORMED)
    }

    /// A grid with one item for each given 4, one for each given 7, and a row of them for the empty
    /// cells. The three are mixed at random, so a branch would often be mispredicted.
    fn fill<T: Copy>(&self, [four, seven]: [T; 2], empty: &Grid<T>) -> Grid<T> {
        let mut next = 0;
        self.givens().map(|given| {
            let own = *empty.get((0, next)).unwrap_or(&four);
            let shared = select_unpredictable(matches!(given, Some(Digit::Seven)), seven, four);
            next += usize::from(given.is_none());
            select_unpredictable(given.is_none(), own, shared)
        })
    }
}

struct Modelled {
    model: Model,
    /// The empty cells, in one row.
    empty: Grid<Var>,
    /// What the given fours and the given sevens add to the total.
    givens: [Term; 2],
    /// The sums of the rows, and those of the columns.
    lines: [Vec<Constraint>; 2],
}

impl Modelled {
    fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut model = Model::new();
        let count = |is_counted: fn(&Option<Digit>) -> bool| {
            puzzle.givens().iter().map(|given| u32::from(is_counted(given))).sum::<u32>()
        };
        let fours = count(|given| matches!(given, Some(Digit::Four)));
        let sevens = count(|given| matches!(given, Some(Digit::Seven)));
        let [four, seven] = [4, 7].map(|digit| model.var(digit));
        let empty = model.grid(1, size * size - (fours + sevens) as usize, [4, 7]);
        let cells = puzzle.fill([four, seven], &empty);
        let lucky: Values = lucky_numbers(7 * size as i64).collect();
        let rows = model.row_sums(&cells, repeat_n(&lucky, size)).expect(WELL_FORMED);
        let cols = model.col_sums(&cells, repeat_n(&lucky, size)).expect(WELL_FORMED);
        let givens = [i64::from(fours) * four, i64::from(sevens) * seven];
        Self { model, empty, givens, lines: [rows, cols] }
    }
}

/// What became of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// A winning grid, proved to have the least sum.
    Solved(Solution),
    /// The puzzle cannot be won.
    Infeasible(Conflict),
    /// A limit stopped the search first.
    Stopped(Stopped),
}

/// A filled grid in which every line's sum is lucky. It prints a row a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    sum: i64,
    grid: Grid<Digit>,
}

impl Solution {
    /// The sum of all the cells.
    pub fn sum(&self) -> i64 {
        self.sum
    }

    /// The cells.
    pub fn grid(&self) -> &Grid<Digit> {
        &self.grid
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.write_rows(f, |digit| digit.symbol())
    }
}

/// What was known when the search stopped. It prints as the limit that was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stopped {
    limit: Limit,
    best: Option<Solution>,
    bound: i64,
}

impl Stopped {
    /// The limit that was reached.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// The best winning grid found. One with a smaller sum may exist.
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// No winning grid has a smaller sum than this.
    pub fn bound(&self) -> i64 {
        self.bound
    }
}

impl std::error::Error for Stopped {}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.limit.fmt(f)
    }
}
