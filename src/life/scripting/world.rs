//! A world as a script sees it. Its cells are either in a tab or on the script's own thread.
//!
//! A world in a tab may be huge and on the GPU, so it stays there, and each request is a job for the tab's worker. Once
//! the script starts another pattern, or is busy with a small one, the cells are an [`OwnWorld`], which is far quicker
//! to reach. They go back to the tab when the script wants them seen.

use std::time::{Duration, Instant};

use super::own_world::OwnWorld;
use super::world_copy::WorldCopy;
use crate::life::document::{Backends, Edit, OpenedWorld, ScriptLink, read_cells};
use crate::life::engine::Engine;
use crate::life::soup_search::SmallPatternRunner;
use crate::life::world::{Cells, Content, Count, Rect, World};
use crate::shared::text::{Message, msg};

/// After so many changes that nobody sees, a world of few cells leaves its tab.
const MOST_UNSEEN_CHANGES: u32 = 200;
const FEW_CELLS: u64 = 100_000;
/// The most bytes of a starting pattern that is kept outside a tab's history.
const LARGEST_START: u64 = 64 << 20;
/// A run looks for a stop, and lets the window draw, this often.
const SLICE: Duration = Duration::from_millis(20);
/// A world of the script's own moves to the graphics card once it has run for this long.
const TIME_ON_CPU: Duration = Duration::from_millis(200);

enum Home {
    Tab(ScriptLink),
    Own { world: Box<OwnWorld>, tab: Option<ScriptLink> },
}

/// The *starting pattern*, to which a reset returns.
enum Start {
    /// The world has not run, so its cells are the starting pattern.
    Current,
    InHistoryOfTab,
    Kept(Box<WorldCopy>),
    TooLarge,
}

pub struct ScriptWorld {
    home: Home,
    world: World,
    start: Start,
    /// The name that the script has given it.
    pub name: Option<String>,
    unseen_changes: u32,
    backends: Backends,
}

impl ScriptWorld {
    pub fn in_tab(tab: ScriptLink, backends: Backends) -> Result<Self, Message> {
        let world = tab.call(|document| Ok(document.engine().world().clone()))?;
        Ok(Self {
            home: Home::Tab(tab),
            world,
            start: Start::InHistoryOfTab,
            name: None,
            unseen_changes: 0,
            backends,
        })
    }

    pub fn without_tab(opened: OpenedWorld, backends: Backends) -> Self {
        let world = opened.engine.world().clone();
        let home = Home::Own { world: Box::new(OwnWorld::new(opened)), tab: None };
        Self { home, world, start: Start::Current, name: None, unseen_changes: 0, backends }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn tab(&self) -> Option<&ScriptLink> {
        match &self.home {
            Home::Tab(tab) => Some(tab),
            Home::Own { tab, .. } => tab.as_ref(),
        }
    }

    /// Returns the world if it is on this thread.
    pub fn own(&mut self) -> Option<&mut OwnWorld> {
        match &mut self.home {
            Home::Tab(_) => None,
            Home::Own { world, .. } => Some(world),
        }
    }

    /// Returns the world unless it is in a tab.
    pub fn into_own(self) -> Option<OwnWorld> {
        match self.home {
            Home::Tab(_) => None,
            Home::Own { world, .. } => Some(*world),
        }
    }

    fn small(&self) -> Option<(&Cells, &Count)> {
        let Home::Own { world, .. } = &self.home else { return None };
        Some((world.small()?, world.without_cells().engine.generation()))
    }

    /// Calls `read` with the engine, wherever that is. It must change nothing.
    pub fn read<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&mut Engine) -> Result<T, Message> + Send + 'static,
    ) -> Result<T, Message> {
        match &mut self.home {
            Home::Tab(tab) => tab.call(|document| read(document.engine())),
            Home::Own { world, .. } => read(&mut world.opened()?.engine),
        }
    }

    /// Returns the generation, the occupied cells and the live cells.
    pub fn counts(&mut self) -> Result<[Count; 3], Message> {
        match self.small() {
            Some((cells, generation)) => {
                Ok([generation.clone(), cells.population().into(), cells.population().into()])
            }
            None => {
                self.read(|engine| Ok([engine.generation().clone(), engine.occupied(), engine.population()]))
            }
        }
    }

    pub fn bounds(&mut self) -> Result<Option<Rect>, Message> {
        match self.small() {
            Some((cells, _)) => Ok(cells.bounds()),
            None => self.read(|engine| Ok(engine.bounds()?)),
        }
    }

    /// Returns the cells in `rect`, moved to start at (0, 0).
    pub fn cells_in(&mut self, rect: Rect) -> Result<Content, Message> {
        match self.small() {
            Some((cells, _)) => Ok(cells.cropped(rect).into()),
            None => self.read(move |engine| read_cells(engine, rect, u64::MAX)),
        }
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Message> {
        self.count_change()?;
        let rule = if let Edit::Rule(rule) = &edit { Some(rule.clone()) } else { None };
        let has_too_many_edits = match &mut self.home {
            Home::Tab(tab) => {
                tab.call(|document| document.edit(edit).map(|()| document.has_too_many_edits()))?
            }
            Home::Own { world, .. } => {
                edit.apply(&mut world.opened()?.engine, &self.backends).map(|()| false)?
            }
        };
        if let Some(rule) = rule {
            self.world.rule = rule;
        }
        if has_too_many_edits {
            let [generation, ..] = self.counts()?;
            self.renumber(generation)?;
        }
        Ok(())
    }

    /// Runs a small pattern at once. Returns false if the world has to run in [slices](Self::run_slice).
    pub fn run_small(
        &mut self,
        generations: &Count,
        runner: &mut Option<SmallPatternRunner>,
    ) -> Result<bool, Message> {
        match (self.own(), generations.to_u64()) {
            (Some(world), Some(generations)) => world.run_small(generations, runner),
            _ => Ok(false),
        }
    }

    /// Runs towards `goal` for a short time. Returns the generation, and whether the world is empty for good.
    pub fn run_slice(&mut self, goal: Count) -> Result<(Count, bool), Message> {
        let outcome = |engine: &Engine| (engine.generation().clone(), engine.is_extinct());
        match &mut self.home {
            Home::Tab(tab) => {
                tab.call(move |document| document.run(&goal, SLICE).map(|()| outcome(document.engine())))
            }
            Home::Own { world, .. } => {
                let started = Instant::now();
                let engine = &mut world.opened()?.engine;
                self.backends.retry_with_fallback(engine, |engine| engine.advance_towards(&goal, SLICE))?;
                let outcome = outcome(engine);
                let was_brief = world.running_time < TIME_ON_CPU;
                world.running_time += started.elapsed();
                if was_brief && world.running_time >= TIME_ON_CPU {
                    self.use_card()?;
                }
                Ok(outcome)
            }
        }
    }

    /// Moves the world to the graphics card, if there is one. A world with a tab goes there, where a lost device is survived.
    fn use_card(&mut self) -> Result<(), Message> {
        match &mut self.home {
            _ if !self.backends.has_card() => {}
            Home::Own { world, tab: None } => self.backends.move_to_preferred(&mut world.opened()?.engine),
            _ => self.return_to_tab()?,
        }
        Ok(())
    }

    /// Call this before the world runs, so that a reset can come back.
    pub fn begin_run(&mut self) -> Result<(), Message> {
        self.count_change()?;
        if matches!(self.start, Start::Current) {
            self.start = match self.own() {
                Some(world) => {
                    world.copy(LARGEST_START).map_or(Start::TooLarge, |copy| Start::Kept(Box::new(copy)))
                }
                None => Start::InHistoryOfTab,
            };
        }
        Ok(())
    }

    pub fn reset(&mut self) -> Result<(), Message> {
        let engine = match (&self.start, self.tab()) {
            (Start::Current, _) => return Ok(()),
            (Start::InHistoryOfTab, Some(tab)) if tab.call(|document| Ok(document.is_at_start()))? => {
                return Ok(());
            }
            (Start::InHistoryOfTab, Some(tab)) => tab.call(|document| document.starting_engine())?,
            (Start::Kept(copy), _) => Some(copy.to_engine(&self.backends)?),
            _ => None,
        };
        let engine = engine.ok_or_else(|| msg!("script-start-lost"))?;
        self.start = Start::Current;
        self.continue_with(engine)
    }

    /// Calls the current generation `generation`. If that is not after the start, the cells become the starting pattern.
    pub fn renumber(&mut self, generation: Count) -> Result<(), Message> {
        self.copy_start_from_tab()?;
        if matches!(&self.start, Start::Kept(start) if generation <= start.generation) {
            self.start = Start::Current;
        }
        match &mut self.home {
            Home::Tab(tab) => tab.call(|document| document.renumber(generation)),
            Home::Own { world, .. } => world.opened().map(|opened| opened.engine.renumber(generation)),
        }
    }

    /// Starts an empty world with the same rule and edges.
    pub fn clear(&mut self) -> Result<(), Message> {
        if self.own().is_none_or(|world| world.without_cells().engine.backend().gpu().is_some()) {
            self.replace(self.backends.engine_on_cpu(&self.world)?.into());
        }
        self.start = Start::Current;
        self.own().map(OwnWorld::clear).unwrap_or_default();
        Ok(())
    }

    /// Starts another piece of work.
    pub fn replace(&mut self, opened: OpenedWorld) {
        self.world = opened.engine.world().clone();
        self.start = Start::Current;
        self.name = None;
        self.home = Home::Own { world: Box::new(OwnWorld::new(opened)), tab: self.tab().cloned() };
    }

    /// Goes on with the same piece of work in another engine.
    pub fn continue_with(&mut self, engine: Engine) -> Result<(), Message> {
        self.copy_start_from_tab()?;
        let world = engine.world().clone();
        match &mut self.home {
            Home::Tab(tab) => {
                self.home =
                    Home::Own { world: Box::new(OwnWorld::continuing(engine)), tab: Some(tab.clone()) };
            }
            Home::Own { world, .. } => world.opened()?.engine = engine,
        }
        self.world = world;
        Ok(())
    }

    /// Brings the tab up to date, and has it shown. Returns whether the cells had been there all along.
    pub fn show(&mut self) -> Result<bool, Message> {
        let was_in_tab = self.own().is_none();
        self.return_to_tab()?;
        self.unseen_changes = 0;
        let Some(tab) = self.tab() else { return Ok(false) };
        if let Some(name) = self.name.clone().filter(|name| !name.is_empty()) {
            tab.call(|document| {
                document.set_title(name);
                Ok(())
            })?;
        }
        tab.show();
        Ok(was_in_tab)
    }

    pub fn return_to_tab(&mut self) -> Result<(), Message> {
        let Home::Own { tab: Some(tab), .. } = &self.home else { return Ok(()) };
        let in_tab = Home::Tab(tab.clone());
        let Home::Own { world, tab: Some(tab) } = std::mem::replace(&mut self.home, in_tab) else {
            return Ok(());
        };
        let is_new_work = world.is_new_work;
        let opened = world.into_opened()?;
        tab.call(
            move |document| {
                if is_new_work { document.replace(opened) } else { document.continue_with(opened.engine) }
            },
        )
    }

    /// Takes a world of few cells out of its tab if the script keeps changing it unseen.
    fn count_change(&mut self) -> Result<(), Message> {
        self.unseen_changes = self.unseen_changes.saturating_add(1);
        if self.own().is_some() || self.unseen_changes != MOST_UNSEEN_CHANGES || self.counts()?[1] > FEW_CELLS
        {
            return Ok(());
        }
        let copy = self.read(|engine| WorldCopy::of(engine, u64::MAX))?;
        self.continue_with(copy.to_engine(&self.backends)?)
    }

    /// Call this before a change that starts the tab's timeline again.
    fn copy_start_from_tab(&mut self) -> Result<(), Message> {
        let (Start::InHistoryOfTab, Some(tab)) = (&self.start, self.tab()) else { return Ok(()) };
        self.start = tab.call(|document| {
            if document.is_at_start() {
                return Ok(Start::Current);
            }
            // The start of a world that is huge now is most likely huge too, and would take long to make.
            let is_huge =
                document.engine().tree().is_none() && document.engine().cell_memory() > LARGEST_START;
            let engine = if is_huge { None } else { document.starting_engine()? };
            let copy = engine.and_then(|mut engine| WorldCopy::of(&mut engine, LARGEST_START).ok());
            Ok(copy.map_or(Start::TooLarge, |copy| Start::Kept(Box::new(copy))))
        })?;
        Ok(())
    }
}
