//! How large a rule file may be. `docs/rule-files.md` lists these limits.

use crate::shared::text::{Message, bytes, msg};

pub const MOST_TEXT_BYTES: usize = 16 << 20;
/// The most transitions of a table, with one for each combination of values of a line's bound variables.
pub const MOST_TRANSITIONS: u64 = 1 << 20;
/// The most entries in the decision tree, of four bytes each.
pub const MOST_ENTRIES: usize = 1 << 23;
/// The most work for building that tree; see `Diagram::work_left`.
pub const MOST_WORK: u64 = 1 << 26;

pub fn text_too_long() -> Message {
    msg!("rule-file-too-long", most = bytes(MOST_TEXT_BYTES as u64))
}

pub fn too_many_transitions() -> Message {
    msg!("rule-file-too-many-transitions", most = MOST_TRANSITIONS)
}

pub fn tree_too_large() -> Message {
    msg!("rule-file-tree-too-large", most = MOST_ENTRIES, steps = MOST_WORK)
}
