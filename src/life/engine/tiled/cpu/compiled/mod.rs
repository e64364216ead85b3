//! A rule's own circuit as x86 machine code, which is about twice as fast as interpreting the circuit.
//!
//! The code is a straight run of vector instructions without jumps. One call does what `states` or `interpreter`
//! does, for one register's width of a *strip* of eight rows. `operations` lists the instructions, `registers`
//! assigns their registers, `encode` turns them into bytes, and `proof` tests the result before it is used.

mod code;
mod encode;
mod machine;
mod operations;
mod proof;
mod registers;
#[cfg(test)]
mod tests;

pub use code::CompiledCircuit;
pub use machine::InstructionSet;
