//! Describes a gun, a puffer, a rake, or an oscillator or ship of any size.

use std::sync::Arc;

use crate::life::analysis::motion::{Motion, ObjectKind};
use crate::life::analysis::object::Object;
use crate::life::analysis::scratch_run::includes;
use crate::life::world::{Cells, Rect};

#[derive(Debug, PartialEq)]
pub struct Mechanism {
    pub motion: Motion,
    /// The objects that it adds in each period, with their numbers, the commonest first.
    pub output: Vec<(Arc<Object>, u64)>,
    pub name: Option<&'static str>,
    /// It was seen while it was still starting up, and repeats from at most so many generations later. This is 0 if it
    /// repeats already.
    pub settles_within: u32,
    /// The cells without the output, for each generation of the period from the one in which it was seen. Each has its
    /// bounding box relative to the corner of the mechanism's place, and the cells in that box from (0, 0).
    pub(super) phases: Vec<(Rect, Cells)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MechanismKind {
    /// It stays in place, and emits ships.
    Gun,
    /// It moves, and leaves something behind that is no ship.
    Puffer,
    /// It moves, and emits only ships.
    Rake,
    /// It has no output.
    Closed,
}

impl Mechanism {
    pub fn kind(&self) -> MechanismKind {
        if self.output.is_empty() {
            MechanismKind::Closed
        } else if self.motion.kind() != ObjectKind::Ship {
            MechanismKind::Gun
        } else if self.output.iter().all(|(object, _)| object.kind() == ObjectKind::Ship) {
            MechanismKind::Rake
        } else {
            MechanismKind::Puffer
        }
    }

    /// Returns the number of its cells when it was seen, without any output.
    pub fn population(&self) -> u64 {
        self.phases[0].1.population()
    }

    /// Returns the area of a `phase`, relative to where the mechanism's corner was at the start of that period.
    pub fn area_of(&self, phase: u32) -> Rect {
        self.phases[phase as usize].0
    }

    /// Whether the `cells` of the [area of a phase](Self::area_of), which start at (0, 0), hold the mechanism.
    pub fn is_among(&self, cells: &Cells, phase: u32) -> bool {
        includes(cells, &self.phases[phase as usize].1, [0, 0])
    }
}
