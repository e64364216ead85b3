//! A quad for each soldier in sight. Near ones are animated figures; with distance they take on their side's
//! colour and at last become dots, so that armies read as masses and the front as a bright line.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use rayon::prelude::*;

use super::camera::Lens;
use crate::battle::legion::{CELL, Corpse, Legion, PACE, Soldier};
use crate::battle::{Character, Facing, Random, Skill};
use crate::render::sprites::{Art, Colour, Pose, Quad};
use crate::scene::{ease, gauges, palette};

/// A figure's height at scale 1, and how much larger than that soldiers and champions are.
const HEIGHT: f32 = 200.0;
const SOLDIER: f32 = 0.86;
const CHAMPION: f32 = 1.8;
/// The pixels of a soldier's height below which it is a dot, and from which it has its own colours.
const DOT_PIXELS: f32 = 3.5;
const PLAIN_PIXELS: f32 = 18.0;
/// The ticks for which a blow and a wound show, and the dead lie.
const BLOW_TICKS: f32 = 7.0;
const WOUND_TICKS: f32 = 4.0;
const CORPSE_TICKS: u32 = 50;
/// One in so many of the dead leaves a mark for good.
const MARKED: usize = 12;

pub struct Painter<'a> {
    pub legion: &'a Legion,
    pub lens: Lens,
    pub pixels_per_unit: f32,
    pub lag: f32,
    pub ambient: f32,
}

impl Painter<'_> {
    pub fn draw(&self, quads: &mut Vec<Quad>) {
        quads.clear();
        self.draw_dead(quads);
        let rows = self.rows_in_sight();
        let first = quads.len();
        quads.resize(first + rows.iter().map(|row| row.len()).sum::<usize>(), bytemuck::Zeroable::zeroed());
        let mut free = &mut quads[first..];
        let slots: Vec<_> = rows.iter().filter_map(|row| free.split_off_mut(..row.len())).collect();
        slots.into_par_iter().zip(&rows).with_min_len(8).for_each_init(
            Vec::new,
            |by_depth, (slots, &row)| {
                by_depth.clear();
                by_depth.extend(row);
                // Rows are in order already; within one, the order shows only from close by.
                if self.is_close(row) {
                    by_depth.sort_unstable_by_key(|soldier: &&Soldier| (soldier.position.y, soldier.id));
                }
                slots.iter_mut().zip(&*by_depth).for_each(|(slot, soldier)| *slot = self.figure(soldier));
            },
        );
        for soldier in rows.iter().filter(|row| self.is_close(row)).copied().flatten() {
            self.draw_effects(soldier, quads);
        }
    }

    fn rows_in_sight(&self) -> Vec<&[Soldier]> {
        let depths = self.lens.depths(HEIGHT * CHAMPION);
        let last = (depths.end as i32).min(self.legion.size().y) / CELL;
        let row_in_sight = |row: i32| {
            let across = self.lens.across((row * CELL) as f32, HEIGHT * CHAMPION);
            self.legion.soldiers_in_row(row, across.start as i32..=across.end as i32)
        };
        ((depths.start as i32).max(0) / CELL..=last).map(row_in_sight).filter(|row| !row.is_empty()).collect()
    }

    fn is_close(&self, row: &[Soldier]) -> bool {
        self.pixels_tall(self.place(&row[0]).1) > PLAIN_PIXELS / 2.0
    }

    #[inline]
    fn pixels_tall(&self, scale: f32) -> f32 {
        HEIGHT * SOLDIER * scale * self.pixels_per_unit
    }

    /// Between its last two positions.
    #[inline]
    fn place(&self, soldier: &Soldier) -> (Vec2, f32) {
        self.lens.project(soldier.position.as_vec2() - soldier.velocity().as_vec2() * self.lag)
    }

    /// From 0 to 1 over the `ticks` after something that happened `since` ticks ago.
    #[inline]
    fn progress(&self, since: u8, ticks: f32) -> Option<f32> {
        let progress = (f32::from(since) + 1.0 - self.lag) / ticks;
        (progress < 1.0 && self.legion.winner().is_none()).then_some(progress)
    }

    #[inline]
    fn figure(&self, soldier: &Soldier) -> Quad {
        let (at, scale) = self.place(soldier);
        let (pixels, clarity) = (self.pixels_tall(scale), self.lens.clarity(at.y));
        let quirk = Random::nth(0, soldier.id.into()) as u8;
        let from_afar = colour_from_afar(soldier, quirk);
        if pixels < DOT_PIXELS {
            let side =
                (scale * if soldier.is_champion() { 380.0 } else { 230.0 }).max(1.0 / self.pixels_per_unit);
            return Quad::shape(Art::Solid, at, Vec2::splat(side), from_afar.faded(clarity));
        }
        let distance = 1.0 - ease((pixels - DOT_PIXELS) / (PLAIN_PIXELS - DOT_PIXELS));
        let size = scale * if soldier.is_champion() { CHAMPION } else { SOLDIER + 0.45 * distance };
        let forward = sign(soldier.facing);
        let (pose, offset, lean) = self.stance(soldier, f32::from(quirk) / 256.0);
        let wash = match self.progress(soldier.since_wound, WOUND_TICKS) {
            Some(progress) if !soldier.is_champion() => {
                Colour::WHITE.faded((0.8 - 0.8 * progress).max(distance))
            }
            _ => from_afar.faded(distance * if soldier.is_champion() { 0.6 } else { 0.92 }),
        };
        Quad::figure(soldier.character.index(), pose, at + offset * vec2(forward, -1.0) * size)
            .stretched(vec2(forward, 1.0) * size)
            .turned(lean * forward)
            .washed(wash)
            .faded(clarity)
    }

    /// The pose, the offset forwards and up, and the lean. `phase` keeps soldiers out of step.
    #[inline]
    fn stance(&self, soldier: &Soldier, phase: f32) -> (Pose, Vec2, f32) {
        let arch = |progress: f32| (4.0 * progress * (1.0 - progress)).max(0.0);
        let striding = |height: f32| if height > 0.55 { Pose::Stride } else { Pose::Stand };
        if self.legion.winner().is_some() {
            let hop = arch((self.ambient * 1.3 + phase).fract() * 1.6);
            return (striding(hop), Vec2::Y * hop * 44.0, 0.0);
        }
        if let Some(progress) = self.progress(soldier.since_blow, BLOW_TICKS) {
            return (Pose::Attack, Vec2::X * arch(progress) * 36.0, arch(progress) * 0.14);
        }
        let haste = (soldier.velocity().abs().element_sum() as f32 / PACE as f32).min(1.0);
        let step = arch(((self.legion.tick() as f32 + 1.0 - self.lag) / 10.0 + phase).fract());
        (striding(step * (haste * 2.0).min(1.0)), Vec2::Y * step * (3.0 + 15.0 * haste), 0.07 * step * haste)
    }

    /// A blow's arc; for a champion its power instead, and its health once it is hurt.
    fn draw_effects(&self, soldier: &Soldier, quads: &mut Vec<Quad>) {
        let blow = self.progress(soldier.since_blow, BLOW_TICKS);
        if blow.is_none() && !soldier.is_champion() {
            return;
        }
        let (at, scale) = self.place(soldier);
        let (forward, clarity) = (sign(soldier.facing), self.lens.clarity(at.y));
        if let Some(progress) = blow {
            let (art, size, colour) = weapon(soldier.character);
            let reach = vec2(forward * (80.0 + 60.0 * progress), -90.0) * size.max(1.0);
            let mark = Quad::new(art, at + reach * scale)
                .stretched(vec2(forward, 1.0) * scale * size * (0.7 + 0.4 * progress));
            quads.push(
                mark.turned((progress - 0.4) * forward * 0.6)
                    .tinted(colour.faded((progress * PI).sin() * 1.3 * clarity)),
            );
        }
        let share = f32::from(soldier.hp) / f32::from(self.legion.max_hp(soldier.character));
        if soldier.is_champion() && share < 1.0 && self.pixels_tall(scale) > PLAIN_PIXELS {
            let (corner, size) =
                (at + vec2(-110.0, -HEIGHT * CHAMPION - 70.0) * scale, vec2(220.0, 18.0) * scale);
            quads.push(Quad::rectangle(corner - 1.5, size + 3.0, palette::INK.faded(clarity)));
            quads.push(Quad::rectangle(
                corner,
                size * vec2(share, 1.0),
                gauges::health_colour(share).faded(clarity),
            ));
        }
    }

    fn draw_dead(&self, quads: &mut Vec<Quad>) {
        let (fallen, depths) = (self.legion.fallen(), self.lens.depths(HEIGHT));
        let in_sight = |corpse: &Corpse| {
            let (at, scale) = self.lens.project(corpse.position.as_vec2());
            let across =
                (at.x - self.lens.stage.x / 2.0).abs() < self.lens.stage.x / 2.0 + HEIGHT * CHAMPION * scale;
            (depths.contains(&(corpse.position.y as f32)) && across).then_some((at, scale))
        };
        quads.extend(fallen.iter().step_by(MARKED).filter_map(|corpse| {
            let (at, scale) = in_sight(corpse)?;
            let colour = palette::behind_side(corpse.character.side()).faded(0.3 * self.lens.clarity(at.y));
            let size = (vec2(230.0, 130.0) * scale).max(Vec2::splat(1.5 / self.pixels_per_unit));
            Some(Quad::shape(Art::Bloom, at, size, colour))
        }));
        let fresh = fallen.partition_point(|corpse| corpse.tick + CORPSE_TICKS <= self.legion.tick());
        quads.extend(fallen[fresh..].iter().filter_map(|corpse| {
            let (at, scale) = in_sight(corpse).filter(|&(_, scale)| self.pixels_tall(scale) > DOT_PIXELS)?;
            let age = ((self.legion.tick() - corpse.tick) as f32 + 1.0 - self.lag) / CORPSE_TICKS as f32;
            let size = scale * if corpse.character.skill().is_some() { CHAMPION } else { SOLDIER };
            let body = Quad::figure(corpse.character.index(), Pose::Dead, at)
                .stretched(vec2(sign(corpse.facing), 1.0) * size);
            Some(
                body.washed(palette::INK.faded(0.2 + age))
                    .faded((3.0 - 3.0 * age).min(self.lens.clarity(at.y))),
            )
        }));
    }
}

#[inline]
fn sign(facing: Facing) -> f32 {
    if facing == Facing::Right { 1.0 } else { -1.0 }
}

/// Its side's colour, a little darker by `shade` to give a mass some grain; brighter while it fights.
#[inline]
fn colour_from_afar(soldier: &Soldier, shade: u8) -> Colour {
    if soldier.since_blow.min(soldier.since_wound) < 8 {
        return palette::CREAM;
    }
    if soldier.is_champion() {
        return palette::of_character(soldier.character);
    }
    let [red, green, blue, alpha] = palette::of_side(soldier.side()).0;
    let darker = |channel: u8| ((u32::from(channel) * (900 - u32::from(shade))) / 900) as u8;
    Colour([darker(red), darker(green), darker(blue), alpha])
}

/// What shows when a character strikes: the art, its scale and its tint.
fn weapon(character: Character) -> (Art, f32, Colour) {
    let own = palette::of_character(character);
    match character.skill() {
        None => (Art::Slash, 0.5, palette::CREAM),
        Some(Skill::Strength) => (Art::Burst, 1.3, own),
        Some(Skill::FarSight | Skill::Sting) => (Art::Dart, 1.2, own),
        Some(Skill::IronBody | Skill::Invisibility) => (Art::Slash, 1.5, own),
        Some(Skill::Fire) => (Art::Blaze, 1.4, Colour::WHITE),
        Some(Skill::Water) => (Art::Surf, 1.3, Colour::WHITE),
        Some(Skill::Gourd) => (Art::Swirl, 1.3, own),
        Some(Skill::Frost) => (Art::Frost, 1.2, Colour::WHITE),
    }
}
