//! A number for each edge or node, in as little memory as the numbers allow.

/// Marks a number that is in [`Column::large`].
const LARGE: i32 = i32::MIN;

/// Stops after its last number that is not `DEFAULT`, so an unused column costs nothing, and takes
/// four bytes a number while they are small.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column<const DEFAULT: i32> {
    small: Vec<i32>,
    large: Vec<i64>,
}

impl<const DEFAULT: i32> Column<DEFAULT> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> i64 {
        match self.small.get(index) {
            Some(&LARGE) => self.large[index],
            small => small.map_or(DEFAULT, |&small| small).into(),
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, number: i64) {
        if number != DEFAULT.into() || index < self.small.len() {
            let small = i32::try_from(number).unwrap_or(LARGE);
            if small == LARGE {
                put(&mut self.large, index, number, 0);
            }
            put(&mut self.small, index, small, DEFAULT);
        }
    }

    /// The numbers that are not `DEFAULT`, by index.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, i64)> {
        let indices = (0..self.small.len()).filter(|&index| self.small[index] != DEFAULT);
        indices.map(|index| (index, self.get(index)))
    }

    /// Whether every number that it has ever held fits in an `i32`.
    pub(crate) fn is_small(&self) -> bool {
        self.large.is_empty()
    }
}

/// Stores an item, first lengthening the list with `filler` if need be.
#[inline(always)]
pub(crate) fn put<T: Clone>(list: &mut Vec<T>, index: usize, item: T, filler: T) {
    if index == list.len() { list.push(item) } else { put_elsewhere(list, index, item, filler) }
}

fn put_elsewhere<T: Clone>(list: &mut Vec<T>, index: usize, item: T, filler: T) {
    if list.len() <= index {
        list.resize(index + 1, filler);
    }
    list[index] = item;
}
