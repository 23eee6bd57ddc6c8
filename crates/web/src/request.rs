//! From a request to the function that answers it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::board::{self, Order, Text};
use crate::note::Work;
use crate::player::{Entries, Game, Point, Tool};
use crate::{Result, catalogue, lucky};

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
enum Request {
    // These take time linear in the size of the board.
    Kinds,
    Read {
        puzzle: Text,
    },
    Blank {
        kind: String,
        size: (usize, usize),
    },
    View {
        puzzle: Text,
    },
    Fit {
        puzzle: Text,
        entries: Entries,
    },
    Keep {
        puzzle: Text,
        entries: Entries,
    },
    Site {
        puzzle: Text,
        point: Point,
    },
    Write {
        puzzle: Text,
        point: Point,
        word: String,
    },
    Adjust {
        puzzle: Text,
        setting: usize,
        word: String,
    },
    Paint {
        puzzle: Text,
        points: Vec<Point>,
        #[serde(default)]
        erases: bool,
    },
    Draw {
        game: Game,
    },
    Stroke {
        game: Game,
        points: Vec<Point>,
        tool: Tool,
    },
    Type {
        game: Game,
        point: Point,
        digit: Option<i64>,
        appends: bool,
    },
    // These can take very long.
    Make {
        order: Order,
    },
    Review {
        puzzle: Text,
    },
    Start {
        puzzle: Text,
    },
    Judge {
        game: Game,
    },
    Check {
        game: Game,
    },
    Hint {
        game: Game,
    },
    Steps {
        game: Game,
    },
    Solve {
        game: Game,
    },
}

/// Answers with `{"done": …}` or `{"error": …}`. Before that, long work may `report` any number of
/// `{"progress": …}` and `{"note": …}`.
pub fn answer(request: &str, report: fn(&str)) -> String {
    let request = serde_json::from_str(request).map_err(Into::into);
    match request.and_then(|request| dispatch(request, &Work::new(report))) {
        Ok(done) => json!({"done": done}),
        Err(error) => json!({"error": error.to_string()}),
    }
    .to_string()
}

fn dispatch(request: Request, work: &Work) -> Result<Value> {
    match request {
        Request::Kinds => done(Vec::from_iter(catalogue::kinds().chain([lucky::kind()]))),
        Request::Read { puzzle } => done(board::read(&puzzle)?),
        Request::Blank { kind, size } => done(board::blank(&kind, size)?),
        Request::View { puzzle } => done(puzzle.open()?.view()),
        Request::Fit { puzzle, entries } => done(puzzle.open()?.pad().fit(&entries)?),
        Request::Keep { puzzle, entries } => done(puzzle.open()?.pad().kept(&entries)),
        Request::Site { puzzle, point } => done(puzzle.open()?.site(point)),
        Request::Write { puzzle, point, word } => done(puzzle.open()?.write(point, word.trim())?),
        Request::Adjust { puzzle, setting, word } => done(puzzle.open()?.adjust(setting, &word)?),
        Request::Paint { puzzle, points, erases } => done(puzzle.open()?.paint(&points, erases)?),
        Request::Draw { game } => done(game.picture()?),
        Request::Stroke { game, points, tool } => done(game.after_stroke(&points, tool)?),
        Request::Type { game, point, digit, appends } => {
            done(game.after_key(point, digit, appends)?)
        }
        Request::Make { order } => done(board::make(&order, work)?),
        Request::Review { puzzle } => done(puzzle.open()?.review(work)?),
        Request::Start { puzzle } => done(Game::start(puzzle, work)?),
        Request::Judge { game } => done(game.puzzle.open()?.judge(&game, work)?),
        Request::Check { game } => done(game.puzzle.open()?.check(&game, work)?),
        Request::Hint { game } => done(game.puzzle.open()?.hint(&game, work)?),
        Request::Steps { game } => done(game.puzzle.open()?.steps(work)?),
        Request::Solve { game } => done(game.puzzle.open()?.solve(work)?),
    }
}

fn done(answer: impl Serialize) -> Result<Value> {
    Ok(serde_json::to_value(answer)?)
}
