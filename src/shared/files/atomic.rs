//! Replacing a file so that a kill or a full disk leaves either the old content or the new.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::shared::files::partial;
use crate::shared::platform;
use crate::shared::text::{Message, in_file};

/// Writes to a temporary file beside the target, which replaces the target on [`Self::commit`]. Dropping it
/// without a commit removes the temporary file.
pub struct AtomicFile {
    partial: BufWriter<NamedTempFile>,
    target: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // If the path is a symbolic link, the file that it points to is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let permissions = match fs::metadata(&target) {
            Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() || old.permissions().readonly() => {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            old => old.ok().map(|old| old.permissions()),
        };
        let folder = target.parent().unwrap_or(&target);
        partial::remove_abandoned(folder);
        let partial = partial::create_in(folder)?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to keep.
            partial.as_file().set_permissions(permissions).ok();
        }
        Ok(Self { partial: BufWriter::with_capacity(1 << 16, partial), target })
    }

    /// Creates a scratch folder beside the target. The system's temporary folder may be small, or kept in memory.
    pub fn scratch_folder(&self) -> io::Result<partial::ScratchFolder> {
        partial::ScratchFolder::create_in(self.target.parent().unwrap_or(&self.target))
    }

    /// Flushes the buffer and returns the temporary file, so that it can be read or truncated.
    pub fn flushed(&mut self) -> io::Result<&File> {
        self.partial.flush()?;
        Ok(self.partial.get_ref().as_file())
    }

    /// Forces the content to disk, which is the slow part of [`Self::commit`], so that the commit itself is
    /// quick.
    pub fn sync(&mut self) -> io::Result<()> {
        self.flushed()?.sync_all()
    }

    pub fn commit(self) -> io::Result<()> {
        let partial = self.partial.into_inner().map_err(io::IntoInnerError::into_error)?;
        partial.as_file().sync_all()?;
        // Unlike `NamedTempFile::persist`, `rename` can replace a file that a reader has open on Windows. The
        // file stays locked until it has been renamed.
        let (locked, mut path) = partial.into_parts();
        platform::when_file_is_free(|| fs::rename(&path, &self.target))?;
        path.disable_cleanup(true);
        drop(locked);
        sync_folder(self.target.parent().unwrap_or(&self.target));
        Ok(())
    }
}

/// Makes renames and deletions in `folder` survive a power cut, on systems where a folder can be opened.
pub fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.partial.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.partial.flush()
    }
}

/// Replaces the file at `path` with what `fill` writes. Errors name the file.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Message> {
    AtomicFile::create(path)
        .and_then(|mut file| fill(&mut file).and_then(|()| file.commit()))
        .map_err(|error| in_file(&path.display().to_string(), error.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.rle");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let reader = File::open(&path).unwrap();
        // Some Windows file systems cannot replace an open file, so the reader closes it soon and the writer
        // retries.
        let reading = std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(50));
            io::read_to_string(reader).unwrap()
        });
        write_atomically(&path, |out| out.write_all(b"new")).unwrap();
        assert_eq!([reading.join().unwrap(), fs::read_to_string(&path).unwrap()], ["old", "new"]);
    }

    #[test]
    fn a_full_disk_leaves_the_old_content_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.rle");
        write_atomically(&path, |out| out.write_all(b"old")).unwrap();
        let error = write_atomically(&path, |out| {
            out.write_all(&[0; 200_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(error.unwrap_err().to_string().ends_with("world.rle: There is no room left on the disk."));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
