//! The window's soup search, without the window: what it has found, and keeping that from one day to the next.
//!
//! A *subject* is a rule with a symmetry, and its *finds* are the results of all its soups so far. A *kind* is a row of
//! those, as in [`super::soup_search`]. The *keeper* is the thread that runs the search and uses the database.
//!
//! | Modules | Job |
//! |---|---|
//! | `model`, `listing` | The finds; and the kinds that a filter lets through, in order |
//! | `kept_rules`, `database` | The rules that were tried or starred; and the SQLite file with those and the finds |
//! | `announcer` | Decides when a first sighting gets a notice |
//! | `protocol`, `keeper`, `client` | The keeper's messages, its work, and the window's handle on it |
//! | `glance` | A short search that tells which ships and oscillators a rule has |

mod announcer;
mod client;
mod database;
mod glance;
mod keeper;
mod kept_rules;
mod listing;
mod model;
mod protocol;
#[cfg(test)]
mod tests;

pub use announcer::Announcement;
pub use client::FindsClient;
pub use glance::{Glance, Glancer, Specimen};
pub use kept_rules::{KeptRule, LONGEST_RULE, RuleNote};
pub use listing::{Filter, Group, Listing};
pub use model::{Subject, objects_of};
pub use protocol::{Request, SearchState};
