//! The kind that the user chose last, and its card at the bottom of the search panel, which leads to its other soups.

use egui::{Align, Layout, Sense, Ui, vec2};
use jiff::tz::TimeZone;

use super::portraits::Portraits;
use crate::life::finds::{Listing, Subject};
use crate::life::screen::actions::{SearchAction, SoupAction};
use crate::life::screen::kind_names;
use crate::life::screen::panels::controls::ActionControls;
use crate::life::screen::panels::text;
use crate::life::screen::tab::{SoupToWatch, Tab};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::{icons, widgets};

const HEIGHT: f32 = 94.0;

pub struct ChosenKind {
    pub subject: Subject,
    /// Its index in the listings of the subject.
    pub index: usize,
    /// The index of its soup among the samples.
    sample: usize,
}

impl ChosenKind {
    pub fn new(subject: Subject, index: usize) -> Self {
        Self { subject, index, sample: 0 }
    }

    pub fn apply(&mut self, action: SoupAction, listing: &Listing, tab: &mut Tab, cx: &Context) {
        let Some(kind) = listing.kinds.get(self.index).filter(|kind| !kind.samples.is_empty()) else {
            return;
        };
        let count = kind.samples.len();
        self.sample = match action {
            SoupAction::Next => self.sample + 1,
            SoupAction::Previous => self.sample + count - 1,
            SoupAction::Watch | SoupAction::CopyId => self.sample,
        } % count;
        let id = kind.samples[self.sample].clone();
        if action == SoupAction::CopyId {
            cx.notices.info(msg!("finds-id-copied", id = id.as_str()));
            tab.document.copy_text(id);
        } else {
            tab.document.open(SoupToWatch { subject: self.subject, id, code: kind.code.clone() });
        }
    }

    /// Takes its room from the bottom of `ui`.
    pub fn show(&self, ui: &mut Ui, listing: &Listing, portraits: &Portraits, controls: &mut ActionControls) {
        let Some(kind) = listing.kinds.get(self.index) else { return };
        let palette = widgets::palette(ui);
        let margin = egui::Margin { left: 4, top: 8, ..Default::default() };
        let panel = egui::Panel::bottom("chosen-kind").exact_size(HEIGHT).resizable(false);
        panel.frame(egui::Frame::new().inner_margin(margin)).show(ui, |ui| {
            let date = kind.first_seen.to_zoned(TimeZone::system()).date().to_string();
            let frequency = match listing.soups / kind.count.max(1) {
                0 | 1 => msg!("finds-common", date = date),
                soups => msg!("finds-rare", soups = soups, date = date),
            };
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::hover());
            let details = [(widgets::translate(ui, &frequency), palette.weak)];
            text::paint_caption(
                ui,
                rect,
                &kind_names::title(&kind.code, portraits.object(&kind.code).as_deref()),
                details.into_iter(),
            );
            let Some(id) = kind.samples.get(self.sample) else { return };
            widgets::row(ui, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    let has_others = kind.samples.len() > 1;
                    for (icon, action, is_enabled) in [
                        (icons::FOLDED, SoupAction::Next, has_others),
                        (icons::LEFT, SoupAction::Previous, has_others),
                        (icons::RESTART, SoupAction::Watch, true),
                        (icons::COPY, SoupAction::CopyId, true),
                    ] {
                        controls.styled(ui, icon, SearchAction::Soup(action), |button| {
                            button.enabled(is_enabled)
                        });
                    }
                    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
                    let number =
                        msg!("finds-soup-number", number = self.sample + 1, count = kind.samples.len());
                    text::paint_caption(ui, rect, &number, [(id.clone(), palette.weak)].into_iter());
                });
            });
        });
    }
}
