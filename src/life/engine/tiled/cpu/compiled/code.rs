//! A compiled circuit in executable memory, and calling it.
//!
//! The code steps one *column*, as wide as a register, of a *strip* of eight lines of the scratch buffer. Values
//! that do not fit in registers are *spilled* to a separate buffer. A *plane* is the part of the scratch buffer that
//! has one bit of each cell's state.

use std::ops::Range;

use memmap2::{Mmap, MmapMut};

use super::machine::InstructionSet;
use super::operations::{self, Instruction};
use super::{proof, registers};
use crate::life::engine::tiled::cpu::gates::{STRIP, Strip};
use crate::life::engine::tiled::cpu::lanes::{BLANK, EXTRA_LINES, LINE_WORDS};
use crate::life::engine::tiled::cpu::plane::Plane;
use crate::life::engine::tiled::logic::Logic;

/// Machine code that has passed the test in `proof`.
pub struct CompiledCircuit {
    code: Mmap,
    instruction_set: InstructionSet,
    planes: usize,
    spill_bytes: usize,
}

impl CompiledCircuit {
    /// Returns `None` if the rule has a fixed circuit, if the system forbids new code, or if the code computes
    /// wrong cells. The caller then steps the rule without compiled code.
    ///
    /// # Safety
    /// The CPU must support `instruction_set`.
    pub unsafe fn new(logic: &Logic, instruction_set: InstructionSet) -> Option<Self> {
        let instructions = operations::for_column(logic, instruction_set)?;
        // SAFETY: the caller vouches for the CPU, and the instructions were made for this rule.
        unsafe { Self::from_instructions(&instructions, logic, instruction_set) }
    }

    /// Assembles `instructions`, and returns the code only if it steps cells as the rule of `logic` does.
    ///
    /// # Safety
    /// The CPU must support `instruction_set`, and `instructions` may use only the addresses that
    /// [`operations::for_column`] uses for a rule with as many planes.
    pub(super) unsafe fn from_instructions(
        instructions: &[Instruction],
        logic: &Logic,
        instruction_set: InstructionSet,
    ) -> Option<Self> {
        let (code, spill_bytes) = registers::assemble(instructions, instruction_set);
        let mut memory = MmapMut::map_anon(code.len()).ok()?;
        memory.copy_from_slice(&code);
        let code = memory.make_exec().ok()?;
        let compiled = Self { code, instruction_set, planes: logic.rule.plane_count(), spill_bytes };
        compiled.computes(logic).then_some(compiled)
    }

    /// Whether the code steps test patterns as the rule of `logic` does. That must have as many planes as the code.
    pub(super) fn computes(&self, logic: &Logic) -> bool {
        let mut spill = vec![[BLANK; STRIP]; self.spill_strips()];
        proof::passes(logic, |planes, lines| self.generation(planes, lines, &mut spill))
    }

    /// Returns the size of the buffer for spilled values, in strips.
    pub fn spill_strips(&self) -> usize {
        self.spill_bytes.div_ceil(size_of::<Strip>())
    }

    /// Steps `lines`, rounded up to whole strips. The code reads the word before the first line, so that must not
    /// be line 0.
    #[inline(always)]
    pub fn generation(&self, planes: &mut [Plane], lines: Range<usize>, spill: &mut [Strip]) {
        assert!(planes.len() == self.planes && size_of_val(spill) >= self.spill_bytes);
        for first in lines.step_by(STRIP) {
            assert!(first > 0 && first + STRIP + EXTRA_LINES <= planes[0].len());
            // Columns are stepped from right to left, because each reads the old value of the word to its left.
            for word in (0..LINE_WORDS).step_by(self.instruction_set.register_words()).rev() {
                // SAFETY: the code is a function of this type for this CPU. In each plane it touches only the lines
                // of the strip, the two lines after them and the word before them. It touches only the first
                // `spill_bytes` of `spill`.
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
