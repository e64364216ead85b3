//! Rule files that come with a pattern: in its text or its archive, and in what is written.

use std::io::Cursor;
use std::path::Path;

use super::*;
use crate::life::rule_files::tests::{sample_rule, sample_text};
use crate::life::rule_files::{RuleFinder, compile_text};
use crate::life::world::reference::{cells_with_states, state_soup};
use crate::life::world::{CellSource, RuleSource, Topology, World};

fn row_of(states: &[u8]) -> Cells {
    cells_with_states(Size { width: states.len() as i64, height: 1 }, |pos| states[pos.col as usize])
}

fn names(rules: &[RuleSource]) -> Vec<&str> {
    rules.iter().map(RuleSource::name).collect()
}

fn archive(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_rule_may_stand_after_the_cells_or_before_them() {
    // The name may be unknown, or stand for a rule with fewer states. `Life(2)` also resembles a rule with a remark.
    for name in ["Own", "WireWorld", "HighLife", "Life(2)", "B3/S23\\own", "蚂蚁"] {
        let own = sample_text(name, 40);
        let rle = format!("#CXRLE Pos=3,4\nx = 3, y = 1, rule = {name}:T20,10\nB.pA!");
        let quoted = |text: &str| text.lines().map(|line| format!("> {line}\n")).collect::<String>();
        for text in [
            format!("{rle}\n{own}"),
            format!("{rle}{own}"),
            format!("{rle}\n\n\n{own}\n\n").replace('\n', "\r\n"),
            format!("{own}\n{rle}"),
            format!("The rule:\n[code]\n{own}[/code]\nTry this:\n[code]{rle}[/code]"),
            format!("[code]{rle}[/code]\n[code]{}[/code]\nHave fun.", own.trim()),
            format!("```\n{rle}\n```\n```\n{own}```\nHave fun."),
            quoted(&format!("{rle}\n{own}")),
        ] {
            for bytes in [text.clone().into_bytes(), gzipped(text.as_bytes())] {
                let pattern = read(bytes).unwrap_or_else(|error| panic!("{text}: {error}"));
                assert_eq!(
                    (flat(&pattern), &pattern.rule),
                    (row_of(&[2, 0, 25]), &Some(sample_rule(name, 40))),
                    "{text}"
                );
                assert_eq!(pattern.topology, Some(topology("T20,10")));
                assert_eq!(pattern.position, PatternPosition::Stated(CellPos { col: 3, row: 4 }), "{text}");
                assert_eq!((names(&pattern.carried_rules), pattern.notices), (vec![name], vec![]));
                assert!(!pattern.about.comments.iter().any(|comment| comment.contains("states")));
            }
        }
    }
}

#[test]
fn capitals_are_states_while_the_rule_is_awaited() {
    let pattern = read(format!("x = 2, y = 1, rule = Own\nBO!\n{}", sample_text("Own", 16))).unwrap();
    assert_eq!(flat(&pattern), row_of(&[2, 15]));
}

#[test]
fn a_post_may_have_several_patterns_and_rules() {
    let example =
        sample_text("Own", 5).replace("@TABLE", "For example:\nx = 1, y = 1, rule = Own\nD!\n@TABLE");
    let text =
        format!("x = 1, y = 1, rule = Own\nC!\nx = 1, y = 1\no!\n{}{example}", sample_text("Other", 3));
    let pattern = read(&text).unwrap();
    assert_eq!((flat(&pattern), &pattern.rule), (row_of(&[3]), &compile_text(&example).ok()));
    assert_eq!(
        (names(&pattern.carried_rules), notices(&text)),
        (vec!["Other", "Own"], vec!["pattern-several"])
    );
    assert_eq!(names(&carried_rules(text.as_bytes(), None).unwrap()), ["Other", "Own"]);
    assert_eq!(rules_alone(text.as_bytes()), None);
    assert_eq!(names(&rules_alone(format!("Here it is:\n{example}").as_bytes()).unwrap()), ["Own"]);
    assert_eq!(rules_alone(&b"Nothing here"[..]), None);
}

#[test]
fn faults_of_a_carried_rule_are_named() {
    let own = sample_text("Own", 3);
    for (text, expected) in [
        (format!("#C\nx = 1, y = 1, rule = Other\nA!\n{own}"), "sample, line 2: “Other” is neither"),
        (
            format!("x = 1, y = 1, rule = Own\nA!\n{own}1,0\n"),
            "The rule file of Own: Line 7: A transition has 6",
        ),
        (format!("x = 1, y = 1, rule = Own\nC!\n{own}"), "no state 3"),
        ("x = 1, y = 1, rule = WireWorld\nD!".into(), "no state 4"),
        ("#MCell 4.00\n#GAME Rules table\n#GOLLY WireWorld\n#L D".into(), "no state 4"),
        (format!("o!\n{}", "@RULE A\n".repeat(10_001)), "limit of 10,000 files"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn every_format_that_names_a_rule_finds_its_file() {
    let finder = RuleFinder::default().carrying(vec![RuleSource::parse(&sample_text("Own", 2)).unwrap()]);
    for text in [
        "#r Own\nx = 1, y = 1\no!",
        "#C rule = Own\nx = 1, y = 1\no!",
        "[M2]\n#R Own\n*$",
        "!Rule: Own\nO.\n..",
        "#Life 1.05\n#R Own\n#P 0 0\n*",
        "#MCell 4.00\n#GAME Rules table\n#GOLLY Own\n#RULE 1,0,0\n#L A",
    ] {
        let options = ReadOptions { finder: finder.clone(), ..ReadOptions::default() };
        let pattern = Pattern::read_with(text.as_bytes(), "sample", options).unwrap();
        assert_eq!((flat(&pattern), pattern.rule), (drawn("O"), Some(sample_rule("Own", 2))), "{text}");
    }
}

#[test]
fn a_copy_can_be_pasted_although_the_worlds_rule_is_in_no_folder() {
    let own = sample_rule("Own", 5);
    let text = clipboard_text(&row_of(&[4, 2]).into(), &own).unwrap();
    let pasted = Pattern::read_for_world(text.as_bytes(), "clipboard", &own).unwrap();
    assert_eq!((flat(&pasted), pasted.rule), (row_of(&[4, 2]), Some(own)));
}

#[test]
fn each_pattern_of_an_archive_opens_with_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.zip");
    let old_table = sample_text("Old", 4).replace("@RULE Old\n@TABLE\n", "");
    let files = [
        ("../../Elsewhere.rule", &sample_text("Own", 5)[..]),
        ("Old.colors", "color = 1 9 9 9"),
        ("Old.table", &old_table),
        ("Notes.rule", "This is no rule."),
        ("/top/../b.mc", "[M2]\n#R Old\n1 3 0 0 0"),
        ("demo\\a.rle", "x = 1, y = 1, rule = Own\nD!"),
    ];
    std::fs::write(&path, archive(&files)).unwrap();
    let contents = ArchiveContents::read(&path).unwrap();
    assert_eq!(contents.patterns, [path.join("demo/a.rle"), path.join("top/b.mc")]);
    assert_eq!(names(&contents.rules), ["Own", "Old"]);
    let open = |pattern: &Path| {
        let (options, file) = ReadOptions::default().for_path(pattern);
        Pattern::read_with(std::fs::File::open(file).unwrap(), "sample", options)
    };
    let coloured = compile_text(&(sample_text("Old", 4) + "@COLORS\n1 9 9 9\n")).unwrap();
    for (pattern, (state, rule)) in contents.patterns.iter().zip([(4, sample_rule("Own", 5)), (3, coloured)])
    {
        let pattern = open(pattern).unwrap();
        assert_eq!((flat(&pattern), pattern.rule), (row_of(&[state]), Some(rule)));
        assert_eq!(pattern.carried_rules, contents.rules);
        assert!(pattern.notices[0].to_string().starts_with("Notes.rule: "));
    }
    assert!(open(&path).unwrap_err().to_string().contains("2 patterns"));
    assert!(open(&path.join("c.rle")).unwrap_err().to_string().contains("no such file"));
    assert!(is_archive(&path) && folder.path().read_dir().unwrap().count() == 1);
    let only_rules = read(archive(&[files[0], ("readme.txt", "Enjoy")]));
    assert!(only_rules.unwrap_err().to_string().contains("rule files, but no pattern"));
}

fn written(format: Format, carrying: Carrying, cells: &Cells, rule: &Rule) -> Vec<u8> {
    let world = World { topology: Topology::torus(cells.size()), rule: rule.clone() };
    let metadata = WorldMetadata { world, generation: 0.into(), about: About::default() };
    let mut file = Vec::new();
    write_carrying(format, carrying, &metadata, &mut CellSource::new(cells.source()), &mut file).unwrap();
    file
}

#[test]
fn written_rle_opens_under_the_same_rule() {
    let cells = state_soup(Size { width: 70, height: 40 }, 256, 1);
    let description = "> Quoted\n```\nx = 1, y = 1\no!\n[code] a\\.b\n@TABLE";
    let ordinary = compile_text(&sample_text("Own", 256).replace("@TABLE", description)).unwrap();
    for format in [Format::Rle, Format::GzippedRle] {
        let pattern = read(written(format, Carrying::default(), &cells, &ordinary)).unwrap();
        assert_eq!(
            (flat(&pattern), pattern.rule, pattern.notices),
            (cells.clone(), Some(ordinary.clone()), vec![])
        );
    }
    let odd = "# Licence\n@RULE Own\n@COLORS\nx = 1, y = 1\n@RULE Second\nWords\n@TABLE";
    let odd = compile_text(sample_text("Own", 256).replace("@RULE Own\n@TABLE", odd).trim()).unwrap();
    let pattern = read(written(Format::Rle, Carrying::default(), &cells, &odd)).unwrap();
    assert!(
        pattern.notices.is_empty()
            && pattern.rule.unwrap().file().unwrap().tree() == odd.file().unwrap().tree()
    );
}

#[test]
fn a_rule_that_is_not_carried_must_be_found_or_gets_a_warning() {
    let own = sample_rule("蚂蚁", 2);
    for (rule, carrying, is_carried) in [
        (&own, Carrying::UnlessBuiltIn, true),
        (&own, Carrying::Never, false),
        (&rule("WireWorld"), Carrying::UnlessBuiltIn, false),
        (&rule("WireWorld"), Carrying::Always, true),
        (&sample_rule("WireWorld", 4), Carrying::UnlessBuiltIn, true),
        (&Rule::CONWAY, Carrying::Always, false),
    ] {
        let text = String::from_utf8(written(Format::Rle, carrying, &glider(), rule)).unwrap();
        assert_eq!(text.contains("!\n@RULE "), is_carried, "{rule} {carrying:?}");
    }
    let losses = |format: Format, rule: &Rule, finder: &RuleFinder| -> Vec<_> {
        let world = World { topology: Topology::PLANE, rule: rule.clone() };
        let options = WriteOptions { finder: finder.clone(), ..WriteOptions::default() };
        format.losses(&world, &options).iter().map(Message::key).collect()
    };
    let nothing = RuleFinder::default();
    let finder = RuleFinder::default().knowing(&own);
    for format in [Format::Macrocell, Format::Plaintext, Format::Png] {
        assert_eq!(losses(format, &own, &nothing), ["export-loses-rule-file"]);
        assert_eq!(losses(format, &sample_rule("WireWorld", 2), &nothing), ["export-loses-rule-file"]);
        assert!(losses(format, &own, &finder).is_empty());
        let options = ReadOptions { finder: finder.clone(), ..ReadOptions::default() };
        let file = written(format, Carrying::default(), &glider(), &own);
        assert_eq!(Pattern::read_with(&file[..], "sample", options).unwrap().rule.as_ref(), Some(&own));
    }
    assert!(losses(Format::Rle, &own, &nothing).is_empty());
    for name in ["B3/S23", "a,y=1"] {
        assert_eq!(losses(Format::Rle, &sample_rule(name, 2), &nothing), ["export-rule-name"]);
    }
}

#[test]
fn of_two_rules_with_one_name_an_archive_gives_that_beside_the_pattern() {
    let [old, new] = [5, 6].map(|states| sample_text("Own", states));
    let files =
        [("v1/Own.rule", &old[..]), ("v2/Own.rule", &new), ("v2/a.rle", "x = 1, y = 1, rule = Own\nD!")];
    let pattern = read(archive(&files)).unwrap();
    assert_eq!(pattern.rule, Some(sample_rule("Own", 6)));
    assert_eq!(pattern.notices[0].key(), "pattern-zip-rule-twice");
}
