//! How autosaves are named, and which of them are pruned.
//!
//! Each autosave is a file with a dated name and an `AutosaveMark` in its label, the part of its header that names the
//! save. Users see the newest under the name `autosave`. An ordinary save can also be stored under that name, but only
//! while there are no autosaves, so it counts as the oldest.

use std::cmp::Reverse;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::file_store::FileStore;
use super::listing::{Save, SaveKind};
use crate::shared::text::Message;

/// The name of the newest autosave.
pub const AUTOSAVE: &str = "autosave";
/// The name that users see for a save that is stored as [`AUTOSAVE`], once there is a newer autosave.
pub const EARLIER_AUTOSAVE: &str = "autosave-earlier";

/// The most autosaves that pruning leaves, not counting older ones that the user requested by saving as [`AUTOSAVE`].
pub const MAX_AUTOSAVES: usize = 30;
/// This many of the newest autosaves are never pruned to meet [`MAX_AUTOSAVES`].
const NEWEST_KEPT: usize = 10;
/// The limit on the total size of the autosaves, not counting the newest or those that the user requested.
const MAX_OLDER_BYTES: u64 = 2 << 30;
/// An autosave older than this is *stale*, and is the first to go when there are too many.
const STALE_AFTER: SignedDuration = SignedDuration::from_hours(7 * 24);

/// Returns the first of `base`, `base-2`, `base-3` and so on that is not taken.
pub fn free_name(base: &str, mut is_taken: impl FnMut(&str) -> bool) -> String {
    let mut name = base.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{base}-{number}");
    }
    name
}

pub fn dated_name(time: Timestamp) -> String {
    format!("{AUTOSAVE}-{}", time.to_zoned(TimeZone::system()).strftime("%Y-%m-%d-%H%M%S"))
}

/// Returns a key that sorts autosaves from the oldest to the newest. A save without a mark comes first.
fn recency(save: &Save) -> Option<(u64, Timestamp)> {
    save.label.autosave.map(|mark| (mark.number, save.saved_at))
}

/// Lists the autosaves under their stored names, with the newest first.
pub fn list(file_store: &FileStore) -> Result<Vec<Save>, Message> {
    let mut saves = file_store.list(AUTOSAVE)?.saves;
    saves.retain(|save| save.label.autosave.is_some());
    saves.sort_by_key(|save| Reverse(recency(save)));
    Ok(saves)
}

/// Sets the kind of each autosave in a complete list of `saves`, and the name that users see for it.
pub fn assign_display_names(saves: &mut [Save]) {
    let earlier = free_name(EARLIER_AUTOSAVE, |name| saves.iter().any(|save| save.name == name));
    let mut autosaves: Vec<_> =
        saves.iter_mut().filter(|save| save.label.autosave.is_some() || save.name == AUTOSAVE).collect();
    autosaves.sort_by_key(|save| Reverse(recency(save)));
    for (index, save) in autosaves.into_iter().enumerate() {
        save.kind = if index == 0 { SaveKind::NewestAutosave } else { SaveKind::OlderAutosave };
        if save.name == AUTOSAVE {
            save.stable_name.clone_from(&earlier);
        }
        save.name = if index == 0 { AUTOSAVE.to_owned() } else { save.stable_name.clone() };
    }
}

/// Returns the autosaves that must be deleted. `autosaves` has the newest first.
///
/// To meet the limit on size, the largest go first, so that one huge soup does not displace many drawings. To
/// meet the limit on their number, stale ones go first and then those of the busiest day, so that one busy
/// day does not displace the days before it.
pub fn to_prune(autosaves: &[Save], now: Timestamp) -> Vec<&Save> {
    let is_automatic = |save: &&Save| save.label.autosave.is_some_and(|mark| !mark.requested);
    let mut older: Vec<&Save> = autosaves.iter().skip(1).filter(is_automatic).collect();
    let mut to_prune = Vec::new();
    while older.iter().map(|save| save.bytes).sum::<u64>() > MAX_OLDER_BYTES {
        let largest = (0..older.len()).max_by_key(|index| older[*index].bytes);
        to_prune.extend(largest.map(|index| older.remove(index)));
    }
    let day = |save: &Save| save.saved_at.to_zoned(TimeZone::system()).date();
    // `older` lacks the newest autosave, which also counts towards `MAX_AUTOSAVES` and `NEWEST_KEPT`.
    while older.len() >= MAX_AUTOSAVES {
        let removal_priority = |index: &usize| {
            let save = older[*index];
            let is_stale = now.duration_since(save.saved_at) > STALE_AFTER;
            let same_day = older.iter().filter(|other| day(other) == day(save)).count();
            (is_stale, same_day, *index)
        };
        let chosen = (NEWEST_KEPT - 1..older.len()).max_by_key(removal_priority);
        to_prune.extend(chosen.map(|index| older.remove(index)));
    }
    to_prune
}
