//! One place in the list of tabs. A tab from an earlier start is only a record until it is first shown.

use std::path::PathBuf;

use crate::life::document::WorldOrigin;
use crate::life::pattern::WorldMetadata;
use crate::life::screen::formatting;
use crate::life::screen::tab::Tab;
use crate::life::store::session::{TabPlace, TabRecord, TabSource};
use crate::shared::text::{Language, Message, msg};

/// Identifies a tab for as long as the window is open, wherever it is moved. A later tab has a higher id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TabId(pub(super) u64);

impl TabId {
    pub fn number(self) -> u64 {
        self.0
    }
}

/// What the strip shows of a tab.
pub struct TabSummary {
    pub id: TabId,
    pub name: String,
    pub file: Option<PathBuf>,
    pub has_unsaved_changes: bool,
}

pub struct Entry {
    pub id: TabId,
    pub tab: Option<Tab>,
    /// What the tab was at an earlier start. It stands for the tab until that has its world.
    pub record: Option<TabRecord>,
    /// The view and the selection to set once the tab has its world.
    pub place: Option<TabPlace>,
    /// The tab that was shown when this one was made.
    pub opener: Option<TabId>,
    /// Whether the last attempt to load the world of `record` failed.
    pub has_failed: bool,
}

impl Entry {
    pub fn new(id: TabId) -> Self {
        Self { id, tab: None, record: None, place: None, opener: None, has_failed: false }
    }

    /// Returns the tab, once its status describes its world.
    pub fn loaded(&self) -> Option<&Tab> {
        self.tab.as_ref().filter(|tab| tab.has_world() && !tab.document.is_opening())
    }

    /// Returns the tab, unless it has never had a world.
    fn with_world(&self) -> Option<&Tab> {
        self.tab.as_ref().filter(|tab| tab.has_world() && self.record.is_none())
    }

    pub fn name(&self) -> Option<Message> {
        match &self.record {
            Some(record) => Some(formatting::verbatim(record.name.as_str())),
            None => self.tab.as_ref()?.status().identity.name.clone(),
        }
    }

    pub fn summary(&self, language: Language) -> TabSummary {
        let identity = self.with_world().map(|tab| &tab.status().identity);
        let nameless = if identity.is_some() { msg!("tabs-untitled") } else { msg!("life-loading") };
        let (file, has_unsaved_changes) = match (&self.record, identity) {
            (Some(record), _) => (record.file.clone(), record.has_unsaved_changes),
            (None, Some(identity)) => (identity.path().cloned(), identity.has_unsaved_changes()),
            (None, None) => (None, false),
        };
        TabSummary {
            id: self.id,
            name: self.name().unwrap_or(nameless).text(language),
            file,
            has_unsaved_changes,
        }
    }

    /// Returns what brings the tab back at the next start. A tab that has yet to get its first world has none.
    pub fn to_record(&self, language: Language) -> Option<TabRecord> {
        let Some(tab) = self.with_world() else { return self.record.clone() };
        let TabSummary { name, file, has_unsaved_changes, .. } = self.summary(language);
        let world = tab.status().identity.id;
        Some(TabRecord { world, source: source_of(tab), name, file, has_unsaved_changes, place: tab.place() })
    }
}

/// Returns where the world of `tab` can come from without an autosave.
pub fn source_of(tab: &Tab) -> Option<TabSource> {
    let status = tab.status();
    match &status.identity.origin {
        Some(WorldOrigin::File(path)) => Some(TabSource::File(path.clone())),
        Some(WorldOrigin::Save(name)) => Some(TabSource::Save(name.clone())),
        Some(WorldOrigin::SearchSoup(soup)) if status.identity.is_untouched => Some(TabSource::SearchSoup {
            id: soup.id.clone(),
            symmetry: soup.symmetry.to_string(),
            rule: status.world.rule.to_string(),
        }),
        _ if status.identity.is_untouched && status.scene_step.is_some() => {
            tab.scene().map(|scene| TabSource::Scene(scene.id.clone()))
        }
        _ if status.occupied.is_zero() => {
            let metadata = WorldMetadata {
                world: status.world.clone(),
                generation: 0.into(),
                about: Default::default(),
            };
            Some(TabSource::Empty(metadata.rule_and_suffix()))
        }
        _ => status.identity.is_untouched.then_some(TabSource::OpeningScene),
    }
}
