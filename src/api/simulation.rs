//! [`Simulation`]: advancing, editing, examining and writing a world.

use std::fmt;
use std::path::Path;

use super::census::Census;
use super::count::Count;
use super::error::{Error, engine_error};
use super::rule::{Rule, users_finder};
use super::saves::Saves;
use super::world::{Edges, Size, checked_density};
use crate::life::document::{self, Backends, OpenedWorld, SettlingSearch, SoupPatch, snapshot_cells};
use crate::life::engine::{Engine, PasteMode};
use crate::life::pattern::{WorldMetadata, WriteOptions};
use crate::life::store::snapshot::past::Past;
use crate::life::store::{self, Header};
use crate::life::world::{self, CellPos, Cells, MAX_SIDE, Rect, Soup, Xy};
use crate::shared::text::Message;

/// A world of Life, and the engine that advances it.
///
/// x grows to the right and y upwards. A bounded world has (0, 0) at its bottom left. Along an endless side, 0 is in
/// the middle and coordinates may be negative.
///
/// [`Self::state_at`] and [`Self::set_state_at`] reach every cell of every world. [`Self::is_alive`] and [`Self::set`]
/// take unsigned coordinates, and are meant for bounded worlds.
pub struct Simulation {
    engine: Engine,
    backends: Backends,
    /// What a file or a save gets besides the cells. Its generation is brought up to date before writing.
    header: Header,
    /// The extent of a soup along endless sides.
    soup_size: world::Size,
    notices: Vec<String>,
}

/// The smallest rectangle that holds every cell that is not in state 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The column of the leftmost such cell.
    pub x: i64,
    /// The row of the lowest such cell.
    pub y: i64,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

/// How a world continues once it has settled. `lifefield run --until-stable --json` reports the same values as
/// `stable_at`, `period` and `object_period`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settled {
    /// The first generation from which the world repeats or, if it is endless, holds only finished objects and
    /// escaping ships. It is never before the generation in which [`Simulation::settle`] was called.
    pub generation: Count,
    /// The period of the cells or, in an endless world, of the population.
    pub period: u64,
    /// The number of generations after which every object is in the same phase again.
    pub object_period: u64,
}

impl Simulation {
    pub(super) fn of(opened: OpenedWorld, backends: &Backends, soup_size: world::Size) -> Self {
        let OpenedWorld { engine, about, view, bookmarks, past, notices, .. } = opened;
        let metadata =
            WorldMetadata { world: engine.world().clone(), generation: engine.generation().clone(), about };
        // `past` tells a save what its starting pattern was. `NotRun` would claim that the saved cells are the starting
        // pattern, which stops being true at the first step.
        let past = if past == Past::NotRun { Past::Unknown } else { past };
        Self {
            backends: backends.for_opening(engine.world().topology),
            engine,
            header: Header { metadata, view, bookmarks, past },
            soup_size,
            notices: in_english(notices),
        }
    }

    /// Returns what `lifefield run` would say, in English, about the way the file was read: that it held a second
    /// pattern, for instance.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Returns the world's width and height. An endless side counts as 2^31 cells.
    pub fn size(&self) -> Size {
        Size::of(self.unsigned_area().size)
    }

    /// Returns what lies beyond the world's edges.
    pub fn edges(&self) -> Edges {
        Edges::of(self.engine.world().topology.edges())
    }

    /// Returns the rule.
    pub fn rule(&self) -> Rule {
        Rule::of(&self.engine.world().rule)
    }

    /// Returns the generation, which starts at 0 or at the file's. If it is past `u64::MAX`, that is returned.
    pub fn generation(&self) -> u64 {
        self.engine.generation().saturating_u64()
    }

    /// Returns the generation, however large it is.
    pub fn exact_generation(&self) -> Count {
        Count(self.engine.generation().clone())
    }

    /// Returns the number of live cells, or `u64::MAX` if they are more. See [`Rule`] for the states that count.
    pub fn population(&self) -> u64 {
        self.engine.population().saturating_u64()
    }

    /// Returns the number of live cells, however large it is.
    pub fn exact_population(&self) -> Count {
        Count(self.engine.population())
    }

    /// Returns the number of cells that are not in state 0, which is what Golly calls the population, or `u64::MAX` if
    /// they are more. It differs from [`Self::population`] only under History and Super.
    pub fn occupied(&self) -> u64 {
        self.engine.occupied().saturating_u64()
    }

    /// Returns the number of cells that are not in state 0, however large it is.
    pub fn exact_occupied(&self) -> Count {
        Count(self.engine.occupied())
    }

    /// Returns the bounding box of the cells that are not in state 0, or `None` if there are none.
    pub fn bounds(&mut self) -> Result<Option<Bounds>, Error> {
        let Some(rect) = self.engine.bounds().map_err(engine_error)? else { return Ok(None) };
        let Xy { x, y } = self.engine.world().topology.xy_of_rect(rect);
        Ok(Some(Bounds { x, y, width: rect.size.width, height: rect.size.height }))
    }

    /// Returns the `checksum` of `lifefield run --json`, which is equal for equal cells in worlds of one size. It
    /// fails where that is `null`, on a torus with more than 64 GiB of cells.
    pub fn checksum(&mut self) -> Result<u64, Error> {
        self.engine.checksum().map_err(engine_error)
    }

    /// Advances the world, and returns the generations that passed, which are fewer only if every cell reached state 0.
    /// If the cells outgrow the memory, it fails and leaves the world intact at the generation that it reached.
    pub fn advance(&mut self, generations: u64) -> Result<u64, Error> {
        Ok(self.advance_by(&generations.into())?.0.saturating_u64())
    }

    /// Does the same as [`Self::advance`] for a number of generations of any size.
    pub fn advance_by(&mut self, generations: &Count) -> Result<Count, Error> {
        let first = self.engine.generation().clone();
        let goal = &first + &generations.0;
        let advance = |engine: &mut Engine| engine.advance_to(&goal);
        self.backends.retry_with_fallback(&mut self.engine, advance).map_err(engine_error)?;
        Ok(Count(self.engine.generation().saturating_sub(&first)))
    }

    /// Runs until the world settles, and stops at the first generation of that. If it is not known to have settled
    /// within `most_generations`, it stops there and returns `None`. Without that limit, a pattern that never
    /// settles, such as a gun, may run for a very long time.
    ///
    /// It works on a copy of the cells, and changes nothing if it fails. To find the exact generation, it also keeps
    /// checkpoints: up to 512 MiB in memory, and up to 8 GiB in temporary files.
    pub fn settle(&mut self, most_generations: Option<u64>) -> Result<Option<Settled>, Error> {
        let limit = self.engine.generation() + most_generations.unwrap_or(SettlingSearch::MAX_GENERATIONS);
        let backend = self.engine.backend().clone();
        let copy = self.engine.copy_to(&backend).map_err(engine_error)?;
        let (engine, cycle) =
            document::run_until_settled(copy, self.backends.clone(), limit, &|| Ok(())).map_err(Error)?;
        self.engine = engine;
        Ok(cycle.map(|cycle| Settled {
            generation: Count(cycle.first_generation),
            period: cycle.period,
            object_period: cycle.object_period,
        }))
    }

    /// Counts the still lifes, oscillators and ships. Under History and Super it looks at the live cells. It fails
    /// under Larger than Life, and under a rule of more than two states that changes empty space, such as Generations
    /// with B0.
    pub fn census(&mut self) -> Result<Census, Error> {
        let census = snapshot_cells::census_of_world(&mut self.engine, &|_| true).map_err(Error)?;
        Ok(Census::of(&census.expect("a census that is never cancelled has a result")))
    }

    /// Returns the state of a cell: 0 for dead, 1 for alive, and more under a [`Rule`] of many states. Cells outside
    /// the world are in state 0.
    pub fn state_at(&mut self, x: i64, y: i64) -> Result<u8, Error> {
        self.state_of(self.cell_at(x, y))
    }

    /// Sets the state of a cell. It fails if the rule has no such state. Cells outside the world are left alone.
    pub fn set_state_at(&mut self, x: i64, y: i64, state: u8) -> Result<(), Error> {
        self.set_state_of(self.cell_at(x, y), state)
    }

    /// Tells whether a cell counts for the [population](Self::population). Cells outside the world do not.
    ///
    /// Along an endless side, these coordinates count from a point about 2^30 cells before the middle, so they differ
    /// from those of [`Self::state_at`] and [`Self::bounds`].
    pub fn is_alive(&mut self, x: u32, y: u32) -> Result<bool, Error> {
        let state = self.state_of(self.cell_at_unsigned(x, y))?;
        Ok(self.engine.world().rule.counts_as_alive(state))
    }

    /// Puts a cell into state 1 or state 0. Cells outside the world are left alone. The coordinates are those of
    /// [`Self::is_alive`].
    pub fn set(&mut self, x: u32, y: u32, alive: bool) -> Result<(), Error> {
        self.set_state_of(self.cell_at_unsigned(x, y), alive.into())
    }

    /// Replaces every cell by the soup of `--soup` and `--seed`. `density` runs from 0 to 1.
    /// Along an endless side the soup takes the size that the world was made with, or else 1,024 cells, in the middle.
    /// Fails, and changes nothing, if it would not fit in memory.
    pub fn fill_with_soup(&mut self, density: f64, seed: u64) -> Result<(), Error> {
        let patch =
            SoupPatch { soup: Soup { density: checked_density(density)?, seed }, size: self.soup_size };
        patch.fill(&mut self.engine, &self.backends, &mut |_| Ok(())).map_err(engine_error)?;
        self.forget_starting_pattern();
        Ok(())
    }

    /// Writes the world to a file, in the format that its extension names: `.rle`, `.rle.gz`, `.mc`, `.mc.gz`,
    /// `.cells`, `.lif`, `.txt`, `.png` or `.lifefield`. An old file is replaced only once the new one is complete.
    /// RLE carries the text of a rule file, unless that is built in.
    ///
    /// Returns warnings, in English, about what the format could not keep.
    pub fn write(&mut self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        store::check_export(path.as_ref(), self.engine.world()).map_err(Error)?;
        self.prepare_for_writing();
        let options = WriteOptions { finder: users_finder(Vec::new()), ..WriteOptions::default() };
        let losses =
            store::export_with(path.as_ref(), &self.header, &mut self.engine.cell_source(), &options);
        Ok(in_english(losses.map_err(Error)?))
    }

    /// Keeps the world as a named save, replacing any save of that name.
    pub fn save(&mut self, saves: &Saves, name: &str) -> Result<(), Error> {
        store::Saves::check_name(name).map_err(Error)?;
        self.prepare_for_writing();
        saves.0.save(name, &self.header, &mut self.engine.cell_source()).map(drop).map_err(Error)
    }

    fn prepare_for_writing(&mut self) {
        self.engine.make_room();
        self.header.metadata.generation = self.engine.generation().clone();
    }

    /// The starting pattern that a loaded save came with no longer leads to the cells once they have been edited.
    fn forget_starting_pattern(&mut self) {
        self.header.past = Past::Unknown;
    }

    fn state_of(&mut self, cell: Option<CellPos>) -> Result<u8, Error> {
        let Some(cell) = cell else { return Ok(0) };
        Ok(self.engine.read(cell.rect()).map_err(engine_error)?.state(CellPos::ORIGIN))
    }

    fn set_state_of(&mut self, cell: Option<CellPos>, state: u8) -> Result<(), Error> {
        let rule = &self.engine.world().rule;
        if !rule.has_state(state) {
            return Err(Error(rule.lacks_state(state.into())));
        }
        let Some(CellPos { col, row }) = cell else { return Ok(()) };
        let mut cells = Cells::new(world::Size::ONE_CELL);
        if state != 0 {
            cells.add_run(CellPos::ORIGIN, 1);
            cells = cells.in_state(state);
        }
        let paste = |engine: &mut Engine| engine.paste(&cells, col, row, PasteMode::Copy);
        self.backends.retry_with_fallback(&mut self.engine, paste).map_err(engine_error)?;
        self.forget_starting_pattern();
        Ok(())
    }

    fn cell_at(&self, x: i64, y: i64) -> Option<CellPos> {
        self.engine.world().topology.to_cell_pos(Xy { x, y })
    }

    /// Returns the cells that unsigned coordinates can name.
    fn unsigned_area(&self) -> Rect {
        let extent = self.engine.world().topology.extent();
        extent.centred(extent.size.min(world::Size { width: MAX_SIDE, height: MAX_SIDE }))
    }

    fn cell_at_unsigned(&self, x: u32, y: u32) -> Option<CellPos> {
        let area = self.unsigned_area();
        let cell = area.top_left().moved(x.into(), area.size.height - 1 - i64::from(y));
        area.contains(cell).then_some(cell)
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Simulation")
            .field("world", self.engine.world())
            .field("generation", self.engine.generation())
            .finish_non_exhaustive()
    }
}

fn in_english(messages: Vec<Message>) -> Vec<String> {
    messages.iter().map(ToString::to_string).collect()
}
