//! Particle effects. Each particle is computed from its age and a seed, so no state is kept between frames.
//!
//! `age` is the time in seconds since the event took effect, and is negative before that. Offsets from a
//! figure are in art units, in which a standing figure is about 200 tall. `ambient` is the clock of
//! decorative motion, in seconds.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::motion::{arch, during, ease_out, noise};
use super::{Actor, Picture, palette};
use crate::battle::game::{Character, Side};
use crate::battle::sprites::{Art, Colour, Quad};

/// Draws a strike that lands at age 0: the weapon's arc, a star, and paper scraps in the target's colour.
pub(super) fn draw_impact(picture: &mut Picture, attacker: &Actor, target: &Actor, age: f32, seed: usize) {
    let at = target.point(36.0, 100.0);
    if let Some(progress) = during(age, -0.04, 0.22) {
        let arc = attacker.sprite(Art::Slash, at).scaled(0.7 + 0.35 * ease_out(progress));
        let colour = palette::of_character(attacker.character).mix(Colour::WHITE, 1.0 - progress);
        picture
            .add(arc.turned((progress - 0.4) * attacker.forward).tinted(colour).faded(2.0 - 2.0 * progress));
    }
    if let Some(progress) = during(age, 0.0, 0.24) {
        let star = target.sprite(Art::Burst, at).scaled(0.25 + 0.5 * ease_out(progress)).turned(seed as f32);
        picture.add(star.tinted(palette::CREAM.mix(palette::GOLD, progress)).faded(2.0 - 2.0 * progress));
    }
    draw_paper_scraps(picture, target, age, seed);
}

pub(super) fn draw_paper_scraps(picture: &mut Picture, target: &Actor, age: f32, seed: usize) {
    draw_burst(picture, target, Art::Confetti, palette::of_character(target.character), age, seed);
}

/// Draws pieces that fly out from the figure's chest and then fall.
pub(super) fn draw_burst(
    picture: &mut Picture,
    actor: &Actor,
    art: Art,
    colour: Colour,
    age: f32,
    seed: usize,
) {
    let Some(progress) = during(age, 0.0, 0.8) else { return };
    for piece in 0..18 {
        let [angle, speed, size, spin] = noise(seed, piece);
        let flight = Vec2::from_angle(angle * TAU) * (60.0 + 150.0 * speed) * ease_out(progress);
        let at = actor.in_motion().chest()
            + (flight + vec2(-50.0 * actor.forward, 90.0 * progress) * progress) * actor.scale;
        let colour = [colour, palette::CREAM, colour, palette::GOLD][piece % 4].faded(3.0 - 3.0 * progress);
        let size = Vec2::splat((16.0 + 20.0 * size) * actor.scale);
        picture.add(Quad::shape(art, at, size, colour).turned((spin - 0.5) * 14.0 * progress + angle * TAU));
    }
}

/// Draws specks that rise around a figure for a second.
pub(super) fn draw_rising_specks(
    picture: &mut Picture,
    actor: &Actor,
    art: Art,
    colour: Colour,
    age: f32,
    seed: usize,
) {
    for speck in 0..14 {
        let [x, y, delay, size] = noise(seed, speck);
        if let Some(progress) = during(age, delay * 0.4, delay * 0.4 + 0.6) {
            let at = actor.point((x - 0.5) * 200.0, y * 120.0 + progress * 110.0);
            let size = Vec2::splat((14.0 + 24.0 * size) * actor.scale * arch(progress));
            picture.add(Quad::shape(art, at, size, colour));
        }
    }
}

/// Draws clouds of dust that roll out from a figure's feet.
pub(super) fn draw_dust(picture: &mut Picture, actor: &Actor, age: f32) {
    let Some(progress) = during(age, 0.0, 0.6) else { return };
    for side in [-1.0, 1.0] {
        let puff = actor.sprite(
            Art::Puff,
            actor.point(side * (50.0 + 80.0 * ease_out(progress)), 14.0 + 14.0 * progress),
        );
        picture.add(puff.stretched(vec2(-side, 1.0) * (0.4 + 0.25 * progress)).faded(1.6 - 1.6 * progress));
    }
}

/// Draws confetti in the winners' colours over the whole stage.
pub(super) fn draw_confetti(picture: &mut Picture, winner: Side, ambient: f32) {
    let winners: Vec<_> = Character::ALL.into_iter().filter(|character| character.side() == winner).collect();
    let size = picture.size;
    // One piece for every 18,000 square stage units. A piece that leaves the bottom returns at the top.
    for piece in 0..(size.element_product() / 18_000.0) as usize {
        let [x, y, speed, phase] = noise(7, piece);
        let flutter = ambient * (2.0 + 2.0 * speed) + phase * TAU;
        let distance_fallen = (y * size.y + ambient * (70.0 + 90.0 * speed)) % (size.y + 40.0);
        let at = vec2(x * size.x + flutter.sin() * 24.0, distance_fallen - 20.0);
        let colour = palette::of_character(winners[piece % winners.len()]);
        let art = [Art::Bloom, Art::Confetti, Art::Confetti][piece % 3];
        picture.add(Quad::shape(art, at, vec2(flutter.cos(), 1.0) * 28.0, colour).turned(flutter * 0.4));
    }
}
