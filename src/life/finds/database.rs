//! The file `finds.sqlite` in the data folder.
//!
//! A window only ever adds its latest finds, in one transaction, and each window searches a root of its own. So several
//! add up, and a kill leaves counts that match the soups. A file that is damaged, foreign or newer is left as it is.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, params};

use super::kept_rules::{self, KeptRule, RuleNote};
use super::model::{Finds, Kind, Subject};
use crate::life::store::error::{ErrorCause, StoreError};
use crate::life::store::has_tables;
use crate::shared::text::{Message, in_file, msg};

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Find");
const VERSION: i32 = 1;
/// The rule of a subject is spelled as on Catagolue. The soups of a root have the indices from 0 up to `soups`.
/// `samples` are ids with spaces between them, and times are in microseconds since 1970.
const SCHEMA: &str = "
    CREATE TABLE subjects (id INTEGER PRIMARY KEY, rule TEXT NOT NULL, symmetry TEXT NOT NULL, UNIQUE (rule, symmetry));
    CREATE TABLE roots (
        subject INTEGER NOT NULL REFERENCES subjects, root TEXT NOT NULL, soups INTEGER NOT NULL,
        PRIMARY KEY (subject, root)
    );
    CREATE TABLE kinds (
        subject INTEGER NOT NULL REFERENCES subjects, code TEXT NOT NULL, count INTEGER NOT NULL,
        samples TEXT NOT NULL, first_seen INTEGER NOT NULL, PRIMARY KEY (subject, code)
    );
    CREATE TABLE rules (text TEXT NOT NULL PRIMARY KEY, starred INTEGER NOT NULL, tried_at INTEGER NOT NULL);";
const LOCK_TIMEOUT: Duration = Duration::from_secs(4);

pub struct FindsDatabase {
    path: PathBuf,
    /// Whether the file has been checked for damage, which is done before the first write.
    is_checked: bool,
    /// Why the file is no longer used.
    refusal: Option<Message>,
}

impl FindsDatabase {
    pub fn new(data_dir: &Path) -> Self {
        // SQLite would take a relative path that starts with "file:" for a URI.
        let path = data_dir.join("finds.sqlite");
        Self { path: std::path::absolute(&path).unwrap_or(path), is_checked: false, refusal: None }
    }

    pub fn finds(&mut self, subject: Subject) -> Result<Finds, Message> {
        self.read(|connection| {
            let Some(id) = id_of(connection, subject)? else { return Ok(Finds::default()) };
            let mut finds = Finds::default();
            let mut roots = connection.prepare("SELECT root, soups FROM roots WHERE subject = ?")?;
            let mut rows = roots.query([id])?;
            while let Some(row) = rows.next()? {
                let root = text_in(row, 0)?.parse().map_err(|_| damaged())?;
                finds.roots.insert(root, count_in(row, 1)?);
            }
            let mut kinds = connection.prepare(
                "SELECT code, count, samples, first_seen FROM kinds WHERE subject = ? ORDER BY first_seen, code",
            )?;
            let mut rows = kinds.query([id])?;
            while let Some(row) = rows.next()? {
                let kind = kind_in(row)?;
                finds.kinds.insert(kind.code.clone(), Arc::new(kind));
            }
            Ok(finds)
        })
    }

    /// Adds finds that are not stored yet. Returns how many soups the subject then has, with those of other windows.
    pub fn add(&mut self, subject: Subject, finds: &Finds) -> Result<u64, Message> {
        self.write(|connection| {
            let insert = "INSERT OR IGNORE INTO subjects (rule, symmetry) VALUES (?, ?)";
            connection.execute(insert, names_of(subject))?;
            let id = id_of(connection, subject)?.ok_or_else(damaged)?;
            for (root, soups) in &finds.roots {
                connection.execute(
                    "INSERT INTO roots VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET soups = soups + excluded.soups",
                    params![id, root.as_str(), integer(*soups)],
                )?;
            }
            let mut select = connection
                .prepare("SELECT code, count, samples, first_seen FROM kinds WHERE subject = ? AND code = ?")?;
            let mut replace = connection.prepare("REPLACE INTO kinds VALUES (?, ?, ?, ?, ?)")?;
            for more in finds.kinds.values() {
                let stored = select.query(params![id, more.code])?.next()?.map(kind_in).transpose()?;
                let mut kind = stored.unwrap_or_else(|| Kind { count: 0, samples: Vec::new(), ..Kind::clone(more) });
                kind.add(more);
                let first_seen = kind.first_seen.as_microsecond();
                replace.execute(params![id, kind.code, integer(kind.count), kind.samples.join(" "), first_seen])?;
            }
            let mut total = connection.prepare("SELECT sum(soups) FROM roots WHERE subject = ?")?;
            count_in(total.query([id])?.next()?.ok_or_else(damaged)?, 0)
        })
    }

    pub fn rules(&mut self) -> Result<Vec<KeptRule>, Message> {
        self.read(rules_in)
    }

    /// Changes one rule, and returns all of them, with the changes of other windows.
    pub fn note_rule(
        &mut self,
        text: &str,
        note: RuleNote,
        now: Timestamp,
    ) -> Result<Vec<KeptRule>, Message> {
        self.write(|connection| {
            let mut rules = rules_in(connection)?;
            kept_rules::apply(&mut rules, text, note, now);
            connection.execute("DELETE FROM rules", [])?;
            let mut insert = connection.prepare("INSERT INTO rules VALUES (?, ?, ?)")?;
            for rule in &rules {
                insert.execute(params![rule.text, rule.is_starred, rule.tried_at.as_microsecond()])?;
            }
            Ok(rules)
        })
    }

    /// Runs `work` in a transaction. If there is no database yet, it returns the default.
    fn read<T: Default>(
        &mut self,
        work: impl FnOnce(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, Message> {
        self.unless_refused(|this| {
            if !this.path.exists() {
                return Ok(T::default());
            }
            let connection = this.connect(OpenFlags::empty())?;
            connection.execute_batch("BEGIN")?;
            if has_tables(&connection, APPLICATION_ID, VERSION)? {
                work(&connection)
            } else {
                Ok(T::default())
            }
        })
    }

    /// Creates or checks the database, and runs `work` in a transaction. After a failure nothing has changed.
    fn write<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T, StoreError>) -> Result<T, Message> {
        self.unless_refused(|this| {
            this.path.parent().map(std::fs::create_dir_all).transpose()?;
            let connection = this.connect(OpenFlags::SQLITE_OPEN_CREATE)?;
            connection.execute_batch("BEGIN IMMEDIATE")?;
            if !has_tables(&connection, APPLICATION_ID, VERSION)? {
                connection.execute_batch(SCHEMA)?;
                connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                connection.pragma_update(None, "user_version", VERSION)?;
            } else if !this.is_checked
                && connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? != "ok"
            {
                return Err(damaged());
            }
            this.is_checked = true;
            let outcome = work(&connection)?;
            connection.execute_batch("COMMIT")?;
            Ok(outcome)
        })
    }

    /// Adds the path to any error, and remembers one that trying again cannot mend.
    fn unless_refused<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, StoreError>,
    ) -> Result<T, Message> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        work(self).map_err(|error| {
            let message = in_file(&self.path.display().to_string(), error.message);
            self.refusal = (error.cause == ErrorCause::Unusable).then(|| message.clone());
            message
        })
    }

    fn connect(&self, extra: OpenFlags) -> Result<Connection, StoreError> {
        // Even a reader needs write access, to roll back a transaction that a killed program left.
        let connection = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE | extra)?;
        connection.busy_timeout(LOCK_TIMEOUT)?;
        Ok(connection)
    }
}

fn damaged() -> StoreError {
    StoreError::unusable(msg!("database-damaged"))
}

fn names_of(subject: Subject) -> [String; 2] {
    [subject.rule.to_string(), subject.symmetry.to_string()]
}

fn id_of(connection: &Connection, subject: Subject) -> rusqlite::Result<Option<i64>> {
    let query = "SELECT id FROM subjects WHERE rule = ? AND symmetry = ?";
    connection.query_row(query, names_of(subject), |row| row.get(0)).optional()
}

fn rules_in(connection: &Connection) -> Result<Vec<KeptRule>, StoreError> {
    let query = "SELECT text, starred, tried_at FROM rules ORDER BY starred DESC, tried_at DESC";
    let rule_in = |row: &Row| {
        Ok(KeptRule { text: text_in(row, 0)?, is_starred: count_in(row, 1)? > 0, tried_at: time_in(row, 2)? })
    };
    connection.prepare(query)?.query_and_then([], rule_in)?.collect()
}

fn kind_in(row: &Row) -> Result<Kind, StoreError> {
    let code = text_in(row, 0)?;
    if code.is_empty() || !code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return Err(damaged());
    }
    let samples = text_in(row, 2)?.split_whitespace().map(str::to_owned).collect();
    Ok(Kind { code, count: count_in(row, 1)?, samples, first_seen: time_in(row, 3)? })
}

fn text_in(row: &Row, column: usize) -> Result<String, StoreError> {
    row.get(column).map_err(|_| damaged())
}

fn count_in(row: &Row, column: usize) -> Result<u64, StoreError> {
    row.get::<_, i64>(column).ok().and_then(|count| count.try_into().ok()).ok_or_else(damaged)
}

fn time_in(row: &Row, column: usize) -> Result<Timestamp, StoreError> {
    row.get(column).ok().and_then(|time| Timestamp::from_microsecond(time).ok()).ok_or_else(damaged)
}

/// SQLite's integers have a sign.
fn integer(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}
