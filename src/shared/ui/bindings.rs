//! Keyboard shortcuts. Each screen has a table that maps a [`Chord`], which is a key with its modifiers, to the
//! screen's own action type. The tables hold the defaults, and [`super::keymap`] knows the keys in force.

use egui::{Event, FocusDirection, Id, Key};

pub use super::chord::Chord;
use super::chord::{Press, presses};
use super::keymap::{self, Chords, Keymap};
use super::request::Request;

/// An action, the Fluent key of its title, and its chords. The settings store the user's keys under that Fluent key, so
/// it must not change.
pub struct Binding<A: 'static> {
    pub action: A,
    pub label: &'static str,
    pub chords: Chords,
}

pub const fn bind<A>(action: A, label: &'static str, defaults: &'static [Chord]) -> Binding<A> {
    Binding { action, label, chords: Chords::of_action(label, defaults) }
}

/// Marks, in egui's data, that the next frame's keys are recorded and not obeyed.
#[derive(Clone, Default)]
struct Recording;

/// The keys that work on every screen.
pub const EVERYWHERE: &[Binding<Request>] = &[
    bind(Request::Help, "window-help", &[Chord::Plain(Key::F1), Chord::Typed('?')]),
    bind(
        Request::ToggleFullscreen,
        "window-fullscreen",
        &[Chord::Plain(Key::F11), Chord::CommandShift(Key::F)],
    ),
    bind(Request::Screenshot, "window-screenshot", &[Chord::Plain(Key::F12), Chord::Command(Key::P)]),
    bind(Request::Cancel, "window-escape", &[Chord::ESCAPE]),
    bind(Request::Quit, "window-quit", &[Chord::Command(Key::Q)]),
];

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

/// Returns the same as [`pressed_even_in_dialogs`], or nothing while a dialog or a menu is open.
pub fn pressed<'a, A: Copy + 'static>(
    egui: &egui::Context,
    table: impl IntoIterator<Item = &'a Binding<A>> + Clone,
) -> Vec<A> {
    if is_dialog_or_menu_open(egui) { Vec::new() } else { pressed_even_in_dialogs(egui, table) }
}

/// Returns the actions of this frame's key presses, in order. A field or a control that has the focus keeps the keys
/// that it has a use for. Call this before any field is drawn, so that the other keys do not reach it too.
pub fn pressed_even_in_dialogs<'a, A: Copy + 'static>(
    egui: &egui::Context,
    table: impl IntoIterator<Item = &'a Binding<A>> + Clone,
) -> Vec<A> {
    let keymap = keymap::in_force(egui);
    meanings_even_in_dialogs(egui, |chord| action_of(chord, &keymap, table.clone()))
}

/// Like [`pressed`], for actions that are in no table.
pub fn meanings<A>(egui: &egui::Context, meaning_of: impl Fn(Chord) -> Option<A>) -> Vec<A> {
    if is_dialog_or_menu_open(egui) { Vec::new() } else { meanings_even_in_dialogs(egui, meaning_of) }
}

fn meanings_even_in_dialogs<A>(egui: &egui::Context, meaning_of: impl Fn(Chord) -> Option<A>) -> Vec<A> {
    let is_typing = egui.text_edit_focused();
    let has_focus = egui.egui_wants_keyboard_input();
    let mut actions = Vec::new();
    // Going backwards keeps the indices of the earlier events right.
    for Press { chord, events } in egui.input(|input| presses(&input.events)).into_iter().rev() {
        let is_kept =
            if is_typing { !chord.works_while_typing() } else { has_focus && chord.is_for_controls() };
        let Some(action) = meaning_of(chord).filter(|_| !is_kept) else { continue };
        actions.push(action);
        if is_typing {
            egui.input_mut(|input| drop(input.events.drain(events)));
        }
    }
    actions.reverse();
    actions
}

pub fn action_of<'a, A: Copy + 'static>(
    chord: Chord,
    keymap: &Keymap,
    table: impl IntoIterator<Item = &'a Binding<A>>,
) -> Option<A> {
    table
        .into_iter()
        .find(|binding| keymap.resolve(binding.chords).contains(&chord))
        .map(|binding| binding.action)
}

/// Keeps Tab from giving a control the focus if it is the key of an action. Call it before any control is drawn.
pub fn reserve_tab(egui: &egui::Context) {
    let keymap = keymap::in_force(egui);
    let is_bound_tab = |press: &Press| {
        matches!(press.chord, Chord::Plain(Key::Tab) | Chord::Shift(Key::Tab))
            && keymap.owner(press.chord).is_some()
    };
    if !keyboard_is_taken(egui) && egui.input(|input| presses(&input.events)).iter().any(is_bound_tab) {
        egui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
}

/// Takes this frame's keys away from all controls, and returns the first chord among them. As long as this is called in
/// every frame, no key is obeyed.
pub fn record(egui: &egui::Context) -> Option<Chord> {
    egui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    let chord = egui.input_mut(|input| {
        let chord = presses(&input.events).first().map(|press| press.chord);
        input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)));
        chord
    });
    egui.data_mut(|data| data.insert_temp(Id::NULL, Recording));
    chord
}

/// Returns whether [`record`] was called since this was last asked.
pub fn take_recording_mark(egui: &egui::Context) -> bool {
    egui.data_mut(|data| data.remove_temp::<Recording>(Id::NULL)).is_some()
}

/// Returns the row of `table` for `action`. Panics if there is none.
pub fn binding<A: PartialEq>(
    table: impl IntoIterator<Item = &'static Binding<A>>,
    action: A,
) -> &'static Binding<A> {
    table.into_iter().find(|binding| binding.action == action).expect("every action with a control is bound")
}

/// Fails if a label has no text, a chord cannot be pressed or has two meanings, or an action needs a laptop's Fn key.
#[cfg(test)]
pub fn assert_valid_bindings<'a, A: 'static>(table: impl IntoIterator<Item = &'a Binding<A>>) {
    let mut taken: Vec<_> = EVERYWHERE.iter().flat_map(|binding| binding.chords.defaults).collect();
    for binding in table {
        assert_ne!(crate::shared::text::msg!(binding.label).to_string(), binding.label);
        let needs_fn_key = |chord: &Chord| match chord {
            Chord::Plain(key)
            | Chord::Shift(key)
            | Chord::Command(key)
            | Chord::CommandShift(key)
            | Chord::Alt(key) => *key == Key::Delete || super::chord::is_function_key(*key),
            Chord::Typed(_) => false,
        };
        let chords = binding.chords.defaults;
        assert!(chords.is_empty() || !chords.iter().all(needs_fn_key), "{}", binding.label);
        for chord in chords {
            assert!(chord.can_be_pressed(), "{chord:?} cannot be pressed");
            assert!(!taken.contains(&chord), "{chord:?} is bound twice");
            taken.push(chord);
        }
    }
}
