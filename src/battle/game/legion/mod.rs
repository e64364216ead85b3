//! Legion mode: up to two million soldiers who seek enemies, push each other, strike and die. Lengths are in
//! field units, in which soldiers start 200 apart.
//!
//! The soldiers lie in one array, sorted by the cells of a grid, so a soldier's neighbours are three short
//! ranges of the array. In a tick each soldier reads the old array and writes its own entry of a new one
//! ([`behaviour`]), and damage is summed atomically. A counting sort then restores the order and removes the
//! dead ([`grid`]). A coarse map leads soldiers to enemies that they cannot see yet ([`front`]).
//!
//! All arithmetic is in integers, and a soldier's random numbers are hashed from its id and the tick, so the number of
//! threads cannot change the result.
//!
//! The rules have versions, so that old records still replay ([`rules`]). Version 2 adds regiments with orders
//! and morale ([`commander`], [`tactics`]), and the leaders' powers and the archers' volleys ([`area_attack`]).

mod area_attack;
mod behaviour;
mod commander;
mod crowd;
mod deploy;
mod front;
mod grid;
mod memory;
mod regiment;
mod rules;
mod run;
mod setup;
mod soldier;
mod state;
mod tactics;
#[cfg(test)]
mod tests;

pub use area_attack::AreaAttack;
pub use commander::{Commander, News, NewsItem};
pub use deploy::{files_per_regiment, full_hp, leader_of, starting_place};
pub use grid::CELL;
pub use regiment::Order;
pub use rules::RULES_VERSION;
pub use run::{Checkpoint, LegionRecord, LegionRun};
pub use setup::{LegionSetup, MAX_UNITS, MIN_UNITS};
pub use soldier::{Corpse, Soldier, SoldierKind};
pub use state::{Legion, LegionSnapshot};
