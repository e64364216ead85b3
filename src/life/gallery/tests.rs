//! Checks the built-in scenes, their recipes and the sizing of their worlds.

use super::recipe::CellRecipe;
use super::*;
use crate::life::engine::{Backend, Engine, PasteMode};
use crate::life::world::reference::positions;
use crate::life::world::{CellPos, Cells, Topology, World};
use crate::shared::text::Language;

#[test]
fn every_scene_has_texts_a_script_and_a_preview() {
    assert!(scenes().len() >= 10);
    for scene in scenes() {
        let id = &scene.id;
        for text in scene.captions().chain([scene.title()]) {
            assert_ne!(text.text(Language::English), text.key());
        }
        let times: Vec<f64> = scene.script.0.iter().map(|shot| shot.at).collect();
        assert!(times.len() >= 2 && times[0] == 0.0 && times.is_sorted_by(|one, next| one < next), "{id}");
        let caption_times = scene.captions.iter().map(|caption| caption.at);
        assert!(caption_times.chain([scene.script.duration()]).is_sorted(), "{id}");
        assert!(scene.soup.is_some() != scene.pattern(0).is_some(), "{id} needs either a soup or a pattern");
        assert!(scene.soup.is_none() || scene.torus.is_some(), "{id} would fill the plane");
        let ScenePreview { picture, is_changing, .. } = scene.preview().unwrap();
        let lit = picture.levels.iter().filter(|level| **level > 0).count();
        assert!(lit > picture.levels.len() / 100, "{id} shows nothing");
        // In the scene that is one long line of cells, a pixel is billions of cells wide, so two generations leave it
        // as it is.
        assert_eq!(is_changing.contains(&true), scene.line.is_none(), "{id}");
    }
}

#[test]
fn a_world_is_as_large_as_the_rate_and_the_memory_allow() {
    let width = |cell_updates_per_second, bytes| {
        Capacity { cell_updates_per_second, bytes }.size_for(81_920, 30.0).width
    };
    assert_eq!(width(30e12, 4 << 30), 81_920);
    assert_eq!(width(30e12, 64 << 20), 20_480);
    assert_eq!(width(15e9, 4 << 30), 16_384);
    assert_eq!(width(0.0, 0), 1024);
}

#[test]
fn the_measured_capacity_keeps_within_the_users_limit() {
    let backend = Backend::one_core().unwrap();
    let capacity = Capacity::measure(&Backend { memory_limit: Some(1 << 20), ..backend }).unwrap();
    assert!(capacity.cell_updates_per_second > 0.0 && capacity.bytes <= 1 << 20);
}

#[test]
fn recipes_have_their_symmetry() {
    let cells = |text: &str| -> Cells { toml::from_str::<CellRecipe>(text).unwrap().cells(7) };
    let gliders = cells("symmetry = 'turns'\nparts = [{ pattern = 'glider', at = [10, -70] }]");
    assert_eq!((gliders.population(), gliders.rotated_clockwise()), (20, gliders.clone()));
    assert_ne!(gliders.flipped_left_right(), gliders);
    let disc = cells("symmetry = 'mirrors'\nparts = [{ radius = 100, density = 0.5 }]");
    assert_eq!([disc.rotated_clockwise(), disc.flipped_left_right()], [disc.clone(), disc.clone()]);
    // The disc should have about half of a circle's 31,416 cells.
    assert!((14_500..17_000).contains(&disc.population()));
}

#[test]
fn scattered_cells_keep_apart_and_one_lies_in_the_middle() {
    let recipe: CellRecipe =
        toml::from_str("parts = [{ grid = [5, 3], spacing = 3, states = [5, 6] }]").unwrap();
    let cells = recipe.cells(7);
    assert_eq!((cells.population(), cells.highest_state()), (15, 6));
    assert!(cells.get(cells.rect().middle_cell()) && cells != recipe.cells(8));
}

/// Returns the start of a scene on the plane.
fn engine_of(id: &str) -> Engine {
    let scene = scenes().iter().find(|scene| scene.id == id).unwrap();
    let world = World { topology: Topology::PLANE, rule: scene.rule() };
    let mut engine = Engine::new(&world, &Backend::one_core().unwrap()).unwrap();
    let cells = scene.pattern(0).unwrap().cells;
    let rect = CellPos::ORIGIN.rect().centred(cells.size());
    engine.paste_content(&cells, rect.col, rect.row, PasteMode::Copy).unwrap();
    engine
}

#[test]
fn the_primer_lets_a_ship_pass_for_each_prime() {
    let mut engine = engine_of("primer");
    // Each number's turn takes 120 generations, and ends with its ship about here.
    let gate = CellPos { col: -69, row: 0 }.rect().grown(12);
    engine.advance(120).unwrap();
    let mut passed = Vec::new();
    for number in 1..=14 {
        engine.advance(120).unwrap();
        passed.extend((!engine.read(gate).unwrap().is_empty()).then_some(number));
    }
    assert_eq!(passed, [2, 3, 5, 7, 11, 13]);
}

#[test]
fn the_breeder_grows_ever_faster() {
    let mut engine = engine_of("breeder");
    let [first, second, third] = [(); 3].map(|()| {
        engine.advance(256).unwrap();
        engine.population().saturating_u64()
    });
    assert!(second > first && third - second > second - first, "{first}, {second}, {third}");
}

#[test]
fn the_counter_shows_the_digits_in_turn() {
    const GENERATIONS_FOR_A_DIGIT: u64 = 664;
    // This is a place in each segment, clockwise from the top, and then in the middle one.
    const SEGMENTS: [[i64; 2]; 7] =
        [[88, -68], [132, -14], [132, 46], [88, 100], [52, 46], [52, -14], [88, 20]];
    let mut engine = engine_of("counter");
    engine.advance(100).unwrap();
    let mut shown = Vec::new();
    for _ in 0..10 {
        let mut is_lit = |[col, row]: [i64; 2]| {
            let area = CellPos { col, row }.rect().grown(3);
            let cells = engine.read(area).unwrap();
            positions(cells.size()).any(|pos| cells.state(pos) == 1)
        };
        shown.push(String::from_iter(
            ('a'..).zip(SEGMENTS).filter(|(_, place)| is_lit(*place)).map(|(name, _)| name),
        ));
        engine.advance(GENERATIONS_FOR_A_DIGIT).unwrap();
    }
    assert_eq!(shown.join(" "), "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg");
}
