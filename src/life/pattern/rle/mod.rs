//! Run-length encoding, the common format: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

mod read;
mod write;

pub use read::read;
pub use write::{rle_text, write};

pub const LINE_LENGTH: usize = 70;
/// States from 1 on are written A to X, and then again after each small letter.
pub const LETTERS: u64 = 24;
