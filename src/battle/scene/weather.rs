//! Draws the weather in front of the scenery and the figures. Each particle is computed from the time, so no state
//! is kept.
//!
//! Lengths are in [stage units](Picture), and the wind is in stage units per second. `ambient` is the clock
//! of decorative motion, in seconds.

use glam::{Vec2, vec2};

use super::scenery::{Hour, Land, Weather};
use super::{Picture, Scenery, noise};
use crate::battle::sprites::{Art, Colour, Quad};

pub fn draw(picture: &mut Picture, scenery: Scenery, ambient: f32) {
    let size = picture.size;
    let light = scenery.tint().mix(Colour::WHITE, 0.4);
    // Draws `count` particles for each 100 stage units of width, moving with `wind`. They wrap around at
    // `margin` outside the stage. `draw` gets a particle's position, its phase in radians, and its nearness
    // from 0 to 1.
    let mut draw_particles = |count: f32, wind: Vec2, margin: f32, draw: &dyn Fn(Vec2, f32, f32) -> Quad| {
        for particle in 0..(size.x / 100.0 * count) as usize {
            let [x, y, nearness, phase_offset] = noise(5 + count as usize, particle);
            let phase = ambient * (0.6 + nearness) + phase_offset * 20.0;
            let at = vec2(x, y) * (size + 2.0 * margin) + wind * (0.6 + 0.8 * nearness) * ambient;
            picture.add(draw(at.rem_euclid(size + 2.0 * margin) - margin, phase, nearness));
        }
    };
    let sway = |phase: f32| Vec2::from_angle(phase) * 18.0;
    let flake = |at, phase, nearness: f32| {
        Quad::shape(
            Art::Disc,
            at + sway(phase),
            Vec2::splat(4.0 + 9.0 * nearness * nearness),
            Colour::WHITE.faded(0.85),
        )
    };
    let cloud_bank = |colour: Colour| {
        move |at: Vec2, _, nearness: f32| {
            let at = vec2(at.x, at.y.rem_euclid(size.y) * 0.75 + size.y * 0.2);
            Quad::new(Art::CloudLong, at)
                .stretched(vec2(1.0, 0.6) * (0.7 + 0.6 * nearness))
                .washed(colour)
                .faded(0.2)
        }
    };
    match (scenery.weather, scenery.land) {
        (Weather::Rain, _) => draw_particles(14.0, vec2(-240.0, 1100.0), 40.0, &|at, _, nearness| {
            Quad::shape(Art::Solid, at, vec2(1.0 + 1.4 * nearness, 26.0 + 34.0 * nearness), light.faded(0.42))
                .turned(0.21)
        }),
        (Weather::Snow, _) => draw_particles(16.0, vec2(-110.0, 130.0), 30.0, &flake),
        (Weather::Mist, _) => draw_particles(0.8, vec2(22.0, 0.0), 520.0, &cloud_bank(light)),
        (Weather::Dust, _) => {
            let sand = Colour::hex(0xF3CF8E).lit(light);
            draw_particles(0.5, vec2(260.0, 0.0), 520.0, &cloud_bank(sand));
            draw_particles(6.0, vec2(760.0, 30.0), 60.0, &|at, phase, nearness| {
                Quad::shape(Art::Solid, at + sway(phase), vec2(14.0 + 50.0 * nearness, 1.8), sand.faded(0.6))
            });
        }
        (Weather::Fair, Land::Snows) => draw_particles(2.0, vec2(14.0, 40.0), 30.0, &flake),
        (Weather::Fair, Land::Desert) => {}
        // Fireflies.
        (Weather::Fair, _) if scenery.hour == Hour::Night => {
            draw_particles(1.4, vec2(30.0, -7.0), 30.0, &|at, phase, _| {
                Quad::shape(
                    Art::Glow,
                    at + sway(phase),
                    Vec2::splat(15.0),
                    Colour::hex(0xF0FF9E).faded(phase.sin()),
                )
            })
        }
        // Falling leaves or petals.
        (Weather::Fair, land) => draw_particles(1.4, vec2(32.0, 26.0), 40.0, &|at, phase, nearness| {
            let (art, colour) = match land {
                Land::Maples => (Art::Bloom, Colour::hex(0xD8322A).mix(Colour::hex(0xF59B2E), nearness)),
                _ => (Art::Confetti, Colour::hex(0xFFD3D6)),
            };
            Quad::shape(art, at + sway(phase), vec2(26.0 * phase.cos(), 19.0), colour).turned(phase * 0.7)
        }),
    }
}
