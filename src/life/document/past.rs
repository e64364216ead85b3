//! Between a document's history and the past that its saves keep, so that going back works after a load.
//!
//! In the window the past is taken from the history, and a loaded one becomes part of it. `lifefield run`
//! makes no edits and never goes back before its first generation, so it only carries a packed past along.

use std::path::Path;
use std::sync::Arc;

use super::backends::Backends;
use super::edit::Edit;
use super::history::{Checkpoint, History, HistoryPosition};
use super::soup_patch::SoupPatch;
use super::state::Document;
use super::stored_cells::{CellCopy, StoredCells};
use crate::life::engine::{Engine, Fill, PasteMode};
use crate::life::pattern::Heading;
use crate::life::store::snapshot::past::{self, Blend, Change, PackedPast, Past, PastStart, UnpackedPast};
use crate::life::store::{self, Header, Saves};
use crate::life::world::{Content, Count, Topology, World};
use crate::shared::text::{Message, msg};

/// A loaded past in the history's own terms.
pub struct LoadedPast {
    pub world: World,
    pub generation: Count,
    pub cells: StoredCells,
    /// Each with the generation in which it was made.
    pub edits: Vec<(Count, Edit)>,
}

impl LoadedPast {
    /// `world` and `generation` are those that `past` leads to.
    pub fn unpack(past: &Past, world: World, generation: &Count) -> Result<Option<Self>, Message> {
        let Past::Kept(packed) = past else { return Ok(None) };
        let UnpackedPast { start, cells, edits } = packed.unpack(world, generation)?;
        let cells = match cells {
            Some(Content::Cells(cells)) => StoredCells::Memory(CellCopy::Strips(vec![cells])),
            Some(Content::Tree { tree, .. }) => StoredCells::Memory(CellCopy::Tree(tree)),
            None => StoredCells::Recipe(start.soup.map(|(soup, size)| SoupPatch { soup, size })),
        };
        let edits = edits.into_iter().map(|(generation, change)| (generation, edit_of(change))).collect();
        Ok(Some(Self { world: start.world, generation: start.generation, cells, edits }))
    }

    /// The first generation with the edits that were made in it, as the window goes back to it.
    fn starting_engine(&self, backends: &Backends) -> Result<Engine, Message> {
        let mut engine = backends.engine(self.world)?;
        self.cells.restore_into(&mut engine, backends)?;
        engine.set_generation(self.generation.clone());
        for (_, edit) in self.edits.iter().take_while(|(generation, _)| *generation == self.generation) {
            edit.apply(&mut engine, backends)?;
        }
        Ok(engine)
    }
}

/// Writes the pattern from which a save was run, in the format that the extension of `path` names. Returns what
/// that format could not keep.
pub fn export_start(
    saves: &Saves,
    name: &str,
    path: &Path,
    backends: &Backends,
) -> Result<Vec<Message>, Message> {
    let Header { heading, past, .. } = saves.load(name)?.header;
    let Some(loaded) = LoadedPast::unpack(&past, heading.world, &heading.generation)? else {
        if past == Past::Unknown && !heading.generation.is_zero() {
            return Err(msg!("save-without-start", name = name));
        }
        return saves.export(name, path);
    };
    let mut engine = loaded.starting_engine(backends)?;
    let heading = Heading { world: engine.world(), generation: loaded.generation, about: heading.about };
    store::export(path, &Header { past: Past::NotRun, ..heading.into() }, &mut engine.supply())
}

/// The past of a world that is a soup, with `edits` made in its first generation.
pub fn of_soup(world: World, generation: &Count, soup: SoupPatch, edits: &[Edit]) -> Past {
    let start = PastStart { world, generation: generation.clone(), soup: Some((soup.soup, soup.size)) };
    let edits: Vec<_> = edits.iter().map(|edit| (generation.clone(), change_of(edit))).collect();
    PackedPast::pack(&start, None, &edits).map_or(Past::Unknown, Past::Kept)
}

/// The past of a snapshot that options have given another rule or moved to the plane as it was opened.
/// No edit stands for any other change of edges, so the snapshot's cells then become the start.
pub fn changed_to(past: Past, saved: &Heading, world: World) -> Past {
    let Past::Kept(packed) = &past else { return past };
    if world == saved.world {
        return past;
    }
    if ![saved.world.topology, Topology::PLANE].contains(&world.topology) {
        return Past::Unknown;
    }
    let Ok(mut unpacked) = packed.unpack(saved.world, &saved.generation) else { return Past::Unknown };
    if world.rule != saved.world.rule {
        unpacked.edits.push((saved.generation.clone(), Change::Rule(world.rule)));
    }
    if world.topology != saved.world.topology {
        unpacked.edits.push((saved.generation.clone(), Change::Reshape(world.topology)));
    }
    unpacked.pack().map_or(Past::Unknown, Past::Kept)
}

/// What a document keeps so as not to pack its past anew for each save.
#[derive(Default)]
pub struct PastCache {
    /// The past that the document was opened with, until [`Document::fix_past`].
    opened_with: Past,
    packed: Option<Packed>,
}

impl PastCache {
    pub fn opened_with(past: Past) -> Self {
        Self { opened_with: past, packed: None }
    }
}

struct Packed {
    past: Past,
    /// The revision that it was packed in. `None` if it holds whatever the history does.
    revision: Option<u64>,
    /// In this generation the present is the starting pattern, and is not stored twice.
    unrun_in: Option<Count>,
    /// Whether it reaches as far back as is known.
    is_complete: bool,
}

impl Document {
    /// For a document that only runs from here on: its saves keep the past that it was opened with, or else
    /// the present as their start.
    pub(super) fn fix_past(&mut self) {
        let engine = &mut self.timeline.engine;
        let (past, unrun_in) = match std::mem::take(&mut self.past.opened_with) {
            kept @ Past::Kept(_) => (kept, None),
            Past::Unknown | Past::NotRun => {
                let start =
                    PastStart { world: engine.world(), generation: engine.generation().clone(), soup: None };
                let packed = PackedPast::pack(&start, Some(&mut engine.supply()), &[]);
                (packed.map_or(Past::Unknown, Past::Kept), Some(start.generation))
            }
        };
        self.past.packed =
            Some(Packed { is_complete: past != Past::Unknown, past, revision: None, unrun_in });
    }

    /// What a save of the present keeps.
    pub(super) fn past(&mut self) -> Past {
        let now = self.timeline.now();
        let revision = self.timeline.revision;
        let is_fresh = |packed: &Packed| packed.revision.is_none_or(|packed_in| packed_in == revision);
        if !self.past.packed.as_ref().is_some_and(is_fresh) {
            self.past.packed = pack_history(&self.timeline.history, &now, revision);
        }
        match &self.past.packed {
            Some(packed) if packed.unrun_in != Some(now.generation) => packed.past.clone(),
            _ => Past::NotRun,
        }
    }

    /// What to tell the user who has just saved, if the save lacks the starting pattern.
    pub fn notice_of_lost_start(&mut self) -> Option<Message> {
        let is_lost = self.past() != Past::NotRun
            && self.past.packed.as_ref().is_some_and(|packed| !packed.is_complete);
        is_lost.then(|| msg!("save-start-too-large"))
    }
}

/// `None` if the present is the starting pattern, and no seed would be lost by saying only that.
fn pack_history(history: &History, now: &HistoryPosition, revision: u64) -> Option<Packed> {
    let packed =
        |past, is_complete| Some(Packed { past, revision: Some(revision), unrun_in: None, is_complete });
    let checkpoints: Vec<_> = history.checkpoints_before(now).collect();
    let Some(first) = checkpoints.first() else {
        return packed(Past::Unknown, false).filter(|_| !now.generation.is_zero());
    };
    let entries = &history.entries[first.at.applied..now.applied];
    let has_soup = matches!(first.cells, StoredCells::Recipe(Some(_)))
        || entries.iter().any(|entry| matches!(entry.edit, Some(Edit::Fill { fill: Fill::Soup(_), .. })));
    let is_unrun = first.at.generation == now.generation;
    if is_unrun && !has_soup {
        return None;
    }
    // If the first checkpoint and the edits are too large, a later one that includes edits may fit.
    let with_first_edits = checkpoints.iter().rfind(|later| later.at.generation == first.at.generation);
    let with_all_edits = checkpoints.iter().find(|later| later.at.applied == now.applied);
    let mut candidates: Vec<_> =
        [Some(first), with_first_edits, with_all_edits].into_iter().flatten().collect();
    candidates.dedup_by_key(|checkpoint| checkpoint.at.clone());
    for checkpoint in candidates {
        if let Some(past) = pack_from(checkpoint, history, now) {
            return packed(Past::Kept(past), checkpoint.at.generation == first.at.generation);
        }
    }
    packed(Past::Unknown, false).filter(|_| !is_unrun)
}

fn pack_from(checkpoint: &Checkpoint, history: &History, now: &HistoryPosition) -> Option<PackedPast> {
    let entries = history.entries[checkpoint.at.applied..now.applied].iter();
    let edits: Vec<_> = entries
        .filter_map(|entry| Some((entry.generation.clone(), change_of(entry.edit.as_ref()?))))
        .collect();
    let start =
        PastStart { world: checkpoint.world, generation: checkpoint.at.generation.clone(), soup: None };
    match &checkpoint.cells {
        StoredCells::Recipe(patch) => {
            let soup = patch.map(|patch| (patch.soup, patch.size));
            PackedPast::pack(&PastStart { soup, ..start }, None, &edits)
        }
        // The factor allows for what a copy takes besides its cells.
        StoredCells::Memory(copy) if copy.memory() <= 2 * past::MOST_CELL_BYTES => {
            copy.stream(|cells| PackedPast::pack(&start, Some(cells), &edits))
        }
        StoredCells::Memory(_) | StoredCells::File { .. } => None,
    }
}

fn change_of(edit: &Edit) -> Change {
    match *edit {
        Edit::Paste { ref cells, col, row, mode } => {
            let mode = match mode {
                PasteMode::Or => Blend::Or,
                PasteMode::Copy => Blend::Copy,
                PasteMode::Xor => Blend::Xor,
                PasteMode::Erase => Blend::Erase,
            };
            Change::Paste { cells: Arc::clone(cells), col, row, mode }
        }
        Edit::Fill { rect, fill: Fill::Dead } => Change::Clear(rect),
        Edit::Fill { rect, fill: Fill::Invert } => Change::Invert(rect),
        Edit::Fill { rect, fill: Fill::Soup(soup) } => Change::Soup(rect, soup),
        Edit::Rule(rule) => Change::Rule(rule),
        Edit::Reshape(topology) => Change::Reshape(topology),
    }
}

fn edit_of(change: Change) -> Edit {
    match change {
        Change::Paste { cells, col, row, mode } => {
            let mode = match mode {
                Blend::Or => PasteMode::Or,
                Blend::Copy => PasteMode::Copy,
                Blend::Xor => PasteMode::Xor,
                Blend::Erase => PasteMode::Erase,
            };
            Edit::Paste { cells, col, row, mode }
        }
        Change::Clear(rect) => Edit::Fill { rect, fill: Fill::Dead },
        Change::Invert(rect) => Edit::Fill { rect, fill: Fill::Invert },
        Change::Soup(rect, soup) => Edit::Fill { rect, fill: Fill::Soup(soup) },
        Change::Rule(rule) => Edit::Rule(rule),
        Change::Reshape(topology) => Edit::Reshape(topology),
    }
}
