//! Named saves.

use std::path::Path;

use super::error::Error;
use crate::life::store::{self, StoreChoice};
use crate::shared::files;

/// The named saves in one data folder, as `lifefield saves` manages them. Other processes may use the same folder at
/// the same time.
///
/// [`Simulation::save`](crate::Simulation::save) writes one, and
/// [`SimulationBuilder::load`](crate::SimulationBuilder::load) opens one.
#[derive(Clone, Debug)]
pub struct Saves(pub(super) store::Saves);

impl Saves {
    /// Returns the saves in `folder`, which is created when the first is written.
    pub fn in_folder(folder: impl AsRef<Path>) -> Self {
        Self(store::Saves::new(folder, StoreChoice::Auto))
    }

    /// Returns the saves that the `lifefield` program uses: those in the folder that `LIFEFIELD_DATA_DIR` names, or
    /// else in the platform's data folder.
    pub fn of_user() -> Self {
        Self::in_folder(files::data_dir(None))
    }

    /// Lists the names of the saves, with the newest first. It fails if part of the store cannot be read, so that a
    /// short list is never mistaken for the whole.
    pub fn names(&self) -> Result<Vec<String>, Error> {
        let listing = self.0.list();
        match listing.notices.into_iter().next() {
            Some(problem) => Err(Error(problem)),
            None => Ok(listing.saves.into_iter().map(|save| save.name).collect()),
        }
    }

    /// Gives a save another name. It fails if a save of that name exists.
    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), Error> {
        self.0.rename(name, new_name).map_err(Error)
    }

    /// Deletes a save. It fails if there is none of that name.
    pub fn delete(&self, name: &str) -> Result<(), Error> {
        self.0.delete(name).map_err(Error)
    }
}
