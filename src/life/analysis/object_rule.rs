//! [`ObjectRule`]: everything that a census needs to know about a rule.

use std::sync::Arc;

use super::file_step::{FileStepper, cost_of_lookups};
use super::shape::BitShape;
use super::table_step::{TableStepper, step_conway};
use crate::life::pattern::apgcode::Layers;
use crate::life::world::{CENTRE, Count, Rule, RuleTable, Symmetry, World};
use crate::shared::text::{Message, msg};

/// Fails if there is no census under `rule`. If empty space changes by itself and has more than two states to go
/// through, there is no background for objects to differ from.
pub fn check_rule(rule: &Rule) -> Result<(), Message> {
    if rule.range_rule().is_some() {
        Err(msg!("census-range"))
    } else if !rule.fills_empty_space() || rule.states() == 2 {
        Ok(())
    } else if rule.has_dying_states() {
        Err(msg!("census-generations-b0"))
    } else {
        Err(msg!("census-space-changes", rule = rule.to_string()))
    }
}

/// Fails if no object can be identified by pointing at it under `rule`. That needs no census under Larger than Life.
pub fn check_pointing(rule: &Rule) -> Result<(), Message> {
    match rule.range_rule() {
        Some(_) if rule.fills_empty_space() => Err(msg!("explore-range-fills-space")),
        Some(_) => Ok(()),
        None => check_rule(rule),
    }
}

/// A world's rule as it acts on the cells that differ from empty space. Under B0, empty space may be alive.
///
/// Generations count from the one that is being analysed.
pub struct ObjectRule {
    stepper: ShapeStepper,
    /// There is an entry for even generations and one for odd ones.
    is_space_alive: [bool; 2],
    /// How apgcodes hold the states of a shape's cells.
    pub layers: Layers,
}

enum ShapeStepper {
    /// A rule file of two states is stepped as a table too.
    Table(TableStepper),
    File(FileStepper),
}

impl ObjectRule {
    /// The rule must pass [`check_rule`].
    pub fn new(world: &World, generation: &Count, population: &Count) -> Self {
        let layers = Layers::of(&world.rule);
        let of_table = |table: RuleTable| {
            let is_space_alive = match (table.has_b0(), table.keeps_full_space()) {
                (false, _) => [false; 2],
                (true, true) => [true; 2],
                (true, false) if table.alternates() => [generation.is_odd(), !generation.is_odd()],
                // If the cells really flash, rather than being stepped by two alternating rules without B0, only the
                // population shows whether empty space is alive now.
                (true, false) => {
                    let is_mostly_alive =
                        population.to_f64() > world.topology.extent().size.area() as f64 / 2.0;
                    [is_mostly_alive, !is_mostly_alive]
                }
            };
            Self {
                stepper: ShapeStepper::Table(TableStepper::new(table, is_space_alive)),
                is_space_alive,
                layers,
            }
        };
        match &world.rule {
            Rule::Table(table) => of_table(*table),
            Rule::Range(_) => unreachable!("`check_rule` refuses Larger than Life"),
            Rule::File(file) => file.as_table().map(of_table).unwrap_or_else(|| Self {
                stepper: ShapeStepper::File(FileStepper::new(Arc::clone(file))),
                is_space_alive: [false; 2],
                layers,
            }),
        }
    }

    /// Returns the rotations and reflections under which an object counts as the same object. They leave each state as
    /// it is, so a rule whose states point in directions usually has none but the identity.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        match &self.stepper {
            ShapeStepper::Table(stepper) => stepper.at(0).symmetries(),
            ShapeStepper::File(stepper) => stepper.file.symmetries().to_vec(),
        }
    }

    pub fn is_unchanged_by(&self, symmetry: Symmetry) -> bool {
        match &self.stepper {
            ShapeStepper::Table(stepper) => stepper.at(0).is_unchanged_by(symmetry),
            ShapeStepper::File(stepper) => stepper.file.symmetries().contains(&symmetry),
        }
    }

    pub fn is_space_alive(&self, generation: u32) -> bool {
        self.is_space_alive[generation as usize % 2]
    }

    /// Whether empty space has the same state again after `period` generations, as any true period requires.
    pub fn allows_period(&self, period: u32) -> bool {
        self.is_space_alive(period) == self.is_space_alive(0)
    }

    /// Returns, for each cell of a 3 x 3 square in reading order, whether the rule looks at it.
    pub fn cells_looked_at(&self) -> [bool; 9] {
        std::array::from_fn(|index| match &self.stepper {
            // This mask has the top left cell in bit 8 (0o400).
            ShapeStepper::Table(stepper) => {
                (stepper.at(0).neighbourhood().cells() | CENTRE) << index & 0o400 != 0
            }
            ShapeStepper::File(stepper) => stepper.file.tree().cells().contains(&index),
        })
    }

    /// Whether a cell in `state` is *dying*: it has no effect on its neighbours, and does not last by itself.
    pub fn is_dying(&self, state: u8) -> bool {
        match &self.stepper {
            ShapeStepper::Table(_) => state > 1,
            ShapeStepper::File(stepper) => stepper.is_dying[usize::from(state)],
        }
    }

    /// Whether the object with these `phases` may take the name that its apgcode has in Life. The same code may mean
    /// something quite different among the many states of a rule file, so there it has to run just as in Life.
    pub fn allows_name(&self, phases: &[BitShape]) -> bool {
        let ShapeStepper::File(stepper) = &self.stepper else { return true };
        phases.iter().all(|phase| stepper.step(phase) == step_conway::<u128>(phase))
    }

    /// Returns the next state of the middle one of nine cells, which are in `generation`.
    pub fn next_state(&self, square: [u8; 9], generation: u32) -> u8 {
        match &self.stepper {
            ShapeStepper::Table(stepper) => stepper.next_state(square, generation),
            ShapeStepper::File(stepper) => stepper.file.tree().next_state(square),
        }
    }

    /// Returns the next generation of `shape`, which is in `generation` and at most 126 cells wide.
    pub fn step(&self, shape: &BitShape, generation: u32) -> BitShape {
        match &self.stepper {
            ShapeStepper::Table(stepper) => stepper.step(shape, generation),
            ShapeStepper::File(stepper) => stepper.step(shape),
        }
    }

    /// See [`TableStepper::step_near`]. A rule file has no fixed cells: its walls are objects like any other.
    pub fn step_near(&self, shape: &BitShape, fixed: &BitShape, generation: u32) -> BitShape {
        match &self.stepper {
            ShapeStepper::Table(stepper) => stepper.step_near(shape, fixed, generation),
            ShapeStepper::File(stepper) => stepper.step(shape),
        }
    }

    /// Returns the work of [`Self::step`], in rows of two-state cells stepped.
    pub fn cost_of_step(&self, shape: &BitShape) -> u64 {
        let rows = (shape.rows.len() * (1 + shape.ages.len())) as u64;
        match &self.stepper {
            ShapeStepper::Table(_) => rows,
            ShapeStepper::File(_) => rows + cost_of_lookups(shape),
        }
    }

    /// Rewinds a `shape` that is in `generation` to generation 0, as if it had always been in its cycle. The
    /// cycle moves it by `cols` and `rows` in each `period`.
    pub fn rewound(&self, shape: BitShape, generation: u32, period: u32, [cols, rows]: [i64; 2]) -> BitShape {
        let periods = generation.div_ceil(period);
        let later =
            (generation..periods * period).fold(shape, |shape, generation| self.step(&shape, generation));
        later.moved(-cols * i64::from(periods), -rows * i64::from(periods))
    }
}
