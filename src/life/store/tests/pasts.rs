//! Tests of a snapshot's *past*, which is the starting pattern and the edits since.

use std::sync::Arc;

use super::snapshots::{chunk, decoded, encoded, gliders};
use super::*;
use crate::life::store::snapshot::past::{
    MAX_CELL_BYTES, PackedPast, Past, PastEdit, PastStart, StoredPasteMode, UnpackedPast,
};
use crate::life::world::reference::{rule, state_soup, topology};
use crate::life::world::tree::Tree;
use crate::life::world::{Block, BlockPos, Content, Density, Rect, Soup};

fn paste(cells: impl Into<Content>, col: i64, mode: StoredPasteMode) -> PastEdit {
    PastEdit::Paste { cells: Arc::new(cells.into()), col, row: -9, mode }
}

/// Returns a snapshot on the plane at generation 2^70, and a past that leads to it through every kind of
/// edit.
fn edited() -> (Header, Cells, UnpackedPast) {
    let (header, cells) = gliders("", "2^70", &[[-1, -9]]);
    let (_, first_cells) = gliders("K600*+1,70", "0", &[[590, 62]]);
    let world = World { topology: topology("K600*+1,70"), rule: rule("345/2/256") };
    let rect = Rect { col: -5, row: 3, size: Size { width: 70, height: 9 } };
    let tree =
        Content::of_tree(&Tree::of_cells(&cells).unwrap(), Topology::PLANE, cells.bounds().unwrap()).unwrap();
    let changes = [
        paste(state_soup(rect.size, 256, 1), 4, StoredPasteMode::Copy),
        paste(Cells::over(rect), 0, StoredPasteMode::Erase),
        PastEdit::Invert(rect),
        PastEdit::Soup(rect, Soup { density: Density::new(0.37), seed: u64::MAX }),
        PastEdit::Rule(Rule::CONWAY),
        PastEdit::Reshape(Topology::PLANE),
        PastEdit::Clear(Topology::PLANE.extent()),
        paste(tree, 1 << 60, StoredPasteMode::Xor),
    ];
    let edits = (3..).zip(changes).map(|(generation, change)| (u64::into(generation), change)).collect();
    let start = PastStart { world, generation: 3.into(), soup: None, anchor: Default::default() };
    (header, cells, UnpackedPast { start, cells: Some(first_cells.into()), edits })
}

fn unpacked(header: &Header) -> Result<UnpackedPast, Message> {
    let Past::Kept(packed) = &header.past else { panic!("no past is kept") };
    packed.unpack(&header.metadata.world, &header.metadata.generation)
}

#[test]
fn a_past_survives_saving_renaming_and_exporting_in_both_stores() {
    let (header, cells, past) = edited();
    for choice in BOTH {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(folder.path(), choice);
        let path = folder.path().join("out.lifefield");
        let header = Header { past: Past::Kept(past.pack().unwrap()), ..header.clone() };
        saves.save("first", &header, &mut cells.cell_source()).unwrap();
        saves.rename("first", "second").unwrap();
        saves.export("second", &path, &Default::default()).unwrap();
        let (exported, exported_cells) = decoded(&fs::read(path).unwrap()).unwrap();
        assert_eq!((unpacked(&exported), exported_cells), (Ok(past.clone()), cells.clone()));
    }
    let unrun = Header { past: Past::NotRun, ..header };
    assert_eq!(decoded(&encoded(&unrun, &cells)).unwrap().0, unrun);
}

#[test]
fn a_past_that_does_not_lead_to_its_snapshot_is_refused() {
    // In order: a start after the first edit, an edit after the snapshot, a missing change of rule, and a start
    // with both a soup and cells.
    let corruptions: [fn(&mut UnpackedPast); 4] = [
        |past| past.start.generation = 4.into(),
        |past| past.edits[7].0 = "2^71".parse().unwrap(),
        |past| drop(past.edits.remove(4)),
        |past| past.start.soup = Some((Soup { density: Density::HALF, seed: 1 }, Size::ONE_CELL)),
    ];
    for corrupt in corruptions {
        let (header, _, mut past) = edited();
        corrupt(&mut past);
        let header = Header { past: Past::Kept(past.pack().unwrap()), ..header };
        assert_eq!(unpacked(&header), Err(msg!("snapshot-damaged")));
    }
}

#[test]
fn an_edit_too_far_out_to_be_computed_with_is_refused() {
    let (header, cells) = gliders("", "9", &[[0, 0]]);
    let marked = encoded(&Header { past: Past::NotRun, ..header }, &cells);
    let marker = chunk(b'p', &[]);
    let at = marked.windows(marker.len()).position(|bytes| bytes == marker).unwrap();
    for (rect, is_valid) in [("0,0,5,5", true), ("9223372036854775807,0,5,5", false), ("0,0,-5,5", false)] {
        let start = r#"{"width":null,"height":null,"edges":"plane","rule":"B3/S23","generation":0}"#;
        let json = format!(
            r#"{{"start":{start},"edits":[{{"generation":0,"change":{{"invert":[{rect}]}}}}],"patterns":[]}}"#
        );
        let past = chunk(b'p', &chunk(b'H', &zstd::bulk::compress(json.as_bytes(), 1).unwrap()));
        let (header, _) = decoded(&[&marked[..at], &past, &marked[at + marker.len()..]].concat()).unwrap();
        assert_eq!(unpacked(&header).is_ok(), is_valid, "{rect}");
    }
}

#[test]
fn a_past_has_limits_and_stores_a_repeated_paste_once() {
    let world = World { topology: Topology::PLANE, rule: Rule::CONWAY };
    let start =
        PastStart { world: world.clone(), generation: 0.into(), soup: None, anchor: Default::default() };
    let noise = |side| soup_cells(Size::new(side, side).unwrap(), 0.5, 1);
    let repeated = vec![(0.into(), paste(noise(3000), 0, StoredPasteMode::Or)); 10];
    assert!(PackedPast::pack(&start, None, &repeated).is_some());
    assert_eq!(PackedPast::pack(&start, Some(&mut noise(6000).cell_source()), &[]), None);

    // These blocks compress to almost nothing, so only the limit on memory applies.
    let mut sparse = Cells::over(world.topology.extent());
    let max_blocks = MAX_CELL_BYTES as i64 / size_of::<Block>() as i64;
    (0..max_blocks).for_each(|col| sparse.add_block(BlockPos { row: 0, col }, &[1; 64]));
    let packed = PackedPast::pack(&start, Some(&mut sparse.cell_source()), &[]).unwrap();
    assert!(packed.unpack(&world, &0.into()).is_ok());
    sparse.add_block(BlockPos { row: 1, col: 0 }, &[1; 64]);
    assert_eq!(PackedPast::pack(&start, Some(&mut sparse.cell_source()), &[]), None);
}
