//! Tests of reading and writing LifeViewer's commands. The engine's part is tested in `document::tests::commands`.

use std::sync::Arc;

use glam::DVec2;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::life::pattern::{About, Format, Overrides, Pattern, WorldMetadata, write};
use crate::life::world::{CellPos, CellSource, Cells, Size};
use crate::shared::random::Random;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const EVERYTHING: &str = include_str!("../../../../fuzz/seeds/commands/everything.txt");

fn read(text: &str) -> Pattern {
    Pattern::read(text.as_bytes(), "test", None).unwrap()
}

fn notices(pattern: &Pattern) -> Vec<&'static str> {
    pattern.notices.iter().map(|notice| notice.key()).collect()
}

/// Writes `pattern` from its own world, `later` generations on, with one more live cell at `extra` from its corner.
fn written(pattern: &Pattern, format: Format, later: u64, extra: Option<CellPos>) -> String {
    let placed = pattern.place(&Overrides::default()).unwrap();
    let mut cells = Cells::over(placed.world.topology.extent());
    cells.overlay(&pattern.cells.flattened().unwrap(), placed.rect.col, placed.rect.row);
    if let Some(extra) = extra {
        cells.add_run(extra.moved(placed.rect.col, placed.rect.row), 1);
    }
    let mut about = pattern.about.clone();
    about.script.move_by(placed.rect.col, placed.rect.row);
    let metadata = WorldMetadata { world: placed.world, generation: &pattern.generation + later, about };
    let mut file = Vec::new();
    write(format, &metadata, &mut CellSource::new(cells.source()), &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

/// Returns the commands with their coordinates counted from the top left corner of the live cells.
fn from_corner(pattern: &Pattern) -> Vec<String> {
    let CellPos { col, row } = pattern.about.script.anchor().origin;
    pattern.about.script.lines(layout::Layout { shift: [col, row].into(), ..Default::default() })
}

#[test]
fn coordinates_count_from_where_lifeviewer_has_them() {
    let commands = "#C [[ X 0 Y 0 PASTET 1 PASTE o! 0 0 LABEL 0 0 4 \"a\" ]]";
    for (heading, suffix, camera, paste, label) in [
        ("", "", "X 1 Y 1", "0 0", "0 0"),
        ("#CXRLE Pos=10,-20\n", "", "X -9 Y 21", "-10 20", "-10 20"),
        ("#R 10 -20\n", "", "X -9 Y 21", "-10 20", "-10 20"),
        ("#C [[ XOFFSET 5 ]]\n", "", "X -4 Y 1", "-5 0", "-5 0"),
        ("", ":T20,20", "X 1 Y 1", "0 0", "1 1"),
        ("#CXRLE Pos=-5,2\n", ":T20,20", "X 5 Y -2", "4 -3", "5 -2"),
    ] {
        let pattern = read(&format!("{heading}x = 3, y = 3, rule = B3/S23{suffix}\nbo$2bo$3o!\n{commands}"));
        let expected = format!(
            "[[ {camera} ]][[ RLE part1 o! ]][[ PASTET 1 PASTEMODE OR PASTE part1 {paste} ]][[ LABEL {label} 4 \"a\" ]]"
        );
        assert_eq!(from_corner(&pattern).concat(), expected, "{heading}{suffix}");
    }
}

#[test]
fn everything_stays_at_its_cells_in_every_format_when_the_bounding_box_changes() {
    for suffix in ["", ":T200,100"] {
        let pattern = read(&format!(
            "#CXRLE Pos=7,-3 Gen=5\nx = 3, y = 3, rule = B3/S23{suffix}\nbo$2bo$3o!\n{EVERYTHING}"
        ));
        assert_eq!((notices(&pattern), pattern.about.script.annotations.len()), (vec![], 5));
        assert_eq!(pattern.about.comments, ["Before", "and after"]);
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
            let file = written(&pattern, format, 0, Some(CellPos { col: -11, row: -6 }));
            let mut copy = read(&file);
            copy.about.script.move_by(-11, -6);
            assert_eq!(from_corner(&copy), from_corner(&pattern), "{file}");
            assert_eq!((notices(&copy), &copy.about.comments), (vec![], &pattern.about.comments));
            for kept in ["[[ THEME 4 COLOR GRID 1 2 3 TITLE \"A title\" ]]", "[[ LINEAR X ]]"] {
                assert!(file.contains(kept), "{kept} in {file}");
            }
        }
    }
}

#[test]
fn a_later_file_has_only_what_is_left_of_the_script() {
    let pattern = read(&format!(
        "{GLIDER}\n#C [[ STOP 8 LOOP 50 X 0 T 5 X 7 GPS 10 T 30 ZOOM -3 PASTET 10 PASTE o! PASTET EVERY 4 2 30 PASTEDELTA 1 0 \
         PASTE 2o! LABELT 0 9 0 LABEL 0 0 4 \"over\" LABELT 4 20 0 LABELTRACK 1/2 0 LABEL 0 0 4 \"moves\" ]]"
    ));
    let file = written(&pattern, Format::Rle, 10, None);
    let commands: Vec<_> =
        file.lines().filter_map(|line| line.strip_prefix("#C [[ ")?.strip_suffix(" ]]")).collect();
    let expected = [
        "LOOP 40 X 7 GPS 10",
        "T 20 ZOOM 1/3",
        "RLE part1 2o!",
        "PASTEDELTA 1 0",
        "PASTET EVERY 4 4 20 PASTEMODE OR PASTE part1 3 0",
        "LABELT 0 10 0 LABELTRACK 0.5 0",
        "LABEL 3 0 4 \"moves\"",
    ];
    assert_eq!(commands, expected);
}

#[test]
fn a_malformed_command_costs_only_itself() {
    for (broken, notice) in [
        ("[[ LABEL 1 \"no place\" ]]", Some("commands-malformed")),
        ("[[ ZOOM 0 X 1e999 T -1 ]]", Some("commands-malformed")),
        ("[[ PASTE nothing 1 2 ]]", Some("commands-unperformed")),
        ("[[ PASTE 99999999999o! ]]", Some("commands-unperformed")),
        ("[[ RLE big 16000o16000$o! PASTET 1 1 1 PASTE big ]]", Some("commands-unperformed")),
        ("[[ PASTET EVERY 0 ]]", Some("commands-unperformed")),
        ("[[ RANDOMIZE ]]", Some("commands-unperformed")),
        ("[[ \"no closing quote ]]", None),
        ("[[ [[ ]] ]]", None),
    ] {
        let pattern = read(&format!(
            "#C {broken}\n{GLIDER}\n[[ LABEL 1 2 3 \"good\" ]]\nSome prose.\n#C [[ GRID\nMore prose."
        ));
        let script = &pattern.about.script;
        assert_eq!(notices(&pattern), Vec::from_iter(notice), "{broken}");
        assert_eq!((pattern.cells.population(), script.changes_cells()), (5.into(), false));
        assert_eq!(Vec::from_iter(script.annotations.iter().map(|label| label.text())), [Some("good")]);
        assert!(pattern.about.comments.ends_with(&["Some prose.".into(), "More prose.".into()]));
        assert_eq!(from_corner(&read(&written(&pattern, Format::Rle, 0, None))), from_corner(&pattern));
    }
}

fn with_commands(commands: &str) -> Pattern {
    read(&format!("{GLIDER}\n#C [[ {commands} ]]"))
}

#[test]
fn steps_may_lead_past_the_end_of_a_repetition() {
    let pattern =
        read(&format!("{GLIDER}\n{}", include_str!("../../../../fuzz/seeds/commands/late-steps.txt")));
    for pattern in [read(&written(&pattern, Format::Rle, 0, None)), pattern] {
        let schedule = &pattern.about.script.schedule;
        assert_eq!(schedule.last_paste(), Some(100.into()));
        assert_eq!([5, 10, 15, 100, 105].map(|time| schedule.changes.due_at(time).len()), [1, 1, 0, 2, 0]);
    }
}

#[test]
fn the_same_paste_is_refused_after_writing() {
    let accepted = "PASTE part1\n#C ".repeat(1000);
    let mut pattern = with_commands(&format!("RLE part1 o! PASTET EVERY 5 5 {accepted} PASTE part1 7 7"));
    for _ in 0..2 {
        let file = written(&pattern, Format::Rle, 0, None);
        assert!(file.contains("[[ PASTE part1 7 7 ]]"));
        pattern = read(&file);
        let pastes = pattern.about.script.schedule.changes.pastes();
        assert_eq!((notices(&pattern), pastes.len()), (vec!["commands-unperformed"], 1000));
        assert!(pastes.iter().all(|paste| paste.corner == CellPos::ORIGIN));
    }
}

#[test]
fn a_refused_paste_keeps_its_cells_and_its_settings() {
    for (commands, expected) in [
        (
            "RLE big 16000o16000$o! RCW RECIPE r 2 3 PASTET 1 r PASTE big 4 5 FLIP XT 1 2",
            "[[ RLE big 16000o16000$o! RCW ]][[ PASTET 1 2 3 PASTEMODE OR ]][[ PASTE big 4 5 FLIP XT 1 2 ]]",
        ),
        (
            "PASTET EVERY 4 PASTEDELTA 1 2 PASTEMODE COPY PASTE RANDCELLS 8 8",
            "[[ PASTET EVERY 4 0 PASTEMODE COPY PASTEDELTA 1 2 ]][[ PASTE RANDCELLS 8 8 ]]",
        ),
        (
            "PASTET 10 PASTE RANDCELLS 8 8 PASTET 0 PASTE RANDCELLS 9 9",
            "[[ PASTET 10 PASTEMODE OR ]][[ PASTE RANDCELLS 8 8 ]][[ PASTET 0 PASTEMODE OR ]][[ PASTE RANDCELLS 9 9 ]]",
        ),
    ] {
        let pattern = with_commands(commands);
        assert_eq!(from_corner(&pattern).concat(), expected);
        assert_eq!(from_corner(&read(&written(&pattern, Format::Rle, 0, None))).concat(), expected);
    }
}

#[test]
fn commands_need_not_be_comments_in_a_post() {
    let commands = "[[ RLE g bo$2bo$3o!\nPASTET 5 PASTE g 9 9 ]]";
    for text in [
        format!("{commands}\n{GLIDER}"),
        format!("{GLIDER}\n{commands}"),
        GLIDER.replace('\n', &format!("\n{commands}\n")),
    ] {
        let pattern = read(&text);
        assert_eq!(
            (notices(&pattern), pattern.about.script.schedule.changes.pastes().len()),
            (vec![], 1),
            "{text}"
        );
    }
}

#[test]
fn a_label_fades_with_the_zoom_the_time_and_the_distance() {
    let pattern = read(&format!(
        "{GLIDER}\n#C [[ LABELT 10 50 4 LABELVIEWDIST 100 LABELTRACK 0 -1/2 LABEL 0 0 8 \"a\" ]]"
    ));
    let seen = |time, zoom, x| {
        let centre = DVec2::new(x, -(time as f64 - 10.0) / 2.0);
        let appearance = pattern.about.script.annotations[0].appearance(&Viewpoint {
            time,
            zoom,
            centre,
            track: DVec2::ZERO,
        })?;
        Some([(appearance.opacity * 100.0).round(), appearance.size.round(), appearance.offset.y])
    };
    assert_eq!(seen(30, 16.0, 0.0), Some([100.0, 36.0, -10.0]));
    assert_eq!(seen(30, 8.0_f64.sqrt(), 0.0), Some([50.0, 6.0, -10.0]));
    assert_eq!(seen(10, 8.0, 0.0), Some([25.0, 18.0, 0.0]));
    assert_eq!(seen(30, 8.0, 90.0), Some([40.0, 18.0, -10.0]));
    assert_eq!([seen(9, 8.0, 0.0), seen(51, 8.0, 0.0), seen(30, 33.0, 0.0), seen(30, 8.0, 101.0)], [None; 4]);
}

#[test]
fn waypoints_give_the_view_and_the_pace_of_each_moment() {
    let pattern = read(
        "x = 1, y = 1\no!\n#C [[ X 0 Z 2 PAUSE 2 X 10 \"one\" T 100 Z 8 STEP 2 T 200 GPS 5 PAUSE 1 POI Y 9 ]]",
    );
    let itinerary = Itinerary::new(&pattern.about.script.presentation);
    let opening = ScriptView { centre: DVec2::new(-1.0, -1.0), zoom: 1.0 };
    let at = |time, held| {
        let view = itinerary.view(time, held, opening, Size::ONE_CELL, opening);
        (view.centre.to_array(), view.zoom, itinerary.message(time, held))
    };
    assert_eq!([at(0, 0.0), at(0, 1.0)], [([0.0, -1.0], 2.0, None), ([5.0, -1.0], 2.0, Some("one"))]);
    assert_eq!([at(50, 0.0), at(999, 0.0)], [([10.0, -1.0], 4.0, None), ([10.0, -1.0], 8.0, None)]);
    assert_eq!([0, 99, 100, 999].map(|time| itinerary.rate(time)), [120.0, 120.0, 5.0, 5.0].map(Some));
    assert_eq!([0, 100, 200].map(|time| itinerary.pause_at(time)), [2.0, 0.0, 1.0]);
    assert_eq!([0, 200].map(|time| itinerary.next_pause_after(time)), [Some(200), None]);
    assert_eq!(itinerary.point_of_interest(0, 0, opening).0.centre.y, 9.0);
}

#[test]
fn mutated_commands_never_stop_a_pattern_from_opening() {
    let words: Vec<_> = EVERYTHING.split_inclusive([' ', '\n']).collect();
    let odd = ["1e15 ", "-1e15 ", "0 ", "1/0 ", "\" ", "[[ ", "]] ", "{", "\u{1b}"];
    let mut random = Random::new(8);
    let mut below = |count: usize| random.below(count as u32) as usize;
    for _ in 0..150 {
        let mut mutated = words.clone();
        for _ in 0..6 {
            let word = if below(2) == 0 { odd[below(odd.len())] } else { words[below(words.len())] };
            mutated[below(words.len())] = word;
        }
        let comments: String =
            mutated.concat().lines().flat_map(|line| ["#C ", line.trim_start_matches("#C "), "\n"]).collect();
        let pattern = read(&format!("{GLIDER}\n{comments}"));
        let copy = read(&written(&pattern, Format::Rle, 7, None));
        assert_eq!(copy.cells, pattern.cells);
        let script = &pattern.about.script;
        let stored = Script::from_stored_lines(&script.stored_lines(), script.anchor().clone());
        assert_eq!(
            stored.schedule.changes.due_at(20).len(),
            script.schedule.changes.due_at(20).len(),
            "{comments}"
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_label_is_only_ever_text(
        text in r#"(\]\]|\[\[|[" \\nu#G{}\n\t\r\x1b\x00界😀\u{3000}\u{2060}\u{fe0f}\u{feff}]| KILLGLIDERS |0041|Name: ){0,14}"#,
    ) {
        let label = Annotation::new(Figure::Label(QuotedText::new(&text)), vec![DVec2::new(1.5, -2.0)], 10.0, [1, 2, 3]);
        let script = Script { annotations: Arc::new(vec![Arc::new(label.clone()), Arc::new(label)]), ..Script::default() };
        let pattern = Pattern { about: About { script, ..About::default() }, ..read(GLIDER) };
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
            let file = written(&pattern, format, 0, None);
            prop_assert_eq!(&read(&file).about, &pattern.about, "{}", file);
        }
    }
}
