//! Opening and exporting the user's own files, whether they are pattern files or snapshots.
//!
//! A *snapshot* is a `.lifefield` file, which holds a complete world with its view and history.

use std::io::{ErrorKind, Read};
use std::path::Path;

use super::ReadProgress;
use super::snapshot::{self, Header, Snapshot};
use crate::life::pattern::{
    self, Carrying, Format, Pattern, ReadOptions, ScriptLanguage, WriteOptions, apgcode, library,
};
use crate::life::rule_files::RuleFinder;
use crate::life::world::{CellSource, World};
use crate::shared::files::write_atomically;
use crate::shared::text::{Language, Message, in_file, msg};

/// The extensions that file dialogs offer. The reader itself goes by content and ignores the extension.
pub const OPEN_EXTENSIONS: &[&str] = &[
    "rle",
    "cells",
    "lif",
    "life",
    "mc",
    "mcl",
    "gz",
    "zip",
    "rule",
    "table",
    "tree",
    "txt",
    "csv",
    "png",
    "gif",
    "bmp",
    "jpg",
    "jpeg",
    snapshot::EXTENSION,
];
pub const EXPORT_EXTENSIONS: &[&str] =
    &["rle", "rle.gz", "mc", "mc.gz", "cells", "lif", "txt", "png", snapshot::EXTENSION];

pub enum Opened {
    Pattern(Pattern),
    Snapshot(Snapshot),
}

/// Opens a file. If none exists, `path` is tried as an apgcode, and then as the name of a library pattern,
/// which is described in `language`. `path` may also lead into a ZIP archive. `options` do not apply to a snapshot.
pub fn open(
    path: &Path,
    options: ReadOptions,
    language: Language,
    read_progress: &ReadProgress,
) -> Result<Opened, Message> {
    let name = path.display().to_string();
    let (options, file) = options.for_path(path);
    match pattern::open_within_limit(file, snapshot::SIGNATURE) {
        Ok(_) if let Some(script) = ScriptLanguage::of_path(path) => Err(in_file(&name, script.refusal())),
        Ok(file) => {
            let length = file.metadata().map_or(0, |file| file.len());
            let read_progress = read_progress.clone();
            Ok(match read(read_progress.watch(file, length), &name, options)? {
                Opened::Snapshot(snapshot) => {
                    Opened::Snapshot(snapshot.with_fraction_read(move || read_progress.fraction_read()))
                }
                pattern => pattern,
            })
        }
        Err(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename)
                && apgcode::is_code(&name) =>
        {
            Pattern::read_with(name.as_bytes(), &name, options).map(Opened::Pattern)
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let Some(entry) = library::find(&name) else {
                let hint =
                    library::suggest(&name).map(|entry| msg!("library-suggestion", id = entry.id.as_str()));
                return Err(in_file(&name, hint.unwrap_or_else(|| error.into())));
            };
            let pattern = entry.pattern(language);
            Ok(Opened::Pattern(match options.rule {
                Some(rule) => pattern.converted_to(&rule)?,
                None => pattern,
            }))
        }
        Err(error) => Err(in_file(&name, error.into())),
    }
}

/// Like [`open`], but for a stream. Errors refer to it as `name`.
pub fn read(stream: impl Read + Send + 'static, name: &str, options: ReadOptions) -> Result<Opened, Message> {
    let (start, stream) = pattern::peek(stream).map_err(|error| in_file(name, error.into()))?;
    if start == snapshot::SIGNATURE {
        Snapshot::new(stream, name).map(Opened::Snapshot)
    } else {
        Pattern::read_with(stream, name, options).map(Opened::Pattern)
    }
}

/// Returns `finder` with all that the file at `path` adds to it: the rules that it carries, and its folder. A pipe
/// is left unread, since it could not be read again, and a file with a fault adds only its folder.
pub fn finder_for(path: &Path, finder: RuleFinder) -> RuleFinder {
    let (options, file) = ReadOptions { finder, ..ReadOptions::default() }.for_path(path);
    let with_carried = || -> Result<RuleFinder, Message> {
        let finder = options.finder.clone();
        let (start, stream) = pattern::peek(pattern::open_within_limit(file, snapshot::SIGNATURE)?)?;
        Ok(if start == snapshot::SIGNATURE {
            finder.knowing(&Snapshot::new(stream, "")?.header.metadata.world.rule)
        } else {
            finder.carrying(pattern::carried_rules(stream, options.entry.as_deref())?)
        })
    };
    file.is_file().then(with_carried).and_then(Result::ok).unwrap_or(options.finder)
}

/// A kind of file that [`export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pattern(Format),
    Snapshot,
}

impl FileKind {
    /// Chooses the kind by the extension of `path`.
    pub fn of(path: &Path) -> Result<Self, Message> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(snapshot::EXTENSION)) {
            return Ok(Self::Snapshot);
        }
        Format::from_path(path).map(Self::Pattern).ok_or_else(|| msg!("export-extension", file = path))
    }
}

/// Fails if [`export`] to `path` would fail for `world` whatever its cells are.
pub fn check_export(path: &Path, world: &World) -> Result<(), Message> {
    match FileKind::of(path)? {
        FileKind::Pattern(format) => {
            format.check_world(world).map_err(|cause| in_file(&path.display().to_string(), cause))
        }
        FileKind::Snapshot => Ok(()),
    }
}

/// Like [`export_with`], with the program's default options.
pub fn export(path: &Path, header: &Header, cell_source: &mut CellSource) -> Result<Vec<Message>, Message> {
    export_with(path, header, cell_source, &WriteOptions::of_program(Carrying::default()))
}

/// Writes a world in the format that the extension of `path` names. Returns warnings for the user about what
/// that format could not keep.
pub fn export_with(
    path: &Path,
    header: &Header,
    cell_source: &mut CellSource,
    options: &WriteOptions,
) -> Result<Vec<Message>, Message> {
    export_as(FileKind::of(path)?, path, header, cell_source, options)
}

/// Like [`export_with`], but writes `kind` whatever the extension is.
pub fn export_as(
    kind: FileKind,
    path: &Path,
    header: &Header,
    cell_source: &mut CellSource,
    options: &WriteOptions,
) -> Result<Vec<Message>, Message> {
    let FileKind::Pattern(format) = kind else {
        write_atomically(path, |out| snapshot::write(header, cell_source, out))?;
        return Ok(Vec::new());
    };
    write_atomically(path, |out| {
        pattern::write_carrying(format, options.carrying, &header.metadata, cell_source, out)
    })?;
    let name = path.display().to_string();
    let options = WriteOptions { finder: options.finder.clone().beside(path), ..*options };
    let losses = format.losses(&header.metadata.world, &options).into_iter();
    Ok(losses.chain(format.loss_of(&header.metadata.about.script)).map(|loss| in_file(&name, loss)).collect())
}

/// Like [`export`], but for a stored snapshot. A writer may make several passes over the cells, and `open`
/// opens the snapshot again for each. Fails if the save is replaced between passes.
pub(super) fn export_snapshot(
    path: &Path,
    options: &WriteOptions,
    open: impl Fn() -> Result<Snapshot, Message>,
) -> Result<Vec<Message>, Message> {
    let mut first = open()?;
    let header = first.header.clone();
    let label = first.label.clone();
    if let Some(tree) = first.take_tree()? {
        return export_with(path, &header, &mut tree.cell_source(), options);
    }
    // The first pass uses the snapshot that is already open.
    let mut unread = Some(first);
    export_with(
        path,
        &header,
        &mut CellSource::new(|visit| {
            let mut snapshot = unread.take().map_or_else(&open, Ok)?;
            // The label has the time of saving, so it differs if the save has been replaced.
            if snapshot.label != label {
                return Err(msg!("save-changed"));
            }
            while let Some(strip) = snapshot.next_strip()? {
                visit(&strip)?;
            }
            Ok(())
        }),
        options,
    )
}
