//! Checks the cells that strokes and stamps cover. Worlds are given by Golly's suffixes, such as `T40` for a torus, and
//! a *seam* is a pair of joined edges.

use std::sync::Arc;

use glam::DVec2;

use super::*;
use crate::life::engine::{Engine, PasteMode};
use crate::life::pattern::library;
use crate::life::world::{CellGrid, CellPos, Cells, Density, Rule, Size, Soup, Topology, reference};

/// Returns a plain round brush, with no spray, mirrors or bounds.
fn solid(diameter: i64) -> Paint {
    let within = Topology::PLANE.extent();
    Paint { diameter, state: 1, spray: None, grid: CellGrid::Squares, mirrors: Vec::new(), within }
}

/// Returns the marks of a drag: the brush is put down at `from`, and then swept to `to`.
fn line(from: [i64; 2], to: [i64; 2]) -> [Mark; 2] {
    let from = CellPos { col: from[0], row: from[1] };
    let to = CellPos { col: to[0], row: to[1] };
    [Mark::Sweep { from, to: from }, Mark::Sweep { from, to }]
}

fn world(suffix: &str) -> Topology {
    Topology::from_suffix(suffix).unwrap().unwrap_or(Topology::PLANE)
}

/// Counts the cells that a straight drag paints in the world of `suffix`.
fn population(paint: &Paint, suffix: &str, from: [i64; 2], to: [i64; 2]) -> u64 {
    paint.patches(&line(from, to), world(suffix)).iter().map(Cells::population).sum()
}

#[test]
fn a_line_has_one_cell_for_each_step_also_across_seams() {
    assert_eq!(population(&solid(1), "T4000", [-1500, 700], [1500, -333]), 3001);
    assert_eq!(population(&solid(1), "T10", [0, 0], [29, 4]), 30);
    assert_eq!(population(&solid(1), "", [1 << 60, -700], [(1 << 60) + 2000, 33]), 2001);
}

#[test]
fn a_line_across_any_seam_shows_where_it_was_drawn() {
    for suffix in ["T20+3,16", "K20*,16", "K20,16*+1", "C20,16", "S20"] {
        let patches = solid(1).patches(&line([15, -4], [23, 4]), world(suffix));
        let shows = |step: i64| {
            patches[0].get(world(suffix).fold(CellPos { col: 15 + step, row: step - 4 }).unwrap())
        };
        assert!((0..9).all(shows), "{suffix}");
    }
}

#[test]
fn the_brush_stops_at_its_bounds_and_at_a_dead_edge() {
    assert_eq!(population(&Paint { within: world("T40").extent(), ..solid(1) }, "T40", [35, 5], [44, 5]), 5);
    assert_eq!(population(&solid(1), "P40", [35, 5], [44, 5]), 5);
}

#[test]
fn brushes_are_round_on_both_grids_and_leave_no_gaps() {
    let dab = |grid, diameter| population(&Paint { grid, ..solid(diameter) }, "T400", [0, 0], [0, 0]);
    assert_eq!([1, 2, 3, 5].map(|diameter| dab(CellGrid::Squares, diameter)), [1, 4, 9, 21]);
    assert_eq!([1, 2, 3, 5].map(|diameter| dab(CellGrid::Hexagons, diameter)), [1, 4, 7, 19]);
    assert_eq!(population(&solid(33), "T300", [0, 0], [300, 0]), 300 * 33);
}

#[test]
fn a_spray_is_no_thicker_where_it_crosses_itself_nor_striped_left_of_the_origin() {
    let paint = Paint { spray: Some(Soup { density: Density::new(0.35), seed: 1 }), ..solid(129) };
    let there = line([-900, -70], [-100, -70]);
    let back = line([-100, -70], [-900, -70]);
    let cells = paint.cells(&[there, back].concat(), 0);
    let fraction =
        cells.population() as f64 / solid(129).cells(&line([-900, -70], [-100, -70]), 0).population() as f64;
    assert!((0.34..0.36).contains(&fraction), "{fraction}");
    let block = cells.square(CellPos { col: -512, row: -100 });
    assert!(block.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn mirrored_spray_is_symmetric_to_the_cell() {
    for (mirror, images) in Mirror::ALL.into_iter().zip([1, 2, 4, 8]) {
        let mirrors = mirror.transforms(world("T400").extent(), CellGrid::Squares);
        let paint = Paint { spray: Some(Soup { density: Density::HALF, seed: 1 }), ..solid(17) };
        let marks = line([20, 100], [50, 130]);
        let cells = Paint { mirrors: mirrors.clone(), ..paint.clone() }.cells(&marks, 0);
        assert_eq!(cells.population(), images * paint.cells(&marks, 0).population());
        for pos in reference::positions(world("T400").extent().size).filter(|pos| cells.get(*pos)) {
            assert!(mirrors.iter().all(|mirror| cells.get(mirror.position(pos))));
        }
    }
}

#[test]
fn a_coarse_stroke_is_scaled_down_by_its_level() {
    // At level 7 a cell stands for 128 x 128, so the brush is 8 wide and moves by 512.
    let cells = solid(1024).cells(&line([0, 0], [65536, 0]), 7);
    assert_eq!(cells.bounds().unwrap().size, Size { width: 520, height: 8 });
}

fn stamp(id: &str) -> Stamp {
    let entry = library::entries().iter().find(|entry| entry.id == id).unwrap();
    let cells = entry.pattern(crate::shared::text::Language::English).cells.flattened().unwrap().into_owned();
    Stamp::new(Arc::new(cells), &Rule::CONWAY)
}

#[test]
fn a_row_of_stamped_gliders_flies_along_the_drag_without_colliding() {
    let stamp = stamp("glider");
    for [col, row] in [[90, 80], [-200, 70], [30, -100], [-64, -64]] {
        let marks: Vec<_> = stamp.row(CellPos::ORIGIN, CellPos { col, row }).collect();
        let cells = solid(1).cells(&marks, 0);
        let mut engine = Engine::scratch_for_pattern(&Rule::CONWAY, Size { width: 1, height: 1 }).unwrap();
        engine.paste(&cells, 0, 0, PasteMode::Or).unwrap();
        engine.advance(40).unwrap();
        assert!(marks.len() >= 8);
        assert_eq!(engine.population(), 5 * marks.len() as u64);
        // A glider moves 10 cells diagonally in 40 generations.
        let moved = cells.bounds().unwrap().moved(10 * col.signum(), 10 * row.signum());
        assert_eq!(engine.bounds().unwrap(), Some(moved));
    }
}

#[test]
fn a_pattern_that_is_no_ship_is_not_turned() {
    let stamp = stamp("r-pentomino");
    assert_eq!(stamp.aimed(DVec2::NEG_X), &stamp.cells);
}

#[test]
fn a_glider_is_aimed_under_history_with_its_marks() {
    let rule = reference::rule("LifeHistory");
    let mut marked = Cells::new(Size { width: 5, height: 5 });
    marked.overlay(&stamp("glider").cells, 2, 2);
    reference::put(&mut marked, CellPos::ORIGIN, 4);
    let stamp = Stamp::new(Arc::new(marked), &rule);
    let directions = [DVec2::ONE, DVec2::NEG_ONE].map(|direction| stamp.aimed(direction));
    assert_ne!(directions[0], directions[1]);
    assert!(directions.iter().all(|cells| cells.population() == 6 && cells.highest_state() == 4));
}

#[test]
fn stamps_that_overlap_make_no_new_states() {
    let cells =
        Arc::new(reference::cells_with_states(Size { width: 2, height: 1 }, |pos| [3, 5][pos.col as usize]));
    let stamp_at = |col| Mark::Stamp { cells: Arc::clone(&cells), middle: CellPos { col, row: 0 } };
    let painted = solid(1).cells(&[stamp_at(5), stamp_at(6)], 0);
    let row = painted.cropped(painted.bounds().unwrap());
    assert_eq!([0, 1, 2].map(|col| row.state(CellPos { col, row: 0 })), [3, 5, 5]);
}
