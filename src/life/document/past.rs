//! Converting between a document's history and the *past* that a save stores: the starting pattern and the
//! edits since, which let the user go back in time after a load.
//!
//! In the window, the past is taken from the history, and a loaded past becomes part of the history.
//! `lifefield run` makes no edits and never goes back before its first generation, so it only passes a packed
//! past on from save to save.
//!
//! A *packed* past is in the encoded form that a save holds.

use std::path::Path;
use std::sync::Arc;

use super::backends::Backends;
use super::edit::Edit;
use super::history::{Checkpoint, History, HistoryPosition};
use super::soup_patch::SoupPatch;
use super::stored_cells::{CellCopy, StoredCells};
use crate::life::engine::{Engine, Fill, PasteMode};
use crate::life::pattern::{WorldMetadata, WriteOptions};
use crate::life::store::snapshot::past::{
    self, PackedPast, Past, PastEdit, PastStart, StoredPasteMode, UnpackedPast,
};
use crate::life::store::{self, Header, Saves};
use crate::life::world::{Anchor, Content, Count, Schedule, Topology, World};
use crate::shared::text::{Message, msg};

/// A save's past, unpacked into the types that the history uses.
pub struct LoadedPast {
    pub world: World,
    pub generation: Count,
    pub anchor: Anchor,
    pub cells: StoredCells,
    /// The edits, each with the generation in which it was made.
    pub edits: Vec<(Count, Edit)>,
}

impl LoadedPast {
    /// `world` and `generation` are those of the save itself. Returns `None` if the save stores no past.
    pub fn unpack(past: &Past, world: &World, generation: &Count) -> Result<Option<Self>, Message> {
        let Past::Kept(packed) = past else { return Ok(None) };
        let UnpackedPast { start, cells, edits } = packed.unpack(world, generation)?;
        let cells = match cells {
            Some(Content::Cells(cells)) => StoredCells::Memory(CellCopy::Strips(vec![cells])),
            Some(Content::Tree { tree, .. }) => StoredCells::Memory(CellCopy::Tree(tree)),
            None => StoredCells::Recipe(start.soup.map(|(soup, size)| SoupPatch { soup, size })),
        };
        let edits =
            edits.into_iter().map(|(generation, stored)| (generation, from_stored_edit(stored))).collect();
        Ok(Some(Self {
            world: start.world,
            generation: start.generation,
            anchor: start.anchor,
            cells,
            edits,
        }))
    }

    /// Returns an engine with the first generation and the edits made in it, which is what going back to the
    /// start shows in the window.
    fn starting_engine(&self, backends: &Backends) -> Result<Engine, Message> {
        let mut engine = backends.engine(&self.world)?;
        self.cells.restore_into(&mut engine, backends)?;
        engine.set_generation(self.generation.clone());
        engine.set_schedule(Schedule { anchor: self.anchor.clone(), ..Schedule::default() });
        for (_, edit) in self.edits.iter().take_while(|(generation, _)| *generation == self.generation) {
            edit.apply(&mut engine, backends)?;
        }
        Ok(engine)
    }
}

/// Exports the starting pattern of the save `name`, in the format that the extension of `path` names. Returns
/// warnings about whatever that format cannot store.
pub fn export_start(
    saves: &Saves,
    name: &str,
    path: &Path,
    options: &WriteOptions,
    backends: &Backends,
) -> Result<Vec<Message>, Message> {
    let Header { mut metadata, past, .. } = saves.load(name)?.header;
    let Some(loaded) = LoadedPast::unpack(&past, &metadata.world, &metadata.generation)? else {
        if past == Past::Unknown && !metadata.generation.is_zero() {
            return Err(msg!("save-without-start", name = name));
        }
        return saves.export(name, path, options);
    };
    let mut engine = loaded.starting_engine(backends)?;
    metadata.about.script.schedule.anchor = engine.schedule().anchor.clone();
    let metadata =
        WorldMetadata { world: engine.world().clone(), generation: loaded.generation, about: metadata.about };
    let header = Header { past: Past::NotRun, ..metadata.into() };
    store::export_with(path, &header, &mut engine.cell_source(), options)
}

/// Returns the past of a world that began as `soup`, with `edits` made in its first generation.
pub fn of_soup(world: &World, generation: &Count, soup: SoupPatch, edits: &[Edit]) -> Past {
    let start = PastStart {
        world: world.clone(),
        generation: generation.clone(),
        soup: Some((soup.soup, soup.size)),
        anchor: Anchor::default(),
    };
    let edits: Vec<_> = edits.iter().map(|edit| (generation.clone(), to_stored_edit(edit))).collect();
    PackedPast::pack(&start, None, &edits).map_or(Past::Unknown, Past::Kept)
}

/// Returns the past of a snapshot that was opened as `world`, when options may have changed its rule or its
/// edges. A new rule and a move to the plane are appended as edits. No edit describes any other change of
/// edges, so the past is then dropped and the snapshot's cells become the start.
pub fn changed_to(past: Past, saved: &WorldMetadata, world: &World) -> Past {
    let Past::Kept(packed) = &past else { return past };
    if *world == saved.world {
        return past;
    }
    if ![saved.world.topology, Topology::PLANE].contains(&world.topology) {
        return Past::Unknown;
    }
    let Ok(mut unpacked) = packed.unpack(&saved.world, &saved.generation) else { return Past::Unknown };
    if world.rule != saved.world.rule {
        unpacked.edits.push((saved.generation.clone(), PastEdit::Rule(world.rule.clone())));
    }
    if world.topology != saved.world.topology {
        unpacked.edits.push((saved.generation.clone(), PastEdit::Reshape(world.topology)));
    }
    unpacked.pack().map_or(Past::Unknown, Past::Kept)
}

/// Packs `checkpoint` and the edits from there to `now`. Returns `None` if they are too large for a save, or if the
/// checkpoint is on disk.
pub fn pack_from(checkpoint: &Checkpoint, history: &History, now: &HistoryPosition) -> Option<PackedPast> {
    let entries = history.entries[checkpoint.at.applied..now.applied].iter();
    let edits: Vec<_> = entries
        .filter_map(|entry| Some((entry.generation.clone(), to_stored_edit(entry.edit.as_ref()?))))
        .collect();
    let start = PastStart {
        world: checkpoint.world.clone(),
        generation: checkpoint.at.generation.clone(),
        soup: None,
        anchor: checkpoint.schedule.anchor.clone(),
    };
    match &checkpoint.cells {
        StoredCells::Recipe(patch) => {
            let soup = patch.map(|patch| (patch.soup, patch.size));
            PackedPast::pack(&PastStart { soup, ..start }, None, &edits)
        }
        // The factor of two allows for the overhead of a copy in memory.
        StoredCells::Memory(copy) if copy.memory() <= 2 * past::MAX_CELL_BYTES => {
            copy.stream(|cells| PackedPast::pack(&start, Some(cells), &edits))
        }
        StoredCells::Memory(_) | StoredCells::File { .. } => None,
    }
}

fn to_stored_edit(edit: &Edit) -> PastEdit {
    match *edit {
        Edit::Paste { ref cells, col, row, mode } => {
            let mode = match mode {
                PasteMode::Or => StoredPasteMode::Or,
                PasteMode::Copy => StoredPasteMode::Copy,
                PasteMode::Xor => StoredPasteMode::Xor,
                PasteMode::Erase => StoredPasteMode::Erase,
                PasteMode::And => StoredPasteMode::And,
            };
            PastEdit::Paste { cells: Arc::clone(cells), col, row, mode }
        }
        Edit::Fill { rect, fill: Fill::Dead } => PastEdit::Clear(rect),
        Edit::Fill { rect, fill: Fill::Invert } => PastEdit::Invert(rect),
        Edit::Fill { rect, fill: Fill::State(state) } => PastEdit::Fill(rect, state),
        Edit::Fill { rect, fill: Fill::Replace { from, to } } => PastEdit::Replace { rect, from, to },
        Edit::Fill { rect, fill: Fill::Soup(soup) } => PastEdit::Soup(rect, soup),
        Edit::Advance => PastEdit::Advance,
        Edit::Rule(ref rule) => PastEdit::Rule(rule.clone()),
        Edit::Reshape(topology) => PastEdit::Reshape(topology),
    }
}

fn from_stored_edit(stored: PastEdit) -> Edit {
    match stored {
        PastEdit::Paste { cells, col, row, mode } => {
            let mode = match mode {
                StoredPasteMode::Or => PasteMode::Or,
                StoredPasteMode::Copy => PasteMode::Copy,
                StoredPasteMode::Xor => PasteMode::Xor,
                StoredPasteMode::Erase => PasteMode::Erase,
                StoredPasteMode::And => PasteMode::And,
            };
            Edit::Paste { cells, col, row, mode }
        }
        PastEdit::Clear(rect) => Edit::Fill { rect, fill: Fill::Dead },
        PastEdit::Invert(rect) => Edit::Fill { rect, fill: Fill::Invert },
        PastEdit::Fill(rect, state) => Edit::Fill { rect, fill: Fill::State(state) },
        PastEdit::Replace { rect, from, to } => Edit::Fill { rect, fill: Fill::Replace { from, to } },
        PastEdit::Soup(rect, soup) => Edit::Fill { rect, fill: Fill::Soup(soup) },
        PastEdit::Advance => Edit::Advance,
        PastEdit::Rule(rule) => Edit::Rule(rule),
        PastEdit::Reshape(topology) => Edit::Reshape(topology),
    }
}
