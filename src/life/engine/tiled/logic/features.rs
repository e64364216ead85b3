//! The inputs of a rule's gates. A *feature* is one bit computed from the nine cells of a neighbourhood, such as a
//! digit of their sum. A rule's features distinguish all neighbourhoods that the rule treats differently.
//!
//! The formulas are written once for any kind of [`Bits`]: single bits for the search, registers for the
//! interpreter, and the wires of a graph for generated code.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::life::world::{Arrangement, Neighbourhood, RuleTable};

pub trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {}
impl<B: Copy + BitAnd<Output = B> + BitOr<Output = B> + BitXor<Output = B>> Bits for B {}

/// Three cells of a row from left to right, and the two digits of their sum. Three rows of results can share one
/// such sum.
#[derive(Clone, Copy)]
pub struct Triple<B> {
    cells: [B; 3],
    sum: [B; 2],
}

impl<B: Bits> Triple<B> {
    #[inline(always)]
    pub fn new([left, middle, right]: [B; 3]) -> Self {
        Self { cells: [left, middle, right], sum: add(left, right, middle) }
    }
}

/// A set of features. Feature 0 is always the middle cell, and each variant lists the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Features {
    /// The four digits of the sum of all nine cells.
    Totalistic,
    /// The digits of the sum, and nine features that do not change under rotation or reflection. Together they
    /// distinguish all 51 isotropic classes.
    Isotropic,
    /// The six hexagonal neighbours, which include von Neumann's four, and the three digits of their sum.
    Hexagonal,
    /// The eight neighbours.
    Cells,
}

impl Features {
    /// Returns the simplest set that determines the outcome of `rule`.
    pub fn for_rule(rule: &RuleTable) -> Self {
        match rule.neighbourhood() {
            Neighbourhood::Hexagonal | Neighbourhood::VonNeumann => Self::Hexagonal,
            Neighbourhood::Moore if rule.counts().is_some() => Self::Totalistic,
            Neighbourhood::Moore if rule.is_isotropic() => Self::Isotropic,
            Neighbourhood::Moore => Self::Cells,
        }
    }

    /// Returns the number of features in the set.
    pub fn count(self) -> usize {
        [5, 14, 10, 9][self as usize]
    }

    /// Calls `emit` with the number and the value of each feature, in order. The compiler removes the work for any
    /// that `emit` ignores.
    #[inline(always)]
    pub fn compute<B: Bits>(
        self,
        [above, centre_row, below]: [Triple<B>; 3],
        mut emit: impl FnMut(usize, B),
    ) {
        let [nw, n, ne] = above.cells;
        let [w, middle, e] = centre_row.cells;
        let [sw, s, se] = below.cells;
        // The calls are written out, because a loop over an array is not always unrolled.
        macro_rules! emit {
            ($($index:literal: $value:expr),*) => {{ $(emit($index, $value);)* }};
        }
        emit!(0: middle);
        if matches!(self, Self::Totalistic | Self::Isotropic) {
            let [ones, carry] = add(above.sum[0], centre_row.sum[0], below.sum[0]);
            let [twos, fours] = add(above.sum[1], centre_row.sum[1], below.sum[1]);
            emit!(1: ones, 2: twos ^ carry, 3: fours ^ twos & carry, 4: fours & twos & carry);
        }
        match self {
            Self::Totalistic => {}
            Self::Isotropic => {
                // The edge cells are the four orthogonal neighbours.
                let edges = ring_features(n, e, s, w);
                let corners = ring_features(nw, ne, se, sw);
                emit!(5: edges[0], 6: edges[1], 7: edges[2], 8: corners[0], 9: corners[1], 10: corners[2]);
                emit!(
                    // Whether the number of touching pairs of a live edge cell and a live corner cell is odd.
                    11: n & (nw ^ ne) ^ s & (sw ^ se) ^ w & (nw ^ sw) ^ e & (ne ^ se),
                    // Whether a live corner touches two live edge cells, and whether a live edge cell touches two
                    // live corners.
                    12: n & (w & nw | e & ne) | s & (w & sw | e & se),
                    13: nw & (n & ne | w & sw) | se & (e & ne | s & sw)
                );
            }
            Self::Hexagonal => {
                let upper = add(nw, n, w);
                let lower = add(e, s, se);
                let [twos, fours] = add(upper[1], lower[1], upper[0] & lower[0]);
                emit!(1: n, 2: e, 3: s, 4: w, 5: nw, 6: se, 7: upper[0] ^ lower[0], 8: twos, 9: fours);
            }
            Self::Cells => emit!(1: n, 2: e, 3: s, 4: w, 5: nw, 6: se, 7: ne, 8: sw),
        }
    }
}

/// Returns the features of one neighbourhood, with feature n in bit n.
pub fn features_of(features: Features, cells: Arrangement) -> u32 {
    // Each three bits of `cells` are a row, with the top left cell in bit 8.
    let row = |shift: u32| Triple::new([2, 1, 0].map(|bit| cells >> (shift + bit) & 1 == 1));
    let mut bits = 0;
    features.compute([row(6), row(3), row(0)], |index, is_set| bits |= u32::from(is_set) << index);
    bits
}

/// A full adder: returns the ones and the twos of the sum.
#[inline(always)]
fn add<B: Bits>(a: B, b: B, c: B) -> [B; 2] {
    let odd = a ^ b;
    [odd ^ c, odd & c | a & b]
}

/// Returns three features of four cells in a ring: whether an odd number are alive, whether two opposite cells are,
/// and whether exactly two adjacent cells or all four are.
#[inline(always)]
fn ring_features<B: Bits>(a: B, b: B, c: B, d: B) -> [B; 3] {
    [a ^ c ^ (b ^ d), a & c | b & d, (a ^ c) & (b ^ d) | a & c & (b & d)]
}
