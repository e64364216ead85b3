//! Copies of all the cells of a world, held outside any engine.
//!
//! Checkpoints, autosaves and recovery copy a world only through this module. The cost is proportional to the
//! live area, or to the number of nodes of a HashLife tree, and not to the size of the world.
//!
//! A *strip* is a horizontal band of the world, the unit in which an engine hands out its cells. *Tiles* are
//! the algorithm that steps plain bitmaps, as opposed to HashLife.

use std::fs::File;
use std::io::{BufReader, BufWriter, Seek, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::backends::Backends;
use super::progress::{Cancelled, OnProgress};
use super::soup_patch::SoupPatch;
use crate::life::engine::{Algorithm, Engine, Fault};
use crate::life::pattern::WorldMetadata;
use crate::life::store::{Snapshot, snapshot};
use crate::life::world::tree::Tree;
use crate::life::world::{CellSource, Cells, Count, RuleTable, StateMap, StripVisitor, World};
use crate::shared::memory;
use crate::shared::text::Message;

/// A copy of strips cannot be cancelled until it has taken this long, which is too short for the user to notice. A
/// copy of a tree cannot be cancelled at all.
const NEGLIGIBLE_TIME: Duration = Duration::from_millis(4);
/// Strips of up to this many bytes in all are restored into the current algorithm, so that HashLife keeps its cached
/// results. A larger copy goes to tiles, unless the user has fixed the algorithm.
const SMALL_STRIP_BYTES: u64 = 1 << 20;
/// The size of a copy is predicted once it has reached one part in this many of its limit.
const PREDICTION_DIVISOR: u64 = 32;

/// The cells of a checkpoint.
pub enum StoredCells {
    /// No cells are stored, because the world is just this soup, or is empty if there is none.
    Recipe(Option<SoupPatch>),
    Memory(CellCopy),
    /// A snapshot in an unnamed temporary file, which disappears however the program ends.
    File {
        file: File,
        bytes: u64,
    },
}

/// A copy in memory, in the form that the engine had: horizontal strips of cells, or a HashLife tree.
pub enum CellCopy {
    Strips(Vec<Cells>),
    Tree(Arc<Tree>),
}

pub enum CopyError {
    /// The copy would take about this many bytes.
    TooLarge(u64),
    Cancelled,
    Failed(Message),
}

impl CellCopy {
    /// Copies the engine's cells. Fails early if they would take more than `limit` bytes, or more than half
    /// of the free memory.
    pub fn of(engine: &mut Engine, limit: u64, progress: &mut OnProgress) -> Result<Self, CopyError> {
        let limit = limit.min(memory::room() / 2);
        if let Some(tree) = engine.tree() {
            // The engine's tree also holds garbage and cached results, so only a copy shows the pattern's
            // size.
            let copy = if limit > 0 { tree.copied().ok().map(Arc::new) } else { None };
            let bytes = copy.as_deref().unwrap_or(tree).memory();
            return match copy {
                Some(copy) if bytes <= limit => Ok(Self::Tree(copy)),
                _ => Err(CopyError::TooLarge(bytes)),
            };
        }
        let started = Instant::now();
        let population = engine.occupied().to_f64();
        let mut strips = Vec::new();
        let mut bytes = 0;
        let mut copied = 0;
        engine.strips(|strip| {
            bytes += strip.memory();
            copied += strip.population();
            let fraction = copied as f64 / population;
            // Once enough has been copied, the bytes per live cell so far predict whether the rest will fit.
            if bytes >= limit / PREDICTION_DIVISOR && bytes as f64 > limit as f64 * fraction {
                return Err(CopyError::TooLarge((bytes as f64 / fraction) as u64));
            }
            if started.elapsed() > NEGLIGIBLE_TIME {
                progress(fraction as f32)?;
            }
            strips.push(strip.clone());
            Ok(())
        })?;
        Ok(Self::Strips(strips))
    }

    /// Passes the cells to `write`. This needs no engine, so it can run on any thread.
    pub fn stream<T>(&self, write: impl FnOnce(&mut CellSource) -> T) -> T {
        match self {
            Self::Strips(strips) => write(&mut CellSource::new(|visit| strips.iter().try_for_each(visit))),
            Self::Tree(tree) => write(&mut tree.cell_source()),
        }
    }

    /// Returns the approximate size in memory, in bytes.
    pub fn memory(&self) -> u64 {
        match self {
            Self::Strips(strips) => strips.iter().map(Cells::memory).sum(),
            Self::Tree(tree) => tree.memory(),
        }
    }
}

impl StoredCells {
    pub fn on_disk(engine: &mut Engine, folder: &Path, progress: &mut OnProgress) -> Result<Self, CopyError> {
        let world = engine.world().clone();
        stream(engine, progress, |source| Self::write_file(world, source, folder))
    }

    /// Moves a copy in memory, of cells of `world`, to a file in `folder`. If that fails, it stays where it is.
    pub fn move_to_disk(&mut self, world: &World, folder: &Path) {
        if let Self::Memory(copy) = self
            && let Ok(file) = copy.stream(|source| Self::write_file(world.clone(), source, folder))
        {
            *self = file;
        }
    }

    fn write_file(mut world: World, source: &mut CellSource, folder: &Path) -> Result<Self, Message> {
        // Only the cells are read back. So a rule file gives way to a rule with as many states, which takes no room
        // and need not be compiled again.
        if let Some(file) = world.rule.file() {
            world.rule = RuleTable::CONWAY.with_states(file.states()).into();
        }
        let metadata = WorldMetadata { world, generation: Count::ZERO, about: Default::default() };
        std::fs::create_dir_all(folder)?;
        let mut out = BufWriter::new(tempfile::tempfile_in(folder)?);
        snapshot::write(&metadata.into(), source, &mut out)?;
        out.flush()?;
        let (file, _) = out.into_parts();
        Ok(Self::File { bytes: file.metadata()?.len(), file })
    }

    /// Replaces the cells of `engine`, which must have the same topology. Its generation is unchanged.
    pub fn restore_into(&self, engine: &mut Engine, backends: &Backends) -> Result<(), Message> {
        match self {
            Self::Recipe(Some(patch)) => patch.fill(engine, backends, &mut |_| Ok(()))?,
            Self::Recipe(None) => engine.clear(),
            Self::Memory(CellCopy::Tree(tree)) => {
                engine.clear();
                backends.add_tree(engine, tree)?;
            }
            Self::Memory(CellCopy::Strips(strips)) => {
                engine.clear();
                if self.memory() > SMALL_STRIP_BYTES {
                    prefer_tiles(engine)?;
                }
                strips.iter().try_for_each(|strip| backends.add_strip(engine, strip))?;
            }
            Self::File { file, .. } => {
                let mut file = file.try_clone()?;
                file.rewind()?;
                let snapshot = Snapshot::new(BufReader::new(file), "checkpoint")?;
                engine.clear();
                fill_from(snapshot, &StateMap::from_fn(|state| state), engine, backends, &mut |_| Ok(()))?;
            }
        }
        Ok(())
    }

    /// Returns the approximate size in memory, in bytes.
    pub fn memory(&self) -> u64 {
        if let Self::Memory(copy) = self { copy.memory() } else { 0 }
    }

    pub fn disk_bytes(&self) -> Option<u64> {
        if let Self::File { bytes, .. } = self { Some(*bytes) } else { None }
    }
}

/// Passes an engine's cells to `write` piece by piece, without making a full copy.
pub fn stream<T>(
    engine: &mut Engine,
    progress: &mut OnProgress,
    write: impl FnOnce(&mut CellSource) -> Result<T, Message>,
) -> Result<T, CopyError> {
    let population = engine.occupied().to_f64();
    let mut is_cancelled = false;
    let CellSource { mut strips, tree } = engine.cell_source();
    let strips_with_progress = |visit: &mut StripVisitor| {
        let mut cells_done = 0;
        strips(&mut |strip| {
            progress((cells_done as f64 / population) as f32).inspect_err(|_| is_cancelled = true)?;
            cells_done += strip.population();
            visit(strip)
        })
    };
    let outcome = write(&mut CellSource { tree, strips: Box::new(strips_with_progress) });
    outcome.map_err(|cause| if is_cancelled { CopyError::Cancelled } else { CopyError::Failed(cause) })
}

/// Fills an empty engine with the cells of a snapshot, at the same coordinates, with their states changed by
/// `conversion`.
pub fn fill_from(
    mut snapshot: Snapshot,
    conversion: &StateMap,
    engine: &mut Engine,
    backends: &Backends,
    progress: &mut OnProgress,
) -> Result<(), Message> {
    if let Some(mut tree) = snapshot.take_tree()? {
        if !conversion.keeps_up_to(tree.highest_state()) {
            tree = tree.mapped(conversion)?;
        }
        return Ok(backends.add_tree(engine, &tree)?);
    }
    prefer_tiles(engine)?;
    let mut blocks = 0;
    while let Some(mut strip) = snapshot.next_strip()? {
        progress(snapshot.fraction_read())?;
        if !conversion.keeps_up_to(strip.highest_state()) {
            strip = strip.mapped(conversion);
        }
        match backends.add_strip(engine, &strip) {
            Err(Fault::MemoryFull(shortage)) => {
                let bytes_per_block = engine.cell_memory().checked_div(blocks).unwrap_or(Cells::BLOCK_BYTES);
                return Err(snapshot.too_large(shortage, bytes_per_block as f64));
            }
            outcome => outcome?,
        }
        blocks += strip.planes().map(Cells::block_count).sum::<u64>();
    }
    Ok(())
}

/// Switches an empty world to tiles, unless an algorithm is *pinned*, so that the engine may not switch. Cells that
/// were stored from tiles may be too many for a tree.
fn prefer_tiles(engine: &mut Engine) -> Result<(), Fault> {
    if engine.backend().algorithm.is_some() {
        return Ok(());
    }
    // Pinning converts the world. The pin is then lifted, so that the engine may still switch later.
    engine.pin_algorithm(Some(Algorithm::Tiles))?;
    engine.pin_algorithm(None)
}

/// Estimates the size of a copy in bytes, without reading any cells.
pub fn guessed_bytes(engine: &Engine) -> u64 {
    // Neither a tree's population nor its memory says how many nodes the pattern uses, and usually they are
    // few.
    if engine.tree().is_some() {
        return 0;
    }
    // The ash of a settled soup takes about four bytes for each live cell.
    engine.occupied().saturating_u64().saturating_mul(4).min(engine.cell_memory() / 2)
}

impl From<Fault> for CopyError {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault.into())
    }
}

impl From<Cancelled> for CopyError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<CopyError> for Message {
    fn from(failure: CopyError) -> Self {
        match failure {
            CopyError::TooLarge(bytes) => memory::shortage(bytes).into(),
            CopyError::Cancelled => Cancelled.into(),
            CopyError::Failed(cause) => cause,
        }
    }
}
