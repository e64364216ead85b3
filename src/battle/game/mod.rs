//! The rules of the battles, with no clock and no graphics.
//!
//! The real-time game and the turn game each turn a [`Setup`] into [`Event`]s. [`State::apply`] applies an
//! event to the state, and a [`Replay`] keeps the events, so a new battle and a record are played in the same
//! way. [`legion`] mode has too many soldiers for events, and is simulated tick by tick.
//!
//! The real-time game and the turn game are remakes of two older programs, called the original games, whose
//! records can be played too.

mod characters;
mod data;
mod duel;
mod event;
mod field;
mod formation;
mod journal;
pub mod legion;
mod mode;
mod names;
mod realtime;
pub mod record;
mod replay;
mod setup;
mod state;
mod turns;
mod unit;

pub use crate::shared::random::Random;
pub use characters::{Character, Side, Skill};
pub use event::{Event, TimedEvent};
pub use field::{Cell, Facing};
pub use formation::Formation;
pub use mode::Mode;
pub use realtime::REALTIME_TICK_MS;
pub use record::Record;
pub use replay::Replay;
pub use setup::Setup;
pub use state::State;
pub use unit::{Condition, Unit, UnitId};
