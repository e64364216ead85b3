//! Draws the sky, the mountains and the lawn as layers of cut paper that fill a stage of any shape.
//!
//! Lengths are in [stage units](Picture), and `horizon` is the y at which the lawn meets the mountains. The
//! first argument of `noise` is an arbitrary seed. `ambient` is the clock of decorative motion, in seconds.

use glam::{Vec2, vec2};

use super::scenery::{Land, Weather};
use super::{Board, Picture, Scenery, noise};
use crate::battle::sprites::{Art, Colour, Quad};

/// Draws the scenery that is behind the figures and below the horizon.
pub fn draw_ground(picture: &mut Picture, board: &Board, scenery: Scenery, ambient: f32) {
    draw_lawn(picture, board, scenery);
    draw_homes(picture, board, scenery, ambient);
    draw_side_plants(picture, board, scenery, ambient);
    draw_corner_plants(picture, scenery, ambient);
}

/// Draws the scenery above the horizon.
pub fn draw_skyline(picture: &mut Picture, horizon: f32, scenery: Scenery, ambient: f32) {
    draw_sky(picture, horizon, scenery, ambient);
    let middle = picture.size.x / 2.0;
    let ridge_scale = (horizon / 400.0).min(1.3);
    let ridge = |art, left: f32, drop| {
        Quad::new(art, vec2(middle - left * ridge_scale, horizon + drop))
            .scaled(ridge_scale)
            .tinted(scenery.tint())
    };
    let [(far_art, far_width), (near_art, near_width)] = scenery.land.ridges();
    picture.draw_tiled(ridge(far_art, 700.0, 0.0), far_width);
    draw_clouds(picture, horizon, scenery.tint(), ambient);
    picture.draw_tiled(ridge(near_art, 450.0, 10.0), near_width);
}

/// Draws the sky's gradient, the stars, the sun or moon, and three flying cranes.
fn draw_sky(picture: &mut Picture, horizon: f32, scenery: Scenery, ambient: f32) {
    let light = scenery.light();
    let width = picture.size.x;
    picture.background = light.sky;
    picture.add(Quad::shape(Art::Fade, vec2(width, horizon) / 2.0, vec2(width, horizon), light.glow));
    if scenery.is_dark() && scenery.weather == Weather::Fair {
        for star in 0..(width * horizon / 9000.0) as usize {
            let [x, y, size, phase] = noise(1, star);
            let twinkle = 0.65 + 0.35 * (ambient * 1.5 + phase * 40.0).sin();
            let colour = Colour::WHITE.faded(twinkle * (1.0 - y));
            let size = Vec2::splat(7.0 + 13.0 * size * size);
            picture.add(Quad::shape(Art::Spark, vec2(x * width, y * horizon * 0.7), size, colour));
        }
    }
    let sun = Quad::new(Art::Sun, vec2(width / 2.0, horizon * 0.6)).scaled((horizon / 400.0).min(1.2));
    picture.add(sun.turned(ambient * 0.03).tinted(light.sun));
    for crane in 0..3 {
        let lag = crane as f32;
        let x = (width * 0.42 + ambient * 34.0 - lag * 74.0).rem_euclid(width + 900.0) - 100.0;
        let y = horizon * 0.36 + [0.0, 22.0, -12.0][crane] + (ambient * 0.8 + lag).sin() * 6.0;
        let art = if (ambient * 1.6 + lag * 0.37).fract() < 0.55 { Art::CraneUp } else { Art::CraneDown };
        picture.add(Quad::new(art, vec2(x, y)).scaled(0.42 - lag * 0.04).tinted(light.tint));
    }
}

/// Draws clouds that drift to the right and wrap around. The larger ones drift faster.
fn draw_clouds(picture: &mut Picture, horizon: f32, tint: Colour, ambient: f32) {
    let span = picture.size.x + 400.0;
    let count = (span * picture.size.y / 400_000.0) as usize;
    for cloud in 0..count {
        let [x, y, size] = noise(2, cloud);
        let x = ((cloud as f32 + x * 0.6) / count as f32 * span + ambient * (4.0 + 6.0 * size)) % span;
        let art = [Art::CloudLong, Art::CloudTall][cloud % 2];
        let at = vec2(x - 200.0, (horizon - 110.0) * (0.45 + 0.55 * y));
        picture.add(Quad::new(art, at).scaled(0.42 + 0.3 * size).tinted(tint));
    }
}

/// Draws a strip of turf for each row, and further strips out to the horizon and the bottom of the stage.
fn draw_lawn(picture: &mut Picture, board: &Board, scenery: Scenery) {
    let mut top = board.horizon() - 4.0;
    let mut row = 0;
    while top < picture.size.y {
        let bottom = board.point(vec2(0.0, row as f32 - 0.5)).y;
        let nearness = row as f32 / f32::from(board.rows) + (row % 2) as f32 * 0.04;
        let [shift] = noise(3, row);
        // Each strip is anchored near the middle, so that it scales about that point as the camera moves.
        let left = board.point(vec2(f32::from(board.cols) / 2.0 + 4.0 * shift - 2.0, row as f32 - 1.0)).x;
        let strip = Quad::new(Art::Turf, vec2(left, top)).scaled((bottom - top + 8.0) / 112.0);
        picture.draw_tiled(strip.tinted(scenery.lawn(nearness)), 640.0);
        top = bottom;
        row += 1;
    }
}

/// Draws the brothers' cottage at the left of the horizon, the monsters' cave at the right, and their trees.
fn draw_homes(picture: &mut Picture, board: &Board, scenery: Scenery, ambient: f32) {
    // The positions of the lamps, relative to their building's anchor.
    const COTTAGE_LAMPS: [Vec2; 4] =
        [vec2(-160.0, -98.0), vec2(-77.0, -72.0), vec2(77.0, -72.0), vec2(160.0, -98.0)];
    const CAVE_LAMPS: [Vec2; 3] = [vec2(-112.0, -16.0), vec2(10.0, -122.0), vec2(130.0, -16.0)];
    // Each prop's art, its x from about -1 at the left to 1 at the right, and its scale.
    const PROPS: [(Art, f32, f32); 9] = [
        (Art::Bamboo, -1.03, 0.56),
        (Art::Cottage, -0.76, 0.56),
        (Art::Trellis, -0.47, 0.46),
        (Art::Plum, -0.95, 0.54),
        (Art::Stone, -0.26, 0.42),
        (Art::Stone, 0.4, 0.55),
        (Art::Pine, 0.56, 0.42),
        (Art::Cave, 0.8, 0.52),
        (Art::Pine, 1.02, 0.56),
    ];
    let middle = picture.size.x / 2.0;
    for (art, across, scale) in PROPS {
        let art = scenery.land.local_art(art);
        let unlowered_at =
            vec2(middle + across * middle.min(1100.0) * 0.92, board.unlowered().horizon() + 22.0);
        let (at, nearness) = board.project(unlowered_at);
        let scale = scale * nearness;
        let sway = if matches!(art, Art::Bamboo | Art::Plum) { (ambient * 0.9 + across).sin() } else { 0.0 };
        picture.add(Quad::shape(Art::Disc, at, vec2(300.0, 30.0) * scale, Colour::hex(0x0C343F).faded(0.18)));
        picture.add(Quad::new(art, at).scaled(scale).turned(sway * 0.012).tinted(scenery.tint()));
        let (lamps, colour): (&[Vec2], _) = match art {
            _ if !scenery.is_dark() => continue,
            Art::Cottage => (&COTTAGE_LAMPS, Colour::hex(0xFFC65A)),
            Art::Cave => (&CAVE_LAMPS, super::palette::JADE),
            _ => continue,
        };
        for &lamp in lamps {
            let flicker = 0.5 + 0.08 * (ambient * 5.0 + lamp.x).sin();
            picture.add(Quad::shape(
                Art::Glow,
                at + lamp * scale,
                Vec2::splat(104.0 * scale),
                colour.faded(flicker),
            ));
        }
    }
}

/// Draws the plants on both sides of the board, out to the edges of the stage.
fn draw_side_plants(picture: &mut Picture, board: &Board, scenery: Scenery, ambient: f32) {
    const SMALL: [Art; 6] = [Art::Tuft, Art::Flowers, Art::Tuft, Art::Flowers, Art::Stone, Art::Tuft];
    const TALL: [Art; 3] = [Art::Plum, Art::Pine, Art::Bamboo];
    let middle = picture.size.x / 2.0;
    for row_index in 0..usize::from(board.rows) {
        let row = row_index as f32;
        let edge = board.unlowered().point(vec2(-0.8, row));
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            // One plant for every 130 units between the board and the edge. Tall ones keep clear of the
            // board.
            for slot in 0..=(edge.x / 130.0) as usize {
                let [x, y, art_choice, size] = noise(40 + row_index * 2 + side, slot);
                let distance_out = (slot as f32 + x) * 130.0;
                let (at, _) = board.project(vec2(
                    middle + sign * (middle - edge.x + distance_out),
                    edge.y + (y - 0.5) * 30.0,
                ));
                let tall = distance_out > 260.0 && size > 0.8;
                let art =
                    if tall { TALL[(art_choice * 3.0) as usize] } else { SMALL[(art_choice * 6.0) as usize] };
                let art = scenery.land.local_art(art);
                let sway =
                    if art == Art::Stone || tall { 0.0 } else { (ambient * 1.4 + x * 9.0).sin() * 0.07 };
                let scale = board.figure_scale(row) * (0.7 + 0.4 * size);
                picture.add(Quad::new(art, at).scaled(scale).turned(sway).tinted(scenery.tint()));
            }
        }
    }
}

/// Draws plants in the bottom corners, in the valley and among the maples.
fn draw_corner_plants(picture: &mut Picture, scenery: Scenery, ambient: f32) {
    // Each plant's art, its distances from the side and from the bottom, and its scale.
    const CORNER_PLANTS: [(Art, f32, f32, f32); 4] = [
        (Art::Fern, 6.0, 40.0, 1.25),
        (Art::Fern, 130.0, 6.0, 0.8),
        (Art::Peony, 44.0, 30.0, 0.85),
        (Art::Peony, 124.0, 26.0, 0.55),
    ];
    let size = picture.size;
    if matches!(scenery.land, Land::Valley | Land::Maples) {
        for (edge, inward) in [(0.0, 1.0), (size.x, -1.0)] {
            for (art, x, y, scale) in CORNER_PLANTS {
                let plant =
                    Quad::new(art, vec2(edge + inward * x, size.y - y)).stretched(vec2(inward, 1.0) * scale);
                picture.add(plant.turned((ambient * 0.8 + x + edge).sin() * 0.025).tinted(scenery.tint()));
            }
        }
    }
}
