//! Replaces the module `compiled` on processors other than x86-64, where circuits are always interpreted.

use std::ops::Range;

use super::gates::Strip;
use super::plane::Plane;

/// No value of this type exists, so its methods are never called.
pub enum CompiledCircuit {}

impl CompiledCircuit {
    pub fn spill_strips(&self) -> usize {
        match *self {}
    }

    pub fn generation(&self, _: &mut [Plane], _: Range<usize>, _: &mut [Strip]) {
        match *self {}
    }
}
