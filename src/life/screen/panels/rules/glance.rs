//! The strip of the rule panel that shows which ships and oscillators the rule has. It is equally high whatever it
//! says, so that the controls below keep still while the user tries rules.

use std::sync::Arc;

use egui::{Align, Align2, Layout, Rect, Sense, Ui, vec2};

use crate::life::finds::{Glance, Glancer, Specimen, Subject};
use crate::life::screen::actions::{Action, PanelAction};
use crate::life::screen::cell_picture::CellPicture;
use crate::life::screen::object_names;
use crate::life::screen::tab::{SoupToWatch, Tab};
use crate::life::soup_search::SearchRule;
use crate::life::world::Rule;
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

const HEIGHT: f32 = 56.0;
const PICTURE_SIDE: f32 = 40.0;
const SPECIMEN_WIDTH: f32 = 47.0;

/// Dropping it ends its search.
#[derive(Default)]
pub struct GlanceStrip {
    rule: Option<Rule>,
    /// This is `None` if the rule cannot be searched.
    glancer: Option<Glancer>,
    pictures: Vec<CellPicture>,
    pictured: Arc<[Specimen]>,
}

impl GlanceStrip {
    pub fn show(&mut self, ui: &mut Ui, rule: &Rule, tab: &mut Tab, cx: &Context) {
        if self.rule.as_ref() != Some(rule) {
            self.rule = Some(rule.clone());
            let start = |rule| Glancer::start(rule, &cx.data_dir, cx.waker.clone());
            self.glancer = SearchRule::new(rule).ok().map(start);
        }
        let size = vec2(ui.available_width(), HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_size(size);
            let Some(glancer) = &self.glancer else { return show_text(ui, &msg!("glance-unsupported")) };
            let action = Action::from(PanelAction::ToggleSearch);
            if Button::bound(icons::TELESCOPE, action.binding()).clicked(ui) {
                tab.queue([action]);
            }
            let text = match glancer.glance() {
                Glance::Specimens(specimens) => {
                    return self.show_specimens(ui, glancer.subject, specimens, tab);
                }
                Glance::Searching => msg!("glance-searching"),
                Glance::NothingMoves(soups) => msg!("glance-nothing-moves", soups = soups),
                Glance::DiesOut => msg!("glance-dies-out"),
                Glance::Explodes => msg!("glance-explodes"),
                Glance::Undecided => msg!("glance-undecided"),
                Glance::Failed(cause) => cause,
            };
            show_text(ui, &text);
        });
    }

    fn show_specimens(&mut self, ui: &mut Ui, subject: Subject, specimens: Arc<[Specimen]>, tab: &mut Tab) {
        if self.pictured != specimens {
            let picture =
                |found: &Specimen| CellPicture::of_cells(&found.object.cells(), &subject.rule.table().into());
            self.pictures = specimens.iter().map(picture).collect();
            self.pictured = specimens;
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (specimen, picture) in self.pictured.iter().zip(&mut self.pictures) {
                if show_specimen(ui, specimen, picture) {
                    let code = specimen.object.apgcode.clone();
                    tab.document.open(SoupToWatch { subject, id: specimen.soup.clone(), code });
                }
            }
        });
    }
}

/// Returns whether it was clicked.
fn show_specimen(ui: &mut Ui, Specimen { object, .. }: &Specimen, picture: &mut CellPicture) -> bool {
    let palette = widgets::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(SPECIMEN_WIDTH, HEIGHT), Sense::click());
    let picture_rect = Rect::from_min_size(rect.min, egui::Vec2::splat(PICTURE_SIDE));
    picture.paint(ui, picture_rect);
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(picture_rect, 8, (1.5, palette.accent), egui::StrokeKind::Inside);
    }
    let (caption, colour) = match object.motion().speed() {
        Some(speed) => (speed, palette.accent),
        None => (format!("p{}", object.period), palette.weak),
    };
    let caption = widgets::clipped_text(ui, caption, 11.5, colour, SPECIMEN_WIDTH, 1);
    let at = Align2::CENTER_TOP.anchor_size(picture_rect.center_bottom() + vec2(0.0, 2.0), caption.size());
    ui.painter().galley(at.min.round(), caption, colour);
    probe::note(ui, &format!("glance:{}", object.apgcode), rect);
    let response = response.on_hover_ui(|ui| {
        widgets::label(ui, &object_names::title(object));
        for line in object_names::facts(object).into_iter().chain([msg!("glance-click")]) {
            widgets::weak(ui, &line);
        }
    });
    if response.clicked() {
        response.surrender_focus();
    }
    response.clicked()
}

fn show_text(ui: &mut Ui, text: &Message) {
    let colour = widgets::palette(ui).weak;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let lines = widgets::clipped_text(ui, widgets::translate(ui, text), 13.0, colour, rect.width() - 8.0, 3);
    ui.painter().galley((rect.left_center() + vec2(4.0, -lines.size().y / 2.0)).round(), lines, colour);
    probe::note(ui, text.key(), rect);
}
