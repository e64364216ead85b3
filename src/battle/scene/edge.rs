//! Keeps the edges of a close-up from cutting through a figure. One that the picture has no room for fades out before
//! it reaches the edge, and if it is alive, its portrait at the edge points to it. Lengths are in
//! [stage units](Picture).

use glam::{Vec2, vec2};

use super::camera_path::CameraView;
use super::{Actor, Picture, ease, palette};
use crate::battle::game::Character;
use crate::battle::sprites::{Art, Pose, Quad};

/// The height that the timeline and the keys cover at the bottom.
const CONTROLS_HEIGHT: f32 = 88.0;
/// The distance over which a figure fades out.
const FADE_DISTANCE: f32 = 16.0;
/// The distance from the edge to the centre of a portrait.
const PORTRAIT_INSET: f32 = 54.0;

/// Returns the size of the part of the stage in which figures can be seen.
pub(super) fn open_area(stage: Vec2, has_controls: bool) -> Vec2 {
    if has_controls { stage - Vec2::Y * CONTROLS_HEIGHT } else { stage }
}

/// Returns the opacity of a figure, from 1 if it is well inside the open `area` to 0 if it would touch the edge.
pub(super) fn visibility(actor: &Actor, camera: &CameraView, area: Vec2) -> f32 {
    // How far the art reaches to either side of the feet and below them, in art units.
    let sideways = match (actor.character, actor.pose) {
        (Character::Minion, _) => 112.0,
        (Character::Scorpion, _) | (_, Pose::Dead) => 172.0,
        _ => 148.0,
    };
    let downwards = if actor.pose == Pose::Dead { 64.0 } else { 16.0 };
    let feet = camera.to_screen(actor.home);
    let scale = actor.scale * camera.zoom;
    let room_beside = feet.x.min(area.x - feet.x) - sideways * scale;
    let room_below = area.y - feet.y - downwards * scale;
    ease(room_beside.min(room_below) / FADE_DISTANCE)
}

/// Draws the portrait of a figure that has faded out. It grows as the figure's `visibility` falls.
pub(super) fn draw_pointer(
    picture: &mut Picture,
    actor: &Actor,
    camera: &CameraView,
    area: Vec2,
    visibility: f32,
) {
    if visibility == 1.0 {
        return;
    }
    let feet = camera.to_screen(actor.home);
    let corner = area - PORTRAIT_INSET;
    // The portrait goes to the edge that the figure is nearest to, or furthest beyond.
    let beyond_side = (PORTRAIT_INSET - feet.x).max(feet.x - corner.x);
    let is_below = feet.y - corner.y > beyond_side + 120.0;
    let is_left = feet.x < picture.size.x / 2.0;
    let (at, outward) = match (is_below, is_left) {
        (true, _) => (vec2(feet.x.clamp(PORTRAIT_INSET, corner.x), corner.y), Vec2::Y),
        (false, true) => (vec2(PORTRAIT_INSET, (feet.y - 60.0).min(corner.y)), -Vec2::X),
        (false, false) => (vec2(corner.x, (feet.y - 60.0).min(corner.y)), Vec2::X),
    };
    let size = 1.0 - visibility;
    let colour = palette::of_side(actor.character.side());
    // The arrow is the corner of a square that sticks out from behind the portrait.
    let arrow = Quad::shape(Art::Solid, at + outward * 22.0 * size, Vec2::splat(34.0 * size), colour);
    picture.add(arrow.turned(std::f32::consts::FRAC_PI_4));
    let portrait = Quad::figure(actor.character.index(), Pose::Portrait, at);
    picture.add(portrait.stretched(vec2(actor.forward, 1.0) * 0.4 * size));
}
