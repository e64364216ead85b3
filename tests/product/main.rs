//! Tests of the built program. They are one crate, since each crate is linked on its own.

mod api;
mod b0;
mod battle;
mod bench;
mod census;
mod earlier_releases;
mod golly;
mod hashlife;
mod limits;
mod memory;
mod patterns;
#[cfg(target_os = "linux")]
mod polling;
mod program;
mod run;
mod saves;
mod settling;
mod starting_patterns;
#[cfg(feature = "window")]
mod window;
mod worlds;
