//! The Life screen's part of the help: the mouse, and the keys in force.

use egui::Key;

use super::default_keys::SECTIONS;
use crate::shared::text::{Message, msg};
use crate::shared::ui::chord::Chord;
use crate::shared::ui::help::HelpSection;
use crate::shared::ui::keymap::Keymap;

pub fn help(keymap: &Keymap) -> Vec<HelpSection> {
    let first_key = |name| keymap.chords_of(name).first().map(|chord| chord.name());
    let has_arrows = keymap.owner(Chord::Plain(Key::ArrowLeft)) == Some("life-pan-left");
    let or_key = |gesture, key: Option<Message>| [gesture].into_iter().chain(key).collect();
    let rows = vec![
        (msg!("life-help-paint"), vec![msg!("mouse-left-drag")]),
        (
            msg!("life-help-erase"),
            vec![msg!("mouse-right-drag"), msg!("key-with-ctrl", key = msg!("mouse-left-drag"))],
        ),
        (msg!("paint-help-line"), vec![msg!("key-with-shift", key = msg!("mouse-left-drag"))]),
        (
            msg!("life-help-move"),
            or_key(msg!("mouse-left-drag"), has_arrows.then(|| msg!("life-help-arrows"))),
        ),
        (msg!("life-help-pan"), vec![msg!("mouse-middle-drag"), msg!("mouse-two-fingers")]),
        (msg!("life-help-zoom"), vec![msg!("mouse-wheel"), msg!("mouse-pinch")]),
        (msg!("life-help-place"), or_key(msg!("mouse-click"), first_key("life-run"))),
        (msg!("life-help-stamp"), vec![msg!("key-with-shift", key = msg!("mouse-click"))]),
    ];
    let of_keys = SECTIONS.iter().map(|(title, table)| HelpSection::of(msg!(title), table, keymap));
    [HelpSection { title: msg!("life-help-mouse"), rows }].into_iter().chain(of_keys).collect()
}
