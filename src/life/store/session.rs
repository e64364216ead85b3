//! A *session* is the list of a window's tabs, as JSON. It holds no cells: each tab names its world, whose autosave
//! has those, and says where else the world can come from if it has none.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::snapshot::{SavedView, ViewFields, WorldId};
use crate::life::world::{CellPos, MAX_COORDINATE, Rect};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub tabs: Vec<TabRecord>,
    /// The index of the tab that was shown.
    pub current: usize,
}

/// What is needed to list a tab before its world is loaded, and then to load it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TabRecord {
    pub world: WorldId,
    pub source: Option<TabSource>,
    pub name: String,
    pub file: Option<PathBuf>,
    pub has_unsaved_changes: bool,
    pub place: TabPlace,
}

/// Where a world without an autosave comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TabSource {
    /// A file, or the name of a pattern in the library.
    File(PathBuf),
    Save(String),
    /// The id of a scene of the gallery.
    Scene(String),
    OpeningScene,
    /// An empty world, given by its rule with Golly's suffix.
    Empty(String),
    /// A soup of the soup search, on the plane.
    SearchSoup {
        id: String,
        symmetry: String,
        rule: String,
    },
}

/// The view and the selection of a tab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TabPlace {
    view: Option<ViewFields>,
    /// The column and row of the top left cell, and then of the bottom right one.
    selection: Option<[i64; 4]>,
}

impl TabPlace {
    pub fn new(view: SavedView, selection: Option<Rect>) -> Self {
        Self {
            // JSON cannot represent NaN.
            view: Some(ViewFields::of(view)).filter(|fields| fields.view().is_some()),
            selection: selection.map(|rect| [rect.col, rect.row, rect.right() - 1, rect.bottom() - 1]),
        }
    }

    pub fn view(&self) -> Option<SavedView> {
        self.view.as_ref()?.view()
    }

    pub fn selection(&self) -> Option<Rect> {
        let is_in_range = |number: &i64| (-MAX_COORDINATE..=MAX_COORDINATE).contains(number);
        let [left, top, right, bottom] = self.selection.filter(|numbers| numbers.iter().all(is_in_range))?;
        Some(Rect::spanning(CellPos { col: left, row: top }, CellPos { col: right, row: bottom }))
    }
}

#[derive(Debug, PartialEq)]
pub enum SessionError {
    /// A later release wrote it.
    Newer,
    Damaged,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

impl Session {
    /// Whether the next window opens these tabs unasked. A lone world is only offered, unless its file lacks changes.
    pub fn comes_back(&self) -> bool {
        self.tabs.len() > 1 || self.tabs.iter().any(|tab| tab.has_unsaved_changes)
    }

    pub fn parse(json: &[u8]) -> Result<Self, SessionError> {
        let marked: Versioned<()> = serde_json::from_slice(json).map_err(|_| SessionError::Damaged)?;
        if marked.version > VERSION {
            return Err(SessionError::Newer);
        }
        let mut session: Self = serde_json::from_slice(json).map_err(|_| SessionError::Damaged)?;
        session.current = session.current.min(session.tabs.len().saturating_sub(1));
        Ok(session)
    }

    pub fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let mut contents = self.clone();
        // JSON holds only Unicode.
        for tab in &mut contents.tabs {
            tab.file.take_if(|path| path.to_str().is_none());
            tab.source.take_if(|source| matches!(source, TabSource::File(path) if path.to_str().is_none()));
        }
        serde_json::to_vec(&Versioned { version: VERSION, contents })
    }
}
