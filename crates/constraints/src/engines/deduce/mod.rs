//! Reasoning as a person would: by propagation and by failed suppositions, with nothing learnt.
//!
//! A [`bench`] holds the model with a switch for each group of constraints. Tracing an inference
//! back through its explanations gives its [`grounds`]. From those a [`path`] picks the easiest
//! [`deduction`] again and again, by the methods in [`direct`], [`cases`], [`indirect`] and [`search`]. The
//! [`closure`] is only what the methods up to some level settle, which is far quicker to find, and
//! [`thinning`] drops clues by it.

mod bench;
mod cases;
mod closure;
mod deduction;
mod direct;
mod grounds;
mod indirect;
mod path;
mod search;
mod thinning;

pub(crate) use self::bench::Grouping;
pub(crate) use self::closure::left_open;
pub(crate) use self::deduction::{Claims, Deduction, Refutation};
pub(crate) use self::path::Path;
pub(crate) use self::thinning::thin_within;
