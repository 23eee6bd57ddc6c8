//! An answer as a word for each cell. `?` is a cell that is undecided.

use std::fmt;

use constraints::{Direction, Edges, Grid, with_and};
use gridtext::{Error, Source};

use super::cell::Cell;
use super::notes::{Sides, read_note};
use super::reader::Reader;
use super::spelling::{COMPASS, spell};
use crate::answer::Answer;
use crate::clue::{Mark, Position};
use crate::form::{Form, Sheet, Symbol};
use crate::kind::{Kind, Part};
use crate::puzzle::Puzzle;

/// No cell of an answer is beyond this.
const MAX_NUMBER: i64 = 1_000_000;

/// The order in which a cell's lines are spelled.
const SPELLED: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Right, Direction::Left];

/// What a cell says of itself, and of the edge in each [`Direction`].
type Said = (Option<i64>, Sides);

impl Puzzle {
    /// Reads a full or partial answer: a word for each cell, perhaps below the size.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("akari")?, &Source::from_text("2 2\n2 -\n- -")?)?;
    /// assert_eq!(puzzle.read_answer(&Source::from_text("2,o\n?,?")?)?.to_string(), "- o\n? ?");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With the line and column, if the text is not as `puzzles kinds KIND` shows.
    pub fn read_answer(&self, source: &Source) -> Result<Answer, Error> {
        let (form, size) = (self.kind.form.plain(), (self.rows, self.cols));
        let mut text = Reader::of_answer(source.all(), size);
        let cells = text.grid(size, Ok)?;
        let mut sheet = Sheet::default();
        let said: Vec<_> =
            cells.indexed().map(|(at, &cell)| self.said(at, cell)).collect::<Result<_, _>>()?;
        let said = Grid::from_fn(size.0, size.1, |row, col| said[row * size.1 + col]);
        match form {
            Form::Fence => sheet.edges = fence_around(&said.map(|it| it.0), &sides(&said, &cells)?),
            Form::Regions => sheet.edges = joined(&cells, &sides(&said, &cells)?),
            Form::Lines | Form::Bridges => sheet.edges = agreed(&said, &cells)?,
            Form::LinesAndShading => {
                sheet = Sheet { cells: said.map(|it| it.0), edges: agreed(&said, &cells)? }
            }
            _ => sheet.cells = said.map(|it| it.0),
        }
        let mut answer = self.answer(sheet);
        if form == Form::Fence {
            let shown = answer.inside();
            let hidden = said.indexed().filter(|it| shown[it.0].is_none());
            answer.sides = hidden.filter_map(|(at, said)| Some((at, said.0?))).collect();
        }
        text.finish().map(|()| answer)
    }

    /// Whether a word is a copy of the cell's clue, which leaves no room for anything else there.
    fn repeats_clue(&self, at: Position, word: &str) -> bool {
        let is_in_cell = !self.kind.has_corner_clues() && !self.kind.layout.contains(&Part::Rooms);
        self.clues[at].is_some_and(|clue| {
            is_in_cell
                && matches!(clue.mark, Mark::Plain | Mark::Wall | Mark::White | Mark::Tree)
                && spell(clue, self.kind.spellings()).is_some_and(|it| it == word)
        })
    }

    fn said(&self, at: Position, cell: Cell) -> Result<Said, Error> {
        let (form, text) = (self.kind.form.plain(), cell.text().to_lowercase());
        let unexpected = || cell.unexpected(&form.in_words());
        let of_cell = |value: Option<i64>| Ok((value, [None; 4]));
        match (form, text.as_str()) {
            (_, "?") => of_cell(None),
            (
                Form::Lines | Form::LinesAndShading | Form::Fence | Form::Bridges | Form::Regions,
                _,
            ) if text.ends_with('?') => {
                let expected = "the sides with a line, then `!` and those with none, as in `ne!s?`";
                read_note(&text, form).ok_or_else(|| cell.unexpected(expected))
            }
            (Form::Regions, _) => of_cell(None),
            (Form::Symbols(symbols), _) => {
                let also_means = |&(spelling, symbol): &(&str, Symbol)| match symbol {
                    _ if spelling == "-" => cell.is_empty() || self.repeats_clue(at, &text),
                    Symbol::Shaded | Symbol::Ship => text == "#",
                    Symbol::Star | Symbol::Lamp => text == "*",
                    _ => false,
                };
                let spelled = symbols.iter().position(|it| it.0 == text);
                match spelled.or_else(|| symbols.iter().position(also_means)) {
                    None if cell.is_empty() => of_cell(None),
                    place => of_cell(Some(place.ok_or_else(unexpected)? as i64)),
                }
            }
            (Form::Numbers(_), _) if cell.is_empty() && self.mark(at) == Some(Mark::Wall) => {
                of_cell(self.clues[at].and_then(|clue| clue.number).or(Some(0)))
            }
            (Form::Numbers(zero), _) if cell.is_empty() => {
                of_cell((zero == Some("-")).then_some(0))
            }
            (Form::Numbers(_), _) => of_cell(Some(cell.number(-MAX_NUMBER..=MAX_NUMBER)?)),
            (Form::Fence, "x" | "#") => of_cell(Some(1)),
            (Form::Fence, _) if cell.is_empty() => of_cell(Some(0)),
            (Form::Bridges, _) if self.clues[at].is_some() => {
                // An island speaks only of the bridges to islands that touch it, on its right and below.
                let count = |way, spelled: [char; 2]| {
                    self.clues.ray(at, way).next()?.as_ref()?;
                    Some(
                        spelled
                            .iter()
                            .position(|&it| text.contains(it))
                            .map_or(0, |at| at as i64 + 1),
                    )
                };
                Ok((
                    None,
                    [
                        None,
                        count(Direction::Down, ['a', 'b']),
                        None,
                        count(Direction::Right, ['1', '2']),
                    ],
                ))
            }
            (Form::Bridges, "1" | "2") => Ok((
                None,
                Direction::ALL.map(|it| {
                    Some(if it < Direction::Left { 0 } else { 1 + i64::from(text == "2") })
                }),
            )),
            (Form::Bridges, "a" | "b") => Ok((
                None,
                Direction::ALL.map(|it| {
                    Some(if it < Direction::Left { 1 + i64::from(text == "b") } else { 0 })
                }),
            )),
            (Form::LinesAndShading, "x" | "#") => Ok((Some(1), [Some(0); 4])),
            _ if cell.is_empty() => Ok((Some(0), [Some(0); 4])),
            (Form::Lines | Form::LinesAndShading, _) => {
                let edges = COMPASS.map(|letter| Some(text.contains(letter).into()));
                let is_whole = edges.iter().filter(|&&it| it == Some(1)).count() == text.len();
                is_whole.then_some((Some(0), edges)).ok_or_else(unexpected)
            }
            _ => Err(unexpected()),
        }
    }
}

/// The edges, on which the cells at their two ends must not disagree.
fn agreed(said: &Grid<Said>, cells: &Grid<Cell>) -> Result<Edges<Option<i64>>, Error> {
    for ((at, (_, edges)), way) in said.indexed().flat_map(|it| Direction::ALL.map(|way| (it, way)))
    {
        let other =
            said.step(at, way).map_or(Some(0), |next| said[next].1[way.opposite() as usize]);
        if edges[way as usize].zip(other).is_some_and(|(own, other)| own > other) {
            let message = format!(
                "the line that leaves this cell by `{}` does not go on",
                COMPASS[way as usize]
            );
            return Err(
                cells[at].error(&message, "continue it in the next cell, or write `?` there")
            );
        }
    }
    Ok(Edges::from_fn(said.rows(), said.cols(), |a, b| {
        let way = if a.0 == b.0 { Direction::Right } else { Direction::Down };
        said[a].1[way as usize].or(said[b].1[way.opposite() as usize])
    }))
}

/// What is said of the sides of the cells, on which the two cells that have one must not disagree.
fn sides(said: &Grid<Said>, cells: &Grid<Cell>) -> Result<Grid<Sides>, Error> {
    let mut all = said.map(|it| it.1);
    for (at, way) in said.positions().flat_map(|at| Direction::ALL.map(|way| (at, way))) {
        let other = said.step(at, way).and_then(|next| said[next].1[way.opposite() as usize]);
        if other.is_some_and(|other| *all[at][way as usize].get_or_insert(other) != other) {
            let message =
                format!("the next cell says otherwise of the side `{}`", COMPASS[way as usize]);
            return Err(
                cells[at].error(&message, "make the two agree, or leave the side out of one")
            );
        }
    }
    Ok(all)
}

/// The edges between cells with the same label, and what is said of the sides of those with none.
fn joined(cells: &Grid<Cell>, sides: &Grid<Sides>) -> Edges<Option<i64>> {
    let label =
        |it: &Cell| (!it.text().ends_with('?') && !it.is_empty()).then(|| it.text().to_lowercase());
    let labels = cells.map(label);
    Edges::from_fn(cells.rows(), cells.cols(), |a, b| {
        let way = if a.0 == b.0 { Direction::Right } else { Direction::Down };
        let by_labels = labels[a].as_ref().zip(labels[b].as_ref()).map(|(a, b)| (a == b).into());
        by_labels.or(sides[a][way as usize].map(|border| 1 - border))
    })
}

/// The edges between the cells that are inside and those that are not, and what is said of the others.
fn fence_around(inside: &Grid<Option<i64>>, sides: &Grid<Sides>) -> Edges<Option<i64>> {
    // A cell goes by its bottom right corner here.
    let of = |(row, col): Position| {
        *inside.get((row.wrapping_sub(1), col.wrapping_sub(1))).unwrap_or(&Some(0))
    };
    Edges::from_fn(inside.rows() + 1, inside.cols() + 1, |(row, col), far| {
        let way = if row == far.0 { Direction::Up } else { Direction::Left };
        let before = (far.0.wrapping_sub(1), far.1.wrapping_sub(1));
        let said = sides
            .get((row, col))
            .map_or_else(|| sides[before][way.opposite() as usize], |it| it[way as usize]);
        of(far).zip(of((row + 1, col + 1))).map(|(a, b)| a ^ b).or(said)
    })
}

impl Form {
    /// What may stand in a cell.
    pub(crate) fn in_words(self) -> String {
        let own = match self {
            Self::Symbols(symbols) => with_and(symbols.iter().map(|it| format!("`{}`", it.0))).replace(" and ", ", "),
            Self::Numbers(None) => "a number".into(),
            Self::Numbers(Some(zero)) => format!("a number, `{zero}` for none"),
            Self::Lines => "the sides by which the line leaves, such as `ns` or `sw`, `-` for none".into(),
            Self::LinesAndShading => "the sides by which the line leaves, such as `ns` or `sw`, `x` for shaded, `-` for neither".into(),
            Self::Fence => "`x` inside the loop, `-` outside".into(),
            Self::Bridges => "`1` or `2` for bridges across, `a` or `b` for one or two down, `-` for none".into(),
            Self::Regions => "the label of its region".into(),
            Self::Sizes | Self::Weighted => return self.plain().in_words(),
        };
        own + ", or `?` for undecided"
    }
}

impl Kind {
    /// What an answer has in each cell.
    #[doc(hidden)]
    pub fn answer_in_words(&self) -> String {
        self.form.in_words()
    }
}

impl Answer {
    /// The word for each cell.
    #[doc(hidden)]
    pub fn words(&self) -> Grid<String> {
        let Sheet { cells, edges } = &self.sheet;
        let edge = |at, way| edges.toward(at, way).map_or(Some(0), |&edge| edge);
        let numbers = match self.form {
            Form::Regions => self.regions(),
            Form::Fence => self.inside(),
            _ => cells.clone(),
        };
        let word = |at: Position| match self.form {
            Form::Symbols(symbols) => {
                Some(symbols[usize::try_from(numbers[at]?).ok()?].0.to_owned())
            }
            Form::Numbers(Some(zero)) if numbers[at]? == 0 => Some(zero.to_owned()),
            Form::Numbers(_) | Form::Regions | Form::Sizes | Form::Weighted => {
                Some(numbers[at]?.to_string())
            }
            Form::Fence => Some(["-", "x"][numbers[at]? as usize].to_owned()),
            Form::Bridges if self.islands.binary_search(&at).is_ok() => {
                let part =
                    |way, next, spelled: [&'static str; 3]| match self.islands.binary_search(&next)
                    {
                        Ok(_) => spelled.get(edge(at, way)? as usize).copied(),
                        Err(_) => Some(""),
                    };
                let across = part(Direction::Right, (at.0, at.1 + 1), ["", "1", "2"])?;
                let both =
                    across.to_owned() + part(Direction::Down, (at.0 + 1, at.1), ["", "a", "b"])?;
                Some(if both.is_empty() { "-".to_owned() } else { both })
            }
            Form::Bridges => match (edge(at, Direction::Right), edge(at, Direction::Down)) {
                (Some(across @ 1..), _) => Some(across.to_string()),
                (_, Some(down @ 1..)) => Some(if down == 1 { "a" } else { "b" }.to_owned()),
                (across, down) => across.and(down).map(|_| "-".to_owned()),
            },
            Form::LinesAndShading if numbers[at] == Some(1) => Some("x".to_owned()),
            Form::Lines | Form::LinesAndShading => {
                let drawn = SPELLED.into_iter().filter(|&way| edge(at, way) == Some(1));
                let letters: String = drawn.map(|way| COMPASS[way as usize]).collect();
                let is_open = SPELLED.iter().any(|&way| edge(at, way).is_none())
                    || letters.is_empty() && numbers.get(at) == Some(&None);
                Some(if is_open {
                    letters + "?"
                } else if letters.is_empty() {
                    "-".into()
                } else {
                    letters
                })
            }
        };
        Grid::from_fn(self.size.0, self.size.1, |row, col| {
            word((row, col)).unwrap_or_else(|| "?".into())
        })
    }

    /// The regions whose edges are all decided, numbered from 1 in reading order.
    fn regions(&self) -> Grid<Option<i64>> {
        let (edges, mut count) = (&self.sheet.edges, 0);
        let mut labels = Grid::from_fn(self.size.0, self.size.1, |_, _| Some(0));
        for start in labels.positions() {
            if labels[start] == Some(0) {
                let region = spread(&mut labels, start, None, |at, way, _| {
                    (*edges.toward(at, way)? == Some(1)).then_some(None)
                });
                if region.iter().all(|&at| edges.at(at).all(Option::is_some)) {
                    count += 1;
                    region.into_iter().for_each(|at| labels[at] = Some(count));
                }
            }
        }
        labels
    }

    /// Whether each cell is inside the loop, as far as that is said or follows from decided edges.
    pub(crate) fn inside(&self) -> Grid<Option<i64>> {
        // With a ring of cells around the board, each goes by its bottom right corner.
        let mut sides = Grid::from_fn(self.size.0 + 2, self.size.1 + 2, |_, _| Some(0));
        let cross = |(row, col): Position, way, own: Option<i64>| {
            let (corner, along) = match way {
                Direction::Up => ((row.wrapping_sub(1), col), Direction::Left),
                Direction::Left => ((row, col.wrapping_sub(1)), Direction::Up),
                Direction::Down => ((row, col), Direction::Left),
                Direction::Right => ((row, col), Direction::Up),
            };
            let crossed = self.sheet.edges.toward(corner, along).map_or(Some(0), |&edge| edge)?;
            Some(own.map(|own| if crossed == 0 { own } else { -own }))
        };
        spread(&mut sides, (0, 0), Some(-1), cross);
        let mut inside = Grid::from_fn(self.size.0, self.size.1, |row, col| {
            sides[(row + 1, col + 1)].filter(|&it| it != 0).map(|it| it.max(0))
        });
        self.sides.iter().for_each(|&(at, side)| inside[at] = Some(side));
        inside
    }
}

/// Flood fills the cells that hold `Some(0)`, from a start. `step` gives the next cell's value from the
/// last one's, unless the way is shut. Returns the cells that were filled.
fn spread(
    grid: &mut Grid<Option<i64>>,
    start: Position,
    value: Option<i64>,
    step: impl Fn(Position, Direction, Option<i64>) -> Option<Option<i64>>,
) -> Vec<Position> {
    let mut filled = vec![start];
    grid[start] = value;
    for index in 0.. {
        let Some(&at) = filled.get(index) else { break };
        for way in Direction::ALL {
            let next = grid.step(at, way).filter(|&next| grid[next] == Some(0));
            if let Some((next, value)) =
                next.and_then(|next| Some((next, step(at, way, grid[at])?)))
            {
                grid[next] = value;
                filled.push(next);
            }
        }
    }
    filled
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", if f.alternate() { self.words_with_notes() } else { self.words() })
    }
}
