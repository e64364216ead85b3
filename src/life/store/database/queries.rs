//! Writing, opening, deleting, renaming and listing the saves in the database.
//!
//! A save is a row of the table `saves`, and the bytes of its snapshot are rows of `pieces`. Its *label* has its
//! name and date.

use std::io::{self, BufWriter, Write};

use rusqlite::{Connection, OptionalExtension, params};

use super::connection::{Database, ReadTransaction, commit};
use super::disk_space;
use super::pieces::{PIECE_BYTES, PieceReader, PieceWriter};
use crate::life::store::error::{ErrorCause, StoreError};
use crate::life::store::listing::{Save, Store};
use crate::life::store::snapshot::{SaveLabel, SnapshotPreview};

/// The query for a new save's id. It looks at `pieces` too, because those of a deleted save may still be
/// there.
const UNUSED_ID: &str =
    "SELECT 1 + max(coalesce((SELECT max(id) FROM saves), 0), coalesce((SELECT max(save) FROM pieces), 0))";

/// A save that is completely written. Dropping it without [`Database::commit`] rolls it back.
pub struct UncommittedSave(Connection);

pub struct SaveRow {
    /// Microseconds since 1970.
    pub saved_at: i64,
    pub bytes: u64,
    /// The reader holds a read transaction, so the save cannot change while it is being read.
    pub snapshot: PieceReader,
}

impl Database {
    /// Writes a save in place of any of the same name. `fill` writes the snapshot. The save takes effect only
    /// on [`Self::commit`].
    pub fn write(
        &self,
        label: &SaveLabel,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<UncommittedSave, StoreError> {
        self.with_path_in_error(|| {
            let connection = self.begin_writing()?;
            // The reserve is a small file that can be deleted to make room on a full disk. It is created first,
            // since this save may fill the disk. The save goes ahead even without it.
            self.ensure_reserve().ok();
            disk_space::vacuum_on_request(&connection)?;
            connection.execute("DELETE FROM saves WHERE name = ?", [&label.name])?;
            let save_id = connection.query_row(UNUSED_ID, [], |row| row.get(0))?;
            connection.execute(
                "INSERT INTO saves VALUES (?, ?, ?, 0)",
                params![save_id, label.name, label.saved_at],
            )?;
            let mut out = BufWriter::with_capacity(
                PIECE_BYTES,
                PieceWriter { connection: &connection, save_id, length: 0 },
            );
            let written = fill(&mut out).and_then(|()| out.flush());
            // After a failure the transaction may be gone, so the buffer must not be written on drop.
            let (piece_writer, _unwritten) = out.into_parts();
            let length = piece_writer.length;
            written?;
            connection.execute("UPDATE saves SET length = ? WHERE id = ?", [length, save_id])?;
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
            Ok(found.map(|(save_id, length, saved_at): (i64, i64, i64)| SaveRow {
                saved_at,
                bytes: length as u64,
                snapshot: PieceReader::new(connection, save_id, length),
            }))
        })
    }

    /// An unusable database counts as empty, since nothing could ever be loaded from it.
    pub fn contains(&self, name: &str) -> Result<bool, StoreError> {
        match self.begin_reading().and_then(|reading| self.open(reading, name)) {
            Err(error) if error.cause == ErrorCause::Unusable => Ok(false),
            found => Ok(found?.is_some()),
        }
    }

    /// Succeeds only if no row of this name is left. Call [`Self::reclaim_space`] afterwards to shrink the
    /// file.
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
            for (save_id, length, name, saved_at) in rows {
                let mut reader = PieceReader::new(connection, save_id, length);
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
