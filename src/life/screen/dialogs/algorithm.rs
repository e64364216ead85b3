//! The dialog that *pins* an algorithm, so that the engine uses no other, or leaves the choice to the engine.

use egui::Ui;

use crate::life::document::Status;
use crate::life::engine::Algorithm;
use crate::life::screen::formatting;
use crate::shared::text::msg;
use crate::shared::ui::widgets;

/// Returns the choice that was clicked: an algorithm to pin, or `Some(None)` for the engine's own choice.
pub fn show(ui: &mut Ui, status: &Status) -> Option<Option<Algorithm>> {
    ui.spacing_mut().item_spacing.y = 4.0;
    let mut chosen = None;
    for (pinned, help) in [
        (None, msg!("life-automatic-help")),
        (Some(Algorithm::Tiles), msg!("life-tiles-help")),
        (Some(Algorithm::HashLife), msg!("life-hashlife-help")),
    ] {
        let name = pinned.map_or(msg!("life-automatic"), formatting::algorithm);
        if widgets::choice(ui, &name, &help, pinned == status.pinned) {
            chosen = Some(pinned);
        }
    }
    ui.add_space(6.0);
    let help = match &status.world {
        world if Algorithm::HashLife.supports(world) => msg!("life-algorithm-help"),
        world if world.rule.range_rule().is_some() => msg!("life-range-needs-tiles"),
        world if !world.topology.suits_trees() => msg!("life-edges-need-tiles"),
        _ => msg!("life-filling-needs-tiles"),
    };
    widgets::weak(ui, &help);
    chosen
}
