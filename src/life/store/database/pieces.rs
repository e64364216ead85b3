//! Writes and reads a snapshot like a file, although it is stored as rows of the `pieces` table.

use std::io::{self, Read, Seek, SeekFrom, Write};

use rusqlite::{Connection, OptionalExtension, params};

use crate::life::store::error::StoreError;

pub const PIECE_BYTES: usize = 1 << 18;

fn to_io_error(error: rusqlite::Error) -> io::Error {
    StoreError::from(error).message.into()
}

/// Inserts one piece for each write. `length` is the number of bytes written so far.
pub struct PieceWriter<'a> {
    pub connection: &'a Connection,
    pub save_id: i64,
    pub length: i64,
}

impl Write for PieceWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = &bytes[..bytes.len().min(PIECE_BYTES)];
        let values = params![self.save_id, self.length, piece];
        self.connection.execute("INSERT INTO pieces VALUES (?, ?, ?)", values).map_err(to_io_error)?;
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
    save_id: i64,
    length: i64,
    position: i64,
    /// The start offset and the bytes of the piece that was fetched last.
    piece: Option<(i64, Vec<u8>)>,
}

impl PieceReader {
    pub fn new(connection: Connection, save_id: i64, length: i64) -> Self {
        Self { connection, save_id, length, position: 0, piece: None }
    }

    pub fn into_connection(self) -> Connection {
        self.connection
    }

    /// Returns the bytes of the fetched piece from the current position on.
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
            let piece = self.connection.query_row(query, [self.save_id, self.position], |row| row.try_into());
            self.piece = piece.optional().map_err(to_io_error)?;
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
