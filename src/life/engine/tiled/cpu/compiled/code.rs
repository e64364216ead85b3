//! A compiled circuit in executable memory, and calling it.

use std::ops::Range;

use memmap2::{Mmap, MmapMut};

use super::machine::InstructionSet;
use super::{operations, registers};
use crate::life::engine::tiled::cpu::gates::{STRIP, Strip};
use crate::life::engine::tiled::cpu::lanes::{EXTRA_LINES, LINE_WORDS};
use crate::life::engine::tiled::cpu::plane::Plane;
use crate::life::engine::tiled::logic::{Logic, LogicForm};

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
            assert!(first > 0 && first + STRIP + EXTRA_LINES <= planes[0].len());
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
