//! Work outside the engines' main loops, which must keep to the limits too.

use constraints::{Error, Limit, Limits, Model, Outcome};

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
