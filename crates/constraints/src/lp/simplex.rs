//! The revised dual simplex method, with steepest-edge pricing and the bound-flipping ratio test.
//!
//! Each row has a variable, its *total*, that equals its terms. Every variable has two bounds, so any
//! basis becomes dual feasible once each nonbasic variable sits at its cheaper end. Bounds can therefore
//! change and rows arrive at any time, and pivoting goes on from the last basis. Nothing here is exact:
//! a [`certificate`](super::certificate) checks its claims.
//!
//! A. Koberstein, "The dual simplex method, techniques for a fast and stable implementation", 2005.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::factor::{Factor, NOISE};

/// A bound may be missed by this much.
pub(super) const TOLERANCE: f64 = 1e-6;

/// A reduced cost may have the wrong sign by this much.
const DUAL_TOLERANCE: f64 = 1e-11;

/// A smaller entry is too unreliable to pivot on, and so is this share of another that would do.
const LEAST_PIVOT: f64 = 1e-8;
const LEAST_SHARE: f64 = 1e-3;

/// The basis is factored again after so many pivots.
const MAX_UPDATES: usize = 64;

#[derive(Clone, Copy)]
struct Variable {
    ends: (f64, f64),
    reduced_cost: f64,
    /// If it is basic: its row, and the squared length of that row of the inverse.
    row: Option<u32>,
    weight: f64,
}

/// Variables are numbered as they were added: first the columns, then the total of each row.
pub(super) struct Simplex {
    costs: Vec<f64>,
    /// The equations "total less terms is 0" without their totals, by column and by row.
    columns: Vec<Vec<(u32, f64)>>,
    rows: Vec<Vec<(u32, f64)>>,
    variables: Vec<Variable>,
    pub(super) values: Vec<f64>,
    basic: Vec<usize>,
    factor: Factor,
    /// The pivots since the basis was factored, or `None` if it must be before the next.
    updates: Option<usize>,
    /// By row, what the nonbasic variables have changed by, if the basic ones are yet to follow.
    moved: Option<Vec<f64>>,
    /// All zero between uses.
    scratch: Vec<f64>,
    /// The entries that have been looked at.
    pub(super) work: usize,
}

pub(super) enum Step {
    Pivoted,
    Optimal,
    /// A multiplier for each row, by which the equations add up to what the bounds keep above 0.
    Infeasible(Vec<f64>),
}

impl Simplex {
    /// Columns with these costs, all fixed at 0, and no rows.
    pub(super) fn new(costs: Vec<f64>) -> Self {
        let variable =
            |&reduced_cost| Variable { ends: (0.0, 0.0), reduced_cost, row: None, weight: 1.0 };
        Self {
            columns: vec![Vec::new(); costs.len()],
            rows: Vec::new(),
            variables: costs.iter().map(variable).collect(),
            values: vec![0.0; costs.len()],
            basic: Vec::new(),
            factor: Factor::default(),
            updates: None,
            moved: None,
            scratch: vec![0.0; costs.len()],
            work: costs.len(),
            costs,
        }
    }

    /// Adds a row, whose total is basic.
    pub(super) fn add_row(&mut self, terms: impl Iterator<Item = (usize, f64)>, ends: (f64, f64)) {
        let (row, terms) =
            (self.rows.len() as u32, terms.map(|it| (it.0 as u32, -it.1)).collect_vec());
        terms
            .iter()
            .for_each(|&(column, weight)| self.columns[column as usize].push((row, weight)));
        self.work += 4 * terms.len();
        self.rows.push(terms);
        self.variables.push(Variable { ends, reduced_cost: 0.0, row: Some(row), weight: 1.0 });
        self.values.push(0.0);
        self.updates = None;
    }

    /// Takes out the rows that are not marked.
    pub(super) fn retain_rows(&mut self, is_kept: &[bool]) {
        let totals = self.variables.split_off(self.costs.len());
        let values = self.values.split_off(self.costs.len());
        self.columns.iter_mut().for_each(Vec::clear);
        for (row, terms) in
            std::mem::take(&mut self.rows).into_iter().enumerate().filter(|it| is_kept[it.0])
        {
            self.add_row(terms.into_iter().map(|it| (it.0 as usize, -it.1)), totals[row].ends);
            let last = self.values.len() - 1;
            (self.variables[last], self.values[last]) = (totals[row], values[row]);
        }
        self.updates = None;
    }

    pub(super) fn set_bounds(&mut self, var: usize, ends: (f64, f64)) {
        let own = &mut self.variables[var];
        if std::mem::replace(&mut own.ends, ends) != ends && own.row.is_none() {
            self.shift(var, self.cheaper_end(var));
        }
    }

    pub(super) fn reduced_cost(&self, var: usize) -> f64 {
        self.variables[var].reduced_cost
    }

    /// Whether a row's total is basic, so that the row does not bind.
    pub(super) fn is_loose(&self, row: usize) -> bool {
        self.variables[self.costs.len() + row].row.is_some()
    }

    /// The cost of the present values. Between steps it is a lower bound.
    pub(super) fn cost(&mut self) -> f64 {
        self.work += self.costs.len();
        self.costs.iter().zip(&self.values).map(|(cost, value)| cost * value).sum()
    }

    /// A multiplier for each row, by which the equations turn the costs into the reduced costs.
    pub(super) fn duals(&self) -> Vec<f64> {
        self.variables[self.costs.len()..].iter().map(|it| it.reduced_cost).collect()
    }

    /// If a variable is basic: a multiplier for each row, by which the equations give it in terms of the
    /// nonbasic ones.
    pub(super) fn multipliers(&mut self, var: usize) -> Option<Vec<f64>> {
        let mut row = vec![0.0; self.rows.len()];
        row[self.variables[var].row? as usize] = 1.0;
        self.factor.solve_transposed(&mut row);
        self.work += self.factor.size() + row.len();
        Some(row)
    }

    /// Driebeek's penalties: the least that it costs to lower a basic variable by a unit, and to raise it.
    pub(super) fn penalties(&mut self, var: usize) -> [f64; 2] {
        let Some(multipliers) = self.multipliers(var) else { return [0.0; 2] };
        let slopes = self.slopes(&multipliers);
        [-1.0, 1.0]
            .map(|way| slopes.iter().filter_map(|&it| self.ratio(it, way)).fold(f64::MAX, f64::min))
    }

    /// One iteration: a basic variable that is outside its bounds leaves the basis.
    pub(super) fn step(&mut self) -> Step {
        if self.updates.is_none_or(|count| count >= MAX_UPDATES) {
            self.refactor();
        }
        self.follow();
        self.work += 4 * self.rows.len();
        let misses =
            self.basic.iter().map(|&var| (var, self.miss(var))).filter(|it| it.1.abs() > TOLERANCE);
        let scored =
            misses.map(|(var, miss)| (miss * miss / self.variables[var].weight, var, miss));
        let Some((_, leaving, miss)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Step::Optimal;
        };
        let multipliers = self.multipliers(leaving).expect("it is basic");
        let slopes = self.slopes(&multipliers);
        let Some((flipped, entering)) = self.ratio_test(&slopes, miss) else {
            return Step::Infeasible(multipliers.iter().map(|it| it * miss.signum()).collect());
        };
        let (end, step) =
            (self.values[leaving] + miss, self.variables[entering.0].reduced_cost / entering.1);
        for var in flipped {
            let (low, high) = self.variables[var].ends;
            self.shift(var, if self.values[var] == low { high } else { low });
        }
        self.follow();
        slopes.iter().for_each(|&(var, slope)| self.variables[var].reduced_cost -= step * slope);
        (self.variables[leaving].reduced_cost, self.variables[entering.0].reduced_cost) =
            (step, 0.0);
        self.pivot((leaving, end), entering, multipliers);
        Step::Pivoted
    }

    /// How fast a basic variable with these multipliers moves with each nonbasic one that moves it.
    fn slopes(&mut self, multipliers: &[f64]) -> Vec<(usize, f64)> {
        let (mut slopes, mut touched) = (Vec::new(), Vec::new());
        for (row, &times) in multipliers.iter().enumerate().filter(|it| it.1.abs() > NOISE) {
            slopes.push((self.costs.len() + row, -times));
            self.work += 2 * self.rows[row].len();
            for &(column, weight) in &self.rows[row] {
                let sum = &mut self.scratch[column as usize];
                touched.extend((*sum == 0.0).then_some(column as usize));
                *sum -= times * weight;
            }
        }
        slopes.extend(
            touched.into_iter().map(|column| (column, std::mem::take(&mut self.scratch[column]))),
        );
        self.work += 8 * slopes.len();
        slopes.retain(|it| it.1.abs() > NOISE && self.variables[it.0].row.is_none());
        slopes
    }

    /// What it costs to move a basic variable a unit in one direction by a nonbasic one, if that has room.
    #[inline]
    fn ratio(&self, (var, slope): (usize, f64), way: f64) -> Option<f64> {
        let (Variable { ends: (low, high), reduced_cost, .. }, rises) =
            (self.variables[var], slope * way > 0.0);
        let has_room = self.values[var] != if rises { high } else { low };
        (has_room && slope.abs() > LEAST_PIVOT)
            .then(|| (if rises { reduced_cost } else { -reduced_cost }).max(0.0) / slope.abs())
    }

    /// The cheapest variables go all the way to their other bounds, and the next enters the basis. Returns
    /// those, and that one with its slope, unless even all of them do not make up for the miss.
    fn ratio_test(&self, slopes: &[(usize, f64)], miss: f64) -> Option<(Vec<usize>, (usize, f64))> {
        // The bits of a number that is not negative sort as it does.
        let keyed = |(at, &slope)| Some(Reverse((self.ratio(slope, miss)?.abs().to_bits(), at)));
        let mut heap: BinaryHeap<Reverse<(u64, usize)>> =
            slopes.iter().enumerate().filter_map(keyed).collect();
        let (mut passed, mut left) = (Vec::new(), miss.abs());
        while left > TOLERANCE {
            let (var, slope) = slopes[heap.pop()?.0.1];
            left -= slope.abs() * (self.variables[var].ends.1 - self.variables[var].ends.0);
            passed.push((var, slope));
        }
        let greatest = passed.iter().fold(0.0, |most, it| it.1.abs().max(most));
        let last = passed.iter().rposition(|it| it.1.abs() >= LEAST_SHARE * greatest)?;
        Some((passed[..last].iter().map(|it| it.0).collect(), passed[last]))
    }

    /// Exchanges a basic variable, which goes to one of its ends, with a nonbasic one.
    fn pivot(
        &mut self,
        (leaving, end): (usize, f64),
        (entering, slope): (usize, f64),
        mut multipliers: Vec<f64>,
    ) {
        let (row, mut column) = (
            self.variables[leaving].row.expect("it is basic") as usize,
            vec![0.0; self.rows.len()],
        );
        self.add_column(entering, 1.0, &mut column);
        self.factor.solve(&mut column);
        let own_weight: f64 = multipliers.iter().map(|it| it * it).sum();
        self.factor.solve(&mut multipliers);
        self.work += self.factor.size() + 4 * column.len();

        let (pivot, change) = (-slope, (end - self.values[leaving]) / slope);
        for ((&var, &entry), overlap) in
            self.basic.iter().zip(&column).zip(multipliers).filter(|it| *it.0.1 != 0.0)
        {
            let (share, weight) = (entry / pivot, &mut self.variables[var].weight);
            *weight = (*weight - 2.0 * share * overlap + share * share * own_weight).max(1e-4);
            self.values[var] -= change * entry;
        }
        (self.values[leaving], self.variables[leaving].row) = (end, None);
        self.values[entering] += change;
        let new = &mut self.variables[entering];
        (new.row, new.weight, self.basic[row]) =
            (Some(row as u32), (own_weight / (pivot * pivot)).max(1e-4), entering);
        self.factor.replace(row, &column);
        // The pivot has been worked out twice, by row and by column.
        let is_accurate = (column[row] - pivot).abs() < TOLERANCE * pivot.abs();
        self.updates = self.updates.filter(|_| is_accurate).map(|count| count + 1);
    }

    /// Factors the basis afresh, and works out all values and reduced costs from it.
    fn refactor(&mut self) {
        let (count, rows) = (self.costs.len(), self.rows.len());
        let basic = (0..count).filter(|&it| self.variables[it].row.take().is_some()).collect_vec();
        let columns = basic.iter().map(|&it| &self.columns[it][..]).collect_vec();
        let (factor, own_rows) =
            Factor::new(&columns, (0..rows).map(|row| self.is_loose(row)).collect());
        (self.factor, self.updates, self.basic) =
            (factor, Some(0), (count..count + rows).collect());
        basic
            .into_iter()
            .zip(own_rows)
            .for_each(|(column, row)| row.into_iter().for_each(|it| self.basic[it] = column));
        self.variables[count..].iter_mut().for_each(|it| it.row = None);
        (0..).zip(&self.basic).for_each(|(row, &var)| self.variables[var].row = Some(row));

        let mut prices =
            self.basic.iter().map(|&it| self.costs.get(it).copied().unwrap_or(0.0)).collect_vec();
        self.factor.solve_transposed(&mut prices);
        let mut moved = vec![0.0; rows];
        for var in 0..count + rows {
            let reduced_cost = match self.columns.get(var) {
                _ if self.variables[var].row.is_some() => 0.0,
                Some(column) => {
                    self.costs[var]
                        - column.iter().map(|it| it.1 * prices[it.0 as usize]).sum::<f64>()
                }
                None => -prices[var - count],
            };
            self.variables[var].reduced_cost = reduced_cost;
            self.values[var] =
                if self.variables[var].row.is_some() { 0.0 } else { self.cheaper_end(var) };
            self.add_column(var, self.values[var], &mut moved);
        }
        self.moved = Some(moved);
        self.work +=
            16 * self.factor.size() + 32 * rows + 4 * self.rows.iter().map(Vec::len).sum::<usize>();
    }

    /// Where a nonbasic variable belongs. If both ends cost the same, it takes the nearer.
    fn cheaper_end(&self, var: usize) -> f64 {
        let (Variable { ends: (low, high), reduced_cost, .. }, value) =
            (self.variables[var], self.values[var]);
        let is_high = if reduced_cost.abs() > DUAL_TOLERANCE {
            reduced_cost < 0.0
        } else {
            high - value < value - low
        };
        if is_high { high } else { low }
    }

    /// How far a variable is from its bounds, with the direction that leads there.
    #[inline]
    fn miss(&self, var: usize) -> f64 {
        let ((low, high), value) = (self.variables[var].ends, self.values[var]);
        value.max(low).min(high) - value
    }

    /// Gives a nonbasic variable a value. The basic ones [`follow`](Self::follow) later.
    fn shift(&mut self, var: usize, value: f64) {
        let change = value - std::mem::replace(&mut self.values[var], value);
        if change != 0.0 && self.updates.is_some() {
            let mut moved = self.moved.take().unwrap_or_else(|| vec![0.0; self.rows.len()]);
            self.add_column(var, change, &mut moved);
            self.moved = Some(moved);
        }
    }

    fn follow(&mut self) {
        let Some(mut moved) = self.moved.take() else { return };
        self.factor.solve(&mut moved);
        self.basic.iter().zip(moved).for_each(|(&var, change)| self.values[var] -= change);
        self.work += self.factor.size() / 2 + 2 * self.rows.len();
    }

    #[inline]
    fn add_column(&self, var: usize, times: f64, dense: &mut [f64]) {
        match self.columns.get(var) {
            _ if times == 0.0 => {}
            Some(column) => {
                column.iter().for_each(|&(row, weight)| dense[row as usize] += times * weight)
            }
            None => dense[var - self.costs.len()] += times,
        }
    }
}
