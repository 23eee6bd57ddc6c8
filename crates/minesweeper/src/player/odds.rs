//! The exact chances of the unknown cells, from `constraints`.

use constraints::{Chances, Model, Var};

use super::{Knowledge, Spot};
use crate::{Limits, Outcome, Stopped};

/// Chances whose ratio is within this of 1 differ only by rounding.
const TIE: f64 = 1e-10;

pub(crate) struct Odds {
    pub(super) model: Model,
    /// The cells that were unknown, in order, each with its variable and its chance of a mine.
    cells: Vec<(Spot, Var, f64)>,
    /// For each spot among those, its place.
    places: Vec<u32>,
    /// The number of placements, as a power of 2.
    pub(super) bits: f64,
}

impl Odds {
    /// `None` if no placement fits.
    pub(crate) fn new(knowledge: &Knowledge, limits: &Limits) -> Result<Option<Self>, Stopped> {
        let (mut model, mut places) = (Model::new(), vec![u32::MAX; knowledge.len()]);
        let cell = |(spot, place)| {
            places[spot] = place;
            (spot, model.var(0..=1), 0.0)
        };
        let mut cells: Vec<(Spot, _, _)> = knowledge.unknowns().zip(0..).map(cell).collect();
        for digit in knowledge.digits() {
            let beside =
                knowledge.unknowns_beside(digit).map(|spot| cells[places[spot] as usize].1);
            model.sum(beside, knowledge.need(digit));
        }
        if let Some(left) = knowledge.mines_left() {
            model.sum(cells.iter().map(|cell| cell.1), left);
        }
        Ok(Outcome::of(model.chances(limits)).unless_stopped()?.map(|chances| {
            cells.iter_mut().for_each(|cell| cell.2 = chances.of(cell.1, 1));
            Self { model, cells, places, bits: chances.log2_count() }
        }))
    }

    pub(super) fn of(&self, spot: Spot) -> f64 {
        self.cells[self.places[spot] as usize].2
    }

    pub(super) fn var(&self, spot: Spot) -> Var {
        self.cells[self.places[spot] as usize].1
    }

    /// The cells with their chances.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Spot, f64)> + Clone {
        self.cells.iter().map(|&(spot, _, chance)| (spot, chance))
    }

    /// Tells the knowledge of every cell that is certain.
    pub(crate) fn settle(&self, knowledge: &mut Knowledge) {
        for (spot, chance) in self.cells().filter(|&(_, chance)| chance == 0.0 || chance == 1.0) {
            knowledge.decide(spot, chance == 1.0);
        }
    }

    /// Of the least risky cells, the first of those whose digit would speak of the fewest others.
    pub(super) fn safest(&self, knowledge: &Knowledge) -> Option<Spot> {
        let least =
            self.cells().map(|cell| cell.1).filter(|&it| it < 1.0).min_by(f64::total_cmp)?;
        let safest = self.cells().filter(|cell| cell.1 < 1.0 && cell.1 <= least * (1.0 + TIE));
        safest.map(|cell| cell.0).min_by_key(|&spot| knowledge.unknowns_beside(spot).len())
    }

    /// The chances if two sets of cells each hold so many mines, and the chance that they do.
    pub(super) fn supposing(
        &self,
        facts: [(&[Spot], usize); 2],
        limits: &Limits,
    ) -> Result<Option<(Chances, f64)>, Stopped> {
        let mut model = self.model.clone();
        for (spots, mines) in facts {
            model.sum(spots.iter().map(|&spot| self.var(spot)), mines as i64);
        }
        let chances = Outcome::of(model.chances(limits)).unless_stopped()?;
        Ok(chances.map(|chances| {
            let share = (chances.log2_count() - self.bits).exp2();
            (chances, share)
        }))
    }
}
