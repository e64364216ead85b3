//! The preview of a pattern file or a snapshot, which is quick to make however large the file is.

use std::fs::File;
use std::path::Path;

use super::snapshot::{self, SnapshotPreview, Thumbnail};
use crate::life::pattern::{self, About, DensityMap, Pattern, ReadOptions, ScriptLanguage};
use crate::life::world::{Rule, Size};
use crate::shared::text::Message;

/// The longest side of a pattern's thumbnail, in pixels.
const THUMBNAIL_SIDE: u32 = 64;

pub struct FilePreview {
    pub thumbnail: Thumbnail,
    /// The size of a pattern's bounding box, or of a snapshot's world. It is `None` if that world has an endless side.
    pub size: Option<Size>,
    pub rule: Rule,
    pub about: About,
}

impl FilePreview {
    /// A file that is too large for a preview fails here, but may still open. Errors do not name the file.
    pub fn read(path: &Path) -> Result<Self, Message> {
        if let Some(script) = ScriptLanguage::of_path(path) {
            return Err(script.refusal());
        }
        let (options, path) = ReadOptions::of_program(None).for_path(path);
        let mut file = File::open(path)?;
        let (start, stream) = pattern::peek(&mut file)?;
        if start != snapshot::SIGNATURE {
            let Pattern { cells, rule, about, .. } = Pattern::read_for_preview(stream, options)?;
            let rule = rule.unwrap_or_default();
            let map = DensityMap::of_content(&cells, &rule, cells.rect(), THUMBNAIL_SIDE);
            let thumbnail = Thumbnail::from(&map);
            return Ok(Self { thumbnail, size: Some(cells.size()), rule, about });
        }
        drop(stream);
        let SnapshotPreview { header, thumbnail, .. } = SnapshotPreview::read(&mut file)?;
        let world = header.metadata.world;
        let about = header.metadata.about;
        Ok(Self { thumbnail, size: world.topology.size(), rule: world.rule, about })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn preview(content: &[u8]) -> Result<FilePreview, Message> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(content).unwrap();
        FilePreview::read(file.path())
    }

    fn gzipped(content: &[u8]) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(content).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn every_kind_of_file_has_a_picture() {
        let glider = b"#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";
        let FilePreview { thumbnail, size, rule, about, .. } = preview(&gzipped(glider)).unwrap();
        assert_eq!(thumbnail.levels, [0, 255, 0, 0, 0, 255, 255, 255, 255]);
        assert_eq!(
            (size.unwrap().width, rule.to_string(), about.name.unwrap()),
            (3, "B36/S23".into(), "Glider".into())
        );
        let tree = preview(include_bytes!("../../../fuzz/seeds/pattern/vast.mc")).unwrap();
        assert!(tree.size.unwrap().width > 1 << 30 && tree.thumbnail.size.width <= THUMBNAIL_SIDE.into());
        let snapshot =
            preview(include_bytes!("../../../tests/fixtures/release-0.1/seams.lifefield")).unwrap();
        assert!(snapshot.thumbnail.levels.iter().any(|level| *level > 0));
    }

    #[test]
    fn the_thumbnail_of_a_snapshot_has_the_marks_of_history_and_the_states_of_a_rule_file() {
        use crate::life::pattern::WorldMetadata;
        use crate::life::world::reference::{cells_with_states, rule, topology};
        use crate::life::world::{CellSource, Count, World};

        // In the larger world a pixel has two columns of cells.
        for (rule, states, side) in [(rule("LifeHistory"), 7, 14), (rule("WireWorld"), 4, 320)] {
            let world = World { topology: topology(&format!("T{side}")), rule };
            let cells =
                cells_with_states(world.topology.extent().size, |cell| (cell.col * states / side) as u8);
            let metadata = WorldMetadata { world, generation: Count::ZERO, about: About::default() };
            let mut file = Vec::new();
            snapshot::write(&metadata.into(), &mut CellSource::new(cells.source()), &mut file).unwrap();
            let Thumbnail { size, states: found, .. } = preview(&file).unwrap().thumbnail;
            let expected: Vec<_> = (0..size.width).map(|col| (col * states / size.width) as u8).collect();
            assert_eq!(found[..expected.len()], expected);
        }
    }

    #[test]
    fn a_file_without_a_picture_says_why() {
        let cause = |content: &[u8]| preview(content).err().unwrap().key();
        assert_eq!(cause(b"x = 1, y = 1, rule = B456/S34L\nA!"), "rule-family");
        assert_eq!(cause(b"PK\x03\x04 and so on"), "pattern-zip-damaged");
        assert_eq!(cause(&gzipped(b"x = 3, y = 3\nbo$2bo$3o!")[..20]), "io-cut-short");
        // These two files would open, but are past the limits for a preview.
        assert_eq!(cause(b"x = 0, y = 0\n100000000o!"), "pattern-no-preview");
        assert_eq!(cause(&gzipped(&[&b"\n".repeat(9 << 20)[..], b"3o!"].concat())), "pattern-no-preview");
    }
}
