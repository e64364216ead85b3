//! Tests of the built program. They are all one crate, because each further crate would take time to link.
//!
//! `program`, `polling` and `bgolly` hold helpers, and each other module holds the tests of one topic.

mod api;
mod b0;
mod battle;
#[cfg(feature = "window")]
mod battle_films;
mod bench;
mod bgolly;
mod built_in_rules;
mod census;
mod commands;
mod downloads;
mod earlier_releases;
mod films;
mod finding_rules;
mod golly;
mod hashlife;
mod larger_than_life;
mod limits;
mod many_states;
mod memory;
mod patterns;
#[cfg(target_os = "linux")]
mod polling;
mod program;
mod run;
mod saves;
mod script;
mod search;
mod settling;
mod starting_patterns;
#[cfg(feature = "window")]
mod window;
mod worlds;
