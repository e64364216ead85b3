//! Pictures drawn from real engines, checked pixel by pixel.

use glam::{DVec2, Vec4};

use super::*;
use crate::life::engine::{Backend, Engine, Fill};
use crate::life::render::{Camera, Copies, Viewport, WorldPoint};
use crate::life::world::reference::{rule, still_rule, xpm};
use crate::life::world::{CellGrid, CellPos, Density, Rect, Rule, Size, Soup, StateColour, Topology, World};
use crate::shared::gpu::{Gpu, begin_pass, read_picture, target_texture};

const SIDE: u32 = 128;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Live cells go from white through green to blue as they age, and trails are red.
const COLOURS: Colours =
    Colours { empty: Vec4::ZERO, grid: Vec4::ZERO, cells: [Vec4::ONE, Vec4::Y, Vec4::Z], trail: Vec4::X };

struct TestScene {
    engine: Engine,
    renderer: LifeRenderer,
    picture: ColouredSample,
    palette: Vec<[u8; 3]>,
    colours: Colours,
    shows_icons: bool,
    shows_activity: bool,
    is_running: bool,
}

impl TestScene {
    /// Creates an empty world from a Golly suffix such as `T32`, or the plane from an empty one.
    fn new(suffix: &str) -> Self {
        let gpu = Gpu::for_tests();
        let topology = Topology::from_suffix(suffix).unwrap().unwrap_or(Topology::PLANE);
        let world = World { topology, rule: Rule::CONWAY };
        let backend = Backend::one_core().unwrap();
        Self {
            engine: Engine::new(&world, &backend).unwrap(),
            renderer: LifeRenderer::new(&gpu, FORMAT),
            picture: ColouredSample::new(&gpu),
            palette: Vec::new(),
            colours: COLOURS,
            shows_icons: true,
            shows_activity: false,
            is_running: true,
        }
    }

    /// Sets a rule file, with its colours for the scene's ground.
    fn set_rule_file(&mut self, rule: &Rule) {
        self.engine.set_rule(rule).unwrap();
        let channels = |state: u16| match rule.colour_of(state as u8) {
            StateColour::Own { on_dark, on_light } => {
                let [_, channels @ ..] =
                    if self.colours.is_dark() { on_dark } else { on_light }.to_be_bytes();
                channels
            }
            _ => [0; 3],
        };
        self.palette = (0..rule.states()).map(channels).collect();
    }

    fn put(&mut self, col: i64, row: i64, state: u8) {
        self.engine.fill(CellPos { col, row }.rect(), Fill::State(state)).unwrap();
    }

    fn toggle_rect(&mut self, col: i64, row: i64, width: i64, height: i64) {
        self.engine.fill(Rect { col, row, size: Size { width, height } }, Fill::Invert).unwrap();
    }

    /// Draws the world around the cell whose column and row are both `centre`, at `zoom` pixels per cell.
    fn render(&mut self, centre: i64, zoom: f64) -> image::RgbaImage {
        let viewport = Viewport { corner: DVec2::ZERO, size: DVec2::splat(SIDE.into()) };
        let camera = Camera {
            viewport,
            centre: WorldPoint::corner_of(CellPos { col: centre, row: centre }),
            zoom,
            grid: CellGrid::of(&self.engine.world().rule),
        };
        let topology = self.engine.world().topology;
        let colouring = Colouring {
            is_running: self.is_running,
            topology,
            rule: self.engine.world().rule.clone(),
            palette: self.palette.clone(),
            generation: self.engine.generation().clone(),
            population: self.engine.population().to_f64(),
            bounds: self.engine.bounds().unwrap(),
            epoch: 0,
            colours: self.colours,
            aged: true,
            shows_icons: self.shows_icons,
            shows_activity: self.shows_activity,
            inverted: false,
        };
        let area = camera.sample_area(Copies::new(topology, camera, true).alone(), 8192);
        if self.shows_activity {
            self.picture.set_changes(&self.renderer, &self.engine.sample_activity(area).unwrap(), 0);
        }
        self.picture.update(&self.renderer, &self.engine.sample(area).unwrap(), colouring);
        let gpu = &self.renderer.gpu;
        let target = target_texture(gpu, [SIDE; 2], FORMAT);
        let mut encoder = gpu.encoder();
        let mut pass = begin_pass(&mut encoder, &target.create_view(&Default::default()), Some([0; 3]));
        self.renderer.draw(&mut pass, [SIDE; 2], &self.picture, camera, 1.0);
        drop(pass);
        gpu.submit([encoder.finish()]);
        read_picture(gpu, &target).unwrap()
    }
}

/// Whether a pixel shows a live cell that is not old, judged by its green channel.
fn is_lit(picture: &image::RgbaImage, x: u32, y: u32) -> bool {
    picture.get_pixel(x, y).0[1] > 100
}

/// Lists the lit cells among the 8 x 8 of a picture drawn at 16 pixels per cell.
fn lit_cells(picture: &image::RgbaImage) -> Vec<(u32, u32)> {
    let cells = (0..64).map(|cell| (cell % 8, cell / 8));
    cells.filter(|(x, y)| is_lit(picture, x * 16 + 8, y * 16 + 8)).collect()
}

#[test]
fn the_far_corner_of_a_huge_torus_is_drawn_exactly_across_the_seam() {
    for side in [65_521, 2_000_000_000] {
        let mut scene = TestScene::new(&format!("T{side}"));
        scene.toggle_rect(-1, -1, 2, 1);
        assert_eq!(lit_cells(&scene.render(side * 3, 16.0)), [(3, 3), (4, 3)]);
    }
}

#[test]
fn far_out_on_the_plane_every_pixel_is_as_at_the_origin() {
    let pictures = |centre: i64| {
        let mut scene = TestScene::new("");
        scene.toggle_rect(centre - 1, centre, 3, 1);
        [(0, 16.0), (3, 16.0), (-2, 2.5), (0, 0.3), (1, 16.0)].map(|(pan, zoom)| {
            scene.engine.advance(1).unwrap();
            scene.render(centre + pan, zoom)
        })
    };
    let near = pictures(0);
    assert_eq!(lit_cells(&near[0]), [(4, 3), (4, 4), (4, 5)]);
    assert!(near == pictures(1 << 60) && near == pictures(-(1 << 60)));
}

#[test]
fn a_torus_repeats_and_dead_edges_do_not() {
    for (suffix, copies) in [("T32", 16), ("P32", 1)] {
        let mut scene = TestScene::new(suffix);
        scene.toggle_rect(5, 5, 1, 1);
        let picture = scene.render(32, 1.0);
        assert_eq!(picture.enumerate_pixels().filter(|(x, y, _)| is_lit(&picture, *x, *y)).count(), copies);
    }
}

#[test]
fn zoomed_out_a_lone_cell_shows_and_soup_has_texture() {
    let mut scene = TestScene::new("T4096");
    scene.toggle_rect(1000, 3000, 1, 1);
    assert!(is_lit(&scene.render(2048, 1.0 / 32.0), 1000 / 32, 3000 / 32));
    let whole = scene.engine.world().topology.extent();
    scene.engine.fill(whole, Fill::Soup(Soup { density: Density::HALF, seed: 1 })).unwrap();
    let greens: Vec<_> = scene.render(2048, 1.0 / 32.0).pixels().map(|pixel| pixel.0[1]).collect();
    assert!(greens.iter().max().unwrap() - greens.iter().min().unwrap() > 60);
}

#[test]
fn a_patch_of_soup_on_the_plane_has_texture_too() {
    let mut scene = TestScene::new("");
    let soup = Fill::Soup(Soup { density: Density::new(0.2), seed: 1 });
    scene.engine.fill(CellPos::ORIGIN.rect().grown(1200), soup).unwrap();
    scene.toggle_rect(1 << 40, 0, 1, 1);
    let greens: Vec<_> = scene.render(0, 1.0 / 16.0).pixels().map(|pixel| pixel.0[1]).collect();
    assert!(greens.iter().max().unwrap() - greens.iter().min().unwrap() > 40);
}

#[test]
fn a_pattern_stays_a_bright_dot_however_far_the_camera_is() {
    for (suffix, farthest) in [("", 60), ("T2000000000", 29), ("T0,7", 60)] {
        let mut scene = TestScene::new(suffix);
        scene.toggle_rect(0, 0, 2, 2);
        for power in 1..=farthest {
            let picture = scene.render(0, f64::from(-power).exp2());
            assert!(is_lit(&picture, SIDE / 2, SIDE / 2), "{suffix} at 2^-{power}");
        }
    }
}

#[test]
fn still_cells_that_come_into_view_are_as_old_as_those_that_were_there() {
    let mut scene = TestScene::new("");
    for (col, row) in (-20..20).flat_map(|col| (-20..20).map(move |row| (col, row))) {
        scene.toggle_rect(6 * col, 6 * row, 2, 2);
    }
    for _ in 0..15 {
        scene.render(0, 16.0);
        scene.engine.advance(3).unwrap();
    }
    // The first zoom keeps the size of the texels, and the second changes it.
    for zoom in [2.0, 0.7] {
        let picture = scene.render(0, zoom);
        assert!(picture.pixels().any(|pixel| pixel.0[2] > 100), "at {zoom}, old cells are blue");
        assert!(picture.pixels().all(|pixel| pixel.0[1] < 30), "at {zoom}, young cells would be green");
    }
}

#[test]
fn cells_age_and_leave_trails_that_stay_in_place_under_a_pan() {
    let mut scene = TestScene::new("T1000");
    scene.toggle_rect(499, 500, 3, 1);
    scene.render(500, 8.0);
    for _ in 0..45 {
        scene.engine.advance(1).unwrap();
        scene.render(500, 8.0);
    }
    let picture = scene.render(494, 8.0);
    // At 8 pixels per cell the picture is 16 cells wide, so it starts at cell 486.
    let colour = |col: u32, row: u32| picture.get_pixel((col - 486) * 8 + 4, (row - 486) * 8 + 4).0;
    assert_eq!(colour(500, 500), [0, 0, 255, 255], "the middle of a blinker is old");
    assert_eq!(colour(500, 499), [255; 4], "its tips are newborn");
    assert!(matches!(colour(499, 500), [200..=255, 0, 0, _]), "its previous tips leave a trail");
}

#[test]
fn a_trail_outlasts_a_pause_but_not_a_long_leap_or_a_jump_while_paused() {
    let trail_after = |generations, is_running| {
        let mut scene = TestScene::new("");
        scene.is_running = is_running;
        scene.toggle_rect(-1, 0, 3, 1);
        scene.render(0, 16.0);
        scene.engine.advance(generations).unwrap();
        scene.render(0, 16.0);
        scene.is_running = false;
        scene.render(0, 16.0).get_pixel(3 * 16 + 8, 4 * 16 + 8).0[0]
    };
    assert!(trail_after(31, true) > 100 && trail_after(10_001, true) == 0);
    assert!(trail_after(1, false) > 100 && trail_after(31, false) == 0);
}

#[test]
fn in_the_activity_view_a_glider_glows_and_a_blinker_fades_at_every_zoom() {
    for (zoom, distance) in [(4.0, 8), (0.25, 128), (1.0 / 64.0, 2048), (1.0 / 4096.0, 131_072)] {
        let mut scene = TestScene::new("");
        scene.shows_activity = true;
        scene.toggle_rect(-distance, 0, 3, 1);
        // These are the rows of a glider.
        for (col, row, width) in [(1, 0, 1), (2, 1, 1), (0, 2, 3)] {
            scene.toggle_rect(distance + col, row, width, 1);
        }
        let picture = scene.render(0, zoom);
        let brightest = |is_right: bool, channel: usize| {
            let half = picture.enumerate_pixels().filter(|(x, ..)| (*x >= SIDE / 2) == is_right);
            half.map(|(.., pixel)| pixel.0[channel]).max().unwrap()
        };
        assert!(brightest(true, 1) > 200, "the glider glows at {zoom}");
        assert!(brightest(false, 1) < 5 && (20..100).contains(&brightest(false, 2)), "the blinker at {zoom}");
    }
}

#[test]
fn a_hexagon_is_taller_than_wide_and_the_next_row_lies_half_a_cell_left() {
    let mut scene = TestScene::new("");
    scene.engine.set_rule(&"B2/S34H".parse().unwrap()).unwrap();
    scene.toggle_rect(0, 0, 1, 2);
    let picture = scene.render(0, 32.0);
    // The centres of the two cells are at (72, 78) and (56, 106).
    let lit = |[x, y]: [u32; 2]| is_lit(&picture, x, y);
    assert!([[72, 78], [56, 106], [72, 63], [84, 78]].into_iter().all(lit));
    assert!(![[85, 65], [59, 65], [88, 106]].into_iter().any(lit));
}

#[test]
fn dying_cells_take_the_colours_of_their_age_near_and_far() {
    let mut scene = TestScene::new("");
    scene.engine.set_rule(&"//5".parse().unwrap()).unwrap();
    // The gradient goes from green to red.
    scene.palette = (0..=255).map(|index| [index, 255 - index, 0]).collect();
    scene.toggle_rect(-2048, -2048, 4096, 4096);
    let mut reds = Vec::new();
    for _ in 0..4 {
        let views = [(16.0, 72), (0.01, 72), (1.0 / 1024.0, 64)];
        reds.push(views.map(|(zoom, pixel)| scene.render(0, zoom).get_pixel(pixel, pixel).0[0]));
        scene.engine.advance(1).unwrap();
    }
    assert_eq!(reds.iter().map(|reds| reds[0]).collect::<Vec<_>>(), [0, 64, 128, 191]);
    assert!((1..3).all(|zoom| reds[3][zoom] > reds[1][zoom] + 80), "{reds:?}");
}

#[test]
fn a_glider_its_lane_and_a_mark_keep_their_colours_at_every_zoom() {
    let mut scene = TestScene::new("");
    scene.engine.set_rule(&"LifeHistory".parse().unwrap()).unwrap();
    scene.palette = vec![[0; 3], [0, 255, 0], [0, 0, 255], [0; 3], [255, 0, 0], [0; 3], [0; 3]];
    for power in [-4, 0, 3, 7, 10, 30] {
        let step = (32i64 << 30) >> (30 - power);
        let cell = |col, row| CellPos { col, row }.rect();
        scene.engine.fill(cell(0, 0).grown(1 << 40), Fill::Dead).unwrap();
        // The live cell has envelope beside it.
        for (col, row, state) in [(-step, 0, 1), (-step, 1, 2), (0, 0, 2), (step, 0, 4), (step, 1, 2)] {
            scene.engine.fill(cell(col, row), Fill::State(state)).unwrap();
        }
        let picture = scene.render(0, f64::from(-power).exp2());
        let inset = if power < 0 { 8 } else { 0 };
        let colours = [32, 64, 96].map(|x| picture.get_pixel(x + inset, 64 + inset).0);
        let is_mostly =
            |colour: [u8; 4], channel: usize| (0..3).all(|other| (colour[other] > 127) == (other == channel));
        assert!(
            colours.into_iter().zip([1, 2, 0]).all(|(colour, channel)| is_mostly(colour, channel)),
            "{power}: {colours:?}"
        );
    }
}

fn rgb_at(picture: &image::RgbaImage, x: u32, y: u32) -> [u8; 3] {
    let [channels @ .., _] = picture.get_pixel(x, y).0;
    channels
}

fn is_near(one: [u8; 3], other: [u8; 3]) -> bool {
    one.into_iter().zip(other).all(|(one, other)| one.abs_diff(other) <= 3)
}

#[test]
fn a_field_of_one_state_has_its_files_colour_at_every_zoom_on_either_ground() {
    let mut scene = TestScene::new("T1024");
    let whole = scene.engine.world().topology.extent();
    for (states, state, colour) in [(2, 1, "255 128 0"), (3, 1, "255 255 0"), (256, 255, "0 0 90")] {
        for empty in [Vec4::ZERO, Vec4::ONE] {
            scene.colours.empty = empty;
            scene.set_rule_file(&still_rule(states, "vonNeumann", &format!("@COLORS\n{state} {colour}")));
            scene.engine.fill(whole, Fill::State(state)).unwrap();
            for zoom in [16.0, 2.0, 0.25] {
                let found = rgb_at(&scene.render(512, zoom), 72, 72);
                assert!(is_near(found, scene.palette[usize::from(state)]), "{colour} at {zoom}: {found:?}");
            }
        }
    }
}

#[test]
fn from_afar_a_signal_shows_on_its_wire() {
    let mut scene = TestScene::new("");
    let colours = "@COLORS\n1 0 0 255\n2 0 0 255\n3 255 0 0";
    let text = rule("WireWorld").file().unwrap().text().replacen("@TABLE", &format!("{colours}\n@TABLE"), 1);
    scene.set_rule_file(&crate::life::world::RuleFile::parse(&text).unwrap().into());
    scene
        .engine
        .fill(Rect { col: -64, row: 0, size: Size { width: 128, height: 1 } }, Fill::State(3))
        .unwrap();
    scene.put(3, 0, 2);
    scene.put(4, 0, 1);
    // The texels are eight cells wide, and two pixels.
    let picture = scene.render(0, 0.25);
    let [wire, signal] = [60, 64].map(|x| rgb_at(&picture, x, 64));
    assert!(wire[0] > 100 && wire[2] == 0 && signal[2] > signal[0], "{wire:?} {signal:?}");
}

/// The icon of state 1 is the left half of a cell, and that of the other states the top half.
fn half_icons(third: &str) -> String {
    let halves = |icon: usize, col: usize, row: usize| if [col, row][icon] < 7 { 'x' } else { '.' };
    format!("@COLORS\n1 255 0 0\n2 0 255 0\n3 0 255 255\n@ICONS\n{}", xpm(15, 2, third, halves))
}

#[test]
fn large_cells_are_icons_in_their_states_colours_or_their_own_unless_turned_off() {
    let mut scene = TestScene::new("");
    // These are the top right and the bottom left quarter of three cells.
    let quarters = |scene: &mut TestScene| {
        let picture = scene.render(0, 32.0);
        [0, 32, 64].map(|left| [rgb_at(&picture, left + 24, 72), rgb_at(&picture, left + 8, 88)])
    };
    let [none, red, green, cyan, orange] = [[0; 3], [255, 0, 0], [0, 255, 0], [0, 255, 255], [255, 128, 0]];
    scene.set_rule_file(&still_rule(4, "Moore", &half_icons("#FFFFFF")));
    (1..=3).for_each(|state| scene.put(i64::from(state) - 3, 0, state));
    assert_eq!(quarters(&mut scene), [[none, red], [green, none], [cyan, none]]);
    scene.set_rule_file(&still_rule(4, "Moore", &half_icons("#FF8000")));
    assert_eq!(quarters(&mut scene), [[none, orange], [orange, none], [orange, none]]);
    scene.shows_icons = false;
    assert_eq!(quarters(&mut scene), [[red; 2], [green; 2], [cyan; 2]]);
}

#[test]
fn icons_fade_in_also_under_a_rule_of_two_states() {
    let mut scene = TestScene::new("");
    scene.set_rule_file(&still_rule(2, "Moore", &half_icons("#FFFFFF")));
    scene.put(0, 0, 1);
    // This pixel is in the right half of the cell, which the icon leaves empty.
    let reds = [(5.0, 67), (6.0, 68), (7.0, 68), (8.0, 69)]
        .map(|(zoom, x)| rgb_at(&scene.render(0, zoom), x, 66)[0]);
    assert!(reds[0] > 240 && reds.is_sorted_by(|one, next| one > next) && reds[3] < 10, "{reds:?}");
}

#[test]
fn on_hexagons_a_bitmap_is_sheared_with_the_grid_and_a_circle_stays_round() {
    let mut scene = TestScene::new("");
    // At this zoom the middle of the cell (0, 0) is the pixel (80, 92).
    let reds = |scene: &mut TestScene, offsets: &[[i32; 2]]| {
        let picture = scene.render(0, 64.0);
        offsets
            .iter()
            .map(|[x, y]| rgb_at(&picture, (80 + x) as u32, (92 + y) as u32)[0] > 127)
            .collect::<Vec<_>>()
    };
    scene.set_rule_file(&still_rule(4, "hexagonal", &half_icons("#FFFFFF")));
    scene.put(0, 0, 1);
    assert_eq!(reds(&mut scene, &[[-15, 0], [15, 0], [4, -20], [-6, 20]]), [true, false, true, false]);
    scene.set_rule_file(&still_rule(4, "hexagonal", "@COLORS\n1 255 0 0\n@ICONS\ncircles"));
    assert_eq!(reds(&mut scene, &[[18, 18], [-19, 18], [22, 22], [-23, 22]]), [true, true, false, false]);
}
