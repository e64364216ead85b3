//! Copying the cells that can affect an area within some generations, which are its *surroundings*.

use crate::life::engine::{Engine, Fault};
use crate::life::world::{BLOCK_SIDE, CellPos, Content, Count, Rect, Schedule, World};

/// Surroundings that may have more blocks of 64 x 64 cells are not copied, since the world waits meanwhile.
const MOST_BLOCKS: u128 = 1 << 15;
/// Under a rule that fills empty space, the whole world is run however little is copied. It may have this many cells.
const LARGEST_FILLING_WORLD: u128 = 1 << 22;
/// If the surroundings cover more copies of a world with joined edges, it is copied from edge to edge instead.
const MOST_COPIES: u128 = 9;

pub struct Surroundings {
    pub area: Rect,
    pub generations_ahead: u64,
    pub(super) world: World,
    pub(super) generation: Count,
    pub(super) schedule: Schedule,
    /// Rectangles of the world, each with its top left.
    pub(super) parts: Vec<(CellPos, Content)>,
}

impl Surroundings {
    /// Copies what can affect `area` within `generations_ahead`, if cells act on others up to `reach` away. Returns
    /// `None` if that is too much. The area must be no larger than the world, and may reach over its joined edges.
    pub fn copy(
        engine: &mut Engine,
        area: Rect,
        generations_ahead: u64,
        reach: i64,
    ) -> Result<Option<Self>, Fault> {
        let world = engine.world().clone();
        let topology = world.topology;
        // The corners of a sphere and of a cross-surface have neighbours that are a cell further away than others.
        let mut wanted = area.grown(generations_ahead as i64 * reach + 2);
        // Which gliders have escaped depends on the whole pattern, however far away its parts are.
        if engine.kills_gliders() {
            wanted = engine.bounds()?.unwrap_or(wanted);
        }
        let rects: Vec<_> = if topology.copies_under(wanted) > MOST_COPIES {
            vec![topology.across_finite_sides(wanted)]
        } else {
            topology.pieces(wanted).map(|piece| piece.rect).collect()
        };
        let cell_count: u128 = rects.iter().map(|rect| rect.size.area()).sum();
        let has_many_blocks = cell_count / (BLOCK_SIDE * BLOCK_SIDE) as u128 > MOST_BLOCKS
            && engine.occupied() > MOST_BLOCKS as u64;
        let fills_much =
            world.rule.fills_empty_space() && topology.extent().size.area() > LARGEST_FILLING_WORLD;
        if has_many_blocks || fills_much {
            return Ok(None);
        }
        let mut parts = Vec::new();
        for rect in rects {
            match engine.read(rect) {
                Err(Fault::MemoryFull(_) | Fault::TooLargeToFlatten) => return Ok(None),
                cells => parts.push((rect.top_left(), cells?.into())),
            }
        }
        let generation = engine.generation().clone();
        Ok(Some(Self {
            area,
            generations_ahead,
            world,
            generation,
            schedule: engine.schedule().clone(),
            parts,
        }))
    }
}
