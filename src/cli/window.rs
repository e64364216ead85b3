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
    #[arg(long, conflicts_with_all = ["paused", "file", "load", "size", "edges", "rule", "soup", "soup_id", "seed", "at"])]
    tour: bool,
    #[command(flatten)]
    world: WorldOptions,
    /// Further files, each for a tab of its own
    #[arg(value_name = "MORE", help_heading = "Arguments")]
    more_files: Vec<std::path::PathBuf>,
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
    use crate::life::document::{StartOptions, WorldOrigin};
    use crate::life::screen::LifeLaunch;
    use crate::shared::memory;

    // `--algorithm hashlife` alone sets `needs_hashlife`, but does not replace the opening scene.
    let names_a_world = |start: &StartOptions| {
        *start != StartOptions { needs_hashlife: start.needs_hashlife, ..Default::default() }
    };
    memory::set_limit(options.world.memory_limit(), OWN_NEEDS);
    let mut start = options.world.start(&general.saves())?;
    let with_options = |path| StartOptions { origin: WorldOrigin::File(path), ..start.clone() };
    let more_worlds = options.more_files.into_iter().map(with_options).collect();
    let other_file = take_other_file(&mut start)?;
    let life = LifeLaunch {
        start: Some(start).filter(names_a_world),
        other_file,
        more_worlds,
        paused: options.paused,
        tour: options.tour,
        backend: options.world.backend(),
        threads: options.world.threads(),
        memory_limit: options.world.memory_limit(),
        algorithm: options.world.algorithm(),
    };
    super::launch::open_window(ScreenLaunch::Life(life), options.fullscreen, general)
}

/// Takes the file out of `start` if it holds no single world. The rule of a rule file becomes the new world's.
#[cfg(feature = "window")]
fn take_other_file(
    start: &mut crate::life::document::StartOptions,
) -> Result<Option<std::path::PathBuf>, Failure> {
    use crate::life::document::{OtherContents, WorldOrigin};
    use crate::life::rule_files::RuleFinder;
    use crate::life::world::RuleText;

    let WorldOrigin::File(path) = start.origin.clone() else { return Ok(None) };
    let Some(contents) = OtherContents::of_file(&path) else { return Ok(None) };
    if matches!(contents, OtherContents::RuleFile(_)) {
        let rule = RuleFinder::of_program().open(&path)?.rule;
        start.overrides.rule.get_or_insert(RuleText { rule, topology: None });
    }
    start.origin = WorldOrigin::Nothing;
    Ok(Some(path))
}
