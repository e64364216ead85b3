//! Draws a legion battle's area attacks as they fly and strike, and the scars that they leave on the ground.
//! An area attack hits a disc that may move along a line. It is either a volley of arrows or a power, which
//! is a leader's special [`Skill`].
//!
//! Every `size` is a multiple of the disc's radius, so an attack is visible from as far away as its army.
//! Times are in ticks. The [`Lens`] projects points of the battlefield to [stage units](Picture).

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::camera::Lens;
use crate::battle::game::legion::AreaAttack;
use crate::battle::game::{Character, Side, Skill};
use crate::battle::scene::motion::{arch, during, ease, ease_out};
use crate::battle::scene::{Picture, noise, palette};
use crate::battle::sprites::{Art, Colour, Quad};

/// The largest radius of a sprite that is drawn above the ground, in stage units.
const MAX_EFFECT_RADIUS: f32 = 200.0;
/// The foreshortening of the ground, used to orient things in flight.
const FORESHORTENING: Vec2 = vec2(1.0, 0.72);
/// How long an effect stays visible after its attack has ended, in ticks.
const AFTERGLOW_TICKS: f32 = 12.0;
/// How long a scar lies on the ground, in ticks. Scars that stayed would pile up into one smear.
const SCAR_TICKS: f32 = 420.0;
const ICE: Colour = Colour::hex(0xBFEBFF);
const VENOM: Colour = Colour::hex(0xA9C93A);

/// Draws one area attack at one moment.
struct AttackPainter<'a> {
    picture: &'a mut Picture,
    lens: &'a Lens,
    attack: &'a AreaAttack,
    /// The point of the field from which things are thrown.
    source: Vec2,
    seed: usize,
    /// Goes from 0 when the attack lands to 1 when it ends. It is negative before that, and above 1 afterwards.
    progress: f32,
}

impl<'a> AttackPainter<'a> {
    /// `time` is in ticks.
    fn new(picture: &'a mut Picture, lens: &'a Lens, attack: &'a AreaAttack, time: f32) -> AttackPainter<'a> {
        let start = attack.start_tick as f32;
        let end = attack.end_tick as f32;
        // The seed differs for each tick and for each of the two sides' eight regiments.
        let seed = attack.launch_tick as usize * 16 + attack.side.index() * 8 + attack.regiment;
        AttackPainter {
            picture,
            lens,
            attack,
            source: attack.source.as_vec2(),
            seed,
            progress: (time - start) / (end - start),
        }
    }

    /// Returns the centre of the attack's disc at `progress`.
    fn centre_at(&self, progress: f32) -> Vec2 {
        self.attack.path[0].as_vec2().lerp(self.attack.path[1].as_vec2(), progress.clamp(0.0, 1.0))
    }

    /// Returns a random point of the disc at `progress`, and two more random numbers.
    fn random_point(&self, index: usize, progress: f32) -> (Vec2, f32, f32) {
        let [angle, distance, one, other] = noise(self.seed, index);
        // The square root spreads the points evenly over the disc's area.
        let offset = Vec2::from_angle(angle * TAU) * distance.sqrt() * self.attack.radius as f32;
        (self.centre_at(progress) + offset, one, other)
    }

    /// Draws a sprite above a point of the field. `up` and `size` are multiples of the attack's radius.
    fn draw_above(&mut self, art: Art, point: Vec2, up: f32, size: f32, style: impl FnOnce(Quad) -> Quad) {
        if let Some((at, scale)) = self.lens.project_visible(point) {
            // Without a limit, the sprite would hide the whole fight in a close-up.
            let radius = (self.attack.radius as f32 * scale).min(MAX_EFFECT_RADIUS / size.max(0.3));
            let quad =
                style(Quad::new(art, at - Vec2::Y * up * radius).scaled(size * radius / radius_of(art)));
            self.picture.add(quad.faded(self.lens.opacity(at.y)));
        }
    }

    /// Draws a sprite flat on the ground.
    fn draw_flat(&mut self, art: Art, point: Vec2, size: f32, colour: Colour) {
        if let Some(quad) = self.lens.flat_quad(art, point, size * self.attack.radius as f32, colour) {
            self.picture.add(quad);
        }
    }

    /// Draws a sprite flying from the source to `to`, in an arc that is `height` times as high as it is long.
    fn draw_in_flight(&mut self, art: Art, to: Vec2, progress: f32, height: f32, size: f32, colour: Colour) {
        let from = self.source;
        let rise = from.distance(to) * height;
        // The arc is a parabola, and the sprite points along its tangent.
        let course = (to - from) * FORESHORTENING - Vec2::Y * rise * (4.0 - 8.0 * progress);
        let point = from.lerp(to, progress);
        let up = Vec2::Y * rise * 4.0 * progress * (1.0 - progress) * self.lens.project(point).1;
        self.draw_above(art, point, 0.0, size, |quad| {
            Quad { position: quad.position - up, ..quad }.turned(course.to_angle()).tinted(colour)
        });
    }

    /// Scatters `count` sprites over the disc, back to front. Each pulses with its own phase.
    fn draw_scattered(&mut self, art: Art, count: usize, size: f32, intensity: f32, colour: Colour) {
        // In a close-up the sprites are smaller and more numerous, since a single one could hide the whole
        // fight.
        let radius_on_stage = self
            .lens
            .project_visible(self.centre_at(self.progress))
            .map_or(0.0, |(_, scale)| scale * size * self.attack.radius as f32);
        let closeness = (radius_on_stage / 85.0).clamp(1.0, 5.0);
        let count = (count as f32 * closeness) as usize;
        let size = size / closeness;
        let mut points: Vec<_> = (0..count).map(|index| self.random_point(index, self.progress)).collect();
        points.sort_by(|one, other| one.0.y.total_cmp(&other.0.y));
        let forward = (self.attack.path[1].x - self.attack.source.x).signum() as f32;
        for (point, phase, size_variation) in points {
            let size = size
                * (0.6 + 0.6 * size_variation)
                * intensity
                * (0.75 + 0.25 * arch((self.progress * 4.0 + phase).rem_euclid(1.0)));
            self.draw_above(art, point, size * 0.8, size, |quad| {
                quad.stretched(vec2(forward, 1.0)).tinted(colour)
            });
        }
    }

    /// Draws a ring that expands over the ground.
    fn draw_shock_wave(&mut self, point: Vec2, progress: f32, colour: Colour) {
        if (0.0..1.0).contains(&progress) {
            self.draw_flat(
                Art::Ring,
                point,
                0.3 + 1.3 * ease_out(progress),
                colour.faded(1.5 - 1.5 * progress),
            );
        }
    }
}

/// Returns the radius of a sprite at scale 1. All the effects apart from the plain shapes count as equally
/// large.
fn radius_of(art: Art) -> f32 {
    if matches!(art, Art::Disc | Art::Spark | Art::Bloom) { Quad::SHAPE_SIDE / 2.0 } else { 115.0 }
}

fn colour_of(skill: Skill) -> Colour {
    match skill {
        Skill::Frost => ICE,
        Skill::Sting => VENOM,
        // The brothers' skills are in the same order as the brothers.
        brothers_skill => palette::of_character(Character::ALL[brothers_skill as usize]),
    }
}

/// Draws the marks that powers have left on the ground, which go under the soldiers. They are opaque, like pieces of
/// paper, and take on some of the colour of the `ground`.
pub fn draw_scars(picture: &mut Picture, lens: &Lens, attacks: &[AreaAttack], time: f32, ground: Colour) {
    for attack in attacks {
        let mut painter = AttackPainter::new(picture, lens, attack, time);
        let Some(skill) = attack.skill.filter(|_| painter.progress > 0.0) else { continue };
        let (art, colour) = match skill {
            Skill::Strength | Skill::IronBody => (Art::Crater, 0x8A5A36),
            Skill::Fire => (Art::Scorch, 0x4A2420),
            Skill::Water => (Art::Puddle, 0x5FC4F0),
            Skill::Frost => (Art::Frost, 0xE6F7FF),
            Skill::Sting => (Art::Splash, 0x9CC232),
            Skill::Gourd => (Art::Swirl, 0x7A4CC0),
            Skill::FarSight | Skill::Invisibility => (Art::Slash, 0x2A1A33),
        };
        let colour = ground.mix(Colour::hex(colour), 0.65);
        // A scar shrinks away in its last second.
        let remaining = ease((attack.end_tick as f32 + SCAR_TICKS - time) / 30.0);
        if remaining == 0.0 {
            continue;
        }
        // One mark for each radius along the path. Each grows as the attack passes over it.
        let count = 1 + attack.path[0].as_vec2().distance(attack.path[1].as_vec2()) as usize
            / attack.radius.max(1) as usize;
        for index in 0..count {
            let fraction = index as f32 / (count - 1).max(1) as f32;
            let growth = ease_out((painter.progress * 1.2 - fraction) * 5.0);
            let point = painter.centre_at(fraction);
            painter.draw_flat(art, point, 0.9 * growth * remaining, colour);
        }
    }
}

/// Draws the attacks in progress, which go over the soldiers.
pub fn draw(picture: &mut Picture, lens: &Lens, attacks: &[AreaAttack], time: f32) {
    for attack in attacks.iter().filter(|attack| time < attack.end_tick as f32 + AFTERGLOW_TICKS) {
        let launch = attack.launch_tick as f32;
        let start = attack.start_tick as f32;
        let end = attack.end_tick as f32;
        let mut painter = AttackPainter::new(picture, lens, attack, time);
        match (attack.skill, during(time, launch, start)) {
            (None, _) => draw_volley(&mut painter, time),
            (Some(skill), Some(progress)) => draw_wind_up(&mut painter, skill, progress),
            (Some(skill), None) if time >= start => {
                let fade_in = ease_out((time - start) / 6.0);
                let fade_out = (end + AFTERGLOW_TICKS - time) / AFTERGLOW_TICKS;
                draw_strike(&mut painter, skill, fade_in.min(fade_out).min(1.0));
            }
            _ => {}
        }
    }
}

/// Draws a volley's arrows in flight, each with a random delay.
fn draw_volley(painter: &mut AttackPainter, time: f32) {
    let launch = painter.attack.launch_tick as f32;
    let start = painter.attack.start_tick as f32;
    let end = painter.attack.end_tick as f32;
    let colour = if painter.attack.side == Side::Brothers { palette::CREAM } else { Colour::hex(0xFF7AC8) };
    // An arrow is as long as a soldier is tall, but at least a twentieth of the disc's width.
    let size = (90.0 / painter.attack.radius as f32).max(0.05);
    for arrow in 0..(painter.attack.radius as usize / 18).clamp(30, 220) {
        let (point, delay, height) = painter.random_point(arrow, 0.0);
        if let Some(progress) = during(time - delay * (end - start), launch, start) {
            // Each arrow starts at a random point around the source. The 999 only selects other random
            // numbers.
            let spread = painter.random_point(arrow + 999, 0.0).0 - painter.centre_at(0.0);
            painter.source = painter.attack.source.as_vec2() + spread;
            painter.draw_in_flight(Art::Dart, point, progress, 0.2 + 0.08 * height, size, colour);
        }
    }
}

/// Draws a power between its launch and its landing: a ring closes on the leader, and for most skills a projectile
/// flies.
fn draw_wind_up(painter: &mut AttackPainter, skill: Skill, progress: f32) {
    let colour = colour_of(skill);
    let target = painter.centre_at(0.0);
    painter.draw_above(Art::Ring, painter.source, 0.2, 1.0 - 0.8 * progress, |quad| {
        quad.turned(progress).tinted(colour).faded(progress * 3.0)
    });
    match skill {
        Skill::Strength => painter.draw_in_flight(Art::Boulder, target, progress, 0.4, 0.5, Colour::WHITE),
        Skill::FarSight => painter.draw_above(Art::Eye, painter.source, 1.6, arch(progress), |quad| quad),
        Skill::Invisibility => {}
        _ => (0..5).for_each(|tail| {
            painter.draw_in_flight(
                Art::Spark,
                target,
                progress * (1.0 - 0.12 * tail as f32),
                0.2,
                0.16 - 0.025 * tail as f32,
                colour.mix(Colour::WHITE, 0.5),
            )
        }),
    }
}

/// Draws a power that has landed. `intensity` rises to 1 at the start, and falls to 0 after the end.
fn draw_strike(painter: &mut AttackPainter, skill: Skill, intensity: f32) {
    let colour = colour_of(skill);
    let progress = painter.progress;
    let middle = painter.centre_at(progress);
    painter.draw_flat(Art::Ring, middle, 1.05, colour.faded(intensity));
    painter.draw_shock_wave(painter.centre_at(0.0), progress * 2.0, colour.mix(Colour::WHITE, 0.5));
    match skill {
        Skill::Strength => {
            painter.draw_shock_wave(middle, progress * 1.6 - 0.4, palette::CREAM);
            painter.draw_above(Art::Boulder, middle, 0.2, 0.5, |quad| quad.faded(intensity));
            for piece in 0..22 {
                let (point, height, size) = painter.random_point(piece, 0.0);
                let point = middle.lerp(point, 1.5 * ease_out(progress));
                painter.draw_above(Art::Puff, point, 0.1, 0.16 + 0.2 * progress, |quad| {
                    quad.faded(0.8 - 0.8 * progress)
                });
                painter.draw_above(
                    Art::Boulder,
                    point,
                    arch(progress * 1.3) * (0.4 + height),
                    0.04 + 0.07 * size,
                    |quad| quad.turned(progress * 9.0).faded(intensity),
                );
            }
        }
        Skill::FarSight => {
            for dart in 0..26 {
                let (point, phase, _) = painter.random_point(dart, progress);
                let flight = (progress * 4.0 + phase).fract();
                painter.draw_in_flight(
                    Art::Dart,
                    point,
                    0.35 + 0.65 * flight,
                    0.22,
                    0.42,
                    palette::GOLD.mix(colour, phase).faded(intensity),
                );
            }
            painter.draw_above(Art::Burst, middle, 0.0, 0.8, |quad| {
                quad.turned(progress * 20.0).tinted(palette::CREAM).faded(0.7 * intensity)
            });
        }
        Skill::IronBody => {
            painter.draw_shock_wave(middle, (progress * 4.0).fract(), palette::GOLD);
            painter.draw_above(
                Art::Bell,
                middle,
                1.0 + 0.7 * arch((progress * 4.0).fract()),
                1.4 * intensity,
                |quad| quad,
            );
        }
        Skill::Fire => painter.draw_scattered(Art::Blaze, 26, 0.4, intensity, Colour::WHITE),
        Skill::Water => painter.draw_scattered(Art::Surf, 20, 0.36, intensity, Colour::WHITE),
        Skill::Invisibility => {
            for cut in 0..24 {
                let (point, start, angle) = painter.random_point(cut, 0.0);
                let flash = arch((progress - start * 0.85) * 4.0);
                painter.draw_above(Art::Slash, point, 0.15, 0.5, |quad| {
                    quad.turned(angle * TAU).tinted(colour.mix(Colour::WHITE, flash)).faded(flash * 2.0)
                });
            }
        }
        Skill::Gourd => {
            for (up, size) in [(0.1, 1.05), (0.55, 0.62), (0.95, 0.3)] {
                painter.draw_above(Art::Swirl, middle, up, size * intensity, |quad| {
                    quad.turned(progress * -14.0).tinted(colour.mix(Colour::WHITE, up * 0.7)).faded(0.72)
                });
            }
            painter.draw_above(Art::Calabash, middle, 1.5, 0.6 * intensity, |quad| {
                quad.turned(3.0 + 0.1 * (progress * 20.0).sin()).tinted(colour)
            });
        }
        Skill::Frost => {
            painter.draw_above(Art::Frost, middle, 0.3, intensity, |quad| {
                quad.turned(progress).tinted(Colour::WHITE.faded(0.75))
            });
            painter.draw_scattered(Art::Frost, 16, 0.16, intensity, ICE);
        }
        Skill::Sting => painter.draw_scattered(Art::Puff, 20, 0.3, intensity, VENOM.faded(0.7)),
    }
}
