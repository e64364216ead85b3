//! Loads and saves battle records. Besides Lifefield's own format there are those of the original games, the
//! two older programs that the real-time game and the turn game are remakes of. The format of a file is
//! detected from its content.

mod contents;
mod events;
mod lines;
mod native;
mod original_realtime;
mod original_turns;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub use contents::{EXTENSION, Record, RecordFile};

use crate::shared::files::partial;
use crate::shared::text::{self, Message, msg};

/// The largest file that is read. It has room for hundreds of games.
const MAX_BYTES: u64 = 16 << 20;

/// Reads and checks a whole file.
pub fn load(path: &Path) -> Result<RecordFile, Message> {
    let about_file = |problem: Message| msg!("record-unreadable", path = path, problem = problem);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| about_file(msg!("record-system-error", reason = error.to_string())))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(about_file(msg!("record-too-large", limit = text::bytes(MAX_BYTES))));
    }
    parse(&bytes).map_err(about_file)
}

/// Reads and checks a file's content. An error names the line, unless the file is blank.
pub fn parse(bytes: &[u8]) -> Result<RecordFile, Message> {
    let text = lines::decode(bytes);
    let first = lines::split(&text).next().ok_or_else(|| msg!("record-empty"))?;
    let words: Vec<&str> = first.words().collect();
    match words[..] {
        [native::MAGIC, ..] => Ok(RecordFile { games: vec![native::parse(&text)?], warnings: Vec::new() }),
        [formation] if formation.parse::<i64>().is_ok() => original_turns::parse(&text),
        [.., image] if image.ends_with(".png") => original_realtime::parse(&text),
        _ => Err(first.error(msg!("record-unknown-format"))),
    }
}

/// Writes a new file, and returns its path: if `path` is taken by a file that is not empty, a number is added to the
/// name. A real-time battle saved as `.txt` is written in the original game's format, if it has that game's field and
/// units.
pub fn save(record: &Record, path: &Path) -> Result<PathBuf, Message> {
    let as_text = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let content = match record {
        Record::Events(replay) if as_text && original_realtime::can_hold(replay) => {
            original_realtime::write(replay)
        }
        _ => native::write(record),
    };
    write_new(path, &content)
        .map_err(|error| msg!("record-unwritable", path = path, reason = error.to_string()))
}

/// Writes a file atomically without replacing another, unless that is empty. Two programs that save at once get
/// different names.
fn write_new(path: &Path, content: &str) -> io::Result<PathBuf> {
    // Numbering the name of a folder or a device would silently write a file beside it, so refuse.
    if let Some(other) = fs::metadata(path).ok().filter(|existing| !existing.is_file()) {
        return Err(
            if other.is_dir() { io::ErrorKind::IsADirectory } else { io::ErrorKind::Unsupported }.into()
        );
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    partial::remove_abandoned(folder);
    let mut draft = partial::create_in(folder)?;
    draft.write_all(content.as_bytes())?;
    draft.as_file().sync_all()?;
    // An empty file is a name that a script has reserved, not an old record, so it is replaced.
    if fs::symlink_metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0) {
        draft.persist(path)?;
        return Ok(path.to_owned());
    }
    let mut number = 1;
    loop {
        let candidate = numbered(path, number);
        match draft.persist_noclobber(&candidate) {
            Ok(_) => return Ok(candidate),
            Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => draft = refusal.file,
            Err(refusal) => return Err(refusal.error),
        }
        number += 1;
    }
}

/// Returns `path` with `number` added to its name: `battle.txt`, then `battle-2.txt` and so on.
fn numbered(path: &Path, number: u64) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

#[cfg(test)]
mod tests;
