//! Reads FlatZinc item by item, so that each error has its place.

mod annotations;
mod declarations;
mod names;

use flatzinc::constraints::constraint_item;
use flatzinc::parameters::declarations::par_decl_item;
use flatzinc::solve_items::solve_item;
use flatzinc::variables::declarations::var_decl_item;
use flatzinc::{ConstraintItem, Expr, OptimizationType, SolveItem, Stmt};
use gridtext::{Error, Span};
use winnow::error::ContextError;

use self::names::{NO_FLOATS, NO_SETS, Names};
use crate::program::{Call, Fault, Goal, Program};

/// The parser recurses, so brackets may nest only this deep, and an item may have only so many comments.
const MAX_DEPTH: usize = 64;

const HELP: &str = "this reads the FlatZinc that MiniZinc makes with `--solver constraints`";

#[derive(Default)]
struct Reader<'a> {
    program: Program<'a>,
    names: Names,
}

pub(crate) fn read(text: Span<'_>) -> Result<Program<'_>, Error> {
    let (mut reader, mut line, mut rest) = (Reader::default(), 1, text);
    let mut is_solved = false;
    loop {
        let start = rest.text().len() - skip_comments(rest.text()).len();
        line += rest.text()[..start].matches('\n').count();
        rest = rest.slice(start..rest.text().len());
        if rest.text().is_empty() {
            let error =
                || text.after().error("the solve item is missing", "end with `solve satisfy;`");
            return if is_solved { Ok(reader.program) } else { Err(error()) };
        }
        let first_line = rest.slice(0..rest.text().find(['\n', '\r']).unwrap_or(rest.text().len()));
        let item =
            rest.slice(0..item_length(rest.text()).map_err(|it| first_line.error(it, HELP))?);
        let taken = match parse(item)? {
            _ if is_solved => Err("an item follows the solve item".into()),
            Stmt::Comment(_) | Stmt::Predicate(_) => Ok(()),
            Stmt::Parameter(parameter) => reader.parameter(parameter),
            Stmt::Variable(variable) => reader.variable(variable, item, line),
            Stmt::Constraint(constraint) => reader.constraint(constraint, item, line),
            Stmt::SolveItem(solve) => reader.solve(solve).map(|()| is_solved = true),
        };
        taken.map_err(|fault| item.error(&fault, HELP))?;
        line += item.text().matches('\n').count();
        rest = rest.slice(item.text().len()..rest.text().len());
    }
}

fn skip_comments(mut text: &str) -> &str {
    while let Some(comment) = text.trim_start().strip_prefix('%') {
        text = comment.split_once('\n').map_or("", |it| it.1);
    }
    text.trim_start()
}

/// The bytes up to and with the semicolon that ends the first item.
fn item_length(text: &str) -> Result<usize, &'static str> {
    let (mut bytes, mut depth, mut comments) = (text.bytes().enumerate(), 0usize, 0);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b';' => return Ok(at + 1),
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b'%' => comments += bytes.find(|it| it.1 == b'\n').map_or(0, |_| 1),
            b'"' => {
                while bytes.find(|it| b"\"\\".contains(&it.1)).is_some_and(|it| it.1 == b'\\') {
                    bytes.next();
                }
            }
            _ => {}
        }
        if depth.max(comments) > MAX_DEPTH {
            return Err("this item has more than 64 nested brackets, or more than 64 comments");
        }
    }
    Err("this item does not end with a semicolon")
}

fn parse(item: Span) -> Result<Stmt, Error> {
    let (text, rest) = (item.text(), &mut item.text());
    let parsed = statement(rest).or_else(|| statement(&mut tightened(text).as_str()));
    parsed.ok_or_else(|| {
        let at = text.len() - rest.len();
        let word = rest.char_indices().find(|it| it.0 > 0 && !it.1.is_alphanumeric());
        item.slice(at..at + word.map_or(rest.len(), |it| it.0))
            .error("this is not valid FlatZinc", HELP)
    })
}

/// Leaves `text` where it stops making sense, if it does.
fn statement(text: &mut &str) -> Option<Stmt> {
    let word = text.split(|it: char| !it.is_alphanumeric() && it != '_').next()?;
    let has_variables =
        || text.split_once(']').is_some_and(|it| it.1.split_whitespace().nth(1) == Some("var"));
    match if word == "array" && has_variables() { "var" } else { word } {
        "constraint" => constraint_item::<ContextError>(text).map(Stmt::Constraint),
        "var" => var_decl_item(text).map(Stmt::Variable),
        "solve" => solve_item(text).map(Stmt::SolveItem),
        // A declaration says nothing that the call does not, and newer ones have forms that the parser lacks.
        "predicate" => Ok(Stmt::Comment(String::new())),
        _ => par_decl_item(text).map(Stmt::Parameter),
    }
    .ok()
}

/// FlatZinc allows spaces around any bracket, but the parser does not. This leaves out those that it minds.
fn tightened(text: &str) -> String {
    let (mut tight, has_comment) = (String::with_capacity(text.len()), text.contains('%'));
    let is_space = |letter: char| letter.is_whitespace() && !(has_comment && letter == '\n');
    for (at, letter) in text.char_indices() {
        let is_minded = matches!(letter, '(' | ')')
            || text[at..].starts_with("::") && tight.trim_end().ends_with(')');
        tight.truncate(if is_minded {
            tight.trim_end_matches(is_space).len()
        } else {
            tight.len()
        });
        tight.extend((!is_space(letter) || !tight.ends_with('(')).then_some(letter));
    }
    tight
}

impl<'a> Reader<'a> {
    fn constraint(
        &mut self,
        item: ConstraintItem,
        place: Span<'a>,
        line: usize,
    ) -> Result<(), Fault> {
        let args = item.exprs.into_iter().map(|it| self.names.arg(it)).collect::<Result<_, _>>()?;
        let wants_domain =
            item.annos.iter().any(|it| matches!(&*it.id, "domain" | "domain_propagation"));
        self.program.calls.push(Call { name: item.id, args, wants_domain, place, line });
        Ok(())
    }

    fn solve(&mut self, SolveItem { goal, annotations }: SolveItem) -> Result<(), Fault> {
        let objective: Option<(_, Expr)> = match goal {
            flatzinc::Goal::Satisfy => None,
            flatzinc::Goal::OptimizeBool(way, value) => Some((way, value.into())),
            flatzinc::Goal::OptimizeInt(way, value) => Some((way, value.into())),
            flatzinc::Goal::OptimizeFloat(..) => return Err(NO_FLOATS.into()),
            flatzinc::Goal::OptimizeSet(..) => return Err(NO_SETS.into()),
        };
        if let Some((way, value)) = objective {
            let goal =
                if way == OptimizationType::Minimize { Goal::Minimize } else { Goal::Maximize };
            self.program.goal = goal(self.names.arg(value)?.scalar()?);
        }
        annotations.into_iter().try_for_each(|it| self.search_annotation(it))
    }
}
