//! Finding a kind by its name, and reading whatever a file holds.

use gridtext::{Error, Source, Span};

use crate::address::is_address;
use crate::kind::Kind;
use crate::kinds::KINDS;
use crate::puzzle::Puzzle;
use crate::text::is_title;

/// A word with this many digits and dots is a whole Sudoku, perhaps mistyped, and no size or title.
const SHORTEST_LINE: usize = 27;

/// No kind has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no kind {name:?}; the nearest is `{nearest}`")]
pub struct UnknownKind {
    name: String,
    nearest: &'static str,
}

impl Kind {
    /// The kind with this name, or with this name at puzz.link. Letter case, spaces, hyphens and
    /// underscores make no difference.
    ///
    /// ```
    /// use puzzles::Kind;
    ///
    /// assert_eq!(Kind::named("Star Battle")?.name, "star_battle");
    /// assert!(Kind::named("sodoku").unwrap_err().to_string().contains("sudoku"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none. The error has the nearest name.
    pub fn named(name: &str) -> Result<&'static Self, UnknownKind> {
        let bare = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
        let wanted = bare(name);
        let likeness = |name: &str| strsim::jaro_winkler(&bare(name), &wanted);
        let (nearest, spelled) = KINDS
            .iter()
            .flat_map(|&kind| {
                kind.site_names().iter().chain([&kind.name]).map(move |it| (kind, it))
            })
            .max_by(|a, b| likeness(a.1).total_cmp(&likeness(b.1)))
            .expect("there are kinds");
        if bare(spelled) == wanted {
            Ok(nearest)
        } else {
            Err(UnknownKind { name: name.into(), nearest: nearest.name })
        }
    }

    /// A small puzzle of this kind, which has one solution.
    ///
    /// ```
    /// use constraints::Limits;
    /// use puzzles::{Kind, Verdict};
    ///
    /// let verdict = Kind::named("masyu")?.sample().solve(&Limits::none());
    /// assert!(matches!(verdict, Verdict::Unique(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(&'static self) -> Puzzle {
        Source::from_text(self.sample)
            .and_then(|text| Puzzle::read(self, &text))
            .expect("a sample can be read")
    }
}

impl Puzzle {
    /// Reads all that a source holds: puzzles of this kind with empty lines between them, or a puzzle
    /// on each line. A line may be an address, or a Sudoku of 81 characters, and for those the kind may
    /// be left out.
    ///
    /// A puzzle that cannot be read gives an error. Those after it are still read if each is a line.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::Puzzle;
    ///
    /// let source = Source::from_text("https://puzz.link/p?slither/1/1/4\nhttps://puzz.link/p?nurikabe/3/2/2j1")?;
    /// let all = Puzzle::read_all(None, &source).collect::<Result<Vec<_>, _>>()?;
    /// assert!(all.iter().map(|puzzle| puzzle.kind().name).eq(["slitherlink", "nurikabe"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_all<'a>(
        kind: Option<&'static Kind>,
        source: &'a Source,
    ) -> Box<dyn Iterator<Item = Result<Self, Error>> + 'a> {
        let sudoku = kind.or(KINDS.iter().copied().find(|kind| kind.fits_on_a_line()));
        let first = one_liners(source).next();
        if Self::holds_addresses(source) {
            return Box::new(one_liners(source).map(move |line| Self::of_kind_at(kind, line)));
        } else if let Some(sudoku) = sudoku.filter(|it| it.fits_on_a_line() && first.is_some()) {
            return Box::new(one_liners(source).map(move |line| Self::read_line(sudoku, line)));
        }
        let unknown = || {
            let line = source.all().lines().next().unwrap_or(source.all());
            line.error(
                "this does not say what kind of puzzle it is",
                "name its kind, as in `--kind masyu`, or give its address",
            )
        };
        match kind {
            Some(kind) => Box::new(Self::read_each(kind, source)),
            None => Box::new(std::iter::once(Err(unknown()))),
        }
    }

    /// Whether [`read_all`](Self::read_all) takes a source for addresses.
    #[doc(hidden)]
    pub fn holds_addresses(source: &Source) -> bool {
        one_liners(source).next().is_some_and(|line| is_address(line.text()))
    }

    /// Whether a word looks like a whole puzzle: an address, or a Sudoku on one line.
    #[doc(hidden)]
    pub fn is_one_line(word: &str) -> bool {
        let is_cell = |it: char| it.is_ascii_digit() || ".-_…".contains(it);
        is_address(word) || word.chars().filter(|&it| is_cell(it)).count() >= SHORTEST_LINE
    }

    fn of_kind_at(kind: Option<&'static Kind>, address: Span) -> Result<Self, Error> {
        let puzzle = Self::read_address(address)?;
        let Some(other) = kind.filter(|&kind| kind != puzzle.kind) else { return Ok(puzzle) };
        let message =
            format!("this is the address of {}, and not of {}", puzzle.kind.title, other.title);
        Err(address.error(&message, "leave out the kind, since an address names its own"))
    }
}

/// If a source is a puzzle a line, those puzzles. Titles may stand above them, and a note after each.
fn one_liners(source: &Source) -> impl Iterator<Item = Span<'_>> {
    let lines = source.all().lines().filter(|line| !line.is_comment());
    let is_puzzle = |word: &Span| Puzzle::is_one_line(word.text());
    let mut lines = lines.filter_map(|line| Some((line, line.items().next()?)));
    let first = lines
        .find(|(line, word)| is_puzzle(word) || !is_title(*line))
        .filter(|it| is_puzzle(&it.1));
    first.into_iter().chain(lines.take_while(move |_| first.is_some())).map(|it| it.1)
}
