//! A rule's own circuit as x86 machine code, which is about twice as fast as interpreting it.
//!
//! The code is one straight line of vector instructions, with no jumps, that does for one column of a strip just
//! what `states` does. `instructions` lists the operations, `registers` places their values, and `encode` spells them.

mod code;
mod encode;
mod machine;
mod operations;
mod registers;

pub use code::CompiledCircuit;
pub use machine::InstructionSet;
