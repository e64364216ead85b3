//! Checks the search for the generation in which a world settles against stepping one generation at a time.

mod brute_force;
mod ranges;
mod rule_files;
mod ships;
mod states;

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::life::document::backends::Backends;
use crate::life::document::tests::{cpu, on};
use crate::life::document::timeline::HistoryBudget;
use crate::life::document::{Edit, StartOptions};
use crate::life::engine::{Algorithm, BackendChoice, PasteMode};
use crate::life::store::{Saves, StoreChoice};
use crate::life::world::reference::{self, any_rule, any_topology, drawn, seeded, soup_cells, topology};
use crate::life::world::{Cells, Content, Rule, Size, StateMap, Topology, World};
use crate::shared::gpu::Gpu;

const GLIDER: &str = ".O. ..O OOO";
const LWSS: &str = ".O..O O.... O...O OOOO.";
const BLOCK: &str = "OO OO";
const R_PENTOMINO: &str = ".OO OO. .O.";
const PENTADECATHLON: &str = "..O....O.. OO.OOOO.OO ..O....O..";
const FIGURE_EIGHT: &str = "OOO... OOO... OOO... ...OOO ...OOO ...OOO";

/// A document with a timeline in a temporary folder.
struct SettlingRig {
    document: Document,
    _folder: tempfile::TempDir,
}

impl SettlingRig {
    fn new(world: &World, backends: Backends) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(folder.path(), StoreChoice::Files);
        let budget = HistoryBudget::for_timeline(folder.path());
        let mut start = StartOptions { topology: Some(world.topology), ..Default::default() };
        start.overrides.rule = world.rule.to_string().parse().ok();
        let mut document = Document::open(&start, backends, saves, budget, &mut |_| Ok(())).unwrap();
        if document.engine().world() != world {
            // The name of a rule file that a test has written leads nowhere.
            document.edit(0, Edit::Rule(world.rule.clone()), true).unwrap();
        }
        Self { document, _folder: folder }
    }

    /// Creates a world under Conway's rule. `suffix` is the topology in Golly's notation, and each part is a
    /// picture with its column and row.
    fn conway(suffix: &str, backends: Backends, parts: &[(&str, i64, i64)]) -> Self {
        Self::with_parts(&World { topology: topology(suffix), rule: Rule::CONWAY }, backends, parts)
    }

    fn with_parts(world: &World, backends: Backends, parts: &[(&str, i64, i64)]) -> Self {
        let mut rig = Self::new(world, backends);
        for (picture, col, row) in parts {
            rig.paste(drawn(picture), *col, *row);
        }
        rig
    }

    fn paste(&mut self, cells: Cells, col: i64, row: i64) {
        let paste = Edit::Paste { cells: Content::Cells(cells).into(), col, row, mode: PasteMode::Or };
        self.document.edit(1, paste, true).unwrap();
    }

    /// Runs a search that gives up at generation `limit`, and checks that it leaves the world at its result.
    fn cycle(&mut self, limit: u64) -> Option<SettledCycle> {
        let mut search = self.document.begin_search(limit.into()).unwrap();
        self.finish(&mut search);
        let end = search.cycle().map_or(limit.into(), |cycle| cycle.first_generation.clone());
        assert_eq!(*self.document.engine().generation(), end);
        search.cycle().cloned()
    }

    /// Returns the generation in which the world settles, and its period.
    fn settle(&mut self, limit: u64) -> Option<(u64, u64)> {
        self.cycle(limit).map(|cycle| (cycle.first_generation.saturating_u64(), cycle.period))
    }

    fn finish(&mut self, search: &mut SettlingSearch) {
        while !search.is_over() {
            assert!(self.document.search_for(search, Duration::from_millis(50), &mut |_| Ok(())).is_ok());
        }
    }
}

fn every_algorithm() -> [Backends; 3] {
    [None, Some(Algorithm::Tiles), Some(Algorithm::HashLife)].map(|algorithm| cpu().with_algorithm(algorithm))
}

/// Returns the first generation that recurs and the period, found by keeping every generation up to `limit`. Under
/// History and Super, only the live cells have to recur.
fn first_repeat(mut cells: Cells, world: &World, limit: u64) -> Option<(u64, u64)> {
    let keeps_history = world.rule.family().keeps_history();
    let compared_states = StateMap::from_fn(|state| if keeps_history { state % 2 } else { state });
    let mut seen = HashMap::new();
    (0..=limit).find_map(|generation| {
        let compared = cells.mapped(&compared_states);
        if compared.is_empty() && !world.rule.fills_empty_space() {
            return Some((generation, 1));
        }
        let blocks_of = |plane: &Cells| plane.blocks().map(|(at, block)| (at, *block)).collect::<Vec<_>>();
        let planes: Vec<_> = compared.planes().map(blocks_of).collect();
        let key = (planes, world.rule.alternates() && generation % 2 == 1);
        cells = reference::advance_from(generation, &cells, world, 1).0;
        seen.insert(key, generation).map(|first| (first, generation - first))
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_world_with_edges_settles_where_the_reference_first_repeats(
        topology in any_topology(3i64..20, 3i64..20),
        rule in any_rule(),
        seed in any::<u64>(),
    ) {
        const LIMIT: u64 = 400;
        let world = World { topology, rule };
        let soup = soup_cells(topology.extent().size, 0.4, seed);
        let expected = first_repeat(soup.clone(), &world, 2 * LIMIT).filter(|(first, period)| *first.max(period) <= LIMIT);
        let mut rig = SettlingRig::new(&world, cpu());
        rig.paste(soup, 0, 0);
        prop_assert_eq!(rig.settle(LIMIT), expected);
    }
}

#[test]
fn long_periods_are_found_with_ships_flying_off() {
    let parts = [(PENTADECATHLON, 0, 0), (FIGURE_EIGHT, 0, 50), (GLIDER, 100, 100)];
    for backends in every_algorithm() {
        assert_eq!(SettlingRig::conway("", backends, &parts).settle(1 << 60), Some((0, 120)));
    }
    assert_eq!(
        SettlingRig::conway("T101,103", cpu(), &[(GLIDER, 0, 0)]).settle(1 << 60),
        Some((0, 4 * 101 * 103))
    );
}

#[test]
fn the_limit_is_exact() {
    for backends in every_algorithm() {
        let settle = |limit| SettlingRig::conway("", backends.clone(), &[(R_PENTOMINO, 0, 0)]).settle(limit);
        assert_eq!([settle(1102), settle(1103)], [None, Some((1103, 1))]);
    }
    let lap = |limit| SettlingRig::conway("T40,40", cpu(), &[(GLIDER, 0, 0)]).settle(limit);
    assert_eq!([lap(159), lap(160)], [None, Some((0, 160))]);
}

#[test]
fn a_large_soup_repeats_from_the_generation_found_and_not_from_the_one_before() {
    let size = Size { width: 700, height: 700 };
    let world = World { topology: Topology::torus(size), rule: Rule::CONWAY };
    let mut rig = SettlingRig::new(&world, cpu());
    let mut engine = cpu().engine(&world).unwrap();
    rig.paste(soup_cells(size, 0.4, 1), 0, 0);
    let (first, period) = rig.settle(1 << 60).unwrap();
    engine.paste(&soup_cells(size, 0.4, 1), 0, 0, PasteMode::Or).unwrap();
    let sums = [first - 1, 1, period - 1, 1].map(|generations| {
        engine.advance(generations).unwrap();
        engine.checksum().unwrap()
    });
    let [before_first, at_first, before_repeat, at_repeat] = sums;
    assert!(before_first != before_repeat && at_first == at_repeat);
}

#[test]
fn a_search_looks_back_as_far_as_the_last_edit() {
    let mut rig = SettlingRig::conway("", cpu(), &[(R_PENTOMINO, 0, 0)]);
    rig.document.run(Some(&5000.into()), Duration::MAX).unwrap();
    assert_eq!(rig.settle(1 << 60), Some((1103, 1)));
    rig.document.run(Some(&2000.into()), Duration::MAX).unwrap();
    rig.paste(drawn(BLOCK), 5000, 0);
    rig.document.run(Some(&3000.into()), Duration::MAX).unwrap();
    assert_eq!(rig.settle(1 << 60), Some((2000, 1)));
}

#[test]
fn a_search_and_its_populations_survive_a_lost_gpu() {
    let outcome = |backends, gpu: Option<&Gpu>| {
        let mut rig = SettlingRig::conway("T64,64", backends, &[(R_PENTOMINO, 30, 30)]);
        rig.document.count_every_generation();
        let mut search = rig.document.begin_search(100_000.into()).unwrap();
        while *rig.document.engine().generation() < 50 {
            assert!(rig.document.search_for(&mut search, Duration::MAX, &mut |_| Ok(())).is_ok());
        }
        if let Some(gpu) = gpu {
            gpu.device.destroy();
        }
        rig.finish(&mut search);
        let cycle = search.cycle().unwrap().clone();
        let mut populations = rig.document.take_populations();
        populations.truncate(cycle.first_generation.saturating_u64() as usize + 1);
        (cycle, populations, rig.document.faults.total)
    };
    let gpu = Gpu::private_for_tests(Default::default());
    let (cycle, populations, _) = outcome(cpu(), None);
    assert_eq!(outcome(on(&gpu, BackendChoice::Auto), Some(&gpu)), (cycle, populations, 1));
}
