//! Legion mode: up to two million soldiers who seek enemies, push each other, strike and die. Lengths are in
//! field units, in which soldiers start 200 apart.
//!
//! The soldiers lie in one array, sorted by the cells of a grid, so a soldier's neighbours are three short
//! ranges of the array. In a tick each soldier reads the old array and writes its own entry of a new one
//! ([`behaviour`]), and damage is summed atomically. A counting sort then restores the order and removes the
//! dead ([`grid`]). A coarse map leads soldiers to enemies that they cannot see yet ([`front`]).
//!
//! All arithmetic is in integers, and random numbers are hashed from the seed, the soldier and the tick, so
//! the number of threads cannot change the result.
//!
//! Version 2 of the rules adds regiments with orders and morale ([`commander`], [`tactics`]), and powers and
//! volleys ([`area_attack`]).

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
