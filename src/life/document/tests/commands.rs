//! Tests of the commands that change cells, and of editing labels, in a document.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

use super::cpu;
use crate::life::document::reshape::reshaped;
use crate::life::document::{
    AboutEdit, Document, Edit, HistoryBudget, StartOptions, WorldOrigin, run_until_settled,
};
use crate::life::engine::{Algorithm, Engine, Fill};
use crate::life::pattern::rle_text;
use crate::life::pattern::viewer::{Annotation, Figure, QuotedText};
use crate::life::store::{self, Saves, StoreChoice};
use crate::life::world::{CellPos, Count, Size, Topology};

const GUN: &str = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

struct Fixture {
    document: Document,
    folder: tempfile::TempDir,
}

impl Fixture {
    fn new(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("first.rle"), text).unwrap();
        Self { document: open(&folder, "first.rle"), folder }
    }

    fn go_to(&mut self, generation: u64) -> &mut Self {
        self.document.seek(generation.into()).unwrap();
        self.document.timeline.continue_seek(Duration::MAX).unwrap();
        self
    }

    /// Writes the world to a file, and goes on with what is read from it.
    fn reopen_as(&mut self, name: &str) {
        let path = self.folder.path().join(name);
        self.document.write(&mut |_| Ok(()), |header, cells| store::export(&path, header, cells)).unwrap();
        let next = start(&self.folder, name).open(&cpu(), &self.document.saves, &mut |_| Ok(())).unwrap();
        self.document.replace(None, next, None, &mut |_| Ok(())).unwrap();
    }

    fn population(&mut self) -> u64 {
        self.document.engine().population().saturating_u64()
    }

    /// Returns the corner of the live cells and their RLE.
    fn cells(&mut self) -> String {
        cells_of(self.document.engine())
    }
}

fn cells_of(engine: &mut Engine) -> String {
    let Some(live) = engine.bounds().unwrap() else { return String::new() };
    let text = rle_text(&engine.read(live).unwrap(), &engine.world().rule);
    format!("{},{} {}", live.col, live.row, text.lines().skip(1).collect::<String>())
}

fn start(folder: &tempfile::TempDir, name: &str) -> StartOptions {
    StartOptions { origin: WorldOrigin::File(folder.path().join(name)), ..Default::default() }
}

fn open(folder: &tempfile::TempDir, name: &str) -> Document {
    let saves = Saves::new(folder.path(), StoreChoice::Files);
    let budget = HistoryBudget::for_timeline(folder.path());
    Document::open(&start(folder, name), cpu(), saves, budget, &mut |_| Ok(())).unwrap()
}

#[test]
fn pastes_have_lifeviewers_transforms_and_modes() {
    for (cells, commands, expected) in [
        ("b!", "PASTE 3o$o! 10 20", "10,20 3o$o!"),
        ("b!", "PASTE 3o$o! 10 20 RCW", "9,20 2o$bo$bo!"),
        ("b!", "PASTE 3o$o! 10 20 RCCW", "10,18 o$o$2o!"),
        ("b!", "PASTE 3o$o! 10 20 SWAPXYFLIP", "9,18 bo$bo$2o!"),
        ("b!", "RLE l 3o$o! 1 0 FLIPY PASTE l 10 20 FLIPX", "7,19 2bo$3o!"),
        ("b!", "RLE g bo$2bo$3o! PASTE g[8] 5 5", "7,7 bo$2bo$3o!"),
        ("obobo!", "PASTEMODE COPY PASTE 2o2b!", "0,0 2o2bo!"),
        ("obobo!", "PASTEMODE XOR PASTE 2o2b!", "1,0 2obo!"),
        ("obobo!", "PASTEMODE AND PASTE 2o2b!", "0,0 o3bo!"),
        ("obobo!", "PASTEMODE DIFF PASTE 2o2b!", "2,0 obo!"),
        ("obobo!", "PASTEMODE 1001 PASTE 2o2b!", "0,0 o2b2o!"),
        ("obobo!", "PASTEMODE 8 PASTE 2o2b!", "3,0 2o!"),
    ] {
        let mut fixture = Fixture::new(&format!("x = 5, y = 1, rule = B3/S23\n{cells}\n#C [[ {commands} ]]"));
        assert_eq!(fixture.cells(), expected, "{commands}");
    }
}

#[test]
fn no_paste_is_lost_or_repeated_by_going_back_or_by_writing_the_world() {
    let text = "x = 2, y = 2\n2o$2o!\n#C [[ PASTEMODE XOR PASTE 2o$2o! 0 9 PASTET EVERY 10 10 50 PASTEDELTA 5 0 PASTE 2o$2o! 5 0 ]]";
    let mut fixture = Fixture::new(text);
    let populations = [0, 9, 10, 25, 99, 19, 20, 0].map(|generation| fixture.go_to(generation).population());
    assert_eq!(populations, [8, 8, 12, 16, 28, 12, 16, 8]);
    let end = fixture.go_to(99).cells();
    for name in ["a.rle", "a.mc", "a.cells", "a.lifefield"] {
        let mut fixture = Fixture::new(text);
        for generation in [0, 10, 25] {
            fixture.go_to(generation).reopen_as(name);
        }
        assert_eq!(fixture.go_to(99).cells(), end, "{name}");
        if name == "a.lifefield" {
            assert_eq!(fixture.go_to(15).population(), 12);
        }
    }
}

#[test]
fn pastes_and_labels_move_with_the_cells_into_another_world() {
    let mut fixture = Fixture::new(
        "x = 2, y = 2\n2o$2o!\n#C [[ PASTET 3 10 PASTEMODE XOR PASTE 2o$2o! 5 0 PASTET 20 PASTE 2o$2o! 0 5 ]]",
    );
    let document = &mut fixture.go_to(8).document;
    let torus = Topology::torus(Size { width: 40, height: 40 });
    let moved = reshaped(document.engine(), torus, &cpu(), &mut |_| Ok(())).unwrap();
    document.reshape(1, moved, &mut |_| Ok(())).unwrap();
    fixture.reopen_as("a.lifefield");
    assert_eq!(fixture.document.engine().schedule().anchor.origin, CellPos { col: 17, row: 19 });
    assert_eq!(fixture.go_to(30).cells(), "17,19 2o$2o4$2o$2o!");
    assert_eq!(fixture.go_to(4).cells(), "0,0 2o3b2o$2o3b2o!");
    assert_eq!(fixture.go_to(30).cells(), "17,19 2o$2o4$2o$2o!");
}

#[test]
fn a_paste_keeps_its_turn_when_cells_are_advanced_or_generations_renumbered() {
    let mut fixture =
        Fixture::new("x = 2, y = 2\n2o$2o!\n#C [[ PASTEMODE XOR PASTET 3 4 PASTE 2o$2o! 5 0 ]]");
    let at_rest = true;
    fixture.go_to(2).document.edit(1, Edit::Advance, at_rest).unwrap();
    assert_eq!([fixture.population(), fixture.go_to(5).population()], [4, 8]);
    fixture.document.renumber(2, Count::ZERO, &mut |_| Ok(())).unwrap();
    fixture.reopen_as("a.lifefield");
    assert_eq!([1, 2, 9].map(|generation| fixture.go_to(generation).population()), [8, 4, 4]);
}

#[test]
fn a_world_that_awaits_a_paste_is_neither_dead_nor_periodic_nor_settled() {
    for cells in ["o!", "3o!"] {
        let mut fixture =
            Fixture::new(&format!("x = 3, y = 1\n{cells}\n#C [[ PASTET 5000 PASTE 2o$o! 9 9 ]]"));
        for generation in 1..60 {
            assert_eq!(fixture.go_to(generation).document.watch_for_period(), Ok(None));
            assert!(!fixture.document.engine().has_died_out());
        }
        let settle = |limit: u64| {
            run_until_settled(
                open(&fixture.folder, "first.rle").timeline.engine,
                cpu(),
                limit.into(),
                &|| Ok(()),
            )
        };
        let (engine, cycle) = settle(1 << 60).unwrap();
        assert_eq!((cycle.unwrap().first_generation, engine.population() >= 4), (5001.into(), true));
        let (engine, cycle) = settle(4000).unwrap();
        assert_eq!((engine.generation(), cycle), (&4000.into(), None));
    }
    let mut endless = Fixture::new("x = 1, y = 1\no!\n#C [[ PASTET EVERY 9 PASTE o! ]]");
    let refusal = endless.document.begin_search(Count::power_of_two(60)).err();
    assert_eq!(refusal.map(|message| message.key()), Some("commands-never-settle"));
}

#[test]
fn escaping_gliders_are_removed_but_not_those_that_will_meet() {
    for algorithm in [Algorithm::Tiles, Algorithm::HashLife] {
        let mut gun = Fixture::new(&format!("{GUN}\n#C [[ KILLGLIDERS ]]"));
        gun.document.timeline.pin_algorithm(Some(algorithm)).unwrap();
        assert_eq!(gun.go_to(90).cells(), gun.go_to(120).cells());
        assert!(gun.population() <= 41);
    }
    let pair = "x = 24, y = 3\nbo20bo$2bo18bo$3o18b3o!";
    let mut killing = Fixture::new(&format!("{pair}\n#C [[ KILLGLIDERS ]]"));
    assert_eq!(killing.go_to(36).cells(), Fixture::new(pair).go_to(36).cells());
    for glider in ["bo$2bo$3o!", "3o$o$bo!", "b2o$obo$2bo!", "o$obo$2o!"] {
        let mut lone = Fixture::new(&format!("x = 3, y = 3\n{glider}\n#C [[ KILLGLIDERS ]]"));
        assert_eq!([lone.population(), lone.go_to(1).population()], [5, 0], "{glider}");
    }
}

#[test]
fn a_paste_that_is_advanced_too_far_is_left_out_with_a_warning() {
    let mut fixture =
        Fixture::new("x = 1, y = 1, rule = B3/S23\no!\n#C [[ RLE a 2o$2o! PASTE a[4000000000] ]]");
    let warnings: Vec<_> = fixture.document.take_warnings().iter().map(|warning| warning.key()).collect();
    assert_eq!((warnings, fixture.population()), (vec!["commands-evolution-too-long"], 1));
    fixture.reopen_as("a.rle");
    let file = std::fs::read_to_string(fixture.folder.path().join("a.rle")).unwrap();
    assert!(file.contains("RLE part1 2o$2o!") && file.contains("PASTE part1[4000000000] 0 0"), "{file}");
}

#[test]
fn a_new_rule_converts_the_pastes_to_come_and_undo_restores_them() {
    for at_rest in [true, false] {
        let mut fixture =
            Fixture::new("x = 2, y = 2, rule = LifeHistory\n2A$2A!\n#C [[ PASTET 50 PASTE 3C! 9 9 ]]");
        let before = fixture.document.engine().schedule().clone();
        let to_life = Edit::Rule("B3/S23".parse().unwrap());
        fixture.document.edit(1, to_life.clone(), at_rest).unwrap();
        fixture.document.undo(&mut |_| Ok(())).unwrap();
        fixture.document.timeline.continue_seek(Duration::MAX).unwrap();
        assert_eq!(*fixture.document.engine().schedule(), before);
        fixture.document.edit(2, to_life, at_rest).unwrap();
        assert_eq!(fixture.go_to(50).population(), 7);
    }
}

#[test]
fn labels_stay_through_time_and_are_undone_in_turn_with_the_cells() {
    let mut fixture = Fixture::new("x = 3, y = 1\n3o!");
    let add = |text| {
        let label = Annotation::new(Figure::Label(QuotedText::new(text)), vec![DVec2::ZERO], 8.0, [0; 3]);
        AboutEdit::Annotation { index: usize::MAX, old: None, new: Some(Arc::new(label)) }
    };
    let at_rest = true;
    let document = &mut fixture.go_to(4).document;
    document.edit_about(1, add("one")).unwrap();
    document
        .edit(2, Edit::Fill { rect: CellPos { col: 9, row: 9 }.rect(), fill: Fill::Invert }, at_rest)
        .unwrap();
    document.edit_about(3, add("two")).unwrap();
    let state = |document: &mut Document| {
        (
            document.branch().about.current().script.annotations.len(),
            document.engine().population().saturating_u64(),
        )
    };
    for expected in [(1, 4), (1, 3), (0, 3)] {
        if document.undoes_about() {
            document.undo_about()
        } else {
            document.undo(&mut |_| Ok(())).unwrap()
        }
        assert_eq!(state(document), expected);
    }
    for expected in [(1, 3), (1, 4), (2, 4)] {
        if document.redoes_about() {
            document.redo_about()
        } else {
            document.redo(&mut |_| Ok(())).unwrap()
        }
        document.timeline.continue_seek(Duration::MAX).unwrap();
        assert_eq!(state(document), expected);
    }
    assert_eq!(state(&mut fixture.go_to(0).document), (2, 3));
    fixture.document.close(std::time::Instant::now()).unwrap();
    let saved = fixture.document.saves.load(store::AUTOSAVE).unwrap().header.metadata.about;
    assert_eq!(saved.script.annotations, fixture.document.branch().about.current().script.annotations);
}
