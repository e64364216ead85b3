//! Draws the duel screen of the turn-based mode: two paper doors that slide together over the field, with a
//! fighter on each. The seam is a door's inner edge, where it meets the other.
//!
//! Lengths are in [stage units](Picture). `ambient` is the clock of decorative motion, in seconds.

use glam::{Vec2, vec2};

use super::gauges::{self, Bar};
use super::motion::{arch, during, ease, ease_out};
use super::scenery::Land;
use super::script::Duel;
use super::{Actor, Caption, Moment, Picture, combat, palette, skills, weather};
use crate::battle::game::{Event, Side, State, UnitId};
use crate::battle::sprites::{Art, Colour, Pose, Quad};
use crate::shared::text::msg;

const FIGURE_SCALE: f32 = 1.75;
/// The distance from the seam to a fighter, in stage units.
const FIGHTER_DISTANCE: f32 = 390.0;

/// One half of the screen.
#[derive(Clone, Copy)]
struct Door {
    side: Side,
    /// The x of the door's inner edge.
    seam: f32,
    /// -1 for the left door and 1 for the right.
    outward: f32,
    /// The y of the fighter's feet.
    floor: f32,
}

impl Door {
    /// Returns the point at the distance `from_seam` outwards from the seam, and at the height `y`.
    fn point(&self, from_seam: f32, y: f32) -> Vec2 {
        vec2(self.seam + self.outward * from_seam, y)
    }

    /// Returns the y above the portraits and bars. They stay near the fighters on a tall screen.
    fn ceiling(&self) -> f32 {
        (self.floor - 1000.0).max(0.0)
    }
}

pub(super) fn draw(picture: &mut Picture, moment: Moment, state: &State, duel: Duel) {
    let Moment { script, time, ambient, scenery, .. } = moment;
    let size = picture.size;
    // `cover` goes from 0 with the doors open to 1 with them closed.
    let cover = duel.cover(time);
    let doors = [(Side::Brothers, -1.0), (Side::Monsters, 1.0)].map(|(side, outward)| Door {
        side,
        seam: size.x / 2.0 * (1.0 + outward * (1.0 - cover)),
        outward,
        floor: size.y * 0.62 + 160.0,
    });
    let mut actors: Vec<_> =
        state.units.iter().map(|unit| Actor::of(unit, Vec2::ZERO, 1.0, ambient)).collect();
    for (door, id) in doors.into_iter().zip(duel.units) {
        let home = door.point(FIGHTER_DISTANCE, door.floor);
        let forward = -door.outward;
        actors[id] = Actor { home, forward, scale: FIGURE_SCALE, ..actors[id] };
        draw_door(picture, door, &actors[id], scenery.land, ambient);
    }
    let duel_events = || {
        script.events_around(time).filter(|(scheduled, _)| (duel.start..=duel.end).contains(&scheduled.at))
    };
    duel_events().for_each(|(scheduled, age)| combat::animate(&mut actors, scheduled, age));

    let mut order = duel.units;
    // The attacker is drawn in front.
    order.sort_by_key(|&id| actors[id].pose == Pose::Attack);
    order.iter().for_each(|&id| actors[id].draw_shadow(picture));
    for id in order {
        actors[id].draw(picture);
        if let Some(aura) = state.units[id].aura {
            skills::draw_aura(picture, aura, &actors[id].in_motion(), time);
        }
    }
    if cover == 1.0 {
        weather::draw(picture, scenery, ambient);
    }
    for (door, id) in doors.into_iter().zip(duel.units) {
        draw_status(picture, door, moment, state, id);
    }
    picture.add(
        Quad::new(Art::Swords, vec2(size.x / 2.0, doors[0].ceiling() + 118.0)).scaled(0.56 * cover.powi(4)),
    );
    for (scheduled, age) in duel_events().filter(|_| cover == 1.0) {
        let shows_damage = true;
        combat::draw_effects(picture, &actors, scheduled, age, shows_damage);
        if let Event::Cast { unit, skill, .. } = scheduled.event
            && let Some(progress) = during(age, 0.0, 1.5)
        {
            // The skill's name appears over the caster, on a dark ribbon with zigzag edges.
            let at = vec2(actors[unit].home.x, doors[0].floor - 560.0 - 20.0 * ease_out(progress * 4.0));
            let shade = palette::INK.faded(arch(progress) * 4.0);
            draw_ribbon(picture, at, shade);
            let colour = palette::of_character(actors[unit].character).mix(Colour::WHITE, 0.45);
            let colour = colour.faded(arch(progress) * 4.0);
            picture.captions.push(Caption { message: skill.name(), at, align: 0.0, height: 54.0, colour });
        }
    }
}

fn draw_ribbon(picture: &mut Picture, centre: Vec2, colour: Colour) {
    /// Nine strips of [`Art::Teeth`] wide.
    const SIZE: Vec2 = vec2(9.0 * 64.0, 84.0);
    picture.add(Quad::shape(Art::Solid, centre, SIZE, colour));
    for side in [-1.0, 1.0] {
        for strip in -4..=4 {
            let at = centre + vec2(strip as f32 * 64.0, side * SIZE.y / 2.0);
            picture.add(Quad::new(Art::Teeth, at).stretched(vec2(1.0, side)).tinted(colour));
        }
    }
}

/// Draws the scenery of one door, back to front.
fn draw_door(picture: &mut Picture, door: Door, fighter: &Actor, land: Land, ambient: f32) {
    let half = picture.size.x / 2.0;
    let height = picture.size.y;
    let background = match land {
        Land::Valley => palette::panel_of_side(door.side),
        Land::Desert => Colour::hex([0x7A3418, 0x40203A][door.side.index()]),
        Land::Snows => Colour::hex([0x1D5273, 0x262A5E][door.side.index()]),
        Land::Maples => Colour::hex([0x14494A, 0x4A1530][door.side.index()]),
    };
    let colour = palette::of_character(fighter.character);
    let trim = palette::of_side(door.side);
    let band = |top: f32, depth: f32, colour| {
        Quad::rectangle(door.point(0.0, top), vec2(door.outward * half, depth), colour)
    };
    // Tiles are laid outwards from the seam, so that none crosses it.
    let tile = |picture: &mut Picture, tile: Quad, width: f32| {
        for index in 0..(half / (width * tile.scale.x)).ceil() as u32 {
            let position = door.point(index as f32 * width * tile.scale.x, tile.position.y);
            picture.add(Quad { position, ..tile.stretched(vec2(door.outward, 1.0)) });
        }
    };
    let platform_top = door.floor - 64.0;
    let platform_front = door.floor + 62.0;

    // The sky, with three clouds and a turning emblem behind the fighter.
    picture.add(band(0.0, platform_top, background));
    for (index, (out, up, scale)) in
        [(60.0, 470.0, 0.62), (730.0, 230.0, 0.9), (1150.0, 420.0, 1.0)].into_iter().enumerate()
    {
        let at = door
            .point(out + 70.0 + (ambient * 0.3 + index as f32 * 2.0).sin() * 16.0, door.floor - up - 70.0);
        let cloud = Quad::new([Art::CloudTall, Art::CloudLong][index % 2], at)
            .stretched(vec2(door.outward, 1.0) * scale);
        picture.add(cloud.tinted(background.mix(trim, 0.22)));
    }
    let (emblem, scale) = match land {
        Land::Valley | Land::Maples => (Art::WindowFlower, 0.88),
        Land::Desert => (Art::Sun, 1.6),
        Land::Snows => (Art::Frost, 2.4),
    };
    let emblem_quad = Quad::new(emblem, door.point(FIGHTER_DISTANCE, door.floor - 262.0)).scaled(scale);
    picture.add(emblem_quad.turned(ambient * 0.06 * door.outward).tinted(background.mix(trim, 0.4)));
    // Mountains, a tree or a building, and a lantern.
    let [(far_ridge, _), (near_ridge, _)] = land.ridges();
    let ridge_art = if land == Land::Valley { near_ridge } else { far_ridge };
    let ridge = Quad::new(ridge_art, Vec2::Y * (platform_top + 2.0)).scaled(0.9);
    tile(picture, ridge.washed(background.mix(Colour::hex(0x0A0612), 0.4).faded(0.8)), 1100.0);
    let tree = land.local_art(
        [if land == Land::Valley { Art::Plum } else { Art::Cottage }, Art::Pine][door.side.index()],
    );
    let tree = Quad::new(tree, door.point(half - 70.0, platform_top + 4.0))
        .stretched(vec2(-door.outward, 1.0) * 0.8);
    picture.add(tree.washed(background.faded(0.45)));
    let lantern =
        Quad::new(Art::Lantern, door.point(bars_outer_distance(picture) + 100.0, door.ceiling() + 150.0))
            .scaled(0.9);
    picture.add(lantern.turned((ambient * 1.2 + door.outward).sin() * 0.04));
    // The platform, with a mat and a ring under the fighter and rows of waves in front.
    picture.add(band(platform_top, height - platform_top, background.mix(Colour::hex(0x0A0612), 0.55)));
    picture.add(band(platform_top, 3.0, palette::GOLD.faded(0.7)));
    picture.add(Quad::new(Art::Puddle, fighter.home).stretched(vec2(2.4, 0.48)).tinted(colour).faded(0.3));
    picture
        .add(Quad::new(Art::Ring, fighter.home).stretched(vec2(1.9, 0.36)).tinted(palette::GOLD).faded(0.75));
    for row in 0..((height - platform_front) / 114.0).ceil() as u32 {
        let top = platform_front + 48.0 + row as f32 * 114.0 + (ambient * 1.1 + row as f32).sin() * 3.0;
        let waves = Quad::new(Art::Waves, Vec2::Y * top).scaled(0.75);
        tile(picture, waves.tinted(background.mix(trim, 0.5)), 480.0);
    }
    // A gold zigzag along the seam.
    let edge = Quad::new(Art::Teeth, Vec2::ZERO)
        .turned(-door.outward * std::f32::consts::FRAC_PI_2)
        .tinted(palette::GOLD);
    for tooth in 0..(platform_top / 64.0).ceil() as u32 {
        picture.add(Quad { position: door.point(2.0, platform_top - 32.0 - tooth as f32 * 64.0), ..edge });
    }
}

/// Returns the distance from the seam to the outer end of a fighter's bars.
fn bars_outer_distance(picture: &Picture) -> f32 {
    (picture.size.x / 2.0 - 210.0).min(760.0)
}

/// Draws a fighter's portrait, name, and bars of HP and MP.
fn draw_status(picture: &mut Picture, door: Door, moment: Moment, state: &State, id: UnitId) {
    let unit = &state.units[id];
    // The bars drain gradually. Lost HP lingers as a pale stretch of the bar, up to `hp_before`.
    let mut hp_before = unit.hp as f32;
    let mut mp = unit.mp as f32;
    for (scheduled, age) in moment.script.events_around(moment.time) {
        let Some((before, progress)) = scheduled.before.zip(during(age, 0.0, 0.6)) else { continue };
        let remaining = 1.0 - ease(progress * 1.5 - 0.5);
        match scheduled.event {
            Event::Strike { target, hp, .. } if target == id => {
                hp_before += (before.hp as f32 - hp as f32) * remaining
            }
            Event::Cast { unit, mp: after, .. } if unit == id => {
                mp += (before.mp as f32 - after as f32) * remaining
            }
            _ => {}
        }
    }
    let outer = bars_outer_distance(picture);
    let bar = |y, length: f32, height| Bar {
        start: door.point(outer - 50.0, door.ceiling() + y),
        size: vec2(-door.outward * length, height),
    };
    let health = bar(118.0, outer - 150.0, 30.0);
    let mana = bar(162.0, (outer - 150.0) * 0.6, 18.0);
    for bar in [&health, &mana] {
        bar.draw_background(picture, 6.0, palette::GOLD);
        bar.draw_background(picture, 3.5, palette::INK);
    }
    let fraction = gauges::fraction(unit.hp as f32, unit.max_hp);
    health.draw_fill(picture, gauges::fraction(hp_before, unit.max_hp), palette::CREAM);
    health.draw_fill(picture, fraction, gauges::health_colour(fraction));
    mana.draw_fill(picture, gauges::fraction(mp, unit.max_mp), Colour::hex(0x4FA8F5));
    picture.draw_number(None, unit.hp, health.middle(), 0.42, Colour::WHITE);
    picture.draw_number(None, unit.mp, mana.middle(), 0.32, Colour::WHITE);

    let portrait = Quad::figure(
        unit.character.index(),
        Pose::Portrait,
        door.point(outer + 100.0, door.ceiling() + 116.0),
    );
    let wash = if unit.is_alive() { Colour::CLEAR } else { palette::LACQUER.faded(0.6) };
    picture.add(portrait.stretched(vec2(-door.outward, 1.0) * 1.15).washed(wash));
    for (message, y, height, colour) in [
        (unit.character.name(), 62.0, 40.0, palette::CREAM),
        (msg!("duel-hp"), 118.0, 22.0, palette::GOLD),
        (msg!("duel-mp"), 162.0, 22.0, palette::GOLD),
    ] {
        picture.captions.push(Caption {
            message,
            at: door.point(outer, door.ceiling() + y),
            align: door.outward,
            height,
            colour,
        });
    }
}
