//! A journal of SQLite that is on another disk than its database, for when that one is full.
//!
//! A symbolic link, which takes no room, has the journal's usual name. So whoever opens the database after a
//! kill finds the journal. SQLite commits by removing that name.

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

/// The first outlasts a restart.
pub fn folders_for_journals() -> Vec<PathBuf> {
    vec!["/var/tmp".into(), std::env::temp_dir()]
}

/// It serves one transaction.
pub struct DistantJournal {
    link: PathBuf,
    folder: TempDir,
}

impl DistantJournal {
    /// Call while holding the database's write lock, before the first change. `link` is the journal's name.
    pub fn create(link: &Path, parent: &Path) -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        let folder =
            tempfile::Builder::new().prefix(FOLDER_PREFIX).permissions(private).tempdir_in(parent)?;
        let target = folder.path().join(FILE_NAME);
        File::create_new(&target)?;
        // The names must last through a power cut. SQLite sees to the link's and to the content.
        File::open(folder.path())?.sync_all()?;
        File::open(parent)?.sync_all()?;
        std::os::unix::fs::symlink(&target, link)?;
        Ok(Self { link: link.to_owned(), folder })
    }

    /// Call before opening a database. It lets SQLite follow the link, unless another user has put a folder
    /// in the place of the journal's. Returns the journal that the link leads to, if there is a link.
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
            // What stays is only clutter.
            fs::remove_file(folder.join(FILE_NAME)).and_then(|()| fs::remove_dir(folder)).ok();
        }
    }

    /// Call while holding the write lock. By then SQLite has played back any journal that had content.
    pub fn remove_stale(link: &Path) {
        if link.is_symlink() {
            // If it stays, the transaction fails and says so.
            fs::remove_file(link).ok();
        }
    }
}

impl Drop for DistantJournal {
    fn drop(&mut self) {
        // If even the rollback has failed, the next program to open the database needs the journal.
        let is_linked = fs::read_link(&self.link).is_ok_and(|target| target.starts_with(self.folder.path()));
        self.folder.disable_cleanup(is_linked && self.link.metadata().is_ok_and(|journal| journal.len() > 0));
    }
}

/// SQLite opens no file through a link. This lifts that for the journal of Lifefield's database alone.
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
