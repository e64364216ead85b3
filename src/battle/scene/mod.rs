//! Turns a battle into animated quads on the stage, a coordinate system that does not depend on the window's
//! size (see [`Picture`]).
//!
//! The picture of a real-time or turn-based battle is a pure function of a [`Script`] and a time. Nothing is
//! kept between frames, not even particles, so playback can seek both ways and its memory does not grow.
//! [`legion`] draws the third mode, with its whole armies.
//!
//! Two times recur in this module, both in seconds. `age` is the time since an event took effect, and is
//! negative during its wind-up. `ambient` is the clock of decorative motion such as clouds and breathing.

mod actor;
mod board;
mod brawl;
mod camera_path;
mod combat;
mod duel;
mod edge;
mod effects;
mod field;
mod gauges;
mod highlights;
pub mod landscape;
pub mod legion;
mod moment;
mod motion;
pub mod palette;
mod picture;
mod scenery;
mod scheduled_event;
mod screenshot;
mod script;
mod skills;
pub mod weather;

pub use actor::Actor;
pub use board::Board;
pub use moment::Moment;
pub use motion::{ease, noise};
pub use picture::{Caption, Picture};
pub use scenery::{Hour, Scenery};
pub use screenshot::screenshot;
pub use script::Script;

/// Draws the field with the rosters (each side's row of portraits), and over them the duel screen if there is
/// one.
pub fn draw_battle(picture: &mut Picture, moment: Moment) {
    let state = moment.script.state_at(moment.time);
    let duel = moment.script.duel_at(moment.time);
    if duel.is_none_or(|duel| duel.cover(moment.time) < 1.0) {
        field::draw(picture, moment, &state);
        // At the end, the window's result panel replaces the rosters. A screenshot, which has no close-ups,
        // keeps them.
        if !moment.has_close_ups || moment.time < moment.script.duration() {
            gauges::draw_rosters(picture, &state);
        }
    }
    if let Some(duel) = duel {
        duel::draw(picture, moment, &state, duel);
    }
    if let Some(winner) = state.winner {
        effects::draw_confetti(picture, winner, moment.ambient);
    }
}

/// Draws the field alone.
pub fn draw_field(picture: &mut Picture, moment: Moment) {
    field::draw(picture, moment, &moment.script.state_at(moment.time));
}

#[cfg(test)]
mod tests;
