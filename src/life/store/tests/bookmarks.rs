//! Bookmarks in snapshots.

use proptest::prelude::*;

use super::snapshots::{HEADER_AT, chunk, decoded, encoded, gliders, split_after_header};
use super::*;
use crate::life::world::reference::seeded;

/// Returns the world in the file of tests/fixtures/bookmarks that has this snapshot version.
fn bookmarked(version: u8) -> (Header, Cells) {
    let (suffix, col) = if version == 1 { ("T600,400", 590) } else { ("", (1 << 60) + 1) };
    let (mut header, cells) = gliders(suffix, "7", &[[col, 20]]);
    let view = SavedView { centre: CellPos { col, row: 21 }, fraction: [0.5, 0.25], points_per_cell: 14.0 };
    let from_afar = SavedView { points_per_cell: 0.125, ..view };
    header.bookmarks = vec![Bookmark::new("滑翔机 \"1\"", view), Bookmark::new("From afar", from_afar)];
    (header, cells)
}

#[test]
fn bookmarks_of_every_version_open() {
    for version in [1, 2] {
        let world = bookmarked(version);
        let bytes = encoded(&world.0, &world.1);
        let path =
            format!("{}/tests/fixtures/bookmarks/version-{version}.lifefield", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(decoded(&bytes), Ok(world.clone()));
        assert_eq!(decoded(&fs::read(path).unwrap()), Ok(world));
    }
}

#[test]
fn bookmarks_survive_renaming_and_exporting_in_both_stores() {
    for choice in BOTH {
        let folder = tempfile::tempdir().unwrap();
        let (header, cells) = bookmarked(1);
        let saves = Saves::new(folder.path(), choice);
        let path = folder.path().join("out.lifefield");
        saves.save("first", &header, &mut cells.cell_source()).unwrap();
        saves.rename("first", "second").unwrap();
        saves.export("second", &path, &Default::default()).unwrap();
        assert_eq!(decoded(&fs::read(path).unwrap()), Ok((header, cells)));
    }
}

#[test]
fn invalid_bookmarks_are_trimmed_or_dropped_without_failing_the_save() {
    let (mut header, cells) = bookmarked(1);
    let view = header.bookmarks[0].view;
    header.bookmarks = vec![Bookmark { name: format!("\u{1b}{}", "x".repeat(5000)), view }; 300];
    header.bookmarks.insert(0, Bookmark::new("lost", SavedView { points_per_cell: f64::NAN, ..view }));
    let read = decoded(&encoded(&header, &cells)).unwrap().0.bookmarks;
    assert_eq!(
        read,
        vec![Bookmark { name: format!("\\u{{1b}}{}", "x".repeat(94)), view }; Bookmark::MAX_PER_WORLD]
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn whatever_bookmarks_are_read_can_be_written_again(
        version in 1..=2u8, offset: prop::sample::Index, text in r#"[-0-9e.]{1,22}|[\[\]{}",:a-z\\]{1,4}"#,
    ) {
        let (header, cells) = bookmarked(version);
        let bytes = encoded(&header, &cells);
        let (json, rest) = split_after_header(&bytes);
        // Insert `text` somewhere after the start of the bookmarks.
        let start = json.windows(9).position(|word| word == b"bookmarks").unwrap();
        let (before, after) = json.split_at(start + offset.index(json.len() - start));
        let json = [before, text.as_bytes(), after].concat();
        let changed = [&bytes[..HEADER_AT], &chunk(b'H', &json), rest].concat();
        if let Ok((header, cells)) = decoded(&changed) {
            let again = decoded(&encoded(&header, &cells)).unwrap().0;
            prop_assert!(again.bookmarks.iter().map(|mark| &mark.name).eq(header.bookmarks.iter().map(|mark| &mark.name)));
        }
    }
}
