//! Keyboard shortcuts. Each screen has a table that maps a [`Chord`], which is a key with its modifiers, to the
//! screen's own action type. Tooltips and the F1 help are generated from the same tables.

use egui::{Event, Key, Modifiers};

use super::request::Request;
use crate::shared::text::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    Plain(Key),
    Shift(Key),
    /// The key with Ctrl, or with Cmd on macOS.
    Command(Key),
    CommandShift(Key),
    /// The key with Alt, or with Option on macOS.
    Alt(Key),
    /// A character, whichever keys produce it in the user's layout.
    Typed(char),
}

/// An action, the Fluent key of its name, and its chords. An action without chords can be reached only by mouse.
pub struct Binding<A: 'static> {
    pub action: A,
    pub label: &'static str,
    pub chords: &'static [Chord],
}

pub const fn bind<A>(action: A, label: &'static str, chords: &'static [Chord]) -> Binding<A> {
    Binding { action, label, chords }
}

/// The keys that work on every screen.
pub const EVERYWHERE: &[Binding<Request>] = &[
    bind(Request::Help, "window-help", &[Chord::Plain(Key::F1), Chord::Typed('?')]),
    bind(
        Request::ToggleFullscreen,
        "window-fullscreen",
        &[Chord::Plain(Key::F11), Chord::CommandShift(Key::F)],
    ),
    bind(Request::Screenshot, "window-screenshot", &[Chord::Plain(Key::F12), Chord::Command(Key::P)]),
    bind(Request::Cancel, "window-escape", &[Chord::Plain(Key::Escape)]),
    bind(Request::Quit, "window-quit", &[Chord::Command(Key::Q)]),
];

impl Chord {
    pub fn matches(self, event: &Event) -> bool {
        match *event {
            Event::Text(ref text) => matches!(self, Self::Typed(wanted) if text.chars().eq([wanted])),
            Event::Key { key, pressed: true, modifiers: Modifiers::ALT, .. } => self == Self::Alt(key),
            Event::Key {
                key,
                pressed: true,
                modifiers: Modifiers { alt: false, command, shift, ctrl, mac_cmd },
                ..
            } => {
                // On a Mac, Ctrl is a modifier of its own, which no chord has.
                let has_mac_ctrl = ctrl && (mac_cmd || !command);
                let pressed = match (command, shift) {
                    (false, false) => Self::Plain(key),
                    (false, true) => Self::Shift(key),
                    (true, false) => Self::Command(key),
                    (true, true) => Self::CommandShift(key),
                };
                !has_mac_ctrl && self == pressed
            }
            _ => false,
        }
    }

    pub fn name(self) -> Message {
        let command = |rest: Message| {
            if crate::shared::platform::HAS_COMMAND_KEY {
                msg!("key-with-cmd", key = rest)
            } else {
                msg!("key-with-ctrl", key = rest)
            }
        };
        match self {
            Self::Plain(key) => key_name(key),
            Self::Shift(key) => msg!("key-with-shift", key = key_name(key)),
            Self::Command(key) => command(key_name(key)),
            Self::CommandShift(key) => command(Self::Shift(key).name()),
            Self::Alt(key) if crate::shared::platform::HAS_COMMAND_KEY => {
                msg!("key-with-option", key = key_name(key))
            }
            Self::Alt(key) => msg!("key-with-alt", key = key_name(key)),
            Self::Typed(character) => msg!("key-plain", key = character.to_string()),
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
        _ => msg!("key-plain", key = key.name()),
    }
}

/// Whether a dialog, a menu or a focused control has the keyboard.
pub fn keyboard_is_taken(egui: &egui::Context) -> bool {
    egui.egui_wants_keyboard_input() || is_dialog_or_menu_open(egui)
}

/// Whether a dialog or a menu is open.
pub fn is_dialog_or_menu_open(egui: &egui::Context) -> bool {
    egui::Popup::is_any_open(egui)
        || egui.any_popup_open()
        || egui.memory(|memory| memory.top_modal_layer().is_some())
}

/// Returns the actions of this frame's key presses, in order. There are none while a dialog or a menu is open. While
/// the user is typing, only Alt with a letter counts, and call this before the field is drawn, so that the letter is not
/// typed too. Enter, Space and the arrows are left to a control that has the focus.
pub fn pressed<'a, A: Copy + 'static>(
    egui: &egui::Context,
    table: impl IntoIterator<Item = &'a Binding<A>> + Clone,
) -> Vec<A> {
    if is_dialog_or_menu_open(egui) {
        return Vec::new();
    }
    let mut events = egui.input(|input| input.events.clone());
    if egui.text_edit_focused() {
        events.retain(is_alt_with_letter);
        let actions = actions_of(&events, table);
        if !actions.is_empty() {
            egui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
        }
        return actions;
    }
    if egui.egui_wants_keyboard_input() {
        let control_keys =
            [Key::Enter, Key::Space, Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
        events.retain(|event| !matches!(event, Event::Key { key, .. } if control_keys.contains(key)));
    }
    actions_of(&events, table)
}

/// On macOS, and together with Ctrl, the Alt key types special characters instead.
fn is_alt_with_letter(event: &Event) -> bool {
    let Event::Key { key, modifiers, .. } = event else { return false };
    let is_letter = matches!(key.name().as_bytes(), [b'A'..=b'Z']);
    is_letter && modifiers.alt && !modifiers.ctrl && !cfg!(target_os = "macos")
}

pub fn actions_of<'a, A: Copy + 'static>(
    events: &[Event],
    table: impl IntoIterator<Item = &'a Binding<A>> + Clone,
) -> Vec<A> {
    let bound = |event| {
        table.clone().into_iter().find(|binding| binding.chords.iter().any(|chord| chord.matches(event)))
    };
    events.iter().filter_map(bound).map(|binding| binding.action).collect()
}

/// Returns the row of `table` for `action`. Panics if there is none.
pub fn binding<A: PartialEq>(
    table: impl IntoIterator<Item = &'static Binding<A>>,
    action: A,
) -> &'static Binding<A> {
    table.into_iter().find(|binding| binding.action == action).expect("every action with a control is bound")
}

/// Fails if a label has no text, a chord has two meanings, or an action needs a laptop's Fn key.
#[cfg(test)]
pub fn assert_valid_bindings<'a, A: 'static>(table: impl IntoIterator<Item = &'a Binding<A>>) {
    let mut taken: Vec<_> = EVERYWHERE.iter().flat_map(|binding| binding.chords).collect();
    for binding in table {
        assert_ne!(msg!(binding.label).to_string(), binding.label);
        let needs_fn_key = |chord: &Chord| match chord {
            Chord::Plain(key)
            | Chord::Shift(key)
            | Chord::Command(key)
            | Chord::CommandShift(key)
            | Chord::Alt(key) => *key == Key::Delete || (Key::F1..=Key::F12).contains(key),
            Chord::Typed(_) => false,
        };
        assert!(binding.chords.is_empty() || !binding.chords.iter().all(needs_fn_key), "{}", binding.label);
        for chord in binding.chords {
            assert!(!taken.contains(&chord), "{chord:?} is bound twice");
            taken.push(chord);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modifiers_must_match_exactly() {
        let press = |modifiers| Event::Key {
            key: Key::Z,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        let both = press(Modifiers::COMMAND | Modifiers::SHIFT);
        assert!(Chord::CommandShift(Key::Z).matches(&both));
        assert!(!Chord::Command(Key::Z).matches(&both));
        assert!(!Chord::Plain(Key::Z).matches(&press(Modifiers::ALT)));
        assert!(Chord::Alt(Key::Z).matches(&press(Modifiers::ALT)));
        // Windows reports AltGr, which types characters, as Ctrl with Alt.
        assert!(!Chord::Alt(Key::Z).matches(&press(Modifiers::ALT | Modifiers::CTRL)));
        // A Mac's Ctrl, its Cmd, and both.
        let cmd = Modifiers::MAC_CMD | Modifiers::COMMAND;
        assert!(!Chord::Plain(Key::Z).matches(&press(Modifiers::CTRL)));
        assert!(Chord::Command(Key::Z).matches(&press(cmd)));
        assert!(!Chord::Command(Key::Z).matches(&press(cmd | Modifiers::CTRL)));
        assert!(Chord::Typed('<').matches(&Event::Text("<".into())));
    }
}
