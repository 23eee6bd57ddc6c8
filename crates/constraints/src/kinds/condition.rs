//! A [`Condition`] holds.
//!
//! Each part of the formula gets a literal, as in Tseitin's encoding, but for parts that can be
//! written straight into the clause above them. So `(a & b).implies(c | d)` is one clause.
//!
//! G. Tseitin, "On the complexity of derivation in propositional calculus", 1968.

use std::ops::Range;

use itertools::Itertools;

use super::assignment::{Assignment, unknowns};
use super::compare::{equal_lit, less_lit, require_equal, require_unequal};
use super::implied::{self, Implied};
use super::kind::{DomainOf, Kind};
use super::mdd::{Compiled, Compiler};
use crate::base::{Atom, Condition, Connective, Limit, Meaning, Symbol, Values};
use crate::cp::Lowering;
use crate::sat::Lit;

const SHORT: usize = 8;

impl Kind for Condition {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.cells())
    }

    fn holds(&self, values: Assignment) -> bool {
        values.satisfies(self)
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        if let Some(lits) = short_clause(self, lowering) {
            lowering.clause(lits[..self.split().0.len()].iter().copied());
            return Ok(());
        }
        match self.split() {
            (_, Symbol { meaning: Meaning::Atom(atom), is_negated }) => {
                require_atom(atom, !is_negated, lowering);
            }
            (operands, &Symbol { meaning: Meaning::Join(connective, _), is_negated }) => {
                Parts::of(operands, lowering).require(connective, is_negated, lowering);
            }
        }
        Ok(())
    }

    fn size(&self) -> usize {
        self.split().0.len() + 1
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        Some(Box::new(!self.clone()))
    }

    fn relaxation(&self, domain_of: DomainOf) -> Vec<Implied> {
        Vec::from_iter(implied::of_condition(self, domain_of))
    }

    fn as_condition(&self) -> Option<&Condition> {
        Some(self)
    }

    fn distinct_pair(&self) -> Option<[usize; 2]> {
        let Symbol { meaning: Meaning::Atom(Atom::Equal(a, b)), is_negated: true } = self.split().1
        else {
            return None;
        };
        Some([a.unknown()?, b.unknown()?])
    }

    fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        let mut stack = Vec::new();
        for Symbol { meaning, is_negated } in self.symbols() {
            let part = match *meaning {
                Meaning::Atom(ref atom) => compiler
                    .by_trying(unknowns(atom.cells()), |it| atom.evaluate(|cell| it.of(cell)))?,
                Meaning::Join(connective, count) => {
                    compiler.join(connective, stack.split_off(stack.len() - count))?
                }
            };
            stack.push(if *is_negated { compiler.negate(part)? } else { part });
        }
        Ok(stack.pop().expect("a formula has a root"))
    }
}

/// A literal that is true just when the condition holds, whatever the guard.
pub(crate) fn condition_lit(condition: &Condition, lowering: &mut Lowering) -> Lit {
    if let (_, Symbol { meaning: Meaning::Atom(atom), is_negated }) = condition.split() {
        return atom_lit(atom, lowering).when(!is_negated);
    }
    if let Some(lits) = short_clause(condition, lowering) {
        return lowering.or(&lits[..condition.split().0.len()]);
    }
    let parts = Parts::of(condition.symbols(), lowering);
    parts.lit(&parts.stack[0], lowering)
}

#[inline]
fn atom_lit(atom: &Atom, lowering: &mut Lowering) -> Lit {
    match *atom {
        Atom::Is(cell, value) => lowering.equals(lowering.var(cell), value),
        Atom::Among(cell, ref values) => lowering.member(lowering.var(cell), values),
        Atom::Equal(a, b) => equal_lit(lowering.var(a), lowering.var(b), lowering),
        Atom::Less(a, b) => less_lit(lowering.var(a), lowering.var(b), lowering),
    }
}

fn require_atom(atom: &Atom, truth: bool, lowering: &mut Lowering) {
    let (a, b) = match *atom {
        Atom::Is(cell, _) | Atom::Among(cell, _) => (lowering.var(cell), lowering.var(cell)),
        Atom::Equal(a, b) | Atom::Less(a, b) => (lowering.var(a), lowering.var(b)),
    };
    match (atom, truth) {
        (Atom::Is(_, value), true) => lowering.restrict(a, &value.into()),
        (Atom::Is(_, value), false) => lowering.restrict(a, &Values::from(value).complement()),
        (Atom::Among(_, values), true) => lowering.restrict(a, values),
        (Atom::Among(_, values), false) => lowering.restrict(a, &values.complement()),
        (Atom::Equal(..), true) => require_equal(a, b, lowering),
        (Atom::Equal(..), false) => require_unequal(a, b, lowering),
        (Atom::Less(..), _) => {
            let is_less = less_lit(a, b, lowering);
            lowering.clause([is_less.when(truth)]);
        }
    }
}

/// The literals of a short "or" of atoms, or of the opposite of a short "and". That is by far the
/// commonest formula, and so takes no allocation. The list is filled up with false literals.
#[inline]
fn short_clause(condition: &Condition, lowering: &mut Lowering) -> Option<[Lit; SHORT]> {
    let (operands, &Symbol { ref meaning, is_negated }) = condition.split();
    let connective = if is_negated { Connective::And } else { Connective::Or };
    let is_flat = operands.iter().all(|it| matches!(it.meaning, Meaning::Atom(_)));
    (is_flat && operands.len() <= SHORT && *meaning == Meaning::Join(connective, operands.len()))
        .then_some(())?;
    let mut lits = [Lit::FALSE; SHORT];
    for (lit, operand) in lits.iter_mut().zip(operands) {
        let Meaning::Atom(atom) = &operand.meaning else { unreachable!("it is flat") };
        *lit = atom_lit(atom, lowering).when(operand.is_negated == is_negated);
    }
    Some(lits)
}

/// The formulas that wait to be joined, each an "and" or an "or" of literals.
struct Parts {
    lits: Vec<Lit>,
    stack: Vec<Part>,
}

struct Part {
    lits: Range<usize>,
    is_and: bool,
}

impl Part {
    /// Whether its literals can stand directly in an "and", or else in an "or".
    fn merges_into(&self, is_and: bool) -> bool {
        self.is_and == is_and || self.lits.len() == 1
    }
}

impl Parts {
    fn of<'a>(symbols: impl IntoIterator<Item = &'a Symbol>, lowering: &mut Lowering) -> Self {
        let mut parts = Self { lits: Vec::new(), stack: Vec::new() };
        for Symbol { meaning, is_negated } in symbols {
            match *meaning {
                Meaning::Atom(ref atom) => parts.push([atom_lit(atom, lowering)], false),
                Meaning::Join(connective, count) => parts.join(connective, count, lowering),
            }
            if *is_negated {
                parts.negate(parts.stack.len() - 1);
            }
        }
        parts
    }

    /// Requires all the parts on the stack, joined and perhaps negated.
    fn require(mut self, connective: Connective, is_negated: bool, lowering: &mut Lowering) {
        if connective == Connective::Xor {
            let lits = self.stack.iter().map(|part| self.lit(part, lowering)).collect_vec();
            let (&[a, b], rest) = lits.split_first_chunk().expect("two or more are joined");
            let rest = rest.iter().fold(Lit::FALSE, |all, &lit| lowering.xor(all, lit));
            return lowering.even([a, b, rest.when(is_negated)]);
        } else if is_negated {
            (0..self.stack.len()).for_each(|part| self.negate(part));
        }
        // In an "or", one "and" is multiplied out, and any other gets a literal.
        let is_and = (connective == Connective::And) != is_negated;
        let mut others = Vec::new();
        if !is_and {
            let kept = self.stack.iter().position(|part| !part.merges_into(false));
            let kept = kept.map_or(Part { lits: 0..0, is_and: false }, |at| self.stack.remove(at));
            others = self.merged(0, false, lowering);
            self.stack = vec![kept];
        }
        for part in &self.stack {
            let lits = &self.lits[part.lits.clone()];
            if part.is_and {
                lits.iter().for_each(|&lit| lowering.clause(others.iter().copied().chain([lit])));
            } else {
                lowering.clause(others.iter().chain(lits).copied());
            }
        }
    }

    fn join(&mut self, connective: Connective, count: usize, lowering: &mut Lowering) {
        let (first, is_and) = (self.stack.len() - count, connective == Connective::And);
        let lits = if connective == Connective::Xor {
            let lits =
                self.stack[first..].iter().map(|part| self.lit(part, lowering)).collect_vec();
            vec![lits.into_iter().fold(Lit::FALSE, |all, lit| lowering.xor(all, lit))]
        } else {
            self.merged(first, is_and, lowering)
        };
        self.lits.truncate(self.stack.get(first).map_or(self.lits.len(), |part| part.lits.start));
        self.stack.truncate(first);
        self.push(lits, is_and);
    }

    /// The literals of an "and" or an "or" of the parts from this one on.
    fn merged(&self, first: usize, is_and: bool, lowering: &mut Lowering) -> Vec<Lit> {
        /// A longer part gets a literal in any case, so that none is copied again and again.
        const MAX_MERGED: usize = 1 << 10;
        let mut lits = Vec::with_capacity(self.stack.len() - first + 2);
        for part in &self.stack[first..] {
            if part.merges_into(is_and) && part.lits.len() <= MAX_MERGED {
                lits.extend(&self.lits[part.lits.clone()]);
            } else {
                lits.push(self.lit(part, lowering));
            }
        }
        lits
    }

    fn lit(&self, part: &Part, lowering: &mut Lowering) -> Lit {
        match &self.lits[part.lits.clone()] {
            &[only] => only,
            lits if part.is_and => !lowering.or(&lits.iter().map(|&lit| !lit).collect_vec()),
            lits => lowering.or(lits),
        }
    }

    fn negate(&mut self, part: usize) {
        let Part { lits, is_and } = &mut self.stack[part];
        self.lits[lits.clone()].iter_mut().for_each(|lit| *lit = !*lit);
        *is_and ^= true;
    }

    fn push(&mut self, lits: impl IntoIterator<Item = Lit>, is_and: bool) {
        let start = self.lits.len();
        self.lits.extend(lits);
        self.stack.push(Part { lits: start..self.lits.len(), is_and });
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::base::Var;
    use crate::kinds::harness::{Draw, check};

    fn formula(draw: &mut Draw, cells: &[Var], depth: usize) -> Condition {
        let [a, b] = [(); 2].map(|()| *cells.choose(&mut draw.rng).unwrap());
        let (choice, near) = (draw.rng.random_range(0..3 + 5 * depth.min(1)), draw.value(a));
        let count = draw.rng.random_range(0..4);
        let mut part = || formula(draw, cells, depth.saturating_sub(1));
        let formula = match choice {
            0 => a.is(draw.target(near)),
            1 => a.is(b),
            2 => a.is_less_than(b),
            3 => Condition::all((0..count).map(|_| part())),
            4 => Condition::any((0..count).map(|_| part())),
            5 => part().implies(part()),
            6 => part() & part(),
            _ => part() ^ part(),
        };
        if draw.rng.random() { formula } else { !formula }
    }

    #[test]
    fn formulas_match_brute_force() {
        check(|draw| {
            let cells = [draw.cells(), vec![draw.var(0..=1)]].concat();
            Some(formula(draw, &cells, 3))
        });
    }

    /// A condition that is lowered as a literal.
    #[derive(Debug)]
    struct Literal(Condition);

    impl Kind for Literal {
        fn scope(&self) -> Vec<usize> {
            self.0.scope()
        }

        fn holds(&self, values: Assignment) -> bool {
            self.0.holds(values)
        }

        fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
            let lit = condition_lit(&self.0, lowering);
            lowering.clause([lit]);
            Ok(())
        }
    }

    #[test]
    fn literals_of_formulas_match_brute_force() {
        check(|draw| {
            let cells = draw.cells();
            Some(Literal(formula(draw, &cells, 3)))
        });
    }

    #[test]
    fn comparisons_of_wide_cells_match_brute_force() {
        check(|draw| {
            let step = *[1, 1, 70, 3000].choose(&mut draw.rng).unwrap();
            let cells =
                [0, 1].map(|low| draw.var((low..19).map(|it| it * step).collect::<Vec<_>>()));
            let [a, b] = cells;
            Some([a.is(b), a.is_not(b), a.is_less_than(b)].choose(&mut draw.rng).unwrap().clone())
        });
    }
}
