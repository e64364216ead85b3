//! Pictures for drawing.

use super::*;
use crate::life::Spot;
use crate::life::reference::{soup_cells, spots};

fn texels(engine: &mut Engine, area: SampleArea) -> Vec<u8> {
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
    engine.sample(area).unwrap().copy_to(&gpu, &texture);
    gpu.read_texture(&texture).unwrap()
}

/// Cell by cell.
fn expected_texels(engine: &mut Engine, area: SampleArea) -> Vec<u8> {
    let (cells, topology, seen) = (everything(engine), engine.world().topology, area.cells());
    let mut counts = vec![0u64; (area.width * area.height) as usize];
    for piece in
        topology.pieces(seen).filter(|piece| area.repeats || piece.to_copy.rect(piece.rect) == piece.rect)
    {
        let all = spots(piece.rect.size).map(|spot| spot.moved(piece.rect.col, piece.rect.row));
        for spot in all.filter(|spot| cells.get(*spot)) {
            let Spot { col, row } = piece.to_copy.spot(spot).moved(-seen.col, -seen.row);
            counts[((row >> area.level) * i64::from(area.width) + (col >> area.level)) as usize] += 1;
        }
    }
    counts.into_iter().map(|count| (count * 255).div_ceil(1 << (2 * area.level)) as u8).collect()
}

#[test]
fn samples_show_the_density_at_every_level_and_beyond_seams() {
    let soup = soup_cells(Size { width: 600, height: 800 }, 0.3, 1);
    for backend in [cpu(Simd::best()), paged_gpu(Shape::FOR_HARDWARE[1]), hashlife(Simd::best())] {
        // The sides are whole patches, so that the copies' squares line up with the texels.
        for (suffix, repeats) in
            [("T992,1088", true), ("C992,1088", true), ("S992", true), ("S992", false), ("", true)]
        {
            let mut engine = engine_with(conway(suffix), &backend, &soup, 700, 500);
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
fn a_busy_world_is_drawn_as_it_is_now() {
    let world = conway("T640,640");
    let mut engine = Engine::new(world, &gpu()).unwrap();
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
    let spot = Spot { col: -(1 << 60) - 5, row: 123_456_789_012 };
    for backend in all_three() {
        let mut engine = engine_with(conway(""), &backend, &drawn("O"), spot.col, spot.row);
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
        let mut engine = Engine::new(conway(""), &backend).unwrap();
        engine.fill(rect(0, 0, 2048, 2048), Fill::Soup(SOUP)).unwrap();
        let shades =
            texels(&mut engine, SampleArea { level: 9, col: 0, row: 0, width: 4, height: 4, repeats: true });
        assert!(shades.iter().all(|shade| (126..=130).contains(shade)), "{shades:?}");
    }
}
