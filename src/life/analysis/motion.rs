//! How an object repeats: its period, and how far it travels in that time.

use crate::life::world::Symmetry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub period: u32,
    /// The cells moved in one period along the two axes, the greater distance first.
    pub(super) travel: [u32; 2],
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

impl Motion {
    /// `shift` has the columns and rows moved in a period. On a hexagonal grid the `symmetries` give different
    /// distances, so the least is taken.
    pub fn new(period: u32, shift: [i64; 2], symmetries: &[Symmetry]) -> Self {
        let travels = symmetries.iter().map(|symmetry| {
            let [cols, rows] = symmetry.step(shift).map(|cells| cells.unsigned_abs() as u32);
            [cols.max(rows), cols.min(rows)]
        });
        Self { period, travel: travels.min().unwrap_or_default() }
    }

    pub fn kind(&self) -> ObjectKind {
        match (self.period, self.travel) {
            (1, [0, 0]) => ObjectKind::StillLife,
            (_, [0, 0]) => ObjectKind::Oscillator,
            _ => ObjectKind::Ship,
        }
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
