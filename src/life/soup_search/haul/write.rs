//! Writing a haul in Catagolue's format.

use std::io::{self, Write};

use md5::{Digest, Md5};

use super::model::{Haul, VERSION, VERSION_PREFIX};

impl Haul {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let root = self.root();
        // An upload would have its authentication in the first line.
        writeln!(out, "testing")?;
        writeln!(out, "@VERSION {VERSION_PREFIX}{VERSION}")?;
        writeln!(out, "@MD5 {:x}", Md5::digest(root))?;
        writeln!(out, "@ROOT {root}")?;
        writeln!(out, "@RULE {}", self.rule)?;
        writeln!(out, "@SYMMETRY {}", self.symmetry)?;
        writeln!(out, "@NUM_SOUPS {}", self.tally.soups)?;
        writeln!(out, "@NUM_OBJECTS {}", self.tally.objects())?;
        // Catagolue's hauls always start at index 0 of one root, so any other needs lines of our own.
        if !matches!(&self.ranges[..], [only] if only.indices.start == 0) {
            for range in &self.ranges {
                writeln!(out, "@SOUPS {} {} {}", range.indices.start, range.count(), range.root)?;
            }
        }
        let kinds = self.tally.commonest_first();
        writeln!(out, "\n@CENSUS TABLE")?;
        for (code, sightings) in &kinds {
            writeln!(out, "{code} {}", sightings.count)?;
        }
        writeln!(out, "\n@SAMPLE_SOUPIDS")?;
        for (code, sightings) in &kinds {
            let endings = sightings.samples.iter().map(|id| &id[root.len()..]);
            writeln!(out, "{}", [*code].into_iter().chain(endings).collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}
