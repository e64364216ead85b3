//! Pictures for drawing.

use super::*;
use crate::life::world::reference::{positions, rule, soup_cells, state_soup, still_rule};
use crate::life::world::{CellPos, ColourWeights, Family};

fn texels(engine: &mut Engine, area: SampleArea) -> Vec<u8> {
    let sample = engine.sample(area).unwrap();
    texels_of(&sample, engine)
}

fn texels_of(sample: &Sample, engine: &Engine) -> Vec<u8> {
    sample.bytes(&engine.backend().gpu().cloned().unwrap_or_else(Gpu::for_tests)).unwrap()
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

/// Computes the layers of a picture of the plane under a `rule` of more than two states, one cell at a time.
fn expected_layers(cells: &Cells, rule: &Rule, area: SampleArea) -> Vec<u8> {
    let mut texels = vec![Vec::new(); area.texel_count()];
    for (at, _) in cells.blocks() {
        for offset in positions(Size { width: 64, height: 64 }) {
            let spot = at.top_left().moved(offset.col, offset.row);
            let col = (spot.col >> area.level) - area.col;
            let row = (spot.row >> area.level) - area.row;
            if (0..area.width.into()).contains(&col)
                && (0..area.height.into()).contains(&row)
                && cells.get(spot)
            {
                texels[(row * i64::from(area.width) + col) as usize].push(cells.state(spot));
            }
        }
    }
    let shade = |count: usize| (count as u128 * 255).div_ceil(1 << (2 * area.level)) as u8;
    let mut layers: Vec<_> = texels.iter().map(|states| shade(states.len())).collect();
    if rule.has_dying_states() {
        let mean = |states: &Vec<u8>| {
            states.iter().map(|state| f64::from(state - 1)).sum::<f64>() / states.len() as f64
        };
        layers.extend(
            texels.iter().map(|states| (mean(states) * 255.0 / f64::from(rule.last_age())).round() as u8),
        );
    } else if rule.file().is_some() && area.level > 0 {
        let weights = ColourWeights::of(rule);
        for channel in 0..3 {
            layers.extend(texels.iter().map(|states| {
                let own =
                    || states.iter().map(|state| weights.bytes()[usize::from(state - 1)].map(f64::from));
                let sum: f64 = own().map(|colour| colour[channel] * colour[3]).sum();
                (sum / own().map(|colour| colour[3]).sum::<f64>()).round() as u8
            }));
        }
    } else {
        let alive = |states: &Vec<u8>| states.iter().filter(|state| rule.counts_as_alive(**state)).count();
        let salient = |states: &Vec<u8>| {
            states.iter().copied().max_by_key(|state| (rule.counts_as_alive(*state), *state))
        };
        layers.extend(texels.iter().map(|states| shade(alive(states))));
        layers.extend(texels.iter().map(|states| salient(states).unwrap_or(0)));
    }
    layers
}

#[test]
fn samples_show_the_states_at_every_level() {
    let worlds = [
        ("/2/3", 3),
        ("/2/200", 200),
        ("LifeHistory", 3),
        ("LifeHistory", 7),
        ("LifeSuper", 26),
        ("LifeInvestigator", 21),
    ];
    for (text, states) in worlds {
        let world = conway("").with_rule(rule(text));
        // Besides a soup there is a lone cell in each state, every third with a neighbour in the next lower one. They
        // are so far apart that each is alone in its tile.
        let mut cells = Cells::over(rect(0, 0, 1 << 20, 1 << 20));
        cells.overlay(&state_soup(Size { width: 100, height: 70 }, states, 1), 190, 20);
        for state in 1..states.min(26) as u8 {
            let spot = CellPos { col: 1024 * i64::from(state) + 77, row: 9 * i64::from(state) };
            reference::put(&mut cells, spot, state);
            reference::put(&mut cells, spot.moved(0, 1), if state % 3 == 1 { state - 1 } else { 0 });
        }
        for backend in all_three() {
            let mut engine = engine_with(&world, &backend, &cells, 0, 0);
            for level in [0, 1, 2, 3, 4, 5, 6, 8, 9, 11, 40] {
                let [col, row] = [195, 23].map(|at| at >> level);
                let width = if level < 5 { 90 >> level } else { (28_000u64 >> level) as u32 + 1 };
                let area = SampleArea {
                    level,
                    col,
                    row,
                    width,
                    height: 256u32.unbounded_shr(level) + 1,
                    repeats: true,
                };
                let found = texels(&mut engine, area);
                let expected = expected_layers(&cells, &world.rule, area);
                // A mean age may be rounded either way. The rest is exact.
                let slack =
                    |index| u8::from(world.rule.family() == Family::Ordinary && index >= area.texel_count());
                let wrong = (0..expected.len())
                    .find(|index| found[*index].abs_diff(expected[*index]) > slack(*index));
                assert_eq!(
                    (found.len(), wrong),
                    (expected.len(), None),
                    "{text} at level {level} on {}",
                    backend.name()
                );
            }
        }
    }
}

#[test]
fn under_a_rule_file_samples_show_the_mean_colour_at_every_level() {
    let recoloured = still_rule(4, "vonNeumann", "@COLORS\n0 0 255 0 255 0");
    for rules in [vec![rule("WireWorld"), recoloured], vec![still_rule(256, "vonNeumann", "")]] {
        // The soup lies within one tile, because from afar the means of several are weighed by population alone.
        let mut cells = Cells::over(rect(0, 0, 1 << 20, 1 << 20));
        cells.overlay(&state_soup(Size { width: 100, height: 70 }, rules[0].states(), 1), 20, 20);
        for backend in all_three() {
            let mut engine = engine_with(&conway("").with_rule(rules[0].clone()), &backend, &cells, 0, 0);
            for rule in &rules {
                engine.set_rule(rule).unwrap();
                for level in [0, 1, 2, 3, 4, 5, 6, 9, 40] {
                    let [col, row] = [25, 23].map(|at| at >> level);
                    let [width, height] = [90u32, 80].map(|side| side.unbounded_shr(level) + 1);
                    let area = SampleArea { level, col, row, width, height, repeats: true };
                    let found = texels(&mut engine, area);
                    let expected = expected_layers(&cells, rule, area);
                    // A mean may be rounded either way.
                    let slack = |index| u8::from(level > 0 && index >= area.texel_count());
                    let wrong = (0..expected.len())
                        .find(|index| found[*index].abs_diff(expected[*index]) > slack(*index));
                    assert_eq!(
                        (found.len(), wrong),
                        (expected.len(), None),
                        "{rule} {level} {}",
                        backend.name()
                    );
                }
            }
        }
    }
}

#[test]
fn a_glider_on_its_old_lane_is_active() {
    let lane = soup_cells(Size { width: 40, height: 40 }, 1.0, 1).in_state(2);
    for backend in all_three() {
        let mut engine = engine_with(&conway("").with_rule(rule("LifeHistory")), &backend, &lane, 0, 0);
        for (col, row) in [(11, 10), (12, 11), (10, 12), (11, 12), (12, 12)] {
            engine.fill(rect(col, row, 1, 1), Fill::State(1)).unwrap();
        }
        engine.advance(4).unwrap();
        let area = SampleArea { level: 0, col: 0, row: 0, width: 40, height: 40, repeats: true };
        let sample = engine.sample_activity(area).unwrap();
        // Five cells die, and five others come alive.
        assert_eq!(texels_of(&sample, &engine).iter().filter(|shade| **shade > 0).count(), 10);
    }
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
