//! The saves of a data folder, under the names that users see. It chooses the store for a new save, and
//! translates the names of autosaves.
//!
//! The two *stores* are a SQLite database and a folder of files. If both have a name, the file normally *hides* the
//! database's row. Autosaves are stored under dated names, but users see the newest as `autosave`.

use std::cmp::Reverse;
use std::path::Path;

use jiff::Timestamp;

use super::autosave::Autosave;
use super::autosave_policy::{self, AUTOSAVE, EARLIER_AUTOSAVE};
use super::import_export::export_snapshot;
use super::listing::{SaveListing, Saved, Store};
use super::read_progress::ReadProgress;
use super::snapshot::{self, Header, SaveLabel, Snapshot, WorldId};
use super::source_error::separate_source_error;
use super::stores::Stores;
use crate::life::pattern::WriteOptions;
use crate::life::world::CellSource;
use crate::shared::text::{Message, msg};

/// Where new saves go. Listing and loading always see both stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StoreChoice {
    /// The database, or a file if that fails
    #[default]
    Auto,
    /// The SQLite database in the data folder
    Sqlite,
    /// A file in the data folder
    Files,
}

/// The saves of a data folder. This keeps no file open between calls, and any call may wait a few seconds for
/// a lock.
#[derive(Clone, Debug)]
pub struct Saves {
    pub(super) stores: Stores,
    choice: StoreChoice,
}

impl From<Saves> for Stores {
    fn from(saves: Saves) -> Self {
        saves.stores
    }
}

impl Saves {
    pub fn new(data_dir: impl AsRef<Path>, choice: StoreChoice) -> Self {
        Self { stores: Stores::new(data_dir.as_ref()), choice }
    }

    pub fn data_dir(&self) -> &Path {
        &self.stores.data_dir
    }

    /// Tells the user where a save would go now.
    pub fn describe(&self) -> Message {
        let files = msg!("store-files", folder = self.stores.file_store.path());
        if self.choice == StoreChoice::Files {
            return files;
        }
        match self.stores.database.probe() {
            Ok(()) => msg!("store-sqlite", file = self.stores.database.path()),
            Err(error) if self.choice == StoreChoice::Sqlite => error.message,
            Err(error) => msg!("store-fallback", store = files, cause = error.message),
        }
    }

    /// Fails for a name that is empty or only white space.
    pub fn check_name(name: &str) -> Result<(), Message> {
        if name.trim().is_empty() { Err(msg!("save-name-empty")) } else { Ok(()) }
    }

    /// Saves a world in place of any save of this name. On failure the old save is left intact. An error from
    /// `cell_source` is returned unchanged.
    pub fn save(&self, name: &str, header: &Header, cell_source: &mut CellSource) -> Result<Saved, Message> {
        Self::check_name(name)?;
        self.stores.remove_abandoned_files();
        if name == AUTOSAVE
            && let Some(mut autosave) = Autosave::requested(&self.stores)?
        {
            return autosave.write(header, cell_source);
        }
        let saved_at = Timestamp::now().as_microsecond();
        let label =
            SaveLabel { name: name.to_owned(), saved_at, overrides_database: true, ..SaveLabel::default() };
        // The outer error is the cell source's, which the other store cannot fix. The inner error is the store's.
        let mut save_in = |store| {
            separate_source_error(cell_source, |cell_source| {
                self.stores.save(store, &label, |out| {
                    snapshot::write_labelled(header, Some(&label), cell_source, out)
                })
            })
        };
        let store = if self.choice == StoreChoice::Files { Store::Files } else { Store::Sqlite };
        match save_in(store)? {
            Ok(()) => {
                if store == Store::Files {
                    // If the old row cannot be deleted, the new file still hides it.
                    self.stores.remove_hidden_row(name).ok();
                }
                Ok(Saved { store, notice: None })
            }
            Err(cause) if self.choice == StoreChoice::Auto => {
                save_in(Store::Files)?.map_err(|cause| msg!("save-failed", name = name, cause = cause))?;
                Ok(Saved {
                    store: Store::Files,
                    notice: Some(msg!("save-fell-back", name = name, cause = cause)),
                })
            }
            Err(cause) => Err(msg!("save-failed", name = name, cause = cause)),
        }
    }

    pub fn load(&self, name: &str) -> Result<Snapshot, Message> {
        let found = self.stores.find(&stored_name(&self.stores, name)?)?.ok_or_else(|| missing(name))?;
        let read_progress = ReadProgress::default();
        Ok(Snapshot::new(read_progress.watch(found.snapshot, found.bytes), name)?
            .with_fraction_read(move || read_progress.fraction_read()))
    }

    /// Returns the name of the newest autosave of the world `id`.
    pub fn autosave_of(&self, id: WorldId) -> Result<Option<String>, Message> {
        let mut autosaves = autosave_policy::list(&self.stores.file_store)?.into_iter();
        Ok(autosaves.find(|save| save.world().is_some_and(|world| world.id == id)).map(|save| save.name))
    }

    pub fn list(&self) -> SaveListing {
        let mut listing = self.stores.list();
        autosave_policy::assign_display_names(&mut listing.saves);
        listing.saves.sort_by_key(|save| (Reverse(save.saved_at), save.name.clone()));
        listing
    }

    /// Deletes a save from both stores. If the database stays locked it fails and changes nothing, since a
    /// hidden copy there could reappear.
    pub fn delete(&self, name: &str) -> Result<(), Message> {
        if !self.data_dir().exists() {
            return Err(missing(name));
        }
        self.stores.remove_abandoned_files();
        Ok(self.stores.change_saves(|stores| stores.delete(&stored_name(stores, name)?))?)
    }

    /// Never replaces another save. An autosave becomes a named save, and is no longer pruned.
    pub fn rename(&self, old: &str, new: &str) -> Result<(), Message> {
        Self::check_name(new)?;
        if !self.data_dir().exists() {
            return Err(missing(old));
        }
        Ok(self.stores.change_saves(|stores| {
            if stores.contains(&stored_name(stores, new)?)? {
                return Err(msg!("save-name-taken", name = new).into());
            }
            stores.rename(&stored_name(stores, old)?, new)
        })?)
    }

    /// Writes a save to a file, in the format that its extension names. Returns warnings about what that
    /// format could not store.
    pub fn export(&self, name: &str, path: &Path, options: &WriteOptions) -> Result<Vec<Message>, Message> {
        export_snapshot(path, options, || self.load(name))
    }
}

/// Returns the stored name of the save that users call `name`.
fn stored_name(stores: &Stores, name: &str) -> Result<String, Message> {
    let save = if name == AUTOSAVE {
        autosave_policy::list(&stores.file_store)?.into_iter().next()
    } else if name.starts_with(EARLIER_AUTOSAVE) {
        let mut saves = stores.list().saves;
        autosave_policy::assign_display_names(&mut saves);
        saves.into_iter().find(|save| save.stable_name == name)
    } else {
        None
    };
    Ok(save.map_or_else(|| name.to_owned(), |save| save.label.name))
}

fn missing(name: &str) -> Message {
    msg!("save-missing", name = name)
}
