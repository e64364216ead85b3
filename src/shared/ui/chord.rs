//! A *chord* is a key with its modifiers. Each key press is read as exactly one chord, so it can have only one meaning.

use std::fmt;
use std::ops::Range;

use egui::{Event, Key, Modifiers};

use crate::shared::platform::HAS_COMMAND_KEY;
use crate::shared::text::{Message, msg};

/// With Ctrl, these letters work on the text of a field.
const EDITING_LETTERS: [Key; 6] = [Key::A, Key::C, Key::V, Key::X, Key::Y, Key::Z];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Chord {
    Plain(Key),
    Shift(Key),
    /// The key with Ctrl, or with Cmd on macOS.
    Command(Key),
    CommandShift(Key),
    /// The key with Alt, or with Option on macOS.
    Alt(Key),
    /// A digit or a sign, whichever keys produce it in the user's layout.
    Typed(char),
}

/// A key press among a frame's events.
pub struct Press {
    pub chord: Chord,
    /// The indices of its events: that of the key, and that of the text which it typed.
    pub events: Range<usize>,
}

/// Returns the presses among `events`, without those that are no chord, such as Alt+Shift with a key.
pub fn presses(events: &[Event]) -> Vec<Press> {
    let typed_at = |index: usize| match events.get(index) {
        Some(Event::Text(text)) => text.parse::<char>().ok(),
        _ => None,
    };
    let mut presses = Vec::new();
    let mut index = 0;
    while index < events.len() {
        let (chord, length) = match events[index] {
            // A held Esc would go on to cancel one thing after another.
            Event::Key { key: Key::Escape, repeat: true, .. } => (None, 1),
            Event::Key { key, pressed: true, modifiers, .. } => {
                let typed = typed_at(index + 1);
                (Chord::of_press(key, modifiers, typed), if typed.is_some() { 2 } else { 1 })
            }
            _ => (typed_at(index).map(Chord::Typed).filter(|chord| chord.can_be_pressed()), 1),
        };
        presses.extend(chord.map(|chord| Press { chord, events: index..index + length }));
        index += length;
    }
    presses
}

pub fn is_letter(key: Key) -> bool {
    matches!(key.name().as_bytes(), [b'A'..=b'Z'])
}

/// Whether `key` types a digit or a sign. Which one it types depends on Shift and on the layout.
fn is_sign(key: Key) -> bool {
    !is_letter(key) && !is_arrow(key) && key.symbol_or_name().chars().count() == 1
}

fn is_arrow(key: Key) -> bool {
    matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown)
}

/// Whether `key` has a use in a text field with any modifier. Ctrl+Space switches the input method.
fn is_for_editing(key: Key) -> bool {
    is_arrow(key)
        || matches!(key, Key::Space | Key::Insert | Key::Delete | Key::Backspace | Key::Home | Key::End)
}

pub fn is_function_key(key: Key) -> bool {
    (Key::F1..=Key::F35).contains(&key)
}

pub fn is_modifier(key: Key) -> bool {
    use Key::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    matches!(
        key,
        ShiftLeft | ShiftRight | ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight
    )
}

impl Chord {
    pub const ESCAPE: Self = Self::Plain(Key::Escape);

    fn of_press(key: Key, modifiers: Modifiers, typed: Option<char>) -> Option<Self> {
        let Modifiers { alt, command, shift, ctrl, mac_cmd } = modifiers;
        // A Mac's Option key types the brackets and other signs of many layouts.
        let typed = typed.filter(|typed| !alt || (HAS_COMMAND_KEY && typed.is_ascii()));
        // The letters of other alphabets count as the Latin ones on the same keys.
        let sign = typed.filter(|typed| *typed != ' ' && !(typed.is_alphabetic() && is_letter(key)));
        // On a Mac, Ctrl is a modifier of its own, which no chord has.
        let has_mac_ctrl = ctrl && (mac_cmd || !command);
        let chord = match (sign, command, shift) {
            (Some(sign), ..) => Self::Typed(sign),
            _ if modifiers == Modifiers::ALT => Self::Alt(key),
            _ if alt || has_mac_ctrl => return None,
            (None, false, false) => Self::Plain(key),
            (None, false, true) => Self::Shift(key),
            (None, true, false) => Self::Command(key),
            (None, true, true) => Self::CommandShift(key),
        };
        chord.can_be_pressed().then_some(chord)
    }

    /// Whether any press is read as this chord. Signs without Ctrl or Alt are always [`Self::Typed`], and letters
    /// never are.
    pub fn can_be_pressed(self) -> bool {
        match self {
            Self::Plain(key) | Self::Shift(key) => !is_modifier(key) && !is_sign(key),
            Self::Command(key) | Self::CommandShift(key) | Self::Alt(key) => !is_modifier(key),
            Self::Typed(sign) => !(sign.is_ascii_alphabetic() || sign.is_whitespace() || sign.is_control()),
        }
    }

    /// Whether a text field has no use for the chord, so that it keeps its meaning while the user is typing.
    pub fn works_while_typing(self) -> bool {
        match self {
            Self::Plain(key) | Self::Shift(key) => is_function_key(key),
            Self::Command(key) | Self::CommandShift(key) => {
                !is_for_editing(key) && !EDITING_LETTERS.contains(&key)
            }
            // On macOS, Option types special characters.
            Self::Alt(key) => !HAS_COMMAND_KEY && !is_for_editing(key),
            Self::Typed(_) => false,
        }
    }

    /// Whether the chord works a control that has the focus, or moves the focus on.
    pub fn is_for_controls(self) -> bool {
        matches!(self, Self::Plain(key) | Self::Shift(key)
            if is_arrow(key) || matches!(key, Key::Enter | Key::Space | Key::Tab))
    }

    /// Reads the form that [`fmt::Display`] writes, such as `Ctrl+Shift+K`, in any case.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(sign) = text.parse().map(Self::Typed)
            && sign.can_be_pressed()
        {
            return Some(sign);
        }
        let text = text.to_ascii_lowercase().replace("cmd+", "ctrl+");
        let forms = [
            ("ctrl+shift+", Self::CommandShift as fn(Key) -> Self),
            ("ctrl+", Self::Command),
            ("shift+", Self::Shift),
            ("alt+", Self::Alt),
            ("", Self::Plain),
        ];
        let (name, chord) =
            forms.into_iter().find_map(|(prefix, chord)| Some((text.strip_prefix(prefix)?, chord)))?;
        let named = Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name));
        Some(chord(named.or_else(|| Key::from_name(name))?)).filter(|chord| chord.can_be_pressed())
    }

    pub fn name(self) -> Message {
        let command = |rest: Message| {
            if HAS_COMMAND_KEY { msg!("key-with-cmd", key = rest) } else { msg!("key-with-ctrl", key = rest) }
        };
        match self {
            Self::Plain(key) => key_name(key),
            Self::Shift(key) => msg!("key-with-shift", key = key_name(key)),
            Self::Command(key) => command(key_name(key)),
            Self::CommandShift(key) => command(Self::Shift(key).name()),
            Self::Alt(key) if HAS_COMMAND_KEY => {
                msg!("key-with-option", key = key_name(key))
            }
            Self::Alt(key) => msg!("key-with-alt", key = key_name(key)),
            Self::Typed(character) => msg!("key-plain", key = character.to_string()),
        }
    }
}

/// This is the form in the settings, which is the same in every language and on every system.
impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(key) => write!(out, "{}", key.name()),
            Self::Shift(key) => write!(out, "Shift+{}", key.name()),
            Self::Command(key) => write!(out, "Ctrl+{}", key.name()),
            Self::CommandShift(key) => write!(out, "Ctrl+Shift+{}", key.name()),
            Self::Alt(key) => write!(out, "Alt+{}", key.name()),
            Self::Typed(sign) => write!(out, "{sign}"),
        }
    }
}

fn key_name(key: Key) -> Message {
    match key {
        Key::Enter => msg!("key-enter"),
        Key::Space => msg!("key-space"),
        Key::Escape => msg!("key-escape"),
        Key::Delete => msg!("key-delete"),
        Key::Backspace => msg!("key-backspace"),
        Key::PageUp => msg!("key-page-up"),
        Key::PageDown => msg!("key-page-down"),
        Key::Home => msg!("key-home"),
        Key::End => msg!("key-end"),
        Key::ArrowLeft => msg!("key-left"),
        Key::ArrowRight => msg!("key-right"),
        Key::ArrowUp => msg!("key-up"),
        Key::ArrowDown => msg!("key-down"),
        Key::Insert => msg!("key-insert"),
        _ => msg!("key-plain", key = key.symbol_or_name()),
    }
}

/// Panics unless `text` is refused, or is a chord that can be pressed and is read back from its own text.
#[cfg(any(test, feature = "fuzz"))]
pub fn check_parsing(text: &str) {
    if let Some(chord) = Chord::parse(text) {
        assert!(chord.can_be_pressed());
        assert_eq!(Chord::parse(&chord.to_string()), Some(chord));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Returns the chords of one press of `key`, which types `text`.
    fn read(key: Key, modifiers: Modifiers, text: &str) -> Vec<Chord> {
        let mut events =
            vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }];
        events.extend((!text.is_empty()).then(|| Event::Text(text.into())));
        presses(&events).iter().map(|press| press.chord).collect()
    }

    #[test]
    fn modifiers_must_match_exactly() {
        assert_eq!(read(Key::Z, Modifiers::COMMAND | Modifiers::SHIFT, ""), [Chord::CommandShift(Key::Z)]);
        assert_eq!(read(Key::Z, Modifiers::ALT, ""), [Chord::Alt(Key::Z)]);
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        assert_eq!(read(Key::Z, Modifiers::ALT | Modifiers::CTRL, ""), []);
        // A Mac's Ctrl, its Cmd, and both.
        let cmd = Modifiers::MAC_CMD | Modifiers::COMMAND;
        assert_eq!(read(Key::Z, Modifiers::CTRL, ""), []);
        assert_eq!(read(Key::Z, cmd, ""), [Chord::Command(Key::Z)]);
        assert_eq!(read(Key::Z, cmd | Modifiers::CTRL, ""), []);
        assert_eq!(read(Key::ShiftLeft, Modifiers::SHIFT, ""), []);
    }

    #[test]
    fn a_press_is_one_chord_in_every_layout() {
        assert_eq!(read(Key::Comma, Modifiers::SHIFT, "<"), [Chord::Typed('<')]);
        assert_eq!(read(Key::Space, Modifiers::SHIFT, " "), [Chord::Shift(Key::Space)]);
        // Dvorak's < is on the key W, and Russian has ф on the key A.
        assert_eq!(read(Key::W, Modifiers::SHIFT, "<"), [Chord::Typed('<')]);
        assert_eq!(read(Key::A, Modifiers::NONE, "ф"), [Chord::Plain(Key::A)]);
        assert_eq!(read(Key::Semicolon, Modifiers::NONE, "ö"), [Chord::Typed('ö')]);
        let typed = if HAS_COMMAND_KEY { "¡" } else { "1" };
        assert_eq!(read(Key::Num1, Modifiers::ALT, typed), [Chord::Alt(Key::Num1)]);
    }

    #[test]
    fn every_chord_is_read_back_from_its_text() {
        let forms = [Chord::Plain, Chord::Shift, Chord::Command, Chord::CommandShift, Chord::Alt];
        let of_keys = Key::ALL.iter().flat_map(|key| forms.map(|form| form(*key)));
        for chord in of_keys.chain(('!'..='ÿ').map(Chord::Typed)).filter(|chord| chord.can_be_pressed()) {
            assert_eq!(Chord::parse(&chord.to_string()), Some(chord));
        }
        assert_eq!(Chord::parse("cmd+,"), Some(Chord::Command(Key::Comma)));
        assert_eq!(Chord::parse("Ctrl++"), Some(Chord::Command(Key::Plus)));
        assert_eq!(["", "Ctrl+", "Shift+1", "Alt+Shift+K", "Hyper+K"].map(Chord::parse), [None; 5]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn mutated_text_is_refused_or_is_a_chord(text in r"(Ctrl\+|Shift\+|Alt\+|.){0,3}(Home|F1|.?)") {
            check_parsing(&text);
        }
    }
}
