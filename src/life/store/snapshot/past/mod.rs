//! A saved world's *past* is its starting pattern and the edits since. Life is deterministic, so these
//! reproduce every generation up to the saved one.
//!
//! A soup is stored as its seed. A packed past can be copied from save to save without being unpacked. Its size is
//! limited so that it adds little to the save of a huge world.

mod fields;
mod model;
mod patterns;

use std::collections::HashMap;
use std::sync::Arc;

pub use model::{PastEdit, PastStart, StoredPasteMode};
pub use patterns::MAX_CELL_BYTES;

use super::chunk::{self, damaged};
use super::rule_files::RuleFiles;
use crate::life::world::{CellSource, Content, Count, World};
use crate::shared::text::Message;
use fields::{ChangeFields, EditFields, PastFields, SoupFields, StartFields};
use patterns::{MAX_PACKED_BYTES, PatternReader, PatternWriter};

const MAX_JSON_BYTES: usize = 8 << 20;
const ZSTD_LEVEL: i32 = 1;

/// What a snapshot knows of the generations before its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Past {
    /// No past is available, for example because the snapshot is of version 1 to 3, or its past was too large.
    #[default]
    Unknown,
    /// The snapshot's own cells are the starting pattern.
    NotRun,
    Kept(PackedPast),
}

/// The payload of the past's chunk. Its content is not checked until [`Self::unpack`].
#[derive(Clone, Debug, PartialEq)]
pub struct PackedPast(Arc<[u8]>);

/// A past that has been decoded and checked.
#[derive(Clone, Debug, PartialEq)]
pub struct UnpackedPast {
    pub start: PastStart,
    /// The cells of the starting pattern, in the world's coordinates.
    pub cells: Option<Content>,
    /// The edits in order, each with the generation in which it was made.
    pub edits: Vec<(Count, PastEdit)>,
}

impl Past {
    pub(super) fn from_payload(payload: Vec<u8>) -> Self {
        match payload.len() {
            0 => Self::NotRun,
            1..=MAX_PACKED_BYTES => Self::Kept(PackedPast(payload.into())),
            // A newer program may allow a larger past. The world can still be opened without it.
            _ => Self::Unknown,
        }
    }

    /// Returns the payload of the past's chunk, or `None` if no chunk is to be written.
    pub(super) fn payload(&self) -> Option<&[u8]> {
        match self {
            Self::Unknown => None,
            Self::NotRun => Some(&[]),
            Self::Kept(packed) => Some(&packed.0),
        }
    }
}

impl PackedPast {
    /// Packs a start, its `cells` and the edits. Returns `None` as soon as a limit is passed or `cells`
    /// fails.
    pub fn pack(
        start: &PastStart,
        cells: Option<&mut CellSource>,
        edits: &[(Count, PastEdit)],
    ) -> Option<Self> {
        let mut patterns = PatternWriter::default();
        let pattern = match cells {
            Some(cells) => Some(patterns.add_world(&start.world, cells)?),
            None => None,
        };
        // A pattern that is pasted or moved many times is stored once.
        let mut indices = HashMap::new();
        let mut index_of = |cells: &Arc<Content>| {
            *indices.entry(Arc::as_ptr(cells)).or_insert_with(|| patterns.add_content(cells))
        };
        let mut world = start.world.clone();
        let mut rule_files = RuleFiles::default();
        let start_fields = StartFields::of(start, pattern, &mut rule_files);
        let mut edit_fields = Vec::new();
        for (generation, change) in edits {
            world = change.world_after(&world);
            let change = ChangeFields::of(change, &world, &mut rule_files, &mut index_of)?;
            edit_fields.push(EditFields { generation: generation.clone(), change });
        }
        let (patterns, pattern_chunks) = patterns.finish();
        let rule_files = rule_files.to_fields().ok()?;
        let fields = PastFields { start: start_fields, edits: edit_fields, patterns, rule_files };
        let json = serde_json::to_vec(&fields).ok().filter(|json| json.len() <= MAX_JSON_BYTES)?;
        let mut payload = Vec::new();
        chunk::write(chunk::HEADER, &[&zstd::bulk::compress(&json, ZSTD_LEVEL).ok()?], &mut payload).ok()?;
        payload.extend(pattern_chunks);
        (payload.len() <= MAX_PACKED_BYTES).then(|| Self(payload.into()))
    }

    /// Decodes the past. Fails unless it leads to the `world` and the `generation` of its snapshot.
    pub fn unpack(&self, world: &World, generation: &Count) -> Result<UnpackedPast, Message> {
        let mut stream = &self.0[..];
        let json = chunk::unpack(&chunk::read_kind(chunk::HEADER, &mut stream)?, MAX_JSON_BYTES)?;
        let fields: PastFields = serde_json::from_slice(&json).map_err(|_| damaged())?;
        let mut reader = PatternReader::new(stream);
        let patterns: Vec<_> = fields
            .patterns
            .iter()
            .map(|fields| reader.read(fields).map(Arc::new))
            .collect::<Result<_, _>>()?;
        let rule_files = RuleFiles::from_fields(&fields.rule_files)?;
        let start = PastStart {
            world: fields.start.to_world(&rule_files)?,
            generation: fields.start.generation.clone(),
            soup: fields.start.soup.as_ref().map(SoupFields::to_soup_and_size).transpose()?,
            anchor: fields.start.anchor.as_ref().map(|anchor| anchor.to_anchor()).unwrap_or_default(),
        };
        let edit =
            |edit: &EditFields| Ok((edit.generation.clone(), edit.change.to_edit(&patterns, &rule_files)?));
        let edits = fields.edits.iter().map(edit).collect::<Result<_, Message>>()?;
        let cells = match fields.start.pattern {
            Some(index) => Some(Arc::unwrap_or_clone(patterns.into_iter().nth(index).ok_or_else(damaged)?)),
            None => None,
        };
        let past = UnpackedPast { start, cells, edits };
        if past.is_start_valid() && past.leads_to(world, generation) { Ok(past) } else { Err(damaged()) }
    }
}

impl UnpackedPast {
    /// See [`PackedPast::pack`].
    pub fn pack(&self) -> Option<PackedPast> {
        let mut cells = self.cells.as_ref().map(patterns::cell_source_of);
        PackedPast::pack(&self.start, cells.as_mut(), &self.edits)
    }

    fn is_start_valid(&self) -> bool {
        let topology = self.start.world.topology;
        match &self.cells {
            None => true,
            Some(_) if self.start.soup.is_some() => false,
            Some(cells) if !self.start.world.rule.has_state(cells.highest_state()) => false,
            Some(Content::Cells(cells)) => cells.rect() == topology.extent(),
            Some(Content::Tree { area, .. }) => topology.suits_trees() && topology.extent().holds(*area),
        }
    }

    /// Whether the edits are in order between the start and `generation`, and end in the rule and topology of
    /// `world`.
    fn leads_to(&self, world: &World, generation: &Count) -> bool {
        let edited_in = self.edits.iter().map(|(generation, _)| generation);
        let is_in_order =
            [&self.start.generation].into_iter().chain(edited_in).chain([generation]).is_sorted();
        let last_world =
            self.edits.iter().fold(self.start.world.clone(), |world, (_, change)| change.world_after(&world));
        is_in_order && last_world == *world
    }
}
