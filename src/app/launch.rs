//! The options with which the command line opens the window.

use std::path::PathBuf;

use crate::battle::screen::BattleLaunch;
use crate::life::screen::LifeLaunch;
use crate::life::store::StoreChoice;
use crate::shared::text::Language;

/// How to open the window.
pub struct Launch {
    pub opening: ScreenLaunch,
    /// Where saves, records, pictures and settings live.
    pub data_dir: PathBuf,
    pub store: StoreChoice,
    /// The language to use in place of the one in the settings and the system's.
    pub language: Option<Language>,
    pub fullscreen: bool,
}

/// A screen to open, with its options.
pub enum ScreenLaunch {
    Life(LifeLaunch),
    Battle(BattleLaunch),
}
