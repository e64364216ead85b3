//! The SQLite store: each save is a snapshot cut into pieces, written in one transaction.
//!
//! The rollback journal is used rather than WAL, which cannot be read in a read-only folder and
//! would write a huge save twice. Nothing is written before the file is known to be ours and sound.

mod disk_space;
mod pieces;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, OptionalExtension, params};

pub use pieces::PieceReader;

use super::error::{ErrorCause, StoreError};
use super::listing::{Save, Store};
use super::snapshot::{SaveLabel, SnapshotPreview};
use crate::shared::platform::DistantJournal;
use crate::shared::text::in_file;
use crate::shared::text::msg;
use pieces::{PIECE_BYTES, PieceWriter};

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Life");
const VERSION: i32 = 1;
const SCHEMA: &str = "
    CREATE TABLE saves (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, saved_at INTEGER NOT NULL, length INTEGER NOT NULL
    );
    CREATE TABLE pieces (
        save INTEGER NOT NULL REFERENCES saves ON DELETE CASCADE,
        start INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (save, start)
    );";
/// The pieces of a deleted save may still be there.
const UNUSED_ID: &str =
    "SELECT 1 + max(coalesce((SELECT max(id) FROM saves), 0), coalesce((SELECT max(save) FROM pieces), 0))";
const LOCK_TIMEOUT: Duration = Duration::from_secs(4);
/// In a larger database only the table of saves is checked before writing: the whole takes seconds.
const MAX_BYTES_CHECKED: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct Database {
    path: PathBuf,
    /// How long to wait for another program's lock.
    pub lock_timeout: Duration,
}

/// While this lives, no program can change the database.
pub struct ReadTransaction(Option<Connection>);

/// A save that is written in full. Dropped without [`Database::commit`], it leaves no trace.
pub struct UncommittedSave(Connection);

pub struct SaveRow {
    /// Microseconds since 1970.
    pub saved_at: i64,
    pub bytes: u64,
    /// It stays as it is now for as long as the reader lives.
    pub snapshot: PieceReader,
}

impl Database {
    pub fn new(data_dir: &Path) -> Self {
        // SQLite would take a relative path that starts with "file:" for a URI.
        let path = data_dir.join("saves.sqlite");
        Self { path: std::path::absolute(&path).unwrap_or(path), lock_timeout: LOCK_TIMEOUT }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Runs `work`, and names the file in its error.
    fn with_path_in_error<T>(&self, work: impl FnOnce() -> Result<T, StoreError>) -> Result<T, StoreError> {
        work().map_err(|error| StoreError {
            message: in_file(&self.path.display().to_string(), error.message),
            ..error
        })
    }

    fn connect(&self, extra: OpenFlags) -> Result<Connection, StoreError> {
        let distant_journal = DistantJournal::prepare_to_open(&self.journal_path());
        // Even a reader may have to write, to roll back what a killed program left.
        let connection = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE | extra)?;
        if let Some(journal) = distant_journal {
            // This fails while the journal is in use, and its owner then removes it.
            self.remove_distant_journal(&journal, &connection).ok();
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
            Ok(ReadTransaction(has_tables(&connection)?.then_some(connection)))
        })
    }

    /// A connection that holds the write lock. Dropping it without a `COMMIT` undoes everything.
    fn begin_writing(&self) -> Result<Connection, StoreError> {
        self.path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let connection = self.connect(OpenFlags::SQLITE_OPEN_CREATE)?;
        let length = self.path.metadata()?.len();
        if length == 0 {
            // The file can then shrink after a delete. This must precede the first page.
            connection.pragma_update(None, "auto_vacuum", "INCREMENTAL")?;
        }
        connection.execute_batch("BEGIN IMMEDIATE")?;
        DistantJournal::remove_stale(&self.journal_path());
        if has_tables(&connection)? {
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

    /// Fails unless a save could go here now. It leaves nothing behind.
    pub fn probe(&self) -> Result<(), StoreError> {
        self.with_path_in_error(|| {
            if self.path.exists() {
                self.begin_writing()?.execute_batch(&format!("PRAGMA user_version = {VERSION}"))?;
            } else if let Some(folder) = self.path.ancestors().find(|folder| folder.exists()) {
                tempfile::tempfile_in(folder)?;
            }
            Ok(())
        })
    }

    pub fn write(
        &self,
        label: &SaveLabel,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<UncommittedSave, StoreError> {
        self.with_path_in_error(|| {
            let connection = self.begin_writing()?;
            // The reserve comes first, since this save may be what fills the disk. It is no reason to fail.
            self.ensure_reserve().ok();
            disk_space::vacuum_on_request(&connection)?;
            connection.execute("DELETE FROM saves WHERE name = ?", [&label.name])?;
            let save = connection.query_row(UNUSED_ID, [], |row| row.get(0))?;
            connection.execute(
                "INSERT INTO saves VALUES (?, ?, ?, 0)",
                params![save, label.name, label.saved_at],
            )?;
            let mut out = BufWriter::with_capacity(
                PIECE_BYTES,
                PieceWriter { connection: &connection, save, length: 0 },
            );
            let written = fill(&mut out).and_then(|()| out.flush());
            // After a failure the transaction may be gone, so the buffer must not be written on drop.
            let length = out.into_parts().0.length;
            written?;
            connection.execute("UPDATE saves SET length = ? WHERE id = ?", [length, save])?;
            Ok(UncommittedSave(connection))
        })
    }

    pub fn commit(&self, UncommittedSave(connection): UncommittedSave) -> Result<(), StoreError> {
        self.with_path_in_error(|| commit(&connection))
    }

    pub fn open(&self, reading: ReadTransaction, name: &str) -> Result<Option<SaveRow>, StoreError> {
        let ReadTransaction(Some(connection)) = reading else { return Ok(None) };
        self.with_path_in_error(|| {
            let query = "SELECT id, length, saved_at FROM saves WHERE name = ?";
            let found = connection.query_row(query, [name], |row| row.try_into()).optional()?;
            Ok(found.map(|(save, length, saved_at): (i64, i64, i64)| SaveRow {
                saved_at,
                bytes: length as u64,
                snapshot: PieceReader::new(connection, save, length),
            }))
        })
    }

    /// A database that cannot be used holds nothing that could ever be loaded.
    pub fn contains(&self, name: &str) -> Result<bool, StoreError> {
        match self.begin_reading().and_then(|reading| self.open(reading, name)) {
            Err(error) if error.cause == ErrorCause::Unusable => Ok(false),
            found => Ok(found?.is_some()),
        }
    }

    /// Succeeds only if no row of this name is left. [`Self::reclaim_space`] then shrinks the file.
    pub fn delete(&self, name: &str) -> Result<(), StoreError> {
        if !self.contains(name)? {
            return Ok(());
        }
        self.change_few_pages(&|connection| connection.execute("DELETE FROM saves WHERE name = ?", [name]))
    }

    pub fn rename(&self, old: &str, new: &str) -> Result<(), StoreError> {
        self.change_few_pages(&|connection| {
            connection.execute("UPDATE saves SET name = ? WHERE name = ?", [new, old])
        })
    }

    pub fn list(&self, reading: ReadTransaction) -> Result<Vec<Save>, StoreError> {
        let ReadTransaction(Some(mut connection)) = reading else { return Ok(Vec::new()) };
        self.with_path_in_error(|| {
            let rows: Vec<(i64, i64, String, i64)> = connection
                .prepare("SELECT id, length, name, saved_at FROM saves")?
                .query_map([], |row| row.try_into())?
                .collect::<Result<_, _>>()?;
            let mut saves = Vec::new();
            for (save, length, name, saved_at) in rows {
                let mut reader = PieceReader::new(connection, save, length);
                let label = SaveLabel { name, saved_at, ..SaveLabel::default() };
                saves.push(Save::new(
                    label,
                    Store::Sqlite,
                    length as u64,
                    SnapshotPreview::read(&mut reader),
                ));
                connection = reader.into_connection();
            }
            Ok(saves)
        })
    }
}

fn commit(connection: &Connection) -> Result<(), StoreError> {
    #[cfg(test)]
    super::tests::interleaving::may_be_killed();
    Ok(connection.execute_batch("COMMIT")?)
}

/// False for a blank database; an error for any that this version must leave alone.
fn has_tables(connection: &Connection) -> Result<bool, StoreError> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| <(i32, i32, i64)>::try_from(row))? {
        (APPLICATION_ID, VERSION, _) => Ok(true),
        (APPLICATION_ID, version, _) if version > VERSION => {
            Err(StoreError::unusable(msg!("format-newer", version = version)))
        }
        (0, 0, 0) => Ok(false),
        _ => Err(StoreError::unusable(msg!("database-foreign"))),
    }
}
