//! The card that offers to go on with earlier work: the tabs that wait to come back, or else the newest autosave.
//! The autosave is looked up in the background, and the window can be used whether or not the user answers.

use std::sync::{Arc, OnceLock};

use egui::Ui;

use super::controls::ActionControls;
use crate::life::pattern::WorldMetadata;
use crate::life::screen::actions::{Action, PanelAction, TabAction};
use crate::life::screen::formatting;
use crate::life::store::session::TabRecord;
use crate::life::store::{AUTOSAVE, Save, SaveKind, Saves, session_folder};
use crate::shared::text::{Message, msg};
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::waker::Waker;

/// A world's name is cut to this many letters.
const LONGEST_NAME: usize = 32;

pub enum ResumeOffer {
    /// The number of tabs that wait.
    Tabs(usize),
    Autosave(Arc<OnceLock<OfferedAutosave>>),
}

pub struct OfferedAutosave {
    resumption: Resumption,
    world_name: Option<String>,
    metadata: WorldMetadata,
}

/// How to go on with a single world.
#[derive(Clone)]
pub enum Resumption {
    /// As the tab that it was.
    Tab(Box<TabRecord>),
    /// From the autosave of this name.
    Autosave(String),
}

impl ResumeOffer {
    /// Offers the newest autosave that is not in a tab of another window. `lone` are the tabs that windows with only
    /// one have left.
    pub fn look_for_autosave(saves: Saves, lone: Vec<TabRecord>, waker: Waker) -> Self {
        let offer = Arc::new(OnceLock::new());
        let found = Arc::clone(&offer);
        std::thread::spawn(move || {
            let in_tabs = session_folder::worlds_in_tabs(saves.data_dir());
            let is_free = |save: &Save| save.world().is_none_or(|world| !in_tabs.contains(&world.id));
            let autosaves = saves.list().saves.into_iter().filter(|save| save.kind != SaveKind::Named);
            let Some(save) =
                autosaves.filter(is_free).min_by_key(|save| save.kind != SaveKind::NewestAutosave)
            else {
                return;
            };
            let record = lone.into_iter().find(|tab| save.world().is_some_and(|world| world.id == tab.world));
            // By the time of the answer, the name `autosave` may stand for a newer save.
            let resumption = record
                .map_or(Resumption::Autosave(save.stable_name.clone()), |tab| Resumption::Tab(tab.into()));
            let world_name = save.world_name().map(str::to_owned);
            if let Ok(preview) = save.preview {
                found.get_or_init(|| OfferedAutosave {
                    resumption,
                    world_name,
                    metadata: preview.header.metadata,
                });
                waker.wake();
            }
        });
        Self::Autosave(offer)
    }

    /// Returns the world on offer, or else the newest autosave.
    pub fn resumption(offer: Option<&Self>) -> Resumption {
        let offered = if let Some(Self::Autosave(autosave)) = offer { autosave.get() } else { None };
        offered.map_or(Resumption::Autosave(AUTOSAVE.to_owned()), |offered| offered.resumption.clone())
    }

    /// Returns the line that says what is offered, once it is known that there is something.
    pub fn details(&self, ui: &Ui) -> Option<Message> {
        let OfferedAutosave { world_name, metadata, .. } = match self {
            Self::Tabs(count) => return Some(msg!("tabs-waiting", count = *count)),
            Self::Autosave(autosave) => autosave.get()?,
        };
        let world = match world_name {
            Some(name) => formatting::verbatim(formatting::shortened(name.clone(), LONGEST_NAME)),
            None => formatting::world_briefly(metadata.world.topology),
        };
        let generation = formatting::very_short_count(&metadata.generation, widgets::language(ui));
        Some(msg!("life-resume-details", size = world, generation = generation))
    }
}

pub fn show(ui: &mut Ui, details: &Message, controls: &mut ActionControls) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.horizontal(|ui| {
        ui.set_min_height(36.0);
        ui.add_space(8.0);
        ui.vertical(|ui| {
            widgets::label(ui, &msg!("life-resume-offer"));
            ui.label(egui::RichText::new(widgets::translate(ui, details)).small().weak());
        });
        ui.add_space(10.0);
        let keys = Action::from(TabAction::Resume).binding().chords;
        controls.custom(ui, Button::text(msg!("life-resume-button")).keys(keys).primary(), TabAction::Resume);
        controls.custom(
            ui,
            Button::icon(icons::CLOSE, msg!("life-resume-decline")),
            PanelAction::DeclineResume,
        );
    });
}
