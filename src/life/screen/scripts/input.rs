//! Keys and clicks under Golly's names, and the way back for those that a script passes on to the window.

use std::collections::HashMap;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};

use crate::life::scripting::InputEvent;
use crate::shared::ui::chord::{Chord, is_function_key, is_letter};

/// Where two keys have one name, the name stands for the first.
const KEY_NAMES: [(Key, &str); 14] = [
    (Key::Space, "space"),
    (Key::Home, "home"),
    (Key::End, "end"),
    (Key::PageUp, "pageup"),
    (Key::PageDown, "pagedown"),
    (Key::Insert, "insert"),
    (Key::Delete, "delete"),
    (Key::Backspace, "delete"),
    (Key::Tab, "tab"),
    (Key::Enter, "return"),
    (Key::ArrowLeft, "left"),
    (Key::ArrowRight, "right"),
    (Key::ArrowUp, "up"),
    (Key::ArrowDown, "down"),
];
const BUTTON_NAMES: [(PointerButton, &str); 3] = [
    (PointerButton::Primary, "left"),
    (PointerButton::Middle, "middle"),
    (PointerButton::Secondary, "right"),
];

/// Remembers the presses that a script has been told of, so that it gets just their releases.
#[derive(Default)]
pub struct InputNamer {
    held_keys: HashMap<Key, String>,
    held_buttons: Vec<PointerButton>,
}

impl InputNamer {
    /// Names a frame's events. `cell_at` returns the cell at a point, unless that is covered or outside the world.
    pub fn name(&mut self, events: &[Event], cell_at: impl Fn(Pos2) -> Option<[i64; 2]>) -> Vec<InputEvent> {
        let mut named = Vec::new();
        for (index, event) in events.iter().enumerate() {
            match *event {
                Event::Key { key, pressed: true, modifiers, .. } => {
                    named.extend(self.press_key(key, modifiers, events.get(index + 1)))
                }
                Event::Key { key, pressed: false, .. } => {
                    named.extend(self.held_keys.remove(&key).map(|key| InputEvent::KeyUp { key }))
                }
                Event::PointerButton { pos, button, pressed: true, modifiers } => {
                    if let Some(([x, y], name)) = cell_at(pos).zip(button_name(button)) {
                        self.held_buttons.push(button);
                        named.push(InputEvent::Click {
                            x,
                            y,
                            button: name,
                            modifiers: modifier_names(modifiers),
                        });
                    }
                }
                Event::PointerButton { button, pressed: false, .. }
                    if self.held_buttons.contains(&button) =>
                {
                    self.held_buttons.retain(|held| *held != button);
                    named.extend(button_name(button).map(|button| InputEvent::MouseUp { button }));
                }
                // The releases will go to another window.
                Event::WindowFocused(false) => {
                    let buttons = self.held_buttons.drain(..).filter_map(button_name);
                    named.extend(buttons.map(|button| InputEvent::MouseUp { button }));
                    named.extend(self.held_keys.drain().map(|(_, key)| InputEvent::KeyUp { key }));
                }
                _ => {}
            }
        }
        named
    }

    /// `next` is the event after the press, which has any text that it typed.
    fn press_key(&mut self, key: Key, mut modifiers: Modifiers, next: Option<&Event>) -> Option<InputEvent> {
        let is_sign = |text: &str| matches!(text.as_bytes(), [byte] if byte.is_ascii_punctuation() || byte.is_ascii_digit());
        let name = match next {
            Some(Event::Text(text)) if is_sign(text) => {
                // Shift has only chosen the sign.
                modifiers.shift = false;
                text.clone()
            }
            _ if is_letter(key) || is_function_key(key) => key.name().to_lowercase(),
            _ if key == Key::Minus => "-".to_owned(),
            _ if is_sign(key.symbol_or_name()) => key.symbol_or_name().to_owned(),
            _ => KEY_NAMES.iter().find(|(named, _)| *named == key)?.1.to_owned(),
        };
        self.held_keys.insert(key, name.clone());
        Some(InputEvent::Key { key: name, modifiers: modifier_names(modifiers) })
    }
}

fn button_name(button: PointerButton) -> Option<String> {
    BUTTON_NAMES.iter().find(|(named, _)| *named == button).map(|(_, name)| name.to_string())
}

fn modifier_names(Modifiers { alt, mac_cmd, ctrl, shift, .. }: Modifiers) -> String {
    let names = [(alt, "alt"), (mac_cmd, "cmd"), (ctrl, "ctrl"), (shift, "shift")];
    let held: String = names.into_iter().filter(|(is_held, _)| *is_held).map(|(_, name)| name).collect();
    if held.is_empty() { "none".to_owned() } else { held }
}

pub fn button_of(name: &str) -> Option<PointerButton> {
    BUTTON_NAMES.iter().find(|(_, known)| *known == name).map(|(button, _)| *button)
}

pub fn chord_of(key: &str, modifiers: &str) -> Option<Chord> {
    let key = KEY_NAMES.iter().find(|(_, name)| *name == key).map_or(key, |(key, _)| key.name());
    let has_command = modifiers.contains("ctrl") || modifiers.contains("cmd");
    let prefixes = [
        (modifiers.contains("alt"), "Alt+"),
        (has_command, "Ctrl+"),
        (modifiers.contains("shift"), "Shift+"),
    ];
    let prefix: String = prefixes.into_iter().filter(|(is_held, _)| *is_held).map(|(_, text)| text).collect();
    Chord::parse(&format!("{prefix}{key}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::ui::chord::presses;

    #[test]
    fn a_key_has_gollys_name_and_means_the_same_when_it_is_passed_back() {
        let ctrl = Modifiers::CTRL | Modifiers::COMMAND;
        for (key, modifiers, typed, expected) in [
            (Key::X, Modifiers::NONE, "x", "x none"),
            (Key::F, Modifiers::SHIFT, "F", "f shift"),
            (Key::Period, Modifiers::SHIFT, ">", "> none"),
            (Key::Space, Modifiers::NONE, " ", "space none"),
            (Key::Enter, Modifiers::NONE, "", "return none"),
            (Key::ArrowLeft, Modifiers::ALT, "", "left alt"),
            (Key::Minus, ctrl | Modifiers::SHIFT, "", "- ctrlshift"),
            (Key::F10, Modifiers::NONE, "", "f10 none"),
        ] {
            let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            let mut events = vec![event(true)];
            events.extend((!typed.is_empty()).then(|| Event::Text(typed.into())));
            events.push(event(false));
            let named = InputNamer::default().name(&events, |_| None);
            let [InputEvent::Key { key, modifiers }, InputEvent::KeyUp { key: released }] = &named[..] else {
                panic!("{expected}: {named:?}");
            };
            assert_eq!((format!("{key} {modifiers}"), released), (expected.to_owned(), key));
            assert_eq!(chord_of(key, modifiers), Some(presses(&events)[0].chord), "{expected}");
        }
    }

    #[test]
    fn only_a_click_on_the_world_is_followed_by_its_release() {
        let event = |x, pressed| Event::PointerButton {
            pos: Pos2::new(x, 0.0),
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let events = [event(-1.0, true), event(1.0, false), event(1.0, true), event(-1.0, false)];
        assert_eq!(
            InputNamer::default().name(&events, |point| (point.x > 0.0).then_some([3, -4])),
            [
                InputEvent::Click { x: 3, y: -4, button: "right".into(), modifiers: "none".into() },
                InputEvent::MouseUp { button: "right".into() }
            ]
        );
    }
}
