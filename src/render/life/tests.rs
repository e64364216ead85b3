//! Pictures drawn from real engines, checked pixel by pixel.

use super::*;
use crate::engine::{Backend, BackendChoice, Engine, Fill};
use crate::life::{Density, Rect, Rule, Size, Soup, World};
use crate::render::{begin_pass, read_picture, target_texture};

const SIDE: u32 = 128;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const COLOURS: Colours =
    Colours { empty: Vec4::ZERO, grid: Vec4::ZERO, cells: [Vec4::ONE, Vec4::Y, Vec4::Z], trail: Vec4::X };

struct Studio {
    engine: Engine,
    renderer: LifeRenderer,
    picture: Picture,
}

impl Studio {
    fn new(side: u32, edges: Edges) -> Self {
        let gpu = Gpu::for_tests();
        let world = World { size: Size { width: side, height: side }, edges, rule: Rule::CONWAY };
        let backend = Backend::choose(BackendChoice::Cpu, Some(1), None, None).unwrap();
        Self {
            engine: Engine::new(world, &backend).unwrap(),
            renderer: LifeRenderer::new(&gpu, FORMAT),
            picture: Picture::new(&gpu),
        }
    }

    fn set(&mut self, col: i64, row: i64, width: u32, height: u32) {
        self.engine.fill(Rect { col, row, size: Size { width, height } }, Fill::Invert).unwrap();
    }

    fn shoot(&mut self, centre: f64, zoom: f64) -> image::RgbaImage {
        let viewport = Viewport { corner: DVec2::ZERO, size: DVec2::splat(SIDE.into()) };
        let camera = Camera { viewport, centre: DVec2::splat(centre), zoom };
        let (world, generation, population) =
            (self.engine.world(), self.engine.generation(), self.engine.population());
        let colouring = Colouring {
            world,
            generation,
            population,
            era: 0,
            colours: COLOURS,
            aged: true,
            inverted: false,
        };
        self.picture.update(
            &self.renderer,
            &self.engine.sample(camera.view(world, 8192)).unwrap(),
            colouring,
        );
        let gpu = &self.renderer.gpu;
        let target = target_texture(gpu, [SIDE; 2], FORMAT);
        let mut encoder = gpu.encoder();
        let mut pass = begin_pass(&mut encoder, &target.create_view(&Default::default()), Some([0; 3]));
        self.renderer.draw(&mut pass, [SIDE; 2], &self.picture, camera, 1.0);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        read_picture(gpu, &target).unwrap()
    }
}

fn is_lit(picture: &image::RgbaImage, x: u32, y: u32) -> bool {
    picture.get_pixel(x, y).0[1] > 100
}

#[test]
fn the_far_corner_of_a_huge_torus_is_drawn_exactly_across_the_seam() {
    let mut studio = Studio::new(65_521, Edges::Torus);
    studio.set(-1, -1, 2, 1);
    let picture = studio.shoot(65_521.0 * 3.0, 16.0);
    let lit: Vec<_> = (0..64)
        .map(|cell| (cell % 8, cell / 8))
        .filter(|(x, y)| is_lit(&picture, x * 16 + 8, y * 16 + 8))
        .collect();
    assert_eq!(lit, [(3, 3), (4, 3)]);
}

#[test]
fn a_torus_repeats_and_dead_edges_do_not() {
    for (edges, copies) in [(Edges::Torus, 16), (Edges::Dead, 1)] {
        let mut studio = Studio::new(32, edges);
        studio.set(5, 5, 1, 1);
        let picture = studio.shoot(32.0, 1.0);
        assert_eq!(picture.enumerate_pixels().filter(|(x, y, _)| is_lit(&picture, *x, *y)).count(), copies);
    }
}

#[test]
fn zoomed_out_a_lone_cell_shows_and_soup_has_texture() {
    let mut studio = Studio::new(4096, Edges::Torus);
    studio.set(1000, 3000, 1, 1);
    assert!(is_lit(&studio.shoot(2048.0, 1.0 / 32.0), 1000 / 32, 3000 / 32));
    let whole = studio.engine.world().size.rect();
    studio.engine.fill(whole, Fill::Soup(Soup { density: Density::HALF, seed: 1 })).unwrap();
    let greens: Vec<_> = studio.shoot(2048.0, 1.0 / 32.0).pixels().map(|pixel| pixel.0[1]).collect();
    assert!(greens.iter().max().unwrap() - greens.iter().min().unwrap() > 60);
}

#[test]
fn cells_age_and_leave_trails_that_stay_in_place_under_a_pan() {
    let mut studio = Studio::new(1000, Edges::Torus);
    studio.set(499, 500, 3, 1);
    studio.shoot(500.0, 8.0);
    for _ in 0..45 {
        studio.engine.advance(1).unwrap();
        studio.shoot(500.0, 8.0);
    }
    let picture = studio.shoot(494.0, 8.0);
    let colour = |col: u32, row: u32| picture.get_pixel((col - 486) * 8 + 4, (row - 486) * 8 + 4).0;
    assert_eq!(colour(500, 500), [0, 0, 255, 255], "the middle of a blinker is old");
    assert_eq!(colour(500, 499), [255; 4], "its tips are newborn");
    assert!(matches!(colour(499, 500), [200..=255, 0, 0, _]), "and were beside it");
}

#[test]
fn the_shaders_translate_for_metal_and_directx() {
    crate::gpu::assert_translates(include_str!("../../../shaders/life_colour.wgsl"));
    crate::gpu::assert_translates(include_str!("../../../shaders/life_view.wgsl"));
}
