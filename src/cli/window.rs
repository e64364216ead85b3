//! The bare command, which opens the window.

use super::world::WorldOptions;
use super::{Failure, GeneralOptions};

/// The bytes that the window needs for fonts, panels and pictures, which `--memory` does not count.
const OWN_NEEDS: u64 = 64 << 20;

#[derive(clap::Args, Default, PartialEq)]
pub struct Options {
    /// Open without running
    #[arg(long)]
    paused: bool,
    /// Open on the whole screen
    #[arg(long)]
    fullscreen: bool,
    /// Play the gallery's scenes in a loop, until a key is pressed
    #[arg(long, conflicts_with_all = ["paused", "file", "load", "size", "edges", "rule", "soup", "seed", "at"])]
    tour: bool,
    #[command(flatten)]
    world: WorldOptions,
}

impl Options {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }
}

#[cfg(not(feature = "window"))]
pub fn open(_: Options, _: &GeneralOptions) -> Result<(), Failure> {
    Err(Failure::no_window())
}

#[cfg(feature = "window")]
pub fn open(options: Options, general: &GeneralOptions) -> Result<(), Failure> {
    use crate::app::ScreenLaunch;
    use crate::life::document::StartOptions;
    use crate::life::screen::LifeLaunch;
    use crate::shared::memory;

    // `--algorithm hashlife` alone sets `needs_hashlife`, but does not replace the opening scene.
    let names_a_world = |start: &StartOptions| {
        *start != StartOptions { needs_hashlife: start.needs_hashlife, ..Default::default() }
    };
    let life = LifeLaunch {
        start: Some(options.world.start(&general.saves())?).filter(names_a_world),
        paused: options.paused,
        tour: options.tour,
        backend: options.world.backend(),
        threads: options.world.threads(),
        memory_limit: options.world.memory_limit(),
        algorithm: options.world.algorithm(),
    };
    memory::set_limit(life.memory_limit, OWN_NEEDS);
    super::launch::open_window(ScreenLaunch::Life(life), options.fullscreen, general)
}
