//! The properties that must hold for any input to each parser. Each target in `fuzz/` calls one of the public
//! functions, which panic when a property is broken.

use std::io::Cursor;

use crate::battle::game::record::{self, Record};
use crate::life::pattern::viewer::{Itinerary, Script, ScriptView, Viewpoint};
use crate::life::pattern::{self, Format, Overrides, Pattern, ReadOptions, WorldMetadata, WriteOptions};
use crate::life::rule_files::RuleFinder;
pub use crate::life::scripting::check_requests as check_script_requests;
use crate::life::soup_search::Haul;
use crate::life::store::session::Session;
use crate::life::store::snapshot::past::Past;
use crate::life::store::snapshot::{self, Snapshot, SnapshotPreview};
use crate::life::world::tree::Tree;
use crate::life::world::{
    CellSource, Cells, Content, Count, Edges, Rule, RuleFile, RuleSource, RuleTable, RuleText, Topology,
    World,
};
use crate::shared::text::Message;

/// An error must be printable, and must have no control characters that a terminal would act on.
fn check_error(error: &Message) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
}

/// A pattern that is read must be cropped to its live cells, and lie wholly inside any world that it is placed in.
/// Unless it is large, it must be the same after it is written and read again.
pub fn check_pattern(bytes: &[u8]) {
    for rule in pattern::carried_rules(bytes, None).inspect_err(check_error).unwrap_or_default() {
        assert_eq!(RuleSource::parse(rule.text()).as_ref().map(RuleSource::name), Ok(rule.name()));
    }
    if let Ok(previewed) = Pattern::read_for_preview(bytes, ReadOptions::default()).inspect_err(check_error) {
        assert_eq!(
            Pattern::read(bytes, "input", None).map(|whole| whole.cells.size()),
            Ok(previewed.cells.size())
        );
    }
    let Ok(pattern) = Pattern::read(bytes, "input", None).inspect_err(check_error) else { return };
    if let Content::Cells(cells) = &pattern.cells {
        assert!(cells.bounds().is_none_or(|live| live == cells.size().rect()));
    }
    let rule = pattern.rule.clone().unwrap_or_default();
    assert!(rule.has_state(pattern.cells.highest_state()));
    if rule.family().keeps_history() {
        check_live_cells(bytes, &pattern, &rule);
    }
    for edges in [None, Some(Edges::Torus)] {
        let Ok(placed) = pattern.place(&Overrides { edges, ..Overrides::default() }).inspect_err(check_error)
        else {
            return;
        };
        assert!(placed.world.topology.extent().holds(placed.rect));
        let blocks = match &pattern.cells {
            Content::Cells(cells) => cells.block_count(),
            Content::Tree { tree, .. } => tree.block_count(),
        };
        if blocks > 1000 || !can_be_named(&rule) {
            continue;
        }
        let mut cells = Cells::over(placed.world.topology.extent());
        cells.overlay(&pattern.cells.flattened().unwrap(), placed.rect.col, placed.rect.row);
        let metadata = WorldMetadata {
            world: placed.world.clone(),
            generation: pattern.generation.clone(),
            about: pattern.about.clone(),
        };
        let is_drawable = pattern.cells.size().area() < 1 << 16 && placed.world.rule.states() == 2;
        for format in
            [Format::Rle, Format::Macrocell].into_iter().chain(is_drawable.then_some(Format::Plaintext))
        {
            let mut file = Vec::new();
            pattern::write(format, &metadata, &mut CellSource::new(cells.source()), &mut file).unwrap();
            // RLE has to bring its own rule file, and the other formats have it at hand.
            let finder = if format == Format::Rle {
                RuleFinder::default()
            } else {
                RuleFinder::default().knowing(&rule)
            };
            let copy =
                Pattern::read_with(&file[..], "copy", ReadOptions { finder, ..ReadOptions::default() })
                    .unwrap();
            let again = copy.place(&Overrides::default()).unwrap();
            assert_eq!(
                (copy.cells.flattened(), &copy.generation, again.world.topology),
                (pattern.cells.flattened(), &pattern.generation, placed.world.topology)
            );
            // The description of a rule file may have been altered, so that it does not end the file early.
            let is_same_tree = |(copy, file): (&RuleFile, &RuleFile)| copy.tree() == file.tree();
            assert!(
                again.world.rule == rule
                    || again.world.rule.file().zip(rule.file()).is_some_and(is_same_tree)
            );
            assert!(cells.is_empty() || again.rect == placed.rect);
        }
    }
    if let Content::Tree { tree, .. } = &pattern.cells {
        check_tree(tree, &rule);
    }
}

/// Tells whether a pattern file can name `rule`. If it cannot, the writer warns.
fn can_be_named(rule: &Rule) -> bool {
    let world = World { topology: Topology::PLANE, rule: rule.clone() };
    rule.file().is_none() || Format::Rle.losses(&world, &WriteOptions::default()).is_empty()
}

/// Under a rule of two states in place of its own `rule`, a History or Super `pattern` must keep just its live cells.
fn check_live_cells(bytes: &[u8], pattern: &Pattern, rule: &Rule) {
    let Ok(plain) = Pattern::read(bytes, "input", Some(Rule::CONWAY)).inspect_err(check_error) else {
        return;
    };
    let population = match &pattern.cells {
        Content::Cells(cells) => cells.population_under(rule).into(),
        Content::Tree { tree, .. } => tree.population_under(rule),
    };
    assert!(plain.cells.highest_state() <= 1 && plain.cells.population() == population);
}

/// A tree of any size must survive a round trip through a macrocell file and through a snapshot, which is the encoding
/// of saves.
fn check_tree(tree: &Tree, rule: &Rule) {
    // Only the states of the rule matter here, and Conway's births and survivals suit the plane.
    let rule =
        rule.table().map_or_else(|| rule.clone(), |table| RuleTable::CONWAY.with_states_of(&table).into());
    let world = World { topology: Topology::PLANE, rule };
    let metadata = WorldMetadata { world, generation: Count::ZERO, about: Default::default() };
    let mut file = Vec::new();
    pattern::write(Format::Macrocell, &metadata, &mut tree.cell_source(), &mut file).unwrap();
    if can_be_named(&metadata.world.rule) {
        let finder = RuleFinder::default().knowing(&metadata.world.rule);
        let copy = Pattern::read_with(&file[..], "copy", ReadOptions { finder, ..ReadOptions::default() });
        assert_eq!(copy.unwrap().cells, Pattern::of_tree(tree.copied().unwrap()).cells);
    }
    file.clear();
    snapshot::write(&metadata.into(), &mut tree.cell_source(), &mut file).unwrap();
    assert_eq!(Snapshot::new(Cursor::new(file), "copy").unwrap().take_tree().unwrap().as_ref(), Some(tree));
}

/// No comments may stop a pattern from opening. Its commands must be written without control characters, lose no paste
/// in a snapshot, and give a view and an appearance at any time.
pub fn check_commands(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let comments: String = text.split(['\n', '\r']).flat_map(|line| ["#C ", line, "\n"]).collect();
    let file = format!("x = 3, y = 1, rule = B3/S23\n3o!\n{comments}");
    let pattern = Pattern::read(file.as_bytes(), "input", None).unwrap();
    pattern.notices.iter().for_each(check_error);
    for time in [0, 7, 1 << 20] {
        let script = pattern.about.script.counted_from(&time.into());
        let lines = script.stored_lines();
        assert!(!lines.concat().contains(char::is_control));
        let copy = Script::from_stored_lines(&lines, script.anchor().clone());
        // Later on, something that moves may have passed the limit on coordinates.
        assert!(time > 0 || copy.schedule.changes.pastes().len() >= script.schedule.changes.pastes().len());
        let opening = ScriptView { centre: glam::DVec2::ZERO, zoom: 1.0 };
        let itinerary = Itinerary::new(&script.presentation);
        let ScriptView { centre, zoom } = itinerary.view(time, 0.5, opening, pattern.cells.size(), opening);
        assert!(centre.is_finite() && zoom.is_finite() && zoom > 0.0);
        let viewpoint = Viewpoint { time, zoom, centre, track: script.presentation.track_velocity() };
        let mut appearances =
            script.annotations.iter().filter_map(|annotation| annotation.appearance(&viewpoint));
        assert!(appearances.all(|appearance| appearance.opacity <= 1.0 && appearance.offset.is_finite()));
    }
}

/// A rule and its suffix for the world, as in `B3/S23:T80,60`, must parse the same after they are printed.
pub fn check_rule(bytes: &[u8]) {
    if let Ok(text) = String::from_utf8_lossy(bytes).parse::<RuleText>().inspect_err(check_error) {
        let suffix = text.topology.and_then(Topology::suffix).unwrap_or_default();
        assert_eq!(format!("{}:{suffix}", text.rule).parse(), Ok(text));
    }
}

/// No colours, names or icons may keep a rule from running, and whatever icons are read can be drawn.
pub fn check_appearance(bytes: &[u8]) {
    const STILL_RULE: &str =
        "@RULE Still\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n@ICONS\n";
    let file = RuleFile::parse(&format!("{STILL_RULE}{}", String::from_utf8_lossy(bytes))).unwrap();
    let appearance = file.appearance();
    appearance.icon_fault().inspect(|fault| check_error(fault));
    assert_eq!(appearance.colours_on_dark().len(), 4);
    assert!(
        (0..5).filter_map(|state| appearance.name_of(state)).all(|name| !name.contains(char::is_control))
    );
    let Some(icons) = appearance.icons() else { return };
    assert!((1..5).contains(&icons.count()));
    let atlas = icons.atlas(8, bytes.len() % 40, bytes.len().is_multiple_of(2));
    assert!(atlas.iter().all(|pixel| pixel.iter().all(|channel| *channel <= pixel[3])));
}

/// A rule file's own text must give the same rule again, and its tree must lead to one of its states from any cells.
pub fn check_rule_file(bytes: &[u8]) {
    let Ok(file) = RuleFile::parse(&String::from_utf8_lossy(bytes)).inspect_err(check_error) else { return };
    let again = RuleFile::parse(file.text()).unwrap();
    assert!(again == file && again.tree().entries() == file.tree().entries());
    for square in bytes.as_chunks::<9>().0 {
        let square = square.map(|byte| (u16::from(byte) % file.states()) as u8);
        assert!(u16::from(file.tree().next_state(square)) < file.states());
    }
    assert!(!file.symmetries().is_empty());
}

/// A key from the settings, such as `Ctrl+Shift+K`, must parse the same after it is printed.
#[cfg(feature = "window")]
pub fn check_chord(bytes: &[u8]) {
    crate::shared::ui::chord::check_parsing(&String::from_utf8_lossy(bytes));
}

/// Any count that a user can type must be readable from a file.
pub fn check_count(bytes: &[u8]) {
    if let Ok(count) = String::from_utf8_lossy(bytes).parse::<Count>().inspect_err(check_error) {
        assert_eq!(Count::from_digits(&count.to_string()), Some(count));
    }
}

/// A snapshot's strips (its rows of 64 x 64 blocks, some at a time) must lie inside the world and come from the top
/// down, and the snapshot must survive a round trip.
pub fn check_snapshot(bytes: &[u8]) {
    if let Ok(SnapshotPreview { thumbnail, .. }) =
        SnapshotPreview::read(&mut Cursor::new(bytes)).inspect_err(check_error)
    {
        assert_eq!(thumbnail.levels.len() as u128, thumbnail.size.area());
    }
    if let Ok(snapshot) = Snapshot::new(Cursor::new(bytes.to_vec()), "input") {
        check_past(&snapshot.header);
    }
    if let Ok(mut snapshot) = Snapshot::new(Cursor::new(bytes.to_vec()), "input")
        && let Ok(Some(tree)) = snapshot.take_tree()
    {
        let rule = &snapshot.header.metadata.world.rule;
        assert!(rule.has_state(tree.highest_state()));
        check_tree(&tree, rule);
        if tree.block_count() > 1000 {
            return;
        }
    }
    let Ok((header, cells)) = read_snapshot(bytes.to_vec()).inspect_err(check_error) else { return };
    let mut file = Vec::new();
    snapshot::write(&header, &mut CellSource::new(cells.source()), &mut file).unwrap();
    let (copied_header, copied_cells) = read_snapshot(file).unwrap();
    assert_eq!((copied_header.metadata, copied_cells), (header.metadata, cells));
}

/// A snapshot's past (its starting pattern and edits) must survive being packed again, if it can be unpacked.
fn check_past(snapshot::Header { metadata, past, .. }: &snapshot::Header) {
    let Past::Kept(packed) = past else { return };
    let Ok(past) = packed.unpack(&metadata.world, &metadata.generation).inspect_err(check_error) else {
        return;
    };
    let Some(again) = past.pack() else { return };
    let again = again.unpack(&metadata.world, &metadata.generation).unwrap();
    let population = |cells: Option<Content>| cells.map(|cells| cells.population());
    assert_eq!((again.start, again.edits.len()), (past.start, past.edits.len()));
    assert_eq!(population(again.cells), population(past.cells));
}

fn read_snapshot(bytes: Vec<u8>) -> Result<(snapshot::Header, Cells), Message> {
    let mut snapshot = Snapshot::new(Cursor::new(bytes), "input")?;
    let mut cells = Cells::over(snapshot.header.metadata.world.topology.extent());
    while let Some(strip) = snapshot.next_strip()? {
        let live = strip.bounds().unwrap();
        assert!(cells.rect().holds(live));
        assert_eq!(cells.blocks_in_rows(live.block_ranges().0.start..i64::MAX).count(), 0);
        cells.overlay(&strip, 0, 0);
    }
    Ok((snapshot.header, cells))
}

/// A haul that is read must be the same after it is written and read again.
pub fn check_haul(bytes: &[u8]) {
    let Ok(haul) = Haul::read(bytes).inspect_err(check_error) else { return };
    let mut written = Vec::new();
    haul.write(&mut written).expect("a vector takes any bytes");
    assert_eq!(Haul::read(&written[..]).map(|again| again.tally), Ok(haul.tally));
}

/// A battle record that is read must reach the same state whether it is played to its last tick or through all its
/// events.
pub fn check_replay(bytes: &[u8]) {
    for game in record::parse(bytes).inspect_err(check_error).map(|loaded| loaded.games).unwrap_or_default() {
        if let Record::Events(replay) = game {
            let played = replay.events.partition_point(|timed| timed.tick <= replay.ticks());
            assert_eq!(replay.state_after(played), replay.outcome());
        }
    }
}

/// A list of tabs that is read must have its current tab, and be the same after it is written and read again.
pub fn check_session(bytes: &[u8]) {
    let Ok(session) = Session::parse(bytes) else { return };
    assert!(session.current < session.tabs.len().max(1));
    let again = Session::parse(&session.to_json().unwrap()).unwrap();
    let places = |session: &Session| {
        Vec::from_iter(session.tabs.iter().map(|tab| (tab.world, tab.source.clone(), tab.place.selection())))
    };
    assert_eq!(places(&again), places(&session));
}
