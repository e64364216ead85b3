//! How an existing cell is combined with the one that is laid over it, for many cells at a time. `states.rs` describes
//! the bit *planes* that hold them. A cell is *occupied* if it is not in state 0.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    /// The new cell replaces the old one if it is occupied.
    Or,
    /// Two occupied cells cancel, and one alone stays.
    Xor,
    /// Two cells in odd states cancel, which under History and Super are the live ones. Otherwise one in an odd state
    /// stays, or else the result is that of `Or`.
    XorOfOdd,
    /// The old cell stays unless the new one is occupied.
    AndNot,
    /// The result is in state 0 exactly if the two are in the same state. Its other states mean nothing.
    Difference,
}

impl Combine {
    /// Combines a word of one plane. The other arguments have the same word of the planes 0 and 1, for the old cells and
    /// for the new ones.
    #[inline]
    pub fn apply(self, [old, new]: [u64; 2], [old_occupied, new_occupied]: [u64; 2], even: [u64; 2]) -> u64 {
        match self {
            Self::Or => old & !new_occupied | new,
            Self::Xor => old & !new_occupied | new & !old_occupied,
            Self::XorOfOdd => {
                let old_odd = old_occupied & !even[0];
                old & (!new_occupied | old_odd & even[1]) | new & !old_odd
            }
            Self::AndNot => old & !new_occupied,
            Self::Difference => old ^ new,
        }
    }
}
