//! Leaving out the clues that a puzzle does not need.

use std::collections::BTreeMap;

use constraints::{Constraint, Grid, Level, Limits, Outcome, Stopped, Symmetry, Uniqueness};

use crate::clue::{Clue, Mark};
use crate::kind::Part;
use crate::label::Place;
use crate::puzzle::Puzzle;
use crate::rules::{Purpose, Stated};
use crate::solve::WELL_FORMED;

impl Puzzle {
    /// Clues on the board go first, and then views from its sides. Sums and runs there always stay.
    pub(super) fn thin(
        &mut self,
        symmetry: Symmetry,
        (ceiling, seed): (Level, u64),
        limits: &Limits,
    ) -> Result<(), Stopped> {
        let on_board = Grid::from_fn(self.clues.rows(), self.clues.cols(), |row, col| {
            let place = if self.kind.has_corner_clues() { Place::Corner } else { Place::Cell };
            self.clues[(row, col)].map(|_| place((row, col)))
        });
        self.thin_among(symmetry.orbits(&on_board), (ceiling, seed), limits)?;
        if self.kind.layout.contains(&Part::Views) {
            let views = self.lines_from_sides(&on_board).map(|line| vec![line.0]).collect();
            self.thin_among(views, (ceiling, seed), limits)?;
        }
        Ok(())
    }

    fn thin_among(
        &mut self,
        groups: Vec<Vec<Place>>,
        (ceiling, seed): (Level, u64),
        limits: &Limits,
    ) -> Result<(), Stopped> {
        let Stated { model, answer, labels, .. } = self.state(Purpose::Explaining, limits)?;
        let mut clues = BTreeMap::<Place, Vec<Constraint>>::new();
        for (constraint, label) in labels.into_iter().filter(|it| it.1.rule.is_none()) {
            clues.entry(label.place).or_default().push(constraint);
        }
        let of_group = |group: &Vec<Place>| -> Vec<Constraint> {
            group.iter().filter_map(|place| clues.get(place)).flatten().copied().collect()
        };
        let thinned =
            model.thin_groups(groups.iter().map(of_group), answer.iter(), ceiling, seed, limits);
        let kept = match thinned.expect(WELL_FORMED) {
            Outcome::Solved(Uniqueness::Unique(kept)) => kept,
            Outcome::Stopped(stopped) => return Err(stopped),
            _ => unreachable!("the puzzle has one solution"),
        };
        let is_dropped =
            |group: &&Vec<Place>| of_group(group).iter().any(|it| kept.binary_search(it).is_err());
        groups.iter().filter(is_dropped).flatten().for_each(|&place| self.erase(place));
        Ok(())
    }

    /// A wall is part of the board, and loses only its number.
    fn erase(&mut self, place: Place) {
        match place {
            Place::Cell(at) | Place::Corner(at) => {
                self.clues[at] = self.mark(at).filter(|&mark| mark == Mark::Wall).map(Clue::of);
            }
            Place::Side(side, line) => self.sides[side as usize][line].clear(),
            _ => {}
        }
    }
}
