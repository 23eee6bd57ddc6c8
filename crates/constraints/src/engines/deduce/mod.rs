//! Reasoning as a person would: by propagation and by failed suppositions, with nothing learnt.
//!
//! A [`bench`] holds the model with a switch for each group of constraints. Tracing an inference
//! back through its explanations gives its [`grounds`]. From those a [`path`] picks the easiest
//! [`deduction`] again and again, by the methods in [`direct`] and [`indirect`]. [`thinning`] asks only
//! whether the methods up to some level settle everything, which is far quicker.

mod bench;
mod deduction;
mod direct;
mod grounds;
mod indirect;
mod path;
mod thinning;

pub(crate) use self::bench::Grouping;
pub(crate) use self::deduction::{Claims, Deduction, Refutation};
pub(crate) use self::path::Path;
pub(crate) use self::thinning::thin_within;
