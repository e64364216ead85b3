//! Keeps SQLite's rollback journal on another disk, for use when the database's own disk is full.
//!
//! A symbolic link, which needs no disk space, takes the journal's usual name. So any program that opens the
//! database after a crash finds the journal. SQLite commits by removing the link.

use std::ffi::{CStr, c_char, c_int};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Once;

use rusqlite::ffi;
use tempfile::TempDir;

const FOLDER_PREFIX: &str = "lifefield-journal-";
const FILE_NAME: &str = "journal";

/// Lists the folders in which to try to put a journal. `/var/tmp` comes first, because it survives a reboot.
pub fn folders_for_journals() -> Vec<PathBuf> {
    vec!["/var/tmp".into(), std::env::temp_dir()]
}

/// A journal on another disk, for the length of one transaction.
pub struct RelocatedJournal {
    link: PathBuf,
    folder: TempDir,
}

impl RelocatedJournal {
    /// Creates an empty journal under `parent`, with a link to it at `link`, the journal's usual path. Call this
    /// while holding the database's write lock, before the first change.
    pub fn create(link: &Path, parent: &Path) -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        let folder =
            tempfile::Builder::new().prefix(FOLDER_PREFIX).permissions(private).tempdir_in(parent)?;
        let target = folder.path().join(FILE_NAME);
        File::create_new(&target)?;
        // The folder entries must survive a power cut. SQLite itself syncs the link and the journal's content.
        File::open(folder.path())?.sync_all()?;
        File::open(parent)?.sync_all()?;
        std::os::unix::fs::symlink(&target, link)?;
        Ok(Self { link: link.to_owned(), folder })
    }

    /// Call this before opening a database. It lets SQLite follow the link, and returns the link's target, if any.
    /// If the target's folder belongs to another user, who could have planted a journal, the link is removed
    /// instead.
    pub fn prepare_to_open(link: &Path) -> Option<PathBuf> {
        follow_links_to_journals();
        let target = fs::read_link(link).ok()?;
        let owner = |path: &Path| Some(path.symlink_metadata().ok()?.uid());
        let folder_owner = target.parent().and_then(owner);
        if folder_owner.is_some() && folder_owner != owner(link) {
            fs::remove_file(link).ok();
            return None;
        }
        Some(target)
    }

    /// Removes the journal of a killed program from the other disk. Call while holding the write lock.
    pub fn remove_abandoned(journal: &Path) {
        let is_ours = |folder: &&Path| {
            folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(FOLDER_PREFIX))
        };
        if let Some(folder) = journal.parent().filter(is_ours) {
            // A failure leaves only a harmless file behind.
            fs::remove_file(folder.join(FILE_NAME)).and_then(|()| fs::remove_dir(folder)).ok();
        }
    }

    /// Removes a leftover link. Call this while holding the write lock: by then SQLite has rolled back any journal
    /// that had content.
    pub fn remove_stale(link: &Path) {
        if link.is_symlink() {
            // If the link cannot be removed, the transaction fails with an error of its own.
            fs::remove_file(link).ok();
        }
    }
}

impl Drop for RelocatedJournal {
    fn drop(&mut self) {
        // If even the rollback has failed, the next program to open the database needs the journal.
        let is_linked = fs::read_link(&self.link).is_ok_and(|target| target.starts_with(self.folder.path()));
        self.folder.disable_cleanup(is_linked && self.link.metadata().is_ok_and(|journal| journal.len() > 0));
    }
}

/// SQLite refuses to open files through symbolic links. This lifts that rule for the journal of `saves.sqlite`
/// only.
fn follow_links_to_journals() {
    type Open = unsafe extern "C" fn(*const c_char, c_int, c_int) -> c_int;
    unsafe extern "C" fn open(path: *const c_char, flags: c_int, mode: c_int) -> c_int {
        // SAFETY: SQLite passes a terminated path, as `open` itself needs.
        unsafe {
            let is_journal = CStr::from_ptr(path).to_bytes().ends_with(b"/saves.sqlite-journal");
            libc::open(path, if is_journal { flags & !libc::O_NOFOLLOW } else { flags }, mode)
        }
    }

    static INSTALLED: Once = Once::new();
    // SAFETY: no connection is open yet, the default file system of SQLite lives for ever, and it calls its
    // "open" with the signature `Open`.
    INSTALLED.call_once(|| unsafe {
        let system = ffi::sqlite3_vfs_find(std::ptr::null());
        if let Some(replace) = system.as_ref().and_then(|system| system.xSetSystemCall) {
            replace(
                system,
                c"open".as_ptr(),
                Some(std::mem::transmute::<Open, unsafe extern "C" fn()>(open)),
            );
        }
    });
}
