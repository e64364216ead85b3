//! Deleting saves and shrinking the database, even on a full disk and never without a journal.
//!
//! A delete removes only the row in `saves`, which changes a few pages. The orphaned pieces are then removed
//! and the file is shrunk, in transactions small enough for their journals to fit. A kill between them loses
//! nothing, and the next change continues the work.
//!
//! If not even a few pages fit, a small *reserve* file is deleted to make room for the journal. If there is no reserve,
//! or that room is not enough, the journal goes to another disk.
//!
//! The *pieces* of a save are the rows that hold its bytes, and the *journal* is SQLite's rollback journal.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::connection::{Database, ReadTransaction, commit};
use super::pieces::PIECE_BYTES;
use crate::life::store::error::{ErrorCause, StoreError};
use crate::shared::platform::{self, RelocatedJournal};
use crate::shared::random::Random;

/// Room for a journal of 14 pages. The smallest transactions change about ten.
const RESERVE_BYTES: usize = 60 << 10;
const PAGE_BYTES: usize = 4096;
/// The most pages that one shrinking transaction handles, which is 64 MiB.
const MAX_PAGES_PER_STEP: usize = 1 << 14;
/// SQLite's numbers for the values of `auto_vacuum`.
const VACUUM_AT_COMMIT: i64 = 1;
const VACUUM_ON_REQUEST: i64 = 2;
const LEFTOVER_PIECES: &str = "SELECT rowid FROM pieces WHERE save NOT IN (SELECT id FROM saves)";

/// The body of a transaction. It may be run several times.
type Statements<'a, T> = &'a dyn Fn(&Connection) -> rusqlite::Result<T>;

impl Database {
    /// Runs a small transaction with foreign keys off, so that deleting a save leaves its pieces to
    /// [`Self::reclaim_space`].
    pub(super) fn change_few_pages(&self, work: Statements<usize>) -> Result<(), StoreError> {
        self.with_path_in_error(|| self.transact_with_fallbacks(&self.connect_for_steps()?, work).map(drop))
    }

    /// Shrinks the file by what deleted and replaced saves have left in it. Then it restores the reserve, or
    /// removes the reserve if no save is left.
    pub fn reclaim_space(&self) -> Result<(), StoreError> {
        let ReadTransaction(Some(connection)) = self.begin_reading()? else { return Ok(()) };
        let has_saves = exists(&connection, "SELECT id FROM saves")?;
        let has_unused_space = has_free_pages(&connection)? || exists(&connection, LEFTOVER_PIECES)?;
        drop(connection);
        if has_unused_space {
            self.shrink()?;
        }
        Ok(if has_saves { self.ensure_reserve() } else { fs::remove_file(self.reserve_path()) }?)
    }

    /// Shrinks the file in steps, which get smaller when a journal does not fit and larger again when it
    /// does.
    fn shrink(&self) -> Result<(), StoreError> {
        let connection = self.connect_for_steps()?;
        let mut pages = MAX_PAGES_PER_STEP;
        loop {
            let step = move |connection: &Connection| shrink_by(connection, pages);
            let outcome = match pages {
                // The step cannot get any smaller, so only the fallbacks can make room.
                1 => self.transact_with_fallbacks(&connection, &step),
                _ => self.transact(&connection, None, &step),
            };
            match outcome {
                // Nothing was left to do.
                Ok(false) => return Ok(()),
                Ok(true) => pages = MAX_PAGES_PER_STEP.min(2 * pages),
                Err(error) if pages > 1 && may_be_disk_full(&error) => pages = pages.div_ceil(4),
                Err(error) => return Err(error),
            }
        }
    }

    /// Checks the database, and returns a connection that is outside any transaction and has foreign keys
    /// off.
    fn connect_for_steps(&self) -> Result<Connection, StoreError> {
        let connection = self.begin_writing()?;
        connection.execute_batch("ROLLBACK; PRAGMA foreign_keys = OFF")?;
        Ok(connection)
    }

    /// Runs a transaction. If the disk seems full, it retries without the reserve, and then with the journal
    /// on other disks.
    fn transact_with_fallbacks<T>(
        &self,
        connection: &Connection,
        work: Statements<T>,
    ) -> Result<T, StoreError> {
        let mut outcome = self.transact(connection, None, work);
        if outcome.as_ref().is_err_and(may_be_disk_full) && fs::remove_file(self.reserve_path()).is_ok() {
            outcome = self.transact(connection, None, work);
        }
        for folder in platform::folders_for_journals() {
            if outcome.as_ref().is_err_and(may_be_disk_full) {
                // If this fails too, the earlier error is kept, because it is the data folder that the user
                // can free.
                outcome = self.transact(connection, Some(&folder), work).or(outcome);
            }
        }
        outcome
    }

    /// Runs one transaction, whose journal is in `journal_folder` or else beside the database.
    fn transact<T>(
        &self,
        connection: &Connection,
        journal_folder: Option<&Path>,
        work: Statements<T>,
    ) -> Result<T, StoreError> {
        connection.execute_batch("BEGIN IMMEDIATE")?;
        RelocatedJournal::remove_stale(&self.journal_path());
        let journal =
            journal_folder.map(|folder| RelocatedJournal::create(&self.journal_path(), folder)).transpose();
        let attempt = || {
            vacuum_on_request(connection)?;
            let value = work(connection)?;
            commit(connection).map(|()| value)
        };
        // `_journal` keeps a relocated journal in place until the transaction has ended.
        let (outcome, _journal) = match journal {
            Ok(journal) => (attempt(), journal),
            Err(error) => (Err(error.into()), None),
        };
        if !connection.is_autocommit() {
            connection.execute_batch("ROLLBACK")?;
        }
        outcome
    }

    pub(super) fn ensure_reserve(&self) -> io::Result<()> {
        let path = self.reserve_path();
        if path.metadata().is_ok_and(|file| file.len() == RESERVE_BYTES as u64) {
            return Ok(());
        }
        // Random bytes take their full size even on a file system that compresses.
        let mut random = Random::new(0);
        let noise: Vec<u8> = (0..RESERVE_BYTES / 8).flat_map(|_| random.bits().to_le_bytes()).collect();
        fs::write(path, noise)
    }

    fn reserve_path(&self) -> PathBuf {
        self.path().with_extension("reserve")
    }
}

/// SQLite reports a quota or a limit on file size as a general write error, so those count too.
fn may_be_disk_full(error: &StoreError) -> bool {
    matches!(error.cause, ErrorCause::DiskFull | ErrorCause::Other)
}

/// Switches a database that shrinks at every commit to shrinking on request. Shrinking moves the pages of
/// other saves, and all of those would go into the commit's journal.
pub fn vacuum_on_request(connection: &Connection) -> rusqlite::Result<()> {
    if vacuum_mode(connection)? == VACUUM_AT_COMMIT {
        connection.pragma_update(None, "auto_vacuum", VACUUM_ON_REQUEST)?;
    }
    Ok(())
}

fn vacuum_mode(connection: &Connection) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, "auto_vacuum", |row| row.get(0))
}

/// Whether the file has free pages that a vacuum can return to the file system.
fn has_free_pages(connection: &Connection) -> rusqlite::Result<bool> {
    let count: i64 = connection.pragma_query_value(None, "freelist_count", |row| row.get(0))?;
    Ok(count > 0 && vacuum_mode(connection)? == VACUUM_ON_REQUEST)
}

fn exists(connection: &Connection, query: &str) -> rusqlite::Result<bool> {
    connection.prepare(query)?.exists([])
}

/// Returns up to `pages` free pages to the file system or, if there are none, frees about that many by
/// deleting orphaned pieces. Returns whether there was anything to do.
fn shrink_by(connection: &Connection, pages: usize) -> rusqlite::Result<bool> {
    if has_free_pages(connection)? {
        // The statement frees one page for each row that is fetched, so it has to be stepped to its end.
        let mut vacuum = connection.prepare(&format!("PRAGMA incremental_vacuum({pages})"))?;
        let mut rows = vacuum.raw_query();
        while rows.next()?.is_some() {}
        return Ok(true);
    }
    // The last pieces are deleted first, since pages at the end of the file can be cut off without moving
    // others.
    let statement = format!(
        "DELETE FROM pieces WHERE rowid IN ({LEFTOVER_PIECES} ORDER BY save DESC, start DESC LIMIT ?)"
    );
    let pieces = (pages * PAGE_BYTES).div_ceil(PIECE_BYTES);
    Ok(connection.execute(&statement, [pieces as i64])? > 0)
}
