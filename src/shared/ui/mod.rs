//! The parts of the window that both screens, Life and the battles, use: controls, colours, keys, notices and file
//! dialogs, and the [`screen::Screen`] trait that each of them implements.

pub mod background;
pub mod bindings;
pub mod chord;
pub mod context;
pub mod fault_injection;
pub mod fonts;
pub mod help;
pub mod icons;
pub mod keep_awake;
pub mod keymap;
pub mod listing;
pub mod matching;
pub mod notices;
pub mod offscreen;
pub mod painter;
pub mod picker;
pub mod probe;
pub mod request;
pub mod screen;
pub mod screenshot;
pub mod scrolling;
pub mod theme;
pub mod timing;
pub mod widgets;
