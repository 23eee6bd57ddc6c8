//! A model whose constraints know which clue or rule they stand for.

use std::collections::HashMap;

use constraints::{Constraint, Edges, Grid, Limit, Limits, Model, Stopped, Values, Var};

use crate::clue::Position;
use crate::form::Sheet;
use crate::label::{Label, Place};
use crate::puzzle::Puzzle;

/// A model with more terms than this would take gigabytes, and is given up.
const MAX_TERMS: usize = 1 << 25;

/// The limits are looked at after this many terms.
const TERMS_FOR_POLL: usize = 1 << 14;

/// What a kind states its rules in.
///
/// [`clue`](Self::clue) and [`rule`](Self::rule) each start a section, and give the model to add to.
/// What is added belongs to that clue or rule, up to the next section. It is put into words only if
/// it has to be explained.
pub struct Rules {
    model: Model,
    size: (usize, usize),
    answer: Sheet<Var>,
    /// Each section with the last constraint before it. One without a label only defines variables.
    /// They are not kept while the puzzle is just being solved.
    sections: Option<Vec<(Option<Constraint>, Option<Label>)>>,
    givens: Vec<(Var, i64)>,
    notes: Vec<(Var, Place, Note)>,
    limits: Limits,
    terms: usize,
    reached: Option<Limit>,
}

/// What a helper variable means to a player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Note {
    /// It is 1 if a cell is in the region of this clue, or if a block is all of that region.
    RegionOf(Position),
    /// It counts the shaded cells of a room.
    Shaded,
}

/// What a model is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Every clue is in force, and none will be named.
    Solving,
    Explaining,
}

/// A puzzle as a model.
pub(crate) struct Stated {
    pub(crate) model: Model,
    pub(crate) answer: Sheet<Var>,
    /// When explaining, the constraints that stand for a clue or a rule, in ascending order.
    pub(crate) labels: Vec<(Constraint, Label)>,
    /// When explaining, the values that the board shows from the start.
    pub(crate) givens: Vec<(Var, i64)>,
    /// When explaining, the helper variables that a step may speak of.
    pub(crate) notes: Vec<(Var, Place, Note)>,
}

impl Stated {
    /// What the board shows before any reasoning: the givens, what else is `known`, and what has only
    /// one value.
    pub(crate) fn start(&self, known: impl IntoIterator<Item = (Var, i64)>) -> Sheet<Option<i64>> {
        let known: HashMap<_, _> = self.givens.iter().copied().chain(known).collect();
        self.answer.map(|var| known.get(var).copied().or(self.model.domain_of(*var).single()))
    }
}

impl Rules {
    /// Starts the section of a clue: one in a cell or on a corner, or one beside a line.
    pub fn clue(&mut self, place: impl Into<Place>) -> &mut Model {
        self.section(Some(Label { rule: None, place: place.into() }))
    }

    /// Starts the section of a rule, which completes the sentence "The rule that …".
    pub fn rule(&mut self, rule: &'static str, place: impl Into<Place>) -> &mut Model {
        self.section(Some(Label { rule: Some(rule), place: place.into() }))
    }

    /// Starts a section that only gives helper variables their meaning, and so rules out no answer.
    pub fn define(&mut self) -> &mut Model {
        self.section(None)
    }

    /// The clue at a place shows what a variable holds, so no step need tell it.
    pub fn given(&mut self, at: Position, cell: Var, value: i64) {
        self.clue(at).require(cell.is(value));
        self.givens.extend(self.sections.is_some().then_some((cell, value)));
    }

    /// Lets steps speak of a helper variable, as a player would note it down.
    pub(crate) fn note(&mut self, helper: Var, place: impl Into<Place>, note: Note) {
        self.notes.extend(self.sections.is_some().then(|| (helper, place.into(), note)));
    }

    /// Makes the cells of the answer.
    pub fn cells(&mut self, domain: impl Into<Values>) -> Grid<Var> {
        self.answer.cells = self.model.grid(self.size.0, self.size.1, domain);
        self.answer.cells.clone()
    }

    /// Makes the cells of the answer, each with a domain of its own.
    pub fn cells_with<V: Into<Values>>(&mut self, domain: impl Fn(Position) -> V) -> Grid<Var> {
        self.answer.cells =
            Grid::from_fn(self.size.0, self.size.1, |row, col| self.model.var(domain((row, col))));
        self.answer.cells.clone()
    }

    /// Makes the edges of the answer, between the cells.
    pub fn edges(&mut self) -> Edges<Var> {
        let edges = self.model.edges_between(self.size.0, self.size.1, 0..=1);
        self.edges_are(edges)
    }

    /// Takes these as the edges of the answer.
    pub fn edges_are(&mut self, edges: Edges<Var>) -> Edges<Var> {
        self.answer.edges = edges.clone();
        edges
    }

    /// Whether every clue is in force, so that domains may leave out what the clues rule out. That
    /// makes a smaller model, but one that cannot say which clue was the reason.
    pub fn may_rely_on_clues(&self) -> bool {
        self.sections.is_none()
    }

    /// Counts about how many terms are to be added, and says whether the work is to stop. A model that
    /// can be far larger than its board asks this as it goes, and may then return unfinished.
    pub fn must_stop(&mut self, terms: usize) -> bool {
        let polls = self.terms / TERMS_FOR_POLL;
        self.terms = self.terms.saturating_add(terms);
        if self.reached.is_none() && self.terms / TERMS_FOR_POLL > polls {
            self.reached =
                self.limits.reached().or((self.terms > MAX_TERMS).then_some(Limit::Memory));
        }
        self.reached.is_some()
    }

    #[inline]
    fn section(&mut self, label: Option<Label>) -> &mut Model {
        if let Some(sections) = &mut self.sections {
            sections.push((self.model.constraints().next_back(), label));
        }
        &mut self.model
    }
}

impl Puzzle {
    pub(crate) fn state(&self, purpose: Purpose, limits: &Limits) -> Result<Stated, Stopped> {
        let sections = (purpose == Purpose::Explaining).then(Vec::new);
        let (model, answer, givens, notes) = Default::default();
        let (size, limits) = ((self.rows, self.cols), limits.clone());
        let mut rules =
            Rules { model, size, answer, sections, givens, notes, limits, terms: 0, reached: None };
        (self.kind.model)(self, &mut rules);
        let Rules { model, answer, sections, givens, notes, reached, .. } = rules;
        reached.map_or(Ok(()), Err)?;
        let labelled = |sections: Vec<(Option<Constraint>, Option<Label>)>| {
            let label_of = |constraint| {
                let after = sections.partition_point(|section| section.0 < Some(constraint));
                Some((constraint, sections[after.checked_sub(1)?].1?))
            };
            model.constraints().filter_map(label_of).collect()
        };
        Ok(Stated {
            labels: sections.map_or_else(Vec::new, labelled),
            model,
            answer,
            givens,
            notes,
        })
    }
}
