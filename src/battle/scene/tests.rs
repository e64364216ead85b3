//! Tests of the pictures of real-time and turn-based battles. Most inspect a picture's quads, and some render
//! it on the GPU. A [`Script`] is a battle with a playback time for each event.

use std::collections::HashSet;

use glam::{UVec2, Vec2, uvec2};
use image::RgbaImage;

use super::*;
use crate::battle::game::{Event, Mode, Replay, Setup, Skill};
use crate::battle::sprites::{Art, Atlas, Colour, Pose, Quad, SpriteRenderer};
use crate::shared::gpu::Gpu;

const SMALL: UVec2 = uvec2(384, 216);

fn script(mode: Mode, seed: u64) -> Script {
    Script::new(Replay::play(&Setup { skills: true, ..Setup::new(mode, seed) }))
}

fn picture(script: &Script, time: f32, pixels: UVec2) -> Picture {
    let mut picture = Picture::new(pixels);
    draw_battle(
        &mut picture,
        Moment {
            script,
            time,
            ambient: 0.0,
            scenery: Scenery::of_seed(None),
            has_close_ups: false,
            has_controls: false,
        },
    );
    picture
}

fn render(picture: &Picture, background: Colour) -> RgbaImage {
    let size = (picture.size * picture.pixels_per_unit).round().as_uvec2();
    SpriteRenderer::capture(&Gpu::for_tests(), &Atlas::for_tests(), size, background, &[picture.layer()])
        .unwrap()
}

fn count_sprites(picture: &Picture, sprite: Quad) -> usize {
    picture.quads.iter().filter(|quad| quad.frame == sprite.frame).count()
}

fn count_figures(picture: &Picture, pose: Pose) -> usize {
    (0..crate::battle::sprites::FIRST_SOLDIER_FIGURE)
        .map(|figure| count_sprites(picture, Quad::figure(figure, pose, Vec2::ZERO)))
        .sum()
}

#[test]
fn the_ground_has_no_gaps_at_any_aspect_ratio() {
    let script = script(Mode::Realtime, 1);
    for size in [SMALL, uvec2(320, 240), uvec2(640, 180), uvec2(216, 384)] {
        let picture = picture(&script, 0.0, size);
        let horizon = Board::new(picture.size, 8, 15).horizon() * picture.pixels_per_unit;
        // A gap would let the background through, so the two renderings would differ there.
        let [black, white] = [0, 0xFFFFFF].map(|background| render(&picture, Colour::hex(background)));
        // The offset in bytes of the second row of pixels below the horizon.
        let ground_start = (horizon as usize + 2) * size.x as usize * 4;
        let leak = black.iter().zip(white.iter()).skip(ground_start).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(leak < Some(24), "{size}: the background shows by {leak:?}");
    }
}

#[test]
fn every_unit_is_drawn_where_its_cell_is() {
    let script = script(Mode::Realtime, 1);
    let full = picture(&script, 0.0, SMALL);
    let empty = Script::new(Replay {
        opening: crate::battle::game::State { units: Vec::new(), ..script.replay().opening.clone() },
        events: Vec::new(),
        ..script.replay().clone()
    });
    let [with, without] =
        [&full, &picture(&empty, 0.0, SMALL)].map(|picture| render(picture, picture.background));
    let board = Board::new(full.size, 8, 15);
    let differs = |cell: Vec2| {
        let at = ((board.point(cell) - Vec2::Y * 30.0) * full.pixels_per_unit).as_uvec2();
        with.get_pixel(at.x, at.y) != without.get_pixel(at.x, at.y)
    };
    assert!(script.replay().opening.units.iter().all(|unit| differs(Board::coordinates(unit.cell))));
    // No unit starts in the middle of the board.
    assert!(!differs(Vec2::new(7.0, 4.0)));
}

#[test]
fn the_fallen_stay_as_corpses_in_real_time() {
    let script = script(Mode::Realtime, 2);
    let end = picture(&script, script.duration(), SMALL);
    assert_eq!(count_figures(&end, Pose::Dead), script.replay().outcome().fights as usize);
    // The rosters along the top show all 20 units.
    assert_eq!(count_figures(&end, Pose::Portrait), 20);
}

#[test]
fn a_duel_hides_the_field_and_shows_two_portraits_and_the_damage() {
    let script = script(Mode::Turns, 3);
    let strike = script
        .schedule()
        .iter()
        .find(|scheduled| {
            matches!(scheduled.event, Event::Strike { damage: 1.., .. })
                && script.is_on_duel_screen(scheduled.at)
        })
        .unwrap();
    let duel = picture(&script, strike.at + 0.1, SMALL);
    assert_eq!(count_figures(&duel, Pose::Portrait), 2);
    assert_eq!(count_sprites(&duel, Quad::new(Art::Turf, Vec2::ZERO)), 0);
    assert_eq!(count_sprites(&duel, Quad::new(Art::Minus, Vec2::ZERO)), 1);
    assert_eq!(
        render(&duel, Colour::hex(0)).get_pixel(5, 100),
        render(&duel, Colour::WHITE).get_pixel(5, 100)
    );
}

#[test]
fn every_skill_adds_to_the_picture_of_its_blow() {
    let mut seen = HashSet::new();
    for script in (0..40).map(|seed| script(Mode::Turns, seed)) {
        for scheduled in script.schedule() {
            let Event::Strike { skill: Some(skill), .. } = scheduled.event else { continue };
            // A sprite that each skill must show, in the order of `Skill`.
            let signature_art = [
                Art::Boulder,
                Art::Eye,
                Art::Bell,
                Art::Blaze,
                Art::Surf,
                Art::Puff,
                Art::Swirl,
                Art::Frost,
                Art::Dart,
            ][skill as usize];
            if script.is_on_duel_screen(scheduled.at) && seen.insert(skill) {
                assert!(
                    count_sprites(
                        &picture(&script, scheduled.at - 0.05, SMALL),
                        Quad::new(signature_art, Vec2::ZERO)
                    ) > 0,
                    "{skill:?}"
                );
            }
        }
    }
    assert_eq!(seen.len(), Skill::ALL.len());
}

#[test]
fn a_whole_battle_is_a_bounded_number_of_finite_quads() {
    for script in [script(Mode::Realtime, 4), script(Mode::Turns, 4)] {
        // Seven frames for each second of playback.
        for frame in 0..(script.duration() * 7.0) as u32 {
            let quads = picture(&script, frame as f32 / 7.0, SMALL).quads;
            assert!(quads.len() < 1500);
            assert!(quads.iter().all(|quad| (quad.position + quad.scale + quad.rotation).is_finite()));
        }
    }
}

#[test]
fn the_time_of_a_tick_shows_that_tick() {
    for script in [script(Mode::Realtime, 5), script(Mode::Turns, 5)] {
        for tick in 0..=script.replay().ticks() {
            assert_eq!(script.state_at(script.time_of_tick(tick)), script.replay().state_at(tick));
        }
    }
}

#[test]
fn no_viewer_waits_long_for_a_kill_and_the_last_blow_is_slow() {
    for script in (0..30).map(|seed| script(Mode::Realtime, seed)) {
        let mut time = 0.0;
        let mut waited = 0.0;
        let mut kills = 0;
        while time < script.duration() {
            time += 0.05 * script.speed_factor(time);
            let so_far = script.kills().iter().filter(|kill| kill.at <= time).count();
            waited = if kills == so_far { waited + 0.05 } else { 0.0 };
            kills = so_far;
            assert!(waited < 8.0, "seed {:?}", script.replay().seed);
        }
        assert!(script.speed_factor(script.kills().last().unwrap().at) < 0.5);
    }
}

#[test]
fn the_camera_pushes_in_on_each_kill_and_keeps_it_and_the_skyline_in_the_picture() {
    for script in (0..10).flat_map(|seed| [Mode::Realtime, Mode::Turns].map(|mode| script(mode, seed))) {
        let stage = Picture::new(SMALL).size;
        let opening = &script.replay().opening;
        let board = Board::new(stage, opening.rows, opening.cols);
        let mut zoom_sum = 0.0;
        for kill in script.kills() {
            let camera = script.camera_path.at(kill.at, board, stage);
            let cell = script.state_at(kill.at).units[kill.victim].cell;
            let at = camera.to_screen(camera.board.point(Board::coordinates(cell)));
            let sky = camera.to_screen(Vec2::Y * camera.board.horizon()).y;
            assert!(sky > 150.0, "{:?} {sky}", script.replay().seed);
            assert!(at.cmpgt(Vec2::ZERO).all() && at.cmplt(stage).all(), "{:?} {at}", script.replay().seed);
            zoom_sum += camera.zoom;
        }
        assert!(zoom_sum / script.kills().len() as f32 > 1.3);
    }
}

#[test]
fn a_minions_duel_gets_no_duel_screen_unless_it_is_the_last() {
    let script = script(Mode::Turns, 3);
    let (last, others) = script.kills().split_last().unwrap();
    let is_minion =
        |id: usize| script.replay().opening.units[id].character == crate::battle::game::Character::Minion;
    assert!(
        others
            .iter()
            .all(|kill| script.is_on_duel_screen(kill.at)
                != (is_minion(kill.victim) || is_minion(kill.victor)))
    );
    assert!(script.is_on_duel_screen(last.at));
}

#[test]
fn no_figure_is_cropped_or_behind_a_plant_and_no_fighter_leaves_the_picture() {
    let ink = crate::battle::sprites::ink_bounds();
    let frames_of = |poses: &[Pose]| -> HashSet<_> {
        let figures = 0..crate::battle::sprites::FIRST_SOLDIER_FIGURE;
        figures.flat_map(|figure| poses.iter().map(move |pose| pose.frame(figure))).collect()
    };
    let figure_frames = frames_of(&[Pose::Stand, Pose::Stride, Pose::Attack, Pose::Dead]);
    let mut pointers = 0;
    for (seed, pixels) in [(4, SMALL), (7, uvec2(320, 240)), (8, uvec2(640, 180)), (11, uvec2(216, 384))] {
        for script in [Mode::Realtime, Mode::Turns].map(|mode| script(mode, seed)) {
            let times = (0..(script.duration() * 3.0) as u32).map(|frame| frame as f32 / 3.0);
            for time in times.filter(|&time| script.duel_at(time).is_none()) {
                let mut picture = Picture::new(pixels);
                let scenery = Scenery::of_seed(None);
                draw_field(
                    &mut picture,
                    Moment {
                        script: &script,
                        time,
                        ambient: 0.0,
                        scenery,
                        has_close_ups: true,
                        has_controls: true,
                    },
                );
                let open_area = edge::open_area(picture.size, true);
                let is_figure = |quad: &Quad| figure_frames.contains(&quad.frame);
                let place = format!("{:?}, seed {seed}, at {time}", script.replay().mode);
                for quad in picture.quads.iter().filter(|quad| is_figure(quad)) {
                    let corners = ink[quad.frame as usize].map(|corner| quad.position + corner * quad.scale);
                    let limit = open_area;
                    let is_inside =
                        |corner: &Vec2| corner.cmpge(Vec2::ZERO).all() && corner.cmple(limit).all();
                    assert!(corners.iter().all(is_inside), "{place}: {corners:?}");
                }
                let last_plant = picture.quads.iter().rposition(|quad| quad.frame == Art::Peony as u32);
                assert!(last_plant < picture.quads.iter().position(is_figure), "{place}");

                let state = script.state_at(time);
                let camera = script.camera_path.at(
                    time,
                    Board::new(picture.size, state.rows, state.cols),
                    picture.size,
                );
                for unit in state.units.iter().filter(|unit| unit.opponent.is_some()) {
                    let cell = Board::coordinates(unit.cell);
                    let actor =
                        Actor::of(unit, camera.board.point(cell), camera.board.figure_scale(cell.y), 0.0);
                    assert_eq!(edge::visibility(&actor, &camera, open_area), 1.0, "{place}");
                }
                pointers += count_figures(&picture, Pose::Portrait);
            }
        }
    }
    assert!(pointers > 0);
}

#[test]
fn the_whole_board_has_room_for_a_figure_in_every_corner() {
    let unit = script(Mode::Realtime, 1).replay().opening.units[0];
    for width in (200..900).step_by(20) {
        let stage = Picture::new(uvec2(width, 300)).size;
        for (rows, cols) in [(8, 15), (9, 12)] {
            let board = Board::new(stage, rows, cols);
            let corner = Vec2::new(0.0, f32::from(rows - 1));
            let actor = Actor::of(&unit, board.point(corner), board.figure_scale(corner.y), 0.0);
            let camera = camera_path::CameraView::unzoomed(board);
            assert_eq!(
                edge::visibility(&Actor { pose: Pose::Dead, ..actor }, &camera, edge::open_area(stage, true)),
                1.0,
                "{stage}"
            );
        }
    }
}

#[test]
fn a_brawls_blows_are_heard_as_they_are_seen_to_land() {
    let script = script(Mode::Realtime, 4);
    let blows = script.brawl_blows();
    assert!(blows.len() >= 2 * script.kills().len());
    for time in blows {
        let state = script.state_at(time + 0.001);
        let mut actors: Vec<_> =
            state.units.iter().map(|unit| Actor::of(unit, Vec2::ZERO, 1.0, 0.0)).collect();
        let strikes = brawl::animate_brawls(&mut actors, &state, time);
        assert!(strikes.iter().any(|strike| strike.age.abs() < 0.01), "{time}");
    }
}
