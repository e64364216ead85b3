//! Pictures for drawing.

use super::*;
use crate::life::world::CellPos;
use crate::life::world::reference::{positions, soup_cells};

fn texels(engine: &mut Engine, area: SampleArea) -> Vec<u8> {
    let sample = engine.sample(area).unwrap();
    texels_of(&sample, engine)
}

fn texels_of(sample: &Sample, engine: &Engine) -> Vec<u8> {
    copied(engine, sample.area, |gpu, texture| sample.copy_to(gpu, texture))
}

pub fn copied(engine: &Engine, area: SampleArea, copy: impl Fn(&Gpu, &wgpu::Texture)) -> Vec<u8> {
    let gpu = engine.backend().gpu().cloned().unwrap_or_else(Gpu::for_tests);
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: area.width, height: area.height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::R8Unorm,
        usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    copy(&gpu, &texture);
    gpu.read_texture(&texture).unwrap()
}

/// Computes the picture one cell at a time.
fn expected_texels(engine: &mut Engine, area: SampleArea) -> Vec<u8> {
    shades_of(&everything(engine), engine.world().topology, area)
}

fn shades_of(cells: &Cells, topology: Topology, area: SampleArea) -> Vec<u8> {
    let seen = area.cells();
    let mut counts = vec![0u64; (area.width * area.height) as usize];
    for piece in
        topology.pieces(seen).filter(|piece| area.repeats || piece.to_copy.rect(piece.rect) == piece.rect)
    {
        let all = positions(piece.rect.size).map(|spot| spot.moved(piece.rect.col, piece.rect.row));
        for spot in all.filter(|spot| cells.get(*spot)) {
            let CellPos { col, row } = piece.to_copy.position(spot).moved(-seen.col, -seen.row);
            counts[((row >> area.level) * i64::from(area.width) + (col >> area.level)) as usize] += 1;
        }
    }
    counts.into_iter().map(|count| (count * 255).div_ceil(1 << (2 * area.level)) as u8).collect()
}

#[test]
fn samples_show_the_density_at_every_level_and_beyond_seams() {
    let soup = soup_cells(Size { width: 600, height: 800 }, 0.3, 1);
    for backend in all_three_with_pages() {
        // The copies' squares must line up with the texels. Tiles count squares of up to 32 cells across, and a tree
        // counts squares as large as a texel.
        let torus = if backend.algorithm == Some(Algorithm::HashLife) { "T1024,1280" } else { "T992,1088" };
        for (suffix, repeats) in
            [(torus, true), (torus, false), ("C992,1088", true), ("S992", true), ("S992", false), ("", true)]
        {
            let mut engine = engine_with(&conway(suffix), &backend, &soup, 700, 500);
            engine.advance(33).unwrap();
            engine.paste(&drawn("O"), 450, 300, PasteMode::Or).unwrap();
            for level in 0..9 {
                let [width, height] = [251, 89].map(|side: u32| side.min(1500 >> level));
                let [col, row] =
                    [(1000, width), (1000, height)].map(|(at, side)| (at >> level) - i64::from(side / 2));
                let area = SampleArea { level, col, row, width, height, repeats };
                assert!(
                    texels(&mut engine, area) == expected_texels(&mut engine, area),
                    "{suffix} at level {level}"
                );
            }
        }
    }
}

#[test]
fn activity_is_what_differs_twelve_generations_on_and_leaves_the_world_alone() {
    let soup = soup_cells(Size { width: 300, height: 200 }, 0.3, 1);
    let highlife = conway("K480*,512").with_rule(reference::rule("B36/S23"));
    for backend in all_three_with_pages() {
        for world in [highlife.clone(), conway(""), conway("T512,512")] {
            let mut engine = engine_with(&world, &backend, &soup, 300, 400);
            engine.advance(240).unwrap();
            let now = everything(&mut engine);
            let (later, _) = reference::advance(&now, &world, sample::ACTIVITY_SPAN.into());
            let mut changes = engine_with(&world, &cpu(Simd::best()), &now, 0, 0);
            changes.paste(&later, 0, 0, PasteMode::Xor).unwrap();
            let changes = everything(&mut changes);
            for level in 0..9 {
                let [col, row] = [352, 448].map(|at| at >> level);
                let [width, height] = [200, 88].map(|side| (side >> level) + 1);
                let area = SampleArea { level, col, row, width, height, repeats: true };
                let sample = engine.sample_activity(area).unwrap();
                let expected = shades_of(&changes, world.topology, area);
                assert!(expected.iter().any(|shade| *shade > 0));
                assert!(texels_of(&sample, &engine) == expected, "{world:?} at level {level}");
            }
            assert_steps_exactly(&mut engine, &[48]);
        }
    }
}

#[test]
fn a_sleeping_oscillator_is_unharmed_by_a_look_at_its_activity() {
    // Its period of 8 divides the GPU's passes of 16 generations but not the span of 12, so it sleeps and is active.
    let figure_eight = drawn("OOO... OOO... OOO... ...OOO ...OOO ...OOO");
    for backend in both() {
        let mut engine = engine_with(&conway("T2000,2000"), &backend, &figure_eight, 100, 100);
        engine.paste(&drawn(GLIDER), 1000, 1000, PasteMode::Or).unwrap();
        engine.advance(480).unwrap();
        let expected = engine.read(rect(90, 90, 30, 30)).unwrap();
        let area = SampleArea { level: 3, col: 0, row: 0, width: 30, height: 30, repeats: true };
        let sample = engine.sample_activity(area).unwrap();
        assert!(texels_of(&sample, &engine).iter().any(|shade| *shade > 0));
        engine.advance(240).unwrap();
        assert_eq!(engine.read(rect(90, 90, 30, 30)).unwrap(), expected);
    }
}

#[test]
fn a_busy_world_is_drawn_as_it_is_now() {
    let world = conway("T640,640");
    let mut engine = Engine::new(&world, &gpu()).unwrap();
    engine.fill(world.topology.extent(), Fill::Soup(SOUP)).unwrap();
    for level in [1, 5] {
        let area = SampleArea { level, col: -3, row: -2, width: 40, height: 30, repeats: true };
        for passes in [2, 3] {
            engine.advance(16 * passes).unwrap();
            texels(&mut engine, area);
        }
        engine.advance(16).unwrap();
        assert!(texels(&mut engine, area) == expected_texels(&mut engine, area));
    }
}

#[test]
fn a_lone_cell_shows_from_any_distance() {
    let spot = CellPos { col: -(1 << 60) - 5, row: 123_456_789_012 };
    for backend in all_three() {
        let mut engine = engine_with(&conway(""), &backend, &drawn("O"), spot.col, spot.row);
        for level in [0, 4, 8, 9, 20, 45, SampleArea::MAX_LEVEL] {
            let (col, row) = ((spot.col >> level) - 2, (spot.row >> level) - 1);
            let shades =
                texels(&mut engine, SampleArea { level, col, row, width: 5, height: 3, repeats: true });
            let lit: Vec<_> =
                (0..).zip(shades).filter(|(_, shade)| *shade > 0).map(|(index, _)| index).collect();
            assert_eq!(lit, [7], "level {level}");
        }
    }
}

#[test]
fn from_afar_a_soup_is_an_even_grey() {
    for backend in all_three() {
        let mut engine = Engine::new(&conway(""), &backend).unwrap();
        engine.fill(rect(0, 0, 2048, 2048), Fill::Soup(SOUP)).unwrap();
        let shades =
            texels(&mut engine, SampleArea { level: 9, col: 0, row: 0, width: 4, height: 4, repeats: true });
        assert!(shades.iter().all(|shade| (126..=130).contains(shade)), "{shades:?}");
    }
}
