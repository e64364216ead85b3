//! The Calabash Brothers battles, without clock or graphics.
//!
//! A game's rules turn a [`Setup`] into [`Event`]s that carry their outcome; [`State::apply`] folds them
//! into the state, and a [`Replay`] keeps them. Playing a battle and playing a record are thus the same.

mod cast;
mod data;
mod duel;
mod event;
mod field;
mod journal;
pub mod legion;
mod names;
mod realtime;
pub mod record;
mod replay;
mod setup;
mod state;
mod turns;

pub use crate::shared::random::Random;
pub use cast::{Character, Side, Skill};
pub use event::{Event, Timed};
pub use field::{Cell, Facing};
pub use realtime::REALTIME_TICK_MS;
pub use record::Record;
pub use replay::Replay;
pub use setup::{Formation, Mode, Setup};
pub use state::{Condition, State, Unit, UnitId};
