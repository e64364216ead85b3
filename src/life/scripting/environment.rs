//! What a script needs from the program, wherever it runs.

use std::path::{Path, PathBuf};

use super::stopper::Stopper;
use crate::life::document::Backends;
use crate::life::store::Saves;
use crate::shared::text::Language;

#[derive(Clone)]
pub struct Environment {
    pub backends: Backends,
    pub saves: Saves,
    /// The language of the errors that a script gets.
    pub language: Language,
    pub stopper: Stopper,
}

/// Returns the folder for the user's scripts. It need not exist.
pub fn scripts_folder(data_dir: &Path) -> PathBuf {
    data_dir.join("scripts")
}
