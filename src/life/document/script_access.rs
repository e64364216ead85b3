//! What a script can do to a [`Document`]. All its changes are one undo step.
//!
//! A script's edits and runs are recorded like the user's, so the timeline keeps its past. When the script replaces the
//! cells, or has made very many edits, its entries in the history are *collapsed* into one, which starts the timeline
//! again. So a script that tries millions of patterns leaves a history of a constant size.

use std::time::Duration;

use super::about_history::AboutHistory;
use super::bookmarks::Bookmarks;
use super::branch::{Branch, SaveState};
use super::edit::Edit;
use super::identity::WorldIdentity;
use super::progress::OnProgress;
use super::state::Document;
use super::timeline::Occasion;
use crate::life::engine::Engine;
use crate::life::pattern::About;
use crate::life::store::{Bookmark, Header};
use crate::life::world::{CellSource, Count, Topology};
use crate::shared::text::{Message, msg};

/// A script's undo step should be collapsed once it has this many entries, well before it displaces older ones.
const MOST_ENTRIES: usize = 1000;

pub struct ScriptAccess<'a> {
    pub(super) document: &'a mut Document,
    pub(super) step: u64,
}

impl ScriptAccess<'_> {
    /// Returns the engine, for reading only.
    pub fn engine(&mut self) -> &mut Engine {
        self.document.engine()
    }

    pub fn identity(&self) -> WorldIdentity {
        self.document.identity()
    }

    pub fn about(&self) -> &About {
        self.document.branch().about.current()
    }

    /// Whether the world is one that the program chose to show, and the user has not changed.
    pub fn is_scene(&self) -> bool {
        self.document.branch().is_untouched() && !self.document.timeline.engine.is_extinct()
    }

    /// Sets the name that the world has unless its file, save or pattern gives it one.
    pub fn set_title(&mut self, title: String) {
        self.document.branch_mut().title = Some(msg!("life-value", value = title));
    }

    pub fn write<T>(
        &mut self,
        progress: &mut OnProgress,
        write: impl FnOnce(&Header, &mut CellSource) -> Result<T, Message>,
    ) -> Result<T, Message> {
        self.document.write(progress, write)
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Message> {
        self.begin_step()?;
        let records_inverse = true;
        self.document.edit(self.step, edit, records_inverse)
    }

    /// Runs towards `goal` for about `budget`.
    pub fn run(&mut self, goal: &Count, budget: Duration) -> Result<(), Message> {
        self.begin_step()?;
        self.document.branch_mut().note_use();
        Ok(self.document.run(Some(goal), budget)?)
    }

    /// Whether the script's edits are so many or so large that it is time to [collapse](Self::collapse_edits) them.
    pub fn has_too_many_edits(&self) -> bool {
        let timeline = &self.document.timeline;
        let entries = timeline.history.entries_of(self.step);
        let memory: u64 = entries.iter().map(|entry| entry.memory()).sum();
        entries.len() > MOST_ENTRIES || memory > timeline.largest_copy()
    }

    /// Starts the timeline again from the current cells.
    pub fn collapse_edits(&mut self) -> Result<(), Message> {
        self.restart_timeline(|_| {})
    }

    /// Starts the timeline again from the current cells, and calls their generation `generation`.
    pub fn renumber(&mut self, generation: Count) -> Result<(), Message> {
        self.restart_timeline(|engine| engine.renumber(generation))
    }

    /// Starts the timeline again from the cells of `engine`, or from `start` if that has run to become them. The world
    /// keeps its file, its name and its labels.
    pub fn replace_cells(&mut self, mut engine: Engine, start: Option<Engine>) -> Result<(), Message> {
        let [from, to] = [&self.document.timeline.engine, &engine].map(|engine| engine.world().topology);
        self.document.branch_mut().bookmarks.follow_middle(from, to);
        self.document.timeline.backends.move_to_preferred(&mut engine);
        let Some(start) = start else { return self.restart_timeline(|old| *old = engine) };
        self.restart_timeline(|old| *old = start)?;
        self.document.timeline.skip_ahead(engine)
    }

    /// Autosaves the world, and leaves its file, its name and its labels behind. [`Self::replace_cells`] must follow,
    /// with a world of `topology`.
    pub fn begin_other_work(
        &mut self,
        about: About,
        bookmarks: Vec<Bookmark>,
        topology: Topology,
    ) -> Result<(), Message> {
        self.begin_step()?;
        let document = &mut *self.document;
        if document.branch().script_step != Some(self.step) {
            document.leave_branch(&mut |_| Ok(()))?;
            let branch =
                Branch { script_step: Some(self.step), ..Branch::new(SaveState::On, &document.saves) };
            document.timeline.branch = document.add_branch(branch);
        }
        let branch = document.branch_mut();
        branch.title = None;
        branch.about = AboutHistory::new(about);
        branch.bookmarks = Bookmarks::new(topology, bookmarks);
        Ok(())
    }

    /// Returns what going back to the start would show, or `None` if the history does not reach there.
    pub fn starting_engine(&self) -> Result<Option<Engine>, Message> {
        let timeline = &self.document.timeline;
        let history = &timeline.history;
        let Some(start) = history.earliest().map(|generation| history.position_at(generation.clone())) else {
            return Ok(None);
        };
        let Some(checkpoint) = history.checkpoint_before(&start) else { return Ok(None) };
        let mut engine = timeline.backends.engine_on_cpu(&checkpoint.world)?;
        checkpoint.cells.restore_into(&mut engine, &timeline.backends)?;
        engine.set_schedule(checkpoint.schedule.clone());
        engine.set_generation(start.generation);
        for entry in &history.entries[checkpoint.at.applied..start.applied] {
            entry.edit.as_ref().map_or(Ok(()), |edit| edit.apply(&mut engine, &timeline.backends))?;
        }
        Ok(Some(engine))
    }

    /// Whether the world is in the first generation of its timeline.
    pub fn is_at_start(&self) -> bool {
        let timeline = &self.document.timeline;
        timeline.history.earliest().unwrap_or(&Count::ZERO) == timeline.engine.generation()
    }

    /// Records an edit that changes nothing before the script's first change. Undo then returns to the generation in
    /// which the script began, even if the script starts by running the world.
    fn begin_step(&mut self) -> Result<(), Message> {
        let timeline = &mut self.document.timeline;
        if !timeline.history.entries_of(self.step).is_empty() {
            return Ok(());
        }
        timeline.checkpoint_if_due(Occasion::BranchCloses, &mut |_| Ok(()))?;
        let records_inverse = true;
        timeline.edit(self.step, Edit::nothing(), records_inverse)
    }

    fn restart_timeline(&mut self, change: impl FnOnce(&mut Engine)) -> Result<(), Message> {
        self.begin_step()?;
        let branch = self.document.branch_mut();
        branch.save_state = SaveState::On;
        // The file or save no longer holds the start of the timeline.
        branch.source = None;
        branch.about.forget_undone();
        self.document.timeline.collapse_step(self.step, change)
    }
}
