//! A rule's own circuit as x86 machine code, which is about twice as fast as interpreting it.
//!
//! The code is one straight line of vector instructions, with no jumps, that does for one column of a strip just
//! what `states` does. `instructions` lists the operations, `registers` places their values, and `encode` spells them.

mod encode;
mod operations;
mod registers;

use std::ops::Range;

use memmap2::{Mmap, MmapMut};

use super::gates::{STRIP, Strip};
use super::lanes::LINE_WORDS;
use super::scratch::Plane;
use crate::life::engine::tiled::logic::{Logic, LogicForm};

#[derive(Clone, Copy, PartialEq)]
pub enum InstructionSet {
    Avx2,
    Avx512,
}

impl InstructionSet {
    fn register_words(self) -> usize {
        if self == Self::Avx2 { 4 } else { 8 }
    }
}

/// In bytes from one of the code's two arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Address {
    /// The first word of the column, in the first line of the strip and in plane 0.
    Cells(i32),
    /// Room for the values that the registers cannot hold.
    Spill(i32),
}

pub struct CompiledCircuit {
    code: Mmap,
    instruction_set: InstructionSet,
    planes: usize,
    spill_bytes: usize,
}

impl CompiledCircuit {
    /// `None` for a rule with a fixed circuit, or where the system allows no new code.
    ///
    /// # Safety
    /// The CPU has the instructions of `instruction_set`.
    pub unsafe fn new(logic: &Logic, instruction_set: InstructionSet) -> Option<Self> {
        let LogicForm::Gates(circuit) = logic.form() else { return None };
        let (code, spill_bytes) = registers::assemble(
            &operations::for_column(circuit, &logic.rule, instruction_set),
            instruction_set,
        );
        let mut memory = MmapMut::map_anon(code.len()).ok()?;
        memory.copy_from_slice(&code);
        Some(Self {
            code: memory.make_exec().ok()?,
            instruction_set,
            planes: logic.rule.plane_count(),
            spill_bytes,
        })
    }

    pub fn spill_strips(&self) -> usize {
        self.spill_bytes.div_ceil(size_of::<Strip>())
    }

    /// Steps whole strips. It reads the word before the first of `lines`, so that must not be line 0.
    #[inline(always)]
    pub fn generation(&self, planes: &mut [Plane], lines: Range<usize>, spill: &mut [Strip]) {
        assert!(planes.len() == self.planes && size_of_val(spill) >= self.spill_bytes);
        for first in lines.step_by(STRIP) {
            assert!(first > 0 && first + STRIP + 2 <= planes[0].len());
            // From the right, since a column reads the last word of the one before.
            for word in (0..LINE_WORDS).step_by(self.instruction_set.register_words()).rev() {
                // SAFETY: the code is a function of this type for this CPU. In each plane it touches only the lines
                // of the strip, the two after them and the word before, and of `spill` only `spill_bytes`.
                unsafe {
                    let code: extern "sysv64" fn(*mut u64, *mut Strip) =
                        std::mem::transmute(self.code.as_ptr());
                    code(
                        planes.as_mut_ptr().cast::<u64>().add(first * LINE_WORDS + word),
                        spill.as_mut_ptr(),
                    );
                }
            }
        }
    }
}
