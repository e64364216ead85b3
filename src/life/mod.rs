//! The Life explorer. [`world`] has the basic types, [`engine`] computes generations, [`document`] adds editing,
//! history and autosaves, and [`screen`] shows a document in the window.

pub mod analysis;
pub mod document;
pub mod engine;
pub mod film;
#[cfg(feature = "window")]
pub mod finds;
pub mod gallery;
pub mod paint;
pub mod pattern;
pub mod render;
pub mod rule_files;
#[cfg(feature = "window")]
pub mod rule_search;
#[cfg(feature = "window")]
pub mod screen;
pub mod scripting;
pub mod soup_search;
pub mod store;
pub mod world;
