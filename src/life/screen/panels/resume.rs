//! The card that offers to resume from the newest autosave. The autosave is looked up in the background,
//! and the window can be used whether or not the user answers.

use std::sync::{Arc, OnceLock};

use egui::Ui;

use super::controls::ActionControls;
use crate::life::pattern::WorldMetadata;
use crate::life::screen::actions::{Action, PanelAction};
use crate::life::screen::formatting;
use crate::life::store::{Save, SaveKind, Saves};
use crate::shared::text::msg;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::waker::Waker;

pub struct ResumeOffer(Arc<OnceLock<OfferedAutosave>>);

pub struct OfferedAutosave {
    /// A name that still refers to this autosave after a newer one has been written.
    pub stable_name: String,
    metadata: WorldMetadata,
}

impl ResumeOffer {
    pub fn look_for_autosave(saves: Saves, waker: Waker) -> Self {
        let offer = Self(Arc::default());
        let found = Arc::clone(&offer.0);
        std::thread::spawn(move || {
            let newest = saves.list().saves.into_iter().find(|save| save.kind == SaveKind::NewestAutosave);
            if let Some(Save { stable_name, preview: Ok(preview), .. }) = newest {
                found.get_or_init(|| OfferedAutosave { stable_name, metadata: preview.header.metadata });
                waker.wake();
            }
        });
        offer
    }

    /// Returns the autosave, once it is known that there is one.
    pub fn found(&self) -> Option<&OfferedAutosave> {
        self.0.get()
    }
}

pub fn show(ui: &mut Ui, OfferedAutosave { metadata, .. }: &OfferedAutosave, controls: &mut ActionControls) {
    let generation = formatting::very_short_count(&metadata.generation, widgets::language(ui));
    let details = &msg!(
        "life-resume-details",
        size = formatting::world_briefly(metadata.world.topology),
        generation = generation
    );
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.horizontal(|ui| {
        ui.set_min_height(36.0);
        ui.add_space(8.0);
        ui.vertical(|ui| {
            widgets::label(ui, &msg!("life-resume-offer"));
            ui.label(egui::RichText::new(widgets::translate(ui, details)).small().weak());
        });
        ui.add_space(10.0);
        let keys = Action::from(PanelAction::Resume).binding().chords;
        controls.custom(
            ui,
            Button::text(msg!("life-resume-button")).keys(keys).primary(),
            PanelAction::Resume,
        );
        controls.custom(
            ui,
            Button::icon(icons::CLOSE, msg!("life-resume-decline")),
            PanelAction::DeclineResume,
        );
    });
}
