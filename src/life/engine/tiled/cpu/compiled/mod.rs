//! A rule's own circuit as x86 machine code, which is about twice as fast as interpreting it.
//!
//! The code is one straight line of vector instructions, with no jumps, that does for one column of a strip just
//! what `states` does. `steps` lists the operations, `registers` places their values, and `encode` spells them.

mod encode;
mod registers;
mod steps;

use std::ops::Range;

use memmap2::{Mmap, MmapMut};

use super::gates::{STRIP, Strip};
use super::lanes::LINE_WORDS;
use super::workbench::Plane;
use crate::life::engine::tiled::logic::{Form, Logic};

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Avx2,
    Avx512,
}

impl Target {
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
    Spare(i32),
}

pub struct Compiled {
    code: Mmap,
    target: Target,
    planes: usize,
    spare_bytes: usize,
}

impl Compiled {
    /// `None` for a rule with a fixed circuit, or where the system allows no new code.
    ///
    /// # Safety
    /// The CPU has the instructions of `target`.
    pub unsafe fn new(logic: &Logic, target: Target) -> Option<Self> {
        let Form::Gates(circuit) = logic.form() else { return None };
        let (code, spare_bytes) = registers::assemble(&steps::of(circuit, &logic.rule, target), target);
        let mut memory = MmapMut::map_anon(code.len()).ok()?;
        memory.copy_from_slice(&code);
        Some(Self { code: memory.make_exec().ok()?, target, planes: logic.rule.plane_count(), spare_bytes })
    }

    pub fn spare_strips(&self) -> usize {
        self.spare_bytes.div_ceil(size_of::<Strip>())
    }

    /// Steps whole strips. It reads the word before the first of `lines`, so that must not be line 0.
    #[inline(always)]
    pub fn generation(&self, planes: &mut [Plane], lines: Range<usize>, spare: &mut [Strip]) {
        assert!(planes.len() == self.planes && size_of_val(spare) >= self.spare_bytes);
        for first in lines.step_by(STRIP) {
            assert!(first > 0 && first + STRIP + 2 <= planes[0].len());
            // From the right, since a column reads the last word of the one before.
            for word in (0..LINE_WORDS).step_by(self.target.register_words()).rev() {
                // SAFETY: the code is a function of this type for this CPU. In each plane it touches only the lines
                // of the strip, the two after them and the word before, and of `spare` only `spare_bytes`.
                unsafe {
                    let code: extern "sysv64" fn(*mut u64, *mut Strip) =
                        std::mem::transmute(self.code.as_ptr());
                    code(
                        planes.as_mut_ptr().cast::<u64>().add(first * LINE_WORDS + word),
                        spare.as_mut_ptr(),
                    );
                }
            }
        }
    }
}
