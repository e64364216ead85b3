//! The keys in force. They come in three layers: the defaults, a preset, and the user's choices. A layer replaces the
//! chords of the actions that it names, and takes its own chords away from all other actions.
//!
//! Actions are known by name here, so they need not come from a static table. The user's choices are the table `keys`
//! of the settings, which has a list of chords for each name.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Id;
use toml::{Table, Value};

use super::chord::Chord;
use crate::shared::text::{Message, msg};

/// Stands for the chords of an action, whichever are in force when a control shows them.
#[derive(Clone, Copy)]
pub struct Chords {
    /// The action's name, or `None` for chords that cannot be changed.
    name: Option<&'static str>,
    pub defaults: &'static [Chord],
}

impl Chords {
    pub const fn of_action(name: &'static str, defaults: &'static [Chord]) -> Self {
        Self { name: Some(name), defaults }
    }
}

impl<const COUNT: usize> From<&'static [Chord; COUNT]> for Chords {
    fn from(fixed: &'static [Chord; COUNT]) -> Self {
        Self { name: None, defaults: fixed }
    }
}

type ChordsByName = BTreeMap<String, Vec<Chord>>;

/// The default keymap knows no action, so each has its default chords.
#[derive(Default)]
pub struct Keymap {
    /// The chords without the user's choices.
    base: ChordsByName,
    in_force: ChordsByName,
    /// The names of the choices that were not understood in full. They stay in the settings, since a later release may
    /// have written them.
    pub unread: Vec<String>,
}

/// Makes `keymap` the one that key presses and all later widgets follow.
pub fn install(egui: &egui::Context, keymap: Arc<Keymap>) {
    egui.data_mut(|data| data.insert_temp(Id::NULL, keymap));
}

pub fn in_force(egui: &egui::Context) -> Arc<Keymap> {
    egui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

impl Keymap {
    pub fn new(defaults: ChordsByName, preset: ChordsByName, choices: &Table) -> Self {
        let base = overlaid(defaults, preset);
        let mut chosen = ChordsByName::new();
        let mut unread = Vec::new();
        for (name, value) in choices {
            // A single chord need not be in a list.
            let texts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let mut chords = Vec::new();
            for chord in texts.iter().filter_map(|text| Chord::parse(text.as_str()?)) {
                if chord != Chord::ESCAPE
                    && !chosen.values().flatten().chain(&chords).any(|taken| *taken == chord)
                {
                    chords.push(chord);
                }
            }
            if !base.contains_key(name) || chords.len() < texts.len() {
                unread.push(name.clone());
            }
            if base.contains_key(name) && (texts.is_empty() || !chords.is_empty()) {
                chosen.insert(name.clone(), chords);
            }
        }
        Self { in_force: overlaid(base.clone(), chosen), base, unread }
    }

    pub fn resolve(&self, chords: Chords) -> &[Chord] {
        chords.name.and_then(|name| self.in_force.get(name)).map_or(chords.defaults, Vec::as_slice)
    }

    pub fn chords_of(&self, name: &str) -> &[Chord] {
        self.in_force.get(name).map_or(&[], Vec::as_slice)
    }

    /// Returns what a hint calls the action whose name is the Fluent key `name`: its first chord, or without one its
    /// title, by which the palette finds it.
    pub fn hint(&self, name: &'static str) -> Message {
        self.chords_of(name).first().map_or(msg!("keys-quoted", action = msg!(name)), |chord| chord.name())
    }

    /// Returns the name of the action that has `chord`.
    pub fn owner(&self, chord: Chord) -> Option<&str> {
        self.in_force.iter().find(|(_, chords)| chords.contains(&chord)).map(|(name, _)| name.as_str())
    }

    /// Returns the chords that the action has without the user's choices.
    pub fn base_chords(&self, name: &str) -> &[Chord] {
        self.base.get(name).map_or(&[], Vec::as_slice)
    }

    /// Records in `choices` that the action `name` has just `chords`, which other actions lose. Returns each chord
    /// that was taken, with the name of the action that had it. A keymap made from the new choices shows the change.
    pub fn choose(&self, name: &str, chords: &[Chord], choices: &mut Table) -> Vec<(Chord, String)> {
        let mut taken = Vec::new();
        for (other, its_chords) in self.in_force.iter().filter(|(other, _)| *other != name) {
            let (lost, kept): (Vec<_>, Vec<_>) = its_chords.iter().partition(|chord| chords.contains(chord));
            if !lost.is_empty() {
                self.record(other, &kept, choices);
                taken.extend(lost.into_iter().map(|chord| (chord, other.clone())));
            }
        }
        self.record(name, chords, choices);
        taken
    }

    /// Only differences are stored, so that the other actions follow a later release's defaults.
    fn record(&self, name: &str, chords: &[Chord], choices: &mut Table) {
        if chords == self.base_chords(name) {
            choices.remove(name);
        } else {
            let texts = chords.iter().map(|chord| Value::String(chord.to_string()));
            choices.insert(name.to_owned(), Value::Array(texts.collect()));
        }
    }
}

fn overlaid(mut lower: ChordsByName, upper: ChordsByName) -> ChordsByName {
    for chords in lower.values_mut() {
        chords.retain(|chord| !upper.values().any(|taken| taken.contains(chord)));
    }
    lower.extend(upper);
    lower
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chords(texts: &str) -> Vec<Chord> {
        texts.split_whitespace().map(|text| Chord::parse(text).unwrap()).collect()
    }

    fn keymap(choices: &Table) -> Keymap {
        let layer = |rows: &[(&str, &str)]| {
            rows.iter().map(|(name, texts)| (name.to_string(), chords(texts))).collect()
        };
        let defaults = layer(&[("life-run", "Enter"), ("life-step", "N Space"), ("life-undo", "Ctrl+Z")]);
        Keymap::new(defaults, layer(&[("life-undo", "Ctrl+Z N")]), choices)
    }

    fn all_chords(keymap: &Keymap) -> [Vec<Chord>; 3] {
        ["life-run", "life-step", "life-undo"].map(|name| keymap.chords_of(name).to_vec())
    }

    #[test]
    fn each_layer_takes_its_chords_from_those_below() {
        assert_eq!(all_chords(&keymap(&Table::new())), ["Enter", "Space", "Ctrl+Z N"].map(chords));
        let chosen = keymap(&"life-run = 'space'".parse().unwrap());
        assert_eq!(all_chords(&chosen), ["Space", "", "Ctrl+Z N"].map(chords));
        assert_eq!(chosen.hint("life-run").to_string(), "Space");
        assert_eq!(chosen.hint("life-step").to_string(), "“One step on”");
    }

    #[test]
    fn an_unknown_or_damaged_choice_loses_nothing_else() {
        let text =
            "later = ['Enter']\nlife-run = 7\nlife-step = ['Hyper+X', 'Tab', 'Escape']\nlife-undo = ['Tab']";
        let mut choices: Table = text.parse().unwrap();
        let damaged = keymap(&choices);
        assert_eq!(all_chords(&damaged), ["Enter", "Tab", "Ctrl+Z N"].map(chords));
        assert_eq!(damaged.unread, ["later", "life-run", "life-step", "life-undo"]);
        damaged.choose("life-run", &chords("R"), &mut choices);
        assert!(choices.contains_key("later"));
    }

    #[test]
    fn a_chord_moves_to_another_action_and_back_by_resetting() {
        let mut choices = Table::new();
        let taken = keymap(&choices).choose("life-run", &chords("Enter N"), &mut choices);
        assert_eq!(taken, [(chords("N")[0], "life-undo".to_owned())]);
        let changed = keymap(&choices);
        assert_eq!(all_chords(&changed), ["Enter N", "Space", "Ctrl+Z"].map(chords));
        changed.choose("life-undo", changed.base_chords("life-undo"), &mut choices);
        assert_eq!(choices, Table::new());
    }
}
