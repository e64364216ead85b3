//! Combines the database and the file store into one store, which several programs may share, and any of them
//! may be killed at any time.
//!
//! Three rules make each name refer to one save, without relying on the clock:
//! - If both stores have a name, the file counts, and the database's row is *hidden*. The exception is a
//!   file of version 1 whose [`SaveLabel`] lacks the flag `overrides_database`: then the older copy is hidden.
//! - Each change takes effect in one atomic step. A hidden copy is removed before the copy that hides it.
//! - Writers hold the *writer lock*, a lock on the file `saves.lock`, during those steps. Readers do not need
//!   it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::database::Database;
use super::error::{ErrorCause, StoreError};
use super::file_store::FileStore;
use super::listing::{Save, SaveListing, Store};
use super::snapshot::SaveLabel;
use crate::shared::files::partial;
use crate::shared::text::{Message, in_file, msg};

/// How long to wait for the database while holding the writer lock. It is short because the program that has
/// the database may itself be waiting for the writer lock.
const DATABASE_TIMEOUT_UNDER_LOCK: Duration = Duration::from_millis(200);
const RETRY_PAUSE: Duration = Duration::from_millis(20);

#[derive(Clone, Debug)]
pub struct Stores {
    pub data_dir: PathBuf,
    pub database: Database,
    pub file_store: FileStore,
}

/// A save's snapshot, opened for reading, and its length in bytes.
pub struct StoredSnapshot {
    pub store: Store,
    pub snapshot: Box<dyn Read + Send>,
    pub bytes: u64,
}

impl Stores {
    pub fn new(data_dir: &Path) -> Self {
        Self {
            data_dir: data_dir.to_owned(),
            database: Database::new(data_dir),
            file_store: FileStore::new(data_dir),
        }
    }

    /// Takes the writer lock, which is held until the returned file is dropped.
    fn lock_writers(&self) -> Result<File, Message> {
        let path = self.data_dir.join("saves.lock");
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(|error| in_file(&path.display().to_string(), error.into()))?;
        // On a file system without locks, saving unguarded is better than not saving.
        file.lock().ok();
        Ok(file)
    }

    /// Runs `change` under the writer lock. If the database is locked, it releases the writer lock and
    /// retries until the database's timeout.
    pub fn with_writer_lock<T>(
        &self,
        mut change: impl FnMut(&Self) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let deadline = Instant::now() + self.database.lock_timeout;
        let mut with_short_timeout = self.clone();
        with_short_timeout.database.lock_timeout =
            self.database.lock_timeout.min(DATABASE_TIMEOUT_UNDER_LOCK);
        loop {
            let writer_lock = self.lock_writers()?;
            match change(&with_short_timeout) {
                Err(error) if error.cause == ErrorCause::Locked && Instant::now() < deadline => {
                    drop(writer_lock)
                }
                outcome => return outcome,
            }
            std::thread::sleep(RETRY_PAUSE);
        }
    }

    /// Like [`Self::with_writer_lock`], for a change that may delete rows. Afterwards it shrinks the
    /// database, even if the change failed, which also finishes any earlier delete that was killed.
    pub fn change_saves(
        &self,
        change: impl FnMut(&Self) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let outcome = self.with_writer_lock(change);
        if !outcome.as_ref().is_err_and(|error| error.cause == ErrorCause::Locked) {
            self.reclaim_space();
        }
        outcome
    }

    fn reclaim_space(&self) {
        // The change has already been made. If shrinking fails, it is tried again after the next change.
        self.database.reclaim_space().ok();
    }

    /// Removes the temporary files that killed programs have left.
    pub fn remove_abandoned_files(&self) {
        partial::remove_abandoned(&self.data_dir);
        partial::remove_abandoned(self.file_store.path());
    }

    /// Saves to `store`. The snapshot is written before the writer lock is taken, so that other
    /// writers wait only for the commit.
    pub fn save(
        &self,
        store: Store,
        label: &SaveLabel,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Message> {
        if store == Store::Files {
            let file = self.file_store.write(&label.name, fill)?;
            let _writer_lock = self.lock_writers()?;
            return self.file_store.commit(file);
        }
        let row = self.database.write(label, fill)?;
        let writer_lock = self.lock_writers()?;
        self.database.commit(row)?;
        self.file_store.delete(&label.name)?;
        drop(writer_lock);
        self.reclaim_space();
        Ok(())
    }

    /// Deletes the database's row for `name`, if a file hides it.
    pub fn remove_hidden_row(&self, name: &str) -> Result<(), StoreError> {
        self.change_saves(|stores| match stores.store_of(name)? {
            Some(Store::Files) => stores.database.delete(name),
            _ => Ok(()),
        })
    }

    /// Opens the copy of the save that counts, in whichever store it is.
    pub fn find(&self, name: &str) -> Result<Option<StoredSnapshot>, StoreError> {
        let from_file = |file: File| {
            Ok(Some(StoredSnapshot {
                store: Store::Files,
                bytes: file.metadata()?.len(),
                snapshot: Box::new(file),
            }))
        };
        if let Some(file) = self.file_store.open(name)?
            && file.label.is_none_or(|label| label.overrides_database)
        {
            return from_file(file.snapshot);
        }
        // The file is looked for again while the database cannot change, so that a save which is moving from
        // one store to the other is not missed.
        let reading = self.database.begin_reading();
        let file = self.file_store.open(name)?;
        let row = reading.and_then(|reading| self.database.open(reading, name));
        if let Some(file) = file {
            let is_outdated = match (&file.label, &row) {
                (Some(label), Ok(Some(row))) => !label.overrides_row(row.saved_at),
                _ => false,
            };
            if !is_outdated {
                return from_file(file.snapshot);
            }
        }
        Ok(row?.map(|row| StoredSnapshot {
            store: Store::Sqlite,
            bytes: row.bytes,
            snapshot: Box::new(row.snapshot),
        }))
    }

    fn store_of(&self, name: &str) -> Result<Option<Store>, StoreError> {
        Ok(self.find(name)?.map(|found| found.store))
    }

    pub fn contains(&self, name: &str) -> Result<bool, StoreError> {
        Ok(self.file_store.open(name)?.is_some() || self.database.contains(name)?)
    }

    /// Deletes any hidden copy of the save, and returns the store of the copy that counts. The caller must
    /// hold the writer lock.
    fn remove_hidden_copy(&self, name: &str) -> Result<Store, StoreError> {
        let store = self.store_of(name)?.ok_or_else(|| msg!("save-missing", name = name))?;
        match store {
            Store::Files => self.database.delete(name)?,
            Store::Sqlite => self.file_store.delete(name)?,
        }
        Ok(store)
    }

    /// The caller must hold the writer lock.
    pub fn delete(&self, name: &str) -> Result<(), StoreError> {
        match self.remove_hidden_copy(name)? {
            Store::Files => Ok(self.file_store.delete(name)?),
            Store::Sqlite => self.database.delete(name),
        }
    }

    /// The caller must hold the writer lock, and have checked under it that `new` is free.
    pub fn rename(&self, old: &str, new: &str) -> Result<(), StoreError> {
        match self.remove_hidden_copy(old)? {
            Store::Files => Ok(self.file_store.rename(old, new)?),
            Store::Sqlite => self.database.rename(old, new),
        }
    }

    /// Lists the saves under their stored names, in no particular order.
    pub fn list(&self) -> SaveListing {
        let reading = self.database.begin_reading();
        let SaveListing { saves: files, mut notices } = self
            .file_store
            .list("")
            .unwrap_or_else(|cause| SaveListing { saves: Vec::new(), notices: vec![cause] });
        let rows = reading.and_then(|reading| self.database.list(reading)).unwrap_or_else(|error| {
            notices.push(error.message);
            Vec::new()
        });
        let mut by_name: HashMap<String, Save> =
            rows.into_iter().map(|row| (row.name.clone(), row)).collect();
        for file in files {
            if by_name.get(&file.name).is_none_or(|row| file.label.overrides_row(row.label.saved_at)) {
                by_name.insert(file.name.clone(), file);
            }
        }
        SaveListing { saves: by_name.into_values().collect(), notices }
    }
}
