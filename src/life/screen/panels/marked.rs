//! The card of the marked object: what it is, and what can be done with it.

use egui::{Color32, Rect, Sense, Ui, Vec2, vec2};

use super::{ActionControls, prompt};
use crate::life::screen::actions::{Action, EditAction, ExploreAction, ViewAction};
use crate::life::screen::explore::{Find, object_names};
use crate::life::screen::{self, LifeScreen};
use crate::shared::text::{Message, msg};
use crate::shared::ui::bindings::Chord;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};

/// At most, in points.
pub const HEIGHT: f32 = 102.0;
const PICTURE_SIDE: f32 = 56.0;
/// With less room than this, in points, the buttons go under the text.
const ROOM_FOR_ONE_ROW: f32 = 660.0;
const TEXT_WIDTH: f32 = 220.0;

/// `room` is the greatest width, in points.
pub fn show(ui: &mut Ui, room: f32, find: &Find, screen: &LifeScreen, controls: &mut ActionControls) {
    if room >= ROOM_FOR_ONE_ROW {
        ui.set_min_height(PICTURE_SIDE);
        description(ui, find);
        buttons(ui, find, screen, controls);
    } else {
        ui.vertical(|ui| {
            ui.horizontal(|ui| description(ui, find));
            ui.horizontal(|ui| buttons(ui, find, screen, controls));
        });
    }
}

/// Stands in for the card until something is marked.
pub fn invitation(ui: &mut Ui, room: f32, controls: &mut ActionControls) {
    prompt::fitted(ui, &msg!("explore-point"), widgets::palette(ui).text, room - 70.0);
    close(ui, controls);
}

/// A title over lines of details, each cut to the width of `rect`, and together centred on its height.
pub fn caption(ui: &Ui, rect: Rect, title: &Message, details: impl Iterator<Item = (String, Color32)>) {
    let line = |text, size, colour| widgets::clipped_text(ui, text, size, colour, rect.width(), 1);
    let mut lines = vec![line(widgets::word(ui, title), 14.0, widgets::palette(ui).text)];
    lines.extend(details.map(|(text, colour)| line(text, 12.0, colour)));
    let height: f32 = lines.iter().map(|galley| galley.size().y + 1.0).sum();
    let mut at = (rect.left_center() - vec2(0.0, height / 2.0)).round();
    for galley in lines {
        let step = galley.size().y + 1.0;
        ui.painter().galley(at, galley, Color32::PLACEHOLDER);
        at.y += step;
    }
}

fn description(ui: &mut Ui, find: &Find) {
    let palette = widgets::palette(ui);
    if let Some(picture) = &find.picture {
        let (frame, _) = ui.allocate_exact_size(Vec2::splat(PICTURE_SIDE), Sense::hover());
        picture.borrow_mut().paint(ui, frame);
    }
    ui.add_space(8.0);
    let (rect, response) = ui.allocate_exact_size(vec2(TEXT_WIDTH, PICTURE_SIDE), Sense::hover());
    let facts = match find.is_gone {
        true => Some((msg!("explore-gone"), palette.warning)),
        false => object_names::verdict_facts(&find.verdict).map(|facts| (facts, palette.accent)),
    };
    let facts = facts.map(|(facts, colour)| (widgets::word(ui, &facts), colour));
    let apgcode = find.object().map(|object| (object.apgcode.clone(), palette.weak));
    let details: Vec<_> = facts.into_iter().chain(apgcode).collect();
    caption(ui, rect, &object_names::verdict(&find.verdict), details.iter().cloned());
    response.on_hover_ui(|ui| details.into_iter().for_each(|(text, _)| widgets::long_text(ui, text)));
}

fn buttons(ui: &mut Ui, find: &Find, screen: &LifeScreen, controls: &mut ActionControls) {
    let keys = |action: Action| action.binding().chords;
    if find.is_gone {
        let (status, seen) = (&screen.status, &find.last_seen.1);
        let is_reachable = status.timeline.as_ref().is_some_and(|[first, _]| first <= seen);
        let generation = screen::formatting::very_short_count(seen, widgets::language(ui));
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
            controls.custom(ui, follow.selected(screen.navigator.tracks), ViewAction::ToggleFollow);
        }
        controls.button(ui, icons::BOOKMARK, ExploreAction::Bookmark);
    }
    if let (Some(visit), Some(findings)) = (find.visit, &screen.explorer.findings) {
        widgets::divider(ui);
        if !find.is_gone {
            let count = screen::formatting::very_short_count(
                &findings.count(visit.group).into(),
                widgets::language(ui),
            );
            widgets::weak(ui, &msg!("explore-one-of", number = visit.place + 1, count = count));
        }
        controls.button(ui, icons::NEXT, ExploreAction::NextFind);
        controls.button(ui, icons::NEXT_ROW, ExploreAction::NextKind);
    }
    close(ui, controls);
}

fn close(ui: &mut Ui, controls: &mut ActionControls) {
    let button = Button::icon(icons::CLOSE, msg!("life-drop")).keys(&[Chord::Plain(egui::Key::Escape)]);
    controls.custom(ui, button, ExploreAction::Unmark);
}
