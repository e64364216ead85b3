//! The variants of the stepping kernel. All share one layout, and which is fastest depends on the adapter.

use std::fmt;

use super::logic::{Logic, LogicForm};
use super::tiling::Tiling;

/// How Conway's rule is spelled. Each compiler regroups gates in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConwayCircuit {
    TwoInputs,
    ThreeInputs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The rows that a thread steps at a time: 1 to 8. More swap fewer sums, but leave room for fewer threads.
    pub rows: u32,
    pub circuit: ConwayCircuit,
    /// Whether a thread walks down a whole tile (`step_column.wgsl`), or a workgroup shares one (`step.wgsl`).
    pub is_column: bool,
}

impl Shape {
    /// The first is the choice without a trial. All fit wgpu's default limits.
    pub const FOR_HARDWARE: &[Self] = &[
        Self::shared(8, ConwayCircuit::TwoInputs),
        Self::shared(4, ConwayCircuit::TwoInputs),
        Self::shared(8, ConwayCircuit::ThreeInputs),
        Self::shared(4, ConwayCircuit::ThreeInputs),
    ];

    pub const FOR_SOFTWARE: Self = Self { rows: 2, circuit: ConwayCircuit::TwoInputs, is_column: true };
    /// The quickest to compile.
    pub(super) const SMALLEST: Self = Self::shared(4, ConwayCircuit::TwoInputs);

    const fn shared(rows: u32, circuit: ConwayCircuit) -> Self {
        Self { rows, circuit, is_column: false }
    }

    /// With gates of its own a rule has more code for each row, and with dying states more registers.
    pub(super) fn fitted(self, logic: &Logic) -> Self {
        let rows = match logic.form() {
            LogicForm::Conway | LogicForm::Sums(_) => self.rows,
            LogicForm::Gates(_) if self.is_column => 1,
            LogicForm::Gates(_) if logic.rule.plane_count() > 3 => 2,
            LogicForm::Gates(_) => 4,
        };
        Self { rows, ..self }
    }

    /// In a workgroup.
    pub(super) fn tiles(self) -> u32 {
        if self.is_column { 8 } else { 1 }
    }
}

/// The kernel that steps a world now.
#[derive(Clone, Copy, Debug)]
pub struct KernelChoice {
    pub shape: Shape,
    /// Whether other shapes are still to have their turn.
    pub is_on_trial: bool,
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_column {
            return write!(out, "woven columns");
        }
        let threads = (Tiling::GPU.height + 2 * Tiling::GPU.margin) as u32 / self.rows;
        let inputs = if self.circuit == ConwayCircuit::TwoInputs { "two" } else { "three" };
        write!(out, "woven 8x{}x{threads}, {inputs}-input circuit", self.rows)
    }
}
