//! The ways in which a [`Document`] is written out: saves and exports, autosaves, and closing.
//!
//! A *seek* is a move to another generation, which may take many slices of work. The *store* is the folder or
//! database that holds the saves.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::branch::SaveState;
use super::progress::{Cancelled, OnProgress};
use super::start::WorldOrigin;
use super::state::Document;
use super::stored_cells;
use crate::life::store::{AUTOSAVE, Autosave, Header};
use crate::life::world::CellSource;
use crate::shared::text::{Message, msg};

impl Document {
    /// Passes the header and the cells to `write`, which stores them in a file or a save.
    pub fn write<T>(
        &mut self,
        progress: &mut OnProgress,
        write: impl FnOnce(&Header, &mut CellSource) -> Result<T, Message>,
    ) -> Result<T, Message> {
        // An autosave that is being written holds the store's lock.
        self.wait_for_autosave();
        self.timeline.engine.make_room();
        let (_, mut context) = self.split_for_saving();
        let header = context.header();
        Ok(stored_cells::stream(&mut self.timeline.engine, progress, |source| write(&header, source))?)
    }

    /// Returns the warning to show after a save, if that save lacks the starting pattern.
    pub fn notice_of_lost_start(&mut self) -> Option<Message> {
        self.past.lacks_start(&self.timeline).then(|| msg!("save-start-too-large"))
    }

    /// Returns when [`Self::autosave_if_due`] next has something to do.
    pub(super) fn next_autosave(&self) -> Option<Instant> {
        self.autosaver.next_due(&self.timeline, self.branch())
    }

    /// Starts an autosave if one is due. If `progress` cancels, the autosave is postponed.
    pub(super) fn autosave_if_due(&mut self, now: Instant, progress: &mut OnProgress) {
        let (autosaver, mut context) = self.split_for_saving();
        autosaver.save_if_due(&mut context, now, progress);
    }

    /// Autosaves any unsaved work without delay, and waits until it is written.
    pub(super) fn autosave_now(&mut self, progress: &mut OnProgress) -> Result<(), Cancelled> {
        let (autosaver, mut context) = self.split_for_saving();
        autosaver.save_now(&mut context, progress)?;
        self.wait_for_autosave();
        Ok(())
    }

    /// Has the world autosaved soon, even if the user has not worked on it.
    pub(super) fn keep(&mut self) {
        self.branch_mut().save_state = SaveState::On;
        self.autosaver.hurry();
    }

    /// Records the name under which the world has just been saved.
    pub(super) fn set_save_name(&mut self, name: String) {
        let branch = self.branch_mut();
        branch.origin = Some(WorldOrigin::Save(name.clone())).filter(|_| name != AUTOSAVE);
        branch.save_name = Some(name);
        self.autosaver.hurry();
    }

    pub(super) fn wait_for_autosave(&mut self) {
        self.autosaver.wait(&mut self.warnings);
    }

    /// Turns autosaving on for a world that will only be run, not edited. Its saves store its starting
    /// pattern.
    pub fn keep_autosaving(&mut self) {
        self.past.pin(&mut self.timeline.engine);
        let autosave = Autosave::of_run(self.saves.clone());
        let branch = self.branch_mut();
        branch.autosave = Arc::new(Mutex::new(autosave));
        branch.save_state = SaveState::On;
    }

    /// Deletes the autosave, once the world has been stored somewhere else.
    pub fn discard_autosave(&mut self) {
        self.wait_for_autosave();
        // An autosave that cannot be deleted does no harm, so the error is ignored.
        self.branch().autosave.lock().unwrap_or_else(PoisonError::into_inner).discard().unwrap_or_default();
    }

    /// If autosaving is on, writes the final autosave, which is on disk when this returns. A seek in progress has
    /// until `deadline` to finish.
    pub fn close(&mut self, deadline: Instant) -> Result<(), Message> {
        let earlier_warnings = self.warnings.len();
        self.wait_for_autosave();
        if self.branch().save_state != SaveState::On {
            // The autosave of the previous world may have been in progress, and may have just failed.
            let failure = self.warnings.split_off(earlier_warnings).pop();
            return failure.map_or(Ok(()), Err);
        }
        // If it is quick, even an unchanged world is saved again, to update its view and its date.
        let is_saved = self.timeline.active_seek.is_none() && self.autosaver.has_saved(&self.timeline);
        let is_quick = self.timeline.device_fault().is_none() && self.autosaver.is_quick();
        let is_on_disk = || self.branch().autosave.lock().unwrap_or_else(PoisonError::into_inner).exists();
        if is_saved && (!is_quick || self.parked.is_some()) && is_on_disk() {
            return Ok(());
        }
        self.unpark()?;
        self.with_intact_world(deadline, |document| {
            if document.branch().save_state == SaveState::On && !document.timeline.lacks_cells {
                let (_, mut context) = document.split_for_saving();
                context.write_autosave(&mut |_| Ok(()))?;
            }
            Ok(())
        })
    }
}
