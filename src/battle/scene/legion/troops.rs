//! Prepares what the GPU needs for a legion battle's soldiers in each frame: the projection, their colours, and the
//! visible rows of the simulation's grid. None of this work goes through the ordinary soldiers one by one.
//!
//! The [`Lens`] projects field units, in which the battle is simulated, to [stage units](Picture).

use std::ops::Range;

use glam::{Vec2, vec2};

use super::camera::Lens;
use super::stand_ins::Overview;
use super::{StillFrame, Viewpoint, ground};
use crate::battle::game::legion::{CELL, full_hp};
use crate::battle::game::{Character, Side, Skill};
use crate::battle::scene::{Picture, Scenery, gauges, palette};
use crate::battle::sprites::{Art, Colour, DrawPart, FIRST_SOLDIER_FIGURE, Look, Pose, Quad, TroopView};

/// The height of a soldier, in field units.
const SOLDIER_HEIGHT: f32 = 184.0;
/// The height of a champion, in field units.
pub const CHAMPION_HEIGHT: f32 = 440.0;
/// A soldier's effects are drawn once it is this many pixels tall.
const EFFECT_PIXELS: f32 = 11.0;
/// Once its soldiers are this many pixels tall, a row of the grid is drawn in three strips, back to front.
const ORDER_PIXELS: f32 = 36.0;
/// Two draw calls are merged if at most this many soldiers lie between them.
pub(super) const MAX_MERGE_GAP: u32 = 64;
/// The wanted RGB distance between a distant regiment and the ground, with channels from 0 to 1.
const CONTRAST: f32 = 0.34;
/// The shader darkens each distant soldier at random. This is the average brightness that remains.
pub(super) const MEAN_BRIGHTNESS: f32 = 0.87;

/// Returns the parameters of the soldiers' shader for one frame.
pub fn shader_view(
    still_frame: &StillFrame,
    lens: &Lens,
    viewpoint: &Viewpoint,
    overview: Overview,
    scenery: Scenery,
) -> TroopView {
    // A dye is a regiment's colour close up and at a distance. Each side has eight regiments.
    let dye = |index: usize| {
        let side = Side::ALL[index / 8];
        let near = palette::of_regiment(side, index % 8);
        [near, distant_colour(near, side, ground::colour(scenery))].map(Colour::to_vector)
    };
    let look = |figure: usize| {
        let (art, weapon_size, tint) = weapon(Character::ALL.get(figure).copied());
        let is_dyed = f32::from(figure >= FIRST_SOLDIER_FIGURE);
        Look {
            weapon_tint: tint.to_vector(),
            first_frame: Pose::Stand.frame(figure),
            weapon_frame: art as u32,
            weapon_size,
            is_dyed,
        }
    };
    let (centre, middle, zoom, convergence) = lens.shader_parameters();
    TroopView {
        centre,
        middle,
        zoom,
        convergence,
        horizon: lens.horizon,
        lag: viewpoint.lag,
        tick: still_frame.tick as f32,
        cheering: still_frame.winner.map_or(-1.0, |_| viewpoint.ambient),
        enlargement: overview.enlargement,
        shapes: [Art::Solid, Art::Bloom, Art::Puff, Art::Blaze].map(|art| art as u32),
        dust: scenery.lawn(0.0).mix(palette::CREAM, 0.5).to_vector(),
        dyes: std::array::from_fn(dye),
        looks: std::array::from_fn(look),
    }
}

/// Returns a regiment's colour at a distance. The brothers are lightened and the monsters darkened, by more
/// or in the opposite direction if that is needed to stand out from the ground.
pub(super) fn distant_colour(near: Colour, side: Side, ground: Colour) -> Colour {
    // The monsters never turn pale, which would bring them close to the purple brother's colour.
    let [usual, opposite] = match side {
        Side::Brothers => [palette::CREAM, Colour::hex(0x221A4D)],
        Side::Monsters => [0x2A0A1E, 0xF02A8C].map(Colour::hex),
    };
    let shades = [(usual, 0.2), (usual, 0.35), (usual, 0.5), (opposite, 0.2), (opposite, 0.35)];
    let contrast_shortfall = |shade: &Colour| (CONTRAST - contrast(*shade, ground)).max(0.0);
    let shades = shades.into_iter().map(|(towards, fraction)| near.mix(towards, fraction));
    // The first shade with enough contrast wins, or else the one that comes closest.
    shades.min_by(|one, other| contrast_shortfall(one).total_cmp(&contrast_shortfall(other))).unwrap_or(near)
}

fn contrast(regiment: Colour, ground: Colour) -> f32 {
    (regiment.to_vector() * MEAN_BRIGHTNESS - ground.to_vector()).truncate().length()
}

/// Returns the draw calls in order: the dead, the living from back to front, their effects, and the stand-ins.
pub fn draw_calls(
    still_frame: &StillFrame,
    lens: &Lens,
    overview: Overview,
    pixels_per_unit: f32,
) -> Vec<(DrawPart, Range<u32>)> {
    let mut figures = vec![(DrawPart::Figures, still_frame.dead())];
    let mut effects = Vec::new();
    // Appends a draw call, or extends the last one if it draws the same part and the gap is small.
    let add = |draws: &mut Vec<(DrawPart, Range<u32>)>, part, soldiers: Range<u32>| match draws.last_mut() {
        Some((last_part, last)) if *last_part == part && soldiers.start <= last.end + MAX_MERGE_GAP => {
            last.end = soldiers.end
        }
        _ => draws.push((part, soldiers)),
    };
    let depths = lens.visible_y_range(CHAMPION_HEIGHT);
    let first_row = (depths.start as i32).max(0) / CELL;
    let last_row = depths.end.min(still_frame.field.y) as i32 / CELL;
    for row in first_row..=last_row {
        let depth = (row * CELL) as f32;
        let soldiers = still_frame.in_row(row as usize, lens.visible_x_range(depth, CHAMPION_HEIGHT));
        if soldiers.is_empty() {
            continue;
        }
        let (_, scale) = lens.project(vec2(0.0, depth));
        let height_in_pixels = SOLDIER_HEIGHT * scale * pixels_per_unit;
        match height_in_pixels {
            ORDER_PIXELS.. => {
                (0..3).for_each(|third| add(&mut figures, DrawPart::Third(third), soldiers.clone()))
            }
            _ => add(&mut figures, DrawPart::Figures, soldiers.clone()),
        }
        if height_in_pixels >= EFFECT_PIXELS {
            add(&mut effects, DrawPart::Effects, soldiers);
        }
    }
    let stand_ins = (overview.enlargement > 1.0).then(|| (DrawPart::StandIns, still_frame.stand_ins()));
    figures.into_iter().chain(effects).chain(stand_ins).collect()
}

/// Draws a health bar over each wounded champion that is close to the camera. The picture is `lag` ticks
/// behind `still_frame`.
pub fn draw_health(picture: &mut Picture, still_frame: &StillFrame, lens: &Lens, lag: f32) {
    for leader in &still_frame.leaders {
        let fraction = f32::from(leader.hp) / f32::from(full_hp(leader, &still_frame.setup));
        let projected = lens.project_visible(leader.position.as_vec2() - leader.velocity().as_vec2() * lag);
        let is_seen = |&(at, scale): &(Vec2, f32)| scale > 0.13 && lens.champion_opacity(at, scale) > 0.5;
        if let Some((at, scale)) = projected.filter(|place| fraction < 1.0 && is_seen(place)) {
            let corner = at + vec2(-110.0, -CHAMPION_HEIGHT - 80.0) * scale;
            let size = vec2(220.0, 18.0) * scale;
            picture.add(Quad::rectangle(corner - 1.5, size + 3.0, palette::INK));
            picture.add(Quad::rectangle(
                corner,
                size * Vec2::ONE.with_x(fraction),
                gauges::health_colour(fraction),
            ));
        }
    }
}

/// Returns the art, scale and tint of the effect that shows a strike. `None` stands for an ordinary soldier.
fn weapon(character: Option<Character>) -> (Art, f32, Colour) {
    let Some(character) = character else { return (Art::Slash, 0.5, palette::CREAM) };
    let character_colour = palette::of_character(character);
    match character.skill() {
        Some(Skill::Strength) => (Art::Burst, 1.3, character_colour),
        Some(Skill::FarSight | Skill::Sting) => (Art::Dart, 1.2, character_colour),
        Some(Skill::IronBody | Skill::Invisibility) | None => (Art::Slash, 1.5, character_colour),
        Some(Skill::Fire) => (Art::Blaze, 1.4, Colour::WHITE),
        Some(Skill::Water) => (Art::Surf, 1.3, Colour::WHITE),
        Some(Skill::Gourd) => (Art::Swirl, 1.3, character_colour),
        Some(Skill::Frost) => (Art::Frost, 1.2, Colour::WHITE),
    }
}

#[test]
fn every_regiment_stands_out_from_every_ground() {
    for scenery in (0..16).map(|seed| Scenery::of_seed(Some(seed))) {
        for (side, regiment) in Side::ALL.into_iter().flat_map(|side| (0..8).map(move |index| (side, index)))
        {
            let ground = ground::colour(scenery);
            let shade = distant_colour(palette::of_regiment(side, regiment), side, ground);
            assert!(contrast(shade, ground) > 0.23, "{side:?} {regiment} in {scenery:?}");
        }
    }
}

#[test]
fn no_regiment_of_the_brothers_has_a_colour_of_the_monsters() {
    let grounds = (0..16).map(|seed| Some(ground::colour(Scenery::of_seed(Some(seed)))));
    // Close up, the colours do not depend on the ground.
    for ground in grounds.chain([None]) {
        let shade = |side, regiment| {
            let near = palette::of_regiment(side, regiment);
            ground.map_or(near, |ground| distant_colour(near, side, ground)).to_vector()
        };
        for (brothers, monsters) in (0..8).flat_map(|one| (0..8).map(move |other| (one, other))) {
            let distance = shade(Side::Brothers, brothers).distance(shade(Side::Monsters, monsters));
            let is_purple = brothers == Character::Purple.index() + 1;
            assert!(distance > if is_purple { 0.45 } else { 0.25 }, "{brothers}, {monsters} on {ground:?}");
        }
    }
}
