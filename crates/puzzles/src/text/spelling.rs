//! One clue, from and to the patterns of its kind.

use std::ops::RangeInclusive;

use constraints::{Direction, with_and};
use gridtext::Error;

use super::cell::Cell;
use crate::clue::{Clue, Mark};
use crate::kind::{AREA, Spelling};
use crate::label::noun;

/// The letter of each [`Direction`].
pub(super) const COMPASS: [char; 4] = ['n', 's', 'w', 'e'];

/// A pattern without a number goes first, so that `5` can be a mark where `4` is a number.
pub(super) fn read_clue(
    cell: Cell,
    spellings: &[Spelling],
    range: &RangeInclusive<i64>,
) -> Result<Option<Clue>, Error> {
    if cell.is_empty() {
        return Ok(None);
    }
    let text = cell
        .text()
        .to_lowercase()
        .replace('×', "*")
        .replace(['÷', ':'], "/")
        .replace(['−', '–'], "-");
    let (with, without) = (
        spellings.iter().filter(|it| it.0.contains('#')),
        spellings.iter().filter(|it| !it.0.contains('#')),
    );
    let Some(clue) = without.chain(with).find_map(|&spelling| matched(&text, spelling)) else {
        return Err(cell.unexpected(&expected(spellings, range)));
    };
    if clue.number.iter().chain(&clue.second).all(|number| range.contains(number)) {
        return Ok(Some(clue));
    }
    Err(cell.error(
        "this is out of range",
        &format!("expected a number from {} to {}", range.start(), range.end()),
    ))
}

/// A clue as it is written, unless no pattern fits it.
pub(crate) fn spell(clue: Clue, spellings: &[Spelling]) -> Option<String> {
    spellings.iter().filter(|it| it.1 == clue.mark).find_map(|&(pattern, _)| {
        let (mut numbers, mut direction) =
            (clue.number.into_iter().chain(clue.second), clue.direction);
        let text = pattern.chars().map(|part| match part {
            '#' => numbers.next().map(|number| number.to_string()),
            '>' => direction.take().map(|it| COMPASS[it as usize].into()),
            _ => Some(part.into()),
        });
        text.collect::<Option<String>>().filter(|_| numbers.next().is_none() && direction.is_none())
    })
}

fn matched(mut text: &str, (pattern, mark): Spelling) -> Option<Clue> {
    let mut clue = Clue::of(mark);
    for part in pattern.chars() {
        text = match part {
            '#' => {
                let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
                let rest = unsigned.trim_start_matches(|it: char| it.is_ascii_digit());
                (rest.len() < unsigned.len()).then_some(())?;
                // A number too long for its type is out of every range.
                let number = text[..text.len() - rest.len()].parse().unwrap_or(i64::MAX);
                *if clue.number.is_none() { &mut clue.number } else { &mut clue.second } =
                    Some(number);
                rest
            }
            '>' => {
                clue.direction =
                    Some(Direction::ALL[COMPASS.iter().position(|&it| text.starts_with(it))?]);
                &text[1..]
            }
            _ => text.strip_prefix(part)?,
        };
    }
    text.is_empty().then_some(clue)
}

/// Such as "a number from 0 to 4, `x` or `-`".
fn expected(spellings: &[Spelling], range: &RangeInclusive<i64>) -> String {
    let example = |&(pattern, _): &Spelling| match pattern {
        "#" => format!("a number from {} to {}", range.start(), range.end()),
        ">" => "`n`, `s`, `e`, `w`".to_owned(),
        _ if pattern.contains(['#', '>']) => {
            format!("a clue like `{}`", pattern.replace('#', "2").replace('>', "e"))
        }
        _ => format!("`{pattern}`"),
    };
    let all = with_and(spellings.iter().map(example).chain(["`-` for none".to_owned()]));
    all.replace(" and ", " or ")
}

/// The same, with what each spelling means.
pub(super) fn explained(spellings: &[Spelling], range: &RangeInclusive<i64>) -> String {
    let example = |&(pattern, mark): &Spelling| {
        let (number, direction) =
            (pattern.contains('#').then_some(2), pattern.contains('>').then_some(Direction::Right));
        let meaning = match mark {
            _ if pattern == "#" && *range.end() >= AREA => return "a number".into(),
            _ if pattern == "#" => {
                return format!("a number from {} to {}", range.start(), range.end());
            }
            Mark::Thermometer => return "`3.1` (thermometer 3, cell 1 from its bulb)".into(),
            Mark::Dot { is_lower, is_right } => {
                let places = [
                    "in the centre",
                    "on the right side",
                    "on the lower side",
                    "on the lower right corner",
                ];
                format!("dot {}", places[2 * usize::from(is_lower) + usize::from(is_right)])
            }
            _ => noun(&Clue { number, direction, ..Clue::of(mark) }),
        };
        format!("`{}` ({meaning})", pattern.replace('#', "2").replace('>', "e"))
    };
    let has_arrows = spellings.iter().any(|it| it.0.contains('>'));
    let arrows = if has_arrows {
        ". In place of `e`, write `w` for left, `n` for up or `s` for down"
    } else {
        ""
    };
    format!(
        "{} or `-` for none{arrows}",
        spellings.iter().map(example).collect::<Vec<_>>().join(", ")
    )
}
