//! The descriptions of saves that the stores return: after saving, and in a listing.

use jiff::Timestamp;

use super::snapshot::{SaveLabel, SnapshotPreview, WorldLabel};
use crate::shared::text::Message;

/// Where a save is kept: in the SQLite database, or as a file in the data folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    Sqlite,
    Files,
}

/// The result of a successful save.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub store: Store,
    /// Why the save went to a file, if it was meant for the database.
    pub notice: Option<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveKind {
    Named,
    NewestAutosave,
    OlderAutosave,
}

/// One entry of a listing.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    /// The name that users see. For an autosave it may differ from the name that it is stored under.
    pub name: String,
    /// A name that still refers to this save after a newer autosave has been written.
    pub stable_name: String,
    pub kind: SaveKind,
    pub saved_at: Timestamp,
    pub store: Store,
    pub bytes: u64,
    /// An error for a damaged save, which is still listed so that it can be deleted.
    pub preview: Result<SnapshotPreview, Message>,
    /// The name and date as they are stored.
    pub(super) label: SaveLabel,
}

impl Save {
    pub(super) fn new(
        label: SaveLabel,
        store: Store,
        bytes: u64,
        preview: Result<SnapshotPreview, Message>,
    ) -> Self {
        let saved_at = Timestamp::from_microsecond(label.saved_at).unwrap_or_default();
        let name = label.name.clone();
        let stable_name = label.name.clone();
        Self { name, stable_name, kind: SaveKind::Named, saved_at, store, bytes, preview, label }
    }

    /// Returns what a window's autosave records about its world.
    pub fn world(&self) -> Option<&WorldLabel> {
        self.label.world.as_deref()
    }

    /// Returns the name of an autosave's world: that of its tab, or else its pattern's.
    pub fn world_name(&self) -> Option<&str> {
        let of_pattern = || self.preview.as_ref().ok()?.header.metadata.about.name.as_deref();
        self.world().and_then(|world| world.name.as_deref()).or_else(of_pattern)
    }

    /// Formats the time of saving in the local time zone, to the minute.
    pub fn date(&self) -> String {
        self.saved_at.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SaveListing {
    /// [`Saves::list`](super::Saves::list) sorts these with the newest first.
    pub saves: Vec<Save>,
    /// The errors for the files or the store that could not be read.
    pub notices: Vec<Message>,
}
