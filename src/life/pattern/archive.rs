//! Reading the one pattern in a ZIP archive.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::draft::Draft;
use super::input::read_all;
use super::tokens::excerpt;
use crate::shared::memory;
use crate::shared::text::{Message, msg};

pub const SIGNATURE: &[u8] = b"PK\x03\x04";
/// The bytes that start each entry of the archive's directory.
const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";
/// The approximate memory that one entry takes once the directory is parsed.
const BYTES_PER_ENTRY: u64 = 640;
/// The extensions of patterns, in order of preference. Files of the second group are mostly notes and
/// illustrations, so they count only if the archive has none of the first.
const EXTENSIONS: [&[&str]; 2] = [
    &["rle", "mc", "lif", "life", "cells", "mcl", "gz"],
    &["txt", "csv", "png", "gif", "bmp", "jpg", "jpeg"],
];
/// The extensions of Golly's scripts. A script is never run, but gets a notice.
const SCRIPTS: &[&str] = &["lua", "py", "pl"];

/// Finds the pattern in the archive and passes its bytes to `read`. Fails unless there is exactly one.
pub fn read<E: From<Message>>(
    stream: impl Read,
    draft: &mut Draft,
    read: impl FnOnce(&mut dyn Read, &mut Draft) -> Result<(), E>,
) -> Result<(), E> {
    let damaged = |error: zip::result::ZipError| msg!("pattern-zip-damaged", cause = error.to_string());
    let bytes = read_all(stream)?;
    // The entries are counted first, because parsing the directory allocates memory for all of them.
    let entries = memchr::memmem::find_iter(&bytes, ENTRY_SIGNATURE).count() as u64;
    memory::check(0, entries * BYTES_PER_ENTRY).map_err(Message::from)?;
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let names: Vec<_> = archive.file_names().map(String::from).collect();
    let files_with = |extensions: &[&str]| -> Vec<&String> {
        // macOS adds a hidden file of the same extension beside each file.
        let visible =
            names.iter().filter(|name| !name.rsplit('/').next().is_some_and(|file| file.starts_with('.')));
        visible
            .filter(|name| {
                name.rsplit_once('.')
                    .is_some_and(|(_, end)| extensions.contains(&end.to_lowercase().as_str()))
            })
            .collect()
    };
    let name = match EXTENSIONS.into_iter().map(files_with).find(|found| !found.is_empty()).as_deref() {
        Some(&[name]) => name,
        Some(several) => {
            return Err(
                msg!("pattern-zip-several", count = several.len(), first = excerpt(several[0])).into()
            );
        }
        None => return Err(msg!("pattern-zip-none").into()),
    };
    if let Some(script) = files_with(SCRIPTS).first() {
        draft.notice(msg!("pattern-zip-script", script = excerpt(script)));
    }
    let mut file = archive.by_name(name).map_err(damaged)?;
    draft.limits.check_bytes(file.size())?;
    read(&mut file, draft)
}
