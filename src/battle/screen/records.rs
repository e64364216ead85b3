//! Saves the battle on screen as a record, a file from which it can be replayed, and lets the user pick a
//! record to load.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::page::Page;
use crate::battle::game::{Mode, Record, record};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::picker::{Picked, Picker};

pub struct Records {
    /// Where battles are saved unless `record_to` is set.
    folder: PathBuf,
    /// The file from the command line, to which finished battles are saved. The demo saves none of its battles.
    record_to: Option<PathBuf>,
    /// The result of saving the battle on screen, or `None` if that has not been tried.
    saved: Option<Result<PathBuf, Message>>,
    picker: Option<Picker>,
    /// Where the picker starts.
    last_folder: PathBuf,
}

impl Records {
    pub fn new(data_dir: &Path, record_to: Option<PathBuf>) -> Records {
        let folder = data_dir.join("records");
        Records { last_folder: folder.clone(), folder, record_to, saved: None, picker: None }
    }

    /// Forgets the last save. Call it when another battle begins.
    pub fn forget_save(&mut self) {
        self.saved = None;
    }

    /// Saves a new battle when it first ends. A turn-based battle is saved only on request or if `record_to` is
    /// set.
    pub fn save_if_due(&mut self, page: &Page, cx: &Context) {
        let due = page.finished_mode().is_some_and(|mode| mode != Mode::Turns || self.record_to.is_some());
        if due && self.saved.is_none() {
            self.write(page, cx);
        }
    }

    /// Saves the battle unless it has already been saved.
    pub fn save(&mut self, page: &Page, cx: &Context) {
        if !matches!(self.saved, Some(Ok(_))) {
            self.write(page, cx);
        }
    }

    fn write(&mut self, page: &Page, cx: &Context) {
        let Some(battle) = page.record() else { return };
        let path = self.record_to.clone().unwrap_or_else(|| self.folder.join(battle.file_name()));
        let result = record::save(&battle, &path);
        if let Err(error) = &result {
            cx.notices.error(error.clone());
        }
        self.saved = Some(result);
    }

    /// Returns the line under the result that says where the battle was saved.
    pub fn footnote(&self) -> Option<Message> {
        let path = self.saved.as_ref()?.as_deref().ok()?;
        Some(msg!("arena-recorded", path = path))
    }

    pub fn open_picker(&mut self) {
        let picker = Picker::open(msg!("arena-load"), &[record::EXTENSION, "txt"]);
        self.picker = Some(picker.starting_in(self.last_folder.clone()));
    }

    /// Shows the file picker while it is open, and returns the games of the file that was picked.
    pub fn poll(&mut self, ui: &Ui, cx: &Context) -> Option<Vec<Record>> {
        let picked = self.picker.as_mut()?.show(ui, cx);
        // `Picked::Open` means that the user has not decided yet.
        if picked != Picked::Open {
            self.picker = None;
        }
        let Picked::Chosen(path) = picked else { return None };
        self.last_folder = path.parent().unwrap_or(&self.folder).to_owned();
        load(&path, cx)
    }
}

/// Returns the games of a file. If the file cannot be played, it posts an error notice and returns `None`.
pub fn load(path: &Path, cx: &Context) -> Option<Vec<Record>> {
    let loaded = record::load(path).map_err(|error| cx.notices.error(error)).ok()?;
    for warning in loaded.warnings {
        cx.notices.warn(warning);
    }
    Some(loaded.games)
}
