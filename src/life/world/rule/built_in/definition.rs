//! [`Definition`]: what a built-in rule provides, and the rule file that is written from it.

use super::icon::{Icon, icons_section};
use crate::shared::text::{Language, Message};

pub trait Definition {
    fn states(&self) -> u8;

    /// Returns the text between the `@RULE` line and the colours: a description, and a `@TABLE` or a `@TREE`.
    fn transitions(&self) -> String;

    fn name_of(&self, state: u8) -> Message;

    /// Returns `0xrrggbb` for a state from 1 up. It is meant for a dark background.
    fn colour_of(&self, state: u8) -> u32;

    /// Returns the icon for a state from 1 up.
    fn icon_of(&self, state: u8) -> Icon;

    /// Writes the whole file, which Golly can read too.
    fn rule_file(&self, name: &str) -> String {
        let mut text = format!("@RULE {name}\n\n{}\n@COLORS\n", self.transitions());
        for state in 1..self.states() {
            let [_, red, green, blue] = self.colour_of(state).to_be_bytes();
            text += &format!("{state} {red} {green} {blue}\n");
        }
        text += "\n@NAMES\n";
        for state in 0..self.states() {
            text += &format!("{state} {}\n", self.name_of(state).text(Language::English));
        }
        let icons: Vec<_> = (1..self.states()).map(|state| self.icon_of(state)).collect();
        text + "\n" + &icons_section(&icons)
    }
}
