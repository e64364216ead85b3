//! Runs a set of cells alone on the plane, within limits. Unlike a `BitShape`, it may have any width.

use super::shape::set_bits;
use crate::life::engine::{Engine, Fault, PasteMode};
use crate::life::world::{CellPos, Cells, Family, Rule, Topology, World};

/// A run is given up once it has more cells than this.
pub const MOST_CELLS: u64 = 300_000;
/// The generations between two checks of the limits.
const CHECK_INTERVAL: u32 = 256;

/// Each method returns `None` if the run was cancelled, has grown too large or has run out of memory.
pub struct ScratchRun<'a> {
    engine: Engine,
    should_continue: &'a dyn Fn() -> bool,
}

impl<'a> ScratchRun<'a> {
    /// `cells` have no marks, so History, Super and Investigator are replaced by their rule of two states.
    pub fn new(rule: &Rule, cells: &Cells, should_continue: &'a dyn Fn() -> bool) -> Option<Self> {
        if rule.fills_empty_space() || cells.population() > MOST_CELLS {
            return None;
        }
        let mut engine = Engine::scratch(&plane_without_marks(rule)).ok()?;
        engine.paste(cells, 0, 0, PasteMode::Or).ok()?;
        Some(Self { engine, should_continue })
    }

    pub fn advance(&mut self, mut generations: u32) -> Option<()> {
        while generations > 0 {
            let step = generations.min(CHECK_INTERVAL);
            self.engine.advance(step.into()).ok()?;
            if self.engine.occupied() > MOST_CELLS || !(self.should_continue)() {
                return None;
            }
            generations -= step;
        }
        Some(())
    }

    pub fn cells(&mut self) -> Option<Cells> {
        let mut cells = empty_plane();
        let copied = self.engine.strips(|strip| {
            for (plane, strip) in strip.planes().enumerate() {
                strip
                    .blocks()
                    .for_each(|(at, block)| cells.plane_mut(plane).adopt_block(at, Box::new(*block)));
            }
            Ok::<_, Fault>(())
        });
        copied.ok().map(|_| cells)
    }
}

pub fn plane_without_marks(rule: &Rule) -> World {
    let rule = if rule.family() == Family::Ordinary { rule.clone() } else { rule.two_state_base() };
    World { topology: Topology::PLANE, rule }
}

pub fn empty_plane() -> Cells {
    Cells::over(Topology::PLANE.extent())
}

/// Returns the positions of the cells that are not in state 0.
pub fn occupied(cells: &Cells) -> impl Iterator<Item = CellPos> {
    cells.blocks().flat_map(|(at, block)| {
        let rows = (0..).zip(block).filter(|(_, word)| **word != 0);
        rows.flat_map(move |(row, word)| {
            set_bits((*word).into()).map(move |col| at.top_left().moved(col, row))
        })
    })
}

/// Whether `whole` has each cell of `part` in the same state, moved by so many columns and rows.
pub fn includes(whole: &Cells, part: &Cells, [cols, rows]: [i64; 2]) -> bool {
    occupied(part).all(|pos| whole.state(pos.moved(cols, rows)) == part.state(pos))
}
