//! Setting a run's budget of memory, and opening the back ends that fit in it.

use std::path::Path;

use crate::cli::world::WorldOptions;
use crate::life::document::Backends;
use crate::life::engine::BackendChoice;
use crate::shared::memory::{self, Reservation};
use crate::shared::text::Message;

/// The bytes that a run takes whatever its world, which `--memory` does not count.
const OWN_NEEDS: u64 = 2 << 20;
/// What is set aside for the driver of a card that `auto` has chosen.
const DRIVER_BYTES: u64 = 128 << 20;
/// Under a lower limit `auto` does not look for a card, since merely listing them loads their drivers.
const LEAST_LIMIT_FOR_DRIVER: u64 = 4 * DRIVER_BYTES;

/// The reservation is for the driver. One that the user asks for with `--backend gpu` comes on top of the limit.
pub fn within_memory(options: &WorldOptions, data_dir: &Path) -> Result<(Backends, Reservation), Message> {
    let limit = options.memory_limit();
    memory::set_limit(limit, OWN_NEEDS);
    let choice = match options.backend() {
        BackendChoice::Auto if limit.is_some_and(|limit| limit < LEAST_LIMIT_FOR_DRIVER) => {
            BackendChoice::Cpu
        }
        choice => choice,
    };
    let backends = Backends::new(choice, options.threads(), None, Some(data_dir))?
        .with_memory_limit(limit)
        .with_algorithm(options.algorithm());
    let counts_driver = limit.is_some() && choice == BackendChoice::Auto && backends.has_card();
    Ok((backends, Reservation::of(if counts_driver { DRIVER_BYTES } else { 0 })))
}
