//! Tests of the built program. They are one crate, since each crate is linked on its own.

mod api;
mod b0;
mod battle;
mod bench;
mod census;
mod golly;
mod hashlife;
mod limits;
mod memory;
mod pasts;
mod patterns;
#[cfg(target_os = "linux")]
mod polling;
mod program;
mod released;
mod run;
mod saves;
mod settling;
#[cfg(feature = "window")]
mod window;
mod worlds;
