//! The memory in which a thread steps one tile. It is reused without clearing, since what an earlier tile left in
//! it does not affect the result.

use super::adders::Carry;
use super::compiled::CompiledCircuit;
use super::gates::{STRIP, Strip, signals_for};
use super::lanes::BLANK;
use super::plane::{PLANE_LINES, Plane};
use crate::life::engine::tiled::logic::{Logic, LogicForm};

pub struct ScratchBuffers {
    /// The cells being stepped, with one buffer for each plane of bits.
    pub planes: Vec<Plane>,
    /// Words that `adders` passes from the right end of each line to the left end, if the lines are interleaved.
    pub carries: Vec<Carry>,
    /// The values of the inputs and gates of an interpreted circuit; see `gates`.
    pub signals: Vec<Strip>,
    /// Memory for the values of compiled code that do not fit in registers.
    pub spill: Vec<Strip>,
}

impl ScratchBuffers {
    pub const EMPTY: Self =
        Self { planes: Vec::new(), carries: Vec::new(), signals: Vec::new(), spill: Vec::new() };

    /// Resizes the buffers for a rule.
    pub fn fit(&mut self, logic: &Logic, compiled: Option<&CompiledCircuit>) {
        self.spill.resize(compiled.map_or(0, CompiledCircuit::spill_strips), [BLANK; STRIP]);
        self.planes.resize_with(logic.rule.plane_count(), || [BLANK; PLANE_LINES]);
        self.carries.resize(PLANE_LINES, Carry::default());
        if let LogicForm::Gates(circuit) = logic.form() {
            signals_for(circuit, &mut self.signals);
        }
    }
}
