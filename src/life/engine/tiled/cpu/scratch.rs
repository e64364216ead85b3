//! A thread's room for stepping one tile. What an earlier tile left in it does no harm.

use super::adders::Carry;
use super::compiled::CompiledCircuit;
use super::gates::{STRIP, Strip, signals_for};
use super::lanes::BLANK;
use super::plane::{PLANE_LINES, Plane};
use crate::life::engine::tiled::logic::{Logic, LogicForm};

pub struct ScratchBuffers {
    pub planes: Vec<Plane>,
    pub carries: Vec<Carry>,
    pub signals: Vec<Strip>,
    pub spill: Vec<Strip>,
}

impl ScratchBuffers {
    pub const EMPTY: Self =
        Self { planes: Vec::new(), carries: Vec::new(), signals: Vec::new(), spill: Vec::new() };

    pub fn fit(&mut self, logic: &Logic, compiled: Option<&CompiledCircuit>) {
        self.spill.resize(compiled.map_or(0, CompiledCircuit::spill_strips), [BLANK; STRIP]);
        self.planes.resize_with(logic.rule.plane_count(), || [BLANK; PLANE_LINES]);
        self.carries.resize(PLANE_LINES, Carry::default());
        if let LogicForm::Gates(circuit) = logic.form() {
            signals_for(circuit, &mut self.signals);
        }
    }
}
