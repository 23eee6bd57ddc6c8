//! Solves one program again and again as its bounds change, by row generation.
//!
//! A row joins the simplex only once the fractional solution breaks it, which many never do.
//! Infeasibility is reported only with a certificate, and cuts are derived in integers, so rounding
//! errors can cost time, but never an answer.

use itertools::Itertools;

use super::certificate::{Certificate, Tightening};
use super::cuts::{Point, separate};
use super::program::{Bounds, Premise, Program};
use super::simplex::{Simplex, Step, TOLERANCE};
use crate::base::{Budget, Limit, Span};

/// Costs are perturbed so that pivots do not tie. That moves the optimum by at most this much.
const PERTURBATION: f64 = 0.01;

/// The cost is compared with the cutoff after every so many pivots.
const PIVOTS_FOR_LOOK: usize = 4;

/// One round of cuts reads this many rows of the tableau at most.
const MAX_TABLEAU_ROWS: usize = 64;

pub(crate) struct LinearSolver {
    program: Program,
    /// How many rows of the program are its own. The rest are cuts.
    own_rows: usize,
    simplex: Simplex,
    /// The rows in the simplex, each with the factor that brings its greatest weight to 1.
    joined: Vec<(usize, f64)>,
    /// The others.
    waiting: Vec<usize>,
}

pub(crate) enum Verdict {
    /// It is solved, and the cutoff may tighten some bounds.
    Optimal(Option<Tightening>),
    /// No solution keeps these bounds.
    Infeasible(Vec<Premise>),
    /// The steps ran out, or rounding errors spoilt a proof.
    Unknown,
}

impl LinearSolver {
    pub(crate) fn new(program: Program) -> Self {
        const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
        let whole = if program.objective.is_some() {
            PERTURBATION / program.columns.len() as f64
        } else {
            1.0
        };
        let perturbation = |(column, (low, high)): (usize, &Span)| {
            let share = 0.5 + 0.5 * (column as f64 * column as f64 * GOLDEN_RATIO).fract();
            share * whole / (high - low) as f64
        };
        let mut costs = program.columns.iter().enumerate().map(perturbation).collect_vec();
        for &(column, weight) in program.objective.iter().flat_map(|objective| &objective.terms) {
            costs[column] += weight as f64;
        }
        let (own_rows, simplex) = (program.rows.len(), Simplex::new(costs));
        Self { program, own_rows, simplex, joined: Vec::new(), waiting: (0..own_rows).collect() }
    }

    pub(crate) fn program(&self) -> &Program {
        &self.program
    }

    /// Goes on from the last basis, until the budget's steps reach `until`. If `lower_bound` is
    /// given, it is raised whenever the objective is proved to be more.
    pub(crate) fn solve(
        &mut self,
        bounds: &Bounds,
        mut lower_bound: Option<&mut i64>,
        until: u64,
        budget: &mut Budget,
    ) -> Result<Verdict, Limit> {
        for (column, &(low, high)) in bounds.columns.iter().enumerate() {
            self.simplex.set_bounds(column, (low as f64, high as f64));
        }
        self.simplex.work += 4 * bounds.columns.len();
        for pivots in 1.. {
            budget.spend(1 + std::mem::take(&mut self.simplex.work) as u64 / 4)?;
            if budget.progress.steps() >= until {
                break;
            }
            let is_optimal = match self.simplex.step() {
                Step::Infeasible(multipliers) => {
                    let premises = self.certify(&multipliers, false, bounds).contradiction();
                    return Ok(premises.map_or(Verdict::Unknown, Verdict::Infeasible));
                }
                Step::Pivoted if pivots % PIVOTS_FOR_LOOK > 0 => continue,
                step => matches!(step, Step::Optimal),
            };
            let is_cut_off = self.program.objective.is_some()
                && self.cost() > bounds.cutoff as f64 + 2.0 * PERTURBATION;
            if !is_cut_off && (!is_optimal || self.join_broken_rows()) {
                continue;
            } else if self.program.objective.is_none() {
                return Ok(Verdict::Optimal(None));
            }
            let mut certificate = self.certify(&self.simplex.duals(), true, bounds);
            if let Some(premises) = certificate.contradiction() {
                return Ok(Verdict::Infeasible(premises));
            } else if let Some((least, room)) = lower_bound.as_deref_mut().zip(certificate.room()) {
                *least = bounds.cutoff.saturating_sub(room).max(*least);
            }
            if is_optimal && !(is_cut_off && self.join_broken_rows()) {
                return Ok(Verdict::Optimal(certificate.tightening(bounds)));
            }
        }
        Ok(Verdict::Unknown)
    }

    /// After an optimal solve: drops the cuts that do not bind, adds new ones, and says if there were any.
    pub(crate) fn add_cuts(&mut self, budget: &mut Budget) -> Result<bool, Limit> {
        let from_whole = |value: f64| (value - value.round()).abs();
        let columns = (0..self.program.columns.len()).map(|it| (it, from_whole(self.value(it))));
        let fractional = columns.filter(|it| it.1 > 0.01).sorted_by(|a, b| b.1.total_cmp(&a.1));
        let mut tableau = Vec::new();
        for (column, _) in fractional.take(MAX_TABLEAU_ROWS) {
            tableau.extend(self.simplex.multipliers(column).map(|it| self.of_rows(&it)));
        }
        let values = &self.simplex.values[..self.program.columns.len()];
        let cuts = separate(&Point::new(&self.program, self.own_rows, values), &tableau, budget)?;
        if !cuts.is_empty() {
            self.drop_cuts(false);
            self.waiting.extend(self.program.rows.len()..self.program.rows.len() + cuts.len());
            self.program.rows.extend(cuts);
        }
        Ok(self.join_broken_rows())
    }

    /// Takes out the cuts that do not bind, or else all of them.
    pub(crate) fn drop_cuts(&mut self, is_all: bool) {
        let is_kept = |(at, &(row, _)): (usize, &(usize, f64))| {
            row < self.own_rows || !is_all && !self.simplex.is_loose(at)
        };
        let is_kept = self.joined.iter().enumerate().map(is_kept).collect_vec();
        self.simplex.retain_rows(&is_kept);
        let cuts = self.program.rows.split_off(self.own_rows);
        for ((mut row, scale), _) in
            std::mem::take(&mut self.joined).into_iter().zip(is_kept).filter(|it| it.1)
        {
            if let Some(cut) = row.checked_sub(self.own_rows) {
                row = self.program.rows.len();
                self.program.rows.push(cuts[cut].clone());
            }
            self.joined.push((row, scale));
        }
        self.waiting.retain(|&row| row < self.own_rows);
    }

    pub(crate) fn value(&self, column: usize) -> f64 {
        self.simplex.values[column]
    }

    pub(crate) fn reduced_cost(&self, column: usize) -> f64 {
        self.simplex.reduced_cost(column)
    }

    /// The objective at the present values, or without one a cost that only breaks ties.
    pub(crate) fn cost(&mut self) -> f64 {
        let Some(objective) = &self.program.objective else { return self.simplex.cost() };
        self.simplex.work += objective.terms.len();
        objective.total(&self.simplex.values)
    }

    /// The whole numbers on either side of a column's optimal value, which may be the same.
    pub(crate) fn rounded(&self, column: usize) -> Span {
        let value = self.value(column);
        ((value + TOLERANCE).floor() as i64, (value - TOLERANCE).ceil() as i64)
    }

    /// The least that it costs to lower a column by a unit, and to raise it.
    pub(crate) fn penalties(&mut self, column: usize) -> [f64; 2] {
        self.simplex.penalties(column)
    }

    /// Adds the rows that the solution breaks, and says if there were any.
    fn join_broken_rows(&mut self) -> bool {
        let before = self.joined.len();
        self.waiting.retain(|&index| {
            let row = &self.program.rows[index];
            self.simplex.work += 2 * row.terms.len();
            let (total, (low, high)) =
                (row.total(&self.simplex.values), (row.target.0 as f64, row.target.1 as f64));
            let miss = (low - total).max(total - high);
            let scale =
                || 1.0 / row.terms.iter().fold(1, |most, term| term.1.abs().max(most)) as f64;
            let is_kept = miss <= TOLERANCE || miss * scale() <= TOLERANCE;
            if !is_kept {
                let scale = scale();
                let terms =
                    row.terms.iter().map(|&(column, weight)| (column, scale * weight as f64));
                self.simplex.add_row(terms, (scale * low, scale * high));
                self.joined.push((index, scale));
            }
            is_kept
        });
        self.joined.len() > before
    }

    fn certify(&mut self, multipliers: &[f64], has_cost: bool, bounds: &Bounds) -> Certificate {
        let rows = self.of_rows(multipliers);
        let terms: usize = rows.iter().map(|row| self.program.rows[row.0].terms.len()).sum();
        self.simplex.work += 4 * terms + 16 * bounds.columns.len();
        Certificate::new(
            &self.program,
            &rows,
            self.program.objective.as_ref().filter(|_| has_cost),
            bounds,
        )
    }

    /// From multipliers of the simplex's rows to those of the program's.
    fn of_rows(&self, multipliers: &[f64]) -> Vec<(usize, f64)> {
        let all = self.joined.iter().zip(multipliers).filter(|it| it.1.abs() > 1e-11);
        all.map(|(&(row, scale), times)| (row, times * scale)).collect()
    }
}
