//! The offer to go on with the world from last time. Nothing waits for the answer, or for the store.

use std::sync::{Arc, OnceLock};

use egui::Ui;

use super::Controls;
use crate::app::icons;
use crate::app::life::actions::{Action, WorldAction};
use crate::app::widgets::{self, Button};
use crate::store::{AUTOSAVE, Saves};
use crate::text::{Message, msg};
use crate::waker::Waker;

pub struct ResumeOffer(Arc<OnceLock<Message>>);

impl ResumeOffer {
    pub fn look_for_autosave(saves: Saves, waker: Waker) -> Self {
        let offer = Self(Arc::default());
        let found = Arc::clone(&offer.0);
        std::thread::spawn(move || {
            if let Ok(snapshot) = saves.load(AUTOSAVE) {
                let heading = &snapshot.header.heading;
                let size =
                    msg!("life-size", width = heading.world.size.width, height = heading.world.size.height);
                found.get_or_init(|| {
                    msg!("life-resume-details", size = size, generation = heading.generation)
                });
                waker.wake();
            }
        });
        offer
    }

    /// A description of the autosave, once it is known that there is one.
    pub fn found(&self) -> Option<&Message> {
        self.0.get()
    }
}

pub fn show(ui: &mut Ui, details: &Message, controls: &mut Controls) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.horizontal(|ui| {
        ui.set_min_height(36.0);
        ui.add_space(8.0);
        ui.vertical(|ui| {
            widgets::label(ui, &msg!("life-resume-offer"));
            ui.label(egui::RichText::new(widgets::word(ui, details)).small().weak());
        });
        ui.add_space(10.0);
        let keys = Action::from(WorldAction::Resume).binding().chords;
        controls.custom(
            ui,
            Button::text(msg!("life-resume-button")).keys(keys).primary(),
            WorldAction::Resume,
        );
        controls.custom(
            ui,
            Button::icon(icons::CLOSE, msg!("life-resume-decline")),
            WorldAction::DeclineResume,
        );
    });
}
