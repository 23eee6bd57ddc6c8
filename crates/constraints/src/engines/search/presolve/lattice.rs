//! An equation with large weights is solved in integers, and its solutions get coordinates.
//!
//! Euclid's algorithm on the weights gives one solution and a basis of the differences between
//! solutions. Lattice reduction (LLL) makes that basis short and nearly orthogonal. Each unknown is then
//! the solution plus some multiples of the basis, and those multiples have few values to try, where the
//! unknowns themselves have very many.
//!
//! K. Aardal, C. Hurkens and A. Lenstra, "Solving a system of linear Diophantine equations with lower and
//! upper bounds on the variables", 2000.

use itertools::Itertools;

use crate::base::{Limit, Linear, MAX_MAGNITUDE, Span, Values, merge_terms};
use crate::cp::Lowering;
use crate::kinds::lower_sum;

/// Longer equations have so many solutions that one is soon found.
const MAX_TERMS: usize = 10;

/// Propagation does well enough unless a weight, and the range of two unknowns, are greater than this.
const SMALL: i64 = 64;

/// Reduction is stopped after so many exchanges, since it works in floating point. Any basis is right.
const MAX_SWAPS: usize = 1000;

/// Vectors that generate all of the integer lattice, and the inverse of their matrix: a point's
/// coordinate along each is its product with the `dual` at the same place.
struct Basis {
    vectors: Vec<Vec<i128>>,
    duals: Vec<Vec<i128>>,
}

/// Adds the coordinates of a sum's solutions, if it is such an equation and its numbers do not overflow.
pub(in crate::engines::search) fn add_lattice(
    linear: Linear,
    target: &Values,
    lowering: &mut Lowering,
) -> Result<(), Limit> {
    if linear.unknowns.len() > MAX_TERMS || linear.terms().all(|term| term.1.abs() <= SMALL) {
        return Ok(());
    }
    let mut terms = linear.terms().collect_vec();
    merge_terms(&mut terms);
    let bounds = terms.iter().map(|term| lowering.bounds(lowering.unknown(term.0))).collect_vec();
    let is_wide = bounds.iter().filter(|(low, high)| high - low > SMALL).count() >= 2;
    // With a weight of 1, an unknown follows from the others.
    let Some(total) = target.single().filter(|_| is_wide && terms.iter().all(|it| it.1.abs() > 1))
    else {
        return Ok(());
    };
    lowering.spend(64 * terms.len().pow(3))?;
    let weights = terms.iter().map(|term| i128::from(term.1)).collect_vec();
    let Some(Solutions { origin, axes }) =
        Solutions::of(&weights, i128::from(total) - i128::from(linear.constant), &bounds)
    else {
        return Ok(());
    };
    if axes.iter().any(|(_, (low, high))| low > high) {
        lowering.fail();
        return Ok(());
    }
    let coordinates =
        axes.iter().map(|(_, (low, high))| lowering.new_var(&(*low..=*high).into())).collect_vec();
    coordinates.iter().for_each(|&it| lowering.decide_early(it));
    for (at, term) in terms.iter().enumerate() {
        let steps =
            coordinates.iter().zip(&axes).map(|(&coordinate, axis)| (coordinate, axis.0[at]));
        lower_sum(
            steps.chain([(lowering.unknown(term.0), -1)]).collect(),
            origin[at],
            &0.into(),
            lowering,
        );
    }
    Ok(())
}

/// Every solution is the origin plus a multiple of each axis, which lies in the range beside that.
struct Solutions {
    origin: Vec<i64>,
    axes: Vec<(Vec<i64>, Span)>,
}

impl Solutions {
    /// `None` if a number overflows, or if the weights' common factor does not divide the total.
    fn of(weights: &[i128], total: i128, bounds: &[Span]) -> Option<Self> {
        let (mut basis, factor) = Basis::for_weights(weights)?;
        (total % factor == 0).then_some(())?;
        // Lengths are measured in the unknowns' widths, so that the box is a cube.
        let scales = bounds.iter().map(|(low, high)| 1.0 / (high - low + 1) as f64).collect_vec();
        let last = weights.len() - 1;
        basis.reduce(last, &scales)?;
        // The last vector is the one solution of the equation for the common factor.
        let mut origin: Vec<_> = basis.vectors[last]
            .iter()
            .map(|it| it.checked_mul(total / factor))
            .collect::<Option<_>>()?;
        let mut axes = Vec::new();
        for (vector, dual) in basis.vectors.iter().zip(&basis.duals).take(last) {
            let (low, high) = range(dual, (weights, total), bounds)?;
            origin = combined(&origin, low, vector)?;
            axes.push((narrowed(vector)?, (0, i64::try_from(high.checked_sub(low)?).ok()?)));
        }
        let fits = |at: usize| {
            let steps = axes
                .iter()
                .map(|(axis, range)| i128::from(axis[at]).abs() * i128::from(range.1).abs().max(1));
            let own = i128::from(bounds[at].0.abs().max(bounds[at].1.abs()));
            steps.fold(origin[at].saturating_abs().saturating_add(own), i128::saturating_add)
                <= MAX_MAGNITUDE.into()
        };
        (0..=last).all(fits).then_some(Self { origin: narrowed(&origin)?, axes })
    }
}

/// Bounds on a point's product with a vector, where the point is in the box and keeps the equation. Any
/// multiple of the equation may be taken off first, and the best makes the vector nearly orthogonal to it.
fn range(
    vector: &[i128],
    (weights, total): (&[i128], i128),
    bounds: &[Span],
) -> Option<(i128, i128)> {
    // That multiple is a fraction at which one weight cancels.
    let with_cancelled = |at: usize| {
        let (over, under) = (vector[at].checked_mul(weights[at].signum())?, weights[at].abs());
        let mut ends = [over.checked_mul(total)?; 2];
        for ((&own, &weight), &(low, high)) in vector.iter().zip(weights).zip(bounds) {
            let left = own.checked_mul(under)?.checked_sub(over.checked_mul(weight)?)?;
            let (a, b) = (left.checked_mul(low.into())?, left.checked_mul(high.into())?);
            ends = [ends[0].checked_add(a.min(b))?, ends[1].checked_add(a.max(b))?];
        }
        Some((ends[0].checked_add(under - 1)?.div_euclid(under), ends[1].div_euclid(under)))
    };
    (0..vector.len()).filter_map(with_cancelled).reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)))
}

impl Basis {
    /// A basis in which the weights' product with every vector but the last is 0. Returns that last product.
    fn for_weights(weights: &[i128]) -> Option<(Self, i128)> {
        let unit = |own: usize| (0..weights.len()).map(|at| i128::from(at == own)).collect_vec();
        let vectors = (0..weights.len()).map(unit).collect_vec();
        let (mut basis, mut products) =
            (Self { duals: vectors.clone(), vectors }, weights.to_vec());
        loop {
            let least = (0..products.len())
                .filter(|&it| products[it] != 0)
                .min_by_key(|&it| products[it].abs())?;
            let others =
                (0..products.len()).filter(|&it| it != least && products[it] != 0).collect_vec();
            if others.is_empty() {
                basis.swap(least, products.len() - 1);
                return Some((basis, products[least]));
            }
            for other in others {
                basis.subtract(other, products[other] / products[least], least)?;
                products[other] %= products[least];
            }
        }
    }

    /// Reduces the first so many vectors among themselves, and shortens the next by them.
    fn reduce(&mut self, count: usize, scales: &[f64]) -> Option<()> {
        let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let scaled = |vector: &[i128]| {
            vector.iter().zip(scales).map(|(&it, scale)| it as f64 * scale).collect_vec()
        };
        // Each vector before the present one, less its projections on those before it.
        let (mut orthogonal, mut swaps) = (Vec::<Vec<f64>>::new(), 0);
        while orthogonal.len() <= count {
            let (at, mut share) = (orthogonal.len(), 0.0);
            for (before, axis) in orthogonal.iter().enumerate().rev() {
                let times = product(&scaled(&self.vectors[at]), axis) / product(axis, axis);
                self.subtract(at, times.round() as i128, before)?;
            }
            let mut own = scaled(&self.vectors[at]);
            for axis in &orthogonal {
                share = product(&own, axis) / product(axis, axis);
                own.iter_mut().zip(axis).for_each(|(it, along)| *it -= share * along);
            }
            let is_short = |last: &Vec<f64>| {
                product(&own, &own) < (0.75 - share * share) * product(last, last)
            };
            if at < count && swaps < MAX_SWAPS && orthogonal.last().is_some_and(is_short) {
                self.swap(at - 1, at);
                orthogonal.pop();
                swaps += 1;
            } else {
                orthogonal.push(own);
            }
        }
        Some(())
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.vectors.swap(a, b);
        self.duals.swap(a, b);
    }

    /// Takes a multiple of one vector from another.
    fn subtract(&mut self, from: usize, times: i128, other: usize) -> Option<()> {
        self.vectors[from] =
            combined(&self.vectors[from], times.checked_neg()?, &self.vectors[other])?;
        self.duals[other] = combined(&self.duals[other], times, &self.duals[from])?;
        Some(())
    }
}

/// One vector plus a multiple of another.
fn combined(one: &[i128], times: i128, other: &[i128]) -> Option<Vec<i128>> {
    one.iter().zip(other).map(|(own, step)| own.checked_add(step.checked_mul(times)?)).collect()
}

fn narrowed(vector: &[i128]) -> Option<Vec<i64>> {
    vector.iter().map(|&it| i64::try_from(it).ok()).collect()
}
