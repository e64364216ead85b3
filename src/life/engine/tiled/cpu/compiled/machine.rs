//! The instruction sets that circuits are compiled for, and the memory that the compiled code works on.

#[derive(Clone, Copy, PartialEq)]
pub enum InstructionSet {
    Avx2,
    Avx512,
}

impl InstructionSet {
    /// Returns the number of 64-bit words in a register.
    pub fn register_words(self) -> usize {
        if self == Self::Avx2 { 4 } else { 8 }
    }
}

/// An offset in bytes from one of the code's two arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Address {
    /// From the first of the cells that this call steps: the top left word, in the plane of live cells.
    Cells(i32),
    /// From the memory for values that do not fit in registers.
    Spill(i32),
}
