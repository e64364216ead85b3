//! A thread's room for stepping one tile. What an earlier tile left in it does no harm.

use super::Compiled;
use super::circuit::Carry;
use super::gates::{STRIP, Strip, signals_for};
use super::lanes::{BLANK, Line};
use super::rows::{LINES, TILING};
use crate::life::engine::tiled::logic::{Form, Logic};

/// A tile, the deepest margin above and below, and room for the last lines that are stepped together to overshoot.
const BENCH_LINES: usize = LINES + 2 * TILING.margin as usize + STRIP + 2;

/// 36 KiB.
pub type Plane = [Line; BENCH_LINES];

pub struct Workbench {
    pub planes: Vec<Plane>,
    pub carries: Vec<Carry>,
    pub signals: Vec<Strip>,
    pub spare: Vec<Strip>,
}

impl Workbench {
    pub const EMPTY: Self =
        Self { planes: Vec::new(), carries: Vec::new(), signals: Vec::new(), spare: Vec::new() };

    pub fn fit(&mut self, logic: &Logic, compiled: Option<&Compiled>) {
        self.spare.resize(compiled.map_or(0, Compiled::spare_strips), [BLANK; STRIP]);
        self.planes.resize_with(logic.rule.plane_count(), || [BLANK; BENCH_LINES]);
        self.carries.resize(BENCH_LINES, Carry::default());
        if let Form::Gates(circuit) = logic.form() {
            signals_for(circuit, &mut self.signals);
        }
    }
}
