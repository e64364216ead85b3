//! A copy of a world outside any engine, from which the world can be made again, even with another rule or other edges.

use crate::life::document::{Backends, read_cells};
use crate::life::engine::{Engine, PasteMode};
use crate::life::world::{CellPos, Content, Count, Rect, Schedule, StateMap, World};
use crate::shared::text::Message;

pub struct WorldCopy {
    pub world: World,
    pub generation: Count,
    pub schedule: Schedule,
    /// The cells, and the columns and rows by which they have to be moved. It is `None` if there are none.
    pub cells: Option<(Content, CellPos)>,
}

impl WorldCopy {
    /// Fails if the cells take more than `limit` bytes.
    pub fn of(engine: &mut Engine, limit: u64) -> Result<Self, Message> {
        let bounds = engine.bounds()?;
        Self::of_part(engine, bounds, limit)
    }

    /// Returns the world of `engine` with the rule and the edges of `world`. The cells keep their distance from the
    /// middle, and those that then lie outside are lost. Their states go through `states`.
    pub fn moved_into(engine: &mut Engine, world: World, states: &StateMap) -> Result<Self, Message> {
        let [from, to] = [engine.world(), &world].map(|world| world.topology.extent().middle_cell());
        let [cols, rows] = [to.col - from.col, to.row - from.row];
        let kept = engine
            .bounds()?
            .and_then(|bounds| bounds.intersection(world.topology.extent().moved(-cols, -rows)));
        let Self { generation, schedule, cells, .. } = Self::of_part(engine, kept, u64::MAX)?;
        let cells = match cells {
            Some((cells, corner)) => Some((cells.mapped(states)?.into_owned(), corner.moved(cols, rows))),
            None => None,
        };
        let schedule = Schedule {
            anchor: schedule.anchor.moved(cols, rows),
            changes: schedule.changes.mapped(states).into(),
        };
        Ok(Self { world, generation, schedule, cells })
    }

    fn of_part(engine: &mut Engine, part: Option<Rect>, limit: u64) -> Result<Self, Message> {
        let cells = match part {
            Some(part) => Some((read_cells(engine, part, limit)?, part.top_left())),
            None => None,
        };
        Ok(Self {
            world: engine.world().clone(),
            generation: engine.generation().clone(),
            schedule: engine.schedule().clone(),
            cells,
        })
    }

    /// Makes the world again, on the CPU.
    pub fn to_engine(&self, backends: &Backends) -> Result<Engine, Message> {
        let mut engine = backends.engine_on_cpu(&self.world)?;
        if let Some((cells, corner)) = &self.cells {
            engine.paste_content(cells, corner.col, corner.row, PasteMode::Or)?;
        }
        engine.set_schedule(self.schedule.clone());
        engine.set_generation(self.generation.clone());
        Ok(engine)
    }
}
