//! The world of a gallery scene, which is as large as the machine can run.

use super::backends::Backends;
use super::progress::OnProgress;
use super::start::StartOptions;
use crate::life::engine::{Engine, Fault};
use crate::life::gallery::{Capacity, Scene};
use crate::life::pattern::{Overrides, Pattern};
use crate::life::store::Opened;
use crate::life::world::{RuleText, World};
use crate::shared::text::Message;

/// Returns the options that make a scene's world, and the pattern to place in it.
pub(super) fn start_of(
    scene: &Scene,
    seed: u64,
    backends: &Backends,
) -> Result<(StartOptions, Option<Pattern>), Fault> {
    let World { topology, rule } = scene.world(|| backends.on_working_backend(Capacity::measure))?;
    let start = StartOptions {
        overrides: Overrides { rule: Some(RuleText { rule, topology: None }), ..Default::default() },
        topology: Some(topology),
        soup: scene.soup(seed),
        ..Default::default()
    };
    Ok((start, scene.pattern(seed).map(|pattern| Pattern { topology: Some(topology), ..pattern })))
}

/// Makes a scene's world outside any document.
pub fn open_scene(
    scene: &Scene,
    seed: u64,
    backends: &Backends,
    progress: &mut OnProgress,
) -> Result<Engine, Message> {
    let opened = match start_of(scene, seed, backends)? {
        (start, Some(pattern)) => start.place(Opened::Pattern(pattern), backends, progress),
        (start, None) => start.new_without_pattern(backends, progress),
    };
    Ok(opened?.engine)
}
