//! The card of the *marked* object, which the user has picked by pointing or from the census. It says what
//! the object is and has buttons to act on it.

use egui::{Sense, Ui, Vec2, vec2};

use super::controls::ActionControls;
use super::{details, text};
use crate::life::analysis::ObjectKind;
use crate::life::screen::actions::{Action, EditAction, ExploreAction, FilmAction, PanelAction, ViewAction};
use crate::life::screen::tab::{Find, Tab};
use crate::life::screen::{formatting, object_names};
use crate::shared::text::msg;
use crate::shared::ui::bindings::Chord;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};

/// The greatest height of the card, in points.
pub const HEIGHT: f32 = 102.0;
const PICTURE_SIDE: f32 = 56.0;
/// With less room than this, in points, the buttons go under the text.
const ROOM_FOR_ONE_ROW: f32 = 734.0;
const TEXT_WIDTH: f32 = 230.0;

/// Shows the card. `max_width` is in points.
pub fn show(ui: &mut Ui, max_width: f32, find: &Find, tab: &Tab, controls: &mut ActionControls) {
    if max_width >= ROOM_FOR_ONE_ROW {
        ui.set_min_height(PICTURE_SIDE);
        show_description(ui, find, tab);
        show_buttons(ui, find, tab, controls);
    } else {
        ui.vertical(|ui| {
            ui.horizontal(|ui| show_description(ui, find, tab));
            ui.horizontal(|ui| show_buttons(ui, find, tab, controls));
        });
    }
}

/// Shows how to use the Identify tool, in place of the card, until something is marked.
pub fn show_instructions(ui: &mut Ui, max_width: f32, tab: &Tab, controls: &mut ActionControls) {
    let text =
        if tab.explorer.is_looking_closer() { msg!("identify-looking") } else { msg!("explore-point") };
    text::show_fitted(ui, &text, widgets::palette(ui).text, max_width - 70.0);
    show_close_button(ui, controls);
}

fn show_description(ui: &mut Ui, find: &Find, tab: &Tab) {
    let palette = widgets::palette(ui);
    if let Some(picture) = &find.picture {
        let (picture_rect, _) = ui.allocate_exact_size(Vec2::splat(PICTURE_SIDE), Sense::hover());
        picture.borrow_mut().paint(ui, picture_rect);
    }
    ui.add_space(8.0);
    let (rect, response) = ui.allocate_exact_size(vec2(TEXT_WIDTH, PICTURE_SIDE), Sense::hover());
    let facts = if find.is_gone {
        Some((msg!("explore-gone"), palette.warning))
    } else if tab.explorer.is_looking_closer() && find.classification.motion().is_none() {
        Some((msg!("identify-looking"), palette.weak))
    } else {
        object_names::classification_facts(&find.classification).map(|facts| (facts, palette.accent))
    };
    let facts = facts.map(|(facts, colour)| (widgets::translate(ui, &facts), colour));
    let apgcode = find.object().map(|object| (object.apgcode.clone(), palette.weak));
    let output = find.mechanism().and_then(object_names::output);
    let output = output.map(|output| (widgets::translate(ui, &output), palette.weak));
    let details: Vec<_> = facts.into_iter().chain(apgcode).chain(output).collect();
    text::paint_caption(
        ui,
        rect,
        &object_names::classification(&find.classification),
        details.iter().cloned(),
    );
    response.on_hover_ui(|ui| {
        for (text, _) in details {
            widgets::long_text(ui, text);
        }
    });
}

fn show_buttons(ui: &mut Ui, find: &Find, tab: &Tab, controls: &mut ActionControls) {
    let keys = |action: Action| action.binding().chords;
    if find.is_gone {
        let status = tab.status();
        let seen = &find.last_generation;
        let is_reachable = status.timeline.as_ref().is_some_and(|[first, _]| first <= seen);
        let generation = formatting::very_short_count(seen, widgets::language(ui));
        let back = Button::text(msg!("explore-back", generation = generation)).primary();
        controls.custom(
            ui,
            back.enabled(is_reachable && *seen != status.generation),
            ExploreAction::BackToSighting,
        );
    } else {
        if find.cells.is_some() {
            let copy =
                Button::icon(icons::COPY, msg!("explore-copy-cells")).keys(keys(EditAction::Copy.into()));
            controls.custom(ui, copy, ExploreAction::CopyCells);
        }
        if find.object().is_some() {
            controls.custom(
                ui,
                Button::icon(icons::HASH, msg!("explore-copy-apgcode")),
                ExploreAction::CopyApgcode,
            );
        }
        if find.trajectory.moves() {
            let follow = Button::icon(icons::FOLLOW, msg!("explore-follow"))
                .keys(keys(ViewAction::ToggleFollow.into()));
            controls.custom(ui, follow.selected(tab.navigator().is_tracking()), ViewAction::ToggleFollow);
        }
        if find.cells.is_some()
            && find.classification.motion().is_some_and(|motion| motion.kind() != ObjectKind::StillLife)
        {
            controls.button(ui, icons::LOOP, FilmAction::Loop);
        }
        if details::exist(find, tab) {
            controls.styled(ui, icons::INFO, ExploreAction::ToggleDetails, |button| {
                button.selected(tab.explorer.shows_details(tab.navigator()))
            });
        }
        controls.button(ui, icons::BOOKMARK, PanelAction::NameBookmark);
    }
    if let Some(place) = find.census_place
        && let Some(result) = tab.explorer.census.result()
    {
        widgets::divider(ui);
        if !find.is_gone {
            let count = formatting::very_short_count(&result.count(place.row).into(), widgets::language(ui));
            widgets::weak(ui, &msg!("explore-one-of", number = place.index + 1, count = count));
        }
        controls.button(ui, icons::NEXT, ExploreAction::NextFind);
        controls.button(ui, icons::NEXT_ROW, ExploreAction::NextKind);
    }
    show_close_button(ui, controls);
}

fn show_close_button(ui: &mut Ui, controls: &mut ActionControls) {
    let button = Button::icon(icons::CLOSE, msg!("life-drop")).keys(&[Chord::Plain(egui::Key::Escape)]);
    controls.custom(ui, button, ExploreAction::Unmark);
}
