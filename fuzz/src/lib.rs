//! What must hold for any input to each parser. The modules are included by path, so that the
//! parsers need not be public and the graphics crates need not be built.
#![allow(dead_code, unused_imports, reason = "only the parsers of these modules are used")]

#[path = "../../src/battle/mod.rs"]
mod battle;
#[path = "../../src/life/mod.rs"]
mod life;
#[path = "../../src/pattern/mod.rs"]
mod pattern;
#[path = "../../src/store/snapshot/mod.rs"]
mod snapshot;
#[path = "../../src/text/mod.rs"]
mod text;

use std::io::Cursor;

use battle::record::{self, Record};
use life::RuleText;
use pattern::{Overrides, Pattern};
use snapshot::{Preview, Snapshot};
use text::Message;

/// An error can be worded, and cannot drive a terminal.
fn check_error(error: &Message) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
}

/// What is read is cropped to its live cells, is placed unclipped, and survives being written.
pub fn check_pattern(bytes: &[u8]) {
    let Ok(pattern) = Pattern::read(bytes, "input", None).inspect_err(check_error) else { return };
    assert!(pattern.cells.bounds().is_none_or(|live| live == pattern.cells.size().rect()));
    if let Ok(placed) = pattern.place(&Overrides::default()) {
        assert_eq!(placed.rect.intersection(placed.world.size.rect()), Some(placed.rect));
    }
    if pattern.cells.size().area() < 1 << 16 {
        let text = pattern::rle_text(&pattern.cells, pattern.rule.unwrap_or_default());
        assert_eq!(Pattern::read(text.as_bytes(), "copy", None).unwrap().cells, pattern.cells);
    }
}

pub fn check_rule(bytes: &[u8]) {
    if let Ok(text) = String::from_utf8_lossy(bytes).parse::<RuleText>().inspect_err(check_error) {
        assert_eq!(text.rule.to_string().parse(), Ok(text.rule));
    }
}

/// Every strip lies inside the world.
pub fn check_snapshot(bytes: &[u8]) {
    if let Ok(Preview { thumbnail, .. }) = Preview::read(&mut Cursor::new(bytes)).inspect_err(check_error) {
        assert_eq!(thumbnail.levels.len() as u64, thumbnail.size.area());
    }
    let Ok(mut snapshot) = Snapshot::new(Cursor::new(bytes.to_vec()), "input") else { return };
    while let Ok(Some((strip, _))) = snapshot.next_strip().inspect_err(check_error) {
        assert_eq!(strip.intersection(snapshot.header.heading.world.size.rect()), Some(strip));
    }
}

/// What is read plays to its end.
pub fn check_replay(bytes: &[u8]) {
    for game in record::parse(bytes).inspect_err(check_error).map(|loaded| loaded.games).unwrap_or_default() {
        if let Record::Events(replay) = game {
            let played = replay.events.partition_point(|timed| timed.tick <= replay.ticks());
            assert_eq!(replay.state_after(played), replay.outcome());
        }
    }
}
