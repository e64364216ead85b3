//! The *shapes* of the GPU's stepping kernel: variants that divide the work differently among threads. All use the
//! same layout of cells and give the same results. Which is fastest depends on the adapter.

use std::fmt;

use super::logic::{Logic, LogicForm};
use super::tiling::Tiling;

/// A column repeats the logic for every generation of a pass, so a longer program would take minutes to compile.
const MOST_STEPS_IN_A_COLUMN: usize = 100;

/// The gates with which Conway's rule is written. Each shader compiler regroups gates in its own way, so either may
/// be faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConwayCircuit {
    TwoInputs,
    ThreeInputs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelShape {
    /// How many rows a thread steps at a time, from 1 to 8. With more rows, threads exchange fewer sums but need
    /// more registers, so fewer can run at once.
    pub rows: u32,
    pub circuit: ConwayCircuit,
    /// Whether one thread walks down a whole tile (`step_column.wgsl`). Otherwise a workgroup shares a tile
    /// (`step.wgsl`).
    pub is_column: bool,
}

impl KernelShape {
    /// The candidates for a real GPU. The first is used until the shapes have been timed. All fit wgpu's default
    /// limits.
    pub const FOR_HARDWARE: &[Self] = &[
        Self::by_workgroup(8, ConwayCircuit::TwoInputs),
        Self::by_workgroup(4, ConwayCircuit::TwoInputs),
        Self::by_workgroup(8, ConwayCircuit::ThreeInputs),
        Self::by_workgroup(4, ConwayCircuit::ThreeInputs),
    ];

    /// The shape for a software adapter, which runs shaders on the CPU.
    pub const FOR_SOFTWARE: Self = Self { rows: 2, circuit: ConwayCircuit::TwoInputs, is_column: true };
    /// The shape that compiles fastest.
    pub(super) const SMALLEST: Self = Self::by_workgroup(4, ConwayCircuit::TwoInputs);

    const fn by_workgroup(rows: u32, circuit: ConwayCircuit) -> Self {
        Self { rows, circuit, is_column: false }
    }

    /// Returns the shape with as many rows as suit the rule. A rule with its own circuit has more code for each
    /// row, and one with dying states needs more registers.
    pub(super) fn fitted(self, logic: &Logic) -> Self {
        let rows = match logic.form() {
            LogicForm::Conway | LogicForm::ConwayWithEnvelope | LogicForm::Sums(_) => self.rows,
            LogicForm::States(program) if self.is_column && program.steps.len() <= MOST_STEPS_IN_A_COLUMN => {
                1
            }
            LogicForm::States(_) | LogicForm::Lookup(..) => {
                return Self { rows: 2, is_column: false, ..self };
            }
            LogicForm::Range(_) => self.rows,
            LogicForm::Gates(_) if self.is_column => 1,
            LogicForm::Gates(_) if logic.rule.plane_count() > 3 => 2,
            LogicForm::Gates(_) => 4,
        };
        Self { rows, ..self }
    }

    /// Returns how many tiles one workgroup steps.
    pub(super) fn tiles_per_workgroup(self) -> u32 {
        if self.is_column { 8 } else { 1 }
    }
}

/// The kernel that currently steps a world.
#[derive(Clone, Copy, Debug)]
pub struct KernelChoice {
    pub shape: KernelShape,
    /// Whether other shapes are still to be timed against this one.
    pub is_on_trial: bool,
}

/// The text is also the shape's name in `kernels.json`. In it, "woven" refers to the interleaved layout of rows.
impl fmt::Display for KernelShape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_column {
            return write!(out, "woven columns");
        }
        let threads = (Tiling::GPU.height + 2 * Tiling::GPU.margin) as u32 / self.rows;
        let inputs = if self.circuit == ConwayCircuit::TwoInputs { "two" } else { "three" };
        write!(out, "woven 8x{}x{threads}, {inputs}-input circuit", self.rows)
    }
}
