//! What the loops of a run have in common. They work in short batches, and between those look for signals and update
//! the progress bar.

use std::time::Duration;

use crate::cli::interrupt;
use crate::life::document::Cancelled;
use crate::life::engine::Engine;
use crate::shared::text::Language;

/// The length of a batch with the tile algorithm, which loses some speed at each break.
pub const LONG_BATCH: Duration = Duration::from_millis(400);
/// The length of a batch with HashLife, which loses almost nothing at a break.
pub const SHORT_BATCH: Duration = Duration::from_millis(100);

/// A progress callback that cancels the work once a signal has asked the run to stop.
pub fn cancel_on_signal(_fraction: f32) -> Result<(), Cancelled> {
    if interrupt::requested() { Err(Cancelled) } else { Ok(()) }
}

/// Returns the text beside the progress bar.
pub fn progress_detail(engine: &Engine) -> String {
    let generation = Language::English.grouped(engine.generation());
    let population = Language::English.grouped(engine.population());
    format!("generation {generation}, population {population}")
}
