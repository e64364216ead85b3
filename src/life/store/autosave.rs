//! Writing autosaves. They are always files, because a long write to the database would lock other programs
//! out.
//!
//! A *label* is the part of a snapshot's header with the save's name and date, which tells whether a file is still
//! the one that was written. A *run* is the command `lifefield run`. The *writer lock* keeps other programs from
//! changing the saves meanwhile.

use std::fs::File;
use std::io;

use jiff::Timestamp;

use super::autosave_policy::{self, AUTOSAVE};
use super::listing::{Saved, Store};
use super::session_folder;
use super::snapshot::{self, AutosaveMark, Header, SaveLabel, WorldLabel};
use super::source_error::separate_source_error;
use super::stores::Stores;
use crate::life::world::CellSource;
use crate::shared::text::{Message, in_file, msg};

/// The autosave of one world in one window or run. Each write replaces the previous one.
pub struct Autosave {
    stores: Stores,
    /// The label of the last autosave that was written through this value.
    last_label: Option<SaveLabel>,
    author: Author,
    /// The lock that a run holds from its first write to its end. See [`open_run_lock`].
    run_lock: Option<File>,
    /// What the next write records about the world.
    world: Option<WorldLabel>,
}

#[derive(Clone, Copy, PartialEq)]
enum Author {
    Window,
    /// A user who saves under the name [`AUTOSAVE`].
    User,
    Run,
}

impl Autosave {
    /// `saves` is the [`Saves`](super::Saves) of the data folder.
    pub fn new(saves: impl Into<Stores>) -> Self {
        Self { stores: saves.into(), last_label: None, author: Author::Window, run_lock: None, world: None }
    }

    /// Makes the autosave of a world that was resumed from the autosave with this label, and goes on replacing it.
    pub fn resuming(saves: impl Into<Stores>, label: SaveLabel) -> Self {
        Self { last_label: Some(label), ..Self::new(saves) }
    }

    pub fn describe_world(&mut self, mut world: WorldLabel) {
        // JSON holds only Unicode. The cells matter more than the path.
        world.file.take_if(|file| file.path.to_str().is_none());
        self.world = Some(world).filter(|_| self.author == Author::Window);
    }

    /// Makes the autosave for `lifefield run`. A run normally removes it at the end, so writing it
    /// does not prune other autosaves.
    pub fn of_run(saves: impl Into<Stores>) -> Self {
        Self { author: Author::Run, ..Self::new(saves) }
    }

    /// Makes the autosave for a user who saves under the name [`AUTOSAVE`]. It replaces the newest autosave
    /// only if that was saved the same way. Returns `None` if there are no autosaves, in which case the
    /// caller makes an ordinary save of that name.
    pub(super) fn requested(stores: &Stores) -> Result<Option<Self>, Message> {
        let Some(newest) = autosave_policy::list(&stores.file_store)?.into_iter().next() else {
            return Ok(None);
        };
        let was_requested = newest.label.autosave.is_some_and(|mark| mark.requested);
        let last_label = was_requested.then_some(newest.label);
        Ok(Some(Self { last_label, author: Author::User, ..Self::new(stores.clone()) }))
    }

    /// Writes the world as the newest autosave, in place of the one that this wrote before. Unless it is for a run, it
    /// prunes old autosaves. An error from `cell_source` is returned unchanged.
    pub fn write(&mut self, header: &Header, cell_source: &mut CellSource) -> Result<Saved, Message> {
        separate_source_error(cell_source, |cell_source| self.replace(header, cell_source))?
            .map_err(|cause| msg!("save-failed", name = AUTOSAVE, cause = cause))?;
        Ok(Saved { store: Store::Files, notice: None })
    }

    /// Whether the autosave that this wrote last is still there. The user may have deleted or renamed it.
    pub fn exists(&self) -> bool {
        let Some(last_label) = &self.last_label else { return false };
        matches!(self.stores.file_store.open(&last_label.name), Ok(Some(file)) if file.label == self.last_label)
    }

    /// Deletes the autosave that this wrote last, unless it has been renamed or replaced since.
    pub fn discard(&mut self) -> Result<(), Message> {
        let Some(last_label) = self.last_label.take() else { return Ok(()) };
        Ok(self.stores.with_writer_lock(|stores| match stores.file_store.open(&last_label.name)? {
            Some(file) if file.label.as_ref() == Some(&last_label) => {
                Ok(stores.file_store.delete(&last_label.name)?)
            }
            _ => Ok(()),
        })?)
    }

    fn replace(&mut self, header: &Header, cell_source: &mut CellSource) -> Result<(), Message> {
        let folder = &self.stores.data_dir;
        std::fs::create_dir_all(folder)
            .map_err(|error| in_file(&folder.display().to_string(), error.into()))?;
        if self.author == Author::Run && self.run_lock.is_none() {
            // Without the lock the autosave is still worth writing.
            self.run_lock = open_run_lock(&self.stores).ok().filter(|file| file.lock_shared().is_ok());
        }
        loop {
            let label = self.stores.with_writer_lock(|stores| Ok(self.next_label(stores)?))?;
            let write =
                |out: &mut dyn io::Write| snapshot::write_labelled(header, Some(&label), cell_source, out);
            let mut file = Some(self.stores.file_store.write(&label.name, write)?);
            // Another program may have taken the name during the write. The loop then starts again with a new
            // name.
            self.stores.with_writer_lock(|stores| {
                if let Some(file) = file.take_if(|_| self.may_use(stores, &label.name)) {
                    stores.file_store.commit(file)?;
                    if self.author != Author::Run {
                        prune(stores);
                    }
                }
                Ok(())
            })?;
            let is_committed = file.is_none();
            if is_committed {
                self.last_label = Some(label);
                return Ok(());
            }
        }
    }

    /// Chooses the name and the number of the next autosave. It keeps its previous name if it can.
    fn next_label(&self, stores: &Stores) -> Result<SaveLabel, Message> {
        let now = Timestamp::now();
        let newest = autosave_policy::list(&stores.file_store)?.first().and_then(|save| save.label.autosave);
        let number = newest.map_or(1, |mark| mark.number.saturating_add(1));
        let name = match &self.last_label {
            Some(last_label) if self.may_use(stores, &last_label.name) => last_label.name.clone(),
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
            // This file counts even if the database has a save of the same name.
            overrides_database: true,
            autosave,
            former: None,
            world: self.world.clone().map(Box::new),
        })
    }

    /// Whether `name` is free, or still holds the autosave that this wrote. A locked database counts as not
    /// having the name.
    fn may_use(&self, stores: &Stores, name: &str) -> bool {
        match stores.file_store.open(name) {
            Ok(Some(file)) => file.label.is_some() && file.label == self.last_label,
            _ => !matches!(stores.database.contains(name), Ok(true)),
        }
    }
}

/// Opens the file that each run holds a shared lock on. While it is locked, a run's autosave may still be in
/// use, and must not be pruned.
fn open_run_lock(stores: &Stores) -> io::Result<File> {
    File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(stores.data_dir.join("runs.lock"))
}

/// Deletes the autosaves that are past the limits. Errors are ignored: they must not fail the autosave, and
/// the next one tries again.
fn prune(stores: &Stores) {
    let mut autosaves = autosave_policy::list(&stores.file_store).unwrap_or_default();
    // The autosaves of tabs are neither pruned nor counted, whether their window is open or is to come back.
    let in_tabs = session_folder::worlds_in_tabs(&stores.data_dir);
    autosaves.retain(|save| save.world().is_none_or(|world| !in_tabs.contains(&world.id)));
    // The autosaves that runs have left are counted separately, and pruned only while no run is in progress.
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
