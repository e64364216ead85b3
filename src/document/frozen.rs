//! All the cells of a world, apart from any engine. Checkpoints, autosaves and the move to another
//! back end copy a world only through here.

use std::fs::File;
use std::io::{BufReader, BufWriter, Seek, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::progress::{Cancelled, OnProgress};
use crate::engine::{Engine, Fill, PasteMode};
use crate::life::{Cells, Rect, Soup};
use crate::pattern::{Heading, STRIP_ROWS, Source};
use crate::store::{Header, Snapshot, snapshot};
use crate::text::Message;

/// A copy that takes no longer is finished sooner than anyone could notice, and is never cancelled.
const UNNOTICED: Duration = Duration::from_millis(4);

pub enum Frozen {
    /// Only the recipe: a soup, or nothing alive.
    Filled(Option<Soup>),
    Memory(CellCopy),
    /// A snapshot in a nameless file, which goes with the program however that ends.
    File {
        file: File,
        bytes: u64,
    },
}

/// The strips that have live cells.
pub struct CellCopy(Vec<(Rect, Cells)>);

pub enum NotFrozen {
    /// It would take about this many bytes.
    TooLarge(u64),
    Cancelled,
    Failed(Message),
}

impl CellCopy {
    /// Gives up early if the cells would take more than `limit` bytes.
    pub fn of(engine: &mut Engine, limit: u64, progress: &mut OnProgress) -> Result<Self, NotFrozen> {
        let (started, population) = (Instant::now(), engine.population());
        let (mut strips, mut bytes, mut copied) = (Vec::new(), 0, 0);
        for strip in engine.world().size.rect().strips(STRIP_ROWS) {
            let cells = engine.read(strip).map_err(NotFrozen::Failed)?;
            if cells.is_empty() {
                continue;
            }
            bytes += cells.memory();
            copied += cells.population();
            let share = copied as f64 / population as f64;
            // Once a fair sample is in, its bytes for each live cell tell whether the rest will fit.
            if bytes >= limit / 32 && bytes as f64 > limit as f64 * share {
                return Err(NotFrozen::TooLarge((bytes as f64 / share) as u64));
            }
            if started.elapsed() > UNNOTICED && progress(share as f32) == Err(Cancelled) {
                return Err(NotFrozen::Cancelled);
            }
            strips.push((strip, cells));
        }
        Ok(Self(strips))
    }

    /// Hands the cells to a writer, on any thread.
    pub fn stream<T>(&self, write: impl FnOnce(&mut Source) -> T) -> T {
        write(&mut |wanted| {
            let mut cells = Cells::new(wanted.size);
            for (strip, part) in self.0.iter().filter(|(strip, _)| strip.intersection(wanted).is_some()) {
                cells.overlay(part, strip.col - wanted.col, strip.row - wanted.row);
            }
            Ok(cells)
        })
    }
}

impl Frozen {
    pub fn on_disk(engine: &mut Engine, folder: &Path, progress: &mut OnProgress) -> Result<Self, NotFrozen> {
        let heading = Heading { world: engine.world(), generation: 0, about: Default::default() };
        stream(engine, progress, |source| {
            let mut out = BufWriter::new(tempfile::tempfile_in(folder)?);
            snapshot::write(&Header { heading, view: None }, source, &mut out)?;
            out.flush()?;
            let (file, _) = out.into_parts();
            Ok(Self::File { bytes: file.metadata()?.len(), file })
        })
    }

    /// Replaces the cells of an engine whose world has the same size. Its generation stays.
    pub fn thaw(&self, engine: &mut Engine) -> Result<(), Message> {
        match self {
            Self::Filled(soup) => {
                engine.fill(engine.world().size.rect(), soup.map_or(Fill::Dead, Fill::Soup))
            }
            Self::Memory(CellCopy(strips)) => {
                engine.clear()?;
                strips.iter().try_for_each(|(at, cells)| engine.paste(cells, at.col, at.row, PasteMode::Or))
            }
            Self::File { file, .. } => {
                let mut file = file.try_clone()?;
                file.rewind()?;
                let snapshot = Snapshot::new(BufReader::new(file), "checkpoint")?;
                engine.clear()?;
                fill_from(snapshot, engine, &mut |_| Ok(()))
            }
        }
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> u64 {
        match self {
            Self::Memory(CellCopy(strips)) => strips.iter().map(|(_, cells)| cells.memory()).sum(),
            _ => 0,
        }
    }

    pub fn disk_bytes(&self) -> Option<u64> {
        if let Self::File { bytes, .. } = self { Some(*bytes) } else { None }
    }
}

/// Hands an engine's cells to a writer, without a copy of them all.
pub fn stream<T>(
    engine: &mut Engine,
    progress: &mut OnProgress,
    write: impl FnOnce(&mut Source) -> Result<T, Message>,
) -> Result<T, NotFrozen> {
    let (height, mut is_cancelled) = (engine.world().size.height, false);
    let outcome = write(&mut |strip| {
        progress(strip.row as f32 / height as f32).inspect_err(|_| is_cancelled = true)?;
        engine.read(strip)
    });
    outcome.map_err(|cause| if is_cancelled { NotFrozen::Cancelled } else { NotFrozen::Failed(cause) })
}

/// Gives an empty engine the cells of a snapshot of its size.
pub fn fill_from(
    mut snapshot: Snapshot,
    engine: &mut Engine,
    progress: &mut OnProgress,
) -> Result<(), Message> {
    while let Some((strip, cells)) = snapshot.next_strip()? {
        progress(strip.row as f32 / engine.world().size.height as f32)?;
        engine.paste(&cells, strip.col, strip.row, PasteMode::Or)?;
    }
    Ok(())
}

/// A guess at the bytes of a copy, made without reading a cell.
pub fn guessed_bytes(engine: &Engine) -> u64 {
    // Ash has about one live cell in every four bytes.
    engine.population().saturating_mul(4).min(engine.world().size.area() / 8)
}

impl From<NotFrozen> for Message {
    fn from(failure: NotFrozen) -> Self {
        match failure {
            NotFrozen::TooLarge(_) => std::io::Error::from(std::io::ErrorKind::OutOfMemory).into(),
            NotFrozen::Cancelled => Cancelled.into(),
            NotFrozen::Failed(cause) => cause,
        }
    }
}
