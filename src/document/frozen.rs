//! All the cells of a world, apart from any engine. Checkpoints, autosaves and recovery copy a world only
//! through here, and it costs them by what lives.

use std::fs::File;
use std::io::{BufReader, BufWriter, Seek, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::backends::Backends;
use super::progress::{Cancelled, OnProgress};
use super::soup_patch::SoupPatch;
use crate::engine::{Engine, Fault, available_memory};
use crate::life::{Cells, Count, Supply};
use crate::pattern::Heading;
use crate::store::{Header, Snapshot, snapshot};
use crate::text::Message;

/// A copy that takes no longer is finished sooner than anyone could notice, and is never cancelled.
const UNNOTICED: Duration = Duration::from_millis(4);
/// The engine leaves room for a copy of so many bytes, however full the memory is.
const SMALL_COPY: u64 = 8 << 20;

pub enum Frozen {
    /// Only the recipe: a soup, or nothing alive.
    Filled(Option<SoupPatch>),
    Memory(CellCopy),
    /// A snapshot in a nameless file, which goes with the program however that ends.
    File {
        file: File,
        bytes: u64,
    },
}

/// The strips of a [`Supply`].
pub struct CellCopy(Vec<Cells>);

pub enum NotFrozen {
    /// It would take about this many bytes.
    TooLarge(u64),
    Cancelled,
    Failed(Message),
}

impl CellCopy {
    /// Gives up early if the cells would take more than `limit` bytes, or much of the memory that is left.
    pub fn of(engine: &mut Engine, mut limit: u64, progress: &mut OnProgress) -> Result<Self, NotFrozen> {
        if limit > SMALL_COPY && engine.cell_memory() > SMALL_COPY {
            limit = limit.min(SMALL_COPY.max(available_memory() / 4));
        }
        let (started, population) = (Instant::now(), engine.population().to_f64());
        let (mut strips, mut bytes, mut copied) = (Vec::new(), 0, 0);
        engine.strips(|strip| {
            bytes += strip.memory();
            copied += strip.population();
            let share = copied as f64 / population;
            // Once a fair sample is in, its bytes for each live cell tell whether the rest will fit.
            if bytes >= limit / 32 && bytes as f64 > limit as f64 * share {
                return Err(NotFrozen::TooLarge((bytes as f64 / share) as u64));
            }
            if started.elapsed() > UNNOTICED {
                progress(share as f32)?;
            }
            strips.push(strip.clone());
            Ok(())
        })?;
        Ok(Self(strips))
    }

    /// Hands the cells to a writer, on any thread.
    pub fn stream<T>(&self, write: impl FnOnce(&mut Supply) -> T) -> T {
        write(&mut Supply::new(|visit| self.0.iter().try_for_each(visit)))
    }
}

impl Frozen {
    pub fn on_disk(engine: &mut Engine, folder: &Path, progress: &mut OnProgress) -> Result<Self, NotFrozen> {
        let heading = Heading { world: engine.world(), generation: Count::ZERO, about: Default::default() };
        stream(engine, progress, |source| {
            let mut out = BufWriter::new(tempfile::tempfile_in(folder)?);
            snapshot::write(&Header { heading, view: None }, source, &mut out)?;
            out.flush()?;
            let (file, _) = out.into_parts();
            Ok(Self::File { bytes: file.metadata()?.len(), file })
        })
    }

    /// Replaces the cells of an engine whose world has the same topology. Its generation stays.
    pub fn thaw(&self, engine: &mut Engine, backends: &Backends) -> Result<(), Message> {
        match self {
            Self::Filled(Some(patch)) => patch.fill(engine, backends, &mut |_| Ok(()))?,
            Self::Filled(None) => engine.clear(),
            Self::Memory(CellCopy(strips)) => {
                engine.clear();
                strips.iter().try_for_each(|strip| backends.add_strip(engine, strip))?;
            }
            Self::File { file, .. } => {
                let mut file = file.try_clone()?;
                file.rewind()?;
                let snapshot = Snapshot::new(BufReader::new(file), "checkpoint")?;
                engine.clear();
                fill_from(snapshot, engine, backends, &mut |_| Ok(()))?;
            }
        }
        Ok(())
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> u64 {
        if let Self::Memory(CellCopy(strips)) = self { strips.iter().map(Cells::memory).sum() } else { 0 }
    }

    pub fn disk_bytes(&self) -> Option<u64> {
        if let Self::File { bytes, .. } = self { Some(*bytes) } else { None }
    }
}

/// [`Engine::strips`] with progress, which is the share of the live cells that have passed.
pub fn strips<E: From<Fault> + From<Cancelled>>(
    engine: &mut Engine,
    progress: &mut OnProgress,
    mut visit: impl FnMut(&Cells) -> Result<(), E>,
) -> Result<(), E> {
    let (population, mut passed) = (engine.population().to_f64(), 0);
    engine.strips(|strip| {
        progress((passed as f64 / population) as f32)?;
        passed += strip.population();
        visit(strip)
    })
}

/// Hands an engine's cells to a writer, without a copy of them all.
pub fn stream<T>(
    engine: &mut Engine,
    progress: &mut OnProgress,
    write: impl FnOnce(&mut Supply) -> Result<T, Message>,
) -> Result<T, NotFrozen> {
    let mut is_cancelled = false;
    let watched = &mut |share| progress(share).inspect_err(|_| is_cancelled = true);
    let outcome = write(&mut Supply::new(|visit| strips(engine, watched, visit)));
    outcome.map_err(|cause| if is_cancelled { NotFrozen::Cancelled } else { NotFrozen::Failed(cause) })
}

/// Gives an empty engine the cells of a snapshot with the same coordinates.
pub fn fill_from(
    mut snapshot: Snapshot,
    engine: &mut Engine,
    backends: &Backends,
    progress: &mut OnProgress,
) -> Result<(), Message> {
    while let Some(strip) = snapshot.next_strip()? {
        progress(snapshot.share())?;
        backends.add_strip(engine, &strip)?;
    }
    Ok(())
}

/// A guess at the bytes of a copy, made without reading a cell.
pub fn guessed_bytes(engine: &Engine) -> u64 {
    // Ash has about one live cell in every four bytes.
    engine.population().saturating_u64().saturating_mul(4).min(engine.cell_memory() / 2)
}

impl From<Fault> for NotFrozen {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault.into())
    }
}

impl From<Cancelled> for NotFrozen {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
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
