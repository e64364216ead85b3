//! Tests of reading every format and its variants through [`Pattern::read`], and the helpers that the other
//! test files share.

mod carried;
mod concatenated;
mod notations;
mod pictures;
mod posts;
mod ranges;
mod rules;
mod scripts;
mod states;
mod trees;
mod writing;

use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::life::world::reference::{cells_from, drawn, rule, seeded, topology};
use crate::life::world::{CellPos, Cells, MAX_COORDINATE, Rule, Size};
use crate::shared::text::Message;

/// [`sample`] as the header and the body of RLE, and as plaintext.
const HEADER: &str = "x = 13, y = 6, rule = B3/S23";
const ITEMS: &str = "bo$2bo9bo$3o3$o10b2o!";
const ROWS: &str = ".O\n..O.........O\nOOO\n\n\nO..........OO\n";

fn sample() -> Cells {
    drawn(".O........... ..O.........O OOO.......... ............. ............. O..........OO")
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Pattern, Message> {
    Pattern::read(bytes.as_ref(), "sample", None)
}

/// Returns the pattern's cells as blocks, even if it was read as a tree.
fn flat(pattern: &Pattern) -> Cells {
    pattern.cells.flattened().unwrap().into_owned()
}

/// Reads `text` and returns the keys of its notices.
fn notices(text: impl AsRef<[u8]>) -> Vec<&'static str> {
    read(text).unwrap().notices.iter().map(|notice| notice.key()).collect()
}

fn glider() -> Cells {
    drawn(".O. ..O OOO")
}

/// Asserts that `text` is read as the glider under B36/S23, without a notice.
fn assert_is_highlife_glider(text: &str) {
    let pattern = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(flat(&pattern), glider(), "{text}");
    assert_eq!(pattern.rule, Some(rule("B36/S23")), "{text}");
    assert_eq!(pattern.notices, [], "{text}");
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Returns [`sample`] written in every text format, and with many variations.
fn spellings() -> Vec<String> {
    let grid = ROWS.lines().map(|row| format!("{row:.<13}\n").replace('.', "0").replace('O', "1"));
    let grid: String = grid.collect();
    let swing: String = grid.lines().map(|row| format!("{row:0<100}")).collect();
    vec![
        format!("{HEADER}\n{ITEMS}\n"),
        format!("{HEADER} {ITEMS}"),
        format!("  {HEADER}  \n\n\t{ITEMS}"),
        format!("X=13,Y=6\n{ITEMS}"),
        format!("x = 13, y = 6 {ITEMS}"),
        format!("x = 0, y = 0\n{ITEMS}"),
        format!("x = 2, y = 2\n{ITEMS}"),
        format!("x = 99999999999999999999, y = 4000000000\n{ITEMS}"),
        format!("x\u{a0}=\u{a0}13, y = 6\n\u{200b}{ITEMS}\u{1a}"),
        format!("#P 3 4\n{HEADER}\n{ITEMS}"),
        format!("#R -6 -3\n#Remember me\n{HEADER}\n{ITEMS}"),
        format!("{HEADER}\n{ITEMS} 3 more lines\nfollow: 2o$2o!"),
        format!("Look what I found...\n...\n[code]{HEADER}\n{ITEMS}[/code]"),
        format!("```\n{}\n```", ITEMS.trim_end_matches('!')),
        ITEMS.to_owned(),
        format!("{HEADER}\nbo$2bo9bo$3o$$$o1\n0b2\no"),
        format!("{HEADER}\n.A$ 2b x 9b y $\n#C the rest\n3z2$$ o10b2o !"),
        format!("x = 13, y = 6, rule = LifeHistory\n{ITEMS}"),
        ROWS.to_owned(),
        "#MCell 4.20\n#DIV #SYSTEM,act=0\n#DIV #NOISE,act=1\n#L .A$2.A9.A$3A3$A10.2A".to_owned(),
        "! dblife\n.O\n2.O9.O\n3O\n\n\nO10.2O".to_owned(),
        "[(1, 0), (2, 1), (12, 1), (0, 2), (1, 2),\n (2, 2), (0, 5), (11, 5), (12, 5)]".to_owned(),
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.C9.A$3A3\n#L $A10.2A".to_owned(),
        format!("!Name: Sample\n!\n{}", ROWS.replace('O', "*").replace('\n', " \n")),
        format!("#Life 1.05\n#D text\n#N\n#P\n{}", ROWS.replace('O', "*").replace("\n\n\n", "\n.\n\n.\n")),
        "#Life 1.05\n#P 4 -9\n.*\n#P -7 -10\n.*\n..*\n***\n#P -7 -5\n*..........**\n".to_owned(),
        "#Life 1.06\n-4 -3\n-3 -2\n7 -2\n-5 -1\n-4 -1\n-3 -1\n-5 2\n6 2\n+7 2\n7 2\n".to_owned(),
        "[M2] (test)\n#R B3/S23\n.*$..*$***$$$*$\n$....*$$$$...**$\n4 1 2 0 0\n5 0 0 0 3\n".to_owned(),
        format!("{swing:0<10000}"),
        grid.replace('0', "0,").replace('1', "1,"),
        grid,
    ]
}

#[test]
fn every_spelling_in_every_encoding_gives_the_same_cells() {
    for text in spellings() {
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let encodings = [
            text.clone().into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{feff}{text}").into_bytes(),
            format!("\n \n{text}\n\n").into_bytes(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            gzipped(text.as_bytes()),
            gzipped(&utf16("\u{feff}", u16::to_le_bytes)),
        ];
        for (index, bytes) in encodings.iter().enumerate() {
            assert_eq!(read(bytes).map(|pattern| flat(&pattern)), Ok(sample()), "{index}: {text:.200}");
        }
    }
}

#[test]
fn each_format_has_a_field_for_the_rule() {
    for (text, rule) in [
        ("x = 1, y = 1, rule = B2/S\no!", "B2/S"),
        ("x = 1, y = 1, rule = /2 o!", "B2/S"),
        ("x = 1, y = 1, rule = S23 / b36 o$o!", "B36/S23"),
        ("x = 1, y = 1, rule = Life without Death\no!", "B3/S012345678"),
        ("x = 1, y = 1,\nrule = b36s23\no!", "B36/S23"),
        ("#r 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("#Life 1.05\n#R 125/36\n*", "B36/S125"),
        ("!Rule: HighLife\nO", "B36/S23"),
    ] {
        assert_eq!(read(text).unwrap().rule, rule.parse().ok(), "{text}");
    }
    let foreign = &b"x = 1, y = 1, rule = Codd:T9\no!"[..];
    let overridden = Pattern::read(foreign, "sample", Some(Rule::CONWAY)).unwrap();
    assert_eq!((overridden.rule, overridden.topology), (Some(Rule::CONWAY), Some(topology("T9"))));
}

#[test]
fn comments_positions_and_generations_are_kept() {
    let text = "#CXRLE Pos=-7,3 Gen=12\n#N Grün\n#O Someone\n#C one\x1b\nx = 2, y = 1\nbo!\ntwo";
    let pattern = read(text).unwrap();
    assert_eq!(
        (pattern.position, pattern.generation),
        (PatternPosition::Stated(CellPos { col: -6, row: 3 }), 12.into())
    );
    let About { name, author, comments, .. } = pattern.about;
    assert_eq!((name.unwrap(), author.unwrap()), ("Grün".into(), "Someone".into()));
    assert_eq!(comments, ["one\\u{1b}", "two"]);

    let tree = read("[M2]\n#R LifeHistory\n#G 7\n1 3 2 0 0\n2 0 0 0 1\n").unwrap();
    assert_eq!(
        (tree.position, tree.generation),
        (PatternPosition::Stated(CellPos { col: 0, row: 1 }), 7.into())
    );
    assert_eq!((tree.cells.population(), tree.notices), (2.into(), vec![]));
    assert_eq!(read("010\n000").unwrap().topology, Some(topology("P3,2")));
}

#[test]
fn text_in_another_encoding_keeps_its_cells_or_is_refused() {
    let pattern = read(b"#O J\xfcrgen\nx = 3, y = 3, rule = B2/S\nbo$2bo$3o!").unwrap();
    assert_eq!((flat(&pattern), pattern.rule), (glider(), "B2/S".parse().ok()));
    assert_eq!(pattern.about.author.unwrap(), "J\u{fffd}rgen");
    for drawing in [&b"OOO\n\xb7\xb7O\n\xb7O\xb7"[..], b"\xb7O\xb7\n\xb7\xb7O\nOOO"] {
        assert!(read(drawing).unwrap_err().to_string().contains("UTF-8"));
    }
    let without_bom: Vec<_> =
        format!("{HEADER}\n{ITEMS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(read(without_bom).unwrap_err().to_string().contains("neither text"));
}

#[test]
fn lines_of_any_length_are_read() {
    let text = format!("#C {}\n{}!", "long ".repeat(500_000), "10bo10bo$".repeat(250_000));
    assert_eq!(read(text).unwrap().cells.population(), 500_000);
}

#[test]
fn far_columns_are_not_confused() {
    // These columns are 4,096 blocks apart, so they share a slot of `RowFiller::index_cache`, which the rows make them
    // use in turn.
    let pattern = read("262144bo$o262143b2o$524288bo$o!").unwrap();
    let mut cells = Cells::new(Size::new(524_289, 4).unwrap());
    for (col, row, length) in [(262_144, 0, 1), (0, 1, 1), (262_144, 1, 2), (524_288, 2, 1), (0, 3, 1)] {
        cells.add_run(CellPos { col, row }, length);
    }
    assert_eq!(flat(&pattern), cells);
}

#[test]
fn long_runs_start_and_end_anywhere() {
    let alive = |spot: CellPos| (spot.col + 700 - spot.row) % 700 < 3 * spot.row + 1 || spot.col == 899;
    let cells = cells_from(Size::new(900, 200).unwrap(), alive);
    assert_eq!(read(rle_text(&cells, &Rule::CONWAY)).unwrap().cells, cells.into());
}

/// Returns a macrocell file with a root of `level`, in which each node is four copies of the node before it.
fn doubling_tree(level: u32) -> String {
    let nodes = (4..=level).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    format!("[M2]\n*$\n{}", nodes.collect::<String>())
}

#[test]
fn a_macrocell_may_be_as_large_as_the_plane() {
    let ends = (4..62).map(|level| format!("{level} {0} 0 0 0\n", level - 3));
    let pattern = read(format!("[M2]\n*$\n{}62 59 0 0 59\n", ends.collect::<String>())).unwrap();
    let corner = CellPos { col: -MAX_COORDINATE, row: 1 - MAX_COORDINATE };
    assert_eq!((pattern.position, pattern.cells.population()), (PatternPosition::Stated(corner), 2.into()));
    assert_eq!(pattern.cells.size(), Size { width: MAX_COORDINATE + 1, height: MAX_COORDINATE + 1 });
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    for (text, expected) in [
        ("", "sample: There is no pattern"),
        ("#C only words\n", "sample: There is no pattern"),
        ("\nhello world\nand more", "line 2: “hello world” is not"),
        ("bob", "no pattern"),
        ("x = three, y = 3\no!", "line 1: “x = three, y = 3” is not an RLE header"),
        ("x = 3, y = 3\n", "ends too early"),
        ("x = 3, y = 3\nbo$2", "ends too early"),
        ("x = 3, y = 3\r\nbo$\r\n2é!", "line 3: “é” has no meaning"),
        ("x = 3, y = 3, rule = Life\n2B!", "line 2: The rule B3/S23 has no state 2"),
        ("x = 1, y = 1, rule = B39/S23\no!", "count 9"),
        ("x = 1, y = 1, rule = Codd\no!", "sample, line 1: “Codd” is neither a rule nor a known name"),
        ("x = 1, y = 1, rule = Life:K9*,9*\no!", "Klein"),
        ("..O\n.?.", "line 2: “?”"),
        ("  O\n    O\nO O O", "line 2: It is unclear"),
        ("x = 3, y = 3\nbo$2b", "fewer rows than its header"),
        ("#CXRLE Gen=1e9\no!", "line 1: “1e9” is not a generation"),
        ("#MCell 4.00\n#DIV #SYSTEM,act=1\n#DIV #NOISE,act=1,cycl=1\n#L A", "(#DIV)"),
        ("#Life 1.06\n1 2\n3", "line 3: “3” is not a pair"),
        ("010\n01\n", "line 2: This row has 2 cells"),
        (&"0".repeat(9999), "This has 9,999"),
        ("#MCell 4.00\n#GAME Rules table\n#RULE 1,0,0\n#L A", "“Rules table”"),
        ("3D version=1 size=30\nx=3 y=1 z=1 rule=3D5..7/6\n3o!", "line 1: This is a three-dimensional"),
        ("@RULE WireWorld\n@TABLE", "a rule file, not a pattern"),
        ("x = 1, y = 1, rule = /2/3\nC!", "no state 3; its states are 0 to 2"),
        ("x = 1, y = 1, rule = /2/99\np!", "“!” has no meaning"),
        ("PK\x03\x04", "ZIP"),
        ("99999999999999999999999o!", "4,611,686,018,427,387,904 cells a side"),
        ("4611686018427387904bo!", "cells a side"),
        ("o4611686018427387904$o!", "cells a side"),
        ("#Life 1.06\n0 2305843009213693952\n0 -2305843009213693952", "cells a side"),
        ("#Life 1.06\n-9223372036854775808 0", "2,305,843,009,213,693,952 cells from the origin"),
        ("#Life 1.05\n#P 0 0\n*\n#P 4000000000000000000 0\n*", "line 4: A position is past"),
        ("4000000000000000000o!", "limit of 1.0 GiB"),
        (&"1000000o64$".repeat(200), "limit of 1.0 GiB"),
        (&format!("{}64$", "o63b".repeat(4096)).repeat(513), "limit of 1.0 GiB"),
        (&"O.".repeat(600_000), "262,144"),
        (&"10".repeat(600_000), "262,144"),
        ("[M2]\n4 1 0 0 0", "line 2: This refers to node 1"),
        ("[M2]\n*$\n5 1 0 0 0", "of level 4"),
        ("[M2]\n........*$", "8 x 8"),
        ("[M2]\n*$\n4 1 0 0 0 0", "five numbers"),
        (&doubling_tree(63), "2,305,843,009,213,693,952 cells from the origin"),
        (&doubling_tree(500), "63 levels"),
    ] {
        let error = read(text).map(|pattern| pattern.cells.size()).unwrap_err().to_string();
        assert!(error.starts_with("sample") && error.contains(expected), "{text:.80}: {error}");
    }
    let mut damaged = gzipped(ITEMS.as_bytes());
    assert!(read(&damaged[..damaged.len() - 3]).unwrap_err().to_string().contains("too early"));
    // This byte is in gzip's checksum.
    *damaged.iter_mut().nth_back(5).unwrap() ^= 1;
    assert!(read(damaged).unwrap_err().to_string().contains("gzip"));
}

/// Encodes a PNG from unfiltered rows of bytes.
fn image(info: png::Info<'static>, rows: &[Vec<u8>]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    rows.iter().for_each(|row| packer.write_all(&[&[0], &row[..]].concat()).unwrap());
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &packer.finish().unwrap()).unwrap();
    drop(writer);
    bytes
}

#[test]
fn images_of_every_kind_are_read_by_threshold() {
    use png::BitDepth::{Eight, Sixteen};
    use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let kinds: [(_, _, &[u8], &[u8]); 7] = [
        (Grayscale, Eight, &[128], &[127]),
        (Grayscale, Sixteen, &[200, 0], &[20, 255]),
        (GrayscaleAlpha, Eight, &[0, 0], &[0, 255]),
        (Rgb, Eight, &[255, 255, 0], &[0, 0, 255]),
        (Rgb, Sixteen, &[255; 6], &[0; 6]),
        (Rgba, Eight, &[0, 0, 0, 9], &[255, 0, 0, 255]),
        (Indexed, Eight, &[0], &[1]),
    ];
    for ((colour, depth, dead, alive), interlaced) in
        kinds.iter().flat_map(|kind| [(kind, false), (kind, true)])
    {
        let mut info = png::Info::with_size(13, 6);
        info.color_type = *colour;
        info.bit_depth = *depth;
        info.interlaced = interlaced;
        if *colour == Indexed {
            info.palette = Some(vec![0; 6].into());
            info.trns = Some(vec![0].into());
        }
        let mut rows = Vec::new();
        for &[left, top, across, down] in if interlaced { &png_image::ADAM7[..] } else { &[[0, 0, 1, 1]] } {
            for row in (top as i64..6).step_by(down) {
                let pixel = |col| if sample().get(CellPos { col, row }) { *alive } else { *dead };
                rows.push((left as i64..13).step_by(across).flat_map(pixel).copied().collect());
            }
        }
        assert_eq!(
            read(image(info, &rows)).unwrap().cells,
            sample().into(),
            "{colour:?} {depth:?} {interlaced}"
        );
    }
    for (side, expected) in [(40_000, "1.0 GiB"), (300_000, "262,144"), (9, "sample: ")] {
        let error = read(image(png::Info::with_size(side, side), &[])).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_pattern_that_can_be_placed(
        text in prop::sample::select(spellings()),
        at in any::<prop::sample::Index>(),
        removed in 0..4usize,
        inserted in "[0-9bo$!#PR.*x=, \n-]{0,6}|.",
    ) {
        let mut bytes = text.into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        match read(bytes) {
            Ok(pattern) => {
                let live = pattern.cells.flattened().ok().and_then(|cells| cells.bounds());
                prop_assert!(live.is_none_or(|live| live == pattern.cells.size().rect()));
                let placed = pattern.place(&Overrides::default());
                prop_assert!(placed.is_ok() || pattern.topology.is_some());
            }
            Err(error) => prop_assert!(error.to_string().starts_with("sample")),
        }
    }
}
