//! The bar at the top: the choice of screen, the screen's own controls, and the preferences.

use egui::{Align, Layout, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::shared::settings::Scrolling;
use crate::shared::text::{Language, msg};
use crate::shared::ui::bindings::{EVERYWHERE, binding};
use crate::shared::ui::context::Context;
use crate::shared::ui::request::{Request, ScreenId};
use crate::shared::ui::screen::Screen;
use crate::shared::ui::theme::Theme;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{fonts, icons, probe};

/// Below this window width in points, the screens' tabs show icons without labels.
const LEAST_WIDTH_FOR_LABELS: f32 = 900.0;

pub fn show(ui: &mut Ui, shown: ScreenId, screen: &mut dyn Screen, cx: &mut Context) {
    let shows_labels = ui.available_width() >= LEAST_WIDTH_FOR_LABELS;
    egui::Panel::top("header").exact_size(46.0).resizable(false).frame(widgets::bar(ui)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal_centered(|ui| {
            for (id, icon, label) in [
                (ScreenId::Life, icons::GLIDER, msg!("screen-life")),
                (ScreenId::Battle, icons::GOURD, msg!("screen-battle")),
            ] {
                if Button::icon(icon, label).labelled(shows_labels).selected(id == shown).clicked(ui) {
                    cx.request(Request::Show(id));
                }
            }
            widgets::divider(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (icon, request) in
                    [(icons::HELP, Request::Help), (icons::FULLSCREEN, Request::ToggleFullscreen)]
                {
                    if Button::bound(icon, binding(EVERYWHERE, request)).clicked(ui) {
                        cx.request(request);
                    }
                }
                let button = Button::icon(icons::SLIDERS, msg!("window-preferences")).show(ui);
                widgets::menu(&button, 280.0, |ui| preferences(ui, screen, cx));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| screen.toolbar(ui, cx));
            });
        });
    });
}

fn preferences(ui: &mut Ui, screen: &mut dyn Screen, cx: &mut Context) {
    widgets::section(ui, &msg!("window-theme"));
    for theme in Theme::ALL {
        if theme_row(ui, theme, theme == cx.theme()) {
            cx.request(Request::SetTheme(theme));
        }
    }
    widgets::section(ui, &msg!("window-language"));
    let chinese = if fonts::can_show(ui.ctx(), Language::Chinese) {
        msg!("language-zh")
    } else {
        msg!("language-zh-in-latin")
    };
    let choices = [
        (Language::English, msg!("language-en")),
        (Language::German, msg!("language-de")),
        (Language::Chinese, chinese),
    ];
    let mut language = cx.language;
    if widgets::segmented(ui, &mut language, &choices) {
        cx.request(Request::SetLanguage(language));
    }
    widgets::section(ui, &msg!("window-scrolling"));
    let choices = [
        (Scrolling::ByDevice, msg!("scrolling-by-device")),
        (Scrolling::Zooms, msg!("scrolling-zooms")),
        (Scrolling::Pans, msg!("scrolling-pans")),
    ];
    widgets::segmented(ui, &mut cx.settings.scrolling, &choices);
    ui.separator();
    screen.preferences(ui);
    for (icon, request) in [(icons::CAMERA, Request::Screenshot), (icons::POWER, Request::Quit)] {
        if widgets::menu_item(ui, icon, binding(EVERYWHERE, request)) {
            cx.request(request);
        }
    }
}

/// Draws a theme's name beside a swatch of its cell colours. Returns whether the row was clicked.
fn theme_row(ui: &mut Ui, theme: Theme, chosen: bool) -> bool {
    let palette = widgets::palette(ui);
    let sample = theme.palette();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::click());
    let painter = ui.painter();
    if chosen || response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 6, if chosen { palette.tint() } else { palette.raised });
    }
    let swatch = egui::Rect::from_min_size(rect.min + vec2(5.0, 5.0), vec2(54.0, 20.0));
    painter.rect(swatch, 5, sample.world, Stroke::new(1.0, palette.line), StrokeKind::Inside);
    for (index, colour) in sample.cells.into_iter().chain([sample.trail]).enumerate() {
        let corner = swatch.min + vec2(5.0 + 11.5 * index as f32, 5.0);
        painter.rect_filled(egui::Rect::from_min_size(corner, vec2(10.0, 10.0)), 2, colour);
    }
    let name = widgets::translate(ui, &theme.label());
    let font = egui::FontId::proportional(14.0);
    painter.text(rect.left_center() + vec2(68.0, 0.0), egui::Align2::LEFT_CENTER, name, font, palette.text);
    probe::note(ui, theme.label().key(), rect);
    response.clicked()
}
