//! The file store: each save is a snapshot file in `worlds/`, which carries its own name and date.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::atomic::PARTIAL_SUFFIX;
use super::snapshot::{self, Preview};
use super::{Listing, Save, Store, write_atomically};
use crate::pattern::in_file;
use crate::text::Message;

/// A partial file that has not grown for this long was left by a killed program.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(data_dir: &Path) -> Self {
        Self(data_dir.join("worlds"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A few safe letters of the name for people, and its hash to tell it from all others, also
    /// where the file system ignores case.
    fn file_for(&self, name: &str) -> PathBuf {
        let safe = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
        let letters: String = name.chars().take(32).map(safe).collect();
        let hash = xxhash_rust::xxh3::xxh3_64(name.as_bytes());
        self.0.join(format!("{letters}-{hash:016x}.{}", snapshot::EXTENSION))
    }

    fn failure(&self, error: io::Error) -> Message {
        in_file(&self.0.display().to_string(), error.into())
    }

    /// An error that only says that there is no such save becomes `None`.
    fn if_present<T>(&self, result: io::Result<T>) -> Result<Option<T>, Message> {
        match result {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            other => other.map(Some).map_err(|error| self.failure(error)),
        }
    }

    fn files(&self) -> Result<impl Iterator<Item = PathBuf>, Message> {
        Ok(self.if_present(fs::read_dir(&self.0))?.into_iter().flatten().flatten().map(|entry| entry.path()))
    }

    pub fn save(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Message> {
        fs::create_dir_all(&self.0).map_err(|error| self.failure(error))?;
        for path in self.files()?.filter(|path| path.to_string_lossy().ends_with(PARTIAL_SUFFIX)) {
            let age =
                path.metadata().and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
            if age > Some(ABANDONED_AFTER) {
                fs::remove_file(path).ok();
            }
        }
        write_atomically(&self.file_for(name), fill)
    }

    pub fn open(&self, name: &str) -> Result<Option<File>, Message> {
        self.if_present(File::open(self.file_for(name)))
    }

    /// Whether there was such a save.
    pub fn delete(&self, name: &str) -> Result<bool, Message> {
        Ok(self.if_present(fs::remove_file(self.file_for(name)))?.is_some())
    }

    /// Whether there was such a save.
    pub fn rename(&self, old: &str, new: &str) -> Result<bool, Message> {
        let Some(mut file) = self.open(old)? else { return Ok(false) };
        self.save(new, move |out| snapshot::relabel(&mut file, new, out))?;
        self.delete(old)
    }

    pub fn list(&self, listing: &mut Listing) -> Result<(), Message> {
        for path in self.files()?.filter(|path| path.extension() == Some(snapshot::EXTENSION.as_ref())) {
            match self.describe(&path) {
                Ok(save) => listing.saves.extend(save),
                Err(cause) => listing.notices.push(in_file(&path.display().to_string(), cause)),
            }
        }
        Ok(())
    }

    /// `None` for a snapshot that is no save, but was only put here.
    fn describe(&self, path: &Path) -> Result<Option<Save>, Message> {
        let Some(mut file) = self.if_present(File::open(path))? else { return Ok(None) };
        let label = snapshot::read_start(&mut file)?.1.filter(|label| self.file_for(&label.name) == path);
        let bytes = file.metadata()?.len();
        Ok(label.map(|label| Save::new(label, Store::Files, bytes, Preview::read(&mut file))))
    }
}
