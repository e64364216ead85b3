//! The database and the folder as one store, shared by several programs that may be killed at any time.
//!
//! Three rules keep a name to one save, with no help from the clock:
//! - Where both stores have a name, the file counts.
//! - Each change takes effect in one step. A hidden copy is removed before the one that hides it.
//! - Writers take turns for those steps, through a lock file. Readers need no turn.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::database::Database;
use super::fault::{Cause, Fault};
use super::folder::Folder;
use super::listing::{Listing, Save, Store};
use super::snapshot::Label;
use crate::shared::files::partial;
use crate::shared::text::in_file;
use crate::shared::text::{Message, msg};

/// How long to wait for the database during a turn. Whoever has it may be waiting for a turn.
const PATIENCE_IN_TURN: Duration = Duration::from_millis(200);
const PAUSE_BETWEEN_TURNS: Duration = Duration::from_millis(20);

#[derive(Clone, Debug)]
pub struct Stores {
    pub data_dir: PathBuf,
    pub database: Database,
    pub folder: Folder,
}

pub struct Found {
    pub place: Store,
    pub snapshot: Box<dyn Read + Send>,
    pub bytes: u64,
}

impl Stores {
    pub fn new(data_dir: &Path) -> Self {
        Self {
            data_dir: data_dir.to_owned(),
            database: Database::new(data_dir),
            folder: Folder::new(data_dir),
        }
    }

    /// Keeps other writers out until the file is dropped.
    fn take_turn(&self) -> Result<File, Message> {
        let path = self.data_dir.join("saves.lock");
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(|error| in_file(&path.display().to_string(), error.into()))?;
        // On a file system without locks, saving unguarded is better than not saving.
        file.lock().ok();
        Ok(file)
    }

    /// Runs `change` in a turn, and again in later ones while it finds the database locked.
    pub fn in_turn<T>(&self, mut change: impl FnMut(&Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let deadline = Instant::now() + self.database.patience;
        let mut hurried = self.clone();
        hurried.database.patience = self.database.patience.min(PATIENCE_IN_TURN);
        loop {
            let turn = self.take_turn()?;
            match change(&hurried) {
                Err(fault) if fault.cause == Cause::Locked && Instant::now() < deadline => drop(turn),
                outcome => return outcome,
            }
            std::thread::sleep(PAUSE_BETWEEN_TURNS);
        }
    }

    /// [`Self::in_turn`] for a change that may delete rows. Their room is given back after the turn, and so is
    /// that of an earlier delete that was killed, even if this change fails.
    pub fn change_saves(&self, change: impl FnMut(&Self) -> Result<(), Fault>) -> Result<(), Fault> {
        let outcome = self.in_turn(change);
        if !outcome.as_ref().is_err_and(|fault| fault.cause == Cause::Locked) {
            self.give_back_room();
        }
        outcome
    }

    fn give_back_room(&self) {
        // The change has been made. What cannot be given back now is tried again after the next one.
        self.database.give_back_room().ok();
    }

    pub fn remove_abandoned_files(&self) {
        partial::remove_abandoned(&self.data_dir);
        partial::remove_abandoned(self.folder.path());
    }

    /// The slow part comes before the turn, so that it holds nobody up.
    pub fn save(
        &self,
        place: Store,
        label: &Label,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Message> {
        if place == Store::Files {
            let file = self.folder.write(&label.name, fill)?;
            let _turn = self.take_turn()?;
            return self.folder.commit(file);
        }
        let row = self.database.write(label, fill)?;
        let turn = self.take_turn()?;
        self.database.commit(row)?;
        self.folder.delete(&label.name)?;
        drop(turn);
        self.give_back_room();
        Ok(())
    }

    /// Gives back the room of a row that a file hides.
    pub fn remove_hidden_row(&self, name: &str) -> Result<(), Fault> {
        self.change_saves(|stores| match stores.place_of(name)? {
            Some(Store::Files) => stores.database.delete(name),
            _ => Ok(()),
        })
    }

    pub fn find(&self, name: &str) -> Result<Option<Found>, Fault> {
        let in_file = |file: File| {
            Ok(Some(Found { place: Store::Files, bytes: file.metadata()?.len(), snapshot: Box::new(file) }))
        };
        if let Some(file) = self.folder.open(name)?
            && file.label.is_none_or(|label| label.overrides_database)
        {
            return in_file(file.snapshot);
        }
        // The database stands still during this second look, so a save that is changing stores is not missed.
        let reading = self.database.begin_reading();
        let file = self.folder.open(name)?;
        let row = reading.and_then(|reading| self.database.open(reading, name));
        if let Some(file) = file {
            let is_outdated = matches!((&file.label, &row), (Some(label), Ok(Some(row))) if !label.overrides_row(row.saved_at));
            if !is_outdated {
                return in_file(file.snapshot);
            }
        }
        Ok(row?.map(|row| Found { place: Store::Sqlite, bytes: row.bytes, snapshot: Box::new(row.snapshot) }))
    }

    fn place_of(&self, name: &str) -> Result<Option<Store>, Fault> {
        Ok(self.find(name)?.map(|found| found.place))
    }

    pub fn contains(&self, name: &str) -> Result<bool, Fault> {
        Ok(self.folder.open(name)?.is_some() || self.database.contains(name)?)
    }

    /// Leaves one copy of the save, and says where. Needs a turn.
    fn remove_hidden_copy(&self, name: &str) -> Result<Store, Fault> {
        let place = self.place_of(name)?.ok_or_else(|| msg!("save-missing", name = name))?;
        match place {
            Store::Files => self.database.delete(name)?,
            Store::Sqlite => self.folder.delete(name)?,
        }
        Ok(place)
    }

    /// Needs a turn.
    pub fn delete(&self, name: &str) -> Result<(), Fault> {
        match self.remove_hidden_copy(name)? {
            Store::Files => Ok(self.folder.delete(name)?),
            Store::Sqlite => self.database.delete(name),
        }
    }

    /// Needs a turn, in which `new` was found to be free.
    pub fn rename(&self, old: &str, new: &str) -> Result<(), Fault> {
        match self.remove_hidden_copy(old)? {
            Store::Files => Ok(self.folder.rename(old, new)?),
            Store::Sqlite => self.database.rename(old, new),
        }
    }

    /// Each save under the name that it is stored with, in no order.
    pub fn list(&self) -> Listing {
        let reading = self.database.begin_reading();
        let Listing { saves: files, mut notices } =
            self.folder.list("").unwrap_or_else(|cause| Listing { saves: Vec::new(), notices: vec![cause] });
        let rows = reading.and_then(|reading| self.database.list(reading)).unwrap_or_else(|fault| {
            notices.push(fault.message);
            Vec::new()
        });
        let mut by_name: HashMap<String, Save> =
            rows.into_iter().map(|row| (row.name.clone(), row)).collect();
        for file in files {
            if by_name.get(&file.name).is_none_or(|row| file.label.overrides_row(row.label.saved_at)) {
                by_name.insert(file.name.clone(), file);
            }
        }
        Listing { saves: by_name.into_values().collect(), notices }
    }
}
