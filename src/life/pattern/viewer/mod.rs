//! LifeViewer's commands, which stand in a pattern's comments between `[[` and `]]`. Together they are a [`Script`].
//!
//! `blocks` takes the commands out of the comments, and `read` turns them into a script, with the help of `words`,
//! `read_annotations` and `read_pastes`. `write` goes the other way. A script holds [`Annotation`]s, which are labels,
//! arrows and lines, a presentation, which is the view and the pace, and a schedule of changes to the cells, which
//! the engine carries out. Nothing here needs a window.
//!
//! The meaning of the commands is that of Chris Rowett's LifeViewer.

mod annotation;
pub(super) mod blocks;
mod itinerary;
pub(super) mod layout;
mod presentation;
pub(super) mod read;
mod read_annotations;
mod read_pastes;
pub(super) mod script;
mod stored;
#[cfg(test)]
mod tests;
mod text;
mod words;
pub(super) mod write;

pub use annotation::{Alignment, Annotation, Appearance, Figure, Style, Viewpoint};
pub use itinerary::{Itinerary, ScriptView};
pub use script::Script;
pub use text::QuotedText;
