//! Snapshots of worlds with more than two states, as blocks and as trees.

use std::io::Cursor;
use std::sync::Arc;

use super::snapshots::{HEADER_AT, chunk, decoded, encoded, gliders, split_after_header};
use super::*;
use crate::life::pattern::rle_text;
use crate::life::store::snapshot::SnapshotPreview;
use crate::life::store::snapshot::past::{Past, PastEdit, PastStart, StoredPasteMode, UnpackedPast};
use crate::life::world::reference::{rule, state_soup};
use crate::life::world::tree::Tree;
use crate::life::world::{Content, Rect, StateMap};

const SOUP_SIZE: Size = Size { width: 70, height: 40 };

fn header_on_plane(rule_name: &str) -> Header {
    let (mut header, _) = gliders("", "7", &[[0, 0]]);
    header.metadata.world.rule = rule(rule_name);
    header
}

fn encoded_tree(header: &Header, tree: &Tree) -> Vec<u8> {
    let mut bytes = Vec::new();
    snapshot::write(header, &mut tree.cell_source(), &mut bytes).unwrap();
    bytes
}

fn decoded_tree(bytes: &[u8]) -> Result<Tree, Message> {
    Ok(Snapshot::new(Cursor::new(bytes.to_vec()), "test")?.take_tree()?.expect("a tree is stored"))
}

/// Returns the end of a snapshot: the summary chunk, and the four bytes of its length.
fn summary_of(bytes: &[u8]) -> &[u8] {
    let length = u32::from_le_bytes(*bytes.last_chunk().unwrap()) as usize;
    &bytes[bytes.len() - 4 - length..]
}

fn listed_population(bytes: &[u8]) -> u128 {
    SnapshotPreview::read(&mut Cursor::new(bytes)).unwrap().population.to_u128().unwrap()
}

#[test]
fn a_vast_tree_keeps_its_states_and_lists_its_live_cells() {
    let square = Rect { col: 99, row: -9, size: Size { width: 1 << 40, height: 1 << 40 } };
    for (name, state, is_alive) in [("LifeHistory", 2, false), ("LifeSuper", 25, true), ("/2/256", 254, true)]
    {
        let header = header_on_plane(name);
        let soup = state_soup(SOUP_SIZE, rule(name).states(), 1);
        let mut tree = Tree::of_cells(&soup).unwrap();
        tree.fill(square, state).unwrap();
        let bytes = encoded_tree(&header, &tree);
        let in_square = if is_alive { square.size.area() } else { 0 };
        assert_eq!(listed_population(&bytes), u128::from(soup.population_under(&rule(name))) + in_square);
        // A copy has its nodes in another order, and none that are no longer used.
        assert_eq!(encoded_tree(&header, &tree.copied().unwrap()), bytes);
        assert_eq!(decoded_tree(&bytes), Ok(tree));
    }
}

#[test]
fn a_tree_that_has_lost_its_higher_states_is_stored_like_one_that_never_had_any() {
    let header = header_on_plane("B3/S23");
    let soup = state_soup(SOUP_SIZE, 7, 1);
    let mut tree = Tree::of_cells(&soup).unwrap();
    tree.map_rect(soup.rect(), &StateMap::limiting_to(2)).unwrap();
    assert!(tree.nodes.has_stacks());
    assert_eq!(encoded_tree(&header, &tree), encoded_tree(&header, &tree.copied().unwrap()));
}

/// Returns a snapshot whose tree has one stack of `planes`. Leaf 1 has the cell at the top left, and leaf 2 the next.
fn with_one_stack(rule_name: &str, planes: [u32; 9]) -> Vec<u8> {
    let model = encoded_tree(&header_on_plane(rule_name), &Tree::of_cells(&drawn("O")).unwrap());
    let (json, _) = split_after_header(&model);
    let bytes_of = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let nodes = |words: &[u32]| chunk(b'N', &zstd::bulk::compress(&bytes_of(words), 1).unwrap());
    let mut leaves = [0; 64];
    leaves[0] = 0b01;
    leaves[32] = 0b10;
    [
        &model[..HEADER_AT],
        &chunk(b'H', json),
        // The first four words are the centre.
        &chunk(b'M', &bytes_of(&[0, 0, 0, 0, 2, 1, 1])),
        &nodes(&leaves),
        &nodes(&planes),
        &nodes(&[0, 0, 0, 1]),
        summary_of(&model),
    ]
    .concat()
}

#[test]
fn a_stack_must_describe_states_of_the_rule() {
    let state_6 = with_one_stack("LifeHistory", [1, 1, 0, 1, 0, 0, 0, 0, 0]);
    assert_eq!(decoded(&state_6).unwrap().1.state(CellPos::ORIGIN), 6);
    for (fault, name, planes) in [
        ("state 7", "LifeHistory", [1, 0, 1, 1, 0, 0, 0, 0, 0]),
        ("state 2", "B3/S23", [1, 1, 0, 0, 0, 0, 0, 0, 0]),
        ("state 256", "/2/256", [1; 9]),
        ("a digit of an empty cell", "LifeHistory", [1, 2, 0, 0, 0, 0, 0, 0, 0]),
        ("no first plane", "LifeHistory", [0, 1, 0, 0, 0, 0, 0, 0, 0]),
        ("a leaf that does not exist", "LifeHistory", [1, 3, 0, 0, 0, 0, 0, 0, 0]),
    ] {
        let error = decoded_tree(&with_one_stack(name, planes)).unwrap_err().to_string();
        assert!(error.contains("damaged"), "{fault}: {error}");
    }
}

#[test]
fn a_missing_chunk_is_noticed_even_if_it_has_no_live_cell() {
    let header = header_on_plane("LifeHistory");
    let bytes = encoded(&header, &drawn("OO").in_state(2));
    assert!(listed_population(&bytes) == 0 && decoded(&bytes).is_ok());
    let (json, _) = split_after_header(&bytes);
    assert!(decoded(&[&bytes[..HEADER_AT], &chunk(b'H', json), summary_of(&bytes)].concat()).is_err());
}

#[test]
fn a_past_keeps_trees_of_many_states_if_its_rule_has_them() {
    for (name, is_valid) in [("LifeSuper", true), ("LifeHistory", false)] {
        let WorldMetadata { world, generation, .. } = header_on_plane(name).metadata;
        let tree = Tree::of_cells(&state_soup(SOUP_SIZE, 26, 1)).unwrap();
        let cells = Content::Tree { tree: Arc::new(tree), area: world.topology.extent() };
        let pasted = Content::of_tree(
            &Tree::of_cells(&drawn("O").in_state(4)).unwrap(),
            world.topology,
            SOUP_SIZE.rect(),
        );
        let paste =
            PastEdit::Paste { cells: Arc::new(pasted.unwrap()), col: 5, row: 5, mode: StoredPasteMode::Or };
        let start =
            PastStart { world: world.clone(), generation: 0.into(), soup: None, anchor: Default::default() };
        let past = UnpackedPast { start, cells: Some(cells), edits: vec![(1.into(), paste)] };
        assert_eq!(past.pack().unwrap().unpack(&world, &generation).ok(), is_valid.then_some(past));
    }
}

/// Each fixture began with a cell in every state, and has run for one generation.
#[test]
fn the_fixtures_of_many_states_still_open() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/many-states");
    for (name, population, expected) in [
        ("history.lifefield", 3, "x = 6, y = 3, rule = LifeHistory\n2.A$2BC2DF$2.A!\n"),
        ("super-tree.lifefield", 16, "x = 12, y = 2, rule = LifeSuper\nBA2CDF.GIAKA$.OAQ3.UAWApA!\n"),
    ] {
        let bytes = fs::read(folder.join(name)).unwrap();
        let (Header { metadata, past, .. }, cells) = decoded(&bytes).unwrap();
        assert_eq!(rle_text(&cells.cropped(cells.bounds().unwrap()), &metadata.world.rule), expected);
        assert_eq!(listed_population(&bytes), population);
        let Past::Kept(packed) = past else { panic!("no past is kept") };
        let start = packed.unpack(&metadata.world, &metadata.generation).unwrap().cells.unwrap();
        assert_eq!(u16::from(start.highest_state()) + 1, metadata.world.rule.states());
    }
}
