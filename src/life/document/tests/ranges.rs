//! Tests of edits under Larger than Life.

use super::*;
use crate::life::document::reshape::reshaped;
use crate::life::engine::{Engine, PasteMode};
use crate::life::world::reference::{drawn, rule, topology};
use crate::life::world::sample_rules::{BOSCO, TRIANGLE_DRIFT};
use crate::life::world::{CellPos, Topology, World};

#[test]
fn triangles_stay_upright_in_another_world() {
    for (suffix, col) in
        ["T40,40", "T42,40", "P41,43"].into_iter().flat_map(|suffix| [(suffix, 0), (suffix, 1)])
    {
        let mut plane =
            Engine::scratch(&World { topology: Topology::PLANE, rule: rule(TRIANGLE_DRIFT) }).unwrap();
        plane.paste(&drawn("OO"), col, 0, PasteMode::Or).unwrap();
        let finite = reshaped(&mut plane, topology(suffix), &cpu(), &mut |_| Ok(())).unwrap();
        let [expected, found] = [plane, finite].map(|mut engine| {
            engine.advance(2).unwrap();
            let bounds = engine.bounds().unwrap().unwrap();
            engine.read(bounds).unwrap()
        });
        assert_eq!(found, expected, "{suffix}");
    }
}

#[test]
fn a_selection_of_triangles_advances_as_it_would_in_its_place() {
    let next = |col| advanced(&drawn("O").into(), CellPos { col, row: -4 }, &rule(TRIANGLE_DRIFT)).unwrap();
    let square = Size { width: 2, height: 2 }.rect();
    assert_eq!(next(6), (drawn(".. .O").into(), square));
    assert_eq!(next(7), (drawn(".O ..").into(), square.moved(0, -1)));
}

#[test]
fn a_klein_bottle_is_refused_either_way_round_and_nothing_is_lost() {
    for [allowed, refused] in [[0, 1], [1, 0]] {
        let edits = [Edit::Rule(rule(BOSCO)), Edit::Reshape(topology("K40*,40"))];
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(folder.path(), StoreChoice::Files);
        let budget = HistoryBudget::for_timeline(folder.path());
        let mut document = Document::open(&soup(40), cpu(), saves, budget, &mut |_| Ok(())).unwrap();
        let state = |document: &mut Document| {
            (document.engine().world().clone(), document.engine().checksum().unwrap())
        };
        let at_first = state(&mut document);
        document.edit(1, edits[allowed].clone(), true).unwrap();
        let before = state(&mut document);
        assert_eq!(document.edit(2, edits[refused].clone(), true).unwrap_err().key(), "range-rule-edges");
        assert_eq!(state(&mut document), before);
        document.timeline.undo().unwrap();
        document.timeline.continue_seek(std::time::Duration::MAX).unwrap();
        assert_eq!(state(&mut document), at_first);
    }
}
