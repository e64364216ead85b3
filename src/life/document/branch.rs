//! What is known of each world that a document has held.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::bookmarks::Bookmarks;
use super::start::{DEFAULT_SIZE, Origin, Start};
use crate::life::engine::Engine;
use crate::life::store::{self, Autosave, Saves};
use crate::life::world::{Count, Size, Soup, World};
use crate::shared::text::{Message, msg};

/// One line of work, from a new world, a load or a reset to the next. Undo can return to an earlier one.
pub struct Branch {
    /// To open again if there was no room for a checkpoint.
    pub source: Option<BranchSource>,
    /// The named save that it came from, or last went to.
    pub save_name: Option<String>,
    /// See [`super::Status::title`].
    pub title: Option<Message>,
    /// See [`super::Status::scene_step`].
    pub scene_step: Option<u64>,
    pub save_state: SaveState,
    pub bookmarks: Bookmarks,
    /// Of the next soup, along endless sides.
    pub soup_size: Size,
    /// The computing that it has had without being touched.
    pub unattended: Duration,
    /// Shared with the thread that writes it.
    pub autosave: Arc<Mutex<Autosave>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SaveState {
    /// Nobody chose it, so only an edit makes it work.
    OffUntilEdited,
    /// It has only been opened, and an autosave of it would displace real work.
    OffUntilUsed,
    On,
}

#[derive(Clone)]
pub struct BranchSource {
    pub start: Start,
    /// The world, generation and population that it gave. Files and saves can change meanwhile.
    first: (World, Count, Count),
}

impl Branch {
    pub fn new(save_state: SaveState, saves: &Saves) -> Self {
        let autosave = Arc::new(Mutex::new(Autosave::new(saves.clone())));
        Self {
            source: None,
            save_name: None,
            title: None,
            scene_step: None,
            save_state,
            bookmarks: Bookmarks::default(),
            soup_size: DEFAULT_SIZE,
            unattended: Duration::ZERO,
            autosave,
        }
    }

    pub fn opened(start: &Start, engine: &Engine, saves: &Saves) -> Self {
        let source =
            start.can_repeat().then(|| BranchSource { start: start.clone(), first: outline(engine) });
        let save_name = match &start.origin {
            Origin::Save(name) if name.split('-').next() != Some(store::AUTOSAVE) => Some(name.clone()),
            _ => None,
        };
        let title = match &start.origin {
            Origin::Nothing => Some(title_of_new(start.soup)),
            // A pattern from the library has no file.
            Origin::File(path) if !path.exists() => None,
            Origin::File(path) => path.file_name().map(|name| msg!("life-value", value = Path::new(name))),
            Origin::Save(_) if save_name.is_none() => Some(msg!("saves-autosave")),
            Origin::Save(_) | Origin::StandardInput => None,
        };
        Self {
            source,
            save_name,
            title,
            soup_size: start.soup_size(),
            ..Self::new(SaveState::OffUntilUsed, saves)
        }
    }

    /// The user has run it, or moved through its time.
    pub fn note_use(&mut self) {
        if self.save_state == SaveState::OffUntilUsed {
            self.save_state = SaveState::On;
        }
    }
}

impl BranchSource {
    pub fn gave(&self, engine: &Engine) -> bool {
        self.first == outline(engine)
    }
}

pub fn title_of_new(soup: Option<Soup>) -> Message {
    if soup.is_some() { msg!("title-soup") } else { msg!("life-new-title") }
}

fn outline(engine: &Engine) -> (World, Count, Count) {
    (engine.world(), engine.generation().clone(), engine.population())
}
