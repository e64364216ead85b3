//! Patterns as people post, draw and export them.

use std::io::{Cursor, Write};

use super::{assert_is_highlife_glider, flat, glider, notices, read};
use crate::life::world::CellPos;
use crate::life::world::reference::{drawn, topology};

const HEADER: &str = "x = 3, y = 3, rule = B36/S23";
const ITEMS: &str = "bo$2bo$3o!";

#[test]
fn rle_keeps_its_rule_wherever_it_stands_in_a_post() {
    for text in [
        format!("Have a look: {HEADER}\n{ITEMS}"),
        format!("Have a look: {HEADER} {ITEMS} Nice?"),
        format!("```{HEADER}\n{ITEMS}```"),
        format!("```rle\n{HEADER}\nbo$2bo$3o\n```\nand words"),
        format!("see `{HEADER} {ITEMS}`"),
        format!("Found this [CODE]{HEADER}\n{ITEMS}[/CODE]"),
        format!("<pre class=\"x\">{HEADER}<br>\nbo$2bo$<br />\n3o!</pre>"),
        format!("Ann wrote:\n> > {HEADER}\n>> bo$\n> 2bo$3o!\n\nThanks"),
        format!("It starts at\nx = 5 in this picture:\n{HEADER}\n{ITEMS}"),
        format!("It is at x = 5, y = 7 and moves\nor at x = 1, y = 2\n{HEADER}\n{ITEMS}"),
        format!("It looks like\n.O\nOO\n***\n{HEADER}\n{ITEMS}"),
        format!("########\n########\n{HEADER}\n{ITEMS}"),
        format!("#N Glider #C lost its line breaks {HEADER} {ITEMS}"),
        format!("x = 3, y = 3, h = -1, v = 0, rule = B36/S23, color = red\n{ITEMS}"),
        format!("x=3,y=3,rule:B36/S23\n{ITEMS}"),
        format!("rule = HighLife\n{ITEMS}"),
        format!("Try [this](https://example.org/?zoom=3&rle={ITEMS}&rule=B36%2FS23)."),
        "https://example.org/#rle=x+%3D+3%2C+y+%3D+3%2C+rule+%3D+B36/S23%0Abo%242bo%243o%21".to_owned(),
    ] {
        assert_is_highlife_glider(&text);
    }
}

#[test]
fn drawings_are_read_in_any_characters_and_among_words() {
    for [dead, alive] in [
        [".", "#"],
        [".", "x"],
        [".", "o"],
        ["_", "X"],
        ["-", "@"],
        ["□", "■"],
        ["⬜\u{fe0f}", "⬛"],
        [". ", "# "],
    ] {
        let rows = |picture: &str| picture.replace('.', "d").replace('O', alive).replace('d', dead);
        for (picture, cells) in
            [(".O.\n..O\nOOO", glider()), ("OOO\n..O\n.O.", glider().flipped_top_bottom())]
        {
            let rows = rows(picture);
            let quoted = rows.replace('\n', "\n> ");
            for text in [
                format!("My seed\n\n{rows}\n\nWhat is it?"),
                format!("```\n{rows}\n```\nok"),
                format!("> {quoted}"),
                rows,
            ] {
                assert_eq!(
                    read(&text).map(|pattern| (flat(&pattern), pattern.notices)),
                    Ok((cells.clone(), vec![])),
                    "{text}"
                );
            }
        }
    }
    assert_eq!(flat(&read("####\n#\n.O.\n..O\n#\nOOO").unwrap()), glider());
}

#[test]
fn grids_are_read_as_spreadsheets_and_numpy_write_them() {
    for text in [
        "0,1,0,\n0,0,1,\n1,1,1,\n,,,",
        ",1,\n,,1\n1,1,1",
        "\t1\t\n\t\t1\n1\t1\t1",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "My grid,,,\n,,,\n,0,1,0\n,0,0,1\n,1,1,1",
        "A,B,C\nFALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "# saved\n0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
        "seed = [[0,1,0],[0,0,1],[1,1,1]]",
        "[\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1]\n]",
        "Here it is:\n010\n001\n111\nIs that a glider?",
    ] {
        let pattern = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((flat(&pattern), pattern.topology), (glider(), Some(topology("P3,3"))), "{text}");
    }
    assert_eq!(flat(&read("1,,1\n,,\n,1,").unwrap()), drawn("O.O ... .O."));
}

#[test]
fn a_row_with_a_typo_is_an_error_and_never_dropped() {
    for (text, expected) in [
        ("#N/A,1,0\n0,1,0\n0,1,0", "line 1: “#N/A” is not a cell"),
        ("0,1,0\n#REF!,1,0\n0,1,0", "line 2: “#REF!”"),
        ("0,1,0\nx,y,z\n0,1,0", "line 2: “x”"),
        ("0,2,5\n0,1,0\n0,1,0", "line 1: “2”"),
        (",0,1,2\n0,0,1,0\n1,0,0,1", "row numbers"),
        ("[[0 1 ... 0]\n [0 0 ... 1]]", "“...”"),
        ("0120\n0010\n0010", "“0120”"),
        ("Title\n.O?.\n..O.\nOOO.", "line 2: “?”"),
        (".O.\n..O <- this cell\nOOO", "line 2: “<”"),
        ("oxo\noox\nxxx", "“o” or “x”"),
        ("  #\n    #\n# # #", "spaces"),
        ("x = three, y = 3, rule = B2/S\nbo$2bo$3o!", "not an RLE header"),
        ("RIFF\u{1}\0\0\0WEBP", "neither text nor"),
    ] {
        let error = read(text).map(|pattern| flat(&pattern)).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn whatever_is_left_out_gets_a_notice() {
    for (text, key) in [
        (format!("{HEADER}\n{ITEMS}\nand this:\n{HEADER}\n2o$2o!"), "pattern-several"),
        (format!("{HEADER} {ITEMS} or {HEADER} 3o!"), "pattern-several"),
        (format!("{HEADER}\nbo$2bo$3o\n{HEADER}\n3o!"), "pattern-several"),
        (format!("{ITEMS}\n2o$2o!"), "pattern-several"),
        (".O.\n..O\nOOO\nbecomes\nO.O\n.OO".to_owned(), "pattern-several"),
        (format!("{HEADER}\n{ITEMS}\n[[ ZOOM 4\nPASTE RANDCELLS 9 9 ]]"), "commands-unperformed"),
    ] {
        assert_eq!((notices(&text), flat(&read(&text).unwrap())), (vec![key], glider()), "{text}");
    }
    assert!(notices(format!("{HEADER}\n{ITEMS}\n#C [[ ZOOM 4 ]] Do not PASTE it.")).is_empty());
}

#[test]
fn an_archive_opens_if_it_has_one_pattern() {
    let archive = |names: &[&str]| {
        let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for name in names {
            writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            writer.write_all(ITEMS.as_bytes()).unwrap();
        }
        writer.finish().unwrap().into_inner()
    };
    let one = archive(&["readme.txt", "a/Glider.RLE", "__MACOSX/a/._Glider.RLE", "show.lua"]);
    assert_eq!((flat(&read(&one).unwrap()), notices(&one)), (glider(), vec!["pattern-zip-script"]));
    for (bytes, expected) in [
        (archive(&["a.rle", "b.mc"]), "2 patterns"),
        (archive(&["sheet.xml"]), "CSV"),
        (one[..60].to_vec(), "cannot be read"),
    ] {
        assert!(read(bytes).unwrap_err().to_string().contains(expected), "{expected}");
    }
}

#[test]
fn pictures_of_other_formats_are_read_by_threshold() {
    let shade =
        |col: u32, row: u32| if glider().get(CellPos { col: col.into(), row: row.into() }) { 0 } else { 255 };
    let picture = image::RgbImage::from_fn(3, 3, |col, row| image::Rgb([shade(col, row); 3]));
    for format in [image::ImageFormat::Gif, image::ImageFormat::Bmp, image::ImageFormat::Jpeg] {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        assert_eq!(
            (flat(&read(file.get_ref()).unwrap()), notices(file.get_ref())),
            (glider(), vec!["pattern-image"])
        );
        assert!(
            read(&file.get_ref()[..20]).unwrap_err().to_string().contains("picture is damaged"),
            "{format:?}"
        );
    }
}
