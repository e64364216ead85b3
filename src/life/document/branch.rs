//! What a document remembers about each world that it has held.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::about_history::AboutHistory;
use super::backends::Backends;
use super::bookmarks::Bookmarks;
use super::file_link::{FileLink, WorkVersion, opens_unchanged};
use super::identity::name_of_file;
use super::start::{DEFAULT_SIZE, StartOptions, WorldOrigin};
use super::timeline::Timeline;
use crate::life::engine::Engine;
use crate::life::pattern::About;
use crate::life::store::{self, Autosave, FileLabel, Saves, WorldId};
use crate::life::world::{Count, RuleText, Size, Soup, World};
use crate::shared::text::{Message, msg};

/// The work on one world, which lasts from a new world, a load or a reset until the next of those. Undo can return
/// to an earlier branch.
pub struct Branch {
    /// Where the world can be opened from again, in case there was no room for a checkpoint.
    pub source: Option<BranchSource>,
    /// The named save that the world was loaded from, or was last saved to.
    pub save_name: Option<String>,
    pub id: WorldId,
    pub file: Option<FileLink>,
    /// See [`super::identity::WorldIdentity::origin`].
    pub origin: Option<WorldOrigin>,
    /// Whether the world began as a scene, as a soup of the search or with no cells, and so holds nothing of the user's
    /// until it is edited.
    pub is_supplied: bool,
    /// Says where the world came from, for a world that has no better name.
    pub title: Option<Message>,
    /// See [`super::Status::scene_step`].
    pub scene_step: Option<u64>,
    /// The undo step of the script that began it.
    pub script_step: Option<u64>,
    pub save_state: SaveState,
    pub bookmarks: Bookmarks,
    pub about: AboutHistory,
    /// The size of the next soup along any axis on which the world is endless.
    pub soup_size: Size,
    /// The total time for which the world has been running.
    pub running_time: Duration,
    /// The branch's own autosave, shared with the thread that writes it.
    pub autosave: Arc<Mutex<Autosave>>,
}

/// Whether a branch is autosaved. Only the user's own work should be, since each autosave may displace an
/// older one.
#[derive(Clone, Copy, PartialEq)]
pub enum SaveState {
    /// A world that the program supplied, such as a scene of the gallery, is autosaved only once it has been
    /// edited.
    OffUntilEdited,
    /// A world that the user opened is autosaved once it has been edited, run or moved to another generation.
    OffUntilUsed,
    On,
}

/// What is needed to open the first state of a branch again.
#[derive(Clone)]
pub struct BranchSource {
    pub start: StartOptions,
    /// The world, generation and population when it was first opened, to detect that the file or save has
    /// changed since.
    first_summary: (World, Count, Count),
}

impl Branch {
    pub fn new(save_state: SaveState, saves: &Saves) -> Self {
        let autosave = Arc::new(Mutex::new(Autosave::new(saves.clone())));
        Self {
            source: None,
            save_name: None,
            id: WorldId::random(),
            file: None,
            origin: None,
            is_supplied: save_state == SaveState::OffUntilEdited,
            title: None,
            scene_step: None,
            script_step: None,
            save_state,
            bookmarks: Bookmarks::default(),
            about: AboutHistory::default(),
            soup_size: DEFAULT_SIZE,
            running_time: Duration::ZERO,
            autosave,
        }
    }

    /// Returns the branch of a world that has just been opened from `start` into `engine`.
    pub fn opened(start: &StartOptions, engine: &Engine, saves: &Saves) -> Self {
        let source =
            start.can_reopen().then(|| BranchSource { start: start.clone(), first_summary: summary(engine) });
        let save_name = match &start.origin {
            // The name of an autosave is `AUTOSAVE`, perhaps with a suffix after a hyphen.
            WorldOrigin::Save(name) if name.split('-').next() != Some(store::AUTOSAVE) => Some(name.clone()),
            _ => None,
        };
        let title = match &start.origin {
            WorldOrigin::Nothing => Some(title_of_new(start.soup)),
            // A pattern from the library is named by a path, but has no file. One in a ZIP archive has that.
            WorldOrigin::File(path) if !path.exists() && !path.ancestors().any(Path::is_file) => None,
            WorldOrigin::File(path) => name_of_file(path),
            WorldOrigin::Save(_) if save_name.is_none() => Some(msg!("saves-autosave")),
            WorldOrigin::Save(_) | WorldOrigin::StandardInput | WorldOrigin::SearchSoup(_) => None,
        };
        // A user may look at dozens of these in a minute, whose autosaves would displace those of real work.
        let is_search_soup = start.is_plain_search_soup();
        let save_state = if is_search_soup { SaveState::OffUntilEdited } else { SaveState::OffUntilUsed };
        let origin = match &start.origin {
            _ if is_search_soup => Some(start.origin.clone()),
            _ if source.is_none() || !opens_unchanged(start) => None,
            WorldOrigin::File(path) if title.is_some() => {
                std::path::absolute(path).ok().map(WorldOrigin::File)
            }
            WorldOrigin::File(_) => Some(start.origin.clone()),
            _ => save_name.clone().map(WorldOrigin::Save),
        };
        Self {
            source,
            origin,
            is_supplied: is_search_soup || (start.origin == WorldOrigin::Nothing && start.soup.is_none()),
            save_name,
            title,
            soup_size: start.soup_size(),
            ..Self::new(save_state, saves)
        }
    }

    pub fn name(&self) -> Option<Message> {
        let verbatim = |name: &String| msg!("life-value", value = name.as_str());
        let of_file = self.file.as_ref().and_then(|link| name_of_file(&link.label.path));
        // A scene's title follows the language, unlike the name of its pattern.
        let of_scene = || self.title.clone().filter(|_| self.scene_step.is_some() && self.is_untouched());
        of_file
            .or_else(|| self.save_name.as_ref().map(verbatim))
            .or_else(of_scene)
            .or_else(|| self.about.current().name.as_ref().map(verbatim))
            .or_else(|| self.title.clone())
    }

    pub fn is_untouched(&self) -> bool {
        self.is_supplied && self.save_state != SaveState::On && self.save_name.is_none()
    }

    /// Whether the world has more than cells: a file, a save, a name, comments, labels or bookmarks.
    pub fn has_more_than_cells(&self, timeline: &Timeline) -> bool {
        let WorkVersion { about, bookmarks, .. } = self.work_version(timeline);
        self.file.is_some() || self.save_name.is_some() || *about != About::default() || !bookmarks.is_empty()
    }

    /// Gives a world that has been opened again from the source of `old` the name, comments and labels of `old`, and
    /// the file and the save that it has been given since it was first opened.
    pub fn continue_work_of(&mut self, old: &mut Self) {
        self.about = std::mem::take(&mut old.about);
        let own_path = self.file.as_ref().map(|link| &link.label.path);
        let later_file = old.file.take_if(|link| Some(&link.label.path) != own_path);
        if later_file.is_some() || self.save_name != old.save_name || self.about.was_edited() {
            self.save_state = SaveState::On;
            self.origin = old.origin.take();
            self.save_name = old.save_name.take();
        }
        if let Some(link) = later_file {
            // The history that could tell whether the file holds these cells is gone.
            self.file = Some(FileLink { saved: None, ..link });
        }
    }

    /// Returns the version of the world of `timeline`, which must be in this branch.
    pub fn work_version(&self, timeline: &Timeline) -> WorkVersion {
        WorkVersion {
            edits: timeline.history.edit_mark(),
            about: Arc::clone(self.about.current()),
            bookmarks: self.bookmarks.get(timeline.engine.world().topology),
        }
    }

    pub fn file_label(&self, timeline: &Timeline) -> Option<FileLabel> {
        self.file.as_ref().map(|link| link.label_at(&self.work_version(timeline)))
    }

    /// Records that the user has run the world, or moved it to another generation.
    pub fn note_use(&mut self) {
        if self.save_state == SaveState::OffUntilUsed {
            self.save_state = SaveState::On;
        }
    }
}

impl BranchSource {
    /// Opens the world again. Fails if it appears to differ from the first time.
    pub fn reopen(&self, backends: &Backends, saves: &Saves) -> Result<Engine, Message> {
        let mut start = self.start.clone();
        let (World { rule, .. }, ..) = &self.first_summary;
        // The rule's file may have been edited since, which does not change the first cells.
        if rule.file().is_some() {
            start.overrides.rule.get_or_insert_with(|| RuleText { rule: rule.clone(), topology: None });
        }
        let engine = start.open(backends, saves, &mut |_| Ok(()))?.engine;
        if self.first_summary == summary(&engine) { Ok(engine) } else { Err(msg!("life-source-changed")) }
    }
}

pub fn title_of_new(soup: Option<Soup>) -> Message {
    if soup.is_some() { msg!("title-soup") } else { msg!("life-new-title") }
}

fn summary(engine: &Engine) -> (World, Count, Count) {
    (engine.world().clone(), engine.generation().clone(), engine.occupied())
}
