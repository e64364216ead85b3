//! Turns a battle's events into animated quads.
//!
//! A picture is a pure function of a [`Script`] and a time: nothing is kept between frames, particles
//! included, so playback can seek both ways and costs no memory as it goes.

mod actor;
mod board;
mod combat;
mod cue;
mod duel;
mod effects;
mod field;
mod framing;
mod gauges;
pub mod landscape;
pub mod legion;
mod mood;
mod motion;
pub mod palette;
mod picture;
mod screenshot;
mod script;
mod skills;
mod story;
mod weather;

pub use actor::Actor;
pub use board::Board;
pub use mood::{Hour, Mood};
pub use motion::{ease, noise};
pub use picture::{Caption, Picture};
pub use screenshot::screenshot;
pub use script::Script;

/// A battle at one instant.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub script: &'a Script,
    /// Seconds of playback.
    pub time: f32,
    /// Seconds on the clock of clouds and breathing, which runs before and after the battle too.
    pub ambient: f32,
    pub mood: Mood,
    /// Whether the camera pushes in on the action.
    pub is_directed: bool,
}

/// Draws the field with the rosters, and over them the duel if there is one.
pub fn draw_battle(picture: &mut Picture, moment: Moment) {
    let state = moment.script.state_at(moment.time);
    let duel = moment.script.duel_at(moment.time);
    if duel.is_none_or(|duel| duel.cover(moment.time) < 1.0) {
        field::draw(picture, moment, &state);
        // The window's plaque of the result takes their place.
        if !moment.is_directed || moment.time < moment.script.duration() {
            gauges::rosters(picture, &state);
        }
    }
    if let Some(duel) = duel {
        duel::draw(picture, moment, &state, duel);
    }
    if let Some(winner) = state.winner {
        effects::celebration(picture, winner, moment.ambient);
    }
}

/// Draws the field alone.
pub fn draw_field(picture: &mut Picture, moment: Moment) {
    field::draw(picture, moment, &moment.script.state_at(moment.time));
}

#[cfg(test)]
mod tests;
