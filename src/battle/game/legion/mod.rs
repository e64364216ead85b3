//! Legion mode: up to two million soldiers who seek enemies, crowd, strike and die.
//!
//! Soldiers lie in one array, sorted by the cell of a grid, so neighbours are three short runs of it. In a
//! tick each soldier reads the old array and writes its own place in a new one ([`behaviour`]); blows are
//! added up atomically; then a counting sort restores the order and takes out the dead ([`grid`]). A coarse
//! map leads soldiers to enemies that they cannot yet see ([`front`]). All of it is integer arithmetic with
//! chance hashed from seed, soldier and tick, so the number of threads cannot change the result.
//!
//! Version 2 of the rules adds regiments with orders and morale ([`command`], [`drill`]), and powers and volleys ([`blow`]).

mod behaviour;
mod blow;
mod command;
mod crowd;
mod deploy;
mod drill;
mod front;
mod grid;
mod memory;
mod muster;
mod regiment;
mod rules;
mod run;
mod soldier;
mod state;
#[cfg(test)]
mod tests;

pub use blow::Blow;
pub use command::{Command, News, Report};
pub use deploy::{full_hp, leader_of};
pub use grid::CELL;
pub use muster::{LegionSetup, MAX_UNITS, MIN_UNITS};
pub use regiment::Order;
pub use rules::RULES_VERSION;
pub use run::{Checkpoint, LegionRecord, LegionRun};
pub use soldier::{Corpse, Kind, Soldier};
pub use state::{Legion, Snapshot};
