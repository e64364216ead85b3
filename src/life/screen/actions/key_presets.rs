//! The preset of Golly's keys, and the keymap that the settings ask for.

use super::default_keys::SECTIONS;
use super::script::SCRIPT_PREFIX;
use crate::shared::settings::Settings;
use crate::shared::ui::bindings::{Chord, EVERYWHERE};
use crate::shared::ui::keymap::{Chords, Keymap};
use crate::shared::ui::request::Request;

/// The preset's name in the settings.
pub const GOLLY_PRESET: &str = "golly";

/// The actions whose keys differ in Golly 5.1, with their chords. Where Golly has a key both with and without Ctrl, the
/// one with Ctrl keeps its meaning here, unless that would change cells.
const GOLLY: &[(&str, &str)] = &[
    ("keys-change", "Ctrl+, ,"),
    ("window-help", "F1 ? H"),
    ("life-open-clipboard", "Ctrl+Shift+O Alt+O"),
    ("life-about", "I Ctrl+I"),
    ("life-undo", "Ctrl+Z Z"),
    ("life-redo", "Ctrl+Shift+Z Shift+Z Ctrl+Y"),
    ("life-paste", "Ctrl+V V"),
    ("life-select-all", "Ctrl+A A"),
    ("keys-drop", "K"),
    ("states-pick", "F3"),
    ("states-palette", "."),
    ("life-step", "Tab N"),
    ("keys-fit-selection", "Shift+F"),
    ("life-slower", "- _"),
    ("life-algorithm", "Ctrl+U"),
    ("life-zoom-in", "] PageUp Ctrl+] F6"),
    ("life-zoom-out", "[ PageDown Ctrl+[ F7"),
    ("keys-middle", "M Ctrl+M"),
    ("keys-zoom-1", "1"),
    ("keys-zoom-2", "2"),
    ("keys-zoom-4", "4"),
    ("keys-zoom-8", "8"),
    ("keys-zoom-16", "6"),
    ("keys-zoom-32", "3"),
    ("build-shrink", "S Shift+A"),
    ("life-advance", "Ctrl+Space Shift+N"),
    ("build-advance-outside", "Shift+Space Shift+X"),
    // Golly lacks the following actions, and has another use for their keys. They move to Alt.
    ("life-smaller-brush", "Alt+,"),
    ("life-larger-brush", "Alt+."),
    ("build-generation-back", "Alt+B"),
    ("build-pick-up", "Alt+P"),
    ("life-invert", "Alt+N"),
    ("labels-tool", "Alt+L"),
    ("build-tile", "Alt+T"),
    ("life-fit-world", "Alt+F"),
    ("life-activity", "Alt+V"),
    ("life-minimap", "Alt+M"),
    ("paint-next-mirror", "Alt+X"),
    ("explore-census", "Alt+C"),
    ("rules-reseed", "Alt+S"),
    ("rules-next-symmetry", "Alt+Y"),
];

/// An action whose keys the user can change.
pub struct Changeable {
    /// The name in the settings, which is also the Fluent key of the title.
    pub name: &'static str,
    /// The Fluent key of the title of its section.
    pub section: &'static str,
    chords: Chords,
}

/// Lists the Life screen's actions and the window's. Esc is not among them, since it is the way out of everything.
pub fn changeable() -> impl Iterator<Item = Changeable> {
    let of_life = SECTIONS.iter().flat_map(|(section, table)| {
        table.iter().map(|binding| Changeable { name: binding.label, section, chords: binding.chords })
    });
    let of_window = EVERYWHERE.iter().filter(|binding| binding.action != Request::Cancel);
    of_life.chain(of_window.map(|binding| Changeable {
        name: binding.label,
        section: "help-everywhere",
        chords: binding.chords,
    }))
}

pub fn keymap(settings: &Settings) -> Keymap {
    let defaults = changeable().map(|action| (action.name.to_owned(), action.chords.defaults.to_vec()));
    // A script keeps its keys whether or not its file is there.
    let scripts = settings.keys.keys().filter(|name| name.starts_with(SCRIPT_PREFIX));
    let defaults = defaults.chain(scripts.map(|name| (name.clone(), Vec::new())));
    let preset = if settings.key_preset.as_deref() == Some(GOLLY_PRESET) { GOLLY } else { &[] };
    let parse = |chord| Chord::parse(chord).expect("the preset's chords are valid");
    let preset = preset
        .iter()
        .map(|(name, chords)| (name.to_string(), chords.split_whitespace().map(parse).collect()));
    let mut keymap = Keymap::new(defaults.collect(), preset.collect(), &settings.keys);
    keymap.unread.extend(settings.key_preset.clone().filter(|name| name != GOLLY_PRESET));
    keymap
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn owner(keymap: &Keymap, chord: &str) -> Option<String> {
        keymap.owner(Chord::parse(chord).unwrap()).map(str::to_owned)
    }

    #[test]
    fn gollys_preset_gives_each_key_one_meaning_and_leaves_no_action_without_its_keys() {
        let golly = keymap(&Settings { key_preset: Some(GOLLY_PRESET.into()), ..Settings::default() });
        let names: HashSet<_> = changeable().map(|action| action.name).collect();
        assert_eq!(names.len(), changeable().count(), "two actions have the same name");
        assert_eq!(Vec::from_iter(GOLLY.iter().filter(|(name, _)| !names.contains(name))), [&("", ""); 0]);
        let mut without_keys = Vec::new();
        for Changeable { name, chords, .. } in changeable() {
            assert!(golly.chords_of(name).iter().all(|chord| golly.owner(*chord) == Some(name)), "{name}");
            if golly.chords_of(name).is_empty() && !chords.defaults.is_empty() {
                without_keys.push(name);
            }
        }
        assert_eq!(without_keys, [""; 0]);
        assert_eq!(owner(&golly, "V").unwrap(), "life-paste");
        // Golly has these keys for things that are not here, so they must not change any cells.
        assert_eq!(["Shift+S", "Shift+T"].map(|chord| owner(&golly, chord)), [None, None]);
    }

    #[test]
    fn no_name_under_which_keys_are_stored_has_gone() {
        let names = include_str!("../../../../tests/fixtures/keys/names.txt").lines();
        let gone: Vec<_> = names.filter(|name| !changeable().any(|action| action.name == *name)).collect();
        assert_eq!(gone, [""; 0]);
    }

    #[test]
    fn stored_keys_keep_their_meaning() {
        let text = include_str!("../../../../tests/fixtures/keys/settings.toml");
        let stored = keymap(&toml::from_str(text).unwrap());
        assert_eq!(stored.unread, [""; 0]);
        assert_eq!(
            ["#", "Alt+Right", "Ctrl+Shift+."].map(|chord| owner(&stored, chord).unwrap()),
            ["life-step"; 3]
        );
        assert_eq!(owner(&stored, "F10").unwrap(), "window-quit");
        assert_eq!(["N", "Alt+S", "Ctrl+Q"].map(|chord| owner(&stored, chord)), [None, None, None]);
    }
}
