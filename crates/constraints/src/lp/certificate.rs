//! Farkas certificates in integers, which turn a claim of the simplex method into an exact argument.
//!
//! A row's total less its terms is 0, and so is any combination of such differences, whatever the
//! multipliers. Rounding them to integers thus leaves a true equation. If the present bounds keep
//! its side above 0, those bounds contradict each other. If they nearly do, no column can move far.
//!
//! A. Neumaier and O. Shcherbina, "Safe bounds in linear and mixed-integer linear programming",
//! 2004.

use super::program::{Bounds, Premise, Program, Row};
use crate::base::Span;

/// The greatest multiplier. With rows within 2<sup>52</sup>, an `i128` holds 2<sup>33</sup> rows.
const PRECISION: f64 = (1u64 << 40) as f64;

/// An equation whose one side is 0.
pub(super) struct Certificate {
    /// The least that the other side can be.
    least: i128,
    /// The bounds that this rests on, each with how much it adds over the loosest.
    premises: Vec<(i128, Premise)>,
    /// The weight of each column.
    weights: Vec<i128>,
    /// The multiplier of the objective.
    unit: i128,
}

/// Bounds that follow from others.
pub(crate) struct Tightening {
    /// Each new bound, with its value.
    pub(crate) bounds: Vec<(Premise, i64)>,
    pub(crate) premises: Vec<Premise>,
}

impl Certificate {
    /// Combines rows by their multipliers, and subtracts the objective if one is given.
    pub(super) fn new(
        program: &Program,
        rows: &[(usize, f64)],
        objective: Option<&Row>,
        bounds: &Bounds,
    ) -> Self {
        let one = f64::from(objective.is_some());
        let scale = PRECISION / rows.iter().map(|row| row.1.abs()).fold(one, f64::max);
        let whole = |times: f64| (scale * times).round().clamp(-PRECISION, PRECISION) as i64;
        let mut weights = vec![0; program.columns.len()];
        let mut this =
            Self { least: 0, premises: Vec::new(), weights: Vec::new(), unit: whole(one).into() };
        let rows = rows.iter().map(|&(index, times)| {
            (&program.rows[index], whole(times), program.rows[index].target)
        });
        let objective = objective.map(|row| (row, -whole(one), (row.target.0, bounds.cutoff)));
        for (row, multiplier, now) in rows.chain(objective).filter(|row| row.1 != 0) {
            this.add(multiplier.into(), now, row.target, Premise::Cutoff);
            for &(column, weight) in &row.terms {
                weights[column] -= i128::from(multiplier) * i128::from(weight);
            }
        }
        for (column, &weight) in weights.iter().enumerate().filter(|it| *it.1 != 0) {
            let premise = if weight > 0 { Premise::Lower(column) } else { Premise::Upper(column) };
            this.add(weight, bounds.columns[column], program.columns[column], premise);
        }
        Self { weights, ..this }
    }

    /// Bounds that contradict each other, if this shows any.
    pub(super) fn contradiction(&mut self) -> Option<Vec<Premise>> {
        (self.least > 0).then(|| self.needed(self.least - 1))
    }

    /// How far, at most, the objective can be below its cutoff.
    pub(super) fn room(&self) -> Option<i64> {
        self.least.min(0).checked_div(-self.unit)?.try_into().ok()
    }

    /// Reduced cost fixing, where there is no contradiction: the bounds beyond which there would be one.
    pub(super) fn tightening(&mut self, bounds: &Bounds) -> Option<Tightening> {
        let (mut new, mut spare) = (Vec::new(), i128::MAX);
        for (column, (&weight, &(low, high))) in
            self.weights.iter().zip(&bounds.columns).enumerate()
        {
            if low < high && weight.abs() * i128::from(high - low) > -self.least {
                let reach = -self.least / weight.abs();
                spare = spare.min((reach + 1) * weight.abs() + self.least - 1);
                new.push(match weight > 0 {
                    true => (Premise::Upper(column), low + reach as i64),
                    false => (Premise::Lower(column), high - reach as i64),
                });
            }
        }
        (!new.is_empty()).then(|| Tightening { bounds: new, premises: self.needed(spare) })
    }

    /// The premises, without the weakest, for as long as those add no more than can be spared.
    fn needed(&mut self, mut spare: i128) -> Vec<Premise> {
        self.premises.sort_unstable();
        let needed = self.premises.iter().skip_while(|(share, _)| {
            spare -= share;
            spare >= 0
        });
        needed.map(|&(_, premise)| premise).collect()
    }

    fn add(&mut self, weight: i128, now: Span, loosest: Span, premise: Premise) {
        let (now, loosest) = if weight > 0 { (now.0, loosest.0) } else { (now.1, loosest.1) };
        self.least += weight * i128::from(now);
        if now != loosest {
            self.premises.push((weight * i128::from(now - loosest), premise));
        }
    }
}
