//! The variants of the stepping kernel. All share one layout, and which is fastest depends on the adapter.

use std::fmt;

use super::layout::TILING;

/// How Conway's rule is spelled. Each compiler regroups gates in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circuit {
    TwoInputs,
    ThreeInputs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// A thread's share: 4, 8 or 16. More rows swap fewer sums, but leave room for fewer threads.
    pub rows: u32,
    pub circuit: Circuit,
}

impl Shape {
    /// The first is the choice without a trial. All fit wgpu's default limits.
    pub const FOR_HARDWARE: &[Self] = &[
        Self { rows: 8, circuit: Circuit::TwoInputs },
        Self { rows: 4, circuit: Circuit::TwoInputs },
        Self { rows: 8, circuit: Circuit::ThreeInputs },
        Self { rows: 4, circuit: Circuit::ThreeInputs },
    ];

    pub const FOR_SOFTWARE: Self = Self { rows: 8, circuit: Circuit::TwoInputs };
    /// The smallest to compile.
    pub(super) const GENERAL: Self = Self { rows: 4, circuit: Circuit::TwoInputs };
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threads = (TILING.height + 2 * TILING.margin) as u32 / self.rows;
        let inputs = if self.circuit == Circuit::TwoInputs { "two" } else { "three" };
        write!(out, "woven 8x{}x{threads}, {inputs}-input circuit", self.rows)
    }
}
