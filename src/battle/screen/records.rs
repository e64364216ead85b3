//! Saves the battle on screen, and lets the user pick a record to load.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::page::Page;
use crate::battle::game::{Mode, Record, record};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::picker::{Picked, Picker};

pub struct Records {
    folder: PathBuf,
    /// The file from the command line, to which every finished battle is saved.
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
    pub fn forget(&mut self) {
        self.saved = None;
    }

    /// Saves a battle when it first ends. As in the original, a turn game is saved only on request.
    pub fn save_if_due(&mut self, page: &Page, cx: &Context) {
        let due = page.finished().is_some_and(|mode| mode != Mode::Turns || self.record_to.is_some());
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
        self.saved = Some(record::save(&battle, &path).inspect_err(|error| cx.notices.error(error.clone())));
    }

    pub fn footnote(&self) -> Option<Message> {
        let path = self.saved.as_ref()?.as_deref().ok()?;
        Some(msg!("arena-recorded", path = path))
    }

    pub fn ask(&mut self) {
        let picker = Picker::open(msg!("arena-load"), &[record::EXTENSION, "txt"]);
        self.picker = Some(picker.starting_in(self.last_folder.clone()));
    }

    /// Shows the file picker while it is open, and returns the games of the file that was picked.
    pub fn poll(&mut self, ui: &Ui, cx: &Context) -> Option<Vec<Record>> {
        let picked = self.picker.as_mut()?.show(ui, cx);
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
    loaded.warnings.into_iter().for_each(|warning| cx.notices.warn(warning));
    Some(loaded.games)
}
