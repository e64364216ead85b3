//! The window, which has one event loop and shows one screen at a time: Life or the battles.
//!
//! In each frame, keys and controls produce actions. The screen applies them, lays out its panels and draws its
//! scene under the panels. The loop then sleeps until something is due.

mod device_faults;
mod display;
mod event_loop;
mod header;
mod new_window;
mod painter;
mod screens;
mod shell;
mod type_ahead;

use std::path::PathBuf;

use crate::battle::screen::BattleLaunch;
use crate::life::screen::LifeLaunch;
use crate::life::store::StoreChoice;
use crate::shared::text::{Language, Message};

/// How to open the window.
pub struct Launch {
    pub opening: Opening,
    /// Where saves, records, pictures and settings live.
    pub data_dir: PathBuf,
    pub store: StoreChoice,
    /// The language to use in place of the one in the settings and the system's.
    pub language: Option<Language>,
    pub fullscreen: bool,
}

/// The screen that shows first.
pub enum Opening {
    Life(LifeLaunch),
    Battle(BattleLaunch),
}

/// Opens the window, and returns when it has been closed.
pub fn run(launch: Launch) -> Result<(), Message> {
    event_loop::run(launch)
}
