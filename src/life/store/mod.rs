//! Worlds on disk: named saves, autosaves, and the files that users open and export.
//!
//! Every save is a *snapshot*, the encoding that `snapshot` defines. It lives in one of two *stores*: a
//! SQLite database (`database`) or a folder of files (`file_store`). `stores` combines the two, and [`Saves`]
//! is the interface for the rest of the program.

mod autosave;
mod autosave_policy;
mod database;
pub mod error;
mod file_preview;
mod file_store;
mod import_export;
mod listing;
mod read_progress;
mod saves;
pub mod session;
pub mod session_folder;
pub mod snapshot;
mod source_error;
mod stores;
#[cfg(test)]
mod tests;

pub use autosave::Autosave;
pub use autosave_policy::AUTOSAVE;
#[cfg(feature = "window")]
pub use database::has_tables;
pub use file_preview::FilePreview;
pub use import_export::{
    EXPORT_EXTENSIONS, FileKind, OPEN_EXTENSIONS, Opened, check_export, export, export_as, export_with,
    finder_for, open, read,
};
pub use listing::{Save, SaveKind, SaveListing, Saved, Store};
pub use read_progress::ReadProgress;
pub use saves::{Saves, StoreChoice};
pub use snapshot::{
    Bookmark, FileLabel, FileStamp, Header, SavedView, Snapshot, Thumbnail, WorldId, WorldLabel,
};
