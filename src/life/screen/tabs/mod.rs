//! The tabs of a window, and how they come back at the next start.
//!
//! [`TabList`] is the list itself, and [`TabList::open`] is the way in for every world. `events` serves all tabs in
//! each frame. `entry` turns a tab into a record, `session_keeper` writes the records, and `restoring` opens them.

mod entry;
mod events;
mod layers;
mod list;
mod restoring;
mod session_keeper;

pub use entry::{TabId, TabSummary};
pub use list::TabList;
pub use session_keeper::{SessionKeeper, SessionWriter};
