//! What a tab needs to know about its world in order to name it, to save it, and to bring it back.

use std::path::{Path, PathBuf};

use super::start::WorldOrigin;
use crate::life::store::{FileLabel, WorldId};
use crate::shared::text::{Message, msg};

#[derive(Clone, Debug)]
pub struct WorldIdentity {
    pub id: WorldId,
    /// The name of its file, its save or its pattern, or else a word for where it came from.
    pub name: Option<Message>,
    pub file: Option<FileLabel>,
    /// Where it can be opened again as it first was.
    pub origin: Option<WorldOrigin>,
    /// Whether it has an autosave, or is about to get one.
    pub is_autosaved: bool,
    /// Whether it is a scene, a soup of the search or an empty world that the user has not changed.
    pub is_untouched: bool,
    /// Whether that also holds for every world that undo or redo leads to, so that another may take the tab.
    pub is_replaceable: bool,
}

impl WorldIdentity {
    pub fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().map(|file| &file.path)
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.has_unsaved_changes)
    }

    /// Anticipates a change that the worker has yet to confirm.
    pub fn note_change(&mut self) {
        self.is_untouched = false;
        self.is_replaceable = false;
        if let Some(file) = &mut self.file {
            file.has_unsaved_changes = true;
        }
    }
}

/// Returns the last part of `path` as a world's name.
pub fn name_of_file(path: &Path) -> Option<Message> {
    path.file_name().map(|name| msg!("life-value", value = Path::new(name)))
}
