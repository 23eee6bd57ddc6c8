//! `puzzles kinds`.

use cli::{Failure, Status, print};
use constraints::Limits;
use itertools::Itertools;
use puzzles::{KINDS, Kind};
use serde_json::json;

use crate::args::Kinds;

pub fn run(&Kinds { kind, json }: &Kinds) -> Result<Status, Failure> {
    let chosen = KINDS.iter().filter(|&&it| kind.is_none_or(|kind| kind == it));
    let mut texts = chosen.map(|it| match (json, kind) {
        (true, _) => object(it),
        (false, Some(_)) => page(it),
        (false, None) => {
            let (made, names) =
                (if it.can_be_made() { "generated" } else { "" }, it.site_names().join(" "));
            format!("{:15}{:15}{made:11}{names}", it.name, it.title).trim_end().into()
        }
    });
    texts.try_for_each(print).map(|()| Status::Answered)
}

fn object(kind: &'static Kind) -> String {
    let object = json!({
        "kind": kind.name,
        "title": kind.title,
        "rules": kind.rules,
        "layout": kind.layout_in_words(),
        "answer": kind.answer_in_words(),
        "site_names": kind.site_names(),
        "generated": kind.can_be_made(),
        "symmetric": kind.can_be_symmetric(),
        "sample": kind.sample().to_string(),
    });
    object.to_string()
}

fn page(kind: &'static Kind) -> String {
    let (sample, Kind { title, rules, .. }) = (kind.sample(), kind);
    let verdict = sample.solve(&Limits::none());
    let answer = verdict.solution().expect("a sample has a solution");
    let layout = kind.layout_in_words().iter().map(|part| format!("\n- {part}")).join("");
    let mut parts = vec![
        format!("{title}\n{}", rules.replace(". ", ".\n")),
        format!("A file has, with spaces between cells:{layout}"),
        sample.to_string(),
        format!("An answer has for each cell {}.", kind.answer_in_words()),
        answer.to_string(),
        sample.drawing(Some(answer)),
    ];
    parts.extend(sample.address());
    parts.join("\n\n")
}
