//! What the stores tell of their saves.

use jiff::Timestamp;

use super::snapshot::{SaveLabel, SnapshotPreview};
use crate::shared::text::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    Sqlite,
    Files,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub place: Store,
    /// Why the save went to a file, if it was meant for the database.
    pub notice: Option<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveKind {
    Named,
    NewestAutosave,
    OlderAutosave,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    /// What users call it. For an autosave, that need not be the name that it is stored under.
    pub name: String,
    /// A name that still means this save after a newer autosave has been written.
    pub lasting_name: String,
    pub kind: SaveKind,
    pub saved_at: Timestamp,
    pub place: Store,
    pub bytes: u64,
    /// A damaged save is listed too, so that it can be deleted.
    pub preview: Result<SnapshotPreview, Message>,
    pub(super) label: SaveLabel,
}

impl Save {
    pub(super) fn new(
        label: SaveLabel,
        place: Store,
        bytes: u64,
        preview: Result<SnapshotPreview, Message>,
    ) -> Self {
        let saved_at = Timestamp::from_microsecond(label.saved_at).unwrap_or_default();
        let (name, lasting_name) = (label.name.clone(), label.name.clone());
        Self { name, lasting_name, kind: SaveKind::Named, saved_at, place, bytes, preview, label }
    }

    /// The local date and time, to the minute.
    pub fn date(&self) -> String {
        self.saved_at.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// The newest first.
    pub saves: Vec<Save>,
    /// What could not be read.
    pub notices: Vec<Message>,
}
