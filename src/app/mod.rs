//! The window: one event loop, and the screens that take turns in it.
//!
//! A frame flows one way. Keys and controls yield actions, the screen applies them and lays out its
//! panels, it draws its scene under them, and the loop sleeps until something is due.

mod audio;
mod background;
mod battle;
mod bindings;
mod context;
mod device_faults;
mod display;
mod drill;
mod event_loop;
mod fonts;
mod header;
mod help;
mod icons;
mod keep_awake;
mod life;
mod listing;
mod new_window;
mod notices;
mod painter;
mod picker;
mod probe;
mod request;
mod rescue;
mod screen;
mod screens;
mod screenshot;
mod scrolling;
mod shell;
mod theme;
mod timing;
mod type_ahead;
mod widgets;

use std::path::PathBuf;

pub use battle::{BattleLaunch, FirstPage};
pub use life::LifeLaunch;

use crate::store::StoreChoice;
use crate::text::{Language, Message};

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
