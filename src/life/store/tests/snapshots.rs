//! The snapshot encoding, in each of its versions.

use std::io::Cursor;
use std::path::PathBuf;

use proptest::prelude::*;

use super::*;
use crate::life::store::snapshot::{SaveLabel, SnapshotPreview};
use crate::life::world::reference::{
    any_cells_in_a_world, any_rule, any_rule_of_any_family, cells_with_states, rule, seeded, state_soup,
    topology,
};
use crate::life::world::{BlockPos, Size};

pub fn encoded(header: &Header, cells: &Cells) -> Vec<u8> {
    let mut bytes = Vec::new();
    snapshot::write(header, &mut CellSource::new(in_strips(cells)), &mut bytes).unwrap();
    bytes
}

pub fn decoded(bytes: &[u8]) -> Result<(Header, Cells), Message> {
    read_all(Snapshot::new(Cursor::new(bytes.to_vec()), "test")?)
}

/// Returns a world with a glider at each of `corners`, and the view on the first. `suffix` names the
/// world as Golly does, such as `T9,9` for a torus, and is empty for the plane.
pub fn gliders(suffix: &str, generation: &str, corners: &[[i64; 2]]) -> (Header, Cells) {
    let mut cells = Cells::over(topology(suffix).extent());
    corners.iter().for_each(|[col, row]| cells.overlay(&drawn(".O. ..O OOO"), *col, *row));
    let mut header = header(&glider_in(40), 0);
    header.metadata.world.topology = topology(suffix);
    header.metadata.generation = generation.parse().unwrap();
    let centre = CellPos { col: corners[0][0], row: corners[0][1] };
    header.view = header.view.map(|view| SavedView { centre, ..view });
    (header, cells)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_snapshot_gives_back_the_world(
        (topology, cells) in any_cells_in_a_world(1200), rule in any_rule(), generation in "[0-9]{1,24}",
    ) {
        let mut header = header(&glider_in(40), 0);
        header.metadata.world = World { topology, rule };
        header.metadata.generation = generation.parse().unwrap();
        prop_assert_eq!(decoded(&encoded(&header, &cells)), Ok((header, cells)));
    }

    #[test]
    fn a_snapshot_keeps_every_rule_and_state(rule in any_rule_of_any_family(), seed: u64) {
        let (mut header, _) = gliders("T130,70", "3", &[[0, 0]]);
        header.metadata.world.rule = rule.clone();
        let cells = state_soup(Size { width: 130, height: 70 }, rule.states(), seed);
        prop_assert_eq!(decoded(&encoded(&header, &cells)), Ok((header, cells)));
    }
}

/// The offset of the header chunk, after the signature and the version.
pub const HEADER_AT: usize = 12;

/// Encodes a chunk: a kind byte, a 4-byte length, the payload and a 4-byte checksum.
pub fn chunk(kind: u8, payload: &[u8]) -> Vec<u8> {
    let start = [&[kind], &(payload.len() as u32).to_le_bytes()[..], payload].concat();
    [&start[..], &crc32fast::hash(&start).to_le_bytes()].concat()
}

/// Returns the JSON of a snapshot's header, and the bytes after the header chunk.
pub fn split_after_header(bytes: &[u8]) -> (&[u8], &[u8]) {
    let length = u32::from_le_bytes(bytes[HEADER_AT + 1..][..4].try_into().unwrap()) as usize;
    let (json, rest) = bytes[HEADER_AT + 5..].split_at(length);
    (json, &rest[4..])
}

/// Adds an unknown header field and an unknown chunk of `kind` to a snapshot, as a newer program might.
fn with_additions(bytes: &[u8], kind: u8) -> Vec<u8> {
    let (json, rest) = split_after_header(bytes);
    let json = [br#"{"later":[1,2],"#, &json[1..]].concat();
    [&bytes[..HEADER_AT], &chunk(b'H', &json), &chunk(kind, b"later"), rest].concat()
}

#[test]
fn unknown_fields_and_optional_chunks_are_skipped_and_other_unknown_chunks_are_refused() {
    let world = gliders("T9,9", "0", &[[1, 1]]);
    let bytes = encoded(&world.0, &world.1);
    assert_eq!(bytes[8..HEADER_AT], [4, 0, 0, 0]);
    assert_eq!(decoded(&with_additions(&bytes, b'z')), Ok(world));
    assert!(decoded(&with_additions(&bytes, b'Z')).unwrap_err().to_string().contains("newer release"));
}

#[test]
fn a_new_label_changes_nothing_else_in_any_version() {
    let (header, cells) = gliders("", "2^100", &[[1, 1]]);
    let later = with_additions(&encoded(&header, &cells), b'z');
    let first = include_bytes!("../../../../tests/fixtures/bookmarks/version-1.lifefield");
    let second = include_bytes!("../../../../tests/fixtures/bookmarks/version-2.lifefield");
    let mentions = |bytes: &[u8]| bytes.windows(5).filter(|word| word == b"later").count();
    for bytes in [&later[..], first, second] {
        let label = SaveLabel { name: "new".into(), ..SaveLabel::default() };
        let mut copy = Vec::new();
        snapshot::relabel(&mut Cursor::new(bytes), &label, &mut copy).unwrap();
        assert_eq!(snapshot::read_start(&mut &copy[..]).unwrap().label, Some(label));
        assert_eq!((copy[8], mentions(&copy)), (bytes[8], mentions(bytes)));
        assert_eq!(decoded(&copy).unwrap(), decoded(bytes).unwrap());
    }
}

#[test]
fn a_row_of_blocks_may_be_longer_than_a_chunk() {
    let (header, mut cells) = gliders("", "0", &[[0, -100], [0, 100]]);
    (-5000..5000).for_each(|col| cells.add_block(BlockPos { row: 0, col: col << 30 }, &[col as u64; 64]));
    assert_eq!(decoded(&encoded(&header, &cells)), Ok((header, cells)));
}

#[test]
fn every_truncation_and_every_changed_byte_is_detected() {
    for suffix in ["P600", ""] {
        let (header, cells) = gliders(suffix, "1", &[[30, 591]]);
        let bytes = encoded(&header, &cells);
        for index in 0..bytes.len() {
            assert!(decoded(&bytes[..index]).is_err(), "cut at {index}");
            let mut changed = bytes.clone();
            changed[index] ^= 0x10;
            assert!(decoded(&changed).is_err(), "changed at {index}");
        }
        let as_version =
            |version| decoded(&[&bytes[..8], &[version], &bytes[9..]].concat()).unwrap_err().to_string();
        assert!(as_version(5).contains("newer"));
        assert!((0..4).all(|version| as_version(version).contains("damaged")));
    }
}

#[test]
fn a_huge_sparse_world_takes_a_few_hundred_bytes_and_shows_its_pattern() {
    for (suffix, corner) in [("P65536", 65_000), ("T2000000000", 1_999_999_000), ("", -1 << 60)] {
        let (header, cells) = gliders(suffix, "1", &[[corner, corner]]);
        let bytes = encoded(&header, &cells);
        assert!(bytes.len() < 500, "{}", bytes.len());
        let preview = SnapshotPreview::read(&mut Cursor::new(bytes)).unwrap();
        assert_eq!((preview.header, preview.population), (header, 5.into()));
        assert_eq!(preview.thumbnail.levels, [0, 255, 0, 0, 0, 255, 255, 255, 255]);
    }
}

/// Returns the name, store and world of each save in tests/fixtures/store-v2.
fn worlds_of_version_2() -> [(&'static str, StoreChoice, (Header, Cells)); 5] {
    let far = 10i64.pow(15);
    [
        ("plane", StoreChoice::Files, gliders("", "2^100", &[[far, -far], [-1, -1]])),
        ("bottle", StoreChoice::Files, gliders("K600*+1,70", "7", &[[590, 62]])),
        ("shifted", StoreChoice::Sqlite, gliders("T40,30-3", "7", &[[1, 2]])),
        ("tube", StoreChoice::Sqlite, gliders("T0,7", "7", &[[-far, 2]])),
        ("vast", StoreChoice::Sqlite, gliders("T2000000000", "7", &[[0, 0], [1_999_999_997, 1_999_999_997]])),
    ]
}

#[test]
fn endless_twisted_and_huge_worlds_are_saved_renamed_and_exported_in_both_stores() {
    let folder = tempfile::tempdir().unwrap();
    for (name, choice, (header, cells)) in worlds_of_version_2() {
        let saves = Saves::new(folder.path(), choice);
        let path = folder.path().join("out.rle");
        saves.save("new", &header, &mut cells.cell_source()).unwrap();
        saves.rename("new", name).unwrap();
        saves.export(name, &path, &Default::default()).unwrap();
        let exported =
            crate::life::pattern::Pattern::read(fs::File::open(path).unwrap(), name, None).unwrap();
        let pattern = saves.load(name).unwrap().into_pattern().unwrap();
        assert_eq!((&exported.cells, exported.position), (&pattern.cells, pattern.position));
        let mut snapshot = saves.load(name).unwrap();
        while snapshot.next_strip().unwrap().is_some() {}
        assert_eq!(snapshot.fraction_read(), 1.0);
        assert_eq!(saves.load(name).and_then(read_all), Ok((header, cells)));
    }
}

pub fn fixture(name: &str) -> Saves {
    Saves::new(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name), StoreChoice::Auto)
}

#[test]
fn version_1_still_opens_in_both_stores() {
    let saves = fixture("store-v1");
    let cells = glider_in(600);
    assert_eq!(names(&saves), ["in a file", "in the database"]);
    for listed in saves.list().saves {
        assert_eq!(listed.preview.unwrap().population, 5);
        assert_eq!(saves.load(&listed.name).and_then(read_all), Ok((header(&cells, 7), cells.clone())));
    }
}

#[test]
fn version_2_still_opens_in_both_stores() {
    let saves = fixture("store-v2");
    let listed = saves.list().saves;
    for (name, _, (header, cells)) in worlds_of_version_2() {
        let preview = listed.iter().find(|save| save.name == name).unwrap().preview.clone().unwrap();
        assert_eq!((&preview.header, preview.population), (&header, cells.population().into()));
        assert_eq!(saves.load(name).and_then(read_all), Ok((header, cells)));
    }
}

#[test]
fn version_3_still_opens_in_both_stores() {
    let saves = fixture("store-v3");
    assert_eq!(names(&saves), ["in the database", "in a file"]);
    for name in names(&saves) {
        let (header, cells) = saves.load(&name).and_then(read_all).unwrap();
        let states =
            cells_with_states(Size { width: 4, height: 1 }, |spot| [1, 2, 24, 255][spot.col as usize]);
        assert_eq!(header.metadata.world, World { topology: topology("T70,9"), rule: rule("345/2/256") });
        assert_eq!(cells.cropped(cells.bounds().unwrap()), states);
    }
}

#[test]
fn the_labels_of_both_earlier_releases_are_read_whole() {
    let label = |json: &str| serde_json::from_str::<SaveLabel>(json).unwrap();
    let first = label(r#"{"name":"oak","saved_at":7}"#);
    assert_eq!((first.name.as_str(), first.saved_at, first.overrides_database), ("oak", 7, false));

    let renamed_autosave = label(
        r#"{"name":"kept","saved_at":9,"overrides_database":true,"former":
            {"name":"autosave","saved_at":8,"overrides_database":false,"autosave":{"number":3,"requested":true}}}"#,
    );
    assert!(renamed_autosave.overrides_database && renamed_autosave.autosave.is_none());
    let mark = renamed_autosave.former.unwrap().autosave.unwrap();
    assert_eq!((mark.number, mark.requested, mark.from_run), (3, true, false));
}
