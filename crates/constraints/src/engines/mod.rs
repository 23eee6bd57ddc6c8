//! The engines: [`flow`] and [`search`] find solutions behind one [`Backend`], [`count`] counts
//! them, and [`deduce`] finds the steps by which a person would reach one.

mod backend;
mod choice;
pub(crate) mod count;
pub(crate) mod deduce;
mod enumerate;
mod flow;
mod parts;
mod query;
mod search;

pub(crate) use self::backend::Backend;
pub use self::choice::Engine;
pub(crate) use self::choice::{engine_for, network_of};
pub(crate) use self::enumerate::Enumeration;
pub(crate) use self::query::{Assumption, Best, Objective, Phase, Request, Sense};
