//! Running one small pattern for a few generations, as scripts do by the million. That takes microseconds in an
//! [`Arena`], which has none of an engine's planning to do.

use super::arena::Arena;
use crate::life::engine::{Simd, SmallTile, SmallTileStepper};
use crate::life::world::{CellPos, Cells, Family, Rule, RuleTable};

const GENERATIONS_PER_PASS: usize = SmallTile::MARGIN;
/// An arena has coordinates of 32 bits, and adds them up.
const FURTHEST_CELL: i64 = 1 << 24;

pub struct SmallPatternRunner {
    table: RuleTable,
    arena: Arena,
}

impl SmallPatternRunner {
    /// Beyond these, an engine is the faster.
    pub const MOST_GENERATIONS: u64 = 1024;
    pub const MOST_CELLS: u64 = 2000;

    /// Returns the table of `rule` if a runner can be made for it.
    pub fn table_of(rule: &Rule) -> Option<RuleTable> {
        rule.table()
            .filter(|table| table.family() == Family::Ordinary && rule.states() == 2 && !rule.has_b0())
    }

    pub fn new(table: RuleTable) -> Self {
        Self { table, arena: Arena::new(SmallTileStepper::new(table, Simd::best())) }
    }

    pub fn table(&self) -> RuleTable {
        self.table
    }

    /// Returns `cells`, which lie on the plane, so many `generations` later. Returns `None` past one of the limits.
    pub fn run(&mut self, cells: &Cells, generations: u64) -> Option<Cells> {
        let Some(bounds) = cells.bounds() else { return Some(cells.clone()) };
        let is_near = CellPos::ORIGIN.rect().grown(FURTHEST_CELL).holds(bounds);
        if !is_near || generations > Self::MOST_GENERATIONS || cells.population() > Self::MOST_CELLS {
            return None;
        }
        let arena = &mut self.arena;
        let world = arena.add_cells(cells, bounds);
        // Passes come in pairs, since a world can be woken or removed only after an even number of them.
        let pairs = generations as usize / (2 * GENERATIONS_PER_PASS);
        let rest = generations as usize % (2 * GENERATIONS_PER_PASS);
        (0..2 * pairs).for_each(|_| arena.pass(GENERATIONS_PER_PASS));
        let last_passes = [rest.min(GENERATIONS_PER_PASS), rest.saturating_sub(GENERATIONS_PER_PASS)];
        if rest > 0 {
            arena.wake_world(world);
        }
        last_passes.into_iter().filter(|length| *length > 0).for_each(|length| arena.pass(length));
        let result = arena.cells_of(arena.tiles_of(world));
        // If the rest took one pass, another completes the pair. Its result is not used.
        if (1..=GENERATIONS_PER_PASS).contains(&rest) {
            arena.pass(rest);
        }
        arena.remove_world(world);
        Some(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::engine::{Engine, PasteMode};
    use crate::life::world::{Density, Size, Soup, Topology, World};
    use crate::shared::random::Random;

    #[test]
    fn a_small_pattern_runs_as_in_an_engine_for_any_number_of_generations() {
        let mut random = Random::new(5);
        for rule in ["B3/S23", "B2-a/S12", "B2/S34H", "B1/S012345678"] {
            let rule: Rule = rule.parse().unwrap();
            let mut runner = SmallPatternRunner::new(SmallPatternRunner::table_of(&rule).unwrap());
            for generations in (0..20).chain([100, 203]) {
                let soup =
                    Soup { density: Density::HALF, seed: generations }.cells(Size { width: 30, height: 9 });
                let [col, row] = [(); 2].map(|()| i64::from(random.below(200)) - 100);
                let mut cells = Cells::over(Topology::PLANE.extent());
                cells.overlay(&soup, col, row);
                let mut engine =
                    Engine::scratch(&World { topology: Topology::PLANE, rule: rule.clone() }).unwrap();
                engine.paste(&cells, 0, 0, PasteMode::Or).unwrap();
                engine.advance(generations).unwrap();
                let area = CellPos::ORIGIN.rect().grown(400);
                let result = runner.run(&cells, generations).unwrap();
                assert_eq!(result.cropped(area), engine.read(area).unwrap(), "{rule} after {generations}");
            }
        }
    }
}
