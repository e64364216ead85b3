//! A world on the script's own thread. It has no history, no autosave and no picture.
//!
//! A search tries millions of tiny patterns, and for those an engine's planning takes longer than the work. So the
//! cells of a *small* pattern stay outside the engine for as long as only simple things are asked of them.

use std::time::Duration;

use super::world_copy::WorldCopy;
use crate::life::document::OpenedWorld;
use crate::life::engine::{Algorithm, Engine, PasteMode};
use crate::life::soup_search::SmallPatternRunner;
use crate::life::world::{CellPos, Cells, Count, RuleTable, Schedule, Topology};
use crate::shared::text::Message;

/// A pattern with more blocks of 64 x 64 cells than this is not small.
const MOST_SMALL_BLOCKS: u64 = 64;

pub struct OwnWorld {
    /// While there is a small pattern, the engine has the world and the generation but no cells.
    opened: OpenedWorld,
    small: Option<Cells>,
    /// Whether it is another piece of work than the one in its tab, rather than a later state of that.
    pub is_new_work: bool,
    /// How long its engine has been running it.
    pub running_time: Duration,
}

impl OwnWorld {
    pub fn new(opened: OpenedWorld) -> Self {
        Self { opened, small: None, is_new_work: true, running_time: Duration::ZERO }
    }

    /// Returns a later state of the work in a tab.
    pub fn continuing(engine: Engine) -> Self {
        Self { is_new_work: false, ..Self::new(engine.into()) }
    }

    /// Returns the world, whose engine may lack the cells.
    pub fn without_cells(&self) -> &OpenedWorld {
        &self.opened
    }

    /// Returns the world, with the cells in its engine.
    pub fn opened(&mut self) -> Result<&mut OpenedWorld, Message> {
        if let Some(cells) = &self.small {
            self.opened.engine.paste(cells, 0, 0, PasteMode::Or)?;
            self.small = None;
        }
        Ok(&mut self.opened)
    }

    pub fn into_opened(mut self) -> Result<OpenedWorld, Message> {
        self.opened()?;
        Ok(self.opened)
    }

    /// Returns the cells, in the world's coordinates, if they are outside the engine.
    pub fn small(&self) -> Option<&Cells> {
        self.small.as_ref()
    }

    pub fn copy(&mut self, limit: u64) -> Result<WorldCopy, Message> {
        let engine = &mut self.opened.engine;
        let Some(cells) = &self.small else { return WorldCopy::of(engine, limit) };
        Ok(WorldCopy {
            world: engine.world().clone(),
            generation: engine.generation().clone(),
            schedule: engine.schedule().clone(),
            cells: Some((cells.clone().into(), CellPos::ORIGIN)),
        })
    }

    /// Starts an empty piece of work at generation 0.
    pub fn clear(&mut self) {
        let opened = &mut self.opened;
        if self.small.is_none() {
            opened.engine.clear();
            opened.engine.set_schedule(Schedule::default());
        }
        opened.engine.set_generation(Count::ZERO);
        opened.about = Default::default();
        opened.bookmarks.clear();
        opened.view = None;
        self.is_new_work = true;
        self.running_time = Duration::ZERO;
        self.small = self.table_for_small_patterns().map(|_| Cells::over(Topology::PLANE.extent()));
    }

    /// Adds `cells` to a small pattern. Returns false, and changes nothing, if that takes the engine.
    pub fn add_to_small(&mut self, cells: &Cells) -> bool {
        let stays_small = |small: &&mut Cells| small.block_count() + cells.block_count() <= MOST_SMALL_BLOCKS;
        self.small.as_mut().filter(stays_small).map(|small| small.overlay(cells, 0, 0)).is_some()
    }

    /// Runs a small pattern, even beyond its death. Returns false, and does not run, if that takes the engine.
    /// `runner` is kept from call to call.
    pub fn run_small(
        &mut self,
        generations: u64,
        runner: &mut Option<SmallPatternRunner>,
    ) -> Result<bool, Message> {
        let table = self.table_for_small_patterns();
        let Some(table) = table.filter(|_| generations <= SmallPatternRunner::MOST_GENERATIONS) else {
            return Ok(false);
        };
        let engine = &mut self.opened.engine;
        if self.small.is_none() && engine.occupied() <= SmallPatternRunner::MOST_CELLS / 2 {
            let mut cells = Cells::over(Topology::PLANE.extent());
            engine.strips(|strip| {
                cells.overlay(strip, 0, 0);
                Ok::<(), Message>(())
            })?;
            engine.clear();
            self.small = Some(cells);
        }
        let Some(cells) = &self.small else { return Ok(false) };
        runner.take_if(|runner| runner.table() != table);
        let runner = runner.get_or_insert_with(|| SmallPatternRunner::new(table));
        let Some(later) = runner.run(cells, generations) else { return Ok(false) };
        self.small = Some(later);
        engine.set_generation(engine.generation() + generations);
        Ok(true)
    }

    fn table_for_small_patterns(&self) -> Option<RuleTable> {
        let engine = &self.opened.engine;
        let is_plain = engine.world().topology == Topology::PLANE
            && engine.schedule().changes.is_empty()
            && engine.backend().algorithm != Some(Algorithm::HashLife);
        SmallPatternRunner::table_of(&engine.world().rule).filter(|_| is_plain)
    }
}
