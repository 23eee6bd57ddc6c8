//! Lucky numbers, and the sizes of grid that can reach them.

use itertools::Itertools;

use crate::Puzzle;

/// The numbers up to `max` whose decimal digits are all 4 or 7, in ascending order.
///
/// ```
/// assert!(luckygrid::lucky_numbers(100).eq([4, 7, 44, 47, 74, 77]));
/// ```
pub fn lucky_numbers(max: i64) -> impl Iterator<Item = i64> {
    // After its leading 1, each binary number from 2 up spells the next lucky number.
    let spelled = |code: u32| {
        let digits = (0..code.ilog2()).rev().map(|bit| if code >> bit & 1 == 1 { 7 } else { 4 });
        digits.fold(0i128, |number, digit| 10 * number + digit)
    };
    (2..).map_while(move |code| i64::try_from(spelled(code)).ok().filter(|&number| number <= max))
}

/// The sizes up to [`Puzzle::MAX_SIZE`] at which some puzzle can be won, in ascending order.
///
/// ```
/// assert!(luckygrid::winnable_sizes().take(7).eq([1, 8, 11, 14, 17, 66, 69]));
/// ```
pub fn winnable_sizes() -> impl Iterator<Item = usize> {
    let lucky = lucky_numbers(7 * Puzzle::MAX_SIZE as i64).collect_vec();
    (1..=Puzzle::MAX_SIZE)
        .filter(move |&size| lucky.iter().any(|&sum| sevens_for(sum, size).is_some()))
}

/// How many sevens a line of `size` cells may hold, in ascending order.
pub(crate) fn seven_counts(size: usize) -> Vec<usize> {
    lucky_numbers(7 * size as i64).filter_map(|sum| sevens_for(sum, size)).collect()
}

/// The winnable sizes just below and just above `size`, where there are any.
pub(crate) fn nearest_winnable(size: usize) -> Vec<usize> {
    let below = winnable_sizes().take_while(|&other| other < size).last();
    below.into_iter().chain(winnable_sizes().find(|&other| other > size)).collect()
}

/// Turning a 4 into a 7 adds 3, so a line's sum says how many sevens it holds.
fn sevens_for(sum: i64, size: usize) -> Option<usize> {
    let above_fours = usize::try_from(sum).ok()?.checked_sub(4 * size)?;
    (above_fours % 3 == 0 && above_fours / 3 <= size).then_some(above_fours / 3)
}
