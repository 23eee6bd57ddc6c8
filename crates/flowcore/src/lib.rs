//! Exact network flow, with a checkable proof for every answer.
//!
//! Build a [`Network`], whose edges have [`Bounds`], and ask it a question:
//!
//! | Question | Call | Proof |
//! | --- | --- | --- |
//! | How much can go from here to there? | [`Network::max_flow`] | A minimum [`Cut`] |
//! | Can every bound be met? | [`Network::circulation`] | A [`Flow`], or an [`Overload`] |
//! | How little or how much can one edge carry? | [`Network::least_flow`], [`Network::greatest_flow`] | An [`Extremum`] |
//!
//! ```
//! use flowcore::{Feasibility, Network};
//!
//! let mut network = Network::new();
//! let (well, town) = (network.add_node(), network.add_node());
//! let pipe = network.add_edge(well, town, 2..=5);
//! network.add_edge(town, well, 3..);
//!
//! match network.least_flow(pipe)? {
//!     Feasibility::Feasible(least) => {
//!         least.verify(&network)?;
//!         assert_eq!(least.value(), 3);
//!     }
//!     Feasibility::Infeasible(overload) => panic!("{}", overload.explain(&network)),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Circulator`] changes bounds and repairs its flow instead of starting again, and [`graph`]
//! takes in a petgraph graph. A network prints as labelled text, or as [DOT](Network::dot).
//!
//! Quantities are `i64` and never wrap: an answer that does not fit is [`Error::Overflow`]. No
//! search recurses. Answers are repeatable, but which of several equally good flows you get may
//! change between releases.

mod bounds;
mod circulation;
mod circulator;
mod components;
mod cut;
mod dinic;
mod error;
mod flow;
pub mod graph;
mod levels;
mod matrix;
mod max_flow;
mod meter;
mod network;
mod render;
mod residual;
mod verify;

pub use bounds::Bounds;
pub use circulation::{Extremum, Feasibility};
pub use circulator::{Circulator, Outcome};
pub use cut::{Cut, Overload};
pub use error::Error;
pub use flow::Flow;
pub use max_flow::MaxFlow;
pub use network::{EdgeId, Network, NodeId};
pub use verify::Flaw;
