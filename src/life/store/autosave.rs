//! Writing autosaves. They are always files, since a long write to the database would lock others out.

use std::fs::File;
use std::io;

use jiff::Timestamp;

use super::autosave_policy::{self, AUTOSAVE};
use super::listing::{Saved, Store};
use super::snapshot::{self, AutosaveMark, Header, SaveLabel};
use super::stores::Stores;
use super::supply_error::separate_supply_error;
use crate::life::world::Supply;
use crate::shared::text::in_file;
use crate::shared::text::{Message, msg};

/// The autosave of one line of work: one world in one window.
pub struct Autosave {
    stores: Stores,
    /// The label of what this wrote last.
    written: Option<SaveLabel>,
    author: Author,
    /// A run holds it from its first write to its end. See [`open_run_lock`].
    run_lock: Option<File>,
}

#[derive(Clone, Copy, PartialEq)]
enum Author {
    Window,
    /// Someone who saves as [`AUTOSAVE`] by name.
    User,
    Run,
}

impl Autosave {
    /// `saves` is the [`Saves`](super::Saves) of the data folder.
    pub fn new(saves: impl Into<Stores>) -> Self {
        Self { stores: saves.into(), written: None, author: Author::Window, run_lock: None }
    }

    /// For `lifefield run`. Such an autosave is mostly removed again, so it never makes another one go.
    pub fn of_run(saves: impl Into<Stores>) -> Self {
        Self { author: Author::Run, ..Self::new(saves) }
    }

    /// For a user who saves as [`AUTOSAVE`] by name: it replaces the newest only if that was saved so
    /// too. `None` while there are no autosaves to be newer than.
    pub(super) fn requested(stores: &Stores) -> Result<Option<Self>, Message> {
        Ok(autosave_policy::list(&stores.file_store)?.into_iter().next().map(|newest| {
            let written =
                Some(newest.label).filter(|label| label.autosave.is_some_and(|mark| mark.requested));
            Self { stores: stores.clone(), written, author: Author::User, run_lock: None }
        }))
    }

    /// Makes the world the newest autosave, in place of what this wrote before, and prunes old ones.
    /// An error of `supply` comes back as it is.
    pub fn write(&mut self, header: &Header, supply: &mut Supply) -> Result<Saved, Message> {
        separate_supply_error(supply, |supply| self.replace(header, supply))?
            .map_err(|cause| msg!("save-failed", name = AUTOSAVE, cause = cause))?;
        Ok(Saved { place: Store::Files, notice: None })
    }

    /// Deletes what this wrote last, if it is still there.
    pub fn discard(&mut self) -> Result<(), Message> {
        let Some(written) = self.written.take() else { return Ok(()) };
        Ok(self.stores.with_writer_lock(|stores| match stores.file_store.open(&written.name)? {
            Some(file) if file.label.as_ref() == Some(&written) => {
                Ok(stores.file_store.delete(&written.name)?)
            }
            _ => Ok(()),
        })?)
    }

    fn replace(&mut self, header: &Header, supply: &mut Supply) -> Result<(), Message> {
        let folder = &self.stores.data_dir;
        std::fs::create_dir_all(folder)
            .map_err(|error| in_file(&folder.display().to_string(), error.into()))?;
        if self.author == Author::Run && self.run_lock.is_none() {
            // Without the lock the autosave is still worth writing.
            self.run_lock = open_run_lock(&self.stores).ok().filter(|file| file.lock_shared().is_ok());
        }
        loop {
            let label = self.stores.with_writer_lock(|stores| Ok(self.next_label(stores)?))?;
            let write = |out: &mut dyn io::Write| snapshot::write_labelled(header, Some(&label), supply, out);
            let mut file = Some(self.stores.file_store.write(&label.name, write)?);
            // Another program may have taken the name meanwhile. Then it all starts again.
            self.stores.with_writer_lock(|stores| {
                if let Some(file) = file.take_if(|_| self.may_use(stores, &label.name)) {
                    stores.file_store.commit(file)?;
                    if self.author != Author::Run {
                        prune(stores);
                    }
                }
                Ok(())
            })?;
            if file.is_none() {
                self.written = Some(label);
                return Ok(());
            }
        }
    }

    fn next_label(&self, stores: &Stores) -> Result<SaveLabel, Message> {
        let now = Timestamp::now();
        let newest = autosave_policy::list(&stores.file_store)?.first().and_then(|save| save.label.autosave);
        let number = newest.map_or(1, |mark| mark.number.saturating_add(1));
        let name = match &self.written {
            Some(written) if self.may_use(stores, &written.name) => written.name.clone(),
            _ => autosave_policy::free_name(&autosave_policy::dated_name(now), |name| {
                !self.may_use(stores, name)
            }),
        };
        let autosave = Some(AutosaveMark {
            number,
            requested: self.author == Author::User,
            from_run: self.author == Author::Run,
        });
        Ok(SaveLabel {
            name,
            saved_at: now.as_microsecond(),
            overrides_database: true,
            autosave,
            former: None,
        })
    }

    /// Whether `name` is free, or still holds what this wrote. A locked database is no reason to wait.
    fn may_use(&self, stores: &Stores, name: &str) -> bool {
        match stores.file_store.open(name) {
            Ok(Some(file)) => file.label.is_some() && file.label == self.written,
            _ => !matches!(stores.database.contains(name), Ok(true)),
        }
    }
}

/// Runs share a lock on this file. While one holds it, the autosave of a run may be temporary.
fn open_run_lock(stores: &Stores) -> io::Result<File> {
    File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(stores.data_dir.join("runs.lock"))
}

/// What cannot be pruned now is tried again next time, and must not fail the autosave.
fn prune(stores: &Stores) {
    let autosaves = autosave_policy::list(&stores.file_store).unwrap_or_default();
    // What runs have left has limits of its own, which apply only while none of it can be temporary.
    let (mut of_runs, others): (Vec<_>, Vec<_>) =
        autosaves.into_iter().partition(|save| save.label.autosave.is_some_and(|mark| mark.from_run));
    if !of_runs.is_empty() && !open_run_lock(stores).is_ok_and(|file| file.try_lock().is_ok()) {
        of_runs.clear();
    }
    for group in [others, of_runs] {
        for save in autosave_policy::to_prune(&group, Timestamp::now()) {
            stores.file_store.delete(&save.label.name).ok();
        }
    }
}
