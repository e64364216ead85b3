//! The rule files in a snapshot's JSON. A world under a rule file is stored with that file's whole text, so that it opens
//! the same without the file, and after the file has changed. The built-in rules are no exception.
//!
//! The header and the past each have a list of their own, since a past is copied from save to save as it is.

use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::chunk::{self, damaged};
use crate::life::rule_files::compile_text;
use crate::life::world::{Rule, RuleSource};
use crate::shared::memory;
use crate::shared::text::Message;

/// The most different rule files in one list, and the most bytes of their texts together.
const MOST_FILES: usize = 100;
const MOST_BYTES: usize = 64 << 20;
const ZSTD_LEVEL: i32 = 3;

/// The different rule files of some worlds, which refer to them by index.
#[derive(Default)]
pub struct RuleFiles(Vec<Rule>);

/// The JSON form of one file.
#[derive(Serialize, Deserialize)]
pub struct RuleFileFields {
    /// The length of the text in UTF-8.
    bytes: usize,
    /// The text, compressed with zstd, in base 64.
    packed: String,
}

impl RuleFiles {
    /// Adds `rule` unless it is listed already. Returns `None` if it is no rule file.
    pub fn index_of(&mut self, rule: &Rule) -> Option<usize> {
        rule.file()?;
        Some(self.0.iter().position(|known| known == rule).unwrap_or_else(|| {
            self.0.push(rule.clone());
            self.0.len() - 1
        }))
    }

    pub fn get(&self, index: usize) -> Result<Rule, Message> {
        self.0.get(index).cloned().ok_or_else(damaged)
    }

    /// Fails if the files are past the limits, which a single one never is.
    pub fn to_fields(&self) -> io::Result<Vec<RuleFileFields>> {
        let texts = self.0.iter().filter_map(|rule| Some(rule.file()?.text()));
        if !is_within_limits(texts.clone().map(str::len)) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let pack = |text: &str| {
            let packed = STANDARD.encode(zstd::bulk::compress(text.as_bytes(), ZSTD_LEVEL)?);
            Ok(RuleFileFields { bytes: text.len(), packed })
        };
        texts.map(pack).collect()
    }

    pub fn from_fields(files: &[RuleFileFields]) -> Result<Self, Message> {
        if !is_within_limits(files.iter().map(|file| file.bytes)) {
            return Err(damaged());
        }
        let unpack = |file: &RuleFileFields| {
            memory::check_with_reserve(0, 2 * file.bytes as u64)?;
            let text = chunk::unpack(&STANDARD.decode(&file.packed).map_err(|_| damaged())?, file.bytes)?;
            compile_text(str::from_utf8(&text).map_err(|_| damaged())?)
        };
        files.iter().map(unpack).collect::<Result<_, _>>().map(Self)
    }
}

fn is_within_limits(lengths: impl Iterator<Item = usize> + Clone) -> bool {
    lengths.clone().count() <= MOST_FILES
        && lengths.clone().all(|length| length <= RuleSource::MOST_BYTES)
        && lengths.sum::<usize>() <= MOST_BYTES
}
