//! The rule files that come with a pattern, and the limits on them. They may be in its ZIP archive, after the `!` of an
//! RLE, as Golly and LifeViewer have it, or before the pattern, as in many forum posts.

use crate::life::world::RuleSource;
use crate::shared::text::{Message, bytes, msg};

/// The most rule files, and the most bytes of them, that one text or archive may carry.
const MOST_RULES: usize = 10_000;
const MOST_BYTES: usize = 64 << 20;

/// The rule files that have been found so far in a text or an archive.
#[derive(Clone, Default)]
pub struct CarriedRules {
    sources: Vec<RuleSource>,
    /// The number of files, including those that proved to be no rules.
    files: usize,
    bytes: usize,
}

impl CarriedRules {
    /// Counts one more file, of this `length`, and fails if it is past the limits.
    pub fn count(&mut self, length: usize) -> Result<(), Message> {
        self.files += 1;
        self.bytes = self.bytes.saturating_add(length);
        if self.files > MOST_RULES || self.bytes > MOST_BYTES {
            return Err(msg!("pattern-too-many-rules", count = MOST_RULES, limit = bytes(MOST_BYTES as u64)));
        }
        Ok(())
    }

    /// Keeps a file that has been counted.
    pub fn push(&mut self, source: RuleSource) {
        self.sources.push(source);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn sources(&self) -> &[RuleSource] {
        &self.sources
    }

    pub fn into_sources(self) -> Vec<RuleSource> {
        self.sources
    }
}
