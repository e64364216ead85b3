//! The worlds that are kept on disk: snapshots, and named saves in SQLite or in files.

mod autosave;
mod database;
mod exchange;
pub mod fault;
mod file_preview;
mod folder;
mod listing;
mod meter;
mod recent;
mod saves;
pub mod snapshot;
mod stopping;
mod stores;
#[cfg(test)]
mod tests;

pub use autosave::Autosave;
pub use exchange::{EXPORT_EXTENSIONS, FileKind, OPEN_EXTENSIONS, Opened, check_export, export, open, read};
pub use file_preview::FilePreview;
pub use listing::{Listing, Save, SaveKind, Saved, Store};
pub use meter::Meter;
pub use recent::AUTOSAVE;
pub use saves::{Saves, StoreChoice};
pub use snapshot::{Bookmark, Header, SavedView, Snapshot, Thumbnail};
