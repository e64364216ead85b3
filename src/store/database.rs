//! The SQLite store: each save is a snapshot cut into pieces, written in one transaction.
//!
//! The rollback journal is used rather than WAL, which cannot be read in a read-only folder and
//! would write a huge save twice. Nothing is written before the file is known to be ours and sound.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, params};

use super::snapshot::{Label, Preview};
use super::{Listing, Save, Store};
use crate::pattern::in_file;
use crate::text::{Message, msg};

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
const PIECE_BYTES: usize = 1 << 18;
/// How long to wait for another program's lock.
const PATIENCE: Duration = Duration::from_secs(if cfg!(test) { 1 } else { 4 });
/// In a larger database only the table of saves is checked before writing: the whole takes seconds.
const MAX_BYTES_CHECKED: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct Database(PathBuf);

impl From<rusqlite::Error> for Message {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => msg!("database-locked"),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => msg!("database-damaged"),
            Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
                msg!("io-denied")
            }
            Some(ErrorCode::DiskFull) => msg!("io-full"),
            _ => msg!("io-other", cause = error.to_string()),
        }
    }
}

impl Database {
    pub fn new(data_dir: &Path) -> Self {
        // SQLite would take a relative path that starts with "file:" for a URI.
        let path = data_dir.join("saves.sqlite");
        Self(std::path::absolute(&path).unwrap_or(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Runs `work`, and names the file in its error.
    fn named<T>(&self, work: impl FnOnce() -> Result<T, Message>) -> Result<T, Message> {
        work().map_err(|cause| in_file(&self.0.display().to_string(), cause))
    }

    fn connect(&self, extra: OpenFlags) -> Result<Connection, Message> {
        // Even a reader may have to write, to roll back what a killed program left.
        let connection = Connection::open_with_flags(&self.0, OpenFlags::SQLITE_OPEN_READ_WRITE | extra)?;
        connection.busy_timeout(PATIENCE)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        Ok(connection)
    }

    /// A connection inside a transaction, or `None` if nothing was ever saved here.
    fn begin_reading(&self) -> Result<Option<Connection>, Message> {
        if !self.0.exists() {
            return Ok(None);
        }
        let connection = self.connect(OpenFlags::empty())?;
        connection.execute_batch("BEGIN")?;
        Ok(has_tables(&connection)?.then_some(connection))
    }

    /// A connection that holds the write lock. Dropping it without a `COMMIT` undoes everything.
    fn begin_writing(&self) -> Result<Connection, Message> {
        self.0.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let connection = self.connect(OpenFlags::SQLITE_OPEN_CREATE)?;
        let length = self.0.metadata()?.len();
        if length == 0 {
            // Deleting a huge save then gives the space back. This must precede the first page.
            connection.pragma_update(None, "auto_vacuum", "FULL")?;
        }
        connection.execute_batch("BEGIN IMMEDIATE")?;
        if has_tables(&connection)? {
            let check = if length <= MAX_BYTES_CHECKED { "quick_check(1)" } else { "quick_check(saves)" };
            if connection.query_row(&format!("PRAGMA {check}"), [], |row| row.get::<_, String>(0))? != "ok" {
                return Err(msg!("database-damaged"));
            }
        } else {
            connection.execute_batch(SCHEMA)?;
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            connection.pragma_update(None, "user_version", VERSION)?;
        }
        Ok(connection)
    }

    /// Fails unless a save could go here now. It leaves nothing behind.
    pub fn probe(&self) -> Result<(), Message> {
        self.named(|| {
            if self.0.exists() {
                self.begin_writing()?.execute_batch(&format!("PRAGMA user_version = {VERSION}"))?;
            } else if let Some(folder) = self.0.ancestors().find(|folder| folder.exists()) {
                tempfile::tempfile_in(folder)?;
            }
            Ok(())
        })
    }

    pub fn save(
        &self,
        label: &Label,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Message> {
        self.named(|| {
            let connection = self.begin_writing()?;
            connection.execute("DELETE FROM saves WHERE name = ?", [&label.name])?;
            connection
                .execute("INSERT INTO saves VALUES (NULL, ?, ?, 0)", params![label.name, label.saved_at])?;
            let save = connection.last_insert_rowid();
            let mut out = BufWriter::with_capacity(
                PIECE_BYTES,
                PieceWriter { connection: &connection, save, length: 0 },
            );
            let written = fill(&mut out).and_then(|()| out.flush());
            // After a failure the transaction may be gone, so the buffer must not be written on drop.
            let length = out.into_parts().0.length;
            written?;
            connection.execute("UPDATE saves SET length = ? WHERE id = ?", [length, save])?;
            Ok(connection.execute_batch("COMMIT")?)
        })
    }

    /// The snapshot of a save. It stays as it is now for as long as the reader lives.
    pub fn open(&self, name: &str) -> Result<Option<PieceReader>, Message> {
        self.named(|| {
            let Some(connection) = self.begin_reading()? else { return Ok(None) };
            let query = "SELECT id, length FROM saves WHERE name = ?";
            let found = connection.query_row(query, [name], |row| row.try_into()).optional()?;
            Ok(found.map(|(save, length)| PieceReader { connection, save, length, position: 0, piece: None }))
        })
    }

    /// Runs `statement` if there is a save called `name`, and says whether there was.
    fn change(&self, name: &str, statement: &str, values: impl rusqlite::Params) -> Result<bool, Message> {
        if self.open(name)?.is_none() {
            return Ok(false);
        }
        self.named(|| {
            let connection = self.begin_writing()?;
            let changed = connection.execute(statement, values)?;
            connection.execute_batch("COMMIT")?;
            Ok(changed > 0)
        })
    }

    pub fn delete(&self, name: &str) -> Result<bool, Message> {
        self.change(name, "DELETE FROM saves WHERE name = ?", [name])
    }

    pub fn rename(&self, old: &str, new: &str) -> Result<bool, Message> {
        self.change(old, "UPDATE saves SET name = ? WHERE name = ?", [new, old])
    }

    pub fn list(&self, listing: &mut Listing) -> Result<(), Message> {
        self.named(|| {
            let Some(connection) = self.begin_reading()? else { return Ok(()) };
            let rows: Vec<(i64, i64, String, i64)> = connection
                .prepare("SELECT id, length, name, saved_at FROM saves")?
                .query_map([], |row| row.try_into())?
                .collect::<Result<_, _>>()?;
            let mut reader = PieceReader { connection, save: 0, length: 0, position: 0, piece: None };
            for (save, length, name, saved_at) in rows {
                reader = PieceReader { save, length, piece: None, ..reader };
                let preview = Preview::read(&mut reader);
                listing.saves.push(Save::new(
                    Label { name, saved_at },
                    Store::Sqlite,
                    length as u64,
                    preview,
                ));
            }
            Ok(())
        })
    }
}

/// False for a blank database; an error for any that this version must leave alone.
fn has_tables(connection: &Connection) -> Result<bool, Message> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| <(i32, i32, i64)>::try_from(row))? {
        (APPLICATION_ID, VERSION, _) => Ok(true),
        (APPLICATION_ID, version, _) if version > VERSION => Err(msg!("format-newer", version = version)),
        (0, 0, 0) => Ok(false),
        _ => Err(msg!("database-foreign")),
    }
}

struct PieceWriter<'a> {
    connection: &'a Connection,
    save: i64,
    length: i64,
}

impl Write for PieceWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = &bytes[..bytes.len().min(PIECE_BYTES)];
        let values = params![self.save, self.length, piece];
        self.connection.execute("INSERT INTO pieces VALUES (?, ?, ?)", values).map_err(Message::from)?;
        self.length += piece.len() as i64;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Reads the pieces of a save as one file.
pub struct PieceReader {
    connection: Connection,
    save: i64,
    length: i64,
    position: i64,
    /// The piece last fetched, after its start.
    piece: Option<(i64, Vec<u8>)>,
}

impl PieceReader {
    /// What the piece at hand holds from the position on.
    fn available(&self) -> &[u8] {
        let Some((start, bytes)) = &self.piece else { return &[] };
        let skipped = usize::try_from(self.position.saturating_sub(*start)).unwrap_or(usize::MAX);
        bytes.get(skipped..).unwrap_or_default()
    }
}

impl Read for PieceReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.available().is_empty() {
            let query =
                "SELECT start, bytes FROM pieces WHERE save = ? AND start <= ? ORDER BY start DESC LIMIT 1";
            let piece = self.connection.query_row(query, [self.save, self.position], |row| row.try_into());
            self.piece = piece.optional().map_err(Message::from)?;
        }
        let count = self.available().read(buffer)?;
        self.position += count as i64;
        Ok(count)
    }
}

impl Seek for PieceReader {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.position = match target {
            SeekFrom::Start(position) => position as i64,
            SeekFrom::End(offset) => self.length.saturating_add(offset),
            SeekFrom::Current(offset) => self.position.saturating_add(offset),
        };
        u64::try_from(self.position).map_err(|_| io::ErrorKind::UnexpectedEof.into())
    }
}
