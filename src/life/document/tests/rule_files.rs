//! Tests of documents under rule files. The sample rules all have one name, so a change from one to another is what
//! reloading an edited file does.

use super::*;
use crate::life::document::reshape::reshaped;
use crate::life::document::timeline::Occasion;
use crate::life::engine::Algorithm;
use crate::life::world::reference::{self, drawn};
use crate::life::world::sample_rules::{as_rule_file, couriers};
use crate::life::world::{CellPos, Cells, Rule, SoupSymmetry, Topology, World};

const SIDE: i64 = 32;
const SOUP: Soup = Soup { density: Density::HALF, seed: 5 };

/// Finishes any seek, and returns the world, the generation and the cells.
fn observe(document: &mut Document) -> (World, u64, Cells) {
    document.timeline.continue_seek(Duration::MAX).unwrap();
    let engine = document.engine();
    let world = engine.world().clone();
    let cells = engine.read(world.topology.extent()).unwrap();
    (world, engine.generation().saturating_u64(), cells)
}

fn reseed(document: &mut Document, step: u64, rule: &Rule, symmetry: Option<SoupSymmetry>) {
    let near = document.engine().world().topology.extent();
    let seeding = Reseeding { rule: rule.clone(), soup: SOUP, symmetry, near };
    document.reseed(step, &seeding, &mut |_| Ok(())).unwrap();
}

#[test]
fn every_change_of_rule_takes_effect_is_undone_and_is_passed_on_the_timeline() {
    let notations = ["Life", "LifeHistory", "345/2/4"].map(reference::rule);
    // The two with four states differ only in their text, and the last one fills empty space.
    let files = ["B36/S23", "23/3/4", "34/34/4", "23/03/3"].map(as_rule_file);
    let rules = [&notations[..], &files].concat();
    let pairs = rules.iter().flat_map(|from| rules.iter().map(move |to| (from, to)));
    for (index, (from, to)) in pairs.filter(|(from, to)| from.file().or(to.file()).is_some()).enumerate() {
        let folder = DataDir::new();
        let can_leap = !from.fills_empty_space() && !to.fills_empty_space();
        let algorithm = if can_leap && index % 2 == 0 { Algorithm::HashLife } else { Algorithm::Tiles };
        let mut document = folder.open_with_timeline(&soup(SIDE), cpu().with_algorithm(Some(algorithm)));
        reseed(&mut document, 0, from, None);
        let start = observe(&mut document);
        run(&mut document, 2);
        let before = observe(&mut document);
        document.edit(1, Edit::Rule(to.clone()), true).unwrap();
        let changed = observe(&mut document);
        assert_eq!(changed.2, before.2.mapped(&to.conversion_from(from)), "pair {index}");
        document.undo(&mut |_| Ok(())).unwrap();
        assert_eq!(observe(&mut document), before, "pair {index}");
        document.redo(&mut |_| Ok(())).unwrap();
        assert_eq!(observe(&mut document), changed, "pair {index}");
        run(&mut document, 2);
        let end = observe(&mut document);
        assert_eq!(end.2, reference::advance(&changed.2, &changed.0, 2).0, "pair {index}");
        for expected in [start, end, changed] {
            document.seek(expected.1.into()).unwrap();
            assert_eq!(observe(&mut document), expected, "pair {index}");
        }
    }
}

#[test]
fn a_soup_has_the_same_states_on_every_back_end_and_comes_back_with_them() {
    let gpu = Gpu::private_for_tests(Default::default());
    let algorithms = Algorithm::ALL.map(|algorithm| cpu().with_algorithm(Some(algorithm)));
    for backends in algorithms.into_iter().chain([on(&gpu, BackendChoice::Gpu)]) {
        let folder = DataDir::new();
        let mut document = folder.open_with_timeline(&soup(300), backends);
        let size = Size { width: 300, height: 300 };
        reseed(&mut document, 0, &reference::rule("WireWorld"), None);
        assert_eq!(observe(&mut document).2, SOUP.cells_with_states(size, 4));
        // A restart is remembered by its seed alone.
        document.restart(1, Some(SOUP), &mut |_| Ok(())).unwrap();
        let restarted = observe(&mut document);
        assert_eq!(restarted.2, SOUP.cells_with_states(size, 4));
        reseed(&mut document, 2, &couriers(), Some(SoupSymmetry::Turns));
        assert_eq!(observe(&mut document).2.highest_state(), 4);
        // The soups of Generations have only live cells, as in every release.
        reseed(&mut document, 2, &reference::rule("345/2/4"), None);
        assert_eq!(observe(&mut document).2, SOUP.cells(size));
        document.undo(&mut |_| Ok(())).unwrap();
        assert_eq!(observe(&mut document), restarted);
    }
}

#[test]
fn a_checkpoint_on_disk_needs_no_rule_file() {
    let folder = DataDir::new();
    let budget = HistoryBudget { memory_bytes: 20_000, ..HistoryBudget::for_timeline(folder.0.path()) };
    let mut document = folder.open(&soup(256), cpu(), budget);
    reseed(&mut document, 0, &couriers(), None);
    run(&mut document, 2);
    document.timeline.checkpoint_if_due(Occasion::BranchOpens, &mut |_| Ok(())).unwrap();
    assert!(document.timeline.history.disk_bytes() > 0);
    let kept = observe(&mut document);
    run(&mut document, 2);
    document.seek(2.into()).unwrap();
    assert_eq!(observe(&mut document), kept);
}

#[test]
fn a_lost_device_is_recovered_from_across_a_reload() {
    let folder = DataDir::new();
    let gpu = Gpu::private_for_tests(Default::default());
    let mut document = folder.open_with_timeline(&soup(SIDE), on(&gpu, BackendChoice::Gpu));
    reseed(&mut document, 0, &couriers(), None);
    run(&mut document, 2);
    document.edit(1, Edit::Rule(as_rule_file("23/3/5")), true).unwrap();
    let expected = observe(&mut document);
    destroy_device(&gpu);
    let deadline = Instant::now() + Duration::from_secs(600);
    assert_eq!(document.with_intact_world(deadline, |document| Ok(observe(document))), Ok(expected));
}

#[test]
fn the_history_counts_each_rule_file_once_and_forgets_old_ones() {
    let folder = DataDir::new();
    let version = |number: u64| {
        let text = format!("{}\n# {number}{}", couriers().file().unwrap().text(), " ".repeat(100_000));
        Rule::from(crate::life::world::RuleFile::parse(&text).unwrap())
    };
    let budget = HistoryBudget { memory_bytes: 500_000, ..HistoryBudget::for_timeline(folder.0.path()) };
    let mut document = folder.open(&soup(SIDE), cpu(), budget);
    let two = [version(0), version(1)];
    for step in 0..20 {
        document.edit(step, Edit::Rule(two[step as usize % 2].clone()), true).unwrap();
    }
    let history = &document.timeline.history;
    assert!(history.entries.len() == 20 && (100_000..150_000).contains(&history.memory()));
    for step in 20..40 {
        document.edit(step, Edit::Rule(version(step)), true).unwrap();
        assert!(document.timeline.history.memory() <= 500_000);
    }
    assert!(document.timeline.history.entries.len() <= 5);
    document.undo(&mut |_| Ok(())).unwrap();
    assert_eq!(observe(&mut document).0.rule, version(38));
}

#[test]
fn a_pattern_keeps_its_states_in_another_world_and_a_selection_advances_by_its_rule() {
    let folder = DataDir::new();
    let mut document = folder.open_with_timeline(&soup(SIDE), cpu());
    reseed(&mut document, 0, &couriers(), None);
    let (_, _, cells) = observe(&mut document);
    let mut plane = reshaped(document.engine(), Topology::PLANE, &cpu(), &mut |_| Ok(())).unwrap();
    let bounds = plane.bounds().unwrap().unwrap();
    assert_eq!(plane.read(bounds).unwrap(), cells);

    document.edit(1, Edit::Rule(as_rule_file("23/03/3")), true).unwrap();
    let refusal = reshaped(document.engine(), Topology::PLANE, &cpu(), &mut |_| Ok(())).err();
    assert_eq!(refusal.map(|cause| cause.key()), Some("world-b0-endless"));

    let (next, rect) = advanced(&drawn("O3 2.").into(), CellPos::ORIGIN, &couriers()).unwrap();
    assert_eq!((next, rect.size), (drawn(".4 .. 2.").into(), Size { width: 2, height: 3 }));
}
