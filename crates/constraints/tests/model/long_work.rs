//! Work outside the engines' main loops, which must keep to the limits too.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use constraints::{Broken, Error, Limit, Limits, Model, Outcome, Rule, Values};

#[track_caller]
fn limit<T>(outcome: Result<Outcome<T>, Error>) -> Limit {
    let Ok(Outcome::Stopped(stopped)) = outcome else { panic!("not stopped") };
    stopped.limit()
}

#[test]
fn writing_out_all_different_counts_as_memory() {
    let mut model = Model::new();
    let cells = model.grid(1, 2, 0..30_000);
    model.all_different(&cells);
    // Nothing is left to count, so all the memory goes to writing it out.
    model.sum(&cells, -1);
    model.sum(&cells, -1);
    assert_eq!(limit(model.count(&Limits::none().with_memory(1 << 20))), Limit::Memory);
    crate::conflict(model.count(&Limits::none()));
}

#[test]
fn cancel_is_seen_while_a_rule_is_explained() {
    /// Fails on the first whole filling, and cancels.
    struct Cancels(Arc<AtomicBool>);
    impl Rule for Cancels {
        fn prune(&self, cells: &mut [Values]) -> Result<(), Broken> {
            let is_whole = cells.iter().all(|cell| cell.single().is_some());
            assert!(!self.0.swap(is_whole, Ordering::Relaxed), "run again after the cancel");
            if is_whole { Err(Broken) } else { Ok(()) }
        }
    }
    let (mut model, flag) = (Model::new(), Arc::new(AtomicBool::new(false)));
    let cells = model.grid(1, 20, 0..=1);
    model.rule(&cells, Cancels(flag.clone()));
    assert_eq!(limit(model.solve(&Limits::none().with_cancel(flag))), Limit::Cancel);
}

#[test]
fn a_stop_in_an_explanation_loses_no_solution() {
    /// The cells spell this number in binary, which shows only when all have a value.
    struct Spells(i64);
    impl Rule for Spells {
        fn prune(&self, cells: &mut [Values]) -> Result<(), Broken> {
            let number = cells.iter().try_fold(0, |number, cell| Some(2 * number + cell.single()?));
            if number.is_some_and(|number| number != self.0) { Err(Broken) } else { Ok(()) }
        }
    }
    let mut model = Model::new();
    let cells = model.grid(1, 5, 0..=1);
    model.rule(&cells, Spells(0b01010));
    for steps in (0..6000).step_by(37) {
        let mut session = model.session([]).unwrap();
        let brief = session.solve(&Limits::none().with_steps(steps));
        assert!(!matches!(brief, Ok(Outcome::Infeasible(_))));
        let solution = crate::solved(session.solve(&Limits::none()));
        assert!(cells.iter().map(|&cell| solution[cell]).eq([0, 1, 0, 1, 0]));
    }
}
