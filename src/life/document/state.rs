//! The [`Document`], and the changes that can be made to it.
//!
//! A `step` parameter is the number of an undo step: consecutive changes with the same number are undone
//! together.
//!
//! A *branch* lasts from one new world, load or reset to the next. A *seek* is a move to another generation,
//! which may take many slices of work. A *past* is the starting pattern and the edits that a save stores.

use std::sync::Arc;
use std::time::Duration;

use super::about_history::AboutHistory;
use super::autosave::{Autosaver, SaveContext};
use super::backends::Backends;
use super::bookmarks::Bookmarks;
use super::branch::{Branch, SaveState, title_of_new};
use super::edit::Edit;
use super::fault_count::FaultCount;
use super::file_link::WorkVersion;
use super::identity::WorldIdentity;
use super::past::{self, LoadedPast};
use super::past_cache::PastCache;
use super::period::PeriodDetector;
use super::progress::{Cancelled, OnProgress};
use super::soup_origin::SoupOrigin;
use super::soup_patch::SoupPatch;
use super::start::{OpenedWorld, StartOptions, WorldOrigin};
use super::stored_cells::StoredCells;
use super::timeline::{BranchStart, HistoryBudget, Timeline};
use crate::life::engine::{Engine, Fault};
use crate::life::store::{Bookmark, SavedView, Saves};
use crate::life::world::{Count, Size, Soup, Topology, World};
use crate::shared::text::{Language, Message, msg};

/// A world that was opened and simply left running is autosaved once it has had this much computing time.
const RUNNING_TIME_FOR_AUTOSAVE: Duration = Duration::from_secs(10);

/// A world with its history, its autosaves and its place in the store.
pub struct Document {
    pub(super) timeline: Timeline,
    pub(super) saves: Saves,
    /// The camera's position, which is stored in saves.
    pub(super) view: Option<SavedView>,
    pub(super) autosaver: Autosaver,
    pub(super) past: PastCache,
    pub(super) faults: FaultCount,
    /// The cells, while they are kept outside the engine. See [`super::parking`].
    pub(super) parked: Option<StoredCells>,
    /// The language in which autosaves record the world's name.
    pub(super) language: Language,
    /// Whether no world has been opened yet, so that there is none for undo to return to.
    is_placeholder: bool,
    /// Indexed by [`Timeline::branch`].
    branches: Vec<Branch>,
    periods: PeriodDetector,
    /// The [`Timeline::revision`] that `periods` describes.
    watched_revision: u64,
    /// Problems that did not stop the work, kept until [`Self::take_warnings`] collects them.
    pub(super) warnings: Vec<Message>,
    /// Whether the user has been told that this world moved to the CPU because it is too large for the card.
    has_warned_of_move_to_cpu: bool,
}

impl Document {
    pub fn open(
        start: &StartOptions,
        backends: Backends,
        saves: Saves,
        budget: HistoryBudget,
        progress: &mut OnProgress,
    ) -> Result<Self, Message> {
        let OpenedWorld { engine, about, view, bookmarks, past, notices, .. } =
            start.open(&backends, &saves, progress)?;
        let bookmarks = Bookmarks::new(engine.world().topology, bookmarks);
        let branch =
            Branch { bookmarks, about: AboutHistory::new(about), ..Branch::opened(start, &engine, &saves) };
        let soup = lone_soup(start);
        let past = soup.map_or(past, |soup| past::of_soup(engine.world(), engine.generation(), soup, &[]));
        let first = BranchStart { soup, ..engine.into() };
        let timeline = Timeline::new(first, backends, budget, progress)?;
        Ok(Self {
            view,
            past: PastCache::opened_with(past),
            warnings: notices,
            ..Self::new(timeline, branch, saves)
        })
    }

    /// Returns a document for the cells of `engine`, which is not autosaved unless it is edited.
    pub(super) fn of_engine(
        engine: Engine,
        backends: Backends,
        saves: Saves,
        budget: HistoryBudget,
    ) -> Result<Self, Message> {
        let timeline = Timeline::new(engine.into(), backends, budget, &mut |_| Ok(()))?;
        Ok(Self::new(timeline, Branch::new(SaveState::OffUntilEdited, &saves), saves))
    }

    /// Returns a document for writing out a world that is already in memory.
    pub fn of_opened(opened: OpenedWorld, backends: Backends, saves: Saves) -> Result<Self, Message> {
        let OpenedWorld { engine, about, view, bookmarks, .. } = opened;
        let mut document =
            Self { view, ..Self::of_engine(engine, backends, saves, HistoryBudget::for_recovery())? };
        document.branch_mut().about = AboutHistory::new(about);
        document.branch_mut().bookmarks =
            Bookmarks::new(document.timeline.engine.world().topology, bookmarks);
        Ok(document)
    }

    /// Returns a small empty world, as a placeholder until a real one is opened.
    pub(super) fn blank(backends: Backends, saves: Saves, budget: HistoryBudget) -> Result<Self, Message> {
        Ok(Self {
            is_placeholder: true,
            ..Self::of_engine(blank_engine(&backends)?, backends, saves, budget)?
        })
    }

    fn new(timeline: Timeline, branch: Branch, saves: Saves) -> Self {
        Self {
            timeline,
            saves,
            view: None,
            autosaver: Autosaver::new(),
            past: PastCache::default(),
            faults: FaultCount::default(),
            parked: None,
            language: Language::default(),
            is_placeholder: false,
            branches: vec![branch],
            periods: PeriodDetector::default(),
            watched_revision: 0,
            warnings: Vec::new(),
            has_warned_of_move_to_cpu: false,
        }
    }

    /// Returns the engine, for reading only: the history would not record a change made through it.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.timeline.engine
    }

    /// Returns the current generation or, during a seek such as the recovery from a fault, the seek's goal.
    pub fn goal(&self) -> Count {
        self.timeline.goal().generation
    }

    pub fn stepping_time(&self) -> Duration {
        self.timeline.stepping_time
    }

    pub fn take_warnings(&mut self) -> Vec<Message> {
        self.warnings.extend(self.timeline.backends.fallback().take_notices());
        let notice = self.timeline.backends.moved_to_cpu_notice(&self.timeline.engine);
        let had_warned = std::mem::replace(&mut self.has_warned_of_move_to_cpu, notice.is_some());
        if !had_warned {
            self.warnings.extend(notice);
        }
        std::mem::take(&mut self.warnings)
    }

    pub(super) fn branch(&self) -> &Branch {
        &self.branches[self.timeline.branch as usize]
    }

    pub(super) fn branch_mut(&mut self) -> &mut Branch {
        &mut self.branches[self.timeline.branch as usize]
    }

    pub(super) fn identity(&self) -> WorldIdentity {
        let branch = self.branch();
        WorldIdentity {
            id: branch.id,
            name: branch.name(),
            file: branch.file_label(&self.timeline),
            origin: branch.origin.clone(),
            is_autosaved: branch.save_state == SaveState::On,
            is_untouched: branch.is_untouched(),
            is_replaceable: self.branches.iter().all(Branch::is_untouched),
        }
    }

    pub(super) fn work_version(&self) -> WorkVersion {
        self.branch().work_version(&self.timeline)
    }

    /// Returns the new branch's number.
    pub(super) fn add_branch(&mut self, branch: Branch) -> u64 {
        self.branches.push(branch);
        self.branches.len() as u64 - 1
    }

    /// Replaces the world with `next`. With a `step` this can be undone, and without one the history is
    /// cleared. `start` is what `next` was opened from, or `None` for a pattern that was already in memory.
    pub(super) fn replace(
        &mut self,
        step: Option<u64>,
        next: OpenedWorld,
        start: Option<&StartOptions>,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        self.leave_branch(progress)?;
        let branch = match start {
            Some(start) => Branch::opened(start, &next.engine, &self.saves),
            None if step.is_some() => Branch::new(SaveState::OffUntilUsed, &self.saves),
            None => Branch::new(SaveState::OffUntilEdited, &self.saves),
        };
        let bookmarks = Bookmarks::new(next.engine.world().topology, next.bookmarks);
        let branch = self.add_branch(Branch { bookmarks, about: AboutHistory::new(next.about), ..branch });
        self.warnings.extend(next.notices);
        self.has_warned_of_move_to_cpu = false;
        let past = LoadedPast::unpack(&next.past, next.engine.world(), next.engine.generation());
        // A damaged past does not affect the cells, so the world is still opened.
        if past.is_err() {
            self.warnings.push(msg!("save-past-damaged"));
        }
        let first = BranchStart {
            branch,
            engine: next.engine,
            soup: start.and_then(lone_soup),
            past: past.unwrap_or_default(),
        };
        let has_work = !std::mem::take(&mut self.is_placeholder) || !self.branches[0].is_untouched();
        match step.filter(|_| has_work) {
            Some(step) => self.timeline.replace_world(step, first, progress),
            None => self.timeline.replace_and_forget(first, progress),
        }
    }

    /// Removes the world that [`Self::replace`] has just replaced from the history, unless it was edited.
    /// Undo then returns to the world before that one.
    pub(super) fn forget_branch_before(&mut self) {
        if let Some(freed) = self.timeline.history.forget_branch_before() {
            self.branches.swap_remove(freed as usize);
            self.timeline.branch = freed;
        }
    }

    /// Replaces a world that cannot be rebuilt with an empty one, and leaves the lost world's autosave alone.
    pub(super) fn abandon(&mut self) -> Result<(), Message> {
        let branch = self.add_branch(Branch::new(SaveState::OffUntilEdited, &self.saves));
        let blank = BranchStart { branch, ..blank_engine(&self.timeline.backends)?.into() };
        self.timeline.replace_and_forget(blank, &mut |_| Ok(()))
    }

    /// Starts a new branch at generation 0 of the same world, empty or filled with `soup`.
    pub(super) fn restart(
        &mut self,
        step: u64,
        soup: Option<Soup>,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        self.leave_branch(progress)?;
        let size = self.branch().soup_size;
        let branch = self.add_branch(Branch {
            soup_size: size,
            title: Some(title_of_new(soup)),
            is_supplied: soup.is_none(),
            ..Branch::new(SaveState::OffUntilUsed, &self.saves)
        });
        self.timeline.restart(step, branch, soup.map(|soup| SoupPatch { soup, size }))
    }

    /// Applies an edit as [`Timeline::edit`] does, and turns autosaving on unless the edit is refused.
    pub(super) fn edit(&mut self, step: u64, edit: Edit, at_rest: bool) -> Result<(), Message> {
        let applied_before = self.timeline.history.applied;
        let save_state = self.branch().save_state;
        self.branch_mut().save_state = SaveState::On;
        self.branch_mut().about.forget_undone();
        self.timeline.edit(step, edit, at_rest).inspect_err(|_| {
            if self.timeline.history.applied == applied_before {
                self.branches[self.timeline.branch as usize].save_state = save_state;
            }
        })
    }

    /// Continues in `reshaped`, which holds the current pattern in another topology.
    pub(super) fn reshape(
        &mut self,
        step: u64,
        reshaped: Engine,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        let branch = &mut self.branches[self.timeline.branch as usize];
        branch.save_state = SaveState::On;
        branch.bookmarks.follow_reshape(&mut self.timeline.engine, reshaped.world().topology)?;
        self.timeline.reshape(step, reshaped, progress)
    }

    /// Makes the current cells the start of the timeline, and calls their generation `generation`.
    pub(super) fn renumber(
        &mut self,
        step: u64,
        generation: Count,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        let engine = &self.timeline.engine;
        if engine.world().rule.alternates() && generation.is_odd() != engine.generation().is_odd() {
            return Err(msg!("build-generation-parity"));
        }
        let branch = self.branch_mut();
        branch.save_state = SaveState::On;
        // The file or save no longer holds the start of the timeline.
        branch.source = None;
        self.timeline.renumber(step, generation, progress)
    }

    pub(super) fn undo(&mut self, progress: &mut OnProgress) -> Result<(), Message> {
        let history = &self.timeline.history;
        if history.last_step().is_some_and(|step| history.opens_branch(step)) {
            self.leave_branch(progress)?;
        }
        self.timeline.undo()
    }

    pub(super) fn redo(&mut self, progress: &mut OnProgress) -> Result<(), Message> {
        let history = &self.timeline.history;
        if history.after_next_step().is_some_and(|to| history.opens_branch(history.applied..to.applied)) {
            self.leave_branch(progress)?;
        }
        self.timeline.redo()
    }

    /// Starts a seek to `generation`, or to the earliest generation in the history if that is later.
    pub(super) fn seek(&mut self, generation: Count) -> Result<(), Message> {
        self.branch_mut().note_use();
        self.timeline.seek(generation.max(self.timeline.history.earliest().cloned().unwrap_or_default()))
    }

    /// Runs as [`Timeline::run`] does, and turns autosaving on after enough computing time.
    pub(super) fn run(&mut self, goal: Option<&Count>, budget: Duration) -> Result<(), Fault> {
        let before = self.stepping_time();
        self.timeline.run(goal, budget)?;
        let spent = self.stepping_time() - before;
        let branch = self.branch_mut();
        branch.running_time += spent;
        if branch.running_time >= RUNNING_TIME_FOR_AUTOSAVE {
            branch.note_use();
        }
        Ok(())
    }

    /// Returns the period detector, unless the cells or the rule have changed since it last saw the world.
    pub(super) fn periods(&self) -> Option<&PeriodDetector> {
        (self.watched_revision == self.timeline.revision).then_some(&self.periods)
    }

    /// Passes the current generation to the period detector. Returns the period only in the call that finds
    /// it.
    pub(super) fn watch_for_period(&mut self) -> Result<Option<u64>, Message> {
        if self.periods().is_none() {
            self.periods = PeriodDetector::default();
            self.watched_revision = self.timeline.revision;
        }
        self.periods.observe(&mut self.timeline.engine)
    }

    /// See [`Branch::continue_work_of`]. Does nothing if `branch` is still the current one.
    pub(super) fn continue_work_of(&mut self, branch: u64) {
        if let Ok([old, new]) =
            self.branches.get_disjoint_mut([branch as usize, self.timeline.branch as usize])
        {
            new.continue_work_of(old);
        }
    }

    pub(super) fn soup_origin(&self) -> Option<SoupOrigin> {
        SoupOrigin::of(&self.timeline.history, &self.timeline.now(), self.branch().origin.as_ref())
    }

    pub(super) fn bookmarks(&self) -> Arc<[Bookmark]> {
        self.branch().bookmarks.get(self.timeline.engine.world().topology)
    }

    pub(super) fn set_bookmarks(&mut self, list: Arc<[Bookmark]>) {
        if list == self.bookmarks() {
            return;
        }
        let topology = self.timeline.engine.world().topology;
        let branch = self.branch_mut();
        branch.bookmarks.set(topology, list);
        branch.save_state = SaveState::On;
        self.autosaver.forget_saved();
    }

    /// Borrows the autosaver together with the parts of the document that it saves.
    pub(super) fn split_for_saving(&mut self) -> (&mut Autosaver, SaveContext<'_>) {
        let context = SaveContext {
            branch: &self.branches[self.timeline.branch as usize],
            timeline: &mut self.timeline,
            view: self.view,
            language: self.language,
            past: &mut self.past,
            warnings: &mut self.warnings,
        };
        (&mut self.autosaver, context)
    }

    /// Autosaves unsaved work before another world replaces it.
    pub(super) fn leave_branch(&mut self, progress: &mut OnProgress) -> Result<(), Cancelled> {
        let (autosaver, mut context) = self.split_for_saving();
        autosaver.leave_branch(&mut context, progress)
    }
}

/// Returns the soup that `start` describes, if the world contains nothing else.
fn lone_soup(start: &StartOptions) -> Option<SoupPatch> {
    start.soup_patch().filter(|_| start.origin == WorldOrigin::Nothing)
}

fn blank_engine(backends: &Backends) -> Result<Engine, Fault> {
    backends.engine(&World {
        topology: Topology::torus(Size { width: 64, height: 64 }),
        rule: Default::default(),
    })
}
