//! A full or partial answer.

use constraints::{Edges, Grid};

use crate::clue::Position;
use crate::form::{Form, Sheet};
use crate::puzzle::Puzzle;

/// What a player has drawn or written, of which parts may be undecided. It prints as the text that
/// [`Puzzle::read_answer`](crate::Puzzle::read_answer) takes, a row a line. With `{:#}`, a cell that is
/// undecided also tells what is known of its edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) form: Form,
    /// The rows and columns of the board.
    pub(crate) size: (usize, usize),
    pub(crate) sheet: Sheet<Option<i64>>,
    /// Where there are bridges, the cells that they end at.
    pub(crate) islands: Vec<Position>,
    /// Where there is a fence, the cells that are said to be inside (1) or outside (0), though the
    /// decided edges do not show it.
    pub(crate) sides: Vec<(Position, i64)>,
}

impl Answer {
    /// Whether no cell is spelled as undecided.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("2 2\n2 -\n- -")?)?;
    /// assert!(!puzzle.read_answer(&Source::from_text("- o\n? ?")?)?.is_complete());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_complete(&self) -> bool {
        self.words().iter().all(|word| !word.contains('?'))
    }

    /// Each cell's number, or 1 where it is shaded, black, or holds a lamp, a ship, a star or a tent.
    ///
    /// In Slant, 0 is `/` and 1 is `\`. In Shakashaka, 1 to 4 are the triangles `nw`, `ne`, `sw` and `se`.
    /// There are no cells if the answer is only lines or regions.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("2 2\n2 -\n- -")?)?;
    /// let answer = puzzle.read_answer(&Source::from_text("- o\n? -")?)?;
    /// assert!(answer.cells().iter().eq(&[Some(0), Some(1), None, Some(0)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cells(&self) -> &Grid<Option<i64>> {
        &self.sheet.cells
    }

    /// Each edge's number of lines or bridges, or 1 where it lies inside a region. There are no edges
    /// if the answer is only in the cells.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("masyu")?, &Source::from_text("1 3\n- - -")?)?;
    /// let answer = puzzle.read_answer(&Source::from_text("e w -")?)?;
    /// assert!(answer.edges().iter().eq(&[Some(1), Some(0)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edges(&self) -> &Edges<Option<i64>> {
        &self.sheet.edges
    }

    /// What it has in common with another answer to the same puzzle. The rest is undecided.
    #[doc(hidden)]
    pub fn shared_with(&self, other: &Self) -> Self {
        let mut theirs = other.sheet.iter();
        let shared = |own: &Option<i64>| if theirs.next() == Some(own) { *own } else { None };
        let sides = self.sides.iter().filter(|it| other.sides.binary_search(it).is_ok());
        Self { sheet: self.sheet.map(shared), sides: sides.copied().collect(), ..self.clone() }
    }
}

impl Puzzle {
    pub(crate) fn answer(&self, sheet: Sheet<Option<i64>>) -> Answer {
        let form = self.kind.form.plain();
        let islands = self.given().take_while(|_| form == Form::Bridges).map(|it| it.0).collect();
        Answer { form, size: (self.rows, self.cols), sheet, islands, sides: Vec::new() }
    }
}
