//! The colours and the widths of lines.
//!
//! The puzzle is black and the answer blue. In grey, the answer's shading is still light enough for
//! black numbers to stand on it, and much darker than the tint of what is undecided.

const BLACK: &str = "#000";
const WHITE: &str = "#fff";
const BLUE: &str = "#1c5bb0";

/// A way to fill or to stroke. Later ones are drawn over earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pen {
    UndecidedCell,
    BlankCell,
    Shading,
    Block,
    GivenShading,
    Grid,
    FaintGrid,
    Cage,
    Rule,
    Glass,
    Bore,
    UndecidedBore,
    Mercury,
    UndecidedEdge,
    BlankEdge,
    AnswerFill,
    AnswerOutline,
    Bridge,
    AnswerLine,
    Wall,
    Border,
    Foliage,
    Disc,
    Solid,
    Stroke,
    WhiteStroke,
    Highlight,
    HighlightOutline,
    Move,
    MoveOutline,
}

/// A way to write.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Font {
    Clue,
    OnBlack,
    /// Small print, which starts at its point.
    Note,
    Answer,
    CrossedOut,
}

impl Pen {
    pub(super) fn attributes(self) -> String {
        let fill = |colour| format!(r#"fill="{colour}""#);
        let both = |inside, colour, width: f32| {
            format!(r#"fill="{inside}" stroke="{colour}" stroke-width="{width}""#)
        };
        let stroke = |colour, width| both("none", colour, width);
        let round = r#" stroke-linecap="round" stroke-linejoin="round""#;
        match self {
            Self::UndecidedCell | Self::UndecidedBore => fill("#f3e9cd"),
            Self::BlankCell => fill("#e8f0fb"),
            Self::BlankEdge => stroke("#7fa3d8", 1.6) + round,
            Self::Shading => fill("#7fa3d8"),
            Self::Block => fill("#ccc"),
            Self::GivenShading => fill("#444"),
            Self::Grid => stroke("#777", 1.0),
            Self::FaintGrid => {
                stroke("#999", 1.0) + r#" stroke-dasharray="4" stroke-dashoffset="2""#
            }
            Self::Cage => stroke(BLACK, 1.0) + r#" stroke-dasharray="2""#,
            Self::Rule => stroke(BLACK, 1.4),
            Self::Glass | Self::Solid => fill(BLACK),
            Self::Bore => fill(WHITE),
            Self::Mercury => fill("#4f82c9"),
            Self::UndecidedEdge => {
                stroke("#dfc98f", 4.0) + r#" stroke-dasharray="4" stroke-dashoffset="2""#
            }
            Self::AnswerFill => fill(BLUE),
            Self::AnswerOutline => stroke(BLUE, 2.0) + round,
            Self::Bridge => stroke(BLUE, 3.0),
            Self::AnswerLine => stroke(BLUE, 4.0) + round,
            Self::Wall => both(BLACK, "#777", 1.0),
            Self::Border => stroke(BLACK, 3.0) + r#" stroke-linecap="square""#,
            Self::Foliage => both("#bbb", BLACK, 1.6),
            Self::Disc => both(WHITE, BLACK, 1.6),
            Self::Stroke => stroke(BLACK, 2.0) + round,
            Self::WhiteStroke => stroke(WHITE, 2.0) + round,
            Self::Highlight => fill("#f43") + r#" fill-opacity=".22""#,
            Self::HighlightOutline => stroke("#d21", 2.0) + round,
            Self::Move => fill("#2c4") + r#" fill-opacity=".25""#,
            Self::MoveOutline => stroke("#182", 2.0) + round,
        }
    }
}

impl Font {
    pub(super) fn attributes(self) -> String {
        match self {
            Self::Clue => r#"font-weight="bold""#.to_owned(),
            Self::OnBlack => format!(r#"font-weight="bold" fill="{WHITE}""#),
            Self::Note => r#"font-weight="bold" text-anchor="start""#.to_owned(),
            Self::Answer => format!(r#"fill="{BLUE}""#),
            Self::CrossedOut => r##"fill="#888""##.to_owned(),
        }
    }
}
