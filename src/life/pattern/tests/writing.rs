//! Round trips through the writers, and what they refuse.

use std::io;

use proptest::prelude::*;

use super::{HEADER, ITEMS, flat, read, sample};
use crate::life::pattern::*;
use crate::life::world::reference::{
    any_cells_in_a_world, any_two_state_rule, cells_from, drawn, in_strips, seeded, topology,
};
use crate::life::world::{
    Block, BlockPos, CellPos, CellSource, Cells, Count, Rect, Rule, Size, StripProducer, Topology, World,
};
use crate::shared::text::Message;

pub fn written(format: Format, metadata: &WorldMetadata, cells: &Cells) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(format, metadata, &mut CellSource::new(in_strips(cells)), &mut bytes).unwrap();
    bytes
}

fn sample_metadata(about: About) -> WorldMetadata {
    WorldMetadata {
        world: World { topology: Topology::with_dead_edges(sample().size()), rule: Rule::CONWAY },
        generation: 77.into(),
        about,
    }
}

#[test]
fn comments_that_look_like_fields_stay_comments() {
    let comments = [
        "Rule: B2/S",
        "Rule : no/rule",
        "Name: other",
        "Author: nobody",
        "Comment: Rule: B2/S",
        "Comment: plain",
        "Position: 5,5",
        "Position: anywhere",
        "rule = B2/S",
        "Rule B2/S",
        "Rules: none",
        "B2/S",
        "generation: 9",
        "XRLE Pos=5,5 Gen=9",
        "#r B2/S",
        "x = 3, y = 3, rule = B2/S",
    ];
    let metadata = sample_metadata(About { comments: comments.map(String::from).into(), ..About::default() });
    for format in [Format::Rle, Format::GzippedRle, Format::Macrocell, Format::Plaintext] {
        let pattern = read(written(format, &metadata, &sample())).unwrap();
        assert_eq!((pattern.rule.unwrap_or_default(), &pattern.about), (Rule::CONWAY, &metadata.about));
        assert_eq!((&pattern.generation, pattern.notices), (&metadata.generation, vec![]));
    }
}

#[test]
fn a_damaged_image_is_refused_or_loses_nothing() {
    let bytes = written(Format::Png, &sample_metadata(About::default()), &sample());
    let whole = read(&bytes).unwrap();
    for index in png_image::SIGNATURE.len()..bytes.len() {
        for bit in 0..8 {
            let mut changed = bytes.clone();
            changed[index] ^= 1 << bit;
            assert!(read(changed).ok().is_none_or(|pattern| pattern == whole), "bit {bit} of byte {index}");
        }
    }
}

#[test]
fn an_image_keeps_its_world_when_an_editor_repacks_its_texts() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.add_itxt_chunk("Life generation".into(), "77".into()).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[0, 255]).unwrap();
    writer.write_text_chunk(&png::text_metadata::ZTXtChunk::new("Life rule", "B3/S23:P2,1")).unwrap();
    writer.finish().unwrap();
    let pattern = read(bytes).unwrap();
    assert_eq!((pattern.topology, pattern.generation), (Some(topology("P2,1")), 77.into()));
}

pub fn metadata_of(topology: Topology) -> WorldMetadata {
    WorldMetadata { world: World { topology, rule: Rule::CONWAY }, ..sample_metadata(About::default()) }
}

/// Returns the error for writing `source`, and asserts that it came before the first byte.
fn error_of_writing(format: Format, topology: Topology, source: &mut StripProducer) -> String {
    let mut bytes = Vec::new();
    let error = Message::from(
        write(format, &metadata_of(topology), &mut CellSource::new(source), &mut bytes).unwrap_err(),
    )
    .to_string();
    // An abandoned gzip stream still closes itself.
    assert!((bytes.is_empty() || format == Format::GzippedRle) && error.contains(".lifefield"), "{error}");
    error
}

/// Returns a source that has a copy of `block` in each of these columns and rows of blocks.
fn repeated(
    block: Block,
    cols: impl Iterator<Item = i64>,
    rows: impl Iterator<Item = i64>,
) -> Box<StripProducer<'static>> {
    let cols: Vec<_> = cols.collect();
    let rows: Vec<_> = rows.collect();
    Box::new(move |visit| {
        rows.iter().try_for_each(|&row| {
            let mut strip = Cells::over(Topology::PLANE.extent());
            cols.iter().for_each(|&col| strip.add_block(BlockPos { row, col }, &block));
            visit(&strip)
        })
    })
}

#[test]
fn what_could_not_be_read_back_is_refused_before_the_first_byte() {
    for format in
        [Format::Rle, Format::GzippedRle, Format::Plaintext, Format::Life106, Format::Grid, Format::Png]
    {
        let world = topology(if format == Format::Png { "P65536,131072" } else { "P65536,17408" });
        let error =
            error_of_writing(format, world, &mut repeated([0x5555_5555_5555_5555; 64], 0..1024, 0..272));
        assert!(error.contains("1.0 GiB"), "{error}");
    }
    assert!(Format::Grid.check_world(&World { topology: topology("T10000,1"), rule: Rule::CONWAY }).is_err());
    assert!(Format::Grid.check_world(&World { topology: topology("T10000,0"), rule: Rule::CONWAY }).is_ok());
}

#[test]
fn a_macrocell_is_refused_if_it_could_not_be_flattened_into_its_world_again() {
    let error =
        error_of_writing(Format::Macrocell, topology("P262144"), &mut repeated([1; 64], 0..4096, 0..513));
    assert!(error.contains("memory than the limit"), "{error}");
}

#[test]
fn cells_that_would_spread_over_too_many_blocks_are_refused_before_the_first_byte() {
    // The pattern's corner is one cell into a block. Aligned with that corner, each of these blocks becomes
    // four.
    let mut corners = [0; 64];
    corners[0] = 1 | 1 << 63;
    corners[63] = 1 | 1 << 63;
    let mut first = Cells::over(Topology::PLANE.extent());
    first.add_run(CellPos { col: -63, row: -63 }, 1);
    let mut rest = repeated(corners, (0..2048).step_by(2), (0..1026).step_by(2));
    for format in [Format::Rle, Format::Life106] {
        let error =
            error_of_writing(format, Topology::PLANE, &mut |visit| visit(&first).and_then(|()| rest(visit)));
        assert!(error.contains("memory than the limit"), "{error}");
    }
}

/// Returns a world with a glider in each of two opposite corners of `area`.
fn two_gliders(topology: Topology, area: Rect) -> Cells {
    let mut cells = Cells::over(topology.extent());
    for corner in [area.top_left(), area.bottom_right().moved(-2, -2)] {
        cells.overlay(&drawn(".O. ..O OOO"), corner.col, corner.row);
    }
    cells
}

/// Reads and places a file as the window would, and returns its world, cells and generation.
pub fn reopened(bytes: Vec<u8>) -> (World, Cells, Count) {
    let pattern = read(bytes).unwrap();
    let placed = pattern.place(&Overrides::default()).unwrap();
    let mut cells = Cells::over(placed.world.topology.extent());
    cells.overlay(&flat(&pattern), placed.rect.col, placed.rect.row);
    (placed.world, cells, pattern.generation)
}

#[test]
fn huge_sparse_worlds_give_small_files_or_are_refused() {
    let far = Rect { col: -7, row: 99, size: Size { width: 10i64.pow(15), height: 10i64.pow(15) } };
    let whole =
        ["", "T2000000000", "K2147483648*+1,5", "T0,7"].map(topology).map(|world| (world, world.extent()));
    for (world, area) in whole.into_iter().chain([(Topology::PLANE, far)]) {
        let metadata = metadata_of(world);
        let cells = two_gliders(world, area);
        let bytes = written(Format::Rle, &metadata, &cells);
        assert!(bytes.len() < 250);
        for bytes in [bytes, written(Format::Macrocell, &metadata, &cells)] {
            assert!(bytes.len() < 5000);
            assert_eq!(reopened(bytes), (metadata.world.clone(), cells.clone(), metadata.generation.clone()));
        }
        for format in [Format::Plaintext, Format::Grid, Format::Png] {
            assert!(error_of_writing(format, world, &mut cells.source()).contains("262,144"));
        }
        let shades = DensityMap::of(&metadata.world, area, 4, &mut cells.cell_source()).unwrap().levels();
        assert_eq!((shades[0], shades.iter().filter(|level| **level > 0).count()), (80, 2));
    }
}

#[test]
fn every_format_has_the_same_limit_on_generations() {
    let longest = "9".repeat(20_000);
    let mut metadata =
        WorldMetadata { generation: Count::from_digits(&longest).unwrap(), ..metadata_of(Topology::PLANE) };
    assert_eq!(read(format!("[M2]\n#G {longest}\n*$")).unwrap().generation, metadata.generation);
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Png] {
        assert_eq!(read(written(format, &metadata, &sample())).unwrap().generation, metadata.generation);
    }
    metadata.generation += 1;
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Png] {
        let mut bytes = Vec::new();
        let error = write(format, &metadata, &mut sample().cell_source(), &mut bytes).unwrap_err();
        assert_eq!((Message::from(error).key(), bytes.len()), ("count-past-limit", 0));
    }
    let error = read(format!("#CXRLE Gen=1{longest}\no!")).unwrap_err().to_string();
    assert!(error.contains("20,000 digits"), "{error}");
}

#[test]
fn only_worlds_with_edges_have_a_suffix() {
    let mut cells = Cells::over(Topology::PLANE.extent());
    cells.add_run(CellPos { col: 3, row: 1 }, 2);
    for (suffix, position, pair) in
        [("", "3,1", "3 1\n4 1"), (":T9,8", "-1,-3", "-1 -3\n0 -3"), (":T0,8", "3,-3", "3 -3\n4 -3")]
    {
        let metadata = metadata_of(topology(suffix.trim_start_matches(':')));
        let text = |format| String::from_utf8(written(format, &metadata, &cells)).unwrap();
        assert_eq!(
            text(Format::Rle),
            format!("#CXRLE Pos={position} Gen=77\nx = 2, y = 1, rule = B3/S23{suffix}\n2o!\n")
        );
        assert_eq!(
            text(Format::Plaintext),
            format!("!Rule: B3/S23{suffix}\n!Generation: 77\n!Position: {position}\nOO\n")
        );
        assert_eq!(text(Format::Life106), format!("#Life 1.06\n{pair}\n"));
    }
}

#[test]
fn a_picture_shows_what_lies_across_a_twisted_edge() {
    let cells = drawn("OO.. .... ...O");
    let area = Rect { col: 0, row: 2, size: Size { width: 4, height: 2 } };
    let shades =
        DensityMap::of(&metadata_of(topology("K4*,3")).world, area, 4, &mut cells.cell_source()).unwrap();
    assert_eq!(shades.levels(), [0, 0, 0, 255, 0, 0, 255, 255]);
}

/// A pipe whose reader goes away after `room` bytes.
struct ClosingPipe {
    room: usize,
}

impl io::Write for ClosingPipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(room) = self.room.checked_sub(bytes.len()) else {
            self.room = 0;
            return Err(io::Error::new(io::ErrorKind::BrokenPipe, "the reader has gone"));
        };
        self.room = room;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_failing_output_gets_its_own_error_back_in_every_format() {
    let cells = cells_from(Size::new(200, 200).unwrap(), |spot| (spot.col * spot.row) % 7 < 3);
    let metadata = metadata_of(Topology::with_dead_edges(cells.size()));
    for format in Format::ALL {
        let length = written(format, &metadata, &cells).len();
        for room in [0, length / 2, length - 1] {
            let mut cell_source = CellSource::new(in_strips(&cells));
            let error = write(format, &metadata, &mut cell_source, &mut ClosingPipe { room }).unwrap_err();
            assert_eq!(error.kind(), io::ErrorKind::BrokenPipe, "{format:?} after {room} bytes");
            assert_eq!(error.to_string(), "the reader has gone");
        }
    }
}

#[test]
fn rle_is_written_in_short_lines_with_comments_as_they_were() {
    let cells = cells_from(Size::new(300, 1200).unwrap(), |spot| spot.row % 550 == 7 && spot.col % 3 == 1);
    let about = About { comments: vec!["word ".repeat(40), "界".repeat(99)], ..About::default() };
    let world = World { topology: Topology::with_dead_edges(cells.size()), rule: Rule::CONWAY };
    let text = String::from_utf8(written(
        Format::Rle,
        &WorldMetadata { world, generation: 5.into(), about },
        &cells,
    ))
    .unwrap();
    assert!(text.starts_with("#CXRLE Pos=-149,-593 Gen=5\n"), "{text}");
    assert!(text.contains("\nx = 298, y = 1101, rule = B3/S23:P300,1200\no2bo") && text.contains("550$"));
    let (comments, others): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.starts_with("#C "));
    assert!(others.iter().all(|line| line.len() <= 70));
    assert_eq!(comments, [format!("#C {}", "word ".repeat(40)), format!("#C {}", "界".repeat(99))]);
    assert_eq!(rle_text(&sample(), &Rule::CONWAY), format!("{HEADER}\n{ITEMS}\n"));
}

/// Returns the world, the cells and the generation that a file of `format` must open as.
fn expected_on_reopening(format: Format, metadata: &WorldMetadata, cells: &Cells) -> (World, Cells, Count) {
    let topology = metadata.world.topology;
    // `origin` is the cell of the written world that becomes (0, 0).
    let (new_topology, origin) = match format {
        Format::Life106 => (Topology::PLANE, topology.extent().middle_cell()),
        Format::Grid => {
            let live = cells.bounds().unwrap_or(CellPos::ORIGIN.rect());
            let mut area = topology.extent();
            if topology.width().is_none() {
                area.col = live.col;
                area.size.width = live.size.width;
            }
            if topology.height().is_none() {
                area.row = live.row;
                area.size.height = live.size.height;
            }
            (Topology::with_dead_edges(area.size), area.top_left())
        }
        _ => return (metadata.world.clone(), cells.clone(), metadata.generation.clone()),
    };
    let mut moved = Cells::over(new_topology.extent());
    moved.overlay(cells, -origin.col, -origin.row);
    (World { topology: new_topology, rule: Rule::CONWAY }, moved, Count::ZERO)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_format_gives_back_the_same_world_or_says_what_it_loses(
        (topology, cells) in any_cells_in_a_world(120),
        rule in prop_oneof![Just(Rule::CONWAY), any_two_state_rule()],
        generation in "0|[1-9][0-9]{0,30}",
    ) {
        let about = About { name: Some("Näme".into()), author: Some("作者".into()), comments: vec!["C: 1".into()], ..About::default() };
        let world = World { topology, rule: rule.clone() };
        let world = World { rule: world.check().map_or(Rule::CONWAY, |()| rule), topology };
        let metadata = WorldMetadata { world: world.clone(), generation: generation.parse().unwrap(), about };
        let live = cells.bounds().map(|live| cells.cropped(live));
        for format in Format::ALL {
            let bytes = written(format, &metadata, &cells);
            let pattern = read(&bytes).unwrap();
            prop_assert_eq!(&Some(flat(&pattern)).filter(|cells| !cells.is_empty()), &live);

            let expected = expected_on_reopening(format, &metadata, &cells);
            let new_world = expected.0.clone();
            prop_assert_eq!(reopened(bytes), expected, "{:?}", format);

            let has_no_comments = matches!(format, Format::Life106 | Format::Grid | Format::Png);
            let about = if has_no_comments { About::default() } else { metadata.about.clone() };
            prop_assert_eq!(pattern.about, about, "{:?}", format);

            let losses: Vec<_> = format.losses(&world, &WriteOptions::default()).iter().map(Message::key).collect();
            prop_assert_eq!(losses.contains(&"export-loses-rule"), new_world.rule != world.rule);
            prop_assert_eq!(losses.iter().any(|key| key.ends_with("-edges")), new_world.topology != topology);
        }
    }
}

#[test]
fn comments_keep_their_indentation_in_every_format() {
    let text = "#C A table\n#C     p30  gun\n#C   Name: none\nx = 1, y = 1\no!";
    let Pattern { about, cells, .. } = Pattern::read(text.as_bytes(), "table", None).unwrap();
    assert_eq!(about.comments, ["A table", "    p30  gun", "  Name: none"]);
    let world = World { topology: Topology::PLANE, rule: Rule::CONWAY };
    let metadata = WorldMetadata { world, generation: 0.into(), about };
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
        let mut file = Vec::new();
        write(format, &metadata, &mut cells.flattened().unwrap().cell_source(), &mut file).unwrap();
        assert_eq!(
            Pattern::read(&file[..], "written", None).unwrap().about.comments,
            metadata.about.comments
        );
    }
}
