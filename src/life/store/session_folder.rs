//! The folder `sessions`, which has a [`Session`] for each window that is open or whose tabs are to come back.
//!
//! A window holds a lock on `NAME.lock` for as long as `NAME.json` is its own. The system releases the lock however
//! the program ends, so a session whose lock can be taken is *waiting* for another window.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::session::{Session, SessionError};
use super::snapshot::WorldId;
use crate::shared::files::write_atomically;
use crate::shared::text::{Message, in_file, msg};

/// A longer file is no session.
const MAX_BYTES: u64 = 16 << 20;

/// A session's file, which no other window can take while this value lives.
pub struct SessionFile {
    path: PathBuf,
    _lock: File,
}

impl SessionFile {
    /// Chooses a name for a new session.
    pub fn create(data_dir: &Path) -> Result<Self, Message> {
        let folder = data_dir.join("sessions");
        let name = format!("{}-{}.json", jiff::Timestamp::now().as_nanosecond(), std::process::id());
        let created = fs::create_dir_all(&folder).and_then(|()| Self::lock(folder.join(name)));
        created.map_err(|error| in_file(&folder.display().to_string(), error.into()))
    }

    fn lock(path: PathBuf) -> io::Result<Self> {
        let lock =
            File::options().write(true).create(true).truncate(false).open(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // On a file system without locks, it is better that tabs come back twice than never.
            _ => Ok(Self { path, _lock: lock }),
        }
    }

    pub fn write(&self, session: &Session) -> Result<(), Message> {
        write_atomically(&self.path, |out| out.write_all(&session.to_json()?))
    }

    /// Errors are ignored. At worst the session's tabs come back once more.
    pub fn delete(self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}

/// Takes the sessions that are waiting, the oldest first. Also returns a warning for each damaged one, which is put
/// aside. Dropping a [`SessionFile`] leaves its session waiting.
pub fn take_waiting(data_dir: &Path) -> (Vec<(SessionFile, Session)>, Vec<Message>) {
    let mut paths = session_paths(data_dir);
    paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok());
    let mut waiting = Vec::new();
    let mut warnings = Vec::new();
    for file in paths.into_iter().filter_map(|path| SessionFile::lock(path).ok()) {
        match read(&file.path) {
            Ok(Ok(session)) => waiting.push((file, session)),
            Ok(Err(SessionError::Damaged)) => {
                warnings.push(msg!("tabs-session-damaged", file = file.path.as_path()));
                fs::rename(&file.path, file.path.with_extension("damaged")).ok();
                file.delete();
            }
            // Another window has just taken its tabs over.
            Err(error) if error.kind() == io::ErrorKind::NotFound => file.delete(),
            Ok(Err(SessionError::Newer)) | Err(_) => {}
        }
    }
    (waiting, warnings)
}

/// Returns the worlds of all sessions, open or waiting.
pub fn worlds_in_tabs(data_dir: &Path) -> HashSet<WorldId> {
    let sessions = session_paths(data_dir).into_iter().filter_map(|path| read(&path).ok()?.ok());
    sessions.flat_map(|session| session.tabs).map(|tab| tab.world).collect()
}

fn session_paths(data_dir: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(data_dir.join("sessions")).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.extension() == Some("json".as_ref())).collect()
}

fn read(path: &Path) -> io::Result<Result<Session, SessionError>> {
    let mut json = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut json)?;
    Ok(Session::parse(&json))
}
