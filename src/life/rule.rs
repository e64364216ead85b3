//! Birth/survival rules.

use std::fmt;

/// Which counts of live neighbours give birth to a dead cell, and which keep a live one.
/// It parses from text such as `B3/S23`, `23/3` or `HighLife`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n: a dead cell with n neighbours is born.
    birth: u16,
    /// Bit n: a live cell with n neighbours survives.
    survival: u16,
}

/// Well-known rules, under the names that the Life community gave them.
pub const NAMED_RULES: &[(&str, Rule)] = &[
    ("Life", Rule::CONWAY),
    ("HighLife", Rule::from_counts(&[3, 6], &[2, 3])),
    ("Day & Night", Rule::from_counts(&[3, 6, 7, 8], &[3, 4, 6, 7, 8])),
    ("Seeds", Rule::from_counts(&[2], &[])),
    ("Life without Death", Rule::from_counts(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
    ("Maze", Rule::from_counts(&[3], &[1, 2, 3, 4, 5])),
    ("Mazectric", Rule::from_counts(&[3], &[1, 2, 3, 4])),
    ("Coral", Rule::from_counts(&[3], &[4, 5, 6, 7, 8])),
    ("Diamoeba", Rule::from_counts(&[3, 5, 6, 7, 8], &[5, 6, 7, 8])),
    ("Anneal", Rule::from_counts(&[4, 6, 7, 8], &[3, 5, 6, 7, 8])),
    ("Morley", Rule::from_counts(&[3, 6, 8], &[2, 4, 5])),
    ("2x2", Rule::from_counts(&[3, 6], &[1, 2, 5])),
    ("34 Life", Rule::from_counts(&[3, 4], &[3, 4])),
    ("Replicator", Rule::from_counts(&[1, 3, 5, 7], &[1, 3, 5, 7])),
    ("DryLife", Rule::from_counts(&[3, 7], &[2, 3])),
    ("Pedestrian Life", Rule::from_counts(&[3, 8], &[2, 3])),
    ("Amoeba", Rule::from_counts(&[3, 5, 7], &[1, 3, 5, 8])),
    ("Gnarl", Rule::from_counts(&[1], &[1])),
];

impl Rule {
    /// Conway's own, B3/S23.
    pub const CONWAY: Self = Self::from_counts(&[3], &[2, 3]);

    /// Bit n of each mask stands for n neighbours; bits above 8 are ignored.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Self {
        Self { birth: birth & 0x1ff, survival: survival & 0x1ff }
    }

    const fn from_counts(birth: &[u8], survival: &[u8]) -> Self {
        const fn mask(counts: &[u8]) -> u16 {
            match counts {
                [] => 0,
                [first, rest @ ..] => 1 << *first | mask(rest),
            }
        }
        Self::from_masks(mask(birth), mask(survival))
    }

    /// The four-number form: each pair is strict bounds, so Conway's is born in (2, 4) and survives in (1, 4).
    pub(crate) fn from_bounds(birth: [i32; 2], survival: [i32; 2]) -> Self {
        let mask =
            |[above, below]: [i32; 2]| (0..=8).filter(|n| above < *n && *n < below).map(|n| 1 << n).sum();
        Self::from_masks(mask(birth), mask(survival))
    }

    /// The birth and survival bounds of the four-number form, unless the counts have gaps.
    pub(crate) fn bounds(self) -> Option<([i32; 2], [i32; 2])> {
        let around = |mask: u16| match mask {
            0 => [0, 0],
            _ => [mask.trailing_zeros() as i32 - 1, mask.ilog2() as i32 + 1],
        };
        let (birth, survival) = (around(self.birth), around(self.survival));
        (Self::from_bounds(birth, survival) == self).then_some((birth, survival))
    }

    pub(crate) fn birth_mask(self) -> u16 {
        self.birth
    }

    pub(crate) fn survival_mask(self) -> u16 {
        self.survival
    }

    /// Whether a cell is alive in the next generation.
    pub(crate) fn next(self, alive: bool, neighbours: u32) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }

    /// The rule as three truth tables for circuits that sum all nine cells. Bit `4 * cell + sum % 4` of the first is
    /// the outcome for the sums 0 to 3; the others say where that flips for the sums 4 to 7, and 8 and 9.
    pub(crate) fn sum_tables(self) -> [u8; 3] {
        let flips_high = |alive| self.next(alive, 8) ^ self.next(alive, 0);
        let lives = |alive: bool, sum: u32| match sum.checked_sub(alive.into()) {
            Some(neighbours) => self.next(alive, neighbours),
            // A live cell never has a sum of 0, so this entry serves the sum of 8 alone.
            None => self.next(true, 7) ^ flips_high(true),
        };
        let table = |first_sum: u32| -> u8 {
            (0..8).map(|index| u8::from(lives(index >= 4, first_sum + index % 4)) << index).sum()
        };
        [
            table(0),
            table(0) ^ table(4),
            u8::from(flips_high(false)) * 0x0f + u8::from(flips_high(true)) * 0xf0,
        ]
    }

    /// Under B0 empty space comes alive, so an empty world is not the end.
    pub(crate) fn has_b0(self) -> bool {
        self.next(false, 0)
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        NAMED_RULES.iter().find(|(_, rule)| *rule == self).map(|(name, _)| *name)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits =
            |mask: u16| (0..=8).filter(|n| mask >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect();
        let (birth, survival): (String, String) = (digits(self.birth), digits(self.survival));
        write!(out, "B{birth}/S{survival}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_four_number_form_has_strict_bounds() {
        assert_eq!(Rule::from_bounds([2, 4], [1, 4]), Rule::CONWAY);
        assert_eq!(Rule::CONWAY.bounds(), Some(([2, 4], [1, 4])));
        assert_eq!("B0/S".parse::<Rule>().unwrap().bounds(), Some(([-1, 1], [0, 0])));
        assert_eq!("B36/S23".parse::<Rule>().unwrap().bounds(), None);
    }
}
