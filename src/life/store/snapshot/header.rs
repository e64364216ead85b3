//! The first chunk of a snapshot: all but the cells, as JSON.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::chunk::damaged;
use super::past::Past;
use super::version::Version;
use super::world::WorldFields;
use crate::life::pattern::{About, Heading};
use crate::life::world::{Count, MAX_COORDINATE, Spot};
use crate::shared::text::{Message, escape_controls};

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub heading: Heading,
    /// `None` for a world that was never on a screen.
    pub view: Option<SavedView>,
    pub bookmarks: Vec<Bookmark>,
    /// It has a chunk of its own, which a listing does not read.
    pub past: Past,
}

impl From<Heading> for Header {
    fn from(heading: Heading) -> Self {
        Self { heading, view: None, bookmarks: Vec::new(), past: Past::Unknown }
    }
}

/// A view that the user has named.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub name: String,
    pub view: SavedView,
}

impl Bookmark {
    /// In one world.
    pub const MOST: usize = 200;
    /// In characters.
    const LONGEST_NAME: usize = 100;

    /// With its name made safe to show, and cut to length.
    pub fn new(name: &str, view: SavedView) -> Self {
        Self { name: escape_controls(name.trim()).chars().take(Self::LONGEST_NAME).collect(), view }
    }
}

#[derive(Serialize, Deserialize)]
struct BookmarkFields {
    name: String,
    view: ViewFields,
}

/// Where the window looked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SavedView {
    /// The cell at the centre.
    pub centre: Spot,
    /// How far into that cell the centre lies, to the right and down, from 0 to 1.
    pub fraction: [f64; 2],
    pub points_per_cell: f64,
}

#[derive(Serialize, Deserialize)]
struct ViewFields {
    /// The column and row that the centre is counted from, since an `f64` is inexact far out.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
    centre_col: f64,
    centre_row: f64,
    points_per_cell: f64,
}

impl ViewFields {
    fn of(view: SavedView) -> Self {
        let SavedView { centre, fraction: [right, down], points_per_cell } = view;
        Self { origin: Some([centre.col, centre.row]), centre_col: right, centre_row: down, points_per_cell }
    }

    /// `None` unless it is sound.
    fn view(&self) -> Option<SavedView> {
        let ([col, row], offsets) = (self.origin.unwrap_or_default(), [self.centre_col, self.centre_row]);
        let is_valid = col.unsigned_abs().max(row.unsigned_abs()) <= 2 * MAX_COORDINATE as u64
            && offsets.iter().all(|offset| offset.abs() < 1e9)
            && (1e-30..1e9).contains(&self.points_per_cell);
        is_valid.then(|| SavedView {
            centre: Spot { col, row }.moved(offsets[0].floor() as i64, offsets[1].floor() as i64),
            fraction: offsets.map(|offset| offset - offset.floor()),
            points_per_cell: self.points_per_cell,
        })
    }
}

/// What a named save knows about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveLabel {
    pub name: String,
    /// Microseconds since 1970.
    pub saved_at: i64,
    /// Whether, as a file, it stands for its name whatever the database holds. Files of the first
    /// release do not say so, and go by their dates.
    #[serde(default)]
    pub overrides_database: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub autosave: Option<AutosaveMark>,
    /// The label that counts while a renamed file is still at its old path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub former: Option<Box<SaveLabel>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AutosaveMark {
    /// Higher is newer. Dates would not do, since clocks are set back.
    pub number: u64,
    /// The user asked for it by name, so it is never pruned.
    pub requested: bool,
    /// `lifefield run` wrote it, and removes it once its output is written.
    #[serde(default)]
    pub from_run: bool,
}

impl SaveLabel {
    pub fn overrides_row(&self, row_saved_at: i64) -> bool {
        self.overrides_database || self.saved_at >= row_saved_at
    }
}

/// Fields that a reader does not know are skipped, so an optional one needs no new version.
#[derive(Serialize, Deserialize)]
struct HeaderFields {
    /// From version 4 on the number is repeated here, where a checksum covers it.
    version: Option<u32>,
    #[serde(flatten)]
    world: WorldFields,
    generation: Count,
    view: Option<ViewFields>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<BookmarkFields>,
    about: About,
    label: Option<SaveLabel>,
}

pub fn encode(header: &Header, label: Option<&SaveLabel>) -> io::Result<Vec<u8>> {
    header.heading.generation_digits()?;
    let Heading { world, generation, about } = header.heading.clone();
    // JSON has no way to write NaN, and a lost view must not cost the save.
    let valid_fields = |view| Some(ViewFields::of(view)).filter(|fields| fields.view().is_some());
    let bookmark_fields =
        |mark: &Bookmark| Some(BookmarkFields { name: mark.name.clone(), view: valid_fields(mark.view)? });
    Ok(serde_json::to_vec(&HeaderFields {
        version: Some(Version::NEWEST as u32),
        world: WorldFields::of(world),
        generation,
        view: header.view.and_then(valid_fields),
        bookmarks: header.bookmarks.iter().filter_map(bookmark_fields).collect(),
        about,
        label: label.cloned(),
    })?)
}

/// `version` is the one at the start of the snapshot.
pub fn decode(json: &[u8], version: Version) -> Result<(Header, Option<SaveLabel>), Message> {
    let HeaderFields { version: repeated_version, world, generation, view, bookmarks, mut about, label } =
        serde_json::from_slice(json).map_err(|_| damaged())?;
    if repeated_version != (version >= Version::Four).then_some(version as u32) {
        return Err(damaged());
    }
    for text in about.name.iter_mut().chain(&mut about.author).chain(&mut about.comments) {
        *text = escape_controls(text);
    }
    let heading = Heading { world: world.world(version)?, generation, about };
    let bookmarks =
        bookmarks.iter().filter_map(|fields| Some(Bookmark::new(&fields.name, fields.view.view()?)));
    let bookmarks = bookmarks.take(Bookmark::MOST).collect();
    Ok((Header { view: view.and_then(|fields| fields.view()), bookmarks, ..heading.into() }, label))
}

/// Replaces the label. All other fields keep their text, including those that this release does not know.
pub fn relabel(json: &[u8], label: &SaveLabel) -> io::Result<Vec<u8>> {
    let mut fields: BTreeMap<String, Box<RawValue>> = serde_json::from_slice(json).map_err(|_| damaged())?;
    fields.insert("label".to_owned(), to_raw_value(label)?);
    Ok(serde_json::to_vec(&fields)?)
}
