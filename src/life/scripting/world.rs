//! A world as a script sees it. Its cells are either in a tab or on the script's own thread.
//!
//! A world in a tab may be huge and on the GPU, so it stays there, and each request is a job for the tab's worker. Once
//! the script starts another pattern, or keeps editing a small one, the cells are an [`OwnWorld`], which is far quicker
//! to reach. They go back to the tab when the script wants them seen.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::own_world::OwnWorld;
use super::starting_pattern::StartingPattern;
use super::world_copy::WorldCopy;
use crate::life::document::{Backends, Edit, OpenedWorld, ScriptLink, read_cells};
use crate::life::engine::Engine;
use crate::life::soup_search::SmallPatternRunner;
use crate::life::world::{Cells, Content, Count, Rect, World};
use crate::shared::text::Message;

/// After so many edits that nobody sees, a world of few cells leaves its tab.
const MOST_UNSEEN_EDITS: u32 = 200;
const FEW_CELLS: u64 = 100_000;
/// A run looks for a stop, and lets the window draw, this often.
const SLICE: Duration = Duration::from_millis(20);
/// A world of the script's own moves to the graphics card once it has run for this long.
const TIME_ON_CPU: Duration = Duration::from_millis(200);

enum Home {
    Tab(ScriptLink),
    Own { world: Box<OwnWorld>, tab: Option<ScriptLink> },
}

pub struct ScriptWorld {
    home: Home,
    world: World,
    start: StartingPattern,
    /// The name that the script has given it, and the file that the script has opened it from.
    pub name: Option<String>,
    pub path: Option<PathBuf>,
    /// A timeline ends with the last cell, but for a script a run goes on. This is the generation at the end of such a
    /// run. The engine is given it only when it is next needed.
    generation_past_death: Option<Count>,
    unseen_edits: u32,
    backends: Backends,
}

impl ScriptWorld {
    pub fn in_tab(tab: ScriptLink, backends: Backends) -> Result<Self, Message> {
        let world = tab.call(|document| Ok(document.engine().world().clone()))?;
        Ok(Self {
            start: StartingPattern::InHistoryOf(tab.clone()),
            ..Self::new(Home::Tab(tab), world, backends)
        })
    }

    pub fn without_tab(opened: OpenedWorld, backends: Backends) -> Self {
        let world = opened.engine.world().clone();
        Self::new(Home::Own { world: Box::new(OwnWorld::new(opened)), tab: None }, world, backends)
    }

    fn new(home: Home, world: World, backends: Backends) -> Self {
        let start = StartingPattern::Current;
        Self {
            home,
            world,
            start,
            name: None,
            path: None,
            generation_past_death: None,
            unseen_edits: 0,
            backends,
        }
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
        match (&self.generation_past_death, self.small()) {
            (Some(generation), _) => Ok([generation.clone(), Count::ZERO, Count::ZERO]),
            (_, Some((cells, generation))) => {
                Ok([generation.clone(), cells.population().into(), cells.population().into()])
            }
            _ => {
                self.read(|engine| Ok([engine.generation().clone(), engine.occupied(), engine.population()]))
            }
        }
    }

    /// Whether no cell is occupied, and none ever will be.
    pub fn is_extinct(&mut self) -> Result<bool, Message> {
        match self.small() {
            Some((cells, _)) => Ok(cells.is_empty()),
            None => self.read(|engine| Ok(engine.is_extinct())),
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
        if let Some(generation) = self.generation_past_death.take() {
            self.renumber(generation)?;
        }
        self.leave_tab_if_busy()?;
        self.start.note_edit();
        let rule = if let Edit::Rule(rule) = &edit { Some(rule.clone()) } else { None };
        match &mut self.home {
            Home::Own { world, .. } => edit.apply(&mut world.opened()?.engine, &self.backends)?,
            Home::Tab(tab) => {
                if tab.call(|document| document.edit(edit).map(|()| document.has_too_many_edits()))? {
                    self.start.copy_from_history()?;
                    tab.call(|document| document.collapse_edits())?;
                }
            }
        }
        if let Some(rule) = rule {
            self.world.rule = rule;
        }
        Ok(())
    }

    /// Adds cells to a small pattern. Returns false, and changes nothing, if that takes an [edit](Self::edit).
    pub fn add_to_small(&mut self, cells: &Cells) -> bool {
        self.start.note_edit();
        self.own().is_some_and(|world| world.add_to_small(cells))
    }

    /// Takes a world of few cells out of its tab if the script keeps editing it unseen.
    fn leave_tab_if_busy(&mut self) -> Result<(), Message> {
        self.unseen_edits = self.unseen_edits.saturating_add(1);
        if self.own().is_some() || self.unseen_edits != MOST_UNSEEN_EDITS || self.counts()?[1] > FEW_CELLS {
            return Ok(());
        }
        let copy = self.read(|engine| WorldCopy::of(engine, u64::MAX))?;
        self.continue_with(copy.to_engine(&self.backends)?)
    }

    /// Call this before the world runs, so that a reset can come back.
    pub fn begin_run(&mut self) {
        if matches!(self.start, StartingPattern::Current) {
            self.start = match &mut self.home {
                Home::Tab(tab) => StartingPattern::InHistoryOf(tab.clone()),
                Home::Own { world, .. } => StartingPattern::of(world),
            };
        }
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

    /// Runs towards `goal` for a short time. Returns the generation, and whether the world is extinct.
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

    /// Moves the world to the graphics card, if there is one. One with a tab goes there, where it survives a lost
    /// device.
    fn use_card(&mut self) -> Result<(), Message> {
        match &mut self.home {
            _ if !self.backends.has_card() => {}
            Home::Own { world, tab: None } => self.backends.move_to_preferred(&mut world.opened()?.engine),
            _ => self.return_to_tab()?,
        }
        Ok(())
    }

    /// Lets an extinct world count on to `generation`.
    pub fn run_past_death(&mut self, generation: Count) -> Result<(), Message> {
        if self.own().is_some() {
            return self.renumber(generation);
        }
        self.generation_past_death = Some(generation);
        Ok(())
    }

    pub fn reset(&mut self) -> Result<(), Message> {
        let Some(engine) = self.start.to_engine(&self.backends)? else { return Ok(()) };
        self.start = StartingPattern::Current;
        self.generation_past_death = None;
        self.continue_with(engine)
    }

    /// Calls the current generation `generation`.
    pub fn renumber(&mut self, generation: Count) -> Result<(), Message> {
        self.generation_past_death = None;
        self.start.copy_from_history()?;
        self.start.note_edit();
        self.start.note_generation(&generation);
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
        self.start = StartingPattern::Current;
        self.path = None;
        self.own().map(OwnWorld::clear).unwrap_or_default();
        Ok(())
    }

    /// Starts another piece of work.
    pub fn replace(&mut self, opened: OpenedWorld) {
        let world = opened.engine.world().clone();
        let home = Home::Own { world: Box::new(OwnWorld::new(opened)), tab: self.tab().cloned() };
        *self = Self::new(home, world, self.backends.clone());
    }

    /// Goes on with the same piece of work in another engine.
    pub fn continue_with(&mut self, mut engine: Engine) -> Result<(), Message> {
        self.start.copy_from_history()?;
        self.start.note_edit();
        if let Some(generation) = self.generation_past_death.take() {
            engine.renumber(generation);
        }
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
        self.unseen_edits = 0;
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
        let Home::Own { world, tab: Some(tab) } = &mut self.home else { return Ok(()) };
        // If there is no room for the cells in the engine, the world stays here.
        let is_extinct = world.opened()?.engine.is_extinct();
        // An extinct world may have counted on past the end of its timeline.
        let start = self.start.leading_to_present(&self.backends).filter(|_| !is_extinct);
        let in_tab = Home::Tab(tab.clone());
        let Home::Own { world, tab: Some(tab) } = std::mem::replace(&mut self.home, in_tab) else {
            return Ok(());
        };
        let is_new_work = world.is_new_work;
        let opened = world.into_opened()?;
        tab.call(move |document| {
            if is_new_work {
                document.begin_other_work(opened.about, opened.bookmarks, opened.engine.world().topology)?;
            }
            document.replace_cells(opened.engine, start)
        })
    }
}
