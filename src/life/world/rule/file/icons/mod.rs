//! The icons of a rule file's `@ICONS` section, which are drawn in place of large cells.
//!
//! | File | Job |
//! |---|---|
//! | `set` | [`Icons`], and drawing them at any size |
//! | `shapes` | The named sets, such as `circles` |
//! | `xpm` | Reading one block of bitmaps |
//! | `read` | Reading the section |

mod read;
mod set;
mod shapes;
#[cfg(test)]
mod tests;
mod xpm;

pub use read::read_icons;
pub use set::Icons;
