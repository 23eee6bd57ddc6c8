//! The cells where the open lines cross, and how unevenly they can be spread.

use itertools::Itertools;

use super::spectrum::Symmetric;
use crate::base::{Budget, Limit};
use crate::engines::flow::gaps::split::Split;

pub(super) struct Block {
    /// The open lines of each family.
    pub(super) lines: [Vec<usize>; 2],
    /// The capacity that each has in the block.
    pub(super) degrees: [Vec<i64>; 2],
    /// The family with fewer open lines.
    fewer: usize,
    /// For each open line of the other family, its links by their places in `lines`.
    links: Vec<Vec<(usize, i64)>>,
}

impl Block {
    /// `None` if a family has no open line, or a product could overflow.
    pub(super) fn new(split: &Split) -> Option<Self> {
        let lines = split.lines.each_ref().map(|all| all.iter().positions(|it| it.is_open()));
        let lines = lines.map(Vec::from_iter);
        let fewer = usize::from(lines[1].len() < lines[0].len());
        let mut places = vec![None; split.lines[fewer].len()];
        lines[fewer].iter().enumerate().for_each(|(place, &line)| places[line] = Some(place));
        let inside = |&line: &usize| {
            let links = split.links[1 - fewer][line].iter();
            links.filter_map(|&(other, capacity)| Some((places[other]?, capacity))).collect_vec()
        };
        let links = lines[1 - fewer].iter().map(inside).collect_vec();
        let mut degrees = lines.each_ref().map(|lines| vec![0; lines.len()]);
        for (own, links) in links.iter().enumerate() {
            for &(other, capacity) in links {
                degrees[1 - fewer][own] += capacity;
                degrees[fewer][other] += capacity;
            }
        }
        let widest = *degrees[fewer].iter().max()?;
        widest.checked_pow(2)?.checked_mul(8 * lines[0].len() as i64 * lines[1].len() as i64)?;
        Some(Self { lines, degrees, fewer, links })
    }

    /// About the steps that [`deviations`](Self::deviations) takes.
    pub(super) fn cost(&self) -> u64 {
        let pairs = self.links.iter().map(|links| links.len().pow(2) as u64).sum::<u64>();
        Symmetric::cost(self.lines[self.fewer].len() as u64).saturating_add(pairs)
    }

    /// A number for each family and each count of its open lines. The capacity where so many rows
    /// and columns cross exceeds what their degrees predict by at most the product of their two
    /// numbers, divided by the numbers of all open rows and of all open columns.
    ///
    /// Subtracting its mean from the indicator of `k` lines out of `n` leaves a vector whose length
    /// is √(k(n − k)/n). The excess is the block's matrix between two such vectors, so it is at
    /// most their lengths times the greatest singular value.
    pub(super) fn deviations(&self, budget: &mut Budget) -> Result<[Vec<i128>; 2], Limit> {
        let mut scales = [self.lines[self.fewer].len() as u128; 2];
        scales[self.fewer] = self.gram(budget)?.eigenvalue_bound(budget)? as u128;
        Ok([0, 1].map(|family| {
            let all = self.lines[family].len() as u128;
            let squares = (0..=all).map(|count| scales[family] * count * (all - count));
            squares.map(|it| (it.isqrt() + u128::from(it.isqrt().pow(2) < it)) as i128).collect()
        }))
    }

    /// The covariances of the smaller family's lines, times the square of the other's size.
    fn gram(&self, budget: &mut Budget) -> Result<Symmetric, Limit> {
        let (degrees, others) = (&self.degrees[self.fewer], self.links.len() as i64);
        let size = degrees.len();
        let mut entries = budget.filled(0, size * size)?;
        for links in &self.links {
            budget.spend(links.len().pow(2) as u64)?;
            for &(first, capacity) in links {
                let (row, weight) = (&mut entries[first * size..][..size], others * capacity);
                links.iter().for_each(|&(second, capacity)| row[second] += weight * capacity);
            }
        }
        for (row, first) in entries.chunks_mut(size).zip(degrees) {
            row.iter_mut().zip(degrees).for_each(|(entry, second)| *entry -= first * second);
        }
        // A vector that adds up to 0 does not see a number added to a whole row or column.
        let mean = |numbers: &[i64]| numbers.iter().sum::<i64>() / size as i64;
        let means = entries.chunks(size).map(mean).collect_vec();
        let overall = mean(&means);
        for (row, first) in entries.chunks_mut(size).zip(&means) {
            row.iter_mut().zip(&means).for_each(|(it, second)| *it += overall - first - second);
        }
        Ok(Symmetric { size, entries })
    }
}
