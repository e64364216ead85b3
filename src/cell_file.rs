//! An engine's cells as a snapshot in a nameless file, which goes with the program however that ends.

use std::fs::File;
use std::io::{BufReader, BufWriter, Seek, Write};
use std::path::Path;

use crate::engine::Engine;
use crate::life::Rect;
use crate::pattern::Heading;
use crate::start::{Progress, fill_from};
use crate::store::{Header, Snapshot, snapshot};
use crate::text::Message;

pub struct CellFile {
    file: File,
    pub bytes: u64,
}

impl CellFile {
    pub fn write(engine: &mut Engine, folder: &Path, progress: &mut Progress) -> Result<Self, Message> {
        let (world, generation) = (engine.world(), engine.generation());
        let header = Header { heading: Heading { world, generation, about: Default::default() }, view: None };
        let mut source = |strip: Rect| {
            progress(strip.row as f32 / world.size.height as f32)?;
            engine.read(strip)
        };
        let mut out = BufWriter::new(tempfile::tempfile_in(folder)?);
        snapshot::write(&header, &mut source, &mut out)?;
        out.flush()?;
        let (file, _) = out.into_parts();
        Ok(Self { bytes: file.metadata()?.len(), file })
    }

    /// Replaces the cells and the generation of an engine whose world has the same size.
    pub fn restore(&self, engine: &mut Engine) -> Result<(), Message> {
        let mut file = self.file.try_clone()?;
        file.rewind()?;
        let snapshot = Snapshot::new(BufReader::new(file), "checkpoint")?;
        engine.clear()?;
        fill_from(snapshot, engine, &mut |_| Ok(()))
    }
}
