//! The [`LifeScreen`]: the tabs, and what belongs to the window.

use super::dialogs::Dialogs;
use super::film_job::FilmJobs;
use super::panels::LifePanels;
use super::scripts::Scripts;
use super::tab::Tab;
use super::tabs::{SessionKeeper, TabId, TabList};
use super::tour::Tour;

pub struct LifeScreen {
    pub(super) tabs: TabList,
    /// The tab that the dialogs and the tour are about.
    pub(super) shown: TabId,
    pub(super) session: SessionKeeper,
    /// Whether a paste waits for the clipboard to get what has just been copied.
    pub(super) is_paste_waiting: bool,
    pub(super) panels: LifePanels,
    pub(super) dialogs: Dialogs,
    pub(super) scripts: Scripts,
    pub(super) film: FilmJobs,
    pub(super) tour: Option<Tour>,
}

impl LifeScreen {
    pub(super) fn tab(&self) -> &Tab {
        self.tabs.current()
    }

    pub(super) fn tab_mut(&mut self) -> &mut Tab {
        self.tabs.current_mut()
    }
}
