//! The cameras and the timetables of films, and the frames that are drawn with no graphics adapter. The tests of
//! `lifefield run` decode whole films.

use glam::DVec2;
use image::RgbaImage;

use super::camera_path::{CameraPath, Moment};
use super::framing::Framing;
use super::plain_painter::PlainPainter;
use super::stage::{Captions, Stage};
use super::timetable::Timetable;
use super::*;
use crate::life::engine::{Engine, PasteMode};
use crate::life::gallery::scenes;
use crate::life::pattern::library;
use crate::life::render::Camera;
use crate::life::world::reference::{cells_with_states, rule, still_rule, topology};
use crate::life::world::{CellGrid, CellPos, Cells, Count, Rule, Size, Topology, World};
use crate::shared::settings::Settings;
use crate::shared::video::{FilmProgress, FrameRate};

const SIZE: [u32; 2] = [640, 480];

fn world_with(suffix: &str, rule: Rule, cells: &Cells) -> Engine {
    let mut engine = Engine::scratch(&World { topology: topology(suffix), rule }).unwrap();
    engine.paste(cells, 0, 0, PasteMode::Or).unwrap();
    engine
}

fn life(suffix: &str, pattern: &str) -> Engine {
    world_with(suffix, Rule::CONWAY, &library::cells_of(pattern))
}

/// Returns the cameras of 61 frames, having called `check` with each and the world of its frame.
fn cameras(
    engine: &mut Engine,
    camera: CameraMove,
    step: u64,
    check: impl Fn(Camera, &mut Engine),
) -> Vec<Camera> {
    let run = Run { subject: Subject::Pattern, camera, step: step.into(), generations: (60 * step).into() };
    let mut path = CameraPath::of_run(&run, engine, CellGrid::Squares).unwrap();
    let frame = |frame: u32| {
        let moment = Moment { fraction: f64::from(frame) / 60.0, seconds: 0.0, seconds_per_frame: 0.05 };
        let camera = path.advance(engine, moment, SIZE, CellGrid::Squares).unwrap();
        check(camera, engine);
        engine.advance(step).unwrap();
        camera
    };
    (0..=60).map(frame).collect()
}

fn shows_every_cell(camera: Camera, engine: &mut Engine) {
    let seen = engine.read(camera.seen().grown(-1)).unwrap().population();
    assert!(engine.population() <= seen, "{seen} cells in generation {}", engine.generation());
}

#[test]
fn a_camera_that_follows_keeps_every_cell_in_the_frame() {
    let with_block = "bo$2bo$3o5$12b2o$12b2o!";
    for (suffix, pattern, step) in [
        ("", "glider", 1),
        ("", "lwss", 33),
        ("", "r-pentomino", 7),
        ("", with_block, 50),
        ("T300,300", "lwss", 20),
        ("P900,900", "glider", 9),
    ] {
        cameras(&mut life(suffix, pattern), CameraMove::Follow, step, shows_every_cell);
    }
}

#[test]
fn a_camera_travels_steadily_with_a_ship_and_stands_still_for_an_oscillator() {
    for (pattern, speed) in [("glider", DVec2::splat(0.25)), ("pulsar", DVec2::ZERO)] {
        for pair in cameras(&mut life("", pattern), CameraMove::Follow, 1, |_, _| ()).windows(2) {
            let moved = pair[1].centre.minus(pair[0].centre).abs();
            assert!(
                pair[0].zoom == pair[1].zoom && (moved - speed).max_element().abs() * pair[0].zoom <= 1.0
            );
        }
    }
}

#[test]
fn an_object_that_does_not_repeat_is_followed_as_a_pattern_and_a_view_loops_alone() {
    let mut engine = life("", "r-pentomino");
    let subject = Subject::Object(SeenObject::near(CellPos::ORIGIN, &mut engine).unwrap().unwrap());
    assert!(cycle::of_subject(&subject, &mut engine).unwrap().is_none());

    engine.paste(&library::cells_of("pulsar"), 500, 0, PasteMode::Or).unwrap();
    let around_pulsar = Framing::of(CellPos { col: 506, row: 6 }.rect().grown(20), CellGrid::Squares);
    let view = Subject::View(around_pulsar.camera(SIZE, CellGrid::Squares));
    assert_eq!(cycle::for_loop(&view, &mut engine, &FilmProgress::default()).unwrap().1.pace.period, 3);
}

#[test]
fn a_zoom_goes_between_a_close_up_and_all_the_cells() {
    let mut engine = life("", "r-pentomino");
    let out = cameras(&mut engine, CameraMove::ZoomOut, 10, |_, _| ());
    assert!(out.is_sorted_by(|one, next| one.zoom >= next.zoom) && out[0].zoom > 10.0);
    assert!(out[60].seen().holds(engine.bounds().unwrap().unwrap()));
    let back = cameras(&mut engine, CameraMove::ZoomIn, 1, |_, _| ());
    assert!(back[0].zoom < 3.0 && back[60].zoom == out[0].zoom);
}

#[test]
fn a_run_has_a_frame_at_its_start_and_after_each_step() {
    let timetable = Timetable::of_steps(&5.into(), &4.into(), &10.into()).unwrap();
    let generations: Vec<_> = (0..9).filter_map(|frame| timetable.generation_of(frame)).collect();
    assert_eq!(generations, [5, 9, 13, 15].map(Count::from));
    assert_eq!(
        [0, 8, 999_999].map(|length| frame_count(&1.into(), &length.into()).unwrap()),
        [1, 9, 1_000_000]
    );
    assert!(frame_count(&1.into(), &Count::power_of_two(70)).is_err());
    assert_eq!([0, 1000, 1001, 5000].map(|length| usual_step(&length.into())), [1, 1, 3, 5].map(Count::from));
}

#[test]
fn a_scene_runs_at_the_speeds_of_its_script() {
    // This scene starts at 5 generations a second, and lasts 28 seconds.
    let gun = scenes().iter().find(|scene| scene.id == "gun").unwrap();
    let timetable = Timetable::of_scene(gun, FrameRate::per_second(30));
    assert_eq!(timetable.frames(), 840);
    assert_eq!([0, 3, 30].map(|frame| timetable.generation_of(frame).unwrap()), [0, 0, 5].map(Count::from));
}

#[test]
fn a_loop_has_the_period_that_the_cells_have_in_their_own_world() {
    let stripes = cells_with_states(Size { width: 8, height: 8 }, |cell| (cell.row % 2) as u8);
    let history = world_with("", rule("LifeHistory"), &library::cells_of("glider"));
    let cases = [
        (life("", "pulsar"), Some((3, [0, 0]))),
        (life("T24,24", "bo$2bo$3o!"), Some((4, [1, 1]))),
        (life("P24,24", "bo$2bo$3o!"), Some((4, [1, 1]))),
        (world_with("T8,8", Rule::CONWAY, &stripes), Some((1, [0, 0]))),
        (history, Some((4, [1, 1]))),
        // At a dead edge, this blinker dies.
        (life("P9,9", "3o!"), None),
    ];
    for (index, (mut engine, expected)) in cases.into_iter().enumerate() {
        let found = cycle::for_loop(&Subject::Pattern, &mut engine, &FilmProgress::default()).ok();
        let found = found.map(|(_, cycle)| (cycle.pace.period, cycle.pace.shift.map(i64::abs)));
        assert_eq!(found, expected, "case {index}");
    }
}

/// Draws a row that has a cell in each state of `rule`, with cells of `cell_px` pixels.
fn plain_row_of_states(rule: Rule, cell_px: u32) -> RgbaImage {
    let cells = cells_with_states(Size { width: rule.states().into(), height: 1 }, |cell| cell.col as u8);
    let size = [u32::from(rule.states()) * cell_px, cell_px];
    let look = Look::of(&Settings::default(), Default::default());
    let painter = PlainPainter::new(
        &Stage { size, pixels_per_point: 1.0, look, shows_grid: true, captions: Captions::None },
        &rule,
    );
    let mut engine = Engine::scratch(&World { topology: Topology::PLANE, rule }).unwrap();
    engine.paste(&cells, 0, 0, PasteMode::Or).unwrap();
    painter
        .paint(&mut engine, Framing::of(cells.rect(), CellGrid::Squares).camera(size, CellGrid::Squares))
        .unwrap()
}

#[test]
fn a_plain_frame_gives_each_state_its_own_colour() {
    for (text, least_colours) in [("LifeHistory", 7), ("LifeSuper", 26), ("/2/256", 100)] {
        let mut colours: Vec<_> = plain_row_of_states(rule(text), 1).pixels().map(|pixel| pixel.0).collect();
        colours.dedup();
        assert!(colours.len() >= least_colours, "{text}: {colours:?}");
        assert_eq!(colours[0], [0x09, 0x0c, 0x15, 255]);
        if text == "LifeHistory" {
            assert_eq!([colours[2], colours[4]], [[0x1a, 0x2b, 0x6b, 255], [0xd9, 0x36, 0x3e, 255]]);
        }
    }
}

#[test]
fn a_plain_frame_has_the_icons_in_their_colours() {
    let picture =
        plain_row_of_states(still_rule(3, "Moore", "@COLORS\n1 255 0 0\n2 0 255 0\n@ICONS\ntriangles"), 16);
    // These are the top right and the bottom left corner of each cell.
    let corners =
        [0, 16, 32].map(|left| [picture.get_pixel(left + 13, 2).0, picture.get_pixel(left + 2, 13).0]);
    let ground = corners[0][0];
    assert_eq!(corners, [[ground; 2], [ground, [255, 0, 0, 255]], [[0, 255, 0, 255], ground]]);
}
