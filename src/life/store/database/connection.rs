//! Opening the database, checking it, and beginning and committing transactions.
//!
//! The *journal* is SQLite's rollback journal. When the disk is full it may be *relocated* to another disk, with a
//! link to it beside the database.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use crate::life::store::error::StoreError;
use crate::shared::platform::RelocatedJournal;
use crate::shared::text::{in_file, msg};

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Life");
const VERSION: i32 = 1;
/// A save's snapshot is cut into pieces. `start` is a piece's offset in bytes, and `saved_at` is in microseconds
/// since 1970.
const SCHEMA: &str = "
    CREATE TABLE saves (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, saved_at INTEGER NOT NULL, length INTEGER NOT NULL
    );
    CREATE TABLE pieces (
        save INTEGER NOT NULL REFERENCES saves ON DELETE CASCADE,
        start INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (save, start)
    );";
const LOCK_TIMEOUT: Duration = Duration::from_secs(4);
/// In a larger database only the table `saves` is checked before a write, since a full check would take
/// seconds.
const MAX_BYTES_CHECKED: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct Database {
    path: PathBuf,
    /// How long to wait for another program's lock.
    pub lock_timeout: Duration,
}

/// While this exists, no program can change the database. It holds `None` if there is no database yet.
pub struct ReadTransaction(pub(super) Option<Connection>);

impl Database {
    pub fn new(data_dir: &Path) -> Self {
        // SQLite would take a relative path that starts with "file:" for a URI.
        let path = data_dir.join("saves.sqlite");
        Self { path: std::path::absolute(&path).unwrap_or(path), lock_timeout: LOCK_TIMEOUT }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Runs `work`, and adds the database's path to any error.
    pub(super) fn with_path_in_error<T>(
        &self,
        work: impl FnOnce() -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        work().map_err(|error| StoreError {
            message: in_file(&self.path.display().to_string(), error.message),
            ..error
        })
    }

    fn connect(&self, extra: OpenFlags) -> Result<Connection, StoreError> {
        let relocated_journal = RelocatedJournal::prepare_to_open(&self.journal_path());
        // Even a reader needs write access, to roll back a transaction that a killed program left.
        let connection = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE | extra)?;
        if let Some(journal) = relocated_journal {
            // This fails while the journal is in use. Its owner will then remove it.
            self.remove_relocated_journal(&journal, &connection).ok();
        }
        connection.busy_timeout(self.lock_timeout)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        Ok(connection)
    }

    pub fn begin_reading(&self) -> Result<ReadTransaction, StoreError> {
        if !self.path.is_file() {
            return Ok(ReadTransaction(None));
        }
        self.with_path_in_error(|| {
            let connection = self.connect(OpenFlags::empty())?;
            connection.execute_batch("BEGIN")?;
            Ok(ReadTransaction(has_tables(&connection, APPLICATION_ID, VERSION)?.then_some(connection)))
        })
    }

    /// Returns a connection that holds the write lock, after creating or checking the database. Dropping the
    /// connection without a `COMMIT` undoes every change.
    pub(super) fn begin_writing(&self) -> Result<Connection, StoreError> {
        if let Some(folder) = self.path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let connection = self.connect(OpenFlags::SQLITE_OPEN_CREATE)?;
        let length = self.path.metadata()?.len();
        if length == 0 {
            // This lets the file shrink after a delete. It must be set before the first page is written.
            connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
        }
        connection.execute_batch("BEGIN IMMEDIATE")?;
        RelocatedJournal::remove_stale(&self.journal_path());
        if has_tables(&connection, APPLICATION_ID, VERSION)? {
            let check = if length <= MAX_BYTES_CHECKED { "quick_check(1)" } else { "quick_check(saves)" };
            if connection.query_row(&format!("PRAGMA {check}"), [], |row| row.get::<_, String>(0))? != "ok" {
                return Err(StoreError::unusable(msg!("database-damaged")));
            }
        } else {
            connection.execute_batch(SCHEMA)?;
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            connection.pragma_update(None, "user_version", VERSION)?;
        }
        Ok(connection)
    }

    /// Fails unless a save could be written to the database now. It changes nothing on disk.
    pub fn probe(&self) -> Result<(), StoreError> {
        self.with_path_in_error(|| {
            if self.path.exists() {
                // This write is never committed. It only shows that writing is possible.
                self.begin_writing()?.execute_batch(&format!("PRAGMA user_version = {VERSION}"))?;
            } else if let Some(folder) = self.path.ancestors().find(|folder| folder.exists()) {
                tempfile::tempfile_in(folder)?;
            }
            Ok(())
        })
    }

    /// Removes a journal that a killed program left on another disk, and the link to it, which keeps other
    /// programs from opening the database. Taking the write lock first rolls the journal back.
    fn remove_relocated_journal(&self, journal: &Path, connection: &Connection) -> rusqlite::Result<()> {
        connection.busy_timeout(Duration::ZERO)?;
        connection.execute_batch("BEGIN IMMEDIATE")?;
        RelocatedJournal::remove_stale(&self.journal_path());
        RelocatedJournal::remove_abandoned(journal);
        connection.execute_batch("ROLLBACK")
    }

    pub(super) fn journal_path(&self) -> PathBuf {
        self.path.with_extension("sqlite-journal")
    }
}

pub fn commit(connection: &Connection) -> Result<(), StoreError> {
    #[cfg(test)]
    crate::life::store::tests::interleaving::may_be_killed();
    Ok(connection.execute_batch("COMMIT")?)
}

/// Returns false for a blank database. Fails for one that belongs to another program or has a newer version.
pub fn has_tables(connection: &Connection, own_id: i32, own_version: i32) -> Result<bool, StoreError> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| <(i32, i32, i64)>::try_from(row))? {
        (id, version, _) if id == own_id && version == own_version => Ok(true),
        (id, version, _) if id == own_id && version > own_version => {
            Err(StoreError::unusable(msg!("format-newer", version = version)))
        }
        // No application id, no version and no tables.
        (0, 0, 0) => Ok(false),
        _ => Err(StoreError::unusable(msg!("database-foreign"))),
    }
}
