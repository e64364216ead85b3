//! Describes a kind of still life, oscillator or ship, and a place where one was found.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKind {
    StillLife,
    Oscillator,
    Ship,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShipDirection {
    Orthogonal,
    Diagonal,
    Oblique,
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
        let travels = symmetries.iter().map(|symmetry| {
            let [cols, rows] = symmetry.step(cycle.shift).map(|cells| cells.unsigned_abs() as u32);
            [cols.max(rows), cols.min(rows)]
        });
        let period = cycle.period();
        // On a hexagonal grid the symmetries give different distances, so the least is taken.
        let travel = travels.min().unwrap_or_default();
        // If empty space alternates between dead and alive, the code uses only the phases in which it is
        // dead.
        let is_coded = |generation| !rule.is_space_alive(generation) || rule.is_space_alive(generation + 1);
        let phases = (0..).zip(&cycle.phases).filter(|(generation, _)| is_coded(*generation));
        let codes = phases.flat_map(|(_, phase)| {
            symmetries.iter().map(|symmetry| encode_body(phase, *symmetry, rule.layers))
        });
        // The canonical code is the shortest, and among those the first in alphabetical order.
        let body = codes.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other))).unwrap_or_default();
        let apgcode = match kind(period, travel) {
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

    pub fn kind(&self) -> ObjectKind {
        kind(self.period, self.travel)
    }

    pub fn direction(&self) -> Option<ShipDirection> {
        match self.travel {
            [0, _] => None,
            [_, 0] => Some(ShipDirection::Orthogonal),
            [far, near] if far == near => Some(ShipDirection::Diagonal),
            _ => Some(ShipDirection::Oblique),
        }
    }

    /// Returns a ship's speed in lowest terms, such as "c/4", "2c/5" or "(2,1)c/6". The speed c is one cell
    /// per generation.
    pub fn speed(&self) -> Option<String> {
        let [far, near] = self.travel;
        let divides_all = |divisor: &u32| [far, near, self.period].iter().all(|number| number % divisor == 0);
        let divisor = (1..=far).rfind(divides_all)?;
        let cells = match (self.direction()?, far / divisor) {
            (ShipDirection::Oblique, far) => format!("({far},{})", near / divisor),
            (_, 1) => String::new(),
            (_, far) => far.to_string(),
        };
        Some(match self.period / divisor {
            1 => format!("{cells}c"),
            generations => format!("{cells}c/{generations}"),
        })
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

fn kind(period: u32, travel: [u32; 2]) -> ObjectKind {
    match (period, travel) {
        (1, [0, 0]) => ObjectKind::StillLife,
        (_, [0, 0]) => ObjectKind::Oscillator,
        _ => ObjectKind::Ship,
    }
}
