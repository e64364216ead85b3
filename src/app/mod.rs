//! The window, which has one event loop and shows one screen at a time: Life or the battles.
//!
//! In each frame, keys and controls produce actions. The screen applies them, lays out its panels and draws its
//! scene under the panels. The loop then sleeps until something is due.

mod device_faults;
mod display;
mod event_loop;
mod header;
mod launch;
mod main_window;
mod new_window;
mod screens;
mod type_ahead;

pub use event_loop::run;
pub use launch::{Launch, ScreenLaunch};
