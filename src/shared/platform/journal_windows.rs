//! The Windows version of `journal.rs`. Only some Windows users may create symbolic links, so a journal always
//! stays beside its database.

use std::io;
use std::path::{Path, PathBuf};

pub fn folders_for_journals() -> Vec<PathBuf> {
    Vec::new()
}

pub enum RelocatedJournal {}

impl RelocatedJournal {
    pub fn create(_link: &Path, _parent: &Path) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn prepare_to_open(_link: &Path) -> Option<PathBuf> {
        None
    }

    pub fn remove_abandoned(_journal: &Path) {}

    pub fn remove_stale(_link: &Path) {}
}
