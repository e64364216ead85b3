//! Reading the patterns and the rule files of a ZIP archive.
//!
//! A file in an archive has a path as if the archive were a folder, such as `loops.zip/small/byl.rle`. Such a path is only
//! ever compared with the archive's entries. Nothing is unpacked to disk.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use zip::ZipArchive;
use zip::result::ZipError;

use super::carried::CarriedRules;
use super::input::{peek, read_all};
use super::limits::ReadLimits;
use super::script_language::ScriptLanguage;
use super::tokens::excerpt;
use crate::life::rule_files::{is_rule_path, read_rule};
use crate::life::world::RuleSource;
use crate::shared::memory;
use crate::shared::text::{Message, in_file, msg};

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

pub struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// The path of each visible file within the archive, and its index there, sorted by path.
    files: Vec<(PathBuf, usize)>,
}

impl Archive {
    pub fn read(stream: impl Read) -> Result<Self, Message> {
        let bytes = read_all(stream)?;
        // The entries are counted first, because parsing the directory allocates memory for all of them.
        let entries = memchr::memmem::find_iter(&bytes, ENTRY_SIGNATURE).count() as u64;
        memory::check(0, entries * BYTES_PER_ENTRY)?;
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let file_at = |index| Some((visible_path(zip.name_for_index(index)?)?, index));
        let mut files: Vec<_> = (0..zip.len()).filter_map(file_at).collect();
        files.sort();
        Ok(Self { zip, files })
    }

    pub fn patterns(&self) -> Vec<&Path> {
        let has_rules = self.files.iter().any(|(path, _)| is_rule_path(path));
        // The texts and pictures that come with rules are about those rules.
        let groups = EXTENSIONS.into_iter().take(if has_rules { 1 } else { EXTENSIONS.len() });
        groups
            .map(|extensions| self.files_with(extensions))
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// Fails unless there is exactly one pattern.
    pub fn only_pattern(&self) -> Result<PathBuf, Message> {
        match self.patterns()[..] {
            [path] => Ok(path.to_owned()),
            [] if self.files.iter().any(|(path, _)| is_rule_path(path)) => {
                Err(msg!("pattern-zip-only-rules"))
            }
            [] => Err(match self.first_script() {
                Some(script) => msg!("pattern-zip-only-script", script = script),
                None => msg!("pattern-zip-none"),
            }),
            ref several => {
                let first: String = several[0].to_string_lossy().chars().take(200).collect();
                Err(msg!("pattern-zip-several", count = several.len(), first = first))
            }
        }
    }

    /// A script is never run, but gets a notice.
    pub fn script_notice(&self) -> Option<Message> {
        Some(msg!("pattern-zip-script", script = self.first_script()?))
    }

    fn first_script(&self) -> Option<String> {
        let (path, _) = self.files.iter().find(|(path, _)| ScriptLanguage::of_path(path).is_some())?;
        Some(excerpt(&path.to_string_lossy()))
    }

    /// Returns one text for each rule, with the colours of any further file of the same name. As in Golly, a file that
    /// is no rule does not keep the others from being used; it is reported to `skip`. Of several tables or trees with
    /// one name, that in the folder of `pattern` counts, and otherwise the first.
    pub fn rules(
        &mut self,
        pattern: Option<&Path>,
        limits: ReadLimits,
        mut skip: impl FnMut(Message),
    ) -> Result<Vec<RuleSource>, Message> {
        let mut carried = CarriedRules::default();
        let mut files: Vec<_> = self.files.iter().filter(|(path, _)| is_rule_path(path)).collect();
        files.sort_by_key(|(path, _)| path.parent() != pattern.and_then(Path::parent));
        for (path, index) in files {
            let file = self.zip.by_index(*index).map_err(damaged)?;
            // The stated size is counted, and no more than that is read.
            let size = file.size();
            carried.count(usize::try_from(size).unwrap_or(usize::MAX))?;
            limits.check_bytes(carried.bytes() as u64)?;
            memory::check(0, size.min(RuleSource::MOST_BYTES as u64) * 3)?;
            match read_rule(file.take(size + 1), path) {
                Ok(source) => carried.push(source),
                Err(cause) => skip(in_file(&excerpt(&path.to_string_lossy()), cause)),
            }
        }
        let mut sources = carried.into_sources();
        sources.sort_by_cached_key(|source| !source.has_definition());
        let mut by_name = IndexMap::<String, RuleSource>::new();
        for source in sources {
            if source.has_definition()
                && by_name.get(source.name()).is_some_and(|first| !first.says_the_same_as(&source))
            {
                skip(msg!("pattern-zip-rule-twice", rule = excerpt(source.name())));
                continue;
            }
            let entry = by_name.entry(source.name().to_owned());
            entry.and_modify(|first| first.add_missing_appearance(&source)).or_insert(source);
        }
        Ok(by_name.into_values().collect())
    }

    /// Opens the file at `path` within the archive.
    pub fn open(&mut self, path: &Path, limits: ReadLimits) -> Result<impl Read, Message> {
        let (_, index) =
            self.files.iter().find(|(known, _)| known == path).ok_or_else(|| msg!("io-not-found"))?;
        let file = self.zip.by_index(*index).map_err(damaged)?;
        limits.check_bytes(file.size())?;
        Ok(file)
    }

    fn files_with(&self, extensions: &[&str]) -> Vec<&Path> {
        let is_wanted = |path: &&Path| {
            path.extension()
                .is_some_and(|end| extensions.iter().any(|wanted| end.eq_ignore_ascii_case(wanted)))
                && ScriptLanguage::of_path(path).is_none()
        };
        self.files.iter().map(|(path, _)| path.as_path()).filter(is_wanted).collect()
    }
}

fn damaged(error: ZipError) -> Message {
    msg!("pattern-zip-damaged", cause = error.to_string())
}

/// Turns the name of an entry into a relative path that stays below whatever it is joined to. Returns `None` for a
/// folder, and for a hidden file such as those that macOS adds beside each file.
fn visible_path(name: &str) -> Option<PathBuf> {
    let file_name = name.rsplit(['/', '\\']).next()?;
    let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
    (!file_name.is_empty() && !file_name.starts_with('.'))
        .then(|| parts.map(|part| part.replace(':', "_")).collect())
}

/// Tells whether `path` is a file that starts like a ZIP archive.
pub fn is_archive(path: &Path) -> bool {
    path.is_file() && File::open(path).and_then(peek).is_ok_and(|(start, _)| start.starts_with(SIGNATURE))
}

/// If `path` leads into an archive, returns the path of the archive and the path within it.
pub fn split_archive_path(path: &Path) -> Option<(&Path, &Path)> {
    let archive =
        path.ancestors().skip(1).find(|ancestor| ancestor.exists()).filter(|file| is_archive(file))?;
    Some((archive, path.strip_prefix(archive).ok()?))
}
