//! From a step of the model to sentences.

use constraints::{Constraint, Fact, Method, Supposition, Var};
use itertools::Itertools;

use super::phrases::{Claim, Phrases};
use super::step::{Move, Step};
use super::walk::{Spot, Walk};
use crate::check::unstated_rule;
use crate::label::{Label, Place};

/// A sentence names up to this many clues and rules, and up to this many things that were known.
const MAX_REASONS: usize = 4;
const MAX_KNOWN: usize = 4;

impl Walk<'_> {
    pub(super) fn told(&self, step: &constraints::Step) -> Step {
        let reasons = self.labels(&step.constraints).map(|it| self.puzzle.reason(it)).collect_vec();
        let phrases = Phrases::new(self.puzzle, &reasons);
        let mut words =
            format!("{}, by {}", self.say(&phrases, &step.moves), self.listed(&step.constraints));
        if (1..=MAX_KNOWN).contains(&step.known.len()) {
            words += &format!(", since {}", self.say(&phrases, &step.known));
        }
        let argument = match &step.method {
            Method::Direct => Vec::new(),
            Method::Suppositions(all) => {
                let is_used =
                    |it: &&Supposition| step.moves.iter().any(|own| own.cell == it.supposed.cell);
                self.argument(&phrases, &all.iter().filter(is_used).collect_vec())
            }
            Method::Cases => vec!["Every way to keep that has this in common.".into()],
            _ => vec!["No single supposition fails here: it takes cases within cases.".into()],
        };
        let moves =
            |facts: &[Fact]| facts.iter().map(|fact| self.as_move(&phrases, fact)).collect();
        let (moves, known) = (moves(&step.moves), moves(&step.known));
        Step {
            board: (self.puzzle.kind.form.plain(), (self.puzzle.rows, self.puzzle.cols)),
            words: sentence(&words),
            moves,
            reasons,
            known,
            argument,
            difficulty: step.difficulty,
        }
    }

    /// What a player has entered for a variable.
    pub(super) fn entry(&self, var: Var, value: i64) -> Move {
        let Spot { place, ref parts, .. } = self.spots[&var];
        let claim = Claim { place, note: None, values: value.into(), others: [].into() };
        let words = Phrases::new(self.puzzle, &[]).say(std::slice::from_ref(&claim));
        Move { words, place, values: claim.values, parts: parts.clone() }
    }

    /// The chain of the first supposition. The others fail for the same reasons.
    fn argument(&self, phrases: &Phrases, all: &[&Supposition]) -> Vec<String> {
        let Some((first, rest)) = all.split_first() else { return Vec::new() };
        let supposed = |it: &Supposition| self.say(phrases, std::slice::from_ref(&it.supposed));
        let mut lines = vec![format!("suppose that {}", supposed(first))];
        for link in &first.chain {
            let follows = self.say(phrases, &link.follows);
            lines.push(match link.constraints[..] {
                [] => format!("so {follows}"),
                _ => format!("then {follows}, by {}", self.listed(&link.constraints)),
            });
        }
        lines.push(match first.broken[..] {
            [] => "that cannot be".into(),
            _ => format!("that breaks {}", self.listed(&first.broken)),
        });
        if !rest.is_empty() {
            let others = rest.iter().take(MAX_KNOWN).map(|it| supposed(it)).join(", or if ");
            let more = if rest.len() > MAX_KNOWN { ", and so on" } else { "" };
            lines.push(format!("it fails likewise if {others}{more}"));
        }
        lines.iter().map(|line| sentence(line)).collect()
    }

    /// Clues come before rules. What needs neither follows from how the answer is made.
    fn labels(&self, constraints: &[Constraint]) -> impl Iterator<Item = Label> {
        let unstated =
            Label { rule: Some(unstated_rule(self.puzzle.kind.form.plain())), place: Place::Board };
        let labels = constraints.iter().map(|&it| self.label(it).unwrap_or(unstated));
        labels.pad_using(1, |_| unstated).sorted().dedup()
    }

    /// A rule that takes part in several places is named once.
    fn listed(&self, constraints: &[Constraint]) -> String {
        let labels = self.labels(constraints).collect_vec();
        let phrase = |alike: &[Label]| match *alike {
            [Label { rule: Some(rule), .. }, _, _, ..] => {
                format!("the rule that {rule}, in {} places", alike.len())
            }
            [first, second] => format!("{} and {}", self.puzzle.reason(first), second.place),
            _ => self.puzzle.reason(alike[0]).to_string(),
        };
        let alike = labels.chunk_by(|a, b| a.rule.is_some() && a.rule == b.rule);
        match &alike.map(phrase).collect_vec()[..] {
            all if all.len() > MAX_REASONS => {
                let (named, rest) = all.split_at(MAX_REASONS - 1);
                format!("{}; and {} more clues and rules", named.join("; "), rest.len())
            }
            [rest @ .., last] if rest.len() > 1 => format!("{}; and {last}", rest.join("; ")),
            few => few.join(" and "),
        }
    }

    fn claim(&self, Fact { cell, values, .. }: &Fact) -> Claim {
        let others = self.model().domain_of(*cell).difference(values);
        let Spot { place, note, .. } = self.spots[cell];
        Claim { place, note, values: values.clone(), others }
    }

    fn say(&self, phrases: &Phrases, facts: &[Fact]) -> String {
        phrases.say(&facts.iter().map(|fact| self.claim(fact)).collect_vec())
    }

    fn as_move(&self, phrases: &Phrases, fact: &Fact) -> Move {
        let Spot { place, ref parts, .. } = self.spots[&fact.cell];
        Move {
            words: phrases.say(&[self.claim(fact)]),
            place,
            values: fact.values.clone(),
            parts: parts.clone(),
        }
    }
}

fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
