//! The window: one event loop, and the screens that take turns in it.
//!
//! A frame flows one way. Keys and controls yield actions, the screen applies them and lays out its
//! panels, it draws its scene under them, and the loop sleeps until something is due.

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
    /// Overrides the remembered language and the system's.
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
