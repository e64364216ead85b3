//! What a script can do to a [`Document`]. All its changes are one undo step.
//!
//! A script's edits and runs are recorded like the user's, so the timeline keeps its past. When the script replaces the
//! cells, or has made very many edits, its entries in the history are *collapsed* into one, which starts the timeline
//! again. So a script that tries millions of patterns leaves a history of a constant size.

use std::sync::Arc;
use std::time::Duration;

use super::about_history::AboutHistory;
use super::bookmarks::Bookmarks;
use super::branch::{Branch, SaveState};
use super::edit::Edit;
use super::identity::WorldIdentity;
use super::progress::OnProgress;
use super::start::OpenedWorld;
use super::state::Document;
use super::timeline::Occasion;
use crate::life::engine::{Engine, PasteMode};
use crate::life::pattern::About;
use crate::life::store::Header;
use crate::life::world::{CellSource, Cells, Count, Size};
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

    /// Whether the script's edits are so many or so large that it is time to collapse them with [`Self::renumber`].
    pub fn has_too_many_edits(&self) -> bool {
        let timeline = &self.document.timeline;
        let entries = timeline.history.entries_of(self.step);
        let memory: u64 = entries.iter().map(|entry| entry.memory()).sum();
        entries.len() > MOST_ENTRIES || memory > timeline.largest_copy()
    }

    /// Starts the timeline again from the current cells, and calls their generation `generation`.
    pub fn renumber(&mut self, generation: Count) -> Result<(), Message> {
        self.begin_step()?;
        self.leave_source();
        self.document.timeline.collapse_step(self.step, |engine| engine.renumber(generation))
    }

    /// Starts the timeline again from the cells of `engine`. The world keeps its file, its name and its labels.
    pub fn continue_with(&mut self, mut engine: Engine) -> Result<(), Message> {
        self.begin_step()?;
        self.leave_source();
        self.document.timeline.backends.move_to_preferred(&mut engine);
        self.document.timeline.collapse_step(self.step, |old| *old = engine)
    }

    /// Replaces the world by another piece of work. The one that the script found is autosaved first.
    pub fn replace(&mut self, next: OpenedWorld) -> Result<(), Message> {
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
        branch.about = AboutHistory::new(next.about);
        branch.bookmarks = Bookmarks::new(next.engine.world().topology, next.bookmarks);
        self.continue_with(next.engine)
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
        let cells = Arc::new(Cells::new(Size::ONE_CELL).into());
        let records_inverse = true;
        timeline.edit(self.step, Edit::Paste { cells, col: 0, row: 0, mode: PasteMode::Or }, records_inverse)
    }

    /// Notes that the world's file or save no longer holds the start of the timeline.
    fn leave_source(&mut self) {
        let branch = self.document.branch_mut();
        branch.save_state = SaveState::On;
        branch.source = None;
        branch.about.forget_undone();
    }
}
