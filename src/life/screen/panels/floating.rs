//! Placing the cards that float over the canvas, so that they do not cover each other.

use egui::{Align2, Rect, Ui};

use super::controls::ActionControls;
use super::{
    LifePanels, context_card, details, graph, legend, marked, minimap, performance, playback, progress,
    resume, scale_bar, states, tools,
};
use crate::life::screen::tab::Tab;
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets;

/// The space between cards, and between a card and the edge of the canvas, in points.
const GAP: f32 = 12.0;
/// The most that the playback card is high, in points.
const PLAYBACK_HEIGHT: f32 = 56.0;

impl LifePanels {
    /// Shows the cards that float over `canvas`.
    pub fn show_floating(&mut self, ui: &Ui, canvas: Rect, tab: &mut Tab, cx: &mut Context) {
        let Some(area) = self.clear_cards(canvas, tab) else { return };
        let mut controls = ActionControls::default();
        let tools = widgets::floating(ui, "tools", area, Align2::LEFT_TOP, |ui| {
            tools::show(ui, area.height(), tab, self.open_panels(), cx.settings.icons, &mut controls)
        });
        let beside_tools = area.with_min_x(tools.response.rect.right() + GAP);
        // In a low window the tools reach down to the cards at the bottom, which then move aside.
        let clear_of_tools = |room: Rect, height: f32| {
            let is_reached = room.bottom() - height < tools.response.rect.bottom();
            if is_reached { room.with_min_x(beside_tools.left()) } else { room }
        };
        let room = clear_of_tools(area, PLAYBACK_HEIGHT);
        let playback = widgets::floating(ui, "transport", room, Align2::CENTER_BOTTOM, |ui| {
            playback::show(ui, room.width(), tab, &mut controls);
        });
        let work = self.progress.update(&tab.document);
        let card_height =
            if tab.shown_find().is_some() { marked::HEIGHT } else { context_card::USUAL_HEIGHT };
        let above_playback = clear_of_tools(area.with_max_y(playback.response.rect.top() - 8.0), card_height);
        context_card::show(ui, above_playback, work, tab, &cx.settings, &mut controls);

        let navigation = minimap::show(ui, area, tab, cx, &mut controls);
        tab.view.set_map_dragged(navigation.is_map_dragged);
        let zoom = tab.navigator().camera().zoom;
        if area.left() + scale_bar::WIDTH <= playback.response.rect.left() {
            scale_bar::show(ui, area, Align2::LEFT_BOTTOM, zoom);
        } else {
            scale_bar::show(ui, area.with_max_x(navigation.rect.left() - GAP), Align2::RIGHT_TOP, zoom);
        }
        if cx.settings.graph {
            let below = area.with_min_y(navigation.rect.bottom() + GAP);
            widgets::floating(ui, "graph", below, Align2::RIGHT_TOP, |ui| {
                graph::show(ui, tab, &mut controls)
            });
        }
        let mut for_cards = beside_tools;
        let mut covered_width = 0.0;
        if self.shows_states && tab.editor.brush().rule().states() > 2 {
            let above_cards =
                beside_tools.with_max_y(above_playback.bottom() - context_card::USUAL_HEIGHT - GAP);
            let mut room = above_cards.with_max_x(navigation.rect.left() - GAP);
            // If the palette does not fit beside the zoom buttons, it goes under them.
            if room.width() < states::NARROWEST_CARD {
                room.set_top(navigation.rect.bottom() + GAP);
            }
            let card = widgets::floating(ui, "states", room, Align2::LEFT_TOP, |ui| {
                states::show(ui, room.size(), tab, cx.settings.icons, &mut controls)
            });
            for_cards.set_left(card.response.rect.right() + GAP);
            covered_width = for_cards.left() - beside_tools.left();
        }
        tab.view.navigator.set_covered_width(covered_width.into());
        // The details of a marked object end above its card.
        if tab.shown_find().is_some() {
            for_cards.set_bottom(above_playback.bottom() - marked::HEIGHT - GAP);
        }
        let beside_cards = self.show_top_left_cards(ui, for_cards, tab, cx, &mut controls);
        cx.notices.place_in(beside_cards.with_max_x(navigation.rect.left() - GAP), canvas.center().x);
        self.minimap = navigation.map;
        tab.queue(controls.actions);
    }

    /// Shows only the cards that change no world, as is needed while a script runs.
    pub fn show_navigation_alone(&mut self, ui: &Ui, canvas: Rect, tab: &mut Tab, cx: &mut Context) {
        let Some(area) = self.clear_cards(canvas, tab) else { return };
        let mut controls = ActionControls::default();
        let navigation = minimap::show(ui, area, tab, cx, &mut controls);
        tab.view.set_map_dragged(navigation.is_map_dragged);
        scale_bar::show(ui, area, Align2::LEFT_BOTTOM, tab.navigator().camera().zoom);
        cx.notices.place_in(area.with_max_x(navigation.rect.left() - GAP), canvas.center().x);
        self.minimap = navigation.map;
        tab.queue(controls.actions);
    }

    /// Forgets the last frame's cards. Returns the area for this frame's, unless they would only cover each other.
    fn clear_cards(&mut self, canvas: Rect, tab: &mut Tab) -> Option<Rect> {
        self.minimap = None;
        tab.view.set_map_dragged(false);
        Some(canvas.shrink(GAP)).filter(|area| area.width() >= 320.0 && area.height() >= 240.0)
    }

    /// Stacks a film's progress, the offer to resume, an object's details, the activity legend and the performance
    /// readout, where each applies. Returns the part of `area` that is to the right of them.
    fn show_top_left_cards(
        &self,
        ui: &Ui,
        mut area: Rect,
        tab: &Tab,
        cx: &Context,
        controls: &mut ActionControls,
    ) -> Rect {
        let mut beside = area;
        let mut leave_room_for = |card: Rect, area: &mut Rect| {
            area.set_top(card.bottom() + GAP);
            beside.set_left(beside.left().max(card.right() + GAP));
        };
        if let Some(film) = &self.film {
            let card = widgets::floating(ui, "film", area, Align2::LEFT_TOP, |ui| {
                progress::show_film(ui, film, controls)
            });
            leave_room_for(card.response.rect, &mut area);
        }
        // The offer is hidden while there is anything to undo.
        if let Some(details) = self.resume.as_ref().and_then(|offer| offer.details(ui))
            && !tab.status().can_undo
        {
            let card = widgets::floating(ui, "resume", area, Align2::LEFT_TOP, |ui| {
                resume::show(ui, &details, controls)
            });
            leave_room_for(card.response.rect, &mut area);
        }
        if let Some(find) = tab
            .shown_find()
            .filter(|find| tab.explorer.shows_details(tab.navigator()) && details::exist(find, tab))
        {
            let card = widgets::floating(ui, "details", area, Align2::LEFT_TOP, |ui| {
                details::show(ui, area.height(), find, tab, controls)
            });
            leave_room_for(card.response.rect, &mut area);
        }
        if tab.view.shows_activity() {
            let card = widgets::floating(ui, "activity", area, Align2::LEFT_TOP, |ui| {
                legend::show_activity(ui, controls)
            });
            leave_room_for(card.response.rect, &mut area);
        }
        if self.shows_performance {
            let card = widgets::floating(ui, "performance", area, Align2::LEFT_TOP, |ui| {
                performance::show(ui, tab.status(), cx)
            });
            leave_room_for(card.response.rect, &mut area);
        }
        beside
    }
}
