//! Run-length encoding (RLE), the most common format: a header such as `x = 3, y = 3, rule = B3/S23`, then a
//! body such as `bo$2bo$3o!`.
//!
//! The body is a list of *items*. Each is an optional count and a *tag*: `b` for dead, `o` for alive, a
//! letter for another state, `$` for the end of a row or `!` for the end of the pattern.

mod capitals;
pub(super) mod items;
mod read;
mod write;

pub use items::{rle_text, rle_text_with_margins};
pub use read::{read, read_snippet};
pub use write::write;

/// The greatest number of characters that is written in a line of the body. The header may be longer.
pub const LINE_LENGTH: usize = 70;
/// The states 1 to 24 are written `A` to `X`. Higher ones repeat these letters after a prefix: `pA` is 25,
/// and `qA` is 49.
pub const LETTERS: u64 = 24;
