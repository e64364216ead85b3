//! The card with more about the *marked* object, which the user has picked: an oscillator's map of periods and its heat,
//! what a gun or a puffer leaves behind, and the soup in which a census found it.

use egui::{Align, Layout, Rect, RichText, Sense, Ui, Vec2, vec2};

use super::controls::ActionControls;
use crate::life::analysis::{Mechanism, Oscillation, PeriodMap};
use crate::life::document::SoupOrigin;
use crate::life::screen::actions::{Action, ExploreAction};
use crate::life::screen::period_picture::colour_of;
use crate::life::screen::tab::{Find, Tab};
use crate::life::screen::{formatting, object_names};
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

/// The width of the card's contents, in points.
const WIDTH: f32 = 216.0;
const HEADING_HEIGHT: f32 = 26.0;
/// The least and the greatest height of the map, in points.
const MAP_HEIGHTS: [f32; 2] = [72.0, WIDTH];
/// About the height of all that is under the map, in points.
const HEIGHT_UNDER_MAP: f32 = 190.0;
const TEXT_SIZE: f32 = 12.5;
/// The side of a colour's square in the legend, in points.
const CHIP: f32 = 10.0;

/// Whether there is anything to show about the marked object.
pub fn exist(find: &Find, tab: &Tab) -> bool {
    find.oscillation.is_some()
        || find.mechanism().is_some_and(has_more_than_a_line)
        || tab.explorer.soup_of_marked().is_some()
}

/// The card of the marked object has a line for one kind of output.
fn has_more_than_a_line(mechanism: &Mechanism) -> bool {
    mechanism.output.len() > 1 || mechanism.settles_within > 0
}

/// Shows the card. It scrolls if it needs more than `max_height` points.
pub fn show(ui: &mut Ui, max_height: f32, find: &Find, tab: &Tab, controls: &mut ActionControls) {
    ui.set_width(WIDTH + 12.0);
    ui.allocate_ui_with_layout(
        vec2(WIDTH + 12.0, HEADING_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            let keys = Action::from(ExploreAction::ToggleDetails).binding().chords;
            let close = Button::icon(icons::CLOSE, msg!("window-close")).keys(keys);
            controls.custom(ui, close.min_size(HEADING_HEIGHT, HEADING_HEIGHT), ExploreAction::ToggleDetails);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(6.0);
                let title = widgets::translate(ui, &object_names::classification(&find.classification));
                ui.add(egui::Label::new(title).truncate());
            });
        },
    );
    let height = max_height - HEADING_HEIGHT - 14.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        egui::Frame::new().inner_margin(egui::Margin { left: 6, right: 6, top: 2, bottom: 6 }).show(
            ui,
            |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.spacing_mut().interact_size.y = 0.0;
                if let Some(oscillation) = &find.oscillation {
                    if let Some(map) = &oscillation.map {
                        show_map(ui, height - HEIGHT_UNDER_MAP, find, map);
                        show_legend(ui, map);
                    }
                    show_measures(ui, oscillation);
                }
                if let Some(mechanism) = find.mechanism() {
                    show_output(ui, mechanism);
                }
                if let Some(soup) = tab.explorer.soup_of_marked() {
                    show_soup(ui, soup, controls);
                }
            },
        );
    });
    probe::note(ui, "details", ui.min_rect());
}

fn small(ui: &Ui, message: &Message) -> RichText {
    RichText::new(widgets::translate(ui, message)).size(TEXT_SIZE)
}

fn period_name(period: u32) -> Message {
    if period == 1 { msg!("identify-stator") } else { msg!("identify-period", period = period) }
}

fn show_map(ui: &mut Ui, room: f32, find: &Find, map: &PeriodMap) {
    let [least, greatest] = MAP_HEIGHTS;
    // A wide map needs less height, and a tiny one is not blown up to fill the card.
    let wanted =
        (WIDTH * map.size.height as f32 / map.size.width as f32).min(18.0 * map.size.height as f32) + 16.0;
    let (rect, response) =
        ui.allocate_exact_size(vec2(WIDTH, wanted.min(room).clamp(least, greatest)), Sense::hover());
    let area = find.period_picture.borrow_mut().paint(ui, rect, map);
    let pointed = response.hover_pos().filter(|pointer| area.contains(*pointer)).and_then(|pointer| {
        let along = (pointer - area.min) / area.size();
        let col = ((along.x * map.size.width as f32) as i64).min(map.size.width - 1);
        let row = (along.y * map.size.height as f32) as i64;
        map.periods.get((row * map.size.width + col) as usize).filter(|period| **period > 0)
    });
    if let Some(period) = pointed {
        response.on_hover_text_at_pointer(widgets::translate(ui, &period_name(*period)));
    }
    ui.add_space(2.0);
}

/// Lists each period with its colour and its number of cells, the longest first.
fn show_legend(ui: &mut Ui, map: &PeriodMap) {
    let palette = widgets::palette(ui);
    for (period, cells) in map.counts.iter().rev() {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(CHIP + 4.0, 15.0), Sense::hover());
            let chip = Rect::from_center_size(rect.left_center() + vec2(CHIP / 2.0, 0.0), Vec2::splat(CHIP));
            ui.painter().rect_filled(chip, 2, colour_of(*period, map, palette));
            show_pair(ui, &period_name(*period), &msg!("identify-cells", cells = *cells));
        });
    }
    ui.separator();
}

/// Shows a name at the left and its value at the right, within a row.
fn show_pair(ui: &mut Ui, name: &Message, value: &Message) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(small(ui, value));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(small(ui, name).color(widgets::palette(ui).weak)).truncate());
        });
    });
}

fn show_measures(ui: &mut Ui, Oscillation { heat, population: [least, most], map }: &Oscillation) {
    let language = widgets::language(ui);
    let decimal = |value: f64| formatting::verbatim(language.decimal(value, 2));
    let mut rows = vec![(msg!("identify-heat"), decimal(*heat), msg!("identify-heat-help"))];
    if let Some(map) = map {
        let rotor = msg!("identify-cells", cells = map.rotor());
        rows.extend([
            (msg!("identify-volatility"), decimal(map.volatility()), msg!("identify-volatility-help")),
            (msg!("identify-strict"), decimal(map.strict_volatility()), msg!("identify-strict-help")),
            (msg!("identify-rotor"), rotor, msg!("identify-rotor-help")),
        ]);
    }
    let population = if least == most {
        formatting::verbatim(*least)
    } else {
        msg!("identify-range", least = *least, most = *most)
    };
    rows.push((msg!("life-population"), population, msg!("identify-population-help")));
    for (name, value, help) in rows {
        let row = ui.horizontal(|ui| show_pair(ui, &name, &value)).response.rect;
        let response = ui.interact(row, ui.scope_id().with(name.key()), Sense::hover());
        response.on_hover_text(widgets::translate(ui, &help));
    }
}

fn show_output(ui: &mut Ui, mechanism: &Mechanism) {
    if !mechanism.output.is_empty() {
        let heading = msg!("identify-output", period = mechanism.motion.period);
        ui.label(small(ui, &heading).color(widgets::palette(ui).accent));
    }
    for (object, count) in &mechanism.output {
        ui.horizontal(|ui| show_pair(ui, &object_names::title(object), &formatting::verbatim(*count)));
    }
    if mechanism.settles_within > 0 {
        ui.add_space(2.0);
        let note = small(ui, &msg!("identify-starting", generations = mechanism.settles_within));
        ui.add(egui::Label::new(note.color(widgets::palette(ui).warning)).wrap());
    }
}

fn show_soup(ui: &mut Ui, soup: &SoupOrigin, controls: &mut ActionControls) {
    let palette = widgets::palette(ui);
    let name = object_names::soup(&SoupOrigin { is_edited: false, ..soup.clone() });
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let copy = Button::icon(icons::COPY, msg!("soup-copy-command")).min_size(26.0, 26.0);
            controls.custom(ui, copy, ExploreAction::CopyCensusCommand);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    egui::Label::new(small(ui, &msg!("soup-of-find", soup = name)).color(palette.weak))
                        .wrap(),
                );
            });
        });
    });
    if soup.is_edited {
        ui.add(egui::Label::new(small(ui, &msg!("soup-edited-help")).color(palette.warning)).wrap());
    }
}
