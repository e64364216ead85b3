//! Draws the health bars, and the rosters: each side's row of portraits along the top. Lengths are in
//! [stage units](Picture).

use glam::{Vec2, vec2};

use super::{Picture, palette};
use crate::battle::game::{Side, State, Unit};
use crate::battle::sprites::{Colour, Pose, Quad};

/// Draws each side's portraits along the top, from its own corner inwards. The dead are darkened.
pub(super) fn draw_rosters(picture: &mut Picture, state: &State) {
    let width = picture.size.x;
    let members = |side| state.units.iter().filter(move |unit| unit.side() == side);
    let longest_roster = Side::ALL.map(|side| members(side).count()).into_iter().max().unwrap_or(1);
    let spacing = ((width / 2.0 - 190.0) / longest_roster as f32).min(68.0);
    for (side, edge, inward) in [(Side::Brothers, 0.0, 1.0), (Side::Monsters, width, -1.0)] {
        let mut roster: Vec<_> = members(side).collect();
        roster.sort_by_key(|unit| unit.character.index());
        for (index, unit) in roster.into_iter().enumerate() {
            let at = vec2(edge + inward * (18.0 + (index as f32 + 0.5) * spacing), 46.0);
            let portrait = Quad::figure(unit.character.index(), Pose::Portrait, at)
                .stretched(vec2(inward, 1.0) * spacing / 164.0);
            if !unit.is_alive() {
                picture.add(portrait.scaled(0.8).washed(palette::LACQUER.faded(0.7)).faded(0.85));
                continue;
            }
            // A unit that is in a fight is enlarged.
            picture.add(portrait.scaled(if unit.opponent.is_some() { 1.15 } else { 1.0 }));
            if unit.max_hp > 1 {
                draw_health_bar(picture, at + Vec2::Y * (spacing / 2.0 + 6.0), spacing * 0.7, unit);
            }
        }
    }
}

/// Draws a small bar of a unit's HP.
pub(super) fn draw_health_bar(picture: &mut Picture, centre: Vec2, width: f32, unit: &Unit) {
    let fraction = fraction(unit.hp as f32, unit.max_hp);
    let bar = Bar { start: centre - Vec2::X * width / 2.0, size: vec2(width, 5.0) };
    bar.draw_background(picture, 2.0, palette::INK);
    bar.draw_fill(picture, fraction, health_colour(fraction));
}

/// Returns `amount` as a fraction of `maximum`, from 0 to 1.
pub(super) fn fraction(amount: f32, maximum: u32) -> f32 {
    (amount / maximum.max(1) as f32).clamp(0.0, 1.0)
}

/// Returns red, gold or green for the fraction of HP that is left.
pub(super) fn health_colour(fraction: f32) -> Colour {
    match fraction {
        ..0.3 => Colour::hex(0xF0503C),
        ..0.55 => palette::GOLD,
        _ => Colour::hex(0x62D68C),
    }
}

pub(super) struct Bar {
    /// The middle of the end from which the bar fills.
    pub start: Vec2,
    /// A negative width fills leftwards.
    pub size: Vec2,
}

impl Bar {
    pub fn draw_background(&self, picture: &mut Picture, border: f32, colour: Colour) {
        let size = self.size.abs() + 2.0 * border;
        picture.add(Quad::rectangle(self.middle() - size / 2.0, size, colour));
    }

    pub fn draw_fill(&self, picture: &mut Picture, fraction: f32, colour: Colour) {
        let corner = self.start - Vec2::Y * self.size.y / 2.0;
        picture.add(Quad::rectangle(corner, self.size * vec2(fraction, 1.0), colour));
    }

    pub fn middle(&self) -> Vec2 {
        self.start + Vec2::X * self.size.x / 2.0
    }
}
