//! Queues input that arrives faster than frames are drawn.
//!
//! A key may open a dialog, move the focus or change the tool, which takes a few frames. Later presses are held
//! back until then, so that a quick typist on a slow machine loses nothing. Pointer movement, plain typing and
//! repeats of one key cause no delay. A letter repeats only while it is held, since its second press may be the first
//! letter of a search that the first press has opened.

use std::collections::VecDeque;

use egui::{Event, Key};

use crate::shared::ui::chord::{is_function_key, is_letter, is_modifier};

/// A dialog is opened, measured and given the focus in this many frames.
const FRAMES_TO_TAKE_EFFECT: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
enum PressedInput {
    Key(Key),
    /// A letter that has been released since.
    FinishedLetter,
    /// Text that came without a key, as from an input method.
    Text,
    Button,
}

#[derive(Default)]
pub struct TypeAhead {
    waiting: VecDeque<Event>,
    /// The press that is taking effect, and the number of frames that it still needs.
    in_progress: Option<(PressedInput, u8)>,
}

impl TypeAhead {
    /// Whether more frames are needed.
    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty() || self.in_progress.is_some()
    }

    /// Queues a frame's new events, and returns those that the frame should handle. `typing` is whether a text
    /// field has the focus.
    pub fn admit(&mut self, events: Vec<Event>, typing: bool) -> Vec<Event> {
        self.waiting.extend(events);
        self.in_progress =
            self.in_progress.filter(|(_, frames)| *frames > 1).map(|(press, frames)| (press, frames - 1));
        let mut admitted = Vec::new();
        let mut has_typed = false;
        while let Some(event) = self.waiting.front() {
            // A press *has an effect* if later input must wait for it. A mouse button acts when it is released.
            let (press, has_effect) = match *event {
                Event::Key { key, pressed: true, modifiers, .. } if !is_modifier(key) => {
                    let leaves_field =
                        matches!(key, Key::Tab | Key::Enter | Key::Escape) || is_function_key(key);
                    (PressedInput::Key(key), !typing || leaves_field || modifiers.command || modifiers.alt)
                }
                Event::Key { key, pressed: false, .. } if is_letter(key) => {
                    if let Some((press, _)) = &mut self.in_progress
                        && *press == PressedInput::Key(key)
                    {
                        *press = PressedInput::FinishedLetter;
                    }
                    admitted.extend(self.waiting.pop_front());
                    continue;
                }
                Event::Text(_) if !matches!(admitted.last(), Some(Event::Key { pressed: true, .. })) => {
                    (PressedInput::Text, false)
                }
                Event::PointerButton { pressed, .. } => (PressedInput::Button, !pressed),
                _ => {
                    admitted.extend(self.waiting.pop_front());
                    continue;
                }
            };
            // A button's release does not wait for the press in progress, and neither does a repeat of that press.
            // Any other press waits, and so does everything behind it in the queue.
            let is_release = press == PressedInput::Button && has_effect;
            if !is_release && self.in_progress.is_some_and(|(earlier, _)| earlier != press) {
                break;
            }
            // A key that leaves a field gets a frame of its own. egui takes the focus away before it handles any
            // event, so the letters that were typed just before would go to the world.
            if has_typed && has_effect {
                break;
            }
            has_typed |= !has_effect && press != PressedInput::Button;
            if has_effect {
                self.in_progress = Some((press, FRAMES_TO_TAKE_EFFECT));
            }
            admitted.extend(self.waiting.pop_front());
        }
        admitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Presses `keys` all at once, and returns how many of them each frame admits.
    fn frames(keys: &[Key], typing: bool) -> Vec<usize> {
        let press = |&key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        let mut queue = TypeAhead::default();
        let mut counts = vec![queue.admit(keys.iter().map(press).collect(), typing).len()];
        while queue.is_busy() {
            counts.push(queue.admit(Vec::new(), typing).len());
        }
        counts
    }

    #[test]
    fn only_keys_that_follow_a_command_are_delayed() {
        assert_eq!(frames(&[Key::A, Key::B, Key::Tab, Key::C, Key::D], true), [2, 1, 0, 0, 2]);
        assert_eq!(frames(&[Key::Plus, Key::Plus, Key::R], false), [2, 0, 0, 1, 0, 0, 0]);
    }

    #[test]
    fn a_search_may_start_with_the_letter_that_opens_it() {
        let event = |pressed| Event::Key {
            key: Key::L,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Default::default(),
        };
        let stroke = [event(true), Event::Text("l".into()), event(false)];
        let typing = false;
        assert_eq!(TypeAhead::default().admit([stroke.clone(), stroke.clone()].concat(), typing), stroke);
    }
}
