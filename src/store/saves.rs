//! Named saves over both stores. A name means one save: where both stores have it, the newer counts.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::database::Database;
use super::exchange::export_snapshot;
use super::folder::Folder;
use super::snapshot::{self, Header, Label, Preview, Snapshot};
use crate::pattern::Source;
use crate::text::{Message, msg};

/// The save that closing the window leaves.
pub const AUTOSAVE: &str = "autosave";

/// Where new saves go. Listing and loading always see both stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum StoreChoice {
    /// The database, or a file if that fails
    #[default]
    Auto,
    /// The SQLite database in the data folder
    Sqlite,
    /// A file in the data folder
    Files,
}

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

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub name: String,
    pub saved_at: Timestamp,
    pub place: Store,
    pub bytes: u64,
    /// A damaged save is listed too, so that it can be deleted.
    pub preview: Result<Preview, Message>,
}

impl Save {
    pub(super) fn new(label: Label, place: Store, bytes: u64, preview: Result<Preview, Message>) -> Self {
        let saved_at = Timestamp::from_microsecond(label.saved_at).unwrap_or_default();
        Self { name: label.name, saved_at, place, bytes, preview }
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

/// The saves of a data folder. It holds nothing open, and any call may wait some seconds for a lock.
#[derive(Clone, Debug)]
pub struct Saves {
    data_dir: PathBuf,
    database: Database,
    folder: Folder,
    choice: StoreChoice,
}

impl Saves {
    pub fn new(data_dir: impl AsRef<Path>, choice: StoreChoice) -> Self {
        let data_dir = data_dir.as_ref().to_owned();
        Self { database: Database::new(&data_dir), folder: Folder::new(&data_dir), data_dir, choice }
    }

    pub fn data_dir(&self) -> &Path {
        &self.data_dir
    }

    /// Where a save would go now.
    pub fn describe(&self) -> Message {
        let files = msg!("store-files", folder = self.folder.path());
        match (self.choice != StoreChoice::Files).then(|| self.database.probe()) {
            None => files,
            Some(Ok(())) => msg!("store-sqlite", file = self.database.path()),
            Some(Err(cause)) if self.choice == StoreChoice::Sqlite => cause,
            Some(Err(cause)) => msg!("store-fallback", store = files, cause = cause),
        }
    }

    /// Fails for a name that nobody could see or type.
    pub fn check_name(name: &str) -> Result<(), Message> {
        if name.trim().is_empty() { Err(msg!("save-name-empty")) } else { Ok(()) }
    }

    /// Replaces any save of this name, or leaves it whole. An error of `source` comes back as it is.
    pub fn save(&self, name: &str, header: &Header, source: &mut Source) -> Result<Saved, Message> {
        Self::check_name(name)?;
        let label = Label { name: name.to_owned(), saved_at: Timestamp::now().as_microsecond() };
        // The outer error is the source's, which another store cannot mend; the inner is the store's.
        let mut save_in = |place| {
            let mut stopped = None;
            let mut watched = |rect| source(rect).inspect_err(|cause| stopped = Some(cause.clone()));
            let fill =
                |out: &mut dyn Write| snapshot::write_labelled(header, Some(&label), &mut watched, out);
            let outcome = match place {
                Store::Sqlite => self.database.save(&label, fill),
                Store::Files => self.folder.save(name, fill),
            };
            stopped.map_or(Ok(outcome), Err)
        };
        let place = if self.choice == StoreChoice::Files { Store::Files } else { Store::Sqlite };
        match save_in(place)? {
            Ok(()) => {
                // Should the older copy stay, its date hides it.
                if place == Store::Files { self.database.delete(name) } else { self.folder.delete(name) }
                    .ok();
                Ok(Saved { place, notice: None })
            }
            Err(cause) if self.choice == StoreChoice::Auto => {
                save_in(Store::Files)?.map_err(|cause| msg!("save-failed", name = name, cause = cause))?;
                Ok(Saved {
                    place: Store::Files,
                    notice: Some(msg!("save-fell-back", name = name, cause = cause)),
                })
            }
            Err(cause) => Err(msg!("save-failed", name = name, cause = cause)),
        }
    }

    pub fn load(&self, name: &str) -> Result<Snapshot, Message> {
        let from_file = self.folder.open(name)?.map(|file| Snapshot::new(file, name)).transpose();
        let from_database = self
            .database
            .open(name)
            .and_then(|found| found.map(|save| Snapshot::new(save, name)).transpose());
        let saved_at = |snapshot: &Snapshot| snapshot.label.as_ref().map(|label| label.saved_at);
        match (from_file, from_database) {
            (Ok(Some(file)), Ok(Some(row))) => Ok(if saved_at(&row) > saved_at(&file) { row } else { file }),
            // An unreadable file is most likely the newer copy, so the database must not stand in for it.
            (Ok(Some(snapshot)), _) | (Ok(None), Ok(Some(snapshot))) => Ok(snapshot),
            (Ok(None), Ok(None)) => Err(missing(name)),
            (Err(cause), _) | (_, Err(cause)) => Err(cause),
        }
    }

    /// Whether a store that can be read has a save of this name.
    pub fn contains(&self, name: &str) -> bool {
        matches!(self.folder.open(name), Ok(Some(_))) || matches!(self.database.open(name), Ok(Some(_)))
    }

    pub fn list(&self) -> Listing {
        let mut listing = Listing::default();
        let outcomes = [self.folder.list(&mut listing), self.database.list(&mut listing)];
        listing.notices.extend(outcomes.into_iter().filter_map(Result::err));
        listing.saves.sort_by_key(|save| std::cmp::Reverse(save.saved_at));
        let mut seen = HashSet::new();
        listing.saves.retain(|save| seen.insert(save.name.clone()));
        listing
    }

    pub fn delete(&self, name: &str) -> Result<(), Message> {
        in_either(name, self.database.delete(name), self.folder.delete(name)?)
    }

    /// Never replaces another save.
    pub fn rename(&self, old: &str, new: &str) -> Result<(), Message> {
        Self::check_name(new)?;
        if self.contains(new) {
            return Err(msg!("save-name-taken", name = new));
        }
        in_either(old, self.database.rename(old, new), self.folder.rename(old, new)?)
    }

    /// Writes a save to a file, in the format that its extension names.
    pub fn export(&self, name: &str, path: &Path) -> Result<(), Message> {
        export_snapshot(path, || self.load(name))
    }
}

fn missing(name: &str) -> Message {
    msg!("save-missing", name = name)
}

/// A save that was found in a file can be changed even while the database is out of order.
fn in_either(name: &str, in_database: Result<bool, Message>, in_folder: bool) -> Result<(), Message> {
    if in_folder || in_database? { Ok(()) } else { Err(missing(name)) }
}
