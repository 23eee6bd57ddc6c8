//! The two widths of number that the network simplex works in, and which one a network needs.

use std::fmt::Debug;
use std::ops::Neg;

use crate::network::check_span;
use crate::route::Number;
use crate::{Error, Network};

/// An amount or a potential.
pub(super) trait Signed: Number + Neg<Output = Self> + From<i64> + Into<i128> {
    /// The cost of an arc.
    type Cost: Copy + Debug + Default + Neg<Output = Self::Cost> + Into<Self>;

    /// The room on an unlimited edge. Whatever it carries, more than half of this is left.
    const UNLIMITED: Self;
    const HALF_UNLIMITED: Self;

    /// Converts a cost that [`Extent`] found to fit.
    fn cost(cost: i64) -> Self::Cost;

    /// Converts a number that [`Extent`] found to fit.
    fn narrowed(number: i128) -> Self;
}

impl Signed for i64 {
    type Cost = i32;
    const UNLIMITED: Self = 1 << 62;
    const HALF_UNLIMITED: Self = 1 << 61;

    #[inline]
    fn cost(cost: i64) -> i32 {
        cost as i32
    }

    fn narrowed(number: i128) -> Self {
        number as Self
    }
}

impl Signed for i128 {
    type Cost = i128;
    const UNLIMITED: Self = 1 << 120;
    const HALF_UNLIMITED: Self = 1 << 119;

    #[inline]
    fn cost(cost: i64) -> i128 {
        cost.into()
    }

    fn narrowed(number: i128) -> Self {
        number
    }
}

/// How large a network's numbers get.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The greatest magnitude of a cost.
    pub(super) dearest: u64,
    /// More than any path costs.
    pub(super) penalty: i128,
    /// No edge of a basic flow, or of one from cost scaling, carries more.
    volume: u128,
}

impl Extent {
    pub(super) fn of(network: &Network) -> Result<Self, Error> {
        let supplies = network.nonzero_supplies().map(|(_, supply)| supply.unsigned_abs());
        // Cost scaling may put up to 32 bits on any edge, even an unlimited one.
        let mut volume =
            supplies.map(u128::from).sum::<u128>() + ((network.edge_count() as u128) << 32);
        let mut dearest = 0;
        for (edge, _, (lower, upper)) in network.rows() {
            check_span(edge, (lower, upper))?;
            volume += u128::from(lower.unsigned_abs()) + u128::from(upper.unsigned_abs());
            dearest = network.cost(edge).unsigned_abs().max(dearest);
        }
        // The stand-in for no limit is no amount.
        volume -= network.unlimited_edges().count() as u128 * i64::MAX as u128;
        let penalty = i128::from(dearest) * network.node_count() as i128 + 1;
        Ok(Self { dearest, penalty, volume })
    }

    /// Whether `i64` will do, with room for the sum of a few potentials or amounts.
    pub(super) fn is_narrow(self) -> bool {
        self.dearest <= i32::MAX as u64 && self.is_modest()
    }

    /// Whether potentials and amounts stay well within `i64`.
    pub(super) fn is_modest(self) -> bool {
        self.penalty < 1 << 59 && self.volume < 1 << 59
    }
}
