//! The cheapest flow that meets every bound and supply.

use crate::cost::Optimizer;
use crate::meter::Meter;
use crate::{Algorithm, Error, MinCost, Network};

impl Network {
    /// Finds the cheapest flow that meets every bound and supply. Without supplies, that is a
    /// minimum-cost circulation.
    ///
    /// ```
    /// let mut network = flowcore::Network::new();
    /// let (mill, shop) = (network.add_node(), network.add_node());
    /// network.set_supply(mill, 10);
    /// network.set_supply(shop, -10);
    /// let (barge, lorry) = (network.add_edge(mill, shop, ..=6), network.add_edge(mill, shop, ..));
    /// network.set_cost(barge, 2);
    /// network.set_cost(lorry, 5);
    ///
    /// let best = network.min_cost_flow()?.optimal().expect("lorries carry any amount");
    /// assert_eq!((best[barge], best[lorry], best.cost()), (6, 4, 32));
    /// assert_eq!(best.potential(shop) - best.potential(mill), 5);
    /// # Ok::<(), flowcore::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBounds`], [`Error::CostOverflow`], or [`Error::Overflow`] if the flow found
    /// puts more than `i64::MAX` on an unlimited edge.
    ///
    /// # Cost
    ///
    /// That of the chosen [`Algorithm`], and `O(n + m)` memory.
    pub fn min_cost_flow(&self) -> Result<MinCost, Error> {
        Meter::unlimited(|meter| {
            Optimizer::default().min_cost(self, Algorithm::Automatic, &mut None, meter)
        })
    }
}
