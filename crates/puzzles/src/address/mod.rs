//! The addresses of puzz.link, pzv.jp and their mirrors.
//!
//! An address is `HOST?NAME/FLAGS/COLS/ROWS/DATA`, in which the flags may be left out. The data is
//! the whole puzzle, so nothing is fetched. It has several parts with nothing between them, and each
//! ends when it has covered the board. A kind declares an [`Address`], which lists their codecs.
//!
//! The site opens almost anything, and skips what it cannot read. Here every character must count,
//! so that a damaged address is not taken for another puzzle.

mod codec;
mod cursor;
mod head;
mod reader;

use gridtext::{Error, Source, Span};

pub(crate) use self::codec::Codec;
use self::cursor::Cursor;
pub(crate) use self::head::is_address;
use self::reader::Reader;
use crate::kind::Kind;
use crate::puzzle::Puzzle;

/// How the site writes a kind.
#[derive(Clone, Copy)]
pub struct Address {
    /// What the site calls it. The first name is the one that is written.
    names: &'static [&'static str],
    /// What follows the size, in order.
    parts: &'static [Codec],
    /// The flags that are known and refused, each with what it stands for.
    variants: &'static [(char, &'static str)],
    /// The flags that change neither the rules nor the data.
    styles: &'static str,
}

/// Why a puzzle has no address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoAddress {
    /// The site lacks the kind.
    #[error("puzz.link does not have {title}")]
    #[non_exhaustive]
    Kind {
        /// The kind's title.
        title: &'static str,
    },
    /// The site has the kind, but not something in this puzzle.
    #[error("an address cannot hold {what}")]
    #[non_exhaustive]
    Content {
        /// What that is, such as "a room in several pieces".
        what: &'static str,
    },
}

impl Puzzle {
    /// Reads an address of puzz.link, pzv.jp or a mirror. Nothing is fetched. Sides go up to 200.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::Puzzle;
    ///
    /// let source = Source::from_text("http://pzv.jp/p.html?nurikabe/3/2/2j1")?;
    /// let puzzle = Puzzle::from_address(&source)?;
    /// assert_eq!(puzzle.to_string(), "2 3\n2 - -\n- - 1");
    /// assert_eq!(puzzle.address()?, "https://puzz.link/p?nurikabe/3/2/2j1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With the line and column, if the address is damaged or cut off, or has a kind, a variant or a
    /// clue that this library lacks.
    pub fn from_address(source: &Source) -> Result<Self, Error> {
        Self::read_address(source.all())
    }

    pub(crate) fn read_address(address: Span) -> Result<Self, Error> {
        let mut text = Cursor::new(address);
        let (kind, site) = head::read_kind(&mut text)?;
        head::read_flags(&mut text, site)?;
        let (rows, cols, size) = head::read_size(&mut text, site.margin())?;
        let mut reader = Reader::new(text, Self::blank(kind, rows, cols), size)?;
        site.parts.iter().try_for_each(|part| part.read(&mut reader))?;
        reader.finish()
    }

    /// Its address on puzz.link.
    ///
    /// An address does not say in which cell of a room the room's number stands. Apart from that,
    /// [`from_address`](Self::from_address) gives this puzzle back.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("nurikabe")?, &Source::from_text("2 3\n2 - -\n- - 1")?)?;
    /// assert_eq!(puzzle.address()?, "https://puzz.link/p?nurikabe/3/2/2j1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the site lacks the kind, or has no way to write something in this puzzle.
    pub fn address(&self) -> Result<String, NoAddress> {
        let site = self.kind.address.ok_or(NoAddress::Kind { title: self.kind.title })?;
        let (cols, rows) = (self.cols - site.margin(), self.rows - site.margin());
        let mut address = format!("https://puzz.link/p?{}/{cols}/{rows}/", site.names[0]);
        for part in site.parts {
            address += &part.write(self).map_err(|what| NoAddress::Content { what })?;
        }
        // Programs that find links in a message would take a last `.` or `-` for punctuation.
        if !address.ends_with(|it: char| it.is_ascii_alphanumeric()) {
            address.push('/');
        }
        Ok(address)
    }
}

impl Kind {
    /// What it is called in an address, the usual name first. There is none if the site lacks it.
    #[doc(hidden)]
    pub fn site_names(&self) -> &'static [&'static str] {
        self.address.map_or(&[], |site| site.names)
    }
}

impl Address {
    pub(crate) const FULL_LOOP: &[(char, &str)] = &[('f', "the loop visits every cell")];
    pub(crate) const OLD_FORMAT: &[(char, &str)] = &[('d', "an old format")];

    pub(crate) const fn new(names: &'static [&'static str], parts: &'static [Codec]) -> Self {
        Self { names, parts, variants: &[], styles: "" }
    }

    pub(crate) const fn refusing(self, variants: &'static [(char, &'static str)]) -> Self {
        Self { variants, ..self }
    }

    pub(crate) const fn with_styles(self, styles: &'static str) -> Self {
        Self { styles, ..self }
    }

    /// How many rows at the top, and columns on the left, the site leaves out of the size.
    fn margin(self) -> usize {
        self.parts.iter().any(|part| matches!(part, Codec::Crossword)).into()
    }
}
