//! Pattern files: reading them in any format, placing them in a world, and writing them.
//!
//! A file is read completely into a [`Pattern`] before any world changes. `read` passes the bytes through
//! `input` (gzip and size limits) and `lines` (encoding, line ends and the markup of posts). `detect` then
//! finds the format by content, and that format's reader fills in a `Draft`, which becomes the pattern.
//! `place` chooses the pattern's world and its position there. `viewer` has LifeViewer's commands.
//!
//! `write` goes the other way. It takes the world a strip (some rows of 64 x 64 blocks) at a time, so the blocks of a
//! huge world are never copied all at once.

pub mod apgcode;
mod archive;
mod boundary;
mod carried;
mod carrying;
mod cell_list;
mod comments;
mod contents;
mod density_map;
mod detect;
mod draft;
mod drawing;
mod filler;
mod grid;
mod grid_row;
mod input;
mod legend;
pub mod library;
mod life_1x;
mod limits;
mod lines;
mod link;
mod macrocell;
mod markup;
mod mcell;
mod metadata;
mod model;
mod named_rule;
mod other_images;
mod place;
mod plaintext;
mod plaintext_field;
mod png_image;
mod read;
mod rle;
mod rle_syntax;
mod rows;
mod rule_hints;
mod rule_text;
mod script_language;
mod survey;
#[cfg(test)]
mod tests;
mod tokens;
pub mod viewer;
mod write;
mod write_limits;

pub use archive::is_archive;
pub use carrying::Carrying;
pub use contents::{ArchiveContents, carried_rules, rules_alone};
pub use density_map::DensityMap;
pub use input::{open_within_limit, peek};
pub use metadata::WorldMetadata;
pub use model::{About, Pattern, PatternPosition};
pub use place::Overrides;
pub use read::ReadOptions;
pub use rle::{rle_text, rle_text_with_margins};
pub use script_language::ScriptLanguage;
pub use survey::FileSurvey;
pub use write::{Format, WriteOptions, clipboard_text, write, write_carrying};
