//! The save browser. It shows the saves as cards to load, replace, rename or delete, and has a button to
//! import or export a file.

mod card;

use std::path::PathBuf;

use egui::{Align, Key, Layout, Modifiers, Ui, vec2};

use crate::life::store::{EXPORT_EXTENSIONS, OPEN_EXTENSIONS, SaveKind, SaveListing, Saves};
use crate::shared::text::{Message, msg};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::icons;
use crate::shared::ui::picker::{Picked, Picker};
use crate::shared::ui::widgets::{self, Button};
use card::{CardAction, SaveCard};

#[derive(Debug, PartialEq)]
pub enum BrowserOutcome {
    StaysOpen,
    Closed,
    /// Saves under this name. The user has agreed to replace any save that has it.
    Save(String),
    Load(String),
    Import(PathBuf),
    Export(PathBuf),
}

/// A question or a file picker that is shown for a while in place of the cards.
enum Subdialog {
    Replacing,
    Deleting(String),
    Renaming { old: String, new: String },
    Picking(Box<Picker>),
}

pub struct SaveBrowser {
    saves: Saves,
    is_saving: bool,
    /// The name to save under, or of the save to load.
    name: String,
    /// The background job that lists the saves, after making any change to them that was asked for.
    reading: Option<Background<SaveListing>>,
    /// The cards, or `None` while the saves are being listed.
    cards: Option<Vec<SaveCard>>,
    problems: Vec<Message>,
    /// Whether the user has confirmed. That takes effect once the saves have been listed.
    confirmed: bool,
    subdialog: Option<Subdialog>,
}

impl SaveBrowser {
    pub fn for_saving(saves: Saves, suggested_name: &str) -> Self {
        Self { is_saving: true, name: suggested_name.to_owned(), ..Self::for_loading(saves) }
    }

    pub fn for_loading(saves: Saves) -> Self {
        Self {
            saves,
            is_saving: false,
            name: String::new(),
            reading: None,
            cards: None,
            problems: Vec::new(),
            confirmed: false,
            subdialog: None,
        }
    }

    pub fn show(&mut self, ui: &Ui, cx: &Context) -> BrowserOutcome {
        if self.reading.is_none() {
            // The first listing follows no change.
            self.change_and_list(cx, |_| Ok(()));
        }
        if let Some(listing) = self.reading.as_ref().and_then(Background::finished) {
            self.set_listing(listing);
        }
        if let Some(subdialog) = self.subdialog.take() {
            let outcome = self.show_subdialog(subdialog, ui, cx);
            if self.subdialog.is_none() {
                ui.ctx().request_repaint();
            }
            return outcome;
        }
        let title = if self.is_saving { msg!("saves-save-title") } else { msg!("saves-load-title") };
        if widgets::dialog(ui, &title, 800.0, |ui| self.show_contents(ui)).is_none() {
            return BrowserOutcome::Closed;
        }
        let outcome = self.take_confirmation();
        if self.subdialog.is_some() {
            ui.ctx().request_repaint();
        }
        outcome
    }

    /// Makes `change` in the background, and then lists the saves again.
    fn change_and_list(
        &mut self,
        cx: &Context,
        change: impl FnOnce(&Saves) -> Result<(), Message> + Send + 'static,
    ) {
        let saves = self.saves.clone();
        self.cards = None;
        self.reading = Some(Background::start(&cx.waker, move || {
            let failure = change(&saves).err();
            let mut listing = saves.list();
            listing.notices.extend(failure);
            listing
        }));
    }

    fn set_listing(&mut self, SaveListing { mut saves, notices }: SaveListing) {
        // There may be dozens of older autosaves, so they come after all the named saves.
        saves.sort_by_key(|save| save.kind == SaveKind::OlderAutosave);
        if !self.is_saving && !saves.iter().any(|save| save.name == self.name) {
            self.name = saves.first().map(|newest| newest.name.clone()).unwrap_or_default();
        }
        self.cards = Some(saves.into_iter().map(SaveCard::new).collect());
        self.problems = notices;
    }

    fn has_save(&self, name: &str) -> bool {
        self.cards.iter().flatten().any(|card| card.name() == name)
    }

    /// Returns a name that keeps referring to the save on a card. By the time of a click, `autosave` may
    /// refer to a newer save than its card shows.
    fn stable_name(&self, name: &str) -> String {
        let card = self.cards.iter().flatten().find(|card| card.name() == name);
        card.map_or(name, SaveCard::stable_name).to_owned()
    }

    /// Acts on a confirmation once the saves are listed. Saving under a name that is taken first asks whether
    /// to replace that save.
    fn take_confirmation(&mut self) -> BrowserOutcome {
        if self.cards.is_none() || !std::mem::take(&mut self.confirmed) {
            return BrowserOutcome::StaysOpen;
        }
        match (self.is_saving, self.has_save(&self.name)) {
            (true, true) => self.subdialog = Some(Subdialog::Replacing),
            (true, false) => return BrowserOutcome::Save(self.name.clone()),
            (false, true) => return BrowserOutcome::Load(self.stable_name(&self.name)),
            (false, false) => {}
        }
        BrowserOutcome::StaysOpen
    }

    fn show_contents(&mut self, ui: &mut Ui) {
        if self.is_saving {
            widgets::text_field(ui, &mut self.name, f32::INFINITY, &msg!("saves-name"), true);
        }
        // The cards get the window's height less that of the dialog's other parts, in points.
        let height = ui.ctx().content_rect().height() - if self.is_saving { 250.0 } else { 210.0 };
        let height = height.clamp(card::HEIGHT, 2.3 * card::HEIGHT);
        let area = egui::ScrollArea::vertical().id_salt("cards").auto_shrink(false);
        area.min_scrolled_height(height).max_height(height).show(ui, |ui| self.show_grid(ui, height));
        for problem in &self.problems {
            widgets::problem(ui, problem);
        }

        let (label, icon, confirm) = if self.is_saving {
            (msg!("saves-export"), icons::EXPORT, msg!("saves-save"))
        } else {
            (msg!("saves-import"), icons::OPEN, msg!("saves-load"))
        };
        let can_confirm = !self.name.trim().is_empty() || (!self.is_saving && self.cards.is_none());
        self.confirmed |= widgets::dialog_buttons(ui, Button::text(confirm).primary(), can_confirm);
        let last_row = ui.min_rect().with_min_y(ui.min_rect().bottom() - 32.0);
        let mut corner = ui.new_child(
            egui::UiBuilder::new().max_rect(last_row).layout(Layout::left_to_right(Align::Center)),
        );
        if Button::icon(icon, label).labelled(true).clicked(&mut corner) {
            let picker = if self.is_saving {
                Picker::save(msg!("saves-export-title"), &self.name, EXPORT_EXTENSIONS)
            } else {
                Picker::open(msg!("saves-import-title"), OPEN_EXTENSIONS)
            };
            self.subdialog = Some(Subdialog::Picking(Box::new(picker)));
        }
    }

    fn show_grid(&mut self, ui: &mut Ui, height: f32) {
        let Some(cards) = self.cards.as_mut().filter(|cards| !cards.is_empty()) else {
            let hint = if self.cards.is_some() { msg!("saves-none") } else { msg!("saves-reading") };
            let layout = Layout::centered_and_justified(egui::Direction::TopDown);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), height), layout, |ui| {
                widgets::weak(ui, &hint)
            });
            return;
        };
        let gap = ui.spacing().item_spacing.x;
        let columns = ((ui.available_width() + gap) / (card::LEAST_WIDTH + gap)).max(1.0) as usize;
        let width = (ui.available_width() + gap) / columns as f32 - gap;
        let selected = cards.iter().position(|card| card.name() == self.name);
        let mut moved = false;
        if !self.is_saving
            && let Some(index) = selected
            && let Some(card) = by_arrow_keys(ui, index, columns).and_then(|next| cards.get(next))
        {
            self.name = card.name().to_owned();
            moved = true;
        }
        for row in cards.chunks_mut(columns) {
            ui.horizontal(|ui| {
                for card in row {
                    let is_selected = card.name() == self.name;
                    let Some(action) = card.show(ui, width, is_selected, moved && is_selected) else {
                        continue;
                    };
                    let name = card.name().to_owned();
                    match action {
                        CardAction::Select => self.name = name,
                        CardAction::Confirm => {
                            self.name = name;
                            self.confirmed = true;
                        }
                        CardAction::Rename => {
                            self.subdialog = Some(Subdialog::Renaming { new: name.clone(), old: name })
                        }
                        CardAction::Delete => self.subdialog = Some(Subdialog::Deleting(name)),
                    }
                }
            });
        }
    }

    /// Shows `subdialog`, and stores it again if it stays open.
    fn show_subdialog(&mut self, mut subdialog: Subdialog, ui: &Ui, cx: &Context) -> BrowserOutcome {
        // The answer is `Some(true)` if confirmed, `Some(false)` while it stays open, and `None` if
        // dismissed.
        let answer = match &mut subdialog {
            Subdialog::Replacing => {
                let confirm = Button::text(msg!("question-replace-yes")).danger();
                widgets::question(
                    ui,
                    &msg!("question-replace"),
                    &msg!("saves-exists", name = self.name.as_str()),
                    confirm,
                )
            }
            Subdialog::Deleting(name) => {
                let confirm = Button::text(msg!("saves-delete")).danger();
                widgets::question(
                    ui,
                    &msg!("saves-delete-title"),
                    &msg!("saves-delete-warning", name = name.as_str()),
                    confirm,
                )
            }
            Subdialog::Renaming { old, new } => widgets::dialog(ui, &msg!("saves-rename"), 380.0, |ui| {
                widgets::text_field(ui, new, f32::INFINITY, &msg!("saves-new-name"), true);
                let is_taken = self.has_save(new);
                if is_taken && new != old {
                    widgets::problem(ui, &msg!("save-name-taken", name = new.as_str()));
                }
                let confirm = Button::text(msg!("saves-rename-confirm")).primary();
                widgets::dialog_buttons(ui, confirm, !is_taken && Saves::check_name(new).is_ok())
            }),
            Subdialog::Picking(picker) => match picker.show(ui, cx) {
                Picked::Chosen(path) if self.is_saving => return BrowserOutcome::Export(path),
                Picked::Chosen(path) => return BrowserOutcome::Import(path),
                Picked::Open => Some(false),
                Picked::Closed => None,
            },
        };
        match (answer, subdialog) {
            (Some(false), subdialog) => self.subdialog = Some(subdialog),
            (Some(true), Subdialog::Replacing) => return BrowserOutcome::Save(self.name.clone()),
            (Some(true), Subdialog::Deleting(name)) => {
                let name = self.stable_name(&name);
                self.change_and_list(cx, move |saves| saves.delete(&name));
            }
            (Some(true), Subdialog::Renaming { old, new }) => {
                if !self.is_saving {
                    self.name.clone_from(&new);
                }
                let old = self.stable_name(&old);
                self.change_and_list(cx, move |saves| saves.rename(&old, &new));
            }
            _ => {}
        }
        BrowserOutcome::StaysOpen
    }
}

/// Returns the index of the card that a pressed arrow key leads to from the card at `index`.
fn by_arrow_keys(ui: &Ui, index: usize, columns: usize) -> Option<usize> {
    let row_length = columns as isize;
    let steps = [
        (Key::ArrowLeft, -1),
        (Key::ArrowRight, 1),
        (Key::ArrowUp, -row_length),
        (Key::ArrowDown, row_length),
    ];
    let (_, step) =
        steps.into_iter().find(|(key, _)| ui.input_mut(|input| input.consume_key(Modifiers::NONE, *key)))?;
    index.checked_add_signed(step)
}
