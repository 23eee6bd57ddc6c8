//! The questions, each written once in terms of queries that any engine answers.

mod count;
mod deletion;
mod explain;
mod model;
mod optimize;
mod possible;
mod random;
mod session;
mod solutions;
mod steps;
mod thin;

pub use self::session::Session;
pub use self::steps::Steps;
