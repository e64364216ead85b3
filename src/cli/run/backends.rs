//! Setting a run's budget of memory, and opening the back ends that fit in it.

use std::path::Path;

use crate::cli::world::WorldOptions;
use crate::life::document::Backends;
use crate::life::engine::BackendChoice;
use crate::shared::memory::{self, Reservation};
use crate::shared::text::Message;

/// The bytes that every run takes apart from its world, which `--memory` does not count.
const OWN_NEEDS: u64 = 2 << 20;
/// The bytes that are set aside for the driver of a GPU that `auto` has chosen.
const DRIVER_BYTES: u64 = 128 << 20;
/// Under a lower limit `auto` does not look for a GPU, since merely listing the adapters loads their drivers.
const LEAST_LIMIT_FOR_DRIVER: u64 = 4 * DRIVER_BYTES;

/// Applies `--memory`. This comes before anything is read, since even `--rule` may open the pattern's archive.
pub fn limit_memory(options: &WorldOptions) {
    memory::set_limit(options.memory_limit(), OWN_NEEDS);
}

pub fn has_room_for_driver(options: &WorldOptions) -> bool {
    options.memory_limit().is_none_or(|limit| limit >= LEAST_LIMIT_FOR_DRIVER)
}

/// Reserves the memory of the driver that draws a film, where the world has loaded none.
pub fn reserve_for_drawing(options: &WorldOptions, backends: &Backends) -> Reservation {
    let is_needed = options.memory_limit().is_some() && has_room_for_driver(options) && !backends.has_card();
    Reservation::of(if is_needed { DRIVER_BYTES } else { 0 })
}

/// Opens the back ends, and also returns the memory reserved for the GPU's driver. If the user asked for the GPU with
/// `--backend gpu`, nothing is reserved, and the driver comes on top of the limit.
pub fn within_memory(options: &WorldOptions, data_dir: &Path) -> Result<(Backends, Reservation), Message> {
    let limit = options.memory_limit();
    let choice = match options.backend() {
        BackendChoice::Auto if !has_room_for_driver(options) => BackendChoice::Cpu,
        choice => choice,
    };
    let backends = Backends::new(choice, options.threads(), None, Some(data_dir))?
        .with_memory_limit(limit)
        .with_algorithm(options.algorithm());
    let counts_driver = limit.is_some() && choice == BackendChoice::Auto && backends.has_card();
    Ok((backends, Reservation::of(if counts_driver { DRIVER_BYTES } else { 0 })))
}
