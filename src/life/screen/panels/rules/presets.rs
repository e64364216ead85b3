//! The list of preset rules.

use egui::Ui;

use super::row::{ClipPlayer, RuleRow};
use crate::life::rule_search::{Preset, presets};
use crate::life::screen::panels::long_list::Previews;
use crate::life::world::Rule;
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::translate;

pub struct PresetList {
    /// The players by the index of their preset, which are kept until the window closes. A clip that failed has `None`.
    players: Previews<usize, Option<ClipPlayer>>,
}

impl Default for PresetList {
    fn default() -> Self {
        Self { players: Previews::new(usize::MAX) }
    }
}

impl PresetList {
    /// Returns the preset that the user chose, and whether a new soup is wanted too.
    pub fn show(&mut self, ui: &mut Ui, current: &Rule, cx: &Context) -> Option<(&'static Preset, bool)> {
        let indices = Vec::from_iter(0..presets().len());
        self.players.make_next(&Vec::from_iter(&indices), &cx.waker, |index| {
            let preset = &presets()[*index];
            Some(ClipPlayer::new(preset.clip().ok()?, preset.rule.clone()))
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut choice = None;
        for (index, preset) in presets().iter().enumerate() {
            let rule = preset.rule_in_place_of(current);
            let row = RuleRow {
                name: &preset.name,
                facts: None,
                description: translate(ui, &preset.line()),
                is_broken: false,
                tooltip: rule.to_string(),
                probe_name: preset.line().key(),
                is_current: rule == *current,
                player: self.players.get_mut(&index).and_then(Option::as_mut),
            };
            choice = row.show(ui).map(|starts_soup| (preset, starts_soup)).or(choice);
        }
        choice
    }
}
