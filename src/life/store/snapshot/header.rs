//! The first chunk of a snapshot, which holds the world's settings, the view, the bookmarks and the label as
//! JSON.
//!
//! The *label* ([`SaveLabel`]) has the name and date of a save. The types named `...Fields` are the JSON forms.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::anchor::AnchorFields;
use super::chunk::{MAX_PAYLOAD_BYTES, damaged};
use super::past::Past;
use super::rule_files::{RuleFileFields, RuleFiles};
use super::version::Version;
use super::world::WorldFields;
use super::world_label::WorldLabel;
use crate::life::pattern::viewer::Script;
use crate::life::pattern::{About, WorldMetadata};
use crate::life::world::{CellPos, Count, MAX_COORDINATE};
use crate::shared::text::{Message, bytes, escape_controls, msg};

/// Everything that a snapshot stores besides the cells and the label.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub metadata: WorldMetadata,
    /// `None` for a world that was never shown in a window.
    pub view: Option<SavedView>,
    pub bookmarks: Vec<Bookmark>,
    /// The starting pattern and the edits since. They have a chunk of their own, which a listing does not
    /// read.
    pub past: Past,
}

impl From<WorldMetadata> for Header {
    fn from(metadata: WorldMetadata) -> Self {
        Self { metadata, view: None, bookmarks: Vec::new(), past: Past::Unknown }
    }
}

/// A view that the user has named.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub name: String,
    pub view: SavedView,
}

impl Bookmark {
    /// The most bookmarks that one world may have.
    pub const MAX_PER_WORLD: usize = 200;
    /// The most characters that a name may have.
    const LONGEST_NAME: usize = 100;

    /// Makes a bookmark, with its name shortened and its control characters escaped.
    pub fn new(name: &str, view: SavedView) -> Self {
        Self { name: escape_controls(name.trim()).chars().take(Self::LONGEST_NAME).collect(), view }
    }
}

#[derive(Serialize, Deserialize)]
struct BookmarkFields {
    name: String,
    view: ViewFields,
}

/// The camera's position and zoom. The zoom is the side of a cell in points, the window's logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SavedView {
    /// The cell at the centre.
    pub centre: CellPos,
    /// How far into that cell the centre lies, to the right and down, from 0 to 1.
    pub fraction: [f64; 2],
    pub points_per_cell: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewFields {
    /// The column and row that the centre is counted from, since an `f64` is inexact far out.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
    centre_col: f64,
    centre_row: f64,
    points_per_cell: f64,
}

impl ViewFields {
    pub fn of(view: SavedView) -> Self {
        let SavedView { centre, fraction: [right, down], points_per_cell } = view;
        Self { origin: Some([centre.col, centre.row]), centre_col: right, centre_row: down, points_per_cell }
    }

    /// Returns `None` if a number is out of range or not finite.
    pub fn view(&self) -> Option<SavedView> {
        let [col, row] = self.origin.unwrap_or_default();
        let offsets = [self.centre_col, self.centre_row];
        // The bounds on the offsets and on the zoom are generous, and only keep absurd values out.
        let is_valid = col.unsigned_abs().max(row.unsigned_abs()) <= 2 * MAX_COORDINATE as u64
            && offsets.iter().all(|offset| offset.abs() < 1e9)
            && (1e-30..1e9).contains(&self.points_per_cell);
        is_valid.then(|| SavedView {
            centre: CellPos { col, row }.moved(offsets[0].floor() as i64, offsets[1].floor() as i64),
            fraction: offsets.map(|offset| offset - offset.floor()),
            points_per_cell: self.points_per_cell,
        })
    }
}

/// The name and date that make a snapshot a save. Exported `.lifefield` files have no label.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveLabel {
    pub name: String,
    /// Microseconds since 1970.
    pub saved_at: i64,
    /// Whether this save, as a file, takes precedence over a row of the same name in the database. Some files
    /// of version 1 lack the field, and then the later date wins.
    #[serde(default)]
    pub overrides_database: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub autosave: Option<AutosaveMark>,
    /// The label before a rename, which counts for as long as the file is still at its old path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub former: Option<Box<SaveLabel>>,
    /// Only the autosaves of a window have this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub world: Option<Box<WorldLabel>>,
}

/// The part of a label that makes a save an autosave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AutosaveMark {
    /// The position in the order of writing; higher is newer. Dates would not do, since clocks can be set
    /// back.
    pub number: u64,
    /// Whether the user saved it under the name `autosave`. Such an autosave is never pruned.
    pub requested: bool,
    /// Whether `lifefield run` wrote it. The run removes it once its output is written.
    #[serde(default)]
    pub from_run: bool,
}

impl SaveLabel {
    /// Whether a file with this label takes precedence over a row of the same name and this date.
    pub fn overrides_row(&self, row_saved_at: i64) -> bool {
        self.overrides_database || self.saved_at >= row_saved_at
    }
}

/// The header's JSON. A reader skips fields that it does not know, so adding an optional one needs no new
/// version.
#[derive(Serialize, Deserialize)]
struct HeaderFields {
    /// From version 4 on, the version is repeated here so that a checksum covers it.
    version: Option<u32>,
    #[serde(flatten)]
    world: WorldFields,
    generation: Count,
    view: Option<ViewFields>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<BookmarkFields>,
    about: About,
    /// LifeViewer's commands, which include the labels. They count from `anchor`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    commands: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: Option<AnchorFields>,
    label: Option<SaveLabel>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rule_files: Vec<RuleFileFields>,
}

pub fn encode(header: &Header, label: Option<&SaveLabel>) -> io::Result<Vec<u8>> {
    header.metadata.generation_digits()?;
    let WorldMetadata { world, generation, about } = header.metadata.clone();
    // An invalid view is left out rather than failing the save. JSON cannot represent NaN.
    let valid_fields = |view| Some(ViewFields::of(view)).filter(|fields| fields.view().is_some());
    let bookmark_fields =
        |mark: &Bookmark| Some(BookmarkFields { name: mark.name.clone(), view: valid_fields(mark.view)? });
    let mut rule_files = RuleFiles::default();
    let json = serde_json::to_vec(&HeaderFields {
        version: Some(Version::NEWEST as u32),
        world: WorldFields::of(&world, &mut rule_files),
        generation,
        view: header.view.and_then(valid_fields),
        bookmarks: header.bookmarks.iter().filter_map(bookmark_fields).collect(),
        commands: about.script.stored_lines(),
        anchor: AnchorFields::of(about.script.anchor()),
        about,
        label: label.cloned(),
        rule_files: rule_files.to_fields()?,
    })?;
    if json.len() > MAX_PAYLOAD_BYTES as usize {
        return Err(msg!("commands-too-long-to-write", limit = bytes(MAX_PAYLOAD_BYTES.into())).into());
    }
    Ok(json)
}

/// Parses the header's JSON. `version` is the one at the start of the snapshot.
pub fn decode(json: &[u8], version: Version) -> Result<(Header, Option<SaveLabel>), Message> {
    let HeaderFields {
        version: repeated_version,
        world,
        generation,
        view,
        bookmarks,
        mut about,
        commands,
        anchor,
        label,
        rule_files,
    } = serde_json::from_slice(json).map_err(|_| damaged())?;
    if repeated_version != (version >= Version::Four).then_some(version as u32) {
        return Err(damaged());
    }
    for text in about.name.iter_mut().chain(&mut about.author).chain(&mut about.comments) {
        *text = escape_controls(text);
    }
    about.script = Script::from_stored_lines(
        &commands,
        anchor.as_ref().map(AnchorFields::to_anchor).unwrap_or_default(),
    );
    let world = world.world(version, &RuleFiles::from_fields(&rule_files)?)?;
    let metadata = WorldMetadata { world, generation, about };
    let bookmarks =
        bookmarks.iter().filter_map(|fields| Some(Bookmark::new(&fields.name, fields.view.view()?)));
    let bookmarks = bookmarks.take(Bookmark::MAX_PER_WORLD).collect();
    Ok((Header { view: view.and_then(|fields| fields.view()), bookmarks, ..metadata.into() }, label))
}

/// Parses only the label, which is quick even if the rule is slow to compile.
pub fn decode_label(json: &[u8]) -> Result<Option<SaveLabel>, Message> {
    Ok(serde_json::from_slice::<HeaderFields>(json).map_err(|_| damaged())?.label)
}

/// Replaces the label in the header's JSON. All other fields keep their text, including unknown ones.
pub fn relabel(json: &[u8], label: &SaveLabel) -> io::Result<Vec<u8>> {
    let mut fields: BTreeMap<String, Box<RawValue>> = serde_json::from_slice(json).map_err(|_| damaged())?;
    fields.insert("label".to_owned(), to_raw_value(label)?);
    Ok(serde_json::to_vec(&fields)?)
}
