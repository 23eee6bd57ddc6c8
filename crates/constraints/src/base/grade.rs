//! How hard a step is, and a whole path of them.

use std::fmt;

use crate::base::Step;

/// A supposition that fails within this many inferences is *short*.
pub(crate) const SHORT_CHAIN: usize = 4;

/// The hardest kind of reasoning that a puzzle needs. It prints as a word in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Each step follows directly.
    Easy,
    /// It needs a supposition that fails within four inferences, or the cases of one constraint.
    Medium,
    /// It needs a supposition that fails only after more.
    Hard,
    /// It needs a search through cases within cases.
    Expert,
}

impl Level {
    /// All four, from the easiest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The level of a [`Step::difficulty`].
    fn of(difficulty: f64) -> Self {
        match difficulty {
            ..3.0 => Self::Easy,
            ..6.0 => Self::Medium,
            ..10.0 => Self::Hard,
            _ => Self::Expert,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert"][*self as usize])
    }
}

/// What an argument takes, in the order in which arguments are preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    Direct {
        constraints: usize,
    },
    /// A short supposition that one constraint refutes.
    Alone {
        inferences: usize,
    },
    /// Trying every way to keep one constraint.
    Cases,
    /// Any other short supposition. Three constraints stand for any greater number.
    Short {
        constraints: usize,
        inferences: usize,
    },
    Long {
        inferences: usize,
    },
    Search,
}

impl Effort {
    pub(crate) fn of_supposition(constraints: usize, inferences: usize) -> Self {
        match inferences {
            ..=SHORT_CHAIN if constraints <= 1 => Self::Alone { inferences },
            ..=SHORT_CHAIN => Self::Short { constraints: constraints.min(3), inferences },
            _ => Self::Long { inferences },
        }
    }

    /// The most inferences that a supposition can have, and be no harder than this.
    pub(crate) fn most_inferences(self) -> usize {
        match self {
            Self::Long { inferences } => inferences,
            Self::Search => usize::MAX,
            _ => SHORT_CHAIN,
        }
    }

    pub(crate) fn difficulty(self) -> f64 {
        match self {
            Self::Direct { constraints: ..=1 } => 1.0,
            Self::Direct { .. } => 1.5,
            Self::Alone { .. } | Self::Cases => 3.0,
            Self::Short { constraints: 2, .. } => 3.25,
            Self::Short { .. } => 3.5,
            Self::Long { inferences } => in_hundredths(
                (6.0 + (inferences as f64 / SHORT_CHAIN as f64).log2() / 2.0).min(8.5),
            ),
            Self::Search => 10.0,
        }
    }
}

/// How hard a puzzle is, judged by the steps that solve it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The difficulty of the hardest step, plus 0.05 for each doubling of the work beyond it, plus 1 if
    /// any step [`is_global`](Step::is_global). The work of a step is 2 to the power of its difficulty.
    /// Without steps the grade is 0.
    pub number: f64,
    /// The level of the hardest step.
    pub level: Level,
    /// The place of the first step that is as hard as any, if there are steps.
    pub hardest: Option<usize>,
}

impl Grade {
    /// The grade of a whole path, such as [`Model::steps`](crate::Model::steps) gives.
    ///
    /// ```
    /// use constraints::{Grade, Level, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(1..=9));
    /// model.sum([x, y], 18);
    /// let steps: Result<Vec<_>, _> = model.steps([x, y], &Limits::none())?.into_result()?.collect();
    /// assert_eq!(Grade::of(&steps?).level, Level::Easy);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of(steps: &[Step]) -> Self {
        let most = steps.iter().map(|step| step.difficulty).fold(0.0, f64::max);
        let work: f64 = steps.iter().map(|step| (step.difficulty - most).exp2()).sum();
        let global = f64::from(steps.iter().any(|step| step.is_global));
        Self {
            number: in_hundredths(most + work.max(1.0).log2() / 20.0 + global),
            level: Level::of(most),
            hardest: steps.iter().position(|step| step.difficulty == most),
        }
    }
}

fn in_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
