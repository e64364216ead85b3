//! Checks searches in endless worlds by brute force. A census is taken after the world has settled, its
//! objects are run backwards, and the result is compared with every generation.

use super::*;
use crate::life::analysis::{Census, common_period};
use crate::life::document::snapshot_cells;
use crate::life::world::reference::positions;
use crate::life::world::{CellPos, Orientation};

/// The census is taken this many generations after the one that the search has found.
const TAIL: u64 = 60;
/// Its objects are checked again this many generations later.
const FAR: u64 = 1 << 24;

/// Sorted cells, each as `[column, row, state]`.
type Coordinates = Vec<[i64; 3]>;

fn live_cells(engine: &mut Engine) -> Coordinates {
    let mut live = Coordinates::new();
    let add = |strip: &Cells| {
        for (at, block) in strip.blocks() {
            for (row, mut word) in (at.top_left().row..).zip(*block) {
                while word != 0 {
                    let col = at.top_left().col + i64::from(word.trailing_zeros());
                    live.push([col, row, strip.state(CellPos { col, row }).into()]);
                    word &= word - 1;
                }
            }
        }
        Ok::<_, crate::life::engine::Fault>(())
    };
    engine.strips_without_marks(add).unwrap();
    live.sort_unstable();
    live
}

fn census(engine: &mut Engine) -> (Census, crate::life::analysis::SnapshotCells) {
    let snapshot = snapshot_cells::take(engine, None, &mut |_| Ok(())).unwrap();
    (snapshot.census(&|_| true).unwrap().unwrap(), snapshot)
}

/// Returns the phases and the shift of each object in a world, stepped by the per-cell reference.
fn objects(engine: &mut Engine) -> Vec<(Vec<Coordinates>, [i64; 2])> {
    let (census, snapshot) = census(engine);
    let mut world = engine.world().clone();
    if world.rule.family().keeps_history() {
        world.rule = world.rule.table().unwrap().with_states(2).into();
    }
    let mut objects = Vec::new();
    for entry in &census.entries {
        assert_eq!(entry.count, entry.places.len() as u64);
        for place in &entry.places {
            let mut cells = Cells::over(world.topology.extent());
            cells.overlay(
                &snapshot.object_near(place.cell, 0).unwrap().cells,
                place.rect.col,
                place.rect.row,
            );
            let mut phases = Vec::new();
            for generation in (engine.generation().saturating_u64()..).take(entry.object.period as usize) {
                let rect = cells.bounds().unwrap();
                let all = positions(rect.size).map(|pos| pos.moved(rect.col, rect.row));
                let with_state = |pos: CellPos| [pos.col, pos.row, cells.state(pos).into()];
                phases.push(all.filter(|pos| cells.get(*pos)).map(with_state).collect());
                cells = reference::advance_from(generation, &cells, &world, 1).0;
            }
            objects.push((phases, place.shift));
        }
    }
    objects
}

/// Searches for the generation in which `start` settles on the plane, and checks the result by brute force.
/// `case` labels a failure.
#[track_caller]
pub(super) fn assert_settles_as_by_brute_force(
    rule: &Rule,
    start: &Cells,
    backends: &Backends,
    case: &str,
) -> SettledCycle {
    let world = World { topology: Topology::PLANE, rule: rule.clone() };
    let mut rig = SettlingRig::new(&world, backends.clone());
    rig.paste(start.clone(), 0, 0);
    let found = rig.cycle(1_000_000).unwrap_or_else(|| panic!("{case} does not settle"));
    let (at_once, _) = census(rig.document.engine());
    assert_eq!((at_once.active.cells, at_once.unidentified.cells), (0, 0), "{case}, at {found:?}");

    let mut engine = Engine::scratch(&world).unwrap();
    engine.paste(start, 0, 0, PasteMode::Or).unwrap();
    let mut history = vec![live_cells(&mut engine)];
    let last = found.first_generation.saturating_u64() + TAIL;
    while *engine.generation() < last && !engine.has_died_out() {
        engine.advance(1).unwrap();
        history.push(live_cells(&mut engine));
    }
    let objects = objects(&mut engine);
    let now = history.len() as i64 - 1;
    // The cells that the objects of the census would have in any generation, if they never interacted.
    let predicted = |generation: i64| {
        let cells = objects.iter().flat_map(|(phases, [cols, rows])| {
            let period = phases.len() as i64;
            let periods = (generation - now).div_euclid(period);
            let phase = (generation - now).rem_euclid(period);
            phases[phase as usize]
                .iter()
                .map(move |[col, row, state]| [col + periods * cols, row + periods * rows, *state])
        });
        let mut cells: Coordinates = cells.collect();
        cells.sort_unstable();
        cells
    };
    let matches = |generation: &i64| predicted(*generation) == history[*generation as usize];
    let first = (0..=now).rev().take_while(matches).last().unwrap();
    let object_period = common_period(objects.iter().map(|(phases, _)| phases.len() as u64)).unwrap();
    let populations: Vec<_> =
        (0..2 * object_period as i64).map(|generation| predicted(generation).len()).collect();
    let period =
        (1..).find(|period| populations.iter().zip(&populations[*period..]).all(|(one, later)| one == later));
    let expected = SettledCycle {
        first_generation: (first as u64).into(),
        period: period.unwrap() as u64,
        object_period,
    };
    assert_eq!(found, expected, "{case}");

    engine.pin_algorithm(Some(Algorithm::HashLife)).unwrap();
    engine.advance(FAR).unwrap();
    assert!(predicted(now + FAR as i64) == live_cells(&mut engine), "{case} breaks out again");
    found
}

fn soups_settle_as_by_brute_force(rule: &str, side: i64, seeds: std::ops::Range<u64>) {
    for (seed, backends) in seeds.zip(every_algorithm().iter().cycle()) {
        let soup = soup_cells(Size { width: side, height: side }, 0.5, seed);
        let case = format!("seed {seed} of side {side} under {rule}");
        assert_settles_as_by_brute_force(&reference::rule(rule), &soup, backends, &case);
    }
}

#[test]
fn a_thousand_tiny_soups() {
    soups_settle_as_by_brute_force("Life", 5, 0..1000);
}

#[test]
fn small_soups_under_several_rules() {
    soups_settle_as_by_brute_force("Life", 16, 0..60);
    soups_settle_as_by_brute_force("B36/S125", 12, 0..30);
    soups_settle_as_by_brute_force("tlife", 12, 0..30);
    soups_settle_as_by_brute_force("B01245/S0125", 8, 0..30);
}

#[test]
fn small_soups_with_dying_cells_or_an_envelope() {
    soups_settle_as_by_brute_force("23/3/3", 12, 0..9);
    soups_settle_as_by_brute_force("LifeHistory", 5, 0..6);
}

#[test]
fn a_thousand_collisions_and_near_misses() {
    let head_on =
        drawn(GLIDER).oriented(Orientation { transposed: false, flips_cols: true, flips_rows: true });
    let mut backends = every_algorithm().into_iter().cycle();
    // The lightweight spaceship flies to the left, and has to start further off to cross the glider's path.
    let targets =
        [(drawn(BLOCK), 0), (drawn("OOO"), 0), (drawn(PENTADECATHLON), 0), (head_on, 0), (drawn(LWSS), 26)];
    for (index, (target, head_start)) in targets.iter().enumerate() {
        // `lane` shifts the glider sideways, and `distance` moves the target along its path.
        for lane in -12..13 {
            for distance in 10..18 {
                let mut start = Cells::new(Size { width: 99, height: 99 });
                start.overlay(&drawn(GLIDER), 20 + lane, 20);
                start.overlay(target, 20 + distance + head_start, 20 + distance);
                let case = format!("target {index} at {distance} in lane {lane}");
                assert_settles_as_by_brute_force(&Rule::CONWAY, &start, &backends.next().unwrap(), &case);
            }
        }
    }
}

#[test]
fn ships_whose_sparks_meet_in_passing_settle_only_after_that() {
    for backends in every_algorithm() {
        for distance in [0, 200] {
            let mut start = Cells::new(Size { width: 300, height: 10 });
            start.overlay(&drawn(".OOOOO O....O .....O O...O. ..O..."), 0, 0);
            start.overlay(&drawn("...O.. .O...O O..... O....O OOOOO."), 14 + distance, 5);
            let found = assert_settles_as_by_brute_force(&Rule::CONWAY, &start, &backends, "the two ships");
            assert_eq!(found.first_generation, 18 + distance as u64);
        }
    }
}
