//! The questions, each written once in terms of queries that any engine answers.

mod count;
mod deletion;
mod explain;
mod model;
mod optimize;
mod possible;
mod session;
mod solutions;
mod thin;

pub use self::session::Session;
