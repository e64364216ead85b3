//! What the Life screen opens at its start.

use std::path::PathBuf;

use super::opening_scene;
use super::panels::ResumeOffer;
use super::tabs::{SessionKeeper, TabList};
use crate::life::document::{Backends, OpenRequest, StartOptions, WorldOrigin};
use crate::life::engine::{Algorithm, BackendChoice};
use crate::life::store::Saves;
use crate::shared::text::Message;
use crate::shared::ui::context::Context;

/// What the command line asks of the Life screen.
#[derive(Default)]
pub struct LifeLaunch {
    /// The world to open. Without one, the tabs of earlier windows come back, or else the opening scene is shown.
    pub start: Option<StartOptions>,
    /// A rule file or an archive of several patterns, which is opened once the first world is there.
    pub other_file: Option<PathBuf>,
    /// Further worlds, each for a tab of its own.
    pub more_worlds: Vec<StartOptions>,
    pub paused: bool,
    /// Whether to play the gallery's scenes one after another.
    pub tour: bool,
    pub backend: BackendChoice,
    pub threads: Option<usize>,
    /// The most bytes that the cells may take.
    pub memory_limit: Option<u64>,
    /// The algorithm to use. Without one, the engine chooses.
    pub algorithm: Option<Algorithm>,
}

impl LifeLaunch {
    /// Opens the first tabs. Also returns the offer to go on with whatever earlier work is not among them.
    pub(super) fn open_tabs(
        self,
        saves: &Saves,
        session: &mut SessionKeeper,
        cx: &Context,
    ) -> Result<(TabList, Option<ResumeOffer>), Message> {
        let backends = Backends::new(self.backend, self.threads, Some(&cx.gpu), Some(&cx.data_dir))?
            .with_memory_limit(self.memory_limit)
            .with_algorithm(self.algorithm);
        let mut tabs = TabList::new(backends, saves.clone(), cx);
        let names_nothing = self.start.is_none() && self.other_file.is_none() && !self.tour;
        if names_nothing && let Some(earlier) = session.take_waiting_tabs(cx) {
            tabs.restore(earlier, cx)?;
            return Ok((tabs, None));
        }
        let earlier = SessionKeeper::look_back(cx);
        let offer = match earlier.waiting {
            0 => self
                .start
                .is_none()
                .then(|| ResumeOffer::look_for_autosave(saves.clone(), earlier.lone, cx.waker.clone())),
            count => Some(ResumeOffer::Tabs(count)),
        };

        let runs = !self.paused;
        let first = self
            .start
            .map_or_else(opening_scene::request, |start| OpenRequest { start, ..Default::default() });
        let soup = first.start.soup;
        let tab = tabs.open_in_new_tab(OpenRequest { runs, ..first }, cx)?;
        if let Some(soup) = soup {
            *tab.editor.density_mut() = soup.density.fraction();
        }
        tab.document.wait_for_first_world()?;
        if let Some(path) = self.other_file {
            tab.load(WorldOrigin::File(path).into(), cx);
        }
        for start in self.more_worlds {
            tabs.open_in_new_tab(OpenRequest { start, runs, chosen: true, ..Default::default() }, cx)?;
        }
        tabs.show(0, cx)?;
        Ok((tabs, offer))
    }
}
