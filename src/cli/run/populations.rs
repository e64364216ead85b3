//! `--out x.csv`: the population of every generation, written as the run goes.

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;

use crate::life::document::CSV_HEADER;
use crate::life::world::Count;
use crate::shared::files::AtomicFile;

/// The longest run that may be listed. That many rows take one or two gigabytes.
pub const MAX_GENERATIONS: u64 = 100_000_000;

pub struct PopulationFile {
    /// The file, or the error after which it can no longer be written.
    file: io::Result<AtomicFile>,
    /// The generation of the first row.
    first: Count,
    /// The generation of the next row to write.
    next: Count,
}

impl PopulationFile {
    pub fn create(path: &Path, first: Count) -> Self {
        let file =
            AtomicFile::create(path).and_then(|mut file| writeln!(file, "{CSV_HEADER}").map(|()| file));
        Self { file, next: first.clone(), first }
    }

    pub fn has_failed(&self) -> bool {
        self.file.is_err()
    }

    pub fn add(&mut self, populations: &[Count]) {
        let Ok(file) = &mut self.file else { return };
        let written = populations
            .iter()
            .try_for_each(|population| writeln!(file, "{},{population}", self.next).map(|()| self.next += 1));
        if let Err(error) = written {
            self.file = Err(error);
        }
    }

    /// Completes the file, cutting off the rows after the generation `last`. There are such rows after
    /// `--until-stable`, which runs past the generation where the world settles.
    pub fn finish(self, last: &Count) -> io::Result<()> {
        let mut file = self.file?;
        if last + 1 < self.next {
            let mut written = file.flushed()?;
            written.rewind()?;
            let mut lines = BufReader::new(written);
            let mut length = 0;
            // The lines to keep are the header and the rows from `first` to `last`, inclusive.
            for _ in 0..last.since(&self.first) + 2 {
                length += lines.skip_until(b'\n')? as u64;
            }
            written.set_len(length)?;
        }
        file.commit()
    }
}
