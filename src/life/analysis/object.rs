//! Describes a kind of still life, oscillator or ship, and a place where one was found.

use super::motion::{Motion, ObjectKind};
use super::object_rule::ObjectRule;
use super::shape::BitShape;
use super::shape_cycle::ShapeCycle;
use crate::life::pattern::apgcode::{self, Layers};
use crate::life::world::{CellPos, Cells, Rect, Symmetry};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Object {
    /// The object's code as on Catagolue. It is the same for every phase and orientation.
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub period: u32,
    /// The cells moved in one period along the two axes, the greater distance first.
    travel: [u32; 2],
    /// How the code holds the states of the cells.
    layers: Layers,
}

/// An object under Larger than Life, such as a bug. It may be too large for an apgcode, so it is known by its outlines.
#[derive(Debug, PartialEq)]
pub struct WideObject {
    pub motion: Motion,
    /// One outline for each generation of the period, from the one in which the object was seen.
    pub phases: Vec<Outline>,
}

/// One phase of an object, without its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// The bounding box of the cells, relative to the corner of phase 0.
    pub rect: Rect,
    /// The live cells, which excludes those in state 6 of History.
    pub population: u64,
}

/// Where an object, or a group of cells that is no object, was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The bounding box of its cells. It may extend over a joined edge of the world.
    pub rect: Rect,
    /// One of its cells. In a census it is inside the world.
    pub cell: CellPos,
    /// Columns and rows moved in a period.
    pub shift: [i64; 2],
}

impl Object {
    /// Describes the object that has this `cycle`. `symmetries` are those of the rule.
    pub(super) fn of(cycle: &ShapeCycle, rule: &ObjectRule, symmetries: &[Symmetry]) -> Self {
        let motion = Motion::new(cycle.period(), cycle.shift, symmetries);
        let Motion { period, travel } = motion;
        // If empty space alternates between dead and alive, the code uses only the phases in which it is
        // dead.
        let is_coded = |generation| !rule.is_space_alive(generation) || rule.is_space_alive(generation + 1);
        let phases = (0..).zip(&cycle.phases).filter(|(generation, _)| is_coded(*generation));
        let codes = phases.flat_map(|(_, phase)| {
            symmetries.iter().map(|symmetry| encode_body(phase, *symmetry, rule.layers))
        });
        // The canonical code is the shortest, and among those the first in alphabetical order.
        let body = codes.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other))).unwrap_or_default();
        let apgcode = match motion.kind() {
            ObjectKind::StillLife => format!("xs{}_{body}", cycle.phases[0].positions().count()),
            ObjectKind::Oscillator => format!("xp{period}_{body}"),
            ObjectKind::Ship => format!("xq{period}_{body}"),
        };
        let name = apgcode::name(&apgcode).filter(|_| rule.allows_name(&cycle.phases));
        Self { apgcode, name, period, travel, layers: rule.layers }
    }

    /// Returns the cells in the phase and orientation of the apgcode, with their corner at (0, 0).
    pub fn cells(&self) -> Cells {
        apgcode::decode_with_states(&self.apgcode, self.layers).expect("an object's own code is valid")
    }

    pub fn motion(&self) -> Motion {
        Motion { period: self.period, travel: self.travel }
    }

    pub fn kind(&self) -> ObjectKind {
        self.motion().kind()
    }
}

/// Encodes `shape`, transformed by `symmetry`, as the part of an apgcode that follows the prefix.
fn encode_body(shape: &BitShape, symmetry: Symmetry, layers: Layers) -> String {
    let transformed = |pos: CellPos| {
        let [col, row] = symmetry.step([pos.col - shape.corner.col, pos.row - shape.corner.row]);
        (CellPos { col, row }, shape.state(pos))
    };
    let mut cells: Vec<_> = shape.positions().map(transformed).collect();
    let rect = cells.iter().map(|(pos, _)| pos.rect()).reduce(Rect::union).unwrap_or(CellPos::ORIGIN.rect());
    for (pos, _) in &mut cells {
        *pos = pos.moved(-rect.col, -rect.row);
    }
    apgcode::encode(rect.size, &cells, layers)
}
