//! Editing a [`Document`]'s name, author, comments and labels, and fitting their undo in with that of the cells.

use super::about_history::AboutEdit;
use super::branch::SaveState;
use super::state::Document;
use crate::shared::text::Message;

impl Document {
    pub(super) fn edit_about(&mut self, step: u64, edit: AboutEdit) -> Result<(), Message> {
        let cell_step = self.last_cell_step();
        if self.branch_mut().about.edit(step, edit, cell_step)? {
            self.note_change_of_about();
        }
        Ok(())
    }

    /// Whether the last edit was one of the name, the comments or the labels.
    pub(super) fn undoes_about(&self) -> bool {
        self.branch().about.undoes_before(self.last_cell_step())
    }

    pub(super) fn redoes_about(&self) -> bool {
        let about = &self.branch().about;
        about.can_redo() && (about.redoes_after(self.last_cell_step()) || !self.timeline.can_redo())
    }

    pub(super) fn undo_about(&mut self) {
        self.branch_mut().about.undo();
        self.note_change_of_about();
    }

    pub(super) fn redo_about(&mut self) {
        self.branch_mut().about.redo();
        self.note_change_of_about();
    }

    /// Returns the undo step of the cells that undo would take back.
    fn last_cell_step(&self) -> Option<u64> {
        let history = &self.timeline.history;
        history
            .last_step()
            .filter(|_| self.timeline.can_undo())
            .map(|entries| history.entries[entries.start].step)
    }

    fn note_change_of_about(&mut self) {
        self.branch_mut().save_state = SaveState::On;
        self.autosaver.forget_saved();
    }
}
