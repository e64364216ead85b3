//! Files that users bring or take away: pattern files and snapshots, behind one door each way.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::path::Path;

use super::snapshot::{self, Header, Snapshot};
use super::{Meter, write_atomically};
use crate::life::{Cells, Rect, Rule, Size};
use crate::pattern::{self, Format, Pattern, Source, in_file, library};
use crate::text::{Language, Message, msg};

/// For file dialogs. Reading goes by content, whatever the extension.
pub const OPEN_EXTENSIONS: &[&str] =
    &["rle", "cells", "lif", "life", "mc", "gz", "txt", "png", snapshot::EXTENSION];
pub const EXPORT_EXTENSIONS: &[&str] = &["rle", "rle.gz", "cells", "txt", "png", snapshot::EXTENSION];

pub enum Opened {
    Pattern(Pattern),
    Snapshot(Snapshot),
}

/// Opens a file by its content, or if there is no such file, the library pattern of that name, described in `language`.
/// `rule` replaces the rule of a pattern; see [`Pattern::read`].
pub fn open(path: &Path, rule: Option<Rule>, language: Language, meter: &Meter) -> Result<Opened, Message> {
    let name = path.display().to_string();
    match pattern::open_within_limit(path, snapshot::SIGNATURE) {
        Ok(file) => read(meter.watch(file), &name, rule),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let Some(entry) = library::find(&name) else {
                let hint =
                    library::suggest(&name).map(|entry| msg!("library-suggestion", id = entry.id.as_str()));
                return Err(in_file(&name, hint.unwrap_or_else(|| error.into())));
            };
            let pattern = entry.pattern(language);
            Ok(Opened::Pattern(Pattern { rule: rule.or(pattern.rule), ..pattern }))
        }
        Err(error) => Err(in_file(&name, error.into())),
    }
}

/// [`open`] for a stream, which errors call `name`.
pub fn read(stream: impl Read + Send + 'static, name: &str, rule: Option<Rule>) -> Result<Opened, Message> {
    let (start, stream) = pattern::peek(stream).map_err(|error| in_file(name, error.into()))?;
    if start == snapshot::SIGNATURE {
        Snapshot::new(stream, name).map(Opened::Snapshot)
    } else {
        Pattern::read(stream, name, rule).map(Opened::Pattern)
    }
}

/// A kind of file that [`export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pattern(Format),
    Snapshot,
}

impl FileKind {
    /// By the extension of `path`.
    pub fn of(path: &Path) -> Result<Self, Message> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(snapshot::EXTENSION)) {
            return Ok(Self::Snapshot);
        }
        Format::from_path(path).map(Self::Pattern).ok_or_else(|| msg!("export-extension", file = path))
    }
}

/// Fails if [`export`] to `path` would fail for any world of this size.
pub fn check_export(path: &Path, size: Size) -> Result<(), Message> {
    match FileKind::of(path)? {
        FileKind::Pattern(format) => {
            format.check_size(size).map_err(|cause| in_file(&path.display().to_string(), cause))
        }
        FileKind::Snapshot => Ok(()),
    }
}

/// Writes a world in the format that the extension of `path` names.
pub fn export(path: &Path, header: &Header, source: &mut Source) -> Result<(), Message> {
    let kind = FileKind::of(path)?;
    write_atomically(path, |out| match kind {
        FileKind::Pattern(format) => pattern::write(format, &header.heading, source, out),
        FileKind::Snapshot => snapshot::write(header, source, out),
    })
}

/// [`export`] for a stored snapshot, which `open` opens anew for each pass over it.
pub(super) fn export_snapshot(
    path: &Path,
    open: impl Fn() -> Result<Snapshot, Message>,
) -> Result<(), Message> {
    let mut snapshot = open()?;
    let (header, label) = (snapshot.header.clone(), snapshot.label.clone());
    let (mut held, mut reached) = (VecDeque::<(Rect, Cells)>::new(), 0);
    export(path, &header, &mut |wanted| {
        if wanted.row < reached {
            (snapshot, held) = (open()?, VecDeque::new());
            if snapshot.label != label {
                return Err(msg!("save-changed"));
            }
        }
        reached = wanted.bottom();
        while held.back().is_none_or(|(strip, _)| strip.row < reached) {
            let Some(strip) = snapshot.next_strip()? else { break };
            held.push_back(strip);
            held.retain(|(strip, _)| strip.bottom() > wanted.row);
        }
        let mut cells = Cells::new(wanted.size);
        held.iter().for_each(|(strip, part)| cells.overlay(part, -wanted.col, strip.row - wanted.row));
        Ok(cells)
    })
}
