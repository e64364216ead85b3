//! Draws the characters' special skills in the turn-based mode: while one is being cast, when it hits, and
//! while its lasting effect, or aura, is on a figure.
//!
//! `age` is the time in seconds since the event took effect, and is negative before that. `seed` selects the
//! particles' random numbers. Offsets from a figure are in art units, in which a standing figure is about 200
//! tall.

use glam::{Vec2, vec2};

use super::motion::{arch, during, ease_out, noise};
use super::{Actor, Picture, effects, palette};
use crate::battle::game::Skill;
use crate::battle::sprites::{Art, Colour};

const ICE: Colour = Colour::hex(0xBFEBFF);
const VENOM: Colour = Colour::hex(0x8BF06A);

/// Returns whether the skill acts from a distance, so that the attacker lunges only slightly.
pub(super) fn is_thrown(skill: Skill) -> bool {
    !matches!(skill, Skill::IronBody | Skill::Invisibility | Skill::Sting)
}

/// Draws rings that close in on the caster.
pub(super) fn draw_casting(picture: &mut Picture, caster: &Actor, age: f32, seed: usize) {
    let colour = palette::of_character(caster.character).mix(Colour::WHITE, 0.3);
    for delay in [0.0, 0.18] {
        if let Some(progress) = during(age, delay, delay + 0.45) {
            let ring = caster.sprite(Art::Ring, caster.chest()).scaled(1.6 - progress).turned(progress);
            picture.add(ring.tinted(colour).faded(arch(progress)));
        }
    }
    effects::draw_rising_specks(picture, caster, Art::Spark, palette::CREAM, age, seed);
}

/// Draws the skill in flight before age 0, and its effect on the target afterwards. `IronBody` and `Invisibility`
/// are the target's own skills, which reduce the damage.
pub(super) fn draw_strike(
    picture: &mut Picture,
    skill: Skill,
    attacker: &Actor,
    target: &Actor,
    age: f32,
    seed: usize,
) {
    let hand = attacker.point(120.0, 95.0);
    let path = |progress| hand.lerp(target.chest(), progress);
    match skill {
        // A boulder flies in an arc, and shatters.
        Skill::Strength => {
            if let Some(progress) = during(age, -0.45, 0.0) {
                let at = attacker.point(30.0, 250.0).lerp(target.point(0.0, 130.0), progress * progress);
                let boulder =
                    attacker.sprite(Art::Boulder, at - Vec2::Y * arch(progress) * 60.0 * attacker.scale);
                picture.add(
                    boulder.scaled(0.85 * ease_out(progress * 3.0)).turned(progress * 3.0 * attacker.forward),
                );
            }
            draw_shock_wave(picture, target, palette::CREAM, age);
            effects::draw_dust(picture, target, age);
            // Particles normally arrive at age 0. The delay makes these fragments set out then.
            for_each_particle(seed, age - 0.4, 7, |progress, [x, y]| {
                let at = target.point(
                    (x - 0.5) * 420.0 * progress,
                    110.0 * (1.0 - progress) + arch(progress) * y * 160.0,
                );
                picture.add(target.sprite(Art::Boulder, at).scaled(0.12 + 0.16 * y).turned(progress * 6.0));
            });
        }
        // An eye opens, a crosshair closes on the target, and a dart flies with a trail.
        Skill::FarSight => {
            if let Some(progress) = during(age, -0.45, 0.45) {
                let open = vec2(0.55, 0.55 * ease_out(arch(progress) * 1.5));
                picture.add(attacker.sprite(Art::Eye, attacker.point(90.0, 270.0)).stretched(open));
                let crosshair =
                    target.sprite(Art::Cell, target.chest()).scaled(1.5 - 0.7 * ease_out(progress * 2.0));
                picture.add(
                    crosshair
                        .turned(ease_out(progress * 2.0) * 2.36)
                        .tinted(palette::GOLD)
                        .faded(arch(progress) * 2.0),
                );
            }
            for trail in 0..4 {
                if let Some(progress) = during(age - trail as f32 * 0.025, -0.16, 0.0) {
                    let dart = attacker.sprite(Art::Dart, path(progress)).scaled(0.6).tinted(palette::GOLD);
                    picture.add(dart.faded(1.0 / (1 + trail) as f32));
                }
            }
        }
        // A jet of flames, then four flames at the target's feet.
        Skill::Fire => {
            for_each_particle(seed, age, 16, |progress, [spread, size]| {
                let at = path(progress) + Vec2::Y * (spread - 0.5) * 200.0 * progress * attacker.scale;
                let flame = attacker.sprite(Art::Blaze, at).scaled(0.15 + (0.25 + 0.3 * size) * progress);
                picture.add(flame.turned(-1.4 * attacker.forward).faded(6.0 - 6.0 * progress));
            });
            for (index, x) in [-75.0, 70.0, -25.0, 30.0].into_iter().enumerate() {
                let height = arch(age / 0.7) * (0.62 + 0.1 * (age * 30.0 + index as f32 * 2.0).sin());
                let flame = target.sprite(Art::Blaze, target.point(x, height * 100.0 - 8.0)).scaled(height);
                picture.add(flame.faded(height * 9.0));
            }
        }
        // Three waves roll along the ground, and splash.
        Skill::Water => {
            for (delay, height) in [(0.2, 0.6), (0.1, 0.85), (0.0, 1.15)] {
                if let Some(progress) = during(age - delay, -0.4, 0.3) {
                    let height = height * (0.4 + 0.6 * ease_out(progress));
                    let foot = attacker.point(110.0, -10.0).lerp(target.point(-110.0, -10.0), progress);
                    let wave = attacker.sprite(Art::Surf, foot - Vec2::Y * 110.0 * height * attacker.scale);
                    picture.add(wave.scaled(height).faded(arch(progress) * 3.0));
                }
            }
            effects::draw_burst(picture, target, Art::Disc, ICE, age, seed + 1);
        }
        // Three swirls retreat into the attacker's gourd.
        Skill::Gourd => {
            if let Some(progress) = during(age, -0.45, 0.7) {
                for (along, size) in [(0.9, 1.3), (0.5, 0.85), (0.18, 0.45)] {
                    let swirl = attacker.sprite(Art::Swirl, path(along * (1.0 - progress.powi(3))));
                    let colour = palette::of_character(attacker.character).mix(Colour::WHITE, 1.0 - along);
                    picture.add(
                        swirl.scaled(size * arch(progress)).turned(age * -11.0).tinted(colour).faded(0.85),
                    );
                }
            }
        }
        // A jet of snowflakes.
        Skill::Frost => {
            for_each_particle(seed, age, 16, |progress, [spread, size]| {
                let at = path(progress) + Vec2::Y * (spread - 0.5) * 190.0 * progress * attacker.scale;
                let flake = attacker
                    .sprite(Art::Frost, at)
                    .scaled(0.12 + 0.3 * size * progress)
                    .turned(progress * 4.0);
                picture.add(flake.tinted(ICE).faded(6.0 - 6.0 * progress));
            });
            draw_shock_wave(picture, target, ICE, age);
        }
        // A sting stabs down from above, and sprays venom.
        Skill::Sting => {
            if let Some(progress) = during(age, -0.15, 0.15) {
                let at = target.point(150.0, 290.0).lerp(target.point(50.0, 160.0), ease_out(progress * 2.0));
                picture.add(
                    attacker.sprite(Art::Dart, at).turned(0.9 * attacker.forward).scaled(0.8).tinted(VENOM),
                );
            }
            effects::draw_burst(picture, target, Art::Disc, VENOM, age, seed + 1);
        }
        Skill::IronBody => draw_shock_wave(picture, target, palette::GOLD, age),
        Skill::Invisibility => effects::draw_dust(picture, target, age + 0.1),
    }
}

/// Draws the effect that surrounds a figure while its aura lasts.
pub(super) fn draw_aura(picture: &mut Picture, skill: Skill, actor: &Actor, time: f32) {
    match skill {
        Skill::IronBody => picture.add(actor.sprite(Art::Bell, actor.point(10.0, 135.0)).scaled(1.25)),
        Skill::Frost => {
            let flake = actor.sprite(Art::Frost, actor.chest()).scaled(1.15).turned(time * 0.4);
            picture.add(flake.tinted(ICE).faded(0.6));
        }
        Skill::Sting => effects::draw_rising_specks(
            picture,
            actor,
            Art::Disc,
            VENOM.faded(0.7),
            time.fract(),
            time as usize,
        ),
        _ => effects::draw_rising_specks(picture, actor, Art::Spark, ICE, time.fract(), time as usize),
    }
}

fn draw_shock_wave(picture: &mut Picture, actor: &Actor, colour: Colour, age: f32) {
    if let Some(progress) = during(age, 0.0, 0.5) {
        let ring = actor.sprite(Art::Ring, actor.chest()).scaled(0.5 + 1.2 * ease_out(progress));
        picture.add(ring.tinted(colour).faded(1.0 - progress));
    }
}

/// Calls `draw` with the progress and two random numbers of each of `count` particles that is in
/// flight. They set out one after another, and the first arrives at age 0.
fn for_each_particle(seed: usize, age: f32, count: usize, mut draw: impl FnMut(f32, [f32; 2])) {
    for particle in 0..count {
        if let Some(progress) = during(age - particle as f32 * 0.024, -0.4, 0.0) {
            draw(progress, noise(seed, particle));
        }
    }
}
