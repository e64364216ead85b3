//! The instruction sets that circuits are compiled for, and the memory that the compiled code works on.

#[derive(Clone, Copy, PartialEq)]
pub enum InstructionSet {
    Avx2,
    Avx512,
}

impl InstructionSet {
    pub fn register_words(self) -> usize {
        if self == Self::Avx2 { 4 } else { 8 }
    }
}

/// In bytes from one of the code's two arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Address {
    /// The first word of the column, in the first line of the strip and in plane 0.
    Cells(i32),
    /// Room for the values that the registers cannot hold.
    Spill(i32),
}
