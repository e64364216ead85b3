//! Draws the plain under a legion battle. Its plants come in sizes that double, and each size shows only
//! while it looks small on the screen. The ground therefore has a texture that moves with it at every zoom.
//!
//! The [`Lens`] projects the field, on which the soldiers stand, to [stage units](Picture). `ambient` is the
//! clock of decorative motion, in seconds.

use glam::{Vec2, vec2};

use super::StillFrame;
use super::camera::Lens;
use super::stand_ins::Overview;
use crate::battle::scene::{Picture, Scenery, ease, landscape, noise};
use crate::battle::sprites::{Art, Colour, Quad};

/// The seeds of the positions of the trees and of the meadows. The plants use the seeds 0 to 9.
const WOODS_SEED: usize = 99;
const MEADOWS_SEED: usize = 98;
/// The number of bands in which the ground pales towards the horizon.
const BANDS: u32 = 28;
/// The argument of [`Scenery::lawn`] for the ground below those bands.
const PLAIN_NEARNESS: f32 = 0.85;

/// Returns the colour of the ground, apart from the haze near the horizon.
pub fn colour(scenery: Scenery) -> Colour {
    scenery.lawn(PLAIN_NEARNESS)
}

/// Draws the sky, the ground, and its meadows and plants.
pub fn draw(picture: &mut Picture, lens: &Lens, overview: Overview, scenery: Scenery, ambient: f32) {
    landscape::draw_skyline(picture, lens.horizon, scenery, ambient);
    // The sky becomes a quad and the ground the clear colour. The ground covers most of the stage, and a
    // software adapter clears far faster than it draws a quad.
    picture
        .quads
        .insert(0, Quad::rectangle(Vec2::ZERO, vec2(lens.stage.x, lens.horizon), picture.background));
    picture.background = colour(scenery);
    let haze_height = lens.stage.y * 0.24;
    let lawn = |stage_y: f32| {
        scenery.lawn(
            PLAIN_NEARNESS - 0.55 * (1.0 - (stage_y - lens.horizon) / haze_height).clamp(0.0, 1.0).powi(2),
        )
    };
    let band_height = haze_height / BANDS as f32;
    for top in (0..BANDS).map(|index| lens.horizon + index as f32 * band_height) {
        picture.add(Quad::rectangle(vec2(0.0, top), vec2(lens.stage.x, band_height + 0.5), lawn(top)));
    }
    // A strip of turf hides the straight edge at the horizon.
    let mut edge =
        Quad::new(Art::Turf, vec2(0.0, lens.horizon - 2.0)).scaled(0.22).tinted(lawn(lens.horizon));
    edge.scale.x = 0.5;
    picture.draw_tiled(edge, 640.0);

    // Lighter and darker meadows break up the plain.
    let spacing = 2.1 * overview.regiment_width;
    for_each_random_point(lens, spacing, 0.0, MEADOWS_SEED, |point, at, _, [shade, size]| {
        let colour = lawn(at.y).mix(scenery.lawn(0.0), if shade < 0.5 { 0.1 } else { 0.2 });
        if let Some(meadow) = lens.flat_quad(Art::Meadow, point, spacing * (0.3 + 0.3 * size), colour) {
            picture.add(meadow.stretched(vec2((shade * 8.0 % 2.0 - 1.0).signum(), 1.0)));
        }
    });

    for octave in (0..10).rev() {
        let size = (1 << octave) as f32;
        // Plants of this size show only where they are drawn at about a tenth to a half of the art's size.
        let size_opacity = |scale: f32| ease(scale * size / 0.08 - 1.0) * ease(3.0 - scale * size / 0.2);
        let is_seen = lens.scale_at(lens.stage.y) * size > 0.08 && lens.scale_at(lens.horizon) * size < 0.6;
        if is_seen {
            let spacing = 520.0 * size;
            let min_scale = 0.08 / size;
            for_each_random_point(lens, spacing, min_scale, octave, |_, at, scale, [art_choice, _]| {
                let plant = |art| {
                    Quad::new(art, at).scaled(scale * size).faded(size_opacity(scale) * lens.opacity(at.y))
                };
                picture.add(match art_choice {
                    ..0.14 => plant(scenery.land.local_art(Art::Flowers))
                        .tinted(scenery.tint().faded(0.75 * size_opacity(scale) * lens.opacity(at.y))),
                    _ => plant(Art::Tuft).washed(lawn(at.y).mix(scenery.lawn(0.0), 0.4)),
                });
            });
        }
    }
}

/// Draws trees around the field, where no soldier goes. From afar there are groves on the field too. Soldiers know
/// nothing of those, so their trees fold away as an army or the camera comes near.
pub fn draw_woods(
    picture: &mut Picture,
    lens: &Lens,
    still_frame: &StillFrame,
    overview: Overview,
    scenery: Scenery,
) {
    let spacing = 0.62 * overview.regiment_width.max(2000.0);
    let stand_ins = &still_frame.troopers[still_frame.stand_ins().start as usize..];
    for_each_random_point(lens, spacing, 0.0, WOODS_SEED, |point, at, scale, [art_choice, size]| {
        // Squares of two by two trees are a grove or are empty, together.
        let square = (point / (2.0 * spacing)).floor().as_ivec2();
        let [grove] = noise(square.x as u16 as usize, square.y as u16 as usize);
        let is_on_field = point.cmpge(Vec2::ZERO).all() && point.cmple(still_frame.field).all();
        if grove > if is_on_field { 0.26 } else { 0.55 } {
            return;
        }
        let mut height = 0.8 + 0.6 * size;
        if is_on_field {
            let distances = stand_ins.iter().map(|soldier| soldier.position.as_vec2().distance(point));
            height *= overview.strength * ease(distances.fold(f32::MAX, f32::min) / spacing - 1.2);
        }
        let art = [Art::Pine, Art::Plum, Art::Pine, Art::Bamboo][(art_choice * 4.0) as usize];
        let tree = Quad::new(scenery.land.local_art(art), at).scaled(scale * height * spacing / 460.0);
        if height > 0.0 {
            picture.add(tree.tinted(scenery.tint()).faded(lens.opacity(at.y)));
        }
    });
}

/// Calls `visit` for a random point in each visible square of side `spacing`, row by row from the back. Rows whose
/// scale is well below `min_scale` are skipped. `visit` gets the point on the field, its position and scale on the
/// stage, and two more random numbers.
fn for_each_random_point(
    lens: &Lens,
    spacing: f32,
    min_scale: f32,
    seed: usize,
    mut visit: impl FnMut(Vec2, Vec2, f32, [f32; 2]),
) {
    let squares = |range: std::ops::Range<f32>| {
        (range.start / spacing).floor() as i32..=(range.end / spacing).floor() as i32
    };
    let depths = lens.visible_y_range(spacing);
    for row in squares(depths.clone()) {
        let depth = (row as f32 * spacing).max(depths.start);
        let (_, row_scale) = lens.project(vec2(0.0, depth));
        if row_scale < min_scale * 0.8 {
            continue;
        }
        for column in squares(lens.visible_x_range(depth, spacing / 2.0)) {
            // The casts wrap negative indices. The factor 128 keeps the rows of different seeds apart.
            let [x, y, art_choice, size] = noise(seed + (row as u16 as usize) * 128, column as u16 as usize);
            let point = vec2(column as f32 + x, row as f32 + y) * spacing;
            if depths.contains(&point.y) {
                let (at, scale) = lens.project(point);
                visit(point, at, scale, [art_choice, size]);
            }
        }
    }
}
