//! The file store, which keeps each save as a snapshot file in `worlds/`. The other store is the database.
//!
//! A file's *label* ([`SaveLabel`]) is the part of its header with the save's name and date. The name of the file
//! is derived from the save's name, but cannot be turned back into it. A renamed save also keeps its *former*
//! label.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use super::listing::{Save, SaveListing, Store};
use super::snapshot::{self, SaveLabel, SnapshotPreview};
use crate::shared::files::{AtomicFile, sync_folder};
use crate::shared::platform::when_file_is_free;
use crate::shared::text::{Message, in_file, msg};

/// Holds the path of the folder.
#[derive(Clone, Debug)]
pub struct FileStore(PathBuf);

pub struct SaveFile {
    /// `None` if the file's header cannot be read, or has no label for this path.
    pub label: Option<SaveLabel>,
    pub snapshot: File,
}

impl FileStore {
    pub fn new(data_dir: &Path) -> Self {
        Self(data_dir.join("worlds"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Returns the path for a save. The file's name has the start of the save's name in safe characters, for people,
    /// and a hash of it, which keeps names apart even where the file system ignores case.
    fn path_for(&self, name: &str) -> PathBuf {
        let safe = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
        let letters: String = name.chars().take(32).map(safe).collect();
        let hash = xxhash_rust::xxh3::xxh3_64(name.as_bytes());
        self.0.join(format!("{letters}-{hash:016x}.{}", snapshot::EXTENSION))
    }

    fn error_with_path(&self, error: io::Error) -> Message {
        in_file(&self.0.display().to_string(), error.into())
    }

    /// Turns an error that only means "no such file" into `None`.
    fn if_present<T>(&self, result: io::Result<T>) -> Result<Option<T>, Message> {
        match result {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            other => other.map(Some).map_err(|error| self.error_with_path(error)),
        }
    }

    /// Writes a save to a temporary file. It takes effect only on [`Self::commit`].
    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<AtomicFile, Message> {
        let write = || {
            fs::create_dir_all(&self.0)?;
            let mut file = AtomicFile::create(&self.path_for(name))?;
            fill(&mut file)?;
            file.sync()?;
            Ok(file)
        };
        write().map_err(|error| self.error_with_path(error))
    }

    pub fn commit(&self, file: AtomicFile) -> Result<(), Message> {
        self.change_folder(|| file.commit()).map_err(|error| self.error_with_path(error))
    }

    /// Makes one atomic change to the folder, and syncs the folder.
    fn change_folder(&self, step: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        #[cfg(test)]
        super::tests::interleaving::may_be_killed();
        step().inspect(|()| sync_folder(&self.0))
    }

    pub fn open(&self, name: &str) -> Result<Option<SaveFile>, Message> {
        let path = self.path_for(name);
        let Some(mut file) = self.if_present(File::open(&path))? else { return Ok(None) };
        let label = self.read_label(&mut file, &path).ok().flatten();
        file.rewind().map_err(|error| self.error_with_path(error))?;
        Ok(Some(SaveFile { label, snapshot: file }))
    }

    /// Returns the label, current or former, whose name belongs to `path`. There is none in a snapshot that
    /// was only copied into the folder.
    fn read_label(&self, file: &mut File, path: &Path) -> Result<Option<SaveLabel>, Message> {
        let Some(mut label) = snapshot::read_label(file)? else { return Ok(None) };
        let former = label.former.take().map(|former| *former);
        Ok([Some(label), former].into_iter().flatten().find(|label| self.path_for(&label.name) == path))
    }

    /// Succeeds only if no file of this name is left.
    pub fn delete(&self, name: &str) -> Result<(), Message> {
        let remove = || fs::remove_file(self.path_for(name));
        let outcome = self.change_folder(|| when_file_is_free(remove));
        self.if_present(outcome).map(drop)
    }

    /// Renames in two atomic steps: the file is rewritten with both labels, and then moved. Its path decides
    /// which label counts, so the save has exactly one name at any moment.
    pub fn rename(&self, old: &str, new: &str) -> Result<(), Message> {
        let SaveFile { label, snapshot: mut file } =
            self.open(old)?.ok_or_else(|| msg!("save-missing", name = old))?;
        let former = label.unwrap_or_else(|| SaveLabel { name: old.to_owned(), ..SaveLabel::default() });
        let label = SaveLabel {
            name: new.to_owned(),
            saved_at: former.saved_at,
            // If the database ever has a save of the new name too, this file is the one that counts, whatever the
            // dates.
            overrides_database: true,
            autosave: None,
            former: Some(Box::new(former)),
            world: None,
        };
        let relabelled = self.write(old, move |out| snapshot::relabel(&mut file, &label, out))?;
        self.commit(relabelled)?;
        self.change_folder(|| when_file_is_free(|| fs::rename(self.path_for(old), self.path_for(new))))
            .map_err(|error| self.error_with_path(error))
    }

    /// Lists the saves whose names start with `prefix`, which must be ASCII letters.
    pub fn list(&self, prefix: &str) -> Result<SaveListing, Message> {
        let mut listing = SaveListing::default();
        let Some(entries) = self.if_present(fs::read_dir(&self.0))? else { return Ok(listing) };
        for entry in entries.filter_map(Result::ok) {
            let path = entry.path();
            let is_snapshot = path.extension() == Some(snapshot::EXTENSION.as_ref());
            if is_snapshot && entry.file_name().to_string_lossy().starts_with(prefix) {
                match self.describe(&path) {
                    Ok(save) => listing.saves.extend(save),
                    Err(cause) => listing.notices.push(in_file(&path.display().to_string(), cause)),
                }
            }
        }
        Ok(listing)
    }

    /// Returns the listing's entry for a file, or `None` if the file is gone or is not a save.
    fn describe(&self, path: &Path) -> Result<Option<Save>, Message> {
        let Some(mut file) = self.if_present(File::open(path))? else { return Ok(None) };
        let label = self.read_label(&mut file, path)?;
        let bytes = file.metadata()?.len();
        Ok(label.map(|label| Save::new(label, Store::Files, bytes, SnapshotPreview::read(&mut file))))
    }
}
