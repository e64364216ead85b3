//! The first chunk of a snapshot: all but the cells, as JSON.

use std::io;

use serde::{Deserialize, Serialize};

use super::chunk::damaged;
use crate::life::{Size, World};
use crate::pattern::{About, Heading};
use crate::text::{Message, printable};

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub heading: Heading,
    /// `None` for a world that was never on a screen.
    pub view: Option<SavedView>,
}

/// Where the window looked: the cell at its centre, counted from the top left, and the zoom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedView {
    pub centre_col: f64,
    pub centre_row: f64,
    pub points_per_cell: f64,
}

impl SavedView {
    fn is_sound(&self) -> bool {
        self.centre_col.abs() < 1e9
            && self.centre_row.abs() < 1e9
            && (1e-9..1e9).contains(&self.points_per_cell)
    }
}

/// What a named save knows about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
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
    pub former: Option<Box<Label>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AutosaveMark {
    /// Higher is newer. Dates would not do, since clocks are set back.
    pub number: u64,
    /// The user asked for it by name, so it is never pruned.
    pub requested: bool,
}

impl Label {
    pub fn overrides_row(&self, row_saved_at: i64) -> bool {
        self.overrides_database || self.saved_at >= row_saved_at
    }
}

#[derive(Serialize, Deserialize)]
struct Fields {
    width: u64,
    height: u64,
    edges: String,
    rule: String,
    generation: u64,
    view: Option<SavedView>,
    about: About,
    label: Option<Label>,
}

pub fn encode(header: &Header, label: Option<&Label>) -> io::Result<Vec<u8>> {
    let Heading { world, generation, about } = header.heading.clone();
    Ok(serde_json::to_vec(&Fields {
        width: world.size.width.into(),
        height: world.size.height.into(),
        edges: world.edges.to_string(),
        rule: world.rule.to_string(),
        generation,
        // JSON has no way to write NaN, and a lost view must not cost the save.
        view: header.view.filter(SavedView::is_sound),
        about,
        label: label.cloned(),
    })?)
}

pub fn decode(json: &[u8]) -> Result<(Header, Option<Label>), Message> {
    let Fields { width, height, edges, rule, generation, view, mut about, label } =
        serde_json::from_slice(json).map_err(|_| damaged())?;
    let world = World { size: Size::new(width, height)?, edges: edges.parse()?, rule: rule.parse()? };
    for text in about.name.iter_mut().chain(&mut about.author).chain(&mut about.comments) {
        *text = printable(text);
    }
    Ok((
        Header { heading: Heading { world, generation, about }, view: view.filter(SavedView::is_sound) },
        label,
    ))
}
