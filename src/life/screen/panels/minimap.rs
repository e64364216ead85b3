//! The buttons for finding one's way, under a map of the pattern or the world. `world_view` draws the
//! map's cells; the card leaves a hole for them.

use egui::{Align2, CornerRadius, Id, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::ActionControls;
use crate::life::render::{Camera, Copies, Viewport};
use crate::life::screen::LifeScreen;
use crate::life::screen::actions::ViewAction;
use crate::life::screen::editor::to_vector;
use crate::life::screen::overlay::{around, to_point};
use crate::life::world::Topology;
use crate::shared::ui::context::Context;
use crate::shared::ui::{icons, probe, widgets};

const WIDTH: f32 = 160.0;
const MARGIN: f32 = 6.0;
/// The map of a narrow strip is still this wide, so that it can be clicked.
const THINNEST: f32 = 16.0;

/// Returns the card's place, and the camera of the map if it shows.
pub fn show(
    ui: &Ui,
    area: Rect,
    screen: &mut LifeScreen,
    cx: &Context,
    controls: &mut ActionControls,
) -> (Rect, Option<Camera>) {
    let (copies, frame) = (screen.navigator.copies(), &screen.panels.map_frame);
    let covers_middle = area.width() < 3.0 * WIDTH && area.height() < 3.5 * WIDTH;
    let gives_way = covers_middle && screen.explorer.marked.is_some();
    let mapped = frame.rect.filter(|_| cx.settings.minimap && frame.is_needed && !gives_way);
    let sides = mapped.map_or(glam::DVec2::ONE, |rect| copies.camera.grid.extent(rect.size));
    let map_size =
        (to_point(sides / sides.max_element()).to_vec2() * WIDTH).round().max(Vec2::splat(THINNEST));
    let map_height = if mapped.is_some() { map_size.y + 4.0 } else { 0.0 };
    let card = Align2::RIGHT_TOP
        .align_size_within_rect(vec2(WIDTH, map_height + 32.0) + Vec2::splat(2.0 * MARGIN), area);
    let hole = Align2::CENTER_TOP.align_size_within_rect(map_size, card.shrink(MARGIN));
    let viewport = Viewport { corner: to_vector(hole.min), size: to_vector(map_size.to_pos2()) };
    let map = mapped.map(|rect| Camera::fitting(viewport, rect, copies.camera.grid));

    let floating = egui::Area::new(Id::unique("navigation")).fixed_pos(card.min).constrain(false);
    floating.fade_in(false).sense(Sense::CLICK | Sense::DRAG).show(ui.ctx(), |ui| {
        ui.expand_to_include_rect(card);
        let frame = widgets::card(ui).inner_margin(0).paint(card.shrink(1.0));
        if let Some(map) = map {
            for part in around(card.expand(20.0), hole) {
                ui.painter().with_clip_rect(part).add(frame.clone());
            }
            mark_view(ui, hole, map, copies);
            let response = ui.interact(hole, Id::unique("minimap"), Sense::CLICK | Sense::DRAG);
            probe::note(ui, "minimap", hole);
            if let Some(pointer) =
                response.on_hover_cursor(egui::CursorIcon::PointingHand).interact_pointer_pos()
            {
                screen.panels.map_frame.is_held = true;
                controls.push(ViewAction::CentreOn(map.to_world(to_vector(hole.clamp(pointer))).cell));
            }
        } else {
            ui.painter().add(frame);
        }
        let row = card.shrink(MARGIN).with_min_y(card.bottom() - MARGIN - 32.0);
        let mut ui = ui.new_child(
            egui::UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(egui::Align::Center)),
        );
        ui.spacing_mut().item_spacing.x = 0.0;
        controls.button(&mut ui, icons::MINUS, ViewAction::ZoomOut);
        controls.button(&mut ui, icons::PLUS, ViewAction::ZoomIn);
        controls.button(&mut ui, icons::FIT, ViewAction::FitPattern);
        controls.styled(&mut ui, icons::GLOBE, ViewAction::FitWorld, |button| {
            button.enabled(copies.topology != Topology::PLANE)
        });
        controls.styled(&mut ui, icons::FOLLOW, ViewAction::ToggleFollow, |button| {
            button.selected(screen.navigator.follows || screen.navigator.tracks)
        });
    });
    (card, map)
}

fn mark_view(ui: &Ui, hole: Rect, map: Camera, copies: Copies) {
    let (palette, painter) = (widgets::palette(ui), ui.painter().with_clip_rect(hole));
    let (seen, world) = (copies.camera.seen(), copies.topology.extent());
    let seen = if copies.are_shown() {
        seen.centred(seen.size.min(world.size))
    } else {
        seen.intersection(world).unwrap_or(seen)
    };
    for image in Copies::new(copies.topology, map, copies.are_shown()).images(seen) {
        let [min, max] = map.corners_of(image.rect(seen)).map(to_point);
        // Among hexagons the view is the upright rectangle within the cells that it touches.
        let mark = Rect::from_center_size(min.lerp(max, 0.5), (max - min).max(Vec2::splat(5.0)));
        // The wider line sets it off from a busy map.
        for (width, colour) in [(3.0, palette.world), (1.0, palette.text)] {
            painter.rect_stroke(mark, 1, Stroke::new(width, colour), StrokeKind::Outside);
        }
    }
    // Rounds the map's corners.
    painter.rect_stroke(hole, CornerRadius::same(7), Stroke::new(4.0, palette.panel), StrokeKind::Outside);
}
