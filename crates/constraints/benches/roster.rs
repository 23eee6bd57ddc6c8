//! The cheapest roster for four weeks, with a rule of rest that rules out flow.
//!
//! It prints `PEOPLE SEED COST SECONDS` for each, which `peers/roster.py` reads. That script states
//! the same model, and draws the same numbers.

use std::error::Error;
use std::time::Instant;

use constraints::{Limits, Model};
use itertools::{Itertools, iproduct};

const DAYS: usize = 28;

fn cheapest(people: usize, seed: i64) -> Result<i64, Box<dyn Error>> {
    // The generator of Park and Miller.
    let mut state = seed;
    let mut draw = |below: i64| {
        state = state * 48_271 % 2_147_483_647;
        state % below
    };
    let mut model = Model::new();
    let works = model.grid(people, DAYS, 0..=1);
    model.col_sums(&works, (0..DAYS).map(|_| people as i64 * (45 + draw(25)) / 100))?;
    model.row_sums(&works, vec![14..=18; people])?;
    for person in 0..people {
        for monday in (0..DAYS).step_by(7) {
            model.sum(works.block(person..=person, monday..monday + 7), 3..=5);
        }
        for day in 0..DAYS - 4 {
            model.sum(works.block(person..=person, day..day + 5), ..=4);
        }
    }
    let costs = works.iter().map(|shift| (10 + draw(20)) * shift).collect_vec();
    Ok(model.minimize(costs, &Limits::none())?.into_result()?.objective())
}

fn main() -> Result<(), Box<dyn Error>> {
    for (people, seed) in iproduct!([10, 20, 50, 100], 1..=5) {
        let start = Instant::now();
        let cost = cheapest(people, seed)?;
        println!("{people} {seed} {cost} {}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
